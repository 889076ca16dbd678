//! A bank of lanes with games in them: runs the programs, throws the dice, and says which games need help.

use fearless_simd::{Level, dispatch};

use super::{
    LANES, Programs,
    graph::Row,
    layout::{Snapshot, handover, row},
    machine::{self, Bytes},
    repeats::Repeats,
};
use crate::{
    engine::{Move, State},
    plan::Plan,
    players::Dice,
};

/// No stores add up to this, so a lane's next position begins an era.
const NO_ERA: u8 = u8::MAX;

pub struct Bank<'a> {
    programs: &'a Programs,
    plan: &'a Plan,
    level: Level,
    rows: Vec<Bytes>,
    /// Each game's dice, the moves that it has begun, and how many it had made when its era began.
    dice: [[u32; LANES]; 2],
    moves: [u32; LANES],
    era_began: [u32; LANES],
    /// A game is handed back once it has made this many moves.
    pub recall_at: u32,
    repeats: Option<Repeats>,
}

impl<'a> Bank<'a> {
    pub fn new(programs: &'a Programs, plan: &'a Plan, level: Level, recall_at: u32) -> Self {
        let mut rows = vec![Bytes([0; LANES]); programs.rows];
        rows[usize::from(row::TRUE)] = Bytes([u8::MAX; LANES]);
        let repeats = (plan.tracks.repetitions > 0).then(|| Repeats::new(plan.tracks.repetitions));
        Self {
            programs,
            plan,
            level,
            rows,
            dice: [[0; LANES]; 2],
            moves: [0; LANES],
            era_began: [0; LANES],
            recall_at,
            repeats,
        }
    }

    fn row(&self, row: Row) -> &Bytes {
        &self.rows[usize::from(row)]
    }

    /// Puts a game in an idle lane, about to play `choice` after `moves` others.
    #[inline]
    pub fn load(&mut self, lane: usize, state: &State, choice: Move, dice: Dice, moves: u32) {
        self.programs.layout.load(state, choice, &self.programs.legal_rows, &mut self.rows, lane);
        (self.dice[0][lane], self.dice[1][lane], self.moves[lane]) = (dice.0[0], dice.0[1], moves);
    }

    /// No earlier position of this lane can come up again.
    pub fn forget(&mut self, lane: usize) {
        if let Some(repeats) = &mut self.repeats {
            repeats.forget(lane);
            self.rows[usize::from(row::ERA)].0[lane] = NO_ERA;
        }
    }

    /// Positions of one round can be alike only if this is.
    pub fn era(&self, state: &State) -> u16 {
        if self.plan.tracks.seeds_return { 0 } else { state.stores(self.plan).iter().sum() }
    }

    /// The lanes that are waiting to be handed over.
    pub fn waiting(&self) -> impl Iterator<Item = usize> + use<> {
        self.row(row::HANDOVER).lanes_set()
    }

    /// Takes a waiting game out of its lane. Gives the reasons, from [`handover`], and the moves made.
    #[inline]
    pub fn unload(&mut self, lane: usize, state: &mut State) -> (u8, u32) {
        let why = std::mem::take(&mut self.rows[usize::from(row::HANDOVER)].0[lane]);
        let is_in_move = why & handover::IN_MOVE != 0;
        self.programs.layout.unload(
            &self.rows,
            lane,
            if is_in_move { Snapshot::MoveBegan } else { Snapshot::Now },
            state,
        );
        (why, self.moves[lane] - u32::from(is_in_move))
    }

    /// Takes a game back to the first position of its era. Gives the moves made by then.
    pub fn rewind(&self, lane: usize, state: &mut State) -> u32 {
        self.programs.layout.unload(&self.rows, lane, Snapshot::EraBegan, state);
        self.era_began[lane]
    }

    /// Begins a move in each lane that is ready, sows for a while, and ends the moves that are finished.
    pub fn step(&mut self, games: usize) {
        let programs = self.programs;
        dispatch!(self.level, _ => {
            self.watch_for_repeats();
            self.throw_dice();
        });
        machine::run(self.level, &programs.begin_move, &mut self.rows);
        // Laps are worth running while many lanes need them; the others wait, and lose nothing but time.
        let (each_move, each_lap) = programs.lengths();
        let each_lap = each_lap + programs.kernel.as_ref().map_or(0, |kernel| 3 * kernel.stops.len());
        let enough = games * each_lap / (2 * each_move + each_lap);
        loop {
            if let Some(kernel) = &programs.kernel {
                kernel.run(self.level, &mut self.rows);
            }
            machine::run(self.level, &programs.lap, &mut self.rows);
            if self.row(row::SOWING).count_true() <= enough {
                break;
            }
        }
        machine::run(self.level, &programs.end_move, &mut self.rows);
    }

    // These two are plain loops, which the compiler turns into vectors for each kind of processor.

    #[inline(always)]
    fn watch_for_repeats(&mut self) {
        let (layout, mut era) = (&self.programs.layout, Bytes([0; LANES]));
        let Some(repeats) = &mut self.repeats else { return };
        let (common, seeds) = self.rows.split_at_mut(usize::from(layout.seeds));
        let (houses, stores) = seeds.split_at(layout.houses);
        let [choosing, is_north, old_era] = [row::CHOOSING, row::IS_NORTH, row::ERA].map(usize::from);
        let (met, is_north, mut is_new) = (common[choosing], common[is_north], Bytes([0; LANES]));
        let counts = if self.plan.tracks.seeds_return { 0 } else { u8::MAX };
        let (ours, theirs, old_era) = (&stores[0].0, &stores[1].0, &mut common[old_era].0);
        for lane in 0..LANES {
            era.0[lane] = ours[lane].wrapping_add(theirs[lane]) & counts;
            is_new.0[lane] = u8::from(era.0[lane] != old_era[lane]).wrapping_neg() & met.0[lane];
            old_era[lane] ^= (old_era[lane] ^ era.0[lane]) & is_new.0[lane];
        }
        for lane in 0..LANES {
            self.era_began[lane] ^=
                (self.era_began[lane] ^ self.moves[lane]) & i32::from(is_new.0[lane] as i8) as u32;
        }
        common[usize::from(row::IS_NEW_ERA)] = is_new;
        repeats.meet(houses, [&is_north, &era, &met], |lane| {
            common[choosing].0[lane] = 0;
            common[usize::from(row::HANDOVER)].0[lane] = handover::REPEATED;
        });
    }

    #[inline(always)]
    fn throw_dice(&mut self) {
        let (choosing, choices, recall_at) =
            (*self.row(row::CHOOSING), *self.row(row::CHOICES), self.recall_at);
        let (mut picks, mut most_moves) = ([0u32; LANES], 0);
        for (lane, pick) in picks.iter_mut().enumerate() {
            let dice = Dice([self.dice[0][lane], self.dice[1][lane]]);
            *pick = dice.below(self.moves[lane], choices.0[lane].into()) as u32;
            self.moves[lane] = self.moves[lane].wrapping_add(u32::from(choosing.0[lane] & 1));
            most_moves = most_moves.max(self.moves[lane]);
        }
        for (byte, pick) in self.rows[usize::from(row::PICK)].0.iter_mut().zip(picks) {
            *byte = pick as u8;
        }
        let recalled = &mut self.rows[usize::from(row::RECALLED)].0;
        *recalled = [0; LANES];
        if most_moves >= recall_at {
            *recalled = self.moves.map(|moves| u8::from(moves >= recall_at).wrapping_neg());
        }
    }
}
