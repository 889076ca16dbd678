//! Sowing: empties a house and drops its seeds along the path, lap after lap, to the end of the move.
//!
//! Only this module decides where a seed falls. A relay can cycle for ever, so it is watched
//! and ends in `Flow::Endless`, never in a hang.

use super::{Engine, Event, Flow, Location, MissingRule, State, event::Observer};
use crate::{
    engine::plan::{
        CHUNK, FIRST_CHECKPOINT, HouseSet, Landing, NOWHERE, Op, Side, Slot, Track, Watch, plane,
    },
    rules::{Horizon, Lifetime, Moment, Sowing},
};

/// Returns from the caller unless play simply goes on.
macro_rules! go_on {
    ($flow:expr) => {
        match $flow {
            Flow::Idle | Flow::Go => {}
            other => return other,
        }
    };
}

impl Engine {
    /// Plays the move that `pick` has noted, through the rules for its end or as far as `horizon`.
    #[inline(always)]
    pub(super) fn sow<O: Observer>(
        &self,
        state: &mut State,
        horizon: Option<Horizon>,
        observer: &mut O,
    ) -> Flow {
        self.begin_move(state);
        let (house, direction) = (state.facts.origin, state.facts.direction);
        observer.see(Event::MoveBegins { mover: state.mover, house, direction }, state);
        let flow = self.run(Moment::MoveBegins, 0, state, observer);
        self.sow_on(Moment::MoveBegins, flow, state, horizon, observer)
    }

    /// Plays a named move. Whatever its actions leave in hand is sown, the way of the last `sow` line.
    #[inline(never)]
    pub(super) fn make_named_move<O: Observer>(&self, word: u8, state: &mut State, observer: &mut O) -> Flow {
        let side = self.plan.side(state.mover);
        let Some(&(_, at)) = side.named_moves.iter().find(|(known, _)| *known == word) else {
            return Flow::Go;
        };
        if let Some((_, Sowing::Fixed(direction))) = side.directions.last() {
            state.facts.direction = *direction;
        }
        self.begin_move(state);
        observer.see(Event::NamedMove { mover: state.mover, word }, state);
        if let Op::Rule { rule, .. } = side.programs[Moment::NamedMove as usize][at] {
            observer.see(Event::Fired(rule), state);
        }
        let flow = self.run(Moment::NamedMove, at + 1, state, observer);
        self.finish_move(Moment::NamedMove, flow, state, observer).1
    }

    #[inline(always)]
    fn begin_move(&self, state: &mut State) {
        for (index, memory) in self.plan.side(state.mover).memories.iter().enumerate() {
            state.facts.memories |= u8::from(self.scope(state).holds(memory)) << index;
        }
        state.expire(&self.plan, Lifetime::UntilNextMove);
        state.facts.in_play_before = state.in_play(&self.plan);
        if self.plan.tracks.last_mover {
            state.last_mover = state.mover;
        }
    }

    /// Carries a move on from the point where the rules of `moment` have come out as `flow`.
    #[inline(always)]
    pub(super) fn sow_on<O: Observer>(
        &self,
        moment: Moment,
        mut flow: Flow,
        state: &mut State,
        horizon: Option<Horizon>,
        observer: &mut O,
    ) -> Flow {
        if moment == Moment::MoveEnds {
            return flow;
        }
        if flow.goes_on() && moment != Moment::Endless {
            flow = self.laps(moment, state, horizon, observer);
        }
        if let (Flow::Endless { is_cycle }, None) = (flow, horizon) {
            flow = self.endless(is_cycle, state, observer);
        }
        if !(flow.goes_on() || flow == Flow::EndMove) || horizon == Some(Horizon::FirstLap) {
            return flow;
        }
        self.put_down(state, observer);
        self.run(Moment::MoveEnds, 0, state, observer)
    }

