//! Where the houses and the stores lie in a picture.

use crate::{
    render::view::HouseView,
    rules::{Board, Row, Seat},
};

/// The room for one house with its label.
pub const CELL: (i32, i32) = (112, 140);
pub const HOUSE_RADIUS: i32 = 47;
/// Half the breadth and half the length of a store.
pub const STORE: (i32, i32) = (48, 104);
const MARGIN: i32 = 16;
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

#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub board: &'a Board,
    pub shape: Shape,
}

impl Layout<'_> {
    fn houses_size(self) -> (i32, i32) {
        (self.board.width as i32 * CELL.0, self.board.rows as i32 * CELL.1)
    }

    /// The stores are shared between two ends of the board, and this many lie at the first.
    fn stores_at_an_end(self) -> i32 {
        self.board.seats.len().div_ceil(2) as i32
    }

    /// The room for one player's store, and any reserve beside it.
    fn seat_room(self) -> i32 {
        STORE_ROOM * (1 + i32::from(self.board.has_reserves))
    }

    pub fn size(self) -> (i32, i32) {
        let ((width, height), stores) = (self.houses_size(), 2 * self.stores_at_an_end() * self.seat_room());
        let (width, height) = match self.shape {
            Shape::Wide => (width + stores, height.max(STORE_LENGTH)),
            Shape::Tall => (width.max(STORE_LENGTH + 2 * CELL.0), height + stores),
        };
        (width + 2 * MARGIN, height + 2 * MARGIN)
    }

    /// 1 if a house's label lies below it, and -1 if above: always towards the nearer edge.
    pub fn outwards(self, house: &HouseView) -> i32 {
        if 2 * house.row < self.board.rows { 1 } else { -1 }
    }

    pub fn house(self, house: &HouseView) -> (i32, i32) {
        let (whole, houses) = (self.size(), self.houses_size());
        let x = (whole.0 - houses.0) / 2 + house.column as i32 * CELL.0 + CELL.0 / 2;
        let y = (whole.1 + houses.1) / 2 - house.row as i32 * CELL.1 - CELL.1 / 2;
        let is_end_house = self.board.cell(house.house).rows == [Row::End];
        let y = if is_end_house { whole.1 / 2 } else { y };
        (x, y - 14 * self.outwards(house))
    }

    /// 1 if a store lies at the first seat's end, and -1 if at the other.
    pub fn end(self, seat: Seat) -> i32 {
        if (seat.index() as i32) < self.stores_at_an_end() { 1 } else { -1 }
    }

    /// A store, or the reserve that lies beyond it.
    pub fn pile(self, seat: Seat, is_reserve: bool) -> (i32, i32) {
        let (width, height) = self.size();
        let within = if is_reserve { 0 } else { self.seat_room() - STORE_ROOM };
        let outer = seat.index() as i32 % self.stores_at_an_end() * self.seat_room();
        let inset = MARGIN + outer + within + STORE_ROOM / 2 - 4;
        let (x, y) = match self.shape {
            Shape::Wide => (width - inset, height / 2),
            Shape::Tall => (width / 2, height - inset),
        };
        if self.end(seat) > 0 { (x, y) } else { (width - x, height - y) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_store_and_reserve_has_room_of_its_own() {
        for (seats, shape) in (1..=5).flat_map(|seats| [(seats, Shape::Wide), (seats, Shape::Tall)]) {
            let board =
                Board { seats: Seat::all(seats), has_reserves: seats % 2 == 1, ..Board::of_rows(2, 6) };
            let layout = Layout { board: &board, shape };
            let along = |(x, y)| if shape == Shape::Wide { x } else { y };
            let (length, houses) = (along(layout.size()), along(layout.houses_size()));
            let piles = board.seats.iter().flat_map(|&seat| [(seat, false), (seat, board.has_reserves)]);
            let mut stores: Vec<_> =
                piles.map(|(seat, is_reserve)| along(layout.pile(seat, is_reserve))).collect();
            stores.dedup();
            stores.sort();
            assert!(stores.windows(2).all(|pair| pair[1] - pair[0] > 2 * STORE.0));
            let room = houses / 2 + STORE.0..length / 2 - STORE.0;
            assert!(stores.iter().all(|store| room.contains(&(store - length / 2).abs())));
        }
    }
}
