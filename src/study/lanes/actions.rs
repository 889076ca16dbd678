//! The plan's programs as changes to a position, made only in the lanes where they apply.
//!
//! An action that lanes cannot do hands the move over to the one-game engine, in the lanes that reach it.

use std::ops::Range;

use super::{
    graph::{Binary, NO, Value, YES},
    position::{Houses, Position, rules},
    rows::{handover, row},
};
use crate::{
    engine::plan::{Op, Pile, Set, Spot, Who, plane},
    rules::{Direction, Moment, Part, Reads, Seat},
};

/// What a program has done, beyond changing the position.
pub struct Run<'a> {
    program: &'a [Op],
    moment: Moment,
    rule: usize,
    has_captured: Value,
    /// The place after which the next lap begins.
    pub next_base: Value,
    /// The lanes in which any rule has fired.
    pub fired: Value,
    pub ends: Ends,
}

/// The lanes in which a program has ended something.
#[derive(Clone, Copy)]
pub struct Ends {
    pub round: Value,
    pub game: Value,
    /// Those of `game` in which a rule names the result, and those where it is that the mover, or the opponent, loses.
    pub is_named: Value,
    pub losers: [Value; 2],
}

impl Ends {
    pub const NONE: Ends = Ends { round: NO, game: NO, is_named: NO, losers: [NO; 2] };
}

