//! Runs pest over one statement, and keeps the result as a tree that owns its spans.

use std::ops::Range;

use pest::{
    Parser,
    error::{ErrorVariant, InputLocation},
    iterators::Pair,
};

pub use self::grammar::Rule as Kind;
use super::words::tokens;
use crate::{diagnostic::source::Span, limits};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/rules.pest"]
    #[grammar = "../grammar/words.pest"]
    pub struct Grammar;
}

/// A part of a statement. Keywords are nodes too, with capitalised kinds.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    pub children: Vec<Node>,
}

impl Node {
    pub fn text(&self) -> &str {
        self.span.text()
    }

    pub fn find(&self, kind: Kind) -> Option<&Node> {
        self.all(kind).next()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.find(kind).is_some()
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    /// The kind of the first child, which for most nodes says which form this is.
    pub fn form(&self) -> Kind {
        self.children.first().map_or(self.kind, |child| child.kind)
    }

    /// This node and everything below it, in the order of the text.
    pub fn descendants(&self) -> Vec<&Node> {
        std::iter::once(self).chain(self.children.iter().flat_map(Node::descendants)).collect()
    }
}

#[derive(Debug)]
pub enum Failure {
    /// Reading stopped at this byte of the text that was parsed, wanting one of these.
    At(usize, Vec<Kind>),
    TooLong,
    TooDeep,
}

/// Words put in place of stretches of a statement: in order, not overlapping, counted from its start.
pub type Edits = [(Range<usize>, &'static str)];

/// Parses a statement, as written or as edited. Spans refer to the text as written either way.
pub fn parse(kind: Kind, span: &Span, edits: Option<&Edits>) -> Result<Node, Failure> {
    if span.range.len() > limits::STATEMENT_BYTES {
        return Err(Failure::TooLong);
    }
    let edits = edits.unwrap_or_default();
    let mut text = span.text().to_owned();
    for (range, word) in edits.iter().rev() {
        text.replace_range(range.clone(), word);
    }
    if is_too_deep(&text) {
        return Err(Failure::TooDeep);
    }
    match grammar::Grammar::parse(kind, &text) {
        Ok(mut pairs) => pairs.next().and_then(|pair| tree(pair, span, edits, 0)).ok_or(Failure::TooDeep),
        Err(error) => match (error.variant, error.location) {
            (ErrorVariant::ParsingError { positives, .. }, InputLocation::Pos(at)) => {
                Err(Failure::At(as_written(at, edits), positives))
            }
            _ => Err(Failure::TooDeep),
        },
    }
}

/// Brackets and `where` multiply the parser's backtracking, so they are counted first. pest's own call
/// limit is global, and would also bind the parsers of a program that uses this library.
fn is_too_deep(text: &str) -> bool {
    let marks = tokens(text).into_iter().map(|token| &text[token]);
    // The times that `where` stands in each open bracket.
    let mut open = vec![0];
    marks.into_iter().any(|mark| {
        let top = open.len() - 1;
        match mark.to_lowercase().as_str() {
            "(" => open.push(0),
            ")" => open.truncate(top.max(1)),
            "where" => open[top] += 1,
            "{" | "then" | "if" => open[0] = 0,
            _ => {}
        }
        3 * open.len() > limits::NESTING || open.iter().sum::<usize>() > limits::WHERES
    })
}

fn tree(pair: Pair<Kind>, line: &Span, edits: &Edits, depth: usize) -> Option<Node> {
    if depth > limits::NESTING {
        return None;
    }
    let (kind, found) = (pair.as_rule(), pair.as_span());
    let parts = pair.into_inner().filter(|part| part.as_rule() != Kind::EOI);
    let children: Vec<Node> = parts.map(|part| tree(part, line, edits, depth + 1)).collect::<Option<_>>()?;
    let place = |at| line.range.start + as_written(at, edits);
    // pest counts the blanks before an optional part that turns out not to be there.
    let start = place(found.start());
    let end = children
        .last()
        .map_or(place(found.start() + found.as_str().trim_end().len()), |last| last.span.range.end);
    Some(Node { kind, span: line.source.span(start..end.max(start)), children })
}

/// Where a byte of the edited text stands in the text as written.
fn as_written(mut at: usize, edits: &Edits) -> usize {
    for (range, word) in edits {
        if at <= range.start {
            break;
        }
        at = if at < range.start + word.len() { range.end } else { at + range.len() - word.len() };
    }
    at
}

/// The first few characters of a statement, for pointing at one too long to underline.
pub fn opening(span: &Span) -> Span {
    let shown = span.text().lines().next().unwrap_or_default().chars().take(20);
    span.source.span(span.range.start..span.range.start + shown.map(char::len_utf8).sum::<usize>())
}
