//! Plays the random games, and keeps the shortest case of each thing seen.

use std::collections::BTreeMap;

use super::playout::{Finding, Line, Log, Tester};
use crate::{
    ai::random_move,
    engine::{Ending, State},
    limits::SEATS,
    rules::Seat,
};

/// Games played, unless the work runs out first.
pub const GAMES: u64 = 2_000;
/// Events spent on those games; on more, in proportion.
pub const SURVEY_WORK: u64 = 40_000_000;
/// Moves in one round, or in a game without rounds, after which it is taken not to end.
pub const LONGEST_ROUND: usize = 20_000;
/// Moves after which a game of many rounds is left, so that others get their turn.
pub const LONGEST_MATCH: usize = 40_000;

#[derive(Default)]
pub struct Survey {
    pub games: u64,
    pub moves: u64,
    /// Games that a rule ended, and rounds that led to another.
    pub finished: u64,
    pub rounds: u64,
    /// Wins by whoever moved first, by whoever sat next, and so on.
    pub wins: [u64; SEATS],
    pub fired: Vec<bool>,
    pub findings: BTreeMap<Finding, Case>,
    pub relayer: Option<usize>,
    /// A round that went on past `LONGEST_ROUND`.
    pub endless: Option<Case>,
    /// Games of rounds that went on past `LONGEST_MATCH`.
    pub long_matches: Option<Case>,
    /// The shortest finished game, and the rule that ended it.
    pub shortest_game: Option<(Line, usize)>,
    /// The shortest first round that led to another.
    pub shortest_round: Option<Line>,
}

/// What the survey has already counted of the game being played, and the work that it may take.
struct SoFar {
    findings: Vec<Finding>,
    round: u32,
    round_began: usize,
    work: u64,
}

/// In how many games something was seen, and the shortest way there.
pub struct Case {
    pub games: u64,
    pub line: Line,
}

impl Case {
    /// The first moves of a game that is too long to show.
    pub fn opening(&self) -> Line {
        Line { first: self.line.first, moves: self.line.moves[..20].to_vec() }
    }
}

impl Survey {
    pub fn take(tester: &Tester, seed: u64, games: u64, mut work: u64) -> Self {
        let mut survey = Self { fired: vec![false; tester.game.rules.len()], ..Self::default() };
        let mut runner = tester.runner(seed, tester.starters[0]);
        while survey.games < games && work > 0 {
            runner.first = Some(tester.starters[survey.games as usize % tester.starters.len()]);
            let mut so_far = SoFar { findings: Vec::new(), round: 1, round_began: 0, work };
            let (log, state) = tester.play(&mut runner, survey.games, false, |log, state, dice| {
                survey
                    .visit(&mut so_far, log, state)
                    .then(|| random_move(state, dice, log.line.moves.len() as u32))
            });
            if state.outcome().is_some() {
                survey.visit(&mut so_far, &log, &state);
            }
            survey.count(&log, &state);
            work = work.saturating_sub(log.work);
        }
        survey
    }

    /// Notes what a position shows, and says whether to play on.
    fn visit(&mut self, so_far: &mut SoFar, log: &Log, state: &State) -> bool {
        for &finding in &log.findings {
            if !so_far.findings.contains(&finding) {
                so_far.findings.push(finding);
                self.note(finding, &log.line);
            }
        }
        let played = log.line.moves.len();
        if state.round != so_far.round && !log.is_cut_short {
            if so_far.round == 1 && self.shortest_round.as_ref().is_none_or(|line| played < line.moves.len())
            {
                self.shortest_round = Some(log.line.clone());
            }
            (so_far.round, so_far.round_began, self.rounds) = (state.round, played, self.rounds + 1);
        }
        let goes_on = !log.is_cut_short && state.outcome().is_none() && log.work < so_far.work;
        let is_long_round = played - so_far.round_began == LONGEST_ROUND;
        if goes_on && (is_long_round || played == LONGEST_MATCH) {
            let case = if is_long_round { &mut self.endless } else { &mut self.long_matches };
            case.get_or_insert_with(|| Case { games: 0, line: log.line.clone() }).games += 1;
            return false;
        }
        goes_on
    }

    fn note(&mut self, finding: Finding, line: &Line) {
        let case = self.findings.entry(finding).or_insert_with(|| Case { games: 0, line: line.clone() });
        case.games += 1;
        if line.moves.len() < case.line.moves.len() {
            case.line = line.clone();
        }
    }

    fn count(&mut self, log: &Log, state: &State) {
        let line = &log.line;
        self.games += 1;
        self.moves += line.moves.len() as u64;
        self.relayer = self.relayer.or(log.relayer);
        self.fired.iter_mut().zip(&log.fired).for_each(|(ever, now)| *ever |= now);
        let Some(outcome) = state.outcome() else { return };
        let Ending::Rule(rule) = outcome.ending else { return };
        self.finished += 1;
        self.fired[usize::from(rule)] = true;
        if let Some(winner) = outcome.winner {
            let seats = outcome.scores.len();
            self.wins[(seats + winner.index() - line.first.index()) % seats] += 1;
        }
        if self.shortest_game.as_ref().is_none_or(|(best, _)| line.moves.len() < best.moves.len()) {
            self.shortest_game = Some((line.clone(), rule.into()));
        }
    }

    /// A whole game, or else a whole round, to show how play goes.
    pub fn sample(&self, first: Seat) -> Line {
        let game = self.shortest_game.as_ref().map(|(line, _)| line);
        let shortest = game.into_iter().chain(&self.shortest_round).min_by_key(|line| line.moves.len());
        shortest.cloned().unwrap_or(Line { first, moves: Vec::new() })
    }
}
