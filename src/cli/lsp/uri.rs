//! Files as editors name them, and a place on disk for the built-in variants.

use std::{
    fs,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use gen_lsp_types::Uri;
use url::{Position, Url};

use crate::{
    diagnostic::source::Source,
    host::{Kind, OutputFile, identity},
};

/// Where a buffer lies.
pub struct Place {
    pub path: PathBuf,
    /// The scheme and the host, unless it is a file of this machine's. A version under `git:` and a
    /// file on a named host may have neighbours at the same path here, but need not.
    pub elsewhere: Option<String>,
}

/// `None` for a buffer with no folder, such as `untitled:Untitled-1`.
pub fn place(uri: &Uri) -> Option<Place> {
    let url = Url::parse(&uri.0).ok().filter(|url| !url.cannot_be_a_base())?;
    if let ("file", Ok(path)) = (url.scheme(), url.to_file_path()) {
        return Some(Place { path, elsewhere: None });
    }
    let path = Url::parse(&format!("file://{}", url.path())).ok()?.to_file_path().ok()?;
    Some(Place { path, elsewhere: Some(url[..Position::BeforePath].to_owned()) })
}

pub fn of(path: &Path) -> Option<Uri> {
    Some(String::from(Url::from_file_path(identity(path)).ok()?).into())
}

/// A read-only copy of a built-in variant in the user's cache, for an editor to open.
pub fn cached(source: &Source) -> Option<PathBuf> {
    let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
    let folder = cache.join("sow").join(concat!("variants-", env!("CARGO_PKG_VERSION")));
    let path = folder.join(&source.name);
    if fs::read(&path).ok().as_deref() != Some(source.text.as_bytes()) {
        fs::create_dir_all(&folder).ok()?;
        _ = fs::remove_file(&path);
        let file = OutputFile::in_place(&path, Kind::Rules, &[Kind::Rules]).ok()?;
        file.write(|to| to.write_all(source.text.as_bytes())).ok()?;
        let mut permissions = path.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).ok()?;
    }
    Some(path)
}
