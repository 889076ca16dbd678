//! Rules and games as people meet them: named moves, written positions, traces and records.

mod foreign;
pub(crate) mod illegal;
mod named;
pub mod notation;
mod outcome;
mod play;
mod player;
pub mod position;
pub mod records;
pub mod trace;
mod variant;

pub use outcome::Outcome;
pub use play::Game;
pub use player::Player;
pub(crate) use player::each_seat;
pub use variant::Rules;
