//! Solving: the value of a position under perfect play, or the bounds that can be proved on it.
//!
//! `mtdf` turns the search for a value into tests of the form "at least this much?". `dispatch` gives
//! each test to the search that `analysis` has found sound for the rules: `null_window`, and where play has
//! cycles `retrograde`, `gap` or `with_history`. Each thread has a `context`, and all share the `table` of
//! bounds and a table of `endgames`.

#![deny(clippy::wildcard_enum_match_arm)]

mod analysis;
mod bound;
mod budget;
mod context;
mod crew;
mod dispatch;
mod endgames;
mod engines;
mod expand;
mod full_search;
mod gap;
mod graph;
mod horizon;
mod key;
mod knots;
mod line;
mod look_ahead;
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
mod supply;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod with_history;

pub use analysis::ANY_MARGIN;
pub use bound::Stop;
pub use budget::CHECK_EVERY;
pub use endgames::{EndgameTable, Fault, MOST_SEEDS, Resources};
pub use solution::{Bounds, Goal, Limits, Measure, Progress, Shortfall, Solution};
pub use solver::{best_move, solve};
