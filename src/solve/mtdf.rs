//! MTD(f): repeats null-window tests until the bounds on the first moves meet.

use std::ops::Range;

use super::{
    bound::{Found, Stop, barely, sign, winner},
    context::{Context, Reached},
    horizon::Horizon,
    solution::Bounds,
};
use crate::{
    engine::{Move, State},
    rules::Seat,
};

/// Positions for the first try at a test. Each later try gets four times as many.
const FIRST_ALLOWANCE: u64 = 1 << 16;
const LAST_ALLOWANCE: u64 = 1 << 18;
/// Steps the same way after which the targets move in doubling steps.
const SHORT_STEPS: u32 = 6;

/// The most hand-overs that the search for a short win looks through.
const MOST_TURNS: u32 = 4;
/// The values that tell a win, a draw and a loss apart.
const WINNER: [i64; 2] = [-1, 1];

/// A first move, and what is known of it.
pub struct Branch {
    pub choice: Move,
    pub game: Reached,
    /// The lower and the upper bound: what South, and North, is sure of.
    proved: [i64; 2],
    /// The furthest that each could still get while doubts go against them.
    reach: [i64; 2],
    /// The chooser won its latest test, so it is tried first.
    has_led: bool,
}

impl Branch {
    pub fn bounds(&self) -> Bounds {
        Bounds { lower: self.proved[0], upper: self.proved[1] }
    }

    fn learn(&mut self, bound: i64, target: i64, prover: Option<Seat>) {
        let winner = winner(bound, target);
        let bound = bound.clamp(self.proved[0], self.proved[1]);
        let better = |old: i64| sign(winner) * (sign(winner) * old).max(sign(winner) * bound);
        if prover.is_none_or(|prover| prover == winner) {
            self.proved[winner.index()] = better(self.proved[winner.index()]);
        }
        let loser = winner.opponent().index();
        self.reach[loser] = better(self.reach[loser]);
        self.reach = self.reach.map(|reach| reach.clamp(self.proved[0], self.proved[1]));
    }

    /// What is left to find out for a player.
    fn open(&self, player: Seat) -> [i64; 2] {
        if player == Seat::South { [self.proved[0], self.reach[0]] } else { [self.reach[1], self.proved[1]] }
    }
}

pub struct Root<'a, const WORDS: usize> {
    pub cx: Context<'a, WORDS>,
    /// In house order.
    pub branches: Vec<Branch>,
    state: State,
    chooser: Seat,
    /// The bounds that take no search.
    pub known: [i64; 2],
    aim: i64,
    has_doubts: bool,
}

impl<'a, const WORDS: usize> Root<'a, WORDS> {
    pub fn new(mut cx: Context<'a, WORDS>, game: &Reached) -> Self {
        let (state, chooser) = (&game.state, game.state.legal.by);
        cx.pass_through(game);
        let bounds = |game: &Reached| {
            let probed = cx.endgames.and_then(|table| table.probe(&game.state, &game.history));
            probed.map_or(cx.range(&game.state), |bounds| [bounds.lower, bounds.upper])
        };
        let known = bounds(game);
        let branch = |choice| {
            let game = cx.after(game, choice);
            let mut proved = if cx.check_interrupt().is_ok() { bounds(&game) } else { cx.range(state) };
            // No move is better than the position.
            if chooser == Seat::South {
                proved[1] = proved[1].min(known[1]);
            } else {
                proved[0] = proved[0].max(known[0]);
            }
            Branch { choice, game, proved, reach: [proved[1], proved[0]], has_led: false }
        };
        let branches = state.legal.moves().map(branch).collect();
        Self {
            branches,
            state: state.clone(),
            chooser,
            known,
            aim: i64::from(cx.lead(state)) + 1,
            has_doubts: false,
            cx,
        }
    }

