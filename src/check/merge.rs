//! Lays each file over its parent: `replace` and `drop` take statements out, the rest add to them.

use std::{collections::HashSet, ptr};

use super::{
    MOST_DIAGNOSTICS,
    reader::{name_of, unknown_name},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    rules::Rule,
    source::Span,
    syntax::{Document, Kind, Node, Statement},
};

/// The statements in force, in order.
pub struct Merged<'a> {
    pub statements: Vec<&'a Statement>,
    /// The file that was asked for.
    pub own: &'a Document,
    /// Inherited statements that are no longer in force, each after the line that took it out.
    pub removed: Vec<(&'a Node, &'a Statement)>,
}

/// Places that a [`Definition`](crate::rules::Definition) does not keep, for diagnostics to point at.
pub struct Origins {
    pub start: Option<Span>,
    /// Each `set` line, after the name of its option.
    pub sets: Vec<(String, Span)>,
    /// Each rule that was dropped or replaced, after the words that did it.
    pub removed: Vec<(Span, Rule)>,
}

impl Origins {
    pub fn set_line(&self, option: &str) -> Option<&Span> {
        self.sets.iter().rev().find(|(name, _)| name == option).map(|(_, line)| line)
    }

    /// Points as well at the lines that took out a rule of the kind that is now missed.
    pub fn blame(&self, diagnostic: Diagnostic, is_missed: impl Fn(&Rule) -> bool) -> Diagnostic {
        // A replacement that is pointed at already needs no second label.
        let is_shown = |line: &Span| {
            let mut labels = diagnostic.details().labels.iter();
            !line.text().to_lowercase().starts_with("drop") && labels.any(|label| label.span.same_file(line))
        };
        let lines: Vec<_> =
            self.removed.iter().filter(|(line, rule)| is_missed(rule) && !is_shown(line)).collect();
        lines.iter().fold(diagnostic, |diagnostic, (line, _)| {
            diagnostic.label(line, "the rule for that is taken out here")
        })
    }
}

impl<'a> Merged<'a> {
    pub fn heads(&self, kind: Kind) -> impl Iterator<Item = &'a Node> {
        self.statements.iter().map(|statement| &statement.head).filter(move |head| head.kind == kind)
    }
}

pub fn merge<'a>(documents: &'a [Document], diagnostics: &mut Vec<Diagnostic>) -> Merged<'a> {
    let mut statements: Vec<&Statement> = Vec::new();
    let mut removed = Vec::new();
    for document in documents {
        let has_parent = !statements.is_empty();
        let mut replaced = Vec::new();
        for statement in &document.statements {
            if diagnostics.len() > MOST_DIAGNOSTICS {
                break;
            }
            let head = &statement.head;
            let before = (head.kind == Kind::drop || statement.replace.is_some()).then(|| statements.clone());
            let outcome = match head.kind {
                Kind::named_rule => add_rule(&mut statements, statement),
                Kind::drop if head.has(Kind::Rule) => {
                    find_rule(&statements, head).map(|at| _ = statements.remove(at))
                }
                Kind::drop => take_out(&mut statements, setting_named(head.children[1].kind), head),
                // A limit is a safeguard more than a rule, so a child may simply give its own.
                Kind::relay_limit => {
                    _ = take_out(&mut statements, Kind::relay_limit, head);
                    statements.push(statement);
                    Ok(())
                }
                // Several `replace` lines of one kind replace the parent's lines together.
                kind if statement.replace.is_some() && !replaced.contains(&kind) => {
                    replaced.push(kind);
                    let outcome = take_out(&mut statements, kind, head);
                    statements.push(statement);
                    // A parent may leave a setting to its default, and that can be replaced too.
                    outcome.or_else(|error| if has_parent { Ok(()) } else { Err(error) })
                }
                _ => {
                    statements.push(statement);
                    Ok(())
                }
            };
            if let Some(before) = before {
                let kept: HashSet<_> = statements.iter().map(|kept| ptr::from_ref(*kept)).collect();
                let gone = before.into_iter().filter(|old| !kept.contains(&ptr::from_ref(*old)));
                removed.extend(gone.map(|old| (head, old)));
            }
            if !documents.iter().any(|document| document.has_gaps) || statement.replace.is_none() {
                diagnostics.extend(outcome.err());
            }
        }
    }
    Merged { statements, own: &documents[documents.len() - 1], removed }
}

