//! The one question that the solver asks: can South make the value at least `target`?
//!
//! Every answer is a bound. At or above the target South has won the test, and the value is at least
//! that; below it North has, and the value is at most that. This module holds what the ways of
//! answering share, and chooses among them: `dive` or `sprint`, `region` and `recall`.

use std::io;

use super::{
    Limits, Measure, Progress, Watch,
    analysis::{Analysis, Circling, is_between_rounds},
    budget::Held,
    dive::Child,
    guess::Guess,
    key::{Layout, Packer},
    past::Past,
    pocket::Pockets,
    recall::Effort,
    rounds::Rounds,
    stall::Engines,
    table::{self, Kind, Proof, Spot, Table},
};
use crate::{
    engine::{Ending, History, State, plan::Plan},
    game::Game,
    rules::Seat,
};

/// Wider than any difference of two scores.
const ANY_MARGIN: i64 = 1 << 32;

/// Why a test was left unanswered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// The watcher said so.
    Told,
    Memory,
    /// It has used the positions that it was allowed.
    Spent,
    /// Something has no provable value, and no player has been named to bear the doubt.
    Doubt,
    /// A dive has gone too long without a capture.
    Circles,
    /// The perfect game has too many moves to list.
    Length,
}

pub type Found<T> = Result<T, Stop>;

/// Who has won the test for `target`.
#[inline]
pub fn winner(bound: i64, target: i64) -> Seat {
    if bound >= target { Seat::South } else { Seat::North }
}

/// The least that a win of the test can show.
pub fn barely(winner: Seat, target: i64) -> i64 {
    target - winner.index() as i64
}

/// A stretch of play that, once left, is never come back to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Era {
    round: u32,
    in_play: u16,
}

pub struct Search<'a, const WORDS: usize> {
    pub plan: &'a Plan,
    pub engines: &'a Engines,
    pub pockets: Option<&'a Pockets>,
    pub analysis: Analysis,
    pub packer: Packer,
    pub table: Table<WORDS>,
    pub guess: Guess<'a>,
    /// Where there are doubts, the player whom they go against. Only that player's wins are proofs.
    pub prover: Option<Seat>,
    pub has_met_unfinished: bool,
    pub is_timed: bool,
    pub past: Past<WORDS>,
    pub rounds: Rounds<WORDS>,
    pub effort: Effort,
    pub progress: Progress,
    /// The test is given up when the positions come to this.
    pub allowance: u64,
    pub held: Held,
    /// Lists of children and a state to use again, and a history for engines that keep none.
    pub spare: Vec<Vec<Child<WORDS>>>,
    pub scratch: State,
    pub no_history: History,
    /// By the seeds in play: whether diving has been found to go round in circles.
    pub circles: Vec<bool>,
    pub memory: usize,
    pub watch: Watch<'a>,
}

impl<'a, const WORDS: usize> Search<'a, WORDS> {
    pub fn new(
        game: &Game,
        engines: &'a Engines,
        pockets: Option<&'a Pockets>,
        analysis: Analysis,
        limits: &Limits,
        watch: Watch<'a>,
    ) -> io::Result<Self> {
        let (plan, root) = (&engines.real.plan, game.state());
        Ok(Self {
            plan,
            engines,
            pockets,
            packer: Packer::new(Layout::new(&analysis, plan, root)),
            analysis,
            table: Table::new(limits.memory / 4 * 3)?,
            guess: Guess::new(plan),
            prover: None,
            has_met_unfinished: false,
            is_timed: limits.is_timed,
            past: Past::default(),
            rounds: Rounds::default(),
            effort: Effort::new(limits.is_timed),
            progress: Progress::default(),
            allowance: u64::MAX,
            held: Held::default(),
            spare: Vec::new(),
            scratch: root.clone(),
            no_history: History::default(),
            circles: vec![false; 1 << u16::BITS],
            memory: limits.memory,
            watch,
        })
    }

    /// Tests a position that has no past to repeat.
    pub fn enter(&mut self, state: &State, target: i64) -> Found<i64> {
        if let Some(bound) = self.obvious(state, target)? {
            return Ok(bound);
        }
        if self.analysis.has_endless_rounds && state.round != self.rounds.current {
            return Ok(self.assume(state, target));
        }
        let spot = self.spot(state);
        match self.recorded(&spot, state, target) {
            Some(proof) => Ok(proof.bound),
            None => self.work_out(state, &spot, target, None),
        }
    }

    /// Tests a position that the table cannot answer for, given the history if it has one.
    pub fn work_out(
        &mut self,
        state: &State,
        spot: &Spot<WORDS>,
        target: i64,
        history: Option<&History>,
    ) -> Found<i64> {
        if is_between_rounds(state) {
            return self.dive(state, spot, target, 0);
        }
        let in_play = usize::from(state.in_play(self.plan));
        match self.analysis.circling {
            Circling::Irregular => return self.recall(state, spot, target, history),
            Circling::Clock(_) => return self.race(state, spot, target),
            _ if self.circles[in_play] => {}
            _ => match self.dive(state, spot, target, 0) {
                Err(Stop::Circles) => self.circles[in_play] = true,
                answer => return answer,
            },
        }
        match self.explore(state, spot, target)? {
            Some(proof) => Ok(proof.bound),
            None if self.analysis.circling == Circling::Endless => self.doubt(target),
            None => self.recall(state, spot, target, history),
        }
    }

