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
pub mod source;

#[doc(hidden)]
pub mod diagnostic;

#[doc(hidden)]
pub mod host;

#[doc(hidden)]
pub mod syntax;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod check;

#[doc(hidden)]
pub mod plan;

#[doc(hidden)]
pub mod engine;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod players;

#[doc(hidden)]
pub mod lanes;

#[doc(hidden)]
pub mod simulate;

#[doc(hidden)]
pub mod deep;

#[doc(hidden)]
pub mod format;

#[doc(hidden)]
pub mod describe;

#[doc(hidden)]
pub mod editor;

#[doc(hidden)]
pub mod lsp;

#[doc(hidden)]
pub mod solve;

#[doc(hidden)]
pub mod report;

#[doc(hidden)]
pub mod records;

#[doc(hidden)]
pub mod pictures;

#[doc(inline)]
pub use self::{
    diagnostic::{Diagnostic, Error, Severity},
    game::{Game, Outcome, Player, Rules},
    players::Strategy,
    rules::Seat,
    simulate::{Simulation, Summary},
};
