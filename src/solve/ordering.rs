//! Move ordering: first the move that is likely to win the test, and cheap to prove.
//!
//! Both are learnt from the tests as they are answered. The order affects only speed, never a value, so
//! any board is taken as two halves that face each other. Where much work hangs on the order, `look_ahead` refines it.

use std::hint::select_unpredictable;

use crate::{
    engine::{
        Move, State,
        plan::{Plan, Slot},
    },
    rules::{Direction, Seat},
};

/// Larger piles all count as this many.
pub const LARGE_PILE: usize = 15;
/// Sets of weights, each for a few numbers of seeds in play. One more serves them all, as few tests have many seeds.
const STAGES: usize = 16;
const MOST_SEEDS: i32 = 63;
const NEEDS: usize = 128;
/// Tests that took fewer positions are the most of all, and teach the least.
const LEAST_WORK: u64 = 4;

/// Numbers here are in fixed point.
pub const ONE: i32 = 1 << 13;
// Steady preferences, in halvings of the work. They make different lines come to the same positions.
const EXTRA_TURN: i32 = ONE * 3 / 2;
const EACH_SEED_TAKEN: i32 = ONE / 2;
const EACH_HOUSE_FORWARD: i32 = ONE * 2 / 5;

/// What a player can expect of a test.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// The log odds of winning it.
    pub odds: i32,
    /// The logarithms of the positions that it takes.
    pub to_win: i32,
    pub to_lose: i32,
}

impl Forecast {
    pub const NONE: Self = Self { odds: 0, to_win: 0, to_lose: 0 };

    /// The logarithm of the positions that it is likely to take.
    #[inline(always)]
    pub fn work(self) -> i32 {
        let eighths = (4 + self.odds / (ONE * 3 / 4)).clamp(0, 8);
        (eighths * self.to_win + (8 - eighths) * self.to_lose) / 8
    }

    /// A child's forecast, as one for its parent's chooser.
    #[inline(always)]
    pub fn for_parent(self, is_again: bool) -> Self {
        let opposite = Self { odds: -self.odds, to_win: self.to_lose, to_lose: self.to_win };
        select_unpredictable(is_again, self, opposite)
    }
}

/// What one feature adds to each part of a [`Forecast`]. They share a word, so that adding two is one addition.
#[derive(Clone, Copy, Default)]
struct Weight(i64);

impl Weight {
    const BITS: u32 = 21;

    #[inline(always)]
    fn new(parts: [i32; 3]) -> Self {
        Self(parts.iter().rev().fold(0, |word: i64, &part| (word << Self::BITS).wrapping_add(part.into())))
    }

    /// A part is one too low if the one before it is negative, which does not matter.
    #[inline(always)]
    fn parts(self) -> [i32; 3] {
        [1, 2, 3].map(|nth| (self.0 << (64 - nth * Self::BITS) >> (64 - Self::BITS)) as i32)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

/// The weights of one of the chooser's houses and of the one across the board, by their seeds.
#[derive(Clone, Default)]
struct Column {
    ours: [Weight; LARGE_PILE + 1],
    theirs: [Weight; LARGE_PILE + 1],
    both: [[Weight; LARGE_PILE + 1]; LARGE_PILE + 1],
}

#[derive(Clone)]
pub struct MoveOrdering<'a> {
    plan: &'a Plan,
    /// By stage, with the set for all stages last, and by the house of the chooser's half.
    by_column: Vec<Column>,
    /// By the seeds in play and the gain that the chooser needs.
    by_need: Vec<[Weight; NEEDS]>,
    /// What the chance of failing costs, by the log odds of winning, in eighths from -16.
    risks: [i32; 256],
    /// Larger boards learn more slowly, as more weights move at once.
    rate: f32,
}

/// A test as the chooser sees it.
pub struct Features<Piles> {
    /// Houses in each half of the board.
    pub half: usize,
    /// Gives the seeds, up to [`LARGE_PILE`], by half and house. The chooser's half is the first.
    pub piles: Piles,
    pub in_play: i32,
    /// What the chooser must add to their lead.
    pub need: i32,
}

impl<Piles: Fn(usize, usize) -> usize> Features<Piles> {
    #[inline(always)]
    fn column(&self, house: usize) -> (usize, usize) {
        ((self.piles)(0, house), (self.piles)(1, self.half - 1 - house))
    }

