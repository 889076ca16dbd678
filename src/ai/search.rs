//! Alpha-beta search: iterative deepening over a principal variation search with a table.
//!
//! Depth counts choices, so an extra turn, a purchase and an answer are one move each.
//! A choice by chance is worth the mean of its answers.

use std::cmp::Reverse;

use super::{
    goal::{Goal, SEED, SOUGHT_DRAW, WIN},
    table::{Bound, Searched, TranspositionTable},
    throws::Throws,
};
use crate::{
    engine::{History, Interrupt, Move, State},
    game::Rules,
    rules::{Direction, Seat},
};

/// The most moves that a search looks ahead.
pub const MOST_DEPTH: u32 = 64;
const TABLE_BYTES: usize = 32 << 20;
const INFINITY: i32 = 2 * WIN;
/// A win at once. Each move that it takes costs a seed, so the quickest is best.
const WIN_NOW: i32 = WIN + 1000 * SEED;
/// At a fixed depth, moves this close count as tied. Exact ties are too rare to make games differ.
pub(super) const TIE: i32 = SEED / 2;
/// From this depth it pays to order the moves by trying each.
const TRY_FIRST: u32 = 4;
/// The most ways that chance is followed along one line. Beyond them its answers are sampled.
const SAMPLES: usize = 64;
/// Nodes between two polls of the interrupt.
const POLL_EVERY: u64 = 256;

/// When to stop. With no limit a search goes on to [`MOST_DEPTH`]. Depth 1 is finished unless
/// its moves are very long.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    /// Asked now and then whether to stop.
    pub interrupt: Interrupt,
    /// The interrupt is a time limit, so late moves are searched less deeply even at a fixed depth.
    pub is_timed: bool,
    pub noise: Option<Noise>,
}

/// Each first move gets a random bonus below `limit`, in hundredths of a seed.
#[derive(Clone, Debug)]
pub struct Noise {
    pub limit: i32,
    pub throws: Throws,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    pub depth: u32,
    pub nodes: u64,
    /// Hundredths of a seed, for the player who is to choose. Forced wins are beyond [`WIN`].
    pub score: i32,
    /// The best move and the play expected after it. Empty only if the game is over.
    pub line: Vec<Move>,
}

impl Analysis {
    /// Whether play ends in a draw that one player was seeking.
    pub fn is_sought_draw(&self) -> bool {
        self.score.abs() == SOUGHT_DRAW
    }

    /// The moves, by all players, to a forced win; negative for a forced loss.
    pub fn moves_to_win(&self) -> Option<i32> {
        (self.score.abs() > WIN).then(|| (WIN_NOW - self.score.abs()) / SEED * self.score.signum())
    }
}

/// A searcher for one variant. It keeps what it finds from one call to the next.
pub struct Search {
    pub(super) goal: Goal,
    table: TranspositionTable,
    /// How often each move has been a refutation, by seat and code: the history heuristic.
    cutoffs: Vec<[i32; 256]>,
    /// The moves yet to be tried at each level, with their priority.
    waiting: Vec<(Move, i32)>,
    nodes: u64,
}

/// One call's walk through the tree.
struct Walk<'a> {
    search: &'a mut Search,
    history: History,
    killers: [u8; MOST_DEPTH as usize + 1],
    stop: Option<&'a Interrupt>,
    next_poll: u64,
    is_stopped: bool,
    /// Whether any line was left before its end, so that looking deeper could change something.
    is_cut_short: bool,
    /// Whether late moves are searched less deeply.
    is_selective: bool,
    /// What this line has left of [`SAMPLES`].
    samples: usize,
}

impl Search {
    pub fn new(rules: &Rules) -> Self {
        let (goal, table) = (Goal::new(rules), TranspositionTable::new(TABLE_BYTES));
        let cutoffs = vec![[0; 256]; rules.definition().board.seats.len()];
        Self { goal, table, cutoffs, waiting: Vec::new(), nodes: 0 }
    }

    /// Replaces the table with an empty one of this size. The default is 32 MiB.
    pub fn set_table_bytes(&mut self, bytes: usize) {
        self.table = TranspositionTable::new(bytes);
    }

    /// Takes the table's memory now, which otherwise counts against the time of the first search.
    pub fn reserve(&mut self) {
        self.table.begin_search();
    }

    /// Makes a draw worth more to this player than anything but a forced win.
    pub fn set_draw_seeker(&mut self, player: Option<Seat>) {
        if std::mem::replace(&mut self.goal.draw_seeker, player) != player {
            self.clear();
        }
    }

