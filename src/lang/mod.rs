//! The language: text to [`Definition`], reporting every mistake on the way.
//!
//! Every command loads rules through [`check`], and whatever it accepts the engine can run.

pub mod catalogue;
mod files;
pub mod fix;
pub mod format;
mod imports;
pub mod lint;
mod loader;
mod merge;
mod options;
mod read;
mod reports;
mod resolve;
pub mod syntax;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod whole;
mod wording;

use std::sync::Arc;

pub use files::{Files, Folder, SharedFiles, source_of};
pub use loader::{chain_of, unknown_variant};

use self::resolve::Resolver;
use crate::{
    diagnostic::{Code, Diagnostic, source::Source},
    lang::syntax::Document,
    rules::{Definition, Value},
};

/// Nobody reads more than this many, and finding the word meant for each takes time.
const MOST_DIAGNOSTICS: usize = 100;

#[derive(Debug)]
pub struct Checked {
    /// Present if there is no error.
    pub definition: Option<Definition>,
    pub diagnostics: Vec<Diagnostic>,
    /// The file and those it extends, the eldest first.
    pub documents: Vec<Document>,
    /// The files that they take rules from.
    pub libraries: Vec<Document>,
}

/// Checks a file and its parents. `settings` are the names and values given with `--set`.
pub fn check(source: &Arc<Source>, settings: &[(String, String)], files: &dyn Files) -> Checked {
    let mut diagnostics = Vec::new();
    let (documents, is_whole) = loader::load(source, files, &mut diagnostics);
    diagnostics.extend(documents.iter().filter_map(|document| Diagnostic::not_utf8(&document.source)));
    let libraries = loader::libraries(&documents, files, &mut diagnostics);
    let definition = if is_whole { define(&documents, &libraries, settings, &mut diagnostics) } else { None };
    let place = |diagnostic| imports::trace(diagnostic, &documents, &libraries).seen_from(source);
    let mut diagnostics = diagnostics.into_iter().map(place).collect();
    sort(&mut diagnostics, source);
    cut_short(&mut diagnostics, source);
    let libraries = libraries.into_iter().map(|(_, library)| library).collect();
    Checked { definition, diagnostics, documents, libraries }
}

fn define(
    documents: &[Document],
    libraries: &[imports::Library],
    settings: &[(String, String)],
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Definition> {
    let has_gaps = documents.iter().any(Document::has_gaps);
    let files: Vec<_> = documents.iter().map(|document| read::lines(document, diagnostics)).collect();
    let files = imports::expand(files, libraries, diagnostics);
    let merged = merge::merge(&files, has_gaps, diagnostics);
    let options = options::resolve(&merged, settings, &documents.last()?.source.name, diagnostics);
    let mut resolver = Resolver::new(documents, &merged, options.clone(), diagnostics);
    let (game, misleading) = (resolver.definition(), resolver.doubts);
    // A second resolver, for what is only reasoned about and whose mistakes are not news.
    let mut unheard = Vec::new();
    let mut aside = Resolver::new(documents, &merged, options, &mut unheard);
    let origins = aside.origins();
    if !has_gaps {
        whole::check(&game, &origins, diagnostics);
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    let has_flags = game.options.iter().any(|option| matches!(option.value, Value::Flag(_)));
    aside.leaves_flags_open = true;
    let undecided = has_flags.then(|| Definition { options: game.options.clone(), ..aside.definition() });
    let doubts =
        misleading.into_iter().chain(lint::doubts(&game, undecided.as_ref().unwrap_or(&game), &origins));
    diagnostics.extend(doubts.filter(|doubt| !doubt.is_allowed(&game)).map(|doubt| doubt.warning));
    Some(game)
}

fn cut_short(diagnostics: &mut Vec<Diagnostic>, source: &Source) {
    if diagnostics.len() > MOST_DIAGNOSTICS {
        let report = if diagnostics.iter().any(Diagnostic::is_error) {
            Diagnostic::error
        } else {
            Diagnostic::warning
        };
        let last = report(Code::Limit, format!("only the first {MOST_DIAGNOSTICS} mistakes are shown"));
        diagnostics.truncate(MOST_DIAGNOSTICS);
        diagnostics.push(last.in_file(&source.name).help("mend these, and check again"));
    }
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