    /// Where its two sets of columns begin, and the row and the column of its weight by need.
    #[inline(always)]
    fn places(&self) -> ([usize; 2], usize, usize) {
        let (in_play, need) =
            (self.in_play.min(MOST_SEEDS) as usize, self.need.clamp(-MOST_SEEDS, MOST_SEEDS));
        ([in_play / 4 * self.half, STAGES * self.half], in_play, (need + MOST_SEEDS) as usize)
    }
}

/// How a move led to a position.
pub struct Step {
    pub is_again: bool,
    /// Seeds that left play.
    pub taken: i32,
    pub forwardness: i32,
}

impl<'a> MoveOrdering<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let houses = plan.board.count();
        let prior = |in_play: i32, need: i32| {
            Weight::new([
                -need * ONE / 2,
                (in_play + need) * ONE * 7 / 20,
                (in_play - need + 2) * ONE * 7 / 20,
            ])
        };
        let by_need = |in_play| std::array::from_fn(|column| prior(in_play, column as i32 - MOST_SEEDS));
        let risk =
            |eighths: usize| (1.5 * (1.0 + (16.0 - eighths as f32 / 8.0).exp()).log2() * ONE as f32) as i32;
        Self {
            plan,
            by_column: vec![Column::default(); (STAGES + 1) * houses / 2],
            by_need: (0..=MOST_SEEDS).map(by_need).collect(),
            risks: std::array::from_fn(risk),
            rate: 12.0 / houses.max(12) as f32,
        }
    }

    #[inline]
    pub fn features<'s>(
        &self,
        state: &'s State,
        target: i64,
    ) -> Features<impl Fn(usize, usize) -> usize + use<'s>> {
        let ([south, north], by, half) =
            (state.both_stores(self.plan), state.legal.by, self.plan.board.half());
        let short = target - i64::from(south) + i64::from(north);
        let need = if by == Seat::South { short } else { 1 - short };
        let pile = move |side: usize, house| state.count(((side ^ by.index()) * half + house) as Slot);
        Features {
            half,
            piles: move |side, house| usize::from(pile(side, house)).min(LARGE_PILE),
            in_play: state.in_play(self.plan).into(),
            need: need.clamp((-MOST_SEEDS).into(), MOST_SEEDS.into()) as i32,
        }
    }

    #[inline(always)]
    pub fn forecast(&self, features: &Features<impl Fn(usize, usize) -> usize>) -> Forecast {
        let (firsts, in_play, need) = features.places();
        let mut sum = self.by_need[in_play][need];
        for first in firsts {
            for (house, column) in self.by_column[first..][..features.half].iter().enumerate() {
                let (ours, theirs) = features.column(house);
                sum = sum.plus(column.ours[ours]).plus(column.theirs[theirs]).plus(column.both[ours][theirs]);
            }
        }
        let [odds, to_win, to_lose] = sum.parts();
        Forecast { odds, to_win, to_lose }
    }

    /// The work that a move is likely to cost its chooser, with that of trying others if it fails.
    #[inline(always)]
    pub fn cost(&self, forecast: Forecast) -> i32 {
        forecast.to_win + self.risks[((forecast.odds >> (ONE.ilog2() - 3)) + 128).clamp(0, 255) as usize]
    }

    pub fn step(&self, parent: &State, choice: Move, child: &State) -> Step {
        Step {
            is_again: child.legal.by == parent.legal.by,
            taken: i32::from(parent.in_play(self.plan)) - i32::from(child.in_play(self.plan)),
            forwardness: choice
                .house()
                .map_or(0, |house| self.forwardness(house, parent.legal.direction(choice))),
        }
    }

    /// How good a move looks to the player who chooses it, from the forecast for whoever chooses next.
    #[inline(always)]
    pub fn priority(&self, step: Step, child: Forecast) -> i32 {
        let preference = EACH_SEED_TAKEN * step.taken + EACH_HOUSE_FORWARD * step.forwardness;
        preference + EXTRA_TURN * i32::from(step.is_again) - self.cost(child.for_parent(step.is_again))
    }

    /// Playing the foremost house leaves the others as they are, so more lines come to the same position.
    #[inline(always)]
    pub fn forwardness(&self, house: Slot, direction: Direction) -> i32 {
        let position = i32::from(self.plan.geometry.positions[usize::from(house & 127)]);
        match direction {
            Direction::Counterclockwise => position,
            Direction::Clockwise => self.plan.board.width as i32 + 1 - position,
        }
    }

    /// Learns who won a test, and how many positions it took.
    #[inline]
    pub fn learn(&mut self, state: &State, target: i64, winner: Seat, positions: u64) {
        self.learn_from(&self.features(state, target), winner == state.legal.by, positions);
    }

    #[inline(always)]
    pub fn learn_from(
        &mut self,
        features: &Features<impl Fn(usize, usize) -> usize>,
        has_won: bool,
        positions: u64,
    ) {
        if positions < LEAST_WORK {
            return;
        }
        let Forecast { odds, to_win, to_lose } = self.forecast(features);
        let [odds, to_win, to_lose] = [odds, to_win, to_lose].map(|part| part as f32 / ONE as f32);
        let chance = 0.5 + 0.5 * odds / (4.0 + odds * odds).sqrt();
        let (work, won) = (positions.saturating_pow(2).ilog2() as f32 / 2.0, f32::from(has_won));
        let errors =
            [0.015 * (won - chance), 0.003 * won * (work - to_win), 0.003 * (1.0 - won) * (work - to_lose)];
        // Hard tests are few, and matter most.
        let rate = self.rate * (0.6 + 0.2 * work) * ONE as f32;
        let step = Weight::new(errors.map(|error| (error * rate / 2.0) as i32));
        let (firsts, in_play, need) = features.places();
        let twice = step.plus(step);
        self.by_need[in_play][need] = self.by_need[in_play][need].plus(twice).plus(twice);
        for (first, step) in firsts.into_iter().zip([twice, step]) {
            for (house, column) in self.by_column[first..][..features.half].iter_mut().enumerate() {
                let (ours, theirs) = features.column(house);
                let Column { ours: by_ours, theirs: by_theirs, both } = column;
                for weight in [&mut by_ours[ours], &mut by_theirs[theirs], &mut both[ours][theirs]] {
                    *weight = weight.plus(step);
                }
            }
        }
    }
}
