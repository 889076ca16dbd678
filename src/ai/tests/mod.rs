//! The computer players.

mod pinned;
mod search;
mod seats;
