//! The shipped variants: their files, what they check to, and how they play.

#[path = "../common/mod.rs"]
mod common;

mod files;
mod known_values;
mod limits;
mod random_play;
mod relays;
mod snapshots;
mod stakes;

use sowlang::Rules;

fn shipped() -> impl Iterator<Item = Rules> {
    Rules::builtin_names().into_iter().map(|name| builtin(&name))
}

fn builtin(name: &str) -> Rules {
    Rules::builtin(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}
