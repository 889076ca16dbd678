//! `sow match`

mod results;

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use clap::value_parser;

use self::results::Results;
pub use self::results::percentages;
use super::{
    Done, Output,
    output::{bad_usage, games_bar, save_or_set_aside},
    players::{Clock, Entrant, KnowledgeArgs, need_two},
    variant::{Rounds, Variant},
};
use crate::{
    engine::Interrupt,
    game::records::MOVES,
    host::{Kind, OutputFile, signals},
    study::tournament::{Played, Tournament},
    threads::{MOST_THREADS, cores},
};

const MOST_GAMES: u64 = 1_000_000;
const MOST_PLAYERS: usize = 100;
const FORFEITS_SHOWN: u64 = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,

    /// Two or more of easy, medium, hard, perfect, random, greedy, alphabeta:DEPTH, alphabeta:TIME,
    /// mcts:PLAYOUTS, uci:COMMAND and cmd:COMMAND
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    players: Vec<Entrant>,

    /// How many games each pair plays, two from each opening
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,

    /// The same seed gives the same openings and the same luck [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many random moves an opening has
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(..=100))]
    opening: u32,

    #[command(flatten)]
    clock: Clock,

    /// Write every game to this file, in OGN
    #[arg(long, value_name = "FILE", visible_alias = "ogn")]
    records: Option<PathBuf>,

    /// A game still going after N moves is unfinished, and counts as a draw
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=MOVES as i64))]
    max_moves: u32,

    /// How many games are played at once [default: one if a player is timed or a program, and else every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_THREADS as u64))]
    threads: Option<u64>,

    #[command(flatten)]
    rounds: Rounds,

    #[command(flatten)]
    knowledge: KnowledgeArgs,
}

const EXAMPLES: &str = "\
Examples:
  sow match kalah easy medium hard --games 20
  sow match abapa \"cmd:python3 bot.py\" medium --records games.ogn
  sow match abapa alphabeta:100ms \"uci:java -jar Aalina.jar\" --move-time 100ms";

pub fn run(args: Args, out: &mut Output) -> Done {
    let Args { players, clock, .. } = &args;
    if !(2..=MOST_PLAYERS).contains(&players.len()) {
        bad_usage(&format!("a match takes from 2 to {MOST_PLAYERS} players"));
    }
    let rules = args.variant.load(args.rounds.rounds)?;
    need_two(&rules, "a match")?;
    let knowledge = args.knowledge.open(&rules)?;
    players.iter().for_each(Entrant::claim_files);
    let file = args
        .records
        .as_deref()
        .map(|path| OutputFile::new(path, Kind::Record, &[])?.sparing_games())
        .transpose()?;
    if file.as_ref().is_some_and(OutputFile::is_stdout) {
        bad_usage("--records needs a file, as the standings go to standard output");
    }
    let usual_threads = if players.iter().any(Entrant::reads_clock) { 1 } else { cores() };
    let tournament = Tournament {
        rules: &rules,
        players: players.len(),
        games: args.games,
        seed: args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000),
        opening: args.opening,
        max_moves: args.max_moves,
        threads: args.threads.map_or(usual_threads, |threads| threads as usize),
        stop: Interrupt::when(signals::is_stopping),
    };
    if tournament.total() > MOST_GAMES {
        bad_usage(&format!("that is {} games in all, and the limit is {MOST_GAMES}", tournament.total()));
    }
    signals::catch();
    let names: Vec<_> = players.iter().map(Entrant::to_string).collect();
    let (openings, bar, forfeits) = (tournament.openings(), games_bar(tournament.total()), AtomicU64::new(0));
    let on_game = |game: &Played| {
        bar.inc(1);
        if let Some(words) = results::forfeit(game, &names)
            && forfeits.fetch_add(1, Relaxed) < FORFEITS_SHOWN
        {
            bar.suspend(|| _ = writeln!(io::stderr(), "Game {}: {words}.", game.number));
        }
    };
    let games = tournament.run(&openings, |nth| players[nth].contestant(&rules, &knowledge, *clock), on_game);
    bar.finish_and_clear();
    let openings = openings.iter().collect::<HashSet<_>>().len();
    let results = Results::new(&tournament, &names, &games, openings);
    // The standings come first, so that a full disk does not lose them.
    let shown = if out.is_json { out.json(&results.json()) } else { results.show(out) };
    let shown = shown.and_then(|()| Ok(out.flush()?));
    file.iter().try_for_each(|file| save_or_set_aside(file, |to| results.record(to), results.is_whole()))?;
    shown
}
