//! The line of play that led to the position being tested, as far as a repetition can reach it.

use super::{
    analysis::Circling,
    key::{Key, QuickMap},
    search::{Era, Found, Search},
};
use crate::engine::{History, Move, State, Status};

/// A position on the line of play, or one move on from it, with its real history.
#[derive(Clone)]
pub struct Reached {
    pub state: State,
    pub history: History,
}

#[derive(Default)]
pub struct Past<const WORDS: usize> {
    era: Option<Era>,
    times: QuickMap<Key<WORDS>, u32>,
    /// The era, once one of its positions would end play by coming up again.
    spent: Option<Era>,
}

impl<const WORDS: usize> Past<WORDS> {
    /// Counts the map several times over, as it is copied when it grows.
    pub fn bytes(&self) -> usize {
        4 * self.times.capacity() * size_of::<(Key<WORDS>, u32)>()
    }
}

impl<const WORDS: usize> Search<'_, WORDS> {
    pub fn after(&self, game: &Reached, choice: Move) -> Reached {
        let mut next = game.clone();
        self.engines.real.play(&mut next.state, choice, &mut next.history);
        next
    }

    /// Adds a position to the line of play, before the moves from it are tested.
    pub fn pass_through(&mut self, state: &State) {
        let Circling::Repetition(limit) = self.analysis.circling else { return };
        if self.past.era != self.era(state) {
            self.past = Past { era: self.era(state), ..Past::default() };
        }
        if state.status == Status::Playing {
            let times = self.past.times.entry(self.packer.pack(state)).or_default();
            *times += 1;
            if *times + 1 >= limit {
                self.past.spent = self.past.era;
                self.table.forget_passing();
            }
        }
    }

    #[inline]
    pub fn has_past(&self, state: &State) -> bool {
        self.past.spent.is_some() && self.past.spent == self.era(state)
    }

    /// Plays a move. Only the line of play counts towards a repetition.
    #[inline]
    pub fn advance(&mut self, state: &mut State, choice: Move) {
        self.engines.free.play(state, choice, &mut self.no_history);
        if self.has_past(state)
            && let Some(times) = self.past.times.get(&self.packer.pack(state))
            && matches!(self.analysis.circling, Circling::Repetition(limit) if times + 1 >= limit)
        {
            self.repeat(state);
        }
    }

    /// Tests a position one move on from the line of play.
    pub fn test_in_round(&mut self, game: &Reached, target: i64) -> Found<i64> {
        let state = &game.state;
        self.rounds.current = state.round;
        if let Some(bound) = self.obvious(state, target)? {
            return Ok(bound);
        }
        let spot = self.spot(state);
        match self.recorded(&spot, state, target) {
            Some(proof) => Ok(proof.bound),
            None => self.work_out(state, &spot, target, Some(&game.history)),
        }
    }
}
