//! The four kinds of thing that a rule can speak of: players, houses, numbers and conditions.

use serde::Serialize;

use super::{Direction, House, Row, Seat};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    Mover,
    Opponent,
    Nobody,
    /// Of each house in a capture or a claim; elsewhere, of the house.
    Owner,
    Claimant,
    /// Whoever captured last.
    Capturer,
    LastMover,
    /// Whoever began this round.
    Starter,
    /// Whoever has the higher score now; nobody if they are level.
    Leader,
    Trailer,
    /// Of the latest round to have ended; nobody if it was drawn.
    Winner,
    Loser,
    /// Each seat in turn. An action is done for each; a test holds if it does for any.
    Each,
    /// The one for whom the rule's `either player` holds. The rule is tried once for each seat.
    That,
    /// The answer to `chooses a player`.
    Chosen,
    /// Only as the one who chooses.
    Chance,
    /// The next seat round the table.
    OpponentOf(Box<Who>),
    #[serde(untagged)]
    Seat(Seat),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Houses {
    /// "The house": the one being chosen, lifted or sown into.
    This,
    /// Where the move began.
    Origin,
    /// Where the lap began.
    Base,
    Chosen,
    /// The house that a `where` is testing.
    It,
    Named(Vec<House>),
    /// Every house with all of these properties.
    All(Vec<Property>),
    Related(Relation, Box<Houses>),
    /// From a house along the path, for as long as each house is one of `through`.
    Chain {
        backwards: bool,
        from: Box<Houses>,
        through: Box<Houses>,
    },
    /// The first or last few: along a chain, and otherwise in house order.
    End {
        last: bool,
        count: Box<Number>,
        of: Box<Houses>,
    },
    /// So many houses round the board from one end of a player's side.
    Run {
        count: Box<Number>,
        side: Who,
        from_right: bool,
    },
    Union(Vec<Houses>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// The next open house on the mover's path, the way the sowing goes.
    After,
    Before,
    Facing,
    Behind,
    InFront,
    /// With the same name on the other side.
    Matching,
    /// In the same column, the house itself included.
    InLine,
    /// Where the house's seeds would end, sown this way or else the way the sowing goes.
    Reached(Option<Direction>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    Empty,
    Occupied,
    Holding(Counts),
    OwnedBy(Who),
    OnSide(Who),
    Claimed,
    ClaimedBy(Who),
    Closed,
    Marked(String),
    /// A seed of this move has fallen in it.
    Sown,
    InRow(Row),
    InPosition(Counts),
    Among(Houses),
    Where(Condition),
    Not(Box<Property>),
}

/// A test of a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Counts<N = Number> {
    OneOf(Vec<N>),
    Between(N, N),
    OrMore(N),
    OrFewer(N),
    MoreThan(N),
    FewerThan(N),
    Even,
    Odd,
    MultipleOf(N),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "`NumberOf` is the language's `the number of`")]
