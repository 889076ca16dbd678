//! Reads conditions.

use super::reader::{Context, Reader};
use crate::{
    diagnostic::{Code, Diagnostic},
    rules::*,
    syntax::{Kind, Node},
};

impl Reader<'_> {
    /// The `if` of a line, where it has one.
    pub fn guard(&mut self, line: &Node) -> Condition {
        line.find(Kind::guard).map_or(Condition::ALWAYS, |guard| self.condition(&guard.children[1]))
    }

    pub fn condition(&mut self, node: &Node) -> Condition {
        if node.kind == Kind::clause {
            return self.clause(node);
        }
        let parts = node.children.iter().step_by(2).map(|part| self.condition(part)).collect();
        if node.kind == Kind::conjunction { all(parts) } else { any(parts) }
    }

    fn clause(&mut self, node: &Node) -> Condition {
        let (first, last) = (&node.children[0], &node.children[node.children.len() - 1]);
        let negate = |condition| if node.has(Kind::Not) { not(condition) } else { condition };
        match first.kind {
            Kind::Not => not(self.condition(last)),
            Kind::After | Kind::Before => self.other_time(node, last),
            Kind::condition => self.condition(first),
            _ if self.context.each.is_none() && says_each_player(node) => all(Player::BOTH
                .map(|player| {
                    self.within(Context { each: Some(player), ..self.context }, |reader| reader.clause(node))
                })
                .into()),
            Kind::Sowing => {
                self.need_move(node);
                Condition::Sowing(direction(last))
            }
            Kind::The => {
                self.need_move(node);
                Condition::SeedInStore(self.player(last))
            }
            Kind::number => {
                negate(Condition::Number(Box::new(self.number(first)), Box::new(self.counts(last))))
            }
            Kind::player if node.has(Kind::Has) => {
                let help = "that would need the legal moves in order to find them; count houses instead";
                self.need(self.context.may_ask_for_moves, &node.span, help);
                let has_move = Condition::HasMove(self.player(first));
                if node.has(Kind::No) { not(has_move) } else { has_move }
            }
            Kind::player => negate(Condition::SamePlayer(self.player(first), self.player(last))),
            Kind::option_use => match self.option(first) {
                Some(Value::Flag(_)) if self.leaves_flags_open => {
                    let unknown = CounterUse { name: first.text().to_lowercase(), of: None };
                    Condition::Number(Box::new(Number::Counter(unknown)), Box::new(Counts::Odd))
                }
                Some(Value::Flag(flag)) => Condition::Constant(flag),
                Some(Value::Number(_)) => {
                    let message = format!("`{}` is a number, not true or false", first.text());
                    let error = Diagnostic::error(Code::OptionValue, message)
                        .label(&first.span, "a condition is needed");
                    self.report(error.help(format!("compare it: `{} is 1`", first.text())));
                    Condition::ALWAYS
                }
                None => Condition::ALWAYS,
            },
            _ => self.about_houses(node, last),
        }
    }

    fn other_time(&mut self, node: &Node, inner: &Node) -> Condition {
        let words = node
            .span
            .source
            .span(node.span.range.start..node.children[node.children.len() - 2].span.range.end);
        if node.form() == Kind::Before {
            self.need(self.context.may_look_back, &words, "it looks back from a later moment of the move");
            let context =
                Context { has_house: false, has_each: true, ..Context::setting("before the move", true) };
            return Condition::Before(Box::new(self.within(context, |reader| reader.condition(inner))));
        }
        self.need(
            self.context.may_look_ahead,
            &words,
            "only a rule `when choosing a move` can look ahead, and only once",
        );
        let context = Context { place: "inside another look ahead", ..Context::at(Moment::MoveEnds) };
        let horizon = if node.has(Kind::Lap) { Horizon::FirstLap } else { Horizon::Move };
        Condition::After(horizon, Box::new(self.within(context, |reader| reader.condition(inner))))
    }

    fn about_houses(&mut self, node: &Node, last: &Node) -> Condition {
        let subject = node.find(Kind::houses).unwrap_or(node);
        let quantifier = match node.form() {
            Kind::No => Quantifier::No,
            Kind::Every | Kind::Each => Quantifier::Every,
            _ if node.has(Kind::Are) => Quantifier::Every,
            _ => Quantifier::Some,
        };
        if node.has(Kind::Are) && node.has(Kind::Not) {
            let error =
                Diagnostic::error(Code::Ambiguous, "`are not` could mean none of them, or not all of them");
            let help = "write `no house is ...` for none of them, or `a house is not ...` for at least one";
            self.report(error.label(&node.span, "which is meant?").help(help));
        }
        let houses = self.houses(subject);
        let property = if last.kind == Kind::counts {
            Property::Holding(self.counts(last))
        } else {
            self.property(last)
        };
        let property = if node.has(Kind::Not) { Property::Not(Box::new(property)) } else { property };
        Condition::Houses(quantifier, Box::new(houses), Box::new(property))
    }
}

fn says_each_player(test: &Node) -> bool {
    test.descendants().iter().any(|part| part.kind == Kind::person && part.has(Kind::Each))
}

pub fn direction(node: &Node) -> Direction {
    if node.has(Kind::Clockwise) { Direction::Clockwise } else { Direction::Counterclockwise }
}

fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Constant(value) => Condition::Constant(!value),
        other => Condition::Not(Box::new(other)),
    }
}

/// All of the parts, with any that an option has settled worked in.
pub fn all(parts: Vec<Condition>) -> Condition {
    let flat = parts.iter().flat_map(Condition::conjuncts).cloned().collect();
    join(flat, true, Condition::And)
}

fn any(parts: Vec<Condition>) -> Condition {
    join(parts, false, Condition::Or)
}

fn join(mut parts: Vec<Condition>, neutral: bool, joined: fn(Vec<Condition>) -> Condition) -> Condition {
    parts.retain(|part| *part != Condition::Constant(neutral));
    match parts.len() {
        _ if parts.contains(&Condition::Constant(!neutral)) => Condition::Constant(!neutral),
        0 => Condition::Constant(neutral),
        1 => parts.remove(0),
        _ => joined(parts),
    }
}
