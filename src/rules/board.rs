//! The board, as a table of cells. Only `shapes` knows how a shape lays them out.

use std::fmt;

use serde::Serialize;

use super::Seat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Counterclockwise,
    Clockwise,
}

impl Direction {
    pub const BOTH: [Direction; 2] = [Direction::Counterclockwise, Direction::Clockwise];

    pub fn reversed(self) -> Direction {
        Direction::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["counterclockwise", "clockwise"][*self as usize])
    }
}

/// A house, by its place in the order `A..F a..f`: all of South's side, then all of North's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct House(pub u8);

impl House {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A place on a path where a seed can fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Stop {
    House(House),
    Store(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Row {
    /// Nearest the opponent, leaving out a shared middle row.
    Inner,
    Outer,
    /// Neither of those.
    Middle,
    /// Beyond the end of the rows.
    End,
}

/// A house by its index, then each seat's store, then any reserves.
pub type Slot = u8;

/// One house.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub name: String,
    /// Whose side it is on, whoever owns it.
    pub side: Option<Seat>,
    /// Who owns it as the game starts.
    pub owner: Option<Seat>,
    /// Its number from the left of its side, counted from 1.
    pub position: usize,
    /// Where it is drawn: the row from South's edge and the column from South's left, both counted from 0.
    pub row: usize,
    pub column: usize,
    pub rows: Vec<Row>,
    pub facing: Option<House>,
    /// The neighbours in its column, towards the edge of its side and away from it.
    pub behind: Option<House>,
    pub in_front: Option<House>,
    /// Where it goes when the board is turned half a circle.
    pub matching: Option<House>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Rows,
    Ring,
    Line,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Board {
    pub shape: Shape,
    /// The size of the grid that it is drawn on.
    pub rows: usize,
    pub width: usize,
    #[serde(skip)]
    pub seats: &'static [Seat],
    /// In house order.
    #[serde(skip)]
    pub cells: Vec<Cell>,
    /// All the houses, counterclockwise from the first seat's left.
    #[serde(skip)]
    pub circuit: Vec<House>,
    #[serde(skip)]
    pub has_reserves: bool,
    /// The named moves and answers. With the names of the houses, these are all that a move can be called.
    #[serde(skip)]
    pub words: Vec<String>,
}

impl Board {
    /// `2x6`, `2x5+2` with end houses, `5+3` for uneven rows, `ring 7` or `line 5`.
    pub fn size(&self) -> String {
        let in_row = |row| self.cells.iter().filter(|cell| cell.row == row).count();
        match self.shape {
            Shape::Ring => format!("ring {}", self.count()),
            Shape::Line => format!("line {}", self.count()),
            Shape::Rows if self.count() == self.rows * self.width => format!("{}x{}", self.rows, self.width),
            Shape::Rows if in_row(0) == in_row(1) => format!("2x{}+2", in_row(0) - 1),
            Shape::Rows => format!("{}+{}", in_row(0), in_row(1)),
        }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// Houses on one side of a two-sided board.
    #[inline]
    pub fn half(&self) -> usize {
        self.count() / 2
    }

    /// Houses, stores and reserves.
    #[inline]
    pub fn slots(&self) -> usize {
        self.count() + self.seats.len() * (1 + usize::from(self.has_reserves))
    }

    #[inline]
    pub fn store(&self, seat: Seat) -> Slot {
        (self.count() + seat.index()) as Slot
    }

    #[inline]
    pub fn reserve(&self, seat: Seat) -> Slot {
        self.store(seat) + self.seats.len() as Slot
    }

    pub fn word(&self, word: &str) -> Option<u8> {
        self.words.iter().position(|known| known == word).map(|index| index as u8)
    }

    pub fn slot(&self, stop: Stop) -> Slot {
        match stop {
            Stop::House(house) => house.0,
            Stop::Store(seat) => self.store(seat),
        }
    }

    /// Whether it has two halves and no reserves. The fast paths need that.
    pub fn is_two_sided(&self) -> bool {
        self.has_two_halves() && !self.has_reserves
    }

    /// Whether South owns the first half of the houses, and North the matching ones.
    fn has_two_halves(&self) -> bool {
        let is_usual = |(index, cell): (usize, &Cell)| {
            cell.owner == Seat::BOTH.get(index / self.half()).copied()
                && cell.side == cell.owner
                && cell.matching == Some(House(((index + self.half()) % self.count()) as u8))
        };
        self.seats == Seat::BOTH && self.half() > 0 && self.cells.iter().enumerate().all(is_usual)
    }

    pub fn has_like_sides(&self) -> bool {
        self.has_like_halves() && !self.has_reserves
    }

    /// Whether it has two halves, and the same houses face each other as seen from either.
    pub fn has_like_halves(&self) -> bool {
        let turned = |house: Option<House>| self.cell(house?).matching;
        let is_alike = |cell: &Cell| cell.matching.and_then(|it| self.cell(it).facing) == turned(cell.facing);
        self.has_two_halves() && self.cells.iter().all(is_alike)
    }

    pub fn houses(&self) -> impl DoubleEndedIterator<Item = House> + Clone + use<> {
        (0..self.count() as u8).map(House)
    }

    pub fn cell(&self, house: House) -> &Cell {
        &self.cells[house.index()]
    }

    pub fn name(&self, house: House) -> String {
        self.cell(house).name.clone()
    }

    pub fn named(&self, name: &str) -> Option<House> {
        self.houses().find(|&house| self.cell(house).name == name)
    }

    pub fn at(&self, row: usize, column: usize) -> Option<House> {
        self.houses().find(|&house| (self.cell(house).row, self.cell(house).column) == (row, column))
    }

    /// The houses on a player's side, in house order.
    pub fn side(&self, seat: Seat) -> impl DoubleEndedIterator<Item = House> {
        self.houses().filter(move |&house| self.cell(house).side == Some(seat))
    }

    /// The first or the last house of a player's side, or of the board if they have none.
    pub fn end_of_side(&self, seat: Seat, is_right: bool) -> Slot {
        let end = if is_right {
            self.side(seat).next_back().or(self.houses().next_back())
        } else {
            self.side(seat).next()
        };
        end.map_or(0, |house| house.0)
    }

    /// Whoever plays so many turns after a seat, at most once round the table.
    #[inline]
    pub fn after(&self, seat: Seat, turns: usize) -> Seat {
        let index = seat.index() + turns;
        self.seats[index.checked_sub(self.seats.len()).unwrap_or(index)]
    }

    /// A stop as it looks from the other side of the table.
    pub fn mirrored(&self, stop: Stop) -> Stop {
        match stop {
            Stop::House(house) => Stop::House(self.cell(house).matching.unwrap_or(house)),
            Stop::Store(seat) => Stop::Store(self.after(seat, 1)),
        }
    }
}
