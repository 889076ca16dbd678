//! Shares a run's games among threads, and plays those that do not go in lanes.

use std::{
    io::{self, Write},
    sync::{Arc, LazyLock, atomic::Ordering::Relaxed},
};

use super::{
    path::Path,
    queue::{Progress, WorkQueue},
    side_by_side::SideBySide,
    simulation::Simulation,
    summary::Summary,
};
use crate::{
    ai::random_move,
    engine::{Engine, History, Interrupt, Move, State},
    game::trace::Trace,
    rules::Seat,
    study::runner::Runner,
    threads::Threads,
};

impl Simulation {
    /// Plays the games.
    pub fn run(&self) -> Summary {
        self.run_with(&Progress::default())
    }

    /// Plays the games, counting them in `progress` and stopping early if it says so.
    pub(crate) fn run_with(&self, progress: &Progress) -> Summary {
        self.run_by(&Path::choose(self), progress)
    }

    pub(crate) fn run_by(&self, path: &Path, progress: &Progress) -> Summary {
        let queue = WorkQueue::new(self.games, self.shard, progress);
        // Lanes have no use for it.
        let engine = &LazyLock::new(|| self.engine_stopped_by(progress));
        let work = || {
            if let Path::Lanes(programs, level) = path {
                return SideBySide::new(self, programs, *level).play(&queue).0;
            }
            let (mut runner, mut summary) = (self.runner(), Summary::default());
            // Random games are so short that asking for each one would show in the time.
            while let Some(games) = queue.take(if self.is_random() { 64 } else { 1 }) {
                let before = summary.games();
                games.for_each(|index| self.play(engine, &mut runner, index, progress, &mut summary, |_| {}));
                progress.add(summary.games() - before);
            }
            summary
        };
        self.pool(self.threads).each(work).iter().fold(Summary::default(), Summary::plus)
    }

    /// The same, writing each game in order as a line of JSON.
    pub(crate) fn run_traced(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<Summary> {
        let (queue, mut total) = (WorkQueue::new(self.games, self.shard, progress), Summary::default());
        let engine = &self.engine_stopped_by(progress);
        let work = || {
            let index = queue.take(1)?.next()?;
            let (mut runner, mut summary, mut moves) = (self.runner(), Summary::default(), Vec::new());
            self.play(engine, &mut runner, index, progress, &mut summary, |choice| moves.push(choice));
            (summary.games() > 0).then(|| (index, runner.draw(index).1, moves, summary))
        };
        // A random game takes far longer to write than to play, so more threads would only hold more moves.
        let threads = self.pool(if self.is_random() { 1 } else { self.threads });
        // One game to a thread at a time, so that they come out in order without all being held.
        loop {
            let mut games: Vec<_> = threads.each(work).into_iter().flatten().collect();
            if games.is_empty() {
                return Ok(total);
            }
            games.sort_by_key(|(index, ..)| *index);
            for (_, starter, moves, summary) in games {
                let start = self.from.clone().unwrap_or_else(|| self.rules.start_with(starter));
                Trace::new(start, &moves).write(out)?;
                progress.add(1);
                total = total.plus(&summary);
            }
        }
    }

    fn pool(&self, threads: usize) -> Threads {
        Threads::new(self.games.min(threads as u64) as usize)
    }

    /// One move can take minutes, so a stop must reach into it.
    fn engine_stopped_by(&self, progress: &Progress) -> Engine {
        let (mut engine, is_stopped) =
            (Engine::new(self.rules.definition(), self.rules.rounds()), Arc::clone(&progress.is_stopped));
        engine.interrupt = Interrupt::when(move || is_stopped.load(Relaxed));
        engine
    }

    /// Plays the game with this index and counts it, unless the run is stopped first.
    fn play(
        &self,
        engine: &Engine,
        runner: &mut Runner,
        index: u64,
        progress: &Progress,
        summary: &mut Summary,
        mut note: impl FnMut(Move),
    ) {
        runner.agents.iter_mut().for_each(|agent| agent.stop_on(&engine.interrupt));
        let is_plain = runner.agents.is_empty() && !engine.plan.has_chance;
        let (mut state, history, mut players) = runner.begin(index);
        let (earlier_rounds, mut lots) = (self.from.as_ref().map_or(0, |from| from.round() - 1), 0);
        let plies = if is_plain {
            // Asking at every move whether to stop would show in the time.
            let mut choose = |state: &State, _: &History, ply: u32| {
                let choice = random_move(state, players.dice, ply);
                (!ply.is_multiple_of(64) || !progress.is_stopped())
                    .then_some(choice)
                    .inspect(|&choice| note(choice))
            };
            engine.play_out(&mut state, history, self.max_moves, &mut choose)
        } else {
            let mut choose = |state: &State, history: &History, ply| {
                lots += u32::from(state.legal.by == Seat::Chance);
                let choice = players.choose(state.legal.by.index(), state, history, ply);
                (!progress.is_stopped()).then_some(choice).inspect(|&choice| note(choice))
            };
            engine.play_out(&mut state, history, self.max_moves, &mut choose)
        };
        if !engine.interrupt.has_fired() && (state.outcome().is_some() || plies == self.max_moves) {
            summary.count(players.starter, &state, plies - lots, state.round - earlier_rounds);
        }
    }
}