    #[cold]
    fn endless<O: Observer>(&self, is_cycle: bool, state: &mut State, observer: &mut O) -> Flow {
        observer.see(Event::Endless { is_cycle }, state);
        if !is_cycle && !self.plan.has_relay_limit {
            return Flow::Unruled(MissingRule::LongRelay);
        }
        self.put_down(state, observer);
        match self.run(Moment::Endless, 0, state, observer) {
            Flow::Idle => Flow::Unruled(MissingRule::EndlessRelay),
            flow => flow,
        }
    }

    /// Seeds still in hand when the sowing is cut short stay where it had got to.
    #[inline]
    pub(super) fn put_down<O: Observer>(&self, state: &mut State, observer: &mut O) {
        if state.facts.hand > 0 {
            // Before the first lap of a named move the sowing has got nowhere, and the path's first stop stands in.
            let first = self.plan.side(state.mover).tracks[0].slots[0];
            let slot = if state.facts.at == NOWHERE { first } else { state.facts.at };
            let seeds = std::mem::take(&mut state.facts.hand);
            state.give(&self.plan, slot, seeds);
            observer.see(Event::Moved { from: Location::Hand, to: Location::Slot(slot), seeds }, state);
        }
    }

    /// Takes a house's seeds in hand, but for any that a `leave` line keeps there.
    #[inline(always)]
    pub(super) fn lift<O: Observer>(&self, house: Slot, state: &mut State, observer: &mut O) {
        let (leaves, mut most) = (&self.plan.side(state.mover).leaves, u16::MAX);
        if !leaves.is_empty() {
            let at = std::mem::replace(&mut state.facts.at, house);
            let scope = self.scope(state);
            let left =
                leaves.iter().find(|(when, _)| scope.holds(when)).map_or(0, |(_, left)| scope.amount(left));
            (most, state.facts.at) = (state.count(house).saturating_sub(left), at);
        }
        let seeds = state.take(house, most);
        state.facts.hand += seeds;
        state.facts.next_base = house;
        state.facts.starting_in = false;
        observer.see(Event::Lifted { house, seeds }, state);
    }

    /// Sows until the hand is empty, beginning just after the rules of `done`.
    #[inline(always)]
    fn laps<O: Observer>(
        &self,
        done: Moment,
        state: &mut State,
        horizon: Option<Horizon>,
        observer: &mut O,
    ) -> Flow {
        let side = self.plan.side(state.mover);
        let mut checkpoint = None;
        let mut is_mid_lap = matches!(done, Moment::LapBegins | Moment::Seed);
        if done == Moment::MoveBegins || done == Moment::NamedMove {
            // A rule may have said already what is to be sown, and from where.
            if state.facts.next_base == NOWHERE && done == Moment::MoveBegins {
                self.lift(state.facts.origin, state, observer);
            }
            state.facts.lifted = state.facts.hand;
        }
        loop {
            if !std::mem::take(&mut is_mid_lap) {
                if state.facts.hand == 0 {
                    return Flow::Go;
                }
                go_on!(self.begin_lap(side, state, &mut checkpoint, observer));
            }
            go_on!(self.drop_seeds(side, state, observer));
            observer.see(Event::LapEnds(state.facts.at), state);
            if horizon == Some(Horizon::FirstLap) {
                return Flow::Go;
            }
            let landing = if O::IS_WATCHING { Landing::Run(0) } else { landing(side, state) };
            go_on!(self.land(landing, state, observer));
        }
    }

    /// Does what the last seed of a lap leads to.
    #[inline(always)]
    pub(super) fn land<O: Observer>(&self, landing: Landing, state: &mut State, observer: &mut O) -> Flow {
        match landing {
            Landing::Nothing => {}
            Landing::Relay => {
                state.facts.hand = state.take(state.facts.at, u16::MAX);
                (state.facts.next_base, state.facts.starting_in) = (NOWHERE, false);
            }
            Landing::MoveAgain => state.facts.again = true,
            Landing::Run(from) => return self.run(Moment::LastSeed, usize::from(from), state, observer),
        }
        Flow::Go
    }

