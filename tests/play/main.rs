//! `sow play`, through pipes and in a terminal, and the pictures, as text and in a browser.

mod browser;
#[path = "../common/mod.rs"]
mod common;
mod narration;
mod pictures;
mod pipes;
mod saving;
mod terminal;

use sowlang::{
    Game, Rules,
    engine::{Dice, Move},
};

/// A title that would be markup, or would end a script, if it were not kept as text.
const MARKUP: &str = "<script>document.title='x'</script> <!-- & &amp; ]]> <b>";

fn titled_with_markup() -> Rules {
    Rules::parse("markup.rules", &format!("game \"{MARKUP}\"\nextends adi\norigin \"{MARKUP}\"\n")).unwrap()
}

/// A plain game on a board of any shape.
fn on_board(rows: usize, width: usize, seeds: usize) -> String {
    format!(
        "game \"Shape\"\nboard {rows} rows of {width}\nstart with {seeds} seeds in each house\n\
         path shared\nplay from own houses\nsow counterclockwise\n\
         rule two when the last seed makes 2 {{ mover captures the house }}\n\
         rule stuck when there is no move {{ end the game }}\n"
    )
}

/// The moves of a random game, cut short at `most`, and the game after them.
fn random_game(rules: &Rules, most: u32) -> (Vec<Move>, Game) {
    let (mut game, mut moves) = (rules.start(), Vec::new());
    while game.to_move().is_some() && moves.len() < most as usize {
        let offer = game.state().legal;
        moves.push(offer.nth(Dice::new(1, 0).below(moves.len() as u32, offer.len())));
        game.make(moves[moves.len() - 1]);
    }
    (moves, game)
}

/// The houses and then the stores.
fn counts(game: &Game) -> Vec<u64> {
    game.houses().iter().chain(&game.stores()).map(|&seeds| seeds.into()).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no `{start}` in {text:.2000}"));
    rest.split_once(end).unwrap().0
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("no `{part}` where it belongs in:\n{text}")
        };
        rest = after;
    }
}
