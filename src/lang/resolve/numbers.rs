//! Numbers, with options worked in and whatever is known before play worked out.

use std::ops::RangeInclusive;

use super::Resolver;
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{
        merge::lines,
        tree,
        tree::{Meaning, Phrase},
    },
    limits,
    rules::*,
};

impl Resolver<'_> {
    pub(super) fn number(&mut self, number: &Phrase<tree::Number>) -> Number {
        use tree::Number as Said;
        let span = &number.span;
        match &**number {
            Said::Figure => Number::Constant(self.figure(span)),
            Said::Negative(number) => {
                let value = self.number(number);
                let negated = || {
                    Number::Arithmetic(
                        Operator::Subtract,
                        Box::new(Number::Constant(0)),
                        Box::new(value.clone()),
                    )
                };
                value.constant().map_or_else(negated, |value| Number::Constant(-value))
            }
            Said::Named(name) if self.meaning(name).is_some() => {
                let resolve = |this: &mut Self, meaning: &Meaning| {
                    if let Meaning::Number(number) = meaning { Some(this.number(number)) } else { None }
                };
                self.expand(name, "a number", resolve).unwrap_or(Number::AllSeeds)
            }
            Said::Fact(Fact::ChosenNumber) => {
                self.need(
                    self.scope.has_number,
                    span,
                    "it needs a `chooses a number` earlier in the same rule",
                );
                Number::Fact(Fact::ChosenNumber)
            }
            Said::RoundsPlayed => {
                let round = Number::Fact(Fact::RoundNumber);
                let is_over = [Some(Moment::RoundEnds), Some(Moment::NextRound)].contains(&self.scope.moment);
                if is_over {
                    round
                } else {
                    Number::Arithmetic(Operator::Subtract, Box::new(round), Box::new(Number::Constant(1)))
                }
            }
            Said::Reserve(whose) => Number::Reserve(self.reserve(whose)),
            Said::Points(whose) => Number::Counter(self.points(whose)),
            Said::Named(name) => match self.option(name) {
                Some(Value::Number(number)) => Number::Constant(number),
                Some(Value::Flag(_)) => {
                    let message = format!("`{}` is true or false, not a number", span.text());
                    let error =
                        Diagnostic::error(Code::OptionValue, message).label(span, "a number is needed");
                    self.report(error.help(format!("use it as a condition: `if {}`", span.text())));
                    Number::AllSeeds
                }
                None => Number::AllSeeds,
            },
            Said::AllSeeds => Number::AllSeeds,
            Said::HalfSeeds => Number::HalfSeeds,
            Said::Fact(fact) => {
                if fact.reads().intersects(Reads::THE_MOVE) {
                    self.need_move(span);
                }
                self.doubt_fact(*fact, span);
                Number::Fact(*fact)
            }
            Said::SeedsIn(houses) => Number::SeedsIn(Box::new(self.houses(houses))),
            Said::CountOf(houses) => Number::NumberOf(Box::new(self.houses(houses))),
            Said::PositionOf(house) => Number::PositionOf(Box::new(self.one_house(house))),
            Said::Store(whose) => Number::Store(self.player(whose)),
            Said::Score(whose) => {
                self.need(self.scope.has_score, span, "count stores and houses instead");
                Number::Score(self.player(whose))
            }
            Said::RoundsWon(whose) => {
                self.doubt_rounds_won(span);
                Number::RoundsWon(self.player(whose))
            }
            Said::Counter(counter) => Number::Counter(self.counter(counter)),
            Said::Arithmetic(operator, left, right) => self.arithmetic(*operator, left, right),
        }
    }

    pub(super) fn number_or_one(&mut self, number: &Option<Phrase<tree::Number>>) -> Number {
        number.as_ref().map_or(Number::Constant(1), |number| self.number(number))
    }

    pub(super) fn counts(&mut self, counts: &tree::Counts) -> Counts {
        if let Counts::OneOf(numbers) = counts
            && let [only] = &numbers[..]
            && let (Some(Meaning::Counts(_)), tree::Number::Named(name)) = (self.meaning_of(only), &**only)
        {
            let resolve = |this: &mut Self, meaning: &Meaning| {
                if let Meaning::Counts(counts) = meaning { Some(this.counts(counts)) } else { None }
            };
            return self.expand(name, "a test of a number", resolve).unwrap_or(Counts::Even);
        }
        let (mistakes, resolved) = (self.diagnostics.len(), counts.map(|number| self.number(number)));
        if let (Counts::OneOf(written), Counts::OneOf(numbers), true) =
            (counts, &resolved, self.diagnostics.len() == mistakes)
            && let Some((phrase, _)) =
                written.iter().zip(numbers).skip(1).find(|(_, number)| number.constant().is_none())
        {
            let message = "only the first of a list of counts may change during play".to_owned();
            self.bad_number(&phrase.span, self.uses.len(), message, "join two tests with `or`");
        }
        resolved
    }

    fn figure(&mut self, span: &Span) -> i32 {
        span.text().parse().ok().filter(|&number| number <= limits::NUMBER).unwrap_or_else(|| {
            let error = Diagnostic::error(
                Code::Limit,
                format!("this number is above the limit of {}", limits::NUMBER),
            );
            self.report(error.label(span, "too large").help("use a smaller number"));
            2
        })
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        left: &Phrase<tree::Number>,
        right: &Phrase<tree::Number>,
    ) -> Number {
        let (left, uses) = (self.number(left), self.uses.len());
        let (span, right) = (&right.span, self.number(right));
        if [Operator::Divide, Operator::Remainder].contains(&operator) && right.constant() == Some(0) {
            self.bad_number(span, uses, "this divides by zero".to_owned(), "divide by 1 or more");
        }
        let folded =
            left.constant().zip(right.constant()).and_then(|(left, right)| operator.fold(left, right));
        folded.map_or_else(|| Number::Arithmetic(operator, Box::new(left), Box::new(right)), Number::Constant)
    }

    /// A number that must be known before play, and in range. `what` says what it counts.
    pub(super) fn constant(
        &mut self,
        number: &Phrase<tree::Number>,
        range: RangeInclusive<i32>,
        what: &str,
    ) -> Option<i32> {
        let (mistakes, uses) = (self.diagnostics.len(), self.uses.len());
        let value = self.number(number).constant();
        let help = format!("give a number from {} to {}", range.start(), range.end());
        match value {
            _ if self.diagnostics.len() > mistakes || value.is_none() && self.has_gaps() => {}
            Some(value) if range.contains(&value) => return Some(value),
            Some(value) => {
                self.bad_number(&number.span, uses, format!("there cannot be {value} {what}"), &help)
            }
            None => {
                let message = format!("the number of {what} must be known before play");
                self.bad_number(&number.span, uses, message, "use plain numbers and options here");
            }
        }
        None
    }

    pub(super) fn seeds(&mut self, number: &Phrase<tree::Number>) -> u16 {
        self.constant(number, 0..=limits::SEEDS as i32, "seeds").unwrap_or(0) as u16
    }

    fn bad_number(&mut self, span: &Span, uses: usize, message: String, help: &str) {
        let error = Diagnostic::error(Code::BadNumber, message).label(span, "this number").help(help);
        self.report(self.with_options(error, uses));
    }

    /// Points as well at the lines that gave their values to the options met after the first so many `uses`.
    pub(super) fn with_options(&self, mut error: Diagnostic, uses: usize) -> Diagnostic {
        for option in self.options.iter().filter(|option| self.uses[uses..].contains(&option.name)) {
            let (place, how) = match lines!(self.merged, Set).rfind(|(_, [name, _])| **name == option.name) {
                _ if option.value != option.default => (&option.span, ", by --set"),
                Some((line, _)) => (&line.span, ""),
                None => (&option.span, ""),
            };
            error = error.label(place, format!("`{}` is {}{how}", option.name, option.value));
        }
        error
    }
}