fn setting_named(keyword: Kind) -> Kind {
    match keyword {
        Kind::Board => Kind::board,
        Kind::Start => Kind::start,
        Kind::First => Kind::first_move,
        Kind::Path => Kind::path,
        Kind::Play => Kind::play,
        Kind::Sow => Kind::sow,
        Kind::Skip => Kind::skip,
        Kind::Leave => Kind::leave,
        Kind::Score => Kind::score,
        Kind::Stake => Kind::stake,
        _ => Kind::relay_limit,
    }
}

/// Removes the inherited settings of one kind.
fn take_out(statements: &mut Vec<&Statement>, kind: Kind, by: &Node) -> Result<(), Diagnostic> {
    let before = statements.len();
    statements.retain(|old| old.head.kind != kind || old.head.span.same_file(&by.span));
    if statements.len() < before {
        return Ok(());
    }
    let word = by.children[usize::from(by.kind == Kind::drop)].text().to_lowercase();
    let error =
        Diagnostic::error(Code::UnknownName, format!("there is no inherited `{word}` line to take out"));
    Err(error
        .label(&by.span, "nothing to take out")
        .help("`sow show VARIANT` prints the lines that a parent has"))
}

fn rules<'a>(statements: &[&'a Statement]) -> impl Iterator<Item = (usize, &'a Node)> {
    let heads = statements.iter().map(|statement| &statement.head).enumerate();
    heads
        .filter(|(_, head)| head.kind == Kind::named_rule)
        .filter_map(|(at, head)| Some((at, head.find(Kind::name)?)))
}

/// Where the rule is that `user` names.
fn place_of(statements: &[&Statement], user: &Node) -> Option<usize> {
    let name = name_of(user.find(Kind::name)?);
    rules(statements).find(|(_, rule)| name_of(rule) == name).map(|(at, _)| at)
}

fn find_rule(statements: &[&Statement], user: &Node) -> Result<usize, Diagnostic> {
    let name = user.find(Kind::name).unwrap_or(user);
    place_of(statements, user).ok_or_else(|| {
        let known: Vec<_> = rules(statements).map(|(_, rule)| name_of(rule)).collect();
        unknown_name(&name.span, "rule", &known)
    })
}

fn add_rule<'a>(statements: &mut Vec<&'a Statement>, rule: &'a Statement) -> Result<(), Diagnostic> {
    let head = &rule.head;
    let mut place = statements.len();
    let mut outcome = Ok(());
    match (place_of(statements, head), &rule.replace) {
        (Some(old), Some(_)) => {
            statements.remove(old);
            place = old;
        }
        (Some(old), None) => {
            let [new, old] = [head, &statements[old].head].map(|head| head.find(Kind::name).unwrap_or(head));
            let error = Diagnostic::error(
                Code::DuplicateName,
                format!("there are two rules called `{}`", new.text()),
            );
            let error = error.label(&new.span, "the second").label(&old.span, "the first");
            outcome = Err(error
                .help("give this one another name, or write `replace rule` if it takes the other's place"));
        }
        (None, Some(_)) => outcome = find_rule(statements, head).map(drop),
        (None, None) => {}
    }
    if let Some(placing) = head.find(Kind::placing) {
        match find_rule(statements, placing) {
            Ok(other) => place = other,
            Err(error) => outcome = outcome.and(Err(error)),
        }
    }
    statements.insert(place, rule);
    outcome
}
