//! The files that the editor has open, which stand in front of those on disk.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use gen_lsp_types::{Location, TextDocumentContentChangeEvent as Change, Uri};

use super::{text::Text, uri};
use crate::{
    check::{Disk, Files},
    diagnostic::{Code, Diagnostic},
    editor::Analysis,
    host::identity,
    limits,
    source::{self, Source, Span, printable},
};

#[derive(Default)]
pub struct Workspace(Vec<Buffer>);

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub text: Text,
    pub source: Result<Arc<Source>, Diagnostic>,
    path: Option<PathBuf>,
}

/// A buffer, with the others that it may extend.
pub struct OpenFile<'a> {
    pub workspace: &'a Workspace,
    pub buffer: &'a Buffer,
}

impl Buffer {
    fn new(uri: &Uri, version: i32, text: Text) -> Self {
        let path = uri::path(uri);
        let name = printable(
            &path
                .as_deref()
                .and_then(Path::file_name)
                .map_or(uri.0.as_str().into(), |name| name.to_string_lossy()),
        );
        let decoded = match text.as_str().len() {
            0..=limits::FILE_BYTES => {
                source::decode(text.as_str().as_bytes()).map_err(|cause| (Code::Unreadable, cause))
            }
            _ => Err((
                Code::Limit,
                format!("it is larger than the limit of {} KiB", limits::FILE_BYTES / 1024),
            )),
        };
        let source = decoded
            .map(|text| Source::new(&name, path.clone(), text))
            .map_err(|(code, cause)| Diagnostic::error(code, format!("cannot read {name}: {cause}")));
        Self { uri: uri.clone(), version, text, source, path }
    }

    fn holds(&self, span: &Span) -> bool {
        self.source.as_ref().is_ok_and(|source| Arc::ptr_eq(source, &span.source))
    }
}

impl Workspace {
    fn buffer_at(&self, path: &Path) -> Option<&Buffer> {
        let wanted = Some(identity(path));
        self.0.iter().find(|buffer| buffer.path.as_deref().map(identity) == wanted)
    }

    pub fn open(&mut self, uri: &Uri, version: i32, text: String) {
        self.close(uri);
        self.0.push(Buffer::new(uri, version, Text::new(text)));
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let Some(Buffer { mut text, .. }) = self.close(uri) else { return };
        for change in changes {
            match change {
                Change::TextDocumentContentChangePartial(part) => {
                    text = text.edited(part.range, &part.text).unwrap_or(text)
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => text = Text::new(whole.text),
            }
        }
        self.0.push(Buffer::new(uri, version, text));
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Buffer> {
        self.0.iter().position(|buffer| buffer.uri == *uri).map(|at| self.0.remove(at))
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
        Some(match self.0.iter().find(|buffer| buffer.holds(span)) {
            Some(buffer) => Location { uri: buffer.uri.clone(), range: buffer.text.range(&span.range) },
            None => Location {
                uri: uri::of(&span.source.path.clone().or_else(|| uri::cached(&span.source))?)?,
                range: Text::new(span.source.text.clone()).range(&span.range),
            },
        })
    }
}

impl Files for Workspace {
    fn has(&self, path: &Path) -> bool {
        path.exists() || self.buffer_at(path).is_some()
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
        Ok(Analysis::new(self.buffer.source.as_ref()?, self.workspace))
    }

    /// The names of the other files in its folder.
    pub fn neighbours(&self) -> Vec<String> {
        let path = self.buffer.path.as_deref();
        let entries = path.and_then(Path::parent).and_then(|folder| folder.read_dir().ok());
        let others = entries.into_iter().flatten().flatten().filter(|entry| Some(&*entry.path()) != path);
        others.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
