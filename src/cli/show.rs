//! `sow show`

use std::io::Write;

use super::{Done, Output, variant::Variant};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let rules = args.variant.load(None)?;
    if out.is_json {
        out.json(rules.definition())
    } else {
        Ok(writeln!(out, "{}", rules.source().text.trim_end())?)
    }
}
