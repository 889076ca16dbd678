//! Each game's own random numbers, from the seed and the game's index.
//!
//! A throw is a pure function of the game and the move number, in 32-bit arithmetic, so one game
//! at a time and many side by side make the same choices. Changing it would change every seeded result.

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

use crate::rules::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dice(pub [u32; 2]);

impl Dice {
    #[inline]
    pub fn new(seed: u64, game: u64) -> Self {
        let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
        let key = mix(mix(seed).wrapping_add(game));
        Self([key as u32, (key >> 32) as u32])
    }

    /// A number below `count`, for the move at `ply`. The bias is under `count` in 16 million.
    #[inline(always)]
    pub fn below(self, ply: u32, count: usize) -> usize {
        let mut mixed = self.0[0].wrapping_add(ply.wrapping_mul(0x9E37_79B9));
        mixed = (mixed ^ mixed >> 16).wrapping_mul(0x21F0_AAAD) ^ self.0[1];
        mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735A_2D97);
        mixed ^= mixed >> 15;
        ((u64::from(mixed >> 8) * count as u64) >> 24) as usize
    }

    /// The die that is thrown where a lot decides who starts, and whom it names. Each seat has as many faces.
    pub fn lot(self, seats: &[Seat]) -> (usize, Seat) {
        let share = 6 / seats.len();
        let face = self.below(u32::MAX, share * seats.len());
        (face + 1, seats[face / share])
    }

    /// A seed for a player that needs many numbers to choose the move at `ply`.
    pub fn seed_at(self, ply: u32) -> u64 {
        (u64::from(self.0[1]) << 32 | u64::from(self.0[0]))
            ^ u64::from(ply).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}
