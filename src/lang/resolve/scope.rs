//! What may be spoken of at one place in a file.

use crate::rules::{Moment, Seat};

#[derive(Clone, Copy, Default)]
pub struct Scope {
    /// Words for where we are, to finish "... cannot be used".
    pub place: &'static str,
    pub has_house: bool,
    pub has_move: bool,
    pub has_chosen: bool,
    pub has_it: bool,
    pub has_score: bool,
    pub has_each: bool,
    /// Whom `each player` and `their` stand for, while a test is resolved once for each.
    pub each: Option<Seat>,
    pub may_look_ahead: bool,
    pub may_look_back: bool,
    pub may_ask_for_moves: bool,
}

impl Scope {
    pub fn at(moment: Moment) -> Self {
        let (in_move, is_choosing) = (moment.is_in_move(), moment == Moment::Choosing);
        Self {
            has_each: true,
            may_look_ahead: is_choosing,
            may_look_back: in_move && !is_choosing,
            may_ask_for_moves: !is_choosing,
            ..Self::setting(moment.words(), in_move)
        }
    }

    /// A setting, which is consulted either about a house during a move or about the board as a whole.
    pub fn setting(place: &'static str, in_move: bool) -> Self {
        Self { place, has_house: in_move, has_move: in_move, has_score: true, ..Self::default() }
    }
}
