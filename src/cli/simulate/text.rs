//! The result of a run, for people.

use crate::{
    diagnostic::source::printable,
    engine::MissingRule,
    study::{
        simulate::{Results, Shard},
        statistics::wilson,
    },
};

use crate::cli::output::{counted, grouped};

pub fn tell(results: &Results) -> String {
    let mut paragraphs = vec![heading(results)];
    if results.summary.games() > 0 {
        paragraphs.extend([outcomes(results), causes(results), lengths(results)]);
    }
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn heading(results: &Results) -> Vec<String> {
    let Results { setup, shard, summary, .. } = results;
    let mut name = setup.variant.clone();
    name.extend(setup.set.iter().map(|setting| format!(" --set {setting}")));
    name.extend(setup.max_rounds.map(|rounds| format!(" --rounds {rounds}")));
    let first = setup.first.map_or("a lot decides who starts".to_owned(), |first| format!("{first} starts"));
    let players = setup.seats().iter().zip(setup.players());
    let mut facts: Vec<_> = players.map(|(seat, player)| format!("{seat} is {player}")).collect();
    facts.extend((facts.len() > 1).then(|| format!("and {first}")));
    let mut lines = vec![
        printable(&format!("{name}: {}, seed {}", counted(summary.games(), "game"), setup.seed)),
        printable(&format!("{}.", facts.join(", "))),
    ];
    lines.extend(setup.from.iter().map(|position| printable(&format!("Every game begins at {position}."))));
    if *shard != Shard::WHOLE {
        let run = counted(setup.games_asked, "game");
        lines.push(format!("This is shard {}/{} of a run of {run}.", shard.index, shard.of));
    }
    if results.is_interrupted() {
        lines.push(format!(
            "Interrupted: these are the results so far, of {}.",
            counted(results.share(), "game")
        ));
    }
    lines
}

fn outcomes(results: &Results) -> Vec<String> {
    let (summary, seats) = (&results.summary, results.setup.seats());
    let wins: Vec<_> = seats.iter().map(|seat| format!("{seat} wins")).collect();
    let labels = wins.iter().map(|label| label.len() + 2).fold(12, usize::max);
    let width = grouped(summary.games()).len().max("Games".len());
    let mut lines = vec![format!("  {:labels$}{:>width$}    Share   95% interval", "", "Games")];
    let mut groups = vec![(None, summary.tally())];
    if results.setup.first.is_none() {
        groups.extend(seats.iter().map(Some).zip(summary.by_starter));
    }
    for (starter, tally) in groups.into_iter().filter(|(_, tally)| tally.games > 0) {
        lines.extend(
            starter.map(|starter| format!("\nWhen {starter} starts ({}):", counted(tally.games, "game"))),
        );
        let others = [
            (if seats.len() == 1 { "Losses" } else { "Draws" }, tally.draws),
            ("Unfinished", tally.unfinished),
        ];
        lines.extend(wins.iter().map(String::as_str).zip(tally.wins).chain(others).map(|(label, count)| {
            let [low, high] = wilson(count, 0, tally.games).map(|end| 100.0 * end);
            let share = 100.0 * (count as f64 / tally.games as f64);
            format!("  {label:labels$}{:>width$}  {share:6.2}%   {low:.2}% to {high:.2}%", grouped(count))
        }));
    }
    lines
}

fn causes(results: &Results) -> Vec<String> {
    let limit = format!("reached the limit of {} (--max-moves)", counted(results.setup.max_moves, "move"));
    let missing_rules =
        MissingRule::ALL.map(|rule| (results.summary.missing_rules[rule as usize], rule.words()));
    let causes = missing_rules.into_iter().chain([(results.out_of_moves(), limit.as_str())]);
    let causes = causes.filter(|&(count, _)| count > 0);
    causes.map(|(count, cause)| format!("{} unfinished: {cause}.", counted(count, "game"))).collect()
}

fn lengths(results: &Results) -> Vec<String> {
    let summary = &results.summary;
    let ((mean, margin), (shortest, longest)) = (summary.mean_length(), summary.extremes.unwrap_or_default());
    let mut lines = vec![match summary.games() {
        1 => format!("Length: {}.", counted(longest, "move")),
        _ => format!(
            "Length: {mean:.2} moves on average (95% interval {:.2} to {:.2}), from {} to {}.",
            (mean - margin).max(0.0),
            mean + margin,
            grouped(shortest.into()),
            grouped(longest.into())
        ),
    }];
    if summary.rounds > summary.games() {
        lines.push(format!("Rounds: {:.2} on average.", summary.rounds as f64 / summary.games() as f64));
    }
    lines.push(format!("Played {} in {:.2} s.", counted(summary.moves(), "move"), results.seconds));
    lines
}
