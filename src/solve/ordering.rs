//! Move ordering: first the move that is likely to win the test, and cheap to prove.
//!
//! Both are learnt from the tests as they are answered. The order affects only speed, never a value, so
//! any board is taken as two halves that face each other.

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
/// Sets of weights, each for a few numbers of seeds in play.
const STAGES: usize = 16;
const MOST_SEEDS: i32 = 63;
const NEEDS: usize = 128;
/// Tests that took fewer positions are the most of all, and teach the least.
const LEAST_WORK: u64 = 4;

/// Numbers here are in fixed point.
const ONE: i32 = 1 << 13;
// Steady preferences, in halvings of the work. They make different lines come to the same positions.
const EXTRA_TURN: i32 = 2 * ONE;
const EACH_SEED_TAKEN: i32 = ONE * 3 / 4;
const EACH_HOUSE_FORWARD: i32 = ONE * 3 / 5;

/// The log odds that the chooser wins, then the logarithms of the work if they do and if they do not.
/// They share a word, so that adding two forecasts is one addition.
#[derive(Clone, Copy, Default)]
struct Forecast(i64);

impl Forecast {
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
    ours: [Forecast; LARGE_PILE + 1],
    theirs: [Forecast; LARGE_PILE + 1],
    both: [[Forecast; LARGE_PILE + 1]; LARGE_PILE + 1],
}

#[derive(Clone)]
pub struct MoveOrdering<'a> {
    plan: &'a Plan,
    /// By stage, and by the house of the chooser's half.
    by_column: Vec<Column>,
    /// By the seeds in play and the gain that the chooser needs.
    by_need: Vec<[Forecast; NEEDS]>,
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

    /// Where its columns begin, and the row and the column of its weight by need.
    #[inline(always)]
    fn places(&self) -> (usize, usize, usize) {
        let in_play = self.in_play.min(MOST_SEEDS) as usize;
        (in_play / 4 * self.half, in_play, (self.need.clamp(-MOST_SEEDS, MOST_SEEDS) + MOST_SEEDS) as usize)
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
            Forecast::new([
                -need * ONE / 2,
                (in_play + need) * ONE * 7 / 20,
                (in_play - need + 2) * ONE * 7 / 20,
            ])
        };
        let by_need = |in_play| std::array::from_fn(|column| prior(in_play, column as i32 - MOST_SEEDS));
        let risk =
            |eighths: usize| (2.0 * (1.0 + (16.0 - eighths as f32 / 8.0).exp()).log2() * ONE as f32) as i32;
        Self {
            plan,
            by_column: vec![Column::default(); STAGES * houses / 2],
            by_need: (0..=MOST_SEEDS).map(by_need).collect(),
            risks: std::array::from_fn(risk),
            rate: 12.0 / houses.max(12) as f32,
        }
    }

    #[inline]
    fn features<'s>(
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
    fn forecast(&self, features: &Features<impl Fn(usize, usize) -> usize>) -> [i32; 3] {
        let (first, in_play, need) = features.places();
        let mut sum = self.by_need[in_play][need];
        for (house, column) in self.by_column[first..][..features.half].iter().enumerate() {
            let (ours, theirs) = features.column(house);
            sum = sum.plus(column.ours[ours]).plus(column.theirs[theirs]).plus(column.both[ours][theirs]);
        }
        sum.parts()
    }

    /// How good a move looks to the player who chooses it.
    #[inline]
    pub fn priority(&self, parent: &State, choice: Move, child: &State, target: i64) -> i32 {
        let step = Step {
            is_again: child.legal.by == parent.legal.by,
            taken: i32::from(parent.in_play(self.plan)) - i32::from(child.in_play(self.plan)),
            forwardness: choice
                .house()
                .map_or(0, |house| self.forwardness(house, parent.legal.direction(choice))),
        };
        self.priority_of(&self.features(child, target), step)
    }

    #[inline(always)]
    pub fn priority_of(&self, child: &Features<impl Fn(usize, usize) -> usize>, step: Step) -> i32 {
        let [odds, to_win, to_lose] = self.forecast(child);
        let odds = select_unpredictable(step.is_again, odds, -odds);
        let work = select_unpredictable(step.is_again, to_win - EXTRA_TURN, to_lose);
        let risk = self.risks[((odds >> (ONE.ilog2() - 3)) + 128).clamp(0, 255) as usize];
        EACH_SEED_TAKEN * step.taken + EACH_HOUSE_FORWARD * step.forwardness - risk - work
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
        let [odds, to_win, to_lose] = self.forecast(features).map(|part| part as f32 / ONE as f32);
        let chance = 0.5 + 0.5 * odds / (4.0 + odds * odds).sqrt();
        let (work, won) = (positions.saturating_pow(2).ilog2() as f32 / 2.0, f32::from(has_won));
        let errors =
            [0.025 * (won - chance), 0.0015 * won * (work - to_win), 0.0015 * (1.0 - won) * (work - to_lose)];
        let step = Forecast::new(errors.map(|error| (error * self.rate * ONE as f32) as i32));
        let (first, in_play, need) = features.places();
        self.by_need[in_play][need] = self.by_need[in_play][need].plus(step).plus(step);
        for (house, column) in self.by_column[first..][..features.half].iter_mut().enumerate() {
            let (ours, theirs) = features.column(house);
            for weight in [&mut column.ours[ours], &mut column.theirs[theirs], &mut column.both[ours][theirs]]
            {
                *weight = weight.plus(step);
            }
        }
    }
}
