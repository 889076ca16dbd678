//! Which move to try first. The guess is learnt from the proofs as they come, and affects only speed.

use crate::{engine::State, plan::Plan, rules::Player};

/// Larger piles all count alike.
const COUNTS: usize = 16;
/// Sets of weights, by the seeds in play.
const STAGES: usize = 16;

pub fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(default)
}

/// What each count in each house is worth to the mover, over and above the stores.
pub struct Guess {
    weights: Vec<[f32; COUNTS]>,
    houses: usize,
    seeds_per_stage: usize,
    rate: f32,
    pub knobs: [f32; 6],
}

impl Guess {
    pub fn new(plan: &Plan, root: &State) -> Self {
        let houses = plan.start.len();
        let seeds_per_stage = usize::from(root.total) / STAGES + 1;
        Self {
            weights: vec![[0.0; COUNTS]; STAGES * houses],
            houses,
            seeds_per_stage,
            rate: knob("RATE", 0.02) / houses as f32,
            knobs: [
                knob("K0", 1.0),
                knob("K1", 1.0),
                knob("K2", 0.0),
                knob("K3", 1.0),
                knob("K4", 0.1),
                knob("K5", 0.0),
            ],
        }
    }

    /// Where the weights of each side begin: the mover's side comes first.
    #[inline]
    fn rows(&self, plan: &Plan, state: &State) -> [usize; 2] {
        let stage = (usize::from(state.in_play(plan)) / self.seeds_per_stage).min(STAGES - 1);
        let turn = state.offer.by.index() * self.houses / 2;
        [stage * self.houses + turn, stage * self.houses + self.houses / 2 - turn]
    }

    /// What South may yet gain.
    #[inline]
    pub fn gain(&self, plan: &Plan, state: &State) -> f32 {
        let half = self.houses / 2;
        let side = |row: usize, seeds: &[u16]| -> f32 {
            let houses = self.weights[row..][..half].iter().zip(seeds);
            houses.map(|(weights, &seeds)| weights[usize::from(seeds).min(COUNTS - 1)]).sum()
        };
        let [south, north] = self.rows(plan, state);
        let gain = side(south, &state.seeds[..half]) + side(north, &state.seeds[half..]);
        if state.offer.by == Player::South { gain } else { -gain }
    }

    /// Learns that `winner` has been shown to hold South's gain to `bound`, or to better it.
    #[inline]
    pub fn learn(&mut self, plan: &Plan, state: &State, winner: Player, bound: f32) {
        let short = (bound - self.gain(plan, state)) * if winner == Player::South { 1.0 } else { -1.0 }
            + self.knobs[3];
        if short <= 0.0 {
            return;
        }
        let step = self.rate * short * if winner == state.offer.by { 1.0 } else { -1.0 };
        let (rows, half) = (self.rows(plan, state), self.houses / 2);
        for (row, side) in rows.into_iter().zip(state.houses(plan).chunks(half)) {
            for (weights, &seeds) in self.weights[row..].iter_mut().zip(side) {
                weights[usize::from(seeds).min(COUNTS - 1)] += step;
            }
        }
    }
}
