//! What a game is played for, and so what a position is worth.
//!
//! Where the higher score wins, the score is the goal. Where rules name the winner, a few seeded
//! random games show what winners end with: more seeds in their houses, or fewer, and so on.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::throws::Throws;
use crate::{
    engine::{
        Ending, Engine, History, Interrupt, Outcome, State,
        plan::{HouseSet, counter_index, plane},
    },
    game::Rules,
    rules::{Action, Definition, Seat, Who},
};

/// What one seed is worth.
pub const SEED: i32 = 100;
/// A score beyond this is a forced win, and one below its negative a forced loss.
pub const WIN: i32 = 100_000_000;
/// What winning a round of a match is worth, on top of its margin.
const ROUND: i32 = 2 * SEED;
/// Houses with more seeds than this differ only by their seeds.
const COUNTS: usize = 64;
const TRIAL_GAMES: u64 = 40;
const TRIAL_MOVES: u32 = 1000;
/// Times that long moves may ask to go on in the trials.
const TRIAL_POLLS: u32 = 10_000;
/// A draw that is sought: better than any lead, and worse than a forced win.
pub(super) const SOUGHT_DRAW: i32 = WIN / 4 * 3;

/// What each thing that a player can have is worth to them.
#[derive(Clone, Debug, Default, PartialEq)]
struct Weights {
    score: i32,
    /// A seed in one of their open, unclaimed houses.
    seed: i32,
    /// One of those houses with any seed in it.
    occupied: i32,
    claim: i32,
    house: i32,
    /// By the index of South's counter; North's is next.
    counters: Vec<(usize, i32)>,
}

#[derive(Debug)]
pub struct Goal {
    /// The rules stopped at the end of any round, which is as far as a player looks.
    round: Engine,
    last_round: u32,
    weights: Weights,
    /// What an own house is worth by its count, beyond the goal itself: mostly, having moves in hand.
    shape: Option<[i32; COUNTS]>,
    has_marked_houses: bool,
    pub(super) draw_seeker: Option<Seat>,
}

impl Goal {
    pub fn new(rules: &Rules) -> Self {
        let game = rules.definition();
        let round = Engine::new(game, game.has_rounds().then_some(1));
        let (last_round, has_marked_houses) =
            (rules.rounds().unwrap_or(u32::MAX), game.has_claims() || game.has_owners());
        let weights = Weights { score: SEED, claim: claim_weight(game), ..Weights::default() };
        let mut goal = Self { round, last_round, weights, shape: None, has_marked_houses, draw_seeker: None };
        if !game.scores_decide() {
            goal.learn_from_winners(game);
        }
        goal.shape = Some(shape(game, &goal.weights));
        goal
    }

    /// Leaves only the goal itself.
    pub(super) fn ignore_position(&mut self) {
        self.shape = None;
    }

    /// The engine to look ahead with. It stops at the end of the round.
    #[inline]
    pub(super) fn engine(&self) -> &Engine {
        &self.round
    }

