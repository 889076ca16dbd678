//! Plays a run's random games in lanes, with the one-game engine taking each whenever its lane cannot go on.

use fearless_simd::Level;

use super::{Dealer, Simulation, Summary};
use crate::{
    engine::{Dice, Engine, History, State, Status},
    rules::Seat,
    study::lanes::{Bank, LANES, Programs, handover},
};

/// With fewer games than this left, lanes cost more than they save.
pub const FEWEST_GAMES: usize = LANES / 8;

/// What a lane does not hold of its game.
struct LaneGame {
    state: State,
    /// The game has not left its lane yet, so `state` is still an earlier game's.
    is_fresh: bool,
    dice: Dice,
    starter: Seat,
}

/// What the one-game engine knows of the positions that could still be repeated.
#[derive(Clone, Copy, PartialEq)]
enum Past {
    /// All of them, or no rule cares.
    Known,
    /// Nothing: the lane has been watching for repetitions.
    Unknown,
    /// All of them, by playing again the era that began after so many moves. The lane waits for the next.
    Replayed(u32),
}

pub struct SideBySide<'a> {
    run: &'a Simulation,
    engine: &'a Engine,
    bank: Bank<'a>,
    in_lanes: Vec<LaneGame>,
    /// With South to start, and with North.
    openings: [State; 2],
    history: History,
    /// Games in lanes now.
    games: usize,
    pub summary: Summary,
    /// Times that a game has been handed over and come back.
    pub handovers: u64,
}

impl<'a> SideBySide<'a> {
    pub fn new(run: &'a Simulation, programs: &'a Programs, level: Level) -> Self {
        let (engine, mut history) = (run.rules.engine(), History::default());
        let openings = Seat::BOTH.map(|first| engine.start(first, &mut history));
        let seat = |_| LaneGame {
            state: openings[0].clone(),
            is_fresh: false,
            dice: Dice([0; 2]),
            starter: Seat::South,
        };
        let (in_lanes, bank) = (
            (0..LANES).map(seat).collect(),
            Bank::new(programs, &engine.plan, level, &openings, run.max_moves),
        );
        Self {
            run,
            engine,
            bank,
            in_lanes,
            openings,
            history,
            games: 0,
            summary: Summary::default(),
            handovers: 0,
        }
    }

    /// Plays every game that it is dealt. Once the run is stopped it is dealt no more, and finishes those that it has.
    pub fn play(&mut self, dealer: &Dealer) {
        let mut games = std::iter::from_fn(|| dealer.deal(LANES as u64)).flatten().fuse();
        (0..LANES).for_each(|lane| self.seat_next(lane, &mut games));
        let (mut passes, mut counted) = (0u8, 0);
        while self.games > 0 {
            if self.games < self.run.fewest_in_lanes {
                self.bank.recall_at = 0;
            }
            self.bank.play(self.games).for_each(|lane| {
                if let Some((winner, moves)) = self.bank.finish(lane) {
                    self.summary.count_finished(self.in_lanes[lane].starter, winner, moves, 1);
                } else if self.take_over(lane) {
                    return;
                }
                self.games -= 1;
                self.seat_next(lane, &mut games);
            });
            passes = passes.wrapping_add(1);
            if passes == 0 {
                let played = self.summary.games();
                dealer.progress.add(played - std::mem::replace(&mut counted, played));
            }
        }
        dealer.progress.add(self.summary.games() - counted);
    }

    fn seat_next(&mut self, lane: usize, games: &mut impl Iterator<Item = u64>) {
        for index in games {
            let (seat, starter) = (&mut self.in_lanes[lane], self.run.starter(index));
            (seat.dice, seat.starter, seat.is_fresh) = (Dice::new(self.run.seed, index), starter, true);
            if self.bank.start(lane, starter, seat.dice) || self.start_by_hand(lane) {
                self.games += 1;
                return;
            }
        }
    }

    /// Says whether the game has come to its lane, and is not over.
    #[cold]
    fn start_by_hand(&mut self, lane: usize) -> bool {
        self.open(lane);
        self.engine.remember(&self.in_lanes[lane].state, &mut self.history);
        self.give_back(lane, 0, 0, Past::Known)
    }

    fn open(&mut self, lane: usize) {
        let seat = &mut self.in_lanes[lane];
        if std::mem::take(&mut seat.is_fresh) {
            seat.state.clone_from(&self.openings[seat.starter.index()]);
        }
    }

    /// Takes a game from its lane. Says whether it is back there, and not over.
    #[inline(never)]
    fn take_over(&mut self, lane: usize) -> bool {
        self.open(lane);
        let (engine, seat) = (self.engine, &mut self.in_lanes[lane]);
        let (why, mut moves) = self.bank.unload(lane, &mut seat.state);
        if why & handover::REPEATED != 0 {
            return self.replay_era(lane);
        }
        if why & handover::AFTER_PASS != 0 {
            seat.state.mover = seat.state.mover.opponent();
        }
        let (round, is_in_move) = (seat.state.round, why & handover::MID_MOVE != 0);
        engine.set_up(&mut seat.state, is_in_move, &mut self.history);
        if is_in_move {
            let choice = seat.state.legal.pick(|count| seat.dice.below(moves, count));
            self.history.clear();
            engine.play(&mut seat.state, choice, &mut self.history);
            moves += 1;
        }
        self.give_back(
            lane,
            moves,
            round,
            if engine.plan.tracks.repetitions > 0 { Past::Unknown } else { Past::Known },
        )
    }

    #[cold]
    fn replay_era(&mut self, lane: usize) -> bool {
        let state = &mut self.in_lanes[lane].state;
        let moves = self.bank.rewind(lane, state);
        let round = state.round;
        state.resume_play();
        self.engine.set_up(state, true, &mut self.history);
        self.give_back(lane, moves, round, Past::Replayed(moves))
    }

    /// Plays on until the lane can take the game, or to its end. The lane last saw it in `round`.
    #[inline]
    fn give_back(&mut self, lane: usize, mut moves: u32, round: u32, mut past: Past) -> bool {
        let LaneGame { state, dice, starter, .. } = &mut self.in_lanes[lane];
        while state.outcome().is_none() {
            let has_left_round = state.round != round
                || matches!(state.status, Status::Asking(asking) if !asking.moment.is_in_round());
            // The history says when an era begins, as a rule for a repetition leaves a position that is not counted.
            let has_left_era = matches!(past, Past::Replayed(began) if moves > began)
                && state.status == Status::Playing
                && self.history.repeatable() == 1;
            if has_left_round || has_left_era {
                past = Past::Known;
            }
            let is_recalled = moves >= self.bank.recall_at;
            if is_recalled && past == Past::Unknown {
                return self.replay_era(lane);
            }
            if moves >= self.run.max_moves {
                break;
            }
            if state.status == Status::Playing && !is_recalled && !matches!(past, Past::Replayed(_)) {
                if past == Past::Known {
                    self.bank.forget(lane);
                }
                self.bank.load(lane, state, *dice, moves);
                self.handovers += u64::from(moves > 0);
                return true;
            }
            let choice = state.legal.pick(|count| dice.below(moves, count));
            self.engine.play(state, choice, &mut self.history);
            moves += 1;
        }
        self.summary.count(*starter, state, moves);
        false
    }
}
