//! All that lanes run for one game, put together from its plan.

use super::{
    assemble::{self, Draft},
    extras::Extras,
    graph::{Row, Value},
    kernels::{Pick, Sow, TakeSnapshot, Turn},
    layout::{Layout, Snapshot},
    machine::Instruction,
    position::Position,
    relays,
    rows::row,
    unsupported::unsupported,
};
use crate::{
    engine::plan::Plan,
    rules::{Action, Definition, Effects, Reads, Setting, Sowing},
};

/// Larger graphs would take longer to build than they could save.
const MOST_NODES: usize = 20_000;
/// What throwing the dice costs, in instructions.
const DICE: usize = 30;
/// How often the rules for the next round are run, if they ask questions: a guess.
const ANSWERS: usize = 5;

type Program = Vec<Instruction>;

/// In the order in which they run.
#[derive(Debug)]
pub struct Programs {
    pub(super) layout: Layout,
    pub(super) snapshots: Vec<TakeSnapshot>,
    pub(super) pick: Pick,
    pub(super) begin_move: Program,
    pub(super) skips: Program,
    pub(super) sow: Sow,
    pub(super) lap: Program,
    pub(super) answer_in_lap: Option<Pick>,
    /// Empty unless long relays are watched.
    pub(super) end_relays: Program,
    pub(super) end_move: Program,
    pub(super) turn: Turn,
    pub(super) legal_moves: Program,
    /// These three are empty where their work is left to the one-game engine.
    pub(super) ending: Program,
    pub(super) set_up_round: Program,
    pub(super) answer_in_set_up: Option<Pick>,
    pub(super) begin_round: Program,
    /// Rows that never change, with their byte.
    pub(super) constants: Vec<(Row, u8)>,
    pub(super) rows: usize,
    /// The names of the rules that lanes leave to the one-game engine in the middle of a game.
    pub handed_over: Vec<String>,
}

impl Programs {
    /// The error says what in the rules keeps them out of lanes altogether.
    pub fn new(game: &Definition, plan: &Plan, extras: Extras) -> Result<Self, String> {
        if let Some(why) = unsupported(game, plan) {
            return Err(why);
        }
        let layout = Layout::new(game, plan, extras);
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
        let [mut begin_move, mut skips, mut lap, mut end_relays, mut end_move, mut legal_moves] =
            [(); 6].map(|()| position());
        let sow = skips.kernel().ok_or_else(|| line("skip"))?;
        let answer_in_lap = lap.lap(&sow);
        let is_stale = lap.leave_here_to_kernel();
        if is_stale {
            end_move.take_up_here(true);
        }
        let is_watched = extras.contains(Extras::LONG_RELAYS);
        if is_watched {
            end_relays.end_relays(is_stale);
        }
        let pick = legal_moves.legal_moves().ok_or_else(|| line("play from` or `sow"))?;
        let turn = end_move.end_move(&pick).ok_or("lanes cannot tell what its look ahead finds")?;
        begin_move.begin_move(&pick).ok_or_else(|| line("leave"))?;

        let in_play = [begin_move, skips, lap, end_relays, end_move, legal_moves];
        let takes_back =
            layout.trials.is_some() || is_watched || in_play.iter().any(|program| program.gives_up_moves);
        let snapshots = snapshots(plan, &layout, takes_back);
        let mut rules: Vec<_> = in_play.iter().flat_map(|program| program.handed_over.clone()).collect();
        let ([ending, set_up_round, begin_round], answer_in_set_up) =
            between_rounds(position, &mut rules).unwrap_or_default();
        rules.sort_unstable();
        rules.dedup();

        let [begin_move, skips, lap, end_relays, end_move, legal_moves] = in_play.map(Position::finish);
        let mut drafts =
            [begin_move, skips, lap, end_relays, end_move, legal_moves, ending, set_up_round, begin_round];
        if drafts.iter().any(|draft| draft.graph.nodes.len() > MOST_NODES) {
            return Err("its rules unroll to too long a program".to_owned());
        }
        let constants: Vec<_> = direction
            .map(|mask| (row::IS_CLOCKWISE, mask))
            .into_iter()
            .chain([(row::TRUE, u8::MAX)])
            .collect();
        let is_driven = |row| {
            let is_watched = is_watched && relays::FACTS.contains(&row);
            (row <= row::LAST_DRIVEN || row >= row::MOVES || is_watched)
                && constants.iter().all(|(other, _)| *other != row)
        };
        assemble::prune(&mut drafts, (0..layout.rows).map(is_driven).collect());
        let programs = drafts.map(|draft| assemble::assemble(&draft, layout.rows));
        let rows = programs.iter().map(|(_, rows)| *rows).max().unwrap_or(0);
        let [begin_move, skips, lap, end_relays, end_move, legal_moves, ending, set_up_round, begin_round] =
            programs.map(|(code, _)| code);
        let handed_over = rules.into_iter().map(|rule| game.rules[rule].name.clone()).collect();
        Ok(Self {
            layout,
            snapshots,
            pick,
            begin_move,
            skips,
            sow,
            lap,
            answer_in_lap,
            end_relays,
            end_move,
            turn,
            legal_moves,
            ending,
            set_up_round,
            answer_in_set_up,
            begin_round,
            constants,
            rows,
            handed_over,
        })
    }

