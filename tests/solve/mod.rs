//! `sow solve`

mod command;
mod limits;
