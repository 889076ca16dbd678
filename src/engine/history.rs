//! The positions met so far, for rules about repetition. Whole positions are compared, never just hashes.

use super::State;
use crate::plan::Plan;

const BUCKETS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub struct History {
    entries: Vec<Entry>,
    /// The positions themselves, each the same number of words.
    words: Vec<u64>,
    /// The newest entry of each bucket. One left over from before a `clear` is told by its hash.
    newest: Vec<u32>,
    can_rewind: bool,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    hash: u32,
    /// The entry before it in its bucket, or `u32::MAX`.
    earlier: u32,
    /// The first entry that could still be repeated.
    floor: u32,
    /// The round and the seeds in play: when these change, nothing before can come up again.
    era: (u32, u16),
}

impl History {
    /// A history for search, which keeps what a capture has made unreachable so that it can go back.
    pub fn rewindable(&self) -> Self {
        Self { can_rewind: true, ..self.clone() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.entries.clear();
        self.words.clear();
    }

    /// A point to come back to with [`History::rewind`].
    #[inline]
    pub fn mark(&self) -> usize {
        self.entries.len()
    }

    /// Forgets the positions met since `mark`. The history must be [`History::rewindable`].
    #[inline]
    pub fn rewind(&mut self, mark: usize) {
        if self.entries.len() > mark {
            self.words.truncate(self.words.len() / self.entries.len() * mark);
            for entry in self.entries.drain(mark..).rev() {
                self.newest[entry.hash as usize % BUCKETS] = entry.earlier;
            }
        }
    }

    /// How many of the latest positions, the present one included, could still come up again.
    pub fn repeatable(&self) -> usize {
        self.entries.last().map_or(0, |last| self.entries.len() - last.floor as usize)
    }

    /// Adds a position, and says how many times it has now come up.
    pub(super) fn meet(&mut self, plan: &Plan, state: &State) -> u32 {
        let era = (state.round, if plan.tracks.seeds_return { 0 } else { state.in_play(plan) });
        let floor = match self.entries.last() {
            Some(last) if last.era == era => last.floor,
            _ if self.can_rewind => self.entries.len() as u32,
            _ => {
                self.clear();
                0
            }
        };
        if self.newest.is_empty() {
            self.newest.resize(BUCKETS, u32::MAX);
        }
        let start = self.words.len();
        write_position(plan, state, &mut self.words);
        let (before, position) = self.words.split_at(start);
        let mixed = position
            .iter()
            .fold(0, |hash: u64, word| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let hash = (mixed >> 32) as u32 ^ (mixed >> 53) as u32;
        let bucket = hash as usize % BUCKETS;
        let is_live = |at: &u32| {
            self.entries.get(*at as usize).is_some_and(|entry| entry.hash as usize % BUCKETS == bucket)
        };
        let earlier = Some(self.newest[bucket]).filter(is_live).unwrap_or(u32::MAX);
        let (mut times, mut at) = (1, earlier);
        while at != u32::MAX && at >= floor {
            let entry = self.entries[at as usize];
            times +=
                u32::from(entry.hash == hash && before[at as usize * position.len()..].starts_with(position));
            at = entry.earlier;
        }
        self.newest[bucket] = self.entries.len() as u32;
        self.entries.push(Entry { hash, earlier, floor, era });
        times
    }
}

/// Seeds, mover, marks, owners and counters: what must be the same for a position to be the same.
#[inline]
fn write_position(plan: &Plan, state: &State, words: &mut Vec<u64>) {
    let pack = |four: &[u16; 4]| four.iter().rev().fold(0, |word, &count| word << 16 | u64::from(count));
    let fours = &state.seeds.as_chunks::<4>().0[..(plan.start.len() + 2).div_ceil(4)];
    words.extend(fours.iter().map(pack));
    words.push(state.mover.index() as u64);
    let mut planes = plan.tracks.planes;
    while planes != 0 {
        words.extend(state.planes[planes.trailing_zeros() as usize].0);
        planes &= planes - 1;
    }
    if plan.tracks.counters > 0 {
        words.extend(
            state.counters.as_chunks::<4>().0.iter().map(|four| pack(&four.map(|count| count as u16))),
        );
    }
}
