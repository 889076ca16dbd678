//! The files that the editor has open, which stand in front of those on disk.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use gen_lsp_types::{Location, Range, Uri};
use serde::Deserialize;

use super::{
    text::Text,
    uri::{self, Place},
};
use crate::{
    diagnostic::{
        Code, Diagnostic,
        source::{Source, Span, printable},
    },
    editor::Analysis,
    host::{Disk, identity},
    lang::{Files, source_of},
    limits,
};

#[derive(Default)]
pub struct Workspace(Vec<Buffer>);

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub text: Text,
    pub source: Result<Arc<Source>, Diagnostic>,
    /// A change may have been lost, so the editor may hold some other text.
    pub is_stale: bool,
    place: Option<Place>,
}

/// The protocol crate's own type would take a change with a faulty range for the whole text.
#[derive(Deserialize)]
pub struct Change {
    range: Option<Range>,
    text: String,
}

/// A buffer, with the others that it may extend.
pub struct OpenFile<'a> {
    pub workspace: &'a Workspace,
    pub buffer: &'a Buffer,
}

impl Buffer {
    fn new(uri: &Uri, version: i32, text: Text) -> Self {
        let place = uri::place(uri);
        let path = place.as_ref().map(|place| place.path.clone());
        let name = printable(
            &path
                .as_deref()
                .and_then(Path::file_name)
                .map_or(uri.0.as_str().into(), |name| name.to_string_lossy()),
        );
        let source = if text.as_str().len() > limits::FILE_BYTES {
            let cause = format!("it is larger than the limit of {} KiB", limits::FILE_BYTES / 1024);
            Err(Diagnostic::error(Code::Limit, format!("cannot read {name}: {cause}")))
        } else {
            source_of(&name, path, text.as_str())
        };
        Self { uri: uri.clone(), version, text, source, is_stale: false, place }
    }

    fn holds(&self, span: &Span) -> bool {
        self.source.as_ref().is_ok_and(|source| Arc::ptr_eq(source, &span.source))
    }
}

impl Workspace {
    pub fn open(&mut self, uri: &Uri, version: i32, text: Text) {
        self.close(uri);
        self.0.push(Buffer::new(uri, version, text));
    }

    /// False if the text that the changes lead to is not known.
    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) -> bool {
        let known = self.file(uri).map(|file| file.buffer).filter(|buffer| !buffer.is_stale);
        let apply = |earlier: Option<Text>, Change { range, text }| match range {
            Some(range) => earlier?.edited(range, &text),
            None => Some(Text::new(text)),
        };
        let text = changes.into_iter().fold(known.map(|buffer| buffer.text.clone()), apply);
        text.map(|text| self.open(uri, version, text)).is_some()
    }

    /// Marks one buffer stale, or all. Says whether any was not already.
    pub fn distrust(&mut self, uri: Option<&Uri>) -> bool {
        let mut is_news = false;
        for buffer in self.0.iter_mut().filter(|buffer| uri.is_none_or(|uri| buffer.uri == *uri)) {
            is_news |= !std::mem::replace(&mut buffer.is_stale, true);
        }
        is_news
    }

    pub fn close(&mut self, uri: &Uri) {
        self.0.retain(|buffer| buffer.uri != *uri);
    }

    /// The open files that may depend on another.
    pub fn children(&self) -> impl Iterator<Item = &Uri> {
        self.0
            .iter()
            .filter(|buffer| buffer.text.as_str().to_lowercase().contains("extends"))
            .map(|buffer| &buffer.uri)
    }

    pub fn file(&self, uri: &Uri) -> Option<OpenFile<'_>> {
        Some(OpenFile { workspace: self, buffer: self.0.iter().find(|buffer| buffer.uri == *uri)? })
    }

    /// Where a span is, in an open file or any other.
    pub fn location(&self, span: &Span) -> Option<Location> {
        if let Some(buffer) = self.0.iter().find(|buffer| buffer.holds(span)) {
            return Some(Location { uri: buffer.uri.clone(), range: buffer.text.range(&span.range) });
        }
        // The editor will count its lines in the file as it is written.
        let path = span.source.path.clone().or_else(|| uri::cached(&span.source))?;
        let written = encoding_rs::UTF_8.decode(&fs::read(&path).ok()?).0.into_owned();
        Some(Location { uri: uri::of(&path)?, range: Text::new(written).range(&span.range) })
    }
}

impl Files for OpenFile<'_> {
    fn has(&self, path: &Path) -> bool {
        path.exists() || self.buffer_at(path).is_some()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        identity(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        match self.buffer_at(path) {
            Some(buffer) => buffer.source.clone(),
            // Waiting on a pipe or a device would stop the server for good.
            None if !path.is_file() => {
                let message =
                    format!("cannot read {}: it is not a plain file", printable(&path.to_string_lossy()));
                Err(Diagnostic::error(Code::Unreadable, message))
            }
            None => Disk.read(path),
        }
    }
}

impl OpenFile<'_> {
    /// The error says why its text cannot be read at all.
    pub fn analysis(&self) -> Result<Analysis, &Diagnostic> {
        Ok(Analysis::of(self.buffer.source.as_ref()?, self))
    }

    /// Whether all that lies in its folder can be seen from here.
    pub fn is_local(&self) -> bool {
        self.buffer.place.as_ref().is_some_and(|place| place.elsewhere.is_none())
    }

    /// A buffer from the same place as this one, or else one of this machine's. An old version that is
    /// open for comparing must not stand in for the file itself.
    fn buffer_at(&self, path: &Path) -> Option<&Buffer> {
        let wanted = identity(path);
        let from = |elsewhere: &Option<String>| {
            let is_it = |place: &Place| place.elsewhere == *elsewhere && identity(&place.path) == wanted;
            self.workspace.0.iter().find(|buffer| buffer.place.as_ref().is_some_and(is_it))
        };
        from(&self.buffer.place.as_ref()?.elsewhere).or_else(|| from(&None))
    }
}
