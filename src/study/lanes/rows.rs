//! The rows that the programs, the kernels and the driver share, and the bits in them.

/// The rows that every game has.
pub mod row {
    use crate::study::lanes::graph::Row;

    /// Numbers the rows in order.
    macro_rules! rows {
        ($next:expr; $(#[$doc:meta])* $name:ident $($rest:tt)*) => {
            $(#[$doc])* pub const $name: Row = $next;
            rows!($name + 1; $($rest)*);
        };
        ($next:expr;) => {};
    }

    rows! { 0;
        // What a lane is doing, as masks. A lane with none of them, no question and no `HANDOVER`, is idle.
        CHOOSING SOWING ENDED PASSING
        /// A round has begun, but has no legal moves yet.
        ARRIVED
        /// Bits from [`handover`](super::handover) that say why the lane is waiting.
        HANDOVER
        /// Bits from [`verdict`](super::verdict), for a waiting game that is over.
        VERDICT
        /// Set by the driver, to have a game handed over at its next turn.
        RECALLED
        /// How many legal moves there are, and which move or answer the dice picked.
        CHOICES PICK
        /// How many of those moves are named ones, which come last.
        NAMED
        /// The position being met is the first of its span.
        IS_NEW_SPAN
        /// The lane's move is only a trial; and it is about to begin one.
        TRYING TO_TRY
        /// A lap has begun that is late enough to be watched; and the driver has found that its relay will not end.
        IS_LATE_LAP IS_ENDLESS
        /// Never change.
        FALSE TRUE
        // What the kernels read and write. Houses are given by their place on the path, but answers by their index.
        /// The house picked, or no place at all in a lane that is not choosing; its seeds; and the way that it sows.
        PICKED_AT PICKED_SEEDS PICKED_CLOCKWISE
        AT HAND IS_CLOCKWISE
        /// The seeds in "the house". If `STALE_AT` is its place, the house's own row is out of date.
        HERE STALE_AT
        /// Houses emptied by the kernel's catch, those of them that are the opponent's, and 1 if the last was.
        CAUGHT CAUGHT_BY_OPPONENT CAUGHT_LAST
        /// The turn is passing to the other player.
        TURNING
        // The other facts of the move under way.
        ORIGIN BASE NEXT_BASE STARTING_IN LIFTED SOWN CAPTURED LAP AGAIN IN_PLAY_BEFORE
        /// A rule has said where the first lap begins.
        IS_STEERED
        /// Of a trial: the way that it set out; it has come as far as it will, and that is as its relay has no end.
        BEGAN_CLOCKWISE CUT_SHORT NEVER_ENDS
        /// The place of the waiting question in its program, and the answers so far.
        QUESTION PICKS_LEFT CHOSEN NUMBER WORD
        /// The rules for the next round have yet to run; and they have run.
        ROUND_OVER IS_SET_UP
        NEXT_STARTER
        /// The first of the five that keep [`Ends`](crate::study::lanes::ending::Ends).
        FIRST_END
    }
    /// The last row that is read from outside the programs, but for the position.
    pub const LAST_DRIVEN: Row = TURNING;
    /// What only a lane that is in a move has any use for.
    pub const OF_THE_MOVE: [Row; 13] =
        [AT, HAND, IS_CLOCKWISE, HERE, STALE_AT, TURNING, ORIGIN, BASE, LIFTED, SOWN, CAPTURED, LAP, AGAIN];
    pub const FIRST_MEMORY: Row = FIRST_END + 5;
    // The position begins here, and goes on in the rows that `Layout` gives.
    pub const MOVES: Row = FIRST_MEMORY + crate::limits::MEMORIES as Row;
    pub const QUIET_MOVES: Row = MOVES + 1;
    /// How many rows on lies the high byte of either, in a game that counts so far.
    pub const TO_HIGH_BYTE: Row = 2;
    pub const IS_NORTH: Row = MOVES + 4;
    pub const COUNT: Row = MOVES + 5;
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
    /// A rule of the move has ended the round or the game. This too is `IN_MOVE` to the one-game engine.
    pub const ENDS_PLAY: u8 = 32;
    pub const MID_MOVE: u8 = IN_MOVE | LAST_SEEDS | ENDS_PLAY;
    /// With `BETWEEN_MOVES`: no move of this round has been made.
    pub const AT_START: u8 = 64;
    /// The game must be played again from its start.
    pub const LOST: u8 = 128;
}

/// Who has not lost: both, in a draw.
pub mod verdict {
    pub const SOUTH: u8 = 1;
    pub const NORTH: u8 = 2;
}
