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
    seen: Box<[u32; LANES * WORDS]>,
    /// The hash of each position that seemed not to be new.
    suspects: Vec<Vec<u32>>,
}

impl Repeats {
    pub fn new(times: u32) -> Self {
        Self { times: times as usize, seen: Box::new([0; LANES * WORDS]), suspects: vec![Vec::new(); LANES] }
    }

    pub fn forget(&mut self, lane: usize) {
        self.seen[lane * WORDS..][..WORDS].fill(0);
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
        let (mut indices, mut words, mut changes) = ([0u32; LANES], [0u32; LANES], [0u32; LANES]);
        for lane in 0..LANES {
            indices[lane] = (lane * WORDS) as u32 + (hashes[lane] >> 25);
        }
        // Fetching, deciding and putting back are separate loops, so that the middle one is done in vectors.
        for lane in 0..LANES {
            words[lane] = self.seen[indices[lane] as usize % (LANES * WORDS)];
        }
        let mut least_change = u32::MAX;
        for lane in 0..LANES {
            let (hash, era, old) = (hashes[lane], u32::from(era.0[lane]) << 24, words[lane]);
            let is_choosing = i32::from(choosing.0[lane] as i8) as u32;
            let bits = 0x1 << (hash & 7) | 0x100 << (hash >> 3 & 7) | 0x1_0000 << (hash >> 6 & 7);
            let change = old ^ (bits | if old & 0xFF00_0000 == era { old } else { era });
            (words[lane], changes[lane]) = (old ^ change & is_choosing, change | !is_choosing);
            least_change = least_change.min(changes[lane]);
        }
        for lane in 0..LANES {
            self.seen[indices[lane] as usize % (LANES * WORDS)] = words[lane];
        }
        for (part, changes) in changes.as_chunks::<32>().0.iter().enumerate().filter(|_| least_change == 0) {
            if changes.iter().fold(u32::MAX, |least, &change| least.min(change)) == 0 {
                let known =
                    (32 * part..).zip(changes).filter(|(_, change)| **change == 0).map(|(lane, _)| lane);
                known
                    .filter(|&lane| is_too_often(&mut self.suspects[lane], hashes[lane], self.times))
                    .for_each(&mut alarm);
            }
        }
    }
}

#[cold]
fn is_too_often(suspects: &mut Vec<u32>, hash: u32, times: usize) -> bool {
    suspects.push(hash);
    suspects.len() > MOST_SUSPECTS || 1 + suspects.iter().filter(|&&suspect| suspect == hash).count() >= times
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
