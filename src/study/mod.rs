//! Finding out about a game by playing it many times.

pub mod lanes;
pub mod playtest;
pub mod report;
pub mod simulate;
