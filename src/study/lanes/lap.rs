//! The program that sows. One run drops seeds at most once round the path, so no house gets two.

use super::{
    graph::{Binary, NO, Row, Value, YES, byte},
    kernels::{Catch, Sow, Stop},
    position::{Houses, Position, rules},
    rows::{handover, row},
};
use crate::{
    engine::{
        plan,
        plan::{Cond, CountSet, Filter, Num, Op, Pile, Set, Spot, plane},
    },
    rules::{Fact, Moment},
};

/// A longer relay goes to the one-game engine, which can tell whether it ends.
const MOST_LAPS: u32 = 200;

/// The slots that got a seed, and those of them that did not get the last.
struct Fallen {
    any: Vec<Value>,
    passing: Vec<Value>,
}

impl Position<'_> {
    /// The kernel for these rules, if they are plain enough to have one.
    pub fn kernel(&mut self) -> Option<Sow> {
        let (skips_base, layout) = (self.skips_only_base(), self.layout);
        if !skips_base && self.side.skip != Cond::Constant(false) || layout.planes[plane::SOWN].is_some() {
            return None;
        }
        let (mut catch, mut to_opponent) = (None, vec![None; layout.houses + 2]);
        if self.side.has_rules(Moment::Seed) {
            let plan::Catch { count, within, only_in_passing, by } = self.side.catch.as_ref()?;
            let [anyones, opponents] = self.captors(by)?;
            for house in within.iter().map(usize::from) {
                to_opponent[house] = Some(match opponents[house] {
                    _ if anyones[house] != YES => return None,
                    NO => row::FALSE,
                    YES => row::TRUE,
                    Value::Node(_) => layout.planes[plane::NORTH_OWNS]? + house as Row,
                    Value::Constant(_) => return None,
                });
            }
            catch = Some(Catch { count: *count as u8, only_in_passing: *only_in_passing });
        }
        let stop = |(&slot, place): (&u8, u8)| {
            let store = Stop::plain(layout.seeds + Row::from(slot));
            match (usize::from(slot) < layout.houses, catch.zip(to_opponent[usize::from(slot)])) {
                (false, _) => store,
                (true, None) => Stop { house_at: place, ..store },
                (true, Some((catch, to_opponent))) => {
                    Stop { house_at: place, catches_at: catch.count, to_opponent, ..store }
                }
            }
        };
        let stops = self.track.slots[..self.track.length].iter().zip(0..).map(stop).collect();
        Some(Sow { stops, skips_base, catch })
    }

    /// What follows the kernel, or the whole lap if there is none. `None` if lanes cannot follow the `skip` lines.
    pub fn lap(&mut self, kernel: Option<&Sow>) -> Option<()> {
        let mut sowing = self.get(row::SOWING);
        if let Some(kernel) = kernel {
            self.take_up_here(false);
            if let Some(catch) = kernel.catch {
                let [seeds, theirs] = [row::CAUGHT, row::CAUGHT_BY_OPPONENT]
                    .map(|houses| self.graph.times(self.get(houses), catch.count));
                let last = self.graph.and(self.get(row::CAUGHT_LAST), byte(1));
                let is_theirs_last = self.graph.equal(last, byte(1));
                let has_captured = self.credit(seeds, theirs, Some(is_theirs_last));
                let stopped = self.after_catches(has_captured, catch.count);
                sowing = self.graph.and_not(sowing, stopped);
            }
        } else {
            let fallen = self.drop_seeds(sowing)?;
            self.paint(plane::SOWN, &fallen.any, true);
            self.rules_for_each_seed(&fallen);
        }

        let hand = self.get(row::HAND);
        let is_empty_handed = self.graph.equal(hand, NO);
        let landed = self.graph.and(sowing, is_empty_handed);
        let next_base = self.run(Moment::LastSeed, landed).next_base;
        let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
        let (ends, relays) =
            (self.graph.and(landed, is_empty_handed), self.graph.and_not(landed, is_empty_handed));
        if self.game.relays() {
            self.set_where(relays, row::AT, next_base);
            self.begin_lap(relays);
            let is_too_long = self
                .graph
                .at_least(self.get(row::LAP), byte(self.plan.lap_limit.min(MOST_LAPS) as usize + 1));
            let is_too_long = self.graph.and(is_too_long, relays);
            self.hand_over(is_too_long, handover::IN_MOVE);
        }

        let sowing = self.graph.and_not(sowing, ends);
        let (sowing, ends) = (self.still_in_lanes(sowing), self.still_in_lanes(ends));
        self.set(row::SOWING, sowing);
        self.update(row::ENDED, Binary::Or, ends);
        Some(())
    }

    pub fn begin_lap(&mut self, lanes: Value) {
        self.set_where(lanes, row::BASE, self.get(row::AT));
        self.set_where(lanes, row::SOWN, self.get(row::HAND));
        self.update(row::LAP, Binary::Subtract, lanes);
    }

    /// Whether the lap's own base is all that is ever skipped.
    fn skips_only_base(&self) -> bool {
        let has_one_lap = !self.game.relays();
        let skips = |spot| self.side.skip == Cond::In(Spot::This, Set::One(spot));
        self.track.length > 1
            && (skips(Spot::Base) && self.track.length == self.track.houses.len()
                || skips(Spot::Origin) && has_one_lap)
    }

    /// Whether each place on the path is skipped. The answer must not change as the seeds fall.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn skipped(&mut self, condition: &Cond) -> Option<Vec<Value>> {
        let path = &self.track.slots[..self.track.length];
        let (parts, op, neutral) = match condition {
            Cond::All(parts) => (parts, Binary::And, YES),
            Cond::Any(parts) => (parts, Binary::Or, NO),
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

    fn drop_seeds(&mut self, sowing: Value) -> Option<Fallen> {
        let (length, skips_base) = (self.track.length, self.skips_only_base());
        let skipped = if skips_base { vec![NO; length] } else { self.skipped(&self.side.skip)? };
        let is_steady = skipped.iter().all(|&is_skipped| is_skipped == NO);
        let (at, is_clockwise) = (self.get(row::AT), self.get(row::IS_CLOCKWISE));

        // A place's rank is how many places before it take seeds; distances are differences of ranks.
        let (mut ranks, mut ring) = (Vec::new(), NO);
        for &is_skipped in &skipped {
            ranks.push(ring);
            let takes_seeds = self.graph.not(is_skipped);
            ring = self.graph.subtract(ring, takes_seeds);
        }
        let is_at: Vec<_> = (0..length).map(|place| self.graph.equal(at, byte(place))).collect();
        let (rank, is_on_skipped) = if is_steady {
            (at, NO)
        } else {
            (self.graph.gather(&is_at, &ranks), self.graph.gather(&is_at, &skipped))
        };
        let behind = self.graph.not(rank);
        let behind = self.graph.subtract(behind, is_on_skipped);
        let offset = self.graph.select(is_clockwise, rank, behind);
        let has_no_room = self.graph.equal(ring, NO);
        let has_no_room = self.graph.and(has_no_room, sowing);
        self.hand_over(has_no_room, handover::IN_MOVE);

        let room = self.graph.subtract(ring, byte(skips_base.into()));
        let seeds = self.graph.min(self.get(row::HAND), room);
        let seeds = self.graph.and(seeds, sowing);
        self.update(row::HAND, Binary::Subtract, seeds);
        let is_last_run = self.graph.equal(self.get(row::HAND), NO);
        let is_last_run = self.graph.and(is_last_run, sowing);
        let (passing_seeds, last) = (self.graph.add(seeds, is_last_run), self.graph.add(seeds, YES));

        let slots = self.layout.houses + 2;
        let (mut fallen, mut next_at) = (Fallen { any: vec![NO; slots], passing: vec![NO; slots] }, NO);
        for (place, slot) in self.track.slots[..length].iter().map(|&slot| usize::from(slot)).enumerate() {
            let signed_rank = self.graph.xor(ranks[place], is_clockwise);
            let distance = self.graph.add(signed_rank, offset);
            let distance = self.graph.wrap(distance, ring);
            let distance = self.graph.or(distance, skipped[place]);
            let [is_missed, is_not_passed] =
                [seeds, passing_seeds].map(|seeds| self.graph.at_least(distance, seeds));
            (fallen.any[slot], fallen.passing[slot]) =
                (self.graph.not(is_missed), self.graph.not(is_not_passed));
            self.update(self.layout.seeds + slot as Row, Binary::Subtract, fallen.any[slot]);
            let is_last = self.graph.equal(distance, last);
            let place = self.graph.and(is_last, byte(place));
            next_at = self.graph.add(next_at, place);
        }
        if is_steady {
            let back = self.graph.subtract(ring, seeds);
            let back = self.graph.select(is_clockwise, seeds, back);
            let place = self.graph.subtract(at, back);
            next_at = self.graph.wrap(place, ring);
        }
        // Round to the skipped base, and on from there in the next run.
        self.set_where(if skips_base { is_last_run } else { sowing }, row::AT, next_at);
        Some(fallen)
    }

    /// Rules that only empty the house that a seed fell in are run for all houses at once. Others hand the move over.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn rules_for_each_seed(&mut self, fallen: &Fallen) {
        let program = &self.side.programs[Moment::Seed as usize];
        for (at, op) in program.iter().enumerate() {
            let Op::Rule { rule, when, otherwise } = op else { continue };
            // Rule by rule is not seed by seed, so a second rule could get wrong who captured last.
            let mut is_exact = at == 0 || !self.plan.tracks.capturer;
            let (mut filter, mut slots) = (None, &fallen.any);
            for part in when.conjuncts() {
                match part {
                    Cond::In(Spot::This, set @ Set::Filter(only)) if is_local(set) => filter = Some(*only),
                    _ if part.is_passing() => slots = &fallen.passing,
                    _ => is_exact = false,
                }
            }
            let passes = filter.and_then(|filter| self.houses(&Set::Filter(filter)));
            let fires =
                passes.as_ref().map_or(slots.clone(), |passes| self.graph.zip(Binary::And, slots, passes));
            let body = &program[at + 1..*otherwise];
            let done = filter
                .filter(|_| is_exact && passes.is_some())
                .and_then(|filter| self.empty_each(body, &fires, filter));
            if done.is_none() {
                let fires = self.graph.fold(Binary::Or, fires);
                self.give_up(*rule, fires);
            }
        }
    }

    fn empty_each(&mut self, body: &[Op], houses: &Houses, filter: Filter) -> Option<()> {
        match body {
            [Op::Transfer { from: Pile::Houses(Set::One(Spot::This)), to: Pile::Away, limit: None }]
                if !self.side.has_rules(Moment::Capture) =>
            {
                let seeds = self.seeds_in(houses, filter.counts);
                self.update(self.layout.total?, Binary::Subtract, seeds);
                self.clear(houses);
            }
            _ => {
                let (by, Set::One(Spot::This)) = plan::only_captures(body)? else { return None };
                let [anyones, opponents] = self.captors(by)?;
                let houses = self.graph.zip(Binary::And, houses, &anyones);
                let theirs = self.graph.zip(Binary::And, &houses, &opponents);
                let ours = self.graph.zip(Binary::AndNot, &houses, &opponents);
                let [ours, theirs] = [ours, theirs].map(|houses| self.seeds_in(&houses, filter.counts));
                let seeds = self.graph.add(ours, theirs);
                let has_captured = self.credit(seeds, theirs, None);
                self.clear(&houses);
                self.after_captures_in_passing(has_captured);
            }
        }
        Some(())
    }

    /// The seeds in houses that are known to hold one of `counts`.
    fn seeds_in(&mut self, houses: &[Value], counts: CountSet) -> Value {
        if let Some(only) = counts.only() {
            let houses = self.graph.count(houses);
            return self.graph.times(houses, only as u8);
        }
        let counts = self.counts();
        self.graph.gather(houses, &counts)
    }

    fn clear(&mut self, houses: &[Value]) {
        let counts = self.counts();
        let counts = self.graph.zip(Binary::AndNot, &counts, houses);
        self.set_counts(&counts);
    }

    /// Gives the lanes that a rule for a capture stops, after the kernel has caught `each` seeds at a time.
    fn after_catches(&mut self, has_captured: Value, each: u8) -> Value {
        // Seeds that fell in a store after the catch would have been among the last.
        let Some(most) = self.last_seeds().filter(|_| self.track.length == self.track.houses.len()) else {
            self.after_captures_in_passing(has_captured);
            return NO;
        };
        let (in_play, stopped) = (self.in_play(), self.stop_at_last_seeds(has_captured, most));
        if let Some(before_last) = most.checked_sub(each) {
            let was_sooner = self.graph.at_least(Value::Constant(before_last), in_play);
            let was_sooner = self.graph.and(was_sooner, stopped);
            self.hand_over(was_sooner, handover::IN_MOVE);
        }
        stopped
    }

    /// The positions between one capture and the next are never seen. But seeds only leave play, so a
    /// rule that wants few of them cannot have fired unless there are that few now.
    fn after_captures_in_passing(&mut self, has_captured: Value) {
        for (rule, when) in rules(&self.side.programs[Moment::Capture as usize]) {
            let most = plan::most_in_play(when).clamp(0, 255);
            let in_play = self.in_play();
            let is_few = self.graph.at_least(byte(most as usize), in_play);
            let fires = self.graph.and(has_captured, is_few);
            self.give_up(rule, fires);
        }
    }
}

/// Whether a house is in the set by its own state alone, as it was before the seed.
#[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
fn is_local(set: &Set) -> bool {
    match set {
        Set::Filter(filter) => (filter.with | filter.without) >> plane::SOWN & 1 == 0,
        Set::One(spot) => matches!(spot, Spot::Origin | Spot::Base),
        Set::And(parts) | Set::Or(parts) | Set::Minus(parts) => parts.iter().all(is_local),
        _ => false,
    }
}
