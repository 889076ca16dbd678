//! Keeps skilled players from shuffling seeds for ever.
//!
//! The longer nothing happens, the more often a player varies its move and the more it will give
//! up to do so. Whoever is not behind tires first. In the end all play at random.

use super::{
    goal::{Goal, SEED},
    throws::Throws,
};
use crate::{engine::State, game::Rules};

/// Moves without progress that a player puts up with when not behind.
const PATIENCE: u32 = 60;
/// How many times as long it waits when behind, and again if the rules end a deadlock themselves.
const LONGER: u32 = 3;
/// Moves beyond its patience after which it always varies, and after which any move will do.
const ALWAYS: u32 = 200;
const RECKLESS: u32 = 600;
/// Rounds after which a match counts as deadlocked. Each further one counts as this many moves.
const ROUNDS: u32 = 50;
const MOVES_A_ROUND: u32 = 4;

pub struct Patience {
    limit: u32,
    latest: Option<Extremes>,
}

/// The records of the round so far, and when one was last broken.
#[derive(Clone, Copy)]
struct Extremes {
    round: u32,
    fewest_in_play: u16,
    widest_lead: i32,
    ply: u32,
}

impl Patience {
    pub fn new(rules: &Rules) -> Self {
        let tracks = &rules.engine().plan.tracks;
        let rules_end_it = tracks.repetitions > 0 || tracks.quiet_moves > 0;
        Self { limit: if rules_end_it { PATIENCE * LONGER } else { PATIENCE }, latest: None }
    }

    pub fn reset(&mut self) {
        self.latest = None;
    }

    /// How much worse than the best this move may be, in hundredths of a seed.
    pub fn slack(&mut self, goal: &Goal, state: &State, ply: u32, throws: &mut Throws) -> i32 {
        let lead = goal.lead(state) * goal.sign(state.legal.by);
        let now = Extremes {
            round: state.round,
            fewest_in_play: state.in_play(&goal.engine().plan),
            widest_lead: lead.abs(),
            ply,
        };
        let latest = self.latest.filter(|then| then.round == now.round && then.ply <= ply);
        let latest = self.latest.insert(latest.map_or(now, |then| then.then(now)));
        let limit = if lead < 0 { self.limit * LONGER } else { self.limit };
        let in_match = state.round.saturating_sub(ROUNDS).saturating_mul(MOVES_A_ROUND);
        match (ply - latest.ply).saturating_sub(limit).max(in_match) {
            RECKLESS.. => i32::MAX,
            overdue if throws.below(ALWAYS as usize) < overdue as usize => SEED + overdue as i32 * SEED / 50,
            _ => 0,
        }
    }
}

impl Extremes {
    fn then(self, now: Extremes) -> Extremes {
        let is_record = now.fewest_in_play < self.fewest_in_play || now.widest_lead > self.widest_lead;
        Extremes {
            fewest_in_play: self.fewest_in_play.min(now.fewest_in_play),
            widest_lead: self.widest_lead.max(now.widest_lead),
            ply: if is_record { now.ply } else { self.ply },
            ..now
        }
    }
}
