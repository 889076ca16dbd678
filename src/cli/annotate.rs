//! `sow annotate`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use sowlang::{
    Player,
    players::MOST_DEPTH,
    records::{Blunder, Record, Request, Reviewer},
};

use super::{
    Done, Output,
    output::counted,
    replay::record::{self, Choice, Games},
    variant::{Rounds, Settings},
};

#[derive(clap::Args)]
#[command(
    override_usage = "sow annotate [OPTIONS] [VARIANT] FILE\n       sow annotate [OPTIONS] [VARIANT] --record FILE"
)]
pub struct Args {
    /// A built-in variant (see `sow list`), or the path of a .rules file; the record may name it instead
    #[arg(required_unless_present = "record")]
    variant: Option<PathBuf>,

    /// The OGN record; - is standard input
    #[arg(conflicts_with = "record")]
    file: Option<PathBuf>,

    /// The record, as `sow replay` takes it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    choice: Choice,

    /// Look this many moves ahead [default: as far as a fixed effort reaches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_DEPTH)))]
    depth: Option<u32>,

    /// The least loss that counts as a blunder
    #[arg(long, value_name = "SEEDS", default_value_t = 2.0, value_parser = seeds)]
    threshold: f64,

    /// Write the marked record here, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    rounds: Rounds,
}

fn seeds(text: &str) -> Result<f64, &'static str> {
    let is_usable = |seeds: &f64| seeds.is_finite() && *seeds > 0.0;
    text.parse().ok().filter(is_usable).ok_or("give a number of seeds above 0, such as 2 or 1.5")
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let (variant, path) = match args.record.as_deref().or(args.file.as_deref()) {
        Some(path) => (args.variant.as_deref(), path),
        None => (None, args.variant.as_deref().unwrap_or(Path::new(""))),
    };
    let request = Request::new(variant, &args.settings.set, args.rounds.rounds)?;
    let mut games = args.choice.read(path, &request, !out.is_json, out)?;
    let output = args.output.as_deref().filter(|file| *file != "-");
    if let Some(output) = output.filter(|_| !games.is_whole_file()) {
        record::keep_safe(path, output)?;
    }
    let blunders = args.mark(&mut games);
    let ogn = games.to_ogn();
    match output {
        Some(output) => record::save(output, ogn.as_bytes())?,
        None if out.is_json => {}
        None => out.write_all(ogn.as_bytes())?,
    }
    if out.is_json {
        return out.json(&json!({
            "variant": games.records[0].start.rules().name(),
            "game": args.choice.game.unwrap_or(1),
            "games": games.total,
            "threshold": args.threshold,
            "blunders": blunders,
            "ogn": ogn,
        }));
    }
    out.flush()?;
    let [south, north] = Player::BOTH.map(|player| blunders.iter().filter(|it| it.player == player).count());
    _ = writeln!(io::stderr(), "{}: {south} by South, {north} by North.", counted(blunders.len(), "blunder"));
    Ok(())
}

impl Args {
    fn mark(&self, games: &mut Games) -> Vec<Blunder> {
        let progress = ProgressBar::new(games.records.iter().map(|record| record.moves.len() as u64).sum());
        if let Ok(style) = ProgressStyle::with_template("{bar:30} move {pos} of {len}, {eta} to go") {
            progress.set_style(style);
        }
        let mark = |record: &mut Record| {
            let mut reviewer = Reviewer::new(&record.start, self.depth, self.threshold);
            let moves = record.moves.iter().inspect(|_| progress.inc(1));
            let blunders: Vec<_> = moves.filter_map(|&choice| reviewer.review(choice)).collect();
            record.mark_blunders(&blunders);
            blunders
        };
        let blunders = games.records.iter_mut().flat_map(mark).collect();
        progress.finish_and_clear();
        blunders
    }
}
