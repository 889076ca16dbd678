//! Checks by playing: seeded random games, and a short witness for whatever goes wrong in them.
//!
//! The effort is bounded by counting the engine's events, never by the clock, so results repeat.

mod check;
mod idle;
mod playout;
mod survey;
#[cfg(test)]
mod tests;
mod warnings;
mod witness;

pub use check::check;
pub(super) use playout::calls_off;
pub use survey::GAMES;
