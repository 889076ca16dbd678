//! The tags that mean something to us, and results. Records are kept for ever, so none of these may change.

use crate::{
    game::Outcome,
    rules::{Seat, leader},
};

pub const VARIANT: &str = "Variant";
pub const RESULT: &str = "Result";
pub const POSITION: &str = "FEN";
pub const OPTIONS: &str = "Options";
pub const ROUND_LIMIT: &str = "RoundLimit";
pub const WINNER: &str = "Winner";
pub const FORMAT: &str = "SowFormat";
pub const FINGERPRINT: &str = "SowFingerprint";
pub const RULES: &str = "SowRules";
/// The comment before the first move, which Aualé cannot read in its place.
pub const PREFACE: &str = "Preface";

/// The version of our additions to OGN. A record that gives none has this one.
pub const VERSION: &str = "1";

/// The tags that every record has, in their order, with what they say when nothing is known.
pub fn roster(seats: &[Seat]) -> Vec<(&'static str, &'static str)> {
    let unknown = [VARIANT, "Event", "Site", "Date", "Round"].map(|name| (name, "?"));
    let players = seats.iter().map(|&seat| (player(seat), player(seat)));
    unknown.into_iter().chain(players).chain([(RESULT, "*")]).collect()
}

/// The tag that holds a player's name.
pub fn player(seat: Seat) -> &'static str {
    match seat {
        Seat::South => "South",
        Seat::North => "North",
        _ => seat.letter(),
    }
}

pub fn known(value: &str) -> Option<&str> {
    Some(value.trim()).filter(|value| !matches!(*value, "" | "?"))
}

pub fn is_name_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

/// South's and North's counts in a result such as `25-7`, `1-0` or `1/2-1/2`.
pub fn counts(result: &str) -> Option<[i32; 2]> {
    let result = result.replace(['–', '—', '−', ':'], "-");
    if matches!(result.replace(' ', "").as_str(), "1/2-1/2" | "½-½" | "0.5-0.5" | "0,5-0,5") {
        return Some([0, 0]);
    }
    // A score can be negative, so the first character is never the hyphen between the two.
    let (hyphen, _) = result.char_indices().skip(1).find(|&(_, c)| c == '-')?;
    let count = |text: &str| text.trim().parse().ok().filter(|_| !text.contains('+'));
    Some([count(&result[..hyphen])?, count(&result[hyphen + 1..])?])
}

/// Whether a written result fits how the game ended. Programs differ in whether they count the seeds
/// left on the board once the winner is known, so it is enough that the winner is the same.
pub fn fits(result: &str, outcome: &Outcome) -> bool {
    let fits = |counts: [i32; 2]| counts == outcome.scores || leader(&counts) == outcome.winning_seat;
    result == self::result(outcome) || outcome.all_scores.len() == 2 && counts(result).is_some_and(fits)
}

/// Each seat's score, as in `25-23`. Only a result of two also stands after the moves.
pub fn result(outcome: &Outcome) -> String {
    outcome.all_scores.iter().map(i32::to_string).collect::<Vec<_>>().join("-")
}
