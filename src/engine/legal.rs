//! The legal moves, and looking ahead to what one would leave.

use super::{
    Engine, Event, Facts, Flow, LegalMoves, State,
    event::{Observer, Silent},
};
use crate::{
    engine::plan::{Cond, HouseSet, MoveTest, NOWHERE, Slot},
    rules::{Direction, Horizon, Moment, Seat, Sowing},
};

impl Engine {
    /// Sets `state.legal` to the mover's moves: from houses, and named ones.
    #[inline(always)]
    pub(super) fn legal_moves<O: Observer>(&self, state: &mut State, looks_ahead: bool, observer: &mut O) {
        let side = self.plan.side(state.mover);
        let houses = self.scope(state).set(&side.play_from);
        let mut legal = LegalMoves { by: state.mover, ..LegalMoves::NONE };
        if let [(_, Sowing::Fixed(Direction::Counterclockwise))] = side.directions[..] {
            legal.forward = houses;
        } else {
            self.direct(state, houses, &mut legal);
        }
        for filter in &side.filters {
            if (looks_ahead || !filter.looks_ahead) && self.scope(state).holds(&filter.gate) {
                let test =
                    |way| if O::IS_WATCHING { &filter.tests[way as usize] } else { filter.fastest(way) };
                let [forward, backward] = Direction::BOTH;
                let forward = self.passing(state, test(forward), legal.forward, forward);
                let backward = self.passing(state, test(backward), legal.backward, backward);
                if filter.is_preference && (forward | backward).is_empty() {
                    continue;
                }
                if O::IS_WATCHING && (forward, backward) != (legal.forward, legal.backward) {
                    let (forward, backward) = (legal.forward - forward, legal.backward - backward);
                    observer.see(Event::Barred { rule: filter.rule, forward, backward }, state);
                }
                (legal.forward, legal.backward) = (forward, backward);
            }
        }
        for &(word, at) in &side.named_moves {
            let when = side.programs[Moment::NamedMove as usize][at].rule_condition();
            legal.words |= u32::from(when.is_some_and(|when| self.scope(state).holds(when))) << word;
        }
        state.legal = legal;
    }

    /// Gives each house its direction, by the first `sow` line that fits it.
    fn direct(&self, state: &mut State, mut houses: HouseSet, legal: &mut LegalMoves) {
        for (test, sowing) in &self.plan.side(state.mover).directions {
            let these = self.passing(state, test, houses, Direction::Counterclockwise);
            houses -= these;
            if *sowing != Sowing::Fixed(Direction::Clockwise) {
                legal.forward |= these;
            }
            if *sowing != Sowing::Fixed(Direction::Counterclockwise) {
                legal.backward |= these;
            }
            if *sowing == Sowing::EitherWay {
                legal.signed |= these;
            }
        }
    }

    /// Those of `houses` that pass a test when they are to be sown one way.
    #[inline]
    fn passing(
        &self,
        state: &mut State,
        test: &MoveTest,
        houses: HouseSet,
        direction: Direction,
    ) -> HouseSet {
        match test {
            _ if houses.is_empty() => houses,
            MoveTest::Houses(set) => self.scope(state).among(set, houses),
            MoveTest::EachMove(condition) => self.passing_one_by_one(state, condition, houses, direction),
        }
    }

    fn passing_one_by_one(
        &self,
        state: &mut State,
        condition: &Cond,
        houses: HouseSet,
        direction: Direction,
    ) -> HouseSet {
        let passes = |house| {
            self.pick(state, house, direction);
            self.scope(state).holds(condition)
        };
        let passing = houses.those(passes);
        state.facts = Facts::NONE;
        passing
    }

    /// Notes the house and the direction of a move that is being weighed or begun.
    #[inline]
    pub(super) fn pick(&self, state: &mut State, house: Slot, direction: Direction) {
        let lifted = state.count(house);
        state.facts = Facts { at: house, origin: house, base: house, direction, lifted, ..Facts::NONE };
    }

    pub(super) fn has_move(&self, state: &State, player: Seat, looks_ahead: bool) -> bool {
        let mut trial = State {
            mover: player,
            facts: Facts::NONE,
            total: state.total - state.facts.hand,
            ..state.clone()
        };
        self.legal_moves(&mut trial, looks_ahead, &mut Silent);
        !trial.legal.is_empty() && !state.is_out(player)
    }

    /// Where a house's last seed would fall if it were played now and no rule fired: on the mover's
    /// path, or on its owner's if it is off that.
    pub(super) fn reach(&self, state: &State, house: Slot, direction: Direction) -> Slot {
        let is_on_path = |seat: &Seat| self.plan.side(*seat).tracks[0].houses.has(house);
        let Some(mover) = [Some(state.mover), state.owner(house)].into_iter().flatten().find(is_on_path)
        else {
            return NOWHERE;
        };
        let side = self.plan.side(mover);
        let (path, mut skipped) = (side.tracks[direction as usize].after(house), 0);
        let last =
            |seeds: u16| seeds.checked_sub(1).map_or(NOWHERE, |steps| path[usize::from(steps) % path.len()]);
        if side.skip_watch.is_idle && side.leaves.is_empty() {
            return last(state.count(house));
        }
        let mut trial = State { mover, ..state.clone() };
        self.pick(&mut trial, house, direction);
        self.lift(house, &mut trial, &mut Silent);
        (trial.facts.lap, trial.facts.sown) = (1, trial.facts.hand);
        if side.skip_watch.is_idle {
            return last(trial.facts.hand);
        }
        for &slot in path.iter().cycle() {
            trial.facts.at = slot;
            if trial.facts.hand == 0 || skipped == path.len() {
                break;
            } else if self.scope(&trial).holds(&side.skip) {
                skipped += 1;
            } else if trial.facts.hand == 1 {
                return slot;
            } else {
                (skipped, trial.facts.hand) = (0, trial.facts.hand - 1);
                trial.give(&self.plan, slot, 1);
            }
        }
        NOWHERE
    }

    /// Plays the move being weighed on a copy. It stops early at a choice, or at the end of the round or game.
    pub(super) fn holds_after(&self, state: &State, horizon: Horizon, condition: &Cond) -> bool {
        let mut trial = state.clone();
        let flow = self.sow(&mut trial, Some(horizon), &mut Silent);
        !matches!(flow, Flow::Endless { .. }) && self.scope(&trial).holds(condition)
    }
}
