//! What the final scores are made of.

use super::{phrasing::Phrasing, words::sentence};
use crate::{
    engine::{Ending, State},
    rules::{Definition, Seat, leader},
};

/// Once the game has ended, whatever a reader cannot work out from the stores alone.
pub fn scores(game: &Definition, state: &State) -> Option<String> {
    let outcome = state.outcome().filter(|outcome| !matches!(outcome.ending, Ending::Unfinished(_)))?;
    let stores = game.board.seats.iter().map(|&seat| i32::from(state.count(game.board.store(seat))));
    let tell = |player: Seat| {
        let sum = Phrasing::scoring(game, player, state).number(&game.score);
        sentence(&format!("{player}'s score of {} is {sum}", outcome.scores[player.index()]))
    };
    let mut sentences = if stores.eq(outcome.scores) {
        Vec::new()
    } else {
        game.board.seats.iter().copied().map(tell).collect()
    };
    if outcome.ending == Ending::LastRound && outcome.winner != leader(&outcome.scores) {
        let first = game.board.seats[0];
        let phrasing = Phrasing::scoring(game, first, state);
        let (stake, others) = (phrasing.number(&game.stake), phrasing.by_seats("North's", "the others'"));
        sentences.push(format!(
            "A round goes to whoever scores most beyond their stake. {first}'s is {stake}, and {others} likewise."
        ));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
