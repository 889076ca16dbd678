//! Sharpens the forecast for a hard test by looking a few moves ahead, as a wrong first choice there costs much.
//!
//! It reads no table, so it never waits for memory, and it proves nothing.

use std::hint::select_unpredictable;

use super::{
    context::Context,
    ordering::{Forecast, ONE},
};

/// The logarithm of the work from which it pays to look a move ahead, and of the factor that pays for each further move.
const LEAST_WORK: i32 = 7 * ONE;
const EACH_MOVE: i32 = 2 * ONE;
const MOST_DEPTH: i32 = 7;
/// Log odds that stand for certainty.
const SURE: i32 = 30 * ONE;

/// A test that can be looked into.
pub trait Prospect<const WORDS: usize> {
    /// The most looks for ordering one test's moves, so that the clock is soon looked at again.
    const MOST_LOOKS: u64;

    /// How many moves it has, or about as many.
    fn width(&self) -> u64;

    fn forecast(&self, cx: &Context<WORDS>) -> Forecast;

    /// Adds the tests that its moves lead to, but for those that are lost at once. Stops if one is won at once, and says so.
    fn back_up(&self, cx: &mut Context<WORDS>, backup: &mut Backup) -> bool;
}

/// Gathers the forecasts of a test's children. A win takes the work of the most promising, and a loss that of them all.
pub struct Backup {
    /// How far to look beyond each child.
    depth: i32,
    least_cost: i32,
    forecast: Forecast,
}

impl Backup {
    #[inline(always)]
    pub fn add<const WORDS: usize>(
        &mut self,
        cx: &mut Context<WORDS>,
        child: &impl Prospect<WORDS>,
        is_again: bool,
    ) {
        let (child, Forecast { odds, to_win, to_lose }) =
            (cx.foresee(child, self.depth).for_parent(is_again), self.forecast);
        let cost = cx.ordering.cost(child);
        self.forecast = Forecast {
            odds: odds.max(child.odds),
            to_win: select_unpredictable(cost < self.least_cost, child.to_win, to_win),
            // Less than the logarithm of the sum, as the moves share positions.
            to_lose: to_lose.max(child.to_lose) + (2 * ONE - (to_lose - child.to_lose).abs()).max(0) / 3,
        };
        self.least_cost = self.least_cost.min(cost);
    }
}

impl<const WORDS: usize> Context<'_, WORDS> {
    /// How far to look beyond the children of a test with this forecast.
    #[inline(always)]
    pub fn depth_for<P: Prospect<WORDS>>(
        &mut self,
        test: &P,
        Forecast { to_win, to_lose, .. }: Forecast,
    ) -> i32 {
        let depth = ((to_win.min(to_lose) - LEAST_WORK + EACH_MOVE) / EACH_MOVE).clamp(0, MOST_DEPTH);
        // However wrong the forecasts are, looking ahead stays a small part of the work.
        if depth == 0 || self.looks >= self.all_progress().positions / 2 {
            return 0;
        }
        self.last_look = self.looks + P::MOST_LOOKS;
        depth.min(P::MOST_LOOKS.ilog(test.width().max(2)) as i32)
    }

    #[inline(always)]
    pub fn foresee(&mut self, test: &impl Prospect<WORDS>, depth: i32) -> Forecast {
        let own = test.forecast(self);
        if depth == 0 || self.looks >= self.last_look { own } else { self.look_ahead(test, own, depth) }
    }

    #[inline(never)]
    fn look_ahead(&mut self, test: &impl Prospect<WORDS>, own: Forecast, depth: i32) -> Forecast {
        self.looks += 1;
        let lost = Forecast { odds: -SURE, to_win: 0, to_lose: 0 };
        let mut backup = Backup { depth: depth - 1, least_cost: i32::MAX, forecast: lost };
        if test.back_up(self, &mut backup) {
            return Forecast { odds: SURE, to_win: 0, to_lose: SURE };
        }
        let Forecast { odds, to_win, to_lose } = backup.forecast;
        Forecast { odds, to_win: (3 * to_win + own.to_win) / 4, to_lose: (3 * to_lose + own.to_lose) / 4 }
    }
}
