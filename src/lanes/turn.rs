//! The programs on either side of the dice: one ends a move and finds the legal ones, the other begins the one picked.

use super::{
    actions::rules,
    graph::{Binary, NO, Row, Value, YES, byte},
    layout::{Snapshot, handover, row},
    position::{Houses, Position},
};
use crate::{
    plan::{Cond, MoveTest, Op, plane},
    rules::{Direction, Lifetime, Moment, Sowing},
};

/// The houses that may be sown counterclockwise, and clockwise.
pub type Legal = [Houses; 2];

impl Position<'_> {
    /// Gives the legal moves, of which those that are never legal are `NO`. `None` if lanes cannot find them.
    pub fn end_move(&mut self) -> Option<Legal> {
        let (ended, has_passed) = (self.get(row::ENDED), self.get(row::PASSING));
        self.run(Moment::MoveEnds, ended);
        let ended = self.still_ours(ended);
        self.count_move(ended);
        self.expire(Lifetime::Move, ended);
        let changes = self.graph.and_not(ended, self.get(row::AGAIN));
        let changes = self.graph.or(changes, has_passed);
        self.expire(Lifetime::Turn, changes);
        self.turn_board(changes);

        let (facts, mut is_unusual) = (self.now.clone(), self.get(row::RECALLED));
        self.set(row::IS_CLOCKWISE, NO);
        for (_, when) in rules(&self.side.programs[Moment::BetweenMoves as usize]) {
            let (holds, _) = self.may_hold(when);
            let fires = self.graph.and(holds, ended);
            is_unusual = self.graph.or(is_unusual, fires);
        }
        let legal = self.legal_moves(&mut is_unusual)?;
        self.now = facts;
        let choices = self.graph.count(&legal.concat());
        let is_stuck = self.graph.equal(choices, NO);
        let may_pass = if self.simply_passes() { self.graph.and_not(ended, is_unusual) } else { NO };
        let passes = self.graph.and(is_stuck, may_pass);
        let (ready, is_held_up) = (self.graph.or(ended, has_passed), self.graph.or(is_unusual, is_stuck));
        let (chooses, stops) = (self.graph.and_not(ready, is_held_up), self.graph.and(ready, is_held_up));
        let stops = self.graph.and_not(stops, passes);
        let stops_after_pass = self.graph.and(stops, has_passed);
        self.hand_over(stops, handover::BETWEEN_MOVES);
        self.hand_over(stops_after_pass, handover::AFTER_PASS);
        for (row, value) in
            [(row::ENDED, NO), (row::PASSING, passes), (row::CHOOSING, chooses), (row::CHOICES, choices)]
        {
            self.set(row, value);
        }
        for (row, house) in (self.layout.legal..).zip(legal.concat()).filter(|(_, house)| *house != NO) {
            self.set(row, house);
        }
        Some(legal)
    }

    fn count_move(&mut self, lanes: Value) {
        let tracks = self.plan.tracks;
        for (row, most) in [(row::MOVES, tracks.moves), (row::QUIET_MOVES, tracks.quiet_moves)] {
            if most > 0 {
                self.update(row, Binary::Subtract, lanes);
                self.update(row, Binary::Min, byte(most.into()));
            }
        }
        if tracks.quiet_moves == 0 {
            return;
        }
        let in_play = self.in_play();
        let is_quiet = self.graph.at_least(in_play, self.get(row::IN_PLAY_BEFORE));
        let has_captured = self.graph.and_not(lanes, is_quiet);
        self.update(row::QUIET_MOVES, Binary::AndNot, has_captured);
    }

    fn expire(&mut self, lifetime: Lifetime, lanes: Value) {
        for plane in
            (0..plane::COUNT).filter(|plane| self.plan.expiring[lifetime as usize].0 >> plane & 1 == 1)
        {
            self.paint(plane, &vec![lanes; self.layout.houses], false);
        }
    }

    /// Shows the position from the other player's side.
    fn turn_board(&mut self, lanes: Value) {
        let layout = self.layout;
        let counts = self.counts();
        self.set_counts(&counts);
        let claimed = self.plane(plane::CLAIMED);
        for (plane, among) in [(plane::NORTH_OWNS, vec![YES; layout.houses]), (plane::NORTH_CLAIMS, claimed)]
        {
            if let Some(first) = layout.planes[plane] {
                let changed = self.graph.each(Binary::And, &among, lanes);
                let swapped = self.graph.zip(Binary::Xor, &self.rows(first), &changed);
                self.set_rows(first, &swapped);
            }
        }
        let sides = layout
            .planes
            .iter()
            .flatten()
            .chain([&layout.seeds])
            .flat_map(|&first| (first..).take(layout.houses / 2));
        let pairs = sides
            .map(|row| (row, row + layout.houses as Row / 2))
            .chain([(self.store(false), self.store(true))]);
        for (one, other) in pairs.collect::<Vec<_>>() {
            let (was_one, was_other) = (self.get(one), self.get(other));
            self.set_where(lanes, one, was_other);
            self.set_where(lanes, other, was_one);
        }
        self.update(row::IS_NORTH, Binary::Xor, lanes);
    }

    /// Whether a player with no move just passes, and that can be taken back.
    fn simply_passes(&self) -> bool {
        let program = &self.side.programs[Moment::NoMove as usize];
        matches!(&program[..], [Op::Rule { when: Cond::Constant(true), .. }, Op::Pass, ..])
            && self.plan.expiring[Lifetime::Turn as usize].0 == 0
    }

    fn legal_moves(&mut self, is_unusual: &mut Value) -> Option<Legal> {
        let mut houses = self.houses(&self.side.play_from.clone())?;
        let mut legal = [vec![NO; houses.len()], vec![NO; houses.len()]];
        for (test, sowing) in &self.side.directions {
            let these = self.passing(test, &houses, Direction::Counterclockwise)?;
            let fits = self.passing(test, &self.fixed(self.track.houses), Direction::Counterclockwise)?;
            houses = self.graph.zip(Binary::AndNot, &houses, &fits);
            for direction in
                Direction::BOTH.into_iter().filter(|way| *sowing != Sowing::Fixed(way.reversed()))
            {
                legal[direction as usize] = self.graph.zip(Binary::Or, &legal[direction as usize], &these);
            }
        }
        for filter in &self.side.filters {
            let (gate, is_exact) = self.may_hold(&filter.gate);
            let passing = Direction::BOTH.map(|direction| {
                self.passing(&filter.tests[direction as usize], &legal[direction as usize], direction)
            });
            let ([Some(forward), Some(backward)], true) = (passing, is_exact) else {
                self.handed_over.push(filter.rule);
                *is_unusual = self.graph.or(*is_unusual, gate);
                continue;
            };
            let leaves_any = if filter.is_preference {
                self.graph.fold(Binary::Or, [forward.clone(), backward.clone()].concat())
            } else {
                YES
            };
            let applies = self.graph.and(gate, leaves_any);
            for (house, passes) in legal.iter_mut().flatten().zip(forward.into_iter().chain(backward)) {
                *house = self.graph.select(applies, passes, *house);
            }
        }
        Some(legal)
    }

    /// Those of `houses` that pass a test when they are to be sown one way.
    fn passing(&mut self, test: &MoveTest, houses: &[Value], direction: Direction) -> Option<Houses> {
        let passes = match test {
            MoveTest::Houses(set) => self.houses(set)?,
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
                houses.iter().enumerate().map(weigh).collect::<Option<_>>()?
            }
        };
        Some(self.graph.zip(Binary::And, houses, &passes))
    }

    /// Notes the facts of a move from "the house" that is being weighed or begun.
    fn pick(&mut self, lanes: Value, is_clockwise: Value) {
        let place = self.get(row::AT);
        for (row, value) in [(row::ORIGIN, place), (row::BASE, place), (row::IS_CLOCKWISE, is_clockwise)] {
            self.set_where(lanes, row, value);
        }
        for row in [row::HAND, row::SOWN, row::CAPTURED, row::LAP, row::AGAIN] {
            self.set_where(lanes, row, NO);
        }
        let count = self.here();
        self.set_where(lanes, row::LIFTED, count);
    }

    /// Copies the position as it was when the program began.
    pub fn keep(&mut self, snapshot: Snapshot, lanes: Row) {
        let tracks = self.plan.tracks;
        let first = if tracks.moves == 0 && tracks.quiet_moves == 0 { row::IS_NORTH } else { row::MOVES };
        for row in first..self.layout.changing_end {
            let (lanes, value) = (self.graph.input(lanes), self.graph.input(row));
            self.set_where(lanes, row + self.layout.shift(snapshot), value);
        }
    }

    /// `None` if lanes cannot follow the `leave` lines.
    pub fn begin_move(&mut self, possible: &Legal, has_kernel: bool) -> Option<()> {
        let (lanes, layout, old_at) = (self.get(row::CHOOSING), self.layout, self.get(row::AT));
        let [forward, backward] = self.picked(possible);
        let house = self.graph.zip(Binary::Or, &forward, &backward);
        let is_clockwise = if forward.iter().all(|&house| house == NO) {
            YES
        } else {
            self.graph.fold(Binary::Or, backward)
        };
        // For the length of this program, the other lanes are at no house, so that nothing is done to theirs.
        let (place, others) = (self.place_of(&house), self.graph.not(lanes));
        let place = self.graph.or(place, others);
        self.set(row::AT, place);
        let counts = self.counts();
        let count = self.graph.gather(&house, &counts);
        self.know_here(count);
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
        self.run(Moment::MoveBegins, lanes);
        self.lift(lanes)?;
        self.set_where(lanes, row::LIFTED, self.get(row::HAND));
        self.begin_lap(lanes);
        if !self.side.leaves.is_empty() || !self.side.programs[Moment::MoveBegins as usize].is_empty() {
            let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
            let has_nothing = self.graph.and(is_empty_handed, lanes);
            self.hand_over(has_nothing, handover::IN_MOVE);
        }
        if has_kernel {
            self.leave_here_to_kernel();
        }
        self.set_where(others, row::AT, old_at);
        let sowing = self.still_ours(lanes);
        self.update(row::SOWING, Binary::Or, sowing);
        Some(())
    }

    /// The one legal move that the dice picked.
    fn picked(&mut self, possible: &Legal) -> Legal {
        let layout = self.layout;
        let mut legal: Legal = [0, 1].map(|way| self.rows(layout.legal + (way * layout.houses) as Row));
        legal
            .iter_mut()
            .flatten()
            .zip(possible.concat())
            .filter(|(_, house)| *house == NO)
            .for_each(|(house, _)| *house = NO);
        // The dice count from South's first house, and for North that is in the far row.
        let far = self.graph.count(&legal.each_ref().map(|houses| &houses[layout.houses / 2..]).concat());
        let mut pick = self.get(row::PICK);
        if far != NO {
            let far = self.graph.and(far, self.get(row::IS_NORTH));
            let turned = self.graph.subtract(pick, far);
            pick = self.graph.wrap(turned, self.get(row::CHOICES));
        }
        for (house, way) in (0..layout.houses).flat_map(|house| [(house, 0), (house, 1)]) {
            let is_next = self.graph.equal(pick, NO);
            pick = self.graph.add(pick, legal[way][house]);
            legal[way][house] = self.graph.and(legal[way][house], is_next);
        }
        legal
    }
}
