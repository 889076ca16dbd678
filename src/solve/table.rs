//! The bounds proved so far, by whole position. It grows as it fills, and then forgets what was cheapest.

use bytemuck::{Pod, Zeroable};

use super::{
    bound::sign,
    key::Key,
    memory::{self, Bytes, SLACK, has_room},
};
use crate::{engine::mix, rules::Seat};

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 512;
/// A number of quiet moves too large to keep.
pub const MANY: u8 = u8::MAX;
/// A player is sure of nothing.
const NO_FLOOR: i16 = i16::MIN;

/// The value is at least `bound` if South wins the test, and at most `bound` if North does.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub bound: i64,
    /// The quiet moves that the winner may need before the next capture.
    pub distance: u8,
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
pub struct Address<const WORDS: usize> {
    pub key: Key<WORDS>,
    /// What the stores add to the value, where the key leaves them out.
    pub offset: i32,
    pub flags: u8,
}

/// Doubts go against the player in North's seat.
pub const FOR_NORTH: u8 = 1 << 2;
/// The entry holds only for the line of play that is being followed.
pub const LINE_ONLY: u8 = 1 << 3;
/// With `LINE_ONLY`, as that line has no mirror image.
pub const MIRRORED: u8 = 1 << 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct BoundsEntry<const WORDS: usize> {
    words: [u64; WORDS],
    /// What the player in each seat is sure of, from their own point of view.
    floors: [i16; 2],
    distances: [u8; 2],
    /// The kind and the flags; zero if the entry is empty.
    tag: u8,
    /// The logarithm of the positions that it took.
    work: u8,
}

impl<const WORDS: usize> BoundsEntry<WORDS> {
    #[inline(always)]
    fn is(&self, words: &[u64; WORDS], tag: u8) -> bool {
        ({ self.words } == *words) & (self.tag == tag)
    }
}

type Bucket<const WORDS: usize> = [BoundsEntry<WORDS>; WAYS];

pub struct BoundsTable<const WORDS: usize> {
    /// Room for all that it may grow to.
    room: Bytes,
    buckets: usize,
    /// The most buckets that it has had.
    written: usize,
    /// One less than the power of two that the buckets come to, or fall short of.
    mask: usize,
    filled: usize,
    has_line_entries: bool,
}

impl<const WORDS: usize> BoundsTable<WORDS> {
    const BUCKET: usize = size_of::<Bucket<WORDS>>();

    /// It can grow to `most` bytes, or to as much of that as the system will set aside.
    pub fn new(most: usize) -> Option<Self> {
        let least = FIRST_BUCKETS * Self::BUCKET;
        let Some(room) = memory::zeroed(most.max(least)).filter(|_| most <= least || has_room(4 * SLACK))
        else {
            return if most > least { Self::new(most / 2) } else { None };
        };
        let buckets = FIRST_BUCKETS;
        Some(Self { room, buckets, written: buckets, mask: buckets - 1, filled: 0, has_line_entries: false })
    }

    pub fn bytes(&self) -> usize {
        self.written * Self::BUCKET
    }

    #[inline(always)]
    fn place(&self, words: &[u64; WORDS]) -> usize {
        let place = words.iter().fold(0, |hash, &word| mix(hash, word)) as usize & self.mask;
        std::hint::select_unpredictable(place < self.buckets, place, place & (self.mask / 2))
    }

    #[inline(always)]
    fn bucket(&self, place: usize) -> &Bucket<WORDS> {
        bytemuck::from_bytes(&self.room[place * Self::BUCKET..][..Self::BUCKET])
    }

    #[inline(always)]
    fn bucket_mut(&mut self, place: usize) -> &mut Bucket<WORDS> {
        bytemuck::from_bytes_mut(&mut self.room[place * Self::BUCKET..][..Self::BUCKET])
    }

