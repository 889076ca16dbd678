//! The fast path: a move that only sows, played from the plan's tables.
//!
//! Nothing here decides what a rule does: at the first sign that the tables do not cover one,
//! it writes down how far it has come and leaves the rest of the move to `sowing` and `turn`.

use std::hint::select_unpredictable;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::{Engine, Facts, History, LegalMoves, State, event::Silent, sowing};
use crate::{
    engine::plan::{
        FastMoves, FastSowing, HouseSet, LONGEST, Landing, Laps, NO_TRIGGER, Slot, Spot, Stride, Taking, Who,
        plane,
    },
    rules::{Direction, Moment, Seat},
};

/// A lap that may hit the trigger count drops at most one seed in each store.
const STORES: i32 = 2;

/// How far a move has come.
#[derive(Clone, Copy)]
struct Progress {
    origin: Slot,
    base: Slot,
    at: Slot,
    direction: Direction,
    lifted: u16,
    sown: u16,
    lap: u32,
    /// Unless it follows from what has been captured since.
    in_play_before: Option<u16>,
}

impl Engine {
    /// Plays a sowing move. `WIDTH` is `fast.width`. If `fast.is_one_plain_lap`, `IS_PLAIN` leaves out the rest.
    #[inline(never)]
    pub(super) fn sow_fast<const WIDTH: usize, const IS_PLAIN: bool>(
        &self,
        fast: &FastSowing,
        origin: Slot,
        direction: Direction,
        state: &mut State,
        history: &mut History,
    ) {
        let (lifted, in_play_before) = (
            state.count(origin),
            fast.sows_stores.then(|| state.total - state.both_stores(&self.plan).iter().sum::<u16>()),
        );
        let mut now = Progress {
            origin,
            base: origin,
            at: origin,
            direction,
            lifted,
            sown: lifted,
            lap: 0,
            in_play_before,
        };
        let Laps { strides, additions } = &fast.laps[direction as usize];
        let (strides, additions) =
            (&strides[..WIDTH * LONGEST], additions[..WIDTH * LONGEST * WIDTH].as_chunks::<WIDTH>().0);
        let (mut hand, trigger) = (lifted, fast.trigger);
        while usize::from(hand) < LONGEST && (IS_PLAIN || now.lap < fast.last_lap) {
            let index = Laps::index(usize::from(now.at) % WIDTH, hand);
            let (stride, added) = (&strides[index], &additions[index]);
            if stride.touched == 0
                || !IS_PLAIN
                    && fast.watches_slots
                    && self.is_watched(fast, stride.touched, origin, now.at, state)
            {
                break;
            }
            let mut count = state.count(stride.last).wrapping_add(stride.gain);
            let sown = with_added(state, added);
            let hit = if IS_PLAIN { 0 } else { slots_holding(&sown, trigger) & stride.watched };
            if hit == 0 {
                self.put_lap(sown, now.at, stride, state);
            } else if self.sow_and_catch(added, now.at, direction, stride, hit, state) {
                count = state.count(stride.last);
            } else {
                break;
            }
            now = Progress { base: now.at, at: stride.last, sown: hand, lap: now.lap + 1, ..now };
            hand = count;
            let (endings, bit) = (&fast.endings[usize::from(now.at & 63)], count.min(63));
            if !IS_PLAIN && endings.relay >> bit & 1 == 1 {
                continue;
            }
            let is_done = fast.ends_plainly
                && (endings.nothing_or_again >> bit & 1 == 1
                    || endings.takes >> bit & 1 == 1 && self.take_fast(fast, &endings.taking, now, state));
            if !is_done {
                return self.leave_fast_path(now, None, state, history);
            }
            state.facts.captured = 0;
            // Where nobody moves again, the next turn's tables can be fetched without waiting for this lap.
            if fast.moves_again {
                let is_again = endings.again >> bit & 1 == 1;
                state.mover = select_unpredictable(is_again, state.mover, state.mover.opponent());
            } else {
                state.mover = state.mover.opponent();
            }
            return self.next_turn(state, history, &mut Silent);
        }
        self.leave_fast_path(now, Some(Landing::Relay), state, history);
    }

    #[inline(always)]
    fn put_lap<const WIDTH: usize>(
        &self,
        sown: [u16; WIDTH],
        base: Slot,
        stride: &Stride,
        state: &mut State,
    ) {
        state.seeds.as_chunks_mut::<WIDTH>().0[0] = sown;
        let occupied = &mut state.planes[plane::OCCUPIED].0[0];
        *occupied = *occupied & !(1 << (base & 63)) | stride.touched & self.plan.houses.0[0];
    }

    /// Sows a lap that brings the slots of `hit` to the trigger count. False if its rules must run, and then nothing is done.
    #[inline(never)]
    fn sow_and_catch<const WIDTH: usize>(
        &self,
        added: &[u16; WIDTH],
        base: Slot,
        direction: Direction,
        stride: &Stride,
        hit: u64,
        state: &mut State,
    ) -> bool {
        let (side, hit) = (self.plan.side(state.mover), HouseSet([hit, 0]));
        let (Some(catch), Some(fast)) = (&side.catch, &side.fast_sowing) else { return false };
        let norths = match catch.by {
            Who::Is(Some(Seat::South)) => HouseSet::NONE,
            Who::Is(Some(Seat::North)) => hit,
            Who::Owner(Spot::It) => state.planes[plane::NORTH_OWNS] & hit,
            _ => return false,
        };
        let left = i32::from(state.in_play(&self.plan)) - i32::from(catch.count) * hit.len() as i32;
        if fast.few_seeds >= 0 && left - STORES <= fast.few_seeds {
            return false;
        }
        self.put_lap(with_added(state, added), base, stride, state);
        // Where both capture, the order says who has captured last.
        let earlier = side.tracks[direction.reversed() as usize].after(stride.last);
        let mut back = std::iter::once(&stride.last).chain(earlier);
        let is_north_last = norths == hit
            || !norths.is_empty() && back.find(|&&slot| hit.has(slot)).is_some_and(|&it| norths.has(it));
        let (last, theirs) = if is_north_last { (Seat::North, norths) } else { (Seat::South, hit - norths) };
        if theirs != hit {
            self.capture_whole(last.opponent(), hit - theirs, state);
        }
        self.capture_whole(last, theirs, state)
    }

