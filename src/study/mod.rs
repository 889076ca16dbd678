//! Finding out about a game by playing it many times.

pub mod diff;
pub mod lanes;
pub mod playtest;
pub mod report;
pub mod simulate;
