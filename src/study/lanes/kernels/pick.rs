//! Finds the move or the answer that the dice picked.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Bytes, PARTS, Row, load, row, store, truth};

#[derive(Debug)]
pub struct Pick {
    /// The rows that say which lanes are to choose, and among how many.
    pub lanes: Row,
    pub count: Row,
    /// The houses that can ever be picked, in the dice's order for South.
    pub choices: Vec<Choice>,
    /// How many of them are in the mover's half of the board.
    near: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub is_legal: Row,
    pub seeds: Row,
    pub place: u8,
    pub is_clockwise: bool,
}

impl Pick {
    pub fn new(lanes: Row, count: Row) -> Self {
        Self { lanes, count, choices: Vec::new(), near: 0 }
    }

    pub fn add(&mut self, choice: Choice, is_near: bool) {
        self.choices.push(choice);
        self.near += usize::from(is_near);
    }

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
            if (1..self.choices.len()).contains(&self.near) {
                let mut counts = [zero; 2];
                for (count, choices) in
                    counts.iter_mut().zip(<[_; 2]>::from(self.choices.split_at(self.near)))
                {
                    for choice in choices {
                        *count -= load(simd, rows, choice.is_legal, part);
                    }
                }
                let turned = simd.select_u8x64(pick.simd_lt(counts[1]), counts[0], zero - counts[1]);
                pick += turned & load(simd, rows, row::IS_NORTH, part);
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
            store(place | !load(simd, rows, self.lanes, part), rows, row::PICKED_AT, part);
            store(seeds, rows, row::PICKED_SEEDS, part);
            store(is_clockwise, rows, row::PICKED_CLOCKWISE, part);
        }
    }
}