    /// False if it might be forfeited or set off a rule, and then nothing is done.
    #[inline(always)]
    fn take_fast(&self, fast: &FastSowing, taking: &Taking, now: Progress, state: &mut State) -> bool {
        let mut houses = taking.houses;
        if taking.chain != 0 {
            let back = self.plan.side(state.mover).tracks[now.direction.reversed() as usize].after(now.at);
            let is_link =
                |&slot: &Slot| houses >> (slot & 63) & taking.chain >> state.count(slot).min(63) & 1 == 1;
            let links = std::iter::once(now.at).chain(back.iter().copied()).take_while(is_link);
            houses = links.fold(0, |chain, slot| chain | 1 << (slot & 63));
        }
        if taking.spared != 0 && taking.spared & state.planes[plane::OCCUPIED].0[0] & !houses == 0 {
            return false;
        }
        let houses = HouseSet([houses, 0]);
        if fast.few_seeds >= 0 {
            let left = houses.iter().fold(state.in_play(&self.plan), |left, house| left - state.count(house));
            if i32::from(left) <= fast.few_seeds {
                return false;
            }
        }
        if taking.if_occupied & !state.planes[plane::OCCUPIED].0[0] == 0 {
            self.capture_whole(state.mover, houses, state);
        }
        true
    }

    #[inline(never)]
    fn is_watched(&self, fast: &FastSowing, touched: u64, origin: Slot, base: Slot, state: &State) -> bool {
        let side = self.plan.side(state.mover);
        let slots = |watch| sowing::watched_from(watch, origin, base, state).0[0];
        let has_trigger = fast.trigger != NO_TRIGGER;
        touched & (slots(&side.skip_watch) | if has_trigger { 0 } else { slots(&side.seed_watch) }) != 0
    }

    /// Goes on from a last seed, or with `Landing::Relay` from a house that has yet to be lifted.
    #[inline(always)]
    fn leave_fast_path(
        &self,
        now: Progress,
        landing: Option<Landing>,
        state: &mut State,
        history: &mut History,
    ) {
        let Progress { origin, base, at, direction, lifted, sown, lap, in_play_before } = now;
        let captured = state.facts.captured;
        let in_play_before = in_play_before.unwrap_or_else(|| state.in_play(&self.plan) + captured as u16);
        state.facts =
            Facts { origin, base, at, direction, lifted, sown, lap, in_play_before, captured, ..Facts::NONE };
        self.land_and_go_on(landing, state, history);
    }

    #[inline(never)]
    fn land_and_go_on(&self, landing: Option<Landing>, state: &mut State, history: &mut History) {
        if self.plan.tracks.last_mover {
            state.last_mover = state.mover;
        }
        let landing = landing.unwrap_or_else(|| sowing::landing(self.plan.side(state.mover), state));
        let flow = self.land(landing, state, &mut Silent);
        let flow = self.sow_on(Moment::LastSeed, flow, state, None, &mut Silent);
        self.advance(Moment::MoveEnds, flow, state, history, &mut Silent);
    }

    /// Sets the mover's legal moves, if they are the ordinary ones and no rule between moves can fire.
    #[inline(always)]
    pub(super) fn list_moves_fast(&self, fast: &FastMoves, state: &mut State) -> bool {
        let word = |plane: usize| state.planes[plane].0[0];
        let (occupied, north, guards) = (word(plane::OCCUPIED), word(plane::NORTH_OWNS), &fast.guards);
        let barred = north & fast.if_north
            | !north & fast.if_south
            | word(plane::CLAIMED) & fast.if_claimed
            | word(plane::CLOSED);
        let stores = state.both_stores(&self.plan);
        let is_emptied = (occupied & guards.emptied[0] == 0) | (occupied & guards.emptied[1] == 0);
        if is_emptied
            | (i32::from(stores[0]) >= guards.stores[0])
            | (i32::from(stores[1]) >= guards.stores[1])
        {
            return false;
        }
        let houses = HouseSet([fast.within & occupied & !barred, 0]);
        state.legal = match fast.direction {
            Direction::Counterclockwise => {
                LegalMoves { forward: houses, by: state.mover, ..LegalMoves::NONE }
            }
            Direction::Clockwise => LegalMoves { backward: houses, by: state.mover, ..LegalMoves::NONE },
        };
        !houses.is_empty()
    }
}

#[inline(always)]
fn with_added<const WIDTH: usize>(state: &State, added: &[u16; WIDTH]) -> [u16; WIDTH] {
    std::array::from_fn(|slot| state.seeds[slot].wrapping_add(added[slot]))
}

/// As bits.
#[inline(always)]
fn slots_holding<const WIDTH: usize>(seeds: &[u16; WIDTH], count: u16) -> u64 {
    dispatch!(Level::baseline(), simd => seeds.as_chunks::<16>().0.iter().rev().fold(0, |bits, chunk| {
        bits << 16 | u16x16::from_slice(simd, chunk).simd_eq(count).to_bitmask()
    }))
}
