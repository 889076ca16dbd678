//! `sow play`, through pipes and in a terminal.

mod pipes;
mod saving;
mod terminal;
