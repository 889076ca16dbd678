//! Depth-first search with a null window: the fastest way, wherever play does not go round in circles.

use super::{
    analysis::Circling,
    budget::is_stack_low,
    search::{Found, Search, Stop, winner},
    table::{Kind, Proof, Spot, sign},
};
use crate::engine::{Move, State};

/// Moves without a capture after which a dive is taken to be going round in circles.
pub const LONGEST_RUN: u32 = 60;

pub struct Child<const WORDS: usize> {
    pub state: State,
    pub choice: Move,
    /// Only if the answer is not obvious.
    pub spot: Option<Spot<WORDS>>,
    pub proof: Option<Proof>,
    /// How good it looks to the player who chooses it.
    pub promise: i32,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// `run` is the number of moves made in this era so far.
    pub fn dive(&mut self, state: &State, spot: &Spot<WORDS>, target: i64, run: u32) -> Found<i64> {
        if is_stack_low() {
            return self.on_new_segment(|search| search.dive(state, spot, target, run));
        }
        if let Some(answer) = self.sprint(state, spot, target, run) {
            return answer;
        }
        let has_clock = matches!(self.analysis.circling, Circling::Clock(_));
        let (spot, kind) =
            if has_clock { (self.counted(spot, state), Kind::Fresh) } else { (*spot, Kind::Safe) };
        if has_clock && let Some(proof) = self.look_up(&spot, kind, target) {
            return Ok(proof.bound);
        }
        if run > LONGEST_RUN && !has_clock {
            return Err(Stop::Circles);
        }
        let before = self.progress.positions;
        let bound =
            self.with_children(state, target, |search, children| search.best(state, children, target, run))?;
        let (winner, work) = (winner(bound, target), self.progress.positions - before);
        self.table.record(&spot, kind, winner, Proof { bound, need: 0 }, work);
        self.guess.learn(state, target, winner, work);
        Ok(bound)
    }

    fn best(&mut self, state: &State, children: &mut [Child<WORDS>], target: i64, run: u32) -> Found<i64> {
        let (chooser, sign) = (state.legal.by, sign(state.legal.by));
        let known = children.iter().filter_map(|child| child.proof).map(|proof| sign * proof.bound).max();
        let (mut best, mut is_first) = (known.unwrap_or(-i64::MAX), true);
        while winner(sign * best, target) != chooser {
            if is_first {
                self.weigh(state, children, target);
            }
            let open = children.iter_mut().filter(|child| child.proof.is_none());
            let Some(child) = open.max_by_key(|child| child.promise) else { break };
            let Some(spot) = &child.spot else { break };
            // The search of an earlier child may have come across this one.
            let recorded = if is_first { None } else { self.recorded(spot, &child.state, target) };
            let bound = match recorded {
                Some(proof) => proof.bound,
                None if !self.is_exit(state, &child.state) => {
                    self.dive(&child.state, spot, target, run + 1)?
                }
                None if state.round == child.state.round => {
                    self.work_out(&child.state, spot, target, None)?
                }
                None => self.enter(&child.state, target)?,
            };
            child.proof = Some(Proof { bound, need: 0 });
            (best, is_first) = (best.max(sign * bound), false);
        }
        Ok(sign * best)
    }

    /// Lends `then` the children of a position, as far as the first that obviously wins.
    #[inline]
    pub fn with_children<T>(
        &mut self,
        state: &State,
        target: i64,
        then: impl FnOnce(&mut Self, &mut [Child<WORDS>]) -> Found<T>,
    ) -> Found<T> {
        self.count()?;
        let mut children = self.spare.pop().unwrap_or_default();
        let result =
            self.survey(state, target, &mut children).and_then(|count| then(self, &mut children[..count]));
        self.spare.push(children);
        result
    }

    /// Writes over the start of `children`, and says how many there are.
    fn survey(&mut self, state: &State, target: i64, children: &mut Vec<Child<WORDS>>) -> Found<usize> {
        let count = state.legal.len();
        let blank =
            || Child { state: state.clone(), choice: Move::Decline, spot: None, proof: None, promise: 0 };
        if count > children.len() {
            self.held.children += (count - children.len()) * size_of::<Child<WORDS>>();
            children.reserve_exact(count - children.len());
            children.resize_with(count, blank);
        }
        // The foremost houses are the likeliest to win at once.
        for (made, child) in children[..count].iter_mut().enumerate() {
            child.choice = state.legal.nth(count - 1 - made);
            child.state.clone_from(state);
            self.advance(&mut child.state, child.choice);
            child.proof = self.obvious(&child.state, target)?.map(|bound| Proof { bound, need: 0 });
            if child.proof.is_some_and(|proof| winner(proof.bound, target) == state.legal.by) {
                return Ok(made + 1);
            }
        }
        for child in &mut children[..count] {
            child.spot = child.proof.is_none().then(|| self.spot(&child.state));
        }
        self.table
            .prefetch(children[..count].iter().filter_map(|child| Some(&child.spot.as_ref()?.key.words)));
        for child in &mut children[..count] {
            let Some(spot) = &child.spot else { continue };
            child.proof = self.recorded(spot, &child.state, target);
        }
        Ok(count)
    }

    /// Weighs the children that are still open.
    #[inline]
    pub fn weigh(&self, state: &State, children: &mut [Child<WORDS>], target: i64) {
        if children.iter().filter(|child| child.proof.is_none()).count() > 1 {
            for child in children.iter_mut().filter(|child| child.proof.is_none()) {
                child.promise = self.guess.promise(state, child.choice, &child.state, target);
            }
        }
    }
}
