//! Plays a run's games one at a time, on the one-game engine.

use super::{Progress, Simulation, Summary};
use crate::{
    engine::{History, Move},
    players::{Agent, Dice, Strategy},
};

/// One thread's players, and the memory that they use game after game.
pub struct Table<'a> {
    run: &'a Simulation,
    agents: [Agent; 2],
    history: History,
}

impl<'a> Table<'a> {
    pub fn new(run: &'a Simulation) -> Self {
        Self {
            run,
            agents: run.players.map(|strategy| Agent::new(&run.rules, strategy)),
            history: History::default(),
        }
    }

    /// Random games are so short that asking for each one would show in the time.
    pub fn games_at_once(&self) -> u64 {
        if self.run.players == [Strategy::Random; 2] { 64 } else { 1 }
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
        let mut state = engine.start(starter, &mut self.history);
        self.agents.iter_mut().for_each(Agent::new_game);
        let mut moves = 0;
        while let Some(player) = state.to_move().filter(|_| moves < self.run.max_moves) {
            if progress.is_stopped() {
                return;
            }
            let choice = self.agents[player.index()].choose(&state, &self.history, dice, moves);
            note(choice);
            engine.play(&mut state, choice, &mut self.history);
            moves += 1;
        }
        summary.count(starter, &state, moves);
    }
}
