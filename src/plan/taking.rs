//! Last seeds whose whole effect is that the mover captures houses that can be named beforehand.

use super::{Cond, CountSet, HouseSet, Op, Set, Slot, Spot, Who, shortcuts::foresee, track::Geometry};
use crate::rules::Player;

/// The mover captures `houses` if all of `if_occupied` have seeds, and else nothing happens.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Taking {
    pub if_occupied: u64,
    pub houses: u64,
}

/// The last seed of a lap, on a board that fits one word.
pub struct LastSeed<'a> {
    pub geometry: &'a Geometry,
    pub board: HouseSet,
    pub mover: Player,
    pub slot: Slot,
}

impl LastSeed<'_> {
    /// What the last-seed rules come to when it makes `count`, if that is a taking.
    pub fn taking(&self, program: &[Op], count: u16) -> Option<Taking> {
        let (mut at, mut taking) = (0, None::<Taking>);
        while let Some(Op::Rule { when, otherwise, .. }) = program.get(at) {
            let body = &program[at + 1..*otherwise];
            at = *otherwise;
            match (foresee(when, self.slot, count), taking, body) {
                (Some(false), ..) => {}
                (_, Some(Taking { if_occupied: 0, .. }), _) => break,
                (_, None, [Op::Capture { by, houses, limit: None, forfeit: None }, Op::Stop])
                    if *by == Who::Is(Some(self.mover)) =>
                {
                    let mut open =
                        when.conjuncts().iter().filter(|part| foresee(part, self.slot, count).is_none());
                    let if_occupied = open.try_fold(0, |all, part| Some(all | self.occupied(part)?))?;
                    taking = Some(Taking { if_occupied, houses: self.houses(houses)? });
                }
                _ => return None,
            }
        }
        taking
    }

    /// The house, if all that a condition says is that it has seeds.
    fn occupied(&self, condition: &Cond) -> Option<u64> {
        let Cond::In(spot, Set::Filter(filter)) = condition else { return None };
        let house = self.spot(spot).filter(|&house| filter.within.has(house))?;
        (filter.counts == CountSet::SOME && !filter.has_planes()).then(|| 1 << house)
    }

    fn houses(&self, set: &Set) -> Option<u64> {
        match set {
            Set::One(spot) => Some((HouseSet::one(self.spot(spot)?) & self.board).0[0]),
            Set::Or(parts) => Some(self.houses(&parts[0])? | self.houses(&parts[1])?),
            _ => None,
        }
    }

    fn spot(&self, spot: &Spot) -> Option<Slot> {
        match spot {
            Spot::This => Some(self.slot),
            Spot::Related(relation, of) => Some(self.geometry.table(*relation)?[usize::from(self.spot(of)?)]),
            _ => None,
        }
    }
}
