//! Plays the moves of a game in one notation, and checks what else is written of them.

use std::ops::Range;

use super::{
    Record,
    notations::{Notation, Written},
    outline::Outline,
    scan::{Scanner, Token},
};
use crate::{
    diagnostic::{Code, Diagnostic, source::printable},
    engine::{Change, Event, Move},
    game::{Game, illegal, notation},
    rules::{House, Seat},
};

/// Moves in one game.
pub const MOVES: usize = 200_000;

/// The game as far as it could be read in one notation.
pub struct Reading<'a> {
    outline: &'a Outline,
    pub notation: &'static Notation,
    pub game: Game,
    pub record: Record,
    /// The starts if the lot had fallen otherwise. The first move decides.
    other_starts: &'a [Game],
    /// What the latest move added to its player's store, where programs agree on how to count it.
    gain: Option<u16>,
    number: Option<u32>,
    /// The first wrong move number and the first wrong count: the rest are likely to have the same cause.
    pub doubts: [Option<Diagnostic>; 2],
    pub error: Option<Diagnostic>,
    /// Whether the error is at a move of this notation, and not at some other text.
    pub is_illegal: bool,
}

impl<'a> Reading<'a> {
    pub fn new(outline: &'a Outline, notation: &'static Notation, starts: &'a [Game]) -> Self {
        let mut reading = Self {
            outline,
            notation,
            game: starts[0].clone(),
            record: Record::new(starts[0].clone(), Vec::new()),
            other_starts: &starts[1..],
            gain: None,
            number: None,
            doubts: [None, None],
            error: None,
            is_illegal: false,
        };
        reading.error = reading.follow().err();
        reading
    }

    fn follow(&mut self) -> Result<(), Diagnostic> {
        let mut scanner = Scanner::new(&self.outline.source, self.outline.range.start);
        while let Some((token, range)) = scanner.token()?.filter(|(_, at)| at.start < self.outline.range.end)
        {
            match token {
                Token::Word if self.notation.is_ours() => self.our_word(&range)?,
                Token::Word => self.foreign_word(&range)?,
                Token::Suffix if self.record.moves.is_empty() => return Err(self.outline.stray(&range)),
                Token::Suffix => self.check_suffix(&range),
                Token::Number(number) => self.check_number(number, &range)?,
                Token::Note(note) => self.record.add_note(self.record.moves.len(), note),
                Token::Tag(..) | Token::Result => {}
            }
        }
        self.draw_lots();
        Ok(())
    }

    /// Makes chance's moves, where they come from a seed and not from the text.
    fn draw_lots(&mut self) {
        while let Some(choice) = self.game.lot().filter(|_| self.record.moves.len() < MOVES) {
            self.game.make(choice);
            self.record.moves.push(choice);
            self.other_starts = &[];
        }
    }

    fn our_word(&mut self, range: &Range<usize>) -> Result<(), Diagnostic> {
        let rules = self.game.rules().clone();
        let (word, board) = (self.outline.text(range), &rules.definition().board);
        let is_unknown = |place: Range<usize>| notation::parse(board, &word[place]).is_none();
        let is_prose = word.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
        let is_ours = || !notation::places(board, word).take(MOVES).any(is_unknown);
        if !self.outline.is_list
            && (is_prose || !word.contains(|c: char| c.is_ascii_alphabetic()))
            && !is_ours()
        {
            return Err(self.outline.stray(range));
        }
        for place in notation::places(board, word) {
            let end = range.start + place.end;
            // `A1R` begins as one of our moves, but is not one.
            self.play(&(range.start + place.start..end)).inspect_err(|_| self.is_illegal &= is_ours())?;
            if let Some(count @ 1..) = word[place.end..].strip_prefix('+').map(notation::digits) {
                self.check_suffix(&(end..end + 1 + count));
            }
        }
        Ok(())
    }

    /// Only an arrow shows where one of these moves ends and the next begins.
    fn foreign_word(&mut self, range: &Range<usize>) -> Result<(), Diagnostic> {
        let word = self.outline.text(range).trim_end_matches('.');
        let counted = word.rsplit_once('+').filter(|(_, count)| count.parse::<u16>().is_ok());
        let mut at = range.start;
        for text in counted.map_or(word, |(moves, _)| moves).split_inclusive(['<', '>']) {
            self.play(&(at..at + text.len()))?;
            at += text.len();
        }
        if counted.is_some() {
            self.check_suffix(&(at..range.start + word.len()));
        }
        Ok(())
    }

    fn read(&self, game: &Game, text: &str) -> Option<Written> {
        let board = &game.rules().definition().board;
        let theirs = self.notation.read(board, game.state().legal.by, text);
        // No other notation has a way to write named moves, or most answers.
        let is_asking = game.rules().engine().question(game.state()).is_some();
        let is_ours_alone = |choice: &Move| is_asking || matches!(choice, Move::Word(_));
        theirs.or_else(|| notation::parse(board, text).filter(is_ours_alone).map(Written::from))
    }

