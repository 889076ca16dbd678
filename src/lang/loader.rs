//! Follows `extends` from a file to its parents.

use std::{path::Path, sync::Arc};

use super::Files;
use super::imports::Library;
use crate::{
    diagnostic::{
        Code, Diagnostic, likeliest, nearest, or_list,
        source::{Source, Span, Used, printable},
    },
    lang::{
        catalogue,
        syntax::{self, Document, Kind, Node},
    },
    limits,
};

/// Why a name leads to no variant. `neighbours` are the names of the files that it might have meant.
pub fn unknown_variant(name: &str, neighbours: &[String]) -> Diagnostic {
    let (shown, namesakes) = (printable(name), catalogue::meant_by(name));
    let quoted: Vec<_> = namesakes.iter().map(|own| format!("`{own}`")).collect();
    match &quoted[..] {
        [] => misspelt(name, neighbours),
        [own] => Diagnostic::error(Code::UnknownVariant, format!("`{shown}` is another name of {own}"))
            .help(format!("`extends` takes a variant's own name: did you mean {own}?")),
        _ => Diagnostic::error(Code::UnknownVariant, format!("`{shown}` could be {}", or_list(&quoted)))
            .help("name one of them; `sow describe NAME` gives the rules of each"),
    }
}

fn misspelt(name: &str, neighbours: &[String]) -> Diagnostic {
    let beside = neighbours.iter().filter_map(|file| Some(file.strip_suffix(".rules")?.to_owned()));
    let known: Vec<String> = catalogue::names().into_iter().chain(beside).collect();
    let error =
        Diagnostic::error(Code::UnknownVariant, format!("there is no variant called `{}`", printable(name)));
    error.help(match likeliest(name.trim_end_matches(".rules"), &known) {
        Some(meant) => format!("did you mean `{}`?", printable(meant)),
        None => "`sow list` shows the built-in variants; any other is a .rules file".to_owned(),
    })
}

/// The file and its parents, the eldest first, and whether they could all be found.
pub fn load(
    source: &Arc<Source>,
    files: &dyn Files,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Vec<Document>, bool) {
    let mut documents: Vec<Document> = Vec::new();
    let mut links: Vec<Span> = Vec::new();
    let mut next = Arc::clone(source);
    let outcome = loop {
        if let Err(error) = refuse_outright(&next) {
            break Err(error);
        }
        let document = syntax::parse(&next, diagnostics);
        let mut lines =
            document.statements.iter().map(|line| &line.head).filter(|head| head.kind == Kind::extends);
        let link = lines.next().and_then(|line| line.children.last()).cloned();
        if let (Some(first), Some(second)) = (&link, lines.next()) {
            let error = Diagnostic::error(Code::Contradiction, "a file can extend only one variant");
            let error = error.label(&second.span, "a second parent").label(&first.span, "the first");
            diagnostics.push(error.help("keep one, and copy the rules that you want from the other"));
        }
        documents.push(document);
        let Some(link) = link else { break Ok(()) };
        links.push(link.span.clone());
        next = match next.parent.clone().map_or_else(|| linked(&next, &link, files), Ok) {
            Ok(parent) => parent,
            Err(error) => break Err(error),
        };
        if documents.iter().any(|document| is_same(&document.source, &next, files)) {
            let error = Diagnostic::error(Code::ExtendsCycle, "these files extend each other in a circle");
            let error = links.iter().fold(error, |error, link| error.label(link, "part of the circle"));
            break Err(error.help("one of them must give the whole rules, or extend a built-in variant"));
        }
        if documents.len() == limits::EXTENDS {
            let message = format!("more than the limit of {} files extend one another", limits::EXTENDS);
            let error = Diagnostic::error(Code::Limit, message).label(&links[0], "the chain begins here");
            break Err(error.help("merge some of them"));
        }
    };
    documents.reverse();
    let is_whole = outcome.is_ok();
    diagnostics.extend(outcome.err());
    (documents, is_whole)
}

/// The sources of [`load`], each with those that it uses, for a file that is known to be sound.
pub fn chain_of(source: &Arc<Source>, files: &dyn Files) -> Vec<(Arc<Source>, Used)> {
    let with_used = |document: &Document| {
        let used = uses(document, files).filter_map(|(_, link, source)| Some((link, source.ok()?)));
        (Arc::clone(&document.source), used.collect())
    };
    load(source, files, &mut Vec::new()).0.iter().map(with_used).collect()
}

