//! The rows that the programs, the kernels and the driver share, and the bits in them.

/// The rows that every game has.
pub mod row {
    use crate::study::lanes::graph::Row;

    // What a lane is doing, as masks. A lane with none of them, and no `HANDOVER`, is idle.
    pub const CHOOSING: Row = 0;
    pub const SOWING: Row = 1;
    pub const ENDED: Row = 2;
    pub const PASSING: Row = 3;
    /// Bits from [`handover`](super::handover) that say why the lane is waiting.
    pub const HANDOVER: Row = 4;
    /// Bits from [`verdict`](super::verdict), for a waiting game that is over.
    pub const VERDICT: Row = 5;
    /// Set by the driver, to have a game handed over at its next turn.
    pub const RECALLED: Row = 6;
    /// How many legal moves there are, and which of them the dice picked.
    pub const CHOICES: Row = 7;
    pub const PICK: Row = 8;
    /// The position being met is the first of its span.
    pub const IS_NEW_SPAN: Row = 9;
    /// Never change.
    pub const FALSE: Row = 10;
    pub const TRUE: Row = 11;
    // What the kernels read and write. Houses are given by their place on the path.
    /// The house picked, or no place at all in a lane that is not choosing; its seeds; and the way that it sows.
    pub const PICKED_AT: Row = 12;
    pub const PICKED_SEEDS: Row = 13;
    pub const PICKED_CLOCKWISE: Row = 14;
    pub const AT: Row = 15;
    pub const HAND: Row = 16;
    pub const IS_CLOCKWISE: Row = 17;
    /// The seeds in "the house". If `STALE_AT` is its place, the house's own row is out of date.
    pub const HERE: Row = 18;
    pub const STALE_AT: Row = 19;
    /// Houses emptied by the kernel's catch, those of them that are the opponent's, and 1 if the last was.
    pub const CAUGHT: Row = 20;
    pub const CAUGHT_BY_OPPONENT: Row = 21;
    pub const CAUGHT_LAST: Row = 22;
    /// The turn is passing to the other player.
    pub const TURNING: Row = 23;
    /// The last row that is read from outside the programs, but for the position.
    pub const LAST_DRIVEN: Row = TURNING;
    // The other facts of the move under way.
    pub const ORIGIN: Row = 24;
    pub const BASE: Row = 25;
    pub const LIFTED: Row = 26;
    pub const SOWN: Row = 27;
    pub const CAPTURED: Row = 28;
    pub const LAP: Row = 29;
    pub const AGAIN: Row = 30;
    pub const IN_PLAY_BEFORE: Row = 31;
    pub const FIRST_MEMORY: Row = 32;
    // The position begins here, and goes on in the rows that `Layout` gives.
    pub const MOVES: Row = FIRST_MEMORY + crate::limits::MEMORIES as Row;
    pub const QUIET_MOVES: Row = MOVES + 1;
    pub const IS_NORTH: Row = MOVES + 2;
    pub const COUNT: Row = MOVES + 3;
}

/// Why a lane has stopped.
pub mod handover {
    /// A move is finished, and something out of the ordinary may come next.
    pub const BETWEEN_MOVES: u8 = 1;
    /// With `BETWEEN_MOVES`: the lane has already passed the turn on, too soon.
    pub const AFTER_PASS: u8 = 2;
    /// The move under way must be played again from its start.
    pub const IN_MOVE: u8 = 4;
    /// The position may have come up too often.
    pub const REPEATED: u8 = 8;
    /// A capture has just left so few seeds that play ends. To the one-game engine, this is `IN_MOVE`.
    pub const LAST_SEEDS: u8 = 16;
    pub const MID_MOVE: u8 = IN_MOVE | LAST_SEEDS;
}

/// Who has not lost: both, in a draw.
pub mod verdict {
    pub const SOUTH: u8 = 1;
    pub const NORTH: u8 = 2;
}
