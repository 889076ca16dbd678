//! Lowered expressions, and the constructors that keep them small.

use super::{HouseSet, Slot, plane};
use crate::rules::{Direction, Fact, Horizon, Operator, Relation, Seat, clamped, join};

/// One slot, or `NOWHERE`.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    This,
    Origin,
    Base,
    Chosen,
    It,
    Fixed(Slot),
    Related(Relation, Box<Spot>),
    /// The first house of a set.
    First(Box<Set>),
}

/// A set of counts: a bit for each below 64, and for the larger ones a bit by remainder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountSet(pub [u64; 2]);

impl CountSet {
    pub const ALL: CountSet = CountSet([u64::MAX; 2]);
    pub const NONE: CountSet = CountSet([0; 2]);
    pub const ZERO: CountSet = CountSet([1, 0]);
    pub const SOME: CountSet = CountSet([!1, u64::MAX]);

    #[inline]
    pub fn has(&self, count: u16) -> bool {
        self.0[usize::from(count >= 64)] >> (count & 63) & 1 == 1
    }

    /// The count, if there is just one.
    pub fn only(self) -> Option<u16> {
        (self.0[1] == 0 && self.0[0].is_power_of_two()).then(|| self.0[0].ilog2() as u16)
    }

    pub fn zip(self, other: CountSet, combine: fn(u64, u64) -> u64) -> CountSet {
        CountSet([0, 1].map(|word| combine(self.0[word], other.0[word])))
    }
}

/// The houses that pass some fixed tests, each house by itself. Most sets in real rules are one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    pub within: HouseSet,
    /// Planes that a house must be in, and must not be in, as bits. `counts` stands for `OCCUPIED`.
    pub with: u16,
    pub without: u16,
    pub counts: CountSet,
}

impl Filter {
    pub fn fixed(within: HouseSet) -> Self {
        Self { within, with: 0, without: 0, counts: CountSet::ALL }
    }

    pub fn has_planes(&self) -> bool {
        self.with | self.without != 0
    }

    pub fn and(self, other: Filter) -> Filter {
        Filter {
            within: self.within & other.within,
            with: self.with | other.with,
            without: self.without | other.without,
            counts: self.counts.zip(other.counts, |one, other| one & other),
        }
    }

    /// The other houses of the board, if a filter can say which they are.
    fn complement(self, board: HouseSet) -> Option<Filter> {
        let (all, planes) = (Filter::fixed(board), (self.with | self.without).count_ones());
        match (self.within == board, planes, self.counts == CountSet::ALL) {
            (_, 0, true) => Some(Filter::fixed(board - self.within)),
            (true, 0, false) => Some(Filter { counts: self.counts.zip(self.counts, |word, _| !word), ..all }),
            (true, 1, true) if self.with != self.without => {
                Some(Filter { with: self.without, without: self.with, ..all })
            }
            _ => None,
        }
    }

