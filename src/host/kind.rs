//! The kinds of file that sow writes, and how a name or a text shows its kind.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Rules,
    Record,
    Text,
    Markdown,
    Html,
    Svg,
    /// One object, such as the result of a simulation.
    Json,
    /// Lines of JSON.
    Traces,
    Csv,
    Table,
}

/// Endings that promise a format which sow never writes.
const FOREIGN: &str = "pdf ps eps png jpg jpeg gif webp avif bmp tif tiff ico svgz mp4 webm mov doc docx odt rtf \
                       tex epub ppt pptx odp xls xlsx ods tsv parquet sqlite yaml yml toml sgf zip gz bz2 xz zst 7z tar \
                       py ipynb js ts rs c h cpp java jar go rb jl lua sh bat ps1 exe";

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Kind {
    const ALL: [Kind; 10] = {
        use Kind::*;
        [Rules, Record, Text, Markdown, Html, Svg, Json, Traces, Csv, Table]
    };

    /// What messages call it, and the endings of its names, the usual one first.
    fn facts(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Kind::Rules => ("a rules file", &["rules"]),
            Kind::Record => ("a game record", &["ogn", "pgn"]),
            Kind::Text => ("plain text", &["txt"]),
            Kind::Markdown => ("Markdown", &["md", "markdown"]),
            Kind::Html => ("a web page", &["html", "htm"]),
            Kind::Svg => ("an SVG picture", &["svg"]),
            Kind::Json => ("JSON", &["json", "jsonl", "ndjson"]),
            Kind::Traces => ("lines of JSON", &["jsonl", "ndjson", "json"]),
            Kind::Csv => ("CSV", &["csv"]),
            Kind::Table => ("an endgame table", &["table"]),
        }
    }

    pub fn in_words(self) -> &'static str {
        self.facts().0
    }

    pub fn usual_ending(self) -> &'static str {
        self.facts().1[0]
    }

    /// The first of `kinds` that the ending of a name asks for.
    pub fn named_by(path: &Path, kinds: &[Kind]) -> Option<Kind> {
        let ending = ending(path);
        kinds.iter().copied().find(|kind| kind.facts().1.contains(&ending.as_str()))
    }

    /// Whether a name promises no other format. Any kind may be called `.txt`, or `.out`, or nothing.
    pub(super) fn suits(self, path: &Path) -> bool {
        match Kind::named_by(path, &[self]).or_else(|| Kind::named_by(path, &Kind::ALL)) {
            Some(Kind::Text) => true,
            Some(Kind::Markdown) if self == Kind::Text => true,
            Some(named) => named == self,
            None => !FOREIGN.split(' ').any(|foreign| foreign == ending(path)),
        }
    }

    /// Whether a text is rules or a record: the kinds that people make by hand, and sow cannot make again.
    pub(super) fn of_handiwork(text: &str) -> Option<Kind> {
        let text = text.to_lowercase();
        let lines = text
            .split(crate::diagnostic::source::is_line_end)
            .map(|line| line.split('#').next().unwrap_or(line).trim());
        let mut lines = lines.filter(|line| !line.is_empty()).peekable();
        let first = *lines.peek()?;
        if first.starts_with('<') || first.starts_with("{\"") || first.starts_with("sow endgame table") {
            return None;
        }
        let is_quoted = |rest: &str| rest.starts_with(['"', '“', '”', '„']);
        let by_line = lines.find_map(|line| {
            let (word, rest) = line.split_at(line.find(|c: char| !c.is_alphanumeric() && c != '[')?);
            let words: Vec<_> = rest.split_whitespace().collect();
            match (word, &words[..]) {
                ("game" | "extends", [title, ..]) if is_quoted(title) => Some(Kind::Rules),
                ("extends", [_]) | ("board", [_, "row" | "rows", "of", ..]) => Some(Kind::Rules),
                (_, [value, ..]) if word.starts_with('[') && is_quoted(value) => Some(Kind::Record),
                _ => None,
            }
        });
        by_line.or(first.starts_with("1.").then_some(Kind::Record))
    }
}
