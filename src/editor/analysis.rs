//! A file, checked along with its parents.

use std::{path::Path, sync::Arc};

use crate::{
    diagnostic::{
        Diagnostic, Error,
        source::{Source, Span},
    },
    lang,
    lang::{Checked, Files, Folder, syntax::Document},
};

/// A checked file, right or wrong, which answers an editor's questions.
///
/// Places are byte offsets into [`Analysis::text`].
#[derive(Debug)]
pub struct Analysis {
    pub(super) source: Arc<Source>,
    pub(super) checked: Checked,
    /// The names of the other files in its folder.
    pub(super) neighbours: Vec<String>,
}

impl Analysis {
    /// Checks one file of a folder. It fails only if there is no such file, or it is not text.
    pub fn new(folder: &Folder, path: &str) -> Result<Self, Error> {
        Ok(Self::of(&folder.read(path.as_ref())?, folder))
    }

    pub(crate) fn of(source: &Arc<Source>, files: &dyn Files) -> Self {
        let path = source.path.as_deref();
        let mut neighbours = path.and_then(Path::parent).map(|folder| files.list(folder)).unwrap_or_default();
        neighbours.retain(|name| path.and_then(Path::file_name) != Some(name.as_ref()));
        Self { source: Arc::clone(source), checked: lang::check(source, &[], files), neighbours }
    }

    /// The file as it was read: with `\n` for every line end, and no byte order mark.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// All that `sow check` says of it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.checked.diagnostics
    }

    /// Whether a span is in this file, and not in a parent.
    pub fn holds(&self, span: &Span) -> bool {
        Arc::ptr_eq(&self.source, &span.source)
    }

    /// The file's own syntax, unless it is empty.
    pub(super) fn document(&self) -> Option<&Document> {
        self.checked.documents.last()
    }
}
