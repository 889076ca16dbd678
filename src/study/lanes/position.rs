//! A position whose numbers are not known yet: each is a value of the graph.
//!
//! Running the plan on it, as the engine would on a state, is what writes the lane programs.

use super::{
    assemble::Draft,
    graph::{Binary, Graph, NO, Row, Value, YES, byte},
    layout::Layout,
    questions::{Offer, QuestionRows},
    rows::{handover, row},
};
use crate::{
    engine::plan::{Cond, HouseSet, NOWHERE, Op, Plan, Side, Track},
    rules::Definition,
};

/// A mask for each house.
pub type Houses = Vec<Value>;

pub struct Position<'a> {
    pub graph: Graph,
    pub game: &'a Definition,
    pub plan: &'a Plan,
    /// South's: in a lane, the mover is South.
    pub side: &'a Side,
    /// Counterclockwise.
    pub track: &'a Track,
    pub layout: &'a Layout,
    pub now: Now,
    /// In the lanes that matter just now, "the house" is one of these.
    pub here_within: HouseSet,
    /// The house that `it` stands for.
    pub it: Option<Houses>,
    /// The board is seen from South's side, and who the mover is is not known.
    pub is_from_south: bool,
    /// If this program may ask questions: its rows for them, what it has offered, and at which of them.
    pub question_rows: Option<QuestionRows>,
    pub offered: Offer,
    pub asked_at: Value,
    /// False for the houses that no question so far can offer.
    pub may_be_chosen: Houses,
    /// What the look ahead that lanes try is taken to come to, while its filter is worked out.
    pub foreseen: Option<Value>,
    /// The rules that lanes cannot follow, and so hand over when they may fire.
    pub handed_over: Vec<usize>,
    /// Whether any lane can be handed over in the middle of a move.
    pub gives_up_moves: bool,
}

/// All that actions change.
#[derive(Clone)]
pub struct Now {
    rows: Vec<Value>,
    /// The seeds in "the house", if they have been looked up; and whether its row is out of date.
    here: Option<(Value, bool)>,
}

impl<'a> Position<'a> {
    pub fn new(game: &'a Definition, plan: &'a Plan, layout: &'a Layout) -> Self {
        let (mut graph, side) = (Graph::default(), &plan.sides[0]);
        let now = Now { rows: (0..layout.rows).map(|row| graph.input(row)).collect(), here: None };
        Self {
            graph,
            game,
            plan,
            side,
            track: &side.tracks[0],
            layout,
            now,
            here_within: plan.houses,
            it: None,
            is_from_south: false,
            question_rows: None,
            offered: Offer::none(layout.houses),
            asked_at: NO,
            may_be_chosen: vec![NO; layout.houses],
            foreseen: None,
            handed_over: Vec::new(),
            gives_up_moves: false,
        }
    }

    /// Starts from `HERE` as the seeds in "the house".
    pub fn take_up_here(&mut self, is_stale: bool) {
        self.now.here = Some((self.get(row::HERE), is_stale));
    }

    /// Says what "the house" holds, where that is known more cheaply than by looking.
    pub fn know_here(&mut self, count: Value) {
        self.now.here = Some((count, false));
    }

    /// Leaves a change to "the house" for the kernel to make, as it visits every house anyway. Says if there is one.
    pub fn leave_here_to_kernel(&mut self) -> bool {
        let change = self.now.here.take().filter(|(_, is_stale)| *is_stale);
        self.set(row::HERE, change.map_or(self.get(row::HERE), |(count, _)| count));
        self.set(row::STALE_AT, if change.is_some() { self.get(row::AT) } else { YES });
        change.is_some()
    }

    pub fn finish(mut self) -> Draft {
        self.write_back();
        Draft { graph: self.graph, outputs: (0..).zip(self.now.rows).collect() }
    }

    /// Undoes all that has been done since `before`, but for the changes to the position in some lanes.
    pub fn keep_only(&mut self, lanes: Value, before: Now) {
        self.forget_here();
        let after = std::mem::replace(&mut self.now, before).rows;
        for row in row::MOVES..self.layout.rows {
            self.set_where(lanes, row, after[usize::from(row)]);
        }
    }

    pub fn is_north(&self) -> Value {
        if self.is_from_south { NO } else { self.get(row::IS_NORTH) }
    }

    pub fn get(&self, row: Row) -> Value {
        self.now.rows[usize::from(row)]
    }

    pub fn set(&mut self, row: Row, value: Value) {
        if row == row::AT && value != self.get(row) {
            self.forget_here();
        }
        self.now.rows[usize::from(row)] = value;
    }

    /// Changes a row in the lanes where `mask` is true.
    pub fn set_where(&mut self, mask: Value, row: Row, value: Value) {
        let value = self.graph.select(mask, value, self.get(row));
        self.set(row, value);
    }

    pub fn update(&mut self, row: Row, op: Binary, operand: Value) {
        let value = self.graph.binary(op, self.get(row), operand);
        self.set(row, value);
    }

    pub fn rows(&self, first: Row) -> Houses {
        self.now.rows[usize::from(first)..][..self.layout.houses].to_vec()
    }

