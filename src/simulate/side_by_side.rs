//! Plays a run's random games in lanes, with the one-game engine taking each whenever its lane cannot go on.

use fearless_simd::Level;

use super::{Dealer, Simulation, Summary};
use crate::{
    engine::{Engine, History, State, Status},
    lanes::{Bank, LANES, Programs, handover},
    players::Dice,
    rules::Player,
};

/// With fewer games than this left, lanes cost more than they save.
pub const FEWEST_GAMES: usize = LANES / 8;

/// What a lane does not hold of its game.
struct Seat {
    state: State,
    dice: Dice,
    starter: Player,
    /// Where the round began, and after how many moves, if it is not the first.
    round_began: Option<Box<(State, u32)>>,
}

pub struct SideBySide<'a> {
    run: &'a Simulation,
    engine: &'a Engine,
    bank: Bank<'a>,
    seats: Vec<Seat>,
    openings: [State; 2],
    history: History,
    /// Games in lanes now.
    games: usize,
    pub summary: Summary,
    /// Steps of the bank, and games handed over before their end.
    pub steps: u64,
    pub handovers: u64,
}

impl<'a> SideBySide<'a> {
    pub fn new(run: &'a Simulation, programs: &'a Programs, level: Level) -> Self {
        let (engine, mut history) = (run.rules.engine(), History::default());
        let openings = Player::BOTH.map(|first| engine.start(first, &mut history));
        let seat = |_| Seat {
            state: openings[0].clone(),
            dice: Dice([0; 2]),
            starter: Player::South,
            round_began: None,
        };
        let (seats, bank) = (
            (0..LANES).map(seat).collect(),
            Bank::new(programs, level, engine.plan.tracks.repetitions, run.max_moves),
        );
        Self {
            run,
            engine,
            bank,
            seats,
            openings,
            history,
            games: 0,
            summary: Summary::default(),
            steps: 0,
            handovers: 0,
        }
    }

    /// Plays every game that it is dealt. Once the run is stopped it is dealt no more, and finishes those that it has.
    pub fn play(&mut self, dealer: &Dealer) {
        let mut counted = 0;
        let mut games = std::iter::from_fn(|| dealer.deal(LANES as u64)).flatten().fuse();
        (0..LANES).for_each(|lane| self.seat_next(lane, &mut games));
        while self.games > 0 {
            if self.games < self.run.fewest_in_lanes {
                self.bank.recall_at = 0;
            }
            self.bank.step(self.games);
            self.steps += 1;
            let mut from = 0;
            while let Some(lane) = self.bank.waiting(from) {
                from = lane;
                if !self.take_over(lane) {
                    self.games -= 1;
                    self.seat_next(lane, &mut games);
                }
            }
            if self.steps.is_multiple_of(256) || self.games == 0 {
                dealer
                    .progress
                    .add(self.summary.games() - std::mem::replace(&mut counted, self.summary.games()));
            }
        }
    }

    fn seat_next(&mut self, lane: usize, games: &mut impl Iterator<Item = u64>) {
        for index in games {
            let (seat, starter) = (&mut self.seats[lane], self.run.starter(index));
            seat.state.clone_from(&self.openings[starter.index()]);
            (seat.dice, seat.starter, seat.round_began) = (Dice::new(self.run.seed, index), starter, None);
            self.engine.remember(&seat.state, &mut self.history);
            self.bank.forget(lane);
            if self.give_back(lane, 0, self.openings[starter.index()].round, false) {
                self.games += 1;
                return;
            }
        }
    }

    /// Takes a game from its lane. Says whether it is back there, and not over.
    fn take_over(&mut self, lane: usize) -> bool {
        let (engine, seat) = (self.engine, &mut self.seats[lane]);
        let (why, mut moves) = self.bank.unload(lane, &mut seat.state);
        let round = seat.state.round;
        if why & handover::REPEATED != 0 {
            return self.replay_round(lane, round);
        }
        if why & handover::AFTER_PASS != 0 {
            seat.state.mover = seat.state.mover.opponent();
        }
        let is_in_move = why & handover::IN_MOVE != 0;
        engine.set_up(&mut seat.state, is_in_move, &mut self.history);
        if is_in_move {
            let choice = seat.state.offer.pick(|count| seat.dice.below(moves, count));
            self.history.clear();
            engine.play(&mut seat.state, choice, &mut self.history);
            moves += 1;
        }
        self.give_back(lane, moves, round, false)
    }

    /// Plays the round again from its start, which is the only way to come by its history.
    #[cold]
    fn replay_round(&mut self, lane: usize, round: u32) -> bool {
        let seat = &mut self.seats[lane];
        let (state, moves) = seat
            .round_began
            .as_deref()
            .map_or((&self.openings[seat.starter.index()], 0), |(state, moves)| (state, *moves));
        seat.state.clone_from(state);
        self.engine.remember(&seat.state, &mut self.history);
        self.give_back(lane, moves, round, true)
    }

    /// Plays on until a lane can take the game, or to its end. With `whole_round`, lanes cannot take it in `round`.
    #[inline]
    fn give_back(&mut self, lane: usize, mut moves: u32, round: u32, whole_round: bool) -> bool {
        let Seat { state, dice, starter, round_began } = &mut self.seats[lane];
        let has_repetitions = self.engine.plan.tracks.repetitions > 0;
        while state.outcome().is_none() {
            let is_new_round = state.round != round;
            if has_repetitions && moves >= self.bank.recall_at && !is_new_round && !whole_round {
                return self.replay_round(lane, round);
            }
            if moves >= self.run.max_moves {
                break;
            }
            let choice = state.offer.pick(|count| dice.below(moves, count));
            if state.status == Status::Playing
                && moves < self.bank.recall_at
                && (is_new_round || !whole_round)
            {
                if is_new_round && has_repetitions {
                    *round_began = Some(Box::new((state.clone(), moves)));
                    self.bank.forget(lane);
                }
                self.bank.load(lane, state, choice, *dice, moves);
                self.handovers += u64::from(moves > 0);
                return true;
            }
            self.engine.play(state, choice, &mut self.history);
            moves += 1;
        }
        self.summary.count(*starter, state, moves);
        false
    }
}
