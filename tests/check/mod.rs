//! `sow check`: what it says of bad files, and what it reads.

mod command;
mod fix;
mod input;
mod playtest;
mod reports;
