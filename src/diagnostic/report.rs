//! A diagnostic, and an error that is made of several.

use std::sync::Arc;

use super::{
    Code, Severity,
    source::{Source, Span},
};

/// A place that a diagnostic points at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub span: Span,
    /// What is said of it.
    pub text: String,
}

/// An edit that mends the mistake, for editors to offer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fix {
    /// What to take out.
    pub span: Span,
    /// What to put in its place.
    pub replacement: String,
    /// It is the only remedy, and `sow check --fix` applies it.
    pub is_certain: bool,
}

/// One mistake or doubt. It is a [`miette::Diagnostic`], and serialises as `sow check --json` prints it.
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(super) Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub labels: Vec<Label>,
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
    /// The file concerned, where there is no label to say so.
    pub file: Option<String>,
    /// Moves that show the trouble, as `sow replay --moves` takes them.
    pub witness: Option<String>,
    /// The `sow replay` command that takes the witness, up to its `--moves`.
    pub replay: Option<String>,
    /// Labels in other files, which miette can only show as reports of their own.
    pub(super) elsewhere: Vec<Elsewhere>,
}

#[derive(Clone, Debug)]
pub(super) struct Elsewhere(pub Vec<Label>);

impl Diagnostic {
    /// The stable code, such as `sow::unknown_word`.
    pub fn code(&self) -> String {
        self.0.code.to_string()
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line and the column of the mistake, counted from 1, where it has a place in a file.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.0.labels.first().map(|label| label.span.line_and_column())
    }

    /// The places concerned. The first is where the mistake is; the others may lie in other files.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    /// Edits, any one of which may mend it.
    pub fn fixes(&self) -> &[Fix] {
        &self.0.fixes
    }

    /// For what was found by playing, the moves that show it, with spaces between them.
    pub fn moves(&self) -> Option<&str> {
        self.0.witness.as_deref()
    }

    /// Whether it is more than a warning.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    pub(crate) fn error(code: Code, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            code,
            severity: Severity::Error,
            message: message.into(),
            labels: Vec::new(),
            help: None,
            fixes: Vec::new(),
            file: None,
            witness: None,
            replay: None,
            elsewhere: Vec::new(),
        }))
    }

    pub(crate) fn warning(code: Code, message: impl Into<String>) -> Self {
        let mut warning = Self::error(code, message);
        warning.0.severity = Severity::Warning;
        warning
    }

    /// The warning for a file that is not UTF-8.
    pub(crate) fn not_utf8(source: &Arc<Source>) -> Option<Self> {
        let start = source.first_loss?;
        let span = source.span(start..start + char::REPLACEMENT_CHARACTER.len_utf8());
        let message = format!("line {} of {} is not UTF-8", span.line_and_column().0, source.name);
        let warning =
            Self::warning(Code::Unreadable, message).label(&span, "the first letter that cannot be read");
        Some(warning.help("save the file as UTF-8; until then such letters show as \u{fffd}"))
    }

    pub(crate) fn label(mut self, span: &Span, text: impl Into<String>) -> Self {
        let label = Label { span: span.clone(), text: text.into() };
        if self.0.labels.first().is_some_and(|first| !first.span.same_file(span)) {
            match self.0.elsewhere.iter_mut().find(|file| file.0[0].span.same_file(span)) {
                Some(file) => file.0.push(label.clone()),
                None => self.0.elsewhere.push(Elsewhere(vec![label.clone()])),
            }
        }
        self.0.labels.push(label);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// A remedy that is certain, unless it turns out to be one of several.
    pub(crate) fn fix(self, span: &Span, replacement: impl Into<String>) -> Self {
        let mut fixed = self.suggest(span, replacement);
        if let [only] = &mut fixed.0.fixes[..] {
            only.is_certain = true;
        }
        fixed
    }

    /// A remedy that only the author can choose.
    pub(crate) fn suggest(mut self, span: &Span, replacement: impl Into<String>) -> Self {
        self.0.fixes.push(Fix { span: span.clone(), replacement: replacement.into(), is_certain: false });
        self.0.fixes.iter_mut().for_each(|fix| fix.is_certain = false);
        self
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(name.to_owned());
        self
    }

    pub(crate) fn witness(mut self, moves: impl Into<String>) -> Self {
        self.0.witness = Some(moves.into());
        self
    }

    pub(crate) fn replay_with(mut self, command: impl Into<String>) -> Self {
        self.0.replay = Some(command.into());
        self
    }

    /// Puts the labels in this file first, as that is where its author can mend the mistake.
    pub(crate) fn seen_from(mut self, source: &Arc<Source>) -> Self {
        let mut labels = std::mem::take(&mut self.0.labels);
        labels.sort_by_key(|label| !Arc::ptr_eq(&label.span.source, source));
        self.0.elsewhere.clear();
        labels.into_iter().fold(self, |diagnostic, label| diagnostic.label(&label.span, label.text))
    }

    pub(crate) fn details(&self) -> &Details {
        &self.0
    }
}

/// Why something could not be done: every mistake found, not just the first.
#[derive(Clone, Debug)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    /// The mistakes, with any warnings among them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for Error {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self(diagnostics)
    }
}
