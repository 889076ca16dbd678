//! `sow simulate`

use std::io::Write;

use sowlang::{Player, Simulation, Strategy};

use super::{
    Done, Output,
    variant::{Rounds, Variant},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long, default_value = "random")]
    south: Strategy,
    #[arg(long, default_value = "random")]
    north: Strategy,
    #[arg(long, default_value_t = 1_000_000)]
    max_moves: u32,
    #[arg(long)]
    one: bool,
    #[command(flatten)]
    rounds: Rounds,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let rules = args.variant.load(args.rounds.rounds)?;
    let clock = std::time::Instant::now();
    let run = Simulation::new(&rules)
        .games(args.games)
        .seed(args.seed)
        .threads(args.threads)
        .max_moves(args.max_moves);
    let run =
        run.prefer(if args.one { sowlang::simulate::Preference::OneAtATime } else { Default::default() });
    eprintln!("{}", sowlang::simulate::Path::choose(&run));
    let summary = run.players(args.south, args.north).run();
    let wins = Player::BOTH.map(|player| summary.wins(player));
    let rate = summary.moves() as f64 / clock.elapsed().as_secs_f64() / 1e6;
    Ok(writeln!(
        out,
        "{wins:?} draws {} unfinished {} {:?} length {:.1?} {:?} {rate:.1}M/s",
        summary.draws(),
        summary.unfinished(),
        summary.holes,
        summary.mean_length(),
        summary.extremes
    )?)
}
