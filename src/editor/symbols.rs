//! The names that a file declares and uses, and the way from a use to its declaration.

use super::Analysis;
use crate::{
    diagnostic::source::Span,
    lang::syntax::{Kind, Node, Statement},
};

/// The nodes at a place, from its statement down to its word. A place just after a word counts.
pub fn nodes_at(file: &Analysis, offset: usize) -> Vec<&Node> {
    let covers = |node: &&Node| (node.span.range.start..=node.span.range.end).contains(&offset);
    let statements = file.document().into_iter().flat_map(|document| &document.statements);
    let line =
        statements.flat_map(|statement| std::iter::once(&statement.head).chain(&statement.body)).find(covers);
    std::iter::successors(line, |node| node.children.iter().rfind(covers)).collect()
}

/// A name, with the kind of statement that declares it.
pub struct Symbol {
    pub declared_by: Kind,
    pub name: String,
}

impl Symbol {
    pub fn at(nodes: &[&Node]) -> Option<Self> {
        let [.., parent, word] = nodes else { return None };
        let declared_by = match (word.kind, parent.kind) {
            (Kind::option_use, _) | (Kind::name, Kind::option | Kind::set) => Kind::option,
            (Kind::name, Kind::counter | Kind::counter_use) => Kind::counter,
            (Kind::name, Kind::mark | Kind::qualifier | Kind::action) => Kind::mark,
            (Kind::name, _) => Kind::named_rule,
            _ => return None,
        };
        Some(Self { declared_by, name: name_of(word) })
    }

    /// The statements that declare it, the eldest file's first. A rule has several if it is replaced.
    pub fn declarations<'a>(&self, file: &'a Analysis) -> Vec<(&'a Statement, &'a Node)> {
        declared(file, self.declared_by).filter(|(_, name)| name_of(name) == self.name).collect()
    }
}

pub fn name_of(word: &Node) -> String {
    word.text().trim_start_matches('$').to_lowercase()
}

pub fn statements(file: &Analysis, kind: Kind) -> impl Iterator<Item = &Statement> {
    let all = file.checked.documents.iter().flat_map(|document| &document.statements);
    all.filter(move |statement| statement.head.kind == kind)
}

/// The statements of one kind in the file and its parents, each with its name.
pub fn declared(file: &Analysis, kind: Kind) -> impl Iterator<Item = (&Statement, &Node)> {
    statements(file, kind).filter_map(|statement| Some((statement, statement.head.find(Kind::name)?)))
}

impl Analysis {
    /// Where the name at `offset` is declared, in this file or a parent.
    pub fn definition(&self, offset: usize) -> Option<Span> {
        let nodes = nodes_at(self, offset);
        if nodes.first()?.kind == Kind::extends {
            let parent = self.checked.documents.iter().rev().nth(1)?;
            return Some(parent.source.span(0..0));
        }
        let mut declarations = Symbol::at(&nodes)?.declarations(self);
        // From a rule that replaces another, the way leads on to the one replaced.
        if declarations.len() > 1 {
            declarations.pop_if(|(_, name)| std::ptr::eq(*name, nodes[nodes.len() - 1]));
        }
        Some(declarations.last()?.1.span.clone())
    }
}
