//! Solving: the value of a position under perfect play, or the bounds that can be proved on it.
//!
//! `analysis` reads the rules to see which shortcuts are sound. `narrow` turns the search for a value
//! into tests of the form "at least this much?", `search` answers them, and `line` plays the game out.

mod analysis;
mod budget;
mod dive;
mod graph;
mod guess;
mod key;
mod line;
mod narrow;
mod past;
mod pocket;
mod recall;
mod region;
mod rounds;
mod search;
mod sprint;
mod stall;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub use budget::CHECK_EVERY;
pub use line::Line;

use self::{
    analysis::Analysis,
    key::{Layout, MOST_WORDS},
    narrow::Root,
    past::Reached,
    pocket::Pockets,
    search::{Search, Stop},
    stall::Engines,
};
use crate::{
    engine::{Interrupt, Move},
    game::Game,
};

/// What a value counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// South's final score less North's.
    Margin,
    /// 1 if South wins, -1 if North does, and 0 for a draw.
    Result,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i64,
    pub upper: i64,
}

impl Bounds {
    pub fn value(self) -> Option<i64> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

#[derive(Clone, Debug)]
pub struct Limits {
    /// Bytes for all that the search keeps.
    pub memory: usize,
    /// Find the value of every move, not only of the best.
    pub every_move: bool,
    /// The watcher will stop the solve, so it should prove bounds as it goes and never give up by itself.
    pub is_timed: bool,
    /// Stops the solve in the middle of a long move, where the watcher is not asked.
    pub interrupt: Interrupt,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub bounds: Bounds,
    pub positions: u64,
    pub bytes: usize,
}

/// Called often. The solve stops once it returns false.
pub type Watch<'a> = &'a mut dyn FnMut(&Progress) -> bool;

/// Why something that was asked for is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The watcher stopped the solve.
    Told,
    Memory,
    /// Play reaches a case that the file has no rule for.
    Unfinished,
    /// The value hangs on where play happens to repeat itself.
    Repetition,
    /// The perfect game has too many moves to list.
    Length,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub measure: Measure,
    pub bounds: Bounds,
    /// Each legal move, with what was proved about it.
    pub moves: Vec<(Move, Bounds)>,
    /// The moves proved to keep the value; one at most, unless every move was asked for.
    pub best: Vec<Move>,
    pub line: Option<Line>,
    pub shortfall: Option<Shortfall>,
    pub positions: u64,
}

/// Solves a game from its start or from a position that was set up: earlier moves are not remembered.
///
/// # Errors
/// Fails if the system cannot give the search any memory.
pub fn solve(game: &Game, limits: &Limits, watch: Watch) -> std::io::Result<Solution> {
    let analysis = Analysis::new(game.rules(), game.state());
    let solve = match Layout::new(&analysis, &game.rules().engine().plan, game.state()).words() {
        1 => solve_with::<1>,
        2..=3 => solve_with::<3>,
        _ => solve_with::<MOST_WORDS>,
    };
    if !budget::has_room(budget::SLACK) {
        return Err(std::io::ErrorKind::OutOfMemory.into());
    }
    stacker::grow(budget::SEGMENT, || solve(game, analysis, limits, watch))
}

fn solve_with<const WORDS: usize>(
    game: &Game,
    analysis: Analysis,
    limits: &Limits,
    watch: Watch,
) -> std::io::Result<Solution> {
    let (engines, measure) = (Engines::new(game.rules(), &limits.interrupt), analysis.measure);
    let pockets = Pockets::new(&engines.free.plan, &analysis);
    let search = Search::<WORDS>::new(game, &engines, pockets.as_ref(), analysis, limits, watch)?;
    let game = &Reached { state: game.state().clone(), history: game.history().clone() };
    let mut root = Root::new(search, game);
    let count = root.branches.len();
    if count == 0 {
        let [lower, upper] = root.search.range(&game.state);
        let (bounds, is_exact) = (Bounds { lower, upper }, lower == upper);
        let line = is_exact.then_some(Line { moves: Vec::new(), is_endless: false });
        let shortfall = (!is_exact).then_some(Shortfall::Unfinished);
        return Ok(Solution {
            measure,
            bounds,
            moves: Vec::new(),
            best: Vec::new(),
            line,
            shortfall,
            positions: 0,
        });
    }
    let each = (0..count).filter(|_| limits.every_move).map(|place| place..place + 1);
    let asked: Vec<_> = std::iter::once(0..count).chain(each).collect();
    let mut stop = asked.iter().try_for_each(|among| root.narrow(among.clone())).err();
    let (bounds, mut best, mut line) = (root.bounds(0..count), root.best(), None);
    best.truncate(if limits.every_move { count } else { 1 });
    if let (None, Some(value), Some(&first)) = (stop, bounds.value(), best.first()) {
        root.search.progress.bounds = bounds;
        root.search.line(game, first, value).map_or_else(|error| stop = Some(error), |found| line = found);
    }
    let shortfall = match stop {
        Some(Stop::Memory) => Some(Shortfall::Memory),
        Some(Stop::Length) => Some(Shortfall::Length),
        Some(_) => Some(Shortfall::Told),
        None if line.is_some() && asked.into_iter().all(|among| root.bounds(among).value().is_some()) => None,
        None if root.search.has_met_unfinished => Some(Shortfall::Unfinished),
        None => Some(Shortfall::Repetition),
    };
    let moves = root.branches.iter().map(|branch| (branch.choice, branch.bounds())).collect();
    Ok(Solution { measure, bounds, moves, best, line, shortfall, positions: root.search.progress.positions })
}
