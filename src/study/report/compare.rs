//! Several games in one table.

use std::collections::BTreeSet;

use super::{
    document::{Comparison, Document, Row, Subject, VERSION},
    estimate::Estimate,
    figures::Play,
    layout,
    method::{Method, OnStage},
    page::{Page, Scores, Section, number},
    perfect::Perfect,
    ranking, sheet,
    sweep::Candidate,
};
use crate::{ai::Strategy, ai::pace::Pace, game::Rules};

/// Seconds of work for each row at an effort of 1, however many rows there are.
const ROW: f64 = 2.0;
/// The part of a row's work that goes on skilled play.
const SKILLED: f64 = 0.8;
/// A game fits a time if this share of games end within it.
const FITS: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Order {
    /// The fairest first
    Fairness,
    /// The shortest first, under skilled play
    Minutes,
    /// The fewest draws first, under skilled play
    Draws,
    /// As on the command line, whatever fits
    Given,
}

impl Comparison {
    pub fn new(candidates: &[Candidate], method: &Method, order: Order, progress: OnStage) -> Self {
        let row = |(nth, candidate): (usize, &Candidate)| {
            progress(candidate.base.name(), nth as f64 / candidates.len() as f64);
            Row::new(candidate, method)
        };
        let wanted = candidates.iter().enumerate().take_while(|_| !method.stop.is_set());
        let mut rows: Vec<_> = wanted.map(row).collect();
        let findings = ranking::findings(&rows, &method.timing);
        sort(&mut rows, order);
        Self {
            version: VERSION,
            seed: method.seed,
            player: players(&rows).join(", "),
            timing: method.timing,
            findings,
            rows,
        }
    }
}

impl Row {
    fn new(candidate: &Candidate, method: &Method) -> Self {
        let set = candidate.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let faults = candidate.rules.as_ref().err().map_or(&[][..], |error| error.diagnostics());
        let fault = faults.iter().find(|fault| fault.severity() == crate::Severity::Error);
        let mut row = Self {
            subject: Subject { set, ..Subject::of(&candidate.base) },
            error: fault.map(|fault| fault.message().to_owned()),
            tilt: None,
            fits: None,
            random: None,
            skilled: None,
            perfect: None,
        };
        if let Ok(rules) = &candidate.rules {
            row.measure(rules, method);
        }
        row
    }

    fn measure(&mut self, rules: &Rules, method: &Method) {
        let pace = Pace::of(rules);
        let play = |player, part| Play::measure(rules, pace, method, player, method.work(ROW * part));
        let ([random, skilled], perfect) = Perfect::beside(rules, pace, method, || {
            [play(Strategy::Random, 1.0 - SKILLED), play(method.skilled(rules, pace), SKILLED)]
        });
        self.tilt = random.tilt().zip(skilled.tilt()).map(|(one, other)| one.with(other, f64::max));
        (self.random, self.skilled, self.perfect) = (Some(random), Some(skilled), perfect);
        let is_clear = |share: &Estimate| share.low >= FITS || share.high < FITS;
        self.fits = self.in_time().filter(is_clear).map(|share| share.low >= FITS);
    }

    /// `None` where the options make no game.
    pub(super) fn players(&self) -> Option<usize> {
        Some(self.random.as_ref()?.first_player.players)
    }

    /// The share of games that end in time, under whichever play is the slower.
    fn in_time(&self) -> Option<Estimate> {
        Some(self.random.as_ref()?.in_time?.with(self.skilled.as_ref()?.in_time?, f64::min))
    }

    fn cells(&self, names_player: bool) -> Vec<String> {
        let (Some(random), Some(skilled)) = (&self.random, &self.skilled) else {
            return vec![
                self.subject.label(),
                format!("no game: {}", self.error.as_deref().unwrap_or_default()),
            ];
        };
        let both = |cell: &dyn Fn(&Play) -> String| format!("{} / {}", cell(random), cell(skilled));
        let score = |play: &Play| {
            let Some(Estimate { value, low, high }) = play.first_player.score else { return "-".to_owned() };
            format!("{:.1}% ({:.0}-{:.0})", value * 100.0, (low * 100.0).floor(), (high * 100.0).ceil())
        };
        let mut cells = vec![
            self.subject.label(),
            self.tilt.map_or("-".to_owned(), |Estimate { value, low, high }| {
                format!("{:.1} ({:.1}-{:.1})", value * 100.0, low * 100.0, high * 100.0)
            }),
            score(random),
            score(skilled),
            Perfect::cell(self.perfect),
            both(&|play| format!("{:.0}%", play.draws.value * 100.0)),
            both(&|play| number(play.moves.mean.value.round())),
            both(&|play| number(play.minutes.mean.value.round().max(1.0))),
        ];
        let verdict = self.fits.map_or("maybe", |fits| if fits { "yes" } else { "no" });
        cells.extend(self.in_time().map(|share| format!("{verdict} {:3.0}%", (share.value * 100.0).floor())));
        cells.extend(names_player.then(|| skilled.player.clone()));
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

/// Each row has the skilled player that suits its own game.
fn players(rows: &[Row]) -> Vec<&str> {
    let players: BTreeSet<_> =
        rows.iter().filter_map(|row| Some(row.skilled.as_ref()?.player.as_str())).collect();
    players.into_iter().collect()
}

impl Document for Comparison {
    fn page(&self) -> Page {
        let mut head = vec!["Game", "Tilt", "Random", "Skilled", "Perfect", "Draws", "Moves", "Minutes"];
        let mut note = format!(
            "Random and Skilled are the first player's score (wins and half the draws) under each kind of play, \
             with its 95% margin. Tilt is the greater of their distances from 50%; rows whose intervals overlap could be in \
             either order. Perfect is the first player's result under perfect play, where the solver is quick. Pairs \
             are means under random / skilled play. {}",
            layout::timing(&self.timing)
        );
        if let Some(limit) = self.timing.minutes {
            head.push("Fits");
            note +=
                &format!(" A game fits if nine in ten end within {limit} minutes under both kinds of play.");
        }
        if self.rows.iter().any(|row| row.players() > Some(2)) {
            note += " Among three or more players, a draw is shared equally, and tilt is the furthest that any \
                     player's score is from an equal share.";
        }
        let names_player = players(&self.rows).len() > 1;
        head.extend(names_player.then_some("Player"));
        let score = |row: &Row| {
            let (random, skilled) = (row.random.as_ref()?, row.skilled.as_ref()?);
            Some(Scores::new(row.subject.label(), Some(&random.first_player), &skilled.first_player))
        };
        let skilled = self.rows.iter().find_map(|row| row.skilled.as_ref());
        let player = skilled.map(|play| play.describe(&players(&self.rows).join(" or "))).unwrap_or_default();
        let rounds = layout::rounds(self.rows.iter().find_map(|row| row.subject.rounds));
        Page {
            title: "Comparison".to_owned(),
            subtitle: format!("seed {}{rounds}; {player}", self.seed),
            findings: self.findings.clone(),
            sections: vec![Section {
                rows: self.rows.iter().map(|row| row.cells(names_player)).collect(),
                scores: self.rows.iter().filter_map(score).collect(),
                ..Section::new("Games", &head, note)
            }],
        }
    }

    fn csv(&self) -> String {
        sheet::of_comparison(self)
    }
}
