//! What a path leads to.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Where a path ends once its links are followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A name in a folder, which need not be taken yet.
    Entry(PathBuf),
    /// A stream that the program was started with, as `/dev/stdout` is number 1.
    Descriptor(u32),
}

pub fn follow(path: &Path) -> io::Result<End> {
    let descriptors = Path::new("/dev/fd").canonicalize().ok();
    let mut path = Path::new(".").join(path);
    for _ in 0..MOST_LINKS {
        let is_folder =
            matches!(path.to_string_lossy().rsplit(std::path::is_separator).next(), Some("" | "."));
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), is_folder) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        if Some(&folder) == descriptors.as_ref()
            && let Ok(number) = name.to_string_lossy().parse()
        {
            return Ok(End::Descriptor(number));
        }
        match fs::read_link(folder.join(name)) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(End::Entry(folder.join(name))),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The same for every way of naming one file, but for hard links.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Equal for any two names of one plain file. Anything else is left unopened, as a pipe would block.
pub fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
