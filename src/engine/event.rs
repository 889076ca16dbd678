//! What happens during a move, for narration, animation and counting rules.

use super::{Move, Outcome, State, Watcher};
use crate::{
    engine::plan::{HouseSet, Slot},
    rules::{Direction, PerSeat, Seat},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    MoveBegins {
        mover: Seat,
        house: Slot,
        direction: Direction,
    },
    /// A named move begins, in place of a move from a house. Its rule is fired next.
    NamedMove {
        mover: Seat,
        word: u8,
    },
    Lifted {
        house: Slot,
        seeds: u16,
    },
    LapBegins {
        lap: u32,
        seeds: u16,
        direction: Direction,
    },
    Dropped(Slot),
    Skipped(Slot),
    /// The lap's last seed has fallen here, and its rules come next.
    LapEnds(Slot),
    /// A rule's condition holds; the events up to the next of these are its doing. By index among the rules.
    Fired(usize),
    /// The rules for a capture have run, and the rule that made the capture goes on.
    Resumed(usize),
    /// A `require` or `prefer` has taken these moves away.
    Barred {
        rule: usize,
        forward: HouseSet,
        backward: HouseSet,
    },
    Captured {
        by: Seat,
        from: Location,
        seeds: u16,
    },
    /// A capture was called off by its `unless afterwards`.
    Forfeited(HouseSet),
    Moved {
        from: Location,
        to: Location,
        seeds: u16,
    },
    Changed(Change, HouseSet),
    /// By index among a state's counters.
    Counted {
        counter: usize,
        value: i32,
    },
    Turned(Direction),
    MovesAgain(Seat),
    Passed(Seat),
    /// The relay has come back to where it was, or else has run past the limit of laps.
    Endless {
        is_cycle: bool,
    },
    Answered(Seat, Move),
    BoardReset,
    BoardTurned,
    DropsOut(Seat),
    /// The next seed falls after this house, or in it, and not where the path would lead.
    Forked {
        house: Slot,
        starting_in: bool,
    },
    /// The rule that fired last ends the round. The rules for that come next.
    EndsRound,
    RoundEnds {
        scores: PerSeat<i32>,
        winner: Option<Seat>,
    },
    RoundBegins {
        round: u32,
        starter: Seat,
    },
    GameEnds(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Location {
    /// A house, a store or a reserve.
    Slot(Slot),
    Hand,
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Claimed(Seat),
    Owned(Seat),
    /// Put in a plane or taken out of it: closed or opened, unclaimed, marked or unmarked.
    Painted {
        plane: usize,
        on: bool,
    },
}

pub(super) trait Observer {
    /// Whether it wants every seed and rule, which rules out the shortcuts.
    const IS_WATCHING: bool;

    fn see(&mut self, event: Event, state: &State);
}

pub(super) struct Silent;

impl Observer for Silent {
    const IS_WATCHING: bool = false;

    #[inline(always)]
    fn see(&mut self, _: Event, _: &State) {}
}

pub(super) struct Watching<'a>(pub Watcher<'a>);

impl Observer for Watching<'_> {
    const IS_WATCHING: bool = true;

    fn see(&mut self, event: Event, state: &State) {
        (self.0)(event, state);
    }
}