    fn play(&mut self, range: &Range<usize>) -> Result<(), Diagnostic> {
        let text = self.outline.text(range);
        self.draw_lots();
        if self.record.moves.len() == MOVES {
            return Err(self.outline.too_many(MOVES, "moves in a game", range));
        }
        let legal = |game: &Game| self.read(game, text).filter(|it| game.state().legal.has(it.choice));
        let written =
            match (legal(&self.game), self.other_starts.iter().find_map(|it| Some((it, legal(it)?)))) {
                (Some(written), _) => written,
                (None, Some((other, written))) => {
                    (self.game, self.record.start) = (other.clone(), other.clone());
                    written
                }
                _ => return Err(self.refusal(range)),
            };
        let (player, round) = (self.game.state().legal.by, self.game.round());
        let before = self.game.all_stores()[player.index()];
        self.make(&written, range)?;
        let (store, goes_on) = (self.game.all_stores()[player.index()], self.game.seat_to_move().is_some());
        let is_counted = goes_on && self.game.round() == round && player != Seat::Chance;
        self.gain = is_counted.then_some(store.saturating_sub(before));
        if self.gain.is_some() && written.store.is_some_and(|written| written != store) {
            self.doubt_count(range, &format!("leaves {store} in the store"));
        }
        self.other_starts = &[];
        self.record.moves.push(written.choice);
        self.record.last_gain = (!goes_on).then_some(0);
        Ok(())
    }

    fn refusal(&mut self, range: &Range<usize>) -> Diagnostic {
        let (text, place) = (self.outline.text(range), self.outline.place(range));
        let (choice, Notation { name, about, .. }) =
            (self.read(&self.game, text).map(|it| it.choice), self.notation);
        self.is_illegal = choice.is_some();
        let error = illegal::explain(&self.game, text, choice);
        match choice {
            _ if self.notation.is_ours() => error.label(&place, "this move"),
            Some(choice) => {
                error.label(&place, format!("`{}`, in the notation `{name}`", self.game.name(choice)))
            }
            None => {
                let (nth, text) = (self.game.played() + 1, printable(text));
                Diagnostic::error(
                    Code::IllegalMove,
                    format!("move {nth}, `{text}`, is no move of this board"),
                )
                .label(&place, format!("in the notation `{name}`"))
                .help(format!("that notation gives {about}"))
            }
        }
    }

    /// Plays a legal move. If it does not do what is written of it, some move up to here is miswritten.
    fn make(&mut self, written: &Written, range: &Range<usize>) -> Result<(), Diagnostic> {
        if written.landing.is_empty() {
            self.game.make(written.choice);
            return Ok(());
        }
        let (mut last, mut claims) = (None, false);
        self.game.make_watched(written.choice, &mut |event, _| match event {
            Event::LapEnds(slot) => last = Some(slot),
            Event::Changed(Change::Claimed(_), _) => claims = true,
            _ => {}
        });
        let board = &self.game.rules().definition().board;
        let but = match last {
            Some(slot) if !written.landing.contains(&House(slot)) => {
                format!("its last seed falls in {}", notation::slot_name(board, slot))
            }
            _ if written.claims && !claims => "it claims no house".to_owned(),
            _ => return Ok(()),
        };
        self.is_illegal = true;
        let (nth, text) = (self.game.played(), printable(self.outline.text(range)));
        Err(Diagnostic::error(Code::IllegalMove, format!("move {nth} is written `{text}`, but {but}"))
            .label(&self.outline.place(range), format!("in the notation `{}`", self.notation.name))
            .help("check this move and those before it, and the variant"))
    }

    fn check_suffix(&mut self, range: &Range<usize>) {
        let written = self.outline.text(range).parse().ok();
        if self.game.seat_to_move().is_none() {
            self.record.last_gain = written;
        }
        if let Some(gain) = self.gain.filter(|&gain| written != Some(gain)) {
            self.doubt_count(range, &format!("adds {gain} to the store"));
        }
    }

    fn doubt_count(&mut self, range: &Range<usize>, but: &str) {
        self.doubts[1].get_or_insert_with(|| {
            let (nth, written) = (self.game.played(), printable(self.outline.text(range)));
            Diagnostic::warning(Code::BadRecord, format!("move {nth} is marked `{written}`, but {but}"))
                .label(&self.outline.place(range), "this count")
                .help("the count is ignored; check the moves before it, and the variant")
        });
    }

    fn check_number(&mut self, number: u32, range: &Range<usize>) -> Result<(), Diagnostic> {
        let (last, place) = (self.number.replace(number), self.outline.place(range));
        let could_be_move = || self.read(&self.game, &number.to_string()).is_some();
        match last {
            None if !self.record.moves.is_empty() && could_be_move() => {
                let message = format!("`{}` could be a move or a move's number", self.outline.text(range));
                let help = "leave out the stop after a move, or number the moves from the first";
                return Err(Diagnostic::error(Code::BadRecord, message).label(&place, "here").help(help));
            }
            Some(last) if !matches!(number.checked_sub(last), Some(0 | 1)) => {
                self.doubts[0].get_or_insert_with(|| {
                    Diagnostic::warning(
                        Code::BadRecord,
                        format!("the move numbers go from {last} to {number}"),
                    )
                    .label(&place, "this number")
                    .help("the numbers are ignored; check that no moves are missing")
                });
            }
            _ => {}
        }
        Ok(())
    }
}
