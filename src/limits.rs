//! The stated limits on what a user may hand us. "Limits" in `docs/reference.md` lists them.

/// Bytes in a rules file.
pub const FILE_BYTES: usize = 256 * 1024;
/// Statements in a rules file.
pub const STATEMENTS: usize = 2_000;
/// Bytes in one statement, with its continuation lines.
pub const STATEMENT_BYTES: usize = 2_000;
/// Levels in the syntax tree of one statement; a pair of brackets takes three.
pub const NESTING: usize = 64;
/// Times that `where` may stand in one test or action, outside brackets that have been closed.
pub const WHERES: usize = 4;
/// Files in a chain of `extends`.
pub const EXTENDS: usize = 16;
/// Houses on the board.
pub const HOUSES: usize = 120;
/// Houses, stores and reserves together. With "no house" they fit a 128-bit set.
pub const SLOTS: usize = 127;
/// Players.
pub const SEATS: usize = 5;
/// Rows on the board.
pub const ROWS: usize = 8;
/// Seeds in a game, so that any pile of them fits 16 bits.
pub const SEEDS: u32 = 60_000;
/// Any number written in a file or given to an option.
pub const NUMBER: i32 = 1_000_000;
/// Named rules in a game.
pub const RULES: usize = 200;
/// Named moves and named answers in a game.
pub const WORDS: usize = 32;
/// Times that the definitions of a game are put in place of their names, and how deep they may stand in one another.
pub const EXPANSIONS: usize = 2_000;
pub const DEFINITIONS: usize = 8;
/// Marks that a game may declare.
pub const MARKS: usize = 4;
/// Counters that a game may declare; one for each player counts as two.
pub const COUNTERS: usize = 12;
/// Different `before the move` conditions in a game.
pub const MEMORIES: usize = 8;
/// What any sum in a file could come to, so that 128 bits always hold it.
pub const SUM: f64 = 1e37;

/// Laps after which a game with no `relay limit` of its own stops unfinished. A lap of more seeds takes longer.
pub fn laps(seeds: u32) -> u32 {
    if seeds <= 1_000 { 100_000 } else { 10_000 }
}
