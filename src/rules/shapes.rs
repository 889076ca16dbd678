//! Lays out the cells of each shape of board.

use super::{Board, Cell, House, Row, Seat};

impl Board {
    /// South has the nearer half of the rows, and North the same turned half a circle. A middle row is
    /// split between them, so its width must be even.
    pub fn of_rows(rows: usize, width: usize) -> Board {
        let half = rows * width / 2;
        // Boards of four, six or eight rows letter their rows; the others letter their houses along the path.
        let has_lettered_rows = rows > 2 && rows.is_multiple_of(2);
        let cell = |(seat, nth): (Seat, usize)| {
            let (line, along) = (nth / width, nth % width);
            let letter = |nth: usize| char::from([b'A', b'a'][seat.index()] + nth as u8);
            let (name, position, row, column) = if has_lettered_rows {
                (format!("{}{}", letter(line), along + 1), along + 1, rows / 2 - 1 - line, along)
            } else {
                let name = if half > 26 { format!("{}{}", letter(0), nth + 1) } else { letter(nth).into() };
                (name, nth + 1, line, if line.is_multiple_of(2) { along } else { width - 1 - along })
            };
            let (is_outer, is_inner) = (row == 0, row + 1 == (rows / 2).max(1));
            let bands =
                [(is_inner, Row::Inner), (is_outer, Row::Outer), (!is_inner && !is_outer, Row::Middle)];
            let (row, column) =
                if seat == Seat::South { (row, column) } else { (rows - 1 - row, width - 1 - column) };
            Cell {
                name,
                side: Some(seat),
                owner: Some(seat),
                position,
                row,
                column,
                rows: bands.into_iter().filter_map(|(is_in, band)| is_in.then_some(band)).collect(),
                matching: Some(House((nth + half * seat.opponent().index()) as u8)),
                ..Cell::default()
            }
        };
        let cells: Vec<_> =
            Seat::BOTH.into_iter().flat_map(|seat| (0..half).map(move |nth| (seat, nth))).map(cell).collect();
        // Along the outer row from the left, then to and fro inwards.
        let mut circuit: Vec<_> = (0..half as u8).map(House).collect();
        circuit.sort_by_key(|house| {
            let Cell { row, column, .. } = cells[house.index()];
            (row, if row.is_multiple_of(2) { column } else { width - column })
        });
        circuit.extend(circuit.clone().into_iter().map(|house| House(house.0 + half as u8)));
        Board { rows, width, seats: &Seat::BOTH, cells, circuit }.with_columns()
    }

    /// Relates each house to the others in its column.
    fn with_columns(mut self) -> Board {
        for house in self.houses() {
            let Cell { row, column, side, .. } = *self.cell(house);
            let facing = self.at(self.rows - 1 - row, column).filter(|&other| other != house);
            let (below, above) =
                (row.checked_sub(1).and_then(|row| self.at(row, column)), self.at(row + 1, column));
            let (behind, in_front) = if side == Some(Seat::North) { (above, below) } else { (below, above) };
            let cell = &mut self.cells[house.index()];
            (cell.facing, cell.behind, cell.in_front) = (facing, behind, in_front);
        }
        self
    }
}
