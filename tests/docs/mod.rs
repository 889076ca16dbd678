//! Runs the examples in the README and under docs/, and follows their links.

mod blocks;
mod commands;
mod layers;
mod links;
