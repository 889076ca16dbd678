//! Lays out the cells of each shape of board.

use super::{Board, Cell, House, Row, Seat, Shape};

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
        Board::new(Shape::Rows, cells, circuit).with_columns()
    }

    /// Two rows, with a house beyond the right end of each that nobody owns.
    pub fn with_end_houses(width: usize) -> Board {
        let Board { mut cells, circuit, .. } = Board::of_rows(2, width + 1);
        for cell in &mut cells {
            cell.column += usize::from(cell.side == Some(Seat::South));
            if cell.position > width {
                (cell.owner, cell.rows) = (None, vec![Row::End]);
            }
        }
        Board::new(Shape::Rows, cells, circuit).with_columns()
    }

    /// South's row and North's, the shorter one in the middle of the longer.
    pub fn of_uneven_rows(widths: [usize; 2]) -> Board {
        let widest = widths[0].max(widths[1]);
        let mut cells = Board::of_rows(2, widest).cells;
        cells.retain(|cell| cell.position <= widths[cell.row]);
        for cell in &mut cells {
            let margin = (widest - widths[cell.row]) / 2;
            cell.column = if cell.row == 0 { cell.column + margin } else { cell.column - margin };
            cell.matching = cell.matching.filter(|_| widths[0] == widths[1]);
        }
        let circuit = (0..cells.len() as u8).map(House).collect();
        Board::new(Shape::Rows, cells, circuit).with_columns()
    }

    /// A ring or a line, lettered from one end to the other. Two players with equal shares letter one each.
    pub fn of_one_path(shape: Shape, count: usize, seats: usize) -> Board {
        let (is_halved, width) = (
            seats == 2 && count.is_multiple_of(2),
            if shape == Shape::Ring { count.div_ceil(2) } else { count },
        );
        let lettered = is_halved.then(|| Board::of_rows(2, count / 2).cells);
        let cell = |nth: usize| {
            let across = count.is_multiple_of(2).then(|| House(((nth + count / 2) % count) as u8));
            let name = if count > 26 { format!("A{}", nth + 1) } else { char::from(b'A' + nth as u8).into() };
            let (row, column) = if nth < width { (0, nth) } else { (1, 2 * width - 1 - nth) };
            let side =
                Seat::all(seats).get(nth * seats / count).copied().filter(|_| count.is_multiple_of(seats));
            Cell {
                name: lettered.as_ref().map_or(name, |cells| cells[nth].name.clone()),
                side,
                owner: side,
                position: side.map_or(nth, |_| nth % (count / seats)) + 1,
                row,
                column,
                rows: vec![Row::Inner, Row::Outer],
                facing: across.filter(|_| shape == Shape::Ring),
                matching: across.filter(|_| is_halved),
                ..Cell::default()
            }
        };
        Board {
            seats: Seat::all(seats),
            ..Board::new(shape, (0..count).map(cell).collect(), (0..count as u8).map(House).collect())
        }
    }

    /// The same rows for another number of players, who each take an equal stretch of the circuit if they can.
    pub fn seated(mut self, seats: usize) -> Board {
        if seats != self.seats.len() {
            self.seats = Seat::all(seats);
            for (nth, house) in self.circuit.iter().enumerate() {
                let count = self.circuit.len();
                let side = Some(self.seats[nth * seats / count]).filter(|_| count.is_multiple_of(seats));
                let cell = &mut self.cells[house.index()];
                (cell.side, cell.owner) = (side, cell.owner.and(side));
            }
        }
        self
    }

    fn new(shape: Shape, cells: Vec<Cell>, circuit: Vec<House>) -> Board {
        let size = |place: fn(&Cell) -> usize| cells.iter().map(place).max().map_or(0, |last| last + 1);
        let (rows, width) = (size(|cell| cell.row), size(|cell| cell.column));
        Board {
            shape,
            rows,
            width,
            seats: &Seat::BOTH,
            cells,
            circuit,
            has_reserves: false,
            words: Vec::new(),
        }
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
