//! Plays a game of Kalah, always making the move that leaves the most in the mover's store.
//!
//! Run it with `cargo run --example play`.

use sowlang::{Error, Game, Player, Rules};

fn main() -> Result<(), Error> {
    let mut game = Rules::builtin("kalah")?.start();
    while let Some(player) = game.to_move() {
        let choice = richest_move(&game, player)?;
        game.play(&choice)?;
        println!("{player} plays {choice}: {}", game.position());
    }
    if let Some(outcome) = game.outcome() {
        println!("{outcome}");
    }
    Ok(())
}

fn richest_move(game: &Game, player: Player) -> Result<String, Error> {
    let mut best = (0, String::new());
    for choice in game.legal_moves() {
        let mut trial = game.clone();
        trial.play(&choice)?;
        best = best.max((trial.stores()[player.index()], choice));
    }
    Ok(best.1)
}