pub enum Number {
    /// The seeds that the game starts with.
    AllSeeds,
    /// Half of those, rounded down.
    HalfSeeds,
    Fact(Fact),
    SeedsIn(Box<Houses>),
    NumberOf(Box<Houses>),
    PositionOf(Box<Houses>),
    Store(Who),
    Reserve(Who),
    Score(Who),
    RoundsWon(Who),
    Counter(CounterUse),
    Arithmetic(Operator, Box<Number>, Box<Number>),
    #[serde(untagged)]
    Constant(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// On the board and in hand.
    SeedsInPlay,
    SeedsInHand,
    /// For the first lap of this move.
    SeedsLifted,
    /// In hand when this lap began.
    SeedsSown,
    /// By anyone, during this move.
    SeedsCaptured,
    /// Counted from 1 in each round.
    MoveNumber,
    LapNumber,
    RoundNumber,
    /// Since a seed last left the board, or since the round began.
    MovesSinceCapture,
    /// The answer to `chooses a number`.
    ChosenNumber,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CounterUse {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<Who>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Smaller,
    Larger,
}

impl Operator {
    /// Division rounds down, and by zero gives zero. The checker refuses sums that could overflow.
    pub fn exact(self, left: i128, right: i128) -> i128 {
        match self {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Operator::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Operator::Smaller => left.min(right),
            Operator::Larger => left.max(right),
        }
    }

    /// The result as a constant, if it fits one. The ends of an `i32` stand for "no bound", so they do not.
    pub fn fold(self, left: i32, right: i32) -> Option<i32> {
        let result = i32::try_from(self.exact(left.into(), right.into())).ok();
        result.filter(|result| ![i32::MIN, i32::MAX].contains(result))
    }
}

/// The nearest `i32`, which compares with any constant as the number itself does.
#[inline]
pub fn clamped(number: i128) -> i32 {
    number.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Number(Box<Number>, Box<Counts>),
    Houses(Quantifier, Box<Houses>, Box<Property>),
    SamePlayer(Who, Who),
    HasMove(Who),
    /// They have lost, and the others play on.
    IsOut(Who),
    /// The latest `chooses between` was answered with this word.
    Answered(String),
    Sowing(Direction),
    /// The latest seed fell in this player's store.
    SeedInStore(Who),
    /// Holds in the position that the move being chosen would reach. False for an endless relay.
    After(Horizon, Box<Condition>),
    /// Held when this move began.
    Before(Box<Condition>),
    #[serde(untagged)]
    Constant(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantifier {
    /// At least one; so any test of a house that is not there fails.
    Some,
    Every,
    No,
}

/// How far a move is played to see what it would leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Horizon {
    /// Until its first last seed has fallen, before any rule for that seed.
    FirstLap,
    /// Through the rules for the end of the move.
    Move,
}

impl Condition {
    pub const ALWAYS: Condition = Condition::Constant(true);

    pub fn is_always(&self) -> bool {
        *self == Condition::ALWAYS
    }

    /// What makes a seed a passing seed.
    pub fn is_passing_seed() -> Condition {
        Condition::Number(
            Box::new(Number::Fact(Fact::SeedsInHand)),
            Box::new(Counts::MoreThan(Number::Constant(0))),
        )
    }

    /// The parts that must all hold.
    pub fn conjuncts(&self) -> Vec<&Condition> {
        if let Condition::And(parts) = self {
            return parts.iter().flat_map(Condition::conjuncts).collect();
        }
        if self.is_always() { Vec::new() } else { vec![self] }
    }

    pub fn negated(self) -> Condition {
        if let Condition::Constant(value) = self {
            Condition::Constant(!value)
        } else {
            Condition::Not(Box::new(self))
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
        let parts: Vec<_> = parts.into_iter().collect();
        join(
            parts.iter().flat_map(Condition::conjuncts).cloned().collect(),
            Condition::Constant,
            true,
            Condition::And,
        )
    }

    pub fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
        join(parts.into_iter().collect(), Condition::Constant, false, Condition::Or)
    }
}

/// Joins conditions by `and` or `or`, with constants worked in. `neutral` is the one that changes nothing.
pub fn join<T: PartialEq>(
    mut parts: Vec<T>,
    constant: fn(bool) -> T,
    neutral: bool,
    joined: fn(Vec<T>) -> T,
) -> T {
    parts.retain(|part| *part != constant(neutral));
    match parts.len() {
        _ if parts.contains(&constant(!neutral)) => constant(!neutral),
        0 => constant(neutral),
        1 => parts.remove(0),
        _ => joined(parts),
    }
}

impl Who {
    pub fn opponent(self) -> Who {
        if self == Who::Mover {
            return Who::Opponent;
        }
        if self == Who::Opponent { Who::Mover } else { Who::OpponentOf(Box::new(self)) }
    }
}

impl Houses {
    /// Whether this names one house at most.
    pub fn is_single(&self) -> bool {
        match self {
            Houses::This | Houses::Origin | Houses::Base | Houses::Chosen | Houses::It => true,
            Houses::Named(houses) => houses.len() == 1,
            Houses::Related(relation, of) => *relation != Relation::InLine && of.is_single(),
            Houses::End { count, .. } => **count == Number::Constant(1),
            Houses::All(_) | Houses::Chain { .. } | Houses::Run { .. } | Houses::Union(_) => false,
        }
    }
}

impl<N> Counts<N> {
    pub fn map<'a, M>(&'a self, mut number: impl FnMut(&'a N) -> M) -> Counts<M> {
        match self {
            Counts::OneOf(numbers) => Counts::OneOf(numbers.iter().map(number).collect()),
            Counts::Between(low, high) => Counts::Between(number(low), number(high)),
            Counts::OrMore(low) => Counts::OrMore(number(low)),
            Counts::OrFewer(high) => Counts::OrFewer(number(high)),
            Counts::MoreThan(low) => Counts::MoreThan(number(low)),
            Counts::FewerThan(high) => Counts::FewerThan(number(high)),
            Counts::Even => Counts::Even,
            Counts::Odd => Counts::Odd,
            Counts::MultipleOf(step) => Counts::MultipleOf(number(step)),
        }
    }
}

impl Counts {
    /// Whether `count` passes, given a way to work out the numbers in the test.
    pub fn admits(&self, count: i32, value: impl Fn(&Number) -> i32) -> bool {
        match self {
            Counts::OneOf(numbers) => numbers.iter().any(|number| value(number) == count),
            Counts::Between(low, high) => (value(low)..=value(high)).contains(&count),
            Counts::OrMore(low) => count >= value(low),
            Counts::OrFewer(high) => count <= value(high),
            Counts::MoreThan(low) => count > value(low),
            Counts::FewerThan(high) => count < value(high),
            Counts::Even => count % 2 == 0,
            Counts::Odd => count % 2 != 0,
            Counts::MultipleOf(step) => count.checked_rem(value(step)).unwrap_or(count) == 0,
        }
    }
}

impl Number {
    pub fn constant(&self) -> Option<i32> {
        if let Number::Constant(value) = self { Some(*value) } else { None }
    }
}
