//! Copies the position to a snapshot, in some lanes.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::study::lanes::{
    bytes::{
        Bytes,
        wide::{load, store},
    },
    graph::Row,
};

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
                let (now, old) = (
                    load(simd, &rows[row as usize], part),
                    load(simd, &rows[(row + self.shift) as usize], part),
                );
                store(simd.select_u8x64(lanes, now, old), &mut rows[(row + self.shift) as usize], part);
            }
        }
    }
}
