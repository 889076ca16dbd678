//! Plays as many games as a share of the work allows.
//!
//! A batch is the shortest run of games 0, 1, 2, ... whose work reaches its budget, so it is the
//! same for any number of threads.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use super::{
    figures::Timing,
    game::{Record, Seats},
    pace::{Pace, SECOND},
};
use crate::{
    ai::{Goal, Strategy},
    engine::{Dice, Move},
    game::Rules,
};

const FEWEST_GAMES: u64 = 8;
/// More would narrow no interval enough to change a finding.
const MOST_GAMES: f64 = 100_000.0;
/// The most work for one game, unless the user has chosen the player or the number of games.
const LONGEST_GAME: u64 = SECOND / 2;
/// The skilled player makes one move in this many at random when it plays itself.
/// Without that it keeps to a few lines, and its figures tell of its own quirks.
pub const SLIPS: usize = 8;
/// Games between two different skilled players open with this many random moves, or they would be alike.
pub const RANDOM_OPENING: u32 = 2;
/// By default the deeper player is used if it could play so many games in so many seconds.
const ENOUGH: (u64, f64) = (200, 5.5);
/// Records held at once.
const WAVE: u64 = 8192;

/// How to study a variant.
#[derive(Clone, Debug)]
pub struct Method {
    pub seed: u64,
    pub threads: usize,
    /// Multiplies the work.
    pub effort: f64,
    /// Games in each batch, whatever they cost.
    pub games: Option<u64>,
    /// The skilled player; by default, one that the work allows.
    pub player: Option<Strategy>,
    pub max_moves: u32,
    pub timing: Timing,
}

impl Method {
    pub(super) fn work(&self, seconds: f64) -> u64 {
        (seconds * self.effort * SECOND as f64) as u64
    }

    /// The skilled player: `alphabeta:4` if that is affordable, or else `alphabeta:2`.
    pub(super) fn skilled(&self, rules: &Rules, pace: Pace) -> Strategy {
        let (games, seconds) = ENOUGH;
        self.player.unwrap_or_else(|| {
            // The choice does not hang on the seed, so that two seeds can be compared.
            let method = Method { seed: 0, games: None, ..self.clone() };
            let (mut work, mut played) = (0, 0);
            let trial = Batch::new(rules, pace, &method, [Strategy::AlphaBeta(2); 2]);
            trial.run(0, |record| (work, played) = (work + record.work, played + 1));
            let deeper = (work / played).saturating_mul(2 * pace.branching);
            let allowed = self.work(seconds).max((seconds * SECOND as f64) as u64);
            let is_affordable = deeper.saturating_mul(games) <= allowed && deeper <= LONGEST_GAME / 8;
            Strategy::AlphaBeta(if is_affordable { 4 } else { 2 })
        })
    }
}

pub struct Batch<'a> {
    pub rules: &'a Rules,
    pub pace: Pace,
    pub method: &'a Method,
    pub players: [Strategy; 2],
    /// First moves, to be forced in turn.
    pub openings: &'a [Move],
    /// With a goal to judge the lead by, games are watched event by event.
    pub goal: Option<&'a Goal>,
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, pace: Pace, method: &'a Method, players: [Strategy; 2]) -> Self {
        Self { rules, pace, method, players, openings: &[], goal: None }
    }

    /// Unlike players take turns to move first. Of like players, the first strategy always does.
    pub fn takes_turns(&self) -> bool {
        self.players[0] != self.players[1]
    }

    pub fn has_slips(&self) -> bool {
        !self.takes_turns() && self.players[0] != Strategy::Random
    }

    /// Whether this move is made at random, to vary the games.
    pub fn is_random(&self, dice: Dice, ply: u32) -> bool {
        match self.takes_turns() {
            true => ply < RANDOM_OPENING && !self.players.contains(&Strategy::Random),
            false => self.has_slips() && dice.below(ply | 1 << 31, SLIPS) == 0,
        }
    }

    pub fn goes_on(&self, record: &Record) -> bool {
        let is_chosen = self.method.games.is_some() || self.method.player.is_some();
        record.moves < self.method.max_moves && (is_chosen || record.work < LONGEST_GAME)
    }

    /// Hands each game's record to `count`, in order.
    pub fn run(&self, budget: u64, mut count: impl FnMut(&Record)) {
        let (fewest, most) = match self.method.games {
            Some(games) => (games, games),
            None => (FEWEST_GAMES, FEWEST_GAMES.max((MOST_GAMES * self.method.effort) as u64)),
        };
        let is_wanted = |index, spent| index < fewest || (index < most && spent < budget);
        let (mut played, mut spent) = (0, 0);
        while is_wanted(played, spent) {
            for (index, record) in self.wave(played, spent, &is_wanted) {
                if !is_wanted(index, spent) {
                    return;
                }
                count(&record);
                (played, spent) = (index + 1, spent + record.work);
            }
        }
    }

    /// The games from `first` on, in order and with no gaps, and perhaps a few more than are wanted.
    fn wave(
        &self,
        first: u64,
        spent: u64,
        is_wanted: &(impl Fn(u64, u64) -> bool + Sync),
    ) -> Vec<(u64, Record)> {
        let (next, spent) = (AtomicU64::new(first), AtomicU64::new(spent));
        let deal =
            |index| (index < first + WAVE && is_wanted(index, spent.load(Relaxed))).then_some(index + 1);
        let work = || {
            let (mut seats, mut records) = (None, Vec::new());
            while let Ok(index) = next.fetch_update(Relaxed, Relaxed, deal) {
                let record = seats.get_or_insert_with(|| Seats::new(self)).play(index);
                spent.fetch_add(record.work, Relaxed);
                records.push((index, record));
            }
            records
        };
        let mut records = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..self.method.threads).map_while(spawn).collect();
            let mut records = work();
            for other in others {
                records.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            records
        });
        records.sort_unstable_by_key(|(index, _)| *index);
        records
    }
}
