//! Syntax to the typed tree. Each alternative of the grammar has an arm of its own, and one that has
//! none is an error, never some other construct.

mod actions;
mod expressions;
mod statements;

pub use statements::line;

use super::tree::{Line, Phrase, Word};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::syntax::{Document, Kind, Node},
};

/// The error is the place of a phrase that the grammar has and the reader lacks.
type Reading<T> = Result<T, Span>;

pub fn lines<'a>(document: &'a Document, diagnostics: &mut Vec<Diagnostic>) -> Vec<Line<'a>> {
    let mut refuse = |span: Span| {
        let error = Diagnostic::error(Code::Syntax, "this phrase has no meaning yet");
        diagnostics
            .push(error.label(&span, "cannot be read").help("this is a fault in sow: please report it"));
    };
    document.statements.iter().filter_map(|line| self::line(line).map_err(&mut refuse).ok()).collect()
}

trait Read: Sized {
    /// The kinds of node that it is read from.
    const KINDS: &[Kind];

    fn read(node: &Node) -> Reading<Phrase<Self>>;
}

impl Node {
    fn kinds(&self) -> Vec<Kind> {
        self.children.iter().map(|child| child.kind).collect()
    }

    fn phrase<T>(&self, value: T) -> Phrase<T> {
        Phrase { value: Box::new(value), span: self.span.clone() }
    }

    fn unread<T>(&self) -> Reading<T> {
        Err(self.span.clone())
    }

    fn child(&self, kind: Kind) -> Reading<&Node> {
        self.find(kind).ok_or_else(|| self.span.clone())
    }

    /// All the children that are a `T`.
    fn each<T: Read>(&self) -> Reading<Vec<Phrase<T>>> {
        self.children.iter().filter(|child| T::KINDS.contains(&child.kind)).map(T::read).collect()
    }

    fn maybe_nth<T: Read>(&self, nth: usize) -> Reading<Option<Phrase<T>>> {
        self.children.iter().filter(|child| T::KINDS.contains(&child.kind)).nth(nth).map(T::read).transpose()
    }

    fn maybe<T: Read>(&self) -> Reading<Option<Phrase<T>>> {
        self.maybe_nth(0)
    }

    fn first<T: Read>(&self) -> Reading<Phrase<T>> {
        self.maybe()?.ok_or_else(|| self.span.clone())
    }

    fn second<T: Read>(&self) -> Reading<Phrase<T>> {
        self.maybe_nth(1)?.ok_or_else(|| self.span.clone())
    }

    /// The `T` inside an optional part, such as the condition of an `if`.
    fn inside<T: Read>(&self, part: Kind) -> Reading<Option<Phrase<T>>> {
        self.find(part).map(Node::first).transpose()
    }

    /// Whether it has the words `each player` or `either player`, by their first.
    fn speaks_of(&self, word: Kind) -> bool {
        self.descendants().iter().any(|part| part.kind == Kind::person && part.has(word))
    }

    fn name(&self) -> Reading<Word> {
        Ok(word(self.child(Kind::name)?))
    }
}

pub fn word(node: &Node) -> Word {
    node.phrase(match node.kind {
        Kind::name | Kind::option_use => node.text().trim_start_matches('$').to_lowercase(),
        Kind::text => node.text().trim_matches(['"', '“', '”', '„']).to_owned(),
        _ => node.text().to_owned(),
    })
}
