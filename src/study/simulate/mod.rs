//! Plays many games and adds up how they went.
//!
//! A game depends only on the rules, the players, the seed and its own index, and totals are whole
//! numbers, so the result is the same for any number of threads, any path and any split into shards.

mod merging;
mod path;
mod queue;
mod results;
mod run;
mod side_by_side;
mod simulation;
mod summary;
#[cfg(test)]
mod tests;

pub use merging::merge;
pub use path::Path;
pub use queue::{Progress, Shard};
pub use results::Results;
pub use simulation::{MAX_MOVES, Preference, Simulation};
pub use summary::Summary;
