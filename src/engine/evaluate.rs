//! Works out the plan's expressions in a state. Nothing here changes the state.
//!
//! Each kind has a small inlined front for its commonest forms, and a call for the rest.

use super::{Engine, State};
use crate::{
    engine::plan::{
        Cond, CountSet, Filter, HouseSet, NOWHERE, Num, Set, Slot, Spot, Test, Track, Who, plane,
    },
    rules::{Fact, Operator, Relation, Seat, clamped},
};

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    engine: &'a Engine,
    state: &'a State,
    it: Slot,
}

impl Engine {
    #[inline]
    pub(super) fn scope<'a>(&'a self, state: &'a State) -> Scope<'a> {
        Scope { engine: self, state, it: NOWHERE }
    }
}

impl Scope<'_> {
    #[inline]
    pub fn about(self, it: Slot) -> Self {
        Self { it, ..self }
    }

    #[inline(always)]
    pub fn holds(&self, condition: &Cond) -> bool {
        let (parts, decisive) = match condition {
            Cond::All(parts) => (parts.as_slice(), false),
            Cond::Any(parts) => (parts.as_slice(), true),
            other => (std::slice::from_ref(other), true),
        };
        for part in parts {
            if self.holds_simply(part) == decisive {
                return decisive;
            }
        }
        !decisive
    }

    #[inline(always)]
    fn holds_simply(&self, condition: &Cond) -> bool {
        match condition {
            Cond::Constant(holds) => *holds,
            Cond::Between(number, low, high) => (*low..=*high).contains(&self.number(number)),
            Cond::In(spot, Set::Filter(filter)) => self.passes(filter, self.spot(spot)),
            Cond::Not(inner) if let Cond::Exists(Set::Filter(filter)) = &**inner => {
                self.filter(filter).is_empty()
            }
            other => self.holds_in_general(other),
        }
    }

    fn holds_in_general(&self, condition: &Cond) -> bool {
        let facts = &self.state.facts;
        match condition {
            Cond::Constant(_) | Cond::Between(..) | Cond::All(_) | Cond::Any(_) => self.holds(condition),
            Cond::Not(inner) => !self.holds_in_general(inner),
            Cond::In(spot, set) => self.contains(set, self.spot(spot)),
            Cond::Exists(set) => !self.set(set).is_empty(),
            Cond::Test(number, test) => self.admits(test)(self.exact(number)),
            Cond::At(slot) => facts.at == *slot,
            Cond::SamePlayer(one, other) => self.who(one) == self.who(other),
            Cond::HasMove { who, looks_ahead } => {
                self.who(who).is_some_and(|player| self.engine.has_move(self.state, player, *looks_ahead))
            }
            Cond::IsOut(who) => self.who(who).is_some_and(|seat| self.state.is_out(seat)),
            Cond::Answered(word) => facts.word == Some(*word),
            Cond::Sowing(direction) => facts.direction == *direction,
            Cond::After(horizon, inner) => self.engine.holds_after(self.state, *horizon, inner),
            Cond::Before(memory) => facts.memories >> memory & 1 == 1,
        }
    }

    /// Whether numbers pass a test, with the test's own numbers worked out once.
    #[inline(always)]
    fn admits(&self, test: &Test) -> impl Fn(i128) -> bool {
        let values = match test {
            Test::Between(Num::Constant(i32::MIN), high) => [i128::MIN, self.exact(high)],
            Test::Between(low, Num::Constant(i32::MAX)) => [self.exact(low), i128::MAX],
            Test::Between(low, high) => [self.exact(low), self.exact(high)],
            Test::OneOf(only, _) | Test::Leaves(only, _) => [self.exact(only), 0],
        };
        move |number| test.admits(values, number)
    }

    /// A number of any size.
    #[inline(always)]
    pub fn exact(&self, number: &Num) -> i128 {
        match number {
            Num::Arithmetic(operator, sides) => self.arithmetic(*operator, sides),
            Num::ByPlayer(who, numbers) => self.by_player(who, numbers),
            other => self.number(other).into(),
        }
    }

    fn arithmetic(&self, operator: Operator, [left, right]: &[Num; 2]) -> i128 {
        operator.exact(self.exact(left), self.exact(right))
    }

    fn by_player(&self, who: &Who, numbers: &[Num]) -> i128 {
        self.who(who).map_or(0, |player| self.exact(&numbers[player.index()]))
    }

    /// The number, [`clamped`].
    #[inline(always)]
    pub fn number(&self, number: &Num) -> i32 {
        match number {
            Num::Constant(value) => *value,
            Num::Slot(slot) => self.state.count(*slot).into(),
            Num::Fact(fact) => self.fact(*fact),
            Num::Counter(index) => self.state.counters[*index],
            other => self.number_in_general(other),
        }
    }

    fn number_in_general(&self, number: &Num) -> i32 {
        let (state, plan) = (self.state, &self.engine.plan);
        match number {
            Num::Constant(_) | Num::Slot(_) | Num::Fact(_) | Num::Counter(_) => self.number(number),
            Num::Repetitions => state.facts.repetitions.into(),
            Num::SeedsAt(spot) => self.house(spot).map_or(0, |house| state.count(house).into()),
            Num::SeedsIn(set) => self.set(set).iter().map(|house| i32::from(state.count(house))).sum(),
            Num::Count(set) => self.set(set).len() as i32,
            Num::Position(spot) => plan.geometry.positions[usize::from(self.spot(spot))].into(),
            Num::RoundsWon(player) => state.rounds_won[player.index()] as i32,
            Num::Arithmetic(..) | Num::ByPlayer(..) => clamped(self.exact(number)),
        }
    }

    #[inline]
    fn fact(&self, fact: Fact) -> i32 {
        let (state, facts) = (self.state, &self.state.facts);
        match fact {
            Fact::SeedsInPlay => state.in_play(&self.engine.plan).into(),
            Fact::SeedsInHand => facts.hand.into(),
            Fact::SeedsLifted => facts.lifted.into(),
            Fact::SeedsSown => facts.sown.into(),
            Fact::SeedsCaptured => clamped(facts.captured.into()),
            Fact::ChosenNumber => facts.number.into(),
            Fact::MoveNumber => state.moves as i32 + 1,
            Fact::LapNumber => facts.lap as i32,
            Fact::RoundNumber => state.round as i32,
            Fact::MovesSinceCapture => state.quiet_moves as i32,
        }
    }

    /// A number of seeds or houses: never below zero.
    #[inline]
    pub fn amount(&self, number: &Num) -> u16 {
        self.number(number).clamp(0, u16::MAX.into()) as u16
    }

    #[inline(always)]
    pub fn who(&self, who: &Who) -> Option<Seat> {
        if let Who::Is(player) = who { *player } else { self.who_in_general(who) }
    }

    fn who_in_general(&self, who: &Who) -> Option<Seat> {
        let (state, plan) = (self.state, &self.engine.plan);
        match who {
            Who::Is(player) => *player,
            Who::Owner(spot) => self.house(spot).and_then(|house| state.owner(house)),
            Who::Claimant(spot) => state.claimant(self.spot(spot)),
            Who::Capturer => Some(state.capturer),
            Who::LastMover => Some(state.last_mover),
            Who::Starter => Some(state.starter),
            Who::Leader => self.highest(|seat| self.exact(&plan.scores[seat])),
            Who::Trailer => self.highest(|seat| -self.exact(&plan.scores[seat])),
            Who::Chosen => state.facts.player,
            Who::Winner => state.winner,
            Who::OpponentOf(who) => self.who(who).map(|seat| plan.board.after(seat, 1)),
        }
    }

    /// The one seat whose value is above that of all the others who are not out.
    pub fn highest(&self, value: impl Fn(usize) -> i128) -> Option<Seat> {
        let seats = self.engine.plan.board.seats.iter().filter(|&&seat| !self.state.is_out(seat));
        let best = seats.fold((i128::MIN, None), |(most, best), &seat| match value(seat.index()) {
            more if more > most => (more, Some(seat)),
            other => (most, best.filter(|_| other < most)),
        });
        best.1
    }

    /// The slot, which for "the house" is a store when the seed fell in one.
    #[inline(always)]
    pub fn spot(&self, spot: &Spot) -> Slot {
        match spot {
            Spot::This => self.state.facts.at,
            Spot::Related(Relation::Facing, of) if matches!(**of, Spot::This) => {
                self.related(Relation::Facing, self.state.facts.at)
            }
            Spot::Related(Relation::After, of) if matches!(**of, Spot::This) => {
                self.next_house(self.state.facts.at, false)
            }
            other => self.spot_in_general(other),
        }
    }

    #[inline]
    pub fn house(&self, spot: &Spot) -> Option<Slot> {
        Some(self.spot(spot)).filter(|&slot| usize::from(slot) < self.engine.plan.start.len())
    }

    fn spot_in_general(&self, spot: &Spot) -> Slot {
        let facts = &self.state.facts;
        match spot {
            Spot::This => facts.at,
            Spot::Origin => facts.origin,
            Spot::Base => facts.base,
            Spot::Chosen => facts.chosen,
            Spot::It => self.it,
            Spot::Fixed(slot) => *slot,
            Spot::Related(relation, of) => self.related(*relation, self.spot(of)),
            Spot::First(set) => self.set(set).iter().next().unwrap_or(NOWHERE),
        }
    }

    #[inline]
    fn related(&self, relation: Relation, slot: Slot) -> Slot {
        match self.engine.plan.geometry.table(relation) {
            Some(table) => table[usize::from(slot & 127)],
            None if let Relation::Reached(direction) = relation => {
                self.engine.reach(self.state, slot, direction.unwrap_or(self.state.facts.direction))
            }
            None => self.next_house(slot, relation == Relation::Before),
        }
    }

    #[inline]
    fn next_house(&self, slot: Slot, backwards: bool) -> Slot {
        let next = self.track(backwards).next_houses[usize::from(slot & 127)];
        if self.state.is_closed(next) {
            self.open_houses_from(slot, backwards).next().unwrap_or(NOWHERE)
        } else {
            next
        }
    }

    #[inline]
    fn track(&self, backwards: bool) -> &Track {
        &self.engine.plan.side(self.state.mover).tracks
            [self.state.facts.direction as usize ^ usize::from(backwards)]
    }

    /// The open houses after a slot, once round the mover's path.
    #[inline]
    fn open_houses_from(&self, slot: Slot, backwards: bool) -> impl Iterator<Item = Slot> {
        let track = self.track(backwards);
        let open = track.houses - self.state.planes[plane::CLOSED];
        track.after(slot).iter().copied().filter(move |&slot| open.has(slot))
    }

    #[inline(always)]
    fn passes(&self, filter: &Filter, slot: Slot) -> bool {
        let is_placed = if filter.has_planes() {
            filter.by_planes(&self.state.planes).has(slot)
        } else {
            filter.within.has(slot)
        };
        is_placed & filter.counts.has(self.state.count(slot))
    }

    #[inline(always)]
    fn filter(&self, filter: &Filter) -> HouseSet {
        let (houses, occupied) = (filter.by_planes(&self.state.planes), self.state.planes[plane::OCCUPIED]);
        match filter.counts {
            CountSet::SOME => houses & occupied,
            CountSet::ALL => houses,
            CountSet::ZERO => houses - occupied,
            counts => self.holding(houses, counts),
        }
    }

    /// Looks at every house from the first to the last of `houses`, which costs less than a wrong guess at a branch.
    fn holding(&self, houses: HouseSet, counts: CountSet) -> HouseSet {
        let word = |index: usize| {
            let Some(last) = houses.0[index].checked_ilog2() else { return 0 };
            let first = houses.0[index].trailing_zeros() as usize;
            let seeds = &self.state.seeds[64 * index..][first..=last as usize];
            seeds.iter().rev().fold(0, |bits, &count| bits << 1 | u64::from(counts.has(count))) << first
        };
        HouseSet([word(0), word(1)]) & houses
    }

    #[inline(always)]
    fn chain(&self, first: Slot, backwards: bool, houses: HouseSet, counts: CountSet) -> HouseSet {
        let (mut chain, mut next, mut onward) =
            (HouseSet::NONE, first, self.open_houses_from(first, backwards));
        while houses.has(next) & counts.has(self.state.count(next)) {
            chain |= HouseSet::one(next);
            next = onward.next().unwrap_or(NOWHERE);
        }
        chain
    }

    fn contains(&self, set: &Set, slot: Slot) -> bool {
        match set {
            Set::Filter(filter) => self.passes(filter, slot),
            Set::And(parts) => self.contains(&parts[0], slot) && self.contains(&parts[1], slot),
            Set::Or(parts) => self.contains(&parts[0], slot) || self.contains(&parts[1], slot),
            Set::Minus(parts) => self.contains(&parts[0], slot) && !self.contains(&parts[1], slot),
            Set::Holding(test) => {
                self.engine.plan.houses.has(slot) && self.admits(test)(self.state.count(slot).into())
            }
            other => !self.among(other, HouseSet::one(slot) & self.engine.plan.houses).is_empty(),
        }
    }

    #[inline(always)]
    pub fn set(&self, set: &Set) -> HouseSet {
        match set {
            Set::Filter(filter) => self.filter(filter),
            Set::One(spot) => HouseSet::one(self.spot(spot)) & self.engine.plan.houses,
            other => self.among(other, self.engine.plan.houses),
        }
    }

    /// Those of some houses that are in a set. The others are not tested.
    pub fn among(&self, set: &Set, houses: HouseSet) -> HouseSet {
        match set {
            _ if houses.is_empty() => houses,
            Set::Filter(filter) => self.filter(&Filter { within: filter.within & houses, ..*filter }),
            Set::And(parts) => self.among(&parts[1], self.among(&parts[0], houses)),
            Set::Or(parts) => {
                let first = self.among(&parts[0], houses);
                first | self.among(&parts[1], houses - first)
            }
            Set::Minus(parts) => {
                let first = self.among(&parts[0], houses);
                first - self.among(&parts[1], first)
            }
            Set::Holding(test) => {
                let admits = self.admits(test);
                houses.those(|house| admits(self.state.count(house).into()))
            }
            Set::InPosition(test) => {
                let (admits, positions) = (self.admits(test), &self.engine.plan.geometry.positions);
                houses.those(|house| admits(positions[usize::from(house)].into()))
            }
            Set::Where(condition) => houses.those(|house| self.about(house).holds(condition)),
            Set::ByPlayer(who, sets) => {
                self.who(who).map_or(HouseSet::NONE, |player| self.among(&sets[player.index()], houses))
            }
            Set::One(_)
            | Set::When(_)
            | Set::Related(..)
            | Set::Chain { .. }
            | Set::ChainEnd { .. }
            | Set::End { .. }
            | Set::Run { .. } => self.whole_set(set) & houses,
        }
    }

    /// The sets that cannot be tested house by house.
    fn whole_set(&self, set: &Set) -> HouseSet {
        let plan = &self.engine.plan;
        match set {
            Set::When(condition) if self.holds_in_general(condition) => plan.houses,
            Set::When(_) => HouseSet::NONE,
            Set::Related(Relation::InLine, of) => self
                .set(of)
                .iter()
                .fold(HouseSet::NONE, |set, house| set | plan.geometry.columns[usize::from(house)]),
            Set::Related(relation, of) => {
                self.set(of).iter().map(|house| self.related(*relation, house)).collect::<HouseSet>()
                    & plan.houses
            }
            Set::Chain { backwards, from, through } => match &**through {
                Set::Filter(filter) => self.chain(
                    self.spot(from),
                    *backwards,
                    filter.by_planes(&self.state.planes),
                    filter.counts,
                ),
                other => self.chain(self.spot(from), *backwards, self.set(other), CountSet::ALL),
            },
            Set::ChainEnd { last, count, backwards, from, through } => {
                let (first, count) = (self.spot(from), usize::from(self.amount(count)));
                let length = self.chain(first, *backwards, self.set(through), CountSet::ALL).len();
                let chain =
                    std::iter::once(first).chain(self.open_houses_from(first, *backwards)).take(length);
                chain.skip(if *last { length.saturating_sub(count) } else { 0 }).take(count).collect()
            }
            Set::End { last: false, count, of } => {
                self.set(of).iter().take(self.amount(count).into()).collect()
            }
            Set::End { last: true, count, of } => {
                self.set(of).iter().rev().take(self.amount(count).into()).collect()
            }
            Set::Run { count, from, backwards } => {
                round_the_board(plan.start.len(), *from, *backwards).take(self.amount(count).into()).collect()
            }
            other => self.set(other),
        }
    }
}

/// Every one of `count` houses, in house order from one of them or against it.
pub fn round_the_board(count: usize, from: Slot, backwards: bool) -> impl Iterator<Item = Slot> {
    (0..count)
        .map(move |step| ((usize::from(from) + if backwards { count - step } else { step }) % count) as Slot)
}
