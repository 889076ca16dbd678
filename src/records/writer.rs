//! Writes a record, laid out as Aualé does it.

use std::fmt;

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::{Note, Record, tags, variant};
use crate::{
    engine::Move,
    game::{Game, Outcome},
    source::is_control,
};

const WIDTH: usize = 79;

/// Plays a move, and says how much its player's store grew.
pub fn gain(game: &mut Game, choice: Move) -> u16 {
    let player = game.state().offer.by.index();
    let before = game.stores()[player];
    game.make(choice);
    game.stores()[player].saturating_sub(before)
}

/// A comment in braces. The format has no escape for a brace inside one.
pub fn braced(comment: &str) -> String {
    let inside = comment.replace('{', "(").replace('}', ")");
    ["{"].into_iter().chain(inside.split_whitespace()).chain(["}"]).collect::<Vec<_>>().join(" ")
}

fn quoted(value: &str) -> String {
    let mut quoted = String::from('"');
    for (at, c) in value.char_indices() {
        let could_close =
            matches!(c, '“' | '”' | '„') && value[at + c.len_utf8()..].trim_start().starts_with(']');
        quoted.extend((matches!(c, '"' | '\\') || could_close).then_some('\\'));
        quoted.push(if is_control(c) || c == '\n' { ' ' } else { c });
    }
    quoted + "\""
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut words, end) = self.move_text();
        let outcome = end.outcome().filter(|outcome| !outcome.unfinished);
        let scores =
            outcome.as_ref().map(|Outcome { scores: [south, north], .. }| format!("{south}-{north}"));
        let result = self.result.clone().or(scores);
        for (name, value) in self.all_tags(result.as_deref(), outcome.as_ref()) {
            writeln!(f, "[{name} {}]", quoted(&value))?;
        }
        words.extend(result.filter(|result| tags::counts(result).is_some()).map(|it| it.replace(' ', "")));
        let layout = Options::new(WIDTH)
            .break_words(false)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .wrap_algorithm(WrapAlgorithm::FirstFit);
        writeln!(f, "\n{}", textwrap::fill(&words.join(" "), layout))
    }
}

impl Record {
    /// The numbers, moves and notes, and the game after them.
    fn move_text(&self) -> (Vec<String>, Game) {
        let (mut game, mut words, mut notes) = (self.start.clone(), Vec::new(), self.notes.iter().peekable());
        for played in 0..=self.moves.len() {
            let mut follows_move = played > 0;
            while let Some((_, note)) = notes.next_if(|(before, _)| *before <= played) {
                match (note, words.last_mut()) {
                    (Note::Mark(mark), Some(last)) if follows_move && !mark.starts_with('$') => {
                        *last += mark.as_str()
                    }
                    (Note::Mark(text) | Note::Variation(text), _) => words.push(text.clone()),
                    (Note::Comment(comment), _) => words.push(braced(comment)),
                }
                follows_move = false;
            }
            let Some(&choice) = self.moves.get(played) else { break };
            words.extend(played.is_multiple_of(2).then(|| format!("{}.", played / 2 + 1)));
            let gain = gain(&mut game, choice);
            let written = self.last_gain.filter(|_| self.result.is_some() && game.to_move().is_none());
            words.push(match (game.name(choice), written.unwrap_or(gain)) {
                (name, 0) => name,
                (name, gain) => format!("{name}+{gain}"),
            });
        }
        (words, game)
    }

    /// The eight that every record has, then the others in alphabetical order.
    fn all_tags(&self, result: Option<&str>, outcome: Option<&Outcome>) -> Vec<(String, String)> {
        let ours = self.own_tags(result, outcome);
        let is_ours = |name: &str| ours.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
        let theirs =
            self.tags.iter().map(|(name, value)| (name.replace(|c| !tags::is_name_letter(c), ""), value));
        let theirs = theirs.filter(|(name, _)| !name.is_empty() && !is_ours(name));
        let mut all: Vec<_> = theirs.map(|(name, value)| (name, value.clone())).collect();
        all.extend(ours.iter().filter_map(|(name, value)| Some(((*name).to_owned(), value.clone()?))));
        all.extend(tags::ROSTER.map(|(name, unknown)| (name.to_owned(), unknown.to_owned())));
        let place = |name: &str| tags::ROSTER.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
        all.sort_by_cached_key(|(name, _)| (place(name).unwrap_or(usize::MAX), name.to_lowercase()));
        all.dedup_by(|later, earlier| later.0.eq_ignore_ascii_case(&earlier.0));
        all.iter_mut().zip(tags::ROSTER).for_each(|(tag, (name, _))| name.clone_into(&mut tag.0));
        all
    }

    /// The tags that follow from the game itself; `None` where one is to be left out.
    fn own_tags(
        &self,
        result: Option<&str>,
        outcome: Option<&Outcome>,
    ) -> [(&'static str, Option<String>); 7] {
        let rules = self.start.rules();
        let own_name = variant::tag_for(rules);
        // Another program's name for a built-in variant is kept, so long as it leads back to that one alone.
        let leads_back = |name: &&str| {
            *name != own_name
                && !name.contains('.')
                && matches!(&variant::built_in(name)[..], [it] if it.text == rules.source().text)
        };
        let their_name = self.tag(tags::VARIANT).filter(leads_back);
        let options = Some(rules.definition().changed_options().join(" ")).filter(|text| !text.is_empty());
        let has_additions = their_name.is_none() || options.is_some() || rules.rounds().is_some();
        let winner = match outcome {
            Some(outcome) => (tags::leader(outcome.scores) != outcome.winner)
                .then(|| outcome.winner.map_or("none".to_owned(), |winner| winner.to_string())),
            None => self.tag(tags::WINNER).filter(|_| result.is_some()).map(str::to_owned),
        };
        [
            (tags::VARIANT, Some(their_name.map_or(own_name.clone(), str::to_owned))),
            (tags::RESULT, result.map(str::to_owned)),
            (tags::POSITION, (self.start.state() != rules.start().state()).then(|| self.start.position())),
            (tags::OPTIONS, options),
            (tags::ROUND_LIMIT, rules.rounds().map(|rounds| rounds.to_string())),
            (tags::WINNER, winner),
            (tags::FORMAT, has_additions.then(|| tags::VERSION.to_owned())),
        ]
    }
}
