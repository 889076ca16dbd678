//! The experiments that make up a report on one variant.

use serde::Serialize;

use super::{
    Progress, VERSION,
    batch::{Batch, Method},
    estimate::Results,
    figures::{Play, Timing},
    findings,
    pace::Pace,
    perfect::Perfect,
    totals::Tally,
};
use crate::{
    ai::{SEED, Search, Strategy, WIN},
    engine::{History, Move},
    game::{Rules, notation},
    rules::Seat,
};

/// Seconds of work for each experiment, at an effort of 1.
const RANDOM: f64 = 2.0;
const SKILLED: f64 = 5.5;
const CONTESTS: f64 = 3.0;
const OPENINGS: [f64; 2] = [1.0, 3.5];
const OPENING_SEARCH: f64 = 0.5;
const WHOLE: f64 = RANDOM + SKILLED + CONTESTS + OPENINGS[0] + OPENINGS[1] + OPENING_SEARCH;
const DEEPEST_OPENING: u32 = 16;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub version: u32,
    #[serde(flatten)]
    pub subject: Subject,
    pub seed: u64,
    pub timing: Timing,
    /// The answers, in plain words.
    pub findings: Vec<String>,
    pub random: Play,
    pub skilled: Play,
    /// `None` where the solver is not quick.
    pub perfect: Option<Perfect>,
    pub skill: Vec<Contest>,
    pub openings: Openings,
}

/// Which game the figures are about.
#[derive(Clone, Debug, Serialize)]
pub struct Subject {
    pub variant: String,
    pub title: String,
    /// As `--set` takes them.
    pub set: Vec<String>,
    pub rounds: Option<u32>,
    /// Whether a game is several rounds.
    pub is_match: bool,
}

/// A stronger player against a weaker, each moving first in turn.
#[derive(Clone, Debug, Serialize)]
pub struct Contest {
    pub player: String,
    pub against: String,
    #[serde(flatten)]
    pub results: Results,
}

/// In a match, these are about the first round.
#[derive(Clone, Debug, Serialize)]
pub struct Openings {
    /// Of the search that gives the values.
    pub depth: u32,
    pub moves: Vec<Opening>,
}

/// A first move, from the side of the player who makes it.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    #[serde(rename = "move")]
    pub name: String,
    /// In seeds, unless the search finds the result to be forced.
    pub value: Option<f64>,
    /// "win" or "loss".
    pub forced: Option<&'static str>,
    pub random: Results,
    pub skilled: Results,
}

impl Subject {
    pub(super) fn of(rules: &Rules) -> Self {
        Self {
            variant: rules.name().to_owned(),
            title: rules.title().to_owned(),
            set: rules.definition().changed_options(),
            rounds: rules.rounds(),
            is_match: rules.definition().has_rounds() && rules.rounds() != Some(1),
        }
    }
}

impl Report {
    pub fn new(rules: &Rules, method: &Method, progress: Progress) -> Self {
        let pace = Pace::of(rules);
        progress("random play", 0.0);
        let random = Play::measure(rules, pace, method, Strategy::Random, method.work(RANDOM));
        progress("skilled play", RANDOM / WHOLE);
        let player = method.skilled(rules, pace);
        let (perfect, skilled) = Perfect::beside(rules, pace, method, || {
            Play::measure(rules, pace, method, player, method.work(SKILLED))
        });
        progress("skill", (RANDOM + SKILLED) / WHOLE);
        let skill = contests(rules, pace, method, player);
        progress("openings", (RANDOM + SKILLED + CONTESTS) / WHOLE);
        let mut report = Self {
            version: VERSION,
            subject: Subject::of(rules),
            seed: method.seed,
            timing: method.timing,
            findings: Vec::new(),
            random,
            skilled,
            perfect,
            skill,
            openings: openings(&rules.with_rounds(1), pace, method, player),
        };
        report.findings = findings::of(&report, rules.definition());
        report
    }

    pub(super) fn plays(&self) -> [(&'static str, &Play); 2] {
        [("random", &self.random), ("skilled", &self.skilled)]
    }
}

fn contests(rules: &Rules, pace: Pace, method: &Method, player: Strategy) -> Vec<Contest> {
    let mut pairs = vec![[player, Strategy::Random], [player, Strategy::Greedy]];
    if let Strategy::AlphaBeta(depth @ 4..) = player {
        pairs.push([player, Strategy::AlphaBeta(depth - 2)]);
    }
    if player != Strategy::Greedy {
        pairs.push([Strategy::Greedy, Strategy::Random]);
    }
    pairs.retain(|[one, other]| one != other);
    let budget = method.work(CONTESTS / pairs.len() as f64);
    let contest = |players: [Strategy; 2]| {
        let mut tally = Tally::default();
        Batch::new(rules, pace, method, players).run(budget, |record| tally.count(record));
        Contest { player: players[0].to_string(), against: players[1].to_string(), results: tally.into() }
    };
    pairs.into_iter().map(contest).collect()
}

fn openings(rules: &Rules, pace: Pace, method: &Method, player: Strategy) -> Openings {
    let (starter, mut history) = (rules.definition().first.unwrap_or(Seat::South), History::default());
    let state = rules.engine().start(starter, &mut history);
    let moves: Vec<Move> = state.legal.moves().collect();
    if moves.is_empty() {
        return Openings { depth: 0, moves: Vec::new() };
    }
    let tallies = |player, seconds| {
        let mut tallies = vec![Tally::default(); moves.len()];
        let batch = Batch { openings: &moves, ..Batch::new(rules, pace, method, [player; 2]) };
        batch.run(method.work(seconds), |record| tallies[record.opening].count(record));
        // A pass or a question can give the first choice to the player who does not start.
        for tally in tallies.iter_mut().filter(|_| state.legal.by != starter) {
            std::mem::swap(&mut tally.wins, &mut tally.losses);
        }
        tallies
    };
    let (random, skilled) = (tallies(Strategy::Random, OPENINGS[0]), tallies(player, OPENINGS[1]));
    let mut search = Search::new(rules);
    search.set_table_bytes(4 << 20);
    let (mut depth, mut ranked) = (2, search.rank(&state, &history, 2));
    // With a set number of games the search is kept as small as they are likely to be.
    let allowed = method.work(OPENING_SEARCH) / if method.games.is_some() { 10 } else { 1 };
    while depth < DEEPEST_OPENING && search.nodes() * pace.node * pace.branching < allowed {
        depth += 2;
        ranked = search.rank(&state, &history, depth);
    }
    let opening = |(nth, &choice): (usize, &Move)| {
        let score = ranked.iter().find(|(other, _)| *other == choice).map_or(0, |(_, score)| *score);
        let forced = (score.abs() > WIN).then_some(if score > 0 { "win" } else { "loss" });
        Opening {
            name: notation::name(&rules.definition().board, choice),
            value: forced.is_none().then(|| f64::from(score) / f64::from(SEED)),
            forced,
            random: random[nth].into(),
            skilled: skilled[nth].into(),
        }
    };
    Openings { depth, moves: moves.iter().enumerate().map(opening).collect() }
}
