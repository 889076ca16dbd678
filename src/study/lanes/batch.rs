//! A batch of lanes with games in them: runs the programs, throws the dice, and says which games need the one-game engine.

use fearless_simd::{Level, dispatch};

use super::{
    Extras, Programs,
    bytes::{Bytes, LANES, LaneSet},
    graph::Row,
    kernels::{Pick, Start},
    layout::Snapshot,
    machine,
    relays::Relays,
    repeats::Repeats,
    rows::{handover, row, verdict},
};
use crate::{
    engine::{
        Dice, State,
        plan::{Plan, Tracked},
    },
    rules::Seat,
};

/// What has become of a lane that was waiting.
pub enum Waiting {
    /// It is free again.
    Over {
        winner: Option<Seat>,
        moves: u32,
        rounds: u32,
    },
    /// Its game has gone on to the next round, or is on its way there.
    PlaysOn,
    NeedsEngine,
}

pub struct Batch<'a> {
    programs: &'a Programs,
    level: Level,
    /// From [`Programs::costs`].
    costs: [usize; 3],
    rows: Vec<Bytes>,
    /// The opening with South to start and with North, if a lane can take it.
    starts: [Option<Start>; 2],
    /// Each game's dice and round; the moves that it has begun, answers among them; and how many it had made
    /// when its move and its span began.
    dice: [[u32; LANES]; 2],
    rounds: [u32; LANES],
    moves: [u32; LANES],
    move_began: [u32; LANES],
    span_began: [u32; LANES],
    /// A game is handed back once it has made this many moves.
    pub recall_at: u32,
    /// No game has made more moves than this.
    most_moves: u32,
    repeats: Option<Repeats>,
    relays: Option<Relays>,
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
            (programs.layout.fits(state) && state.round == 1).then_some(start)
        };
        Self {
            programs,
            level,
            costs: programs.costs(),
            rows,
            starts: Seat::BOTH.map(|starter| start(&openings[starter.index()])),
            dice: [[0; LANES]; 2],
            rounds: [0; LANES],
            moves: [0; LANES],
            move_began: [0; LANES],
            span_began: [0; LANES],
            recall_at,
            most_moves: 0,
            repeats,
            relays: programs
                .layout
                .extras
                .contains(Extras::LONG_RELAYS)
                .then(|| Relays::new(&programs.layout, plan)),
        }
    }

    fn row(&self, row: Row) -> &Bytes {
        &self.rows[usize::from(row)]
    }

    /// Whether [`Batch::load`] can take a game that has made so many moves.
    #[inline]
    pub fn fits(&self, state: &State, moves: u32) -> bool {
        moves < self.recall_at && self.programs.layout.fits(state)
    }

    /// Puts a game in an idle lane, about to choose a house after `moves` moves.
    #[inline]
    pub fn load(&mut self, lane: usize, state: &State, dice: Dice, moves: u32) {
        let put = |row: Row, byte| self.rows[usize::from(row)].0[lane % LANES] = byte;
        self.programs.layout.load(state, &self.programs.pick.choices, put);
        self.set_dice(lane, dice, moves, state.round);
    }

    /// Begins a game in an idle lane, unless the one-game engine must.
    #[inline]
    pub fn start(&mut self, lane: usize, starter: Seat, dice: Dice) -> bool {
        let (Some(start), 1..) = (&mut self.starts[starter.index()], self.recall_at) else { return false };
        (start.lanes.0[lane], start.is_wanted) = (u8::MAX, true);
        self.set_dice(lane, dice, 0, 1);
        self.forget(lane);
        true
    }

    #[inline]
    fn set_dice(&mut self, lane: usize, dice: Dice, moves: u32, round: u32) {
        [self.dice[0][lane], self.dice[1][lane]] = dice.0;
        (self.moves[lane], self.rounds[lane]) = (moves, round);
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
        let (programs, level) = (self.programs, self.level);
        let [each_move, each_lap, each_ending] = self.costs;
        // Endings cost as much for one lane as for all, so they are put off until waiting has cost more.
        let worth_waiting = games * each_ending / (each_move + each_lap);
        // Likewise laps are worth running while many lanes need them; the others lose nothing but time.
        let few_sowing = games * each_lap / (each_move + each_lap);
        self.starts.iter_mut().flatten().for_each(|start| start.run(self.level, &mut self.rows));
        let asking = programs.layout.questions[1].is_asking;
        let (unanswered, mut waiting, mut waited) =
            (lanes_set(level, self.row(asking)), LaneSet::default(), 0);
        while waited <= worth_waiting {
            self.step(few_sowing);
            waiting = lanes_set(self.level, self.row(row::HANDOVER)) | unanswered;
            waited += waiting.size();
        }
        machine::run(level, &programs.ending, &mut self.rows);
        // The few lanes that have many questions to answer go on with them next time.
        loop {
            programs.answer_in_set_up.iter().for_each(|pick| self.answer(pick));
            machine::run(level, &programs.set_up_round, &mut self.rows);
            if lanes_set(level, self.row(asking)).size() <= waiting.size() / 8 {
                break;
            }
        }
        machine::run(level, &programs.begin_round, &mut self.rows);
        waiting
    }

    /// To be asked once of each lane that [`Batch::play`] gives.
    #[inline]
    pub fn see_to(&mut self, lane: usize) -> Waiting {
        let bits = self.row(row::VERDICT).0[lane];
        if bits != 0 {
            let winner = (bits != verdict::SOUTH | verdict::NORTH)
                .then_some(Seat::BOTH[usize::from(bits == verdict::NORTH)]);
            self.rows[usize::from(row::HANDOVER)].0[lane] = 0;
            return Waiting::Over { winner, moves: self.moves[lane], rounds: self.rounds[lane] };
        }
        if self.row(row::HANDOVER).0[lane] != 0 {
            return Waiting::NeedsEngine;
        }
        self.rounds[lane] += u32::from(self.row(row::ARRIVED).0[lane] & 1);
        self.forget(lane);
        Waiting::PlaysOn
    }

    /// Takes a waiting game out of its lane. Gives the reasons, from [`handover`], and the moves made.
    #[inline]
    pub fn unload(&mut self, lane: usize, state: &mut State) -> (u8, u32) {
        let why = std::mem::take(&mut self.rows[usize::from(row::HANDOVER)].0[lane]);
        if self.programs.layout.trials.is_some() && self.row(row::TRYING).0[lane] != 0 {
            self.programs.layout.unload(&self.rows, lane, Snapshot::MoveBegan, state);
            state.round = self.rounds[lane];
            return (handover::BETWEEN_MOVES, self.moves[lane]);
        }
        let is_in_move = why & handover::MID_MOVE != 0;
        self.programs.layout.unload(
            &self.rows,
            lane,
            if is_in_move { Snapshot::MoveBegan } else { Snapshot::Now },
            state,
        );
        state.round = self.rounds[lane];
        let moves = match is_in_move {
            true if self.programs.answer_in_lap.is_some() => self.move_began[lane],
            _ => self.moves[lane] - u32::from(is_in_move),
        };
        (why, moves)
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
            let is_new = &self.rows[usize::from(row::IS_NEW_SPAN)];
            dispatch!(level, _ => note(&mut self.span_began, &self.moves, is_new));
        }
        if programs.answer_in_lap.is_some() {
            let choosing = &self.rows[usize::from(row::CHOOSING)];
            dispatch!(level, _ => note(&mut self.move_began, &self.moves, choosing));
        }
        self.throw(&programs.pick);
        // A trial is no move to the dice or to the watch for repetitions, but is played like one.
        if programs.layout.trials.is_some() {
            let (choosing, to_try) = (self.row(row::CHOOSING).0, self.row(row::TO_TRY).0);
            self.rows[usize::from(row::CHOOSING)].0 =
                std::array::from_fn(|lane| choosing[lane] | to_try[lane]);
        }
        programs.pick.run(level, &mut self.rows);
        self.recall();
        programs.snapshots.iter().for_each(|snapshot| snapshot.run(level, &mut self.rows));
        machine::run(level, &programs.begin_move, &mut self.rows);
        loop {
            programs.answer_in_lap.iter().for_each(|pick| self.answer(pick));
            let rows = &mut self.rows[..];
            machine::run(level, &programs.skips, rows);
            programs.sow.run(level, rows);
            machine::run(level, &programs.lap, rows);
            if self.relays.as_mut().is_some_and(|relays| relays.watch(level, rows)) {
                machine::run(level, &programs.end_relays, rows);
            }
            let lanes = |row| lanes_set(level, self.row(row)).size();
            if lanes(row::SOWING) + programs.answer_in_lap.as_ref().map_or(0, |pick| lanes(pick.lanes)) <= few
            {
                break;
            }
        }
        let rows = &mut self.rows[..];
        machine::run(level, &programs.end_move, rows);
        programs.turn.run(level, rows);
        machine::run(level, &programs.legal_moves, rows);
    }

    /// Picks an answer in each lane that has been asked.
    fn answer(&mut self, pick: &Pick) {
        if lanes_set(self.level, self.row(pick.lanes)).size() > 0 {
            self.throw(pick);
            pick.run(self.level, &mut self.rows);
        }
    }

    fn throw(&mut self, pick: &Pick) {
        if let Ok([lanes, count, picks]) =
            self.rows.get_disjoint_mut([pick.lanes, pick.count, row::PICK].map(usize::from))
        {
            dispatch!(self.level, _ => throw(&self.dice, &mut self.moves, lanes, count, picks));
        }
        self.most_moves = self.most_moves.saturating_add(1);
    }

    fn recall(&mut self) {
        if self.most_moves >= self.recall_at {
            // While any lane is recalled this runs again, so the row is cleared once that game has gone.
            let recalled = self.moves.map(|moves| u8::from(moves >= self.recall_at).wrapping_neg());
            self.rows[usize::from(row::RECALLED)].0 = recalled;
            self.most_moves = self.moves.into_iter().max().unwrap_or(0);
        }
    }
}

// These two are plain loops, which the compiler turns into vectors for each kind of processor.

#[inline(always)]
fn note(began: &mut [u32; LANES], moves: &[u32; LANES], lanes: &Bytes) {
    for ((began, moves), &is_new) in began.iter_mut().zip(moves).zip(&lanes.0) {
        *began ^= (*began ^ moves) & i32::from(is_new as i8) as u32;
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
