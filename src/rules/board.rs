//! The board: its houses, their names, and where they lie.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Player {
    #[serde(rename = "S")]
    South,
    #[serde(rename = "N")]
    North,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::South, Player::North];

    pub fn opponent(self) -> Player {
        match self {
            Player::South => Player::North,
            Player::North => Player::South,
        }
    }

    /// 0 for South and 1 for North: the player's place in a pair of stores or scores.
    pub fn index(self) -> usize {
        self as usize
    }

    /// `S` or `N`.
    pub fn letter(self) -> char {
        ['S', 'N'][self.index()]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["South", "North"][self.index()])
    }
}

impl std::str::FromStr for Player {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "s" | "south" => Ok(Player::South),
            "n" | "north" => Ok(Player::North),
            _ => Err("a player is S or N"),
        }
    }
}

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
    Store(Player),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Row {
    /// Nearest the opponent, leaving out a shared middle row.
    Inner,
    Outer,
    /// Neither of those.
    Middle,
}

/// Each player has half the rows. A middle row is split between them, so its width is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Board {
    pub rows: usize,
    pub width: usize,
}

impl Board {
    pub fn count(self) -> usize {
        self.rows * self.width
    }

    /// Houses on one side.
    pub fn half(self) -> usize {
        self.count() / 2
    }

    pub fn houses(self) -> impl DoubleEndedIterator<Item = House> {
        (0..self.count() as u8).map(House)
    }

    /// Whose side a house is on, whoever has come to own it.
    pub fn side(self, house: House) -> Player {
        Player::BOTH[house.index() / self.half()]
    }

    /// The house with the same name on the other side.
    pub fn matching(self, house: House) -> House {
        House(((house.index() + self.half()) % self.count()) as u8)
    }

    /// Boards of four, six or eight rows letter their rows; the others letter their houses along the path.
    fn has_lettered_rows(self) -> bool {
        self.rows > 2 && self.rows.is_multiple_of(2)
    }

    /// The number of a house from its player's left, counted from 1.
    pub fn position(self, house: House) -> usize {
        house.index() % if self.has_lettered_rows() { self.width } else { self.half() } + 1
    }

    pub fn name(self, house: House) -> String {
        let first = [b'A', b'a'][self.side(house).index()];
        let (nth, position) = (house.index() % self.half(), self.position(house));
        if self.has_lettered_rows() {
            format!("{}{position}", char::from(first + (nth / self.width) as u8))
        } else if self.half() > 26 {
            format!("{}{position}", char::from(first))
        } else {
            char::from(first + nth as u8).to_string()
        }
    }

    pub fn named(self, name: &str) -> Option<House> {
        self.houses().find(|&house| self.name(house) == name)
    }

    /// The row from South's edge and the column from South's left, both counted from 0.
    pub fn cell(self, house: House) -> (usize, usize) {
        let nth = house.index() % self.half();
        let (line, along) = (nth / self.width, nth % self.width);
        let (row, column) = if self.has_lettered_rows() {
            (self.rows / 2 - 1 - line, along)
        } else {
            (line, if line.is_multiple_of(2) { along } else { self.width - 1 - along })
        };
        match self.side(house) {
            Player::South => (row, column),
            Player::North => (self.rows - 1 - row, self.width - 1 - column),
        }
    }

    pub fn at(self, row: usize, column: usize) -> Option<House> {
        self.houses().find(|&house| self.cell(house) == (row, column))
    }

    pub fn is_in_row(self, house: House, which: Row) -> bool {
        let (row, _) = self.cell(house);
        let from_edge = row.min(self.rows - 1 - row);
        let (is_outer, is_inner) = (from_edge == 0, from_edge + 1 == (self.rows / 2).max(1));
        match which {
            Row::Inner => is_inner,
            Row::Outer => is_outer,
            Row::Middle => !is_inner && !is_outer,
        }
    }

    /// The house as far beyond the centre line as this one is short of it.
    pub fn facing(self, house: House) -> Option<House> {
        let (row, column) = self.cell(house);
        self.at(self.rows - 1 - row, column).filter(|&other| other != house)
    }

    /// The neighbour in the same column, towards the edge of this house's side or away from it.
    pub fn neighbour(self, house: House, towards_edge: bool) -> Option<House> {
        let (row, column) = self.cell(house);
        let is_down = (self.side(house) == Player::South) == towards_edge;
        self.at(if is_down { row.checked_sub(1)? } else { row + 1 }, column)
    }

    /// A player's houses counterclockwise: the outer row from their left, then to and fro inwards.
    pub fn circuit(self, player: Player) -> Vec<House> {
        let mut houses: Vec<House> = (0..self.half() as u8).map(House).collect();
        houses.sort_by_key(|&house| {
            let (row, column) = self.cell(house);
            (row, if row.is_multiple_of(2) { column } else { self.width - column })
        });
        houses
            .into_iter()
            .map(|house| if player == Player::South { house } else { self.matching(house) })
            .collect()
    }

    /// A stop as it looks from the other side of the table.
    pub fn mirrored(self, stop: Stop) -> Stop {
        match stop {
            Stop::House(house) => Stop::House(self.matching(house)),
            Stop::Store(player) => Stop::Store(player.opponent()),
        }
    }
}
