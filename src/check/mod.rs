//! The checker: syntax to [`Definition`], reporting every mistake on the way.
//!
//! Every command loads rules through [`check`], and whatever it accepts the engine can run.

mod actions;
mod conditions;
mod examples;
mod family;
mod houses;
mod layout;
mod merge;
mod numbers;
mod options;
mod reader;
mod settings;
mod whole;

use std::sync::Arc;

pub use family::{Disk, Files, locate};

use crate::{diagnostic::Diagnostic, rules::Definition, source::Source, syntax::Document};

#[derive(Debug)]
pub struct Checked {
    /// Present if there is no error.
    pub definition: Option<Definition>,
    pub diagnostics: Vec<Diagnostic>,
    /// The file and those it extends, the eldest first.
    pub documents: Vec<Document>,
}

/// Checks a file and its parents. `settings` are the names and values given with `--set`.
pub fn check(source: &Arc<Source>, settings: &[(String, String)], files: &dyn Files) -> Checked {
    let mut diagnostics = Vec::new();
    let (documents, is_whole) = family::load(source, files, &mut diagnostics);
    let mut definition = None;
    if is_whole {
        let merged = merge::merge(&documents, &mut diagnostics);
        let options = options::resolve(&merged, settings, &source.name, &mut diagnostics);
        let mut reader = reader::Reader::new(&documents, options, &mut diagnostics);
        let read = reader.definition(&merged);
        if !documents.iter().any(|document| document.has_gaps) {
            whole::check(&read, &mut diagnostics);
        }
        definition = Some(read).filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
    }
    sort(&mut diagnostics, source);
    Checked { definition, diagnostics, documents }
}

/// Into the order of the text, the file's own before its parents', each said once.
pub fn sort(diagnostics: &mut Vec<Diagnostic>, source: &Arc<Source>) {
    let place = |diagnostic: &Diagnostic| {
        let span = diagnostic.details().labels.first().map(|label| &label.span);
        span.map(|span| (!Arc::ptr_eq(&span.source, source), span.source.name.clone(), span.range.start))
    };
    diagnostics.sort_by_cached_key(place);
    diagnostics.dedup_by(|one, other| place(one) == place(other) && one.message() == other.message());
}
