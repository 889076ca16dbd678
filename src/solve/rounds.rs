//! Matches with no last round. Nobody wins an endless match, so one player passes any test by never losing.
//!
//! Each later round is assumed to go that player's way, and is then searched by itself. Where an
//! assumption fails, all that rested on it is forgotten. When none fails, they are all true.

use super::key::{Key, QuickMap};
use crate::{engine::State, rules::Seat};

#[derive(Default)]
pub struct Rounds<const WORDS: usize> {
    /// The round being searched.
    pub current: u32,
    /// By target and prover.
    tests: QuickMap<(i64, Option<Seat>), Openings<WORDS>>,
}

#[derive(Default)]
pub struct Openings<const WORDS: usize> {
    /// The first position of each round met, and its bound.
    pub list: Vec<(State, i64)>,
    places: QuickMap<Key<WORDS>, usize>,
    /// Those before this one have been searched since an assumption last failed.
    pub checked: usize,
}

impl<const WORDS: usize> Rounds<WORDS> {
    pub fn bytes(&self) -> usize {
        let each = size_of::<State>() + 4 * size_of::<Key<WORDS>>();
        self.tests.values().map(|openings| openings.list.capacity() * each).sum()
    }

    pub fn openings(&mut self, target: i64, prover: Option<Seat>) -> &mut Openings<WORDS> {
        self.tests.entry((target, prover)).or_default()
    }
}

impl<const WORDS: usize> Openings<WORDS> {
    /// The bound to go by for the first position of a later round: `endless`, until that is disproved.
    pub fn assume(&mut self, key: Key<WORDS>, state: &State, endless: i64) -> i64 {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.list.push((state.clone(), endless));
            self.list.len() - 1
        });
        self.list[place].1
    }
}
