//! The names that a file declares and uses, and the way from a use to its declaration.

use super::Analysis;
use crate::{
    diagnostic::source::Span,
    lang::syntax::{Document, Kind, Node, Statement},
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
            (Kind::option_use, _) | (Kind::name, Kind::option | Kind::set | Kind::define) => Kind::option,
            (Kind::name, Kind::phase | Kind::during) => Kind::phase,
            (Kind::name, Kind::answers | Kind::clause) => return None,
            (Kind::name, Kind::counter | Kind::counter_use) => Kind::counter,
            (Kind::name, Kind::mark | Kind::qualifier | Kind::action) => Kind::mark,
            (Kind::name, _) => Kind::named_rule,
            _ => return None,
        };
        Some(Self { declared_by, name: name_of(word) })
    }

    /// The statements that declare it, the eldest file's first. A rule has several if it is replaced.
    pub fn declarations<'a>(&self, file: &'a Analysis) -> Vec<(&'a Statement, &'a Node)> {
        let is_this = |(_, name): &(&Statement, &Node)| name_of(name) == self.name;
        let own: Vec<_> = declared(file, self.declared_by).filter(is_this).collect();
        let is_taken = own.iter().all(|(statement, _)| statement.head.kind == Kind::using);
        let offered = declared_in(&file.checked.libraries, self.declared_by).filter(|_| is_taken);
        offered.filter(is_this).chain(own).collect()
    }
}

pub fn name_of(word: &Node) -> String {
    word.text().trim_start_matches('$').to_lowercase()
}

pub fn statements(file: &Analysis, kind: Kind) -> impl Iterator<Item = &Statement> {
    let all = file.checked.documents.iter().flat_map(|document| &document.statements);
    all.filter(move |statement| statement.head.kind == kind)
}

/// The names of one kind that the file and its parents declare, each with its statement.
pub fn declared(file: &Analysis, kind: Kind) -> impl Iterator<Item = (&Statement, &Node)> {
    declared_in(&file.checked.documents, kind)
}

pub fn declared_in(documents: &[Document], kind: Kind) -> impl Iterator<Item = (&Statement, &Node)> {
    let alike = match kind {
        Kind::option => vec![kind, Kind::define, Kind::phase],
        Kind::named_rule => vec![kind, Kind::named_move, Kind::using],
        _ => vec![kind],
    };
    let all = documents.iter().flat_map(|document| &document.statements);
    all.filter(move |statement| alike.contains(&statement.head.kind)).flat_map(|statement| {
        let imports = statement.head.children.iter().filter(|child| child.kind == Kind::import);
        let names = imports.chain([&statement.head]).filter_map(own_name);
        names.map(move |name| (statement, name))
    })
}

/// The name that a statement declares, or that `use` gives to a rule.
pub fn own_name(node: &Node) -> Option<&Node> {
    node.children.iter().rfind(|child| child.kind == Kind::name)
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
