//! What lanes can do at a cost to every move, and so do only where it spares enough calls of the one-game engine.

use super::{position::asks, trials::look_ahead};
use crate::{
    engine::plan::{FIRST_CHECKPOINT, Plan},
    rules::{Definition, Moment},
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Extras: u8 {
        /// One seed falls at a time, so that any `skip` line and any rule for a seed can be followed.
        const SEED_BY_SEED = 1;
        /// A look ahead is answered by playing each move and taking it back.
        const TRIALS = 2;
        /// A long relay is followed to its end, or until it is known to have none.
        const LONG_RELAYS = 4;
    }
}

impl Extras {
    /// Those that these rules could have any use for.
    pub fn of(game: &Definition, plan: &Plan) -> Self {
        let (side, mut extras) = (&plan.sides[0], Self::empty());
        // The one-game engine forgets its checkpoint at a question, and takes it before the rules for a lap.
        let can_watch = !asks(&side.programs[Moment::LastSeed as usize])
            && !side.has_rules(Moment::LapBegins)
            && (plan.tracks.laps..=plan.lap_limit).contains(&FIRST_CHECKPOINT);
        extras.set(Self::SEED_BY_SEED, side.has_rules(Moment::Seed) || !side.skip_watch.is_idle);
        extras.set(Self::TRIALS, look_ahead(side).is_some());
        extras.set(Self::LONG_RELAYS, game.relays() && can_watch);
        extras
    }

    /// The share of moves that one of them must keep from the one-game engine, to pay for itself.
    pub fn least_saving(self) -> f64 {
        // Such a move takes the engine hundreds of laps.
        if self == Self::LONG_RELAYS { 0.0005 } else { 0.04 }
    }
}
