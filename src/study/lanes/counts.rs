//! The moves of a round, and those since a capture. A count that can outgrow a byte has two.

use super::{
    graph::{Binary, NO, Row, Value, YES, byte},
    position::Position,
    rows::row,
};
use crate::rules::Fact;

/// The largest count that is kept in one byte, which leaves room for sums, and the largest in two.
pub const MOST_IN_A_BYTE: u32 = 250;
pub const MOST_MOVES: u32 = 65_000;

impl Position<'_> {
    /// The row of a count of moves, where it stops, and by how much the fact is more.
    pub fn count_for(&self, fact: Fact) -> Option<(Row, u32, i32)> {
        let tracks = self.plan.tracks;
        let counts = [
            (Fact::MoveNumber, (row::MOVES, tracks.moves, 1)),
            (Fact::MovesSinceCapture, (row::QUIET_MOVES, tracks.quiet_moves, 0)),
        ];
        counts.into_iter().find_map(|(known, count)| (known == fact).then_some(count))
    }

    pub fn count_move(&mut self, lanes: Value) {
        let tracks = self.plan.tracks;
        for (row, most) in [(row::MOVES, tracks.moves), (row::QUIET_MOVES, tracks.quiet_moves)] {
            if most > MOST_IN_A_BYTE {
                let is_full = self.has_counted(row, most.into());
                let lanes = self.graph.and_not(lanes, is_full);
                self.update(row, Binary::Subtract, lanes);
                let has_wrapped = self.graph.equal(self.get(row), NO);
                let carry = self.graph.and(has_wrapped, lanes);
                self.update(row + row::TO_HIGH_BYTE, Binary::Subtract, carry);
            } else if most > 0 {
                self.update(row, Binary::Subtract, lanes);
                self.update(row, Binary::Min, byte(most as usize));
            }
        }
        if tracks.quiet_moves > 0 {
            let in_play = self.in_play();
            let is_quiet = self.graph.at_least(in_play, self.get(row::IN_PLAY_BEFORE));
            let has_captured = self.graph.and_not(lanes, is_quiet);
            self.reset_count(Fact::MovesSinceCapture, has_captured);
        }
    }

    pub fn reset_count(&mut self, fact: Fact, lanes: Value) {
        let Some((row, most @ 1.., _)) = self.count_for(fact) else { return };
        self.update(row, Binary::AndNot, lanes);
        self.update(row + row::TO_HIGH_BYTE, Binary::AndNot, if most > MOST_IN_A_BYTE { lanes } else { NO });
    }

    /// Whether a count of two bytes has come to a number.
    pub fn has_counted(&mut self, row: Row, number: i64) -> Value {
        let Ok(number) = u16::try_from(number) else { return if number < 0 { YES } else { NO } };
        let ([low, high], own_high) =
            (number.to_le_bytes().map(Value::Constant), self.get(row + row::TO_HIGH_BYTE));
        let (by_low, by_high) =
            (self.graph.at_least(self.get(row), low), self.graph.at_least(own_high, high));
        let is_close = self.graph.equal(own_high, high);
        self.graph.select(is_close, by_low, by_high)
    }
}
