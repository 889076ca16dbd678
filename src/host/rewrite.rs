//! Changing a rules file in place.

use std::sync::Arc;

use super::{Kind, OutputFile, read_bytes};
use crate::{
    diagnostic::{Code, Diagnostic, source::Source},
    limits::FILE_BYTES,
};

/// Refuses a file whose text is not all that it holds.
pub fn check_rewritable(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let Some(warning) = Diagnostic::not_utf8(source) else { return Ok(()) };
    let error = Diagnostic::error(Code::Unwritable, format!("{warning}, so the file is left as it is"));
    Err(error.in_file(&source.name).help("save it as UTF-8, and try again"))
}

/// Puts `text` in the file that `source` was read from, with Windows line ends if it had them.
pub fn rewrite(source: &Arc<Source>, text: &str) -> Result<(), Diagnostic> {
    check_rewritable(source)?;
    let Some(path) = source.path.as_deref().filter(|path| path.is_file()) else {
        let error = Diagnostic::error(Code::Unwritable, format!("{} is not a plain file", source.name));
        return Err(error.in_file(&source.name).help("work on a copy that you may write"));
    };
    let file = OutputFile::in_place(path, Kind::Rules, &[])?;
    let line_end = if ends_lines_as_windows_does(&read_bytes(path, FILE_BYTES)?) { "\r\n" } else { "\n" };
    file.write(|to| to.write_all(text.replace('\n', line_end).as_bytes()))
}

fn ends_lines_as_windows_does(bytes: &[u8]) -> bool {
    let first = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    first.ends_with(b"\r") || first.ends_with(b"\r\0")
}
