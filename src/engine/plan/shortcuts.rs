//! What can be known before play about where and when a rule could fire.
//!
//! Shortcuts only ever skip work. A watched game ignores them, and tests hold the two equal.

use super::{Cond, CountSet, Filter, HouseSet, MoveTest, Op, Set, Side, Slot, Spot, plane};
use crate::rules::{Board, Direction, Horizon, Moment};

/// Outside these slots and counts, none of some conditions on "the house" can hold.
#[derive(Debug)]
pub struct Watch {
    pub fixed: HouseSet,
    pub by_planes: Vec<Filter>,
    pub origin: bool,
    pub base: bool,
    pub counts: CountSet,
    /// Inside them, one of the conditions does hold.
    pub is_exact: bool,
    pub is_idle: bool,
}

impl Watch {
    pub fn of<'a>(conditions: impl Iterator<Item = &'a Cond>) -> Self {
        let (fixed, counts) = (HouseSet::NONE, CountSet::NONE);
        let mut watch = Watch {
            fixed,
            by_planes: Vec::new(),
            origin: false,
            base: false,
            counts,
            is_exact: true,
            is_idle: true,
        };
        for condition in conditions.filter(|&condition| *condition != Cond::Constant(false)) {
            let mut counts = CountSet::ALL;
            match condition.conjuncts().first() {
                Some(Cond::In(Spot::This, Set::Filter(filter))) => {
                    // Which houses are sown changes with every seed, so it cannot narrow a watch.
                    let steady = !(1 << plane::SOWN);
                    let wider =
                        Filter { with: filter.with & steady, without: filter.without & steady, ..*filter };
                    watch.is_exact &= wider == *filter;
                    counts = wider.counts;
                    if wider.has_planes() { watch.by_planes.push(wider) } else { watch.fixed |= wider.within }
                }
                Some(Cond::In(Spot::This, Set::One(Spot::Origin))) => watch.origin = true,
                Some(Cond::In(Spot::This, Set::One(Spot::Base))) => watch.base = true,
                Some(Cond::At(store)) => watch.fixed |= HouseSet::one(*store),
                _ => (watch.fixed, watch.is_exact) = (HouseSet::EVERY_SLOT, false),
            }
            watch.counts = watch.counts.zip(counts, |one, other| one | other);
            watch.is_exact &= condition.conjuncts().len() == 1 && counts == CountSet::ALL;
            watch.is_idle = false;
        }
        watch
    }
}

/// What a last seed leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    Nothing,
    /// The house is lifted, and that is all.
    Relay,
    /// The mover moves again, and that is all.
    MoveAgain,
    /// The last-seed program, from this place on.
    Run(u16),
}

pub fn landings(program: &[Op], board: &Board, lifts_all: bool) -> Vec<[Landing; 64]> {
    let landing = |slot: Slot, count: u16| {
        let mut at = 0;
        while let Some(Op::Rule { when, otherwise, .. }) = program.get(at) {
            match foresee(when, slot, count) {
                Some(false) => at = *otherwise,
                Some(true) => {
                    return match &program[at + 1..*otherwise] {
                        [Op::Relay(Spot::This), Op::Stop]
                            if lifts_all && usize::from(slot) < board.count() && count > 0 =>
                        {
                            Landing::Relay
                        }
                        [Op::MoveAgain, Op::Stop] => Landing::MoveAgain,
                        _ => Landing::Run(at as u16 + 1),
                    };
                }
                None => return Landing::Run(at as u16),
            }
        }
        Landing::Nothing
    };
    let row = |slot| std::array::from_fn(|count| landing(slot, count as u16));
    (0..board.slots() as Slot).map(row).collect()
}

/// What a condition comes to, knowing only the slot of "the house" and its count.
pub fn foresee(condition: &Cond, slot: Slot, count: u16) -> Option<bool> {
    let settled_by = |parts: &[Cond], decisive: bool| {
        let mut answers = parts.iter().map(|part| foresee(part, slot, count));
        if answers.clone().any(|answer| answer == Some(decisive)) {
            return Some(decisive);
        }
        answers.all(|answer| answer.is_some()).then_some(!decisive)
    };
    match condition {
        Cond::Constant(holds) => Some(*holds),
        Cond::Not(inner) => foresee(inner, slot, count).map(|holds| !holds),
        Cond::All(parts) => settled_by(parts, false),
        Cond::Any(parts) => settled_by(parts, true),
        Cond::At(store) => Some(slot == *store),
        Cond::In(Spot::This, Set::Filter(filter)) => {
            let passes = filter.within.has(slot) && filter.counts.has(count);
            (!passes || !filter.has_planes()).then_some(passes)
        }
        _ => None,
    }
}

/// A test of whether the first lap leaves a seed in some houses, as a test of whether a move reaches them.
pub fn reaching(side: &Side, test: &MoveTest, direction: Direction) -> Option<MoveTest> {
    let MoveTest::EachMove(Cond::After(Horizon::FirstLap, wanted)) = test else { return None };
    let (Cond::Exists(Set::Filter(fed)), Set::Filter(played)) = (&**wanted, &side.play_from) else {
        return None;
    };
    let skips_only_its_house = [Spot::Origin, Spot::Base].map(|spot| Cond::In(Spot::This, Set::One(spot)));
    let only_sows = ![Moment::MoveBegins, Moment::LapBegins, Moment::Seed]
        .into_iter()
        .any(|moment| side.has_rules(moment))
        && side.leaves.is_empty()
        && (side.skip_watch.is_idle || skips_only_its_house.contains(&side.skip));
    let track = &side.tracks[direction as usize];
    let is_plain = *fed == Filter { counts: CountSet::SOME, ..Filter::fixed(fed.within) };
    if !only_sows || !is_plain || !(fed.within & played.within).is_empty() {
        return None;
    }
    let reaching = played.within.iter().try_fold(Set::fixed(HouseSet::NONE), |reaching, house| {
        let short = track.after(house).iter().position(|&slot| fed.within.has(slot))?;
        let counts = CountSet([u64::MAX.checked_shl(short as u32 + 1)?, u64::MAX]);
        Some(reaching.or(Set::Filter(Filter { counts, ..Filter::fixed(HouseSet::one(house)) })))
    })?;
    Some(MoveTest::Houses(reaching.or(Set::When(wanted.clone()))))
}
