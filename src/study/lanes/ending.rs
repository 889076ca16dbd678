//! The program that sees whether a waiting lane's game is over, and who has won it.
//!
//! It changes nothing but `VERDICT`. Where it cannot follow the rules to the end it gives none, and
//! the one-game engine takes the game as it stands.

use super::{
    actions::{Ends, Run},
    assemble::Draft,
    graph::{Binary, NO, Value, YES},
    position::Position,
    rows::{handover, row, verdict},
};
use crate::{
    engine::plan::{Cond, Num, Op, Who},
    rules::{Fact, Moment},
};

impl Position<'_> {
    /// `None` if no game ends in a way that lanes can follow. `knows_stuck` says whether `CHOICES` is exact.
    pub fn ending(mut self, knows_stuck: bool) -> Option<Draft> {
        // Fixed stakes are level in the first round, when each player owns their side.
        if self.has_later_rounds() || !self.plan.has_fixed_stakes {
            return None;
        }
        let why = self.get(row::HANDOVER);
        self.set(row::HANDOVER, NO);
        let mut ends = Ends::NONE;
        if self.last_seeds().is_some() {
            let lanes = self.graph.equal(why, Value::Constant(handover::LAST_SEEDS));
            self.follow(Moment::Capture, lanes, &mut ends);
        }
        self.leave_move();
        let between_moves = self.graph.equal(why, Value::Constant(handover::BETWEEN_MOVES));
        let fired = self.follow(Moment::BetweenMoves, between_moves, &mut ends);
        if knows_stuck && !self.side.has_rules(Moment::NobodyCanMove) {
            let is_stuck = self.graph.equal(self.get(row::CHOICES), NO);
            let lanes = self.graph.and_not(between_moves, fired);
            let lanes = self.graph.and(lanes, is_stuck);
            self.follow(Moment::NoMove, lanes, &mut ends);
        }
        let last_round = std::mem::replace(&mut ends.round, NO);
        self.follow(Moment::RoundEnds, last_round, &mut ends);
        self.follow(Moment::GameEnds, ends.game, &mut ends);

        let is_over = self.graph.or(last_round, ends.game);
        let is_over = self.graph.and_not(is_over, ends.round);
        let is_followed = self.graph.equal(self.get(row::HANDOVER), NO);
        let is_over = self.graph.and(is_over, is_followed);
        let verdict = self.verdict(is_over, ends)?;
        (verdict != NO).then(|| Draft { graph: self.graph, outputs: vec![(row::VERDICT, verdict)] })
    }

    pub fn has_later_rounds(&self) -> bool {
        self.game.has_rounds() && self.plan.last_round > 1
    }

    /// Runs a moment's rules, adding to `ends`. Gives the lanes in which any fired.
    fn follow(&mut self, moment: Moment, lanes: Value, ends: &mut Ends) -> Value {
        let Run { fired, ends: new, .. } = self.run(moment, lanes);
        self.add_ends(ends, new);
        fired
    }

    fn verdict(&mut self, is_over: Value, ends: Ends) -> Option<Value> {
        let plan = self.plan;
        let (ours, theirs) = (self.number(&plan.scores[0])?, self.number(&plan.scores[1])?);
        let holds_up = [(0, ours, theirs), (1, theirs, ours)].map(|(side, score, other)| {
            let (by_score, by_name) = (self.graph.at_least(score, other), self.graph.not(ends.losers[side]));
            self.graph.select(ends.is_named, by_name, by_score)
        });
        let bits = [(0, verdict::SOUTH), (1, verdict::NORTH)].map(|(side, bit)| {
            let holds_up = self.graph.select(self.get(row::IS_NORTH), holds_up[1 - side], holds_up[side]);
            self.graph.and(holds_up, Value::Constant(bit))
        });
        // Sums stop at 255, and two that both have cannot be told apart.
        let lower = self.graph.min(ours, theirs);
        let is_capped = self.graph.equal(lower, YES);
        let (is_known, bits) = (self.graph.and_not(is_over, is_capped), self.graph.fold(Binary::Or, bits));
        Some(self.graph.and(bits, is_known))
    }

    /// How few seeds must be left, if the only rule for a capture then gives them all to someone and ends play.
    /// Such a rule cannot tell where the seeds were, so it does not matter if a lap has run on.
    pub fn last_seeds(&self) -> Option<u8> {
        match &self.side.programs[Moment::Capture as usize][..] {
            [
                Op::Rule { when: Cond::Between(Num::Fact(Fact::SeedsInPlay), ..=0, most), .. },
                Op::CaptureAll(by),
                Op::EndRound | Op::EndGame { .. },
            ] if *by != Who::Is(None) => u8::try_from(*most).ok(),
            _ => None,
        }
    }
}
