//! All that lanes run for one game, put together from its plan.

use super::{
    assemble,
    graph::{Row, Value},
    kernels::{Pick, Sow, TakeSnapshot, Turn},
    layout::{Layout, Snapshot},
    machine::Instruction,
    position::Position,
    rows::row,
    unsupported::unsupported,
};
use crate::{
    engine::plan::Plan,
    rules::{Action, Definition, Effects, Setting, Sowing},
};

/// Larger graphs would take longer to build than they could save.
const MOST_NODES: usize = 20_000;
/// What throwing the dice costs, in instructions.
const DICE: usize = 30;

/// In the order in which they run.
#[derive(Debug)]
pub struct Programs {
    pub(super) layout: Layout,
    pub(super) snapshots: Vec<TakeSnapshot>,
    pub(super) pick: Pick,
    pub(super) begin_move: Vec<Instruction>,
    pub(super) sow: Option<Sow>,
    pub(super) lap: Vec<Instruction>,
    pub(super) end_move: Vec<Instruction>,
    pub(super) turn: Turn,
    pub(super) legal_moves: Vec<Instruction>,
    /// Empty if every ending is left to the one-game engine.
    pub(super) ending: Vec<Instruction>,
    /// Rows that never change, with their byte.
    pub(super) constants: Vec<(Row, u8)>,
    pub(super) rows: usize,
    /// The names of the rules that lanes leave to the one-game engine in the middle of play.
    pub handed_over: Vec<String>,
}

impl Programs {
    /// The error says what in the rules keeps them out of lanes altogether.
    pub fn new(game: &Definition, plan: &Plan) -> Result<Self, String> {
        if let Some(why) = unsupported(game, plan) {
            return Err(why);
        }
        let layout = Layout::new(plan, game.does(Effects::DISCARDS));
        // Sowing on is the one way to steer that keeps the direction.
        let turns = game
            .actions()
            .any(|it| it.effects().contains(Effects::STEERS) && !matches!(it, Action::SowOn { .. }));
        let direction = match &game.directions[..] {
            [Setting { value: Sowing::Fixed(direction), .. }] if !turns => Some(*direction as u8 * u8::MAX),
            _ => None,
        };
        let position = || {
            let mut position = Position::new(game, plan, &layout);
            direction.into_iter().for_each(|mask| position.set(row::IS_CLOCKWISE, Value::Constant(mask)));
            position
        };
        let line = |kind| format!("lanes cannot follow its `{kind}` line");
        let [mut begin_move, mut lap, mut end_move, mut legal_moves] = [(); 4].map(|()| position());
        let sow = lap.kernel();
        lap.lap(sow.as_ref()).ok_or_else(|| line("skip"))?;
        if sow.is_some() && lap.leave_here_to_kernel() {
            end_move.take_up_here(true);
        }
        let turn = end_move.end_move();
        let pick = legal_moves.legal_moves().ok_or_else(|| line("play from` or `sow"))?;
        begin_move.begin_move(&pick, sow.is_some()).ok_or_else(|| line("leave"))?;
        let ending = position().ending(legal_moves.handed_over.is_empty());

        let in_play = [begin_move, lap, end_move, legal_moves];
        let snapshots = snapshots(plan, &layout, in_play.iter().any(|program| program.gives_up_moves));
        let mut rules: Vec<_> = in_play.iter().flat_map(|program| program.handed_over.clone()).collect();
        rules.sort_unstable();
        rules.dedup();

        let [begin_move, lap, end_move, legal_moves] = in_play.map(Position::finish);
        let mut drafts = [begin_move, lap, end_move, legal_moves, ending.unwrap_or_default()];
        if drafts.iter().any(|draft| draft.graph.nodes.len() > MOST_NODES) {
            return Err("its rules unroll to too long a program".to_owned());
        }
        let constants: Vec<_> = direction
            .map(|mask| (row::IS_CLOCKWISE, mask))
            .into_iter()
            .chain([(row::TRUE, u8::MAX)])
            .collect();
        let is_driven = |row| {
            (row <= row::LAST_DRIVEN || row >= row::MOVES) && constants.iter().all(|(other, _)| *other != row)
        };
        assemble::prune(&mut drafts, (0..layout.rows).map(is_driven).collect());
        let programs = drafts.map(|draft| assemble::assemble(&draft, layout.rows));
        let rows = programs.iter().map(|(_, rows)| *rows).max().unwrap_or(0);
        let [begin_move, lap, end_move, legal_moves, ending] = programs.map(|(code, _)| code);
        let handed_over = rules.into_iter().map(|rule| game.rules[rule].name.clone()).collect();
        Ok(Self {
            layout,
            snapshots,
            pick,
            begin_move,
            sow,
            lap,
            end_move,
            turn,
            legal_moves,
            ending,
            constants,
            rows,
            handed_over,
        })
    }

    /// Instructions run once for each move, and once for each lap.
    pub fn lengths(&self) -> (usize, usize) {
        (self.begin_move.len() + self.end_move.len() + self.legal_moves.len(), self.lap.len())
    }

    /// The same with the kernels, the dice and the watch for repetitions counted in, roughly.
    pub(super) fn costs(&self) -> (usize, usize) {
        let (each_move, each_lap) = self.lengths();
        let copied =
            |copy: &TakeSnapshot| copy.rows.len() * if copy.lanes == row::IS_NEW_SPAN { 8 } else { 1 };
        let kernels = 2 * (self.pick.choices.len() + self.turn.houses.len() + self.turn.others.len());
        let sowing = |sow: &Sow| sow.stops.len() * if sow.catch.is_some() { 5 } else { 3 };
        (
            each_move + kernels + self.snapshots.iter().map(copied).sum::<usize>() + DICE,
            each_lap + self.sow.as_ref().map_or(0, sowing),
        )
    }
}

/// The snapshots that a game may have to go back to.
fn snapshots(plan: &Plan, layout: &Layout, gives_up_moves: bool) -> Vec<TakeSnapshot> {
    let counts_moves = plan.tracks.moves > 0 || plan.tracks.quiet_moves > 0;
    let rows = if counts_moves { row::MOVES } else { row::IS_NORTH }..layout.changing_end;
    let take = |snapshot, lanes| TakeSnapshot { lanes, rows: rows.clone(), shift: layout.shift(snapshot) };
    let moves = gives_up_moves.then(|| take(Snapshot::MoveBegan, row::CHOOSING));
    let spans = (plan.tracks.repetitions > 0).then(|| take(Snapshot::SpanBegan, row::IS_NEW_SPAN));
    moves.into_iter().chain(spans).collect()
}
