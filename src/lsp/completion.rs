//! What can be typed next. The grammar itself is asked, one candidate at a time.

use std::{collections::BTreeSet, path::Path};

use gen_lsp_types::{CompletionItem, CompletionItemKind, CompletionItemTextEdit, Documentation, TextEdit};

use super::{
    hover::{about_symbol, keyword_help},
    symbols::{Symbol, declared, name_of},
    workspace::Analysis,
};
use crate::{
    diagnostic::Code,
    limits,
    source::{Source, catalogue},
    syntax::{self, Kind, words},
};

/// Stands for the word being typed, and is no keyword.
const ANY_NAME: &str = "zzz";

/// The statement so far, up to the word being typed.
struct Context<'a> {
    line: Kind,
    before: &'a str,
}

pub fn complete(file: &Analysis, offset: usize) -> Vec<CompletionItem> {
    let Some((source, text)) =
        file.buffer.source.as_ref().ok().and_then(|it| Some((it, it.text.get(..offset)?)))
    else {
        return Vec::new();
    };
    let is_parent =
        text.rsplit('\n').next().is_some_and(|line| line.trim_start().to_lowercase().starts_with("extends"));
    let start = text
        .trim_end_matches(|c: char| c.is_alphanumeric() || "_$".contains(c) || is_parent && c == '-')
        .len();
    let marked = format!("{}{ANY_NAME}", &text[..start]);
    let mut items = context(&marked).map(|context| candidates(file, source, &context)).unwrap_or_default();
    if text[start..].starts_with('$') {
        items.retain(|item| item.label.starts_with('$'));
    }
    let range = file.buffer.text.range(&(start..offset));
    for item in &mut items {
        item.text_edit =
            Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: item.label.clone() }));
    }
    items
}

/// `marked` ends in `ANY_NAME`. There is no context in a comment or in quotes.
fn context(marked: &str) -> Option<Context<'_>> {
    let pieces = syntax::pieces(marked);
    let (last, earlier) = pieces.split_last()?;
    let is_code = words::words(marked).last().is_some_and(|word| word.end == marked.len());
    let block = earlier.iter().rfind(|piece| piece.opens || piece.closes).filter(|piece| piece.opens);
    let line = match block.map(|piece| marked[piece.range.clone()].to_lowercase()) {
        None => Kind::top_line,
        Some(head) if head.starts_with("example") => Kind::example_line,
        Some(_) => Kind::rule_line,
    };
    let before = marked.get(last.range.start..marked.len() - ANY_NAME.len())?;
    (is_code && before.len() < limits::STATEMENT_BYTES).then_some(Context { line, before })
}

impl Context<'_> {
    /// Whether the parser gets past a word put here.
    fn allows(&self, word: &str) -> bool {
        let text = format!("{}{word} §", self.before);
        syntax::reach(self.line, &text) >= self.before.len() + word.len()
    }
}

fn item(label: impl Into<String>, kind: CompletionItemKind, help: Option<String>) -> CompletionItem {
    CompletionItem {
        label: label.into(),
        kind: Some(kind),
        documentation: help.map(Documentation::String),
        ..Default::default()
    }
}

fn candidates(file: &Analysis, source: &Source, context: &Context) -> Vec<CompletionItem> {
    if !context.allows(ANY_NAME) {
        let keywords = words::keywords().filter(|word| context.allows(word));
        let keywords = keywords
            .map(|word| item(word, CompletionItemKind::Keyword, keyword_help(word).map(String::from)));
        let options = context.allows("$option").then(|| names(file, Kind::option, "$"));
        return keywords.chain(options.into_iter().flatten()).collect();
    }
    let before = context.before.to_lowercase();
    match before.split_whitespace().collect::<Vec<_>>()[..] {
        ["extends"] => variants(source),
        ["allow"] => {
            Code::ALL.iter().map(|code| item(code.name(), CompletionItemKind::Constant, None)).collect()
        }
        ["rule" | "counter"] => Vec::new(),
        ["set"] => names(file, Kind::option, ""),
        [.., "rule" | "before" | "in"] => names(file, Kind::named_rule, ""),
        [.., "marked" | "as"] => names(file, Kind::mark, ""),
        [.., "counter"] => names(file, Kind::counter, ""),
        _ => Vec::new(),
    }
}

fn names(file: &Analysis, declared_by: Kind, sign: &str) -> Vec<CompletionItem> {
    let names: BTreeSet<_> = declared(file, declared_by).map(|(_, name)| name_of(name)).collect();
    let kind = || {
        if declared_by == Kind::named_rule {
            CompletionItemKind::Function
        } else {
            CompletionItemKind::Variable
        }
    };
    let named =
        |name| item(format!("{sign}{name}"), kind(), about_symbol(file, &Symbol { declared_by, name }));
    names.into_iter().map(named).collect()
}

/// The built-in variants, and the other rules files in the same folder.
fn variants(source: &Source) -> Vec<CompletionItem> {
    let entries = source.path.as_deref().and_then(Path::parent).and_then(|folder| folder.read_dir().ok());
    let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
    let beside = paths.filter(|path| Some(path) != source.path.as_ref()).filter_map(|path| {
        let name = path.file_name()?.to_str()?.strip_suffix(".rules")?;
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        Some(if is_plain { name.to_owned() } else { format!("\"{name}.rules\"") })
    });
    let names: BTreeSet<_> = beside.chain(catalogue::names()).collect();
    names.into_iter().map(|name| item(name, CompletionItemKind::Module, None)).collect()
}
