//! Reading with a size limit, and writing all or nothing.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{decode, printable};
use crate::diagnostic::{Code, Diagnostic};

/// Reads and decodes a file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Diagnostic> {
    let name = printable(&path.to_string_lossy());
    let refuse = |code, cause: &str, help: &str| {
        Diagnostic::error(code, format!("cannot read {name}: {cause}")).in_file(&name).help(help)
    };
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    if let Err(error) = read {
        let cause = match error.kind() {
            ErrorKind::NotFound => "there is no such file".into(),
            ErrorKind::IsADirectory => "it is a folder, not a file".into(),
            _ => error.to_string(),
        };
        return Err(refuse(Code::Unreadable, &cause, "check the path, and that you may read the file"));
    }
    if bytes.len() > limit {
        let cause = format!("it is larger than the limit of {} KiB", limit / 1024);
        return Err(refuse(Code::Limit, &cause, "check that this is the file you meant"));
    }
    decode(&bytes).map_err(|cause| refuse(Code::Unreadable, &cause, "save it as plain text, in UTF-8"))
}

/// The same for every way of naming one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// Replaces a file in one step, so that a failure leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Writing through a link keeps the link; a device or a pipe cannot be replaced at all.
    let target = identity(path);
    if target.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(target, bytes);
    }
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(bytes)?;
    file.commit()
}
