//! Computer players. Each works from the rules alone, so it can play any variant.

mod goal;
mod patience;
mod review;
mod search;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod throws;
mod tree;

use crate::engine::Dice;
pub use goal::{Goal, SEED, WIN};
pub use review::Reviewer;
pub use search::{Analysis, Limits, MOST_DEPTH, Noise, Search};
pub use strategy::Strategy;
pub use throws::Throws;

use std::sync::{Arc, atomic::AtomicBool};

use self::{patience::Patience, search::TIE, tree::Tree};
use crate::{
    engine::{History, Move, State},
    game::Rules,
};

/// How far the Monte Carlo player looks when it breaks a deadlock.
const DEADLOCK_DEPTH: u32 = 4;

/// A strategy with its working memory. Its choices in a game depend on that game's dice alone.
pub struct Agent {
    strategy: Strategy,
    /// The random player has none.
    mind: Option<Box<Mind>>,
}

struct Mind {
    search: Search,
    tree: Tree,
    patience: Patience,
    stop: Arc<AtomicBool>,
}

impl Agent {
    #[inline]
    pub fn new(rules: &Rules, strategy: Strategy) -> Self {
        Self { strategy, mind: (strategy != Strategy::Random).then(|| Mind::new(rules, strategy)) }
    }

    /// Forgets all that was learnt in earlier games.
    #[inline]
    pub fn new_game(&mut self) {
        if let Some(mind) = &mut self.mind {
            mind.search.clear();
            mind.patience.reset();
        }
    }

    /// Once this flag is raised it thinks no more, and its choice may be any legal move.
    #[inline]
    pub fn stop_on(&mut self, flag: &Arc<AtomicBool>) {
        if let Some(mind) = &mut self.mind {
            mind.stop = Arc::clone(flag);
        }
    }

    /// The move to make at `ply`, counted from 0, of a game that is not over.
    #[inline]
    pub fn choose(&mut self, state: &State, history: &History, dice: Dice, ply: u32) -> Move {
        match &mut self.mind {
            None => state.legal.nth(dice.below(ply, state.legal.len())),
            Some(mind) => mind.choose(self.strategy, state, history, dice, ply),
        }
    }

    /// The moves that it has tried out in its head so far: a measure of work that needs no clock.
    pub fn nodes(&self) -> u64 {
        self.mind.as_ref().map_or(0, |mind| mind.search.nodes() + mind.tree.nodes)
    }
}

impl Mind {
    fn new(rules: &Rules, strategy: Strategy) -> Box<Self> {
        let mut search = Search::new(rules);
        match strategy {
            Strategy::Timed(_) => {}
            // A small table stays in the processor's cache.
            Strategy::AlphaBeta(depth) => search.set_table_bytes(1 << (12 + depth.min(13))),
            _ => search.set_table_bytes(1 << 14),
        }
        if strategy == Strategy::Greedy {
            search.ignore_position();
        }
        Box::new(Self { search, tree: Tree::default(), patience: Patience::new(rules), stop: Arc::default() })
    }

    #[inline(never)]
    fn choose(&mut self, strategy: Strategy, state: &State, history: &History, dice: Dice, ply: u32) -> Move {
        let mut throws = Throws::new(dice.seed_at(ply));
        let slack = self.patience.slack(self.search.goal(), state, ply, &mut throws);
        if state.legal.len() <= 1 {
            return state.legal.nth(0);
        }
        let noise = |limit| Some(Noise { limit, throws: throws.clone() });
        let limits = match (strategy, slack) {
            // A search that varies its move keeps to its time too.
            (Strategy::Timed(time), _) => {
                Limits { time: Some(time), noise: noise(slack.clamp(2, WIN / 4)), ..Limits::default() }
            }
            (Strategy::Random, _) => return self.settle_for(i32::MAX, 1, state, history, &mut throws),
            (Strategy::Greedy, _) => return self.settle_for(slack, 1, state, history, &mut throws),
            (Strategy::AlphaBeta(depth), 1..) => {
                return self.settle_for(slack, depth, state, history, &mut throws);
            }
            (_, 1..) => return self.settle_for(slack, DEADLOCK_DEPTH, state, history, &mut throws),
            (Strategy::Mcts(playouts), _) => {
                return self.tree.choose(
                    self.search.goal(),
                    state,
                    history,
                    playouts,
                    &mut throws,
                    &self.stop,
                );
            }
            (Strategy::AlphaBeta(depth), _) => {
                Limits { depth: Some(depth), noise: noise(TIE), ..Limits::default() }
            }
        };
        self.search.choose(state, history, Limits { stop: Some(&self.stop), ..limits })
    }

    /// Any of the moves that are within `slack` of the best.
    fn settle_for(
        &mut self,
        slack: i32,
        depth: u32,
        state: &State,
        history: &History,
        throws: &mut Throws,
    ) -> Move {
        let ranked = self.search.rank_until(Some(&self.stop), state, history, depth);
        let Some(&(_, best)) = ranked.first() else { return Move::Decline };
        let slack = if best > WIN { 0 } else { slack };
        let good = ranked.partition_point(|&(_, score)| score >= best.saturating_sub(slack));
        ranked[throws.below(good)].0
    }
}
