//! Walking over everything that rules mention.

use super::*;

/// Any piece of a rule.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    Who(&'a Who),
    Houses(&'a Houses),
    Property(&'a Property),
    Counts(&'a Counts),
    Number(&'a Number),
    Condition(&'a Condition),
    Place(&'a Place),
    Action(&'a Action),
}

impl<'a> Part<'a> {
    /// Whether this part, or any inside it, passes the test.
    pub fn any(self, test: &impl Fn(Part<'a>) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// This part and all those inside it.
    pub fn all(self) -> Vec<Part<'a>> {
        std::iter::once(self).chain(self.children().into_iter().flat_map(Part::all)).collect()
    }

    pub fn children(self) -> Vec<Part<'a>> {
        match self {
            Part::Who(Who::OpponentOf(who)) => vec![Part::Who(who)],
            Part::Who(_) => Vec::new(),
            Part::Houses(houses) => in_houses(houses),
            Part::Property(property) => in_property(property),
            Part::Counts(counts) => {
                let mut numbers = Vec::new();
                counts.map(|number| numbers.push(Part::Number(number)));
                numbers
            }
            Part::Number(number) => in_number(number),
            Part::Condition(condition) => in_condition(condition),
            Part::Place(Place::Houses(houses)) => vec![Part::Houses(houses)],
            Part::Place(Place::Store(who) | Place::Reserve(who)) => vec![Part::Who(who)],
            Part::Place(Place::Hand | Place::Away) => Vec::new(),
            Part::Action(action) => in_action(action),
        }
    }
}

impl Rule {
    /// Its condition, and each action with its `if`.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let steps = self.steps().flat_map(|step| [Part::Condition(&step.guard), Part::Action(&step.action)]);
        std::iter::once(Part::Condition(&self.when)).chain(steps)
    }
}

impl Definition {
    /// Every piece of every setting and rule, however deep.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut tops =
            vec![Part::Houses(&self.play_from.value), Part::Number(&self.score), Part::Number(&self.stake)];
        tops.extend(self.directions.iter().map(|sow| Part::Condition(&sow.when)));
        tops.extend(
            self.skips.iter().flat_map(|skip| [Part::Place(&skip.value), Part::Condition(&skip.when)]),
        );
        tops.extend(
            self.leaves.iter().flat_map(|leave| [Part::Number(&leave.value), Part::Condition(&leave.when)]),
        );
        tops.extend(self.rules.iter().flat_map(Rule::parts));
        tops.into_iter().flat_map(Part::all).collect()
    }
}

fn in_houses(houses: &Houses) -> Vec<Part<'_>> {
    match houses {
        Houses::This | Houses::Origin | Houses::Base | Houses::Chosen | Houses::It | Houses::Named(_) => {
            Vec::new()
        }
        Houses::All(properties) => properties.iter().map(Part::Property).collect(),
        Houses::Related(_, of) => vec![Part::Houses(of)],
        Houses::Chain { from, through, .. } => vec![Part::Houses(from), Part::Houses(through)],
        Houses::End { count, of, .. } => vec![Part::Number(count), Part::Houses(of)],
        Houses::Run { count, side, .. } => vec![Part::Number(count), Part::Who(side)],
        Houses::Union(parts) => parts.iter().map(Part::Houses).collect(),
    }
}

fn in_property(property: &Property) -> Vec<Part<'_>> {
    use Property::*;
    match property {
        Empty | Occupied | Claimed | Closed | Marked(_) | Sown | InRow(_) => Vec::new(),
        Holding(counts) | InPosition(counts) => vec![Part::Counts(counts)],
        OwnedBy(who) | OnSide(who) | ClaimedBy(who) => vec![Part::Who(who)],
        Among(houses) => vec![Part::Houses(houses)],
        Where(condition) => vec![Part::Condition(condition)],
        Not(property) => vec![Part::Property(property)],
    }
}

fn in_number(number: &Number) -> Vec<Part<'_>> {
    use Number::*;
    match number {
        AllSeeds | HalfSeeds | Fact(_) | Constant(_) => Vec::new(),
        SeedsIn(houses) | NumberOf(houses) | PositionOf(houses) => vec![Part::Houses(houses)],
        Store(who) | Reserve(who) | Score(who) | RoundsWon(who) => vec![Part::Who(who)],
        Counter(counter) => counter.of.iter().map(Part::Who).collect(),
        Arithmetic(_, left, right) => vec![Part::Number(left), Part::Number(right)],
    }
}

fn in_condition(condition: &Condition) -> Vec<Part<'_>> {
    use Condition::*;
    match condition {
        Constant(_) | Sowing(_) | Answered(_) => Vec::new(),
        Not(inner) | After(_, inner) | Before(inner) => vec![Part::Condition(inner)],
        And(parts) | Or(parts) => parts.iter().map(Part::Condition).collect(),
        Number(number, counts) => vec![Part::Number(number), Part::Counts(counts)],
        Houses(_, houses, property) => vec![Part::Houses(houses), Part::Property(property)],
        SamePlayer(one, other) => vec![Part::Who(one), Part::Who(other)],
        HasMove(who) | IsOut(who) | SeedInStore(who) => vec![Part::Who(who)],
    }
}

fn in_action(action: &Action) -> Vec<Part<'_>> {
    use Action::*;
    match action {
        Turn(_) | MoveAgain | ResetBoard | TurnBoard | Pass | EndMove | EndRound | EndGame => Vec::new(),
        Require(condition) | Prefer(condition) => vec![Part::Condition(condition)],
        Capture { by, houses, limit, forfeit } => {
            let extras = limit.iter().map(Part::Number).chain(forfeit.iter().map(Part::Condition));
            [Part::Who(by), Part::Houses(houses)].into_iter().chain(extras).collect()
        }
        CaptureAll(who) | Start(who) | Win(who) | Lose(who) => vec![Part::Who(who)],
        Ask { by, answers: Answers::Numbers(low, high), .. } => {
            vec![Part::Who(by), Part::Number(low), Part::Number(high)]
        }
        Ask { by, answers: Answers::Words(_) | Answers::Players, .. } => vec![Part::Who(by)],
        Transfer { from, to, limit } => {
            [Part::Place(from), Part::Place(to)].into_iter().chain(limit.iter().map(Part::Number)).collect()
        }
        Share { group, rest } => vec![Part::Number(group), Part::Who(rest)],
        Relay(houses) | Unclaim(houses) | Close(houses) | Open(houses) => vec![Part::Houses(houses)],
        SowOn { house: houses, .. } | Mark { houses, .. } => vec![Part::Houses(houses)],
        Claim { by, houses } | Own { by, houses } => vec![Part::Who(by), Part::Houses(houses)],
        SetCounter(counter, number) | AddToCounter(counter, number) => {
            counter.of.iter().map(Part::Who).chain([Part::Number(number)]).collect()
        }
        Choose { by, houses, times: number, .. }
        | Buy { by, houses, until: number }
        | Refill { by, houses, seeds: number, .. } => {
            vec![Part::Who(by), Part::Houses(houses), Part::Number(number)]
        }
    }
}
