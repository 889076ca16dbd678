//! Depth-first search with a null window, for any kind of position. It is the fastest where play has no cycles.

use super::{
    bound::{Found, Stop},
    context::Context,
    crew::Worker,
    look_ahead::Prospect,
};

/// Reversible moves in a row after which the search is taken to be in a cycle.
const LONGEST_RUN: u32 = 60;

/// A position, with the score that its chooser must reach. All scores are from that player's side.
pub trait Position<const WORDS: usize>: Copy + Prospect<WORDS> {
    type Score: Copy + Ord;
    type Child;
    type Children: ?Sized;

    fn need(self) -> Self::Score;

    /// Counts the position, and calls `then` with its children and the best bound that is known without a search.
    fn expand<'a>(
        self,
        cx: &mut Context<'a, WORDS>,
        then: impl FnOnce(&mut Context<'a, WORDS>, &mut Self::Children, Self::Score) -> Found<Self::Score>,
    ) -> Found<Self::Score>;

    /// The child with the highest priority, of those not yet bounded or taken.
    fn take_next(children: &mut Self::Children) -> Option<usize>;

    fn child(children: &Self::Children, nth: usize) -> &Self::Child;

    /// Of a child and its test.
    fn hash(self, child: &Self::Child) -> u64;

    fn look_up(self, cx: &Context<WORDS>, child: &Self::Child) -> Option<Self::Score>;

    /// `run` is the child's, if the move to it is reversible.
    fn search_child(self, cx: &mut Context<WORDS>, child: &Self::Child, run: u32) -> Found<Self::Score>;

    /// Tells the table and the move ordering of a bound, and of how many positions it took.
    fn record(self, cx: &mut Context<WORDS>, bound: Self::Score, work: u64);
}

/// A lower bound if it meets the need, and else an upper one. `run` counts the moves since an irreversible one.
pub fn search<const WORDS: usize, P: Position<WORDS>>(
    cx: &mut Context<WORDS>,
    position: P,
    run: u32,
) -> Found<P::Score> {
    if run > LONGEST_RUN {
        return Err(Stop::Cycle);
    }
    if cx.is_stack_low() {
        return cx.on_new_segment(move |cx| search(cx, position, run));
    }
    let before = cx.progress.positions;
    let bound = position.expand(
        cx,
        #[inline(always)]
        |cx, children, mut best| {
            // As bits: the children that other threads are searching.
            let (mut is_first, mut put_off) = (true, 0_u64);
            let is_shared = best < position.need() && cx.worker.as_ref().is_some_and(Worker::has_company);
            let (mut queue, is_likely_lost) =
                if is_shared { join(cx, position, children) } else { Default::default() };
            while best < position.need() {
                let (nth, may_wait) = match queue.pop().or_else(|| P::take_next(children)) {
                    Some(nth) => (nth, (!is_first || is_likely_lost) && nth < 64),
                    None if put_off == 0 => break,
                    None => {
                        let nth = put_off.trailing_zeros();
                        put_off ^= 1 << nth;
                        (nth as usize, false)
                    }
                };
                let child = P::child(children, nth);
                // The search of an earlier child may have come across this one.
                if !std::mem::take(&mut is_first)
                    && let Some(bound) = position.look_up(cx, child)
                {
                    best = best.max(bound);
                } else if may_wait && cx.worker.as_ref().is_some_and(|it| it.is_taken(position.hash(child))) {
                    put_off |= 1 << nth;
                } else {
                    best = best.max(search_child(cx, position, child, run + 1)?);
                }
            }
            Ok(best)
        },
    )?;
    position.record(cx, bound, cx.progress.positions - before);
    Ok(bound)
}

/// For a test that another thread is searching too: its children, the first to try last, and whether it is likely
/// to be lost. A loss needs every child, so threads take one each. A win needs only one, so they all take the same.
#[cold]
fn join<const WORDS: usize, P: Position<WORDS>>(
    cx: &mut Context<WORDS>,
    position: P,
    children: &mut P::Children,
) -> (Vec<usize>, bool) {
    let depth = cx.depth_for(&position, position.forecast(cx));
    let is_likely_lost = cx.foresee(&position, depth).odds < 0;
    let mut queue: Vec<_> = std::iter::from_fn(|| P::take_next(children)).collect();
    queue.reverse();
    queue.sort_by_cached_key(|&nth| {
        cx.worker.as_ref().is_some_and(|it| it.is_taken(position.hash(P::child(children, nth))))
    });
    (queue, is_likely_lost)
}

#[inline(always)]
fn search_child<const WORDS: usize, P: Position<WORDS>>(
    cx: &mut Context<WORDS>,
    position: P,
    child: &P::Child,
    run: u32,
) -> Found<P::Score> {
    loop {
        if let Some(worker) = &mut cx.worker {
            worker.enter(position.hash(child));
        }
        let bound = position.search_child(cx, child, run);
        if !cx.worker.as_mut().is_some_and(|worker| worker.leave(bound.err())) {
            return bound;
        }
        if let Some(bound) = position.look_up(cx, child) {
            return Ok(bound);
        }
    }
}
