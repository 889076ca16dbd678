//! The actions that move seeds about, other than by sowing.

use super::{
    Engine, Event, Location, State,
    evaluate::round_the_board,
    event::{Observer, Silent},
};
use crate::{
    engine::plan::{Cond, HouseSet, Pile, Who, plane},
    limits,
    rules::Seat,
};

impl Engine {
    /// Takes up to `most` seeds from each house. Says whether it took any.
    #[inline(always)]
    pub(super) fn capture<O: Observer>(
        &self,
        by: &Who,
        houses: HouseSet,
        most: u16,
        state: &mut State,
        observer: &mut O,
    ) -> bool {
        if let (false, Who::Is(Some(by)), u16::MAX) = (O::IS_WATCHING, by, most) {
            return self.capture_whole(*by, houses, state);
        }
        // Who gets each house is settled first, as "leader" may change on the way.
        let (shares, mut took_any) = (self.shares(by, houses, state), false);
        for house in houses.iter() {
            if let Some(seat) = shares.iter().position(|share| share.has(house)) {
                let seeds = state.take(house, most);
                took_any |=
                    self.win(self.plan.board.seats[seat], Location::Slot(house), seeds, state, observer);
            }
        }
        took_any
    }

    /// The commonest capture, when nobody is watching.
    #[inline(always)]
    pub(super) fn capture_whole(&self, by: Seat, houses: HouseSet, state: &mut State) -> bool {
        let seeds =
            houses.iter().map(|house| std::mem::take(&mut state.seeds[usize::from(house & 127)])).sum();
        state.planes[plane::OCCUPIED] -= houses;
        self.win(by, Location::Away, seeds, state, &mut Silent)
    }

    /// For each seat, those of `houses` for which `by` is that seat.
    #[inline(never)]
    pub(super) fn shares(&self, by: &Who, houses: HouseSet, state: &State) -> [HouseSet; limits::SEATS] {
        houses.iter().fold([HouseSet::NONE; limits::SEATS], |mut shares, house| {
            if let Some(player) = self.scope(state).about(house).who(by) {
                shares[player.index()] |= HouseSet::one(house);
            }
            shares
        })
    }

    pub(super) fn is_forfeit(
        &self,
        by: &Who,
        houses: HouseSet,
        most: u16,
        forfeit: &Cond,
        state: &State,
    ) -> bool {
        // Commonly it asks whether some houses would be left empty, and that needs no trial.
        let spared = state.planes[plane::OCCUPIED] - houses;
        if forfeit
            .conjuncts()
            .iter()
            .filter_map(Cond::as_emptied)
            .any(|emptied| !(emptied & spared).is_empty())
        {
            return false;
        }
        let mut trial = state.clone();
        self.capture(by, houses, most, &mut trial, &mut Silent) && self.scope(&trial).holds(forfeit)
    }

    /// The whole board, and the hand.
    pub(super) fn capture_all<O: Observer>(&self, by: Seat, state: &mut State, observer: &mut O) -> bool {
        let from_board =
            self.capture(&Who::Is(Some(by)), state.planes[plane::OCCUPIED], u16::MAX, state, observer);
        let hand = std::mem::take(&mut state.facts.hand);
        self.win(by, Location::Hand, hand, state, observer) || from_board
    }

    #[inline]
    fn win<O: Observer>(
        &self,
        by: Seat,
        from: Location,
        seeds: u16,
        state: &mut State,
        observer: &mut O,
    ) -> bool {
        if seeds > 0 {
            state.seeds[usize::from(self.plan.store(by) & 127)] += seeds;
            state.facts.captured = state.facts.captured.saturating_add(seeds.into());
            if self.plan.tracks.capturer {
                state.capturer = by;
            }
            observer.see(Event::Captured { by, from, seeds }, state);
        }
        seeds > 0
    }

    /// Moves up to `most` seeds from one place to another.
    fn shift<O: Observer>(
        &self,
        from: Location,
        to: Location,
        most: u16,
        state: &mut State,
        observer: &mut O,
    ) -> u16 {
        let seeds = match from {
            Location::Slot(slot) => state.take(slot, most),
            Location::Hand => {
                let seeds = state.facts.hand.min(most);
                state.facts.hand -= seeds;
                seeds
            }
            Location::Away => 0,
        };
        match to {
            Location::Slot(slot) => state.give(&self.plan, slot, seeds),
            Location::Hand => state.facts.hand += seeds,
            Location::Away => state.total -= seeds,
        }
        if seeds > 0 {
            observer.see(Event::Moved { from, to, seeds }, state);
        }
        seeds
    }

