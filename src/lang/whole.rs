//! Mistakes that show only when the rules are taken together.

#![deny(clippy::wildcard_enum_match_arm)]

use super::merge::Origins;
use crate::{
    diagnostic::{Code, Diagnostic},
    limits,
    rules::*,
};

pub fn check(game: &Definition, origins: &Origins, diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.extend(no_ending(game, origins));
    diagnostics.extend(no_rounds(game, origins));
    diagnostics.extend(too_many(game));
    diagnostics.extend(too_large(game));
    diagnostics
        .extend(game.rules.iter().flat_map(|rule| &rule.lines).filter_map(|line| nested_choices(line)));
}

fn ends_game(rule: &Rule) -> bool {
    rule.moment != Moment::GameEnds && rule.does(Effects::ENDS_GAME | Effects::ELIMINATES)
}

fn round_ending(rule: &Rule) -> Option<&Step> {
    rule.steps().find(|step| step.does(Effects::ENDS_ROUND))
}

fn no_ending(game: &Definition, origins: &Origins) -> Option<Diagnostic> {
    if game.rules.iter().any(ends_game) {
        return None;
    }
    let mut error =
        origins.blame(Diagnostic::error(Code::NoEnding, "this game has no way to end"), ends_game);
    if error.details().labels.is_empty() {
        error = error.label(&game.span, "no rule says `end the game`, `wins` or `loses`");
    }
    Some(match game.rules.iter().find_map(round_ending) {
        Some(step) => error.label(&step.span, "this only leads to another round").help(
            "add a rule such as `rule out when the round ends and either player's store is 0 { end the game }`",
        ),
        None if game.play_from.span.range == game.span.range => {
            error.help("add a rule such as `rule stuck when there is no move { end the game }`")
        }
        None => error
            .label(&game.play_from.span, "play goes on from these houses, even when they are empty")
            .help("add a rule such as `rule stuck when there is no move { end the game }`"),
    })
}

/// One report for all the rules that wait for a round to end, as one line mends them all.
fn no_rounds(game: &Definition, origins: &Origins) -> Option<Diagnostic> {
    let waits = |rule: &&Rule| matches!(rule.moment, Moment::RoundEnds | Moment::NextRound);
    let waiting: Vec<_> = game.rules.iter().filter(waits).collect();
    let buys = |rule: &&&Rule| rule.steps().any(|step| matches!(step.action, Action::Buy { .. }));
    let message = match (waiting.iter().find(buys), waiting.first().filter(|_| !game.has_rounds())?) {
        (Some(rule), _) => format!("the rule `{}` buys houses between rounds", rule.name),
        (None, rule) => format!("the rule `{}` waits for the end of a round", rule.name),
    };
    let error = Diagnostic::error(Code::NoRounds, message + ", but the game has no rounds");
    let error =
        waiting.iter().fold(error, |error, rule| error.label(&rule.when_span, "this moment never comes"));
    let mut error = origins.blame(error, |rule| round_ending(rule).is_some());
    if error.details().labels.len() == waiting.len() {
        let others = game.rules.iter().filter(|rule| !waits(rule));
        error = match others.flat_map(Rule::steps).find(|step| step.action == Action::EndGame) {
            Some(step) => error.label(&step.span, "this ends the whole game"),
            None => error.label(&game.span, "no rule of this game ends a round"),
        };
    }
    Some(error.help("have some rule `end the round`; for a game of one round, write `when the game ends`"))
}

/// A game keeps count of only one choice of several houses at a time.
fn nested_choices(line: &[Step]) -> Option<Diagnostic> {
    let mut choices = line.iter().filter(|step| step.chooses_several());
    let (first, second) = (choices.next()?, choices.next()?);
    let error = Diagnostic::error(Code::Limit, "a line can have only one choice of several houses");
    let error = error.label(&second.span, "a second").label(&first.span, "the first");
    Some(error.help("put the second choice on a line of its own"))
}

fn too_many(game: &Definition) -> Option<Diagnostic> {
    let memories = game.parts().into_iter().filter(|part| part.own_reads().contains(Reads::LOOK_BACK));
    let steps = game.rules.iter().flat_map(Rule::steps);
    let (limit, what) = [
        (game.rules.len(), limits::RULES, "rules"),
        (steps.count(), limits::STATEMENTS, "actions"),
        (memories.count(), limits::MEMORIES, "`before the move` conditions"),
    ]
    .into_iter()
    .find_map(|(count, limit, what)| (count > limit).then_some((limit, what)))?;
    let error = Diagnostic::error(Code::Limit, format!("a game can have at most {limit} {what}"));
    Some(error.label(&game.span, "this one has more").help("join those that do the same"))
}

fn too_large(game: &Definition) -> Option<Diagnostic> {
    let score = magnitude(&game.score, 0.0);
    let overflows =
        |part: Part| matches!(part, Part::Number(number) if magnitude(number, score) > limits::SUM);
    game.parts().into_iter().find(|&part| overflows(part))?;
    let rule = game.rules.iter().find(|rule| rule.parts().any(|part| part.any(&overflows)));
    let error = Diagnostic::error(Code::Limit, "a sum could come to more than the limit of 37 digits");
    let error = error.label(rule.map_or(&game.span, |rule| &rule.span), "in here");
    Some(error.help("multiply fewer numbers together"))
}

/// How far from zero a number can be.
fn magnitude(number: &Number, score: f64) -> f64 {
    match number {
        Number::Constant(value) => f64::from(*value).abs(),
        Number::NumberOf(_) | Number::PositionOf(_) => limits::HOUSES as f64,
        Number::AllSeeds | Number::HalfSeeds | Number::SeedsIn(_) | Number::Store(_) | Number::Reserve(_) => {
            limits::SEEDS.into()
        }
        Number::Fact(_) | Number::RoundsWon(_) | Number::Counter(_) => i32::MAX.into(),
        Number::Score(_) => score,
        Number::Arithmetic(operator, left, right) => {
            let [left, right] = [left, right].map(|side| magnitude(side, score));
            if *operator == Operator::Multiply { left * right } else { left + right }
        }
    }
}
