//! The totals of a run. They are whole numbers, so the order of adding makes no difference.

use serde::{Deserialize, Serialize};

use crate::{
    engine::{Ending, MissingRule, State},
    rules::Seat,
};

/// How a run of games went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// For the games that South began, and those that North did.
    #[doc(hidden)]
    pub by_starter: [Tally; 2],
    /// Unfinished games by [`MissingRule`]. The others reached the limit of moves.
    #[doc(hidden)]
    pub holes: [u64; MissingRule::ALL.len()],
    #[doc(hidden)]
    pub moves: u64,
    #[doc(hidden)]
    pub moves_squared: u128,
    /// The shortest game and the longest.
    #[doc(hidden)]
    pub extremes: Option<(u32, u32)>,
    #[doc(hidden)]
    pub rounds: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub games: u64,
    pub wins: Wins,
    pub draws: u64,
    pub unfinished: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wins {
    #[serde(rename = "S")]
    pub south: u64,
    #[serde(rename = "N")]
    pub north: u64,
}

impl Tally {
    pub fn plus(self, other: Tally) -> Tally {
        Tally {
            games: self.games.saturating_add(other.games),
            wins: Wins {
                south: self.wins.south.saturating_add(other.wins.south),
                north: self.wins.north.saturating_add(other.wins.north),
            },
            draws: self.draws.saturating_add(other.draws),
            unfinished: self.unfinished.saturating_add(other.unfinished),
        }
    }

    pub fn won_by(&self, player: Seat) -> u64 {
        [self.wins.south, self.wins.north][player.index()]
    }
}

impl Summary {
    /// Games played, unfinished ones included.
    pub fn games(&self) -> u64 {
        self.tally().games
    }

    /// Moves made in all of them. A purchase or any other choice is a move.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Games that this player won.
    pub fn wins(&self, player: impl Into<Seat>) -> u64 {
        let player = player.into();
        self.tally().won_by(player)
    }

    /// Games that ended with no winner.
    pub fn draws(&self) -> u64 {
        self.tally().draws
    }

    /// Games that reached the limit of moves, or a case that the file has no rule for.
    pub fn unfinished(&self) -> u64 {
        self.tally().unfinished
    }
}

#[doc(hidden)]
impl Summary {
    pub fn tally(&self) -> Tally {
        self.by_starter[0].plus(self.by_starter[1])
    }

    /// Counts a game that stopped in `state`.
    #[inline]
    pub fn count(&mut self, starter: Seat, state: &State, moves: u32) {
        let ending = state.outcome().map(|outcome| (outcome.ending, outcome.winner));
        match ending {
            Some((Ending::Unfinished(hole), _)) => self.holes[hole as usize] += 1,
            Some((_, winner)) => return self.count_finished(starter, winner, moves, state.round),
            None => {}
        }
        self.by_starter[starter.index()].unfinished += 1;
        self.count_length(starter, moves, state.round);
    }

    #[inline]
    pub fn count_finished(&mut self, starter: Seat, winner: Option<Seat>, moves: u32, rounds: u32) {
        let tally = &mut self.by_starter[starter.index()];
        tally.wins.south += u64::from(winner == Some(Seat::South));
        tally.wins.north += u64::from(winner == Some(Seat::North));
        tally.draws += u64::from(winner.is_none());
        self.count_length(starter, moves, rounds);
    }

    #[inline]
    fn count_length(&mut self, starter: Seat, moves: u32, rounds: u32) {
        self.by_starter[starter.index()].games += 1;
        self.moves += u64::from(moves);
        self.moves_squared += u128::from(u64::from(moves).pow(2));
        self.rounds += u64::from(rounds);
        self.widen(Some((moves, moves)));
    }

    fn widen(&mut self, other: Option<(u32, u32)>) {
        let both = self.extremes.zip(other).map(|(one, other)| (one.0.min(other.0), one.1.max(other.1)));
        self.extremes = both.or(self.extremes).or(other);
    }

    pub fn plus(mut self, other: &Summary) -> Summary {
        self.by_starter = [0, 1].map(|starter| self.by_starter[starter].plus(other.by_starter[starter]));
        self.holes = std::array::from_fn(|hole| self.holes[hole].saturating_add(other.holes[hole]));
        self.moves = self.moves.saturating_add(other.moves);
        self.moves_squared = self.moves_squared.saturating_add(other.moves_squared);
        self.rounds = self.rounds.saturating_add(other.rounds);
        self.widen(other.extremes);
        self
    }

    /// The mean length of a game, and half the width of its 95% confidence interval.
    pub fn mean_length(&self) -> (f64, f64) {
        let games = self.games().max(1) as f64;
        let mean = self.moves as f64 / games;
        let variance = (self.moves_squared as f64 - games * mean * mean).max(0.0) / (games - 1.0).max(1.0);
        (mean, Z95 * (variance / games).sqrt())
    }
}

const Z95: f64 = 1.959_964;

/// The 95% confidence interval of a share, by Wilson's formula, which stays sound near 0 and 1.
pub fn wilson(successes: f64, trials: u64) -> (f64, f64) {
    if trials == 0 {
        return (0.0, 1.0);
    }
    let (trials, z2) = (trials as f64, Z95 * Z95);
    let share = successes / trials;
    let (centre, spread) = (
        share + z2 / (2.0 * trials),
        Z95 * (share * (1.0 - share) / trials + z2 / (4.0 * trials * trials)).sqrt(),
    );
    let scale = 1.0 + z2 / trials;
    (((centre - spread) / scale).max(0.0), ((centre + spread) / scale).min(1.0))
}
