//! The standard spelling of words and signs, and the spaces between them.

use super::nodes;
use crate::lang::syntax::{Document, Kind, Node, words};

/// Brackets the moves or the position of an example, which are kept as written. No source holds it.
const AS_WRITTEN: char = '\u{1}';

/// The file's text with each word and sign spelt the standard way. Spare spaces are left for later.
pub fn standard(document: &Document) -> String {
    let replaces = document.statements.iter().filter_map(|statement| statement.replace.as_ref());
    let mut edits: Vec<_> = replaces.map(|span| (span.range.clone(), "replace".to_owned())).collect();
    edits
        .extend(nodes(document).into_iter().filter_map(|node| Some((node.span.range.clone(), spelt(node)?))));
    edits.sort_by_key(|(range, _)| range.start);
    let (written, mut text, mut done) = (&document.source.text, String::new(), 0);
    for (range, spelt) in edits {
        if range.start >= done {
            text.extend([&written[done..range.start], &spelt]);
            done = range.end;
        }
    }
    text + &written[done..]
}

fn spelt(node: &Node) -> Option<String> {
    let word = match node.kind {
        Kind::quantity
            if let [sign, digits] = &node.children[..]
                && sign.kind == Kind::minus =>
        {
            return Some(format!(" -{}", digits.text()));
        }
        Kind::text => {
            let mut inside = node.text().chars();
            inside.next().and(inside.next_back())?;
            return Some(format!(" \"{}\"", inside.as_str()));
        }
        Kind::rest_of_line => return Some(format!("{AS_WRITTEN}{}{AS_WRITTEN}", node.text())),
        Kind::house_range => return Some(node.text().replace('…', "..")),
        Kind::seed_list if !node.text().contains('\n') => return Some(node.text().replace('/', " / ")),
        Kind::apostrophe_s => "'s",
        Kind::equals => " = ",
        Kind::open => " { ",
        Kind::close => " }",
        Kind::plus => " + ",
        Kind::minus => " - ",
        Kind::multiply => " * ",
        Kind::divide => " / ",
        keyword => words::spelling(keyword)?,
    };
    Some(word.to_owned())
}

/// A line's code with single spaces in the right places, and its comment. Quoted text stays as it is.
pub fn code_and_comment(line: &str) -> (String, &str) {
    let (mut code, mut in_text, mut wants_space) = (String::new(), false, false);
    for (at, letter) in line.char_indices() {
        match letter {
            '#' if !in_text => return (code.replace(AS_WRITTEN, ""), line[at..].trim_end()),
            '\n' => {}
            _ if in_text => code.push(letter),
            _ if letter.is_whitespace() => wants_space = true,
            _ => {
                if wants_space && !code.is_empty() && !code.ends_with('(') && !matches!(letter, ',' | ')') {
                    code.push(' ');
                }
                code.push(letter);
                wants_space = letter == ',';
            }
        }
        in_text ^= letter == '"' || letter == AS_WRITTEN;
    }
    (code.replace(AS_WRITTEN, ""), "")
}
