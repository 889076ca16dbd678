//! The engine, on the shipped games and on the edge cases of the reference.

mod meanings;
mod random_play;
mod relays;
