//! A set of houses, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::Slot;
use crate::rules::House;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HouseSet(pub [u64; 2]);

/// For each byte, the places of its set bits, and last how many there are.
/// Not every processor counts or selects bits in one instruction.
static BITS: [[u8; 9]; 256] = {
    let (mut table, mut at) = ([[0; 9]; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            table[byte][table[byte][8] as usize] = bit as u8;
            table[byte][8] += 1;
        }
        at += 1;
    }
    table
};

impl HouseSet {
    pub const NONE: HouseSet = HouseSet([0; 2]);
    pub const EVERY_SLOT: HouseSet = HouseSet([u64::MAX; 2]);

    #[inline]
    pub fn one(slot: Slot) -> Self {
        let bit = 1 << (slot & 63);
        if slot < 64 { HouseSet([bit, 0]) } else { HouseSet([0, bit]) }
    }

    #[inline]
    pub fn has(&self, slot: Slot) -> bool {
        self.0[usize::from(slot >> 6 & 1)] >> (slot & 63) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    /// If the set lies within eight houses: their offsets and last their number, and the first house.
    #[inline]
    pub fn as_byte(self) -> Option<(&'static [u8; 9], u8)> {
        let first = self.0[0].trailing_zeros() & 63;
        let byte = u8::try_from(self.0[0] >> first).ok().filter(|_| self.0[1] == 0)?;
        Some((&BITS[usize::from(byte)], first as u8))
    }

    #[inline]
    pub fn len(self) -> usize {
        match self.as_byte() {
            Some((bits, _)) => usize::from(bits[8]),
            None => (self.0[0].count_ones() + self.0[1].count_ones()) as usize,
        }
    }

    /// The house that has `index` others before it in the set.
    #[inline]
    pub fn nth(self, mut index: usize) -> Slot {
        if let Some((bits, first)) = self.as_byte() {
            return first + bits[index & 7];
        }
        for (at, byte) in self.0.into_iter().flat_map(u64::to_le_bytes).enumerate() {
            let bits = &BITS[usize::from(byte)];
            if index < usize::from(bits[8]) {
                return 8 * at as u8 + bits[index];
            }
            index -= usize::from(bits[8]);
        }
        super::NOWHERE
    }

    /// Those that pass a test, with no branch on the answer.
    #[inline(always)]
    pub fn those(self, mut passes: impl FnMut(Slot) -> bool) -> Self {
        let mut passing = Self::NONE;
        for house in self.iter() {
            passing.0[usize::from(house >> 6 & 1)] |= u64::from(passes(house)) << (house & 63);
        }
        passing
    }

    #[inline]
    pub fn iter(self) -> Slots {
        Slots(self)
    }
}

/// The houses of a set, in house order.
#[derive(Clone)]
pub struct Slots(HouseSet);

impl Iterator for Slots {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        let [low, high] = self.0.0;
        if low != 0 {
            self.0.0[0] &= low - 1;
            return Some(low.trailing_zeros() as Slot);
        }
        self.0.0[1] &= high.checked_sub(1)?;
        Some(64 + high.trailing_zeros() as Slot)
    }
}

impl DoubleEndedIterator for Slots {
    fn next_back(&mut self) -> Option<Slot> {
        let [low, high] = self.0.0;
        let last = high.checked_ilog2().map(|bit| 64 + bit).or(low.checked_ilog2())? as Slot;
        self.0 -= HouseSet::one(last);
        Some(last)
    }
}

impl FromIterator<Slot> for HouseSet {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        slots.into_iter().fold(HouseSet::NONE, |set, slot| set | HouseSet::one(slot))
    }
}

impl FromIterator<House> for HouseSet {
    fn from_iter<I: IntoIterator<Item = House>>(houses: I) -> Self {
        houses.into_iter().map(|house| house.0).collect()
    }
}

macro_rules! operator {
    ($name:ident $method:ident $(, $assign:ident $assign_method:ident)?: |$left:ident, $right:ident| $word:expr) => {
        impl $name for HouseSet {
            type Output = HouseSet;

            #[inline]
            fn $method(self, other: HouseSet) -> HouseSet {
                let word = |$left: u64, $right: u64| $word;
                HouseSet([word(self.0[0], other.0[0]), word(self.0[1], other.0[1])])
            }
        }

        $(impl $assign for HouseSet {
            #[inline]
            fn $assign_method(&mut self, other: HouseSet) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign: |left, right| left & right);
operator!(BitOr bitor, BitOrAssign bitor_assign: |left, right| left | right);
operator!(Sub sub, SubAssign sub_assign: |left, right| left & !right);
operator!(BitXor bitxor: |left, right| left ^ right);
