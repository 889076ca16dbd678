//! Which row holds what, and moving one game between a lane and a [`State`].
//!
//! A lane shows the board as its mover sees it: the mover is always "South", and the board is
//! turned round when the turn passes. So one program serves both players.

use super::{
    bytes::{Bytes, LANES},
    extras::Extras,
    graph::Row,
    kernels::Choice,
    questions::QuestionRows,
    rows::row,
};
use crate::{
    engine::{
        LegalMoves, State, Status,
        plan::{HouseSet, Plan, Slot, counter_index, plane},
    },
    rules::{Definition, Effects, Moment, Reads, Seat},
};

/// The largest counter that a lane holds. It leaves room in a byte for sums.
pub const MOST_COUNTED: u8 = 127;
/// The latest round that a lane can play, if it must know which it is.
pub const MOST_ROUNDS: u8 = 250;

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
    pub extras: Extras,
    /// The houses, then the mover's store and the opponent's, and likewise any reserves.
    pub seeds: Row,
    /// Seeds not discarded, where any can be; whether North captured last, and moved last, where a rule asks.
    pub total: Option<Row>,
    pub north_captured: Option<Row>,
    pub north_moved: Option<Row>,
    /// The first of the counters. Where each player has one, the mover's comes first.
    pub counters: Row,
    pub paired_counters: Vec<[Row; 2]>,
    pub has_later_rounds: bool,
    /// The round, whether North started it, and whether South and North won the last, where a rule asks.
    pub round: Option<Row>,
    pub north_started: Option<Row>,
    pub winners: Option<[Row; 2]>,
    /// For each plane that can differ between lanes, a row for each house.
    pub planes: [Option<Row>; plane::COUNT],
    /// The rows from `MOVES` up to this one can change in a round, and are what a [`Snapshot`] copies.
    pub changing_end: Row,
    /// Whether each house may be sown counterclockwise, then clockwise.
    pub legal: Row,
    /// In the same order, the moves that have yet to be tried, and what was found of the others.
    pub trials: Option<[Row; 2]>,
    /// By place on the path: whether it is skipped, and whether it has just had a seed.
    pub skipped: Row,
    pub sown: Row,
    /// For the rules of the last seed, and of the next round.
    pub questions: [QuestionRows; 2],
    pub rows: Row,
    kept_planes: Vec<(usize, Row)>,
    /// For each mover, the slot that each row of `seeds` shows. Turning the board twice undoes it, so it works both ways.
    slots: [Vec<Slot>; 2],
    /// Likewise, the counter that each row of `counters` shows.
    shown_counters: [Vec<usize>; 2],
    board: HouseSet,
}

impl Layout {
    pub fn new(game: &Definition, plan: &Plan, extras: Extras) -> Self {
        let (houses, tracks, reads) = (plan.start.len(), plan.tracks, game.reads());
        let (discards, has_later_rounds) =
            (game.does(Effects::DISCARDS), game.has_rounds() && plan.last_round > 1);
        let mut rows = row::COUNT;
        let mut take = |count: usize| {
            rows += count as Row;
            rows - count as Row
        };
        let seeds = take(plan.board.slots());
        let [total, north_captured, north_moved] =
            [discards, tracks.capturer, tracks.last_mover].map(|is_kept| is_kept.then(|| take(1)));
        let counters = take(tracks.counters);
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
        let counts_rounds = reads.contains(Reads::ROUND_NUMBER) || plan.last_round < u32::MAX;
        let round = (has_later_rounds && counts_rounds).then(|| take(1));
        let north_started = reads.contains(Reads::STARTER).then(|| take(1));
        let winners = reads.contains(Reads::WINNER).then(|| [take(1), take(1)]);
        let [legal, skipped, sown] = [2 * houses, houses + 2, houses + 2].map(&mut take);
        let trials = extras.contains(Extras::TRIALS).then(|| [2 * houses; 2].map(&mut take));
        let questions =
            [(); 2].map(|()| QuestionRows { is_asking: take(1), answers: take(1), houses: take(2 * houses) });
        let paired = game.counters.iter().filter(|counter| counter.for_each_player);
        let paired: Vec<_> = paired.map(|counter| counter_index(game, &counter.name)).collect();
        let mut shown_counters = [(); 2].map(|()| Vec::from_iter(0..tracks.counters));
        paired.iter().for_each(|&first| shown_counters[1].swap(first, first + 1));
        let paired_counters =
            paired.iter().map(|&first| [0, 1].map(|nth| counters + first as Row + nth)).collect();
        let kept_planes =
            planes.iter().enumerate().filter_map(|(plane, first)| Some((plane, (*first)?))).collect();
        let view = |mover: Seat| {
            let sides = [mover, mover.opponent()];
            let houses = sides.into_iter().flat_map(|side| plan.board.side(side).map(|house| house.0));
            let piles = [sides.map(|side| plan.store(side)), sides.map(|side| plan.board.reserve(side))];
            houses.chain(piles.concat()).take(plan.board.slots()).collect()
        };
        let (slots, board) = (Seat::BOTH.map(view), plan.houses);
        Self {
            houses,
            extras,
            trials,
            seeds,
            total,
            north_captured,
            north_moved,
            counters,
            paired_counters,
            has_later_rounds,
            round,
            north_started,
            winners,
            planes,
            changing_end,
            legal,
            skipped,
            sown,
            questions,
            rows,
            kept_planes,
            slots,
            shown_counters,
            board,
        }
    }

