//! A rule sheet laid out as plain text or as Markdown.

use super::{Sheet, picture, sheet};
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
    for (heading, items) in numbered(&sheet) {
        blocks.push(format!("{heading}\n{}", "-".repeat(heading.len())));
        let items = items.iter().map(|(number, text)| filled(&format!("{number:>2}. "), text));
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
    for (heading, items) in numbered(&sheet) {
        blocks.push(format!("## {heading}"));
        let items = items.iter().map(|(number, text)| format!("{number}. {}", escaped(text)));
        blocks.push(items.collect::<Vec<_>>().join("\n"));
    }
    blocks.join("\n\n") + "\n"
}

/// Each section's heading and items, with numbers that run on from one section to the next.
fn numbered(sheet: &Sheet) -> Vec<(&str, Vec<(usize, &str)>)> {
    let mut numbers = 1..;
    let sections = sheet.sections.iter().map(|section| {
        let items = section.items.iter().zip(numbers.by_ref());
        (section.heading.as_str(), items.map(|(item, number)| (number, item.text.as_str())).collect())
    });
    sections.collect()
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
