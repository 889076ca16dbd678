//! Many games side by side, one byte lane each, so that interpreting a rule is paid for once in 256 moves.
//!
//! The plan is run once on a position of unknowns (`position`, `evaluate`, `actions`), which unrolls
//! it for this board into three straight programs (`turn`, `lap`) of byte arithmetic (`graph`,
//! `assemble`, `machine`). Lanes do only the common run of play. Whatever is rare or intricate, from
//! an ending to a choice, is handed over to the one-game engine for that game and that move.

mod actions;
mod assemble;
mod bank;
mod evaluate;
mod graph;
mod kernel;
mod lap;
mod layout;
mod machine;
mod position;
mod repeats;
mod turn;

pub use bank::Bank;
pub use layout::handover;
pub use machine::LANES;

use self::{
    graph::{NO, Row, YES},
    kernel::Kernel,
    layout::{Layout, Snapshot, row},
    machine::Instruction,
    position::Position,
};
use crate::{
    plan::Plan,
    rules::{Action, Definition, Direction, Houses, Moment, Part, Place, Sowing, Who},
};

/// Larger graphs would take longer to build than they could save.
const MOST_NODES: usize = 20_000;

#[derive(Debug)]
pub struct Programs {
    layout: Layout,
    end_move: Vec<Instruction>,
    begin_move: Vec<Instruction>,
    kernel: Option<Kernel>,
    lap: Vec<Instruction>,
    /// The rows of the moves that can ever be legal.
    legal_rows: Vec<Row>,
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
        let position = || {
            let mut position = Position::new(game, plan, &layout);
            if let ([only], false) = (&game.directions[..], turns)
                && let Sowing::Fixed(direction) = only.value
            {
                position.set(row::IS_CLOCKWISE, if direction == Direction::Clockwise { YES } else { NO });
            }
            position
        };
        let line = |kind| format!("lanes cannot follow its `{kind}` line");
        let [mut end_move, mut begin_move, mut lap] = [position(), position(), position()];
        let kernel = lap.kernel();
        lap.lap(kernel.as_ref()).ok_or_else(|| line("skip"))?;
        if kernel.is_some() && lap.leave_here_to_kernel() {
            end_move.take_up_here(true);
        }
        let legal = end_move.end_move().ok_or_else(|| line("play from` or `sow"))?;
        begin_move.begin_move(&legal, kernel.is_some()).ok_or_else(|| line("leave"))?;
        if [&end_move, &begin_move, &lap].iter().any(|program| program.gives_up_moves) {
            begin_move.keep(Snapshot::MoveBegan, row::CHOOSING);
        }
        if plan.tracks.repetitions > 0 {
            begin_move.keep(Snapshot::EraBegan, row::IS_NEW_ERA);
        }

        let mut rules = [&end_move.handed_over[..], &begin_move.handed_over, &lap.handed_over].concat();
        rules.sort_unstable();
        rules.dedup();
        let mut drafts = [end_move, begin_move, lap].map(Position::finish);
        if drafts.iter().any(|draft| draft.graph.nodes.len() > MOST_NODES) {
            return Err("its rules unroll to too long a program".to_owned());
        }
        let is_driven = |row| row <= row::LAST_DRIVEN || (row::MOVES..layout.legal).contains(&row);
        assemble::prune(&mut drafts, (0..layout.rows).map(is_driven).collect());
        let [end_move, begin_move, lap] = drafts.map(|draft| assemble::assemble(&draft, layout.rows));
        Ok(Self {
            rows: end_move.1.max(begin_move.1).max(lap.1),
            end_move: end_move.0,
            begin_move: begin_move.0,
            kernel,
            lap: lap.0,
            legal_rows: (layout.legal..)
                .zip(legal.concat())
                .filter(|(_, house)| *house != NO)
                .map(|(row, _)| row)
                .collect(),
            handed_over: rules.into_iter().map(|rule| game.rules[rule].name.clone()).collect(),
            layout,
        })
    }

    /// Instructions run once for each move, and once for each lap.
    pub fn lengths(&self) -> (usize, usize) {
        (self.end_move.len() + self.begin_move.len(), self.lap.len())
    }
}

fn obstacle(game: &Definition, plan: &Plan) -> Option<String> {
    let takes_sides = |part: Part| {
        part.any(&|part| matches!(part, Part::Who(Who::South | Who::North) | Part::Houses(Houses::Named(_))))
    };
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
