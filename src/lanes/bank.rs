//! A bank of lanes with games in them: runs the programs, throws the dice, and says which games need help.

use fearless_simd::{Level, dispatch};

use super::{
    LANES, Programs,
    layout::{handover, row},
    machine::{self, Bytes},
    repeats::Repeats,
};
use crate::{
    engine::{Move, State},
    players::Dice,
};

pub struct Bank<'a> {
    programs: &'a Programs,
    level: Level,
    rows: Vec<Bytes>,
    /// Each game's dice, and the moves that it has begun.
    dice: [[u32; LANES]; 2],
    moves: [u32; LANES],
    /// A game is handed back once it has made this many moves.
    pub recall_at: u32,
    repeats: Option<Repeats>,
}

impl<'a> Bank<'a> {
    /// `repetitions` is how often a position must come up for a rule to care, or 0.
    pub fn new(programs: &'a Programs, level: Level, repetitions: u32, recall_at: u32) -> Self {
        let (rows, repeats) =
            (vec![Bytes([0; LANES]); programs.rows], (repetitions > 0).then(|| Repeats::new(repetitions)));
        Self { programs, level, rows, dice: [[0; LANES]; 2], moves: [0; LANES], recall_at, repeats }
    }

    /// Puts a game in an idle lane, about to play `choice` after `moves` others.
    #[inline]
    pub fn load(&mut self, lane: usize, state: &State, choice: Move, dice: Dice, moves: u32) {
        self.programs.layout.load(state, choice, &mut self.rows, lane);
        (self.dice[0][lane], self.dice[1][lane], self.moves[lane]) = (dice.0[0], dice.0[1], moves);
    }

    /// No earlier position of this lane can come up again.
    pub fn forget(&mut self, lane: usize) {
        if let Some(repeats) = &mut self.repeats {
            repeats.forget(lane);
        }
    }

    /// The first lane from `from` on that is waiting to be handed over.
    #[inline]
    pub fn waiting(&self, from: usize) -> Option<usize> {
        let words =
            self.rows[usize::from(row::HANDOVER)].0.as_chunks::<8>().0.iter().enumerate().skip(from / 8);
        let mut words = words.map(|(nth, bytes)| (nth, u64::from_le_bytes(*bytes)));
        words.find(|(_, word)| *word != 0).map(|(nth, word)| 8 * nth + word.trailing_zeros() as usize / 8)
    }

    /// Takes a waiting game out of its lane. Gives the reasons, from [`handover`], and the moves made.
    #[inline]
    pub fn unload(&mut self, lane: usize, state: &mut State) -> (u8, u32) {
        let why = std::mem::take(&mut self.rows[usize::from(row::HANDOVER)].0[lane]);
        let is_in_move = why & handover::IN_MOVE != 0;
        self.programs.layout.unload(&self.rows, lane, is_in_move, state);
        (why, self.moves[lane] - u32::from(is_in_move))
    }

    /// Begins a move in each lane that is ready, sows for a while, and ends the moves that are finished.
    pub fn step(&mut self, games: usize) {
        dispatch!(self.level, _ => self.throw_dice());
        machine::run(self.level, &self.programs.begin_move, &mut self.rows);
        // Laps are worth running while many lanes need them; the others wait, and lose nothing but time.
        let (each_move, each_lap) = self.programs.lengths();
        let enough = games * each_lap / (2 * each_move + each_lap);
        loop {
            machine::run(self.level, &self.programs.lap, &mut self.rows);
            let words = self.rows[usize::from(row::SOWING)].0.as_chunks::<8>().0.iter();
            let per_byte =
                words.fold(0, |sums, bytes| sums + (u64::from_le_bytes(*bytes) & 0x0101_0101_0101_0101));
            if per_byte.to_le_bytes().into_iter().map(usize::from).sum::<usize>() <= enough {
                break;
            }
        }
        machine::run(self.level, &self.programs.end_move, &mut self.rows);
    }

    /// Plain loops, which the compiler turns into the vectors of whichever processor this is dispatched for.
    #[inline(always)]
    fn throw_dice(&mut self) {
        let mut choosing = self.rows[usize::from(row::CHOOSING)];
        if let Some(repeats) = &mut self.repeats {
            let (layout, met) = (&self.programs.layout, choosing);
            let (driven, houses) = self.rows.split_at_mut(usize::from(layout.seeds));
            let is_north = driven[usize::from(row::IS_NORTH)];
            repeats.meet(&houses[..layout.houses], &is_north, &met, |lane| {
                choosing.0[lane] = 0;
                driven[usize::from(row::CHOOSING)].0[lane] = 0;
                driven[usize::from(row::HANDOVER)].0[lane] = handover::REPEATED;
            });
        }
        let (choices, mut picks, mut recalled) =
            (self.rows[usize::from(row::CHOICES)], Bytes([0; LANES]), Bytes([0; LANES]));
        let recall_at = self.recall_at;
        for lane in 0..LANES {
            let dice = Dice([self.dice[0][lane], self.dice[1][lane]]);
            picks.0[lane] = dice.below(self.moves[lane], choices.0[lane].into()) as u8;
            self.moves[lane] = self.moves[lane].wrapping_add(u32::from(choosing.0[lane] & 1));
            recalled.0[lane] = u8::from(self.moves[lane] >= recall_at).wrapping_neg();
        }
        (self.rows[usize::from(row::PICK)], self.rows[usize::from(row::RECALLED)]) = (picks, recalled);
    }
}
