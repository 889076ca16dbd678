//! The players and the board: its shape, who owns what at the start, and which houses face each other.

use super::{Resolver, Scope};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{merge::lines, tree},
    limits,
    rules::*,
};

const HOUSES: i32 = limits::HOUSES as i32;

impl Resolver<'_> {
    pub(super) fn lay_out_board(&mut self) {
        self.scope = Scope::setting("in the `board` line", false);
        let players = self.only(lines!(self.merged, Players), "the number of players is given twice");
        let seats = players
            .and_then(|(_, count)| self.constant(count, 1..=limits::SEATS as i32, "players"))
            .unwrap_or(2) as usize;
        let line = self.only(lines!(self.merged, Board), "the board is given twice");
        let board = line.and_then(|(line, shape)| self.shape(shape, seats, &line.span));
        self.board_line = line.filter(|_| board.is_some()).map(|(line, _)| line.span.clone());
        self.board = board.unwrap_or_else(|| self.board.clone()).seated(seats);
        self.board.has_reserves = lines!(self.merged, Start)
            .any(|(_, start)| matches!(start, tree::Start::Pile { is_reserve: true, .. }));
        if let Some(line) = self.board_line.take_if(|_| self.board.slots() > limits::SLOTS) {
            let message =
                format!("a game can have at most {} houses, stores and reserves together", limits::SLOTS);
            self.report(
                Diagnostic::error(Code::Limit, message).label(&line, "too many").help("use a smaller board"),
            );
        }

        self.scope = Scope::setting("in an `owns` line", false);
        for (line, (owner, houses)) in lines!(self.merged, Owns) {
            let (owner, houses) = (owner.as_ref().map(|owner| self.seat(owner)), self.houses(houses));
            for house in self.fixed_houses(&houses, &line.span) {
                self.board.cells[house.index()].owner = owner;
            }
        }
        for (_, names) in lines!(self.merged, Faces) {
            if let [Some(one), Some(other)] = names.each_ref().map(|name| self.house(name)) {
                // Facing goes both ways, so whatever faced either of them faces nothing now.
                for (house, cell) in self.board.houses().zip(&mut self.board.cells) {
                    let kept = cell.facing.filter(|faced| ![one, other].contains(faced));
                    cell.facing = if house == one {
                        Some(other)
                    } else if house == other {
                        Some(one)
                    } else {
                        kept
                    };
                }
            }
        }
    }

    fn shape(&mut self, shape: &tree::Shape, seats: usize, line: &Span) -> Option<Board> {
        let (message, label, help) = match shape {
            tree::Shape::OnePath(shape, count) => {
                return Some(Board::of_one_path(
                    *shape,
                    self.constant(count, 1..=HOUSES, "houses")? as usize,
                    seats,
                ));
            }
            tree::Shape::UnevenRows(widths) => {
                let [south, north] =
                    widths.each_ref().map(|width| self.constant(width, 1..=HOUSES / 2, "houses in a row"));
                return Some(Board::of_uneven_rows([south? as usize, north? as usize]));
            }
            tree::Shape::Rows { rows, width, has_end_houses } => {
                let rows = self.constant(rows, 1..=limits::ROWS as i32, "rows");
                let most = HOUSES / rows.unwrap_or(1) - i32::from(*has_end_houses);
                let (width, rows) =
                    (self.constant(width, 1..=most, "houses in a row")? as usize, rows? as usize);
                match (has_end_houses, rows) {
                    (true, 2) => return Some(Board::with_end_houses(width)),
                    (true, _) => (
                        "only a board of two rows can have end houses".to_owned(),
                        "not two rows",
                        "write `board 2 rows of ...`",
                    ),
                    _ if (rows * width).is_multiple_of(2) => return Some(Board::of_rows(rows, width)),
                    _ => (
                        format!("{} houses cannot be shared equally", rows * width),
                        "an odd number of houses",
                        "each player has half the rows; `board line of 5` and `board ring of 7` take any number",
                    ),
                }
            }
        };
        self.report(Diagnostic::error(Code::BadBoard, message).label(line, label).help(help));
        None
    }
}
