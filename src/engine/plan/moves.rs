//! Lowers the rules that decide which moves there are. Where it can, a test is made of all houses at once.

use super::{Cond, CountSet, HouseSet, Set, lower::Lowering, plane};
use crate::rules::{Action, Condition, Direction, Houses, Moment, Part, Quantifier, Reads, Relation};

#[derive(Debug)]
pub enum MoveTest {
    /// The houses that pass, whichever way they are sown.
    Houses(Set),
    /// Asked of each move in turn.
    EachMove(Cond),
}

/// One `require` or `prefer`.
#[derive(Debug)]
pub struct MoveFilter {
    pub rule: usize,
    /// The part of the rule's condition that is the same for every move.
    pub gate: Cond,
    /// For moves sown counterclockwise, and clockwise.
    pub tests: [MoveTest; 2],
    /// The same tests with no look ahead, where one can be done without.
    pub shortcuts: [Option<MoveTest>; 2],
    pub is_preference: bool,
    pub looks_ahead: bool,
}

impl MoveFilter {
    #[inline]
    pub fn fastest(&self, direction: Direction) -> &MoveTest {
        self.shortcuts[direction as usize].as_ref().unwrap_or(&self.tests[direction as usize])
    }
}

pub fn play_from(lowering: &mut Lowering, path: HouseSet) -> Set {
    let playable =
        Set::fixed(path).and(lowering.holding(CountSet::SOME)).and(lowering.plane(plane::CLOSED, false));
    lowering.houses(&lowering.game.play_from.value).and(playable)
}

pub fn filters(lowering: &mut Lowering) -> Vec<MoveFilter> {
    let mut filters = Vec::new();
    for (index, rule) in
        lowering.game.rules.iter().enumerate().filter(|(_, rule)| rule.moment == Moment::Choosing)
    {
        for step in rule.steps() {
            let (Action::Require(wanted) | Action::Prefer(wanted)) = &step.action else { continue };
            let conditions = rule.when.conjuncts().into_iter().chain(step.guard.conjuncts()).cloned();
            let (by_move, gate): (Vec<_>, Vec<_>) =
                conditions.partition(|part| varies(Part::Condition(part)));
            let passes =
                Condition::Or(vec![Condition::Not(Box::new(Condition::And(by_move))), wanted.clone()]);
            filters.push(MoveFilter {
                rule: index,
                gate: lowering.condition(&Condition::And(gate)),
                tests: Direction::BOTH.map(|direction| test(lowering, &when_sown(direction, &passes))),
                shortcuts: [None, None],
                is_preference: matches!(step.action, Action::Prefer(_)),
                looks_ahead: Part::Condition(&passes).reads().contains(Reads::LOOK_AHEAD),
            });
        }
    }
    filters
}

pub fn test(lowering: &mut Lowering, condition: &Condition) -> MoveTest {
    match (passing_houses(lowering, condition), lowering.condition(condition)) {
        (_, Cond::Constant(true)) => MoveTest::Houses(Set::fixed(lowering.board)),
        (Some(houses), _) => MoveTest::Houses(houses),
        (None, each) => MoveTest::EachMove(each),
    }
}

/// A condition with the direction of the move worked in.
fn when_sown(direction: Direction, condition: &Condition) -> Condition {
    let each = |parts: &[Condition]| parts.iter().map(|part| when_sown(direction, part)).collect();
    match condition {
        Condition::Sowing(asked) => Condition::Constant(*asked == direction),
        Condition::Not(inner) => Condition::Not(Box::new(when_sown(direction, inner))),
        Condition::And(parts) => Condition::And(each(parts)),
        Condition::Or(parts) => Condition::Or(each(parts)),
        other => other.clone(),
    }
}

fn passing_houses(lowering: &mut Lowering, condition: &Condition) -> Option<Set> {
    let board = lowering.board;
    let is_plain = |property| !Part::Property(property).reads().intersects(Reads::PICK | Reads::EACH);
    Some(match condition {
        _ if !varies(Part::Condition(condition)) => match lowering.condition(condition) {
            Cond::Constant(holds) => Set::fixed(if holds { board } else { HouseSet::NONE }),
            other => Set::When(Box::new(other)),
        },
        Condition::Not(inner) => passing_houses(lowering, inner)?.complement(board),
        Condition::And(parts) => parts
            .iter()
            .try_fold(Set::fixed(board), |set, part| Some(set.and(passing_houses(lowering, part)?)))?,
        Condition::Or(parts) => parts.iter().try_fold(Set::fixed(HouseSet::NONE), |set, part| {
            Some(set.or(passing_houses(lowering, part)?))
        })?,
        Condition::Houses(Quantifier::Some, house, property) if is_plain(property) => match &**house {
            Houses::This => lowering.property(property),
            Houses::Related(Relation::Facing, of) if **of == Houses::This => {
                Set::Related(Relation::Facing, Box::new(lowering.property(property)))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// Whether the answer could differ from one move to another in the same position.
fn varies(part: Part) -> bool {
    part.reads().contains(Reads::PICK)
}
