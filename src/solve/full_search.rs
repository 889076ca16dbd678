//! The null-window search on the engine's own states, which works for any rules.

use super::{
    bound::{Found, barely, sign, winner},
    context::{Child, Context, Query},
    look_ahead::{Backup, Prospect},
    null_window::{self, Position},
    ordering::Forecast,
    packed_search,
    table::{Address, Kind, Proof},
};
use crate::engine::{State, mix};

/// Hands the position on to the packed search if it can. `run` counts the moves since an irreversible one.
pub fn search<const WORDS: usize>(cx: &mut Context<WORDS>, query: Query<WORDS>, run: u32) -> Found<i64> {
    if let Some(answer) = packed_search::search(cx, query, run) {
        return answer;
    }
    if !cx.has_clock() {
        return Ok(query.signed(null_window::search(cx, query, run)?));
    }
    // With the count on the clock in the key, no position comes up twice.
    let address = &cx.counted(query.address, query.state);
    match cx.look_up(address, Kind::Fresh, query.target) {
        Some(proof) => Ok(proof.bound),
        None => Ok(query.signed(null_window::search(cx, Query { address, ..query }, 0)?)),
    }
}

impl<const WORDS: usize> Query<'_, WORDS> {
    /// Turns South's value into the chooser's, and back.
    fn signed(self, value: i64) -> i64 {
        sign(self.state.legal.by) * value
    }
}

impl<const WORDS: usize> Prospect<WORDS> for Query<'_, WORDS> {
    const MOST_LOOKS: u64 = <(&State, i64) as Prospect<WORDS>>::MOST_LOOKS;

    fn width(&self) -> u64 {
        self.state.legal.len() as u64
    }

    fn forecast(&self, cx: &Context<WORDS>) -> Forecast {
        (self.state, self.target).forecast(cx)
    }

    fn back_up(&self, cx: &mut Context<WORDS>, backup: &mut Backup) -> bool {
        (self.state, self.target).back_up(cx, backup)
    }
}

impl<const WORDS: usize> Position<WORDS> for Query<'_, WORDS> {
    type Score = i64;
    type Child = Child<WORDS>;
    type Children = [Child<WORDS>];

    fn need(self) -> i64 {
        self.signed(barely(self.state.legal.by, self.target))
    }

    fn expand<'a>(
        self,
        cx: &mut Context<'a, WORDS>,
        then: impl FnOnce(&mut Context<'a, WORDS>, &mut Self::Children, i64) -> Found<i64>,
    ) -> Found<i64> {
        cx.with_children(self.state, self.target, |cx, children| {
            let known = children.iter().filter_map(|child| child.proof).map(|proof| self.signed(proof.bound));
            let best = known.max().unwrap_or(-i64::MAX);
            if best < self.need() {
                cx.order(self.state, children, self.target);
            }
            then(cx, children, best)
        })
    }

    fn take_next(children: &mut Self::Children) -> Option<usize> {
        let open =
            children.iter_mut().enumerate().filter(|(_, child)| child.proof.is_none() && !child.is_tried);
        let (nth, child) = open.max_by_key(|(_, child)| child.priority)?;
        child.is_tried = true;
        Some(nth)
    }

    fn child(children: &Self::Children, nth: usize) -> &Child<WORDS> {
        &children[nth]
    }

    fn hash(self, child: &Child<WORDS>) -> u64 {
        let Address { key, offset, .. } = child.address;
        let need = barely(child.state.legal.by, self.target) - i64::from(offset);
        let need = if key.is_mirrored { -need } else { need };
        key.words.into_iter().fold(need as u64 ^ u64::from(child.state.quiet_moves) << 32, mix)
    }

    fn look_up(self, cx: &Context<WORDS>, child: &Child<WORDS>) -> Option<i64> {
        cx.recorded(&child.address, &child.state, self.target).map(|proof| self.signed(proof.bound))
    }

    fn search_child(self, cx: &mut Context<WORDS>, child: &Child<WORDS>, run: u32) -> Found<i64> {
        let query = Query { state: &child.state, address: &child.address, history: None, ..self };
        let bound = if !cx.is_exit(self.state, query.state) {
            search(cx, query, run)
        } else if self.state.round == query.state.round {
            cx.dispatch(query)
        } else {
            cx.enter(query.state, self.target)
        };
        Ok(self.signed(bound?))
    }

    fn record(self, cx: &mut Context<WORDS>, score: i64, work: u64) {
        let (bound, kind) = (self.signed(score), if cx.has_clock() { Kind::Fresh } else { Kind::Safe });
        let winner = winner(bound, self.target);
        cx.table.record(self.address, kind, winner, Proof { bound, distance: 0 }, work);
        cx.ordering.learn(self.state, self.target, winner, work);
    }
}
