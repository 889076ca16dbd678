//! Files as editors name them, and a place on disk for the built-in variants.

use std::{env, fs, path::PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::source::{self, Source, identity};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// `None` for a buffer that is not a file on this machine.
pub fn path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.0.strip_prefix("file:")?;
    let rest = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).unwrap_or(rest);
    let path = percent_decode_str(rest).decode_utf8().ok()?.into_owned();
    // On Windows the drive's letter follows a slash that is no part of the path.
    path.strip_prefix('/').map(|relative| if cfg!(windows) { relative } else { &path }.into())
}

/// Where an editor can open a source. A built-in variant is first copied to the user's cache.
pub fn of(source: &Source) -> Option<Uri> {
    let path = source.path.clone().or_else(|| cached(source))?;
    let path = if cfg!(windows) { std::path::absolute(path).ok()? } else { identity(&path) };
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    Some(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).into())
}

fn cached(source: &Source) -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = folder("XDG_CACHE_HOME")
        .or(folder("LOCALAPPDATA"))
        .or(folder("HOME").map(|home| home.join(".cache")));
    let folder = cache?.join("sow").join(concat!("variants-", env!("CARGO_PKG_VERSION")));
    let path = folder.join(&source.name);
    if fs::read(&path).ok().as_deref() != Some(source.text.as_bytes()) {
        fs::create_dir_all(&folder).ok()?;
        _ = fs::remove_file(&path);
        source::write_atomically(&path, source.text.as_bytes()).ok()?;
        let mut permissions = path.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).ok()?;
    }
    Some(path)
}
