//! `sow list`

use std::io::Write;

use crate::{
    Rules,
    rules::{Board, Definition, Shape, mechanics},
};
use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::{Done, Output};

#[derive(clap::Args)]
pub struct Args {
    /// Only games whose region or origin has these words, such as "africa" or "ghana"
    #[arg(long, value_name = "TEXT")]
    region: Option<String>,

    /// Only games on this board: rows by width, such as 2x6; just the rows, such as 4; or ring or line
    #[arg(long, value_name = "ROWSxWIDTH", value_parser = board)]
    board: Option<String>,

    /// Only games with this mechanic; may be repeated
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(mechanics::names()))]
    mechanic: Vec<String>,
}

/// As [`shape`] writes it, or its beginning.
fn board(text: &str) -> Result<String, &'static str> {
    let text = text.to_lowercase().replace('×', "x").replace(' ', "");
    let is_size = |size: &str| size.split(['x', '+']).all(|number| number.parse::<usize>().is_ok());
    let size = text.strip_prefix("ring").or(text.strip_prefix("line"));
    match size.map_or(is_size(&text), |size| size.is_empty() || is_size(size)) {
        true => Ok(text),
        false => Err("write it like 2x6, 4 or ring"),
    }
}

/// `2x6`, `2x5+2` with end houses, `5+3` for uneven rows, `ring 7` or `line 5`.
fn shape(board: &Board) -> String {
    let in_row = |row| board.cells.iter().filter(|cell| cell.row == row).count();
    match board.shape {
        Shape::Ring => format!("ring {}", board.count()),
        Shape::Line => format!("line {}", board.count()),
        Shape::Rows if board.count() == board.rows * board.width => format!("{}x{}", board.rows, board.width),
        Shape::Rows if in_row(0) == in_row(1) => format!("2x{}+2", in_row(0) - 1),
        Shape::Rows => format!("{}+{}", in_row(0), in_row(1)),
    }
}

/// Whether a shape begins with the whole words and numbers of `wanted`.
fn fits(shape: &str, wanted: &str) -> bool {
    let is_whole =
        |rest: &str| !rest.starts_with(|c: char| c.is_ascii_digit()) || wanted.ends_with(char::is_alphabetic);
    shape.replace(' ', "").strip_prefix(wanted).is_some_and(is_whole)
}

impl Args {
    fn admits(&self, game: &Definition) -> bool {
        let places = [&game.about.region, &game.about.origin]
            .map(|place| place.as_deref().unwrap_or_default().to_lowercase());
        let has = mechanics::of(game);
        self.region.iter().all(|words| places.iter().any(|place| place.contains(&words.to_lowercase())))
            && self.board.iter().all(|wanted| fits(&shape(&game.board), wanted))
            && self.mechanic.iter().all(|wanted| has.contains(&wanted.as_str()))
    }
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let all: Vec<_> =
        Rules::builtin_names().iter().map(|name| Rules::builtin(name)).collect::<Result<_, _>>()?;
    let games: Vec<_> = all.iter().map(Rules::definition).filter(|game| args.admits(game)).collect();
    if out.is_json {
        let entry = |game: &&Definition| {
            json!({
                "name": game.name,
                "title": game.about.title,
                "other_names": game.about.other_names,
                "origin": game.about.origin,
                "region": game.about.region,
                "board": &game.board,
                "players": game.board.seats.len(),
                "seeds": game.total_seeds(),
                "mechanics": mechanics::of(game),
                "options": game.options,
            })
        };
        return out.json(&json!({ "variants": games.iter().map(entry).collect::<Vec<_>>() }));
    }
    if games.is_empty() {
        return Ok(writeln!(out, "No built-in variant fits.")?);
    }
    writeln!(out, "{:19}{:17}{:8}{:9}MECHANICS", "NAME", "REGION", "BOARD", "PLAYERS")?;
    for game in games {
        let (name, region) = (&game.name, game.about.region.as_deref().unwrap_or_default());
        let (board, players) = (shape(&game.board), game.board.seats.len());
        writeln!(out, "{name:19}{region:17}{board:8}{players:<9}{}", mechanics::of(game).join(", "))?;
    }
    Ok(())
}
