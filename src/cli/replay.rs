//! `sow replay`

use std::io::Write;

use sowlang::{
    Diagnostic, Game, Rules,
    engine::Move,
    game::{drawing, narration, notation, trace::Trace},
    source::{Source, is_control},
};

use super::{
    Done, Output,
    variant::{Rounds, Variant},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,

    /// Start from this position, such as 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,

    /// The moves, such as "A c E", "1. A c 2. E" or AcE
    #[arg(
        long,
        value_name = "LIST",
        default_value = "",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    moves: String,

    /// Tell each move lap by lap, with the rule behind each capture
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    rounds: Rounds,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let rules = args.variant.load(args.rounds.rounds)?;
    let (game, moves) = read_moves(&rules, args.from.as_deref(), &args.moves)?;
    if out.is_json { out.json(&Trace::new(game, &moves)) } else { show(game, &moves, args.explain, out) }
}

/// The game at its start, and its moves once they are all known to be legal.
fn read_moves(rules: &Rules, from: Option<&str>, list: &str) -> Result<(Game, Vec<Move>), sowlang::Error> {
    let list = list.replace(['\r', '\n'], " ").replace(is_control, "\u{fffd}");
    let places = notation::split(rules.definition().board, &list);
    let start = Game::for_moves(rules, from, places.first().map(|place| &list[place.clone()]))?;
    let (mut game, mut moves) = (start.clone(), Vec::new());
    for (nth, place) in places.iter().enumerate() {
        // Only the moves nearby are quoted, as a list can run to thousands.
        let point_at = |error: Diagnostic| {
            let (first, last) =
                (places[nth.saturating_sub(12)].start, places[(nth + 4).min(places.len() - 1)].end);
            let excerpt = Source::new("--moves", None, &list[first..last]);
            error.label(&excerpt.span(place.start - first..place.end - first), "this move")
        };
        let choice = game.read_move(&list[place.clone()]).map_err(point_at)?;
        game.make(choice);
        moves.push(choice);
    }
    Ok((start, moves))
}

fn show(mut game: Game, moves: &[Move], explain: bool, out: &mut Output) -> Done {
    let rules = game.rules().clone();
    writeln!(out, "{}\n\n{}", rules.title(), drawing::board(rules.definition(), game.state()))?;
    for (nth, &choice) in moves.iter().enumerate() {
        writeln!(out, "\n{}. {} plays {}", nth + 1, game.state().offer.by, game.name(choice))?;
        let round = game.round();
        if explain {
            narration::tell(&mut game, choice).iter().try_for_each(|line| writeln!(out, "   {line}"))?;
        } else {
            game.make(choice);
            if game.round() != round {
                writeln!(out, "   Round {} begins.", game.round())?;
            }
        }
        writeln!(out, "{}", drawing::board(rules.definition(), game.state()))?;
    }
    match game.outcome() {
        Some(outcome) => writeln!(out, "\n{outcome}")?,
        None => writeln!(out, "\n{} can play: {}", game.state().offer.by, game.legal_moves().join(" "))?,
    }
    Ok(writeln!(out, "Position: {}", game.position())?)
}
