//! Notices when a lane's position may have come up too often. It can give a false positive, and never misses.
//!
//! The one-game engine then plays that stretch again with a real history, so the rule keeps one meaning.
//! A span is a stretch of a round in which the stores do not grow: no position outlives its span.

use fearless_simd::{Bytes as _, Level, dispatch, prelude::*, u8x64, u32x16};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

use super::{
    bytes::{Bytes, LANES, LaneSet, PARTS, load, store, truth},
    graph::Row,
    layout::Layout,
    rows::{handover, row},
};

/// Words of each lane's Bloom filter. A word is 24 bits of the filter, under the span that they belong to.
const WORDS: usize = 128;
/// Where a word keeps its span's number.
const SPAN: u32 = u32::from_ne_bytes([0, 0, 0, u8::MAX]);
/// Positions of a span that a lane may seem to have met again before it is given up on.
const MOST_SUSPECTS: usize = 64;
/// No stores add up to this, so a lane's next position begins a span.
const NO_SPAN: u8 = u8::MAX;

// The rows of `Repeats::own`: the sum of the stores in each lane's span; the span's number, which wraps; and the hash of
// the position being met.
const SUMS: Row = 0;
const SERIALS: Row = 1;
const HASH: [Row; 3] = [2, 3, 4];

pub struct Repeats {
    /// How many times a position must come up for a rule to care.
    times: usize,
    /// The first of the two stores' rows, if they tell one span from the next.
    stores: Option<Row>,
    /// For each byte of the hash, the rows that make a position, with a random byte for each small count.
    codes: [Vec<(Row, [u8; 64])>; 3],
    own: [Bytes; 5],
    filters: Box<[[u32; WORDS]; LANES]>,
    /// For the position being met: the bits that it sets, and its word of the filter.
    marks: [u32; LANES],
    words: [u32; LANES],
    /// A span's number, and the hash of each position in it that seemed not to be new.
    suspects: Vec<(u8, Vec<[u8; 3]>)>,
}

impl Repeats {
    pub fn new(times: u32, layout: &Layout, seeds_return: bool) -> Self {
        let mut random = SplitMix64::seed_from_u64(0);
        let mut code = |row| {
            let bytes = [random.next_u64(), random.next_u64()].map(u64::to_le_bytes);
            (row, std::array::from_fn(|count| bytes.as_flattened()[count % 16]))
        };
        let rows = (layout.seeds..).take(layout.houses);
        Self {
            times: times as usize,
            stores: (!seeds_return).then_some(layout.seeds + layout.houses as Row),
            codes: [(); 3].map(|()| rows.clone().map(&mut code).collect()),
            own: [NO_SPAN, 0, 0, 0, 0].map(|byte| Bytes([byte; LANES])),
            filters: Box::new([[0; WORDS]; LANES]),
            marks: [0; LANES],
            words: [0; LANES],
            suspects: vec![(0, Vec::new()); LANES],
        }
    }

    /// No earlier position of this lane can come up again.
    #[inline]
    pub fn forget(&mut self, lane: usize) {
        self.own[usize::from(SUMS)].0[lane] = NO_SPAN;
    }

    /// Counts the position of each lane that is choosing, and stops those that may be there too often.
    pub fn meet(&mut self, level: Level, rows: &mut [Bytes]) {
        let known = dispatch!(level, simd => {
            self.note_spans(simd, rows);
            self.hash(simd, rows);
            self.mark(simd, rows);
            self.insert(simd) & rows[usize::from(row::CHOOSING)].lanes_set(simd)
        });
        known.for_each(|lane| {
            if self.is_too_often(lane) {
                rows[usize::from(row::CHOOSING)].0[lane] = 0;
                rows[usize::from(row::HANDOVER)].0[lane] = handover::REPEATED;
            }
        });
    }

