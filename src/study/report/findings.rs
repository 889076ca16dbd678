//! The answers of a report, in plain words. They claim no more than the intervals allow.

use super::{
    document::{Opening, Report},
    estimate::Estimate,
    figures::Play,
    page::{interval, number, percent},
    perfect::Perfect,
};
use crate::{
    ai::Strategy,
    diagnostic::or_list,
    rules::{Definition, Moment, Reads},
};

/// Distances from an even score: within the first a game is fair, and beyond the second lopsided.
pub const FAIR: f64 = 0.05;
pub const LOPSIDED: f64 = 0.15;
pub const MORE_GAMES: &str = "Play more with --effort or --games.";

pub fn of(report: &Report, game: &Definition) -> Vec<String> {
    let findings = [
        Some(fairness(&report.random, "With random play")),
        Some(fairness(&report.skilled, "With skilled play")),
        report.perfect.map(Perfect::sentence).or_else(|| luck(report, game)),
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

/// "A, B or C", or the first few of many.
pub fn some_of(names: &[String]) -> String {
    if names.len() <= 6 {
        or_list(names)
    } else {
        format!("{} or {} others", names[..4].join(", "), names.len() - 4)
    }
}

fn fairness(play: &Play, lead_in: &str) -> String {
    let Some(score) = play.first_player.score else { return format!("{lead_in} no game finished.") };
    let favoured = if score.value > 0.5 { "first" } else { "second" };
    let verdict = match play.first_player.cautious_score().tilt() {
        Estimate { high: ..=FAIR, low: 0.0, .. } => {
            format!("the game is fair to within {} points", FAIR * 100.0)
        }
        Estimate { low: 0.0, .. } => "these games do not show whether either player is favoured".to_owned(),
        Estimate { low: LOPSIDED.., .. } => format!("the {favoured} player has a large advantage"),
        Estimate { high: ..=FAIR, .. } => {
            format!("the game is nearly fair, and leans to the {favoured} player")
        }
        _ => format!("the {favoured} player has an advantage"),
    };
    format!(
        "{lead_in} {verdict}. The first player scores {}{}, and {} of games are drawn.",
        interval(score),
        if play.first_player.unfinished > 0 { " in the games that finish" } else { "" },
        interval(play.draws)
    )
}

/// Chance that only sets the game out is over by the time of a later position.
fn luck(report: &Report, game: &Definition) -> Option<String> {
    let mut to_come =
        game.rules.iter().filter(|rule| report.subject.from.is_none() || rule.moment != Moment::RoundBegins);
    let has_chance = to_come.any(|rule| rule.reads().contains(Reads::CHANCE));
    has_chance.then(|| "Perfect play is left out, as chance makes some of the choices.".to_owned())
}

fn sameness(play: &Play) -> Option<String> {
    (play.different_games * 2 < play.games).then(|| {
        format!(
            "Only {} of the {} skilled games differ, so they tell of the lines that this player likes.",
            number(play.different_games as f64),
            number(play.games as f64)
        )
    })
}

fn length(report: &Report) -> String {
    let typical = |play: &Play| {
        let least = if play.first_player.unfinished > 0 { "at least " } else { "" };
        format!(
            "{least}{} moves, or about {} minutes",
            number(play.moves.median),
            number(play.minutes.median)
        )
    };
    let mut words = format!(
        "Of those played, a typical {} took {}, with skilled play, and {}, with random play.",
        if report.subject.is_match { "match" } else { "game" },
        typical(&report.skilled),
        typical(&report.random)
    );
    if let Some(limit) = report.timing.minutes {
        let [random, skilled] = report.plays().map(|(_, play)| interval(play.in_time));
        words +=
            &format!(" {skilled} of skilled games and {random} of random ones end within {limit} minutes.");
    }
    words
}

fn choices_and_lead(report: &Report) -> String {
    let (play, unit) = (&report.skilled, if report.subject.is_match { "round" } else { "game" });
    let comebacks = play.comebacks.map_or(String::new(), |share| {
        format!(", and {} of wins came from behind at half way", interval(share))
    });
    format!(
        "Skilled players had {} moves to choose from on average. The lead changed hands {} times a {unit}{comebacks}.",
        number(play.branching.mean),
        number(play.lead_changes)
    )
}

fn skill(report: &Report) -> Option<String> {
    let contest = report.skill.iter().find(|contest| contest.against == Strategy::Random.to_string())?;
    let score = contest.results.cautious_score();
    let verdict = match score.low {
        0.9.. => "Skill matters a great deal",
        0.7.. => "Skill matters",
        _ if score.low > 0.5 && score.high < 0.7 => "Skill matters only a little",
        _ if score.low > 0.5 => "Skill helps",
        _ => "These games do not show that skill matters",
    };
    let own = report.skill.iter().filter(|other| other.player == contest.player);
    let scores: Vec<_> = own
        .filter_map(|other| Some(format!("{} against {}", interval(other.results.score?), other.against)))
        .collect();
    (!scores.is_empty()).then(|| format!("{verdict}: {} scores {}.", contest.player, scores.join(", ")))
}

fn openings(report: &Report) -> Option<String> {
    let moves = &report.openings.moves;
    let named = |test: &dyn Fn(&Opening) -> bool| -> Vec<_> {
        moves.iter().filter(|opening| test(opening)).map(|opening| opening.name.clone()).collect()
    };
    let (wins, what) = (
        named(&|opening| opening.forced == Some("win")),
        if report.subject.is_match { report.subject.opening_round() } else { "the game" },
    );
    if !wins.is_empty() {
        return Some(format!("Whoever opens can force a win of {what} with {}.", some_of(&wins)));
    }
    // An opening could be the best if no other's interval lies wholly above its own.
    let score = |opening: &Opening| opening.skilled.cautious_score();
    let best = named(&|opening| moves.iter().all(|other| score(other).low <= score(opening).high));
    let worst = named(&|opening| moves.iter().all(|other| score(other).high >= score(opening).low));
    let verdict =
        |names: &[String], rank: &str| match moves.iter().find(|opening| names == [opening.name.clone()]) {
            Some(only) => {
                format!("the {rank} opening is {}, which scores {}", only.name, interval(only.skilled.score))
            }
            None => format!("the {rank} opening is too close to call: it could be {}", some_of(names)),
        };
    (moves.len() > 1).then(|| match best.len() == moves.len() {
        true => "With skilled play no opening is clearly better than another.".to_owned(),
        false => format!("With skilled play {}; {}.", verdict(&best, "best"), verdict(&worst, "worst")),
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
    let [random, skilled] = report.plays().map(|(_, play)| play.stalls.any);
    if random.value + skilled.value > 0.0 {
        return format!(
            "{} of random games and {} of skilled ones meet a stall: an endless relay, a repetition or a long \
             run with no capture.",
            interval(random),
            interval(skilled)
        );
    }
    match report.random.first_player.unfinished + report.skilled.first_player.unfinished {
        0 => "No game stalled.",
        _ => "No game met an endless relay or a rule for stalls, but those left unfinished may have stalled.",
    }
    .to_owned()
}

fn unfinished(report: &Report) -> Option<String> {
    let [random, skilled] = report.plays().map(|(_, play)| play);
    let unfinished = random.first_player.unfinished + skilled.first_player.unfinished;
    let advice = if unfinished > random.cut_off + skilled.cut_off {
        "Play reaches a limit, or a case that the file has no rule for; see how games end, below."
    } else {
        "They were cut off while still going, so the true lengths are greater."
    };
    let (random, skilled) = (percent(random.unfinished.value), percent(skilled.unfinished.value));
    (unfinished > 0)
        .then(|| format!("{random} of random games and {skilled} of skilled ones are unfinished. {advice}"))
}
