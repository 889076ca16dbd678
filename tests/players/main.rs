//! The computer players, and the reports that are made from their games.

mod claims;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod pinned;
mod report;
mod search;
mod strength;

use sowlang::Rules;

/// A built-in variant, stopped after one round if it has rounds.
fn one_round(name: &str) -> Rules {
    Rules::builtin(name).unwrap().with_rounds(1)
}

/// Two houses a side, so that South takes one seed by `B` and none by `A`.
const TINY: &str = "board 2 rows of 2\nstart with 1 seeds in each house\npath shared through own store\n\
    play from own houses\nsow counterclockwise\nrule stuck when there is no move { end the game }\n";