/// Each `use` line, the name that it gives its file, and that file.
fn uses<'a>(
    document: &'a Document,
    files: &'a dyn Files,
) -> impl Iterator<Item = (&'a Node, String, Result<Arc<Source>, Diagnostic>)> {
    let heads = document.statements.iter().map(|statement| &statement.head);
    heads.filter(|head| head.kind == Kind::using).map(|line| {
        let link = line.children.last().filter(|link| link.kind != Kind::import);
        let name = link.map(|link| super::read::word(link).to_string()).unwrap_or_default();
        let source = match (document.source.used.get(&name), link) {
            (Some(carried), _) => Ok(Arc::clone(carried)),
            (None, Some(link)) => linked(&document.source, link, files),
            (None, None) => Ok(catalogue::standard()),
        };
        (line, name, source)
    })
}

fn refuse_outright(source: &Arc<Source>) -> Result<(), Diagnostic> {
    let name = &source.name;
    if source.text.len() > 3 * limits::FILE_BYTES {
        let message = format!("{name} is larger than the limit of {} KiB", limits::FILE_BYTES / 1024);
        return Err(Diagnostic::error(Code::Limit, message)
            .in_file(name)
            .help("check that this is a rules file"));
    }
    if syntax::pieces(&source.text).is_empty() {
        let error = Diagnostic::error(Code::EmptyFile, format!("{name} is empty: it has no rules in it"));
        return Err(error.in_file(name).help("`sow new NAME` writes a working file to start from"));
    }
    Ok(())
}

/// The files that these take rules from.
pub fn libraries(
    documents: &[Document],
    files: &dyn Files,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Library> {
    let mut libraries: Vec<Library> = Vec::new();
    for (line, _, source) in documents.iter().flat_map(|document| uses(document, files)) {
        match source.and_then(|source| refuse_outright(&source).map(|()| source)) {
            Ok(source) => {
                match libraries.iter_mut().find(|(_, known)| is_same(&known.source, &source, files)) {
                    Some((lines, _)) => lines.push(line.span.clone()),
                    None => libraries.push((vec![line.span.clone()], syntax::parse(&source, diagnostics))),
                }
            }
            Err(error) => diagnostics.push(error),
        }
    }
    libraries
}

/// A file beside the child wins over a built-in, so that a new built-in never changes a user's game.
fn linked(child: &Arc<Source>, link: &Node, files: &dyn Files) -> Result<Arc<Source>, Diagnostic> {
    let name = &**super::read::word(link);
    let folder = child.path.as_deref().and_then(Path::parent);
    let file = if name.ends_with(".rules") { name.to_owned() } else { format!("{name}.rules") };
    let beside = folder.map(|folder| folder.join(file)).filter(|path| files.has(path));
    let built_in = catalogue::source(name.trim_end_matches(".rules")).filter(|_| !name.contains(['/', '\\']));
    let is_child = |path| child.path.as_ref().is_some_and(|own| files.identity(own) == files.identity(path));
    let found = match (&beside, built_in) {
        (Some(path), Some(built_in)) if is_child(path) => Ok(built_in),
        (Some(path), _) => files.read(path),
        (None, Some(built_in)) => Ok(built_in),
        (None, None) => Err(unknown_variant(name, &folder.map(|it| files.list(it)).unwrap_or_default())),
    };
    found.map_err(|error| {
        let mut meant: Vec<_> = catalogue::meant_by(name).into_iter().map(str::to_owned).collect();
        if meant.is_empty() {
            meant.extend(nearest(name, catalogue::names()));
        }
        meant
            .into_iter()
            .fold(error.label(&link.span, "named here"), |error, meant| error.fix(&link.span, meant))
    })
}

fn is_same(one: &Source, other: &Source, files: &dyn Files) -> bool {
    match (&one.path, &other.path) {
        (Some(one), Some(other)) => files.identity(one) == files.identity(other),
        (None, None) => one.name == other.name && one.text == other.text,
        _ => false,
    }
}
