//! An editor's text, and the way between its places and those of the decoded source.
//!
//! An editor counts lines and UTF-16 units in the text as it is. A source counts bytes, after
//! `source::decode` has evened out the line ends and dropped the invisible marks.

use gen_lsp_types::{Position, Range, TextEdit};

pub struct Text(pub String);

/// A place between two characters, counted in each way.
#[derive(Clone, Copy, Default)]
struct Point {
    written: usize,
    decoded: usize,
    position: Position,
}

impl Text {
    fn points(&self) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(Point::default()), |&Point { written, decoded, position }| {
            let rest = &self.0[written..];
            let letter = rest.chars().next()?;
            let position = match letter {
                '\r' | '\n' => Position { line: position.line + 1, character: 0 },
                _ => Position { character: position.character + letter.len_utf16() as u32, ..position },
            };
            let written = written + if rest.starts_with("\r\n") { 2 } else { letter.len_utf8() };
            let is_dropped = matches!(letter, '\u{feff}' | '\u{200b}');
            Some(Point {
                written,
                decoded: decoded + if is_dropped { 0 } else { letter.len_utf8() },
                position,
            })
        })
    }

    /// A position past the end of its line, or of the text, is taken to be that end.
    fn point(&self, position: Position) -> Point {
        let order = |position: Position| (position.line, position.character);
        self.points().take_while(|point| order(point.position) <= order(position)).last().unwrap_or_default()
    }

    pub fn offset(&self, position: Position) -> usize {
        self.point(position).decoded
    }

    pub fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        let at =
            |offset| self.points().take_while(|point| point.decoded <= offset).last().unwrap_or_default();
        Range { start: at(bytes.start).position, end: at(bytes.end).position }
    }

    pub fn edit(&mut self, range: Range, text: &str) {
        let (start, end) = (self.point(range.start).written, self.point(range.end).written);
        self.0.replace_range(start..end.max(start), text);
    }

    /// An edit of these bytes of the source, keeping the kind of line end.
    pub fn replacement(&self, bytes: &std::ops::Range<usize>, text: &str) -> TextEdit {
        let new_text = if self.0.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() };
        TextEdit { range: self.range(bytes), new_text }
    }

    /// An edit that replaces everything.
    pub fn rewriting(&self, text: &str) -> TextEdit {
        let mut edit = self.replacement(&(0..usize::MAX), text);
        edit.range.start = Position::default();
        edit
    }
}
