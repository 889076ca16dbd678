//! What the final scores are made of.

use super::{voice::Voice, words::sentence};
use crate::{
    engine::{Ending, State, plan::counter_index},
    rules::{Definition, Number, Seat, Who, leader},
};

/// A player whose score is being told, and the position that it comes from.
#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    pub player: Seat,
    state: &'a State,
}

/// Once the game has ended, whatever a reader cannot work out from the stores alone.
pub fn scores(game: &Definition, state: &State) -> Option<String> {
    let outcome = state.outcome().filter(|outcome| !matches!(outcome.ending, Ending::Unfinished(_)))?;
    let stores = game.board.seats.iter().map(|&seat| i32::from(state.count(game.board.store(seat))));
    let tell = |player: Seat| {
        let sum = Voice::scoring(game, Scorer { player, state }).number(&game.score);
        sentence(&format!("{player}'s score of {} is {sum}", outcome.scores[player.index()]))
    };
    let mut sentences = if stores.eq(outcome.scores) {
        Vec::new()
    } else {
        game.board.seats.iter().copied().map(tell).collect()
    };
    if outcome.ending == Ending::LastRound && outcome.winner != leader(&outcome.scores) {
        let stake = Voice::scoring(game, Scorer { player: Seat::South, state }).number(&game.stake);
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
            Who::Seat(seat) => Some(seat.index()),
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
