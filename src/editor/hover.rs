//! Help for the word under the pointer.

use std::ops::Range;

use serde::Serialize;

use super::{
    Analysis,
    symbols::{Symbol, name_of, nodes_at, own_name, statements},
};
use crate::{
    lang::syntax::{Kind, Node, words},
    render::english,
};

/// A line for each keyword or group of them. `word@construct` is for the word in that construct alone.
const HELP: &str = include_str!("keywords.txt");

/// Help for a word.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hover {
    /// Where the word is.
    pub range: Range<usize>,
    /// Plain text, in paragraphs.
    pub text: String,
}

impl Analysis {
    /// Help for the word at `offset`.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let nodes = nodes_at(self, offset);
        let (range, paragraphs) = match (nodes.last(), Symbol::at(&nodes)) {
            (Some(word), Some(mut symbol)) => {
                // A rule that is used under another name is told under that one.
                let import = nodes.iter().rev().nth(1).filter(|parent| parent.kind == Kind::import);
                symbol.name = import.and_then(|import| own_name(import)).map_or(symbol.name, name_of);
                (word.span.range.clone(), vec![about_symbol(self, &symbol)])
            }
            (Some(word), None) if word.children.is_empty() => {
                (word.span.range.clone(), vec![about_construct(&nodes), about_whole(self, &nodes, offset)])
            }
            // A line that cannot be read yet still has its words.
            _ => {
                let text = &self.source.text;
                let word =
                    words::words(text).into_iter().find(|word| (word.start..=word.end).contains(&offset))?;
                (word.clone(), vec![keyword_help(&text[word].to_lowercase()).map(String::from)])
            }
        };
        let text = paragraphs.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
        (!text.is_empty()).then_some(Hover { range, text })
    }
}

pub fn keyword_help(word: &str) -> Option<&'static str> {
    let mut entries = HELP.lines().filter_map(|line| line.split_once(": "));
    entries.find(|(words, _)| words.split(' ').any(|known| known == word)).map(|(_, help)| help)
}

/// Help for a keyword; for a small word such as `the`, help for the phrase that it is in.
fn about_construct(nodes: &[&Node]) -> Option<String> {
    let help = |word: &Node, parent: &Node| {
        let word = words::spelling(word.kind)?;
        keyword_help(&format!("{word}@{:?}", parent.kind)).or_else(|| keyword_help(word))
    };
    let in_phrase = |pair: &[&Node]| {
        help(pair[1], pair[0]).or_else(|| pair[0].children.iter().find_map(|word| help(word, pair[0])))
    };
    nodes.windows(2).rev().find_map(in_phrase).map(String::from)
}

/// The rule that a word is part of, or the variant that it extends.
fn about_whole(file: &Analysis, nodes: &[&Node], offset: usize) -> Option<String> {
    if nodes[0].kind == Kind::extends {
        let parent = file.checked.documents.iter().rev().nth(1)?;
        let about = parent.statements.iter().map(|line| &line.head).filter(|head| head.kind == Kind::about);
        return Some(about.map(Node::text).collect::<Vec<_>>().join("\n"));
    }
    let head = &file.document()?.statements.iter().rfind(|line| line.head.span.range.start <= offset)?.head;
    let name = own_name(head).filter(|_| [Kind::named_rule, Kind::named_move].contains(&head.kind))?;
    in_english(file, &name_of(name))
}

fn in_english(file: &Analysis, name: &str) -> Option<String> {
    let game = file.checked.definition.as_ref()?;
    let english = english::english(game, game.rules.iter().find(|rule| rule.name == name)?);
    Some(format!("rule {name}: {}", english.as_deref().unwrap_or("An option has switched it off.")))
}

pub fn about_symbol(file: &Analysis, symbol: &Symbol) -> Option<String> {
    let english = (symbol.declared_by == Kind::named_rule).then(|| in_english(file, &symbol.name));
    if let Some(english) = english.flatten() {
        return Some(english);
    }
    let declaration = &symbol.declarations(file).pop()?.0.head;
    let sets = statements(file, Kind::set).map(|statement| &statement.head).filter(|set| {
        symbol.declared_by == Kind::option
            && set.find(Kind::name).is_some_and(|name| name_of(name) == symbol.name)
    });
    let lines = std::iter::once(declaration).chain(sets).map(|line| {
        let (source, range) = (&line.span.source, &line.span.range);
        let comment = source.text[range.end..].lines().next().unwrap_or_default();
        let elsewhere =
            if file.holds(&line.span) { String::new() } else { format!("   (in {})", source.name) };
        format!("{}{}{elsewhere}", line.text(), comment.trim_end())
    });
    let mut lines: Vec<_> = lines.collect();
    // The line that gives the value in force comes first.
    lines.reverse();
    Some(lines.join("\n"))
}
