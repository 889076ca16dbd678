//! Formatting, and the checks that play the game.

use crate::{
    Diagnostic, Error, Rules,
    lang::{self, Files, Folder, fix::Change},
    study::{examples, playtest},
};

/// The text of a rules file in the standard layout, as `sow fmt` writes it. Diagnostics call it `name`.
pub fn format(name: &str, text: &str) -> Result<String, Error> {
    Ok(lang::format::format(&lang::source_of(name, None, text)?)?)
}

/// The text of a rules file with every certain remedy applied, as `sow check --fix` writes it, and the changes.
pub fn fix(folder: &Folder, path: &str) -> Result<(String, Vec<Change>), Error> {
    let (source, changes) = lang::fix::fix(&folder.read(path.as_ref())?, &[], folder);
    Ok((source.text.clone(), changes))
}

impl Rules {
    /// What `sow check --deep` finds in at most so many random games. Its usual number is 2,000.
    pub fn playtest(&self, seed: u64, games: u64) -> Vec<Diagnostic> {
        playtest::check(self, seed, games.max(1)).warnings
    }

    /// Runs the file's examples, as `sow test` does, and gives an error for each that fails.
    pub fn failing_examples(&self) -> Vec<Diagnostic> {
        self.definition().examples.iter().filter_map(|example| examples::run(self, example).err()).collect()
    }
}
