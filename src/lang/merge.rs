//! Lays each file over its parent: `replace` and `drop` take lines out, the rest add to them.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{
    MOST_DIAGNOSTICS,
    reports::unknown_name,
    tree::{self, Line, Statement, Word},
};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::syntax::Kind,
    rules::Rule,
};

#[derive(Default)]
pub struct Merged<'a> {
    /// Those in force, in order.
    pub lines: Vec<&'a Line<'a>>,
    /// Inherited lines that are no longer in force, each after the line that took it out.
    pub removed: Vec<[&'a Line<'a>; 2]>,
}

/// The lines in force of one kind of [`Statement`], each with what it says.
macro_rules! lines {
    ($merged:expr, $kind:ident) => {
        $merged.lines.iter().filter_map(|&line| {
            let $crate::lang::tree::Statement::$kind(said) = &line.statement else { return None };
            Some((line, said))
        })
    };
}
pub(super) use lines;

/// Places that a [`Definition`](crate::rules::Definition) does not keep, for diagnostics to point at.
pub struct Origins {
    pub start: Option<Span>,
    /// Each `set` line, after the name of its option.
    pub sets: Vec<(String, Span)>,
    /// Each rule that was taken out, after the words that did it and whether they were a `drop`.
    pub removed: Vec<(Span, bool, Rule)>,
}

impl Origins {
    pub fn set_line(&self, option: &str) -> Option<&Span> {
        self.sets.iter().rev().find(|(name, _)| name == option).map(|(_, line)| line)
    }

    /// Points as well at the lines that took out a rule of the kind that is now missed.
    pub fn blame(&self, diagnostic: Diagnostic, is_missed: impl Fn(&Rule) -> bool) -> Diagnostic {
        // A replacement that is pointed at already needs no second label.
        let is_shown =
            |line: &Span| diagnostic.details().labels.iter().any(|label| label.span.same_file(line));
        let missed = self
            .removed
            .iter()
            .filter(|(line, is_drop, rule)| is_missed(rule) && (*is_drop || !is_shown(line)));
        let lines: Vec<_> = missed.map(|(line, ..)| line).collect();
        lines.iter().fold(diagnostic, |diagnostic, line| {
            diagnostic.label(line, "the rule for that is taken out here")
        })
    }
}

/// `files` has the eldest first. Where some line could not be read, what a `replace` misses may be on it.
pub fn merge<'a>(
    files: &'a [Vec<Line<'a>>],
    has_gaps: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Merged<'a> {
    let mut merged = Merged::default();
    for file in files {
        let has_parent = !merged.lines.is_empty();
        for line in file {
            if diagnostics.len() > MOST_DIAGNOSTICS {
                break;
            }
            let outcome = merged.add(line, has_parent);
            diagnostics.extend(outcome.err().filter(|_| !has_gaps || !line.replaces));
        }
    }
    merged
}

impl<'a> Merged<'a> {
    fn add(&mut self, line: &'a Line<'a>, has_parent: bool) -> Result<(), Diagnostic> {
        let (kind, replaces) = (line.syntax.head.kind, line.replaces);
        if let Statement::Rule(rule) = &line.statement {
            return self.add_rule(line, rule);
        } else if let (Statement::Define((name, _)), true) = (&line.statement, replaces) {
            let is_old = |old: &&Line| matches!(&old.statement, Statement::Define((other, _)) if other.value == name.value);
            let known: Vec<_> = lines!(self, Define).map(|(_, (name, _))| name.to_string()).collect();
            let old = self
                .lines
                .iter()
                .position(is_old)
                .ok_or_else(|| unknown_name(&name.span, "definition", &known));
            self.lines.push(line);
            return old.map(|at| self.removed.push([line, self.lines.remove(at)]));
        } else if let Statement::DropRule(name) = &line.statement {
            return self.find_rule(name).map(|at| self.removed.push([line, self.lines.remove(at)]));
        } else if let Statement::Drop(word, kind) = &line.statement {
            return self.take_out(*kind, word, line);
        }
        self.lines.push(line);
        // A limit is a safeguard more than a rule, so a child may simply give its own.
        if replaces || kind == Kind::relay_limit {
            let outcome = self.take_out(kind, line.syntax.head.children[0].text(), line);
            // A parent may leave a setting to its default, and that can be replaced too.
            return outcome.or_else(|error| if has_parent || !replaces { Ok(()) } else { Err(error) });
        }
        Ok(())
    }

    /// Removes the inherited settings of one kind.
    fn take_out(&mut self, kind: Kind, word: &str, by: &'a Line<'a>) -> Result<(), Diagnostic> {
        let before = self.removed.len();
        let gone =
            self.lines.extract_if(.., |old| old.syntax.head.kind == kind && !old.span.same_file(&by.span));
        self.removed.extend(gone.map(|old| [by, old]));
        if self.removed.len() > before {
            return Ok(());
        }
        let message = format!("there is no inherited `{}` line to take out", word.to_lowercase());
        let error = Diagnostic::error(Code::UnknownName, message).label(&by.span, "nothing to take out");
        Err(error.help("`sow show VARIANT` prints the lines that a parent has"))
    }

    /// The names of the rules, each with the place of its line.
    fn rules(&self) -> impl Iterator<Item = (usize, &'a Word)> {
        self.lines.iter().enumerate().filter_map(|(at, line)| {
            let Statement::Rule(rule) = &line.statement else { return None };
            Some((at, &rule.name))
        })
    }

    fn find_rule(&self, name: &Word) -> Result<usize, Diagnostic> {
        let found = self.rules().find(|(_, other)| other.value == name.value).map(|(at, _)| at);
        let known = || self.rules().map(|(_, name)| name.to_string()).collect::<Vec<_>>();
        found.ok_or_else(|| unknown_name(&name.span, "rule", &known()))
    }

    fn add_rule(&mut self, line: &'a Line<'a>, rule: &tree::Rule) -> Result<(), Diagnostic> {
        let (mut place, mut outcome) = (self.lines.len(), Ok(()));
        let namesake = self.rules().find(|(_, other)| other.value == rule.name.value);
        match (namesake, line.replaces) {
            (Some((old, _)), true) => {
                self.removed.push([line, self.lines.remove(old)]);
                place = old;
            }
            (Some((_, old)), false) => {
                let message = format!("there are two rules called `{}`", rule.name.span.text());
                let error = Diagnostic::error(Code::DuplicateName, message);
                let error = error.label(&rule.name.span, "the second").label(&old.span, "the first");
                let help =
                    "give this one another name, or write `replace rule` if it takes the other's place";
                outcome = Err(error.help(help));
            }
            (None, true) => outcome = self.find_rule(&rule.name).map(drop),
            (None, false) => {}
        }
        match rule.before.as_ref().map(|other| self.find_rule(other)) {
            Some(Ok(other)) => place = other,
            Some(Err(error)) => outcome = outcome.and(Err(error)),
            None => {}
        }
        self.lines.insert(place, line);
        outcome
    }
}
