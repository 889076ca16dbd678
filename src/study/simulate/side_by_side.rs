//! Plays a run's random games in lanes, with the one-game engine taking each whenever its lane cannot go on.

use fearless_simd::Level;

use super::{
    queue::WorkQueue,
    simulation::{Preference, Simulation},
    summary::Summary,
};
use crate::{
    ai::random_move,
    engine::{Dice, Engine, History, State, Status},
    rules::Seat,
    study::{
        lanes::{Batch, LANES, Programs, Waiting, handover},
        runner::Runner,
    },
};

/// With fewer games than this left, lanes cost more than they save.
pub const FEWEST_GAMES: usize = LANES / 8;

/// What a lane does not hold of its game.
#[derive(Clone)]
struct LaneGame {
    state: State,
    /// The game has not left its lane yet, so `state` is still an earlier game's.
    is_fresh: bool,
    dice: Dice,
    starter: Seat,
    /// Answers that chance has given, which the totals leave out.
    lots: u32,
}

/// What the one-game engine knows of the positions that could still be repeated.
#[derive(Clone, Copy, PartialEq)]
enum Past {
    /// All of them, or no rule cares.
    Known,
    /// Nothing: the lane has been watching for repetitions.
    Unknown,
    /// All of them, by playing again the span that began after so many moves. The lane waits for the next.
    Replayed(u32),
}

pub struct SideBySide<'a> {
    run: &'a Simulation,
    engine: &'a Engine,
    batch: Batch<'a>,
    in_lanes: Vec<LaneGame>,
    runner: Runner<'a>,
    history: History,
    /// Games in lanes now.
    games: usize,
    summary: Summary,
    /// Times that the one-game engine has played a move again, or given a game back.
    handovers: u64,
}

impl<'a> SideBySide<'a> {
    pub fn new(run: &'a Simulation, programs: &'a Programs, level: Level) -> Self {
        let (engine, runner) = (run.rules.engine(), run.runner());
        let (state, (dice, starter)) = (&runner.openings[0], runner.draw(0));
        Self {
            run,
            engine,
            batch: Batch::new(programs, &engine.plan, level, &runner.openings, run.max_moves),
            in_lanes: vec![LaneGame { state: state.clone(), is_fresh: false, dice, starter, lots: 0 }; LANES],
            runner,
            history: History::default(),
            games: 0,
            summary: Summary::default(),
            handovers: 0,
        }
    }

    /// Plays games from the queue, and gives their totals and the handovers. A stopped run finishes those in lanes.
    pub fn play(mut self, queue: &WorkQueue) -> (Summary, u64) {
        let mut games = std::iter::from_fn(|| queue.take(LANES as u64)).flatten().fuse();
        (0..LANES).for_each(|lane| self.start_next(lane, &mut games));
        let (mut passes, mut counted) = (0u8, 0);
        while self.games > 0 {
            // The last few games are finished one at a time.
            if self.games < FEWEST_GAMES && self.run.preference == Preference::Auto {
                self.batch.recall_at = 0;
            }
            self.batch.play(self.games).for_each(|lane| {
                match self.batch.see_to(lane) {
                    Waiting::PlaysOn => return,
                    Waiting::NeedsEngine if self.take_over(lane) => return,
                    Waiting::NeedsEngine => {}
                    Waiting::Over { moves, .. } if moves > self.run.max_moves => self.replay_game(lane),
                    Waiting::Over { winner, moves, rounds } => {
                        let LaneGame { starter, lots, .. } = self.in_lanes[lane];
                        self.summary.count_finished(starter, winner, moves - lots, rounds);
                    }
                }
                self.games -= 1;
                self.start_next(lane, &mut games);
            });
            passes = passes.wrapping_add(1);
            if passes == 0 {
                let played = self.summary.games();
                queue.progress.add(played - std::mem::replace(&mut counted, played));
            }
        }
        queue.progress.add(self.summary.games() - counted);
        (self.summary, self.handovers)
    }

    fn start_next(&mut self, lane: usize, games: &mut impl Iterator<Item = u64>) {
        for index in games {
            let (game, (dice, starter)) = (&mut self.in_lanes[lane], self.runner.draw(index));
            (game.dice, game.starter, game.is_fresh, game.lots) = (dice, starter, true, 0);
            if self.batch.start(lane, starter, dice) || self.start_in_engine(lane) {
                self.games += 1;
                return;
            }
        }
    }

