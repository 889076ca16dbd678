//! `sow merge`

use std::path::PathBuf;

use crate::{host, study::simulate};

use super::{Done, Output, simulate::Destination};

/// Room for some 80,000 results.
const MOST_BYTES: usize = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The results of `sow simulate --shard`, one or more to a file; `-` is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: Args, out: &mut Output) -> Done {
    let files: Vec<_> =
        args.files.iter().map(|file| host::read(file, MOST_BYTES)).collect::<Result<_, _>>()?;
    args.destination.check()?.deliver(&simulate::merge(&files)?, None, out)
}
