//! The plan's expressions as values of the graph. `None` means that lanes cannot work it out exactly.

use super::{
    counts::MOST_IN_A_BYTE,
    graph::{Binary, NO, Row, Value, YES, byte},
    numbers::Number,
    position::{Houses, Position},
    rows::row,
};
use crate::{
    engine::{
        plan::{Cond, CountSet, Filter, HouseSet, NOWHERE, Num, Set, Spot, Test, Who, plane},
        round_the_board,
    },
    rules::{Direction, Operator, Relation, Seat},
};

/// The first few of a chain are found one by one, up to this many.
const MOST_LINKS: i32 = 8;

/// The lanes in which a word stands for a player, and those of them in which that is the opponent.
#[derive(Clone, Copy)]
pub struct Player {
    pub is_anyone: Value,
    pub is_opponent: Value,
}

impl Position<'_> {
    /// True wherever the condition may hold, and whether that is exactly where it does.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    pub fn may_hold(&mut self, condition: &Cond) -> (Value, bool) {
        let (parts, op) = match condition {
            Cond::All(parts) => (parts, Binary::And),
            Cond::Any(parts) => (parts, Binary::Or),
            other => return self.holds(other).map_or((YES, false), |holds| (holds, true)),
        };
        let earlier = |nth| if op == Binary::And { &parts[..nth] } else { &[] };
        let (values, exact): (Vec<_>, Vec<_>) = (parts.iter().enumerate())
            .map(|(nth, part)| self.given(earlier(nth), |position| position.may_hold(part)))
            .unzip();
        let value = self.graph.fold(op, values);
        (value, value == NO || !exact.contains(&false))
    }

    /// Does work that matters only where some conditions hold, leaving out the houses that they rule out.
    pub fn given<T>(&mut self, conditions: &[Cond], work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.here_within;
        for condition in conditions {
            if let Cond::In(Spot::This, Set::Filter(filter)) = condition {
                self.here_within &= filter.within;
            }
        }
        let result = work(self);
        self.here_within = before;
        result
    }

    /// Does some work with `it` as this house, or as none.
    pub fn about<T>(&mut self, it: Option<Houses>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.it, it);
        let result = work(self);
        self.it = outer;
        result
    }

    /// Does some work for each house as `it`, but for those that `among` rules out in every lane.
    pub fn for_each_house<T: Copy>(
        &mut self,
        among: &[Value],
        otherwise: T,
        mut work: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let one = |(it, &may_be)| match may_be == NO {
            true => Some(otherwise),
            false => self.about(Some(self.fixed(HouseSet::one(it))), &mut work),
        };
        (0..).zip(among).map(one).collect()
    }

    pub fn who(&mut self, who: &Who) -> Option<Player> {
        let (is_anyone, is_opponent) = match who {
            Who::Is(None) => (NO, NO),
            Who::Is(Some(Seat::South)) => (YES, NO),
            Who::Is(Some(Seat::North)) => (YES, YES),
            Who::Is(Some(_)) | Who::Chosen => return None,
            Who::OpponentOf(other) => (self.who(other)?.is_anyone, self.sides(other)?[0]),
            Who::Owner(spot) => {
                let house = self.house(spot)?;
                let is_there =
                    if *spot == Spot::It { YES } else { self.graph.fold(Binary::Or, house.clone()) };
                (is_there, self.graph.gather(&house, &self.plane(plane::NORTH_OWNS)))
            }
            Who::Claimant(spot) => {
                let house = self.house(spot)?;
                [plane::CLAIMED, plane::NORTH_CLAIMS]
                    .map(|it| self.graph.gather(&house, &self.plane(it)))
                    .into()
            }
            Who::Capturer => (YES, self.graph.xor(self.get(self.layout.north_captured?), self.is_north())),
            Who::LastMover => (YES, self.graph.xor(self.get(self.layout.north_moved?), self.is_north())),
            Who::Starter => (YES, self.graph.xor(self.get(self.layout.north_started?), self.is_north())),
            Who::Winner => {
                let [mover, opponent] = self.by_seat(self.layout.winners?.map(|row| self.get(row)));
                (self.graph.or(mover, opponent), opponent)
            }
            Who::Leader | Who::Trailer => {
                let [ours, theirs] = self.standing(false)?;
                (
                    self.graph.xor(ours, theirs),
                    self.graph.not(if *who == Who::Leader { ours } else { theirs }),
                )
            }
        };
        Some(Player { is_anyone, is_opponent })
    }

    /// Whether a player is the mover, and whether the opponent.
    pub fn sides(&mut self, who: &Who) -> Option<[Value; 2]> {
        let Player { is_anyone, is_opponent } = self.who(who)?;
        Some([self.graph.and_not(is_anyone, is_opponent), is_opponent])
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    pub fn holds(&mut self, condition: &Cond) -> Option<Value> {
        Some(match condition {
            Cond::Constant(holds) => byte(usize::from(*holds) * 255),
            Cond::Not(inner) => {
                let holds = self.holds(inner)?;
                self.graph.not(holds)
            }
            Cond::All(_) | Cond::Any(_) => {
                Some(self.may_hold(condition)).filter(|(_, is_exact)| *is_exact)?.0
            }
            Cond::In(spot, Set::Filter(filter)) => self.passes(spot, filter)?,
            Cond::In(spot, set) => {
                let (house, set) = (self.house(spot)?, self.houses(set)?);
                self.graph.gather(&house, &set)
            }
            Cond::Exists(set) => {
                let houses = self.houses(set)?;
                self.graph.fold(Binary::Or, houses)
            }
            Cond::Between(Num::Fact(fact), low, high)
                if let Some((row, most, least)) = self.count_for(*fact)
                    && most > MOST_IN_A_BYTE =>
            {
                let [from, past] = [i64::from(*low), i64::from(*high) + 1]
                    .map(|edge| self.has_counted(row, edge - i64::from(least)));
                self.graph.and_not(from, past)
            }
            Cond::Between(number, low, high) => {
                let number = self.number(number)?;
                self.is(number, |number| (i64::from(*low)..=i64::from(*high)).contains(&number))?
            }
            Cond::Test(number, test) => {
                let number = self.number(number)?;
                self.test(number, test)?
            }
            Cond::SamePlayer(one, other) => {
                let (one, other) = (self.sides(one)?, self.sides(other)?);
                let are_alike = self.graph.zip(Binary::Equal, &one, &other);
                self.graph.fold(Binary::And, are_alike)
            }
            Cond::Answered(word) => self.graph.equal(self.get(row::WORD), Value::Constant(*word)),
            Cond::At(slot) => self.is_at(self.get(row::AT), usize::from(*slot)),
            Cond::Sowing(Direction::Clockwise) => self.get(row::IS_CLOCKWISE),
            Cond::Sowing(Direction::Counterclockwise) => self.graph.not(self.get(row::IS_CLOCKWISE)),
            Cond::After(horizon, wanted) => self
                .look_ahead()
                .filter(|it| it.horizon == *horizon && *it.wanted == **wanted)
                .and(self.foreseen)?,
            Cond::Before(memory) => {
                // It must be known as a move begins, where less is constant than may be here.
                Position::new(self.game, self.plan, self.layout).holds(&self.side.memories[*memory])?;
                self.get(row::FIRST_MEMORY + *memory as Row)
            }
            _ => return None,
        })
    }

    pub fn seeds_at(&mut self, spot: &Spot) -> Option<Value> {
        if *spot == Spot::This {
            return Some(self.here());
        }
        let (house, counts) = (self.house(spot)?, self.counts());
        Some(self.graph.gather(&house, &counts))
    }

    pub fn has_count(&mut self, count: Value, counts: CountSet) -> Option<Value> {
        self.graph.test(count, self.most_seeds(), |count| counts.has(count.into()))
    }

    /// The houses that pass a filter, leaving counts aside.
    pub fn placed(&mut self, filter: &Filter) -> Houses {
        (0..plane::COUNT).fold(self.fixed(filter.within), |mut houses, plane| {
            for (bits, op) in [(filter.with, Binary::And), (filter.without, Binary::AndNot)] {
                if bits >> plane & 1 == 1 {
                    houses = self.graph.zip(op, &houses, &self.plane(plane));
                }
            }
            houses
        })
    }

    fn passes(&mut self, spot: &Spot, filter: &Filter) -> Option<Value> {
        let (house, placed) = (self.house(spot)?, self.placed(filter));
        let is_fixed =
            *spot == Spot::This && placed.iter().all(|is_placed| matches!(is_placed, Value::Constant(_)));
        let (track, at) = (self.track, self.get(row::AT));
        let is_placed_at = |place: u8| placed.get(usize::from(track.slots[usize::from(place)])) == Some(&YES);
        let by_place = is_fixed.then(|| self.graph.test(at, track.length as u8 - 1, is_placed_at)).flatten();
        let is_placed = by_place.unwrap_or_else(|| self.graph.gather(&house, &placed));
        let count = self.seeds_at(spot)?;
        let has_count = self.has_count(count, filter.counts)?;
        Some(self.graph.and(is_placed, has_count))
    }

    pub fn house(&mut self, spot: &Spot) -> Option<Houses> {
        match spot {
            Spot::This => {
                let (house, within) = (self.house_at(self.get(row::AT)), self.fixed(self.here_within));
                Some(self.graph.zip(Binary::And, &house, &within))
            }
            Spot::Origin => Some(self.house_at(self.get(row::ORIGIN))),
            Spot::Base => Some(self.house_at(self.get(row::BASE))),
            Spot::Related(relation, of) => {
                let slots = self.slots(of)?;
                self.related(*relation, slots)
            }
            Spot::Chosen => Some(self.house_numbered(self.get(row::CHOSEN), &self.may_be_chosen.clone())),
            Spot::It => self.it.clone(),
            Spot::Fixed(house) => Some(self.fixed(HouseSet::one(*house))),
            Spot::First(set) => self.end_of(set, false, byte(1)),
        }
    }

    /// Like `house`, with the two stores after the houses, since a step along the path can start from one.
    fn slots(&mut self, spot: &Spot) -> Option<Vec<Value>> {
        let place =
            [(Spot::This, row::AT), (Spot::Base, row::BASE)].into_iter().find(|(known, _)| known == spot);
        let stores = [0, 1].map(|store| {
            place.as_ref().map_or(NO, |(_, place)| self.is_at(self.get(*place), self.layout.houses + store))
        });
        Some([self.house(spot)?, stores.to_vec()].concat())
    }

    fn related(&mut self, relation: Relation, slots: Vec<Value>) -> Option<Houses> {
        let (geometry, count) = (&self.plan.geometry, self.layout.houses);
        let mut houses = vec![NO; count];
        match (relation, geometry.table(relation)) {
            (_, Some(table)) => {
                for (house, &other) in
                    table.iter().enumerate().take(count).filter(|(_, other)| **other != NOWHERE)
                {
                    houses[usize::from(other)] = self.graph.or(houses[usize::from(other)], slots[house]);
                }
            }
            (Relation::InLine, _) => {
                for (house, column) in houses.iter_mut().zip(&geometry.columns) {
                    *house =
                        self.graph.fold(Binary::Or, column.iter().map(|other| slots[usize::from(other)]));
                }
            }
            (Relation::After | Relation::Before, _) => {
                houses = self.along_the_path(relation == Relation::Before, &slots, None)
            }
            (Relation::Reached(direction), _) => return self.reached(direction, &slots[..count]),
            _ => return None,
        }
        Some(houses)
    }

    /// Where the last seeds of some houses would fall, if they are on a path where every stop takes one.
    fn reached(&mut self, direction: Option<Direction>, from: &[Value]) -> Option<Houses> {
        let is_plain =
            self.side.skip_watch.is_idle && self.side.leaves.is_empty() && !self.game.sows_stores();
        let is_clockwise = direction.map_or(self.get(row::IS_CLOCKWISE), |way| byte(way as usize * 255));
        let (counts, ring, mut reached) = (self.counts(), self.track.length, vec![NO; from.len()]);
        for (house, &is_from) in from.iter().enumerate().filter(|(_, is_from)| **is_from != NO) {
            // Off the mover's path, it is the owner's that counts.
            let is_theirs = self.plane(plane::NORTH_OWNS)[house] == YES;
            let mut tracks =
                self.plan.sides.iter().take(1 + usize::from(is_theirs)).map(|side| &side.tracks[0]);
            let track = tracks.find(|track| is_plain && track.places[house] != NOWHERE)?;
            let (seeds, ring_size) =
                (Number::up_to(self.most_seeds(), counts[house]), Number::constant(ring as u8));
            let steps = self.arithmetic(Operator::Remainder, seeds, ring_size)?;
            let steps = self.clamped(steps);
            let back = self.graph.subtract(byte(ring), steps);
            let back = self.graph.select(is_clockwise, steps, back);
            let (last, is_empty) = (
                self.graph.subtract(byte(track.places[house].into()), back),
                self.graph.equal(counts[house], NO),
            );
            let (last, sets_out) = (self.graph.wrap(last, byte(ring)), self.graph.and_not(is_from, is_empty));
            let last = self.graph.select(sets_out, last, YES);
            for (place, &slot) in track.slots[..ring].iter().enumerate() {
                let is_here = self.graph.equal(last, byte(place));
                reached[usize::from(slot)] = self.graph.or(reached[usize::from(slot)], is_here);
            }
        }
        Some(reached)
    }

    /// The next open house after each of `from`; or, given `through`, the chain from there.
    fn along_the_path(&mut self, backwards: bool, from: &[Value], through: Option<&[Value]>) -> Houses {
        let is_clockwise = self.graph.xor(self.get(row::IS_CLOCKWISE), if backwards { YES } else { NO });
        let [counterclockwise, clockwise] =
            Direction::BOTH.map(|direction| self.one_way(direction, from, through));
        clockwise
            .into_iter()
            .zip(counterclockwise)
            .map(|(yes, no)| self.graph.select(is_clockwise, yes, no))
            .collect()
    }

    fn one_way(&mut self, direction: Direction, from: &[Value], through: Option<&[Value]>) -> Houses {
        let (track, closed) = (&self.side.tracks[direction as usize], self.plane(plane::CLOSED));
        let mut found = through
            .map_or(vec![NO; self.layout.houses], |through| self.graph.zip(Binary::And, from, through));
        // A token is carried twice round the path, so that it can cross the path's end.
        let mut token = NO;
        for slot in track.slots[..2 * track.length].iter().map(|&slot| usize::from(slot)) {
            let is_jumped = closed.get(slot).copied().unwrap_or(YES);
            let (arrives, is_source) =
                (self.graph.and_not(token, is_jumped), from.get(slot).copied().unwrap_or(NO));
            let (is_found, sets_off) = match through {
                None => (arrives, is_source),
                Some(through) => {
                    let is_reached = self.graph.or(arrives, is_source);
                    let is_link = self.graph.and(is_reached, through.get(slot).copied().unwrap_or(NO));
                    (is_link, is_link)
                }
            };
            if let Some(house) = found.get_mut(slot) {
                *house = is_found;
            }
            let jumps = self.graph.and(token, is_jumped);
            token = self.graph.or(jumps, sets_off);
        }
        found
    }

    /// The first or the last few of some houses. House order is known only within a side, unless South's is.
    fn end_of(&mut self, set: &Set, is_last: bool, count: Value) -> Option<Houses> {
        let (mut houses, mut seen) = (self.houses(set)?, NO);
        let is_one_sided = houses.chunks(houses.len() / 2).any(|side| side.iter().all(|&house| house == NO));
        for house in round_the_board(houses.len(), if is_last { houses.len() as u8 - 1 } else { 0 }, is_last)
        {
            let house = &mut houses[usize::from(house)];
            let is_late = self.graph.at_least(seen, count);
            (seen, *house) = (self.graph.subtract(seen, *house), self.graph.and_not(*house, is_late));
        }
        (is_one_sided || self.is_from_south).then_some(houses)
    }

    /// The houses whose number, of a list with one for each, passes a test.
    fn tested(&mut self, numbers: Vec<Value>, most: u8, test: &Test) -> Option<Houses> {
        numbers.into_iter().map(|number| self.test(Number::up_to(most, number), test)).collect()
    }

    pub fn houses(&mut self, set: &Set) -> Option<Houses> {
        let mut both = |op, parts: &[Set; 2]| {
            let (left, right) = (self.houses(&parts[0])?, self.houses(&parts[1])?);
            Some(self.graph.zip(op, &left, &right))
        };
        match set {
            Set::And(parts) if let Set::Where(condition) = &parts[1] => {
                let houses = self.houses(&parts[0])?;
                let passing = self.for_each_house(&houses, NO, |position| position.holds(condition))?;
                Some(self.graph.zip(Binary::And, &houses, &passing))
            }
            Set::And(parts) => both(Binary::And, parts),
            Set::Or(parts) => both(Binary::Or, parts),
            Set::Minus(parts) => both(Binary::AndNot, parts),
            Set::Filter(filter) => {
                let (placed, counts) = (self.placed(filter), self.counts());
                let holding: Houses = counts
                    .into_iter()
                    .map(|count| self.has_count(count, filter.counts))
                    .collect::<Option<_>>()?;
                Some(self.graph.zip(Binary::And, &placed, &holding))
            }
            Set::Holding(test) => {
                let counts = self.counts();
                self.tested(counts, self.most_seeds(), test)
            }
            Set::InPosition(test) => self.tested(self.positions(), u8::MAX, test),
            Set::Where(condition) => {
                self.for_each_house(&self.fixed(self.plan.houses), NO, |position| position.holds(condition))
            }
            Set::One(spot) => self.house(spot),
            Set::When(condition) => Some(vec![self.holds(condition)?; self.layout.houses]),
            Set::Related(relation, of) => {
                let of = self.houses(of)?;
                self.related(*relation, of)
            }
            Set::Chain { backwards, from, through } => {
                let (from, through) = (self.house(from)?, self.houses(through)?);
                Some(self.along_the_path(*backwards, &from, Some(&through)))
            }
            Set::End { last, count, of } => {
                let count = self.amount(count)?;
                self.end_of(of, *last, count)
            }
            Set::Run { count, from, backwards } => {
                let (count, mut houses) = (self.amount(count)?, vec![NO; self.layout.houses]);
                for (house, nth) in round_the_board(houses.len(), *from, *backwards).zip(1..) {
                    houses[usize::from(house)] = self.graph.at_least(count, byte(nth));
                }
                Some(houses)
            }
            Set::ByPlayer(who, sets) => {
                let [mover, opponent] = self.sides(who)?;
                let (ours, theirs) = (self.houses_in(&sets[0], mover)?, self.houses_in(&sets[1], opponent)?);
                Some(self.graph.zip(Binary::Or, &ours, &theirs))
            }
            Set::ChainEnd { last: false, count, backwards, from, through }
                if let Num::Constant(count @ ..=MOST_LINKS) = **count =>
            {
                let (mut reached, through) = (self.house(from)?, self.houses(through)?);
                let mut chain = vec![NO; through.len()];
                for _ in 0..count {
                    let link = self.graph.zip(Binary::And, &reached, &through);
                    (chain, reached) = (
                        self.graph.zip(Binary::Or, &chain, &link),
                        self.along_the_path(*backwards, &link, None),
                    );
                }
                Some(chain)
            }
            Set::ChainEnd { .. } => None,
        }
    }
}
