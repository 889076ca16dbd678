//! Puts what the games showed into words, each at the rule concerned.

use super::{
    survey::{Case, LONGEST_MATCH, LONGEST_ROUND, Survey},
    table::{Line, Table, Trouble, calls_off},
    witness,
};
use crate::{
    check::reason::Doubt,
    diagnostic::{Code, Diagnostic},
    engine::Hole,
    rules::*,
    source::Span,
};

/// Whole games that must have been played before anything is said about all games.
const ENOUGH_GAMES: u64 = 20;

pub struct Finding {
    pub doubt: Doubt,
    pub line: Line,
    /// What the line shows, if a shorter one may be looked for.
    pub trouble: Option<Trouble>,
}

/// `known` are the warnings that reasoning has given already.
pub fn all(table: &Table, survey: &Survey, known: &[Diagnostic]) -> Vec<Finding> {
    let seen = survey.troubles.iter().map(|(&trouble, case)| Finding {
        doubt: in_words(table.game, survey, trouble, case),
        line: case.line.clone(),
        trouble: Some(trouble),
    });
    let others = [endless_round(table, survey), endless_match(table, survey), one_sided(table.game, survey)];
    seen.chain(others.into_iter().flatten()).chain(never_fired(table, survey, known)).collect()
}

fn rule_with(game: &Definition, is_wanted: impl Fn(&Action) -> bool) -> Option<&Rule> {
    game.rules.iter().find(|rule| rule.steps().any(|step| is_wanted(&step.action)))
}

fn in_words(game: &Definition, survey: &Survey, trouble: Trouble, case: &Case) -> Doubt {
    let stopped = |rule, label, help| (Code::UnfinishedGame, rule, label, help);
    let ends_round = rule_with(game, |action| *action == Action::EndRound);
    let (message, (code, rule, label, help)) = match trouble {
        Trouble::Hole(Hole::EndlessRelay) => (
            "a relay never ends, and no rule says what happens then",
            (
                Code::EndlessRelay,
                survey.relayer.map(|rule| &game.rules[rule]),
                "the sowing goes on for ever",
                "add a rule such as `rule endless when a relay is endless { end the move }`",
            ),
        ),
        Trouble::Hole(Hole::LongRelay) => (
            "a relay passes the limit of laps without ending or coming round",
            (
                Code::EndlessRelay,
                survey.relayer.map(|rule| &game.rules[rule]),
                "the sowing may go on for ever",
                "add `relay limit 10000 laps`, past which the rules `when a relay is endless` apply",
            ),
        ),
        Trouble::Hole(Hole::LargeNumber) => (
            "a counter or a score passes the limit of 2147483647",
            stopped(None, "its numbers grow too large", "count in smaller steps, or end the game sooner"),
        ),
        Trouble::Hole(Hole::NoMove) => (
            "a player has no move, and no rule says what happens then",
            stopped(
                game.rules_at(Moment::NoMove).next(),
                "the player is left with nothing to play",
                "add a rule such as `rule stuck when there is no move { end the game }`",
            ),
        ),
        Trouble::Hole(Hole::NobodyCanMove) => (
            "nobody can move, and no rule says what happens then",
            stopped(
                rule_with(game, |action| *action == Action::Pass),
                "the players pass to each other for ever",
                "add a rule such as `rule all_stuck when nobody can move { end the game }`",
            ),
        ),
        Trouble::Hole(Hole::NoStarter) => (
            "a round ends, and no rule says who starts the next",
            stopped(
                rule_with(game, |action| matches!(action, Action::Start(_))).or(ends_round),
                "nobody is named to start",
                "put `starter's opponent starts` first in a rule `when setting up the next round`",
            ),
        ),
        Trouble::Hole(Hole::EmptyRounds) | Trouble::Circle => (
            "round after round ends before anyone has moved",
            stopped(
                game.rules_at(Moment::NextRound).next().or(ends_round),
                "the new round is over at once",
                "put seeds back for the next round, or end the game when a player has too few",
            ),
        ),
        Trouble::Discarded(rule) => (
            "seeds leave the game, and count for nobody",
            (
                Code::LostSeeds,
                Some(&game.rules[rule]),
                "this rule discards them",
                "have a player capture them instead",
            ),
        ),
        Trouble::Uncounted(rule) => (
            "the game ends with enough seeds uncounted to change the result",
            (
                Code::LostSeeds,
                Some(&game.rules[rule]),
                "the seeds left here count for nobody",
                "hand them out first, as with `each player captures their houses`",
            ),
        ),
    };
    let span = rule.map_or(&game.play_from.span, |rule| &rule.when_span);
    let label = format!("{label} (in {} of {} random games)", case.games, survey.games);
    let help = if code == Code::LostSeeds {
        format!("{help}; or {}", way_to_allow(code, rule))
    } else {
        help.to_owned()
    };
    Doubt::new(Diagnostic::warning(code, message).label(span, label).help(help), rule)
}

fn way_to_allow(code: Code, rule: Option<&Rule>) -> String {
    let place = rule.map_or(String::new(), |rule| format!(" in {}", rule.name));
    format!("if it is meant, say so: `allow {}{place} because \"...\"`", code.name())
}

fn about_ending(game: &Definition, is_ending: fn(&Action) -> bool, message: String, label: String) -> Doubt {
    let rule = rule_with(game, is_ending);
    let span = rule.map_or(&game.span, |rule| &rule.when_span);
    Doubt::new(Diagnostic::warning(Code::EndlessGame, message).label(span, label), rule)
}

