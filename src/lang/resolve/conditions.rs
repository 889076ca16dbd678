//! Conditions, with any part that an option has settled worked in.

use super::{Resolver, Scope};
use crate::{
    diagnostic::{Code, Diagnostic},
    lang::tree::{self, Meaning, Phrase},
    rules::*,
};

impl Resolver<'_> {
    pub(super) fn guard(&mut self, guard: &Option<Phrase<tree::Condition>>) -> Condition {
        guard.as_ref().map_or(Condition::ALWAYS, |guard| self.condition(guard))
    }

    pub(super) fn condition(&mut self, condition: &Phrase<tree::Condition>) -> Condition {
        self.within(Scope { is_action: false, ..self.scope }, |this| this.test(condition))
    }

    fn test(&mut self, condition: &Phrase<tree::Condition>) -> Condition {
        use tree::Condition as Said;
        let span = &condition.span;
        match &**condition {
            Said::And(parts) => Condition::all(parts.iter().map(|part| self.condition(part))),
            Said::Or(parts) => Condition::any(parts.iter().map(|part| self.condition(part))),
            Said::Not(inner) => self.condition(inner).negated(),
            Said::ForEach(test) if self.scope.each.is_some() => self.condition(test),
            Said::ForEach(test) => {
                let scopes: Vec<_> =
                    self.board.seats.iter().map(|&seat| Scope { each: Some(seat), ..self.scope }).collect();
                Condition::all(
                    scopes.into_iter().map(|scope| self.within(scope, |this| this.condition(test))),
                )
            }
            // A plain `not` would deny it of them all.
            Said::ForEither(test) if matches!(**test, Said::Not(_)) && !self.scope.binds_either => {
                let scope = |&seat| Scope { either: Some(seat), is_for_each: true, ..self.scope };
                let scopes: Vec<_> = self.board.seats.iter().map(scope).collect();
                Condition::any(
                    scopes.into_iter().map(|scope| self.within(scope, |this| this.condition(test))),
                )
            }
            Said::ForEither(test) => {
                let is_for_each = !self.scope.binds_either;
                self.within(Scope { is_for_each, ..self.scope }, |this| this.condition(test))
            }
            Said::IsOut(player) => {
                self.need(
                    self.board.seats.len() > 2,
                    span,
                    "only in a game of three or more does a player who `loses` drop out",
                );
                Condition::IsOut(self.player(player))
            }
            Said::Answered(word) => {
                self.need(
                    self.scope.has_answer,
                    span,
                    "it needs a `chooses between` in an earlier action of the same rule; an `if` goes after the action that it tests",
                );
                self.need_known(word, "answer", self.board.words.clone());
                Condition::Answered(word.to_string())
            }
            // `$a is $b` reads as a test of a number, whatever the names stand for.
            Said::Number(subject, counts)
                if let (Some(Meaning::Houses(_)), tree::Number::Named(subject), Counts::OneOf(names)) =
                    (self.meaning_of(subject), &**subject, &**counts)
                    && let [other] = &names[..]
                    && let tree::Number::Named(other) = &**other =>
            {
                let [houses, among] = [subject, other].map(|name| self.defined_houses(name));
                let quantifier = if houses.is_single() { Quantifier::Some } else { Quantifier::Every };
                Condition::Houses(quantifier, Box::new(houses), Box::new(Property::Among(among)))
            }
            Said::After(horizon, inner) => {
                let help = "only a rule `when choosing a move` can look ahead, and only once";
                self.need(self.scope.may_look_ahead, &horizon.span, help);
                let scope = Scope { place: "inside another look ahead", ..Scope::at(Moment::MoveEnds) };
                Condition::After(**horizon, Box::new(self.within(scope, |this| this.condition(inner))))
            }
            Said::Before(words, inner) => {
                self.need(self.scope.may_look_back, words, "it looks back from a later moment of the move");
                let scope = Scope {
                    has_house: false,
                    has_each: true,
                    may_reach: true,
                    ..Scope::setting("before the move", true)
                };
                Condition::Before(Box::new(self.within(scope, |this| this.condition(inner))))
            }
            Said::Sowing(direction) => {
                self.need_move(span);
                self.doubt_direction(span);
                Condition::Sowing(*direction)
            }
            Said::SeedInStore(whose) => {
                self.need_move(span);
                self.doubt_too_early(span);
                Condition::SeedInStore(self.player(whose))
            }
            Said::Number(number, counts) => {
                let (value, counts) = (self.number(number), self.counts(counts));
                self.doubt_tie(&value, &counts, &number.span);
                Condition::Number(Box::new(value), Box::new(counts))
            }
            Said::Houses { quantifier, houses, property, says_are_not, is_loose } => {
                if *is_loose {
                    self.doubt_plural(span);
                }
                if *says_are_not {
                    let error = Diagnostic::error(
                        Code::Ambiguous,
                        "`are not` could mean none of them, or not all of them",
                    );
                    let help =
                        "write `no house is ...` for none of them, or `a house is not ...` for at least one";
                    self.report(error.label(span, "which is meant?").help(help));
                }
                let test = Condition::Houses(
                    *quantifier,
                    Box::new(self.houses(houses)),
                    Box::new(self.property(property)),
                );
                if let tree::Houses::This = **houses {
                    self.tests_of_the_house.push((test.clone(), span.clone()));
                }
                test
            }
            Said::SamePlayer(one, other) => Condition::SamePlayer(self.player(one), self.player(other)),
            Said::HasMove(player) => {
                let help = "that would need the legal moves in order to find them; count houses instead";
                self.need(self.scope.may_ask_for_moves, span, help);
                Condition::HasMove(self.player(player))
            }
            Said::Named(name) if self.meaning(name).is_none() => self.flag(name),
            Said::Named(name) => {
                let resolve = |this: &mut Self, meaning: &Meaning| match meaning {
                    Meaning::Condition(condition) => Some(this.condition(condition)),
                    Meaning::Opening(moves) => {
                        let counts = Box::new(Counts::OrFewer(this.number(moves)));
                        Some(Condition::Number(Box::new(Number::Fact(Fact::MoveNumber)), counts))
                    }
                    Meaning::Number(_) | Meaning::Counts(_) | Meaning::Houses(_) | Meaning::Actions(_) => {
                        None
                    }
                };
                let condition = self.expand(name, "a condition", resolve).unwrap_or(Condition::ALWAYS);
                self.note_term(name, Term::Test(condition.clone()));
                condition
            }
        }
    }

    fn flag(&mut self, name: &tree::Word) -> Condition {
        let written = name.span.text();
        match self.option(name) {
            Some(Value::Flag(_)) if self.leaves_flags_open => {
                let unknown = CounterUse { name: written.to_lowercase(), of: None };
                Condition::Number(Box::new(Number::Counter(unknown)), Box::new(Counts::Odd))
            }
            Some(Value::Flag(flag)) => Condition::Constant(flag),
            Some(Value::Number(_)) => {
                let error = Diagnostic::error(
                    Code::OptionValue,
                    format!("`{written}` is a number, not true or false"),
                );
                let error = error.label(&name.span, "a condition is needed");
                self.report(error.help(format!("compare it: `{written} is 1`")));
                Condition::ALWAYS
            }
            None => Condition::ALWAYS,
        }
    }
}
