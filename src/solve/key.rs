//! Positions packed into a few words. Nothing that can affect the value is left out, so equal keys
//! mean equal games: no hash ever stands in for a position.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use super::analysis::{Analysis, Circling};
use crate::{
    engine::{
        Facts, State, Status,
        plan::{HouseSet, Plan, plane},
    },
    limits,
    rules::Seat,
};

/// Enough for the largest board with the most seeds.
pub const MOST_WORDS: usize = 32;
const SETTING_BITS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key<const WORDS: usize> {
    pub words: [u64; WORDS],
    /// The board was turned round to put the mover in South's seat.
    pub is_mirrored: bool,
}

/// Where each part of a state lies in a key: the turn, then the quiet moves, the setting and the seeds.
#[derive(Clone, Debug)]
pub struct Layout {
    analysis: Analysis,
    houses: usize,
    /// The houses, and the stores if they matter.
    slots: usize,
    /// Bits for each slot; or none, where a bit for each seed and each slot is shorter.
    width: Option<u32>,
    quiet_at: u32,
    setting_at: u32,
    seeds_at: u32,
    bits: u32,
}

impl Layout {
    pub fn new(analysis: &Analysis, plan: &Plan, root: &State) -> Self {
        let (houses, reads) = (plan.start.len(), analysis.reads);
        let at_start = plan.start.iter().sum::<u16>() + 2 * plan.start_store;
        let (slots, seeds) = match analysis.ignores_stores {
            true => (houses, root.in_play(plan)),
            false => (houses + 2, root.total.max(at_start)),
        };
        let length = |most: u32| u32::BITS - most.leading_zeros();
        let (in_fields, in_marks) = (slots as u32 * length(seeds.into()), slots as u32 + u32::from(seeds));
        let quiet_at = 3;
        let most_quiet = plan.tracks.quiet_moves.max(root.quiet_moves);
        let setting_at = quiet_at + if reads.quiet_moves { length(most_quiet) } else { 0 };
        let seeds_at = setting_at + if analysis.has_setting { SETTING_BITS } else { 0 };
        let width = (in_fields < in_marks).then_some(length(seeds.into()));
        let bits = seeds_at + in_fields.min(in_marks);
        Self { analysis: analysis.clone(), houses, slots, width, quiet_at, setting_at, seeds_at, bits }
    }

    pub fn words(&self) -> usize {
        self.bits.div_ceil(u64::BITS) as usize
    }

    #[inline(always)]
    fn with_seeds<const WORDS: usize, Seeds: Copy + Into<u32>>(
        &self,
        mut words: [u64; WORDS],
        [near, far, stores]: [&[Seeds]; 3],
    ) -> [u64; WORDS] {
        let mut at = self.seeds_at;
        if let Some(width) = self.width {
            for &seeds in near.iter().chain(far).chain(stores) {
                let seeds = u128::from(seeds.into()) << (at % 64);
                words[at as usize / 64 % WORDS] |= seeds as u64;
                words[(at as usize / 64 + 1) % WORDS] |= (seeds >> 64) as u64;
                at += width;
            }
            return words;
        }
        let mut mark = |&seeds: &Seeds| {
            at += seeds.into();
            words[at as usize / 64 % WORDS] |= 1 << (at % 64);
            at += 1;
        };
        near.iter().for_each(&mut mark);
        far.iter().for_each(&mut mark);
        stores.iter().for_each(&mut mark);
        words
    }

    /// The slot that a slot's seeds are packed in place of.
    #[inline]
    fn source(&self, slot: usize, is_mirrored: bool) -> usize {
        let half = self.houses / 2;
        match slot {
            _ if !is_mirrored => slot,
            _ if slot >= self.houses => slot ^ 1,
            _ if slot < half => slot + half,
            _ => slot - half,
        }
    }
}

/// The parts of a state that change seldom or are bulky. A key holds the number of one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Setting {
    planes: [HouseSet; plane::COUNT],
    counters: [i32; limits::COUNTERS],
    status: Status,
    facts: Facts,
    moves: u32,
    next_starter: Option<Seat>,
    round: Option<u32>,
    starter: Option<Seat>,
    winner: Option<Seat>,
    rounds_won: Option<[u32; limits::SEATS]>,
}

pub struct Packer {
    layout: Layout,
    settings: Vec<Setting>,
    numbers: QuickMap<Setting, u32>,
}

impl Packer {
    pub fn new(layout: Layout) -> Self {
        Self { layout, settings: Vec::new(), numbers: QuickMap::default() }
    }

    /// Counts the map several times over, as it is copied when it grows.
    pub fn bytes(&self) -> usize {
        (self.settings.capacity() + 4 * self.numbers.capacity()) * size_of::<Setting>()
    }

