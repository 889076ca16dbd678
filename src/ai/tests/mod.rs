//! The computer players.

mod pinned;
mod search;
