//! The kernel that sows, and the program before it that finds the stops to skip.

use super::{
    extras::Extras,
    graph::{Binary, NO, Row, Value, YES, byte},
    kernels::{Catch, Fourfold, Sow, Stop},
    position::Position,
    rows::{handover, row},
};
use crate::{
    engine::plan::{self, Cond, Num, Op, Set, Spot, plane},
    rules::{Fact, Moment},
};

impl Position<'_> {
    /// Works out which stops are skipped, and gives the kernel. `None` if lanes cannot follow the `skip` lines.
    pub fn kernel(&mut self) -> Option<Sow> {
        let (layout, is_seed_by_seed) = (self.layout, self.layout.extras.contains(Extras::SEED_BY_SEED));
        let skips_base = self.skips_only_base() && !is_seed_by_seed;
        let skipped = if skips_base { vec![NO; self.track.length] } else { self.skipped_now()? };
        let has_no_room =
            self.graph.fold(Binary::And, skipped.iter().copied().chain([self.get(row::SOWING)]));
        self.hand_over(has_no_room, handover::IN_MOVE);
        self.update(row::SOWING, Binary::AndNot, has_no_room);

        let (catch, to_opponent) = self.catch().filter(|_| !is_seed_by_seed).unzip();
        let tells_of_seeds = layout.planes[plane::SOWN].is_some()
            || self.side.has_rules(Moment::Seed) && catch.is_none() && !is_seed_by_seed;
        let mut stops = Vec::new();
        for ((&slot, is_skipped), place) in self.track.slots.iter().zip(skipped).zip(0..) {
            let is_house = usize::from(slot) < layout.houses;
            let to_opponent = to_opponent.as_ref().and_then(|rows| *rows.get(usize::from(slot))?);
            let own_row = layout.skipped + Row::from(place);
            stops.push(Stop {
                seeds: layout.seeds + Row::from(slot),
                house_at: Fourfold::new(if is_house { place } else { u8::MAX - 1 }),
                catches_at: Fourfold::new(catch.zip(to_opponent).map_or(u8::MAX, |(catch, _)| catch.count)),
                to_opponent: to_opponent.unwrap_or(row::FALSE),
                is_skipped: self.row_with(is_skipped).unwrap_or_else(|| {
                    self.set(own_row, is_skipped);
                    own_row
                }),
                is_sown: tells_of_seeds.then_some(layout.sown + Row::from(place)),
            });
        }
        Some(Sow { stops, skips_base, is_seed_by_seed, catch })
    }

    /// A row that holds a mask already.
    fn row_with(&self, mask: Value) -> Option<Row> {
        let constants = [(NO, row::FALSE), (YES, row::TRUE)];
        constants
            .into_iter()
            .find_map(|(known, row)| (known == mask).then_some(row))
            .or(self.graph.row_of(mask))
    }

    /// The kernel's catch, if that is the rule for a seed, with a `to_opponent` row for each house that it covers.
    fn catch(&mut self) -> Option<(Catch, Vec<Option<Row>>)> {
        let plan::Catch { count, within, only_in_passing, by } = self.side.catch.as_ref()?;
        let [anyones, opponents] = self.steady_shares(by)?;
        let row = |house: usize| match within.has(house as u8) {
            true => self.row_with(opponents[house]).filter(|_| anyones[house] == YES).map(Some),
            false => Some(None),
        };
        let rows = (0..self.layout.houses).map(row).collect::<Option<_>>()?;
        Some((Catch { count: *count as u8, only_in_passing: *only_in_passing }, rows))
    }

    /// Whether the lap's own base is all that is ever skipped.
    fn skips_only_base(&self) -> bool {
        let has_one_lap = !self.game.relays();
        let skips = |spot| self.side.skip == Cond::In(Spot::This, Set::One(spot));
        let starts_in = |op: &Op| matches!(op, Op::SowOn { starting_in: true, .. });
        let early =
            [Moment::MoveBegins, Moment::LapBegins].map(|moment| &self.side.programs[moment as usize]);
        self.track.length > 1
            && !early.into_iter().flatten().any(|op| matches!(op, Op::SowOn { .. } | Op::Relay(_)))
            && !self.side.programs[Moment::LastSeed as usize].iter().any(starts_in)
            && (skips(Spot::Base) && self.track.length == self.track.houses.len()
                || skips(Spot::Origin) && has_one_lap)
    }

    /// Whether each place on the path is skipped, with the count in `HERE` taken into account.
    fn skipped_now(&mut self) -> Option<Vec<Value>> {
        let (before, stale) = (self.now.clone(), self.house_at(self.get(row::STALE_AT)));
        for (row, is_stale) in (self.layout.seeds..).zip(stale) {
            self.set_where(is_stale, row, self.get(row::HERE));
        }
        let (stops, is_seed_by_seed) =
            (0..self.track.length, self.layout.extras.contains(Extras::SEED_BY_SEED));
        let at_each_stop = |place| {
            self.set(row::AT, byte(place));
            self.holds(&self.side.skip)
        };
        let skipped =
            if is_seed_by_seed { stops.map(at_each_stop).collect() } else { self.skipped(&self.side.skip) };
        self.now = before;
        skipped
    }

    /// The same for a whole run of seeds, so the answer must not change as they fall.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn skipped(&mut self, condition: &Cond) -> Option<Vec<Value>> {
        let path = &self.track.slots[..self.track.length];
        let (parts, op, neutral) = match condition {
            Cond::All(parts) => (parts, Binary::And, YES),
            Cond::Any(parts) => (parts, Binary::Or, NO),
            Cond::At(slot) => return Some(path.iter().map(|it| if it == slot { YES } else { NO }).collect()),
            Cond::Constant(_)
            | Cond::Between(Num::Fact(Fact::MoveNumber | Fact::LapNumber | Fact::SeedsLifted), ..) => {
                return Some(vec![self.holds(condition)?; path.len()]);
            }
            Cond::In(Spot::This, set) if is_local(set) => {
                let houses = self.houses(set)?;
                return Some(
                    path.iter().map(|&slot| houses.get(usize::from(slot)).copied().unwrap_or(NO)).collect(),
                );
            }
            _ => return None,
        };
        parts.iter().try_fold(vec![neutral; path.len()], |all, part| {
            let part = self.skipped(part)?;
            Some(self.graph.zip(op, &all, &part))
        })
    }
}

/// Whether a house is in the set by its own state alone, as it was before the seed.
#[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
pub fn is_local(set: &Set) -> bool {
    match set {
        Set::Filter(filter) => (filter.with | filter.without) >> plane::SOWN & 1 == 0,
        Set::One(spot) => matches!(spot, Spot::Origin | Spot::Base),
        Set::And(parts) | Set::Or(parts) | Set::Minus(parts) => parts.iter().all(is_local),
        _ => false,
    }
}
