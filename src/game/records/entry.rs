//! Finds the games in a file, and reads one: its rules, its start, its notation and its result.

use std::sync::Arc;

use super::{
    NOTATIONS, Notation, Record, Request, moves::Reading, outline::Outline, record::Note, request::Known,
    scan::on_one_line, tags,
};
use crate::{
    diagnostic::{
        Code, Diagnostic, Error,
        source::{Source, printable},
    },
    game::{Game, Rules},
    lang::catalogue,
};

/// Bytes in a file of records.
pub const FILE_BYTES: usize = 16 * 1024 * 1024;
/// Games in a file.
pub(super) const GAMES: usize = 50_000;

/// One game of a file, as yet unread. It is only a place, so that a file of many games takes little memory.
#[derive(Clone, Debug)]
pub struct Entry {
    source: Arc<Source>,
    start: usize,
}

/// The games of a file, of which there is at least one.
pub fn entries(source: &Arc<Source>) -> Result<Vec<Entry>, Diagnostic> {
    let (mut entries, mut start) = (Vec::new(), 0);
    loop {
        let outline = Outline::scan(source, start, false)?;
        if entries.len() == GAMES {
            return Err(outline.too_many(GAMES, "games in a file", &(start..start + 1)));
        }
        entries.push(Entry { source: Arc::clone(source), start });
        if outline.range.end < source.text.len() {
            start = outline.range.end;
        } else if start == 0 && outline.tags.is_empty() && outline.words == 0 {
            let error = Diagnostic::error(Code::EmptyFile, format!("{} holds no game", source.name));
            return Err(error
                .in_file(&source.name)
                .help("a record is tags, or moves such as `1. F e`, or both"));
        } else {
            return Ok(entries);
        }
    }
}

/// Plays each game by the rules that its tags name, but for what `request` says otherwise.
pub fn read_each(entries: &[Entry], request: &Request) -> impl Iterator<Item = Result<Record, Error>> {
    let mut known = Known::new();
    entries.iter().map(move |entry| entry.read(request, &mut known))
}

/// A bare list of moves, played from the first of the `starts` in which its first move is legal.
pub fn read_list(
    list: &Arc<Source>,
    starts: &[Game],
    notation: Option<&'static Notation>,
) -> Result<Record, Error> {
    let outline = Outline::scan(list, 0, true)?;
    with_warnings(|warnings| outline.play(starts, notation, warnings))
}

/// An error comes with the warnings before it, as they may be its cause.
fn with_warnings(read: impl FnOnce(&mut Vec<Diagnostic>) -> Result<Record, Error>) -> Result<Record, Error> {
    let mut warnings = Vec::new();
    match read(&mut warnings) {
        Ok(record) => Ok(Record { warnings, ..record }),
        Err(error) => Err([warnings.as_slice(), error.diagnostics()].concat().into()),
    }
}

impl Entry {
    fn read(&self, request: &Request, known: &mut Known) -> Result<Record, Error> {
        let outline = Outline::scan(&self.source, self.start, false)?;
        with_warnings(|warnings| {
            let rules = outline.rules(request, known, warnings)?;
            let starts = outline.starts(&rules, request.from.as_deref(), warnings)?;
            outline.play(&starts, request.notation, warnings)
        })
    }
}

