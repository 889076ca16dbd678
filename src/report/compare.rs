//! Several games in one table.

use serde::Serialize;

use super::{
    Document, Entry, Page, Progress, VERSION,
    batch::Method,
    figures::{Estimate, Play, Timing},
    layout,
    pace::Pace,
    page::{Section, number, percent},
    sheet,
    study::Subject,
};
use crate::players::Strategy;

/// Seconds of work at an effort of 1: for the whole table, and the least and the most for one row.
const WHOLE: f64 = 15.0;
const ROW: (f64, f64) = (0.75, 6.0);
/// The part of a row's work that goes on skilled play.
const SKILLED: f64 = 0.8;
/// Skilled games in every row that are worth more than a deeper search.
const ENOUGH_GAMES: u64 = 100;
/// A game fits a time if this share of games end within it.
const FITS: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Fairness,
    Minutes,
    Draws,
    Given,
}

#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    pub version: u32,
    pub seed: u64,
    /// The skilled player, which is the same for every row.
    pub player: String,
    pub timing: Timing,
    pub findings: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(skip)]
    pub settings: Vec<(String, String)>,
    /// Why these options make no game.
    pub error: Option<String>,
    /// How far the first player's score is from even, under whichever play is the less fair.
    pub tilt: Option<Estimate>,
    pub fits: Option<bool>,
    pub random: Option<Play>,
    pub skilled: Option<Play>,
}

impl Comparison {
    pub fn new(entries: &[Entry], method: &Method, order: Order, progress: Progress) -> Self {
        let games = entries.iter().filter_map(|entry| entry.rules.as_ref().ok());
        let seconds = (WHOLE / games.clone().count().max(1) as f64).clamp(ROW.0, ROW.1);
        progress("choosing the skilled player", 0.0);
        let mut players =
            games.map(|rules| method.skilled(rules, Pace::of(rules), seconds * SKILLED, ENOUGH_GAMES));
        let deep = method.player.unwrap_or(Strategy::AlphaBeta(4));
        let player = players.find(|&player| player != deep).unwrap_or(deep);
        let row = |(nth, entry): (usize, &Entry)| {
            progress(entry.base.name(), nth as f64 / entries.len() as f64);
            Row::new(entry, method, player, seconds)
        };
        let mut rows: Vec<_> = entries.iter().enumerate().map(row).collect();
        let findings = findings(&rows, &method.timing);
        sort(&mut rows, order);
        Self {
            version: VERSION,
            seed: method.seed,
            player: player.to_string(),
            timing: method.timing,
            findings,
            rows,
        }
    }
}

impl Row {
    fn new(entry: &Entry, method: &Method, player: Strategy, seconds: f64) -> Self {
        let set = entry.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let measure = |player, part| {
            let rules = entry.rules.as_ref().ok()?;
            Some(Play::measure(rules, Pace::of(rules), method, player, method.work(seconds * part)))
        };
        let (random, skilled) = (measure(Strategy::Random, 1.0 - SKILLED), measure(player, SKILLED));
        let faults = entry.rules.as_ref().err().map_or(&[][..], |error| error.diagnostics());
        let fault = faults.iter().find(|fault| fault.severity() == crate::Severity::Error);
        let tilt = |play: &Option<Play>| Some(play.as_ref()?.first_player.score?.tilt());
        let mut row = Self {
            subject: Subject { set, ..Subject::of(&entry.base) },
            settings: entry.settings.clone(),
            error: fault.map(|fault| fault.message().to_owned()),
            tilt: tilt(&random).zip(tilt(&skilled)).map(|(one, other)| Estimate {
                value: one.value.max(other.value),
                low: one.low.max(other.low),
                high: one.high.max(other.high),
            }),
            fits: None,
            random,
            skilled,
        };
        row.fits = row.in_time().map(|share| share >= FITS);
        row
    }

    /// The share of games that end in time, under whichever play is the slower.
    fn in_time(&self) -> Option<f64> {
        Some(self.random.as_ref()?.in_time?.value.min(self.skilled.as_ref()?.in_time?.value))
    }

    fn cells(&self) -> Vec<String> {
        let (Some(random), Some(skilled)) = (&self.random, &self.skilled) else {
            return vec![
                self.subject.label(),
                format!("no game: {}", self.error.as_deref().unwrap_or_default()),
            ];
        };
        let both = |cell: &dyn Fn(&Play) -> String| format!("{} / {}", cell(random), cell(skilled));
        let score = |play: &Play| {
            let Some(Estimate { value, low, high }) = play.first_player.score else { return "-".to_owned() };
            format!("{:.1}% ±{:.1}", value * 100.0, (high - value).max(value - low) * 100.0)
        };
        let mut cells = vec![
            self.subject.label(),
            self.tilt.map_or("-".to_owned(), |tilt| format!("{:.1}", tilt.value * 100.0)),
            score(random),
            score(skilled),
            both(&|play| format!("{:.0}%", play.draws.value * 100.0)),
            both(&|play| number(play.moves.mean.value.round())),
            both(&|play| number(play.minutes.mean.value.round().max(1.0))),
        ];
        let verdict = if self.fits == Some(true) { "yes" } else { "no" };
        cells.extend(self.in_time().map(|share| format!("{verdict} {:3.0}%", (share * 100.0).floor())));
        cells
    }
}

