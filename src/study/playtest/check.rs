//! Plays the games, and gives a warning for each finding.

use super::{
    idle,
    playout::Tester,
    survey::{GAMES, SURVEY_WORK, Survey},
    warnings::{self, Witnessed},
    witness,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    game::Rules,
    lang,
    rules::Rule,
};

/// Events spent on shortening witnesses, all told.
const WITNESS_WORK: u64 = 30_000_000;

#[derive(Debug)]
pub struct Played {
    /// Games begun, and moves made in them.
    pub games: u64,
    pub moves: u64,
    /// The findings that no `allow` line silences.
    pub warnings: Vec<Diagnostic>,
}

pub fn check(rules: &Rules, seed: u64, games: u64) -> Played {
    let game = rules.definition();
    let Some(tester) = Tester::new(game) else {
        let warning =
            Diagnostic::warning(Code::Limit, "one move of this game is too much work for --deep to play");
        let warning =
            warning.label(&game.span, "no games were played").help("try it with fewer houses or seeds");
        return Played { games: 0, moves: 0, warnings: vec![warning] };
    };
    let survey = Survey::take(&tester, seed, games, (SURVEY_WORK / GAMES).saturating_mul(games.max(GAMES)));
    let mut found = warnings::all(&tester, &survey);
    found.extend(idle::never_fired(rules, &tester, &survey, seed));
    found.retain(|it| !it.doubt.is_allowed(game));
    let work = WITNESS_WORK / found.iter().filter(|it| it.finding.is_some()).count().max(1) as u64;
    let command = replay_command(rules);
    let report = |it: Witnessed| {
        let line = match it.finding {
            Some(finding) => witness::shorten(&tester, it.line, finding, seed, work),
            None => it.line,
        };
        let is_used = |rule: &&Rule| {
            Some(&rule.name) == it.doubt.about.as_ref() && !rule.span.same_file(&rule.when_span)
        };
        let used = game.rules.iter().filter(is_used);
        let warning = used.fold(it.doubt.warning, |warning, rule| {
            warning.label(&rule.span, "in the rule that is used here")
        });
        warning.seen_from(rules.source()).witness(tester.write(&line)).replay_with(&command)
    };
    let mut warnings = found.into_iter().map(report).collect();
    lang::sort(&mut warnings, rules.source());
    Played { games: survey.games, moves: survey.moves, warnings }
}

fn replay_command(rules: &Rules) -> String {
    let source = rules.source();
    let variant = if source.path.is_some() { &source.name } else { rules.name() };
    let is_plain = variant.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c));
    let variant = if is_plain { variant.to_owned() } else { format!("'{}'", variant.replace('\'', r"'\''")) };
    let options = rules.definition().changed_options();
    options
        .iter()
        .fold(format!("sow replay {variant}"), |command, option| format!("{command} --set {option}"))
}
