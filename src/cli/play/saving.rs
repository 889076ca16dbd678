//! Keeps games in files, and never writes over one that it was not told to.

use std::path::{Path, PathBuf};

use crate::{
    Diagnostic,
    diagnostic::{Code, source::printable},
    engine::Move,
    game::records::Record,
    host,
    host::{Kind, OutputFile},
};

#[derive(Default)]
pub struct Saving {
    /// From `--save`.
    target: Option<PathBuf>,
    /// The files that hold this game and nothing else, so that saving there again loses nothing.
    own: Vec<PathBuf>,
    /// Where the game was last saved or read from, and its moves then.
    latest: Option<(PathBuf, Vec<Move>)>,
}

/// What there is to say on leaving.
#[derive(Default)]
pub struct Farewell {
    pub lines: Vec<String>,
    /// Why the game is not where it was asked to be.
    pub error: Option<Diagnostic>,
}

pub fn set_tag(record: &mut Record, name: &str, value: String) {
    record.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    record.tags.push((name.to_owned(), value));
}

impl Saving {
    pub fn resumed(&mut self, path: &Path, record: &Record, is_only_game: bool) {
        self.own.extend(path.canonicalize().ok().filter(|_| is_only_game));
        self.latest = Some((path.to_owned(), record.moves.clone()));
    }

    /// Takes `--save`, and refuses now what could not be done at the end of the game.
    pub fn aim_at(&mut self, target: Option<&Path>) -> Result<(), Diagnostic> {
        let Some(path) = target else { return Ok(()) };
        self.refuse_if_taken(path)?;
        self.target = Some(path.to_owned());
        Ok(())
    }

    fn refuse_if_taken(&self, path: &Path) -> Result<(), Diagnostic> {
        if self.would_overwrite(path)? {
            let error = Diagnostic::error(Code::FileExists, format!("{} exists already", shown(path)));
            return Err(error.help("choose another name; a game that is resumed may go back to its file, if it is the only one there"));
        }
        Ok(())
    }

    /// The error is for a file that may not be written even if the person agrees.
    pub fn would_overwrite(&self, path: &Path) -> Result<bool, Diagnostic> {
        Ok(self.file(path)?.is_taken() && !self.is_own(path))
    }

    fn file(&self, path: &Path) -> Result<OutputFile, Diagnostic> {
        let file = if self.is_own(path) { OutputFile::in_place } else { OutputFile::new };
        file(path, Kind::Record, &[])
    }

    fn is_own(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.own.contains(&path))
    }

    /// Saves to `path`, or else where the game was saved before, or else to a new file. Returns what to say.
    pub fn save(&mut self, record: &Record, path: Option<&Path>) -> Result<String, Diagnostic> {
        let latest = self.latest.as_ref().map(|(path, _)| path.clone());
        let latest = latest.filter(|path| self.is_own(path) && self.file(path).is_ok());
        match (path, self.target.clone().or(latest)) {
            (Some(path), _) => self.write(record, path),
            (None, Some(path)) => self.update(record, &path),
            (None, None) => self.write_new(record, Path::new("")),
        }
    }

    /// Another game may have taken the name since this one began.
    fn update(&mut self, record: &Record, path: &Path) -> Result<String, Diagnostic> {
        self.refuse_if_taken(path)?;
        self.write(record, path)
    }

    fn write(&mut self, record: &Record, path: &Path) -> Result<String, Diagnostic> {
        self.file(path)?.write(|to| write!(to, "{record}"))?;
        Ok(self.note_saved(record, path))
    }

    fn write_new(&mut self, record: &Record, folder: &Path) -> Result<String, Diagnostic> {
        let name = record.start.rules().name().chars().take(40);
        let name: String = name.map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let name = Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("game");
        let names = (1..).map(|number| folder.join(format!("{name}-{number}.ogn")));
        Ok(self.note_saved(record, &host::create(names, &record.to_string())?))
    }

    fn note_saved(&mut self, record: &Record, path: &Path) -> String {
        self.own.extend(path.canonicalize());
        self.latest = Some((path.to_owned(), record.moves.clone()));
        whereabouts(record, path)
    }

    /// Keeps the game by whatever means works: the file asked for, a new one, or at last the screen.
    pub fn leave(&mut self, record: &Record) -> Farewell {
        let say = |line| Farewell { lines: vec![line], error: None };
        let error = match (self.target.clone(), &self.latest) {
            (Some(path), _) => match self.update(record, &path) {
                Ok(line) => return say(line),
                Err(error) => Some(error),
            },
            _ if record.moves.is_empty() || record.end().outcome().is_some() => return Farewell::default(),
            (None, Some((path, moves))) if *moves == record.moves && path.is_file() => {
                return say(whereabouts(record, path));
            }
            _ => None,
        };
        match self.write_new(record, Path::new("")).or_else(|_| self.write_new(record, &std::env::temp_dir()))
        {
            Ok(line) => Farewell { error, ..say(line) },
            Err(last) => Farewell {
                lines: vec![
                    "No file could be written. Copy the game from here:".to_owned(),
                    record.to_string(),
                ],
                error: error.or(Some(last)),
            },
        }
    }
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn whereabouts(record: &Record, path: &Path) -> String {
    let name = shown(path);
    let is_safe = name.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c));
    let quoted = if is_safe { name.clone() } else { format!("'{}'", name.replace('\'', r"'\''")) };
    match record.end().outcome() {
        Some(_) => format!("The game is saved in {name}. To see it again: sow replay --record {quoted}"),
        None => format!("The game is saved in {name}. To go on: sow play --resume {quoted}"),
    }
}
