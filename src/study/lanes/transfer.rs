//! The actions that move seeds about, other than by sowing.

use super::{
    evaluate::Player,
    graph::{Binary, NO, Row, Value, YES, byte},
    position::{Houses, Position},
    rows::{handover, row},
};
use crate::{
    engine::{
        plan::{Cond, Pile, Set, Spot, Who},
        round_the_board,
    },
    rules::Seat,
};

impl Position<'_> {
    /// Takes up to `limit` seeds from each house, and gives their sum.
    pub fn take(&mut self, set: &Set, limit: Value, lanes: Value) -> Option<Value> {
        if *set == Set::One(Spot::This) {
            let count = self.here();
            let most = self.graph.min(count, limit);
            let taken = self.graph.and(most, lanes);
            let left = self.graph.subtract(count, taken);
            self.set_here(left);
            return Some(taken);
        }
        let houses = self.houses_in(set, lanes)?;
        let taken = self.take_each(&houses, limit);
        Some(self.graph.fold(Binary::Add, taken))
    }

    /// Gives what it took from each house.
    fn take_each(&mut self, houses: &[Value], limit: Value) -> Vec<Value> {
        let counts = self.counts();
        let most = self.graph.each(Binary::Min, &counts, limit);
        let taken = self.graph.zip(Binary::And, &most, houses);
        let left = if limit == YES {
            self.graph.zip(Binary::AndNot, &counts, houses)
        } else {
            self.graph.zip(Binary::Subtract, &counts, &taken)
        };
        self.set_counts(&left);
        taken
    }

    /// Where `by` is worked out house by house: the houses that someone gets, and those that the opponent does.
    pub fn shares(&mut self, by: &Who) -> Option<[Houses; 2]> {
        let nobody = Player { is_anyone: NO, is_opponent: NO };
        let players =
            self.for_each_house(&self.fixed(self.plan.houses), nobody, |position| position.who(by))?;
        let shares = players.into_iter().map(|player| (player.is_anyone, player.is_opponent));
        Some(shares.unzip().into())
    }

    /// Gives the lanes in which something was captured.
    pub fn capture(&mut self, by: &Who, set: &Set, limit: Value, lanes: Value) -> Option<Value> {
        let it = if let Set::One(spot) = set { Some(self.house(spot)?) } else { None };
        if let Some(Player { is_anyone, is_opponent }) = self.about(it, |position| position.who(by)) {
            let lanes = self.graph.and(lanes, is_anyone);
            let seeds = self.take(set, limit, lanes)?;
            let theirs = self.graph.and(seeds, is_opponent);
            return Some(self.credit(seeds, theirs, Some(is_opponent)));
        }
        let ([anyones, opponents], houses) = (self.shares(by)?, self.houses_in(set, lanes)?);
        let houses = self.graph.zip(Binary::And, &houses, &anyones);
        let taken = self.take_each(&houses, limit);
        let (theirs, seeds) = (self.graph.gather(&taken, &opponents), self.graph.fold(Binary::Add, taken));
        Some(self.credit(seeds, theirs, None))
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
            let is_north = self.graph.xor(self.is_north(), is_theirs_last.unwrap_or(they_have));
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
        let Player { is_anyone, is_opponent } = self.who(by)?;
        let (lanes, in_play) = (self.graph.and(lanes, is_anyone), self.in_play());
        let seeds = self.graph.and(in_play, lanes);
        let theirs = self.graph.and(seeds, is_opponent);
        let counts = self.counts();
        let counts = self.graph.each(Binary::AndNot, &counts, lanes);
        self.set_counts(&counts);
        self.update(row::HAND, Binary::AndNot, lanes);
        Some(self.credit(seeds, theirs, Some(is_opponent)))
    }

    /// Stops the lanes in which a capture has left at most `most` seeds, and gives them.
    pub fn stop_at_last_seeds(&mut self, has_captured: Value, most: u8) -> Value {
        let in_play = self.in_play();
        let is_few = self.graph.at_least(Value::Constant(most), in_play);
        let lanes = self.graph.and(has_captured, is_few);
        self.hand_over(lanes, handover::LAST_SEEDS);
        lanes
    }

    /// Seeds still in hand when the sowing is cut short stay where it had got to.
    pub fn put_down(&mut self, lanes: Value) {
        if lanes == NO {
            return;
        }
        let (seeds, count) = (self.graph.and(self.get(row::HAND), lanes), self.here());
        let mut count = self.graph.add(count, seeds);
        for (slot, store) in (self.layout.houses..).zip(self.layout.piles()) {
            let is_here = self.is_at(self.get(row::AT), slot);
            let stored = self.graph.and(seeds, is_here);
            self.update(store, Binary::Add, stored);
            count = self.graph.subtract(count, stored);
        }
        self.set_here(count);
        self.update(row::HAND, Binary::AndNot, lanes);
    }

    /// The rows that a pile may be, each with the lanes in which it is. `None` for several houses.
    fn pile(&mut self, pile: &Pile) -> Option<Vec<(Row, Value)>> {
        Some(match pile {
            Pile::Houses(Set::One(spot)) => (self.layout.seeds..).zip(self.house(spot)?).collect(),
            Pile::Store(who) => self.layout.piles().zip(self.sides(who)?).collect(),
            Pile::Reserve(who) => self.layout.piles().skip(2).zip(self.sides(who)?).collect(),
            Pile::Hand => vec![(row::HAND, YES)],
            Pile::Away => vec![(self.layout.total?, YES)],
            Pile::Houses(_) => return None,
        })
    }

    pub fn transfer(&mut self, from: &Pile, to: &Pile, limit: Value, lanes: Value) -> Option<()> {
        let targets = self.pile(to)?;
        let has_target = self.graph.fold(Binary::Or, targets.iter().map(|&(_, is_it)| is_it));
        let (lanes, mut seeds) = (self.graph.and(lanes, has_target), NO);
        if let Pile::Houses(houses) = from {
            seeds = self.take(houses, limit, lanes)?;
        } else {
            for (source, is_it) in self.pile(from)? {
                let (most, lanes) = (self.graph.min(self.get(source), limit), self.graph.and(lanes, is_it));
                let taken = self.graph.and(most, lanes);
                self.update(source, Binary::Subtract, taken);
                seeds = self.graph.add(seeds, taken);
            }
        }
        if matches!(to, Pile::Houses(_)) {
            self.forget_here();
        }
        for (target, is_it) in targets {
            let share = self.graph.and(seeds, is_it);
            self.update(target, if *to == Pile::Away { Binary::Subtract } else { Binary::Add }, share);
        }
        Some(())
    }

    pub fn refill(
        &mut self,
        by: &Who,
        set: &Set,
        from_right: bool,
        seeds: Value,
        lanes: Value,
    ) -> Option<()> {
        let (sides, houses, mut counts) = (self.sides(by)?, self.houses(set)?, self.counts());
        for (seat, is_theirs) in Seat::BOTH.into_iter().zip(sides) {
            let (store, mut lanes) = (self.store(seat == Seat::North), self.graph.and(lanes, is_theirs));
            let first = self.plan.board.end_of_side(seat, from_right);
            for house in round_the_board(counts.len(), first, from_right).map(usize::from) {
                let lacking = self.graph.beyond(seeds, counts[house]);
                let lacking = self.graph.and(lacking, houses[house]);
                let has_enough = self.graph.at_least(self.get(store), lacking);
                lanes = self.graph.and(lanes, has_enough);
                let given = self.graph.and(lacking, lanes);
                self.update(store, Binary::Subtract, given);
                counts[house] = self.graph.add(counts[house], given);
            }
        }
        self.set_counts(&counts);
        Some(())
    }

    pub fn reset_board(&mut self, lanes: Value) {
        self.forget_here();
        for (row, &seeds) in (self.layout.seeds..).zip(self.plan.start.iter().chain(&self.plan.start_piles)) {
            self.set_where(lanes, row, byte(seeds.into()));
        }
        if let Some(total) = self.layout.total {
            self.set_where(lanes, total, Value::Constant(self.most_seeds()));
        }
    }
}
