//! Plain search with the real history, for positions whose value hangs on how play came to them.
//!
//! It may stop at a safe proof: the winner can follow that proof from the first position on the way
//! that has one, and so never meets the positions before it.

use super::{
    budget::is_stack_low,
    search::{Found, Search, winner},
    table::{Kind, Proof, Spot, sign},
};
use crate::engine::{History, State, Status};

const FIRST_STEPS: u64 = 1 << 10;
/// Steps in all after which a solve with no time limit settles for bounds.
const MOST_STEPS: u64 = 20_000_000;
const DEEPEST: u32 = 5_000;

/// How hard to try, as this search can take time exponential in the number of positions.
pub struct Effort {
    /// Steps for any one position.
    each: u64,
    /// Steps for all of them.
    left: u64,
    has_run_out: bool,
}

impl Effort {
    pub fn new(is_timed: bool) -> Self {
        Self { each: FIRST_STEPS, left: if is_timed { u64::MAX } else { MOST_STEPS }, has_run_out: false }
    }

    pub fn renew(&mut self) {
        self.left = self.left.max(MOST_STEPS);
    }

    /// Allows more steps, if that could help and there are any to give.
    pub fn raise(&mut self) -> bool {
        self.each = self.each.saturating_mul(8);
        std::mem::take(&mut self.has_run_out) && self.left > 0
    }
}

struct Line {
    history: History,
    steps: u64,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    pub fn recall(
        &mut self,
        state: &State,
        spot: &Spot<WORDS>,
        target: i64,
        history: Option<&History>,
    ) -> Found<i64> {
        let (spot, before) = (self.counted(spot, state), self.progress.positions);
        if history.is_none()
            && let Some(proof) = self.look_up(&spot, Kind::Fresh, target)
        {
            return Ok(proof.bound);
        }
        let mut line =
            Line { history: history.unwrap_or(&History::default()).rewindable(), steps: self.effort.each };
        if history.is_none() {
            self.engines.real.remember(state, &mut line.history);
        }
        let bound = match self.follow(state, target, &mut line, 0)? {
            Some(bound) => bound,
            None => {
                self.effort.has_run_out = true;
                self.doubt(target)?
            }
        };
        if history.is_none() {
            let work = self.progress.positions - before;
            self.table.record(&spot, Kind::Fresh, winner(bound, target), Proof { bound, need: 0 }, work);
        }
        Ok(bound)
    }

    /// `None` if the steps ran out.
    fn follow(&mut self, state: &State, target: i64, line: &mut Line, depth: u32) -> Found<Option<i64>> {
        if line.steps == 0 || self.effort.left == 0 {
            return Ok(None);
        }
        if is_stack_low() {
            return self.on_new_segment(|search| search.follow(state, target, line, depth));
        }
        if depth > DEEPEST {
            return self.doubt(target).map(Some);
        }
        (line.steps, self.effort.left) = (line.steps - 1, self.effort.left - 1);
        self.count()?;
        let (chooser, sign, mark) = (state.legal.by, sign(state.legal.by), line.history.mark());
        let (mut best, mut open, mut child) = (-i64::MAX, Vec::new(), state.clone());
        for choice in state.legal.moves() {
            child.clone_from(state);
            self.engines.real.play(&mut child, choice, &mut line.history);
            let is_fresh = child.status == Status::Playing
                && line.history.mark() > mark
                && line.history.repeatable() == 1;
            line.history.rewind(mark);
            let bound = match self.obvious(&child, target)? {
                None if is_fresh || child.round != state.round => Some(self.enter(&child, target)?),
                None => {
                    let spot = self.spot(&child);
                    let is_safe = self.era(&child).is_some();
                    self.recorded(&spot, &child, target).filter(|_| is_safe).map(|proof| proof.bound)
                }
                obvious => obvious,
            };
            match bound {
                Some(bound) if winner(bound, target) == chooser => return Ok(Some(bound)),
                Some(bound) => best = best.max(sign * bound),
                None => open.push((self.guess.promise(state, choice, &child, target), choice)),
            }
        }
        open.sort_by_key(|(promise, _)| -promise);
        for (_, choice) in open {
            child.clone_from(state);
            self.engines.real.play(&mut child, choice, &mut line.history);
            let bound = self.follow(&child, target, line, depth + 1)?;
            line.history.rewind(mark);
            match bound {
                Some(bound) if winner(bound, target) != chooser => best = best.max(sign * bound),
                settled => return Ok(settled),
            }
        }
        Ok(Some(sign * best))
    }
}