/// Games that fit the time come first, and options that make no game last.
fn sort(rows: &mut [Row], order: Order) {
    let figure = |row: &Row| match order {
        Order::Fairness => row.tilt.map(|tilt| tilt.value),
        Order::Minutes => row.skilled.as_ref().map(|play| play.minutes.mean.value),
        Order::Draws => row.skilled.as_ref().map(|play| play.draws.value),
        Order::Given => None,
    };
    let group = |row: &Row| (row.error.is_some(), row.fits == Some(false));
    if order != Order::Given {
        rows.sort_by(|one, other| {
            let [left, right] = [one, other].map(|row| figure(row).unwrap_or(f64::INFINITY));
            group(one).cmp(&group(other)).then(left.total_cmp(&right))
        });
    }
}

fn findings(rows: &[Row], timing: &Timing) -> Vec<String> {
    let fitting = rows.iter().filter(|row| row.fits != Some(false));
    let mut ranked: Vec<_> = fitting.filter_map(|row| Some((row.subject.label(), row.tilt?))).collect();
    ranked.sort_by(|one, other| one.1.value.total_cmp(&other.1.value));
    let among = timing.minutes.map_or(String::new(), |limit| format!(" of those that fit {limit} minutes"));
    let mut findings = vec![match (ranked.first(), timing.minutes) {
        (Some((label, tilt)), _) => format!(
            "The fairest{among} is {label}: the first player's score is within {:.1} points of even, with \
             random and with skilled play.",
            tilt.value * 100.0
        ),
        (None, Some(limit)) => format!("None of these games fits {limit} minutes."),
        (None, None) => "None of these games finishes.".to_owned(),
    }];
    let close = ranked.iter().skip(1).filter(|(_, tilt)| tilt.low <= ranked[0].1.high);
    let close: Vec<_> = close.map(|(label, _)| label.as_str()).collect();
    let named = if close.len() > 4 { format!("the next {}", close.len()) } else { close.join(", ") };
    if !close.is_empty() {
        findings
            .push(format!("These games are too few to tell it from {named}; a greater --effort plays more."));
    }
    let matches = rows.iter().any(|row| row.subject.is_match && row.fits == Some(false));
    findings.extend(
        matches
            .then(|| "Games of rounds are played as whole matches; --rounds 1 plays one round.".to_owned()),
    );
    findings.extend(rows.iter().filter_map(unfinished));
    findings
}

fn unfinished(row: &Row) -> Option<String> {
    let [random, skilled] = [row.random.as_ref()?, row.skilled.as_ref()?].map(|play| play.unfinished.value);
    (random + skilled > 0.0).then(|| {
        let (label, random, skilled) = (row.subject.label(), percent(random), percent(skilled));
        format!("In {label}, {random} of random games and {skilled} of skilled ones are unfinished.")
    })
}

impl Document for Comparison {
    fn page(&self) -> Page {
        let mut head = vec!["Game", "Tilt", "Random", "Skilled", "Draws", "Moves", "Minutes"];
        let mut note = format!(
            "Random and Skilled are the first player's score (wins and half the draws) under each kind of play, \
             with its 95% margin. Tilt is the greater of their distances from 50%. Pairs are means under random / \
             skilled play. {}",
            layout::timing(&self.timing)
        );
        if let Some(limit) = self.timing.minutes {
            head.push("Fits");
            note +=
                &format!(" A game fits if nine in ten end within {limit} minutes under both kinds of play.");
        }
        let score = |row: &Row| {
            Some((format!("{}, skilled", row.subject.label()), row.skilled.as_ref()?.first_player.score?))
        };
        let skilled = self.rows.iter().find_map(|row| row.skilled.as_ref());
        let player = skilled.map(Play::describe_player).unwrap_or_default();
        let rounds = layout::rounds(self.rows.iter().find_map(|row| row.subject.rounds));
        Page {
            title: "Comparison".to_owned(),
            subtitle: format!("seed {}{rounds}; {player}", self.seed),
            findings: self.findings.clone(),
            sections: vec![Section {
                rows: self.rows.iter().map(Row::cells).collect(),
                scores: self.rows.iter().filter_map(score).collect(),
                ..Section::new("Games", &head, note)
            }],
        }
    }

    fn csv(&self) -> String {
        sheet::of_comparison(self)
    }
}
