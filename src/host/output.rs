//! A place to write to, and the checks that keep writing from destroying anything.

use std::{
    fs::{self, File},
    io::{self, BufWriter, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use same_file::Handle;

use super::{
    Kind,
    input::{self, Input},
    paths::{self, End},
    staging::Staged,
};
use crate::diagnostic::{Code, Diagnostic, or_list, source::printable};

/// How much of a file is looked at to tell what it holds.
const SAMPLE_BYTES: u64 = 256 * 1024;

/// Somewhere that output of one kind may go. Make it once the inputs are read and before any long work.
#[derive(Clone, Debug)]
pub struct OutputFile {
    /// As the user wrote it.
    path: PathBuf,
    end: End,
    kind: Kind,
    is_in_place: bool,
}

impl OutputFile {
    /// `-` is standard output. `offered` is every kind that the command can write, for the help.
    pub fn new(path: &Path, kind: Kind, offered: &[Kind]) -> Result<Self, Diagnostic> {
        Self::checked(path, kind, offered, false)
    }

    /// The same, but it may be a file that was read, if the output holds all that the file did.
    pub fn in_place(path: &Path, kind: Kind, offered: &[Kind]) -> Result<Self, Diagnostic> {
        Self::checked(path, kind, offered, true)
    }

    fn checked(path: &Path, kind: Kind, offered: &[Kind], is_in_place: bool) -> Result<Self, Diagnostic> {
        let end = if path == "-" { Ok(End::Descriptor(1)) } else { paths::follow(path) };
        let end = end.map_err(|error| unwritable(path, &error))?;
        let file = Self { path: path.to_owned(), end, kind, is_in_place };
        file.check_contents()?;
        if let Some(entry) = file.plain_file() {
            file.check_name(offered)?;
            Staged::new(entry).map_err(|error| unwritable(path, &error))?;
        } else if path != "-" && fs::metadata(path).map_err(|error| unwritable(path, &error))?.is_dir() {
            return Err(unwritable(path, &ErrorKind::IsADirectory.into()));
        }
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn is_stdout(&self) -> bool {
        self.end == End::Descriptor(1)
    }

    /// Whether writing would replace a file that has something in it.
    pub fn is_taken(&self) -> bool {
        self.plain_file().is_some_and(|entry| entry.metadata().is_ok_and(|found| found.len() > 0))
    }

    /// Whether one of the two would replace the other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let (Some(one), Some(other)) = (self.plain_file(), other.plain_file()) else { return false };
        one == other || paths::handle(one).is_some_and(|one| Some(one) == paths::handle(other))
    }

    /// The file that is made or replaced, unless this is a stream, a pipe or a device.
    fn plain_file(&self) -> Option<&Path> {
        match &self.end {
            End::Entry(entry) if entry.is_file() || !entry.exists() => Some(entry),
            _ => None,
        }
    }

    fn check_name(&self, offered: &[Kind]) -> Result<(), Diagnostic> {
        let is_read = || paths::handle(&self.path).is_some_and(|file| input::as_input(&file).is_some());
        if self.kind.suits(&self.path) || self.is_in_place && is_read() {
            return Ok(());
        }
        let offered = if offered.is_empty() { &[self.kind] } else { offered };
        let formats: Vec<_> =
            offered.iter().map(|kind| format!("{} (.{})", kind.in_words(), kind.usual_ending())).collect();
        let cause = format!("the output is {}, and that name is for another format", self.kind.in_words());
        Err(refusal(&self.path, Code::BadRequest, &cause)
            .help(format!("this command writes {}", or_list(&formats))))
    }

    fn check_contents(&self) -> Result<(), Diagnostic> {
        let Some(file) = paths::handle(&self.path).filter(|_| self.path != Path::new("-")) else {
            return Ok(());
        };
        let refuse = |cause: &str, help| Err(refusal(&self.path, Code::FileExists, cause).help(help));
        const ELSEWHERE: &str = "write to another file";
        match input::as_input(&file) {
            Some(_) if !self.is_in_place || self.plain_file().is_none() => {
                return refuse("this command reads it, and it would be lost", ELSEWHERE);
            }
            Some(Input::Lossy) => {
                return refuse(
                    "it is not UTF-8, and some of its letters would be lost",
                    "save it as UTF-8 first",
                );
            }
            _ => {}
        }
        let Some(entry) = self.plain_file() else { return Ok(()) };
        if Handle::stdout().is_ok_and(|stdout| stdout == file) {
            return refuse("standard output goes there too", ELSEWHERE);
        }
        let held = Kind::of_handiwork(&sample(&file))
            .or_else(|| Kind::named_by(entry, &[Kind::Rules, Kind::Record]));
        match held.filter(|&held| held != self.kind) {
            Some(held) => refuse(&format!("it is {}, which would be lost", held.in_words()), ELSEWHERE),
            None => Ok(()),
        }
    }

    /// For a record of new games, which may replace no game that a person has played or typed.
    pub fn sparing_games(self) -> Result<Self, Diagnostic> {
        let held = self.plain_file().and_then(paths::handle).filter(|file| input::as_input(file).is_none());
        let held = held.map(|file| sample(&file)).unwrap_or_default();
        let is_own = held.contains("[SowFormat ") && !held.contains("\"human\"]");
        if Kind::of_handiwork(&held) == Some(Kind::Record) && !is_own {
            let cause = "it holds a game that someone played or typed, which would be lost";
            return Err(refusal(&self.path, Code::FileExists, cause)
                .help("write to another file, or delete that one"));
        }
        Ok(self)
    }

    /// A plain file is written all or nothing. A stream, a pipe or a device gets the output as it comes.
    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, Diagnostic> {
        Ok(self.write_or_set_aside(write, |_| true)?.0)
    }

    /// The same, but what turns out not to be whole replaces nothing. It goes to a new file, which is returned.
    pub fn write_or_set_aside<T>(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
        is_whole: impl FnOnce(&T) -> bool,
    ) -> Result<(T, Option<PathBuf>), Diagnostic> {
        // Much may have happened since it was made.
        self.check_contents()?;
        let Some(entry) = self.plain_file() else {
            let sent = match self.end {
                End::Descriptor(1) => buffered(io::stdout(), write),
                End::Descriptor(2) => buffered(io::stderr(), write),
                _ => File::options().append(true).open(&self.path).and_then(|to| buffered(to, write)),
            };
            return Ok((sent.map_err(|error| unwritable(&self.path, &error))?, None));
        };
        let written = Staged::new(entry).and_then(|staged| {
            let value = buffered(staged.file(), write)?;
            if is_whole(&value) || !self.is_taken() {
                return staged.commit().map(|()| (value, None));
            }
            let beside = if self.path.is_symlink() { entry } else { &self.path };
            let ending = self.kind.usual_ending();
            let names = (1..).map(|nth| beside.with_extension(format!("partial-{nth}.{ending}")));
            Ok((value, Some(staged.commit_as_new(names)?)))
        });
        written.map_err(|error| unwritable(&self.path, &error))
    }
}

/// Writes a new file under the first of `names` that is free, and returns that name. They share a folder.
pub fn create(names: impl IntoIterator<Item = PathBuf>, text: &str) -> Result<PathBuf, Diagnostic> {
    let mut names = names.into_iter().peekable();
    let first = names.peek().cloned().unwrap_or_default();
    let created = Staged::beside(&first).and_then(|staged| {
        staged.file().write_all(text.as_bytes())?;
        staged.commit_as_new(names)
    });
    created.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            refusal(&first, Code::FileExists, "it already exists, and was left as it is")
                .help("choose another name, or move that file away")
        }
        _ => unwritable(&first, &error),
    })
}

fn sample(file: &Handle) -> String {
    let mut bytes = Vec::new();
    _ = file.as_file().take(SAMPLE_BYTES).read_to_end(&mut bytes);
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

fn buffered<T>(to: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let mut to = BufWriter::with_capacity(1 << 16, to);
    let value = write(&mut to)?;
    // A reader that has left wants no more.
    match to.flush() {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error),
        _ => Ok(value),
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let (cause, help) = match error.kind() {
        ErrorKind::NotFound => ("there is no such place".into(), "check that its folder exists"),
        ErrorKind::IsADirectory => ("it is a folder, not a file".into(), "name a file in it"),
        ErrorKind::PermissionDenied => {
            (error.to_string(), "write to another file, or change the permissions")
        }
        _ => (error.to_string(), "check that there is room, and that you may write there"),
    };
    refusal(path, Code::Unwritable, &cause).help(help)
}

fn refusal(path: &Path, code: Code, cause: &str) -> Diagnostic {
    let name = printable(&path.to_string_lossy());
    Diagnostic::error(code, format!("cannot write {name}: {cause}")).in_file(&name)
}
