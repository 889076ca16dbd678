//! `define` and `phase`. A name stands for its words, which are resolved afresh wherever it is used.

use super::Resolver;
use crate::{
    diagnostic::{Code, Diagnostic},
    lang::{
        merge::lines,
        syntax::Kind,
        tree::{self, Meaning, Word},
    },
    limits,
    rules::Term,
};

impl<'a> Resolver<'a> {
    /// Refuses a name that is given twice, to definitions or to one and an option.
    pub(super) fn check_definitions(&mut self) {
        let mut known: Vec<_> =
            self.options.iter().map(|option| (option.name.clone(), option.span.clone())).collect();
        for (_, (name, _)) in lines!(self.merged, Define) {
            if let Some((_, first)) = known.iter().find(|(other, _)| *other == **name) {
                let error = Diagnostic::error(Code::DuplicateName, format!("`{}` is defined twice", **name));
                let help = "give one of them another name, or begin this line with `replace`";
                self.report(error.label(&name.span, "the second time").label(first, "the first").help(help));
            }
            known.push((name.to_string(), name.span.clone()));
        }
    }

    pub(super) fn meaning(&self, name: &Word) -> Option<&'a Meaning> {
        lines!(self.merged, Define)
            .find(|(_, (known, _))| known.value == name.value)
            .map(|(_, (_, meaning))| meaning)
    }

    /// The meaning of a name that stands alone as a number, through any names that only stand for another.
    pub(super) fn meaning_of(&self, number: &tree::Number) -> Option<&'a Meaning> {
        let tree::Number::Named(name) = number else { return None };
        let aliases = std::iter::successors(self.meaning(name), |meaning| {
            let Meaning::Number(number) = meaning else { return None };
            if let tree::Number::Named(other) = &**number { self.meaning(other) } else { None }
        });
        aliases.take(limits::DEFINITIONS).last()
    }

    /// Resolves what a defined name stands for. `resolve` gives `None` if that is not what is `wanted`.
    pub(super) fn expand<T>(
        &mut self,
        name: &Word,
        wanted: &str,
        resolve: impl Fn(&mut Self, &'a Meaning) -> Option<T>,
    ) -> Option<T> {
        let (depth, mut name) = (self.expanding.len(), name.clone());
        let value = loop {
            let Some(meaning) = self.meaning(&name) else {
                break self.option(&name).and_then(|_| self.misused(&name, "an option", wanted));
            };
            if !self.may_expand(&name) {
                break None;
            }
            self.expanding.push(name.clone());
            match (resolve(self, meaning), meaning) {
                (None, Meaning::Number(number)) if let tree::Number::Named(other) = &**number => {
                    name = other.clone()
                }
                (None, _) => {
                    self.expanding.pop();
                    break self.misused(&name, meaning.words(), wanted);
                }
                (value, _) => break value,
            }
        };
        self.expanding.truncate(depth);
        value
    }

    /// Keeps what a name has come to, for the rule sheet.
    pub(super) fn note_term(&mut self, name: &Word, term: Term) {
        let is_phase = lines!(self.merged, Define)
            .any(|(line, (known, _))| known.value == name.value && line.syntax.head.kind == Kind::phase);
        let term = match term {
            Term::Test(condition) if is_phase => Term::Phase(condition),
            Term::Houses(_) | Term::Test(_) | Term::Phase(_) => term,
        };
        let named = (name.to_string(), term);
        if !self.terms.contains(&named) {
            self.terms.push(named);
        }
    }

    fn may_expand(&mut self, name: &Word) -> bool {
        self.expansions += 1;
        let (message, help) = if self.expanding.iter().any(|outer| outer.value == name.value) {
            (
                format!("`{}` is defined by means of itself", **name),
                "a definition can use others, but not in a circle",
            )
        } else if self.expanding.len() == limits::DEFINITIONS || self.expansions == limits::EXPANSIONS {
            let message = format!(
                "definitions may stand {} deep, and be used {} times in all",
                limits::DEFINITIONS,
                limits::EXPANSIONS
            );
            (message, "write some of them out")
        } else {
            return self.expansions < limits::EXPANSIONS;
        };
        self.report(Diagnostic::error(Code::Limit, message).label(&name.span, "here").help(help));
        false
    }

    fn misused<T>(&mut self, name: &Word, is: &str, wanted: &str) -> Option<T> {
        let error =
            Diagnostic::error(Code::OptionValue, format!("`{}` is {is}, not {wanted}", name.span.text()));
        self.report(
            error.label(&name.span, format!("this must be {wanted}")).help("see what the name was given to"),
        );
        None
    }
}

impl Meaning {
    fn words(&self) -> &'static str {
        match self {
            Meaning::Number(_) => "a number",
            Meaning::Counts(_) => "a test of a number",
            Meaning::Houses(_) => "some houses",
            Meaning::Condition(_) | Meaning::Opening(_) => "a condition",
            Meaning::Actions(_) => "some actions",
        }
    }
}