    /// Says whether the game has come to its lane, and is not over.
    #[cold]
    fn start_in_engine(&mut self, lane: usize) -> bool {
        self.open(lane);
        self.engine.remember(&self.in_lanes[lane].state, &mut self.history);
        self.give_back(lane, 0, 0, Past::Known)
    }

    /// Plays the whole of a game that its lane has lost track of, or has played past the limit of moves.
    #[cold]
    fn replay_game(&mut self, lane: usize) {
        (self.in_lanes[lane].is_fresh, self.in_lanes[lane].lots) = (true, 0);
        let recall_at = std::mem::take(&mut self.batch.recall_at);
        self.start_in_engine(lane);
        self.batch.recall_at = recall_at;
    }

    fn open(&mut self, lane: usize) {
        let game = &mut self.in_lanes[lane];
        if std::mem::take(&mut game.is_fresh) {
            game.state.clone_from(&self.runner.openings[game.starter.index()]);
        }
    }

    /// Takes a game from its lane. Says whether it is back there, and not over.
    #[inline(never)]
    fn take_over(&mut self, lane: usize) -> bool {
        self.open(lane);
        let (engine, game) = (self.engine, &mut self.in_lanes[lane]);
        let (why, mut moves) = self.batch.unload(lane, &mut game.state);
        let is_in_move = why & handover::MID_MOVE != 0;
        if why == handover::LOST || moves + u32::from(is_in_move) > self.run.max_moves {
            self.replay_game(lane);
            return false;
        }
        if why & handover::REPEATED != 0 {
            return self.replay_span(lane);
        }
        if why & handover::AFTER_PASS != 0 {
            game.state.mover = game.state.mover.opponent();
        }
        let (round, is_at_start) = (game.state.round, why & handover::AT_START != 0);
        engine.set_up(&mut game.state, is_in_move, &mut self.history);
        // There is a limit to the rounds in a row that have no move, and the engine has not counted this one.
        if is_at_start && game.state.round != round {
            self.replay_game(lane);
            return false;
        }
        if is_in_move {
            let choice = random_move(&game.state, game.dice, moves);
            self.history.clear();
            engine.play(&mut game.state, choice, &mut self.history);
            moves += 1;
            self.handovers += u64::from(game.state.outcome().is_some());
        }
        let past =
            if engine.plan.tracks.repetitions > 0 && !is_at_start { Past::Unknown } else { Past::Known };
        self.give_back(lane, moves, round, past)
    }

    #[cold]
    fn replay_span(&mut self, lane: usize) -> bool {
        let state = &mut self.in_lanes[lane].state;
        let moves = self.batch.rewind(lane, state);
        let round = state.round;
        state.resume_play();
        self.engine.set_up(state, true, &mut self.history);
        self.give_back(lane, moves, round, Past::Replayed(moves))
    }

    /// Plays on until the lane can take the game, or to its end. The lane last saw it in `round`.
    #[inline]
    fn give_back(&mut self, lane: usize, before: u32, round: u32, mut past: Past) -> bool {
        let LaneGame { state, dice, starter, lots, .. } = &mut self.in_lanes[lane];
        let (recall_at, mut needs_replay) = (self.batch.recall_at, false);
        let mut choose = |state: &State, history: &History, played: u32| {
            let (moves, is_playing) = (before + played, state.status == Status::Playing);
            let has_left_round = state.round != round
                || matches!(state.status, Status::Asking(asking) if !asking.moment.is_in_round());
            // The history says when a span begins, as a rule for a repetition leaves a position that is not counted.
            let has_left_span = matches!(past, Past::Replayed(began) if moves > began)
                && is_playing
                && history.repeatable() == 1;
            if has_left_round || has_left_span {
                past = Past::Known;
            }
            needs_replay = moves >= recall_at && past == Past::Unknown;
            let fits_lane = self.batch.fits(state, moves) && !matches!(past, Past::Replayed(_));
            (!needs_replay && !fits_lane && moves < self.run.max_moves).then(|| {
                *lots += u32::from(state.legal.by == Seat::Chance);
                random_move(state, *dice, moves)
            })
        };
        let moves = before + self.engine.play_out(state, &mut self.history, u32::MAX, &mut choose);
        if needs_replay {
            return self.replay_span(lane);
        }
        if state.outcome().is_some() || moves >= self.run.max_moves {
            self.summary.count(*starter, state, moves - *lots, state.round);
            return false;
        }
        if past == Past::Known {
            self.batch.forget(lane);
        }
        self.batch.load(lane, state, *dice, moves);
        self.handovers += u64::from(moves > 0);
        true
    }
}
