//! Runs the examples in the README and under docs/, and follows their links.

#[path = "../common/mod.rs"]
mod common;

mod blocks;
mod links;
mod meanings;
mod page;
mod reference;
