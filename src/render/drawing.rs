//! The board as plain text, seen from South's side.

use crate::{
    engine::{State, plan::plane},
    rules::{Board, Definition, House, Seat, Stop},
};

/// Where each house is drawn, in text and in pictures.
///
/// On a single row no rule depends on where a house lies, so North's are put in the order of the sowing.
#[derive(Clone, Debug)]
pub struct Grid {
    pub board: Board,
    /// `A B C a b c`, and not `A B C c b a`.
    pub is_in_house_order: bool,
}

impl Grid {
    pub fn new(game: &Definition) -> Self {
        let [turned, in_order] =
            [false, true].map(|is_in_house_order| Self { board: game.board.clone(), is_in_house_order });
        let jumps = |grid: &Self| game.paths.iter().map(|path| grid.jumps(path)).sum::<usize>();
        if game.board.rows == 1 && jumps(&in_order) <= jumps(&turned) { in_order } else { turned }
    }

    /// Steps of a path that go neither to a neighbour nor from one end of the row to the other.
    fn jumps(&self, path: &[Stop]) -> usize {
        let columns = path.iter().filter_map(|stop| match stop {
            Stop::House(house) => Some(self.cell(*house).1),
            Stop::Store(_) => None,
        });
        let steps = columns.clone().zip(columns.cycle().skip(1));
        steps.filter(|(from, to)| ![1, self.board.width - 1].contains(&from.abs_diff(*to))).count()
    }

    /// The row from South's edge and the column from South's left, both counted from 0.
    pub fn cell(&self, house: House) -> (usize, usize) {
        if self.is_in_house_order {
            (0, house.index())
        } else {
            (self.board.cell(house).row, self.board.cell(house).column)
        }
    }

    pub fn at(&self, row: usize, column: usize) -> Option<House> {
        self.board.houses().find(|&house| self.cell(house) == (row, column))
    }
}

/// A line of names beside each row of counts, and under it a key to any signs used.
pub fn board(game: &Definition, state: &State) -> String {
    let (board, grid) = (&game.board, Grid::new(game));
    let count = |house: House| {
        let seeds = state.count(house.0);
        match state.claimant(house.0) {
            _ if state.is_closed(house.0) && seeds == 0 => "x".to_owned(),
            _ if state.is_closed(house.0) => format!("{seeds}x"),
            Some(player) => format!("{seeds}*{}", player.letter()),
            None => seeds.to_string(),
        }
    };
    let name = |house: House| match state.owner(house.0) {
        owner if owner == board.cell(house).side => board.name(house),
        owner => format!("{}:{}", board.name(house), owner.map_or("", Seat::letter)),
    };
    let width =
        board.houses().map(|house| count(house).len().max(name(house).len())).max().unwrap_or(0).max(2);
    let line = |row: usize, cell: &dyn Fn(House) -> String, [left, right]: [char; 2]| {
        let cells = (0..board.width).filter_map(|column| grid.at(row, column));
        cells.map(|house| format!("{left}{:>width$}{right}", cell(house))).collect::<String>()
    };
    let store = |player: Seat| format!("   {player} {}", state.seeds[board.count() + player.index()]);
    let mut lines = Vec::new();
    for row in (0..board.rows).rev() {
        let mut counts = line(row, &count, ['(', ')']);
        if row == board.rows - 1 {
            counts += &store(Seat::North);
        }
        if row == 0 {
            counts += &store(Seat::South);
        }
        let names = line(row, &name, [' ', ' ']).trim_end().to_owned();
        lines.extend(if 2 * row >= board.rows - 1 { [names, counts] } else { [counts, names] });
    }
    let changed_hands = board.houses().any(|house| state.owner(house.0) != board.cell(house).side);
    let key = [
        (changed_hands, ":S or :N owns it"),
        (!state.planes[plane::CLAIMED].is_empty(), "*S or *N has claimed it"),
        (!state.planes[plane::CLOSED].is_empty(), "x closed"),
    ];
    let key: Vec<_> = key.into_iter().filter(|(is_used, _)| *is_used).map(|(_, words)| words).collect();
    if !key.is_empty() {
        lines.push(format!(" [{}]", key.join("; ")));
    }
    lines.join("\n")
}

/// Counts in house order, as an example's `expect` line writes them.
pub fn counts(houses: &[u16]) -> String {
    let side = |side: &[u16]| side.iter().map(u16::to_string).collect::<Vec<_>>().join(" ");
    houses.chunks(houses.len().div_ceil(2).max(1)).map(side).collect::<Vec<_>>().join(" / ")
}
