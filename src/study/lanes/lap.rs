//! The program that follows the kernel that sows, and plays the rules for the seeds.

use super::{
    extras::Extras,
    graph::{Binary, NO, Value, byte},
    kernels::{Pick, Sow},
    position::{Houses, Position, asks, rules},
    rows::{handover, row},
    skips::is_local,
    trials::LookAhead,
};
use crate::{
    engine::{
        plan,
        plan::{Cond, CountSet, FIRST_CHECKPOINT, Filter, Op, Pile, Set, Spot, Who, plane},
    },
    rules::{Horizon, Moment, Reads},
};

/// Unless lanes watch it, a longer relay goes to the one-game engine, which can tell whether it ends.
const MOST_LAPS: u32 = 200;

/// The slots that got a seed, and those of them that did not get the last.
struct Fallen {
    any: Vec<Value>,
    passing: Vec<Value>,
}

impl Position<'_> {
    /// Who gets each house, if that cannot change as the seeds fall.
    pub fn steady_shares(&mut self, by: &Who) -> Option<[Houses; 2]> {
        let is_steady = matches!(by, Who::Is(_) | Who::Owner(Spot::It) | Who::Claimant(Spot::It));
        self.shares(by).filter(|_| is_steady)
    }

    /// What follows the kernel. Gives the kernel that picks an answer, if the rules can ask a question.
    pub fn lap(&mut self, kernel: &Sow) -> Option<Pick> {
        let (mut sowing, rows) = (self.get(row::SOWING), self.layout.questions[0]);
        self.take_up_here(false);
        let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
        let fallen = self.fallen(kernel, is_empty_handed);
        self.paint(plane::SOWN, &fallen.any, true);
        let answered =
            if asks(&self.side.programs[Moment::LastSeed as usize]) { self.get(rows.is_asking) } else { NO };
        for (row, value) in [(row::NEXT_BASE, self.get(row::AT)), (row::STARTING_IN, NO)] {
            let value = self.graph.select(answered, self.get(row), value);
            self.set(row, value);
        }
        if let Some(catch) = kernel.catch {
            let [seeds, theirs] = [row::CAUGHT, row::CAUGHT_BY_OPPONENT]
                .map(|houses| self.graph.times(self.get(houses), catch.count));
            let last = self.graph.and(self.get(row::CAUGHT_LAST), byte(1));
            let is_theirs_last = self.graph.equal(last, byte(1));
            let has_captured = self.credit(seeds, theirs, Some(is_theirs_last));
            let stopped = self.after_catches(has_captured, catch.count);
            sowing = self.graph.and_not(sowing, stopped);
        } else if kernel.is_seed_by_seed {
            sowing = self.rules_for_one_seed(sowing);
        } else {
            self.rules_for_each_seed(&fallen);
        }

        let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
        let landed = self.graph.and(sowing, is_empty_handed);
        let looks_no_further =
            matches!(self.look_ahead(), Some(LookAhead { horizon: Horizon::FirstLap, .. }));
        let played = if looks_no_further { self.cut_short(landed) } else { landed };
        self.question_rows = Some(rows);
        let ends = self.run(Moment::LastSeed, played).ends;
        self.question_rows = None;
        let stopped = self.stop_at_ends(ends);
        self.put_down(stopped);
        let asked_in_trial = self.graph.and(self.offered.lanes, self.trying());
        self.hand_over(asked_in_trial, handover::IN_MOVE);

        let [sowing, landed] = [sowing, landed].map(|lanes| {
            let lanes = self.graph.or(lanes, answered);
            self.graph.and_not(lanes, self.offered.lanes)
        });
        let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
        let is_over = self.graph.or(is_empty_handed, self.is_cut_short());
        let (ends, relays) = (self.graph.and(landed, is_over), self.graph.and_not(landed, is_over));
        if self.game.relays() {
            self.relay(relays);
        }
        let sowing = self.graph.and_not(sowing, ends);
        let (sowing, ends) = (self.still_in_lanes(sowing), self.still_in_lanes(ends));
        self.set(row::SOWING, sowing);
        self.update(row::ENDED, Binary::Or, ends);
        self.question_rows = Some(rows);
        self.put_questions()
    }

    /// For the one seed that has fallen in "the house". Gives the lanes that play on.
    fn rules_for_one_seed(&mut self, lanes: Value) -> Value {
        let unsteered = self.get(row::NEXT_BASE);
        self.run(Moment::Seed, lanes);
        if self.get(row::NEXT_BASE) != unsteered {
            let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
            let goes_on = self.graph.and_not(lanes, is_empty_handed);
            self.set_where(goes_on, row::AT, self.get(row::NEXT_BASE));
            self.step_back(goes_on);
        }
        self.still_in_lanes(lanes)
    }

    /// The houses that the kernel has just sown, if it tells of them.
    fn fallen(&mut self, kernel: &Sow, is_empty_handed: Value) -> Fallen {
        let mut any = vec![NO; self.layout.houses + 2];
        for (stop, &slot) in kernel.stops.iter().zip(&self.track.slots) {
            any[usize::from(slot)] = stop.is_sown.map_or(NO, |row| self.get(row));
        }
        let passing = |(slot, &is_sown)| {
            let is_here = self.is_at(self.get(row::AT), slot);
            let is_last = self.graph.and(is_here, is_empty_handed);
            self.graph.and_not(is_sown, is_last)
        };
        Fallen { passing: any.iter().enumerate().map(passing).collect(), any }
    }

    fn relay(&mut self, lanes: Value) {
        self.begin_lap(lanes);
        let is_watched = self.layout.extras.contains(Extras::LONG_RELAYS);
        let late = if is_watched { FIRST_CHECKPOINT } else { self.plan.lap_limit.min(MOST_LAPS) + 1 };
        let is_late = self.graph.at_least(self.get(row::LAP), byte(late as usize));
        let is_late = self.graph.and(is_late, lanes);
        if is_watched {
            let is_late = self.still_in_lanes(is_late);
            self.set(row::IS_LATE_LAP, is_late);
        } else {
            self.hand_over(is_late, handover::IN_MOVE);
        }
    }

    /// Ends the moves whose relay is endless. If `lap` leaves the row of "the house" stale, so does this.
    pub fn end_relays(&mut self, is_stale: bool) {
        if is_stale {
            self.take_up_here(true);
        }
        let lanes = self.get(row::IS_ENDLESS);
        self.update(row::NEVER_ENDS, Binary::Or, lanes);
        let played = self.cut_short(lanes);
        self.set_where(played, row::AT, self.get(row::BASE));
        self.put_down(played);
        let run = self.run(Moment::Endless, played);
        let has_no_rule = self.graph.and_not(played, run.fired);
        self.hand_over(has_no_rule, handover::IN_MOVE);
        self.stop_at_ends(run.ends);
        let ended = self.still_in_lanes(lanes);
        self.update(row::ENDED, Binary::Or, ended);
        self.update(row::SOWING, Binary::AndNot, lanes);
        if is_stale {
            let count = self.here();
            self.set_here(count);
            self.leave_here_to_kernel();
        }
    }

    /// From `NEXT_BASE`.
    pub fn begin_lap(&mut self, lanes: Value) {
        let base = self.get(row::NEXT_BASE);
        self.set_where(lanes, row::AT, base);
        self.set_where(lanes, row::BASE, self.get(row::AT));
        self.set_where(lanes, row::SOWN, self.get(row::HAND));
        self.update(row::LAP, Binary::Subtract, lanes);
        let fired = self.run(Moment::LapBegins, lanes).fired;
        self.hand_over_empty_handed(fired);
        if self.get(row::NEXT_BASE) != base {
            self.set_where(lanes, row::AT, self.get(row::NEXT_BASE));
        }
        self.step_back(lanes);
    }

    /// Sowing that is to start in a house goes on from the stop before it.
    fn step_back(&mut self, lanes: Value) {
        let ring = byte(self.track.length);
        let step = self.graph.select(self.get(row::IS_CLOCKWISE), byte(self.track.length - 1), byte(1));
        let place = self.graph.subtract(self.get(row::AT), step);
        let (place, lanes) =
            (self.graph.wrap(place, ring), self.graph.and(lanes, self.get(row::STARTING_IN)));
        self.set_where(lanes, row::AT, place);
    }

    pub fn hand_over_empty_handed(&mut self, lanes: Value) {
        let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
        let has_nothing = self.graph.and(is_empty_handed, lanes);
        self.hand_over(has_nothing, handover::IN_MOVE);
    }

    /// Rules that only empty or mark the house that a seed fell in are run for all houses at once. Others hand the move over.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn rules_for_each_seed(&mut self, fallen: &Fallen) {
        let program = &self.side.programs[Moment::Seed as usize];
        for (at, op) in program.iter().enumerate() {
            let Op::Rule { rule, when, otherwise } = op else { continue };
            // Rule by rule is not seed by seed, so a second rule could get wrong who captured last.
            let mut is_exact = at == 0 || !self.plan.tracks.capturer;
            is_exact &= !self.game.rules[*rule].reads().contains(Reads::THAT);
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
                .and_then(|filter| self.do_for_each(body, &fires, filter));
            if done.is_none() {
                let fires = self.graph.fold(Binary::Or, fires);
                self.give_up(*rule, fires);
            }
        }
    }

    fn do_for_each(&mut self, body: &[Op], houses: &Houses, filter: Filter) -> Option<()> {
        match body {
            [Op::Transfer { from: Pile::Houses(Set::One(Spot::This)), to: Pile::Away, limit: None }]
                if !self.side.has_rules(Moment::Capture) =>
            {
                let seeds = self.seeds_in(houses, filter.counts);
                self.update(self.layout.total?, Binary::Subtract, seeds);
                self.clear(houses);
            }
            [Op::Paint { plane: plane @ plane::FIRST_MARK.., houses: Set::One(Spot::This), on }] => {
                self.paint(*plane, houses, *on)
            }
            _ => {
                let (by, Set::One(Spot::This)) = plan::only_captures(body)? else { return None };
                let [anyones, opponents] = self.steady_shares(by)?;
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
