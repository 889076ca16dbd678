//! `sow check --fix`: applies every remedy that is certain, and leaves all else as it was written.

use std::sync::Arc;

use super::{Files, check};
use crate::diagnostic::{Fix, source::Source};

/// One mistake can hide another on its line, so the file is checked again after each set of fixes.
const MOST_PASSES: usize = 50;

/// One remedy that was applied.
#[derive(Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The name of the file.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// The whole lines that it touched, as they were.
    pub old: String,
    /// The same lines with this remedy in them.
    pub new: String,
}

impl Change {
    fn of(Fix { span, replacement, .. }: &Fix) -> Self {
        let text = &span.source.text;
        let before = text[..span.range.start].rsplit('\n').next().unwrap_or_default();
        let after = text[span.range.end..].split('\n').next().unwrap_or_default();
        let [old, new] = [span.text(), replacement].map(|words| [before, words, after].concat());
        Self { file: span.source.name.clone(), line: span.line_and_column().0, old, new }
    }
}

pub fn fix(
    source: &Arc<Source>,
    settings: &[(String, String)],
    files: &dyn Files,
) -> (Arc<Source>, Vec<Change>) {
    let (mut source, mut changes) = (Arc::clone(source), Vec::new());
    for _ in 0..MOST_PASSES {
        let diagnostics = check(&source, settings, files).diagnostics;
        let fixes = diagnostics.iter().flat_map(|diagnostic| &diagnostic.details().fixes);
        let mut fixes: Vec<_> =
            fixes.filter(|fix| fix.is_certain && Arc::ptr_eq(&fix.span.source, &source)).collect();
        fixes.sort_by_key(|fix| fix.span.range.start);
        let (mut text, mut done) = (String::new(), None);
        for fix in fixes {
            if done.is_none_or(|done| done < fix.span.range.start) {
                text += &source.text[done.unwrap_or(0)..fix.span.range.start];
                text += &fix.replacement;
                done = Some(fix.span.range.end);
                changes.push(Change::of(fix));
            }
        }
        let Some(done) = done else { break };
        source = Source::new(&source.name, source.path.clone(), text + &source.text[done..]);
    }
    (source, changes)
}