    /// The bounds on the best of some branches; with none, those on the position.
    pub fn bounds(&self, among: Range<usize>) -> Bounds {
        let [lower, upper] =
            if among.is_empty() { self.known } else { self.best_of(among.clone(), |it| it.proved) };
        let [least, most] = if among.len() == self.branches.len() { self.known } else { [lower, upper] };
        Bounds { lower: lower.max(least), upper: upper.min(most) }
    }

    fn best_of(&self, among: Range<usize>, range: impl Fn(&Branch) -> [i64; 2]) -> [i64; 2] {
        let sign = sign(self.chooser);
        let best =
            |end: usize| self.branches[among.clone()].iter().map(|branch| sign * range(branch)[end]).max();
        [0, 1].map(|end| sign * best(end).unwrap_or(0))
    }

    /// Narrows the bounds on the best of some branches as far as they will go: first who wins, then by how much.
    pub fn narrow(&mut self, among: Range<usize>) -> Found<()> {
        // What is known of the position needs no proof but a move that reaches it.
        let Bounds { lower, upper } = self.bounds(among.clone());
        self.mtdf(among.clone(), [WINNER[0].max(lower - 1), WINNER[1].min(upper + 1)])?;
        self.mtdf(among, [lower - 1, upper + 1])
    }

    /// Values outside the window count as its ends.
    fn mtdf(&mut self, among: Range<usize>, window: [i64; 2]) -> Found<()> {
        let is_open = |root: &Self| {
            let [lower, upper] = root.best_of(among.clone(), |branch| branch.proved);
            lower.max(window[0]) < upper.min(window[1])
        };
        loop {
            self.cx.check_interrupt()?;
            match Seat::BOTH.into_iter().try_for_each(|player| self.mtdf_for(player, among.clone(), window)) {
                Err(Stop::Doubt) => {
                    self.has_doubts = true;
                    self.cx.drop_assumptions();
                }
                Ok(()) if is_open(self) && self.cx.effort.raise() => {
                    self.cx.start_afresh();
                    self.branches
                        .iter_mut()
                        .for_each(|branch| branch.reach = [branch.proved[1], branch.proved[0]]);
                }
                result => return result,
            }
        }
    }

