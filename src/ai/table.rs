//! The transposition table: what the search has found out about positions.

use std::hash::{Hash, Hasher};

use crate::engine::{State, Status, plan::Plan};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Finding {
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
    /// The best move, by its code.
    pub best: u8,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u32,
    /// Which search wrote it.
    stamp: u32,
    finding: Finding,
}

/// The first entry keeps the deeper finding, and the second the newer.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([Entry; 2]);

pub struct Table {
    buckets: Vec<Bucket>,
    wanted: usize,
    stamp: u32,
    /// Entries with an earlier stamp count as empty, so forgetting them all costs nothing.
    oldest: u32,
}

impl Table {
    /// The memory is not taken until the first search.
    pub fn new(bytes: usize) -> Self {
        let wanted = (bytes / size_of::<Bucket>()).clamp(1, u32::MAX as usize);
        Self { buckets: Vec::new(), wanted, stamp: 1, oldest: 1 }
    }

    pub fn clear(&mut self) {
        self.oldest = self.stamp + 1;
    }

    pub fn begin_search(&mut self) {
        if self.stamp >= u32::MAX - 2 {
            *self = Self::new(self.wanted * size_of::<Bucket>());
        }
        while self.buckets.try_reserve_exact(self.wanted - self.buckets.len()).is_err() && self.wanted > 1 {
            self.wanted /= 2;
        }
        self.buckets.resize(self.wanted, Bucket::default());
        self.stamp += 1;
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Finding> {
        let mut entries = self.buckets[self.index(key)].0.iter();
        entries
            .find(|entry| entry.check == key as u32 && entry.stamp >= self.oldest)
            .map(|entry| entry.finding)
    }

    #[inline]
    pub fn put(&mut self, key: u64, finding: Finding) {
        let (index, entry) = (self.index(key), Entry { check: key as u32, stamp: self.stamp, finding });
        let [deep, recent] = &mut self.buckets[index].0;
        if deep.check == entry.check {
            *deep = entry;
        } else if deep.stamp != entry.stamp || deep.finding.depth <= finding.depth {
            *recent = std::mem::replace(deep, entry);
        } else {
            *recent = entry;
        }
    }
}

/// A hash of all that the rules can see, apart from the positions that came before.
#[inline]
pub fn key(plan: &Plan, state: &State) -> u64 {
    let mut mixer = Mixer(0x2545_F491_4F6C_DD1D);
    let pack = |four: &[u16; 4]| four.iter().rev().fold(0, |word, &count| word << 16 | u64::from(count));
    for four in &state.seeds.as_chunks::<4>().0[..(plan.start.len() + 2).div_ceil(4)] {
        mixer.write_u64(pack(four));
    }
    let players = [state.mover, state.capturer, state.last_mover, state.starter];
    let players = players.iter().fold(0, |bits, player| bits << 1 | player.index() as u16);
    mixer.write_u64(u64::from(players) << 32 | u64::from(state.round));
    mixer.write_u64(u64::from(state.moves) << 32 | u64::from(state.quiet_moves));
    let mut planes = plan.tracks.planes;
    while planes != 0 {
        state.planes[planes.trailing_zeros() as usize].0.iter().for_each(|&word| mixer.write_u64(word));
        planes &= planes - 1;
    }
    state.counters.iter().take(plan.tracks.counters).for_each(|&count| mixer.write_u64(count as u64));
    if let Status::Asking(asking) = state.status {
        mixer.write_u64(u64::from(asking.at) << 8 | asking.moment as u64);
        state.facts.hash(&mut mixer);
        mixer.write_u64(state.legal.by.index() as u64);
    }
    mixer.finish()
}

struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    /// Adding up the bytes gives the same hash whatever their order and the size of a word.
    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(bytes.iter().map(|&byte| u64::from(byte)).sum());
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}
