//! A computer player: a strategy, with the searches that carry it out.

use std::time::Duration;

use super::{
    goal::{SEED, WIN},
    knowledge::Knowledge,
    mcts::Tree,
    pace::{Pace, SECOND},
    patience::Patience,
    search::{Limits, Noise, Search},
    strategy::Strategy,
    throws::{Throws, random_move},
};
use crate::{
    engine::{Dice, History, Interrupt, Move, State},
    game::Rules,
    rules::Seat,
};

/// How far the Monte Carlo player looks when it breaks a deadlock.
const DEADLOCK_DEPTH: u32 = 4;
/// At a fixed depth, moves this close count as tied. Exact ties are too rare to make games differ.
const TIE: i32 = SEED / 2;
/// The work that a level may put into one move.
const HARD: u64 = SECOND / 20;
const MEDIUM: u64 = HARD / 128;
/// The lower levels make one move in so many at random. Without that, a short game shows no difference between levels.
const SLIPS: [(Strategy, usize); 2] = [(Strategy::Easy, 3), (Strategy::Medium, 8)];
/// Without `host` the solver takes all its memory at once, and so is given less to do.
const PERFECT: u64 = if cfg!(feature = "host") { 100 * HARD } else { HARD };

/// A strategy with its working memory. Its choices in a game depend on that game's dice alone.
pub struct Agent {
    strategy: Strategy,
    /// The random player has none.
    searcher: Option<Box<Searcher>>,
}

struct Searcher {
    /// Measured when first needed, so that `stop` can cut that short.
    pace: Option<Pace>,
    /// Whether the solver's last try in this game proved nothing.
    is_unsolved: bool,
    /// From [`SLIPS`].
    slips: Option<usize>,
    search: Search,
    tree: Tree,
    patience: Patience,
    stop: Interrupt,
}

impl Agent {
    #[inline]
    pub fn new(rules: &Rules, strategy: Strategy) -> Self {
        Self::knowing(rules, strategy, &Knowledge::default())
    }

    #[inline]
    pub fn knowing(rules: &Rules, strategy: Strategy, knowledge: &Knowledge) -> Self {
        Self {
            strategy,
            searcher: (strategy != Strategy::Random).then(|| Searcher::new(rules, strategy, knowledge)),
        }
    }

    /// The same player at its best, for telling small differences apart.
    pub fn without_slips(mut self) -> Self {
        self.searcher.iter_mut().for_each(|searcher| searcher.slips = None);
        self
    }

    /// Forgets all that was learnt in earlier games.
    #[inline]
    pub fn new_game(&mut self) {
        if let Some(searcher) = &mut self.searcher {
            searcher.search.clear();
            searcher.patience.reset();
            searcher.is_unsolved = false;
        }
    }

    /// Once `stop` fires it thinks no more, and its choice may be any legal move.
    #[inline]
    pub fn stop_on(&mut self, stop: &Interrupt) {
        if let Some(searcher) = &mut self.searcher {
            searcher.stop = stop.clone();
        }
    }

    /// The move to make at `ply`, counted from 0, of a game that is not over. Where chance is to
    /// choose, its answer is drawn from the dice, whatever the strategy.
    #[inline]
    pub fn choose(&mut self, state: &State, history: &History, dice: Dice, ply: u32) -> Move {
        match &mut self.searcher {
            Some(searcher) if state.legal.by != Seat::Chance => {
                searcher.choose(self.strategy, state, history, dice, ply)
            }
            _ => random_move(state, dice, ply),
        }
    }

    /// The moves that it has tried so far: a measure of work that needs no clock.
    pub fn nodes(&self) -> u64 {
        self.searcher.as_ref().map_or(0, |searcher| searcher.search.nodes() + searcher.tree.nodes)
    }
}

impl Searcher {
    fn new(rules: &Rules, strategy: Strategy, knowledge: &Knowledge) -> Box<Self> {
        let mut search = Search::new(rules);
        match strategy {
            Strategy::Timed(_) => {}
            // A small table stays in the processor's cache.
            Strategy::AlphaBeta(depth) => search.set_table_bytes(1 << (12 + depth.min(13))),
            Strategy::Hard | Strategy::Perfect => search.set_table_bytes(1 << 21),
            Strategy::Random | Strategy::Greedy | Strategy::Easy | Strategy::Medium | Strategy::Mcts(_) => {
                search.set_table_bytes(1 << 14)
            }
        }
        match strategy {
            Strategy::Random | Strategy::Greedy | Strategy::Easy => search.goal.ignore_position(),
            Strategy::Medium | Strategy::AlphaBeta(_) | Strategy::Mcts(_) => search.know(knowledge),
            Strategy::Hard | Strategy::Perfect | Strategy::Timed(_) => {
                search.know(&knowledge.clone().or_shipped(rules))
            }
        }
        if matches!(strategy, Strategy::Medium | Strategy::Hard | Strategy::Perfect | Strategy::Timed(_)) {
            search.follow_extra_moves();
        }
        Box::new(Self {
            pace: None,
            is_unsolved: false,
            slips: SLIPS.into_iter().find_map(|(level, slips)| (level == strategy).then_some(slips)),
            search,
            tree: Tree::default(),
            patience: Patience::new(rules),
            stop: Interrupt::default(),
        })
    }

