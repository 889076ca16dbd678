//! The answers of the `editor` module, in the protocol's types and positions.

use std::collections::HashMap;

use gen_lsp_types::{
    self as lsp, CodeAction, CodeActionKind, CompletionItem, CompletionItemKind, CompletionItemTextEdit,
    Contents, DiagnosticRelatedInformation, DiagnosticSeverity, Documentation, Hover, Location,
    MarkupContent, MarkupKind, Position, Range, TextEdit, WorkspaceEdit,
};

use super::workspace::OpenFile;
use crate::{
    diagnostic::{Code, Label},
    editor::{Candidate, Category, Finding, QuickFix},
    lang::format::format,
};

impl OpenFile<'_> {
    pub fn diagnostics(&self) -> Vec<lsp::Diagnostic> {
        match self.analysis() {
            Ok(file) => file.findings().map(|finding| self.diagnostic(finding)).collect(),
            Err(error) => vec![self.diagnostic(Finding::unplaced(error))],
        }
    }

    fn diagnostic(&self, Finding { diagnostic, range, mut message, related }: Finding) -> lsp::Diagnostic {
        let information = |label: &Label| {
            let location = self.workspace.location(&label.span)?;
            Some(DiagnosticRelatedInformation { location, message: label.text.clone() })
        };
        let related: Vec<_> = related.into_iter().filter_map(information).collect();
        let mut severity =
            if diagnostic.is_error() { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
        if diagnostic.details().code == Code::UnknownVariant && !self.is_local() {
            severity = DiagnosticSeverity::Information;
            message =
                "sow cannot see this file's folder, so it checks only the syntax until it finds the parent"
                    .into();
        }
        lsp::Diagnostic {
            range: self.buffer.text.range(&range),
            severity: Some(severity),
            code: Some(lsp::Code::String(diagnostic.code())),
            source: Some("sow".into()),
            message: lsp::Message::String(message),
            related_information: (!related.is_empty()).then_some(related),
            ..Default::default()
        }
    }

    pub fn code_actions(&self, asked: Range) -> Option<Vec<CodeAction>> {
        let (file, text) = (self.analysis().ok()?, &self.buffer.text);
        let action = |fix: QuickFix| {
            let edits = vec![text.replacement(&fix.range, fix.replacement)];
            let changes = Some(HashMap::from([(self.buffer.uri.clone(), edits)]));
            CodeAction {
                title: fix.title,
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![self.diagnostic(fix.finding)]),
                is_preferred: Some(fix.is_preferred),
                edit: Some(WorkspaceEdit { changes, ..Default::default() }),
                ..Default::default()
            }
        };
        let fixes = file.quick_fixes(text.offset(asked.start)..text.offset(asked.end));
        Some(fixes.into_iter().map(action).collect())
    }

    pub fn completions(&self, position: Position) -> Option<Vec<CompletionItem>> {
        let text = &self.buffer.text;
        let found = self.analysis().ok()?.complete(text.offset(position));
        let item = |Candidate { word, category, help }| CompletionItem {
            kind: Some(match category {
                Category::Keyword => CompletionItemKind::Keyword,
                Category::Rule => CompletionItemKind::Function,
                Category::Name => CompletionItemKind::Variable,
                Category::Variant => CompletionItemKind::Module,
                Category::Code => CompletionItemKind::Constant,
            }),
            documentation: help.map(Documentation::String),
            text_edit: Some(CompletionItemTextEdit::TextEdit(text.replacement(&found.range, &word))),
            label: word,
            ..Default::default()
        };
        Some(found.candidates.into_iter().map(item).collect())
    }

    pub fn hover(&self, position: Position) -> Option<Hover> {
        let found = self.analysis().ok()?.hover(self.buffer.text.offset(position))?;
        Some(Hover {
            contents: Contents::MarkupContent(MarkupContent {
                kind: MarkupKind::PlainText,
                value: found.text,
            }),
            range: Some(self.buffer.text.range(&found.range)),
        })
    }

    pub fn definition(&self, position: Position) -> Option<Location> {
        self.workspace.location(&self.analysis().ok()?.definition(self.buffer.text.offset(position))?)
    }

    pub fn formatting(&self) -> Option<Vec<TextEdit>> {
        let source = self.buffer.source.as_ref().ok()?;
        let formatted = format(source).ok()?;
        Some((formatted != source.text).then(|| self.buffer.text.rewriting(&formatted)).into_iter().collect())
    }
}