fn endless_round(table: &Table, survey: &Survey) -> Option<Finding> {
    let (case, game) = (survey.endless.as_ref()?, table.game);
    let message = format!(
        "{} of {} random games were still going after {LONGEST_ROUND} moves",
        case.games, survey.games
    );
    let is_ending = |action: &Action| matches!(action, Action::EndRound | Action::EndGame | Action::Win(_));
    let mut doubt =
        about_ending(game, is_ending, message, "neither this nor any other ending came".to_owned());
    let has_ruling = game.rules_at(Moment::Repetition).next().is_some();
    let circle = witness::up_to(table, &case.line, Trouble::Circle).filter(|_| !has_ruling);
    let shown = match circle {
        Some(_) => "the moves below come back to an earlier position, and can go round for ever",
        None => "the moves below begin one such game",
    };
    doubt.warning = doubt.warning.help(format!(
        "add a rule such as `rule barren when the moves since a capture are 200 or more {{ end the game }}`; {shown}"
    ));
    let trouble = circle.is_some().then_some(Trouble::Circle);
    let opening = || Line { first: case.line.first, moves: case.line.moves[..20].to_vec() };
    Some(Finding { doubt, line: circle.unwrap_or_else(opening), trouble })
}

fn endless_match(table: &Table, survey: &Survey) -> Option<Finding> {
    if survey.finished > 0 || survey.long_matches < 3 {
        return None;
    }
    let message =
        format!("no random game ended, though {} went on for {LONGEST_MATCH} moves", survey.long_matches);
    let label = format!("this did not end the game in {} rounds", survey.rounds);
    let is_ending = |action: &Action| matches!(action, Action::EndGame | Action::Win(_));
    let mut doubt = about_ending(table.game, is_ending, message, label);
    doubt.warning =
        doubt.warning.help("make it easier to reach, or end the game when `the round number is 10`");
    Some(Finding { doubt, line: survey.sample(table.starters[0]), trouble: None })
}

fn one_sided(game: &Definition, survey: &Survey) -> Option<Finding> {
    let (line, rule) = survey.shortest_game.clone()?;
    let always = |wins| wins == survey.finished && wins >= ENOUGH_GAMES;
    let message = match survey.wins {
        _ if line.moves.is_empty() => "the game is over before anyone has moved".to_owned(),
        [wins, _] if always(wins) => format!("the first player won all {wins} random games that ended"),
        [_, wins] if always(wins) => format!("the second player won all {wins} random games that ended"),
        _ => return None,
    };
    let rule = &game.rules[rule];
    let warning = Diagnostic::warning(Code::OneSided, message)
        .label(&rule.when_span, "this ended the shortest of them")
        .help("check who wins by this rule, and whether the start gives both players a chance");
    Some(Finding { doubt: Doubt::new(warning, Some(rule)), line, trouble: None })
}

fn never_fired(table: &Table, survey: &Survey, known: &[Diagnostic]) -> Vec<Finding> {
    let game = table.game;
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
        let is_late = rule.moment == Moment::GameEnds
            || rule.steps().any(|step| matches!(step.action, Action::EndGame | Action::Win(_)));
        survey.finished + if is_late { 0 } else { survey.rounds } >= ENOUGH_GAMES
    };
    let idle = game.rules.iter().enumerate().filter(|&(index, rule)| {
        let may_rest =
            is_safety_net(rule) || is_switched_off(game, index) || is_reported(rule) || is_excused(rule);
        had_its_chance(rule) && !(survey.fired[index] || may_rest || table.fires_at_once(index))
    });
    let report = |(_, rule): (usize, &Rule)| {
        let deed = if rule.moment == Moment::Choosing { "ruled out a move" } else { "fired" };
        let message = format!("the rule `{}` never {deed} in {} random games", rule.name, survey.games);
        let help = format!(
            "check its condition, and the rules above it, against the game below; {}",
            way_to_allow(Code::NeverFired, Some(rule)).replace("it is meant", "it is only rare")
        );
        let warning =
            Diagnostic::warning(Code::NeverFired, message).label(&rule.when_span, "this made no difference");
        Finding {
            doubt: Doubt::new(warning.help(help), Some(rule)),
            line: survey.sample(table.starters[0]),
            trouble: None,
        }
    };
    idle.map(report).collect()
}

/// A rule that is there so that no game is left hanging does its job by being there.
fn is_safety_net(rule: &Rule) -> bool {
    matches!(rule.moment, Moment::Endless | Moment::NoMove | Moment::NobodyCanMove | Moment::Repetition)
        || calls_off(rule)
}

/// Whether a true-or-false option has a say in it, or has switched on a rule for the last seed ahead of it.
fn is_switched_off(game: &Definition, index: usize) -> bool {
    let rule = &game.rules[index];
    let has_flag = |span: &Span, is_wanted: fn(bool) -> bool| {
        let mut flags =
            game.options.iter().filter(|option| matches!(option.value, Value::Flag(on) if is_wanted(on)));
        flags.any(|flag| span.text().to_lowercase().contains(&format!("${}", flag.name)))
    };
    let mut ahead = game.rules[..index].iter().filter(|other| other.moment == rule.moment);
    has_flag(&rule.when_span, |_| true)
        || rule.moment == Moment::Choosing && rule.steps().any(|step| has_flag(&step.span, |_| true))
        || rule.moment == Moment::LastSeed && ahead.any(|other| has_flag(&other.when_span, |on| on))
}
