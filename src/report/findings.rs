//! The answers of a report, in plain words. They claim no more than the intervals allow.

use super::{
    figures::{Estimate, Play},
    page::{number, percent},
    study::{Opening, Report},
};
use crate::rules::{Definition, Moment};

/// Distances from an even score: within the first a game is fair, and beyond the second lopsided.
const FAIR: f64 = 0.05;
const LOPSIDED: f64 = 0.15;

pub fn of(report: &Report, game: &Definition) -> Vec<String> {
    let findings = [
        Some(fairness(&report.random, "With random play")),
        Some(fairness(&report.skilled, "With skilled play")),
        sameness(&report.skilled),
        Some(length(report)),
        Some(choices_and_lead(report)),
        skill(report),
        openings(report),
        idle_rules(report, game),
        Some(stalls(report)),
        unfinished(report),
    ];
    findings.into_iter().flatten().collect()
}

fn fairness(play: &Play, lead_in: &str) -> String {
    let Some(score) = play.first_player.score else { return format!("{lead_in} no game finished.") };
    let (tilt, favoured) = (score.tilt(), if score.value > 0.5 { "first" } else { "second" });
    let verdict = match tilt {
        Estimate { high: ..=FAIR, low: 0.0, .. } => "the game is fair".to_owned(),
        Estimate { low: 0.0, .. } => "these games show no advantage to either player".to_owned(),
        Estimate { low: LOPSIDED.., .. } => format!("the {favoured} player has a large advantage"),
        Estimate { value: ..FAIR, .. } => {
            format!("the game is nearly fair, and leans to the {favoured} player")
        }
        _ => format!("the {favoured} player has an advantage"),
    };
    format!(
        "{lead_in} {verdict}. The first player scores {} ({} to {}), and {} of games are drawn.",
        percent(score.value),
        percent(score.low),
        percent(score.high),
        percent(play.draws.value)
    )
}

fn sameness(play: &Play) -> Option<String> {
    (play.slips == 0.0 && play.different_games * 2 < play.games).then(|| {
        format!(
            "Only {} of the {} skilled games differ, so they say more about this player than about the game; \
             the default player varies more.",
            number(play.different_games as f64),
            number(play.games as f64)
        )
    })
}

fn length(report: &Report) -> String {
    let typical = |play: &Play| {
        format!("{} moves, or about {} minutes", number(play.moves.median), number(play.minutes.median))
    };
    let mut words = format!(
        "A typical {} takes {}, with skilled play, and {}, with random play.",
        if report.subject.is_match { "match" } else { "game" },
        typical(&report.skilled),
        typical(&report.random)
    );
    if let (Some(limit), Some(skilled), Some(random)) =
        (report.timing.minutes, report.skilled.in_time, report.random.in_time)
    {
        let (skilled, random) = (percent(skilled.value), percent(random.value));
        words +=
            &format!(" {skilled} of skilled games and {random} of random ones end within {limit} minutes.");
    }
    words
}

fn choices_and_lead(report: &Report) -> String {
    let (play, unit) = (&report.skilled, if report.subject.is_match { "round" } else { "game" });
    let comebacks = play.comebacks.map_or(String::new(), |share| {
        format!(", and {} of wins come from behind at half way", percent(share.value))
    });
    format!(
        "Skilled players have {} moves to choose from on average. The lead changes hands {} times a {unit}{comebacks}.",
        number(play.branching.mean),
        number(play.lead_changes)
    )
}

fn skill(report: &Report) -> Option<String> {
    let contest = report.skill.first()?;
    let score = contest.results.score?;
    let verdict = match score.low {
        0.9.. => "Skill matters a great deal",
        0.7.. => "Skill matters",
        _ if score.low > 0.5 && score.high < 0.7 => "Skill matters only a little",
        _ if score.low > 0.5 => "Skill helps",
        _ => "These games do not show that skill matters",
    };
    let others = report.skill[1..].iter().filter(|other| other.player == contest.player);
    let others: String = others
        .filter_map(|other| {
            Some(format!(", {} against {}", percent(other.results.score?.value), other.against))
        })
        .collect();
    Some(format!(
        "{verdict}: {} scores {} against {}{others}.",
        contest.player,
        percent(score.value),
        contest.against
    ))
}

fn openings(report: &Report) -> Option<String> {
    let moves = &report.openings.moves;
    let wins: Vec<_> = moves.iter().filter(|opening| opening.forced == Some("win")).collect();
    if !wins.is_empty() {
        let names: Vec<_> = wins.iter().map(|opening| opening.name.as_str()).collect();
        let what = if report.subject.is_match { "the first round" } else { "the game" };
        return Some(format!(
            "The first player can force a win of {what} by opening with {}.",
            names.join(" or ")
        ));
    }
    let scored = |opening: &Opening| Some((opening.name.clone(), opening.skilled.score?));
    let mut scores: Vec<_> = moves.iter().filter_map(scored).collect();
    scores.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
    let [(best, high), .., (worst, low)] = scores.as_slice() else { return None };
    Some(if high.low > low.high {
        let (high, low) = (percent(high.value), percent(low.value));
        format!(
            "With skilled play the best opening is {best}, which scores {high}, and the worst is {worst}, at {low}."
        )
    } else {
        "With skilled play no opening is clearly better than another.".to_owned()
    })
}

fn idle_rules(report: &Report, game: &Definition) -> Option<String> {
    let uses = report.random.rules.iter().zip(&report.skilled.rules).zip(&game.rules);
    // The setting out of the first round is not watched, and `--rounds 1` sets up no other.
    let is_unseen =
        |moment| moment == Moment::RoundBegins || (moment == Moment::NextRound && !report.subject.is_match);
    let idle = uses.filter(|((one, other), rule)| one.times + other.times == 0 && !is_unseen(rule.moment));
    let names: Vec<_> = idle.map(|(_, rule)| rule.name.as_str()).collect();
    let games = number((report.random.games + report.skilled.games) as f64);
    (!names.is_empty()).then(|| format!("Rules that never fired in {games} games: {}.", names.join(", ")))
}

fn stalls(report: &Report) -> String {
    match report.plays().map(|(_, play)| play.stalls.any.value) {
        [0.0, 0.0] => "No game stalled.".to_owned(),
        [random, skilled] => format!(
            "{} of random games and {} of skilled ones meet a stall: an endless relay, a repetition or a long \
             run with no capture.",
            percent(random),
            percent(skilled)
        ),
    }
}

fn unfinished(report: &Report) -> Option<String> {
    let [random, skilled] = report.plays().map(|(_, play)| play);
    let unfinished = random.first_player.unfinished + skilled.first_player.unfinished;
    let advice = if unfinished > random.cut_off + skilled.cut_off {
        "Play reaches a case that the file has no rule for; see how games end, below."
    } else {
        "They were cut off while still going, so the true lengths are greater."
    };
    let (random, skilled) = (percent(random.unfinished.value), percent(skilled.unfinished.value));
    (unfinished > 0)
        .then(|| format!("{random} of random games and {skilled} of skilled ones are unfinished. {advice}"))
}
