//! The bounds proved so far, by whole position. It grows as it fills, and then forgets what was cheapest.

use std::hash::Hasher;

use super::key::{Key, Mixer};
use crate::rules::Player;

const WAYS: usize = 4;
/// Buckets allocated at a time.
const PAGE: usize = 512;
/// A number of quiet moves too large to keep.
pub const MANY: u8 = u8::MAX;

/// The value is at least `bound` if South wins the test, and at most `bound` if North does.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub bound: i64,
    /// The quiet moves that the winner may need before the next capture.
    pub need: u8,
}

/// What the bounds of an entry are about.
#[derive(Clone, Copy)]
pub enum Kind {
    /// The position, wherever play meets it.
    Safe = 1,
    /// The position met for the first time, with its own count of quiet moves.
    Fresh = 2,
    /// The tests for which neither player has a safe proof.
    Gap = 3,
}

/// A position as the table knows it.
#[derive(Clone, Copy)]
pub struct Spot<const WORDS: usize> {
    pub key: Key<WORDS>,
    /// What the stores add to the value, where the key leaves them out.
    pub offset: i32,
    pub flags: u8,
}

/// Doubts go against the player in North's seat.
pub const FOR_NORTH: u8 = 1 << 2;
/// The entry holds only for the line of play that is being followed.
pub const PASSING: u8 = 1 << 3;
/// With `PASSING`, as that line has no mirror image.
pub const MIRRORED: u8 = 1 << 4;

#[derive(Clone, Copy)]
struct Entry<const WORDS: usize> {
    words: [u64; WORDS],
    /// What the player in each seat is sure of, from their own point of view.
    floors: [i16; 2],
    needs: [u8; 2],
    /// The kind and the flags; zero if the entry is empty.
    tag: u8,
    /// The logarithm of the positions that it took.
    work: u8,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<const WORDS: usize>([Entry<WORDS>; WAYS]);

pub struct Table<const WORDS: usize> {
    pages: Vec<Box<[Bucket<WORDS>]>>,
    /// One less than the power of two that the pages come to, or fall short of.
    mask: usize,
    filled: usize,
    has_passing: bool,
}

impl<const WORDS: usize> Table<WORDS> {
    const EMPTY: Entry<WORDS> =
        Entry { words: [0; WORDS], floors: [i16::MIN; 2], needs: [MANY; 2], tag: 0, work: 0 };
    const PAGE_BYTES: usize = PAGE * size_of::<Bucket<WORDS>>() + 128;

    pub fn new() -> Self {
        Self { pages: vec![Self::page()], mask: 0, filled: 0, has_passing: false }
    }

    fn page() -> Box<[Bucket<WORDS>]> {
        vec![Bucket([Self::EMPTY; WAYS]); PAGE].into()
    }

    pub fn bytes(&self) -> usize {
        self.pages.len() * Self::PAGE_BYTES
    }

    #[inline]
    fn place(&self, words: &[u64; WORDS]) -> (usize, usize) {
        let mut mixer = Mixer::default();
        words.iter().for_each(|&word| mixer.write_u64(word));
        let hash = mixer.finish() as usize;
        let page = (hash / PAGE) & self.mask;
        (if page < self.pages.len() { page } else { page & (self.mask / 2) }, hash % PAGE)
    }

    /// Reads a bucket for no reason but to have several on their way from memory at once.
    #[inline]
    pub fn touch(&self, spot: &Spot<WORDS>) -> u8 {
        let (page, bucket) = self.place(&spot.key.words);
        self.pages[page][bucket].0[0].tag
    }

    /// What South and North are sure of, as bounds on South's value.
    #[inline]
    pub fn proofs(&self, spot: &Spot<WORDS>, kind: Kind) -> [Option<Proof>; 2] {
        let ((page, bucket), tag) = (self.place(&spot.key.words), spot.flags | kind as u8);
        let entries = &self.pages[page][bucket].0;
        let Some(entry) = entries.iter().find(|entry| entry.words == spot.key.words && entry.tag == tag)
        else {
            return [None; 2];
        };
        let proof = |player: Player| {
            let seat = player.index() ^ usize::from(spot.key.is_mirrored);
            let bound = i64::from(spot.offset) + sign(player) * i64::from(entry.floors[seat]);
            (entry.floors[seat] > i16::MIN).then_some(Proof { bound, need: entry.needs[seat] })
        };
        [proof(Player::South), proof(Player::North)]
    }

    #[inline]
    pub fn record(&mut self, spot: &Spot<WORDS>, kind: Kind, winner: Player, proof: Proof, positions: u64) {
        let ((page, bucket), tag) = (self.place(&spot.key.words), spot.flags | kind as u8);
        let entries = &mut self.pages[page][bucket].0;
        let found = entries.iter().position(|entry| entry.words == spot.key.words && entry.tag == tag);
        let way = found.unwrap_or_else(|| {
            let way = (0..WAYS).min_by_key(|&way| entries[way].work).unwrap_or(0);
            self.filled += usize::from(entries[way].tag == 0);
            entries[way] = Entry { words: spot.key.words, tag, ..Self::EMPTY };
            way
        });
        let (entry, seat) = (&mut entries[way], winner.index() ^ usize::from(spot.key.is_mirrored));
        // A bound out of range is weakened to fit, or else comes out as no bound.
        let floor = sign(winner) * (proof.bound - i64::from(spot.offset));
        let floor = floor.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        if floor > entry.floors[seat] || proof.need < entry.needs[seat] {
            (entry.floors[seat], entry.needs[seat]) = (floor, proof.need);
        }
        entry.work = entry.work.max(1 + positions.max(1).ilog2() as u8);
        self.has_passing |= spot.flags & PASSING != 0;
    }

    /// Doubles if it is getting full, as far as `most` bytes allow.
    pub fn grow(&mut self, most: usize) {
        if self.filled * 2 < self.pages.len() * PAGE * WAYS {
            return;
        }
        for _ in self.pages.len()..(2 * self.pages.len()).min(most / Self::PAGE_BYTES) {
            self.split();
        }
    }

    /// Adds a page, and moves to it the entries that now belong there.
    fn split(&mut self) {
        let new = self.pages.len();
        self.pages.push(Self::page());
        self.mask = self.pages.len().next_power_of_two() - 1;
        let old = new & (self.mask / 2);
        for (bucket, way) in (0..PAGE * WAYS).map(|at| (at / WAYS, at % WAYS)) {
            let entry = self.pages[old][bucket].0[way];
            if entry.tag != 0 && self.place(&entry.words).0 == new {
                self.pages[new][bucket].0[way] = entry;
                self.pages[old][bucket].0[way] = Self::EMPTY;
            }
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    pub fn forget_passing(&mut self) {
        if !std::mem::take(&mut self.has_passing) {
            return;
        }
        let entries = self.pages.iter_mut().flatten().flat_map(|bucket| &mut bucket.0);
        for entry in entries.filter(|entry| entry.tag & PASSING != 0) {
            *entry = Self::EMPTY;
            self.filled -= 1;
        }
    }
}

/// Turns South's value into a player's own, and back.
#[inline]
pub fn sign(player: Player) -> i64 {
    1 - 2 * player.index() as i64
}