    #[inline(always)]
    fn begin_lap<O: Observer>(
        &self,
        side: &Side,
        state: &mut State,
        checkpoint: &mut Option<State>,
        observer: &mut O,
    ) -> Flow {
        let facts = &mut state.facts;
        let next = std::mem::replace(&mut facts.next_base, NOWHERE);
        // A lap cannot begin off the path, so seeds lifted there are sown on from where the last one fell.
        if side.tracks[0].houses.has(next) {
            facts.at = next;
        } else if facts.at == NOWHERE {
            (facts.at, facts.starting_in) = (side.tracks[0].slots[0], true);
        } else {
            facts.starting_in = false;
        }
        facts.base = facts.at;
        facts.sown = facts.hand;
        facts.lap += 1;
        if self.interrupt.fires_before(facts.lap, facts.hand) {
            return Flow::Unruled(MissingRule::EndlessRelay);
        }
        if facts.lap >= FIRST_CHECKPOINT.min(self.plan.lap_limit) {
            go_on!(self.watch_relay(state, checkpoint));
        }
        let facts = &state.facts;
        observer
            .see(Event::LapBegins { lap: facts.lap, seeds: facts.hand, direction: facts.direction }, state);
        self.run(Moment::LapBegins, 0, state, observer)
    }

    /// Brent's way of finding a cycle: compare each lap with the latest checkpoint.
    #[inline(never)]
    fn watch_relay(&self, state: &State, checkpoint: &mut Option<State>) -> Flow {
        let lap = state.facts.lap;
        if let Some(earlier) = checkpoint {
            earlier.facts.lap = lap;
            if earlier.facts.captured >= self.plan.tracks.captured {
                earlier.facts.captured = state.facts.captured;
            }
            if earlier.facts == state.facts && earlier == state {
                return Flow::Endless { is_cycle: true };
            }
        }
        if lap > self.plan.lap_limit {
            return Flow::Endless { is_cycle: false };
        }
        if lap.is_power_of_two() && lap >= self.plan.tracks.laps.max(FIRST_CHECKPOINT) {
            *checkpoint = Some(state.clone());
        }
        Flow::Go
    }

    /// Empties the hand along the path. A stretch in which nothing can happen is sown as one addition.
    #[inline(always)]
    fn drop_seeds<O: Observer>(&self, side: &Side, state: &mut State, observer: &mut O) -> Flow {
        let track = &side.tracks[state.facts.direction as usize];
        let place = onward(track, state, observer);
        let seeds = usize::from(state.facts.hand);
        if !O::IS_WATCHING && (1..=track.length).contains(&seeds) {
            let touched = track.touched[(place + seeds) & 255] ^ track.touched[place & 255];
            if (touched & (watched(&side.skip_watch, state) | watched(&side.seed_watch, state))).is_empty() {
                let rows = |place: usize| &track.totals[place * track.chunks..][..track.chunks];
                let chunks = state.seeds.as_chunks_mut::<CHUNK>().0.iter_mut();
                for (chunk, (after, before)) in chunks.zip(rows(place + seeds).iter().zip(rows(place))) {
                    *chunk = std::array::from_fn(|slot| chunk[slot] + (after[slot] - before[slot]));
                }
                (state.facts.at, state.facts.hand) = (track.slots[(place + seeds) & 255], 0);
                self.note_sown(touched, state);
                return Flow::Go;
            }
        }
        self.drop_one_by_one(side, track, place, state, observer)
    }

    #[inline(always)]
    fn note_sown(&self, slots: HouseSet, state: &mut State) {
        state.planes[plane::OCCUPIED] |= slots & self.plan.houses;
        if self.plan.tracks.planes >> plane::SOWN & 1 == 1 {
            state.planes[plane::SOWN] |= slots & self.plan.houses;
        }
    }

