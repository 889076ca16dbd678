//! Which move to try first: one that is likely to win the test, and cheap to prove.
//!
//! Both are learnt from the tests as they are answered. A guess affects only speed, never a value.

use crate::{
    engine::{Move, State},
    plan::Plan,
    rules::{Direction, Player},
};

/// Larger piles all count alike.
const COUNTS: usize = 16;
/// Sets of weights, each for a few numbers of seeds in play.
const STAGES: usize = 16;
const MOST_SEEDS: i32 = 63;

// Steady preferences, in halvings of the work. They make different lines come to the same positions.
const EXTRA_TURN: f32 = 5.0;
const EACH_SEED_TAKEN: f32 = 0.5;
const EACH_HOUSE_FORWARD: f32 = 0.5;

/// The log odds that the chooser wins, then the logarithms of the work if they do and if they do not.
/// The fourth number only rounds out the vector.
type Forecast = [f32; 4];

#[derive(Clone)]
pub struct Guess<'a> {
    plan: &'a Plan,
    /// By stage and house, the chooser's side first, and then by count.
    by_house: Vec<[Forecast; COUNTS]>,
    /// By the seeds in play and the gain that the chooser needs.
    by_need: Vec<Forecast>,
    /// Larger boards learn more slowly, as more weights move at once.
    pace: f32,
}

/// Where the weights of a position are.
struct Features {
    /// For South's houses and for North's.
    rows: [usize; 2],
    need: usize,
    prior: Forecast,
}

impl<'a> Guess<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let (houses, seeds) = (plan.start.len(), MOST_SEEDS as usize + 1);
        Self {
            plan,
            by_house: vec![[[0.0; 4]; COUNTS]; STAGES * houses],
            by_need: vec![[0.0; 4]; 2 * seeds * seeds],
            pace: 12.0 / houses.max(12) as f32,
        }
    }

    #[inline]
    fn features(&self, state: &State, target: i64) -> Features {
        let (houses, [south, north]) = (self.plan.start.len(), state.stores(self.plan));
        let in_play = i32::from(state.in_play(self.plan)).min(MOST_SEEDS);
        let short = target - i64::from(south) + i64::from(north);
        let gain = if state.offer.by == Player::South { short } else { 1 - short };
        let gain = gain.clamp((-MOST_SEEDS).into(), MOST_SEEDS.into()) as i32;
        let (stage, turn) = (in_play as usize / 4 * houses, state.offer.by.index() * houses / 2);
        Features {
            rows: [stage + turn, stage + houses / 2 - turn],
            need: (in_play * (2 * MOST_SEEDS + 1) + gain + MOST_SEEDS) as usize,
            prior: [
                -0.5 * gain as f32,
                0.35 * (in_play + gain) as f32,
                0.35 * (in_play - gain + 2) as f32,
                0.0,
            ],
        }
    }

    #[inline]
    fn forecast(&self, state: &State, features: &Features) -> Forecast {
        let half = self.plan.start.len() / 2;
        let side = |start: Forecast, side: usize| {
            let houses =
                self.by_house[features.rows[side]..][..half].iter().zip(&state.seeds[side * half..][..half]);
            houses.fold(start, |sum, (weights, &seeds)| add(sum, weights[usize::from(seeds).min(COUNTS - 1)]))
        };
        add(side(features.prior, 0), side(self.by_need[features.need], 1))
    }

    /// How good a move looks to the player who chooses it.
    #[inline]
    pub fn promise(&self, parent: &State, choice: Move, child: &State, target: i64) -> f32 {
        let [odds, to_win, to_lose, _] = self.forecast(child, &self.features(child, target));
        let is_again = child.offer.by == parent.offer.by;
        let (odds, work, again) = if is_again { (odds, to_win, EXTRA_TURN) } else { (-odds, to_lose, 0.0) };
        // Close to minus the logarithm of the chance of winning.
        let risk = 1.44 * (-odds).max(0.0) + (1.0 - odds.abs() / 3.0).max(0.0).powi(2);
        let taken = f32::from(parent.in_play(self.plan)) - f32::from(child.in_play(self.plan));
        again + EACH_SEED_TAKEN * taken + EACH_HOUSE_FORWARD * self.forwardness(parent, choice) - risk - work
    }

    /// Playing the foremost house leaves the others as they are, so more lines come to the same position.
    #[inline]
    fn forwardness(&self, parent: &State, choice: Move) -> f32 {
        let Some(house) = choice.house() else { return 0.0 };
        let position = f32::from(self.plan.geometry.positions[usize::from(house)]);
        match parent.offer.direction(choice) {
            Direction::Counterclockwise => position,
            Direction::Clockwise => self.plan.board.width as f32 + 1.0 - position,
        }
    }

    /// Learns who won a test, and how many positions it took.
    #[inline]
    pub fn learn(&mut self, state: &State, target: i64, winner: Player, positions: u64) {
        let (features, has_won) = (self.features(state, target), winner == state.offer.by);
        let forecast = self.forecast(state, &features);
        let chance = 0.5 + 0.5 * forecast[0] / (4.0 + forecast[0] * forecast[0]).sqrt();
        let work = (positions.max(1).saturating_pow(2).ilog2()) as f32 / 2.0;
        let slip = |head: usize, applies: bool| if applies { 0.003 * (work - forecast[head]) } else { 0.0 };
        let step = [0.01 * (f32::from(has_won) - chance), slip(1, has_won), slip(2, !has_won), 0.0]
            .map(|step| step * self.pace);
        self.by_need[features.need] = add(self.by_need[features.need], add(step, step));
        let half = self.plan.start.len() / 2;
        for side in 0..2 {
            for (weights, &seeds) in
                self.by_house[features.rows[side]..][..half].iter_mut().zip(&state.seeds[side * half..])
            {
                let weight = &mut weights[usize::from(seeds).min(COUNTS - 1)];
                *weight = add(*weight, step);
            }
        }
    }
}

#[inline]
fn add(one: Forecast, other: Forecast) -> Forecast {
    std::array::from_fn(|head| one[head] + other[head])
}
