//! The work that every game needs, as loops over the board that keep their running values in registers.
//!
//! The programs could unroll all of it, at several instructions a house.

mod keep;
mod pick;
mod sow;
mod start;
mod turn;

pub use keep::Keep;
pub use pick::{Choice, Pick};
pub use sow::{Catch, Sow, Stop};
pub use start::Start;
pub use turn::{Pair, Turn};

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::{
    bytes::{Bytes, LANES},
    graph::Row,
};

/// A kernel takes the lanes 64 at a time.
const PARTS: usize = LANES / 64;

#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[Bytes], row: Row, part: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &rows[usize::from(row)].0.as_chunks::<64>().0[part])
}

#[inline(always)]
fn store<S: Simd>(value: u8x64<S>, rows: &mut [Bytes], row: Row, part: usize) {
    value.store_slice(&mut rows[usize::from(row)].0.as_chunks_mut::<64>().0[part]);
}

#[inline(always)]
fn truth<S: Simd>(simd: S, mask: mask8x64<S>) -> u8x64<S> {
    simd.select_u8x64(mask, u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0))
}

#[inline(always)]
fn masks<S: Simd>(simd: S, row: &Bytes) -> [mask8x64<S>; PARTS] {
    let mut masks = [mask8x64::splat(simd, false); PARTS];
    for (mask, bytes) in masks.iter_mut().zip(row.0.as_chunks::<64>().0) {
        *mask = u8x64::from_slice(simd, bytes).simd_eq(u8::MAX);
    }
    masks
}
