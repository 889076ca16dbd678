//! Which row holds what, and moving one game between a lane and a [`State`].
//!
//! A lane shows the board as its mover sees it: the mover is always "South", and the board is
//! turned round when the turn passes. So one program serves both players.

use super::{bytes::Bytes, graph::Row, kernels::Choice};
use crate::{
    engine::{
        State,
        plan::{HouseSet, Plan, Slot, plane},
    },
    rules::{Moment, Seat},
};

/// The rows that every game has.
pub mod row {
    use super::Row;

    // What a lane is doing, as masks. A lane with none of them, and no `HANDOVER`, is idle.
    pub const CHOOSING: Row = 0;
    pub const SOWING: Row = 1;
    pub const ENDED: Row = 2;
    pub const PASSING: Row = 3;
    /// Bits from [`handover`](super::handover) that say why the lane is waiting.
    pub const HANDOVER: Row = 4;
    /// Bits from [`verdict`](super::verdict), for a waiting game that is over.
    pub const VERDICT: Row = 5;
    /// Set by the driver, to have a game handed over at its next turn.
    pub const RECALLED: Row = 6;
    /// How many legal moves there are, and which of them the dice picked.
    pub const CHOICES: Row = 7;
    pub const PICK: Row = 8;
    /// The position being met is the first of its era.
    pub const IS_NEW_ERA: Row = 9;
    /// Never change.
    pub const FALSE: Row = 10;
    pub const TRUE: Row = 11;
    // What the kernels read and write. Houses are given by their place on the path.
    /// The house picked, or no place at all in a lane that is not choosing; its seeds; and the way that it sows.
    pub const PICKED_AT: Row = 12;
    pub const PICKED_SEEDS: Row = 13;
    pub const PICKED_CLOCKWISE: Row = 14;
    pub const AT: Row = 15;
    pub const HAND: Row = 16;
    pub const IS_CLOCKWISE: Row = 17;
    /// The seeds in "the house". If `STALE_AT` is its place, the house's own row has yet to hear of them.
    pub const HERE: Row = 18;
    pub const STALE_AT: Row = 19;
    /// Houses emptied by the kernel's catch, those of them that are the opponent's, and 1 if the last was.
    pub const CAUGHT: Row = 20;
    pub const CAUGHT_BY_OPPONENT: Row = 21;
    pub const CAUGHT_LAST: Row = 22;
    /// The turn is passing to the other player.
    pub const TURNING: Row = 23;
    /// The last row that is read from outside the programs, but for the position.
    pub const LAST_DRIVEN: Row = TURNING;
    // The other facts of the move under way.
    pub const ORIGIN: Row = 24;
    pub const BASE: Row = 25;
    pub const LIFTED: Row = 26;
    pub const SOWN: Row = 27;
    pub const CAPTURED: Row = 28;
    pub const LAP: Row = 29;
    pub const AGAIN: Row = 30;
    pub const IN_PLAY_BEFORE: Row = 31;
    pub const FIRST_MEMORY: Row = 32;
    // The position begins here, and goes on in the rows that `Layout` gives.
    pub const MOVES: Row = FIRST_MEMORY + crate::limits::MEMORIES as Row;
    pub const QUIET_MOVES: Row = MOVES + 1;
    pub const IS_NORTH: Row = MOVES + 2;
    pub const COUNT: Row = MOVES + 3;
}

/// The position, or one of its copies.
#[derive(Clone, Copy)]
pub enum Snapshot {
    Now,
    MoveBegan,
    EraBegan,
}

/// Why a lane has stopped.
pub mod handover {
    /// A move is finished, and something out of the ordinary may come next.
    pub const BETWEEN_MOVES: u8 = 1;
    /// With `BETWEEN_MOVES`: the lane has already passed the turn on, too soon.
    pub const AFTER_PASS: u8 = 2;
    /// The move under way must be played again from its start.
    pub const IN_MOVE: u8 = 4;
    /// The position may have come up too often.
    pub const REPEATED: u8 = 8;
    /// A capture has just left so few seeds that play ends. To the one-game engine, this is `IN_MOVE`.
    pub const LAST_SEEDS: u8 = 16;
    pub const MID_MOVE: u8 = IN_MOVE | LAST_SEEDS;
}

/// Who has not lost: both, in a draw.
pub mod verdict {
    pub const SOUTH: u8 = 1;
    pub const NORTH: u8 = 2;
}

#[derive(Debug)]
pub struct Layout {
    pub houses: usize,
    /// The houses, then the mover's store and the opponent's.
    pub seeds: Row,
    /// Seeds not discarded, where any can be; whether North captured last, and moved last, where a rule asks.
    pub total: Option<Row>,
    pub north_captured: Option<Row>,
    pub north_moved: Option<Row>,
    /// For each plane that can differ between lanes, a row for each house.
    pub planes: [Option<Row>; plane::COUNT],
    /// The rows from `MOVES` up to this one can change in a round, and are what a [`Snapshot`] copies.
    pub changing_end: Row,
    /// Whether each house may be sown counterclockwise, then clockwise.
    pub legal: Row,
    pub rows: Row,
    kept_planes: Vec<(usize, Row)>,
    /// For each mover, the slot that each row of `seeds` shows. Turning the board twice undoes it, so it works both ways.
    slots: [Vec<Slot>; 2],
    board: HouseSet,
}

