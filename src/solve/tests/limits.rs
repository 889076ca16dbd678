//! Interruptions and stack, on games that are built to strain them.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
};

use super::solved;
use crate::{
    Rules,
    engine::Interrupt,
    fixtures::DEEP,
    solve::{self, Goal, Limits, Shortfall},
};

#[test]
fn an_abandoned_move_proves_nothing() {
    let rules = Rules::builtin("kalah").unwrap().with_option("width", 2).unwrap();
    let game = rules.start_from("260-1-1-2-0-0-S").unwrap();
    let (polls, limits) =
        (AtomicU32::new(0), Limits { goal: Goal::EveryMove, is_timed: true, ..Limits::new(16 << 20) });
    let limits = Limits { interrupt: Interrupt::when(move || polls.fetch_add(1, Relaxed) > 0), ..limits };
    let solution = solve::solve(&game, &limits, &mut |_| true).unwrap();
    assert_eq!(solution.shortfall, Some(Shortfall::Told));
    assert!(solution.bounds.lower < solution.bounds.upper);
}

#[test]
fn a_deep_game_needs_no_deep_stack() {
    let game = Rules::parse("deep.rules", DEEP).unwrap().start();
    let solver = thread::Builder::new().stack_size(256 << 10).spawn(move || solved(&game, false));
    let solution = solver.unwrap().join().unwrap();
    assert_eq!((solution.bounds.value(), solution.line.unwrap().moves.len()), (Some(2000), 2000));
}

/// Looking seven moves ahead among forty would never come back to the watcher.
#[test]
fn a_wide_game_stops_when_it_is_told() {
    let text = "extends abapa\nset width = 20\nreplace sow either way";
    let solution = Rules::parse("wide.rules", text).unwrap().start().solve(64 << 20, Some(30_000)).unwrap();
    assert!(solution.lower < solution.upper && solution.positions < 31_000, "{solution:?}");
}
