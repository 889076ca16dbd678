//! Lowers the expressions of checked rules, for one player as the mover.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{
    Cond, CountSet, Filter, HouseSet, Num, Set, Slot, Spot, Test, Who, counter_index, plane, track::Geometry,
};
use crate::{
    rules,
    rules::{
        Condition, CounterUse, Counts, Definition, House, Houses, Moment, Number, Operator, Part, Place,
        Property, Quantifier, Reads, Seat, Setting,
    },
};

pub struct Lowering<'a> {
    pub game: &'a Definition,
    pub geometry: &'a Geometry,
    pub mover: Seat,
    pub moment: Moment,
    /// The board is seen from North's side, so names stand for their mirror images and North is taken first.
    pub is_mirrored: bool,
    /// Whom "each player" stands for just now.
    pub each: Option<Seat>,
    /// And "that player".
    pub that: Option<Seat>,
    /// The house that "owner" and "claimant" refer to.
    pub subject: Spot,
    pub memories: Vec<Cond>,
    pub board: HouseSet,
    /// Planes that no rule changes are worked in as constants.
    live_planes: u16,
}

impl<'a> Lowering<'a> {
    pub fn new(game: &'a Definition, geometry: &'a Geometry, mover: Seat) -> Self {
        let live_planes = super::live_planes(game);
        let (board, moment) = (game.board.houses().collect(), Moment::BetweenMoves);
        Self {
            game,
            geometry,
            mover,
            moment,
            is_mirrored: false,
            each: None,
            that: None,
            subject: Spot::This,
            memories: Vec::new(),
            board,
            live_planes,
        }
    }

    pub fn store(&self, player: Seat) -> Slot {
        self.game.board.store(player)
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        self.game.board.seats.iter().copied()
    }

    /// In the order in which a rule for "each player" or "that player" takes them.
    pub fn in_turn(&self) -> Vec<Seat> {
        self.seats().map(|seat| self.seen(seat)).collect()
    }

    fn seen(&self, seat: Seat) -> Seat {
        if self.is_mirrored { seat.opponent() } else { seat }
    }

    fn named(&self, house: House) -> House {
        self.game.board.cell(house).matching.filter(|_| self.is_mirrored).unwrap_or(house)
    }

    pub fn who(&self, who: &rules::Who) -> Who {
        use rules::Who::*;
        let opponent = |who| {
            let Who::Is(player) = who else { return Who::OpponentOf(Box::new(who)) };
            Who::Is(player.map(|seat| self.game.board.after(seat, 1)))
        };
        match who {
            Mover => Who::Is(Some(self.mover)),
            Opponent => opponent(self.who(&Mover)),
            Seat(seat) => Who::Is(Some(self.seen(*seat))),
            Nobody => Who::Is(None),
            Each => Who::Is(self.each),
            That => Who::Is(self.that),
            Chosen => Who::Chosen,
            Chance => Who::Is(Some(rules::Seat::Chance)),
            Owner => Who::Owner(self.subject.clone()),
            Claimant => Who::Claimant(self.subject.clone()),
            Capturer => Who::Capturer,
            LastMover => Who::LastMover,
            Starter => Who::Starter,
            Leader => Who::Leader,
            Trailer => Who::Trailer,
            Winner => Who::Winner,
            Loser => opponent(Who::Winner),
            OpponentOf(who) => opponent(self.who(who)),
        }
    }

