//! Reads numbers, tests of numbers, and players.

use std::ops::RangeInclusive;

use super::reader::{Reader, name_of};
use crate::{
    diagnostic::{Code, Diagnostic},
    limits,
    rules::*,
    syntax::{Kind, Node},
};

const IN_A_MOVE: &str = "this belongs in a rule for a moment of the move, such as `when the move ends`";

impl Reader<'_> {
    pub fn number(&mut self, node: &Node) -> Number {
        match node.kind {
            Kind::integer => Number::Constant(self.integer(node)),
            Kind::option_use => match self.option(node) {
                Some(Value::Number(number)) => Number::Constant(number),
                Some(Value::Flag(_)) => {
                    let message = format!("`{}` is true or false, not a number", node.text());
                    let error =
                        Diagnostic::error(Code::OptionValue, message).label(&node.span, "a number is needed");
                    self.report(error.help(format!("use it as a condition: `if {}`", node.text())));
                    Number::AllSeeds
                }
                None => Number::AllSeeds,
            },
            Kind::quantity => self.quantity(node),
            _ => {
                let mut value = self.number(&node.children[0]);
                for pair in node.children[1..].chunks_exact(2) {
                    let operator = match pair[0].kind {
                        Kind::plus => Operator::Add,
                        Kind::minus => Operator::Subtract,
                        Kind::multiply => Operator::Multiply,
                        Kind::divide => Operator::Divide,
                        _ => Operator::Remainder,
                    };
                    let right = self.number(&pair[1]);
                    if matches!(operator, Operator::Divide | Operator::Remainder)
                        && right.constant() == Some(0)
                    {
                        self.bad_number(&pair[1], "this divides by zero".to_owned(), "divide by 1 or more");
                    }
                    value = arithmetic(operator, value, right);
                }
                value
            }
        }
    }

    pub fn integer(&mut self, node: &Node) -> i32 {
        node.text().parse().ok().filter(|&number| number <= limits::NUMBER).unwrap_or_else(|| {
            let error = Diagnostic::error(
                Code::Limit,
                format!("this number is above the limit of {}", limits::NUMBER),
            );
            self.report(error.label(&node.span, "too large").help("use a smaller number"));
            2
        })
    }

    fn quantity(&mut self, node: &Node) -> Number {
        let first = &node.children[0];
        match first.kind {
            Kind::Half => return Number::HalfSeeds,
            Kind::All => return Number::AllSeeds,
            Kind::counter_use => return Number::Counter(self.counter(first)),
            Kind::whose if node.has(Kind::Store) => return Number::Store(self.player(first)),
            Kind::whose if node.has(Kind::Won) => return Number::RoundsWon(self.player(first)),
            Kind::whose => {
                self.need(self.context.has_score, &node.span, "count stores and houses instead");
                return Number::Score(self.player(first));
            }
            Kind::The => {}
            _ => return self.number(first),
        }
        if let Some(houses) = node.find(Kind::houses) {
            return match node.children[1].kind {
                Kind::Seeds => Number::SeedsIn(Box::new(self.houses(houses))),
                Kind::Number => Number::NumberOf(Box::new(self.houses(houses))),
                _ => Number::PositionOf(Box::new(self.one_house(houses))),
            };
        }
        let sides: Vec<_> = node.all(Kind::number).map(|side| self.number(side)).collect();
        if let Ok([left, right]) = <[Number; 2]>::try_from(sides) {
            return arithmetic(
                if node.has(Kind::Smaller) { Operator::Smaller } else { Operator::Larger },
                left,
                right,
            );
        }
        let facts = [
            (Kind::Lifted, Fact::SeedsLifted, true),
            (Kind::Sown, Fact::SeedsSown, true),
            (Kind::Captured, Fact::SeedsCaptured, true),
            (Kind::Hand, Fact::SeedsInHand, true),
            (Kind::Lap, Fact::LapNumber, true),
            (Kind::Move, Fact::MoveNumber, false),
            (Kind::Round, Fact::RoundNumber, false),
            (Kind::Since, Fact::MovesSinceCapture, false),
        ];
        let found = facts.into_iter().find(|(word, ..)| node.has(*word));
        let (_, fact, is_of_move) = found.unwrap_or((Kind::Play, Fact::SeedsInPlay, false));
        self.need(self.context.has_move || !is_of_move, &node.span, IN_A_MOVE);
        Number::Fact(fact)
    }

    /// A number that must be known before play, and in range. `what` says what it counts.
    pub fn constant(&mut self, node: &Node, range: RangeInclusive<i32>, what: &str) -> Option<i32> {
        let mistakes = self.diagnostics.len();
        let value = self.number(node).constant();
        let help = format!("give a number from {} to {}", range.start(), range.end());
        match value {
            _ if self.diagnostics.len() > mistakes || value.is_none() && self.has_gaps() => {}
            Some(value) if range.contains(&value) => return Some(value),
            Some(value) => self.bad_number(node, format!("there cannot be {value} {what}"), &help),
            None => {
                let message = format!("the number of {what} must be known before play");
                self.bad_number(node, message, "use plain numbers and options here");
            }
        }
        None
    }

    fn bad_number(&mut self, node: &Node, message: String, help: &str) {
        let error = Diagnostic::error(Code::BadNumber, message).label(&node.span, "this number").help(help);
        self.report(self.with_options(error, node));
    }

    /// Points as well at the lines that gave the options in `node` their values.
    pub fn with_options(&self, mut error: Diagnostic, node: &Node) -> Diagnostic {
        let used: Vec<_> = node
            .descendants()
            .into_iter()
            .filter(|part| part.kind == Kind::option_use)
            .map(name_of)
            .collect();
        for option in self.options.iter().filter(|option| used.contains(&option.name)) {
            let lines = self.documents.iter().flat_map(|file| &file.statements).map(|line| &line.head);
            let set =
                lines.rev().find(|line| line.kind == Kind::set && name_of(&line.children[1]) == option.name);
            let (place, how) = match set {
                _ if option.value != option.default => (&option.span, ", by --set"),
                Some(line) => (&line.span, ""),
                None => (&option.span, ""),
            };
            error = error.label(place, format!("`{}` is {}{how}", option.name, option.value));
        }
        error
    }

    pub fn counts(&mut self, node: &Node) -> Counts {
        let is_number = |part: &&Node| matches!(part.kind, Kind::number | Kind::integer | Kind::option_use);
        let numbers: Vec<_> = node.children.iter().filter(is_number).map(|part| self.number(part)).collect();
        let Some(first) = numbers.first().cloned() else {
            return if node.has(Kind::Even) { Counts::Even } else { Counts::Odd };
        };
        match node.form() {
            Kind::A => Counts::MultipleOf(first),
            Kind::More => Counts::MoreThan(first),
            Kind::Fewer => Counts::FewerThan(first),
            _ if node.has(Kind::More) => Counts::OrMore(first),
            _ if node.has(Kind::Fewer) => Counts::OrFewer(first),
            _ if node.has(Kind::To) => Counts::Between(first, numbers[1].clone()),
            _ => Counts::OneOf(numbers),
        }
    }

    pub fn counter(&mut self, node: &Node) -> CounterUse {
        let name_node = node.find(Kind::name).unwrap_or(node);
        let (name, of) = (name_of(name_node), node.find(Kind::whose).map(|whose| self.player(whose)));
        match self.counters.iter().find(|counter| counter.name == name) {
            None => {
                let known: Vec<_> = self.counters.iter().map(|counter| counter.name.clone()).collect();
                self.unknown(&name_node.span, "counter", &known);
            }
            Some(counter) if counter.for_each_player != of.is_some() => {
                let (message, help) = match of {
                    None => (
                        format!("each player has a counter `{name}`"),
                        format!("say whose: `mover's counter {name}`"),
                    ),
                    Some(_) => {
                        (format!("the players share the counter `{name}`"), format!("write `counter {name}`"))
                    }
                };
                let error = Diagnostic::error(Code::Ambiguous, message).label(&node.span, "used here");
                self.report(error.label(&counter.span, "declared here").help(help));
            }
            Some(_) => {}
        }
        CounterUse { name, of }
    }

    /// Reads a `player`, a `whose` or a `store`.
    pub fn player(&mut self, node: &Node) -> Who {
        let Some(person) = node.find(Kind::person) else {
            return if node.has(Kind::Their) { self.person(node) } else { self.player(&node.children[0]) };
        };
        let who = self.person(person);
        if node.has(Kind::Opponent) { Who::OpponentOf(Box::new(who)) } else { who }
    }

    fn person(&mut self, node: &Node) -> Who {
        let word = node.children.iter().map(|word| word.kind).find(|&word| word != Kind::The);
        let who = match word.unwrap_or(Kind::Nobody) {
            Kind::Mover => Who::Mover,
            Kind::Opponent => Who::Opponent,
            Kind::South => Who::South,
            Kind::North => Who::North,
            Kind::Owner => Who::Owner,
            Kind::Claimant => Who::Claimant,
            Kind::Capturer => Who::Capturer,
            Kind::Last => Who::LastMover,
            Kind::Starter => Who::Starter,
            Kind::Leader => Who::Leader,
            Kind::Trailer => Who::Trailer,
            Kind::Winner => Who::Winner,
            Kind::Loser => Who::Loser,
            Kind::Nobody => Who::Nobody,
            Kind::Either => Who::Each,
            _ => match self.context.each {
                Some(Player::South) => Who::South,
                Some(Player::North) => Who::North,
                None => Who::Each,
            },
        };
        let context = self.context;
        match who {
            Who::Owner | Who::Claimant => {
                let help =
                    "with no house at hand, it can only be the one who `captures`, `claims` or `owns` some";
                self.need(context.has_house || context.has_it, &node.span, help);
            }
            Who::Leader | Who::Trailer => self.need(context.has_score, &node.span, "name the player instead"),
            Who::Each => self.need(context.has_each, &node.span, "speak of the mover or the opponent"),
            _ => {}
        }
        who
    }

    pub fn need_move(&mut self, node: &Node) {
        self.need(self.context.has_move, &node.span, IN_A_MOVE);
    }
}

fn arithmetic(operator: Operator, left: Number, right: Number) -> Number {
    let folded = left.constant().zip(right.constant()).and_then(|(left, right)| operator.fold(left, right));
    folded.map_or_else(|| Number::Arithmetic(operator, Box::new(left), Box::new(right)), Number::Constant)
}
