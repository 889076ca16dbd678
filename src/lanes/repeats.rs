//! Notices when a lane's position may have come up too often. It can raise a false alarm, and never misses.
//!
//! The one-game engine then plays that stretch again with a real history, so the rule keeps one meaning.
//! An era is a stretch of a round in which the stores do not grow: no position outlives its era.

use super::{LANES, machine::Bytes};

/// Words of each lane's Bloom filter. A word is 24 bits of the filter, under the era that they belong to.
const WORDS: usize = 128;
/// Positions that a lane may seem to have met again before it is given up on.
const MOST_SUSPECTS: usize = 64;

pub struct Repeats {
    /// How many times a position must come up for a rule to care.
    times: usize,
    seen: Box<[[u32; WORDS]; LANES]>,
    /// The hash of each position that seemed not to be new.
    suspects: Vec<Vec<u32>>,
}

impl Repeats {
    pub fn new(times: u32) -> Self {
        Self { times: times as usize, seen: Box::new([[0; WORDS]; LANES]), suspects: vec![Vec::new(); LANES] }
    }

    pub fn forget(&mut self, lane: usize) {
        self.seen[lane] = [0; WORDS];
        self.suspects[lane].clear();
    }

    /// Counts the position of each lane that is choosing, and calls `alarm` for those that may be there too often.
    #[inline(always)]
    pub fn meet(
        &mut self,
        houses: &[Bytes],
        [is_north, era, choosing]: [&Bytes; 3],
        mut alarm: impl FnMut(usize),
    ) {
        let hashes = hashes(houses, is_north);
        let index = |lane: usize| (hashes[lane] >> 25) as usize;
        // Fetching, deciding and putting back are separate loops, so that the middle one is done in vectors.
        let (mut words, mut is_known) = ([0; LANES], Bytes([0; LANES]));
        for (lane, word) in words.iter_mut().enumerate() {
            *word = self.seen[lane][index(lane)];
        }
        for (lane, word) in words.iter_mut().enumerate() {
            let (hash, era, is_choosing) = (hashes[lane], u32::from(era.0[lane]), choosing.0[lane] != 0);
            let bit = |from: u32| 1 << (((hash >> from & 0xFF) * 3) >> 5);
            let (bits, old) = (bit(0) | bit(8) | bit(16), if *word >> 24 == era { *word } else { era << 24 });
            is_known.0[lane] = u8::from(is_choosing & (old & bits == bits));
            *word = if is_choosing { old | bits } else { *word };
        }
        for (lane, word) in words.into_iter().enumerate() {
            self.seen[lane][index(lane)] = word;
        }
        for lane in is_known.lanes_set() {
            let suspects = &mut self.suspects[lane];
            suspects.push(hashes[lane]);
            if suspects.len() > MOST_SUSPECTS
                || 1 + suspects.iter().filter(|&&hash| hash == hashes[lane]).count() >= self.times
            {
                alarm(lane);
            }
        }
    }
}

#[inline(always)]
fn hashes(houses: &[Bytes], is_north: &Bytes) -> [u32; LANES] {
    let mut hashes = [0; LANES];
    for (part, hashes) in hashes.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let (mut low, mut high) = ([0u16; 32], [0u16; 32]);
        for (low, &is_north) in low.iter_mut().zip(&is_north.0.as_chunks::<32>().0[part]) {
            *low = is_north.into();
        }
        for [one, other] in houses.as_chunks::<2>().0 {
            let (one, other) = (&one.0.as_chunks::<32>().0[part], &other.0.as_chunks::<32>().0[part]);
            for lane in 0..32 {
                let counts = u16::from(one[lane]) | u16::from(other[lane]) << 8;
                (low[lane], high[lane]) =
                    ((high[lane] ^ counts).wrapping_mul(0x9E37), low[lane] ^ high[lane] >> 7);
            }
        }
        for lane in 0..32 {
            let mixed = (u32::from(high[lane]) << 16 | u32::from(low[lane])).wrapping_mul(0x9E37_79B9);
            hashes[lane] = mixed ^ mixed >> 15;
        }
    }
    hashes
}