fn flags(readings: &[Reading]) -> String {
    let line = |it: &Reading| format!("`--notation {}` reads {}", it.notation.name, it.notation.about);
    readings.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn with_more_help(error: Diagnostic, more: &str) -> Diagnostic {
    let help = error.advice().map_or(more.to_owned(), |help| format!("{help}\n{more}"));
    error.help(help)
}

impl Outline {
    fn starts(
        &self,
        rules: &Rules,
        from: Option<&str>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Game>, Error> {
        match (from, self.tag(tags::POSITION)) {
            (None, Some(tag)) => rules.starts(Some(&tag.value)).map_err(|error| self.blame(&error, tag)),
            (Some(from), Some(tag)) if tag.value.trim() != from.trim() => {
                warnings.push(self.overruled(tag, "set up from another position", "--from"));
                rules.starts(Some(from))
            }
            _ => rules.starts(from),
        }
    }

    fn play(
        &self,
        starts: &[Game],
        notation: Option<&'static Notation>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Record, Error> {
        if let Some(at) = self.inner_brace {
            let warning = Diagnostic::warning(Code::BadRecord, "a comment holds another `{`");
            let help = "if the comment before it lacks its `}`, the moves between them are being passed over";
            warnings.push(warning.label(&self.place(&(at..at + 1)), "inside a comment").help(help));
        }
        let reading = match notation {
            Some(notation) => Reading::new(self, notation, starts),
            None => self.choose_notation(starts, warnings)?,
        };
        warnings.extend(reading.doubts.into_iter().flatten());
        if let Some(error) = reading.error {
            return Err(self.with_namesake(error, starts, reading.notation).into());
        }
        let mut record = reading.record;
        if let Some(tag) = self.tag(tags::PREFACE) {
            let notes =
                std::mem::replace(&mut record.notes, vec![(0, Note::Comment(on_one_line(&tag.value)))]);
            notes.into_iter().for_each(|(played, note)| record.add_note(played, note));
        }
        record.tags = self.tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        record.carries_rules = self.tag(tags::RULES).is_some();
        Ok(Record { result: self.result(&reading.game, warnings), ..record })
    }

    /// Adds to an error that the game is legal in a variant which elsewhere goes by this one's name.
    fn with_namesake(&self, error: Diagnostic, starts: &[Game], notation: &'static Notation) -> Diagnostic {
        let rules = starts[0].rules();
        let is_legal = |name: &&str| {
            let Ok(namesake) = Rules::builtin(name) else { return false };
            let starts: Vec<_> =
                starts.iter().filter_map(|it| namesake.start_from(&it.position()).ok()).collect();
            !starts.is_empty() && Reading::new(self, notation, &starts).error.is_none()
        };
        let mut namesakes = catalogue::called(rules.name()).into_iter().filter(|name| *name != rules.name());
        let Some(name) = namesakes.find(is_legal) else { return error };
        let more = format!(
            "it is a legal game of `{name}`, which is also called {}: name `{name}` on the command line",
            printable(rules.name())
        );
        with_more_help(error, &more)
    }

    /// Ours, or the one other notation that reads the whole game. If none does, the one that gets furthest.
    fn choose_notation<'a>(
        &'a self,
        starts: &'a [Game],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Reading<'a>, Diagnostic> {
        let mut ours = Reading::new(self, &NOTATIONS[0], starts);
        if self.tag(tags::FORMAT).is_some() || self.is_list && ours.error.is_none() {
            return Ok(ours);
        }
        let others = NOTATIONS[1..].iter().filter(|other| other.applies_to(starts[0].rules().definition()));
        let (mut whole, broken): (Vec<_>, Vec<_>) =
            others.map(|other| Reading::new(self, other, starts)).partition(|it| it.error.is_none());
        let differ = |one: &Reading| whole.iter().any(|other| other.record.moves != one.record.moves);
        let doubt = |report: fn(Code, &'static str) -> Diagnostic, message| {
            let first_word = self.first_word.as_ref().unwrap_or(&self.range);
            report(Code::BadRecord, message).label(&self.place(first_word), "from here").help(flags(&whole))
        };
        match whole.first() {
            _ if ours.error.is_none() => {
                if differ(&ours) {
                    let warning = doubt(
                        Diagnostic::warning,
                        "the moves are read as sow writes them, but are another legal game in another notation",
                    );
                    warnings.push(with_more_help(
                        warning,
                        "`--notation sow` reads them as now, without this warning",
                    ));
                }
                Ok(ours)
            }
            None => {
                let reach = |it: &Reading| (it.record.moves.len(), it.is_illegal);
                Ok(broken
                    .into_iter()
                    .fold(ours, |best, next| if reach(&next) > reach(&best) { next } else { best }))
            }
            // Moves that look like ours may be ours, with a slip in them.
            Some(_) if ours.is_illegal => {
                let more = format!("the whole game is legal in another notation:\n{}", flags(&whole));
                ours.error = ours.error.map(|error| with_more_help(error, &more));
                Ok(ours)
            }
            Some(first) if differ(first) => Err(doubt(
                Diagnostic::error,
                "the moves can be read in more than one notation, as different games",
            )),
            Some(_) => Ok(whole.swap_remove(0)),
        }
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