    pub fn set_rows(&mut self, first: Row, values: &[Value]) {
        self.now.rows[usize::from(first)..][..values.len()].copy_from_slice(values);
    }

    /// The most that any count can be.
    pub fn most_seeds(&self) -> u8 {
        self.game.total_seeds() as u8
    }

    pub fn counts(&mut self) -> Vec<Value> {
        self.write_back();
        self.rows(self.layout.seeds)
    }

    pub fn set_counts(&mut self, counts: &[Value]) {
        self.now.here = None;
        self.set_rows(self.layout.seeds, counts);
    }

    /// The mover's store, or the opponent's.
    pub fn store(&self, is_opponents: bool) -> Row {
        self.layout.seeds + self.layout.houses as Row + Row::from(is_opponents)
    }

    /// The seeds in "the house". Rules that speak of nothing else then cost the same on any board.
    pub fn here(&mut self) -> Value {
        if let Some((count, _)) = self.now.here {
            return count;
        }
        let (at, counts) = (self.house_at(self.get(row::AT)), self.rows(self.layout.seeds));
        self.now.here.insert((self.graph.gather(&at, &counts), false)).0
    }

    pub fn set_here(&mut self, count: Value) {
        self.now.here = Some((count, true));
    }

    /// Before the rows of the houses are changed one by one.
    pub fn forget_here(&mut self) {
        self.write_back();
        self.now.here = None;
    }

    fn write_back(&mut self) {
        if let Some((count, true)) = self.now.here {
            let (at, counts) = (self.house_at(self.get(row::AT)), self.rows(self.layout.seeds));
            let counts: Vec<_> =
                at.into_iter().zip(counts).map(|(is_at, old)| self.graph.select(is_at, count, old)).collect();
            self.set_rows(self.layout.seeds, &counts);
            self.now.here = Some((count, false));
        }
    }

    pub fn is_at(&mut self, place: Value, slot: usize) -> Value {
        match self.track.places[slot] {
            NOWHERE => NO,
            own => self.graph.equal(place, Value::Constant(own)),
        }
    }

    /// The house at a place on the path; none, at a store.
    pub fn house_at(&mut self, place: Value) -> Houses {
        (0..self.layout.houses).map(|house| self.is_at(place, house)).collect()
    }

    /// The place of the one house that is true.
    pub fn place_of(&mut self, house: &[Value]) -> Value {
        let places: Vec<_> = self.track.places.iter().map(|&place| Value::Constant(place)).collect();
        self.graph.gather(house, &places)
    }

    pub fn fixed(&self, houses: HouseSet) -> Houses {
        (0..self.layout.houses).map(|house| if houses.has(house as u8) { YES } else { NO }).collect()
    }

    pub fn plane(&self, plane: usize) -> Houses {
        let at_first = self.plan.planes[plane];
        self.layout.planes[plane].map_or_else(|| self.fixed(at_first), |first| self.rows(first))
    }

    pub fn paint(&mut self, plane: usize, houses: &[Value], on: bool) {
        if let Some(first) = self.layout.planes[plane] {
            let painted =
                self.graph.zip(if on { Binary::Or } else { Binary::AndNot }, &self.rows(first), houses);
            self.set_rows(first, &painted);
        }
    }

    /// Gives some houses new values in a plane. `None` if it has no rows, as it changes only once play is over.
    pub fn repaint(&mut self, plane: usize, houses: &[Value], values: &[Value]) -> Option<()> {
        for (row, (&is_painted, &value)) in (self.layout.planes[plane]?..).zip(houses.iter().zip(values)) {
            self.set_where(is_painted, row, value);
        }
        Some(())
    }

    pub fn in_play(&mut self) -> Value {
        let total = self.layout.total.map_or(byte(self.most_seeds().into()), |total| self.get(total));
        let piles: Vec<_> = self.layout.piles().map(|row| self.get(row)).collect();
        let piles = self.graph.fold(Binary::Add, piles);
        self.graph.subtract(total, piles)
    }

    /// Asks for the one-game engine in some lanes.
    pub fn hand_over(&mut self, lanes: Value, why: u8) {
        self.gives_up_moves |= lanes != NO && why & handover::MID_MOVE != 0;
        let bits = self.graph.and(lanes, Value::Constant(why));
        self.update(row::HANDOVER, Binary::Or, bits);
    }

    /// Those of `lanes` that have not been handed over.
    pub fn still_in_lanes(&mut self, lanes: Value) -> Value {
        let is_ours = if self.gives_up_moves { self.graph.equal(self.get(row::HANDOVER), NO) } else { YES };
        self.graph.and(lanes, is_ours)
    }
}

/// Each rule of a program, with its condition.
pub fn rules(program: &[Op]) -> impl Iterator<Item = (usize, &Cond)> {
    program
        .iter()
        .filter_map(|op| if let Op::Rule { rule, when, .. } = op { Some((*rule, when)) } else { None })
}

pub fn asks(program: &[Op]) -> bool {
    program.iter().any(|op| matches!(op, Op::Ask(_)))
}
