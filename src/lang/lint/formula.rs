//! A small logic, and a search for a way to make one of its formulas hold.
//!
//! It errs on one side only: what it calls impossible is impossible.

use std::{cell::Cell, collections::BTreeMap, ops::Not};

/// Some of the values of a variable, as bits.
pub type Values = u128;

/// A house that a formula speaks of, whichever it may turn out to be.
pub type Spot = usize;

/// The spot of a variable that is about no house.
pub const NO_SPOT: Spot = 0;
/// The house that `SomeHouse` or `EveryHouse` is testing.
pub const TESTED: Spot = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable {
    pub spot: Spot,
    pub subject: usize,
}

#[derive(Clone, Debug)]
pub enum Formula {
    /// The values with which it may hold, and those with which it may fail.
    Is(Variable, Values, Values),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    SomeHouse(Box<Formula>),
    EveryHouse(Box<Formula>),
}

use Formula::*;

impl Formula {
    pub fn known(holds: bool) -> Self {
        if holds { All(Vec::new()) } else { Any(Vec::new()) }
    }

    pub fn is(variable: Variable, holds: Values, fails: Values) -> Self {
        if holds == 0 || fails == 0 { Self::known(holds != 0) } else { Is(variable, holds, fails) }
    }

    pub fn is_false(&self) -> bool {
        matches!(self, Any(parts) if parts.is_empty())
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                All(inner) => flat.extend(inner),
                never if never.is_false() => return never,
                other => flat.push(other),
            }
        }
        if flat.len() == 1 { flat.remove(0) } else { All(flat) }
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        !Self::all(parts.into_iter().map(Not::not))
    }

    pub fn some_house(test: Self) -> Self {
        if test.is_false() { test } else { SomeHouse(Box::new(test)) }
    }

    fn about(&self, spot: Spot) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.about(spot)).collect();
        match self {
            &Is(Variable { spot: TESTED, subject }, holds, fails) => {
                Is(Variable { spot, subject }, holds, fails)
            }
            All(parts) => All(each(parts)),
            Any(parts) => Any(each(parts)),
            other => other.clone(),
        }
    }

    fn map_leaves(self, change: &mut impl FnMut(Self) -> Self) -> Self {
        match self {
            All(parts) => Self::all(parts.into_iter().map(|part| part.map_leaves(change))),
            Any(parts) => Self::any(parts.into_iter().map(|part| part.map_leaves(change))),
            leaf => change(leaf),
        }
    }

    /// Gives each "some house" a spot of its own, and says "every house" of all the spots.
    fn grounded(self, mut spots: usize, is_house: &Self, work: &Work) -> Self {
        let named = self.map_leaves(&mut |leaf| {
            let SomeHouse(test) = leaf else { return leaf };
            spots += 1;
            Self::all([is_house.about(spots - 1), test.about(spots - 1)])
        });
        named.map_leaves(&mut |leaf| match leaf {
            EveryHouse(test) if work.spend(spots * test.size()) => Self::all(
                (TESTED + 1..spots).map(|spot| Self::any([!is_house.about(spot), test.about(spot)])),
            ),
            EveryHouse(_) => Self::known(true),
            other => other,
        })
    }

    fn size(&self) -> usize {
        match self {
            Is(..) => 1,
            All(parts) | Any(parts) => parts.iter().map(Self::size).sum::<usize>() + 1,
            SomeHouse(test) | EveryHouse(test) => test.size(),
        }
    }

    /// Whether it can hold; `None` if finding out is too much work. `spots` is the first unused spot.
    pub fn can_hold(self, spots: usize, is_house: &Self, work: &Work) -> Option<bool> {
        let share = Work::new(work.left().min(STEPS_FOR_ONE));
        work.spend(share.left() + self.size());
        let found = search(Narrowed::new(), vec![&self.grounded(spots, is_house, &share)], &share);
        work.0.set(work.left() + share.left());
        (share.left() > 0).then_some(found)
    }

    /// Whether what is known of the variables settles it.
    fn verdict(&self, narrowed: &Narrowed, work: &Work) -> Option<bool> {
        work.spend(1);
        let (parts, decisive) = match self {
            Is(variable, holds, _) => {
                let values = narrowed.get(variable)?;
                return (values & holds == 0 || values & !holds == 0).then_some(values & holds != 0);
            }
            All(parts) => (parts, false),
            Any(parts) => (parts, true),
            SomeHouse(_) | EveryHouse(_) => return None,
        };
        let mut verdict = Some(!decisive);
        for part in parts {
            match part.verdict(narrowed, work) {
                Some(found) if found == decisive => return Some(decisive),
                Some(_) => {}
                None => verdict = None,
            }
        }
        verdict
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Is(variable, holds, fails) => Is(variable, fails, holds),
            All(parts) => Any(parts.into_iter().map(Not::not).collect()),
            Any(parts) => All(parts.into_iter().map(Not::not).collect()),
            SomeHouse(test) => EveryHouse(Box::new(!*test)),
            EveryHouse(test) => SomeHouse(Box::new(!*test)),
        }
    }
}

const STEPS_FOR_ONE: usize = 20_000;

/// Steps that may still be taken, so that no file makes checking slow.
pub struct Work(Cell<usize>);

impl Work {
    pub fn new(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }

    /// Says whether there is any left.
    pub fn spend(&self, steps: usize) -> bool {
        self.0.set(self.left().saturating_sub(steps));
        self.left() > 0
    }
}

type Narrowed = BTreeMap<Variable, Values>;

/// Takes in all that is certain, then tries each way of the choice that has the fewest.
fn search(mut narrowed: Narrowed, mut pending: Vec<&Formula>, work: &Work) -> bool {
    let mut choices: Vec<(&Formula, Vec<&Formula>)> = Vec::new();
    while let Some(formula) = pending.pop() {
        match formula {
            Is(variable, holds, _) => {
                let values = narrowed.entry(*variable).or_insert(Values::MAX);
                *values &= holds;
                if *values == 0 {
                    return false;
                }
            }
            All(parts) => pending.extend(parts),
            Any(ways) => choices.push((formula, ways.iter().collect())),
            SomeHouse(_) | EveryHouse(_) => {}
        }
    }
    choices.retain(|(choice, _)| choice.verdict(&narrowed, work) != Some(true));
    for (_, ways) in &mut choices {
        ways.retain(|way| way.verdict(&narrowed, work) != Some(false));
    }
    let Some(fewest) = (0..choices.len()).min_by_key(|&at| choices[at].1.len()) else { return true };
    let (_, ways) = choices.swap_remove(fewest);
    let with = |way| choices.iter().map(|(choice, _)| *choice).chain([way]).collect();
    !work.spend(narrowed.len()) || ways.into_iter().any(|way| search(narrowed.clone(), with(way), work))
}
