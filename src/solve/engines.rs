//! The rules as they stand, and altered so that a search can play without a history.

use crate::{
    engine::{Engine, Interrupt},
    game::Rules,
    rules::{Condition, Counts, Fact, Moment, Number, Rule},
};

pub struct Engines {
    pub real: Engine,
    /// Takes no notice of repetition.
    pub free: Engine,
    /// Takes any position for a repetition, except the first of a round.
    pub repeating: Engine,
}

impl Engines {
    pub fn new(rules: &Rules, interrupt: &Interrupt) -> Self {
        let altered = |alter: fn(&mut Rule)| {
            let mut game = rules.definition().clone();
            game.rules.iter_mut().filter(|rule| rule.moment == Moment::Repetition).for_each(alter);
            Engine { interrupt: interrupt.clone(), ..Engine::new(&game, rules.rounds()) }
        };
        let repeating = altered(|rule| {
            let later = Counts::MoreThan(Number::Constant(1));
            rule.when = Condition::Number(Box::new(Number::Fact(Fact::MoveNumber)), Box::new(later));
            rule.times = Some(1);
        });
        Self { real: altered(|_| {}), free: altered(|rule| rule.times = None), repeating }
    }
}
