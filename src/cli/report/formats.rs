//! Where `report` and `compare` write, and in which format.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use sowlang::{Diagnostic, Rules, report::Document, source};

pub use crate::cli::output::bad_usage;
use crate::cli::{Done, Output, output::unwritable};

#[derive(clap::Args)]
pub struct Formats {
    /// Write one self-contained page with charts: to FILE, or else in place of the tables
    #[arg(long, value_name = "FILE")]
    html: Option<Option<PathBuf>>,

    /// Write the figures as CSV: to FILE, or else in place of the tables
    #[arg(long, value_name = "FILE")]
    csv: Option<Option<PathBuf>>,

    /// Write to FILE instead of standard output; a name ending .html, .csv or .json picks the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
    Csv,
    Html,
}

/// A format, and the file for it if it is not for standard output.
pub type Target = (Format, Option<PathBuf>);

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_variant(path: &Path) -> bool {
    extension(path) == "rules" || Rules::builtin_names().iter().any(|name| path == Path::new(name))
}

impl Formats {
    /// All the variants named. In `--csv adi`, the word after the flag is one, and no file to write over.
    pub fn variants(&mut self, given: Vec<PathBuf>) -> Vec<PathBuf> {
        let files = [&mut self.html, &mut self.csv].into_iter().flatten();
        let variants: Vec<_> =
            files.filter_map(|file| file.take_if(|path| is_variant(path))).chain(given).collect();
        if variants.is_empty() {
            bad_usage("name a variant: a built-in one (see `sow list`) or a .rules file");
        }
        variants
    }

    /// Fails now for a file that could not be written after all the work.
    pub fn targets(&self, is_json: bool) -> Result<Vec<Target>, Diagnostic> {
        let is_file = |path: &PathBuf| path != Path::new("-");
        let flags = [(Format::Html, &self.html), (Format::Csv, &self.csv)];
        let asked =
            flags.into_iter().filter_map(|(format, flag)| Some((format, flag.clone()?.filter(is_file))));
        let (mut targets, mut main): (Vec<_>, Vec<_>) = asked.partition(|(_, file)| file.is_some());
        main.extend(is_json.then_some((Format::Json, None)));
        let format = match (main.as_slice(), self.output.as_deref().map(extension).as_deref()) {
            ([_, _, ..], _) => bad_usage("only one of --json, --csv and --html can go without a FILE"),
            (_, Some("rules")) => bad_usage("--output will not write over a .rules file"),
            ([(format, _)], _) => *format,
            (_, Some("html" | "htm")) => Format::Html,
            (_, Some("csv")) => Format::Csv,
            (_, Some("json")) => Format::Json,
            _ => Format::Text,
        };
        targets.push((format, self.output.clone().filter(is_file)));
        let files: Vec<_> = targets.iter().filter_map(|(_, file)| file.as_deref()).collect();
        for (nth, file) in files.iter().enumerate() {
            if files[..nth].contains(file) {
                bad_usage("each format needs a file of its own");
            }
            check_place(file).map_err(|error| unwritable(file, &error))?;
        }
        Ok(targets)
    }
}

fn check_place(file: &Path) -> io::Result<()> {
    if file.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    file.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .map_or(Ok(()), |folder| folder.metadata().map(drop))
}

/// A file that cannot be written does not keep the other formats from being delivered.
pub fn deliver(document: &impl Document, targets: &[Target], out: &mut Output) -> Done {
    let mut done = Ok(());
    for (format, file) in targets {
        let text = match format {
            Format::Text => document.page().text(),
            Format::Json => serde_json::to_string(document).map_err(io::Error::from)? + "\n",
            Format::Csv => document.csv(),
            Format::Html => document.page().html(),
        };
        match file {
            Some(file) => {
                let written = source::write_atomically(file, text.as_bytes());
                done = done.and(written.map_err(|error| unwritable(file, &error).into()));
            }
            None => out.write_all(text.as_bytes())?,
        }
    }
    done
}
