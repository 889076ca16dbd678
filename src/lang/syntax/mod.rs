//! Text to syntax: a file becomes a list of statements, each a small tree of [`Node`]s.
//!
//! Every statement is parsed alone, so one run finds every mistake. A statement with a misspelt
//! word is reported and then read as it was meant, which spares the user follow-on errors.

mod expected;
mod line;
mod near_misses;
mod outline;
mod repair;
pub mod words;

use std::sync::Arc;

pub use line::{Kind, Node};
pub use outline::{Piece, pieces};

use crate::{
    diagnostic::{
        Code, Diagnostic,
        source::{Source, Span},
    },
    limits,
};

/// A top-level statement, with the lines of its block if it has one.
#[derive(Debug)]
pub struct Statement {
    pub head: Node,
    /// The keyword `replace`, if the statement begins with it.
    pub replace: Option<Span>,
    pub body: Vec<Node>,
}

#[derive(Debug)]
pub struct Document {
    pub source: Arc<Source>,
    pub statements: Vec<Statement>,
    /// The words, in lower case, of each line that could not be read at all.
    pub unread: Vec<Vec<String>>,
}

impl Document {
    /// Whether what seems missing may be on a line that could not be read.
    pub fn has_gaps(&self) -> bool {
        !self.unread.is_empty()
    }
}

/// The block that the parser is in: its opening line, what its lines are, and whether its head was read.
struct Block {
    opened: Span,
    lines: Kind,
    has_head: bool,
}

struct Parser<'a> {
    document: Document,
    block: Option<Block>,
    repairs: repair::Budget,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// After this many mistakes the file is probably not a rules file at all.
const MOST_MISTAKES: usize = 50;

pub fn parse(source: &Arc<Source>, diagnostics: &mut Vec<Diagnostic>) -> Document {
    let document = Document { source: Arc::clone(source), statements: Vec::new(), unread: Vec::new() };
    let mut parser = Parser { document, block: None, repairs: repair::Budget::default(), diagnostics };
    for (count, piece) in pieces(&source.text).into_iter().enumerate() {
        let span = source.span(piece.range.clone());
        let excess = if count == limits::STATEMENTS {
            format!("this file has more than the limit of {} statements", limits::STATEMENTS)
        } else if parser.diagnostics.len() >= MOST_MISTAKES {
            format!("stopped reading after {MOST_MISTAKES} mistakes")
        } else {
            parser.piece(&span, &piece);
            continue;
        };
        let here = line::opening(&span);
        let error = Diagnostic::error(Code::Limit, excess).label(&here, "not read from here on");
        parser.diagnostics.push(error.help("check that this is a rules file"));
        parser.document.unread.push(Vec::new());
        parser.block = None;
        break;
    }
    parser.report_unclosed();
    parser.document
}

/// How many bytes of a line of this kind can be read: all of them, if it is whole.
pub fn reach(kind: Kind, text: &str) -> usize {
    match line::parse(kind, &Source::new("", None, text).span(0..text.len()), None) {
        Ok(_) => text.len(),
        Err(line::Failure::At(at, _)) => at,
        Err(_) => 0,
    }
}

impl Parser<'_> {
    fn piece(&mut self, span: &Span, piece: &Piece) {
        if span.text() == "}" {
            if self.block.take().is_none() {
                let error = Diagnostic::error(Code::Braces, "this `}` closes nothing");
                self.diagnostics
                    .push(error.label(span, "no block is open").help("take it out").fix(span, ""));
            }
            return;
        }
        if let Some(&Block { lines, has_head, .. }) = self.block.as_ref() {
            let is_statement = |kind| line::parse(kind, span, None).is_ok();
            if !piece.opens && (is_statement(lines) || !is_statement(Kind::top_line)) {
                let node = self.line(lines, span);
                if let (Some(statement), true) = (self.document.statements.last_mut(), has_head) {
                    statement.body.extend(node.and_then(|line| line.children.into_iter().next()));
                }
                self.block.take_if(|_| piece.closes);
                return;
            }
            self.report_unclosed();
        }
        self.statement(span, piece);
    }

    fn statement(&mut self, span: &Span, piece: &Piece) {
        let line = self.line(Kind::top_line, span);
        let replace = line.as_ref().and_then(|line| line.find(Kind::Replace)).map(|word| word.span.clone());
        let head = line.and_then(|line| line.children.into_iter().find(|node| node.kind != Kind::Replace));
        let opens = head.as_ref().map_or(piece.opens, |head| head.has(Kind::open) && !head.has(Kind::close));
        if opens {
            let is_example = match &head {
                Some(head) => head.kind == Kind::example,
                None => span.text().to_lowercase().starts_with("ex"),
            };
            let lines = if is_example { Kind::example_line } else { Kind::rule_line };
            self.block = Some(Block { opened: span.clone(), lines, has_head: head.is_some() });
        }
        if let Some(head) = head {
            let body =
                head.find(Kind::steps).or(head.find(Kind::example_step)).cloned().into_iter().collect();
            self.document.statements.push(Statement { head, replace, body });
        }
    }

    fn line(&mut self, kind: Kind, span: &Span) -> Option<Node> {
        let failure = match line::parse(kind, span, None) {
            Ok(node) => return Some(node),
            Err(failure) => failure,
        };
        let near_miss = match failure {
            line::Failure::At(stuck, _) => near_misses::report(kind, span, stuck, &mut self.repairs),
            line::Failure::TooLong | line::Failure::TooDeep => None,
        };
        let mut reports = Vec::new();
        let is_mended = near_miss.as_ref().is_some_and(|(_, is_whole)| *is_whole);
        let repaired =
            (!is_mended).then(|| repair::attempt(kind, span, &failure, &mut self.repairs, &mut reports));
        let Some(node) = repaired.flatten() else {
            // A first word that was put right stands only if it is a known slip, and not a guess.
            let slip = reports.into_iter().next().filter(repair::is_known_slip);
            let report = near_miss.map(|(report, _)| report).or(slip);
            self.diagnostics.push(report.unwrap_or_else(|| expected::report(kind, span, &failure)));
            let words = words::words(span.text()).into_iter().map(|word| span.text()[word].to_lowercase());
            self.document.unread.push(words.skip_while(|word| word == "replace").collect());
            return None;
        };
        self.diagnostics.extend(reports);
        Some(node)
    }

    fn report_unclosed(&mut self) {
        // A head that does not end in its brace has been reported already.
        if let Some(block) = self.block.take().filter(|block| block.opened.text().ends_with('{')) {
            let error = Diagnostic::error(Code::Braces, "this block is never closed");
            let error = error.label(&block.opened, "it opens here");
            self.diagnostics.push(error.help("put a `}` on a line of its own after the block's last line"));
        }
    }
}
