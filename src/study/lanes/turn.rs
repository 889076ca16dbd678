//! The programs between two moves: one ends a move, one finds the legal ones, and one begins the one picked.

use super::{
    graph::{Binary, NO, Row, Value, YES, byte},
    kernels::{Choice, Pair, Pick, Turn},
    position::{Houses, Position, rules},
    rows::{handover, row},
};
use crate::{
    engine::plan::{Cond, MoveFilter, MoveTest, NOWHERE, Op, plane},
    rules::{Direction, Effects, Lifetime, Moment, Sowing},
};

/// The houses that may be sown counterclockwise, and clockwise.
pub type Legal = [Houses; 2];

/// The facts that are zero as a move begins.
const FROM_NOTHING: [Row; 5] = [row::HAND, row::SOWN, row::CAPTURED, row::LAP, row::AGAIN];

impl Position<'_> {
    /// Gives the kernel that must run next. `None` if lanes cannot tell what a trial shows.
    pub fn end_move(&mut self, pick: &Pick) -> Option<Turn> {
        let ended = self.get(row::ENDED);
        let played_out = self.graph.and_not(ended, self.is_cut_short());
        let ends = self.run(Moment::MoveEnds, played_out).ends;
        self.stop_at_ends(ends);
        let ended = self.still_in_lanes(ended);
        self.set(row::ENDED, ended);
        self.end_trials(ended, pick)?;
        let ended = self.graph.and_not(ended, self.trying());
        self.count_move(ended);
        self.expire(Lifetime::Move, ended);
        let moves_again = self.game.does(Effects::MOVES_AGAIN);
        let changes = self.graph.and_not(ended, if moves_again { self.get(row::AGAIN) } else { NO });
        let changes = self.graph.or(changes, self.has_passed());
        self.expire(Lifetime::Turn, changes);
        Some(self.turn_board(changes))
    }

    fn has_passed(&self) -> Value {
        if self.simply_passes() { self.get(row::PASSING) } else { NO }
    }

    /// Finds the legal moves, and gives the kernel that picks one. `None` if lanes cannot find them.
    pub fn legal_moves(&mut self) -> Option<Pick> {
        let (ended, has_passed) = (self.get(row::ENDED), self.has_passed());
        let arrived = if self.layout.has_later_rounds { self.get(row::ARRIVED) } else { NO };
        let moved = self.graph.and_not(ended, self.trying());
        let (facts, is_new) = (self.now.clone(), self.graph.or(moved, arrived));
        let mut is_unusual = self.get(row::RECALLED);
        self.leave_move();
        for (_, when) in rules(&self.side.programs[Moment::BetweenMoves as usize]) {
            let (holds, _) = self.may_hold(when);
            let fires = self.graph.and(holds, is_new);
            is_unusual = self.graph.or(is_unusual, fires);
        }
        let (([mut legal, needed], is_unknown), (named, may_be_named)) =
            (self.legal_houses()?, self.named_moves());
        self.now = facts;
        let has_trials = self.offer_trials(&mut legal, &needed, moved, ended);
        // Trials follow only a move: the one-game engine could not take over from one at the start of a round, or
        // after a pass. What they showed is not kept for a lane that waits.
        let is_needed = self.graph.fold(Binary::Or, needed.concat());
        let cannot_try = self.graph.and_not(is_needed, ended);
        let is_unknown = self.graph.fold(Binary::Or, [is_unknown, may_be_named, cannot_try]);
        let named = self.graph.and_not(named, has_trials);
        if !self.side.named_moves.is_empty() {
            self.set(row::NAMED, named);
        }
        // Where the moves are not known their number does not matter, so long as it is not zero.
        let (choices, is_unusual) =
            (self.graph.count(&legal.concat()), self.graph.or(is_unusual, is_unknown));
        let choices = self.graph.add(choices, named);
        let choices = self.graph.or(choices, is_unknown);
        let is_stuck = self.graph.equal(choices, NO);
        let may_pass = if self.simply_passes() { self.graph.and_not(ended, is_unusual) } else { NO };
        let passes = self.graph.and(is_stuck, may_pass);
        let (ready, is_held_up) =
            (self.graph.fold(Binary::Or, [ended, arrived, has_passed]), self.graph.or(is_unusual, is_stuck));
        let (chooses, stops) = (self.graph.and_not(ready, is_held_up), self.graph.and(ready, is_held_up));
        let stops = self.graph.and_not(stops, passes);
        for (lanes, why) in [
            (YES, handover::BETWEEN_MOVES),
            (has_passed, handover::AFTER_PASS),
            (arrived, handover::AT_START),
        ] {
            let lanes = self.graph.and(stops, lanes);
            self.hand_over(lanes, why);
        }
        self.update(row::ARRIVED, Binary::AndNot, arrived);
        let (tries, chooses) = (self.graph.and(chooses, has_trials), self.graph.and_not(chooses, has_trials));
        if self.layout.trials.is_some() {
            self.set(row::TO_TRY, tries);
            self.set_where(ready, row::TRYING, tries);
        }
        for (row, value) in
            [(row::ENDED, NO), (row::PASSING, passes), (row::CHOOSING, chooses), (row::CHOICES, choices)]
        {
            self.set(row, value);
        }
        let (seeds, places) = (self.layout.seeds, self.track.places);
        let pick = Pick::new(row::CHOOSING, row::CHOICES);
        Some(
            self.offer_houses(pick, &legal, self.layout.legal, |house| (seeds + house as Row, places[house])),
        )
    }

    /// Writes which houses may be picked each way to the rows from `first`, and adds them to a kernel.
    /// `describe` gives the row of a house's seeds, and the number by which it is picked.
    pub fn offer_houses(
        &mut self,
        mut pick: Pick,
        legal: &Legal,
        first: Row,
        describe: impl Fn(usize) -> (Row, u8),
    ) -> Pick {
        let count = self.layout.houses;
        for (house, way) in (0..count).flat_map(|house| [(house, 0), (house, 1)]) {
            if legal[way][house] != NO {
                let (is_legal, (seeds, place)) = (first + (way * count + house) as Row, describe(house));
                self.set(is_legal, legal[way][house]);
                pick.add(Choice { is_legal, seeds, place, is_clockwise: way == 1 }, house < count / 2);
            }
        }
        pick
    }

    pub fn expire(&mut self, lifetime: Lifetime, lanes: Value) {
        let (planes, counters) = self.plan.expiring[lifetime as usize];
        for plane in (0..plane::COUNT).filter(|plane| planes >> plane & 1 == 1) {
            self.paint(plane, &vec![lanes; self.layout.houses], false);
        }
        for counter in (0..u16::BITS as Row).filter(|counter| counters >> counter & 1 == 1) {
            self.set_where(lanes, self.layout.counters + counter, NO);
        }
    }

    /// The same as `turn_board` and its kernel, for a program that has more to do afterwards.
    pub fn turn_board_now(&mut self, lanes: Value) {
        self.forget_here();
        for rows in self.turn_board(lanes).others {
            let [one, other] = rows.map(|row| self.get(row));
            self.set_where(lanes, rows[0], other);
            self.set_where(lanes, rows[1], one);
        }
    }

    /// Changes "own" for "opposing", and leaves it to the kernel to change the rows over.
    fn turn_board(&mut self, lanes: Value) -> Turn {
        let layout = self.layout;
        let claimed = self.plane(plane::CLAIMED);
        for (plane, among) in [(plane::NORTH_OWNS, vec![YES; layout.houses]), (plane::NORTH_CLAIMS, claimed)]
        {
            if let Some(first) = layout.planes[plane] {
                let changed = self.graph.each(Binary::And, &among, lanes);
                let swapped = self.graph.zip(Binary::Xor, &self.rows(first), &changed);
                self.set_rows(first, &swapped);
            }
        }
        self.update(row::IS_NORTH, Binary::Xor, lanes);
        self.set(row::TURNING, lanes);
        let is_stale = self.leave_here_to_kernel();
        let sides = (0..layout.houses / 2).map(|house| [house, house + layout.houses / 2]);
        let rows = |first: Row| sides.clone().map(move |pair| pair.map(|house| first + house as Row));
        let places = sides.clone().map(|pair| pair.map(|house| self.track.places[house]));
        let houses = rows(layout.seeds).zip(places).map(|(rows, places)| Pair { rows, places });
        let others = layout.planes.iter().flatten().copied().chain((!is_stale).then_some(layout.seeds));
        let piles = layout.piles().step_by(2).map(|ours| [ours, ours + 1]);
        Turn {
            houses: if is_stale { houses.collect() } else { Vec::new() },
            others: others.flat_map(rows).chain(piles).chain(layout.paired_counters.clone()).collect(),
        }
    }

    /// Whether a player with no move just passes, and that can be taken back.
    pub fn simply_passes(&self) -> bool {
        let program = &self.side.programs[Moment::NoMove as usize];
        matches!(&program[..], [Op::Rule { rule, when: Cond::Constant(true), .. }, Op::Pass, ..] if self.can_test(*rule))
            && self.plan.expiring[Lifetime::Turn as usize] == (0, 0)
    }

    /// How many are legal, and the lanes in which that is not known. The one-game engine plays any that is picked.
    fn named_moves(&mut self) -> (Value, Value) {
        let (mut count, mut is_unknown) = (NO, NO);
        for (rule, when) in rules(&self.side.programs[Moment::NamedMove as usize]) {
            self.handed_over.push(rule);
            match self.may_hold(when) {
                (is_legal, true) => count = self.graph.subtract(count, is_legal),
                (may_be_legal, false) => is_unknown = self.graph.or(is_unknown, may_be_legal),
            }
        }
        (count, is_unknown)
    }

    /// With the moves that need a trial first, and the lanes in which a rule that lanes cannot follow may change them.
    fn legal_houses(&mut self) -> Option<([Legal; 2], Value)> {
        let mut is_unknown = NO;
        let mut houses = self.houses(&self.side.play_from.clone())?;
        let mut legal = [vec![NO; houses.len()], vec![NO; houses.len()]];
        for (test, sowing) in &self.side.directions {
            let these = self.passing(test, &houses, Direction::Counterclockwise)?;
            let fits = self.passing(test, &self.fixed(self.track.houses), Direction::Counterclockwise)?;
            houses = self.graph.zip(Binary::AndNot, &houses, &fits);
            let directions = match sowing {
                Sowing::Fixed(direction) => std::slice::from_ref(direction),
                Sowing::EitherWay => &Direction::BOTH,
            };
            for &direction in directions {
                legal[direction as usize] = self.graph.zip(Binary::Or, &legal[direction as usize], &these);
            }
        }
        let mut needed = legal.clone().map(|houses| vec![NO; houses.len()]);
        for (nth, filter) in self.side.filters.iter().enumerate() {
            let (gate, is_exact) = self.may_hold(&filter.gate);
            let passing = match self.look_ahead() {
                _ if !is_exact || !self.can_test(filter.rule) => None,
                Some(it) if it.filter == nth => self.tried(filter, &legal, gate).map(|[passing, these]| {
                    needed = these;
                    passing
                }),
                _ => self.passing_each_way(filter, &legal),
            };
            let Some(passing) = passing else {
                self.handed_over.push(filter.rule);
                let has_any = self.graph.fold(Binary::Or, legal.concat());
                let applies = self.graph.and(gate, has_any);
                is_unknown = self.graph.or(is_unknown, applies);
                continue;
            };
            let passing = passing.concat();
            let left = self.graph.zip(Binary::And, &legal.concat(), &passing);
            let leaves_any = if filter.is_preference { self.graph.fold(Binary::Or, left) } else { YES };
            let applies = self.graph.and(gate, leaves_any);
            let is_waived = self.graph.not(applies);
            for (house, passes) in legal.iter_mut().flatten().zip(passing) {
                let is_spared = self.graph.or(passes, is_waived);
                *house = self.graph.and(*house, is_spared);
            }
        }
        Some(([legal, needed], is_unknown))
    }

    pub fn passing_each_way(&mut self, filter: &MoveFilter, legal: &Legal) -> Option<Legal> {
        let [forward, backward] =
            Direction::BOTH.map(|way| self.passes_test(filter.fastest(way), &legal[way as usize], way));
        Some([forward?, backward?])
    }

    /// Those of `houses` that pass a test when they are to be sown one way.
    fn passing(&mut self, test: &MoveTest, houses: &[Value], direction: Direction) -> Option<Houses> {
        let passes = self.passes_test(test, houses, direction)?;
        Some(self.graph.zip(Binary::And, houses, &passes))
    }

    /// Whether each house passes, which need only be right for `houses`.
    fn passes_test(&mut self, test: &MoveTest, houses: &[Value], direction: Direction) -> Option<Houses> {
        match test {
            MoveTest::Houses(set) => self.houses(set),
            MoveTest::EachMove(condition) => {
                let weigh = |(house, &is_legal): (usize, &Value)| {
                    if is_legal == NO {
                        return Some(NO);
                    }
                    let before = self.now.clone();
                    self.set(row::AT, Value::Constant(self.track.places[house]));
                    self.pick(YES, byte(direction as usize * 255));
                    let holds = self.holds(condition);
                    self.now = before;
                    holds
                };
                houses.iter().enumerate().map(weigh).collect()
            }
        }
    }

    /// Between moves no fact of the last one is known, though the rows still hold them.
    pub fn leave_move(&mut self) {
        FROM_NOTHING.into_iter().chain([row::LIFTED, row::IS_CLOCKWISE]).for_each(|row| self.set(row, NO));
        [row::AT, row::ORIGIN, row::BASE].into_iter().for_each(|row| self.set(row, Value::Constant(NOWHERE)));
    }

    /// Notes the facts of a move from "the house" that is being weighed or begun.
    fn pick(&mut self, lanes: Value, is_clockwise: Value) {
        let place = self.get(row::AT);
        for (row, value) in [(row::ORIGIN, place), (row::BASE, place), (row::IS_CLOCKWISE, is_clockwise)] {
            self.set_where(lanes, row, value);
        }
        for row in FROM_NOTHING {
            self.set_where(lanes, row, NO);
        }
        let count = self.here();
        self.set_where(lanes, row::LIFTED, count);
    }

    /// `None` if lanes cannot follow the `leave` lines.
    pub fn begin_move(&mut self, pick: &Pick) -> Option<()> {
        let (lanes, layout, old_at) = (self.get(row::CHOOSING), self.layout, self.get(row::AT));
        let is_clockwise = match pick.choices.iter().filter(|choice| choice.is_clockwise).count() {
            0 => NO,
            all if all == pick.choices.len() => YES,
            _ => self.get(row::PICKED_CLOCKWISE),
        };
        if !self.side.named_moves.is_empty() {
            let houses = self.graph.subtract(self.get(row::CHOICES), self.get(row::NAMED));
            let is_named = self.graph.at_least(self.get(row::PICK), houses);
            let is_named = self.graph.and(is_named, lanes);
            self.hand_over(is_named, handover::IN_MOVE);
        }
        // For the length of this program, the other lanes are at no house, so that nothing is done to theirs.
        self.set(row::AT, self.get(row::PICKED_AT));
        self.know_here(self.get(row::PICKED_SEEDS));
        self.pick(lanes, is_clockwise);

        for (row, memory) in (row::FIRST_MEMORY..).zip(&self.side.memories) {
            let holds = self.holds(memory).unwrap_or(NO);
            self.set_where(lanes, row, holds);
        }
        self.expire(Lifetime::UntilNextMove, lanes);
        let in_play = self.in_play();
        self.set_where(lanes, row::IN_PLAY_BEFORE, in_play);
        if let Some(north_moved) = layout.north_moved {
            self.set_where(lanes, north_moved, self.get(row::IS_NORTH));
        }
        for (row, value) in
            [(row::BEGAN_CLOCKWISE, is_clockwise), (row::CUT_SHORT, NO), (row::NEVER_ENDS, NO)]
        {
            self.set_where(lanes, row, value);
        }
        // Lanes that are waiting at a question still need these.
        let steering = [(row::NEXT_BASE, self.get(row::AT)), (row::STARTING_IN, NO), (row::IS_STEERED, NO)];
        let theirs = steering.map(|(row, _)| (row, self.get(row)));
        steering.into_iter().for_each(|(row, value)| self.set(row, value));
        self.run(Moment::MoveBegins, lanes);
        let unsteered = self.graph.and_not(lanes, self.get(row::IS_STEERED));
        self.lift(unsteered)?;
        self.set_where(lanes, row::LIFTED, self.get(row::HAND));
        if !self.side.leaves.is_empty() || self.side.has_rules(Moment::MoveBegins) {
            self.hand_over_empty_handed(lanes);
        }
        self.begin_lap(lanes);
        theirs.into_iter().for_each(|(row, value)| self.set(row, value));
        self.leave_here_to_kernel();
        let at = self.graph.select(lanes, self.get(row::AT), old_at);
        self.set(row::AT, at);
        let sowing = self.still_in_lanes(lanes);
        self.update(row::SOWING, Binary::Or, sowing);
        Some(())
    }
}
