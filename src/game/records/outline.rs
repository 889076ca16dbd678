//! Where one game of a file ends, with its tags and its result. None of this needs the rules.

use std::{ops::Range, sync::Arc};

use super::{
    scan::{Scanner, Token},
    tags,
};
use crate::diagnostic::{
    Code, Diagnostic,
    source::{Source, Span, printable},
};

/// Tags of one game.
pub(super) const TAGS: usize = 1_000;

pub struct Outline {
    pub source: Arc<Source>,
    pub range: Range<usize>,
    pub tags: Vec<Tag>,
    pub words: usize,
    pub first_word: Option<Range<usize>>,
    pub result: Option<Range<usize>>,
    pub inner_brace: Option<usize>,
    /// Whether it is a bare list of moves, as on the command line: one game, with no tags.
    pub is_list: bool,
    has_second_move: bool,
    number: u32,
}

pub struct Tag {
    pub name: String,
    pub value: String,
    pub range: Range<usize>,
}

impl Outline {
    /// The game that begins at `start`.
    pub fn scan(source: &Arc<Source>, start: usize, is_list: bool) -> Result<Self, Diagnostic> {
        let mut outline = Self {
            source: Arc::clone(source),
            range: start..source.text.len(),
            tags: Vec::new(),
            words: 0,
            first_word: None,
            result: None,
            inner_brace: None,
            is_list,
            has_second_move: false,
            number: 0,
        };
        let mut scanner = Scanner::new(source, start);
        while let Some((token, range)) = scanner.token()? {
            outline.check_place(&token, &range)?;
            if !is_list && outline.ends_before(&token, range.start) {
                outline.range.end = range.start;
                break;
            }
            outline.inner_brace = outline.inner_brace.or(scanner.inner_brace.take());
            outline.add(token, range)?;
        }
        Ok(outline)
    }

    /// Refuses what would cut a game short unseen, such as two moves joined into the result `3-6`.
    fn check_place(&self, token: &Token, range: &Range<usize>) -> Result<(), Diagnostic> {
        let goes_on = match token {
            Token::Tag(..) | Token::Result if self.is_list && self.words == 0 => {
                return Err(self.stray(range));
            }
            Token::Tag(..) if self.is_list => return Err(self.stray(range)),
            Token::Number(number) => {
                self.is_list || self.number > 0 && number.checked_sub(1) == Some(self.number)
            }
            Token::Word | Token::Result => self.is_list,
            _ => false,
        };
        let Some(result) = self.result.as_ref().filter(|_| goes_on) else { return Ok(()) };
        let message = format!("`{}` is a result, but the moves go on after it", self.text(result));
        let help = "put spaces between moves, and the result after the last";
        Err(Diagnostic::error(Code::BadRecord, message).label(&self.place(result), "this result").help(help))
    }

    /// Whether this token belongs to the next game. An unfinished game has no result to mark its end.
    fn ends_before(&self, token: &Token, at: usize) -> bool {
        let gap = self.source.text[..at].chars().rev().take_while(|c| c.is_whitespace());
        match token {
            Token::Tag(..) if self.words > 0 || self.result.is_some() => true,
            Token::Tag(name, _) => self.find(name).is_some() && gap.filter(|&c| c == '\n').count() > 1,
            Token::Number(1) if self.has_second_move => true,
            Token::Number(_) | Token::Word => self.result.is_some(),
            Token::Suffix | Token::Note(_) | Token::Result => false,
        }
    }

    fn add(&mut self, token: Token, range: Range<usize>) -> Result<(), Diagnostic> {
        match token {
            Token::Tag(name, value) => return self.add_tag(Tag { name, value, range }),
            Token::Result => self.result = self.result.take().or(Some(range)),
            Token::Number(number) => self.number = number,
            Token::Word => {
                self.words += 1;
                self.has_second_move =
                    self.words > 1 || self.text(&range).matches(char::is_alphabetic).nth(1).is_some();
                self.first_word.get_or_insert(range);
            }
            Token::Suffix | Token::Note(_) => {}
        }
        Ok(())
    }

    fn add_tag(&mut self, tag: Tag) -> Result<(), Diagnostic> {
        match self.find(&tag.name) {
            Some(first) if first.value == tag.value => {}
            Some(first) => {
                let message = format!("the tag `{}` is given twice", printable(&tag.name));
                return Err(Diagnostic::error(Code::BadRecord, message)
                    .label(&self.place(&tag.range), "the second time")
                    .label(&self.place(&first.range), "the first")
                    .help("keep one, or leave an empty line between two games"));
            }
            None if self.tags.len() == TAGS => return Err(self.too_many(TAGS, "tags in a game", &tag.range)),
            None => self.tags.push(tag),
        }
        Ok(())
    }

    pub fn too_many(&self, limit: usize, things: &str, range: &Range<usize>) -> Diagnostic {
        Diagnostic::error(Code::Limit, format!("there are more than the limit of {limit} {things}"))
            .label(&self.place(range), "one too many")
            .help("check that this is the file you meant")
    }

    pub fn stray(&self, range: &Range<usize>) -> Diagnostic {
        let code = if self.is_list { Code::IllegalMove } else { Code::BadRecord };
        Diagnostic::error(code, format!("`{}` is not a move", printable(self.text(range))))
            .label(&self.place(range), "among the moves")
            .help("a title or a comment goes in braces, { like this }, or after a `;`")
    }

    /// Its first word, if it is only some words above the next game's tags, as a title would be.
    pub fn title(&self) -> Option<&Range<usize>> {
        let is_bare = self.tags.is_empty() && self.number == 0 && self.result.is_none();
        self.first_word.as_ref().filter(|_| is_bare && self.source.text[self.range.end..].starts_with('['))
    }

    fn find(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// A tag that says something.
    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.find(name).filter(|tag| tags::known(&tag.value).is_some())
    }

    /// A place to point at. Of a long word or tag it is the beginning.
    pub fn place(&self, range: &Range<usize>) -> Span {
        const LONGEST: usize = 100;
        let end = self.source.text.ceil_char_boundary(range.end.min(range.start + LONGEST));
        self.source.span(range.start..end)
    }

    pub fn text(&self, range: &Range<usize>) -> &str {
        &self.source.text[range.clone()]
    }
}
