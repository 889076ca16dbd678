//! A batch of lanes with games in them: runs the programs, throws the dice, and says which games need the one-game engine.

use fearless_simd::{Level, dispatch};

use super::{
    Programs,
    bytes::{Bytes, LANES, LaneSet},
    graph::Row,
    kernels::Start,
    layout::Snapshot,
    machine,
    repeats::Repeats,
    rows::{handover, row, verdict},
};
use crate::{
    engine::{
        Dice, State, Status,
        plan::{Plan, Tracked},
    },
    rules::Seat,
};

pub struct Batch<'a> {
    programs: &'a Programs,
    level: Level,
    rows: Vec<Bytes>,
    /// The opening with South to start and with North, if a lane can take it.
    starts: [Option<Start>; 2],
    /// Each game's dice, the moves that it has begun, and how many it had made when its span began.
    dice: [[u32; LANES]; 2],
    moves: [u32; LANES],
    span_began: [u32; LANES],
    /// A game is handed back once it has made this many moves.
    pub recall_at: u32,
    /// No game has made more moves than this.
    most_moves: u32,
    repeats: Option<Repeats>,
}

impl<'a> Batch<'a> {
    pub fn new(
        programs: &'a Programs,
        plan: &Plan,
        level: Level,
        openings: &[State],
        recall_at: u32,
    ) -> Self {
        let mut rows = vec![Bytes::ZERO; programs.rows];
        programs.constants.iter().for_each(|&(row, byte)| rows[usize::from(row)] = Bytes([byte; LANES]));
        let Tracked { repetitions, seeds_return, .. } = plan.tracks;
        let repeats = (repetitions > 0).then(|| Repeats::new(repetitions, &programs.layout, seeds_return));
        let start = |state: &State| {
            let mut start = Start { bytes: Vec::new(), lanes: Bytes::ZERO, is_wanted: false };
            programs.layout.load(state, &programs.pick.choices, |row, byte| start.bytes.push((row, byte)));
            (state.status == Status::Playing).then_some(start)
        };
        Self {
            programs,
            level,
            rows,
            starts: Seat::BOTH.map(|starter| start(&openings[starter.index()])),
            dice: [[0; LANES]; 2],
            moves: [0; LANES],
            span_began: [0; LANES],
            recall_at,
            most_moves: 0,
            repeats,
        }
    }

    fn row(&self, row: Row) -> &Bytes {
        &self.rows[usize::from(row)]
    }

    /// Puts a game in an idle lane, about to choose a house after `moves` moves.
    #[inline]
    pub fn load(&mut self, lane: usize, state: &State, dice: Dice, moves: u32) {
        let put = |row: Row, byte| self.rows[usize::from(row)].0[lane % LANES] = byte;
        self.programs.layout.load(state, &self.programs.pick.choices, put);
        self.set_dice(lane, dice, moves);
    }

    /// Begins a game in an idle lane, unless the one-game engine must.
    #[inline]
    pub fn start(&mut self, lane: usize, starter: Seat, dice: Dice) -> bool {
        let (Some(start), 1..) = (&mut self.starts[starter.index()], self.recall_at) else { return false };
        (start.lanes.0[lane], start.is_wanted) = (u8::MAX, true);
        self.set_dice(lane, dice, 0);
        self.forget(lane);
        true
    }

    #[inline]
    fn set_dice(&mut self, lane: usize, dice: Dice, moves: u32) {
        (self.dice[0][lane], self.dice[1][lane], self.moves[lane]) = (dice.0[0], dice.0[1], moves);
        self.most_moves = self.most_moves.max(moves);
    }

    /// No earlier position of this lane can come up again.
    #[inline]
    pub fn forget(&mut self, lane: usize) {
        if let Some(repeats) = &mut self.repeats {
            repeats.forget(lane);
        }
    }

    /// Plays until it is worth seeing to the lanes that are waiting, and gives those.
    pub fn play(&mut self, games: usize) -> LaneSet {
        let (each_move, each_lap) = self.programs.costs();
        // Endings cost as much for one lane as for all, so they are put off until waiting has cost more.
        let worth_waiting = games * self.programs.ending.len() / (each_move + each_lap);
        // Likewise laps are worth running while many lanes need them; the others lose nothing but time.
        let few_sowing = games * each_lap / (each_move + each_lap);
        self.starts.iter_mut().flatten().for_each(|start| start.run(self.level, &mut self.rows));
        let (mut waiting, mut waited) = (LaneSet::default(), 0);
        while waited <= worth_waiting {
            self.step(few_sowing);
            waiting = lanes_set(self.level, self.row(row::HANDOVER));
            waited += waiting.size();
        }
        machine::run(self.level, &self.programs.ending, &mut self.rows);
        waiting
    }

