//! Plain search with the real history, for positions whose value hangs on how play came to them.
//!
//! It may stop at a safe proof: the winner can follow that proof from the first position on the way
//! that has one, and so never meets the positions before it.

use super::{
    bound::{Found, sign, winner},
    context::Context,
    table::{Address, Kind, Proof},
};
use crate::engine::{History, State, Status};

const DEEPEST: u32 = 5_000;

struct Path {
    history: History,
    steps: u64,
}

pub fn search<const WORDS: usize>(
    cx: &mut Context<WORDS>,
    state: &State,
    address: &Address<WORDS>,
    target: i64,
    history: Option<&History>,
) -> Found<i64> {
    let (address, before) = (cx.counted(address, state), cx.progress.positions);
    if history.is_none()
        && let Some(proof) = cx.look_up(&address, Kind::Fresh, target)
    {
        return Ok(proof.bound);
    }
    let mut line =
        Path { history: history.unwrap_or(&History::default()).rewindable(), steps: cx.effort.each };
    if history.is_none() {
        cx.engines.real.remember(state, &mut line.history);
    }
    let bound = match follow(cx, state, target, &mut line, 0)? {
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

/// `None` if the steps ran out.
fn follow<const WORDS: usize>(
    cx: &mut Context<WORDS>,
    state: &State,
    target: i64,
    line: &mut Path,
    depth: u32,
) -> Found<Option<i64>> {
    if line.steps == 0 || cx.effort.left == 0 {
        return Ok(None);
    }
    if cx.is_stack_low() {
        return cx.on_new_segment(|cx| follow(cx, state, target, line, depth));
    }
    if depth > DEEPEST {
        return cx.doubt(target).map(Some);
    }
    (line.steps, cx.effort.left) = (line.steps - 1, cx.effort.left - 1);
    cx.count()?;
    let (chooser, sign, mark) = (state.legal.by, sign(state.legal.by), line.history.mark());
    let (mut best, mut open, mut child) = (-i64::MAX, Vec::new(), state.clone());
    for choice in state.legal.moves() {
        child.clone_from(state);
        cx.engines.real.play(&mut child, choice, &mut line.history);
        let is_fresh =
            child.status == Status::Playing && line.history.mark() > mark && line.history.repeatable() == 1;
        line.history.rewind(mark);
        let bound = match cx.static_bound(&child, target)? {
            None if is_fresh || child.round != state.round => Some(cx.enter(&child, target)?),
            None => {
                let address = cx.address(&child);
                let is_safe = cx.span(&child).is_some();
                cx.recorded(&address, &child, target).filter(|_| is_safe).map(|proof| proof.bound)
            }
            static_bound => static_bound,
        };
        match bound {
            Some(bound) if winner(bound, target) == chooser => return Ok(Some(bound)),
            Some(bound) => best = best.max(sign * bound),
            None => open.push((cx.ordering.priority(state, choice, &child, target), choice)),
        }
    }
    open.sort_by_key(|(priority, _)| -priority);
    for (_, choice) in open {
        child.clone_from(state);
        cx.engines.real.play(&mut child, choice, &mut line.history);
        let bound = follow(cx, &child, target, line, depth + 1)?;
        line.history.rewind(mark);
        match bound {
            Some(bound) if winner(bound, target) != chooser => best = best.max(sign * bound),
            settled => return Ok(settled),
        }
    }
    Ok(Some(sign * best))
}
