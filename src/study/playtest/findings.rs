//! Puts what the games showed into words, each at the rule concerned.

use super::{
    survey::{Case, LONGEST_MATCH, LONGEST_ROUND, Survey},
    table::{Line, Table, Trouble},
    witness,
};
use crate::{
    diagnostic::{Code, Diagnostic},
    engine::MissingRule,
    lang::lint::Doubt,
    rules::*,
};

/// Whole games that must have been played before anything is said about all games.
pub const ENOUGH_GAMES: u64 = 20;

pub struct Finding {
    pub doubt: Doubt,
    pub line: Line,
    /// What the line shows, if a shorter one may be looked for.
    pub trouble: Option<Trouble>,
}

pub fn all(table: &Table, survey: &Survey) -> Vec<Finding> {
    let seen = survey.troubles.iter().map(|(&trouble, case)| Finding {
        doubt: in_words(table.game, survey, trouble, case),
        line: case.line.clone(),
        trouble: Some(trouble),
    });
    let others = [endless_round(table, survey), endless_match(table, survey), one_sided(table.game, survey)];
    seen.chain(others.into_iter().flatten()).collect()
}

fn rule_with(game: &Definition, is_wanted: impl Fn(&Action) -> bool) -> Option<&Rule> {
    game.rules.iter().find(|rule| rule.steps().any(|step| is_wanted(&step.action)))
}

/// Advises an ending for a moment with no move. Every rule that fits runs, so it must spare what others have mended.
fn last_resort(game: &Definition, moment: Moment) -> String {
    let (name, when, still) = match moment {
        Moment::NoMove => ("stuck", "there is no move", "mover has no move"),
        _ => ("all_stuck", "nobody can move", "each player has no move"),
    };
    match game.rules_at(moment).last() {
        None => format!("add a rule such as `rule {name} when {when} {{ end the game }}`"),
        Some(Rule { name: last, .. }) => {
            format!(
                "below `{last}`, add a rule such as `rule {last}_failed when {when} and {still} {{ end the game }}`"
            )
        }
    }
}

fn in_words(game: &Definition, survey: &Survey, trouble: Trouble, case: &Case) -> Doubt {
    let stopped = |rule, label, help| (Code::UnfinishedGame, rule, label, help);
    let ends_round = rule_with(game, |action| *action == Action::EndRound);
    let (no_move, nobody) = (last_resort(game, Moment::NoMove), last_resort(game, Moment::NobodyCanMove));
    let ran;
    let (message, (code, rule, label, help)) = match trouble {
        Trouble::MissingRule(MissingRule::EndlessRelay) => (
            "a relay never ends, and no rule says what happens then",
            (
                Code::EndlessRelay,
                survey.relayer.map(|rule| &game.rules[rule]),
                "the sowing goes on for ever",
                "add a rule such as `rule endless when a relay is endless { end the move }`",
            ),
        ),
        Trouble::MissingRule(MissingRule::LongRelay) => (
            "a relay passes the limit of laps without ending or coming round",
            (
                Code::EndlessRelay,
                survey.relayer.map(|rule| &game.rules[rule]),
                "the sowing may go on for ever",
                "add `relay limit 10000 laps`, past which the rules `when a relay is endless` apply",
            ),
        ),
        Trouble::Unfollowed => (
            "a relay is too long for --deep to follow",
            (
                Code::Limit,
                survey.relayer.map(|rule| &game.rules[rule]),
                "the sowing may go on for ever",
                "add a `relay limit`, past which the rules `when a relay is endless` apply",
            ),
        ),
        Trouble::MissingRule(MissingRule::LargeNumber) => (
            "a counter or a score passes the limit of 2147483647",
            stopped(None, "its numbers grow too large", "count in smaller steps, or end the game sooner"),
        ),
        Trouble::MissingRule(MissingRule::NoMove) => (
            "a player has no move, and no rule says what happens then",
            stopped(
                game.rules_at(Moment::NoMove).next(),
                "the player is left with nothing to play",
                &no_move[..],
            ),
        ),
        Trouble::StillStuck(rule) => {
            let rule = &game.rules[rule];
            ran = format!("the rule `{}` ran, and the player still has no move", rule.name);
            let help = if rule.moment == Moment::NoMove { &no_move } else { &nobody };
            (&ran[..], stopped(Some(rule), "no rule says what happens when this is not enough", help))
        }
        Trouble::MissingRule(MissingRule::NobodyCanMove) => (
            "nobody can move, and no rule says what happens then",
            stopped(
                rule_with(game, |action| *action == Action::Pass),
                "the players pass to each other for ever",
                &nobody,
            ),
        ),
        Trouble::MissingRule(MissingRule::NoStarter) => (
            "a round ends, and no rule says who starts the next",
            stopped(
                rule_with(game, |action| matches!(action, Action::Start(_))).or(ends_round),
                "nobody is named to start",
                "put `starter's opponent starts` first in a rule `when setting up the next round`",
            ),
        ),
        Trouble::MissingRule(MissingRule::EmptyRounds) | Trouble::Circle => (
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

pub fn way_to_allow(code: Code, rule: Option<&Rule>) -> String {
    let place = rule.map_or(String::new(), |rule| format!(" in {}", rule.name));
    format!("if it is meant, say so: `allow {}{place} because \"...\"`", code.name())
}

fn about_ending(game: &Definition, is_ending: fn(&Action) -> bool, message: String, label: String) -> Doubt {
    let rule = rule_with(game, is_ending);
    let span = rule.map_or(&game.span, |rule| &rule.when_span);
    Doubt::new(Diagnostic::warning(Code::EndlessGame, message).label(span, label), rule)
}

fn still_going(survey: &Survey, case: &Case, moves: usize) -> String {
    let (games, share) = (survey.games, 100.0 * case.games as f64 / survey.games as f64);
    format!("{} of {games} random games ({share:.1}%) were still going after {moves} moves", case.games)
}

fn endless_round(table: &Table, survey: &Survey) -> Option<Finding> {
    let (case, game) = (survey.endless.as_ref()?, table.game);
    let message = still_going(survey, case, LONGEST_ROUND);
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
    Some(Finding { doubt, line: circle.unwrap_or_else(|| case.opening()), trouble })
}

fn endless_match(table: &Table, survey: &Survey) -> Option<Finding> {
    let case = survey.long_matches.as_ref()?;
    let label = "round followed round, and this did not end the game".to_owned();
    let is_ending = |action: &Action| matches!(action, Action::EndGame | Action::Win(_));
    let mut doubt = about_ending(table.game, is_ending, still_going(survey, case, LONGEST_MATCH), label);
    doubt.warning = doubt.warning.help(
        "make it easier to reach, or end the game when `the round number is 10`; the moves below begin one such game",
    );
    Some(Finding { doubt, line: case.opening(), trouble: None })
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
