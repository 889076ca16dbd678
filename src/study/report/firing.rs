//! Counts a rule as fired when it does something, not whenever its condition holds.

use crate::{
    engine::{Event, Location, State},
    limits,
    rules::{Action, Definition, Effects, Moment, Rule},
};

pub struct Firings<'a> {
    rules: &'a [Rule],
    /// By rule.
    pub counts: Vec<u32>,
    /// The rule that is running, until it has done something.
    idle: Option<usize>,
    /// As that rule found them.
    counters: [i32; limits::COUNTERS],
}

impl<'a> Firings<'a> {
    pub fn new(game: &'a Definition) -> Self {
        let counts = vec![0; game.rules.len()];
        Self { rules: &game.rules, counts, idle: None, counters: [0; limits::COUNTERS] }
    }

    #[inline]
    pub fn see(&mut self, event: Event, state: &State) {
        match (event, self.idle) {
            (Event::Barred { rule, .. }, _) => self.count(rule),
            (Event::Fired(rule), _) if acts_unseen(&self.rules[rule]) => self.count(rule),
            (Event::Fired(rule), _) => (self.idle, self.counters) = (Some(rule), state.counters),
            (_, None) => {}
            (Event::Counted { counter, value }, _) if value == self.counters[counter] => {}
            (Event::Resumed(resumed), Some(rule)) if resumed == rule => {}
            (Event::Forfeited(_), _) => {}
            (_, Some(rule)) if is_doing_of(&self.rules[rule], event) => self.count(rule),
            _ => self.idle = None,
        }
    }

    fn count(&mut self, rule: usize) {
        (self.counts[rule], self.idle) = (self.counts[rule].saturating_add(1), None);
    }
}

/// Whether a rule may do something that no event tells of.
fn acts_unseen(rule: &Rule) -> bool {
    rule.moment == Moment::NamedMove
        || rule.steps().any(|step| {
            // Other steering is told as a turn.
            matches!(step.action, Action::SowOn { .. })
                || step.does(Effects::NAMES_STARTER | Effects::ENDS_MOVE)
                || step.does(Effects::ENDS_GAME)
                    && (step.guard.is_always() || rule.moment == Moment::GameEnds)
        })
}

/// Tells what a rule does from what the engine does once the rule is over.
fn is_doing_of(rule: &Rule, event: Event) -> bool {
    match event {
        Event::Lifted { .. } => rule.steps().any(|step| matches!(step.action, Action::Relay(_))),
        Event::Moved { from: Location::Hand, .. } => rule.does(Effects::EMPTIES_HAND),
        Event::Captured { .. }
        | Event::Moved { .. }
        | Event::Changed(..)
        | Event::Counted { .. }
        | Event::Turned(_)
        | Event::MovesAgain(_)
        | Event::Passed(_)
        | Event::Answered(..)
        | Event::BoardReset
        | Event::BoardTurned
        | Event::DropsOut(_)
        | Event::EndsRound => true,
        _ => false,
    }
}