impl<'a> Position<'a> {
    pub fn run(&mut self, moment: Moment, lanes: Value) -> Run<'a> {
        let program = &self.side.programs[moment as usize];
        let (next_base, ends) = (self.get(row::AT), Ends::NONE);
        let mut run = Run { program, moment, rule: 0, has_captured: NO, next_base, fired: NO, ends };
        self.block(&mut run, 0..program.len(), lanes);
        run
    }

    /// Gives the lanes in which the program has stopped.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn block(
        &mut self,
        run: &mut Run,
        Range { start: mut at, end }: Range<usize>,
        mut lanes: Value,
    ) -> Value {
        let mut stopped = NO;
        while at < end && lanes != NO {
            let op = &run.program[at];
            at += 1;
            let stops = match op {
                Op::Rule { when, otherwise, rule: _ } | Op::If { when, otherwise } => {
                    if let Op::Rule { rule, .. } = op {
                        run.rule = *rule;
                    }
                    let (holds, is_exact) =
                        if self.is_mirrored(run.rule) { self.may_hold(when) } else { (YES, false) };
                    let (body, fires) = (at..*otherwise, self.graph.and(lanes, holds));
                    (at, run.fired) = (*otherwise, self.graph.or(run.fired, fires));
                    if is_exact && self.can_follow(run.rule) {
                        self.given(when.conjuncts(), |position| position.block(run, body, fires))
                    } else {
                        self.give_up(run.rule, fires)
                    }
                }
                Op::AfterCapture if let Some(most) = self.last_seeds() => {
                    self.stop_at_last_seeds(run.has_captured, most)
                }
                _ if (run.moment == Moment::Capture || !run.moment.is_in_move())
                    && let Some(ends) = self.ends(op, lanes) =>
                {
                    self.add_ends(&mut run.ends, ends);
                    lanes
                }
                Op::Stop => lanes,
                Op::EndMove if run.moment == Moment::LastSeed => {
                    let is_empty_handed = self.graph.equal(self.get(row::HAND), NO);
                    let has_seeds = self.graph.and_not(lanes, is_empty_handed);
                    self.hand_over(has_seeds, handover::IN_MOVE);
                    lanes
                }
                action => self.act(run, action, lanes).map_or_else(|| self.give_up(run.rule, lanes), |()| NO),
            };
            (stopped, lanes) = (self.graph.or(stopped, stops), self.graph.and_not(lanes, stops));
        }
        stopped
    }

    /// What an action that ends play does.
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn ends(&mut self, op: &Op, lanes: Value) -> Option<Ends> {
        Some(match op {
            Op::Win { who, rule: _ } => {
                let [mover, opponent] = self.who(who)?;
                Ends { round: NO, game: lanes, is_named: lanes, losers: [opponent, mover] }
            }
            Op::EndRound => Ends { round: lanes, ..Ends::NONE },
            Op::EndGame { rule: _ } => Ends { game: lanes, ..Ends::NONE },
            _ => return None,
        })
    }

    /// A result that is named later stands.
    pub fn add_ends(&mut self, ends: &mut Ends, new: Ends) {
        *ends = Ends {
            round: self.graph.or(ends.round, new.round),
            game: self.graph.or(ends.game, new.game),
            is_named: self.graph.or(ends.is_named, new.is_named),
            losers: [0, 1].map(|side| self.graph.select(new.is_named, new.losers[side], ends.losers[side])),
        };
    }

    /// Whether a rule is the same for either mover. Lanes have only South's version of it.
    pub fn is_mirrored(&self, rule: usize) -> bool {
        !self.game.rules[rule].reads().contains(Reads::NAMES)
    }

    /// "Each player" begins with South, who in a lane is not always the same player.
    fn can_follow(&self, rule: usize) -> bool {
        let rule = &self.game.rules[rule];
        let is_order_unseen = !self.plan.tracks.capturer && !rule.moment.is_in_move();
        rule.steps()
            .all(|step| !Part::Action(&step.action).is_for_each() || is_order_unseen && step.is_sweep())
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
                let limit = limit.as_ref().map_or(Some(YES), |limit| self.number(limit))?;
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
            Op::Transfer { from: Pile::Houses(houses), to: to @ (Pile::Hand | Pile::Away), limit: None } => {
                let [seeds, _] = self.take(houses, YES, lanes, None)?;
                let (row, op) = if *to == Pile::Hand {
                    (row::HAND, Binary::Add)
                } else {
                    (self.layout.total?, Binary::Subtract)
                };
                self.update(row, op, seeds);
            }
            Op::Relay(_) | Op::SowOn { .. } if run.moment != Moment::LastSeed => return None,
            Op::Relay(Spot::This) => {
                let is_lifted = self.lift(lanes)?;
                run.next_base = self.graph.select(is_lifted, self.get(row::AT), run.next_base);
            }
            Op::Relay(spot) if self.side.leaves.is_empty() => {
                let place = self.place_or_here(spot)?;
                let [seeds, _] = self.take(&Set::One(spot.clone()), YES, lanes, None)?;
                self.update(row::HAND, Binary::Add, seeds);
                let is_empty = self.graph.equal(seeds, NO);
                run.next_base = self.graph.select(is_empty, run.next_base, place);
            }
            Op::SowOn { house, starting_in: false } => {
                let place = self.place_or_here(house)?;
                run.next_base = self.graph.select(lanes, place, run.next_base);
            }
            Op::Turn(None) => self.update(row::IS_CLOCKWISE, Binary::Xor, lanes),
            Op::Turn(Some(Direction::Clockwise)) => self.update(row::IS_CLOCKWISE, Binary::Or, lanes),
            Op::Turn(Some(Direction::Counterclockwise)) => {
                self.update(row::IS_CLOCKWISE, Binary::AndNot, lanes)
            }
            Op::MoveAgain => self.update(row::AGAIN, Binary::Or, lanes),
            Op::Claim { by: Who::Is(Some(player)), houses } => {
                let houses = self.houses_in(houses, lanes)?;
                self.paint(plane::CLAIMED, &houses, true);
                self.paint(plane::NORTH_CLAIMS, &houses, *player == Seat::North);
            }
            // A plane that changes only once play is over may have no rows.
            Op::Paint { plane, on: true, .. } if self.layout.planes[*plane].is_none() => return None,
            Op::Paint { plane, houses, on } => {
                let houses = self.houses_in(houses, lanes)?;
                self.paint(*plane, &houses, *on);
                if *plane == plane::CLAIMED {
                    self.paint(plane::NORTH_CLAIMS, &houses, false);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn houses_in(&mut self, set: &Set, lanes: Value) -> Option<Houses> {
        let houses = self.houses(set)?;
        Some(self.graph.each(Binary::And, &houses, lanes))
    }

    /// The place of a house, or of "the house" if that one is not on the path.
    fn place_or_here(&mut self, spot: &Spot) -> Option<Value> {
        let house = self.house(spot)?;
        let house = self.graph.zip(Binary::And, &house, &self.fixed(self.track.houses));
        let (is_on_path, place) = (self.graph.fold(Binary::Or, house.clone()), self.place_of(&house));
        Some(self.graph.select(is_on_path, place, self.get(row::AT)))
    }

    /// Takes "the house" in hand, but for what a `leave` line keeps. Gives the lanes where it had seeds.
    pub fn lift(&mut self, lanes: Value) -> Option<Value> {
        let (count, mut left) = (self.here(), NO);
        for (when, seeds) in self.side.leaves.iter().rev() {
            let (holds, seeds) = (self.holds(when)?, self.number(seeds)?);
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
