//! What it takes to play an uneventful move without running any program.
//!
//! Most moves only sow, and hand the turn to a player who has an ordinary choice. On a board of up
//! to 62 houses, these tables let the engine see that with a few operations on single words.

use super::{Cond, CountSet, Filter, HouseSet, Num, Op, Set, Side, Slot, Tracked, plane};
use crate::rules::{Direction, Moment, Sowing};

/// Slots that fit one word.
pub const MOST_SLOTS: usize = 64;

/// Present if nothing happens in a move before its seeds fall.
#[derive(Debug)]
pub struct QuickSowing {
    /// The most seeds that a lap can have and still be one addition.
    pub reach: u16,
    /// The one count at which a falling seed may set off a rule, wherever it falls.
    pub alarm: Option<u16>,
    /// Skips, or rules for a seed, depend on which slots a lap touches.
    pub is_wary: bool,
    /// The end of a move has no rules, and nothing to count or wipe.
    pub ends_plainly: bool,
}

/// Present if the legal moves are usually just some of the occupied houses, all sown one way.
#[derive(Debug)]
pub struct QuickOffer {
    pub within: u64,
    /// Houses left out when they are in, or not in, the plane of North's houses; and when they are claimed.
    pub if_north: u64,
    pub if_south: u64,
    pub if_claimed: u64,
    pub direction: Direction,
    pub tripwires: Tripwires,
}

/// No rule between moves can fire, and none can bar a move, unless one of these is tripped.
#[derive(Debug)]
pub struct Tripwires {
    /// One of these sets has no seeds.
    pub emptied: [u64; 2],
    /// South's or North's store holds this many.
    pub stores: [i32; 2],
}

impl QuickSowing {
    pub fn new(side: &Side, slots: usize, tracks: &Tracked, expiring: &[(u16, u16); 5]) -> Option<Self> {
        let has_rules = |moment: Moment| !side.programs[moment as usize].is_empty();
        let starts_plainly =
            !has_rules(Moment::MoveBegins) && !has_rules(Moment::LapBegins) && side.memories.is_empty();
        let lasts_a_move = expiring[..3].iter().any(|&(planes, counters)| planes | counters != 0);
        if slots > MOST_SLOTS || !starts_plainly || !side.leaves.is_empty() || lasts_a_move {
            return None;
        }
        let (skips, seeds) = (&side.skip_watch, &side.seed_watch);
        let alarm = (seeds.counts.0[1] == 0 && seeds.counts.0[0].is_power_of_two())
            .then(|| seeds.counts.0[0].ilog2() as u16);
        // A lap that stops short of its base needs no watching for that; a later lap can pass the origin.
        let has_relays = side.programs[Moment::LastSeed as usize].iter().any(|op| matches!(op, Op::Relay(_)));
        let skips_elsewhere =
            !skips.fixed.is_empty() || !skips.by_planes.is_empty() || skips.origin && has_relays;
        Some(Self {
            reach: (side.tracks[0].length - usize::from(skips.origin || skips.base)) as u16,
            alarm,
            is_wary: skips_elsewhere || !seeds.is_idle && alarm.is_none(),
            ends_plainly: !has_rules(Moment::MoveEnds)
                && tracks.moves == 0
                && tracks.quiet_moves == 0
                && !tracks.last_mover,
        })
    }
}

impl QuickOffer {
    pub fn new(side: &Side, slots: usize) -> Option<Self> {
        let (Set::Filter(filter), [(_, Sowing::Fixed(direction))]) = (&side.play_from, &side.directions[..])
        else {
            return None;
        };
        let (owners, claimed) = (1 << plane::NORTH_OWNS, 1 << plane::CLAIMED);
        let is_known =
            filter.with & !owners == 0 && filter.without & !(owners | claimed | 1 << plane::CLOSED) == 0;
        let mut tripwires = Tripwires { emptied: [u64::MAX; 2], stores: [i32::MAX; 2] };
        let between_moves =
            side.programs[Moment::BetweenMoves as usize].iter().filter_map(Op::rule_condition);
        let mut conditions = between_moves.chain(side.filters.iter().map(|filter| &filter.gate));
        let is_wired = conditions.all(|condition| tripwires.cover(condition, slots as Slot - 2));
        let all_if = |is_so: bool| if is_so { u64::MAX } else { 0 };
        (slots <= MOST_SLOTS && is_known && is_wired && filter.counts == CountSet::SOME).then(|| Self {
            within: filter.within.0[0],
            if_north: all_if(filter.without & owners != 0),
            if_south: all_if(filter.with & owners != 0),
            if_claimed: all_if(filter.without & claimed != 0),
            direction: *direction,
            tripwires,
        })
    }
}

impl Tripwires {
    /// Sets a wire that is tripped whenever the condition holds, if it can.
    fn cover(&mut self, condition: &Cond, first_store: Slot) -> bool {
        match condition {
            Cond::Constant(false) => true,
            Cond::Any(parts) => parts.iter().all(|part| self.cover(part, first_store)),
            Cond::All(parts) => parts.iter().any(|part| self.cover(part, first_store)),
            Cond::Between(Num::Slot(store), least, _) => {
                let wire = &mut self.stores[usize::from(store - first_store)];
                *wire = (*wire).min(*least);
                true
            }
            Cond::Not(inner) if let Cond::Exists(Set::Filter(filter)) = &**inner => {
                let HouseSet([houses, _]) = filter.within;
                let is_plain = *filter == Filter { counts: CountSet::SOME, ..Filter::fixed(filter.within) };
                let free = self.emptied.iter_mut().find(|wire| is_plain && [u64::MAX, houses].contains(wire));
                free.map(|wire| *wire = houses).is_some()
            }
            _ => false,
        }
    }
}
