//! Plays a run's games one at a time, on the one-game engine.

use super::{Progress, Simulation, Summary};
use crate::{
    ai::Agent,
    engine::{Dice, History, Move, State},
    rules::Seat,
};

/// One thread's players, and the memory that they use game after game.
pub struct Table<'a> {
    run: &'a Simulation,
    agents: [Agent; 2],
    /// With South to start, and with North.
    openings: [State; 2],
    history: History,
}

impl<'a> Table<'a> {
    pub fn new(run: &'a Simulation) -> Self {
        let mut history = History::default();
        let openings = Seat::BOTH.map(|first| run.rules.engine().start(first, &mut history));
        Self { run, agents: run.players.map(|strategy| Agent::new(&run.rules, strategy)), openings, history }
    }

    /// Random games are so short that asking for each one would show in the time.
    pub fn games_at_once(&self) -> u64 {
        if self.run.is_random() { 64 } else { 1 }
    }

    /// Plays the game with this index and counts it, unless the run is stopped first.
    pub fn play(
        &mut self,
        index: u64,
        progress: &Progress,
        summary: &mut Summary,
        mut note: impl FnMut(Move),
    ) {
        let (engine, dice, starter) =
            (self.run.rules.engine(), Dice::new(self.run.seed, index), self.run.starter(index));
        let mut state = self.openings[starter.index()].clone();
        engine.remember(&state, &mut self.history);
        for agent in &mut self.agents {
            agent.new_game();
            agent.stop_on(&progress.is_stopped);
        }
        let (mut moves, is_random) = (0, self.run.is_random());
        while let Some(player) = state.to_move().filter(|_| moves < self.run.max_moves) {
            let choice = match is_random {
                true => state.legal.pick(|count| dice.below(moves, count)),
                false => self.agents[player.index()].choose(&state, &self.history, dice, moves),
            };
            if progress.is_stopped() {
                return;
            }
            note(choice);
            engine.play(&mut state, choice, &mut self.history);
            moves += 1;
        }
        summary.count(starter, &state, moves);
    }
}