    /// The houses that pass, leaving counts aside.
    #[inline]
    pub fn by_planes(&self, planes: &[HouseSet; plane::COUNT]) -> HouseSet {
        let (mut houses, mut bits) = (self.within, self.with | self.without);
        while bits != 0 {
            let plane = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            if self.with >> plane & 1 == 1 {
                houses &= planes[plane];
            }
            if self.without >> plane & 1 == 1 {
                houses -= planes[plane];
            }
        }
        houses
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Set {
    Filter(Filter),
    One(Spot),
    /// The houses of the first that are in the second.
    And(Box<[Set; 2]>),
    Or(Box<[Set; 2]>),
    Minus(Box<[Set; 2]>),
    Holding(Box<Test>),
    InPosition(Box<Test>),
    Where(Box<Cond>),
    /// Every house if the condition holds, and else none.
    When(Box<Cond>),
    Related(Relation, Box<Set>),
    Chain {
        backwards: bool,
        from: Spot,
        through: Box<Set>,
    },
    End {
        last: bool,
        count: Box<Num>,
        of: Box<Set>,
    },
    /// The first or last few of a chain, in its own order.
    ChainEnd {
        last: bool,
        count: Box<Num>,
        backwards: bool,
        from: Spot,
        through: Box<Set>,
    },
    /// Round the board in house order from one house, or against it.
    Run {
        count: Box<Num>,
        from: Slot,
        backwards: bool,
    },
    ByPlayer(Who, Box<[Set]>),
}

impl Set {
    pub fn fixed(houses: HouseSet) -> Set {
        Set::Filter(Filter::fixed(houses))
    }

    pub fn as_fixed(&self) -> Option<HouseSet> {
        match self {
            Set::Filter(filter) if *filter == Filter::fixed(filter.within) => Some(filter.within),
            _ => None,
        }
    }

    /// Filters are gathered at the front, where shortcuts look for them.
    pub fn and(self, other: Set) -> Set {
        match (self, other) {
            (Set::Filter(one), Set::Filter(other)) => Set::Filter(one.and(other)),
            (Set::And(parts), filter @ Set::Filter(_)) | (filter @ Set::Filter(_), Set::And(parts)) => {
                let [first, second] = *parts;
                Set::And(Box::new([first.and(filter), second]))
            }
            (other, filter @ Set::Filter(_)) => Set::And(Box::new([filter, other])),
            (one, other) => Set::And(Box::new([one, other])),
        }
    }

    pub fn or(self, other: Set) -> Set {
        match (self.as_fixed(), other.as_fixed()) {
            (Some(one), Some(other)) => Set::fixed(one | other),
            (Some(HouseSet::NONE), _) => other,
            _ => Set::Or(Box::new([self, other])),
        }
    }

    pub fn complement(self, board: HouseSet) -> Set {
        match &self {
            Set::Filter(filter) if let Some(others) = filter.complement(board) => Set::Filter(others),
            _ => Set::Minus(Box::new([Set::fixed(board), self])),
        }
    }
}

/// A test of a number.
#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Between(Num, Num),
    OneOf(Num, Vec<i32>),
    /// Divided by the first, it leaves the second.
    Leaves(Num, i32),
}

impl Test {
    /// `values` are those of the one or two numbers in the test.
    #[inline(always)]
    pub fn admits<T: Into<i128>>(&self, values: [T; 2], number: T) -> bool {
        let (values, number) = (values.map(T::into), number.into());
        match self {
            Test::Between(..) => values[0] <= number && number <= values[1],
            Test::OneOf(_, others) => number == values[0] || others.contains(&clamped(number)),
            Test::Leaves(Num::Constant(2), remainder) => number & 1 == (*remainder).into(),
            Test::Leaves(_, remainder) => {
                number.checked_rem_euclid(values[0]).unwrap_or(number) == (*remainder).into()
            }
        }
    }

    pub fn constants(&self) -> Option<[i32; 2]> {
        match self {
            Test::Between(Num::Constant(low), Num::Constant(high)) => Some([*low, *high]),
            Test::OneOf(Num::Constant(only), _) | Test::Leaves(Num::Constant(only), _) => Some([*only, 0]),
            _ => None,
        }
    }

