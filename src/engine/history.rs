//! The positions met so far, for rules about repetition. Whole positions are compared, never just hashes.

use prefetch_index::prefetch_index;

use super::{State, encode::mix};
use crate::{engine::plan::Plan, rules::Reads};

/// To begin with. They are doubled as the history grows, so that a look-up takes constant time.
const BUCKETS: usize = 2048;
/// For one of many histories that are used in turn, and so must be fetched from memory each time.
const FEW_BUCKETS: usize = 128;

#[derive(Clone, Debug, Default)]
pub struct History {
    entries: Vec<Entry>,
    /// What does not fit an entry, the same number of words for each.
    overflow: Vec<u64>,
    /// The serial number of the newest entry in each bucket. Numbers run on when the history is
    /// cleared, so that the buckets need not be.
    newest: Vec<u32>,
    /// The serial number before the first entry's.
    cleared: u32,
    can_rewind: bool,
    /// The newest entry's `span` and `floor`, where they are quick to reach.
    span: u64,
    floor: u32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The first slots, which on most boards are all of them.
    seeds: [u64; 4],
    /// With the mover in its lowest bit.
    hash: u32,
    /// The serial number of the entry before it in its bucket.
    earlier: u32,
    /// Entries up to this serial number cannot come up again.
    floor: u32,
    /// How often its position had come up by then.
    times: u32,
    /// The round and the seeds in play, and never zero. When it changes, nothing before can come up again.
    span: u64,
}

impl History {
    /// A history small enough for [`History::prefetch`].
    pub fn small() -> Self {
        Self { newest: vec![0; FEW_BUCKETS], ..Self::default() }
    }

    /// Starts loading what the next move will need into the processor's cache.
    #[inline]
    pub fn prefetch(&self) {
        if let Some(last) = self.entries.len().checked_sub(1) {
            (last..last + 3).for_each(|entry| prefetch_index(&self.entries, entry));
            (0..FEW_BUCKETS).step_by(16).for_each(|bucket| prefetch_index(&self.newest, bucket));
        }
    }

    /// A history for search, which keeps what a capture has made unreachable so that it can go back.
    pub fn rewindable(&self) -> Self {
        Self { can_rewind: true, ..self.clone() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.cleared += self.entries.len() as u32;
        self.entries.clear();
        self.overflow.clear();
        self.span = 0;
        if self.cleared > u32::MAX / 2 {
            self.cleared = 0;
            self.newest.fill(0);
        }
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
            if !self.overflow.is_empty() {
                self.overflow.truncate(self.overflow.len() / self.entries.len() * mark);
            }
            for entry in self.entries.drain(mark..).rev() {
                *bucket(&mut self.newest, entry.hash) = entry.earlier;
            }
            (self.span, self.floor) = self.entries.last().map_or((0, 0), |last| (last.span, last.floor));
        }
    }

    /// How many of the latest positions, the present one included, could still come up again.
    pub fn repeatable(&self) -> usize {
        self.entries.last().map_or(0, |last| self.entries.len() - (last.floor - self.cleared) as usize)
    }

    /// The most times that any of those has come up.
    pub fn most_times(&self) -> u32 {
        let latest = self.entries.iter().rev().take(self.repeatable());
        latest.map(|entry| entry.times).max().unwrap_or(0)
    }

    /// How many times a position would have come up if it came next. The history must be [`History::rewindable`].
    pub fn times_with(&mut self, plan: &Plan, state: &State) -> u32 {
        let (mark, times) = (self.mark(), self.meet(plan, state));
        self.rewind(mark);
        times
    }

    /// Adds a position, and says how many times it has now come up. Seeds, mover, marks, owners
    /// and counters must all be the same.
    #[inline(always)]
    pub(super) fn meet(&mut self, plan: &Plan, state: &State) -> u32 {
        let in_play = if plan.tracks.seeds_return { 0 } else { state.in_play(plan) };
        let span = u64::from(state.round) << 32 | (u64::from(in_play) + 1);
        if span != self.span {
            self.begin_span(span);
        }
        let seeds: [u64; 4] = bytemuck::cast(state.seeds.as_chunks::<16>().0[0]);
        // Most counts are small, so the words can be overlaid. One product then mixes them into its high bytes.
        let overlaid = seeds.iter().fold(0, |sum: u64, &word| word.wrapping_add(sum.wrapping_mul(9)));
        let mut mixed = overlaid.wrapping_mul(0x9E37_79B9_7F4A_7C15).swap_bytes();
        if plan.tracks.repeats_in_detail {
            mixed = self.add_details(plan, state, mixed);
        }
        let hash = mixed as u32 & !1 | state.mover as u32 & 1;
        let (serial, floor) = (self.cleared + self.entries.len() as u32 + 1, self.floor);
        let earlier = std::mem::replace(bucket(&mut self.newest, hash), serial);
        self.entries.push(Entry { seeds, hash, earlier, floor, times: 1, span });
        if earlier > floor { self.count_latest() } else { 1 }
    }

    /// Gives the hash with them mixed in.
    #[inline(never)]
    fn add_details(&mut self, plan: &Plan, state: &State, mut hash: u64) -> u64 {
        state.encode(plan, Reads::SEEDS | Reads::STORES | Reads::MOVER, |word| {
            self.overflow.push(word);
            hash = mix(hash, word);
        });
        hash
    }

    #[inline(never)]
    fn begin_span(&mut self, span: u64) {
        if self.newest.is_empty() {
            self.newest = vec![0; BUCKETS];
        }
        if !self.can_rewind {
            self.clear();
        }
        (self.span, self.floor) = (span, self.cleared + self.entries.len() as u32);
    }

    #[inline(never)]
    fn count_latest(&mut self) -> u32 {
        let last = self.entries.len() - 1;
        let (latest, details) =
            (self.entries[last], &self.overflow[self.overflow.len() / (last + 1) * last..]);
        let mut serial = latest.earlier;
        while serial > latest.floor {
            let index = (serial - self.cleared - 1) as usize;
            let entry = self.entries[index];
            let is_same = entry.hash == latest.hash && entry.seeds == latest.seeds;
            if is_same && details.iter().eq(&self.overflow[index * details.len()..][..details.len()]) {
                self.entries[last].times = entry.times.saturating_add(1);
                break;
            }
            serial = entry.earlier;
        }
        if self.entries.len() > self.newest.len() {
            self.grow();
        }
        self.entries[last].times
    }

    #[cold]
    fn grow(&mut self) {
        self.newest = vec![0; self.entries.len().next_power_of_two()];
        for (entry, serial) in self.entries.iter_mut().zip(self.cleared + 1..) {
            entry.earlier = std::mem::replace(bucket(&mut self.newest, entry.hash), serial);
        }
    }
}

#[inline(always)]
fn bucket(newest: &mut [u32], hash: u32) -> &mut u32 {
    &mut newest[hash as usize & (newest.len() - 1)]
}