    /// Lowers something with "owner" and "claimant" referring to `it`.
    pub fn about_it<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.subject, Spot::It);
        let lowered = lower(self);
        self.subject = outer;
        lowered
    }

    fn set_by(&mut self, who: &rules::Who, mut set: impl FnMut(&mut Self, Seat) -> Set) -> Set {
        let who = self.who(who);
        let Who::Is(known) = who else {
            return Set::ByPlayer(who, self.seats().map(|seat| set(self, seat)).collect());
        };
        known.map_or(Set::fixed(HouseSet::NONE), |seat| set(self, seat))
    }

    fn number_by(&mut self, who: &rules::Who, mut number: impl FnMut(&mut Self, Seat) -> Num) -> Num {
        let who = self.who(who);
        let Who::Is(known) = who else {
            return Num::ByPlayer(who, self.seats().map(|seat| number(self, seat)).collect());
        };
        known.map_or(Num::Constant(0), |seat| number(self, seat))
    }

    fn those(&self, test: impl Fn(&rules::Cell) -> bool) -> Set {
        Set::fixed(self.game.board.houses().filter(|&house| test(self.game.board.cell(house))).collect())
    }

    pub fn plane(&self, plane: usize, is_in: bool) -> Set {
        let set = match plane {
            _ if self.live_planes >> plane & 1 == 1 => {
                Set::Filter(Filter { with: 1 << plane, ..Filter::fixed(self.board) })
            }
            _ => Set::fixed(super::starting_plane(&self.game.board, plane)),
        };
        if is_in { set } else { set.complement(self.board) }
    }

    /// The houses whose owner or claimant, as these planes hold it, is a seat.
    fn of_seat(&self, planes: [usize; 3], seat: Seat) -> Set {
        let sets = plane::of_seat(planes, Some(seat)).map(|(plane, is_in)| self.plane(plane, is_in));
        sets.into_iter().fold(Set::fixed(self.board), Set::and)
    }

    pub fn mark_plane(&self, name: &str) -> usize {
        plane::FIRST_MARK + self.game.marks.iter().position(|mark| mark.name == name).unwrap_or(0)
    }

    pub fn holding(&self, counts: CountSet) -> Set {
        Set::Filter(Filter { counts, ..Filter::fixed(self.board) })
    }

    pub fn spot(&mut self, houses: &Houses) -> Spot {
        match houses {
            Houses::This => Spot::This,
            Houses::Origin => Spot::Origin,
            Houses::Base => Spot::Base,
            Houses::Chosen => Spot::Chosen,
            Houses::It => Spot::It,
            Houses::Named(named) if named.len() == 1 => Spot::Fixed(self.named(named[0]).0),
            Houses::Related(relation, of) if houses.is_single() => {
                Spot::Related(*relation, Box::new(self.spot(of)))
            }
            Houses::Named(_)
            | Houses::Related(..)
            | Houses::All(_)
            | Houses::Chain { .. }
            | Houses::End { .. }
            | Houses::Run { .. }
            | Houses::Union(_) => Spot::First(Box::new(self.houses(houses))),
        }
    }

    pub fn houses(&mut self, houses: &Houses) -> Set {
        match houses {
            Houses::Named(named) => Set::fixed(named.iter().map(|&house| self.named(house)).collect()),
            Houses::All(properties) => {
                let parts: Vec<_> = properties.iter().map(|property| self.property(property)).collect();
                parts.into_iter().reduce(Set::and).unwrap_or(Set::fixed(self.board))
            }
            Houses::Related(relation, of) if !houses.is_single() => {
                let of = self.houses(of);
                match (of.as_fixed(), self.geometry.table(*relation)) {
                    (Some(fixed), Some(table)) => Set::fixed(
                        fixed.iter().map(|slot| table[usize::from(slot)]).collect::<HouseSet>() & self.board,
                    ),
                    _ => Set::Related(*relation, Box::new(of)),
                }
            }
            Houses::Chain { backwards, from, through } => Set::Chain {
                backwards: *backwards,
                from: self.spot(from),
                through: Box::new(self.houses(through)),
            },
            Houses::End { last, count, of } if let Houses::Chain { backwards, from, through } = &**of => {
                Set::ChainEnd {
                    last: *last,
                    count: Box::new(self.number(count)),
                    backwards: *backwards,
                    from: self.spot(from),
                    through: Box::new(self.houses(through)),
                }
            }
            Houses::End { last, count, of } => {
                Set::End { last: *last, count: Box::new(self.number(count)), of: Box::new(self.houses(of)) }
            }
            Houses::Run { count, side, from_right } => self.set_by(side, |lowering, player| {
                let from = lowering.game.board.end_of_side(player, *from_right);
                Set::Run { count: Box::new(lowering.number(count)), from, backwards: *from_right }
            }),
            Houses::Union(parts) => {
                parts.iter().fold(Set::fixed(HouseSet::NONE), |set, part| set.or(self.houses(part)))
            }
            Houses::This
            | Houses::Origin
            | Houses::Base
            | Houses::Chosen
            | Houses::It
            | Houses::Related(..) => Set::One(self.spot(houses)),
        }
    }

    pub fn property(&mut self, property: &Property) -> Set {
        match property {
            Property::Empty => self.holding(CountSet::ZERO),
            Property::Occupied => self.holding(CountSet::SOME),
            Property::Holding(counts) => {
                let test = self.test(counts);
                test.as_counts().map_or(Set::Holding(Box::new(test)), |counts| self.holding(counts))
            }
            Property::OwnedBy(who) => self.set_by(who, |this, player| this.of_seat(plane::OWNER, player)),
            Property::OnSide(who) => {
                self.set_by(who, |this, player| this.those(|cell| cell.side == Some(player)))
            }
            Property::Claimed => self.plane(plane::CLAIMED, true),
            Property::ClaimedBy(who) => self.set_by(who, |this, player| {
                this.plane(plane::CLAIMED, true).and(this.of_seat(plane::CLAIMANT, player))
            }),
            Property::Closed => self.plane(plane::CLOSED, true),
            Property::Marked(name) => self.plane(self.mark_plane(name), true),
            Property::Sown => self.plane(plane::SOWN, true),
            Property::InRow(row) => self.those(|cell| cell.rows.contains(row)),
            Property::InPosition(counts) => match self.test(counts) {
                test if let Some(values) = test.constants() => {
                    self.those(|cell| test.admits(values, cell.position as i32))
                }
                test => Set::InPosition(Box::new(test)),
            },
            Property::Among(houses) => self.houses(houses),
            Property::Where(condition) => {
                Set::Where(Box::new(self.about_it(|this| this.condition(condition))))
            }
            Property::Not(property) => self.property(property).complement(self.board),
        }
    }

    fn test(&mut self, counts: &Counts) -> Test {
        let (least, most, one) = (Num::Constant(i32::MIN), Num::Constant(i32::MAX), Num::Constant(1));
        match counts {
            Counts::OneOf(numbers) => Test::OneOf(
                self.number(&numbers[0]),
                numbers[1..].iter().filter_map(Number::constant).collect(),
            ),
            Counts::Between(low, high) => Test::Between(self.number(low), self.number(high)),
            Counts::OrMore(low) => Test::Between(self.number(low), most),
            Counts::OrFewer(high) => Test::Between(least, self.number(high)),
            Counts::MoreThan(low) => {
                Test::Between(Num::arithmetic(Operator::Add, self.number(low), one), most)
            }
            Counts::FewerThan(high) => {
                Test::Between(least, Num::arithmetic(Operator::Subtract, self.number(high), one))
            }
            Counts::Even => Test::Leaves(Num::Constant(2), 0),
            Counts::Odd => Test::Leaves(Num::Constant(2), 1),
            Counts::MultipleOf(step) => Test::Leaves(self.number(step), 0),
        }
    }

    pub fn number(&mut self, number: &Number) -> Num {
        match number {
            Number::Constant(value) => Num::Constant(*value),
            Number::AllSeeds => Num::Constant(self.game.total_seeds() as i32),
            Number::HalfSeeds => Num::Constant(self.game.total_seeds() as i32 / 2),
            Number::Fact(fact) => Num::Fact(*fact),
            Number::SeedsIn(house) if house.is_single() => Num::SeedsAt(self.spot(house)),
            Number::SeedsIn(houses) => Num::SeedsIn(Box::new(self.houses(houses))),
            Number::NumberOf(houses) => Num::Count(Box::new(self.houses(houses))),
            Number::PositionOf(house) => Num::Position(self.spot(house)),
            Number::Store(who) => self.number_by(who, |this, player| Num::Slot(this.store(player))),
            Number::Reserve(who) => {
                self.number_by(who, |this, seat| Num::Slot(this.game.board.reserve(seat)))
            }
            Number::Score(who) => self.number_by(who, |this, player| {
                let mover = std::mem::replace(&mut this.mover, player);
                let score = this.number(&this.game.score);
                this.mover = mover;
                score
            }),
            Number::RoundsWon(who) => self.number_by(who, |_, player| Num::RoundsWon(player)),
            Number::Counter(CounterUse { name, of }) => {
                let first = counter_index(self.game, name);
                let by_player = |who| self.number_by(who, |_, player| Num::Counter(first + player.index()));
                of.as_ref().map_or(Num::Counter(first), by_player)
            }
            Number::Arithmetic(operator, left, right) => {
                Num::arithmetic(*operator, self.number(left), self.number(right))
            }
        }
    }

    pub fn condition(&mut self, condition: &Condition) -> Cond {
        match condition {
            Condition::Constant(value) => Cond::Constant(*value),
            Condition::Not(inner) => self.condition(inner).negated(),
            Condition::And(parts) => Cond::all(parts.iter().map(|part| self.condition(part))),
            Condition::Or(parts) => Cond::any(parts.iter().map(|part| self.condition(part))),
            Condition::After(horizon, inner) => {
                let moment = std::mem::replace(&mut self.moment, Moment::MoveEnds);
                let inner = self.condition(inner);
                self.moment = moment;
                Cond::After(*horizon, Box::new(inner))
            }
            Condition::Before(inner) => {
                let each = self.each.take();
                let memory = self.condition(inner);
                self.each = each;
                if !self.memories.contains(&memory) {
                    self.memories.push(memory.clone());
                }
                Cond::Before(self.memories.iter().position(|known| *known == memory).unwrap_or(0))
            }
            test if self.each.is_none() && Part::Condition(test).reads().contains(Reads::EACH) => {
                let either: Vec<_> = self
                    .seats()
                    .map(|seat| {
                        self.each = Some(seat);
                        self.condition(test)
                    })
                    .collect();
                self.each = None;
                Cond::any(either)
            }
            Condition::Number(number, counts) => compare(self.number(number), self.test(counts)),
            Condition::Houses(quantifier, houses, property) => {
                self.about_houses(*quantifier, houses, property)
            }
            Condition::SamePlayer(one, other) => self.who(one).same_as(self.who(other)),
            Condition::HasMove(who) => {
                Cond::HasMove { who: self.who(who), looks_ahead: !self.moment.is_in_move() }
            }
            Condition::IsOut(who) => Cond::IsOut(self.who(who)),
            Condition::Answered(word) => {
                self.game.board.word(word).map_or(Cond::Constant(false), Cond::Answered)
            }
            Condition::Sowing(direction) => Cond::Sowing(*direction),
            Condition::SeedInStore(who) => self.in_store(who),
        }
    }

    fn about_houses(&mut self, quantifier: Quantifier, houses: &Houses, property: &Property) -> Cond {
        let property = self.property(property);
        let wanted = if quantifier == Quantifier::Every { property.complement(self.board) } else { property };
        let found = match houses.is_single() {
            true => Cond::is_in(self.spot(houses), wanted),
            false => Cond::Exists(self.houses(houses).and(wanted)),
        };
        if quantifier == Quantifier::Some { found } else { found.negated() }
    }

    fn in_store(&self, who: &rules::Who) -> Cond {
        let is = |seat| self.who(who).same_as(Who::Is(Some(seat)));
        Cond::any(self.seats().map(|player| Cond::all([Cond::At(self.store(player)), is(player)])))
    }

    pub fn skip(&mut self, skip: &Setting<Place>) -> Cond {
        let is_there = match &skip.value {
            Place::Houses(houses) => Cond::is_in(Spot::This, self.houses(houses)),
            Place::Store(who) => self.in_store(who),
            Place::Reserve(_) | Place::Hand | Place::Away => Cond::Constant(false),
        };
        Cond::all([is_there, self.condition(&skip.when)])
    }
}

fn compare(number: Num, test: Test) -> Cond {
    match (number, &test, test.constants()) {
        (Num::Constant(number), _, Some(values)) => Cond::Constant(test.admits(values, number)),
        (number, Test::Between(..), Some([low, high])) => Cond::Between(number, low, high),
        (number, Test::OneOf(_, others), Some([only, _])) if others.is_empty() => {
            Cond::Between(number, only, only)
        }
        (number, ..) => Cond::Test(number, Box::new(test)),
    }
}
