//! The arguments that name a variant and adjust it, shared by the commands.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{Diagnostic, Error, Rules, game::records::Request, host};

#[derive(clap::Args)]
pub struct Variant {
    /// A built-in variant (see `sow list`), or the path of a .rules file
    pub variant: PathBuf,

    #[command(flatten)]
    pub settings: Settings,
}

#[derive(clap::Args)]
pub struct Settings {
    /// Change one of the variant's options; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
}

#[derive(clap::Args)]
pub struct Rounds {
    /// Stop a game of rounds after N; whoever has more seeds in that round wins
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub rounds: Option<u32>,
}

pub fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as seeds=3")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Settings {
    pub fn load(&self, variant: &Path, rounds: Option<u32>) -> Result<Rules, Error> {
        host::load(variant, &self.set, rounds)
    }

    /// What the command line says of the rules of a record.
    pub fn request(&self, variant: Option<&Path>, rounds: Option<u32>) -> Result<Request, Diagnostic> {
        let (variant, files) = (variant.map(host::locate).transpose()?, Arc::new(host::Disk));
        Ok(Request { variant, settings: self.set.clone(), rounds, files, from: None, notation: None })
    }
}

impl Variant {
    pub fn load(&self, rounds: Option<u32>) -> Result<Rules, Error> {
        self.settings.load(&self.variant, rounds)
    }
}
