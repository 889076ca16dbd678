//! The tables of the fast path, which plays a move without running any program.
//!
//! Most moves only sow, and hand the turn to a player who has an ordinary choice. On a board of up
//! to 62 houses, these tables let the engine see that with a few operations on single words.

use super::{
    CHUNK, Catch, Cond, CountSet, HouseSet, Landing, Num, Op, Set, Side, Slot, Taking, Tracked,
    captures::{LastSeed, most_in_play},
    lower::Lowering,
    plane,
};
use crate::rules::{Direction, Moment, Sowing};

/// Slots that fit one word.
pub const MOST_SLOTS: usize = 64;

/// The lap at which a relay is first noted, to see whether it comes back. It is noted again at each doubling.
pub const FIRST_CHECKPOINT: u32 = 32;

/// Laps of fewer seeds than this are worked out beforehand.
pub const LONGEST: usize = 32;

/// No slot holds so many.
pub const NO_TRIGGER: u16 = u16::MAX;

/// Present if nothing happens in a move before its seeds fall.
#[derive(Debug)]
pub struct FastSowing {
    /// By direction.
    pub laps: [Laps; 2],
    pub width: usize,
    /// By slot.
    pub endings: Box<[Endings; MOST_SLOTS]>,
    /// The direction, if it is always the same.
    pub direction: Option<Direction>,
    /// The one count at which a falling seed may set off a rule, wherever it falls; or [`NO_TRIGGER`].
    pub trigger: u16,
    /// Seeds leave play by being sown, and not only by capture.
    pub sows_stores: bool,
    /// Later laps must be watched for an endless relay.
    pub last_lap: u32,
    /// No rule for a capture can fire while more seeds than this are in play.
    pub few_seeds: i32,
    /// Skips, or rules for a seed, depend on which slots a lap touches.
    pub watches_slots: bool,
    /// No rule for a falling seed, no skip but the base, and no relay.
    pub is_one_plain_lap: bool,
    /// Some last seed gives another move.
    pub moves_again: bool,
    /// The end of a move has no rules, and nothing to count or wipe.
    pub ends_plainly: bool,
}

/// By house and seeds: see [`Laps::index`].
#[derive(Debug)]
pub struct Laps {
    pub strides: Vec<Stride>,
    /// What each stride adds to the slots, `width` numbers for each. The lifting is part of it, by wrapping.
    pub additions: Vec<u16>,
}

impl Laps {
    #[inline(always)]
    pub fn index(house: usize, seeds: u16) -> usize {
        house * LONGEST + usize::from(seeds)
    }
}

/// A whole lap, worked out beforehand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    /// The slots that get a seed. None, for a lap that must be sown seed by seed.
    pub touched: u64,
    /// Those of them in which the trigger count may set off a rule.
    pub watched: u64,
    pub last: Slot,
    /// What it adds to the last of them.
    pub gain: u16,
}

/// The counts at which a last seed leads to each plain [`Landing`], as bits. 63 stands for all larger ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Endings {
    pub relay: u64,
    pub nothing_or_again: u64,
    pub again: u64,
    /// And those at which it leads to `taking`.
    pub takes: u64,
    pub taking: Taking,
}

/// Present if the legal moves are usually just some of the occupied houses, all sown one way.
#[derive(Debug)]
pub struct FastMoves {
    pub within: u64,
    /// Houses left out when they are in, or not in, the plane of North's houses; and when they are claimed.
    pub if_north: u64,
    pub if_south: u64,
    pub if_claimed: u64,
    pub direction: Direction,
    pub guards: Guards,
}

/// No rule between moves can fire, and none can bar a move, unless one of these holds.
#[derive(Debug)]
pub struct Guards {
    /// One of these sets has no seeds.
    pub emptied: [u64; 2],
    /// South's or North's store holds this many.
    pub stores: [i32; 2],
}

