//! The actions that take seeds off the board.

use super::{
    graph::{Binary, NO, Value, YES},
    position::{Houses, Position, rules},
    rows::{handover, row},
};
use crate::{
    engine::plan::{Cond, Set, Spot, Who, plane},
    rules::{Moment, Seat},
};

impl Position<'_> {
    /// Takes up to `limit` seeds from each house. Gives their sum, and the part of it from `opponents` houses.
    pub fn take(
        &mut self,
        set: &Set,
        limit: Value,
        lanes: Value,
        opponents: Option<&[Value]>,
    ) -> Option<[Value; 2]> {
        let houses = self.houses(set)?;
        if *set == Set::One(Spot::This) {
            let count = self.here();
            let most = self.graph.min(count, limit);
            let (taken, is_opponents) =
                (self.graph.and(most, lanes), self.graph.gather(&houses, opponents.unwrap_or_default()));
            let left = self.graph.subtract(count, taken);
            self.set_here(left);
            return Some([taken, self.graph.and(taken, is_opponents)]);
        }
        let (houses, counts) = (self.graph.each(Binary::And, &houses, lanes), self.counts());
        let most = self.graph.each(Binary::Min, &counts, limit);
        let taken = self.graph.zip(Binary::And, &most, &houses);
        let left = if limit == YES {
            self.graph.zip(Binary::AndNot, &counts, &houses)
        } else {
            self.graph.zip(Binary::Subtract, &counts, &taken)
        };
        self.set_counts(&left);
        Some([
            self.graph.fold(Binary::Add, taken.clone()),
            self.graph.gather(&taken, opponents.unwrap_or_default()),
        ])
    }

    /// For a capture made house by house: the houses that someone gets, and those that the opponent does.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    pub fn captors(&self, by: &Who) -> Option<[Houses; 2]> {
        let all = |is_so| vec![if is_so { YES } else { NO }; self.layout.houses];
        match by {
            Who::Is(player) => Some([all(player.is_some()), all(*player == Some(Seat::North))]),
            Who::Owner(Spot::It) => Some([all(true), self.plane(plane::NORTH_OWNS)]),
            Who::Claimant(Spot::It) => Some([self.plane(plane::CLAIMED), self.plane(plane::NORTH_CLAIMS)]),
            _ => None,
        }
    }

    /// Gives the lanes in which something was captured.
    pub fn capture(&mut self, by: &Who, set: &Set, limit: Value, lanes: Value) -> Option<Value> {
        let [_, opponents] =
            self.captors(by).filter(|[anyones, _]| anyones.iter().all(|&house| house == YES))?;
        let [seeds, theirs] = self.take(set, limit, lanes, Some(&opponents))?;
        let Who::Is(player) = by else { return Some(self.credit(seeds, theirs, None)) };
        let (theirs, is_theirs) = if *player == Some(Seat::North) { (seeds, YES) } else { (NO, NO) };
        Some(self.credit(seeds, theirs, Some(is_theirs)))
    }

    /// Puts captured seeds in the stores: `theirs` of them in the opponent's. Gives the lanes that had any.
    pub fn credit(&mut self, seeds: Value, theirs: Value, is_theirs_last: Option<Value>) -> Value {
        let ours = self.graph.subtract(seeds, theirs);
        self.update(self.store(false), Binary::Add, ours);
        self.update(self.store(true), Binary::Add, theirs);
        self.update(row::CAPTURED, Binary::Add, seeds);
        let [has_any, we_have, they_have] = [seeds, ours, theirs].map(|seeds| {
            let is_none = self.graph.equal(seeds, NO);
            self.graph.not(is_none)
        });
        if let Some(north_captured) = self.layout.north_captured {
            let is_north = self.graph.xor(self.get(row::IS_NORTH), is_theirs_last.unwrap_or(they_have));
            self.set_where(has_any, north_captured, is_north);
            let is_order_unknown =
                if is_theirs_last.is_none() { self.graph.and(we_have, they_have) } else { NO };
            self.hand_over(is_order_unknown, handover::IN_MOVE);
        }
        has_any
    }

    pub fn unless_forfeit(
        &mut self,
        by: &Who,
        set: &Set,
        limit: Value,
        forfeit: &Cond,
        lanes: Value,
    ) -> Option<Value> {
        let before = self.now.clone();
        let is_forfeit = self.capture(by, set, limit, YES).and_then(|_| self.holds(forfeit));
        self.now = before;
        Some(self.graph.and_not(lanes, is_forfeit?))
    }

    /// The whole board, and the hand. Gives the lanes in which that was anything.
    pub fn capture_all(&mut self, by: &Who, lanes: Value) -> Option<Value> {
        let [mover, opponent] = self.who(by)?;
        let is_anyone = self.graph.or(mover, opponent);
        let (lanes, in_play) = (self.graph.and(lanes, is_anyone), self.in_play());
        let seeds = self.graph.and(in_play, lanes);
        let theirs = self.graph.and(seeds, opponent);
        let counts = self.counts();
        let counts = self.graph.each(Binary::AndNot, &counts, lanes);
        self.set_counts(&counts);
        self.update(row::HAND, Binary::AndNot, lanes);
        Some(self.credit(seeds, theirs, Some(opponent)))
    }

    /// Stops the lanes in which a capture has left at most `most` seeds, and gives them.
    pub fn stop_at_last_seeds(&mut self, has_captured: Value, most: u8) -> Value {
        let in_play = self.in_play();
        let is_few = self.graph.at_least(Value::Constant(most), in_play);
        let lanes = self.graph.and(has_captured, is_few);
        self.hand_over(lanes, handover::LAST_SEEDS);
        if self.has_later_rounds() {
            self.handed_over
                .extend(rules(&self.side.programs[Moment::Capture as usize]).map(|(rule, _)| rule));
        }
        lanes
    }
}
