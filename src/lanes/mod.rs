//! Many games side by side, one byte lane each, so that interpreting a rule is paid for once in 256 moves.
//!
//! The plan is run once on a position of unknowns (`position`, `evaluate`, `actions`), which unrolls
//! it for this board into straight programs (`turn`, `lap`, `ending`) of byte arithmetic (`graph`,
//! `assemble`, `machine`). Between them run the `kernels`. Lanes do only the common run of play.
//! Whatever is rare or intricate is handed over to the one-game engine for that game and that move.

mod actions;
mod assemble;
mod bank;
mod bytes;
mod ending;
mod evaluate;
mod graph;
mod kernels;
mod lap;
mod layout;
mod machine;
mod position;
mod repeats;
mod turn;

pub use bank::Bank;
pub use bytes::LANES;
pub use layout::handover;

use self::{
    graph::{Row, Value},
    kernels::{Keep, Pick, Sow, Turn},
    layout::{Layout, Snapshot, row},
    machine::Instruction,
    position::Position,
};
use crate::{
    plan::Plan,
    rules::{Action, Definition, Houses, Moment, Part, Place, Setting, Sowing, Who},
};

/// Larger graphs would take longer to build than they could save.
const MOST_NODES: usize = 20_000;

/// In the order in which they run.
#[derive(Debug)]
pub struct Programs {
    layout: Layout,
    keeps: Vec<Keep>,
    pick: Pick,
    begin_move: Vec<Instruction>,
    sow: Option<Sow>,
    lap: Vec<Instruction>,
    end_move: Vec<Instruction>,
    turn: Turn,
    offer: Vec<Instruction>,
    /// Empty if every ending is left to the one-game engine.
    ending: Vec<Instruction>,
    /// The rows that never change and are not zero.
    constants: Vec<(Row, u8)>,
    rows: usize,
    /// The names of the rules that lanes leave to the one-game engine in the middle of play.
    pub handed_over: Vec<String>,
}

impl Programs {
    /// The error says what in the rules keeps them out of lanes altogether.
    pub fn new(game: &Definition, plan: &Plan) -> Result<Self, String> {
        if let Some(obstacle) = obstacle(game, plan) {
            return Err(obstacle);
        }
        let discards =
            game.actions().any(|action| matches!(action, Action::Transfer { to: Place::Away, .. }));
        let layout = Layout::new(plan, discards);
        let turns = game
            .actions()
            .any(|action| matches!(action, Action::Turn(_) | Action::Choose { with_direction: true, .. }));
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
        let [mut begin_move, mut lap, mut end_move, mut offer] = [(); 4].map(|()| position());
        let sow = lap.kernel();
        lap.lap(sow.as_ref()).ok_or_else(|| line("skip"))?;
        if sow.is_some() && lap.leave_here_to_kernel() {
            end_move.take_up_here(true);
        }
        let turn = end_move.end_move();
        let pick = offer.offer().ok_or_else(|| line("play from` or `sow"))?;
        begin_move.begin_move(&pick, sow.is_some()).ok_or_else(|| line("leave"))?;
        let ending = position().ending(offer.handed_over.is_empty());

        let in_play = [begin_move, lap, end_move, offer];
        let snapshots = [
            (in_play.iter().any(|program| program.gives_up_moves), Snapshot::MoveBegan, row::CHOOSING),
            (plan.tracks.repetitions > 0, Snapshot::EraBegan, row::IS_NEW_ERA),
        ];
        let counts_moves = plan.tracks.moves > 0 || plan.tracks.quiet_moves > 0;
        let position_rows = if counts_moves { row::MOVES } else { row::IS_NORTH }..layout.changing_end;
        let keeps = snapshots.into_iter().filter(|(is_needed, ..)| *is_needed).map(|(_, snapshot, lanes)| {
            Keep { lanes, rows: position_rows.clone(), shift: layout.shift(snapshot) }
        });
        let keeps = keeps.collect();
        let mut rules: Vec<_> = in_play.iter().flat_map(|program| program.handed_over.clone()).collect();
        rules.sort_unstable();
        rules.dedup();

        let [begin_move, lap, end_move, offer] = in_play.map(Position::finish);
        let mut drafts = [begin_move, lap, end_move, offer, ending.unwrap_or_default()];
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
        let [begin_move, lap, end_move, offer, ending] = programs.map(|(code, _)| code);
        let handed_over = rules.into_iter().map(|rule| game.rules[rule].name.clone()).collect();
        Ok(Self {
            layout,
            keeps,
            pick,
            begin_move,
            sow,
            lap,
            end_move,
            turn,
            offer,
            ending,
            constants,
            rows,
            handed_over,
        })
    }

    /// Instructions run once for each move, and once for each lap.
    pub fn lengths(&self) -> (usize, usize) {
        (self.begin_move.len() + self.end_move.len() + self.offer.len(), self.lap.len())
    }

    /// The same with the kernels, the dice and the watch for repetitions counted in, roughly.
    fn costs(&self) -> (usize, usize) {
        let (each_move, each_lap) = self.lengths();
        let kept: usize = self.keeps.iter().map(|keep| keep.rows.len()).sum();
        let kernels = 2 * (self.pick.choices.len() + self.turn.houses.len() + self.turn.others.len()) + kept;
        (each_move + kernels + 40, each_lap + self.sow.as_ref().map_or(0, |sow| 3 * sow.stops.len()))
    }
}

fn takes_sides(part: Part) -> bool {
    part.any(&|part| matches!(part, Part::Who(Who::South | Who::North) | Part::Houses(Houses::Named(_))))
}

fn obstacle(game: &Definition, plan: &Plan) -> Option<String> {
    let in_play = || game.rules.iter().filter(|rule| rule.moment <= Moment::BetweenMoves);
    let mirrored = game.paths[0].iter().map(|&stop| game.board.mirrored(stop)).collect::<Vec<_>>().repeat(2);
    let is_mirrored = game.paths[0].len() == game.paths[1].len()
        && mirrored.windows(game.paths[1].len()).any(|path| path == game.paths[1]);
    let in_rules = game
        .rules
        .iter()
        .flat_map(|rule| rule.parts())
        .flat_map(Part::all)
        .filter(|part| takes_sides(*part))
        .count();
    let in_all = game.parts().into_iter().filter(|part| takes_sides(*part)).count();
    let tracks = plan.tracks;
    let of_the_game = [
        (game.total_seeds() > 250, "it has more than 250 seeds, and a lane is one byte"),
        (tracks.repetitions > 0 && tracks.counters > 0, "it has both counters and a rule for repetition"),
        (!is_mirrored, "the players' paths are not mirror images"),
        (
            in_all > in_rules,
            "a setting names South, North or a house, and a lane shows the board from the mover's side",
        ),
        (
            tracks.moves > 250 || tracks.quiet_moves > 250,
            "it counts moves beyond 250, and a lane is one byte",
        ),
        (
            plan.expiring[..3].iter().any(|(_, counters)| *counters != 0),
            "it has a counter that lasts less than a round",
        ),
    ];
    let of_a_rule = [
        (
            in_play().find(|rule| rule.parts().any(takes_sides)),
            "names South, North or a house, and a lane shows the board from the mover's side",
        ),
        (in_play().find(|rule| rule.moment == Moment::LapBegins), "runs as each lap begins"),
    ];
    let of_the_game = of_the_game.into_iter().find(|(is_so, _)| *is_so).map(|(_, why)| why.to_owned());
    of_the_game.or_else(|| {
        of_a_rule.into_iter().find_map(|(rule, why)| Some(format!("the rule `{}` {why}", rule?.name)))
    })
}
