//! `sow tune`

use std::{io::Write, path::PathBuf, time::Instant};

use clap::value_parser;
use serde_json::json;

use super::{
    Done, Output,
    output::{bad_usage, counted, games_bar},
    players::need_two,
    tournament::percentages,
    variant::Variant,
};
use crate::{
    Strategy,
    ai::{Agent, Knowledge},
    engine::Interrupt,
    host::{self, Kind, OutputFile},
    study::{
        statistics::rounded,
        tournament::{Standings, Tournament},
        tune::Tuning,
    },
    threads::{MOST_THREADS, cores},
};

/// The match that tries the result out has a game for every so many that taught it, within these bounds.
const TRIAL_SHARE: u64 = 50;
const TRIAL_GAMES: [u64; 2] = [20, 400];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,

    /// Where to write the evaluation [default: NAME.evaluation.jsonl]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How many games to learn from
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,

    /// The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Changes the time taken, and nothing else [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_THREADS as u64))]
    threads: Option<u64>,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let (rules, Args { games, seed, .. }) = (args.variant.load(None)?, &args);
    need_two(&rules, "tuning")?;
    let path = args.output.clone().unwrap_or_else(|| format!("{}.evaluation.jsonl", rules.name()).into());
    let file = OutputFile::new(&path, Kind::Traces, &[])?;
    if file.is_stdout() {
        bad_usage("--output needs a file, as the result of the trial goes to standard output");
    }
    let (games, seed, threads) = (*games, *seed, args.threads.map_or_else(cores, |threads| threads as usize));
    let (clock, bar) = (Instant::now(), games_bar(games));
    let tuning = Tuning { rules: &rules, games, seed, threads };
    let evaluation = tuning.run(|played| bar.set_position(played));
    file.write(|to| evaluation.write(&rules, games, seed, to))?;
    let trial = Tournament {
        rules: &rules.with_rounds(1),
        players: 2,
        games: (games / TRIAL_SHARE / 2 * 2).clamp(TRIAL_GAMES[0], TRIAL_GAMES[1]),
        seed,
        opening: 4,
        max_moves: 10_000,
        threads,
        stop: Interrupt::default(),
    };
    let sides = [Knowledge::learnt(Some(evaluation)), Knowledge::default()];
    let enter = |nth: usize| {
        Box::new(Agent::knowing(trial.rules, Strategy::Medium, &sides[nth]).without_slips()) as _
    };
    let tally = Standings::new(2, &trial.run(&trial.openings(), enter, |_| {})).total(0);
    bar.finish_and_clear();
    let name = host::name_of(&path);
    if out.is_json {
        return out.json(&json!({
            "variant": rules.name(),
            "file": path.to_string_lossy(),
            "games": games,
            "seed": seed,
            "seconds": rounded(clock.elapsed().as_secs_f64()),
            "trial": {
                "games": tally.games(),
                "share": rounded(tally.share()),
                "share_interval": tally.interval().map(rounded),
            },
        }));
    }
    writeln!(out, "Learnt from {}, and wrote {name}.", counted(games, "game"))?;
    let (share, games) = (percentages(tally), counted(tally.games(), "game"));
    writeln!(out, "With it, `medium` scores {share} in {games} against itself without.")?;
    let advice = match tally.interval() {
        [low, _] if low > 0.5 => format!("Give it to the players with --evaluation {name}"),
        _ => "That shows no gain. It may take more --games.".to_owned(),
    };
    Ok(writeln!(out, "{advice}")?)
}
