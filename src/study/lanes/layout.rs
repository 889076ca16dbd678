//! Which row holds what, and moving one game between a lane and a [`State`].
//!
//! A lane shows the board as its mover sees it: the mover is always "South", and the board is
//! turned round when the turn passes. So one program serves both players.

use super::{
    bytes::{Bytes, LANES},
    graph::Row,
    kernels::Choice,
    rows::row,
};
use crate::{
    engine::{
        LegalMoves, State,
        plan::{HouseSet, Plan, Slot, plane},
    },
    rules::{Moment, Seat},
};

/// The position, or one of its copies.
#[derive(Clone, Copy)]
pub enum Snapshot {
    Now,
    MoveBegan,
    SpanBegan,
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
        // Every field is named, so a new one does not compile until lanes hold it or decline its games.
        let &State {
            ref seeds,
            ref planes,
            ref legal,
            mover,
            total,
            moves,
            quiet_moves,
            capturer,
            last_mover,
            // Only the one-game engine reads or changes these, and they wait for it in the state.
            counters: _,
            round: _,
            starter: _,
            next_starter: _,
            winner: _,
            rounds_won: _,
            out: _,
            // The mover is about to sow, so there is no question and no move under way.
            status: _,
            facts: _,
        } = state;
        let LegalMoves {
            forward,
            backward,
            signed: _,
            by: _,
            is_buying: _,
            may_decline: _,
            words: _,
            numbers: _,
        } = *legal;
        let slots = &self.slots[mover.index()];
        let is_north = |player: Seat| (player as u8).wrapping_neg();
        (self.seeds..).zip(slots).for_each(|(row, &slot)| put(row, seeds[usize::from(slot & 127)] as u8));
        for choice in choices {
            let houses = if choice.is_clockwise { backward } else { forward };
            let is_legal = houses.has(slots[usize::from(choice.seeds - self.seeds)]);
            put(choice.is_legal, u8::from(is_legal).wrapping_neg());
        }
        for &(plane, first) in &self.kept_planes {
            let houses = if mover == Seat::North { swap_sides(plane, planes) } else { planes[plane] };
            (first..)
                .zip(&slots[..self.houses])
                .for_each(|(row, &house)| put(row, u8::from(houses.has(house)).wrapping_neg()));
        }
        self.total.into_iter().for_each(|row| put(row, total as u8));
        self.north_captured.into_iter().for_each(|row| put(row, is_north(capturer)));
        self.north_moved.into_iter().for_each(|row| put(row, is_north(last_mover)));
        put(row::IS_NORTH, is_north(mover));
        put(row::MOVES, moves as u8);
        put(row::QUIET_MOVES, quiet_moves as u8);
        put(row::CHOICES, legal.len() as u8);
        put(row::CHOOSING, u8::MAX);
    }

    /// Brings `state` up to date from a lane, all but what `State::recount` works out.
    #[inline]
    pub fn unload(&self, rows: &[Bytes], lane: usize, snapshot: Snapshot, state: &mut State) {
        let (lane, shift) = (lane % LANES, self.shift(snapshot));
        let get = |row: Row| rows[usize::from(row + if row < self.changing_end { shift } else { 0 })].0[lane];
        let player = |row: Row| Seat::BOTH[usize::from(get(row) & 1)];
        let State {
            seeds,
            planes,
            mover,
            moves,
            quiet_moves,
            capturer,
            last_mover,
            // The engine works these out afresh.
            legal: _,
            total: _,
            status: _,
            facts: _,
            // Lanes never change these.
            counters: _,
            round: _,
            starter: _,
            next_starter: _,
            winner: _,
            rounds_won: _,
            out: _,
        } = state;
        *mover = player(row::IS_NORTH);
        let slots = &self.slots[mover.index()];
        for (row, &slot) in rows[usize::from(self.seeds + shift)..].iter().zip(slots) {
            seeds[usize::from(slot & 127)] = row.0[lane].into();
        }
        // The other planes are as the one-game engine left them.
        for &(plane, first) in self.kept_planes.iter().filter(|(_, first)| *first < self.changing_end) {
            let houses = (first..).zip(&slots[..self.houses]).filter(|(row, _)| get(*row) != 0);
            planes[plane] = houses.map(|(_, &house)| house).collect();
            if *mover == Seat::North {
                planes[plane] = swap_sides(plane, planes) & self.board;
            }
        }
        *capturer = self.north_captured.map_or(*capturer, player);
        *last_mover = self.north_moved.map_or(*last_mover, player);
        (*moves, *quiet_moves) = (get(row::MOVES).into(), get(row::QUIET_MOVES).into());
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