    /// Forgets everything, at next to no cost.
    pub fn clear(&mut self) {
        self.table.clear();
        self.cutoffs.fill([0; 256]);
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The moves tried out in all its searches.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Every legal move with its score at this depth, the best first, and ties in house order.
    pub fn rank(&mut self, state: &State, history: &History, depth: u32) -> Vec<(Move, i32)> {
        self.rank_until(None, state, history, depth)
    }

    /// The scores mean nothing once `stop` has fired.
    pub(super) fn rank_until(
        &mut self,
        stop: Option<&Interrupt>,
        state: &State,
        history: &History,
        depth: u32,
    ) -> Vec<(Move, i32)> {
        let (mut walk, depth) =
            (Walk { stop, ..Walk::new(self, state, history) }, depth.clamp(1, MOST_DEPTH));
        let mut score = |choice| {
            // The shallower searches fill the table with good first moves.
            let depths = (1..=depth).filter(|step| (depth - step) % 2 == 0 && (*step > 2 || *step == depth));
            depths.fold(0, |_, depth| walk.after(state, choice, depth - 1, 0, -INFINITY, INFINITY))
        };
        let mut ranked: Vec<_> = state.legal.moves().map(|choice| (choice, score(choice))).collect();
        ranked.sort_by_key(|&(_, score)| Reverse(score));
        ranked
    }

    /// Searches deeper and deeper, telling `report` of each finished depth. Ties go to house order.
    /// With no `report`, the line has only its first move.
    pub fn analyse(
        &mut self,
        state: &State,
        history: &History,
        limits: Limits,
        mut report: Option<&mut dyn FnMut(&Analysis)>,
    ) -> Analysis {
        if let Some(outcome) = state.outcome() {
            self.goal.play_for(state.mover);
            let sign = self.goal.result(outcome) * self.goal.sign(state.mover);
            return Analysis { score: sign * WIN_NOW, ..Analysis::default() };
        }
        let mut noise = limits.noise;
        let mut bonus = || noise.as_mut().map_or(0, |noise| noise.throws.below(noise.limit as usize) as i32);
        let mut moves: Vec<_> = state.legal.moves().map(|choice| (choice, bonus())).collect();
        let (before, mut analysis) = (self.nodes, Analysis::default());
        self.goal.set_interrupt(limits.interrupt.clone());
        let mut walk = Walk::new(self, state, history);
        walk.is_selective = limits.depth.is_none() || limits.is_timed;
        for depth in 1..=limits.depth.unwrap_or(MOST_DEPTH).clamp(1, MOST_DEPTH) {
            walk.is_cut_short = false;
            let Some(score) = walk.root(state, &mut moves, depth) else { break };
            // Half a depth still counts if it has found a better move.
            if walk.is_stopped && analysis.line.first() == Some(&moves[0].0) {
                break;
            }
            let line = walk.line(state, moves[0].0, if report.is_some() { depth } else { 1 });
            analysis = Analysis { depth, nodes: walk.search.nodes - before, score, line };
            if let Some(report) = &mut report {
                report(&analysis);
            }
            walk.stop = Some(&limits.interrupt);
            let is_decided = analysis.moves_to_win().is_some_and(|moves| moves.unsigned_abs() <= depth);
            if is_decided || !walk.is_cut_short || walk.must_stop() {
                break;
            }
        }
        if analysis.line.is_empty() {
            analysis.line.push(moves[0].0);
        }
        self.goal.set_interrupt(Interrupt::default());
        Analysis { nodes: self.nodes - before, ..analysis }
    }
}

impl<'a> Walk<'a> {
    fn new(search: &'a mut Search, state: &State, history: &History) -> Self {
        search.goal.play_for(state.legal.by);
        search.table.begin_search();
        search.cutoffs.as_flattened_mut().iter_mut().for_each(|cutoffs| *cutoffs /= 4);
        Self {
            search,
            history: history.rewindable(),
            killers: [u8::MAX; MOST_DEPTH as usize + 1],
            stop: None,
            next_poll: 0,
            is_stopped: false,
            is_cut_short: false,
            is_selective: false,
            samples: SAMPLES,
        }
    }

    fn must_stop(&mut self) -> bool {
        self.is_stopped |= self.stop.is_some_and(Interrupt::poll);
        self.is_stopped
    }

    /// Brings the best move to the front and gives its score, unless stopped before the first is done.
    fn root(&mut self, state: &State, moves: &mut [(Move, i32)], depth: u32) -> Option<i32> {
        let mut best = None;
        for nth in 0..moves.len() {
            if self.is_stopped {
                break;
            }
            let (choice, bonus) = moves[nth];
            let floor = best.map_or(-INFINITY, |best| best + moves[0].1 - bonus);
            if nth > 0 && self.after(state, choice, depth - 1, 0, floor, floor + 1) <= floor {
                continue;
            }
            let score = self.after(state, choice, depth - 1, 0, floor, INFINITY);
            if score > floor && !self.is_stopped {
                best = Some(score);
                moves[..=nth].rotate_right(1);
            }
        }
        best
    }

