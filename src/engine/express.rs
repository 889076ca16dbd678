//! The uneventful move, played from the plan's express tables.
//!
//! Nothing here decides what a rule does: at the first sign that one might fire, it writes down
//! how far it has come and leaves the rest of the move to `sowing` and `turn`.

use super::{Engine, Facts, History, Offer, State, event::Silent, sowing};
use crate::{
    plan::{HouseSet, Landing, QuickOffer, QuickSowing, Side, Slot, plane},
    rules::{Direction, Moment},
};

/// All ones but for the middle: a window on it clears one slot of a board.
static ALL_BUT_ONE: [u16; 128] = {
    let mut row = [u16::MAX; 128];
    row[64] = 0;
    row
};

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
    in_play_before: u16,
}

impl Engine {
    /// Plays a sowing move on a path that lies within the first `SLOTS` slots.
    #[inline(always)]
    pub(super) fn express<const SLOTS: usize>(
        &self,
        (side, quick): (&Side, &QuickSowing),
        (origin, direction): (Slot, Direction),
        state: &mut State,
        history: &mut History,
    ) {
        let track = &side.tracks[direction as usize];
        let (lifted, in_play_before) = (state.count(origin), state.in_play(&self.plan));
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
        let mut hand = lifted;
        let landing = loop {
            let place = usize::from(track.places[usize::from(now.at & 127)]);
            let end = (place + usize::from(hand)) & 255;
            let touched = track.touched[end].0[0] ^ track.touched[place].0[0];
            let is_long =
                hand > quick.reach || now.lap + 1 >= self.plan.lap_limit.min(sowing::FIRST_CHECKPOINT);
            if is_long || quick.is_wary && self.is_watched(side, quick, touched, origin, state) {
                break Landing::Relay;
            }
            let row = |place: usize| track.totals.as_flattened()[place * SLOTS..].first_chunk::<SLOTS>();
            let keep = ALL_BUT_ONE[64 - usize::from(now.at & 63)..].first_chunk::<SLOTS>();
            let (Some(after), Some(before), Some(keep), Some(board)) =
                (row(end), row(place), keep, state.seeds.first_chunk_mut::<SLOTS>())
            else {
                break Landing::Relay;
            };
            let added: [u16; SLOTS] = std::array::from_fn(|slot| after[slot] - before[slot]);
            let sown: [u16; SLOTS] = std::array::from_fn(|slot| (board[slot] & keep[slot]) + added[slot]);
            if quick.alarm.is_some_and(|alarm| {
                (0..SLOTS).fold(0, |any, slot| any | added[slot] & u16::from(sown[slot] == alarm)) != 0
            }) {
                break Landing::Relay;
            }
            *board = sown;
            let occupied = &mut state.planes[plane::OCCUPIED].0[0];
            *occupied = *occupied & !(1 << (now.at & 63)) | touched & self.plan.houses.0[0];
            now = Progress { base: now.at, at: track.slots[end], sown: hand, lap: now.lap + 1, ..now };
            hand = state.count(now.at);
            match side.landings[usize::from(now.at)].get(usize::from(hand)) {
                Some(Landing::Relay) => {}
                Some(landing) => break *landing,
                None => break Landing::Run(0),
            }
        };
        if !(quick.ends_plainly && matches!(landing, Landing::Nothing | Landing::MoveAgain)) {
            return self.leave_express(now, landing, state, history);
        }
        if landing == Landing::Nothing {
            state.mover = state.mover.opponent();
        }
        self.next_turn(state, history, &mut Silent);
    }

    #[inline(never)]
    pub(super) fn express_on_a_wide_board(
        &self,
        tables: (&Side, &QuickSowing),
        start: (Slot, Direction),
        state: &mut State,
        history: &mut History,
    ) {
        match tables.0.tracks[0].chunks {
            2 => self.express::<32>(tables, start, state, history),
            3 => self.express::<48>(tables, start, state, history),
            _ => self.express::<64>(tables, start, state, history),
        }
    }

    fn is_watched(
        &self,
        side: &Side,
        quick: &QuickSowing,
        touched: u64,
        origin: Slot,
        state: &State,
    ) -> bool {
        let skips = sowing::watched(&side.skip_watch, state).0[0]
            | u64::from(side.skip_watch.origin) << (origin & 63);
        let seeds = &side.seed_watch;
        let alarms = if seeds.origin || seeds.base { u64::MAX } else { sowing::watched(seeds, state).0[0] };
        touched & (skips | if quick.alarm.is_some() { 0 } else { alarms }) != 0
    }

    /// Goes on from a last seed, or with `Landing::Relay` from a house that has yet to be lifted.
    #[inline(never)]
    fn leave_express(&self, now: Progress, landing: Landing, state: &mut State, history: &mut History) {
        let Progress { origin, base, at, direction, lifted, sown, lap, in_play_before } = now;
        state.facts = Facts { origin, base, at, direction, lifted, sown, lap, in_play_before, ..Facts::NONE };
        if self.plan.tracks.last_mover {
            state.last_mover = state.mover;
        }
        let flow = self.land(landing, state, &mut Silent);
        let flow = self.sow_on(Moment::LastSeed, flow, state, None, &mut Silent);
        self.advance(Moment::MoveEnds, flow, state, history, &mut Silent);
    }

    /// Sets the mover's legal moves, if they are the ordinary ones and no rule between moves can fire.
    #[inline(always)]
    pub(super) fn offer_quickly(&self, quick: &QuickOffer, state: &mut State) -> bool {
        let word = |plane: usize| state.planes[plane].0[0];
        let (occupied, north, wires) = (word(plane::OCCUPIED), word(plane::NORTH_OWNS), &quick.tripwires);
        let barred = north & quick.if_north
            | !north & quick.if_south
            | word(plane::CLAIMED) & quick.if_claimed
            | word(plane::CLOSED);
        let stores = state.stores(&self.plan).map(i32::from);
        let is_emptied = (occupied & wires.emptied[0] == 0) | (occupied & wires.emptied[1] == 0);
        if is_emptied | (stores[0] >= wires.stores[0]) | (stores[1] >= wires.stores[1]) {
            return false;
        }
        let houses = HouseSet([quick.within & occupied & !barred, 0]);
        state.offer = match quick.direction {
            Direction::Counterclockwise => Offer { forward: houses, by: state.mover, ..Offer::NONE },
            Direction::Clockwise => Offer { backward: houses, by: state.mover, ..Offer::NONE },
        };
        !houses.is_empty()
    }
}
