//! Where the houses and the stores lie in a picture.

use crate::{
    render::drawing::Grid,
    rules::{House, Seat},
};

/// The room for one house with its label.
pub const CELL: (i32, i32) = (112, 140);
pub const HOUSE_RADIUS: i32 = 47;
/// Half the breadth and half the length of a store.
pub const STORE: (i32, i32) = (48, 104);
pub const MARGIN: i32 = 16;
/// The room for a store, across its breadth.
const STORE_ROOM: i32 = 124;
/// The room for a store with its label, along its length.
const STORE_LENGTH: i32 = 2 * CELL.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each store at its player's right hand.
    Wide,
    /// Each store in front of its player, which suits a phone held upright.
    Tall,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub grid: Grid,
    pub shape: Shape,
}

impl Layout {
    fn houses_size(&self) -> (i32, i32) {
        (self.grid.board.width as i32 * CELL.0, self.grid.board.rows as i32 * CELL.1)
    }

    pub fn size(&self) -> (i32, i32) {
        let (width, height) = self.houses_size();
        let (width, height) = match self.shape {
            Shape::Wide => (width + 2 * STORE_ROOM, height.max(STORE_LENGTH)),
            Shape::Tall => (width.max(STORE_LENGTH + 2 * CELL.0), height + 2 * STORE_ROOM),
        };
        (width + 2 * MARGIN, height + 2 * MARGIN)
    }

    /// The left edge of a column of houses.
    pub fn column_edge(&self, column: usize) -> i32 {
        (self.size().0 - self.houses_size().0) / 2 + column as i32 * CELL.0
    }

    /// 1 if a house's label lies below it, and -1 if above: always towards the nearer edge.
    pub fn outwards(&self, house: House) -> i32 {
        if 2 * self.grid.cell(house).0 < self.grid.board.rows { 1 } else { -1 }
    }

    pub fn house(&self, house: House) -> (i32, i32) {
        let (row, column) = self.grid.cell(house);
        let bottom = (self.size().1 + self.houses_size().1) / 2;
        let middle = bottom - row as i32 * CELL.1 - CELL.1 / 2;
        (self.column_edge(column) + CELL.0 / 2, middle - 14 * self.outwards(house))
    }

    pub fn store(&self, player: Seat) -> (i32, i32) {
        let (width, height) = self.size();
        let (x, y) = match self.shape {
            Shape::Wide => (width - MARGIN - STORE_ROOM / 2 + 4, height / 2),
            Shape::Tall => (width / 2, height - MARGIN - STORE_ROOM / 2 + 4),
        };
        if player == Seat::South { (x, y) } else { (width - x, height - y) }
    }
}
