//! Help for someone who is typing a rules file.
//!
//! Each answer is a function of an [`Analysis`] and a byte offset into its source. Nothing here knows
//! a protocol or opens a file, so any editor can use it.

mod completion;
mod findings;
mod hover;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use completion::{Candidate, Category, Completions, complete};
pub use findings::{Finding, QuickFix, findings, quick_fixes};
pub use hover::{Hover, hover};
pub use symbols::definition;

use crate::{
    diagnostic::source::{Source, Span},
    lang,
    lang::{Checked, Files, syntax::Document},
};

/// A file, checked along with its parents.
pub struct Analysis {
    source: Arc<Source>,
    checked: Checked,
}

impl Analysis {
    /// `files` gives the parents.
    pub fn new(source: &Arc<Source>, files: &dyn Files) -> Self {
        Self { source: Arc::clone(source), checked: lang::check(source, &[], files) }
    }

    /// Whether a span is in this file, and not in a parent.
    fn holds(&self, span: &Span) -> bool {
        Arc::ptr_eq(&self.source, &span.source)
    }

    /// The file's own syntax, unless it is empty.
    fn document(&self) -> Option<&Document> {
        self.checked.documents.last()
    }
}
