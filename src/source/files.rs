//! Older names for what `host` does.

use std::{io, path::Path};

pub use crate::host::identity;
use crate::{diagnostic::Diagnostic, host};

pub fn read_text(path: &Path, limit: usize) -> Result<String, Diagnostic> {
    Ok(host::read(path, limit)?.text.clone())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = identity(path);
    if target.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(target, bytes);
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    io::Write::write_all(&mut file, bytes)?;
    file.commit()
}
