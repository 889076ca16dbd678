//! `sow perft`

use std::io::Write;

use super::{
    Done, Output,
    variant::{Rounds, Variant},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,

    /// How many moves deep to count; an extra turn or an answer of chance is a move, and a forced pass is not
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,

    /// Count from this position, not the opening
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,

    #[command(flatten)]
    rounds: Rounds,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let rules = args.variant.load(args.rounds.rounds)?;
    let nodes = rules.starts(args.from.as_deref())?[0].perft(args.depth);
    if out.is_json {
        return out
            .json(&serde_json::json!({ "variant": rules.name(), "depth": args.depth, "nodes": nodes }));
    }
    Ok(writeln!(out, "{nodes}")?)
}
