//! What the final scores are made of.

use super::{voice::Voice, words::sentence};
use crate::{
    engine::{Ending, State, leader},
    plan::counter_index,
    rules::{Definition, Number, Player, Who},
};

/// A player whose score is being told, and the position that it comes from.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub player: Player,
    state: &'a State,
}

/// Once the game has ended, whatever a reader cannot work out from the stores alone.
pub fn scores(game: &Definition, state: &State) -> Option<String> {
    let outcome = state.outcome().filter(|outcome| !matches!(outcome.ending, Ending::Unfinished(_)))?;
    let stores = Player::BOTH.map(|player| i32::from(state.seeds[game.board.count() + player.index()]));
    let tell = |player: Player| {
        let sum = Voice::scoring(game, Scorer { player, state }).number(&game.score);
        sentence(&format!("{player}'s score of {} is {sum}", outcome.scores[player.index()]))
    };
    let mut sentences = if outcome.scores == stores { Vec::new() } else { Player::BOTH.map(tell).to_vec() };
    if outcome.ending == Ending::LastRound && outcome.winner != leader(outcome.scores) {
        let stake = Voice::scoring(game, Scorer { player: Player::South, state }).number(&game.stake);
        sentences.push(format!(
            "A round goes to whoever scores most beyond their stake. South's is {stake}, and North's likewise."
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

impl Scorer<'_> {
    /// What a store or a counter stands at.
    pub fn value(self, game: &Definition, number: &Number) -> Option<i64> {
        let index = |who: &Who| match who {
            Who::Mover => Some(self.player.index()),
            Who::Opponent => Some(self.player.opponent().index()),
            Who::South => Some(Player::South.index()),
            Who::North => Some(Player::North.index()),
            _ => None,
        };
        match number {
            Number::Store(who) => Some(self.state.seeds[game.board.count() + index(who)?].into()),
            Number::Counter(counter) => {
                let whose = counter.of.as_ref().map_or(Some(0), index)?;
                Some(self.state.counters[counter_index(game, &counter.name) + whose].into())
            }
            _ => None,
        }
    }
}
