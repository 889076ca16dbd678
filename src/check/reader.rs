//! What is known while statements are read: the names declared, and what may be spoken of just here.

use super::MOST_DIAGNOSTICS;
use crate::{
    diagnostic::{Code, Diagnostic, did_you_mean, nearest},
    limits,
    rules::*,
    source::Span,
    syntax::{Document, Kind, Node},
};

/// Reads nodes into rules. After a mistake it reports and carries on with a harmless value.
pub struct Reader<'a> {
    pub documents: &'a [Document],
    pub diagnostics: &'a mut Vec<Diagnostic>,
    pub options: Vec<GameOption>,
    /// `None` if the board line is missing or wrong.
    pub board: Option<(Board, Span)>,
    pub marks: Vec<Mark>,
    pub counters: Vec<Counter>,
    pub context: Context,
    /// Reads a true-or-false option as a counter that nothing is known of, instead of working it in.
    pub leaves_flags_open: bool,
}

/// What the statement being read may speak of.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// Words for where we are, to finish "... means nothing".
    pub place: &'static str,
    /// `None` in a setting.
    pub moment: Option<Moment>,
    pub has_house: bool,
    pub has_move: bool,
    pub has_chosen: bool,
    pub has_it: bool,
    pub has_score: bool,
    pub has_each: bool,
    /// Whom `each player` and `their` stand for, while a test is read once for each.
    pub each: Option<Player>,
    pub may_look_ahead: bool,
    pub may_look_back: bool,
    pub may_ask_for_moves: bool,
}

impl Context {
    pub fn at(moment: Moment) -> Self {
        let (in_move, is_choosing) = (moment.is_in_move(), moment == Moment::Choosing);
        Self {
            place: moment.words(),
            moment: Some(moment),
            has_house: in_move,
            has_move: in_move,
            has_score: true,
            has_each: true,
            may_look_ahead: is_choosing,
            may_look_back: in_move && !is_choosing,
            may_ask_for_moves: !is_choosing,
            ..Self::default()
        }
    }

