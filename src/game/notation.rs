//! Moves as text: `C`, `C>`, `+c`, `swap`, `=3`, `-`, and lists of them.

use std::ops::Range;

use crate::{
    engine::{Move, plan::Slot},
    rules::{Board, Direction, House},
};

pub fn name(board: &Board, choice: Move) -> String {
    let house = |slot| board.name(House(slot));
    match choice {
        Move::House(slot) => house(slot),
        Move::Directed(slot, Direction::Counterclockwise) => format!("{}>", house(slot)),
        Move::Directed(slot, Direction::Clockwise) => format!("{}<", house(slot)),
        Move::Buy(slot) => format!("+{}", house(slot)),
        Move::Word(word) => board.words[usize::from(word)].clone(),
        Move::Number(number) => format!("={number}"),
        Move::Decline => "-".to_owned(),
    }
}

/// A house's name, "South's store" or "South's reserve".
pub fn slot_name(board: &Board, slot: Slot) -> String {
    match usize::from(slot).checked_sub(board.count()) {
        None => board.name(House(slot)),
        Some(pile) => {
            let seats = board.seats.len();
            format!("{}'s {}", board.seats[pile % seats], if pile < seats { "store" } else { "reserve" })
        }
    }
}

/// Reads one move, legal or not. `None` if it names no house of this board.
pub fn parse(board: &Board, text: &str) -> Option<Move> {
    let house = |name| board.named(name).map(|house| house.0);
    match text {
        "-" => Some(Move::Decline),
        _ if let Some(word) = word(board, text) => Some(Move::Word(word)),
        _ if let Some(number) = text.strip_prefix('=') => number.parse().ok().map(Move::Number),
        _ if let Some(name) = text.strip_prefix('+') => house(name).map(Move::Buy),
        _ if let Some(name) = text.strip_suffix('>') => {
            Some(Move::Directed(house(name)?, Direction::Counterclockwise))
        }
        _ if let Some(name) = text.strip_suffix('<') => {
            Some(Move::Directed(house(name)?, Direction::Clockwise))
        }
        _ => house(text).map(Move::House),
    }
}

fn word(board: &Board, text: &str) -> Option<u8> {
    board.words.first().and_then(|_| board.word(&text.to_lowercase()))
}

/// Where the moves of a list are. Separators, move numbers and capture counts (`A+2`) are passed over.
/// Anything else that is no move comes back as a word of its own, to be refused by name.
pub fn split(board: &Board, text: &str) -> Vec<Range<usize>> {
    places(board, text).collect()
}

/// The same, one at a time.
pub fn places(board: &Board, text: &str) -> impl Iterator<Item = Range<usize>> {
    let has_digits = board.name(House(0)).len() > 1;
    let (mut at, mut follows_move) = (0, false);
    std::iter::from_fn(move || {
        loop {
            let (rest, number) = (&text[at..], digits(&text[at..]));
            let first = rest.chars().next()?;
            if is_separator(first) || matches!(first, '.' | '…') {
                at += first.len_utf8();
            } else if number > 0 && rest[number..].starts_with(['.', ')', '…']) {
                at += number + usize::from(rest[number..].starts_with(')'));
            } else if first == '+' && follows_move && digits(&rest[1..]) > 0 {
                at += 1 + digits(&rest[1..]);
            } else {
                let place = at..at + word_length(board, rest, has_digits);
                (at, follows_move) = (place.end, true);
                return Some(place);
            }
        }
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '\u{feff}')
}

/// How many digits the text begins with.
pub fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the move that the text begins with, or else of its first word.
fn word_length(board: &Board, text: &str, has_digits: bool) -> usize {
    // Moves that are run together make one long word, so no more is looked at than a named move could be.
    let longest = board.words.iter().map(String::len).max().unwrap_or(0);
    let letters = text.chars().take(longest + 1).take_while(|&c| c.is_alphanumeric() || c == '_');
    let whole = letters.map(char::len_utf8).sum();
    if word(board, &text[..whole]).is_some() {
        return whole;
    }
    if let Some(number) = text.strip_prefix('=') {
        return 1 + digits(number);
    }
    let sign = usize::from(text.starts_with('+'));
    if text.starts_with('-') {
        return 1;
    }
    if !text[sign..].starts_with(|c: char| c.is_ascii_alphabetic()) {
        return text.find(is_separator).unwrap_or(text.len());
    }
    let name = sign + 1 + digits(&text[sign + 1..]);
    let is_move_number = !has_digits && text[name..].starts_with(['.', ')']);
    if is_move_number { sign + 1 } else { name + usize::from(text[name..].starts_with(['<', '>'])) }
}