impl FastSowing {
    pub(super) fn new(
        side: &Side,
        lowering: &Lowering,
        tracks: &Tracked,
        expiring: &[(u16, u16); 5],
    ) -> Option<Self> {
        let slots = side.landings.len();
        let starts_plainly = !side.has_rules(Moment::MoveBegins)
            && !side.has_rules(Moment::LapBegins)
            && side.memories.is_empty();
        let lasts_a_move = expiring[..3].iter().any(|&(planes, counters)| planes | counters != 0);
        if slots > MOST_SLOTS || !starts_plainly || !side.leaves.is_empty() || lasts_a_move {
            return None;
        }
        let (skips, seeds) = (&side.skip_watch, &side.seed_watch);
        let trigger = seeds.counts.only();
        let has_relays = side.programs[Moment::LastSeed as usize].iter().any(|op| matches!(op, Op::Relay(_)));
        let skips_base = skips.is_exact && (skips.base || skips.origin && !has_relays);
        let skips_only_base = skips_base
            && skips.fixed.is_empty()
            && skips.by_planes.is_empty()
            && !(skips.origin && has_relays);
        let width = side.tracks[0].chunks * CHUNK;
        let after_captures = side.programs[Moment::Capture as usize].iter().filter_map(Op::rule_condition);
        let watches_slots = !(skips.is_idle || skips_only_base) || !seeds.is_idle && trigger.is_none();
        let has_plain_path =
            side.tracks[0].length == side.tracks[0].houses.len() && tracks.planes >> plane::CLOSED & 1 == 0;
        let mut fast = Self {
            laps: [(); 2].map(|()| Laps {
                strides: vec![Stride::default(); width * LONGEST],
                additions: vec![0; width * LONGEST * width],
            }),
            width,
            endings: Box::new(std::array::from_fn(|slot| {
                let Lowering { geometry, board, mover, .. } = *lowering;
                let seed = LastSeed { geometry, board, mover, slot: slot as Slot, has_plain_path };
                if slot < slots { Endings::of(side, &seed) } else { Endings::default() }
            })),
            direction: if let [(_, Sowing::Fixed(direction))] = side.directions[..] {
                Some(direction)
            } else {
                None
            },
            trigger: trigger.unwrap_or(NO_TRIGGER),
            sows_stores: lowering.game.sows_stores(),
            last_lap: lowering.game.lap_limit.min(FIRST_CHECKPOINT) - 1,
            few_seeds: after_captures.map(most_in_play).max().unwrap_or(-1),
            watches_slots,
            is_one_plain_lap: lowering.game.lap_limit > 1
                && trigger.is_none()
                && !watches_slots
                && !has_relays,
            moves_again: side.landings.as_flattened().contains(&Landing::MoveAgain),
            ends_plainly: !side.has_rules(Moment::MoveEnds)
                && tracks.moves == 0
                && tracks.quiet_moves == 0
                && !tracks.last_mover,
        };
        for direction in Direction::BOTH
            .into_iter()
            .filter(|&way| side.directions.len() > 1 || side.directions[0].1 != Sowing::Fixed(way.reversed()))
        {
            let track = &side.tracks[direction as usize];
            for base in track.houses.iter() {
                let path = track.after(base).iter().copied().filter(|&slot| !(skips_base && slot == base));
                // The trigger count is tested once a lap is sown, so no slot may get two seeds.
                let most = if trigger.is_some() { path.clone().count() } else { LONGEST };
                fast.add_strides(
                    direction,
                    base,
                    path.cycle().take(most.min(LONGEST - 1)),
                    side.catch.as_ref(),
                );
            }
        }
        Some(fast)
    }