    /// Steps towards the value from an estimate, as tests near the value share most of their work.
    fn mtdf_for(&mut self, player: Seat, among: Range<usize>, window: [i64; 2]) -> Found<()> {
        let (mut allowance, mut last, mut streak) = (FIRST_ALLOWANCE, None, 0_u32);
        loop {
            let [lower, upper] = self.best_of(among.clone(), |branch| branch.open(player));
            let (lower, upper) = (lower.max(window[0]), upper.min(window[1]));
            if lower >= upper {
                return Ok(());
            }
            let target = match self.aim {
                aim if streak > SHORT_STEPS && !(lower + 1..=upper).contains(&aim) => {
                    (lower + 1).midpoint(upper)
                }
                aim => aim.clamp(lower + 1, upper),
            };
            self.cx.allowance = self.cx.progress.positions.saturating_add(allowance);
            match self.test(player, among.clone(), target) {
                Ok(winner) => {
                    streak = if last == Some(winner) || streak > SHORT_STEPS { streak + 1 } else { 0 };
                    last = Some(winner);
                    self.aim = target + sign(winner) * (1 << streak.saturating_sub(SHORT_STEPS).min(40));
                }
                Err(Stop::Spent) => {
                    // What is learnt from easy tests misleads in hard ones.
                    let ordering = self.cx.ordering.clone();
                    for side in Seat::BOTH {
                        self.prove_easy_bounds(side, among.clone(), target, allowance / 16)?;
                    }
                    self.cx.ordering = ordering;
                    self.cx.allowance = self.cx.progress.positions.saturating_add(allowance / 8);
                    match self.prove_short_wins(among.clone()) {
                        Err(Stop::Spent) => {}
                        done => done?,
                    }
                    // Breaking off a test wastes some of its work, which only a time limit makes worth while.
                    let is_last = !self.cx.shared.limits.is_timed && allowance >= LAST_ALLOWANCE;
                    allowance = if is_last { u64::MAX } else { allowance.saturating_mul(4) };
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    /// Looks a few turns ahead for a win, and then for a greater one.
    fn prove_short_wins(&mut self, among: Range<usize>) -> Found<()> {
        for (turns, prover) in (0..=MOST_TURNS).flat_map(|turns| Seat::BOTH.map(|prover| (turns, prover))) {
            loop {
                let [lower, upper] = self.best_of(among.clone(), |branch| branch.proved);
                let target = if prover == Seat::South { lower.max(0) + 1 } else { upper.min(0) };
                let search = |cx: &mut Context<WORDS>, game: &Reached| {
                    let mut horizon = Horizon { prover, target, history: game.history.rewindable() };
                    let bound = horizon.search(cx, &game.state, Some(turns))?;
                    cx.check_interrupt().map(|()| bound)
                };
                let is_open = (lower + 1..=upper).contains(&target);
                if !is_open || self.test_with(prover, among.clone(), target, search)? != prover {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Proves what easy bounds it can for a player, so that there is something to show if the solve is cut short.
    fn prove_easy_bounds(
        &mut self,
        player: Seat,
        among: Range<usize>,
        hard: i64,
        allowance: u64,
    ) -> Found<()> {
        self.cx.allowance = self.cx.progress.positions.saturating_add(allowance);
        loop {
            let [lower, upper] = self.best_of(among.clone(), |branch| branch.open(player));
            let easiest = if player == Seat::South { lower + 1 } else { upper };
            let target = easiest + (hard - easiest) / 8;
            if sign(player) * (hard - easiest) <= 0 || !(lower + 1..=upper).contains(&target) {
                return Ok(());
            }
            match self.test(player, among.clone(), target) {
                Err(Stop::Spent) => return Ok(()),
                result => _ = result?,
            }
        }
    }

    /// Tests branches until the chooser wins one, with any doubts going against `player`.
    fn test(&mut self, player: Seat, among: Range<usize>, target: i64) -> Found<Seat> {
        self.test_with(player, among, target, |cx, game| cx.test(game, target).map(Some))
    }

    /// Where `search` gives no bound, the branch goes against `player` and nothing is learnt.
    fn test_with(
        &mut self,
        player: Seat,
        among: Range<usize>,
        target: i64,
        search: impl Fn(&mut Context<WORDS>, &Reached) -> Found<Option<i64>>,
    ) -> Found<Seat> {
        self.cx.prover = self.has_doubts.then_some(player);
        let mut order: Vec<usize> = among.collect();
        let depth = self.cx.depth_at(&self.state, target);
        let mut priority = |&place: &usize| {
            let branch = &self.branches[place];
            (branch.has_led, self.cx.priority(&self.state, branch.choice, &branch.game.state, target, depth))
        };
        order.sort_by_cached_key(|place| std::cmp::Reverse(priority(place)));
        for place in order {
            self.cx.progress.bounds = self.bounds(0..self.branches.len());
            let branch = &mut self.branches[place];
            let bound = match branch.open(player) {
                [lower, _] if lower >= target => lower,
                [_, upper] if upper < target => barely(Seat::North, target),
                _ => {
                    let Some(bound) = search(&mut self.cx, &branch.game)? else {
                        if player == self.chooser { continue } else { return Ok(self.chooser) }
                    };
                    branch.learn(bound, target, self.cx.prover);
                    bound
                }
            };
            branch.has_led = winner(bound, target) == self.chooser;
            if branch.has_led {
                return Ok(self.chooser);
            }
        }
        Ok(self.chooser.opponent())
    }

    /// The moves that are known to reach the value, in house order.
    pub fn best(&self) -> Vec<Move> {
        let value = self.bounds(0..self.branches.len()).value();
        let best = self.branches.iter().filter(|branch| Some(branch.proved[self.chooser.index()]) == value);
        best.map(|branch| branch.choice).collect()
    }
}
