//! The commonest kind of lap: a path with no skips but the base, and at most a rule that empties
//! each house brought to one count.

use fearless_simd::{Bytes as _, Level, dispatch, prelude::*, u8x64};

use super::{Bytes, PARTS, Row, load, row, store, truth};

#[derive(Debug)]
pub struct Sow {
    /// The path, counterclockwise.
    pub stops: Vec<Stop>,
    pub skips_base: bool,
    pub catch: Option<Catch>,
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub seeds: Row,
    /// Its place on the path if it is a house, and else one that nothing is at.
    pub house_at: u8,
    /// The count at which its seeds are caught, or one that no house reaches.
    pub catches_at: u8,
    /// A row that is true where they would go to the opponent.
    pub to_opponent: Row,
}

impl Stop {
    /// A store.
    pub fn plain(seeds: Row) -> Self {
        Self { seeds, house_at: u8::MAX - 1, catches_at: u8::MAX, to_opponent: row::FALSE }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub count: u8,
    pub only_in_passing: bool,
}

impl Sow {
    /// Drops seeds at most once round the path. Updates `HAND`, `AT`, `HERE` and the `CAUGHT` rows.
    pub fn run(&self, level: Level, rows: &mut [Bytes]) {
        match self.catch {
            Some(catch) => dispatch!(level, simd => self.sow::<_, true>(simd, catch, rows)),
            None => {
                dispatch!(level, simd => self.sow::<_, false>(simd, Catch { count: 0, only_in_passing: false }, rows))
            }
        }
    }

    #[inline(always)]
    fn sow<S: Simd, const CATCHES: bool>(&self, simd: S, catch: Catch, rows: &mut [Bytes]) {
        let [zero, one, ring] =
            [u8x64::splat(simd, 0), u8x64::splat(simd, 1), u8x64::splat(simd, self.stops.len() as u8)];
        for part in 0..PARTS {
            let (at, hand) = (load(simd, rows, row::AT, part), load(simd, rows, row::HAND, part));
            let (sowing, is_clockwise) =
                (load(simd, rows, row::SOWING, part), load(simd, rows, row::IS_CLOCKWISE, part));
            let seeds = simd.min_u8x64(hand, if self.skips_base { ring - one } else { ring }) & sowing;
            let is_last_run = truth(simd, hand.simd_eq(seeds)) & sowing;
            // A hand that goes round to the skipped base carries on from there in the next run.
            let steps = if self.skips_base { seeds & is_last_run } else { seeds };
            let unwrapped = at - (((ring - steps) & !is_clockwise) | (steps & is_clockwise));
            let next_at = simd.min_u8x64(unwrapped, unwrapped + ring);
            let catching = if catch.only_in_passing { seeds + is_last_run } else { seeds };
            let (stale_at, fresh) =
                (load(simd, rows, row::STALE_AT, part), load(simd, rows, row::HERE, part));

            // How many seeds fall before this stop's, counted either way round.
            let (mut before, step) = (at ^ !is_clockwise, is_clockwise | one);
            before += is_clockwise;
            let (mut here, mut caught, mut theirs, mut latest) = (zero, zero, zero, zero);
            for stop in &self.stops {
                let distance = simd.min_u8x64(before, before + ring);
                let count = load(simd, rows, stop.seeds, part);
                let mut count = simd.select_u8x64(stale_at.simd_eq(stop.house_at), fresh, count);
                count -= is_less(simd, distance, seeds);
                if CATCHES {
                    let is_caught =
                        is_less(simd, distance, catching) & truth(simd, count.simd_eq(stop.catches_at));
                    let is_theirs = is_caught & load(simd, rows, stop.to_opponent, part);
                    count &= !is_caught;
                    caught -= is_caught;
                    theirs -= is_theirs;
                    latest = simd.max_u8x64(latest, ((distance + distance) & is_caught) - is_theirs);
                }
                here |= count & truth(simd, next_at.simd_eq(stop.house_at));
                store(count, rows, stop.seeds, part);
                before += step;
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
