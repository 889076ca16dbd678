//! The checker's findings, and their cures, as an editor wants them.

use std::collections::HashMap;

use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, DiagnosticRelatedInformation, DiagnosticSeverity, Range,
    TextEdit, WorkspaceEdit,
};

use super::workspace::Analysis;
use crate::{
    diagnostic::{Diagnostic, Fix, Label},
    syntax::Kind,
};

pub fn all(file: &Analysis) -> Vec<lsp::Diagnostic> {
    file.checked.diagnostics.iter().map(|diagnostic| converted(file, diagnostic)).collect()
}

/// A mistake that lies wholly in a parent is shown on the `extends` line.
fn converted(file: &Analysis, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let labels = &diagnostic.details().labels;
    let own = labels.iter().position(|label| file.buffer.holds(&label.span));
    let mut heads =
        file.document().into_iter().flat_map(|it| &it.statements).map(|statement| &statement.head);
    let (span, mut message) = match (own, labels.first()) {
        (Some(own), _) => {
            (Some(&labels[own].span), format!("{}: {}", diagnostic.message(), labels[own].text))
        }
        (None, Some(label)) => {
            let link = heads.find(|head| head.kind == Kind::extends).map(|head| &head.span);
            (link, format!("in {}: {}", label.span.source.name, diagnostic.message()))
        }
        (None, None) => (None, diagnostic.message().to_owned()),
    };
    message.extend(diagnostic.advice().map(|advice| format!("\n{advice}")));
    let related = |label: &Label| {
        Some(DiagnosticRelatedInformation {
            location: file.location(&label.span)?,
            message: label.text.clone(),
        })
    };
    let others =
        labels.iter().enumerate().filter(|(at, _)| Some(*at) != own).filter_map(|(_, label)| related(label));
    lsp::Diagnostic {
        range: span.map(|span| file.buffer.text.range(&span.range)).unwrap_or_default(),
        severity: Some(if diagnostic.is_error() {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        }),
        code: Some(lsp::Code::String(diagnostic.code())),
        source: Some("sow".into()),
        message: lsp::Message::String(message),
        related_information: Some(others.collect::<Vec<_>>()).filter(|others| !others.is_empty()),
        ..Default::default()
    }
}

/// The cures for the mistakes on the lines of `asked`.
pub fn quick_fixes(file: &Analysis, asked: Range) -> Vec<CodeAction> {
    let mut actions = Vec::new();
    for diagnostic in file.checked.diagnostics.iter().filter(|it| !it.details().fixes.is_empty()) {
        let shown = converted(file, diagnostic);
        if shown.range.start.line > asked.end.line || shown.range.end.line < asked.start.line {
            continue;
        }
        let fixes = &diagnostic.details().fixes;
        actions.extend(fixes.iter().filter(|fix| file.buffer.holds(&fix.span)).map(|fix| {
            let edit = TextEdit {
                range: file.buffer.text.range(&fix.span.range),
                new_text: fix.replacement.clone(),
            };
            let changes = HashMap::from([(file.buffer.uri.clone(), vec![edit])]);
            CodeAction {
                title: title(fix),
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![shown.clone()]),
                is_preferred: Some(fixes.len() == 1),
                edit: Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }),
                ..Default::default()
            }
        }));
    }
    actions
}

fn title(fix: &Fix) -> String {
    let first_line = |text: &str| text.trim().lines().next().unwrap_or_default().to_owned();
    match (first_line(fix.span.text()), first_line(&fix.replacement)) {
        (old, new) if new.is_empty() => format!("Take out `{old}`"),
        (old, new) if old.is_empty() => format!("Add `{new}`"),
        (old, new) => format!("Change `{old}` to `{new}`"),
    }
}
