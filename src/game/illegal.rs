//! Why a move cannot be played.

use super::{Game, notation::slot_name};
use crate::{
    diagnostic::{Code, Diagnostic},
    engine::{Event, Move, Status},
    plan::Slot,
    rules::Direction,
    source::printable,
};

/// `choice` is what `text` means, if it means anything on this board.
pub fn explain(game: &Game, text: &str, choice: Option<Move>) -> Diagnostic {
    let why = match (game.to_move(), choice) {
        (None, _) => "the game is over".to_owned(),
        (_, None) => "it names no house of this board".to_owned(),
        (_, Some(choice)) => reason(game, choice),
    };
    let message = format!("move {}, `{}`, cannot be played: {why}", game.played() + 1, printable(text));
    Diagnostic::error(Code::IllegalMove, message).help(match game.to_move() {
        Some(player) => format!("{player} can play: {}", game.legal_moves().join(" ")),
        None => game.outcome().map(|outcome| outcome.to_string()).unwrap_or_default(),
    })
}

fn reason(game: &Game, choice: Move) -> String {
    let (state, offer) = (game.state(), game.state().offer);
    let Some(house) = choice.house() else { return "there is nothing to decline".to_owned() };
    let same_house: Vec<_> =
        offer.moves().filter(|legal| legal.house() == Some(house)).map(|legal| game.name(legal)).collect();
    let is_wrong_way = matches!(choice, Move::Directed(..)) && offer.signed.has(house);
    match choice {
        Move::Buy(_) if !offer.is_buying => "no house is being bought now".to_owned(),
        _ if !same_house.is_empty() && !is_wrong_way => {
            format!("here it is written `{}`", same_house.join("` or `"))
        }
        _ if offer.is_buying && state.owner(house) == offer.by => {
            format!("{} is buying, and owns that house already", offer.by)
        }
        _ if matches!(state.status, Status::Asking(_)) => {
            format!("{} has a choice to make, and it is not one of the answers", offer.by)
        }
        _ => why_not_sown(game, choice, house),
    }
}

fn why_not_sown(game: &Game, choice: Move, house: Slot) -> String {
    let (state, definition) = (game.state(), game.rules().definition());
    let name = slot_name(definition.board, house);
    let mut barred_by = None;
    game.rules().engine().explain_offer(state, &mut |event, _| {
        if let Event::Barred { rule, forward, backward } = event {
            let houses = match choice {
                Move::Directed(_, Direction::Clockwise) => backward,
                Move::Directed(..) => forward,
                _ => forward | backward,
            };
            barred_by = barred_by.or(houses.has(house).then_some(&definition.rules[rule].name));
        }
    });
    let is_shared =
        state.offer.moves().filter_map(Move::house).any(|legal| state.owner(legal) != state.mover);
    match barred_by {
        Some(rule) => format!("the rule `{rule}` forbids it"),
        None if state.owner(house) != state.mover && !is_shared => {
            format!("it is {}'s move, and {name} is {}'s house", state.mover, state.owner(house))
        }
        None if state.is_closed(house) => format!("{name} is closed"),
        None if state.count(house) == 0 => format!("{name} is empty"),
        None => format!("the rules say `{}`", definition.play_from.span.text()),
    }
}
