//! `use`: rules taken by name from the standard library or from another file.

use std::sync::Arc;

use super::{
    read::{self, word},
    reports::unknown_name,
    syntax::{self, Document, Kind, Node},
    tree::{Import, Line, Phrase, Statement},
};
use crate::diagnostic::{Diagnostic, source::Span};

/// A file that `use` lines take rules from, after the places of those lines.
pub type Library = (Vec<Span>, Document);

/// Puts each rule that is used in the place of its `use`. The options, definitions, marks and counters
/// that it speaks of come along, unless the game has its own of that name.
pub fn expand<'a>(
    files: Vec<Vec<Line<'a>>>,
    libraries: &'a [Library],
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Vec<Line<'a>>> {
    let mut known: Vec<_> = files.iter().flatten().filter_map(|line| declared(line.syntax)).collect();
    let mut expand_line = |line: Line<'a>| {
        let Statement::Use(imports) = line.statement else { return vec![line] };
        let is_here = |place: &Span| place.same_file(&line.span) && place.range == line.span.range;
        let Some((_, library)) = libraries.iter().find(|(places, _)| places.iter().any(is_here)) else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        for import in imports {
            match take(import, library) {
                Ok(taken) => {
                    let needed = needs(taken.syntax, library, &mut known);
                    lines.extend(needed.into_iter().chain([Line { replaces: line.replaces, ..taken }]));
                }
                Err(error) => diagnostics.push(error),
            }
        }
        lines
    };
    files.into_iter().map(|file| file.into_iter().flat_map(&mut expand_line).collect()).collect()
}

fn name(statement: &syntax::Statement) -> Option<String> {
    statement.head.find(Kind::name).map(|name| *word(name).value)
}

/// The name that a line declares for rules to speak of, with `$` for a value or a phase.
fn declared(statement: &syntax::Statement) -> Option<String> {
    let kind = statement.head.kind;
    let is_value = [Kind::option, Kind::define, Kind::phase].contains(&kind);
    let name = name(statement).filter(|_| is_value || [Kind::mark, Kind::counter].contains(&kind))?;
    Some(if is_value { format!("${name}") } else { name })
}

fn take<'a>(import: Phrase<Import>, library: &'a Document) -> Result<Line<'a>, Diagnostic> {
    let Import { name: wanted, alias, before } = *import.value;
    let kinds = [Kind::named_rule, Kind::named_move, Kind::define, Kind::phase];
    let offered = || library.statements.iter().filter(|statement| kinds.contains(&statement.head.kind));
    let found = offered().find(|statement| name(statement).as_ref() == Some(&wanted));
    let mut line = found.and_then(|statement| read::line(statement).ok()).ok_or_else(|| {
        let error = unknown_name(&wanted.span, "rule", &offered().filter_map(name).collect::<Vec<_>>());
        let (help, name) =
            (error.advice().unwrap_or_default(), library.source.name.trim_end_matches(".rules"));
        let hint = format!("{help} `sow show {name}` prints them");
        if library.source.path.is_none() { error.help(hint) } else { error }
    })?;
    if let Statement::Rule(rule) = &mut line.statement {
        (rule.name, rule.before) = (alias.unwrap_or(wanted), before);
    } else if let Statement::Define((name, _)) = &mut line.statement {
        *name = alias.unwrap_or(wanted);
    }
    Ok(Line { span: import.span, ..line })
}

/// The library's declarations that a statement speaks of, directly or not, and that are not yet `known`.
fn needs<'a>(
    statement: &'a syntax::Statement,
    library: &'a Document,
    known: &mut Vec<String>,
) -> Vec<Line<'a>> {
    known.extend(declared(statement));
    let (mut needed, mut waiting) = (Vec::new(), vec![statement]);
    while let Some(user) = waiting.pop() {
        for name in
            std::iter::once(&user.head).chain(&user.body).flat_map(Node::descendants).filter_map(mention)
        {
            let declaration = library.statements.iter().find(|other| declared(other).as_ref() == Some(&name));
            if let Some(declaration) = declaration.filter(|_| !known.contains(&name)) {
                known.push(name);
                waiting.push(declaration);
                needed.extend(read::line(declaration).ok().map(|line| Line { replaces: false, ..line }));
            }
        }
    }
    needed
}

/// The name that a node speaks of, as [`declared`] gives it.
fn mention(node: &Node) -> Option<String> {
    let named = || node.find(Kind::name).map(|name| *word(name).value);
    match node.kind {
        Kind::option_use => Some(format!("${}", *word(node))),
        Kind::during => Some(format!("${}", named()?)),
        Kind::counter_use | Kind::qualifier | Kind::action => named(),
        _ => None,
    }
}

/// Points a diagnostic that lies in a library at the `use` that brought its rule in.
pub fn trace(diagnostic: Diagnostic, documents: &[Document], libraries: &[Library]) -> Diagnostic {
    let import = diagnostic.labels().first().and_then(|label| {
        let (places, library) =
            libraries.iter().find(|(_, it)| Arc::ptr_eq(&it.source, &label.span.source))?;
        let rule =
            library.statements.iter().rfind(|it| it.head.span.range.start <= label.span.range.start)?;
        let heads = documents.iter().flat_map(|document| &document.statements).map(|line| &line.head);
        let uses = heads.filter(|head| places.iter().any(|place| place.contains(&head.span)));
        let mut names = uses.flat_map(|head| &head.children).filter_map(|import| import.find(Kind::name));
        names.find(|wanted| Some(*word(wanted).value) == name(rule))
    });
    match import {
        Some(import) => diagnostic.label(&import.span, "in the rule that is used here"),
        None => diagnostic,
    }
}
