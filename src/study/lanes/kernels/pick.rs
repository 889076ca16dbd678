//! Finds the legal move that the dice picked.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Bytes, PARTS, Row, load, row, store, truth};

#[derive(Debug)]
pub struct Pick {
    /// The moves that can ever be legal, in the dice's order for South.
    pub choices: Vec<Choice>,
    /// How many of them are in the mover's half of the board.
    pub near: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub is_legal: Row,
    pub seeds: Row,
    pub place: u8,
    pub is_clockwise: bool,
}

impl Pick {
    /// Reads `PICK`, and sets the `PICKED` rows.
    pub fn run(&self, level: Level, rows: &mut [Bytes]) {
        dispatch!(level, simd => self.pick(simd, rows));
    }

    #[inline(always)]
    fn pick<S: Simd>(&self, simd: S, rows: &mut [Bytes]) {
        let zero = u8x64::splat(simd, 0);
        for part in 0..PARTS {
            let mut pick = load(simd, rows, row::PICK, part);
            // The dice count from South's first house, and for North that is in the far half.
            if self.near < self.choices.len() {
                for choice in &self.choices[self.near..] {
                    pick += load(simd, rows, choice.is_legal, part) & load(simd, rows, row::IS_NORTH, part);
                }
                pick = simd.min_u8x64(pick, pick + load(simd, rows, row::CHOICES, part));
            }
            let (mut place, mut seeds, mut is_clockwise) = (zero, zero, zero);
            for choice in &self.choices {
                let is_legal = load(simd, rows, choice.is_legal, part);
                let is_picked = is_legal & truth(simd, pick.simd_eq(zero));
                pick += is_legal;
                place |= is_picked & choice.place;
                seeds |= is_picked & load(simd, rows, choice.seeds, part);
                if choice.is_clockwise {
                    is_clockwise |= is_picked;
                }
            }
            store(place | !load(simd, rows, row::CHOOSING, part), rows, row::PICKED_AT, part);
            store(seeds, rows, row::PICKED_SEEDS, part);
            store(is_clockwise, rows, row::PICKED_CLOCKWISE, part);
        }
    }
}
