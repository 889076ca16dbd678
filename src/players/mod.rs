//! Computer players. Each works from the plan alone, so it can play any variant.

mod dice;

use std::{fmt, str::FromStr};

pub use dice::Dice;

use crate::{
    engine::{History, Move, State},
    game::Rules,
};

/// How a computer player chooses, written as on the command line: `random`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Uniform over the legal moves.
    #[default]
    Random,
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "random" { Ok(Strategy::Random) } else { Err("the players are: random".to_owned()) }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad("random")
    }
}

/// A strategy with its working memory. Its choices in a game depend on that game's dice alone.
pub struct Agent {
    strategy: Strategy,
}

impl Agent {
    pub fn new(_rules: &Rules, strategy: Strategy) -> Self {
        Self { strategy }
    }

    /// Forgets all that was learnt in earlier games.
    pub fn new_game(&mut self) {}

    /// The move to make at `ply`, counted from 0, of a game that is not over.
    #[inline]
    pub fn choose(&mut self, state: &State, _history: &History, dice: Dice, ply: u32) -> Move {
        match self.strategy {
            Strategy::Random => state.offer.nth(dice.below(ply, state.offer.len())),
        }
    }
}
