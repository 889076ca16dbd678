//! Matches with no last round. An endless match is a draw, so one player passes any test by never losing.
//!
//! Each later round is assumed to go that player's way, and is then searched by itself. Where an
//! assumption fails, all that rested on it is forgotten. When none fails, they are all true.

use super::{
    key::{Key, QuickMap},
    past::Reached,
    search::{Found, Search, winner},
};
use crate::{engine::State, rules::Seat};

#[derive(Default)]
pub struct Rounds<const WORDS: usize> {
    /// The round being searched.
    pub current: u32,
    /// By target and prover.
    tests: QuickMap<(i64, Option<Seat>), Openings<WORDS>>,
}

#[derive(Default)]
struct Openings<const WORDS: usize> {
    /// The first position of each round met, and its bound.
    list: Vec<(State, i64)>,
    places: QuickMap<Key<WORDS>, usize>,
    /// Those before this one have been searched since an assumption last failed.
    checked: usize,
}

impl<const WORDS: usize> Rounds<WORDS> {
    pub fn bytes(&self) -> usize {
        let each = size_of::<State>() + 4 * size_of::<Key<WORDS>>();
        self.tests.values().map(|openings| openings.list.capacity() * each).sum()
    }
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Tests a position one move on from the line of play.
    pub fn test(&mut self, game: &Reached, target: i64) -> Found<i64> {
        loop {
            let bound = self.test_in_round(game, target)?;
            self.check_interrupt()?;
            let is_assumed = self.analysis.has_endless_rounds && winner(bound, target) == winner(0, target);
            if !is_assumed || self.openings(target).checked == self.openings(target).list.len() {
                return Ok(bound);
            }
            let past = std::mem::take(&mut self.past);
            let checked = self.check_openings(target);
            self.past = past;
            checked?;
        }
    }

    fn check_openings(&mut self, target: i64) -> Found<()> {
        let openings = self.openings(target);
        let (unchecked, mut has_failed) = (openings.checked..openings.list.len(), false);
        let result = unchecked.into_iter().try_for_each(|place| {
            let (state, assumed) = self.openings(target).list[place].clone();
            self.rounds.current = state.round;
            let bound = if assumed == 0 { self.enter(&state, target)? } else { assumed };
            if assumed == 0 && winner(bound, target) != winner(0, target) {
                self.openings(target).list[place].1 = if target > 0 { 1 } else { -1 };
                has_failed = true;
            }
            self.openings(target).checked = place + 1;
            Ok(())
        });
        if has_failed {
            self.table.clear();
            self.openings(target).checked = 0;
        }
        result
    }

    /// The bound to go by for the first position of a later round.
    pub fn assume(&mut self, state: &State, target: i64) -> i64 {
        let key = self.packer.pack(state);
        let key = self.packer.with_count(key, state);
        let Openings { list, places, .. } = self.openings(target);
        let place = *places.entry(key).or_insert_with(|| {
            list.push((state.clone(), 0));
            list.len() - 1
        });
        list[place].1
    }

    fn openings(&mut self, target: i64) -> &mut Openings<WORDS> {
        self.rounds.tests.entry((target, self.prover)).or_default()
    }

    /// For when doubts first come up: what was assumed before them will now never be checked.
    pub fn drop_assumptions(&mut self) {
        if self.analysis.has_endless_rounds {
            self.start_afresh();
        }
    }

    /// Forgets all that has been found.
    pub fn start_afresh(&mut self) {
        self.table.clear();
        self.rounds = Rounds::default();
    }
}