    #[inline(never)]
    fn choose(&mut self, strategy: Strategy, state: &State, history: &History, dice: Dice, ply: u32) -> Move {
        let mut throws = Throws::new(dice.seed_at(ply));
        self.search.goal.play_for(state.legal.by);
        let slack = self.patience.slack(self.search.goal(), state, ply, &mut throws);
        if state.legal.len() <= 1 {
            return state.legal.nth(0);
        }
        self.search.goal.set_interrupt(self.stop.clone());
        if strategy == Strategy::Perfect
            && let Some(choice) = self.solve(state, history)
        {
            return choice;
        }
        if self.slips.is_some_and(|slips| throws.below(slips) == 0) {
            return throws.any_move(&state.legal);
        }
        let noisy = |limit, interrupt| Limits {
            interrupt,
            noise: Some(Noise { limit, throws: throws.clone() }),
            ..Limits::default()
        };
        let limits = match strategy {
            // A search that varies its move keeps to its time too.
            Strategy::Timed(time) => noisy(slack.clamp(2, WIN / 4), timer(time, self.stop.clone())),
            Strategy::Medium => Limits {
                nodes: Some(self.nodes_for(MEDIUM)),
                ..noisy(slack.clamp(TIE, WIN / 4), self.stop.clone())
            },
            Strategy::Hard | Strategy::Perfect => Limits {
                nodes: Some(self.nodes_for(HARD)),
                ..noisy(slack.clamp(TIE / 4, WIN / 4), self.stop.clone())
            },
            Strategy::AlphaBeta(depth) if slack <= 0 => {
                Limits { depth: Some(depth), ..noisy(TIE, self.stop.clone()) }
            }
            Strategy::Mcts(playouts) if slack <= 0 => {
                return self.tree.choose(
                    &self.search.goal,
                    state,
                    history,
                    playouts,
                    &mut throws,
                    &self.stop,
                );
            }
            Strategy::Random | Strategy::Greedy | Strategy::Easy => {
                return self.settle_for(slack, 1, state, history, &mut throws);
            }
            Strategy::AlphaBeta(depth) => return self.settle_for(slack, depth, state, history, &mut throws),
            Strategy::Mcts(_) => return self.settle_for(slack, DEADLOCK_DEPTH, state, history, &mut throws),
        };
        self.search.analyse(state, history, limits, None).line.first().copied().unwrap_or_default()
    }

    /// Once it has failed, it tries only briefly, until the game has grown small enough.
    fn solve(&mut self, state: &State, history: &History) -> Option<Move> {
        let positions = self.nodes_for(if self.is_unsolved { HARD } else { PERFECT });
        let proved = self.search.solve(state, history, positions, &self.stop);
        self.is_unsolved = proved.is_none();
        proved
    }

    fn nodes_for(&mut self, work: u64) -> u64 {
        let pace = self
            .pace
            .unwrap_or_else(|| Pace::on(self.search.goal.engine(), self.search.rules().definition()));
        self.pace = Some(pace).filter(|_| !self.stop.has_fired());
        work / pace.node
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

/// Fires after this long, or when `stop` does.
#[cfg(feature = "host")]
fn timer(time: Duration, stop: Interrupt) -> Interrupt {
    let began = std::time::Instant::now();
    Interrupt::when(move || stop.poll() || began.elapsed() >= time)
}

/// With no clock, each poll stands for the time that a search usually takes between two.
#[cfg(not(feature = "host"))]
fn timer(time: Duration, stop: Interrupt) -> Interrupt {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    const BETWEEN_POLLS: Duration = Duration::from_micros(50);
    let polls = AtomicU32::new(0);
    Interrupt::when(move || stop.poll() || BETWEEN_POLLS * polls.fetch_add(1, Relaxed) >= time)
}
