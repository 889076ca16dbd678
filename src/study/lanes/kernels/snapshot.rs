//! Copies the position to a snapshot, in some lanes.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Bytes, Row, load, store};

#[derive(Debug)]
pub struct TakeSnapshot {
    /// A row that is true in the lanes to be copied.
    pub lanes: Row,
    pub rows: Range<Row>,
    /// How many rows on the copy lies.
    pub shift: Row,
}

impl TakeSnapshot {
    pub fn run(&self, level: Level, rows: &mut [Bytes]) {
        dispatch!(level, simd => self.copy(simd, rows));
    }

    #[inline(always)]
    fn copy<S: Simd>(&self, simd: S, rows: &mut [Bytes]) {
        let lanes = rows[usize::from(self.lanes)].masks(simd);
        for row in self.rows.clone() {
            for (part, &lanes) in lanes.iter().enumerate() {
                let (now, old) = (load(simd, rows, row, part), load(simd, rows, row + self.shift, part));
                store(simd.select_u8x64(lanes, now, old), rows, row + self.shift, part);
            }
        }
    }
}
