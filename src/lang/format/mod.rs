//! The standard layout of a rules file. The author's line breaks and comments stay.

mod spelling;

use std::sync::Arc;

use crate::{
    diagnostic::{Code, Diagnostic, source::Source},
    lang::{
        syntax,
        syntax::{Document, Kind, Node, Piece},
    },
};

const BLOCK: &str = "  ";
const CONTINUATION: &str = "    ";
const BEFORE_COMMENT: &str = "   ";

/// The text in the standard layout, or the mistakes that keep it from being read.
pub fn format(source: &Arc<Source>) -> Result<String, Vec<Diagnostic>> {
    let before = parse(source)?;
    let text = laid_out(&spelling::standard(&before));
    // Spaces can take a statement past the limit on its length; nothing else should get here.
    if !parse(&Source::new(&source.name, None, &text)).is_ok_and(|after| shape(&after) == shape(&before)) {
        let error = Diagnostic::error(Code::Limit, format!("{} cannot be laid out safely", source.name));
        return Err(vec![error.in_file(&source.name).help("shorten its longest statement")]);
    }
    Ok(text)
}

fn parse(source: &Arc<Source>) -> Result<Document, Vec<Diagnostic>> {
    let mut diagnostics = Vec::new();
    let document = syntax::parse(source, &mut diagnostics);
    diagnostics.retain(Diagnostic::is_error);
    if diagnostics.is_empty() { Ok(document) } else { Err(diagnostics) }
}

/// Every node of a file, in the order of the text.
pub fn nodes(document: &Document) -> Vec<&Node> {
    let mut nodes = Vec::new();
    for statement in &document.statements {
        let below =
            statement.body.iter().filter(|line| line.span.range.start >= statement.head.span.range.end);
        nodes.extend(std::iter::once(&statement.head).chain(below).flat_map(Node::descendants));
    }
    nodes
}

fn shape(document: &Document) -> Vec<Kind> {
    nodes(document).iter().map(|node| node.kind).collect()
}

#[derive(Default)]
struct Line<'a> {
    indent: &'static str,
    code: String,
    comment: &'a str,
}

impl Line<'_> {
    fn is_blank(&self) -> bool {
        self.code.is_empty() && self.comment.is_empty()
    }

    fn text(&self) -> String {
        let gap = if self.code.is_empty() || self.comment.is_empty() { "" } else { BEFORE_COMMENT };
        let indent = if self.is_blank() { "" } else { self.indent };
        format!("{indent}{}{gap}{}\n", self.code, self.comment)
    }
}

fn laid_out(text: &str) -> String {
    let pieces = syntax::pieces(text);
    let mut pieces = pieces.iter().peekable();
    let (mut lines, mut start, mut in_block) = (Vec::new(), 0, false);
    for written in text.split_inclusive('\n') {
        let end = start + written.len();
        let piece = pieces.peek().filter(|piece| piece.range.start < end);
        let indent = match piece {
            Some(piece) if piece.range.start < start => CONTINUATION,
            _ if in_block => BLOCK,
            _ => "",
        };
        let (code, comment) = spelling::code_and_comment(written);
        let mut line = Line { indent, code, comment };
        let ended = pieces.next_if(|piece| piece.range.end <= end);
        if let Some(&Piece { opens, closes, .. }) = ended {
            in_block = opens || in_block && !closes;
        }
        if ended.is_some_and(|piece| piece.closes) {
            line.code = line.code.trim_end_matches(['}', ' ']).to_owned();
            let comment = if line.code.is_empty() { std::mem::take(&mut line.comment) } else { "" };
            add(&mut lines, line);
            line = Line { indent: "", code: "}".into(), comment };
        }
        add(&mut lines, line);
        start = end;
    }
    lines.pop_if(|last| last.is_blank());
    lines.iter().map(Line::text).collect()
}

/// Keeps one blank line at most, none just inside braces, and an opening brace on the line of its rule.
fn add<'a>(lines: &mut Vec<Line<'a>>, line: Line<'a>) {
    if line.code == "}" || line.code == "{" {
        lines.pop_if(|last| last.is_blank());
    }
    match lines.last_mut() {
        None if line.is_blank() => {}
        Some(last) if line.is_blank() && (last.is_blank() || last.code.ends_with('{')) => {}
        Some(last) if line.code == "{" && last.comment.is_empty() => {
            last.code += " {";
            last.comment = line.comment;
        }
        _ => lines.push(line),
    }
}
