//! The plan's numbers, each as a byte above a known least value. `None` means that a byte might not hold it.

use super::{
    counts::MOST_IN_A_BYTE,
    graph::{Binary, NO, Row, Value, YES, byte},
    layout::{MOST_COUNTED, MOST_ROUNDS},
    position::Position,
    rows::row,
};
use crate::{
    engine::plan::{Num, Test},
    rules::{Fact, Operator},
};

/// It is `least + above`, and `above` is at most `span`.
#[derive(Clone, Copy)]
pub struct Number {
    above: Value,
    least: i64,
    span: u8,
}

impl Number {
    pub fn constant(value: impl Into<i64>) -> Self {
        Self { above: NO, least: value.into(), span: 0 }
    }

    pub fn up_to(most: u8, value: Value) -> Self {
        let Value::Constant(known) = value else { return Self { above: value, least: 0, span: most } };
        Self::constant(known)
    }

    fn new(above: Value, least: i64, span: i64) -> Option<Self> {
        let number = Self::up_to(span.try_into().ok()?, above);
        let number = Self { least: least + number.least, ..number };
        (i32::try_from(number.least).is_ok() && i32::try_from(number.most()).is_ok()).then_some(number)
    }

    pub fn most(self) -> i64 {
        self.least + i64::from(self.span)
    }

    fn known(self) -> Option<i64> {
        (self.span == 0).then_some(self.least)
    }
}

