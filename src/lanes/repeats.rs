//! Notices when a lane's position may have come up too often. It can raise a false alarm, and never misses.
//!
//! The one-game engine then plays the round again with a real history, so the rule keeps one meaning.

use super::{LANES, machine::Bytes};

/// Words of each lane's Bloom filter: few false alarms in a round of some hundred moves.
const WORDS: usize = 128;
/// Positions that a lane may seem to have met again before it is given up on.
const MOST_SUSPECTS: usize = 64;

pub struct Repeats {
    /// How many times a position must come up for a rule to care.
    times: usize,
    seen: Vec<[u64; WORDS]>,
    /// The hash of each position that seemed not to be new.
    suspects: Vec<Vec<u32>>,
}

impl Repeats {
    pub fn new(times: u32) -> Self {
        Self { times: times as usize, seen: vec![[0; WORDS]; LANES], suspects: vec![Vec::new(); LANES] }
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
        is_north: &Bytes,
        choosing: &Bytes,
        mut alarm: impl FnMut(usize),
    ) {
        let (mut low, mut high) = ([0u16; LANES], [0u16; LANES]);
        for lane in 0..LANES {
            low[lane] = is_north.0[lane].into();
        }
        for pair in houses.as_chunks::<2>().0 {
            for lane in 0..LANES {
                let counts = u16::from(pair[0].0[lane]) | u16::from(pair[1].0[lane]) << 8;
                (low[lane], high[lane]) =
                    ((high[lane] ^ counts).wrapping_mul(0x9E37), low[lane] ^ high[lane] >> 7);
            }
        }
        let (mut hashes, mut bits) = ([0u32; LANES], [0u64; LANES]);
        for lane in 0..LANES {
            let mixed = (u32::from(high[lane]) << 16 | u32::from(low[lane])).wrapping_mul(0x9E37_79B9);
            let hash = mixed ^ mixed >> 15;
            hashes[lane] = hash;
            bits[lane] =
                1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63) | 1 << (hash >> 18 & 63);
        }
        for (lane, seen) in self.seen.iter_mut().enumerate().take(LANES) {
            let (word, is_choosing) =
                (&mut seen[(hashes[lane] >> 25) as usize], i64::from(choosing.0[lane] as i8) as u64);
            let new_bits = bits[lane] & !*word;
            *word |= new_bits & is_choosing;
            if new_bits | !is_choosing == 0
                && is_too_often(&mut self.suspects[lane], hashes[lane], self.times)
            {
                alarm(lane);
            }
        }
    }
}

#[cold]
fn is_too_often(suspects: &mut Vec<u32>, hash: u32, times: usize) -> bool {
    suspects.push(hash);
    suspects.len() > MOST_SUSPECTS || 1 + suspects.iter().filter(|&&suspect| suspect == hash).count() >= times
}
