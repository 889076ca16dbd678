//! The computer players.

mod additions;
mod pinned;
mod search;
mod seats;
