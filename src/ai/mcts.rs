//! Monte Carlo tree search, with short playouts that end in the evaluation.
//!
//! It uses only arithmetic that IEEE 754 fixes exactly, so every processor makes the same choices.

use super::{
    goal::{Goal, SEED, WIN},
    strategy::MOST_PLAYOUTS,
    throws::Throws,
};
use crate::{
    engine::{History, Interrupt, Move, State},
    rules::Seat,
};

/// Random moves in a playout before the evaluation takes over.
const PLAYOUT_MOVES: u32 = 8;
const EXPLORATION: f64 = 0.4;
/// The part of a move's worth that is how it looks at once. Without it a gain can always wait.
const AT_ONCE: f64 = 0.35;

#[derive(Default)]
pub struct Tree {
    /// The root comes first, so 0 can stand for no branch.
    branches: Vec<Branch>,
    path: Vec<usize>,
    /// Moves played in all its searches.
    pub nodes: u64,
}

/// A move, with results from -1 to 1 for the player who chose it.
#[derive(Clone, Copy, Default)]
struct Branch {
    choice: Move,
    sign: f64,
    is_by_chance: bool,
    visits: u32,
    sum: f64,
    at_once: f64,
    /// The result with best play, once that is certain.
    proven: Option<f64>,
    first_child: u32,
    next_sibling: u32,
    children: u16,
    /// Where among the legal moves its children begin, so that no house is always tried first.
    offset: u16,
    is_full: bool,
}

impl Tree {
    pub fn choose(
        &mut self,
        goal: &Goal,
        state: &State,
        history: &History,
        playouts: u32,
        throws: &mut Throws,
        stop: &Interrupt,
    ) -> Move {
        let mut history = history.rewindable();
        let mark = history.mark();
        self.branches.clear();
        self.branches.push(Branch::default());
        for _ in 0..playouts.clamp(1, MOST_PLAYOUTS) {
            let mut next = state.clone();
            self.descend(goal, &mut next, &mut history, throws);
            let mut choose =
                |state: &State, _: &History, _| (!stop.has_fired()).then(|| throws.any_move(&state.legal));
            let leaf = self.branches[self.path[self.path.len() - 1]];
            let result = leaf.proven.map(|proven| proven * leaf.sign).unwrap_or_else(|| {
                self.nodes +=
                    u64::from(goal.engine().play_out(&mut next, &mut history, PLAYOUT_MOVES, &mut choose));
                result(goal, &next)
            });
            self.back_up(result);
            history.rewind(mark);
            if self.branches[0].proven.is_some() || stop.poll() {
                break;
            }
        }
        let is_proven = self.branches[0].proven.is_some();
        let best = self.best_child(0, |child| match child.proven {
            proven if is_proven => proven.unwrap_or(-2.0),
            Some(-1.0) => -1.0,
            _ => f64::from(child.visits) + child.sum / f64::from(child.visits) / 2.0,
        });
        self.branches[best].choice
    }

    /// Follows the moves with the highest upper confidence bound down to a new branch or a proven one.
    fn descend(&mut self, goal: &Goal, state: &mut State, history: &mut History, throws: &mut Throws) {
        self.path.clear();
        self.path.push(0);
        let mut at = 0;
        while at == 0 || (self.branches[at].visits > 0 && self.branches[at].proven.is_none()) {
            at = if state.legal.by == Seat::Chance {
                let answer = throws.any_move(&state.legal);
                let known = self.children(at).find(|&child| self.branches[child].choice == answer);
                known.unwrap_or_else(|| self.grow(goal, at, state, answer))
            } else if self.branches[at].is_full {
                self.select(at)
            } else {
                let choice = self.untried(at, state, throws);
                self.grow(goal, at, state, choice)
            };
            self.path.push(at);
            goal.engine().play(state, self.branches[at].choice, history);
            self.nodes += 1;
            if goal.engine().interrupt.has_fired() {
                break;
            }
        }
        let leaf = &mut self.branches[at];
        leaf.at_once = result(goal, state) * leaf.sign;
        if state.outcome().is_some() {
            leaf.proven = Some(leaf.at_once);
        }
    }

