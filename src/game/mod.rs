//! Rules and games as people meet them: named moves, written positions, traces and records.

mod foreign;
pub(crate) mod illegal;
pub mod notation;
mod play;
mod player;
pub mod position;
pub mod records;
pub mod trace;
mod variant;

pub use play::{Game, Outcome};
pub use player::Player;
pub use variant::Rules;