    /// Sets `IS_NEW_SPAN`.
    #[inline(always)]
    fn note_spans<S: Simd>(&mut self, simd: S, rows: &mut [Bytes]) {
        for nth in 0..PARTS {
            let (mut span, old_span) = (u8x64::splat(simd, 0), load(simd, &self.own, SUMS, nth));
            if let Some(stores) = self.stores {
                span = load(simd, rows, stores, nth) + load(simd, rows, stores + 1, nth);
            }
            let is_new = load(simd, rows, row::CHOOSING, nth) & !truth(simd, span.simd_eq(old_span));
            store(old_span ^ ((old_span ^ span) & is_new), &mut self.own, SUMS, nth);
            store(load(simd, &self.own, SERIALS, nth) - is_new, &mut self.own, SERIALS, nth);
            store(is_new, rows, row::IS_NEW_SPAN, nth);
        }
    }

    /// Zobrist's hash, a byte at a time. Large counts are confused with others, which costs only false positives.
    #[inline(always)]
    fn hash<S: Simd>(&mut self, simd: S, rows: &[Bytes]) {
        for (hash, codes) in HASH.into_iter().zip(&self.codes) {
            let mut sums = [u8x64::splat(simd, 0); PARTS];
            for (row, code) in codes {
                let (row, code) = (*row, u8x64::from_slice(simd, code));
                for (nth, sum) in sums.iter_mut().enumerate() {
                    *sum += simd.swizzle_dyn_within_blocks_u8x64(code, load(simd, rows, row, nth));
                }
            }
            for (nth, sum) in sums.into_iter().enumerate() {
                store(sum ^ load(simd, rows, row::IS_NORTH, nth), &mut self.own, hash, nth);
            }
        }
    }

    /// Three bits under the span's number; no bits, in a lane that is not choosing.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, rows: &[Bytes]) {
        let powers = u8x64::from_fn(simd, |bit| 1 << (bit % 8));
        for (nth, marks) in self.marks.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let (one, other) = (load(simd, &self.own, HASH[1], nth), load(simd, &self.own, HASH[2], nth));
            let choosing = load(simd, rows, row::CHOOSING, nth);
            let mut bits = [one, one >> 4, other];
            for bit in &mut bits {
                *bit = simd.swizzle_dyn_within_blocks_u8x64(powers, *bit & 7) & choosing;
            }
            let low = simd.interleave_u8x64(bits[0], bits[2]);
            let high = simd.interleave_u8x64(bits[1], load(simd, &self.own, SERIALS, nth));
            let (first, second) =
                (simd.interleave_u8x64(low.0, high.0), simd.interleave_u8x64(low.1, high.1));
            for (bytes, marks) in
                [first.0, first.1, second.0, second.1].into_iter().zip(marks.as_chunks_mut::<16>().0)
            {
                bytes.bitcast::<u32x16<S>>().store_slice(marks);
            }
        }
    }

    /// Sets the marks, and gives the lanes where that changed nothing.
    #[inline(always)]
    fn insert<S: Simd>(&mut self, simd: S) -> LaneSet {
        // Only the fetching and the putting back are done a lane at a time.
        let words = self.own[usize::from(HASH[0])].0.map(|hash| hash % WORDS as u8);
        for ((before, filter), &word) in self.words.iter_mut().zip(&*self.filters).zip(&words) {
            *before = filter[usize::from(word)];
        }
        let mut known = LaneSet::default();
        let parts = self.words.as_chunks_mut::<16>().0.iter_mut().zip(self.marks.as_chunks::<16>().0);
        for (nth, (words, marks)) in parts.enumerate() {
            let (before, marks) = (u32x16::from_slice(simd, words), u32x16::from_slice(simd, marks));
            known.0[nth / 4] |= (before & (marks | SPAN)).simd_eq(marks).to_bitmask() << (nth % 4 * 16);
            ((before ^ marks) & SPAN).simd_eq(0).select(before | marks, marks).store_slice(words);
        }
        for ((after, filter), &word) in self.words.iter().zip(&mut *self.filters).zip(&words) {
            filter[usize::from(word)] = *after;
        }
        known
    }

    #[cold]
    fn is_too_often(&mut self, lane: usize) -> bool {
        let ((serial, suspects), hash) =
            (&mut self.suspects[lane], HASH.map(|row| self.own[usize::from(row)].0[lane]));
        if std::mem::replace(serial, self.own[usize::from(SERIALS)].0[lane]) != *serial {
            suspects.clear();
        }
        suspects.push(hash);
        suspects.len() > MOST_SUSPECTS
            || 1 + suspects.iter().filter(|&&other| other == hash).count() >= self.times
    }
}
