//! What a variant costs to play, counted and not timed, so that a seed repeats on any machine.

use crate::{
    engine::{Dice, Event, History},
    game::Rules,
    rules::{Condition, Part, Seat},
};

/// About the work that one core does in a second.
pub const SECOND: u64 = 650_000_000;
const TRIAL_MOVES: u32 = 4000;
const TRIAL_EVENTS: u64 = 2_000_000;

/// What telling a watcher of one event costs.
pub const EVENT: u64 = 12;
const NODE: u64 = 60;
const HOUSE: u64 = 2;
const LAP: u64 = 20;
const DROP: u64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// The work of trying out one move.
    pub node: u64,
    /// Legal moves at each choice, rounded up.
    pub branching: u64,
}

impl Pace {
    /// From a little random play.
    pub fn of(rules: &Rules) -> Self {
        let (engine, game, mut history) = (rules.engine(), rules.definition(), History::default());
        let mut state = engine.start(Seat::South, &mut history);
        let (mut moves, mut choices, mut events, mut sowing) = (0, 0, 0, 0);
        while moves < TRIAL_MOVES && events < TRIAL_EVENTS && state.outcome().is_none() {
            let choice = state.legal.nth(Dice::new(0, 0).below(moves, state.legal.len()));
            (moves, choices) = (moves + 1, choices + state.legal.len() as u64);
            engine.play_watched(&mut state, choice, &mut history, &mut |event, _| {
                events += 1;
                sowing += match event {
                    Event::LapBegins { .. } | Event::Fired(_) => LAP,
                    Event::Dropped(_) | Event::Skipped(_) => DROP,
                    _ => 0,
                };
            });
            if state.outcome().is_some() {
                state = engine.start(Seat::South, &mut history);
            }
        }
        let moves = u64::from(moves.max(1));
        let (sowing, branching) = (sowing / moves, choices.div_ceil(moves).max(1));
        let looks_ahead =
            game.parts().iter().any(|part| matches!(part, Part::Condition(Condition::After(..))));
        let legality = if looks_ahead { sowing * branching / 4 } else { 0 };
        Self { node: NODE + HOUSE * game.board.count() as u64 + sowing + legality, branching }
    }
}
