//! `sow new`

use super::{Done, Output};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut Output) -> Done {
    Err(std::io::Error::from(std::io::ErrorKind::Unsupported).into())
}