    /// Prefetches the buckets of several keys together, so that the cache misses overlap.
    #[inline(always)]
    pub fn prefetch<'key>(&self, keys: impl Iterator<Item = &'key [u64; WORDS]>) {
        for start in keys.map(|words| self.place(words) * Self::BUCKET) {
            for line in (0..Self::BUCKET.min(128)).step_by(64) {
                prefetch_index::prefetch_index(&self.room[..], start + line);
            }
        }
    }

    /// What the player in each of the key's seats is sure to gain. It is branch-free.
    #[inline(always)]
    pub fn floors(&self, address: &Address<WORDS>) -> [i16; 2] {
        let (words, tag) = (&address.key.words, address.flags | Kind::Safe as u8);
        let entries = self.bucket(self.place(words)).iter();
        let floors = entries.fold(bytemuck::cast([NO_FLOOR; 2]), |floors: u32, entry| {
            std::hint::select_unpredictable(entry.is(words, tag), bytemuck::cast(entry.floors), floors)
        });
        bytemuck::cast(floors)
    }

    /// What South and North are sure of, as bounds on South's value.
    #[inline]
    pub fn proofs(&self, address: &Address<WORDS>, kind: Kind) -> [Option<Proof>; 2] {
        let (words, tag) = (&address.key.words, address.flags | kind as u8);
        let Some(entry) = self.bucket(self.place(words)).iter().find(|entry| entry.is(words, tag)) else {
            return [None; 2];
        };
        let proof = |player: Seat| {
            let seat = player.index() ^ usize::from(address.key.is_mirrored);
            let bound = i64::from(address.offset) + sign(player) * i64::from(entry.floors[seat]);
            (entry.floors[seat] > NO_FLOOR).then_some(Proof { bound, distance: entry.distances[seat] })
        };
        [proof(Seat::South), proof(Seat::North)]
    }

    #[inline(always)]
    pub fn record(
        &mut self,
        address: &Address<WORDS>,
        kind: Kind,
        winner: Seat,
        proof: Proof,
        positions: u64,
    ) {
        let (words, tag) = (address.key.words, address.flags | kind as u8);
        let entries = self.bucket_mut(self.place(&words));
        // Its own entry, or else the cheapest.
        let worth =
            |way: usize| if entries[way].is(&words, tag) { 0 } else { 1 + usize::from(entries[way].work) };
        let way = (0..WAYS).map(|way| worth(way) * WAYS + way).min().unwrap_or(0) % WAYS;
        let (entry, seat) = (&mut entries[way], winner.index() ^ usize::from(address.key.is_mirrored));
        let was_empty = entry.tag == 0;
        if !entry.is(&words, tag) {
            *entry = BoundsEntry { words, floors: [NO_FLOOR; 2], distances: [MANY; 2], tag, work: 0 };
        }
        // A bound out of range is weakened to fit, or else comes out as no bound.
        let floor = sign(winner) * (proof.bound - i64::from(address.offset));
        let floor = floor.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        if floor > entry.floors[seat] || proof.distance < entry.distances[seat] {
            (entry.floors[seat], entry.distances[seat]) = (floor, proof.distance);
        }
        entry.work = entry.work.max(1 + positions.max(1).ilog2() as u8);
        self.filled += usize::from(was_empty);
        self.has_line_entries |= address.flags & LINE_ONLY != 0;
    }

    /// Doubles if it is getting full, as far as `most` bytes allow. That can take seconds, so it asks as it goes.
    pub fn grow(&mut self, most: usize, mut may_go_on: impl FnMut() -> bool) {
        if self.filled * 2 < self.buckets * WAYS {
            return;
        }
        for bucket in self.buckets..(2 * self.buckets).min(most.min(self.room.len()) / Self::BUCKET) {
            if bucket.is_multiple_of(1 << 16) && !may_go_on() {
                break;
            }
            self.split();
        }
        self.written = self.written.max(self.buckets);
    }

    /// Adds a bucket, and moves to it the entries that now belong there.
    #[inline(always)]
    fn split(&mut self) {
        let new = self.buckets;
        self.buckets += 1;
        self.mask = self.buckets.next_power_of_two() - 1;
        let old = new & (self.mask / 2);
        for way in 0..WAYS {
            let entry = self.bucket(old)[way];
            let home = std::hint::select_unpredictable(self.place(&{ entry.words }) == new, new, old);
            self.bucket_mut(old)[way] = BoundsEntry::zeroed();
            self.bucket_mut(home)[way] = entry;
        }
    }

    pub fn clear(&mut self) {
        self.room[..self.buckets * Self::BUCKET].fill(0);
        (self.buckets, self.mask, self.filled, self.has_line_entries) =
            (FIRST_BUCKETS, FIRST_BUCKETS - 1, 0, false);
    }

    pub fn forget_line_entries(&mut self) {
        if !std::mem::take(&mut self.has_line_entries) {
            return;
        }
        let entries: &mut [BoundsEntry<WORDS>] =
            bytemuck::cast_slice_mut(&mut self.room[..self.buckets * Self::BUCKET]);
        for entry in entries.iter_mut().filter(|entry| entry.tag & LINE_ONLY != 0) {
            *entry = BoundsEntry::zeroed();
            self.filled -= 1;
        }
    }
}
