//! A small language for mancala games, with its checker and interpreter.
//!
//! Load [`Rules`], play a [`Game`], or run a [`Simulation`]:
//!
//! ```
//! use sowlang::{Rules, Simulation};
//!
//! let rules = Rules::parse("class.rules", "game \"Small Adi\"\nextends adi\nset width = 4")?;
//! let mut game = rules.start();
//! game.play("A")?;
//! assert_eq!(game.houses().iter().sum::<u16>() + game.stores().iter().sum::<u16>(), 32);
//!
//! let summary = Simulation::new(&rules.with_rounds(1)).games(100).seed(7).run();
//! assert_eq!(summary.unfinished(), 0);
//! # Ok::<(), sowlang::Error>(())
//! ```
//!
//! What these pages show is the whole public API, and later releases keep it working. The hidden
//! modules and methods are public only so that the `sow` program and the tests can reach them.

// The stages, in order. Each imports only from those above it.
#[doc(hidden)]
pub mod limits;

#[doc(hidden)]
pub mod diagnostic;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod lang;

#[doc(hidden)]
pub mod engine;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod ai;

#[doc(hidden)]
pub mod solve;

#[doc(hidden)]
pub mod render;

#[doc(hidden)]
pub mod study;

#[doc(hidden)]
pub mod editor;

#[cfg(feature = "host")]
#[doc(hidden)]
pub mod host;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(all(feature = "cli", any(fuzzing, test)))]
pub mod fuzz;

#[cfg(test)]
extern crate self as sowlang;
#[cfg(test)]
#[path = "../tests/fixtures/mod.rs"]
mod fixtures;
#[cfg(test)]
mod tests;

#[doc(inline)]
pub use self::{
    ai::Strategy,
    diagnostic::{Diagnostic, Error, Fix, Label, Severity, source::Span},
    editor::{Analysis, Candidate, Category, Completions, Hover},
    game::{Game, Outcome, Player, Rules},
    lang::Folder,
    rules::Seat,
    study::simulate::{Simulation, Summary},
};

/// The text of a rules file in the standard layout, as `sow fmt` writes it. Diagnostics call it `name`.
pub fn format(name: &str, text: &str) -> Result<String, Error> {
    Ok(lang::format::format(&lang::source_of(name, None, text)?)?)
}