    /// A setting, which is consulted either about a house during a move or about the board as a whole.
    pub fn setting(place: &'static str, in_move: bool) -> Self {
        Self { place, has_house: in_move, has_move: in_move, has_score: true, ..Self::default() }
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        documents: &'a [Document],
        options: Vec<GameOption>,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let context = Context::default();
        Self {
            documents,
            diagnostics,
            options,
            board: None,
            marks: Vec::new(),
            counters: Vec::new(),
            context,
            leaves_flags_open: false,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub fn has_gaps(&self) -> bool {
        self.documents.iter().any(|document| document.has_gaps)
    }

    pub fn within<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let value = read(self);
        self.context = outer;
        value
    }

    /// Reports words that mean nothing here, unless they are `allowed`.
    pub fn need(&mut self, allowed: bool, span: &Span, help: &str) {
        if !allowed {
            let words = span.text().split_whitespace().collect::<Vec<_>>().join(" ");
            let error = Diagnostic::error(
                Code::WrongMoment,
                format!("`{words}` cannot be used {}", self.context.place),
            );
            self.report(error.label(span, "not here").help(help));
        }
    }

    /// Reports an unknown name, unless a line that could not be read seems to declare it.
    pub fn unknown(&mut self, span: &Span, kind: &str, known: &[String]) {
        if self.diagnostics.len() > MOST_DIAGNOSTICS {
            return;
        }
        let declaration = format!("{kind} {} ", span.text().trim_start_matches('$'));
        if !self.documents.iter().any(|file| file.has_gaps && file.source.text.contains(&declaration)) {
            self.report(unknown_name(span, kind, known));
        }
    }

    pub fn option(&mut self, node: &Node) -> Option<Value> {
        let name = name_of(node);
        if let Some(option) = self.options.iter_mut().find(|option| option.name == name) {
            option.is_used = true;
            return Some(option.value);
        }
        let known: Vec<_> = self.options.iter().map(|option| option.name.clone()).collect();
        self.unknown(&node.span, "option", &known);
        None
    }

    pub fn mark_name(&mut self, user: &Node) -> String {
        let node = user.find(Kind::name).unwrap_or(user);
        let known: Vec<_> = self.marks.iter().map(|mark| mark.name.clone()).collect();
        if !known.contains(&name_of(node)) {
            self.unknown(&node.span, "mark", &known);
        }
        name_of(node)
    }

    /// Declares a mark or a counter. `claimed` and `closed` are built in, and only their lifetime is read.
    pub fn declare(&mut self, line: &Node, built_in: &mut [Lifetime; 2]) {
        let (name, span) = (name_of(&line.children[1]), line.children[1].span.clone());
        let lasts = match line.find(Kind::lifetime) {
            Some(words) if words.has(Kind::Until) => Lifetime::UntilNextMove,
            Some(words) if words.has(Kind::Move) => Lifetime::Move,
            Some(words) if words.has(Kind::Turn) => Lifetime::Turn,
            Some(words) if words.has(Kind::Round) => Lifetime::Round,
            _ => Lifetime::Game,
        };
        let marks = self.marks.iter().map(|mark| (&mark.name, &mark.span));
        let mut declared = marks.chain(self.counters.iter().map(|counter| (&counter.name, &counter.span)));
        if let Some((_, first)) = declared.find(|(other, _)| **other == name) {
            let error = Diagnostic::error(Code::DuplicateName, format!("`{name}` is declared twice"));
            let error = error.label(&span, "the second time").label(first, "the first");
            return self.report(error.help("give one of them another name"));
        }
        match (line.kind, name.as_str()) {
            (Kind::mark, "claimed") => built_in[0] = lasts,
            (Kind::mark, "closed") => built_in[1] = lasts,
            (Kind::mark, _) => self.marks.push(Mark { name, lasts, span }),
            _ => self.counters.push(Counter { name, for_each_player: line.has(Kind::Each), lasts, span }),
        }
        let counters: usize =
            self.counters.iter().map(|counter| 1 + usize::from(counter.for_each_player)).sum();
        let (count, limit, what) = match line.kind {
            Kind::mark => (self.marks.len(), limits::MARKS, "marks"),
            _ => (counters, limits::COUNTERS, "counters"),
        };
        if count > limit {
            let error = Diagnostic::error(Code::Limit, format!("a game can have at most {limit} {what}"));
            self.report(error.label(&line.span, "one too many").help("let one serve two rules"));
        }
    }
}

/// Names are compared without regard to case, and an option's without its `$`.
pub fn name_of(node: &Node) -> String {
    node.text().trim_start_matches('$').to_lowercase()
}

pub fn unquoted(node: &Node) -> &str {
    node.text().trim_matches(['"', '“', '”', '„'])
}

pub fn unknown_name(span: &Span, kind: &str, known: &[String]) -> Diagnostic {
    let name = span.text().trim_start_matches('$');
    let error = Diagnostic::error(Code::UnknownName, format!("there is no {kind} called `{name}`"));
    let error =
        error.label(span, format!("unknown {kind}")).help(did_you_mean(name, &format!("{kind}s"), known));
    let bare = span.source.span(span.range.end - name.len()..span.range.end);
    nearest(name, known).into_iter().fold(error, |error, meant| error.fix(&bare, meant))
}

/// "Two lines say different things", pointing at both.
pub fn contradiction(message: &str, second: &Span, first: &Span) -> Diagnostic {
    let error = Diagnostic::error(Code::Contradiction, message);
    let error = error.label(second, "this says one thing").label(first, "and this another");
    if second.same_file(first) {
        return error.help("keep one of the two");
    }
    let start = second.source.span(second.range.start..second.range.start);
    error
        .help("begin the line with `replace` to put it in the place of the inherited one")
        .fix(&start, "replace ")
}