    /// What a move is worth to its chooser, looking `depth` moves beyond it.
    #[inline]
    fn after(&mut self, state: &State, choice: Move, depth: u32, ply: u32, alpha: i32, beta: i32) -> i32 {
        let (chooser, mark, mut next) = (state.legal.by, self.history.mark(), state.clone());
        let goal = &self.search.goal;
        goal.engine().play(&mut next, choice, &mut self.history);
        self.search.nodes += 1;
        self.is_stopped |= goal.engine().interrupt.has_fired();
        let sign = goal.sign(chooser);
        let score = if next.outcome().is_some() {
            let value = goal.judge(&next) * sign;
            if value.abs() == WIN { value.signum() * (WIN_NOW - (ply as i32 + 1) * SEED) } else { value }
        } else if next.legal.by == Seat::Chance && ply < MOST_DEPTH {
            sign * goal.sign(Seat::Chance) * self.average(&next, depth, ply + 1)
        } else if depth == 0 {
            self.is_cut_short = true;
            goal.evaluate(&next) * sign
        } else if goal.sign(next.legal.by) == sign {
            self.best(&next, depth, ply + 1, alpha, beta)
        } else {
            -self.best(&next, depth, ply + 1, -beta, -alpha)
        };
        self.history.rewind(mark);
        if self.search.nodes >= self.next_poll {
            self.next_poll = self.search.nodes + POLL_EVERY;
            self.must_stop();
        }
        score
    }

    /// What a choice by chance is worth, with the sign that the goal gives chance. It is followed even at
    /// the horizon, or a gamble would look like no move at all.
    #[inline(never)]
    fn average(&mut self, state: &State, depth: u32, ply: u32) -> i32 {
        let (goal, count, samples) = (&self.search.goal, state.legal.len(), self.samples);
        let (ways, offset) = (count.min(samples), Throws::new(goal.key(state)).below(count));
        // A win that hangs on luck counts as all the seeds, on top of any lead.
        let prize = (goal.evaluate(state).abs() + SEED * i32::from(state.total.max(1))).min(WIN / 2);
        let (mut sum, mut least, mut most) = (0, INFINITY, -INFINITY);
        self.samples /= ways;
        for nth in 0..ways {
            let answer = state.legal.nth((nth * count + offset) / ways);
            let score = self.after(state, answer, depth.saturating_sub(1), ply, -INFINITY, INFINITY);
            sum += i64::from(if score.abs() > WIN { score.signum() * prize } else { score });
            (least, most) = (least.min(score), most.max(score));
            if self.is_stopped {
                break;
            }
        }
        self.samples = samples;
        match ways == count {
            true if least > WIN => least,
            true if most < -WIN => most,
            _ => (sum / ways as i64) as i32,
        }
    }

    /// What a position is worth to its chooser. Meaningless once the walk is stopped.
    fn best(&mut self, state: &State, depth: u32, ply: u32, alpha: i32, beta: i32) -> i32 {
        // One move from the horizon, a look in the table costs more than it saves.
        let key = (depth > 1).then(|| self.search.goal.key(state));
        let known = key.and_then(|key| self.search.table.get(key));
        if let Some(known) = known.filter(|known| u32::from(known.depth) >= depth) {
            let score = later(known.score, ply as i32);
            let is_enough = match known.bound {
                Bound::Exact => true,
                Bound::AtLeast => score >= beta,
                Bound::AtMost => score <= alpha,
            };
            if is_enough {
                self.is_cut_short = true;
                return score;
            }
        }
        let start = self.search.waiting.len();
        self.queue(state, depth, ply, known.map(|known| known.best));
        let (score, choice) = self.try_queued(state, start, depth, ply, alpha, beta);
        self.search.waiting.truncate(start);
        if score >= beta {
            self.reward(state.legal.by, choice, depth, ply);
        }
        if let Some(key) = key.filter(|_| !self.is_stopped) {
            let (bound, best) = match known {
                _ if score >= beta => (Bound::AtLeast, code(choice)),
                _ if score > alpha => (Bound::Exact, code(choice)),
                _ => (Bound::AtMost, known.map_or(code(choice), |known| known.best)),
            };
            let score = later(score, -(ply as i32));
            self.search.table.put(key, Searched { score, depth: depth as u8, bound, best });
        }
        score
    }