    fn locations(&self, pile: &Pile, state: &State) -> impl Iterator<Item = Location> + Clone + use<> {
        let scope = self.scope(state);
        let (houses, other) = match pile {
            Pile::Houses(set) => (scope.set(set), None),
            Pile::Store(who) => {
                (HouseSet::NONE, scope.who(who).map(|player| Location::Slot(self.plan.store(player))))
            }
            Pile::Reserve(who) => {
                (HouseSet::NONE, scope.who(who).map(|seat| Location::Slot(self.plan.board.reserve(seat))))
            }
            Pile::Hand => (HouseSet::NONE, Some(Location::Hand)),
            Pile::Away => (HouseSet::NONE, Some(Location::Away)),
        };
        houses.iter().map(Location::Slot).chain(other)
    }

    /// Up to `most` seeds from each source. Into several houses they are dealt one by one, in house order.
    #[inline(never)]
    pub(super) fn transfer<O: Observer>(
        &self,
        from: &Pile,
        to: &Pile,
        most: u16,
        state: &mut State,
        observer: &mut O,
    ) {
        let (sources, targets) = (self.locations(from, state), self.locations(to, state));
        if let (Some(only), None) = (targets.clone().next(), targets.clone().nth(1)) {
            sources.for_each(|source| _ = self.shift(source, only, most, state, observer));
            return;
        }
        let (held, mut targets) = (state.clone(), targets.cycle());
        for source in sources {
            let seeds = if let Location::Slot(slot) = source { held.count(slot) } else { held.facts.hand };
            for target in targets.by_ref().take(seeds.min(most).into()) {
                self.shift(source, target, 1, state, observer);
            }
        }
    }

    #[inline(never)]
    pub(super) fn turn_board<O: Observer>(&self, state: &mut State, observer: &mut O) {
        let (before, board) = (state.clone(), &self.plan.board);
        for (house, cell) in (0..).zip(&board.cells) {
            let (from, here) = (cell.matching.map_or(house, |other| other.0), HouseSet::one(house));
            state.seeds[usize::from(house)] = before.count(from);
            state.set_claimant(here, before.claimant(from).map(Seat::opponent));
            for plane in (plane::FIRST_MARK..plane::FIRST_MARK + limits::MARKS).chain([plane::CLOSED]) {
                state.paint(plane, here, before.planes[plane].has(from));
            }
        }
        state.seeds[board.count()..board.slots()].chunks_mut(2).for_each(<[u16]>::reverse);
        state.recount(&self.plan);
        observer.see(Event::BoardTurned, state);
    }

    /// Gives each player the same number of whole groups, and what is over to `rest`.
    #[inline(never)]
    pub(super) fn share<O: Observer>(
        &self,
        group: u16,
        rest: Option<Seat>,
        state: &mut State,
        observer: &mut O,
    ) {
        let (in_play, group) = (state.in_play(&self.plan), group.max(1));
        let (seats, count) = (self.plan.board.seats, self.plan.board.seats.len() as u16);
        let equal = in_play / group / count * group;
        for &player in seats.iter().filter(|_| in_play > 0) {
            let mut due = if rest == Some(player) { in_play - (count - 1) * equal } else { equal };
            let houses = state.planes[plane::OCCUPIED].iter().map(Location::Slot);
            for source in std::iter::once(Location::Hand).chain(houses) {
                due -= self.shift(source, Location::Slot(self.plan.store(player)), due, state, observer);
            }
        }
    }

    /// Fills houses from one end of the player's side, for as long as their store can fill a whole one.
    #[inline(never)]
    pub(super) fn refill<O: Observer>(
        &self,
        by: Seat,
        houses: HouseSet,
        from_right: bool,
        seeds: u16,
        state: &mut State,
        observer: &mut O,
    ) {
        let (board, store) = (&self.plan.board, self.plan.store(by));
        let first = board.end_of_side(by, from_right);
        for house in round_the_board(board.count(), first, from_right).filter(|&house| houses.has(house)) {
            let lacking = seeds.saturating_sub(state.count(house));
            if state.count(store) < lacking {
                break;
            }
            self.shift(Location::Slot(store), Location::Slot(house), lacking, state, observer);
        }
    }
}