impl Layout {
    pub fn new(plan: &Plan, discards: bool) -> Self {
        let (houses, tracks) = (plan.start.len(), plan.tracks);
        let mut rows = row::COUNT;
        let mut take = |count: usize| {
            rows += count as Row;
            rows - count as Row
        };
        let seeds = take(houses + 2);
        let [total, north_captured, north_moved] =
            [discards, tracks.capturer, tracks.last_mover].map(|is_kept| is_kept.then(|| take(1)));
        let mut planes: [_; plane::COUNT] =
            std::array::from_fn(|plane| (tracks.planes_in_round >> plane & 1 == 1).then(|| take(houses)));
        let changing_end = take(0);
        take(2 * usize::from(changing_end - row::MOVES));
        let has_one_set_up = plan.last_round == 1 && !plan.sides[0].has_rules(Moment::RoundBegins);
        for (plane, rows) in
            planes.iter_mut().enumerate().filter(|(plane, _)| tracks.planes >> plane & 1 == 1)
        {
            *rows = rows.or_else(|| (!has_one_set_up && plane != plane::OCCUPIED).then(|| take(houses)));
        }
        let legal = take(2 * houses);
        let kept_planes =
            planes.iter().enumerate().filter_map(|(plane, first)| Some((plane, (*first)?))).collect();
        let view = |mover: Seat| {
            let sides = [mover, mover.opponent()];
            let houses = sides.into_iter().flat_map(|side| plan.board.side(side).map(|house| house.0));
            houses.chain(sides.map(|side| plan.store(side))).collect()
        };
        let (slots, board) = (Seat::BOTH.map(view), plan.houses);
        Self {
            houses,
            seeds,
            total,
            north_captured,
            north_moved,
            planes,
            changing_end,
            legal,
            rows,
            kept_planes,
            slots,
            board,
        }
    }

    /// How many rows on from the position a snapshot lies.
    pub fn shift(&self, snapshot: Snapshot) -> Row {
        snapshot as Row * (self.changing_end - row::MOVES)
    }

    /// Gives `put` each row and its byte, for a game whose mover is about to choose among `choices`.
    #[inline]
    pub fn load(&self, state: &State, choices: &[Choice], mut put: impl FnMut(Row, u8)) {
        let slots = &self.slots[state.mover.index()];
        let is_north = |player: Seat| (player as u8).wrapping_neg();
        (self.seeds..).zip(slots).for_each(|(row, &slot)| put(row, state.count(slot) as u8));
        for choice in choices {
            let houses = if choice.is_clockwise { state.legal.backward } else { state.legal.forward };
            let is_legal = houses.has(slots[usize::from(choice.seeds - self.seeds)]);
            put(choice.is_legal, u8::from(is_legal).wrapping_neg());
        }
        for &(plane, first) in &self.kept_planes {
            let houses = if state.mover == Seat::North {
                swap_sides(plane, &state.planes)
            } else {
                state.planes[plane]
            };
            (first..)
                .zip(&slots[..self.houses])
                .for_each(|(row, &house)| put(row, u8::from(houses.has(house)).wrapping_neg()));
        }
        self.total.into_iter().for_each(|row| put(row, state.total as u8));
        self.north_captured.into_iter().for_each(|row| put(row, is_north(state.capturer)));
        self.north_moved.into_iter().for_each(|row| put(row, is_north(state.last_mover)));
        put(row::IS_NORTH, is_north(state.mover));
        put(row::MOVES, state.moves as u8);
        put(row::QUIET_MOVES, state.quiet_moves as u8);
        put(row::CHOICES, state.legal.len() as u8);
        put(row::CHOOSING, u8::MAX);
    }

    /// Brings `state` up to date from a lane, all but what `State::recount` works out.
    #[inline]
    pub fn unload(&self, rows: &[Bytes], lane: usize, snapshot: Snapshot, state: &mut State) {
        let (lane, shift) = (lane % super::LANES, self.shift(snapshot));
        let get = |row: Row| rows[usize::from(row + if row < self.changing_end { shift } else { 0 })].0[lane];
        let player = |row: Row| Seat::BOTH[usize::from(get(row) & 1)];
        let mover = player(row::IS_NORTH);
        state.mover = mover;
        let slots = &self.slots[state.mover.index()];
        for (row, &slot) in rows[usize::from(self.seeds + shift)..].iter().zip(slots) {
            state.seeds[usize::from(slot & 127)] = row.0[lane].into();
        }
        // The other planes are as the one-game engine left them.
        for &(plane, first) in self.kept_planes.iter().filter(|(_, first)| *first < self.changing_end) {
            let houses = (first..).zip(&slots[..self.houses]).filter(|(row, _)| get(*row) != 0);
            state.planes[plane] = houses.map(|(_, &house)| house).collect();
            if state.mover == Seat::North {
                state.planes[plane] = swap_sides(plane, &state.planes) & self.board;
            }
        }
        state.capturer = self.north_captured.map_or(state.capturer, player);
        state.last_mover = self.north_moved.map_or(state.last_mover, player);
        (state.moves, state.quiet_moves) = (get(row::MOVES).into(), get(row::QUIET_MOVES).into());
    }
}

/// A plane with "North's" and "South's" changed over.
fn swap_sides(plane: usize, planes: &[HouseSet; plane::COUNT]) -> HouseSet {
    match plane {
        plane::NORTH_OWNS => HouseSet::EVERY_SLOT - planes[plane],
        plane::NORTH_CLAIMS => planes[plane::CLAIMED] - planes[plane],
        _ => planes[plane],
    }
}
