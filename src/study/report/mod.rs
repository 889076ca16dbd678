//! Design reports: how fair, long and deep a variant is, alone or beside others.
//!
//! Games are played (`game`, `batch`), added up (`totals`) and turned into figures (`estimate`,
//! `figures`, `study`, `compare`). Those are JSON as they stand, or are laid out (`layout`, `findings`,
//! `ranking`) as a `page` for the terminal or for HTML, or as CSV (`sheet`).

mod batch;
mod compare;
mod estimate;
mod figures;
mod findings;
mod firing;
mod game;
mod html;
mod layout;
mod pace;
mod page;
mod perfect;
mod ranking;
mod sheet;
mod study;
mod sweep;
mod terminal;
mod totals;

pub use batch::Method;
pub use compare::{Comparison, Order};
pub use figures::Timing;
pub use page::Page;
pub use study::Report;
pub use sweep::{Entry, Sweep, entries};

/// Of the JSON and CSV forms.
const VERSION: u32 = 1;

/// Told what is being worked on, and how much of the whole is done, from 0 to 1.
pub type Progress<'a> = &'a dyn Fn(&str, f64);

/// A result that can be shown in every format. Its JSON is its serialised form.
pub trait Document: serde::Serialize {
    fn page(&self) -> Page;

    fn csv(&self) -> String;
}
