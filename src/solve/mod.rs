//! Solving: the value of a position under perfect play, or the bounds that can be proved on it.
//!
//! `mtdf` turns the search for a value into tests of the form "at least this much?". `dispatch` gives
//! each test to the search that `analysis` has found sound for the rules: `null_window`, `retrograde`
//! or `with_history`. They share a `context`, which holds the `table` of bounds.

#![deny(clippy::wildcard_enum_match_arm)]

mod analysis;
mod bound;
mod budget;
mod context;
mod dispatch;
mod engines;
mod expand;
mod full_search;
mod graph;
mod key;
mod line;
mod memory;
mod mtdf;
mod null_window;
mod ordering;
mod packed;
mod packed_search;
mod retrograde;
mod rounds;
mod solution;
mod solver;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod with_history;

pub use budget::CHECK_EVERY;
pub use solution::{Bounds, Limits, Measure, Progress, Shortfall, Solution};
pub use solver::solve;
