//! The ways that players and programs write a move. Each applies by the shape of the board, never by the game.

use crate::{
    engine::Move,
    game::notation,
    rules::{Board, Definition, Direction, House, Seat, Stop},
};

#[derive(Debug)]
pub struct Notation {
    /// For `--notation`.
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it is tried without being asked for.
    applies: fn(&Definition) -> bool,
    /// `None` if the text is no move of this board in this notation. The player is the one to move.
    read: fn(&Board, Seat, &str) -> Option<Written>,
}

/// Ours comes first.
pub static NOTATIONS: [Notation; 7] = [
    Notation {
        name: "sow",
        about: "the houses' names, as in `C`, with `>` for counterclockwise",
        applies: |_| true,
        read: |board, _, text| notation::parse(board, text).map(Written::from),
    },
    Notation {
        name: "numbers",
        about: "each player's houses from their left, counted from 1",
        applies: |game| game.board.rows == 2,
        read: |board, player, text| nth(board, player, text.parse::<usize>().ok()?.checked_sub(1)?).map(sown),
    },
    Notation {
        name: "from-zero",
        about: "each player's houses from their left, counted from 0",
        applies: |game| game.board == Board::of_rows(2, 6) && !sows_stores(game),
        read: |board, player, text| nth(board, player, text.parse().ok()?).map(sown),
    },
    Notation {
        name: "openspiel",
        about: "numbers round the board with the stores: on rows of six, South has 1 to 6 and North 8 to 13",
        applies: |game| game.board.rows == 2 && sows_stores(game),
        read: round_the_board,
    },
    Notation {
        name: "landing",
        about: "the house played and the house landed in, as in `76`, with `x` for a claim and `(10)` for the store",
        applies: |game| game.board.rows == 2 && game.board.width <= 9,
        read: landing,
    },
    Notation {
        name: "squares",
        about: "the square played and the square landed in, as in `d1e2`",
        applies: |game| game.board.rows == 2,
        read: squares,
    },
    Notation {
        name: "bao",
        about: "the houses' names, with `>` or `R` for the player's right and `<` or `L` for their left",
        applies: |game| game.board.rows == 4,
        read: by_hand,
    },
];

impl Notation {
    pub fn named(name: &str) -> Option<&'static Self> {
        NOTATIONS.iter().find(|notation| notation.name.eq_ignore_ascii_case(name))
    }

    /// The others were all made for two players who face each other.
    fn suits(&self, board: &Board) -> bool {
        self.is_ours() || board.is_two_sided()
    }

    pub(super) fn applies_to(&self, game: &Definition) -> bool {
        self.suits(&game.board) && (self.applies)(game)
    }

    pub(super) fn read(&self, board: &Board, player: Seat, text: &str) -> Option<Written> {
        (self.is_ours() || self.suits(board) && player != Seat::Chance)
            .then(|| (self.read)(board, player, text))?
    }

    pub(super) fn is_ours(&self) -> bool {
        std::ptr::eq(self, &NOTATIONS[0])
    }
}

/// A move, with whatever else is written of it.
pub(super) struct Written {
    pub choice: Move,
    /// The houses that the last seed is said to fall in one of; none if nothing is said.
    pub landing: Vec<House>,
    pub claims: bool,
    /// The mover's store afterwards.
    pub store: Option<u16>,
}

impl From<Move> for Written {
    fn from(choice: Move) -> Self {
        Self { choice, landing: Vec::new(), claims: false, store: None }
    }
}

fn sown(house: House) -> Written {
    Move::House(house.0).into()
}

fn sows_stores(game: &Definition) -> bool {
    game.paths[0].contains(&Stop::Store(Seat::South))
}

/// From the player's left, counted from 0.
fn nth(board: &Board, player: Seat, nth: usize) -> Option<House> {
    (nth < board.half()).then(|| House((player.index() * board.half() + nth) as u8))
}

fn round_the_board(board: &Board, _: Seat, text: &str) -> Option<Written> {
    let (number, side) = (text.parse::<usize>().ok()?.checked_sub(1)?, board.half() + 1);
    nth(board, *Seat::BOTH.get(number / side)?, number % side).map(sown)
}

fn landing(board: &Board, player: Seat, text: &str) -> Option<Written> {
    // The Latin letter, the Cyrillic and the sign for times.
    const CLAIM: [char; 5] = ['x', 'X', 'х', 'Х', '×'];
    let bare = text.replacen(CLAIM, "", 1);
    let (houses, store) = match bare.split_once('(') {
        Some((houses, store)) => (houses, Some(store.strip_suffix(')')?.parse().ok()?)),
        None => (bare.as_str(), None),
    };
    let &[from @ b'1'..=b'9', to @ b'1'..=b'9'] = houses.as_bytes() else { return None };
    let to = nth(board, player, usize::from(to - b'1'))?;
    let from = nth(board, player, usize::from(from - b'1')).filter(|_| text.starts_with(houses))?;
    Some(Written { landing: vec![to, board.cell(to).matching?], claims: bare != text, store, ..sown(from) })
}

/// As on a chessboard: letters run from South's left, and South's row is 1.
fn squares(board: &Board, _: Seat, text: &str) -> Option<Written> {
    let house = |square: &[u8; 2]| match square.map(|byte| byte.to_ascii_lowercase()) {
        [column @ b'a'..=b'z', row @ b'1'..=b'9'] => board.at((row - b'1').into(), (column - b'a').into()),
        _ => None,
    };
    let ([from, to], []) = text.as_bytes().as_chunks() else { return None };
    Some(Written { landing: vec![house(to)?], ..sown(house(from)?) })
}

fn by_hand(board: &Board, _: Seat, text: &str) -> Option<Written> {
    let (right, left) = (text.strip_suffix(['>', 'R', 'r']), text.strip_suffix(['<', 'L', 'l']));
    let house = board.named(right.or(left)?)?;
    // Counterclockwise is to the player's right along their outer row, and back along the next.
    let row = board.cell(house).row;
    let runs_right = row.min(board.rows - 1 - row).is_multiple_of(2);
    let direction =
        if runs_right == right.is_some() { Direction::Counterclockwise } else { Direction::Clockwise };
    Some(Move::Directed(house.0, direction).into())
}