    fn add_strides(
        &mut self,
        direction: Direction,
        base: Slot,
        path: impl Iterator<Item = Slot>,
        catch: Option<&Catch>,
    ) {
        let (mut added, mut touched) = (vec![0u16; self.width], 0);
        for (last, seeds) in path.zip(1..) {
            for (slot, change) in [(base, -1), (last, 1)] {
                added[usize::from(slot)] = added[usize::from(slot)].wrapping_add_signed(change);
            }
            touched |= 1 << last;
            let (laps, index) = (&mut self.laps[direction as usize], Laps::index(base.into(), seeds));
            let watched =
                catch.map_or(u64::MAX, |it| it.within.0[0] & !(u64::from(it.only_in_passing) << last));
            laps.strides[index] =
                Stride { touched, watched: watched & touched, last, gain: added[usize::from(last)] };
            laps.additions[index * self.width..][..self.width].copy_from_slice(&added);
        }
    }
}

impl Endings {
    fn of(side: &Side, seed: &LastSeed) -> Self {
        let landings = &side.landings[usize::from(seed.slot)];
        let counts = |wanted| {
            landings[..63].iter().rev().fold(0, |bits, &landing| bits << 1 | u64::from(landing == wanted))
        };
        let again = counts(Landing::MoveAgain);
        let (relay, nothing_or_again) = (counts(Landing::Relay), counts(Landing::Nothing) | again);
        let mut endings = Self { relay, nothing_or_again, again, ..Self::default() };
        for count in (1..63).filter(|count| (relay | nothing_or_again) >> count & 1 == 0) {
            let taking = seed.taking(&side.programs[Moment::LastSeed as usize], count);
            if let Some(taking) = taking.filter(|taking| endings.takes == 0 || *taking == endings.taking) {
                (endings.takes, endings.taking) = (endings.takes | 1 << count, taking);
            }
        }
        endings
    }
}

impl FastMoves {
    pub fn new(side: &Side, slots: usize) -> Option<Self> {
        let (Set::Filter(filter), [(_, Sowing::Fixed(direction))]) = (&side.play_from, &side.directions[..])
        else {
            return None;
        };
        let (owners, claimed) = (1 << plane::NORTH_OWNS, 1 << plane::CLAIMED);
        let is_known =
            filter.with & !owners == 0 && filter.without & !(owners | claimed | 1 << plane::CLOSED) == 0;
        let mut guards = Guards { emptied: [u64::MAX; 2], stores: [i32::MAX; 2] };
        let between_moves =
            side.programs[Moment::BetweenMoves as usize].iter().filter_map(Op::rule_condition);
        let mut conditions = between_moves.chain(side.filters.iter().map(|filter| &filter.gate));
        let is_guarded = conditions.all(|condition| guards.cover(condition, slots as Slot - 2));
        let all_if = |is_so: bool| if is_so { u64::MAX } else { 0 };
        (slots <= MOST_SLOTS
            && side.named_moves.is_empty()
            && is_known
            && is_guarded
            && filter.counts == CountSet::SOME)
            .then(|| Self {
                within: filter.within.0[0],
                if_north: all_if(filter.without & owners != 0),
                if_south: all_if(filter.with & owners != 0),
                if_claimed: all_if(filter.without & claimed != 0),
                direction: *direction,
                guards,
            })
    }
}

impl Guards {
    /// Sets a guard that holds whenever the condition holds, if it can.
    fn cover(&mut self, condition: &Cond, first_store: Slot) -> bool {
        match condition {
            Cond::Constant(false) => true,
            Cond::Any(parts) => parts.iter().all(|part| self.cover(part, first_store)),
            Cond::All(parts) => parts.iter().any(|part| self.cover(part, first_store)),
            Cond::Between(Num::Slot(store), least, _) => {
                let guard = &mut self.stores[usize::from(store - first_store)];
                *guard = (*guard).min(*least);
                true
            }
            _ if let Some(HouseSet([houses, _])) = condition.as_emptied() => {
                let free = self.emptied.iter_mut().find(|guard| [u64::MAX, houses].contains(guard));
                free.map(|guard| *guard = houses).is_some()
            }
            _ => false,
        }
    }
}