    #[inline(always)]
    fn drop_one_by_one<O: Observer>(
        &self,
        side: &Side,
        track: &Track,
        mut place: usize,
        state: &mut State,
        observer: &mut O,
    ) -> Flow {
        let (mut track, mut skipped) = (track, 0);
        while state.facts.hand > 0 {
            let (may_skip, may_fire) = match O::IS_WATCHING {
                true => (HouseSet::EVERY_SLOT, HouseSet::EVERY_SLOT),
                false => (watched(&side.skip_watch, state), watched(&side.seed_watch, state)),
            };
            // Up to the next slot where something may happen, seeds just fall.
            let (mut hand, mut sown) = (state.facts.hand, HouseSet::NONE);
            let (slot, is_skip) = loop {
                place = if place + 1 >= track.length { 0 } else { place + 1 };
                let slot = track.slots[place & 255];
                let count = &mut state.seeds[usize::from(slot & 127)];
                if may_skip.has(slot) && (O::IS_WATCHING || side.skip_watch.counts.has(*count)) {
                    break (slot, true);
                }
                *count += 1;
                hand -= 1;
                sown |= HouseSet::one(slot);
                if (hand == 0) | (side.seed_watch.counts.has(*count) & may_fire.has(slot)) {
                    break (slot, false);
                }
            };
            if hand < state.facts.hand {
                skipped = 0;
            }
            (state.facts.at, state.facts.hand) = (slot, hand);
            self.note_sown(sown, state);
            if is_skip {
                let is_certain = !O::IS_WATCHING && side.skip_watch.is_exact && self.plan.houses.has(slot);
                if is_certain || self.scope(state).holds(&side.skip) {
                    observer.see(Event::Skipped(slot), state);
                    skipped += 1;
                    if skipped == track.length {
                        return Flow::Endless { is_cycle: true };
                    }
                    continue;
                }
                skipped = 0;
                state.facts.hand -= 1;
                state.seeds[usize::from(slot & 127)] += 1;
                self.note_sown(HouseSet::one(slot), state);
            }
            observer.see(Event::Dropped(slot), state);
            if O::IS_WATCHING || side.seed_watch.counts.has(state.count(slot)) && may_fire.has(slot) {
                go_on!(self.run(Moment::Seed, 0, state, observer));
                track = &side.tracks[state.facts.direction as usize];
                place = onward(track, state, observer);
            }
        }
        Flow::Go
    }
}

/// The place on the path after which the next seed falls: that of the latest, unless a rule has said otherwise.
#[inline(always)]
fn onward<O: Observer>(track: &Track, state: &mut State, observer: &mut O) -> usize {
    let mut from = state.facts.at;
    if state.facts.next_base != NOWHERE && state.facts.hand > 0 {
        let house = std::mem::replace(&mut state.facts.next_base, NOWHERE);
        if track.houses.has(house) {
            from = house;
            observer.see(Event::Forked { house, starting_in: state.facts.starting_in }, state);
        } else {
            state.facts.starting_in = false;
        }
    }
    let place = usize::from(track.places[usize::from(from & 127)]);
    let steps_back = state.facts.hand > 0 && std::mem::take(&mut state.facts.starting_in);
    if steps_back { (place + track.length - 1) % track.length } else { place }
}

/// What the last seed that has just fallen leads to.
#[inline(always)]
pub(super) fn landing(side: &Side, state: &State) -> Landing {
    let by_count = side.landings.get(usize::from(state.facts.at));
    *by_count
        .and_then(|by_count| by_count.get(usize::from(state.count(state.facts.at))))
        .unwrap_or(&Landing::Run(0))
}

/// The slots that a watch covers just now.
#[inline(always)]
fn watched(watch: &Watch, state: &State) -> HouseSet {
    watched_from(watch, state.facts.origin, state.facts.base, state)
}

#[inline(always)]
pub(super) fn watched_from(watch: &Watch, origin: Slot, base: Slot, state: &State) -> HouseSet {
    if watch.is_idle {
        return HouseSet::NONE;
    }
    let mut slots =
        watch.by_planes.iter().fold(watch.fixed, |slots, filter| slots | filter.by_planes(&state.planes));
    if watch.origin {
        slots |= HouseSet::one(origin);
    }
    if watch.base {
        slots |= HouseSet::one(base);
    }
    slots
}
