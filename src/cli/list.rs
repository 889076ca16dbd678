//! `sow list`

use std::io::Write;

use crate::{
    Rules,
    rules::{Definition, mechanics},
};
use clap::builder::PossibleValuesParser;
use serde_json::json;

use super::{Done, Output};

#[derive(clap::Args)]
pub struct Args {
    /// Only games whose region or origin has these words, such as "africa" or "ghana"
    #[arg(long, value_name = "TEXT")]
    region: Option<String>,

    /// Only games on this board: rows by width, such as 2x6, or just the rows, such as 4
    #[arg(long, value_name = "ROWSxWIDTH", value_parser = board)]
    board: Option<(usize, Option<usize>)>,

    /// Only games with this mechanic; may be repeated
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(mechanics::names()))]
    mechanic: Vec<String>,
}

fn board(text: &str) -> Result<(usize, Option<usize>), &'static str> {
    let number = |text: &str| text.trim().parse().map_err(|_| "write it like 2x6, or 4");
    match text.split_once(['x', 'X', '×']) {
        Some((rows, width)) => Ok((number(rows)?, Some(number(width)?))),
        None => Ok((number(text)?, None)),
    }
}

impl Args {
    fn admits(&self, game: &Definition) -> bool {
        let places = [&game.about.region, &game.about.origin]
            .map(|place| place.as_deref().unwrap_or_default().to_lowercase());
        let has = mechanics::of(game);
        self.region.iter().all(|words| places.iter().any(|place| place.contains(&words.to_lowercase())))
            && self.board.iter().all(|&(rows, width)| {
                rows == game.board.rows && width.is_none_or(|width| width == game.board.width)
            })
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
    writeln!(out, "{:17}{:17}{:7}MECHANICS", "NAME", "REGION", "BOARD")?;
    for game in games {
        let (region, board) = (
            game.about.region.as_deref().unwrap_or_default(),
            format!("{}x{}", game.board.rows, game.board.width),
        );
        writeln!(out, "{:17}{region:17}{board:7}{}", game.name, mechanics::of(game).join(", "))?;
    }
    Ok(())
}
