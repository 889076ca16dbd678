//! The plan's programs as changes to a position, made only in the lanes where they apply.
//!
//! An action that lanes cannot do hands the move over to the one-game engine, in the lanes that reach it.

use std::ops::Range;

use super::{
    ending::Ends,
    graph::{Binary, NO, Row, Value, YES},
    layout::MOST_COUNTED,
    position::{Houses, Position, asks, rules},
    rows::{handover, row},
};
use crate::{
    engine::plan::{Cond, Num, Op, Pile, Set, Spot, Who, plane},
    rules::{Direction, Effects, Moment, Part, Reads},
};

/// The moments after whose rules lanes look where the sowing is to go on.
const STEERED: [Moment; 4] = [Moment::MoveBegins, Moment::LapBegins, Moment::Seed, Moment::LastSeed];

/// What a program has done, beyond changing the position.
pub struct Run<'a> {
    program: &'a [Op],
    moment: Moment,
    pub rule: usize,
    /// In all its lanes, the program knows which player is South.
    knows_seats: bool,
    has_captured: Value,
    /// The lanes in which any rule has fired.
    pub fired: Value,
    pub ends: Ends,
}

/// The lanes that stop in a stretch of a program, and those that come into it with an answer.
#[derive(Clone, Copy)]
pub struct Exits {
    pub stopped: Value,
    pub joined: Value,
}

