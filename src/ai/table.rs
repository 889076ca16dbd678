//! The transposition table: what the search has found out about positions.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Searched {
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
    /// The best move, by its code.
    pub best: u8,
}

#[derive(Clone, Copy, Default)]
struct TableEntry {
    check: u32,
    /// Which search wrote it.
    stamp: u32,
    searched: Searched,
}

/// The first entry keeps the deeper result, and the second the newer.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([TableEntry; 2]);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    wanted: usize,
    stamp: u32,
    /// Entries with an earlier stamp count as empty, so forgetting them all costs nothing.
    oldest: u32,
}

impl TranspositionTable {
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
    pub fn get(&self, key: u64) -> Option<Searched> {
        let mut entries = self.buckets[self.index(key)].0.iter();
        entries
            .find(|entry| entry.check == key as u32 && entry.stamp >= self.oldest)
            .map(|entry| entry.searched)
    }

    #[inline]
    pub fn put(&mut self, key: u64, searched: Searched) {
        let (index, entry) = (self.index(key), TableEntry { check: key as u32, stamp: self.stamp, searched });
        let [deep, recent] = &mut self.buckets[index].0;
        if deep.check == entry.check {
            *deep = entry;
        } else if deep.stamp != entry.stamp || deep.searched.depth <= searched.depth {
            *recent = std::mem::replace(deep, entry);
        } else {
            *recent = entry;
        }
    }
}
