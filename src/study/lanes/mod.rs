//! Many games side by side, one byte lane each, so that interpreting a rule is paid for once in 256 moves.
//!
//! The plan is run once on a position of unknowns (`position`, `evaluate`, `numbers`, `actions`, `transfer`,
//! `questions`), which unrolls it for this board into straight `programs` (`turn`, `skips`, `lap`, `ending`, `rounds`)
//! of byte arithmetic (`graph`, `assemble`, `machine`). Between them run the `kernels`. Lanes do the common run of
//! play, and any `extras` that pay (`trials`, `relays`). The rest is handed over to the one-game engine, a move at a time.

#![deny(clippy::wildcard_enum_match_arm)]

mod actions;
mod assemble;
mod batch;
mod bytes;
mod counts;
mod ending;
mod evaluate;
mod extras;
mod graph;
mod kernels;
mod lap;
mod layout;
mod machine;
mod numbers;
mod position;
mod programs;
mod questions;
mod relays;
mod repeats;
mod rounds;
mod rows;
mod skips;
#[cfg(test)]
mod tests;
mod transfer;
mod trials;
mod turn;
mod unsupported;

pub use batch::{Batch, Waiting};
pub use bytes::LANES;
pub use extras::Extras;
pub use programs::Programs;
pub use rows::handover;
