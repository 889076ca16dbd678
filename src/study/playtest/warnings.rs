//! Puts what the games showed into words, each at the rule concerned.

use super::{
    playout::{Finding, Line, Tester},
    survey::{Case, LONGEST_MATCH, LONGEST_ROUND, Survey},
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
const ORDINALS: [&str; crate::limits::SEATS] = ["first", "second", "third", "fourth", "fifth"];

/// A warning, with the moves that show it.
pub struct Witnessed {
    pub doubt: Doubt,
    pub line: Line,
    /// What the line shows, if a shorter one may be looked for.
    pub finding: Option<Finding>,
}

pub fn all(tester: &Tester, survey: &Survey) -> Vec<Witnessed> {
    let seen = survey.findings.iter().map(|(&finding, case)| Witnessed {
        doubt: in_words(tester.game, survey, finding, case),
        line: case.line.clone(),
        finding: Some(finding),
    });
    let others =
        [endless_round(tester, survey), endless_match(tester, survey), one_sided(tester.game, survey)];
    seen.chain(others.into_iter().flatten()).collect()
}

fn rule_with(game: &Definition, effects: Effects) -> Option<&Rule> {
    game.rules.iter().find(|rule| rule.does(effects))
}

/// Advises an ending for a moment with no move. Every rule that fits runs, so it must spare what others have mended.
fn last_resort(game: &Definition, moment: Moment) -> String {
    let (name, when, still) = match moment == Moment::NoMove {
        true => ("stuck", "there is no move", "mover has no move"),
        false => ("all_stuck", "nobody can move", "each player has no move"),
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

fn in_words(game: &Definition, survey: &Survey, finding: Finding, case: &Case) -> Doubt {
    let stopped = |rule, label, help| (Code::UnfinishedGame, rule, label, help);
    let relayer = survey.relayer.map(|rule| &game.rules[rule]);
    let relay = |code, help| (code, relayer, "the sowing may go on for ever", help);
    let lost = |rule: usize, label, help| (Code::LostSeeds, Some(&game.rules[rule]), label, help);
    let ends_round = rule_with(game, Effects::ENDS_ROUND);
    let (no_move, nobody) = (last_resort(game, Moment::NoMove), last_resort(game, Moment::NobodyCanMove));
    let ran;
    let (message, (code, rule, label, help)) = match finding {
        Finding::MissingRule(MissingRule::EndlessRelay) => (
            "a relay never ends, and no rule says what happens then",
            (
                Code::EndlessRelay,
                relayer,
                "the sowing goes on for ever",
                "add a rule such as `rule endless when a relay is endless { end the move }`",
            ),
        ),
        Finding::MissingRule(MissingRule::LongRelay) => (
            "a relay passes the limit of laps without ending or coming round",
            relay(
                Code::EndlessRelay,
                "add `relay limit 10000 laps`, past which the rules `when a relay is endless` apply",
            ),
        ),
        Finding::Unfollowed => (
            "a relay is too long for --deep to follow",
            relay(Code::Limit, "add a `relay limit`, past which the rules `when a relay is endless` apply"),
        ),
        Finding::MissingRule(MissingRule::LargeNumber) => (
            "a counter or a score passes the limit of 2147483647",
            stopped(None, "its numbers grow too large", "count in smaller steps, or end the game sooner"),
        ),
        Finding::MissingRule(MissingRule::NoMove) => (
            "a player has no move, and no rule says what happens then",
            stopped(
                game.rules_at(Moment::NoMove).next(),
                "the player is left with nothing to play",
                &no_move[..],
            ),
        ),
        Finding::StillStuck(rule) => {
            let rule = &game.rules[rule];
            ran = format!("the rule `{}` ran, and the player still has no move", rule.name);
            let help = if rule.moment == Moment::NoMove { &no_move } else { &nobody };
            (&ran[..], stopped(Some(rule), "no rule says what happens when this is not enough", help))
        }
        Finding::MissingRule(MissingRule::NobodyCanMove) => (
            "nobody can move, and no rule says what happens then",
            stopped(rule_with(game, Effects::PASSES), "the players pass to each other for ever", &nobody),
        ),
        Finding::MissingRule(MissingRule::NoStarter) => (
            "a round ends, and no rule says who starts the next",
            stopped(
                rule_with(game, Effects::NAMES_STARTER).or(ends_round),
                "nobody is named to start",
                "put `starter's opponent starts` first in a rule `when setting up the next round`",
            ),
        ),
        Finding::MissingRule(MissingRule::EmptyRounds) | Finding::Cycle => (
            "round after round ends before anyone has moved",
            stopped(
                game.rules_at(Moment::NextRound).next().or(ends_round),
                "the new round is over at once",
                "put seeds back for the next round, or end the game when a player has too few",
            ),
        ),
        Finding::Discarded(rule) => (
            "seeds leave the game, and count for nobody",
            lost(rule, "this rule discards them", "have a player capture them instead"),
        ),
        Finding::Uncounted(rule) => (
            "the game ends with enough seeds uncounted to change the result",
            lost(
                rule,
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

fn about_ending(game: &Definition, ending: Effects, message: String, label: String) -> Doubt {
    let rule = rule_with(game, ending);
    let span = rule.map_or(&game.span, |rule| &rule.when_span);
    Doubt::new(Diagnostic::warning(Code::EndlessGame, message).label(span, label), rule)
}

fn still_going(survey: &Survey, case: &Case, moves: usize) -> String {
    let (games, share) = (survey.games, 100.0 * case.games as f64 / survey.games as f64);
    format!("{} of {games} random games ({share:.1}%) were still going after {moves} moves", case.games)
}

fn endless_round(tester: &Tester, survey: &Survey) -> Option<Witnessed> {
    let (case, game) = (survey.endless.as_ref()?, tester.game);
    let message = still_going(survey, case, LONGEST_ROUND);
    let mut doubt =
        about_ending(game, Effects::ENDS_PLAY, message, "neither this nor any other ending came".to_owned());
    let has_ruling = game.rules_at(Moment::Repetition).next().is_some();
    let cycle = witness::up_to_cycle(tester, &case.line).filter(|_| !has_ruling);
    let shown = match cycle {
        Some(_) => "the moves below come back to an earlier position, and can go round for ever",
        None => "the moves below begin one such game",
    };
    doubt.warning = doubt.warning.help(format!(
        "add a rule such as `rule barren when the moves since a capture are 200 or more {{ end the game }}`; {shown}"
    ));
    let finding = cycle.is_some().then_some(Finding::Cycle);
    Some(Witnessed { doubt, line: cycle.unwrap_or_else(|| case.opening()), finding })
}

fn endless_match(tester: &Tester, survey: &Survey) -> Option<Witnessed> {
    let case = survey.long_matches.as_ref()?;
    let label = "round followed round, and this did not end the game".to_owned();
    let mut doubt =
        about_ending(tester.game, Effects::ENDS_GAME, still_going(survey, case, LONGEST_MATCH), label);
    doubt.warning = doubt.warning.help(
        "make it easier to reach, or end the game when `the round number is 10`; the moves below begin one such game",
    );
    Some(Witnessed { doubt, line: case.opening(), finding: None })
}

fn one_sided(game: &Definition, survey: &Survey) -> Option<Witnessed> {
    let (line, rule) = survey.shortest_game.clone()?;
    let (wins, is_contest) = (survey.finished, game.board.seats.len() > 1);
    let message = if line.moves.is_empty() {
        "the game is over before anyone has moved".to_owned()
    } else {
        let nth = survey.wins.iter().position(|&won| won == wins && wins >= ENOUGH_GAMES && is_contest)?;
        format!("the {} player won all {wins} random games that ended", ORDINALS[nth])
    };
    let rule = &game.rules[rule];
    let warning = Diagnostic::warning(Code::OneSided, message)
        .label(&rule.when_span, "this ended the shortest of them")
        .help("check who wins by this rule, and whether the start gives both players a chance");
    Some(Witnessed { doubt: Doubt::new(warning, Some(rule)), line, finding: None })
}
