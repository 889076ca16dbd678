//! Sets out one position in some lanes.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::{Bytes, Row, load, store};

pub struct Start {
    /// The position, as a byte for each of its rows.
    pub bytes: Vec<(Row, u8)>,
    /// True in the lanes that are to have it.
    pub lanes: Bytes,
    pub is_wanted: bool,
}

impl Start {
    pub fn run(&mut self, level: Level, rows: &mut [Bytes]) {
        if std::mem::take(&mut self.is_wanted) {
            dispatch!(level, simd => self.start(simd, rows));
            self.lanes = Bytes::ZERO;
        }
    }

    #[inline(always)]
    fn start<S: Simd>(&self, simd: S, rows: &mut [Bytes]) {
        let lanes = self.lanes.masks(simd);
        for &(row, byte) in &self.bytes {
            for (part, &lanes) in lanes.iter().enumerate() {
                let value = simd.select_u8x64(lanes, u8x64::splat(simd, byte), load(simd, rows, row, part));
                store(value, rows, row, part);
            }
        }
    }
}
