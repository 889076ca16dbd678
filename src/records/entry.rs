//! Finds the games in a file, and plays the moves of one.

use std::{ops::Range, sync::Arc};

use super::{
    GAMES, MOVES, Record, Request, TAGS,
    scan::{Scanner, Token, place},
    tags,
    variant::Known,
    writer::gain,
};
use crate::{
    diagnostic::{Code, Diagnostic, Error},
    game::{Game, Rules, notation},
    source::{Source, Span, printable},
};

/// One game of a file, as yet unplayed.
#[derive(Debug)]
pub struct Entry {
    pub(super) source: Arc<Source>,
    tags: Vec<Tag>,
    body: Vec<(Token, Range<usize>)>,
    words: usize,
    result: Option<Range<usize>>,
    inner_brace: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Tag {
    name: String,
    pub value: String,
    pub range: Range<usize>,
}

/// The games of a file, of which there is at least one.
pub fn entries(source: &Arc<Source>) -> Result<Vec<Entry>, Diagnostic> {
    let (mut scanner, mut entries, mut entry) = (Scanner::new(source), Vec::new(), Entry::new(source));
    while let Some((token, range)) = scanner.token()? {
        if entry.ends_before(&token, range.start) {
            entries.push(std::mem::replace(&mut entry, Entry::new(source)));
            if entries.len() == GAMES {
                return Err(entry.too_many(GAMES, "games in a file", &range));
            }
        }
        entry.inner_brace = entry.inner_brace.or(scanner.inner_brace.take());
        entry.add(token, range)?;
    }
    if entry.tags.is_empty() && entry.words == 0 && entries.is_empty() {
        let error = Diagnostic::error(Code::EmptyFile, format!("{} holds no game", source.name));
        return Err(error.in_file(&source.name).help("a record is tags, or moves such as `1. F e`, or both"));
    }
    entries.push(entry);
    Ok(entries)
}

impl Entry {
    fn new(source: &Arc<Source>) -> Self {
        let source = Arc::clone(source);
        Self { source, tags: Vec::new(), body: Vec::new(), words: 0, result: None, inner_brace: None }
    }

    /// Whether this token belongs to the next game. An unfinished game has no result to mark its end.
    fn ends_before(&self, token: &Token, at: usize) -> bool {
        let gap = self.source.text[..at].chars().rev().take_while(|c| c.is_whitespace());
        match token {
            Token::Tag(..) if self.words > 0 || self.result.is_some() => true,
            Token::Tag(name, _) => self.find(name).is_some() && gap.filter(|&c| c == '\n').count() > 1,
            Token::Number(1) if self.has_second_move() => true,
            Token::Number(_) | Token::Word => self.result.is_some(),
            Token::Suffix | Token::Note(_) | Token::Result => false,
        }
    }

    fn has_second_move(&self) -> bool {
        let letters = |range: &Range<usize>| self.text(range).matches(char::is_alphabetic).count();
        let last = self.body.last().filter(|(token, _)| *token == Token::Word);
        self.words > 1 || last.is_some_and(|(_, range)| letters(range) > 1)
    }

