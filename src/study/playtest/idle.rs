//! Finds the rules that never fired, and that nothing accounts for.

use super::{
    playout::{Tester, calls_off},
    survey::{GAMES, SURVEY_WORK, Survey},
    warnings::{ENOUGH_GAMES, Witnessed, way_to_allow},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    game::Rules,
    lang::lint::Doubt,
    rules::*,
};

pub fn never_fired(rules: &Rules, tester: &Tester, survey: &Survey, seed: u64) -> Vec<Witnessed> {
    let (game, known) = (tester.game, rules.warnings());
    let is_reported = |rule: &Rule| {
        let mut places = known.iter().filter(|warning| warning.details().code != Code::NoRule);
        places.any(|warning| {
            warning.details().labels.iter().take(1).any(|label| {
                label.span.same_file(&rule.when_span) && label.span.range == rule.when_span.range
            })
        })
    };
    let is_excused = |rule: &Rule| {
        let codes = [Code::NeverHolds, Code::HiddenRule, Code::UnreachableTotal];
        game.allowances
            .iter()
            .any(|line| codes.contains(&line.code) && line.rule.as_ref() == Some(&rule.name))
    };
    // What happens at the end of a long match cannot be judged from its rounds.
    let had_its_chance = |rule: &Rule| {
        let is_late = rule.moment == Moment::GameEnds || rule.does(Effects::ENDS_GAME);
        survey.finished + if is_late { 0 } else { survey.rounds } >= ENOUGH_GAMES
    };
    let is_idle = |&index: &usize| {
        let rule = &game.rules[index];
        let may_rest =
            is_safety_net(rule) || wins_puzzle(game, rule) || is_reported(rule) || is_excused(rule);
        had_its_chance(rule) && !(survey.fired[index] || may_rest || tester.fires_at_once(index))
    };
    let mut idle = (0..game.rules.len()).filter(is_idle).collect();
    excuse_switched_off(rules, &mut idle, seed);
    let report = |index: usize| {
        let rule = &game.rules[index];
        let deed = if rule.moment == Moment::Choosing { "ruled out a move" } else { "fired" };
        let message = format!("the rule `{}` never {deed} in {} random games", rule.name, survey.games);
        let help = format!(
            "check its condition, and the rules above it, against the game below; {}",
            way_to_allow(Code::NeverFired, Some(rule)).replace("it is meant", "it is only rare")
        );
        let warning =
            Diagnostic::warning(Code::NeverFired, message).label(&rule.when_span, "this made no difference");
        Witnessed {
            doubt: Doubt::new(warning.help(help), Some(rule)),
            line: survey.sample(tester.starters[0]),
            finding: None,
        }
    };
    idle.into_iter().map(report).collect()
}

/// A rule that only keeps games from being left unfinished is right even if it never fires.
fn is_safety_net(rule: &Rule) -> bool {
    matches!(rule.moment, Moment::Endless | Moment::NoMove | Moment::NobodyCanMove | Moment::Repetition)
        || calls_off(rule)
}

/// A solitaire is meant to be too hard to win at random.
fn wins_puzzle(game: &Definition, rule: &Rule) -> bool {
    let wins = |step: &Step| matches!(&step.action, Action::Win(who) if !matches!(who, Who::Nobody | Who::OpponentOf(_)));
    game.board.seats.len() == 1 && rule.steps().any(wins)
}

/// Whether an option is used by a rule, or by a rule for the last seed that could get ahead of it.
fn has_a_say(game: &Definition, option: &GameOption, index: usize) -> bool {
    let is_ahead = |other: &&Rule| [other, &game.rules[index]].iter().all(|it| it.moment == Moment::LastSeed);
    let mut rules = game.rules[..index].iter().filter(is_ahead).chain([&game.rules[index]]);
    rules.any(|rule| rule.options.contains(&option.name))
}

/// Leaves out of `idle` the rules that a true-or-false option has switched off.
fn excuse_switched_off(rules: &Rules, idle: &mut Vec<usize>, seed: u64) {
    let game = rules.definition();
    let switch = |option: &GameOption| match option.value {
        Value::Flag(on) if idle.iter().any(|&index| has_a_say(game, option, index)) => Some(on),
        _ => None,
    };
    let switches: Vec<_> = game.options.iter().filter_map(|option| Some((option, switch(option)?))).collect();
    for &(option, on) in &switches {
        let Ok(other) = rules.with_option(&option.name, !on) else { continue };
        let work = SURVEY_WORK / switches.len() as u64;
        let survey = Tester::new(other.definition()).map(|tester| Survey::take(&tester, seed, GAMES, work));
        idle.retain(|&index| {
            let is_off = game.rules[index].when == Condition::Constant(false);
            !(has_a_say(game, option, index) && (is_off || survey.as_ref().is_some_and(|it| it.fired[index])))
        });
    }
}
