//! Marks, counters and `allow` lines.

use super::Resolver;
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{merge::lines, tree},
    limits,
    rules::*,
};

impl Resolver<'_> {
    /// Declares the marks and counters. `claimed` and `closed` are built in, and this gives how long they last.
    pub(super) fn declare(&mut self) -> [Lifetime; 2] {
        let mut built_in = [Lifetime::Round; 2];
        for (line, &tree::Declaration { ref name, lasts, is_mark, for_each_player }) in
            lines!(self.merged, Declare)
        {
            let (name, span) = (name.to_string(), name.span.clone());
            let marks = self.marks.iter().map(|mark| (&mark.name, &mark.span));
            let mut declared =
                marks.chain(self.counters.iter().map(|counter| (&counter.name, &counter.span)));
            if let Some((_, first)) = declared.find(|(other, _)| **other == name) {
                let error = Diagnostic::error(Code::DuplicateName, format!("`{name}` is declared twice"));
                let error = error.label(&span, "the second time").label(first, "the first");
                self.report(error.help("give one of them another name"));
                continue;
            }
            match name.as_str() {
                _ if !is_mark => self.counters.push(Counter { name, for_each_player, lasts, span }),
                "claimed" => built_in[0] = lasts,
                "closed" => built_in[1] = lasts,
                _ => self.marks.push(Mark { name, lasts, span }),
            }
            self.limit_declarations(is_mark, &line.span);
        }
        built_in
    }

    fn limit_declarations(&mut self, is_mark: bool, line: &Span) {
        let counters = self.counters.iter().map(|counter| counter.places(&self.board)).sum();
        let (count, limit, what) = if is_mark {
            (self.marks.len(), limits::MARKS, "marks")
        } else {
            (counters, limits::COUNTERS, "counters")
        };
        if count > limit {
            let error = Diagnostic::error(Code::Limit, format!("a game can have at most {limit} {what}"));
            self.report(error.label(line, "one too many").help("let one serve two rules"));
        }
    }

    /// Points are a counter for each player that lasts the game, and needs no declaring.
    pub(super) fn points(&mut self, whose: &tree::Phrase<tree::Player>) -> CounterUse {
        let (name, span) = ("points".to_owned(), whose.span.clone());
        match self.counters.iter().find(|counter| counter.name == name) {
            Some(counter) => {
                self.need(counter.for_each_player, &span, "the counter `points` is declared as shared")
            }
            None => {
                self.counters.push(Counter {
                    name: name.clone(),
                    for_each_player: true,
                    lasts: Lifetime::Game,
                    span,
                });
                self.limit_declarations(false, &whose.span);
            }
        }
        CounterUse { name, of: Some(self.player(whose)) }
    }

    pub(super) fn reserve(&mut self, whose: &tree::Phrase<tree::Player>) -> Who {
        if !self.board.has_reserves && !self.has_gaps() {
            let error = Diagnostic::error(Code::Missing, "this game has no reserves")
                .label(&whose.span, "whose reserve is spoken of");
            self.report(error.help("add a line such as `start with 22 seeds in each reserve`"));
        }
        self.player(whose)
    }

    /// Adds a word that a move can be: a named move, or an answer.
    pub(super) fn word(&mut self, word: String, span: &Span) -> String {
        if self.board.word(&word).is_some() {
            return word;
        }
        let is_like_a_house = word.chars().skip(1).all(|c| c.is_ascii_digit());
        if is_like_a_house {
            let error =
                Diagnostic::error(Code::Ambiguous, format!("the move `{word}` could be taken for a house"));
            self.report(error.label(span, "too short").help("give it a name of two letters or more"));
        } else if self.board.words.len() == limits::WORDS {
            let message = format!("a game can have at most {} named moves and answers", limits::WORDS);
            self.report(
                Diagnostic::error(Code::Limit, message)
                    .label(span, "one too many")
                    .help("use some of them twice"),
            );
        }
        self.board.words.push(word.clone());
        word
    }

    pub(super) fn mark(&mut self, name: &tree::Word) -> String {
        self.need_known(name, "mark", self.marks.iter().map(|mark| mark.name.clone()).collect());
        name.to_string()
    }

    pub(super) fn counter(&mut self, counter: &tree::Phrase<tree::Counter>) -> CounterUse {
        let (name, of) = (counter.name.to_string(), counter.of.as_ref().map(|whose| self.player(whose)));
        self.need_known(
            &counter.name,
            "counter",
            self.counters.iter().map(|known| known.name.clone()).collect(),
        );
        let declared = self.counters.iter().find(|declared| declared.name == name);
        if let Some(declared) = declared.filter(|declared| declared.for_each_player != of.is_some()) {
            let (message, help) = match of {
                None => (
                    format!("each player has a counter `{name}`"),
                    format!("say whose: `mover's counter {name}`"),
                ),
                Some(_) => {
                    (format!("the players share the counter `{name}`"), format!("write `counter {name}`"))
                }
            };
            let error = Diagnostic::error(Code::Ambiguous, message).label(&counter.span, "used here");
            self.report(error.label(&declared.span, "declared here").help(help));
        }
        CounterUse { name, of }
    }

    pub(super) fn allowance(
        &mut self,
        line: &Span,
        allow: &tree::Allow,
        rules: &[String],
    ) -> Option<Allowance> {
        let tree::Allow { code: written, subject, reason } = allow;
        let code = Code::parse(written);
        // A child may drop the rule that its parent's allowance names.
        if let Some(subject) = subject.as_ref().filter(|_| self.is_own(line) && code.is_some()) {
            let options = self.options.iter().map(|option| &option.name);
            let declared = options.chain(self.marks.iter().map(|mark| &mark.name));
            let declared =
                declared.chain(self.counters.iter().map(|counter| &counter.name)).cloned().collect();
            let (kind, names) =
                if code == Some(Code::Unused) { ("name", declared) } else { ("rule", rules.into()) };
            self.need_known(subject, kind, names);
        }
        let Some(code) = code.filter(|code| code.is_warning()) else {
            let warnings = Code::ALL.iter().filter(|code| code.is_warning());
            let prefix = written.rfind(':').map_or(0, |colon| colon + 1);
            let span = written.span.source.span(written.span.range.start + prefix..written.span.range.end);
            let bare = tree::Word { value: Box::default(), span };
            self.need_known(&bare, "warning", warnings.map(|code| code.name().to_owned()).collect());
            return None;
        };
        if reason.trim().is_empty() {
            let error = Diagnostic::error(Code::Missing, "this `allow` gives no reason");
            self.report(
                error.label(&reason.span, "empty").help("say why the warning does not apply to this game"),
            );
        }
        let rule = subject.as_ref().map(|subject| subject.to_string());
        Some(Allowance { code, rule, reason: reason.to_string(), span: line.clone() })
    }
}