    /// Instructions run once for each move, and once for each lap.
    pub fn lengths(&self) -> (usize, usize) {
        (
            self.begin_move.len() + self.end_move.len() + self.legal_moves.len(),
            self.skips.len() + self.lap.len(),
        )
    }

    /// The same with the kernels, the dice and the watch for repetitions counted in, roughly; and then
    /// what it costs to see to the waiting lanes.
    pub(super) fn costs(&self) -> [usize; 3] {
        let (each_move, each_lap) = self.lengths();
        let copied =
            |copy: &TakeSnapshot| copy.rows.len() * if copy.lanes == row::IS_NEW_SPAN { 8 } else { 1 };
        let picking = |pick: &Pick| DICE + 2 * pick.choices.len();
        let turning = 2 * (self.turn.houses.len() + self.turn.others.len());
        let each_stop = 3 + 2 * usize::from(self.sow.catch.is_some()) + 2 * usize::from(!self.sow.is_plain());
        let answering = |pick| ANSWERS * (picking(pick) + self.set_up_round.len());
        [
            each_move + picking(&self.pick) + turning + self.snapshots.iter().map(copied).sum::<usize>(),
            each_lap + self.sow.stops.len() * each_stop + self.answer_in_lap.as_ref().map_or(0, picking),
            self.ending.len()
                + self.answer_in_set_up.as_ref().map_or(self.set_up_round.len(), answering)
                + self.begin_round.len(),
        ]
    }
}

/// The programs that end a round, set up the next and begin it. `None` if lanes cannot follow one of
/// them, and then the rules that are to blame are added to `handed_over`.
fn between_rounds<'a>(
    position: impl Fn() -> Position<'a>,
    handed_over: &mut Vec<usize>,
) -> Option<([Draft; 3], Option<Pick>)> {
    let [ending, mut set_up, mut begin] = [(); 3].map(|()| position());
    if !ending.layout.has_later_rounds {
        return Some(([ending.ending()?, Draft::default(), Draft::default()], None));
    }
    let (answer, ()) = (set_up.set_up_round(), begin.begin_round()?);
    let unfollowed = [&set_up.handed_over[..], &begin.handed_over].concat();
    handed_over.extend(&unfollowed);
    let is_followed = unfollowed.is_empty() && !ending.game.reads().contains(Reads::ROUNDS_WON);
    let drafts = [ending.ending()?, set_up.finish_between_moves(), begin.finish_between_moves()];
    is_followed.then_some((drafts, answer))
}

/// The snapshots that a game may have to go back to.
fn snapshots(plan: &Plan, layout: &Layout, takes_back: bool) -> Vec<TakeSnapshot> {
    let counts_moves = plan.tracks.moves > 0 || plan.tracks.quiet_moves > 0;
    let rows = if counts_moves { row::MOVES } else { row::IS_NORTH }..layout.changing_end;
    let take = |snapshot, lanes| TakeSnapshot { lanes, rows: rows.clone(), shift: layout.shift(snapshot) };
    let moves = takes_back.then(|| take(Snapshot::MoveBegan, row::CHOOSING));
    let spans = (plan.tracks.repetitions > 0).then(|| take(Snapshot::SpanBegan, row::IS_NEW_SPAN));
    moves.into_iter().chain(spans).collect()
}
