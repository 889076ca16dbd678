//! `sow play`, through pipes and in a terminal.

mod additions;
mod pipes;
mod saving;
mod terminal;