    pub(super) fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.round.interrupt = interrupt;
    }

    /// How far South is ahead in the goal itself, in hundredths of a seed.
    #[inline]
    pub fn lead(&self, state: &State) -> i32 {
        self.worth(state, None)
    }

    /// How good the position looks for South, in hundredths of a seed.
    #[inline]
    pub fn evaluate(&self, state: &State) -> i32 {
        self.worth(state, self.shape.as_ref())
    }

    /// What an ending is worth to South: [`WIN`] if it wins the whole game.
    #[inline]
    pub(super) fn judge(&self, state: &State, outcome: &Outcome) -> i32 {
        if let (Some(seeker), None, Ending::Rule(_) | Ending::LastRound) =
            (self.draw_seeker, outcome.winner, outcome.ending)
        {
            return sign_of(seeker) * SOUGHT_DRAW;
        }
        let sign = outcome.winner.map_or(0, sign_of);
        if outcome.ending != Ending::LastRound || state.round >= self.last_round {
            return sign * WIN;
        }
        let margin = i64::from(outcome.scores[0]) - i64::from(outcome.scores[1]);
        let value = bounded(margin * i64::from(SEED)) + sign * ROUND;
        if self.weights.score < 0 { -value } else { value }
    }

    #[inline]
    fn worth(&self, state: &State, shape: Option<&[i32; COUNTS]>) -> i32 {
        let (weights, mut value) = (&self.weights, 0);
        if weights.score != 0 {
            value += i64::from(weights.score) * self.score_lead(state);
        }
        if weights.seed != 0 || weights.occupied != 0 || shape.is_some() {
            value += self.over_houses(state, |count| {
                weights.seed * i32::from(count)
                    + weights.occupied * i32::from(count > 0)
                    + shape.map_or(0, |shape| shape[usize::from(count).min(COUNTS - 1)])
            });
        }
        if self.has_marked_houses {
            // A claim pays for as long as there are seeds to fall in it.
            let left = i64::from(state.in_play(&self.engine().plan));
            value += i64::from(weights.claim) * claim_lead(state) * left / i64::from(state.total.max(1));
            value += i64::from(weights.house) * self.house_lead(state);
        }
        for &(counter, weight) in &weights.counters {
            value += i64::from(weight) * counter_lead(state, counter);
        }
        bounded(value)
    }

    #[inline]
    fn score_lead(&self, state: &State) -> i64 {
        let scores = self.engine().scores(state);
        i64::from(scores[0]) - i64::from(scores[1])
    }

    fn house_lead(&self, state: &State) -> i64 {
        let [south, north] = Seat::BOTH.map(|player| state.owned_by(&self.engine().plan, player).len());
        south as i64 - north as i64
    }

    /// The sum over South's open, unclaimed houses, less that over North's.
    #[inline]
    fn over_houses(&self, state: &State, worth: impl Fn(u16) -> i32) -> i64 {
        let plan = &self.engine().plan;
        if plan.tracks.planes == 0 {
            let (south, north) = state.houses(plan).split_at(plan.board.half());
            return south
                .iter()
                .zip(north)
                .map(|(&own, &other)| worth(own) - worth(other))
                .sum::<i32>()
                .into();
        }
        let idle = state.planes[plane::CLAIMED] | state.planes[plane::CLOSED];
        let sum =
            |houses: HouseSet| (houses - idle).iter().map(|house| worth(state.count(house))).sum::<i32>();
        (sum(state.owned_by(plan, Seat::South)) - sum(state.owned_by(plan, Seat::North))).into()
    }

    fn learn_from_winners(&mut self, game: &Definition) {
        let polls = AtomicU32::new(0);
        self.set_interrupt(Interrupt::when(move || polls.fetch_add(1, Relaxed) >= TRIAL_POLLS));
        let wins: Vec<_> = (0..TRIAL_GAMES).filter_map(|index| self.trial(index)).collect();
        self.set_interrupt(Interrupt::default());
        let weigh = |lead: &dyn Fn(&State) -> i64| {
            let leads = wins.iter().map(|(sign, state)| (i64::from(*sign) * lead(state)).signum());
            let agreement = leads.sum::<i64>();
            // Four games in five must point the same way.
            if 5 * agreement.unsigned_abs() >= 3 * wins.len() as u64 {
                agreement.signum() as i32 * SEED
            } else {
                0
            }
        };
        let counters = game.counters.iter().filter(|counter| counter.for_each_player);
        let seed = weigh(&|state| self.over_houses(state, i32::from));
        let learnt = Weights {
            score: weigh(&|state| self.score_lead(state)),
            seed: seed.max(0),
            // A move empties a house however full it is, so to empty a row it is houses that count.
            occupied: seed.min(0),
            claim: 4 * weigh(&claim_lead),
            house: 4 * weigh(&|state| self.house_lead(state)),
            counters: counters
                .map(|counter| counter_index(game, &counter.name))
                .map(|counter| (counter, weigh(&|state| counter_lead(state, counter))))
                .filter(|(_, weight)| *weight != 0)
                .collect(),
        };
        if learnt != Weights::default() {
            // A capture both fills a store and empties a house, and should count once.
            let share = if learnt.score != 0 && learnt.seed != 0 { 2 } else { 1 };
            self.weights = Weights { score: learnt.score / share, seed: learnt.seed / share, ..learnt };
        }
    }

    /// The end of a random game, if it has a winner, with 1 for South or -1 for North.
    fn trial(&self, index: u64) -> Option<(i32, State)> {
        let (engine, mut history, mut throws) = (self.engine(), History::default(), Throws::new(index));
        let mut state = engine.start(Seat::BOTH[index as usize % 2], &mut history);
        for _ in (0..TRIAL_MOVES).take_while(|_| !engine.interrupt.has_fired()) {
            if let Some(outcome) = state.outcome() {
                return Some((sign_of(outcome.winner?), state));
            }
            let choice = throws.any_move(&state.legal);
            engine.play(&mut state, choice, &mut history);
        }
        None
    }
}

/// Turns a value for South into one for this player, and back.
#[inline]
pub(super) fn sign_of(player: Seat) -> i32 {
    if player == Seat::South { 1 } else { -1 }
}

#[inline]
fn bounded(value: i64) -> i32 {
    value.clamp(i64::from(-WIN / 2), i64::from(WIN / 2)) as i32
}

#[inline]
fn claim_lead(state: &State) -> i64 {
    let (claimed, north) = (state.planes[plane::CLAIMED], state.planes[plane::NORTH_CLAIMS]);
    (claimed - north).len() as i64 - (claimed & north).len() as i64
}

#[inline]
fn counter_lead(state: &State, counter: usize) -> i64 {
    i64::from(state.counters[counter]) - i64::from(state.counters[counter + 1])
}

/// A claimed house gathers about twice its share of the seeds, as none ever leave it.
fn claim_weight(game: &Definition) -> i32 {
    if game.has_claims() { 2 * SEED * game.total_seeds() as i32 / game.board.count() as i32 } else { 0 }
}

/// The figures were found by playing one set against another.
fn shape(game: &Definition, weights: &Weights) -> [i32; COUNTS] {
    let has_relay = game.actions().any(|action| matches!(action, Action::Relay(_)));
    let keeps_own = game.actions().any(|action| matches!(action, Action::Capture { by: Who::Each, .. }));
    std::array::from_fn(|count| match count {
        0 => 0,
        // A lone seed only moves along the row, so its house is the hardest to be rid of.
        _ if weights.occupied < 0 => 50 * i32::from(count > 1),
        _ if weights.score < 0 => 0,
        // A relay scatters the seeds, so little lasts but the choice of moves.
        _ if has_relay => 30,
        _ => 80 + 8 * i32::from(keeps_own) * count as i32 + 30 * i32::from(count >= game.paths[0].len()),
    })
}
