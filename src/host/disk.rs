//! Rules from the disk.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Kind, input, paths};
use crate::{
    diagnostic::{
        Code, Diagnostic, Error,
        source::{Source, printable},
    },
    game::Rules,
    lang::{Files, catalogue, unknown_variant},
    limits,
};

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        input::read(path, limits::FILE_BYTES)
    }

    fn has(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_plain_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        paths::identity(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// The source that a `VARIANT` argument means: a built-in name, a path, or else another name of a built-in.
pub fn locate(variant: &Path) -> Result<Arc<Source>, Diagnostic> {
    let name = variant.to_string_lossy();
    let is_bare = !name.contains(['/', '\\', '.']);
    let beside = variant.with_extension("rules");
    if let Some(source) = catalogue::source(&name).filter(|_| is_bare) {
        // The file may be a mere copy, or empty because the shell is about to fill it.
        let differs = |own: Arc<Source>| !own.text.is_empty() && own.text != source.text;
        if beside.is_file() && Disk.read(&beside).is_ok_and(differs) {
            let message = format!("`{name}` is the built-in variant, not the file {name}.rules here");
            input::warn(
                &Diagnostic::warning(Code::Misleading, message)
                    .help(format!("for that, write `{name}.rules`")),
            );
        }
        return Ok(source);
    }
    if !is_bare || variant.is_file() {
        return Disk.read(variant);
    }
    match catalogue::meant_by(&name)[..] {
        _ if beside.is_file() => Disk.read(&beside),
        [own] if let Some(source) = catalogue::source(own) => Ok(source),
        _ => Err(unknown_variant(&name, &[]).in_file(&printable(&name))),
    }
}

/// The rules that `VARIANT`, `--set` and `--rounds` mean.
pub fn load(variant: &Path, settings: &[(String, String)], rounds: Option<u32>) -> Result<Rules, Error> {
    let source = locate(variant)?;
    Rules::from_source(&source, settings, rounds, Arc::new(Disk)).map_err(|error| {
        if Kind::of_handiwork(&source.text) != Some(Kind::Record) {
            return error;
        }
        let refusal = Diagnostic::error(
            Code::BadRequest,
            format!("{} is a game record, not a rules file", source.name),
        );
        refusal
            .in_file(&source.name)
            .help("`sow replay` shows it; here, name the variant that it is a game of")
            .into()
    })
}

impl Rules {
    /// A built-in name or the path of a `.rules` file, as on the command line. It needs the feature `host`.
    pub fn load(variant: impl AsRef<Path>) -> Result<Self, Error> {
        load(variant.as_ref(), &[], None)
    }
}