    /// If a waiting game is over, frees its lane and gives the winner and the moves made.
    #[inline]
    pub fn finish(&mut self, lane: usize) -> Option<(Option<Seat>, u32)> {
        let bits = Some(self.row(row::VERDICT).0[lane]).filter(|&bits| bits != 0)?;
        let winner = (bits != verdict::SOUTH | verdict::NORTH)
            .then_some(Seat::BOTH[usize::from(bits == verdict::NORTH)]);
        self.rows[usize::from(row::HANDOVER)].0[lane] = 0;
        Some((winner, self.moves[lane]))
    }

    /// Takes a waiting game out of its lane. Gives the reasons, from [`handover`], and the moves made.
    #[inline]
    pub fn unload(&mut self, lane: usize, state: &mut State) -> (u8, u32) {
        let why = std::mem::take(&mut self.rows[usize::from(row::HANDOVER)].0[lane]);
        let is_in_move = why & handover::MID_MOVE != 0;
        self.programs.layout.unload(
            &self.rows,
            lane,
            if is_in_move { Snapshot::MoveBegan } else { Snapshot::Now },
            state,
        );
        (why, self.moves[lane] - u32::from(is_in_move))
    }

    /// Takes a game back to the first position of its span. Gives the moves made by then.
    pub fn rewind(&self, lane: usize, state: &mut State) -> u32 {
        self.programs.layout.unload(&self.rows, lane, Snapshot::SpanBegan, state);
        self.span_began[lane]
    }

    /// Begins a move in each lane that is ready, sows until only `few` still are, and ends the other moves.
    fn step(&mut self, few: usize) {
        let (programs, level) = (self.programs, self.level);
        if let Some(repeats) = &mut self.repeats {
            repeats.meet(level, &mut self.rows);
            dispatch!(level, _ => self.note_new_spans());
        }
        dispatch!(level, _ => self.throw_dice());
        self.recall();
        let rows = &mut self.rows[..];
        programs.snapshots.iter().for_each(|snapshot| snapshot.run(level, rows));
        programs.pick.run(level, rows);
        machine::run(level, &programs.begin_move, rows);
        loop {
            programs.sow.iter().for_each(|sow| sow.run(level, rows));
            machine::run(level, &programs.lap, rows);
            if lanes_set(level, &rows[usize::from(row::SOWING)]).size() <= few {
                break;
            }
        }
        machine::run(level, &programs.end_move, rows);
        programs.turn.run(level, rows);
        machine::run(level, &programs.legal_moves, rows);
    }

    fn recall(&mut self) {
        self.most_moves = self.most_moves.saturating_add(1);
        if self.most_moves >= self.recall_at {
            // While any lane is recalled this runs again, so the row is cleared once that game has gone.
            let recalled = self.moves.map(|moves| u8::from(moves >= self.recall_at).wrapping_neg());
            self.rows[usize::from(row::RECALLED)].0 = recalled;
            self.most_moves = self.moves.into_iter().max().unwrap_or(0);
        }
    }

    // These two are plain loops, which the compiler turns into vectors for each kind of processor.

    #[inline(always)]
    fn note_new_spans(&mut self) {
        let is_new = &self.rows[usize::from(row::IS_NEW_SPAN)].0;
        for ((began, moves), &is_new) in self.span_began.iter_mut().zip(&self.moves).zip(is_new) {
            *began ^= (*began ^ moves) & i32::from(is_new as i8) as u32;
        }
    }

    #[inline(always)]
    fn throw_dice(&mut self) {
        let [choosing, choices, picks] = [row::CHOOSING, row::CHOICES, row::PICK].map(usize::from);
        let Ok([choosing, choices, picks]) = self.rows.get_disjoint_mut([choosing, choices, picks]) else {
            return;
        };
        throw(&self.dice, &mut self.moves, choosing, choices, picks);
    }
}

#[inline(always)]
fn throw(
    dice: &[[u32; LANES]; 2],
    moves: &mut [u32; LANES],
    choosing: &Bytes,
    choices: &Bytes,
    picks: &mut Bytes,
) {
    for lane in 0..LANES {
        picks.0[lane] = Dice([dice[0][lane], dice[1][lane]]).below(moves[lane], choices.0[lane].into()) as u8;
        moves[lane] = moves[lane].wrapping_add(u32::from(choosing.0[lane] & 1));
    }
}

fn lanes_set(level: Level, row: &Bytes) -> LaneSet {
    dispatch!(level, simd => row.lanes_set(simd))
}
