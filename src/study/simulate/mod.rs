//! Plays many games and adds up how they went.
//!
//! A game depends only on the rules, the players, the seed and its own index, and totals are whole
//! numbers, so the result is the same for any number of threads, any path and any split into shards.

mod dealer;
mod merging;
mod path;
mod results;
mod side_by_side;
mod single;
mod summary;
#[cfg(test)]
mod tests;

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    thread,
};

pub use dealer::{Dealer, Progress, Shard};
pub use merging::merge;
pub use path::{Path, Preference};
pub use results::{Results, Setup};
pub use single::Table;
pub use summary::{Summary, Tally, Wins, wilson};

use crate::{
    ai::Strategy,
    game::{Rules, trace::Trace},
    rules::Seat,
};

/// A run of games to play. Build it up, then [`run`](Simulation::run) it.
///
/// ```
/// let rules = sowlang::Rules::builtin("kalah")?;
/// let summary = sowlang::Simulation::new(&rules).games(1000).seed(1).run();
/// let wins = sowlang::Player::BOTH.map(|player| summary.wins(player));
/// assert_eq!(wins[0] + wins[1] + summary.draws(), 1000);
/// # Ok::<(), sowlang::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    rules: Rules,
    games: u64,
    seed: u64,
    threads: usize,
    players: [Strategy; 2],
    max_moves: u32,
    first: Option<Seat>,
    shard: Shard,
    preference: Preference,
    /// The last few games of a thread are finished one at a time.
    fewest_in_lanes: usize,
}

/// Threads that a run may be given.
pub const MOST_THREADS: usize = 1024;
/// Far above the longest random match of any shipped game.
pub const MAX_MOVES: u32 = 1_000_000;

impl Simulation {
    /// 10,000 games between random players, with seed 0, on every core.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            games: 10_000,
            seed: 0,
            threads: thread::available_parallelism().map_or(1, NonZeroUsize::get),
            players: [Strategy::Random; 2],
            max_moves: MAX_MOVES,
            first: rules.definition().first,
            shard: Shard::WHOLE,
            preference: Preference::Fastest,
            fewest_in_lanes: side_by_side::FEWEST_GAMES,
        }
    }

    /// How many games to play.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The same seed gives the same games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// From 1 to 1,024. It changes the time taken, and nothing else.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MOST_THREADS), ..self }
    }

    /// Who plays each side.
    pub fn players(self, south: Strategy, north: Strategy) -> Self {
        Self { players: [south, north], ..self }
    }

    /// A game still going after this many moves counts as unfinished.
    pub fn max_moves(self, max_moves: u32) -> Self {
        Self { max_moves, ..self }
    }

    /// Who moves first, whatever the rules say.
    pub fn first(self, first: impl Into<Seat>) -> Self {
        let first = first.into();
        Self { first: Some(first), ..self }
    }

    /// Plays the games.
    pub fn run(&self) -> Summary {
        self.run_with(&Progress::default())
    }
}

#[doc(hidden)]
impl Simulation {
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    pub fn prefer(self, preference: Preference) -> Self {
        let fewest_in_lanes = if preference == Preference::Fastest { side_by_side::FEWEST_GAMES } else { 0 };
        Self { preference, fewest_in_lanes, ..self }
    }

    /// Plays the games, counting them in `progress` and stopping early if it says so.
    pub fn run_with(&self, progress: &Progress) -> Summary {
        let (dealer, path) = (self.dealer(progress), Path::choose(self));
        let work = || {
            if let Path::Lanes(programs, level) = &path {
                let mut lanes = side_by_side::SideBySide::new(self, programs, *level);
                lanes.play(&dealer);
                return lanes.summary;
            }
            let (mut table, mut summary) = (Table::new(self), Summary::default());
            while let Some(hand) = dealer.deal(table.games_at_once()) {
                let before = summary.games();
                hand.for_each(|index| table.play(index, progress, &mut summary, |_| {}));
                progress.add(summary.games() - before);
            }
            summary
        };
        self.on_threads(self.threads, work).iter().fold(Summary::default(), Summary::plus)
    }

    /// The same, writing each game in order as a line of JSON.
    pub fn run_traced(&self, progress: &Progress, out: &mut dyn Write) -> io::Result<Summary> {
        let (dealer, mut total) = (self.dealer(progress), Summary::default());
        let work = || {
            let (mut summary, mut moves) = (Summary::default(), Vec::new());
            let index = dealer.deal(1)?.next()?;
            Table::new(self).play(index, progress, &mut summary, |choice| moves.push(choice));
            (summary.games() > 0).then_some((index, moves, summary))
        };
        // A random game takes far longer to write than to play, so more threads would only hold more moves.
        let threads = if self.is_random() { 1 } else { self.threads };
        // One game to a thread at a time, so that they come out in order without all being held.
        loop {
            let mut games: Vec<_> = self.on_threads(threads, work).into_iter().flatten().collect();
            if games.is_empty() {
                return Ok(total);
            }
            games.sort_by_key(|(index, ..)| *index);
            for (index, moves, summary) in games {
                Trace::new(self.rules.start_with(self.starter(index)), &moves).write(out)?;
                progress.add(1);
                total = total.plus(&summary);
            }
        }
    }

    fn is_random(&self) -> bool {
        self.players == [Strategy::Random; 2]
    }

    fn dealer<'a>(&self, progress: &'a Progress) -> Dealer<'a> {
        Dealer::new(self.games, self.shard, progress)
    }

    fn on_threads<T: Send>(&self, threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
        let helpers = (threads as u64).min(self.games).saturating_sub(1);
        thread::scope(|scope| {
            // If the system will not start another thread, those that it did start do the work.
            let others: Vec<_> =
                (0..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
            let own = work();
            let others = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            others.chain([own]).collect()
        })
    }

    /// Who moves first in the game with this index.
    pub fn starter(&self, index: u64) -> Seat {
        self.first.unwrap_or_else(|| crate::engine::Dice::new(self.seed, index).lot().1)
    }
}