    /// Tests a position whose clock is running: without the count if that will do, and else with it.
    fn race(&mut self, state: &State, spot: &Spot<WORDS>, target: i64) -> Found<i64> {
        if let Some(proof) = self.look_up(&self.counted(spot, state), Kind::Fresh, target) {
            return Ok(proof.bound);
        }
        match self.explore(state, spot, target)?.filter(|proof| self.has_time(state, proof)) {
            Some(proof) => Ok(proof.bound),
            None => self.dive(state, spot, target, 0),
        }
    }

    /// The answer if the game is over, or too few seeds are left to change it.
    #[inline]
    pub fn obvious(&mut self, state: &State, target: i64) -> Found<Option<i64>> {
        match self.range(state) {
            [lower, _] if lower >= target => Ok(Some(lower)),
            [_, upper] if upper < target => Ok(Some(upper)),
            range if state.outcome().is_some() => Ok(Some(range[self.doubter()?.index()])),
            _ => Ok(None),
        }
    }

    /// The player who gets the worst of an unfinished game.
    pub fn doubter(&mut self) -> Found<Seat> {
        self.has_met_unfinished = true;
        self.prover.ok_or(Stop::Doubt)
    }

    /// The least and the most that the value could be, without looking ahead.
    #[inline]
    pub fn range(&self, state: &State) -> [i64; 2] {
        let finished = state.outcome().filter(|outcome| !matches!(outcome.ending, Ending::Unfinished(_)));
        match (finished, self.analysis.measure) {
            (Some(outcome), Measure::Margin) => [margin(&outcome.scores); 2],
            (Some(outcome), Measure::Result) => [outcome.winner.map_or(0, table::sign); 2],
            (None, Measure::Result) => [-1, 1],
            (None, Measure::Margin) if self.analysis.is_bounded_by_seeds => {
                let (lead, in_play) = (i64::from(self.lead(state)), i64::from(state.in_play(self.plan)));
                [lead - in_play, lead + in_play]
            }
            (None, Measure::Margin) => [-ANY_MARGIN, ANY_MARGIN],
        }
    }

    /// South's store less North's.
    #[inline]
    pub fn lead(&self, state: &State) -> i32 {
        let [south, north] = state.both_stores(self.plan);
        i32::from(south) - i32::from(north)
    }

    /// Gives a test that cannot be answered to the prover's opponent.
    pub fn doubt(&self, target: i64) -> Found<i64> {
        self.prover.map(|prover| barely(prover.opponent(), target)).ok_or(Stop::Doubt)
    }

    #[inline]
    pub fn spot(&mut self, state: &State) -> Spot<WORDS> {
        let key = self.packer.pack(state);
        let is_offset = self.analysis.ignores_stores && self.analysis.measure == Measure::Margin;
        Spot {
            key,
            offset: if is_offset { self.lead(state) } else { 0 },
            flags: self.flags(state, key.is_mirrored),
        }
    }

    #[inline]
    pub fn flags(&self, state: &State, is_mirrored: bool) -> u8 {
        let passing = table::PASSING | (u8::from(is_mirrored) * table::MIRRORED);
        self.doubt_flag(is_mirrored) | if self.has_past(state) { passing } else { 0 }
    }

    #[inline]
    pub fn doubt_flag(&self, is_mirrored: bool) -> u8 {
        let is_for_north = self.prover.is_some_and(|prover| (prover == Seat::North) != is_mirrored);
        u8::from(is_for_north) * table::FOR_NORTH
    }

    pub fn counted(&self, spot: &Spot<WORDS>, state: &State) -> Spot<WORDS> {
        Spot { key: self.packer.with_count(spot.key, state), ..*spot }
    }

    #[inline]
    pub fn look_up(&self, spot: &Spot<WORDS>, kind: Kind, target: i64) -> Option<Proof> {
        let [south, north] = self.table.proofs(spot, kind);
        south.filter(|proof| proof.bound >= target).or(north.filter(|proof| proof.bound < target))
    }

    /// A proof from the table that holds however play came to the position.
    #[inline]
    pub fn recorded(&self, spot: &Spot<WORDS>, state: &State, target: i64) -> Option<Proof> {
        self.look_up(spot, Kind::Safe, target).filter(|proof| self.has_time(state, proof))
    }

    #[inline]
    fn has_time(&self, state: &State, proof: &Proof) -> bool {
        let Circling::Clock(limit) = self.analysis.circling else { return true };
        proof.need < table::MANY && u32::from(proof.need) < limit.saturating_sub(state.quiet_moves)
    }

    #[inline]
    pub fn era(&self, state: &State) -> Option<Era> {
        let in_play = if self.analysis.captures_last { state.in_play(self.plan) } else { 0 };
        (state.outcome().is_none() && !is_between_rounds(state))
            .then_some(Era { round: state.round, in_play })
    }

    /// Whether play can never come back from `child` to `parent`.
    #[inline]
    pub fn is_exit(&self, parent: &State, child: &State) -> bool {
        self.era(child).is_none_or(|era| Some(era) != self.era(parent))
    }
}

pub fn margin(scores: &[i32]) -> i64 {
    i64::from(scores[0]) - i64::from(scores[1])
}
