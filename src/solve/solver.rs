//! The entry point: sets a search up, and gathers what it proved.

use super::{
    analysis::Analysis,
    bound::Stop,
    context::{Context, Reached},
    dispatch,
    engines::Engines,
    key::{Layout, MOST_WORDS},
    memory,
    mtdf::Root,
    packed::PackedMoves,
    solution::{Limits, Shortfall, Solution, Watch},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    game::Game,
    rules::Reads,
};

/// Solves a game from its start or from a position that was set up: earlier moves are not remembered.
///
/// # Errors
/// Fails for a game of more than two players, where chance has yet to choose, or if the system cannot give the search any memory.
pub fn solve(game: &Game, limits: &Limits, watch: Watch) -> Result<Solution, Diagnostic> {
    let plan = &game.rules().engine().plan;
    if let seats @ 3.. = plan.board.seats.len() {
        let why = "with more than two, the result depends on who helps whom";
        return Err(Diagnostic::error(
            Code::BadRequest,
            format!("cannot solve a game of {seats} players: {why}"),
        ));
    }
    let analysis = Analysis::new(game.rules(), game.state());
    if analysis.reads.contains(Reads::CHANCE) {
        let message = "cannot solve a game of chance: no play can make sure of a result that hangs on luck";
        return Err(Diagnostic::error(Code::BadRequest, message)
            .help("`sow simulate` estimates the odds, from the opening or with --from"));
    }
    let solve = match Layout::new(&analysis, plan, game.state()).words() {
        1 => solve_with::<1>,
        2..=3 => solve_with::<3>,
        _ => solve_with::<MOST_WORDS>,
    };
    memory::has_room(memory::SLACK)
        .then(|| memory::on_new_segment(|| solve(game, analysis, limits, watch)))
        .flatten()
        .ok_or_else(|| Diagnostic::error(Code::Limit, "cannot start the search: out of memory"))
}

fn solve_with<const WORDS: usize>(
    game: &Game,
    analysis: Analysis,
    limits: &Limits,
    watch: Watch,
) -> Option<Solution> {
    let (engines, measure) = (Engines::new(game.rules(), &limits.interrupt), analysis.measure);
    let packed = PackedMoves::new(&engines.free.plan, &analysis);
    let cx = Context::<WORDS>::new(
        game.state(),
        &engines,
        packed.as_ref(),
        analysis,
        limits,
        watch,
        dispatch::search,
    )?;
    let game = &Reached { state: game.state().clone(), history: game.history().clone() };
    let mut root = Root::new(cx, game);
    let count = root.branches.len();
    let each = (0..count).filter(|_| limits.every_move).map(|place| place..place + 1);
    let asked: Vec<_> = std::iter::once(0..count).chain(each).collect();
    let mut stop = asked.iter().filter(|_| count > 0).try_for_each(|among| root.mtdf(among.clone())).err();
    let (bounds, mut best, mut line) = (root.bounds(0..count), root.best(), None);
    best.truncate(if limits.every_move { count } else { 1 });
    if let (None, Some(value)) = (stop, bounds.value()) {
        root.cx.progress.bounds = bounds;
        root.cx
            .line(game, best.first().copied(), value)
            .map_or_else(|error| stop = Some(error), |found| line = found);
    }
    let shortfall = match stop {
        Some(Stop::Memory) => Some(Shortfall::Memory),
        Some(Stop::Length) => Some(Shortfall::Length),
        Some(_) => Some(Shortfall::Told),
        None if line.is_some() && asked.into_iter().all(|among| root.bounds(among).value().is_some()) => None,
        None if root.cx.has_met_unfinished || count == 0 => Some(Shortfall::Unfinished),
        None => Some(Shortfall::Repetition),
    };
    let moves = root.branches.iter().map(|branch| (branch.choice, branch.bounds())).collect();
    Some(Solution { measure, bounds, moves, best, line, shortfall, positions: root.cx.progress.positions })
}
