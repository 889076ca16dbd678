//! Playing without a history, and finding what going round in circles would pay.

use super::{
    Measure,
    analysis::Circling,
    search::{Found, Search, margin},
};
use crate::{
    engine::{Engine, Interrupt, State},
    game::Rules,
    rules::{Condition, Counts, Fact, Moment, Number, Rule},
};

pub struct Engines {
    pub real: Engine,
    /// Takes no notice of repetition.
    pub free: Engine,
    /// Takes any position for a repetition, except the first of a round.
    stalling: Engine,
}

impl Engines {
    pub fn new(rules: &Rules, interrupt: &Interrupt) -> Self {
        let altered = |alter: fn(&mut Rule)| {
            let mut game = rules.definition().clone();
            game.rules.iter_mut().filter(|rule| rule.moment == Moment::Repetition).for_each(alter);
            Engine { interrupt: interrupt.clone(), ..Engine::new(&game, rules.rounds()) }
        };
        let stalling = altered(|rule| {
            let later = Counts::MoreThan(Number::Constant(1));
            rule.when = Condition::Number(Box::new(Number::Fact(Fact::MoveNumber)), Box::new(later));
            rule.times = Some(1);
        });
        Self { real: altered(|_| {}), free: altered(|rule| rule.times = None), stalling }
    }
}

impl<const WORDS: usize> Search<'_, WORDS> {
    /// Does to a position what the rule for a repetition does.
    pub fn repeat(&mut self, state: &mut State) {
        state.moves = 1;
        self.engines.stalling.set_up(state, true, &mut self.no_history);
        self.no_history.clear();
    }

    /// The bound if play kept coming back to a position. Nothing stops at a question, so one has none.
    pub fn stall(&mut self, state: &State, target: i64) -> Found<Option<i64>> {
        if self.engines.real.question(state).is_some() {
            return Ok(None);
        }
        let mut stalled = state.clone();
        match (self.analysis.circling, self.analysis.measure) {
            (Circling::Repetition(_), _) => self.repeat(&mut stalled),
            (Circling::Clock(limit), _) => {
                stalled.quiet_moves = limit;
                self.engines.free.set_up(&mut stalled, false, &mut self.no_history);
            }
            (_, Measure::Margin) => return Ok(Some(margin(&self.engines.real.scores(state)))),
            (_, Measure::Result) => return Ok(Some(0)),
        }
        if self.is_exit(state, &stalled) { self.enter(&stalled, target).map(Some) } else { Ok(None) }
    }
}
