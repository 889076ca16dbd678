//! Random variations on a witness, among which a shorter one is likely to lie.

use crate::{
    ai::random_move,
    engine::{Dice, Move, State},
};

/// Follows a model for `kept` moves, leaves some out, and follows the rest. Where it cannot, it plays at random.
pub struct Variation<'a> {
    model: &'a [Move],
    kept: usize,
    left_out: usize,
    dice: Dice,
}

impl<'a> Variation<'a> {
    /// Branches off the model at some point.
    pub fn branching(model: &'a [Move], dice: Dice) -> Self {
        Self { model, kept: model.len() * dice.below(u32::MAX, 256) / 256, left_out: model.len(), dice }
    }

    /// Starts afresh, or branches off the model, or leaves a stretch of it out.
    pub fn any(model: &'a [Move], dice: Dice) -> Self {
        let length = model.len();
        let throw = |nth: u32, below: usize| {
            (dice.below(!nth, 256) * 256 + dice.below(!nth - 8, 256)) * below / 65_536
        };
        let (kept, left_out) = match throw(0, 3) {
            0 => (0, length),
            1 => (throw(1, length), length),
            _ => (throw(1, length), 1 + throw(2, 1 << throw(3, length.ilog2() as usize + 1))),
        };
        Self { model, kept, left_out, dice }
    }

    pub fn choose(&self, state: &State, ply: usize) -> Move {
        let copied = self.model.get(if ply < self.kept { ply } else { ply + self.left_out }).copied();
        let copied = copied.filter(|&choice| state.legal.has(choice));
        copied.unwrap_or_else(|| random_move(state, self.dice, ply as u32))
    }
}