    #[inline]
    fn try_queued(
        &mut self,
        state: &State,
        start: usize,
        depth: u32,
        ply: u32,
        mut alpha: i32,
        beta: i32,
    ) -> (i32, Move) {
        let mut best = (-INFINITY, Move::Decline);
        for nth in 0..self.search.waiting.len() - start {
            let choice = take_first(&mut self.search.waiting[start + nth..]);
            let is_late = nth >= 2 && depth >= TRY_FIRST;
            let is_wide = nth > 0 && depth > 1 && beta > alpha + 1;
            let mut score = None;
            if is_late && self.is_selective {
                score = self.probe(state, choice, depth - 3, ply, alpha);
            }
            if is_wide && score.is_none() {
                score = self.probe(state, choice, depth - 1, ply, alpha);
            }
            let score = score.unwrap_or_else(|| self.after(state, choice, depth - 1, ply, alpha, beta));
            if score > best.0 {
                best = (score, choice);
                alpha = alpha.max(score);
            }
            if alpha >= beta || self.is_stopped {
                break;
            }
        }
        best
    }

    /// The move's score, if a search with no window shows that it is no better than `alpha`.
    fn probe(&mut self, state: &State, choice: Move, depth: u32, ply: u32, alpha: i32) -> Option<i32> {
        Some(self.after(state, choice, depth, ply, alpha, alpha + 1)).filter(|&score| score <= alpha)
    }

    #[inline]
    fn queue(&mut self, state: &State, depth: u32, ply: u32, known: Option<u8>) {
        for choice in state.legal.moves() {
            let code = code(choice);
            let priority = if known == Some(code) {
                i32::MAX
            } else if depth >= TRY_FIRST {
                self.try_out(state, choice) + SEED / 2 * i32::from(code == self.killers[ply as usize])
            } else if code == self.killers[ply as usize] {
                i32::MAX - 1
            } else {
                self.search.cutoffs[state.legal.by.index()][usize::from(code)]
            };
            self.search.waiting.push((choice, priority));
        }
    }

    /// How a move looks straight after it. Another turn is worth trying early.
    fn try_out(&mut self, state: &State, choice: Move) -> i32 {
        let (goal, mark, mut next) = (&self.search.goal, self.history.mark(), state.clone());
        goal.engine().play(&mut next, choice, &mut self.history);
        self.history.rewind(mark);
        self.search.nodes += 1;
        goal.judge(&next) * goal.sign(state.legal.by)
            + 3 * SEED * i32::from(next.to_move() == Some(state.legal.by))
    }

    #[inline]
    fn reward(&mut self, chooser: Seat, choice: Move, depth: u32, ply: u32) {
        self.killers[ply as usize] = code(choice);
        let cutoffs = &mut self.search.cutoffs[chooser.index()][usize::from(code(choice))];
        *cutoffs = (*cutoffs + (depth * depth) as i32).min(WIN);
    }

    /// The first move, and then the table's best moves, up to `length` in all.
    fn line(&mut self, state: &State, first: Move, length: u32) -> Vec<Move> {
        let (engine, mark) = (self.search.goal.engine(), self.history.mark());
        let (mut line, mut state) = (vec![first], state.clone());
        while let Some(&last) = line.last().filter(|_| line.len() < length as usize) {
            engine.play(&mut state, last, &mut self.history);
            let best = self.search.table.get(self.search.goal.key(&state)).map(|known| known.best);
            let mut meant = state.legal.moves().filter(|&choice| Some(code(choice)) == best);
            let (Some(choice), None) = (meant.next(), meant.next()) else { break };
            line.push(choice);
        }
        self.history.rewind(mark);
        line
    }
}

/// The same score if any win in it comes `moves` later.
#[inline]
fn later(score: i32, moves: i32) -> i32 {
    if score.abs() > WIN { score - score.signum() * moves * SEED } else { score }
}

#[inline]
fn take_first(moves: &mut [(Move, i32)]) -> Move {
    let best = (1..moves.len()).fold(0, |best, nth| if moves[nth].1 > moves[best].1 { nth } else { best });
    moves.swap(0, best);
    moves[0].0
}

/// Tells a move from most of those that are legal with it. No score hangs on it, so a few may share one.
#[inline]
fn code(choice: Move) -> u8 {
    match choice {
        Move::Directed(house, Direction::Clockwise) => house | 128,
        Move::House(house) | Move::Directed(house, _) | Move::Buy(house) => house,
        Move::Word(word) => word | 128,
        Move::Number(number) => number as u8,
        Move::Decline => 127,
    }
}