    fn untried(&mut self, at: usize, state: &State, throws: &mut Throws) -> Move {
        let (count, parent) = (state.legal.len(), &mut self.branches[at]);
        if parent.children == 0 {
            parent.offset = throws.below(count) as u16;
        }
        state.legal.nth((usize::from(parent.offset) + usize::from(parent.children)) % count)
    }

    fn grow(&mut self, goal: &Goal, at: usize, state: &State, choice: Move) -> usize {
        let (index, count, parent) = (self.branches.len(), state.legal.len(), &mut self.branches[at]);
        let child = Branch {
            choice,
            sign: goal.sign(state.legal.by).into(),
            is_by_chance: state.legal.by == Seat::Chance,
            next_sibling: parent.first_child,
            ..Branch::default()
        };
        parent.children += 1;
        (parent.first_child, parent.is_full) = (index as u32, usize::from(parent.children) == count);
        self.branches.push(child);
        index
    }

    fn select(&self, at: usize) -> usize {
        let bonus = EXPLORATION * logarithm(self.branches[at].visits).sqrt();
        self.best_child(at, |child| {
            let visits = f64::from(child.visits);
            let worth = (1.0 - AT_ONCE) * child.sum / visits + AT_ONCE * child.at_once;
            child.proven.unwrap_or(worth + bonus / visits.sqrt())
        })
    }

    fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != 0).then_some(index as usize);
        std::iter::successors(link(self.branches[at].first_child), move |&child| {
            link(self.branches[child].next_sibling)
        })
    }

    fn best_child(&self, at: usize, worth: impl Fn(&Branch) -> f64) -> usize {
        let rated = self.children(at).map(|child| (child, worth(&self.branches[child])));
        rated.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |(child, _)| child)
    }

    fn back_up(&mut self, result: f64) {
        let mut is_proving = true;
        for nth in (0..self.path.len()).rev() {
            let at = self.path[nth];
            if is_proving && self.branches[at].proven.is_none() {
                self.branches[at].proven = self.proof(at).map(|proven| proven * self.branches[at].sign);
            }
            let answer =
                self.path.get(nth + 1).map(|&next| self.branches[next]).filter(|next| next.is_by_chance);
            let branch = &mut self.branches[at];
            is_proving = branch.proven.is_some();
            branch.visits += 1;
            branch.sum += result * branch.sign;
            // A gamble looks as its answers do on average.
            if let Some(answer) = answer {
                let seen = answer.at_once * answer.sign * branch.sign;
                branch.at_once += (seen - branch.at_once) / f64::from(branch.visits);
            }
        }
    }

    /// The result for the goal's player, if one of the chooser's moves is sure to win or all are known.
    fn proof(&self, at: usize) -> Option<f64> {
        let best = self.branches[self.best_child(at, |child| child.proven.unwrap_or(-2.0))];
        let are_all_known =
            self.branches[at].is_full && self.children(at).all(|child| self.branches[child].proven.is_some());
        if best.is_by_chance {
            let sum: f64 = self.children(at).filter_map(|child| self.branches[child].proven).sum();
            return are_all_known.then(|| sum / f64::from(self.branches[at].children) * best.sign);
        }
        best.proven.filter(|&proven| proven == 1.0 || are_all_known).map(|proven| proven * best.sign)
    }
}

/// From -1 to 1 for the goal's player. A lead of an eighth of the seeds is half way to a win.
fn result(goal: &Goal, state: &State) -> f64 {
    let value = goal.judge(state);
    if value.abs() == WIN {
        return value.signum().into();
    }
    let half_way = f64::from(SEED) * (f64::from(state.total) / 8.0).max(1.0);
    f64::from(value) / (f64::from(value.abs()) + half_way)
}

/// The natural logarithm, in straight lines between the powers of two.
fn logarithm(number: u32) -> f64 {
    let power = number.max(1).ilog2();
    (f64::from(power) + f64::from(number.max(1)) / f64::from(1u32 << power) - 1.0) * std::f64::consts::LN_2
}
