//! Replacing a file all at once, and leaving its links, owner and permissions as an editor would.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::signals;

/// New contents, in a hidden file until they are complete. Dropping it leaves everything as it was.
pub struct Staged {
    hidden: NamedTempFile,
    target: PathBuf,
    /// The old file, where a new one could not stand in for it and the contents are to be copied in.
    kept: Option<File>,
}

impl Staged {
    pub fn new(target: &Path) -> io::Result<Self> {
        // The superuser could open it all the same.
        if target.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let old = match File::options().write(true).open(target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        match (Self::hidden(target, folder_of(target), old.is_some()), old) {
            (Ok(staged), old) => {
                Ok(Self { kept: old.filter(|old| !can_stand_in(staged.file(), old)), ..staged })
            }
            (Err(error), kept @ Some(_)) if error.kind() == ErrorKind::PermissionDenied => {
                Ok(Self { kept, ..Self::hidden(target, &std::env::temp_dir(), true)? })
            }
            (Err(error), _) => Err(error),
        }
    }

    /// For [`Self::commit_as_new`].
    pub fn beside(target: &Path) -> io::Result<Self> {
        Self::hidden(target, folder_of(target), false)
    }

    /// A private one shows nothing to others before it has the permissions of the file that it replaces.
    fn hidden(target: &Path, folder: &Path, is_private: bool) -> io::Result<Self> {
        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        if is_private {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut litter = signals::litter();
        let hidden = tempfile::Builder::new().prefix(".sow-").make_in(folder, |path| options.open(path))?;
        litter.retain(|path| path.exists());
        litter.push(hidden.path().to_owned());
        Ok(Self { hidden, target: target.to_owned(), kept: None })
    }

    pub fn file(&self) -> &File {
        self.hidden.as_file()
    }

    pub fn commit(self) -> io::Result<()> {
        self.file().sync_all()?;
        let _signals_wait = signals::litter();
        match &self.kept {
            Some(old) => copy_over(self.hidden.as_file(), old).and_then(|()| self.hidden.close()),
            None => Ok(self.hidden.persist(&self.target).map(drop)?),
        }
    }

    /// Takes the first of the names that is free. The system decides, so no other program can slip in between.
    pub fn commit_as_new(self, names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        self.file().sync_all()?;
        let mut hidden = self.hidden;
        for name in names {
            match hidden.persist_noclobber(&name) {
                Ok(_) => return Ok(name),
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => hidden = taken.file,
                Err(failure) => return Err(failure.error),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Gives `new` the owner and permissions of `old`, and says whether nothing would then tell them apart.
#[cfg(unix)]
fn can_stand_in(new: &File, old: &File) -> bool {
    use std::{
        collections::BTreeMap,
        os::unix::fs::{MetadataExt, fchown},
    };

    use xattr::FileExt;

    // Access control lists are among these.
    let attributes = |file: &File| -> BTreeMap<_, _> {
        let names = file.list_xattr().into_iter().flatten();
        names.map(|name| (name.clone(), file.get_xattr(name).ok())).collect()
    };
    let (Ok(model), Ok(made)) = (old.metadata(), new.metadata()) else { return false };
    model.nlink() == 1
        && model.dev() == made.dev()
        && fchown(new, Some(model.uid()), Some(model.gid())).is_ok()
        && new.set_permissions(model.permissions()).is_ok()
        && attributes(new) == attributes(old)
}

#[cfg(not(unix))]
fn can_stand_in(_new: &File, _old: &File) -> bool {
    true
}

/// What lies past the old end goes first, so that a full disk is met while the old contents are whole.
fn copy_over(mut new: &File, mut old: &File) -> io::Result<()> {
    let (length, old_length) = (new.metadata()?.len(), old.metadata()?.len());
    let mut copy = |start, count| {
        new.seek(SeekFrom::Start(start))?;
        old.seek(SeekFrom::Start(start))?;
        io::copy(&mut new.take(count), &mut old)
    };
    if let Err(error) = copy(old_length, u64::MAX) {
        return old.set_len(old_length).and(Err(error));
    }
    copy(0, old_length)?;
    old.set_len(length)?;
    old.sync_all()
}
