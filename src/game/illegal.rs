//! Why a move cannot be played.

use super::{Game, notation::slot_name};
use crate::{
    diagnostic::{
        Code, Diagnostic, listed,
        source::{Span, printable},
    },
    engine::{Event, Move, Status, plan::Slot},
    rules::{Board, Cell, Direction, Effects, Moment, Rule},
};

/// `choice` is what `text` means, if it means anything on this board.
pub fn explain(game: &Game, text: &str, choice: Option<Move>) -> Diagnostic {
    let board = &game.rules().definition().board;
    let why = match (game.seat_to_move(), choice) {
        (None, _) => "the game is over".to_owned(),
        (_, None) => format!("it is not a move on this board, whose houses are {}", houses(board)),
        (_, Some(choice)) => reason(game, choice),
    };
    let message = format!("move {}, `{}`, cannot be played: {why}", game.played() + 1, printable(text));
    Diagnostic::error(Code::IllegalMove, message).help(match game.seat_to_move() {
        Some(_) => can_play(game),
        None => game.outcome().map(|outcome| outcome.to_string()).unwrap_or_default(),
    })
}

/// "South can play: A B", in a game that is not over.
pub fn can_play(game: &Game) -> String {
    let verb = if game.player_to_move().is_some() { "play" } else { "draw" };
    format!("{} can {verb}: {}", game.state().legal.by, game.offer().join(" "))
}

/// "A to F and a to f".
fn houses(board: &Board) -> String {
    let side = |cells: &[Cell]| match cells {
        [first, .., last] => format!("{} to {}", first.name, last.name),
        _ => cells[0].name.clone(),
    };
    listed(&board.cells.chunk_by(|one, other| one.side == other.side).map(side).collect::<Vec<_>>(), "and")
}

fn reason(game: &Game, choice: Move) -> String {
    let (state, legal) = (game.state(), game.state().legal);
    let (by, is_asking) = (legal.by, matches!(state.status, Status::Asking(_)));
    let Some(house) = choice.house() else {
        return match choice {
            Move::Decline if is_asking => format!("{by} must choose, and may not decline"),
            Move::Decline => "there is nothing to decline".to_owned(),
            _ if is_asking => why_no_answer(game),
            _ => why_not_named(game, &game.name(choice)),
        };
    };
    let same_house = legal.moves().filter(|other| other.house() == Some(house));
    let written = same_house.map(|other| format!("`{}`", game.name(other))).collect::<Vec<_>>().join(" or ");
    let (is_playable, is_signed) = (!written.is_empty(), legal.signed.has(house));
    match choice {
        Move::Buy(_) if !legal.is_buying => "no house is being bought now".to_owned(),
        _ if is_playable && legal.is_buying => format!("{by} is buying a house, so write {written}"),
        Move::House(_) if is_playable => format!("it needs a direction, so write {written}"),
        _ if is_playable && !is_signed => format!("there is no choice of direction, so write {written}"),
        _ if legal.is_buying && state.owner(house) == Some(by) => {
            format!("{by} is buying, and owns that house already")
        }
        _ if is_asking => why_no_answer(game),
        _ => why_not_sown(game, choice, house),
    }
}

fn why_no_answer(game: &Game) -> String {
    let (rules, by) = (game.rules(), game.state().legal.by);
    match rules.engine().question(game.state()) {
        Some(question) => {
            let rule = &rules.definition().rules[question.name.0].name;
            format!("the rule `{rule}` asks {by} to choose, and that is not one of the answers")
        }
        None => format!("{by} must choose, and that is not one of the answers"),
    }
}

fn why_not_named(game: &Game, name: &str) -> String {
    match game.rules().definition().rules_at(Moment::NamedMove).find(|rule| rule.name == name) {
        Some(rule) => format!("its condition does not hold ({})", quoted(&rule.when_span)),
        None => "it is an answer, and nothing is being asked".to_owned(),
    }
}

fn why_not_sown(game: &Game, choice: Move, house: Slot) -> String {
    let (state, definition) = (game.state(), game.rules().definition());
    let (name, mover) = (slot_name(&definition.board, house), state.mover);
    let is_shared =
        state.legal.moves().filter_map(Move::house).any(|legal| state.owner(legal) != Some(mover));
    match barred_by(game, choice, house) {
        Some(rule) => format!("the rule `{}` forbids it{}", rule.name, demand(rule)),
        None if let Some(owner) = state.owner(house).filter(|&owner| owner != mover && !is_shared) => {
            format!("it is {mover}'s move, and {name} is {owner}'s house")
        }
        None if state.is_closed(house) => format!("{name} is closed"),
        None if state.count(house) == 0 => format!("{name} is empty"),
        None if game.rules().engine().plan.side(mover).tracks[0].after(house).is_empty() => {
            format!("{name} is not on {mover}'s path")
        }
        None => {
            let claim = state.claimant(house).map(|player| format!("{player} has claimed {name}, and "));
            format!("{}the rules say {}", claim.unwrap_or_default(), quoted(&definition.play_from.span))
        }
    }
}

/// The first `require` or `prefer` that takes the move away.
fn barred_by(game: &Game, choice: Move, house: Slot) -> Option<&Rule> {
    let (is_signed, mut first) = (game.state().legal.signed.has(house), None);
    game.rules().engine().explain_legal_moves(game.state(), &mut |event, _| {
        if let Event::Barred { rule, forward, backward } = event {
            let houses = match choice {
                Move::Directed(_, Direction::Clockwise) if is_signed => backward,
                Move::Directed(..) if is_signed => forward,
                _ => forward | backward,
            };
            first = first.or(houses.has(house).then_some(rule));
        }
    });
    first.map(|rule| &game.rules().definition().rules[rule])
}

/// What a rule asks of a move, where it asks just one thing.
fn demand(rule: &Rule) -> String {
    match rule.steps().filter(|step| step.does(Effects::BARS_MOVES)).collect::<Vec<_>>()[..] {
        [step] => format!(" ({})", quoted(&step.span)),
        _ => String::new(),
    }
}

/// Words from the rules file, on one line and without their comments.
fn quoted(span: &Span) -> String {
    let lines = span.text().lines().filter_map(|line| line.split('#').next());
    format!("`{}`", lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
}
