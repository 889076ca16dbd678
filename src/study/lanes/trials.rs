//! Looking ahead. A lane plays each move that a rule asks about, notes the answer and takes the move back.
//! Only then does it choose. If anything in a trial needs the one-game engine, that lists the moves instead.

use super::{
    graph::{Binary, NO, Row, Value, YES},
    kernels::Pick,
    layout::Snapshot,
    position::Position,
    rows::row,
    turn::Legal,
};
use crate::{
    engine::plan::{Cond, MoveFilter, MoveTest, Side},
    rules::{Direction, Horizon},
};

/// A [`Cond::After`], in parts, and the place of its filter.
#[derive(Clone, Copy)]
pub struct LookAhead<'a> {
    pub filter: usize,
    pub horizon: Horizon,
    pub wanted: &'a Cond,
}

/// The first one among the filters of moves. Lanes try no other.
pub fn look_ahead(side: &Side) -> Option<LookAhead<'_>> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    fn find(filter: usize, condition: &Cond) -> Option<LookAhead<'_>> {
        match condition {
            Cond::After(horizon, wanted) => Some(LookAhead { filter, horizon: *horizon, wanted }),
            Cond::Not(inner) => find(filter, inner),
            Cond::All(parts) | Cond::Any(parts) => parts.iter().find_map(|part| find(filter, part)),
            _ => None,
        }
    }
    let mut tests = side
        .filters
        .iter()
        .enumerate()
        .flat_map(|(nth, it)| Direction::BOTH.map(|way| (nth, it.fastest(way))));
    tests.find_map(|(nth, test)| if let MoveTest::EachMove(each) = test { find(nth, each) } else { None })
}

impl<'a> Position<'a> {
    pub fn look_ahead(&self) -> Option<LookAhead<'a>> {
        self.layout.trials.and(look_ahead(self.side))
    }

    /// The lanes whose move is only a trial.
    pub fn trying(&self) -> Value {
        self.layout.trials.map_or(NO, |_| self.get(row::TRYING))
    }

    /// Ends the trial in those of `lanes` that are in one, and gives the others.
    pub fn cut_short(&mut self, lanes: Value) -> Value {
        let tried = self.graph.and(lanes, self.trying());
        self.update(row::CUT_SHORT, Binary::Or, tried);
        self.graph.and_not(lanes, self.trying())
    }

    pub fn is_cut_short(&self) -> Value {
        self.layout.trials.map_or(NO, |_| self.get(row::CUT_SHORT))
    }

    /// Which moves pass the filter that looks ahead, by what their trials have shown; and which of them need a trial.
    pub fn tried(&mut self, filter: &MoveFilter, legal: &Legal, gate: Value) -> Option<[Legal; 2]> {
        let [if_not, if_so] = [NO, YES].map(|answer| {
            self.foreseen = Some(answer);
            self.passing_each_way(filter, legal)
        });
        self.foreseen = None;
        let ([_, answers], [mut passing, mut needed]) = (self.layout.trials?, [if_not?, if_so?]);
        let each = passing.iter_mut().flatten().zip(needed.iter_mut().flatten()).zip(legal.concat());
        for (row, ((if_not, if_so), is_legal)) in (answers..).zip(each) {
            let matters = self.graph.xor(*if_not, *if_so);
            *if_not = self.graph.select(self.get(row), *if_so, *if_not);
            *if_so = self.graph.fold(Binary::And, [matters, is_legal, gate]);
        }
        Some([passing, needed])
    }

    /// Puts the moves that have yet to be tried in the place of the legal ones, and gives the lanes that have any.
    /// Those are among the lanes whose move has `ended`, and the ones that have `moved` in earnest have tried none.
    pub fn offer_trials(&mut self, legal: &mut Legal, needed: &Legal, moved: Value, ended: Value) -> Value {
        let Some([first, _]) = self.layout.trials else { return NO };
        let mut untried = needed.concat();
        for (row, is_untried) in (first..).zip(&mut untried).filter(|(_, is_needed)| **is_needed != NO) {
            self.set_where(moved, row, *is_untried);
            *is_untried = self.get(row);
        }
        let has_any = self.graph.fold(Binary::Or, untried.clone());
        let lanes = self.graph.and(has_any, ended);
        for (is_legal, is_untried) in legal.iter_mut().flatten().zip(untried) {
            *is_legal = self.graph.select(lanes, is_untried, *is_legal);
        }
        lanes
    }

    /// Notes what the trials among the moves that have ended show, and takes them back. `None` if lanes cannot tell.
    pub fn end_trials(&mut self, ended: Value, pick: &Pick) -> Option<()> {
        let (Some(rows), Some(LookAhead { wanted, .. })) = (self.layout.trials, self.look_ahead()) else {
            return Some(());
        };
        let (lanes, holds) = (self.graph.and(ended, self.trying()), self.holds(wanted)?);
        let answer = self.graph.and_not(holds, self.get(row::NEVER_ENDS));
        for choice in &pick.choices {
            let is_house = self.graph.equal(self.get(row::ORIGIN), Value::Constant(choice.place));
            let is_way =
                self.graph.xor(self.get(row::BEGAN_CLOCKWISE), if choice.is_clockwise { NO } else { YES });
            let is_it = self.graph.fold(Binary::And, [lanes, is_way, is_house]);
            let [untried, answers]: [Row; 2] = rows.map(|first| first + choice.is_legal - self.layout.legal);
            self.update(untried, Binary::AndNot, is_it);
            self.set_where(is_it, answers, answer);
        }
        self.forget_here();
        for row in self.layout.seeds..self.layout.changing_end {
            self.set_where(lanes, row, self.get(row + self.layout.shift(Snapshot::MoveBegan)));
        }
        Some(())
    }
}