    /// Leaves out the count on a clock, which [`Packer::with_count`] adds.
    #[inline]
    pub fn pack<const WORDS: usize>(&mut self, state: &State) -> Key<WORDS> {
        let setting = if self.layout.analysis.has_setting { self.number(state) } else { 0 };
        let Layout { analysis, houses, slots, .. } = &self.layout;
        let is_mirrored = analysis.is_symmetric && state.mover == Seat::North;
        let seat = |player: Seat, is_read: bool| u64::from(is_read && (player == Seat::North) != is_mirrored);
        let mut words = [0; WORDS];
        words[0] = seat(state.mover, true)
            | seat(state.capturer, analysis.reads.capturer) << 1
            | seat(state.last_mover, analysis.reads.last_mover) << 2
            | u64::from(setting) << self.layout.setting_at;
        if analysis.reads.quiet_moves && !matches!(analysis.circling, Circling::Clock(_)) {
            words[0] |= u64::from(state.quiet_moves) << self.layout.quiet_at;
        }
        let (half, turn) = (houses / 2, if is_mirrored { houses / 2 } else { 0 });
        let stores = [0, 1].map(|store| state.seeds[houses + (store ^ usize::from(is_mirrored))]);
        let parts =
            [&state.seeds[turn..][..half], &state.seeds[half - turn..][..half], &stores[..slots - houses]];
        Key { words: self.layout.with_seeds(words, parts), is_mirrored }
    }

    /// For a position that is no more than its houses, with the mover's first.
    #[inline(always)]
    pub fn pack_houses<const WORDS: usize>(&self, [near, far]: [&[u8]; 2]) -> [u64; WORDS] {
        self.layout.with_seeds([0; WORDS], [near, far, &[]])
    }

    pub fn with_count<const WORDS: usize>(&self, mut key: Key<WORDS>, state: &State) -> Key<WORDS> {
        if self.layout.analysis.reads.quiet_moves {
            key.words[0] |= u64::from(state.quiet_moves) << self.layout.quiet_at;
        }
        key
    }

    /// Writes a key over a state of the same round. The engine must then set the state up.
    pub fn unpack<const WORDS: usize>(&self, key: &Key<WORDS>, state: &mut State) {
        let layout = &self.layout;
        let field = |at: u32, bits: u32| {
            let word = |index: u32| u128::from(key.words[index as usize % WORDS]);
            ((word(at / 64) | word(at / 64 + 1) << 64) >> (at % 64)) as u64 & ((1 << bits) - 1)
        };
        let player = |at| Seat::BOTH[field(at, 1) as usize ^ usize::from(key.is_mirrored)];
        state.mover = player(0);
        if layout.analysis.reads.capturer {
            state.capturer = player(1);
        }
        if layout.analysis.reads.last_mover {
            state.last_mover = player(2);
        }
        state.quiet_moves = field(layout.quiet_at, layout.setting_at - layout.quiet_at) as u32;
        if layout.analysis.has_setting {
            let setting = &self.settings[field(layout.setting_at, SETTING_BITS) as usize];
            (state.planes, state.counters, state.moves) = (setting.planes, setting.counters, setting.moves);
            (state.status, state.facts, state.next_starter) =
                (setting.status, setting.facts, setting.next_starter);
        }
        let mut at = layout.seeds_at;
        for slot in 0..layout.slots {
            let seeds = layout.width.map_or_else(|| gap(&key.words, at), |width| field(at, width) as u32);
            state.seeds[layout.source(slot, key.is_mirrored)] = seeds as u16;
            at += layout.width.unwrap_or(seeds + 1);
        }
    }

    #[inline(never)]
    fn number(&mut self, state: &State) -> u32 {
        let reads = self.layout.analysis.reads;
        let mut setting = Setting {
            planes: state.planes,
            counters: state.counters,
            status: state.status,
            facts: state.facts,
            moves: if reads.moves { state.moves } else { 0 },
            next_starter: state.next_starter,
            round: reads.round.then_some(state.round),
            starter: reads.starter.then_some(state.starter),
            winner: state.winner.filter(|_| reads.winner),
            rounds_won: reads.rounds_won.then_some(state.rounds_won),
        };
        setting.planes[plane::OCCUPIED] = HouseSet::NONE;
        *self.numbers.entry(setting).or_insert_with_key(|setting| {
            self.settings.push(setting.clone());
            self.settings.len() as u32 - 1
        })
    }
}

/// The clear bits from `at` up to the next set one.
fn gap(words: &[u64], at: u32) -> u32 {
    match words[at as usize / 64] >> (at % 64) {
        0 => 64 - at % 64 + gap(words, (at / 64 + 1) * 64),
        rest => rest.trailing_zeros(),
    }
}

pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<Mixer>>;

/// A fast hash, which only chooses where to look.
#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|word| self.write_u64(u64::from_le_bytes(*word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x2545_F491_4F6C_DD1D) * 0x9E37_79B9_7F4A_7C15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32)
    }
}
