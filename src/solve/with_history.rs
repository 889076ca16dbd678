//! Plain search with the real history, for positions whose value hangs on how play came to them.
//!
//! It may stop at a safe proof: the winner can follow that proof from the first position on the way
//! that has one, and so never meets the positions before it.

use super::{
    bound::{Found, sign, winner},
    context::{Context, Query},
    table::{Kind, Proof},
};
use crate::engine::{History, State, Status};

const DEEPEST: u32 = 5_000;

struct Path {
    history: History,
    target: i64,
    steps: u64,
    depth: u32,
}

pub fn search<const WORDS: usize>(cx: &mut Context<WORDS>, query: Query<WORDS>) -> Found<i64> {
    let Query { state, address, target, history } = query;
    let (address, before) = (cx.counted(address, state), cx.progress.positions);
    if history.is_none()
        && let Some(proof) = cx.look_up(&address, Kind::Fresh, target)
    {
        return Ok(proof.bound);
    }
    let mut path = Path {
        history: history.unwrap_or(&History::default()).rewindable(),
        target,
        steps: cx.effort.each,
        depth: 0,
    };
    if history.is_none() {
        cx.engines.real.remember(state, &mut path.history);
    }
    let bound = match path.follow(cx, state)? {
        Some(bound) => bound,
        None => {
            cx.effort.has_run_out = true;
            cx.doubt(target)?
        }
    };
    if history.is_none() {
        let work = cx.progress.positions - before;
        cx.table.record(&address, Kind::Fresh, winner(bound, target), Proof { bound, distance: 0 }, work);
    }
    Ok(bound)
}

impl Path {
    /// `None` if the steps ran out.
    fn follow<const WORDS: usize>(&mut self, cx: &mut Context<WORDS>, state: &State) -> Found<Option<i64>> {
        let target = self.target;
        if self.steps == 0 || cx.effort.left == 0 {
            return Ok(None);
        }
        if cx.is_stack_low() {
            return cx.on_new_segment(|cx| self.follow(cx, state));
        }
        if self.depth > DEEPEST {
            return cx.doubt(target).map(Some);
        }
        (self.steps, cx.effort.left) = (self.steps - 1, cx.effort.left - 1);
        cx.count(state.in_play(cx.plan))?;
        let (chooser, sign, mark) = (state.legal.by, sign(state.legal.by), self.history.mark());
        let (mut best, mut open, mut child) = (-i64::MAX, Vec::new(), state.clone());
        for choice in state.legal.moves() {
            child.clone_from(state);
            cx.engines.real.play(&mut child, choice, &mut self.history);
            let is_fresh = child.status == Status::Playing
                && self.history.mark() > mark
                && self.history.repeatable() == 1;
            self.history.rewind(mark);
            let bound = match cx.static_bound(&child, target)? {
                None if is_fresh || child.round != state.round => Some(cx.enter(&child, target)?),
                None => {
                    let address = cx.address(&child);
                    let is_safe = cx.span(&child).is_some();
                    cx.recorded(&address, &child, target).filter(|_| is_safe).map(|proof| proof.bound)
                }
                known => known,
            };
            match bound {
                Some(bound) if winner(bound, target) == chooser => return Ok(Some(bound)),
                Some(bound) => best = best.max(sign * bound),
                None => open.push((cx.priority(state, choice, &child, target, 0), choice)),
            }
        }
        open.sort_by_key(|(priority, _)| -priority);
        for (_, choice) in open {
            child.clone_from(state);
            cx.engines.real.play(&mut child, choice, &mut self.history);
            self.depth += 1;
            let bound = self.follow(cx, &child)?;
            self.depth -= 1;
            self.history.rewind(mark);
            match bound {
                Some(bound) if winner(bound, target) != chooser => best = best.max(sign * bound),
                settled => return Ok(settled),
            }
        }
        Ok(Some(sign * best))
    }
}