    /// The stores, and any reserves.
    pub fn piles(&self) -> std::ops::Range<Row> {
        self.seeds + self.houses as Row..self.seeds + self.slots[0].len() as Row
    }

    /// How many rows on from the position a snapshot lies.
    pub fn shift(&self, snapshot: Snapshot) -> Row {
        snapshot as Row * (self.changing_end - row::MOVES)
    }

    /// Whether a lane can take a game: its mover is about to choose a house, and its numbers fit their bytes.
    #[inline]
    pub fn fits(&self, state: &State) -> bool {
        let counters = &state.counters[..self.shown_counters[0].len()];
        state.status == Status::Playing
            && counters.iter().all(|count| (0..=MOST_COUNTED.into()).contains(count))
            && (self.round.is_none() || state.round <= MOST_ROUNDS.into())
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
            ref counters,
            round,
            starter,
            winner,
            // Only the one-game engine reads or changes these, and they wait for it in the state.
            rounds_won: _,
            out: _,
            // The mover is about to sow, so there is no question and no move under way.
            next_starter: _,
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
            words,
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
        for (row, &counter) in (self.counters..).zip(&self.shown_counters[mover.index()]) {
            put(row, counters[counter] as u8);
        }
        self.round.into_iter().for_each(|row| put(row, round as u8));
        self.north_started.into_iter().for_each(|row| put(row, is_north(starter)));
        for (row, seat) in self.winners.into_iter().flatten().zip(Seat::BOTH) {
            put(row, u8::from(winner == Some(seat)).wrapping_neg());
        }
        self.trials.into_iter().for_each(|_| put(row::TRYING, 0));
        put(row::IS_NORTH, is_north(mover));
        for (row, count) in [(row::MOVES, moves), (row::QUIET_MOVES, quiet_moves)] {
            put(row, count as u8);
            put(row + row::TO_HIGH_BYTE, (count >> 8) as u8);
        }
        put(row::NAMED, words.count_ones() as u8);
        put(row::CHOICES, legal.len() as u8);
        put(row::CHOOSING, u8::MAX);
    }

    /// Brings `state` up to date from a lane, all but what `State::recount` works out.
    #[inline]
    pub fn unload(&self, rows: &[Bytes], lane: usize, snapshot: Snapshot, state: &mut State) {
        let (lane, shift) = (lane % LANES, self.shift(snapshot));
        let now = |row: Row| rows[usize::from(row)].0[lane];
        let get = |row: Row| now(row + if row < self.changing_end { shift } else { 0 });
        let player = |row: Row| Seat::BOTH[usize::from(get(row) & 1)];
        let State {
            seeds,
            planes,
            mover,
            moves,
            quiet_moves,
            capturer,
            last_mover,
            counters,
            starter,
            winner,
            // The driver counts these.
            round: _,
            // The engine works these out afresh.
            legal: _,
            total: _,
            status: _,
            facts: _,
            // No rule of a game that lanes take from round to round can see these.
            next_starter: _,
            rounds_won: _,
            out: _,
        } = state;
        *mover = player(row::IS_NORTH);
        let slots = &self.slots[mover.index()];
        for (row, &slot) in rows[usize::from(self.seeds + shift)..].iter().zip(slots) {
            seeds[usize::from(slot & 127)] = row.0[lane].into();
        }
        for &(plane, first) in &self.kept_planes {
            // The planes that no snapshot copies are as the present mover sees them.
            let is_north =
                if first < self.changing_end { get(row::IS_NORTH) } else { now(row::IS_NORTH) } & 1;
            let houses = (first..).zip(&self.slots[usize::from(is_north)][..self.houses]);
            planes[plane] = houses.filter(|(row, _)| get(*row) != 0).map(|(_, &house)| house).collect();
            if is_north == 1 {
                planes[plane] = swap_sides(plane, planes) & self.board;
            }
        }
        for (row, &counter) in (self.counters..).zip(&self.shown_counters[mover.index()]) {
            counters[counter] = get(row).into();
        }
        *starter = self.north_started.map_or(*starter, player);
        if let Some(rows) = self.winners {
            *winner = Seat::BOTH.into_iter().find(|seat| get(rows[seat.index()]) != 0);
        }
        *capturer = self.north_captured.map_or(*capturer, player);
        *last_mover = self.north_moved.map_or(*last_mover, player);
        [*moves, *quiet_moves] = [row::MOVES, row::QUIET_MOVES]
            .map(|row| u16::from_le_bytes([get(row), get(row + row::TO_HIGH_BYTE)]).into());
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
