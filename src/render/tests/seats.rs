//! Boards with any number of seats, houses that nobody owns, and holes.

use crate::{
    Rules,
    engine::{State, plan::HouseSet},
    render::{drawing, english, pictures, view::View},
    rules::{Board, Cell, Definition, House, Seat, Stop},
};

/// Five houses on two rows of three: one for each seat, and the rest for nobody.
fn seated(count: usize) -> (Definition, State) {
    let (rules, seats) = (Rules::builtin("kalah").unwrap(), Seat::all(count));
    let (mut game, mut state) = (rules.definition().clone(), rules.start().state().clone());
    let places = [(0, 0), (0, 1), (0, 2), (1, 2), (1, 0)].into_iter().zip('A'..).enumerate();
    let cells = places.map(|(nth, ((row, column), name))| {
        let side = seats.get(nth).copied();
        state.set_owner(HouseSet::one(nth as u8), side);
        Cell { name: name.into(), side, owner: side, row, column, ..Cell::default() }
    });
    game.board = Board { seats, cells: cells.collect(), circuit: Vec::new(), ..Board::of_rows(2, 3) };
    game.paths = vec![(0..5).map(|house| Stop::House(House(house))).collect(); count];
    game.start.truncate(5);
    game.start_piles.resize(count, 0);
    state.seeds[..10].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    (game, state)
}

#[test]
fn a_hole_keeps_the_columns_in_line_and_every_store_shows() {
    let (game, state) = seated(1);
    assert_eq!(
        drawing::board(&game, &state),
        "  E       D\n( 5)    ( 4)\n( 1)( 2)( 3)   South 6\n  A   B   C"
    );
    let (game, mut state) = seated(3);
    state.set_owner(HouseSet::one(3), Some(Seat::P2));
    let text = drawing::board(&game, &state);
    let end = "Stores: Player 1 has 6, Player 2 has 7, Player 3 has 8\n [:P1, :P2 or :P3 owns it]";
    assert!(text.contains("D:P2") && text.ends_with(end), "{text}");
    let words = pictures::in_words(&View::new(&game, &state));
    assert_eq!(words[2..4], ["Player 3's side: C 3.", "Other houses: D 4 owned by Player 2, E 5."]);
}

#[test]
fn the_settings_name_every_seat() {
    let (two, three) = (seated(2).0, seated(3).0);
    let board = english::differences(&two, &three).remove(0).b.unwrap();
    let wanted = "Three players sit round a row of 3 houses and a row of 2. Player 1 owns A; Player 2 owns B; Player 3 owns C. Nobody owns D and E.";
    assert!(board.starts_with(wanted), "{board}");
}
