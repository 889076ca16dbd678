//! The totals of a run. They are whole numbers, so the order of adding makes no difference.

use std::array::from_fn;

use serde::Deserialize;

use crate::{
    engine::{Ending, MissingRule, State},
    limits::SEATS,
    rules::Seat,
    study::statistics::margin_of_mean,
};

/// How a run of games went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// By the index of the seat that began the games.
    pub(crate) by_starter: [Tally; SEATS],
    /// Unfinished games by [`MissingRule`]. The others reached the limit of moves.
    pub(crate) missing_rules: [u64; MissingRule::ALL.len()],
    pub(crate) moves: u64,
    pub(crate) moves_squared: u128,
    /// The shortest game and the longest.
    pub(crate) extremes: Option<(u32, u32)>,
    pub(crate) rounds: u64,
}

/// The wins are by the seat's index, or in a file by its letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Tally<Wins = [u64; SEATS]> {
    pub games: u64,
    pub wins: Wins,
    pub draws: u64,
    pub unfinished: u64,
}

impl Tally {
    fn plus(self, other: Tally) -> Tally {
        Tally {
            games: self.games.saturating_add(other.games),
            wins: from_fn(|seat| self.wins[seat].saturating_add(other.wins[seat])),
            draws: self.draws.saturating_add(other.draws),
            unfinished: self.unfinished.saturating_add(other.unfinished),
        }
    }
}

impl Summary {
    /// Games played, unfinished ones included.
    pub fn games(&self) -> u64 {
        self.tally().games
    }

    /// Moves made in all of them. A purchase or any other choice by a player is a move; chance's answers are not.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Games that this player won.
    pub fn wins(&self, player: impl Into<Seat>) -> u64 {
        self.tally().wins[player.into().index()]
    }

    /// Games that ended with no winner. In a solitaire these are the losses.
    pub fn draws(&self) -> u64 {
        self.tally().draws
    }

    /// Games that reached the limit of moves, or a case that the file has no rule for.
    pub fn unfinished(&self) -> u64 {
        self.tally().unfinished
    }

    pub(crate) fn tally(&self) -> Tally {
        self.by_starter.into_iter().fold(Tally::default(), Tally::plus)
    }

    /// Counts a game that stopped in `state`.
    #[inline]
    pub(crate) fn count(&mut self, starter: Seat, state: &State, moves: u32, rounds: u32) {
        let ending = state.outcome().map(|outcome| (outcome.ending, outcome.winner));
        match ending {
            Some((Ending::Unfinished(rule), _)) => self.missing_rules[rule as usize] += 1,
            Some((_, winner)) => return self.count_finished(starter, winner, moves, rounds),
            None => {}
        }
        self.by_starter[starter.index()].unfinished += 1;
        self.count_length(starter, moves, rounds);
    }

    #[inline]
    pub(crate) fn count_finished(&mut self, starter: Seat, winner: Option<Seat>, moves: u32, rounds: u32) {
        let tally = &mut self.by_starter[starter.index()];
        *winner.map_or(&mut tally.draws, |winner| &mut tally.wins[winner.index()]) += 1;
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

    pub(crate) fn plus(mut self, other: &Summary) -> Summary {
        self.by_starter = from_fn(|starter| self.by_starter[starter].plus(other.by_starter[starter]));
        self.missing_rules =
            from_fn(|rule| self.missing_rules[rule].saturating_add(other.missing_rules[rule]));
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
        (mean, margin_of_mean((self.moves_squared as f64 - games * mean * mean).max(0.0), games))
    }
}
