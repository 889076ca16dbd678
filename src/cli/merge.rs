//! `sow merge`

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use sowlang::{Diagnostic, diagnostic::Code, simulate, source};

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
    let files: Vec<_> = args.files.iter().map(|file| name_and_text(file)).collect::<Result<_, _>>()?;
    args.destination.check()?.deliver(&simulate::merge(&files)?, None, out)
}

fn name_and_text(file: &Path) -> Result<(String, String), Diagnostic> {
    if file != "-" {
        return Ok((source::printable(&file.to_string_lossy()), source::read_text(file, MOST_BYTES)?));
    }
    let refuse = |code, cause: String| {
        Diagnostic::error(code, format!("cannot read standard input: {cause}"))
            .help("pipe in what `sow simulate --json` prints")
    };
    let mut bytes = Vec::new();
    let read = io::stdin().take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| refuse(Code::Unreadable, error.to_string()))? > MOST_BYTES {
        return Err(refuse(Code::Limit, format!("it is larger than the limit of {} MiB", MOST_BYTES >> 20)));
    }
    Ok((
        "standard input".to_owned(),
        source::decode(&bytes).map_err(|cause| refuse(Code::Unreadable, cause))?,
    ))
}
