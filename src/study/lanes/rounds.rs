//! The programs between two rounds. Until the next one begins, a lane shows the board from South's side.
//!
//! The one-game engine cannot take a game from here. If one goes where lanes cannot follow, it is `LOST`.

use super::{
    assemble::Draft,
    graph::{Binary, NO, Value, byte},
    kernels::Pick,
    layout::MOST_ROUNDS,
    position::Position,
    rows::{handover, row},
};
use crate::rules::{Fact, Lifetime, Moment};

/// What `NEXT_STARTER` holds, once a rule has said.
const SOUTH_STARTS: u8 = 1;
const NORTH_STARTS: u8 = 2;

impl Position<'_> {
    /// `standing` says whether the mover, and whether the opponent, has not lost the round.
    pub fn close_round(&mut self, lanes: Value, standing: [Value; 2]) {
        let [south, north] = self.by_seat(standing);
        for (row, other) in self.layout.winners.into_iter().flatten().zip([north, south]) {
            let has_won = self.graph.not(other);
            self.set_where(lanes, row, has_won);
        }
        for lifetime in [Lifetime::Move, Lifetime::UntilNextMove, Lifetime::Turn, Lifetime::Round] {
            self.expire(lifetime, lanes);
        }
        let norths = self.graph.and(lanes, self.is_north());
        self.turn_board_now(norths);
    }

    /// Sets up the next round as far as a question. Gives the kernel that picks an answer, if it can ask any.
    pub fn set_up_round(&mut self) -> Option<Pick> {
        let (entering, rows) = (self.get(row::ROUND_OVER), self.layout.questions[1]);
        (self.is_from_south, self.question_rows) = (true, Some(rows));
        self.leave_move();
        self.set_where(entering, row::NEXT_STARTER, NO);
        let ends = self.run(Moment::NextRound, entering).ends;
        let lanes = self.graph.or(entering, self.get(rows.is_asking));
        self.note_ends(lanes, ends);
        self.set(row::ROUND_OVER, NO);
        let pick = self.put_questions();
        let is_done = self.graph.and_not(lanes, self.get(rows.is_asking));
        self.update(row::IS_SET_UP, Binary::Or, is_done);
        pick
    }

    pub fn name_starter(&mut self, lanes: Value, is_north: Value) {
        let starter = self.graph.select(is_north, byte(NORTH_STARTS.into()), byte(SOUTH_STARTS.into()));
        self.set_where(lanes, row::NEXT_STARTER, starter);
    }

    /// Begins the round that has been set up, or else ends the game.
    pub fn begin_round(&mut self) -> Option<()> {
        let (lanes, layout) = (self.get(row::IS_SET_UP), self.layout);
        self.set(row::IS_SET_UP, NO);
        self.is_from_south = true;
        self.leave_move();
        let ends = self.noted_ends(lanes, |moment| moment == Moment::NextRound);
        let (verdict, begins) = (self.end_game(ends)?, self.graph.and_not(lanes, ends.game));
        self.is_from_south = false;

        let [mut is_lost, is_north] = [0, NORTH_STARTS]
            .map(|starter| self.graph.equal(self.get(row::NEXT_STARTER), byte(starter.into())));
        if let Some(round) = layout.round {
            let is_too_late = self.graph.at_least(self.get(round), byte(MOST_ROUNDS.into()));
            is_lost = self.graph.or(is_lost, is_too_late);
            self.update(round, Binary::Subtract, begins);
        }
        let is_south = self.graph.not(is_north);
        let seats = [
            (layout.north_started, is_north),
            (layout.north_captured, is_south),
            (layout.north_moved, is_south),
        ];
        [Fact::MoveNumber, Fact::MovesSinceCapture]
            .into_iter()
            .for_each(|count| self.reset_count(count, begins));
        for (row, value) in seats {
            row.into_iter().for_each(|row| self.set_where(begins, row, value));
        }
        let norths = self.graph.and(begins, is_north);
        self.turn_board_now(norths);
        let ends = self.run(Moment::RoundBegins, begins).ends;

        let is_lost = self.graph.and(is_lost, begins);
        let is_lost = self.graph.fold(Binary::Or, [is_lost, ends.round, ends.game]);
        self.hand_over(is_lost, handover::IN_MOVE);
        let is_followed = self.graph.equal(self.get(row::HANDOVER), NO);
        let is_lost = self.graph.and_not(lanes, is_followed);
        self.set_where(is_lost, row::HANDOVER, Value::Constant(handover::LOST));
        for (row, value) in [(row::VERDICT, verdict), (row::ARRIVED, begins)] {
            let value = self.graph.and(value, is_followed);
            self.update(row, Binary::Or, value);
        }
        Some(())
    }

    /// For a program that runs while other lanes are in the middle of a move.
    pub fn finish_between_moves(mut self) -> Draft {
        for row in row::OF_THE_MOVE {
            let unchanged = self.graph.input(row);
            self.set(row, unchanged);
        }
        self.finish()
    }
}
