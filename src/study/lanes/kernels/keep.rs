//! Copies the position to a snapshot, in some lanes.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Bytes, Row, load, masks, store};

#[derive(Debug)]
pub struct Keep {
    /// A row that is true in the lanes to be copied.
    pub lanes: Row,
    pub rows: Range<Row>,
    /// How many rows on the copy lies.
    pub shift: Row,
}

impl Keep {
    pub fn run(&self, level: Level, rows: &mut [Bytes]) {
        dispatch!(level, simd => self.keep(simd, rows));
    }

    #[inline(always)]
    fn keep<S: Simd>(&self, simd: S, rows: &mut [Bytes]) {
        let lanes = masks(simd, &rows[usize::from(self.lanes)]);
        for row in self.rows.clone() {
            for (part, &lanes) in lanes.iter().enumerate() {
                let (now, old) = (load(simd, rows, row, part), load(simd, rows, row + self.shift, part));
                store(simd.select_u8x64(lanes, now, old), rows, row + self.shift, part);
            }
        }
    }
}