    fn add(&mut self, token: Token, range: Range<usize>) -> Result<(), Diagnostic> {
        match token {
            Token::Tag(name, value) => return self.add_tag(Tag { name, value, range }),
            Token::Result => self.result = self.result.take().or(Some(range)),
            _ => {
                self.words += usize::from(token == Token::Word);
                self.body.push((token, range));
            }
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

    fn too_many(&self, limit: usize, things: &str, range: &Range<usize>) -> Diagnostic {
        Diagnostic::error(Code::Limit, format!("there are more than the limit of {limit} {things}"))
            .label(&self.place(range), "one too many")
            .help("check that this is the file you meant")
    }

    fn find(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// A tag that says something.
    pub(super) fn tag(&self, name: &str) -> Option<&Tag> {
        self.find(name).filter(|tag| tags::known(&tag.value).is_some())
    }

    pub(super) fn place(&self, range: &Range<usize>) -> Span {
        place(&self.source, range.clone())
    }

    fn text(&self, range: &Range<usize>) -> &str {
        &self.source.text[range.clone()]
    }

    /// Plays the game. An error comes with the warnings before it, as they may be its cause.
    pub(super) fn read(&self, request: &Request, known: &mut Known) -> Result<Record, Error> {
        let mut warnings = Vec::new();
        if let Some(at) = self.inner_brace {
            let warning = Diagnostic::warning(Code::BadRecord, "a comment holds another `{`");
            let help = "if the comment before it lacks its `}`, the moves between them are being passed over";
            warnings.push(warning.label(&self.place(&(at..at + 1)), "inside a comment").help(help));
        }
        let rules = self.rules(request, known, &mut warnings);
        let start = rules.and_then(|rules| self.start(&rules, request.from.as_deref(), &mut warnings));
        match start.and_then(|start| self.play(start, &mut warnings)) {
            Ok(record) => Ok(Record { warnings, ..record }),
            Err(error) => Err([warnings.as_slice(), error.diagnostics()].concat().into()),
        }
    }

    fn start(
        &self,
        rules: &Rules,
        from: Option<&str>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Game, Error> {
        if let Some(from) = from {
            let other = self.tag(tags::POSITION).filter(|tag| tag.value.trim() != from.trim());
            warnings.extend(other.map(|tag| self.overruled(tag, "set up from another position", "--from")));
            return rules.start_from(from);
        }
        if let Some(tag) = self.tag(tags::POSITION) {
            return rules.start_from(&tag.value).map_err(|error| self.blame(&error, tag));
        }
        let word = self.body.iter().find(|(token, _)| *token == Token::Word);
        let word = word.map_or("", |(_, range)| self.text(range));
        let first = notation::split(rules.definition().board, word).into_iter().next();
        Game::for_moves(rules, None, first.map(|first| &word[first]))
    }

    /// The same error, pointing at the tag that led to it.
    pub(super) fn blame(&self, error: &Error, tag: &Tag) -> Error {
        let point = |error: &Diagnostic| {
            Diagnostic::error(error.details().code, error.message())
                .label(&self.place(&tag.range), "from this tag")
                .help(error.advice().unwrap_or_else(|| "mend the tag".to_owned()))
        };
        error.diagnostics().iter().filter(|it| it.is_error()).map(point).collect::<Vec<_>>().into()
    }

    fn play(&self, game: Game, warnings: &mut Vec<Diagnostic>) -> Result<Record, Error> {
        let record = Record::new(game.clone(), Vec::new());
        let mut replay = Replay { entry: self, game, record, gain: None, number: None, doubts: [None, None] };
        let played = self.body.iter().try_for_each(|(token, range)| replay.follow(token, range));
        warnings.extend(replay.doubts.into_iter().flatten());
        played?;
        let tags = self.tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        Ok(Record { tags, result: self.result(&replay.game, warnings), ..replay.record })
    }

    /// The result that the record gives, if the moves do not belie it.
    fn result(&self, end: &Game, warnings: &mut Vec<Diagnostic>) -> Option<String> {
        let in_tag = self.tag(tags::RESULT).map(|tag| (tag.value.trim(), &tag.range));
        let after_moves = self.result.as_ref().map(|range| (self.text(range), range));
        let given: Vec<_> = after_moves.into_iter().chain(in_tag).filter(|(text, _)| *text != "*").collect();
        let &(first, range) = given.first()?;
        let warn = |text: &str, range, but: &str, help: String| {
            let message = format!("the record gives the result `{}`, but {but}", printable(text));
            Diagnostic::warning(Code::BadRecord, message).label(&self.place(range), "this result").help(help)
        };
        let Some(outcome) = end.outcome() else {
            let help = "a player may have resigned, or moves may be missing".to_owned();
            warnings.push(warn(first, range, "the game is not over", help));
            return Some(first.to_owned());
        };
        let wrong = given.iter().find(|(text, _)| !tags::fits(text, &outcome));
        warnings
            .extend(wrong.map(|(text, at)| warn(text, at, "its moves lead to another", outcome.to_string())));
        wrong.is_none().then(|| first.to_owned())
    }
}

struct Replay<'a> {
    entry: &'a Entry,
    game: Game,
    record: Record,
    /// What the latest move added to its player's store, where programs agree on how to count it.
    gain: Option<u16>,
    number: Option<u32>,
    /// The first wrong move number and the first wrong suffix: the rest are likely to have the same cause.
    doubts: [Option<Diagnostic>; 2],
}

impl Replay<'_> {
    fn follow(&mut self, token: &Token, range: &Range<usize>) -> Result<(), Diagnostic> {
        match token {
            Token::Word => self.word(range)?,
            Token::Suffix if self.record.moves.is_empty() => return Err(self.stray(range)),
            Token::Suffix => self.check_suffix(range),
            Token::Number(number) => self.check_number(*number, range),
            Token::Note(note) => self.record.notes.push((self.record.moves.len(), note.clone())),
            Token::Tag(..) | Token::Result => {}
        }
        Ok(())
    }

    fn stray(&self, range: &Range<usize>) -> Diagnostic {
        Diagnostic::error(Code::BadRecord, format!("`{}` is not a move", printable(self.entry.text(range))))
            .label(&self.entry.place(range), "among the moves")
            .help("a comment goes in braces, { like this }, or after a `;`")
    }

    fn word(&mut self, range: &Range<usize>) -> Result<(), Diagnostic> {
        let (word, board) = (self.entry.text(range), self.game.rules().definition().board);
        let places = notation::split(board, word);
        let is_unknown = |place: &Range<usize>| notation::parse(board, &word[place.clone()]).is_none();
        let is_prose = word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
        if (is_prose || !word.contains(|c: char| c.is_ascii_alphabetic()))
            && places.iter().take(MOVES).any(is_unknown)
        {
            return Err(self.stray(range));
        }
        for place in places {
            let end = range.start + place.end;
            self.play(&(range.start + place.start..end))?;

            if let Some(count @ 1..) = word[place.end..].strip_prefix('+').map(notation::digits) {
                self.check_suffix(&(end..end + 1 + count));
            }
        }
        Ok(())
    }

    fn play(&mut self, range: &Range<usize>) -> Result<(), Diagnostic> {
        if self.record.moves.len() == MOVES {
            return Err(self.entry.too_many(MOVES, "moves in a game", range));
        }
        let choice = self.game.read_move(self.entry.text(range));
        let choice = choice.map_err(|error| error.label(&self.entry.place(range), "this move"))?;
        let (round, gain) = (self.game.round(), gain(&mut self.game, choice));
        self.gain = (self.game.to_move().is_some() && self.game.round() == round).then_some(gain);
        self.record.moves.push(choice);
        self.record.last_gain = self.game.to_move().is_none().then_some(0);
        Ok(())
    }

    fn check_suffix(&mut self, range: &Range<usize>) {
        let written = self.entry.text(range);
        if self.game.to_move().is_none() {
            self.record.last_gain = written.parse().ok();
        }
        if let Some(gain) = self.gain.filter(|&gain| written.parse() != Ok(gain) && self.doubts[1].is_none())
        {
            let (nth, written) = (self.game.played(), printable(written));
            let message = format!("move {nth} is marked `{written}`, but adds {gain} to the store");
            let warning = Diagnostic::warning(Code::BadRecord, message);
            let help = "the count is ignored; check the moves before it, and the variant";
            self.doubts[1] = Some(warning.label(&self.entry.place(range), "this count").help(help));
        }
    }

    fn check_number(&mut self, number: u32, range: &Range<usize>) {
        let is_jump = |last: &u32| !matches!(number.checked_sub(*last), Some(0 | 1));
        if let Some(last) =
            self.number.replace(number).filter(|last| is_jump(last) && self.doubts[0].is_none())
        {
            let message = format!("the move numbers go from {last} to {number}");
            let warning = Diagnostic::warning(Code::BadRecord, message);
            let help = "the numbers are ignored; check that no moves are missing";
            self.doubts[0] = Some(warning.label(&self.entry.place(range), "this number").help(help));
        }
    }
}
