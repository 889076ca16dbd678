//! Runs a straight list of instructions over every lane at once.
//!
//! The running value stays in vector registers from one instruction to the next, so most
//! instructions cost one load for each 32 lanes. The processor's instructions are chosen at run time.

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x32};

use super::graph::Row;

/// Games played side by side: eight vectors, which leaves half of AVX2's registers free.
pub const LANES: usize = 256;
const VECTORS: usize = LANES / 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Bytes(pub [u8; LANES]);

macro_rules! instructions {
    ($simd:ident; $($by_row:ident $by_constant:ident |$value:ident, $operand:ident| $result:expr;)*) => {
        /// Most combine the running value with a row, or with a constant.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Instruction {
            $($by_row(Row), $by_constant(u8),)*
            Store(Row),
            /// Adds one row where another is true.
            AddWhere(Row, Row),
            /// Takes the second row where the first is true.
            TakeWhere(Row, Row),
        }

        impl Instruction {
            /// The rows that it reads or writes.
            pub fn rows(&mut self) -> Vec<&mut Row> {
                match self {
                    $(Instruction::$by_row(row) => vec![row], Instruction::$by_constant(_) => Vec::new(),)*
                    Instruction::Store(row) => vec![row],
                    Instruction::AddWhere(mask, row) | Instruction::TakeWhere(mask, row) => vec![mask, row],
                }
            }
        }

        #[inline(always)]
        fn execute<S: Simd>($simd: S, program: &[Instruction], rows: &mut [Bytes]) {
            let mut running = [u8x32::splat($simd, 0); VECTORS];
            for instruction in program {
                match *instruction {
                    $(Instruction::$by_row(row) => {
                        let row = &rows[usize::from(row)];
                        for nth in 0..VECTORS {
                            let ($value, $operand) = (running[nth], load($simd, row, nth));
                            running[nth] = $result;
                        }
                    }
                    Instruction::$by_constant(constant) => {
                        let $operand = u8x32::splat($simd, constant);
                        for nth in 0..VECTORS {
                            let $value = running[nth];
                            running[nth] = $result;
                        }
                    })*
                    Instruction::Store(row) => {
                        for (value, bytes) in running.iter().zip(rows[usize::from(row)].0.as_chunks_mut::<32>().0) {
                            value.store_slice(bytes);
                        }
                    }
                    Instruction::AddWhere(mask, row) => {
                        let (mask, row) = (&rows[usize::from(mask)], &rows[usize::from(row)]);
                        for nth in 0..VECTORS {
                            running[nth] += load($simd, mask, nth) & load($simd, row, nth);
                        }
                    }
                    Instruction::TakeWhere(mask, row) => {
                        let (mask, row) = (&rows[usize::from(mask)], &rows[usize::from(row)]);
                        for nth in 0..VECTORS {
                            running[nth] ^= (running[nth] ^ load($simd, row, nth)) & load($simd, mask, nth);
                        }
                    }
                }
            }
        }
    };
}

instructions! { simd;
    Load LoadConstant |_value, operand| operand;
    Add AddConstant |value, operand| value + operand;
    AddCapped AddCappedConstant |value, operand| simd.saturating_add_u8x32(value, operand);
    Subtract SubtractConstant |value, operand| value - operand;
    SubtractFrom SubtractFromConstant |value, operand| operand - value;
    And AndConstant |value, operand| value & operand;
    AndNot AndNotConstant |value, operand| value & !operand;
    NotAnd NotAndConstant |value, operand| !value & operand;
    Or OrConstant |value, operand| value | operand;
    Xor XorConstant |value, operand| value ^ operand;
    Min MinConstant |value, operand| simd.min_u8x32(value, operand);
    Equal EqualConstant |value, operand| truth(simd, value.simd_eq(operand));
    AtLeast AtLeastConstant |value, operand| truth(simd, value.simd_ge(operand));
    AtMost AtMostConstant |value, operand| truth(simd, value.simd_le(operand));
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Bytes, nth: usize) -> u8x32<S> {
    u8x32::from_slice(simd, &row.0.as_chunks::<32>().0[nth])
}

#[inline(always)]
fn truth<S: Simd>(simd: S, mask: mask8x32<S>) -> u8x32<S> {
    simd.select_u8x32(mask, u8x32::splat(simd, u8::MAX), u8x32::splat(simd, 0))
}

pub fn run(level: Level, program: &[Instruction], rows: &mut [Bytes]) {
    dispatch!(level, simd => execute(simd, program, rows));
}
