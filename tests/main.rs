//! sow as its users meet it: the program and the public API. Tests of the inside are beside what they test.

mod catalogue;
mod check;
mod common;
mod docs;
mod files;
mod fixtures;
mod library;
mod play;
mod players;
mod records;
mod runs;
mod solve;
mod tools;
