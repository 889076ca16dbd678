//! The shipped variants: their files, what they check to, and how they play.

mod known_values;
mod limits;
mod snapshots;
mod stakes;