impl Position<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "it declines the rest")]
    pub fn number(&mut self, number: &Num) -> Option<Number> {
        let (layout, most_seeds) = (self.layout, self.most_seeds());
        Some(match number {
            Num::Constant(constant) => Number::constant(*constant),
            Num::Slot(store) => Number::up_to(most_seeds, self.get(layout.seeds + Row::from(*store))),
            Num::SeedsAt(spot) => Number::up_to(most_seeds, self.seeds_at(spot)?),
            Num::SeedsIn(set) => {
                let (houses, counts) = (self.houses(set)?, self.counts());
                Number::up_to(most_seeds, self.graph.gather(&houses, &counts))
            }
            Num::Count(set) => {
                let houses = self.houses(set)?;
                Number::up_to(layout.houses as u8, self.graph.count(&houses))
            }
            Num::Position(spot) => {
                let (house, positions) = (self.house(spot)?, self.positions());
                Number::up_to(layout.houses as u8, self.graph.gather(&house, &positions))
            }
            Num::Counter(index) => Number::up_to(MOST_COUNTED, self.get(layout.counters + *index as Row)),
            Num::Fact(fact) => self.fact(*fact)?,
            Num::Arithmetic(operator, sides) => {
                let (left, right) = (self.number(&sides[0])?, self.number(&sides[1])?);
                self.arithmetic(*operator, left, right)?
            }
            Num::ByPlayer(who, numbers) => {
                let (player, ours, theirs) =
                    (self.who(who)?, self.number(&numbers[0])?, self.number(&numbers[1])?);
                let someones = self.either(player.is_opponent, theirs, ours)?;
                self.either(player.is_anyone, someones, Number::constant(0))?
            }
            _ => return None,
        })
    }

    pub fn fact(&mut self, fact: Fact) -> Option<Number> {
        let most_seeds = self.most_seeds();
        let (value, least, span) = match fact {
            Fact::SeedsInPlay => (self.in_play(), 0, most_seeds),
            Fact::SeedsInHand => (self.get(row::HAND), 0, most_seeds),
            Fact::SeedsLifted => (self.get(row::LIFTED), 0, most_seeds),
            Fact::SeedsSown => (self.get(row::SOWN), 0, most_seeds),
            Fact::SeedsCaptured => (self.get(row::CAPTURED), 0, most_seeds),
            Fact::ChosenNumber => (self.get(row::NUMBER), 0, most_seeds),
            Fact::LapNumber => (self.get(row::LAP), 0, u8::MAX),
            Fact::MoveNumber | Fact::MovesSinceCapture => {
                let (row, most, least) =
                    self.count_for(fact).filter(|&(_, most, _)| most <= MOST_IN_A_BYTE)?;
                (self.get(row), least.into(), most as u8)
            }
            Fact::RoundNumber => (self.layout.round.map_or(byte(1), |round| self.get(round)), 0, MOST_ROUNDS),
        };
        Number::new(value, least, span.into())
    }

    pub fn positions(&self) -> Vec<Value> {
        let positions = &self.plan.geometry.positions[..self.layout.houses];
        positions.iter().map(|&position| Value::Constant(position)).collect()
    }

    pub fn arithmetic(&mut self, operator: Operator, left: Number, right: Number) -> Option<Number> {
        let spans = i64::from(left.span) + i64::from(right.span);
        match (operator, left.known(), right.known()) {
            (Operator::Add, ..) => {
                Number::new(self.graph.add(left.above, right.above), left.least + right.least, spans)
            }
            (Operator::Subtract, ..) => {
                let below = self.graph.subtract(Value::Constant(right.span), right.above);
                Number::new(self.graph.add(left.above, below), left.least - right.most(), spans)
            }
            (Operator::Multiply, Some(_), None) => self.arithmetic(operator, right, left),
            (Operator::Multiply, _, Some(factor @ 0..=255)) => {
                let above = self.graph.times(left.above, factor as u8);
                Number::new(above, left.least * factor, i64::from(left.span) * factor)
            }
            (Operator::Divide, _, Some(divisor @ 1..)) => Some(self.divide(left, divisor)?.0),
            (Operator::Remainder, _, Some(divisor @ 1..)) => Some(self.divide(left, divisor)?.1),
            (Operator::Multiply | Operator::Divide | Operator::Remainder, ..) => None,
            (Operator::Smaller | Operator::Larger, ..) => {
                let (is_left_larger, is_smaller) =
                    (self.at_least(left, right), operator == Operator::Smaller);
                let (yes, no) = if is_smaller { (right, left) } else { (left, right) };
                self.either(is_left_larger, yes, no)
            }
        }
    }

    /// Long division. Gives the quotient and the remainder.
    fn divide(&mut self, number: Number, divisor: i64) -> Option<(Number, Number)> {
        let (whole, over) = (number.least.div_euclid(divisor), number.least.rem_euclid(divisor));
        let most = i64::from(u8::try_from(over + i64::from(number.span)).ok()?);
        let (mut quotient, mut rest) = (NO, self.graph.add(number.above, byte(over as usize)));
        for part in (0..8).rev().map(|bit| divisor << bit).filter(|&part| part <= most) {
            let fits = self.graph.at_least(rest, byte(part as usize));
            let (taken, doubled) =
                (self.graph.and(fits, byte(part as usize)), self.graph.add(quotient, quotient));
            (quotient, rest) = (self.graph.subtract(doubled, fits), self.graph.subtract(rest, taken));
        }
        Number::new(quotient, whole, most / divisor).zip(Number::new(rest, 0, most.min(divisor - 1)))
    }

    /// The first where the mask is true, and else the second.
    fn either(&mut self, mask: Value, yes: Number, no: Number) -> Option<Number> {
        let least = yes.least.min(no.least);
        let [if_so, if_not] = [yes, no].map(|it| self.graph.add(it.above, byte((it.least - least) as usize)));
        let span = u8::try_from(yes.most().max(no.most()) - least).ok()?;
        Number::new(self.graph.select(mask, if_so, if_not), least, span.into())
    }

    pub fn at_least(&mut self, left: Number, right: Number) -> Value {
        let lead = left.least - right.least;
        match lead {
            _ if left.least >= right.most() => YES,
            _ if left.most() < right.least => NO,
            0.. => {
                let raised = self.graph.binary(Binary::AddCapped, left.above, byte(lead as usize));
                self.graph.at_least(raised, right.above)
            }
            _ => {
                let raised = self.graph.binary(Binary::AddCapped, right.above, byte(-lead as usize));
                // Where the sum stops at 255 it may be more, so the largest byte is tested apart.
                let is_ahead = self.graph.at_least(left.above, raised);
                let is_in_reach = self.at_least(Number::constant(left.most()), right);
                self.graph.and(is_ahead, if left.span == u8::MAX { is_in_reach } else { YES })
            }
        }
    }

    /// Whether a number is one of those that `passes` takes.
    pub fn is(&mut self, number: Number, passes: impl Fn(i64) -> bool) -> Option<Value> {
        self.graph.test(number.above, number.span, |above| passes(number.least + i64::from(above)))
    }

    pub fn test(&mut self, number: Number, test: &Test) -> Option<Value> {
        if let Some(values) = test.constants() {
            return self.is(number, |number| test.admits(values.map(i64::from), number));
        }
        match test {
            Test::Between(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                let bounds = [self.at_least(number, low), self.at_least(high, number)];
                Some(self.graph.fold(Binary::And, bounds))
            }
            Test::OneOf(first, others) => {
                let first = self.number(first)?;
                let is_first = match number.known() {
                    Some(known) => self.is(first, |first| first == known)?,
                    None => self.test_equal(number, first),
                };
                let is_other = self.is(number, |number| others.iter().any(|&it| number == i64::from(it)))?;
                Some(self.graph.or(is_first, is_other))
            }
            Test::Leaves(..) => None,
        }
    }

    fn test_equal(&mut self, one: Number, other: Number) -> Value {
        let bounds = [self.at_least(one, other), self.at_least(other, one)];
        self.graph.fold(Binary::And, bounds)
    }

    /// A number of seeds or houses: never below zero, and 255 for any more.
    pub fn amount(&mut self, number: &Num) -> Option<Value> {
        let number = self.number(number)?;
        Some(self.clamped(number))
    }

    pub fn clamped(&mut self, number: Number) -> Value {
        let shift = byte(number.least.abs().min(255) as usize);
        if number.least >= 0 {
            return self.graph.binary(Binary::AddCapped, number.above, shift);
        }
        self.graph.beyond(number.above, shift)
    }
}
