//! `sow replay`

pub mod record;
mod text;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use serde_json::{Map, json};
use sowlang::{
    Diagnostic, Error, Game, Rules,
    engine::Move,
    game::{notation, trace::Trace},
    pictures,
    records::{self, Record, Request},
    source::{Source, is_control},
};

use self::record::{Choice, Games};
use super::{
    Done, Output,
    output::Failure,
    variant::{Rounds, Settings},
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in variant (see `sow list`), or the path of a .rules file; a record may name it instead
    #[arg(required_unless_present = "record")]
    variant: Option<PathBuf>,

    #[command(flatten)]
    settings: Settings,

    /// Start from this position, such as 4-4-4-4-4-4-4-4-4-4-4-4-0-0-S
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,

    /// The moves, such as "A c E", "1. A c 2. E" or AcE; with a record, they follow its own
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<String>,

    /// Read the game from an OGN record; - is standard input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    choice: Choice,

    /// Tell each move lap by lap, with the rule behind each capture
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    rounds: Rounds,

    /// Write the game as an OGN record, to FILE or else to standard output
    #[arg(long, value_name = "FILE")]
    ogn: Option<Option<PathBuf>>,

    /// Draw the last position as SVG, to FILE or else to standard output
    #[arg(long, value_name = "FILE")]
    svg: Option<Option<PathBuf>>,

    /// Write a page that animates the game, to FILE or else to standard output
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,

    /// Write here what would go to standard output; a name ending in .ogn, .svg or .html chooses that form
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  sow replay adi --moves \"A c\" --explain
  sow replay abapa --moves FeCb --ogn game.ogn
  sow replay --record game.ogn --html game.html";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Trace,
    Ogn,
    Svg,
    Html,
}

/// A form, with its file; `None` for standard output.
type Target<'a> = (Form, Option<&'a Path>);

pub fn run(mut args: Args, out: &mut Output) -> Done {
    if args.record.is_none() {
        args.record = args.variant.take_if(|path| record::is_record(path));
    }
    let targets = args.targets(out.is_json);
    let takes_all = targets.iter().all(|(form, _)| matches!(form, Form::Text | Form::Ogn));
    let games = args.games(takes_all && args.moves.is_none(), out)?;
    for &(form, file) in &targets {
        if let Some((record, file)) = args.record.as_deref().zip(file)
            && !(form == Form::Ogn && games.is_whole_file())
        {
            record::keep_safe(record, file)?;
        }
    }
    for (form, file) in targets {
        match file {
            None => args.write(form, &games, out)?,
            Some(file) => {
                let mut bytes = Vec::new();
                args.write(form, &games, &mut bytes)?;
                record::save(file, &bytes)?;
            }
        }
    }
    Ok(())
}

fn bad_usage(message: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}

impl Args {
    /// What is to be written, and where.
    fn targets(&self, is_json: bool) -> Vec<Target<'_>> {
        let forms =
            [(Form::Ogn, "ogn", &self.ogn), (Form::Svg, "svg", &self.svg), (Form::Html, "html", &self.html)];
        let asked = forms.iter().filter_map(|(form, _, file)| Some((*form, file.as_ref()?.as_deref())));
        let mut targets: Vec<Target> =
            asked.map(|(form, file)| (form, file.filter(|it| *it != "-"))).collect();
        targets.extend(is_json.then_some((Form::Trace, None)));
        let output = self.output.as_deref().filter(|file| *file != "-");
        match targets.iter().filter(|(_, file)| file.is_none()).count() {
            0 if output.is_some() || targets.is_empty() => {
                let extension = output.and_then(Path::extension).unwrap_or_default();
                let named = forms.iter().find(|(_, name, _)| extension.eq_ignore_ascii_case(name));
                targets.push((named.map_or(Form::Text, |named| named.0), None));
            }
            0 | 1 => {}
            _ => bad_usage(
                "only one of --json, --ogn, --svg and --html can go to standard output; give the others a FILE",
            ),
        }
        targets.into_iter().map(|(form, file)| (form, file.or(output))).collect()
    }

    fn games(&self, takes_all: bool, out: &mut Output) -> Result<Games, Failure> {
        let (list, rounds) = (self.moves.as_deref().unwrap_or_default(), self.rounds.rounds);
        let Some(path) = &self.record else {
            if self.choice.game.is_some() {
                bad_usage("--game chooses among the games of a record; give one with --record FILE");
            }
            let rules = self.settings.load(self.variant.as_deref().unwrap_or(Path::new("")), rounds)?;
            let (start, moves) =
                read_moves(&rules, list, |first| Game::for_moves(&rules, self.from.as_deref(), first))?;
            return Ok(Games { records: vec![Record::new(start, moves)], total: 1 });
        };
        let request = Request::new(self.variant.as_deref(), &self.settings.set, rounds)?;
        let mut games =
            self.choice.read(path, &Request { from: self.from.clone(), ..request }, takes_all, out)?;
        if let ([record], Some(list)) = (games.records.as_mut_slice(), &self.moves) {
            let (_, more) = read_moves(record.start.rules(), list, |_| Ok(record.end()))?;
            record.result.take_if(|_| !more.is_empty());
            record.moves.extend(more);
        }
        Ok(games)
    }

    fn write(&self, form: Form, games: &Games, out: &mut dyn Write) -> std::io::Result<()> {
        let first = &games.records[0];
        match form {
            Form::Text => text::show_all(&games.records, self.explain, out),
            Form::Trace => writeln!(out, "{}", self.trace(games)),
            Form::Ogn => out.write_all(games.to_ogn().as_bytes()),
            Form::Svg => out.write_all(pictures::svg(first.start.rules(), first.end().state()).as_bytes()),
            Form::Html => out.write_all(pictures::animation(&first.start, &first.moves).as_bytes()),
        }
    }

    fn trace(&self, games: &Games) -> serde_json::Value {
        let record = &games.records[0];
        let mut trace = json!(Trace::new(record.start.clone(), &record.moves));
        if self.record.is_some() {
            let tags: Map<_, _> =
                record.tags.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
            let (game, warnings) = (self.choice.game.unwrap_or(1), &record.warnings);
            trace["record"] =
                json!({ "game": game, "games": games.total, "tags": tags, "warnings": warnings });
        }
        trace
    }
}

/// The game at its start, which may depend on the first move, and its moves once they are all known to be legal.
fn read_moves(
    rules: &Rules,
    list: &str,
    start: impl FnOnce(Option<&str>) -> Result<Game, Error>,
) -> Result<(Game, Vec<Move>), Error> {
    let list = list.replace(['\r', '\n'], " ").replace(is_control, "\u{fffd}");
    let places = notation::split(rules.definition().board, &list);
    let start = start(places.first().map(|place| &list[place.clone()]))?;
    let (mut game, mut moves) = (start.clone(), Vec::new());
    for (nth, place) in places.iter().enumerate() {
        // Only the moves nearby are quoted, as a list can run to thousands.
        let point_at = |error: Diagnostic| {
            let (first, last) =
                (places[nth.saturating_sub(12)].start, places[(nth + 4).min(places.len() - 1)].end);
            let excerpt = Source::new("--moves", None, &list[first..last]);
            error.label(&records::place(&excerpt, place.start - first..place.end - first), "this move")
        };
        let choice = game.read_move(&list[place.clone()]).map_err(point_at)?;
        game.make(choice);
        moves.push(choice);
    }
    Ok((start, moves))
}
