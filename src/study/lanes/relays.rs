//! Watches long relays, and finds one endless at the very lap where the one-game engine would.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    bytes::{Bytes, LANES, LaneSet, PARTS, load},
    graph::Row,
    layout::Layout,
    rows::{handover, row},
};
use crate::engine::plan::{FIRST_CHECKPOINT, NOWHERE, Plan};

/// What, besides the position, can differ from one lap of a move to another.
pub const FACTS: [Row; 5] = [row::BASE, row::HAND, row::STARTING_IN, row::IS_CLOCKWISE, row::AGAIN];

const FIRST: u8 = FIRST_CHECKPOINT as u8;

pub struct Relays {
    /// The rows that make a lap what it is, each with its place on the path if it is a house's.
    compared: Vec<(Row, u8)>,
    /// What they held at each lane's checkpoint.
    checkpoints: Vec<Bytes>,
    /// The lap at which each lane was last looked into. Its `LAP` then starts again from the first late one, as to
    /// the rules they are all alike.
    laps: [u32; LANES],
    /// The `LAP` at which each lane is next due.
    due: [Bytes; 1],
    limit: u32,
    /// Past the limit a relay counts as endless.
    is_limit_ruled: bool,
}

impl Relays {
    pub fn new(layout: &Layout, plan: &Plan) -> Self {
        let houses = plan.sides[0].tracks[0].places[..layout.houses].iter().copied();
        let position = (layout.seeds..layout.changing_end).zip(houses.chain(std::iter::repeat(NOWHERE)));
        let compared: Vec<_> = FACTS.map(|row| (row, NOWHERE)).into_iter().chain(position).collect();
        let checkpoints = vec![Bytes::ZERO; compared.len()];
        Self {
            compared,
            checkpoints,
            laps: [0; LANES],
            due: [Bytes::ZERO],
            limit: plan.lap_limit,
            is_limit_ruled: plan.has_relay_limit,
        }
    }

    /// Sees to the lanes that have just begun a late lap. Says whether it has set `IS_ENDLESS` in any.
    #[inline]
    pub fn watch(&mut self, level: Level, rows: &mut [Bytes]) -> bool {
        let late = dispatch!(level, simd => rows[usize::from(row::IS_LATE_LAP)].lanes_set(simd));
        if late.size() == 0 {
            return false;
        }
        let suspects = dispatch!(level, simd => self.due(simd, rows) & late | self.alike(simd, rows, late));
        rows[usize::from(row::IS_ENDLESS)] = Bytes::ZERO;
        let mut has_endless = false;
        suspects.for_each(|lane| has_endless |= self.look_into(lane, rows));
        has_endless
    }

    #[inline(always)]
    fn due<S: Simd>(&self, simd: S, rows: &[Bytes]) -> LaneSet {
        let mut lanes = rows[usize::from(row::RECALLED)].lanes_set(simd);
        for part in 0..PARTS {
            let lap = load(simd, rows, row::LAP, part);
            lanes.0[part] |= (lap.simd_eq(FIRST) | lap.simd_eq(load(simd, &self.due, 0, part))).to_bitmask();
        }
        lanes
    }

    /// Those of `lanes` that may be as they were at the checkpoint. A few rows rule nearly all of them out.
    #[inline(always)]
    fn alike<S: Simd>(&self, simd: S, rows: &[Bytes], mut lanes: LaneSet) -> LaneSet {
        for (nth, &(row, place)) in (0..).zip(&self.compared) {
            for part in 0..PARTS {
                let is_same = load(simd, rows, row, part).simd_eq(load(simd, &self.checkpoints, nth, part));
                lanes.0[part] &=
                    (is_same | load(simd, rows, row::STALE_AT, part).simd_eq(place)).to_bitmask();
            }
            if lanes.size() == 0 {
                break;
            }
        }
        lanes
    }

    /// Says whether the lane's relay is endless.
    fn look_into(&mut self, lane: usize, rows: &mut [Bytes]) -> bool {
        let since = std::mem::replace(&mut rows[usize::from(row::LAP)].0[lane], FIRST) - FIRST;
        let lap = if since == 0 { FIRST_CHECKPOINT } else { self.laps[lane] + u32::from(since) };
        let next = (lap + 1).next_power_of_two().min(self.limit + 1);
        (self.laps[lane], self.due[0].0[lane]) =
            (lap, (FIRST_CHECKPOINT + next - lap).min(u8::MAX.into()) as u8);
        let (stale_at, get) =
            (rows[usize::from(row::STALE_AT)].0[lane], |row: Row| rows[usize::from(row)].0[lane]);
        let now =
            self.compared.iter().map(|&(row, place)| get(if stale_at == place { row::HERE } else { row }));
        let is_cycle =
            lap > FIRST_CHECKPOINT && now.clone().eq(self.checkpoints.iter().map(|row| row.0[lane]));
        let is_endless = is_cycle || lap > self.limit && self.is_limit_ruled;
        if is_endless {
            rows[usize::from(row::IS_ENDLESS)].0[lane] = u8::MAX;
        } else if lap > self.limit || get(row::RECALLED) != 0 {
            rows[usize::from(row::SOWING)].0[lane] = 0;
            rows[usize::from(row::HANDOVER)].0[lane] = handover::IN_MOVE;
        } else if lap.is_power_of_two() {
            self.checkpoints.iter_mut().zip(now).for_each(|(row, byte)| row.0[lane] = byte);
        }
        is_endless
    }
}