    /// The counts that pass, if a [`CountSet`] can say exactly which they are.
    pub fn as_counts(&self) -> Option<CountSet> {
        let values = self.constants()?;
        let is_regular = match self {
            Test::Between(..) => values[0] <= 64 && (values[1] < 64 || values[1] == i32::MAX),
            Test::OneOf(_, others) => others.iter().chain(&values).all(|&count| count < 64),
            Test::Leaves(..) => values[0] > 0 && 64 % values[0] == 0,
        };
        let word =
            |from: i32| (0..64).fold(0, |word, bit| word | u64::from(self.admits(values, from + bit)) << bit);
        is_regular.then(|| CountSet([word(0), word(64)]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Num {
    Constant(i32),
    /// The seeds in a store or a reserve.
    Slot(Slot),
    Fact(Fact),
    /// How many times this position has come up.
    Repetitions,
    SeedsAt(Spot),
    SeedsIn(Box<Set>),
    Count(Box<Set>),
    Position(Spot),
    RoundsWon(Seat),
    Counter(usize),
    Arithmetic(Operator, Box<[Num; 2]>),
    /// Zero for nobody.
    ByPlayer(Who, Box<[Num]>),
}

impl Num {
    pub fn arithmetic(operator: Operator, left: Num, right: Num) -> Num {
        match (left, right) {
            (Num::Constant(left), Num::Constant(right)) if let Some(folded) = operator.fold(left, right) => {
                Num::Constant(folded)
            }
            (left, right) => Num::Arithmetic(operator, Box::new([left, right])),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    Is(Option<Seat>),
    Owner(Spot),
    Claimant(Spot),
    Capturer,
    LastMover,
    Starter,
    Leader,
    Trailer,
    Chosen,
    Winner,
    OpponentOf(Box<Who>),
}

impl Who {
    pub fn same_as(self, other: Who) -> Cond {
        match (self, other) {
            (Who::Is(one), Who::Is(other)) => Cond::Constant(one == other),
            (one, other) => Cond::SamePlayer(one, other),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cond {
    Constant(bool),
    Not(Box<Cond>),
    All(Vec<Cond>),
    Any(Vec<Cond>),
    In(Spot, Set),
    /// The set has a house in it.
    Exists(Set),
    Between(Num, i32, i32),
    Test(Num, Box<Test>),
    /// The latest seed fell in this slot.
    At(Slot),
    SamePlayer(Who, Who),
    /// Within a move, the rules that look ahead are left out, or looking would never end.
    HasMove {
        who: Who,
        looks_ahead: bool,
    },
    Sowing(Direction),
    IsOut(Who),
    /// By its index among the board's words.
    Answered(u8),
    After(Horizon, Box<Cond>),
    /// One of the side's memories.
    Before(usize),
}

impl Cond {
    pub const ALWAYS: Cond = Cond::Constant(true);

    pub fn negated(self) -> Cond {
        match self {
            Cond::Constant(value) => Cond::Constant(!value),
            Cond::Not(inner) => *inner,
            other => Cond::Not(Box::new(other)),
        }
    }

    /// Tests of "the house" by filters become one, and come first.
    pub fn all(parts: impl IntoIterator<Item = Cond>) -> Cond {
        let flat =
            parts.into_iter().flat_map(|part| if let Cond::All(inner) = part { inner } else { vec![part] });
        let (mut filter, mut rest): (Option<Filter>, _) = (None, Vec::new());
        for part in flat {
            match part {
                Cond::In(Spot::This, Set::Filter(more)) => {
                    filter = Some(filter.map_or(more, |filter| filter.and(more)))
                }
                other => rest.push(other),
            }
        }
        let first = filter.map(|filter| Cond::In(Spot::This, Set::Filter(filter)));
        join(first.into_iter().chain(rest).collect(), Cond::Constant, true, Cond::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Cond>) -> Cond {
        let flat =
            parts.into_iter().flat_map(|part| if let Cond::Any(inner) = part { inner } else { vec![part] });
        join(flat.collect(), Cond::Constant, false, Cond::Any)
    }

    /// Whether a house is in a set, taken apart into the tests that need no whole set.
    pub fn is_in(spot: Spot, set: Set) -> Cond {
        match set {
            Set::And(parts) => Cond::all(parts.map(|part| Cond::is_in(spot.clone(), part))),
            // Facing and matching are their own inverses.
            Set::Related(relation @ (Relation::Facing | Relation::Matching), of) => {
                Cond::is_in(Spot::Related(relation, Box::new(spot)), *of)
            }
            set if set.as_fixed() == Some(HouseSet::NONE) => Cond::Constant(false),
            set => Cond::In(spot, set),
        }
    }

    /// The houses, if all that this says is that some fixed ones are empty.
    #[inline]
    pub fn as_emptied(&self) -> Option<HouseSet> {
        let Cond::Not(inner) = self else { return None };
        let Cond::Exists(Set::Filter(filter)) = &**inner else { return None };
        (filter.counts == CountSet::SOME && !filter.has_planes()).then_some(filter.within)
    }

    /// Whether this is the condition that makes a seed a passing seed.
    pub fn is_passing(&self) -> bool {
        *self == Cond::Between(Num::Fact(Fact::SeedsInHand), 1, i32::MAX)
    }

    pub fn conjuncts(&self) -> &[Cond] {
        match self {
            Cond::All(parts) => parts,
            Cond::Constant(true) => &[],
            other => std::slice::from_ref(other),
        }
    }
}
