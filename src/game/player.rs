//! The two players of most games, as the library names them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Seat;

/// A side of the board in a game of two. With more players, use [`Seat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Player {
    /// Owns the houses `A..F`.
    #[serde(rename = "S")]
    South,
    /// Owns the houses `a..f`.
    #[serde(rename = "N")]
    North,
}

impl Player {
    /// South, then North.
    pub const BOTH: [Player; 2] = [Player::South, Player::North];

    /// The other one.
    pub fn opponent(self) -> Player {
        Player::BOTH[1 - self.index()]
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

impl From<Player> for Seat {
    fn from(player: Player) -> Seat {
        Seat::BOTH[player.index()]
    }
}

/// South is the first seat, and North any other.
impl From<Seat> for Player {
    fn from(seat: Seat) -> Player {
        Player::BOTH[seat.index().min(1)]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Seat::from(*self).fmt(f)
    }
}

impl std::str::FromStr for Player {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse()
            .ok()
            .filter(|seat| Seat::BOTH.contains(seat))
            .map(Player::from)
            .ok_or("a player is S or N")
    }
}

pub fn first_two<T: Copy + Default>(all: &[T]) -> [T; 2] {
    [0, 1].map(|seat| all.get(seat).copied().unwrap_or_default())
}

/// "South has 3", "North 4". Numbered players each keep the verb, or two numbers would meet.
pub fn each_seat(seats: &[Seat], verb: &str, values: &[impl fmt::Display]) -> Vec<String> {
    let said = seats.iter().zip(values).map(|(seat, value)| match seat {
        Seat::North => format!("{seat} {value}"),
        _ => format!("{seat} {verb} {value}"),
    });
    said.collect()
}
