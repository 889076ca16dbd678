//! What a game's numbers can be, and what its rules ever bring about.

#![deny(clippy::wildcard_enum_match_arm)]

use super::formula::Values;
use crate::rules::*;

/// The least and the most that a number can be.
pub type Bounds = (i32, i32);

/// Numbers from 0 up to this have a bit each; the next bit is for all above, and the last for all below.
const EXACT: i32 = 126;

/// Things that take a look at every rule to find out.
pub struct Limits<'a> {
    pub game: &'a Definition,
    pub total: i32,
    pub fills_stores: bool,
    pub captures: bool,
    pub relays: bool,
    pub has_rounds: bool,
    pub has_claims: bool,
    pub has_closings: bool,
    pub has_owners: bool,
    pub marks_made: Vec<&'a str>,
    pub counters_changed: Vec<&'a str>,
}

impl<'a> Limits<'a> {
    pub fn new(game: &'a Definition) -> Self {
        use Action::*;
        let (mut marks_made, mut counters_changed) = (Vec::new(), Vec::new());
        for action in game.actions() {
            if let Mark { name, on: true, .. } = action {
                marks_made.push(name.as_str());
            } else if let SetCounter(counter, _) | AddToCounter(counter, _) = action {
                counters_changed.push(counter.name.as_str());
            }
        }
        Self {
            game,
            total: game.total_seeds() as i32,
            fills_stores: game.sows_stores() || game.does(Effects::FILLS_STORES),
            captures: game.does(Effects::CAPTURES),
            relays: game.relays(),
            has_rounds: game.has_rounds(),
            has_claims: game.has_claims(),
            has_closings: game.has_closings(),
            has_owners: game.has_owners(),
            marks_made,
            counters_changed,
        }
    }

    pub fn bounds(&self, number: &Number) -> Bounds {
        let (board, only_if) = (&self.game.board, |can_grow, least| if can_grow { i32::MAX } else { least });
        match number {
            Number::Constant(value) => (*value, *value),
            Number::AllSeeds => (self.total, self.total),
            Number::HalfSeeds => (self.total / 2, self.total / 2),
            Number::Fact(Fact::MoveNumber) => (1, i32::MAX),
            Number::Fact(Fact::MovesSinceCapture) => (0, i32::MAX),
            Number::Fact(Fact::SeedsCaptured) => (0, only_if(self.captures, 0)),
            Number::Fact(Fact::LapNumber) => (0, only_if(self.relays, 1)),
            Number::Fact(Fact::RoundNumber) => (1, only_if(self.has_rounds, 1)),
            Number::RoundsWon(_) => (0, only_if(self.has_rounds, 0)),
            Number::Store(_) if !self.fills_stores => {
                (0, self.game.start_piles.iter().copied().max().unwrap_or(0).into())
            }
            Number::Fact(Fact::ChosenNumber) => (0, crate::limits::SEEDS as i32),
            Number::Fact(_) | Number::SeedsIn(_) | Number::Store(_) | Number::Reserve(_) => (0, self.total),
            Number::NumberOf(_) => (0, board.count() as i32),
            Number::PositionOf(_) => {
                (0, if board.is_two_sided() { board.half() } else { board.count() } as i32)
            }
            Number::Score(_) => self.bounds(&self.game.score),
            Number::Counter(counter) if self.is_idle(&counter.name) => (0, 0),
            Number::Counter(_) => (i32::MIN, i32::MAX),
            sum if counts_seeds_once(sum) => (0, self.total),
            Number::Arithmetic(operator, left, right) => {
                combine(*operator, self.bounds(left), self.bounds(right))
            }
        }
    }

    /// Whether a counter is declared and no rule changes it.
    pub fn is_idle(&self, name: &str) -> bool {
        self.game.counters.iter().any(|counter| counter.name == name)
            && !self.counters_changed.contains(&name)
    }

    /// The numbers in a test, if they are all known before play.
    pub fn settled(&self, counts: &Counts) -> Option<Vec<i32>> {
        let value = |part| {
            let Part::Number(number) = part else { return None };
            Some(self.bounds(number)).filter(|(low, high)| low == high)
        };
        Part::Counts(counts).children().into_iter().map(|part| Some(value(part)?.0)).collect()
    }

    /// The values within `bounds` that may pass a test, and those that may fail it.
    pub fn split(&self, counts: &Counts, (low, high): Bounds) -> Option<[Values; 2]> {
        let near = self.settled(counts)?.into_iter().chain([low, high, EXACT, -1]);
        let near = near.flat_map(|value| [value.saturating_sub(1), value, value.saturating_add(1)]);
        let mut split = [0; 2];
        for value in (0..EXACT).chain(near).filter(|value| (low..=high).contains(value)) {
            let bit = 1 << if value < 0 { EXACT + 1 } else { value.min(EXACT) };
            split[usize::from(!counts.admits(value, |number| self.bounds(number).0))] |= bit;
            if matches!(counts, Counts::MultipleOf(_)) && !(0..EXACT).contains(&value) {
                split = split.map(|values| values | bit);
            }
        }
        Some(split)
    }
}

/// Whether a number is a store, or a store and some houses.
pub fn counts_seeds_once(number: &Number) -> bool {
    use Number::*;
    let Arithmetic(Operator::Add, left, right) = number else { return matches!(number, Store(_)) };
    matches!((&**left, &**right), (Store(_), SeedsIn(_)) | (SeedsIn(_), Store(_)))
}

fn combine(operator: Operator, left: Bounds, right: Bounds) -> Bounds {
    let is_known = left.0 == left.1 && right.0 == right.1;
    match operator {
        Operator::Remainder if !is_known => (0, right.0.saturating_abs().max(right.1).max(1) - 1),
        Operator::Divide if !is_known && right.0 < 1 => (i32::MIN, i32::MAX),
        Operator::Add
        | Operator::Subtract
        | Operator::Multiply
        | Operator::Divide
        | Operator::Remainder
        | Operator::Smaller
        | Operator::Larger => {
            let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
            let values = corners.map(|(left, right)| clamped(operator.exact(left.into(), right.into())));
            values
                .into_iter()
                .fold((i32::MAX, i32::MIN), |(low, high), value| (low.min(value), high.max(value)))
        }
    }
}
