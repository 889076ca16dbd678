//! A rule sheet laid out as plain text or as Markdown.

use super::sheet::{Section, picture, sheet};
use crate::Rules;

const WIDTH: usize = 78;

/// The rule sheet for a terminal or a text file, with a picture of the board.
pub fn text(rules: &Rules) -> String {
    let sheet = sheet(rules);
    let mut blocks = vec![format!("{}\n{}", sheet.title, "=".repeat(sheet.title.chars().count()))];
    if !sheet.about.is_empty() {
        blocks.push(sheet.about.iter().map(|line| filled("", line)).collect::<Vec<_>>().join("\n"));
    }
    blocks.push(textwrap::indent(&picture(rules), "    "));
    for (first, Section { heading, items }) in sheet.numbered() {
        blocks.push(format!("{heading}\n{}", "-".repeat(heading.len())));
        let items = (first..).zip(items).map(|(number, item)| filled(&format!("{number:>2}. "), &item.text));
        blocks.push(items.collect::<Vec<_>>().join("\n"));
    }
    blocks.join("\n\n") + "\n"
}

/// The rule sheet as Markdown, in which nothing that the author wrote is markup.
pub fn markdown(rules: &Rules) -> String {
    let sheet = sheet(rules);
    let mut blocks = vec![format!("# {}", escaped(&sheet.title))];
    blocks.extend(sheet.about.iter().map(|line| escaped(line)));
    blocks.push(format!("```text\n{}\n```", picture(rules)));
    for (first, Section { heading, items }) in sheet.numbered() {
        blocks.push(format!("## {heading}"));
        let items = (first..).zip(items).map(|(number, item)| format!("{number}. {}", escaped(&item.text)));
        blocks.push(items.collect::<Vec<_>>().join("\n"));
    }
    blocks.join("\n\n") + "\n"
}

/// A paragraph that hangs from its label.
pub fn filled(label: &str, text: &str) -> String {
    let hanging = " ".repeat(label.chars().count());
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&hanging))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            // Not every Markdown takes a backslash before these.
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '{' | '}' => {
                escaped.extend(['\\', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
