//! The null-window search on the engine's own states, which works for any rules.

use super::{
    bound::{Found, sign, winner},
    context::{Child, Context},
    null_window::{self, Position},
    packed_search,
    table::{Address, Kind, Proof},
};
use crate::engine::State;

#[derive(Clone, Copy)]
struct FullTest<'t, const WORDS: usize> {
    state: &'t State,
    address: &'t Address<WORDS>,
    kind: Kind,
    target: i64,
    /// Of the chooser.
    sign: i64,
}

/// Hands the position on to the packed search if it can. `run` counts the moves since an irreversible one.
pub fn search<const WORDS: usize>(
    cx: &mut Context<WORDS>,
    state: &State,
    address: &Address<WORDS>,
    target: i64,
    run: u32,
) -> Found<i64> {
    if let Some(answer) = packed_search::search(cx, state, address, target, run) {
        return answer;
    }
    // With the count on the clock in the key, no position comes up twice.
    let (address, kind, run) = if cx.has_clock() {
        (&cx.counted(address, state), Kind::Fresh, 0)
    } else {
        (address, Kind::Safe, run)
    };
    if cx.has_clock()
        && let Some(proof) = cx.look_up(address, kind, target)
    {
        return Ok(proof.bound);
    }
    let sign = sign(state.legal.by);
    Ok(sign * null_window::search(cx, FullTest { state, address, kind, target, sign }, run)?)
}

impl<const WORDS: usize> Position<WORDS> for FullTest<'_, WORDS> {
    type Score = i64;
    type Child = Child<WORDS>;
    type Children = [Child<WORDS>];

    fn need(self) -> i64 {
        if self.sign > 0 { self.target } else { 1 - self.target }
    }

    fn expand<'a>(
        self,
        cx: &mut Context<'a, WORDS>,
        then: impl FnOnce(&mut Context<'a, WORDS>, &mut Self::Children, i64) -> Found<i64>,
    ) -> Found<i64> {
        cx.with_children(self.state, self.target, |cx, children| {
            let known = children.iter().filter_map(|child| child.proof).map(|proof| self.sign * proof.bound);
            let best = known.max().unwrap_or(-i64::MAX);
            if best < self.need() {
                cx.order(self.state, children, self.target);
            }
            then(cx, children, best)
        })
    }

    fn take_next(children: &mut Self::Children) -> Option<&Child<WORDS>> {
        let open = children.iter_mut().filter(|child| child.proof.is_none() && !child.is_tried);
        let child = open.max_by_key(|child| child.priority)?;
        child.is_tried = true;
        Some(child)
    }

    fn look_up(self, cx: &Context<WORDS>, child: &Child<WORDS>) -> Option<i64> {
        cx.recorded(&child.address, &child.state, self.target).map(|proof| self.sign * proof.bound)
    }

    fn search_child(self, cx: &mut Context<WORDS>, child: &Child<WORDS>, run: u32) -> Found<i64> {
        let bound = if !cx.is_exit(self.state, &child.state) {
            search(cx, &child.state, &child.address, self.target, run)
        } else if self.state.round == child.state.round {
            (cx.dispatch)(cx, &child.state, &child.address, self.target, None)
        } else {
            cx.enter(&child.state, self.target)
        };
        Ok(self.sign * bound?)
    }

    fn record(self, cx: &mut Context<WORDS>, score: i64, work: u64) {
        let bound = self.sign * score;
        let winner = winner(bound, self.target);
        cx.table.record(self.address, self.kind, winner, Proof { bound, distance: 0 }, work);
        cx.ordering.learn(self.state, self.target, winner, work);
    }
}