impl<'a> Position<'a> {
    pub fn run(&mut self, moment: Moment, lanes: Value) -> Run<'a> {
        let program = &self.side.programs[moment as usize];
        let knows_seats = self.is_from_south;
        let mut run =
            Run { program, moment, rule: 0, knows_seats, has_captured: NO, fired: NO, ends: Ends::NONE };
        // A question is known by its place in the one program.
        let is_alike = |(rule, _)| self.is_orderless(rule) && self.can_test(rule);
        if knows_seats || rules(program).all(is_alike) || asks(program) {
            self.block(&mut run, 0..program.len(), lanes);
            return run;
        }
        let (souths, norths) =
            (self.graph.and_not(lanes, self.is_north()), self.graph.and(lanes, self.is_north()));
        run.knows_seats = true;
        self.block(&mut run, 0..program.len(), souths);
        let mut mirrored = Run { program: &self.plan.mirrored_program(self.game, moment), ..run };
        self.block(&mut mirrored, 0..program.len(), norths);
        Run { fired: mirrored.fired, ends: mirrored.ends, ..run }
    }

    pub fn block(
        &mut self,
        run: &mut Run,
        Range { start: mut at, end }: Range<usize>,
        mut lanes: Value,
    ) -> Exits {
        let mut exits = Exits { stopped: NO, joined: NO };
        while at < end && lanes != NO {
            let (next, Exits { stopped, joined }) = self.step(run, at, lanes);
            let all = self.graph.or(lanes, joined);
            (at, lanes) = (next, self.graph.and_not(all, stopped));
            exits = Exits {
                stopped: self.graph.or(exits.stopped, stopped),
                joined: self.graph.or(exits.joined, joined),
            };
        }
        exits
    }

    /// Does one operation, with all that hangs on it. Gives the place of the next.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn step(&mut self, run: &mut Run, at: usize, lanes: Value) -> (usize, Exits) {
        let (op, moment) = (&run.program[at], run.moment);
        let may_end = !moment.is_in_move()
            || [Moment::LastSeed, Moment::Capture, Moment::Endless, Moment::MoveEnds].contains(&moment);
        let stopped = match op {
            Op::Rule { rule, when, otherwise } => {
                run.rule = *rule;
                return (*otherwise, self.branch(run, when, at + 1..*otherwise, lanes));
            }
            Op::If { when, otherwise } => {
                return (*otherwise, self.branch(run, when, at + 1..*otherwise, lanes));
            }
            Op::Ask(question) if let Some(exits) = self.ask(run, at, question, lanes) => {
                return (question.otherwise, exits);
            }
            Op::AfterCapture if let Some(most) = self.last_seeds() => {
                self.stop_at_last_seeds(run.has_captured, most)
            }
            _ if may_end && let Some(ends) = self.ends(op, lanes) => {
                self.add_ends(&mut run.ends, ends);
                lanes
            }
            Op::Stop => lanes,
            Op::EndMove if [Moment::LastSeed, Moment::Endless].contains(&moment) => {
                self.put_down(lanes);
                lanes
            }
            action => self.act(run, action, lanes).map_or_else(|| self.give_up(run.rule, lanes), |()| NO),
        };
        (at + 1, Exits { stopped, joined: NO })
    }

    fn branch(&mut self, run: &mut Run, when: &Cond, body: Range<usize>, lanes: Value) -> Exits {
        // What held before the move is worked out once, for both players' programs.
        let is_mirrored = run.knows_seats
            && !self.is_from_south
            && !self.game.rules[run.rule].reads().contains(Reads::LOOK_BACK);
        let (holds, is_exact) =
            if is_mirrored || self.can_test(run.rule) { self.may_hold(when) } else { (YES, false) };
        let fires = self.graph.and(lanes, holds);
        run.fired = self.graph.or(run.fired, fires);
        if !is_exact || !run.knows_seats && !self.is_orderless(run.rule) {
            return Exits { stopped: self.give_up(run.rule, fires), joined: NO };
        }
        // A rule for "that player" is tried for South first, who in a lane is not always the same player.
        if let Some(Op::Rule { rule, when: for_other, .. }) = run.program.get(body.end)
            && *rule == run.rule
            && !run.knows_seats
        {
            let (holds_too, _) = self.may_hold(for_other);
            let for_both = self.graph.and(fires, holds_too);
            self.hand_over(for_both, handover::IN_MOVE);
        }
        self.given(when.conjuncts(), |position| position.block(run, body, fires))
    }

    /// What an action that ends play does.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn ends(&mut self, op: &Op, lanes: Value) -> Option<Ends> {
        Some(match op {
            Op::Win { who, rule: _ } => {
                let [mover, opponent] = self.sides(who)?;
                Ends { round: NO, game: lanes, is_named: lanes, losers: [opponent, mover] }
            }
            Op::EndRound => Ends { round: lanes, ..Ends::NONE },
            Op::EndGame { rule: _ } => Ends { game: lanes, ..Ends::NONE },
            _ => return None,
        })
    }

    /// Whether the version of a rule in which South is the mover serves every lane.
    pub fn can_test(&self, rule: usize) -> bool {
        let unknown = if self.is_from_south { Reads::MOVER } else { Reads::NAMES };
        !self.game.rules[rule].reads().contains(unknown)
    }

    /// Whether it comes to the same whichever player is taken first.
    fn is_orderless(&self, rule: usize) -> bool {
        let rule = &self.game.rules[rule];
        let is_order_unseen = !self.plan.tracks.capturer && !rule.moment.is_in_move();
        let mut for_each = rule.steps().filter(|step| Part::Action(&step.action).is_for_each());
        let ends_at_once = rule.steps().take(1).all(|it| it.does(Effects::ENDS_PLAY) && it.guard.is_always());
        for_each.all(|step| is_order_unseen && step.is_sweep())
            && (ends_at_once || !rule.reads().contains(Reads::THAT))
    }

    /// Hands the move over because of a rule. What happens in those lanes from here on does not matter.
    pub fn give_up(&mut self, rule: usize, lanes: Value) -> Value {
        if lanes != NO {
            self.handed_over.push(rule);
        }
        self.hand_over(lanes, handover::IN_MOVE);
        lanes
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn act(&mut self, run: &mut Run, op: &Op, lanes: Value) -> Option<()> {
        match op {
            Op::Capture { by, houses, limit, forfeit } => {
                let limit = self.limit(limit)?;
                let lanes = forfeit
                    .as_ref()
                    .map_or(Some(lanes), |forfeit| self.unless_forfeit(by, houses, limit, forfeit, lanes))?;
                run.has_captured = self.capture(by, houses, limit, lanes)?;
            }
            Op::CaptureAll(by) => run.has_captured = self.capture_all(by, lanes)?,
            // There is seldom anything to share.
            Op::Share { group: _, rest: _ } if !run.moment.is_in_move() => {
                let in_play = self.in_play();
                let is_none = self.graph.equal(in_play, NO);
                let has_seeds = self.graph.and_not(lanes, is_none);
                self.give_up(run.rule, has_seeds);
            }
            Op::AfterCapture => {
                for (rule, when) in rules(&self.side.programs[Moment::Capture as usize]) {
                    let (holds, _) = self.may_hold(when);
                    let fires = self.graph.and(run.has_captured, holds);
                    self.give_up(rule, fires);
                }
            }
            // Seeds that come back into play could be captured until their count outgrew a byte.
            Op::Transfer { from: Pile::Store(_), .. } | Op::Refill { .. }
                if run.moment.is_in_move() && self.plan.tracks.captured > 0 =>
            {
                return None;
            }
            Op::Transfer { from, to, limit } => {
                let limit = self.limit(limit)?;
                self.transfer(from, to, limit, lanes)?;
            }
            Op::Refill { by, houses, from_right, seeds } => {
                let seeds = self.amount(seeds)?;
                self.refill(by, houses, *from_right, seeds, lanes)?;
            }
            Op::ResetBoard => self.reset_board(lanes),
            Op::Relay(_) if ![Moment::MoveBegins, Moment::LastSeed].contains(&run.moment) => return None,
            Op::SowOn { .. } if !STEERED.contains(&run.moment) => return None,
            Op::Relay(Spot::This) => {
                let is_lifted = self.lift(lanes)?;
                self.sow_on(self.get(row::AT), NO, is_lifted);
            }
            Op::Relay(spot) if self.side.leaves.is_empty() => {
                let (place, _) = self.place_or_here(spot)?;
                let seeds = self.take(&Set::One(spot.clone()), YES, lanes)?;
                self.update(row::HAND, Binary::Add, seeds);
                let is_empty = self.graph.equal(seeds, NO);
                let is_lifted = self.graph.not(is_empty);
                self.sow_on(place, NO, is_lifted);
            }
            Op::SowOn { house, starting_in } => {
                let (place, is_on_path) = self.place_or_here(house)?;
                if run.moment == Moment::MoveBegins {
                    // Whether the origin is lifted then hangs on whether there is any such house.
                    let is_lost = self.graph.and_not(lanes, is_on_path);
                    self.hand_over(is_lost, handover::IN_MOVE);
                }
                self.sow_on(place, if *starting_in { is_on_path } else { NO }, lanes);
            }
            Op::Turn(None) => self.update(row::IS_CLOCKWISE, Binary::Xor, lanes),
            Op::Turn(Some(Direction::Clockwise)) => self.update(row::IS_CLOCKWISE, Binary::Or, lanes),
            Op::Turn(Some(Direction::Counterclockwise)) => {
                self.update(row::IS_CLOCKWISE, Binary::AndNot, lanes)
            }
            Op::MoveAgain => self.update(row::AGAIN, Binary::Or, lanes),
            Op::Claim { by, houses } => {
                let houses = self.hand_out(plane::NORTH_CLAIMS, by, houses, lanes)?;
                self.paint(plane::CLAIMED, &houses, true);
            }
            Op::Own { by, houses } => _ = self.hand_out(plane::NORTH_OWNS, by, houses, lanes)?,
            // A plane that changes only once play is over may have no rows.
            Op::Paint { plane, on: true, .. } if self.layout.planes[*plane].is_none() => return None,
            Op::Paint { plane, houses, on } => {
                let houses = self.houses_in(houses, lanes)?;
                self.paint(*plane, &houses, *on);
                if *plane == plane::CLAIMED {
                    self.paint(plane::NORTH_CLAIMS, &houses, false);
                }
            }
            Op::SetCounter { index, of, value } => self.set_counter(*index, of, value, lanes)?,
            Op::ForgetAnswers => self.forget_answers(lanes),
            Op::Start(who) => {
                let starter = self.who(who)?;
                let lanes = self.graph.and(lanes, starter.is_anyone);
                self.name_starter(lanes, starter.is_opponent);
            }
            _ => return None,
        }
        Some(())
    }

    fn limit(&mut self, limit: &Option<Num>) -> Option<Value> {
        limit.as_ref().map_or(Some(YES), |limit| self.amount(limit))
    }

    pub fn houses_in(&mut self, set: &Set, lanes: Value) -> Option<Houses> {
        let houses = self.houses(set)?;
        Some(self.graph.each(Binary::And, &houses, lanes))
    }

    /// Notes in a plane which of some houses go to the opponent. Gives those that go to anyone.
    fn hand_out(&mut self, plane: usize, by: &Who, set: &Set, lanes: Value) -> Option<Houses> {
        let ([anyones, opponents], houses) = (self.shares(by)?, self.houses_in(set, lanes)?);
        let houses = self.graph.zip(Binary::And, &houses, &anyones);
        self.repaint(plane, &houses, &opponents).map(|()| houses)
    }

    fn set_counter(&mut self, index: usize, of: &Who, value: &Num, lanes: Value) -> Option<()> {
        let (sides, value) = (self.sides(of)?, self.number(value)?);
        let fits = self.is(value, |value| (0..=MOST_COUNTED.into()).contains(&value))?;
        let (value, overflows) = (self.clamped(value), self.graph.and_not(lanes, fits));
        self.hand_over(overflows, handover::IN_MOVE);
        for (row, is_theirs) in (self.layout.counters + index as Row..).zip(sides).filter(|(_, it)| *it != NO)
        {
            let lanes = self.graph.and(lanes, is_theirs);
            self.set_where(lanes, row, value);
        }
        Some(())
    }

    /// Says after which place the next lap begins, or in which.
    fn sow_on(&mut self, place: Value, is_starting_in: Value, lanes: Value) {
        self.set_where(lanes, row::NEXT_BASE, place);
        self.set_where(lanes, row::STARTING_IN, is_starting_in);
        self.update(row::IS_STEERED, Binary::Or, lanes);
    }

    /// The place of a house, or of "the house" if that one is not on the path; and whether it is.
    fn place_or_here(&mut self, spot: &Spot) -> Option<(Value, Value)> {
        let house = self.house(spot)?;
        let house = self.graph.zip(Binary::And, &house, &self.fixed(self.track.houses));
        let (is_on_path, place) = (self.graph.fold(Binary::Or, house.clone()), self.place_of(&house));
        Some((self.graph.select(is_on_path, place, self.get(row::AT)), is_on_path))
    }

    /// Takes "the house" in hand, but for what a `leave` line keeps. Gives the lanes where it had seeds.
    pub fn lift(&mut self, lanes: Value) -> Option<Value> {
        let (count, mut left) = (self.here(), NO);
        for (when, seeds) in self.side.leaves.iter().rev() {
            let (holds, seeds) = (self.holds(when)?, self.amount(seeds)?);
            left = self.graph.select(holds, seeds, left);
        }
        let left = self.graph.min(left, count);
        let lifted = self.graph.subtract(count, left);
        let (lifted, kept) = (self.graph.and(lifted, lanes), self.graph.select(lanes, left, count));
        self.update(row::HAND, Binary::Add, lifted);
        self.set_here(kept);
        let is_empty = self.graph.equal(count, NO);
        Some(self.graph.and_not(lanes, is_empty))
    }
}
