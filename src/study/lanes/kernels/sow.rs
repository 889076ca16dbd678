//! Drops seeds at most once round the path, so that no house gets two.
//!
//! It can also play the commonest rule for a falling seed, which empties each house brought to one count.

use fearless_simd::{Bytes as _, Level, dispatch, prelude::*, u8x64, u32x16};

use super::{Bytes, PARTS, Row, load, row, store, truth};

#[derive(Debug)]
pub struct Sow {
    /// The path, counterclockwise.
    pub stops: Vec<Stop>,
    /// The base is skipped, and nothing else is.
    pub skips_base: bool,
    /// It drops only one seed.
    pub is_seed_by_seed: bool,
    pub catch: Option<Catch>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub seeds: Row,
    /// Its place on the path if it is a house, and else one that nothing is at.
    pub house_at: Fourfold,
    /// The count at which its seeds are caught, or one that no house reaches.
    pub catches_at: Fourfold,
    /// Rows that are true where they would go to the opponent, and where it is skipped.
    pub to_opponent: Row,
    pub is_skipped: Row,
    /// A row to be set true where it gets a seed, if a program needs to know.
    pub is_sown: Option<Row>,
}

/// A byte four times over, as a processor can spread that across a vector straight from memory.
#[derive(Clone, Copy, Debug)]
pub struct Fourfold(u32);

impl Fourfold {
    pub fn new(byte: u8) -> Self {
        Self(u32::from_ne_bytes([byte; 4]))
    }

    #[inline(always)]
    fn spread<S: Simd>(self, simd: S) -> u8x64<S> {
        u32x16::splat(simd, self.0).bitcast()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub count: u8,
    pub only_in_passing: bool,
}

impl Sow {
    /// Updates `HAND`, `AT`, `HERE` and the `CAUGHT` rows.
    pub fn run(&self, level: Level, rows: &mut [Bytes]) {
        match (self.catch.is_some(), self.is_plain()) {
            (false, true) => dispatch!(level, simd => self.sow::<_, false, true>(simd, rows)),
            (true, true) => dispatch!(level, simd => self.sow::<_, true, true>(simd, rows)),
            (false, false) => dispatch!(level, simd => self.sow::<_, false, false>(simd, rows)),
            (true, false) => dispatch!(level, simd => self.sow::<_, true, false>(simd, rows)),
        }
    }

    /// Whether no stop has rows for `is_skipped` or `is_sown`.
    pub fn is_plain(&self) -> bool {
        self.stops.iter().all(|stop| stop.is_skipped == row::FALSE && stop.is_sown.is_none())
    }

    #[inline(always)]
    fn sow<S: Simd, const CATCHES: bool, const IS_PLAIN: bool>(&self, simd: S, rows: &mut [Bytes]) {
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        for part in 0..PARTS {
            let (at, hand) = (load(simd, rows, row::AT, part), load(simd, rows, row::HAND, part));
            let (sowing, is_clockwise) =
                (load(simd, rows, row::SOWING, part), load(simd, rows, row::IS_CLOCKWISE, part));
            // The stops that take seeds, and how many of them lie before the first to get one, counterclockwise.
            let (mut ring, mut behind) =
                (u8x64::splat(simd, self.stops.len() as u8), at + one + is_clockwise);
            if !IS_PLAIN {
                let (edge, mut place) = (behind, zero);
                for stop in &self.stops {
                    let is_skipped = load(simd, rows, stop.is_skipped, part);
                    ring += is_skipped;
                    behind += is_skipped & is_less(simd, place, edge);
                    place += one;
                }
            }
            let room = if self.skips_base { ring - one } else { ring };
            let seeds = simd.min_u8x64(hand, if self.is_seed_by_seed { one } else { room }) & sowing;
            let is_last_run = truth(simd, hand.simd_eq(seeds)) & sowing;
            // A hand that goes round to the skipped base carries on from there in the next run.
            let steps = if self.skips_base { seeds & is_last_run } else { seeds };
            let unwrapped = at - (((ring - steps) & !is_clockwise) | (steps & is_clockwise));
            let mut next_at = if IS_PLAIN { simd.min_u8x64(unwrapped, unwrapped + ring) } else { at };
            let only_in_passing = self.catch.is_some_and(|catch| catch.only_in_passing);
            let catching = if only_in_passing { seeds + is_last_run } else { seeds };
            let (stale_at, fresh) =
                (load(simd, rows, row::STALE_AT, part), load(simd, rows, row::HERE, part));

            // How many seeds fall before this stop's, counted either way round.
            let (mut before, step) = ((behind - one) ^ !is_clockwise, is_clockwise | one);
            let (mut here, mut caught, mut theirs, mut latest, mut place) = (zero, zero, zero, zero, zero);
            for stop in &self.stops {
                let (mut distance, house_at) =
                    (simd.min_u8x64(before, before + ring), stop.house_at.spread(simd));
                if IS_PLAIN {
                    before += step;
                } else {
                    let is_skipped = load(simd, rows, stop.is_skipped, part);
                    distance = (distance | is_skipped) & i8::MAX as u8;
                    before += step & !is_skipped;
                    next_at = simd.select_u8x64(distance.simd_eq(steps - one), place, next_at);
                    place += one;
                }
                let (count, is_sown) = (load(simd, rows, stop.seeds, part), is_less(simd, distance, seeds));
                let mut count = simd.select_u8x64(stale_at.simd_eq(house_at), fresh, count) - is_sown;
                if CATCHES {
                    let is_full = truth(simd, count.simd_eq(stop.catches_at.spread(simd)));
                    let is_caught = is_less(simd, distance, catching) & is_full;
                    let is_theirs = is_caught & load(simd, rows, stop.to_opponent, part);
                    count &= !is_caught;
                    caught -= is_caught;
                    theirs -= is_theirs;
                    latest = simd.max_u8x64(latest, ((distance + distance) & is_caught) - is_theirs);
                }
                if IS_PLAIN {
                    here |= count & truth(simd, next_at.simd_eq(house_at));
                } else if let Some(row) = stop.is_sown {
                    store(is_sown, rows, row, part);
                }
                store(count, rows, stop.seeds, part);
            }
            if !IS_PLAIN {
                for stop in &self.stops {
                    let is_here = truth(simd, next_at.simd_eq(stop.house_at.spread(simd)));
                    here |= load(simd, rows, stop.seeds, part) & is_here;
                }
            }
            for (value, row) in [(hand - seeds, row::HAND), (next_at, row::AT), (here, row::HERE)] {
                store(value, rows, row, part);
            }
            if CATCHES {
                for (value, row) in
                    [(caught, row::CAUGHT), (theirs, row::CAUGHT_BY_OPPONENT), (latest, row::CAUGHT_LAST)]
                {
                    store(value, rows, row, part);
                }
            }
        }
    }
}

/// For numbers below 128, as a signed comparison is the cheaper one.
#[inline(always)]
fn is_less<S: Simd>(simd: S, left: u8x64<S>, right: u8x64<S>) -> u8x64<S> {
    truth(simd, simd.simd_lt_i8x64(left.bitcast(), right.bitcast()))
}
