//! Positions as other programs write them, put into our own form. Each is for a board of two rows.

use super::Player;
use crate::{
    diagnostic::source::printable,
    rules::{Definition, House, Seat, Stop},
};

struct Form {
    /// Whether a text is meant for this form. No text is meant for two, or for one and ours.
    is_meant: fn(&str) -> bool,
    /// The error is the cause.
    read: fn(&Definition, &str) -> Result<Position, String>,
    help: &'static str,
}

const FORMS: [Form; 3] = [
    Form {
        is_meant: |text| text.starts_with('<'),
        read: protocol,
        help: "a board in angle brackets (KGP) is <width, South's store, North's store, South's houses, North's houses>",
    },
    Form {
        is_meant: |text| text.starts_with('['),
        read: list,
        help: "a list is [South's houses, South's store, North's houses, North's store], then N if North is to move",
    },
    Form {
        is_meant: |text| text.split_once('/').is_some_and(|(row, _)| !row.contains(['-', '–'])),
        read: ranks,
        help: "PlayStrategy writes North's row, South's, both stores and the mover, as in `2S,4,1S/1S,1S,3,1S 21 21 N`",
    },
];

struct Position {
    /// Each from its player's left. `None` is a house that the other player has claimed.
    rows: [Vec<Option<u32>>; 2],
    stores: [u32; 2],
    mover: Seat,
}

/// The same position in our form, if it is in one of these. The error is the cause and the help.
pub fn translate(game: &Definition, text: &str) -> Result<Option<String>, (String, &'static str)> {
    let Some(form) = FORMS.iter().find(|form| (form.is_meant)(text)) else { return Ok(None) };
    let read = match game.board.rows {
        2 if !game.board.is_two_sided() => Err("it is written for two players with a row each".to_owned()),
        2 => (form.read)(game, text).and_then(|position| position.in_our_form(game)),
        rows => Err(format!("it is written for a board of 2 rows, and this one has {rows}")),
    };
    read.map(Some).map_err(|cause| (cause, form.help))
}

impl Position {
    fn new(rows: [&[u32]; 2], stores: [u32; 2], mover: Seat) -> Self {
        Self { rows: rows.map(|row| row.iter().copied().map(Some).collect()), stores, mover }
    }

    fn in_our_form(&self, game: &Definition) -> Result<String, String> {
        let board = &game.board;
        if let Some(row) = self.rows.iter().find(|row| row.len() != board.width) {
            return Err(format!(
                "it has a row of {} houses, and this board's have {}",
                row.len(),
                board.width
            ));
        }
        let houses = self.rows.concat();
        let counts = houses.iter().map(|seeds| seeds.unwrap_or(0)).chain(self.stores);
        let mut text: String = counts.map(|seeds| format!("{seeds}-")).collect();
        text.push_str(self.mover.letter());
        let claim = |house: House| {
            format!(
                "{}:{}",
                board.name(house),
                board.cell(house).side.map_or("", |side| side.opponent().letter())
            )
        };
        let claims: Vec<_> =
            board.houses().filter(|house| houses[house.index()].is_none()).map(claim).collect();
        Ok(if claims.is_empty() { text } else { format!("{text}/marked={}", claims.join(",")) })
    }
}

fn number(text: &str) -> Result<u32, String> {
    text.parse::<u16>().map(u32::from).map_err(|_| format!("`{}` is not a number of seeds", printable(text)))
}

fn player(text: &str) -> Result<Seat, String> {
    text.parse::<Player>()
        .map(Seat::from)
        .map_err(|_| format!("`{}` stands where the mover should, and is not S or N", printable(text)))
}

/// The numbers up to the closing bracket, and the mover after it. With none given, South is to move.
fn bracketed(text: &str, close: char) -> Result<(Vec<u32>, Seat), String> {
    let (inside, after) = text[1..].split_once(close).ok_or(format!("it has no closing `{close}`"))?;
    let items = inside.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty());
    let mover = Some(after.trim()).filter(|after| !after.is_empty()).map_or(Ok(Seat::South), player)?;
    Ok((items.map(number).collect::<Result<_, _>>()?, mover))
}

fn protocol(_: &Definition, text: &str) -> Result<Position, String> {
    let (numbers, mover) = bracketed(text, '>')?;
    match numbers[..] {
        [width, south, north, ref houses @ ..] if houses.len() == 2 * width as usize => {
            Ok(Position::new(houses.split_at(width as usize).into(), [south, north], mover))
        }
        _ => {
            Err(format!("it has {} numbers, which does not fit the width that it begins with", numbers.len()))
        }
    }
}

fn list(game: &Definition, text: &str) -> Result<Position, String> {
    let ((numbers, mover), width) = (bracketed(text, ']')?, game.board.width);
    if numbers.len() != 2 * width + 2 {
        return Err(format!("it has {} numbers, and this board needs {}", numbers.len(), 2 * width + 2));
    }
    // Only where seeds are sown into the stores have the stores a place among the houses.
    if !game.paths[0].contains(&Stop::Store(Seat::South)) {
        let numbers: String = numbers.iter().map(|seeds| format!("{seeds}-")).collect();
        let ours = format!("{numbers}{}", mover.letter());
        return Err(format!("in this game a list does not show where the stores are; if last, write {ours}"));
    }
    let opening = |stores: [usize; 2]| {
        let houses = (0..numbers.len()).filter(|at| !stores.contains(at)).map(|at| numbers[at]);
        houses.eq(game.start.iter().map(|&seeds| u32::from(seeds)))
    };
    if !opening([width, 2 * width + 1])
        && [[0, width + 1], [2 * width, 2 * width + 1]].into_iter().any(opening)
    {
        return Err("it looks like the opening with the stores in other places".to_owned());
    }
    let (south, north) = numbers.split_at(width + 1);
    Ok(Position::new([&south[..width], &north[..width]], [south[width], north[width]], mover))
}

fn ranks(game: &Definition, text: &str) -> Result<Position, String> {
    // In an address the spaces are underscores.
    let text = text.replace('_', " ");
    let fields: Vec<_> = text.split_whitespace().collect();
    let ([board, south, north, mover] | [board, south, north, mover, _]) = fields[..] else {
        return Err("after the rows it needs both stores and the mover".to_owned());
    };
    let (top, bottom) = board.split_once('/').ok_or("it has a space inside a row")?;
    let mut rows = [rank(bottom, game.board.width)?, rank(top, game.board.width)?];
    rows[1].reverse();
    let mut stores = [number(south)?, number(north)?];
    // At the end of a game the stores count the last seeds, though these are still shown on the board.
    if stores[0] + stores[1] == game.total_seeds() {
        for (store, row) in stores.iter_mut().zip(&rows) {
            *store = row.iter().flatten().fold(*store, |store, seeds| store.saturating_sub(*seeds));
        }
    }
    Ok(Position { rows, stores, mover: player(mover)? })
}

/// A row from South's left: `4S` is four seeds, `3` is three empty houses, and `t` a claimed one.
fn rank(text: &str, width: usize) -> Result<Vec<Option<u32>>, String> {
    let mut row = Vec::new();
    for item in text.split_terminator(',') {
        match item.strip_suffix(['S', 's']) {
            Some(seeds) => row.push(Some(number(seeds)?)),
            None if item.eq_ignore_ascii_case("t") => row.push(None),
            None => row.resize(row.len() + number(item)? as usize, Some(0)),
        }
        if row.len() > width {
            return Err(format!("`{}` has more than this board's {width} houses", printable(text)));
        }
    }
    Ok(row)
}
