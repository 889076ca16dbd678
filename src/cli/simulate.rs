//! `sow simulate`

mod files;
mod text;
mod watch;

use std::{
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use crate::{
    Rules, Seat, Simulation, Strategy,
    diagnostic::listed,
    host::{Kind, OutputFile},
    study::{
        simulate::{MAX_MOVES, Path, Preference, Results, Shard},
        threads::MOST_THREADS,
    },
};
use clap::value_parser;

pub use self::files::Destination;
use super::{
    Done, Output,
    output::{Pipe, bad_usage, keep_apart},
    variant::{Rounds, Variant},
};

/// Every JSON reader holds a count up to this exactly.
const MOST_GAMES: u64 = 1_000_000_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,

    /// How many games to play [default: 10000, or 100 if a player searches]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,

    /// The same seed gives the same games [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Changes the time taken, and nothing else [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_THREADS as u64))]
    threads: Option<u64>,

    /// Who plays South: random, greedy, alphabeta:DEPTH, alphabeta:TIME or mcts:PLAYOUTS
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    south: Strategy,

    /// Who plays North
    #[arg(long, value_name = "PLAYER", default_value = "random")]
    north: Strategy,

    #[command(flatten)]
    rounds: Rounds,

    /// A game still going after N moves counts as unfinished
    #[arg(long, value_name = "N", default_value_t = MAX_MOVES, value_parser = value_parser!(u32).range(1..))]
    max_moves: u32,

    /// Who moves first, whatever the rules say
    #[arg(long, value_name = "S|N", value_parser = seat)]
    first: Option<Seat>,

    /// Play only part I of N of the games, for `sow merge` to add up; needs --seed
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,

    #[command(flatten)]
    destination: Destination,

    /// Write each game as a line of JSON; with `-` they go to standard output, and the result to
    /// standard error
    #[arg(long, value_name = "FILE")]
    traces: Option<PathBuf>,

    /// How the games are played; changes the time taken, and nothing else
    #[arg(long, value_enum, default_value = "auto")]
    path: Preference,

    /// Say which path is taken, and why
    #[arg(long, short)]
    verbose: bool,
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    text.parse().map_err(|_| "write S for South or N for North")
}

impl Args {
    fn games(&self) -> u64 {
        let is_quick = |player| matches!(player, Strategy::Random | Strategy::Greedy);
        self.games.unwrap_or(if is_quick(self.south) && is_quick(self.north) { 10_000 } else { 100 })
    }

    fn simulation(&self, rules: &Rules) -> Simulation {
        let is_chosen = |seat, player| (player != Strategy::Random).then_some(seat);
        let named = [self.first, is_chosen(Seat::South, self.south), is_chosen(Seat::North, self.north)];
        if let Some(seat) = named.iter().flatten().find(|seat| !rules.seats().contains(seat)) {
            let seats: Vec<_> = rules.seats().iter().map(|seat| seat.letter()).collect();
            bad_usage(&format!("this game has no {seat}: it is played by {}", listed(&seats, "and")));
        }
        // Nine digits are easy to copy.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
        let mut run = Simulation::new(rules)
            .games(self.games())
            .seed(seed)
            .players(self.south, self.north)
            .max_moves(self.max_moves)
            .shard(self.shard.unwrap_or(Shard::WHOLE))
            .prefer(self.path);
        if let Some(threads) = self.threads {
            run = run.threads(threads as usize);
        }
        if let Some(first) = self.first {
            run = run.first(first);
        }
        run
    }

    fn path_taken(&self, run: &Simulation) -> Path {
        match self.traces {
            Some(_) => Path::OneAtATime("traces are written".to_owned()),
            None => Path::choose(run),
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let run = args.simulation(&args.variant.load(args.rounds.rounds)?);
    let traces = args.traces.as_deref().map(|path| OutputFile::new(path, Kind::Traces, &[])).transpose()?;
    let mut delivery = args.destination.check()?;
    keep_apart(traces.iter().chain(&delivery.file));
    let path = args.verbose.then(|| args.path_taken(&run).to_string());
    if let Some(path) = &path {
        _ = writeln!(io::stderr(), "path: {path}");
    }
    let share = args.shard.unwrap_or(Shard::WHOLE).share(args.games());
    delivery.is_stdout_taken = traces.as_ref().is_some_and(OutputFile::is_stdout);
    // Once nobody reads the traces, only a file to write is a reason to play on.
    let plays_on = delivery.has_file();
    if !plays_on {
        out.end_with_reader();
    }
    let (summary, time) = watch::watching(share, !delivery.is_stdout_taken, |progress| {
        let clock = Instant::now();
        let traced = |to: &mut dyn Write| run.run_traced(progress, &mut Pipe::new(to, plays_on));
        let summary = match &traces {
            None => Ok(run.run_with(progress)),
            Some(file) => delivery.save(file, traced, |summary| summary.games() == share, out),
        };
        (summary, clock.elapsed())
    });
    let results = Results::new(&run, &args.variant.settings.set, summary?, time.as_secs_f64());
    delivery.deliver(&results, path, out)
}
