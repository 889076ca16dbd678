//! Shows the board from the other player's side, in the lanes where the turn passes.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Bytes, PARTS, Row, load, row, store};

#[derive(Debug)]
pub struct Turn {
    /// Houses that change places, while one of them may be out of date, with its count in `HERE`.
    pub houses: Vec<Pair>,
    /// The other rows that change places.
    pub others: Vec<[Row; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub rows: [Row; 2],
    pub places: [u8; 2],
}

impl Turn {
    pub fn run(&self, level: Level, rows: &mut [Bytes]) {
        dispatch!(level, simd => self.turn(simd, rows));
    }

    #[inline(always)]
    fn turn<S: Simd>(&self, simd: S, rows: &mut [Bytes]) {
        for part in 0..PARTS {
            let turns = load(simd, rows, row::TURNING, part).simd_eq(u8::MAX);
            let (stale_at, fresh) =
                (load(simd, rows, row::STALE_AT, part), load(simd, rows, row::HERE, part));
            for &Pair { rows: [one, other], places } in &self.houses {
                let ours = simd.select_u8x64(stale_at.simd_eq(places[0]), fresh, load(simd, rows, one, part));
                let theirs =
                    simd.select_u8x64(stale_at.simd_eq(places[1]), fresh, load(simd, rows, other, part));
                store(simd.select_u8x64(turns, theirs, ours), rows, one, part);
                store(simd.select_u8x64(turns, ours, theirs), rows, other, part);
            }
            for &[one, other] in &self.others {
                let (ours, theirs) = (load(simd, rows, one, part), load(simd, rows, other, part));
                store(simd.select_u8x64(turns, theirs, ours), rows, one, part);
                store(simd.select_u8x64(turns, ours, theirs), rows, other, part);
            }
        }
    }
}
