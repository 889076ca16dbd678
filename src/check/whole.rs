//! Mistakes that show only when the rules are taken together.

use crate::{
    diagnostic::{Code, Diagnostic},
    limits,
    rules::*,
};

pub fn check(game: &Definition, diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.extend(no_ending(game));
    diagnostics.extend(no_rounds(game));
    diagnostics.extend(too_many(game));
}

fn no_ending(game: &Definition) -> Option<Diagnostic> {
    let mut steps = game.rules.iter().filter(|rule| rule.moment != Moment::GameEnds).flat_map(Rule::steps);
    if steps.any(|step| matches!(step.action, Action::EndGame | Action::Win(_))) {
        return None;
    }
    let error = Diagnostic::error(Code::NoEnding, "this game has no way to end");
    let error = error.label(&game.span, "no rule says `end the game`, `wins` or `loses`");
    let round_end = game.rules.iter().flat_map(Rule::steps).find(|step| step.action == Action::EndRound);
    Some(match round_end {
        Some(step) => error.label(&step.span, "this only leads to another round").help(
            "add a rule such as `rule out when the round ends and trailer's store is 0 { end the game }`",
        ),
        None => error
            .label(&game.play_from.span, "play goes on from these houses until none has seeds")
            .help("add a rule such as `rule stuck when there is no move { end the game }`"),
    })
}

fn no_rounds(game: &Definition) -> Vec<Diagnostic> {
    if game.has_rounds() {
        return Vec::new();
    }
    let ending = game.rules.iter().flat_map(Rule::steps).find(|step| step.action == Action::EndGame);
    let between_rounds =
        game.rules.iter().filter(|rule| matches!(rule.moment, Moment::RoundEnds | Moment::NextRound));
    let report = |rule: &Rule| {
        let buys = rule.steps().any(|step| matches!(step.action, Action::Buy { .. }));
        let what = if buys { "buys houses between rounds" } else { "waits for the end of a round" };
        let error = Diagnostic::error(
            Code::NoRounds,
            format!("the rule `{}` {what}, but the game has no rounds", rule.name),
        );
        let error = error.label(&rule.when_span, "this moment never comes");
        let error = match ending {
            Some(step) => error.label(&step.span, "this ends the whole game"),
            None => error.label(&game.span, "no rule of this game ends a round"),
        };
        error.help("have some rule `end the round`; for a game of one round, write `when the game ends`")
    };
    between_rounds.map(report).collect()
}

fn too_many(game: &Definition) -> Option<Diagnostic> {
    let memories =
        game.parts().into_iter().filter(|part| matches!(part, Part::Condition(Condition::Before(_))));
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
