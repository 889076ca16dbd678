//! Finds the blunders in a record, by searching each position that it passes through.

use std::ops::Range;

use serde::Serialize;

use super::{Note, Record, scan::on_one_line};
use crate::{
    ai::{Analysis, MOST_DEPTH, SEED, Search, WIN},
    engine::Move,
    game::Game,
    rules::Seat,
};

/// With no depth given, a position is searched ever deeper until this many moves have been tried.
const EFFORT: u64 = 40_000;
/// How our comments begin, so that a later review can replace them.
const SIGNATURE: &str = "sow:";
const VERDICT: &str = "sow: blunder.";
const MARK: &str = "??";

#[derive(Clone, Debug, Serialize)]
pub struct Blunder {
    /// Which move of the game, counted from 1.
    pub ply: usize,
    pub player: Seat,
    #[serde(rename = "move")]
    pub played: String,
    pub better: String,
    /// In seeds; `None` where a forced win or loss is at stake.
    pub loss: Option<f64>,
    pub depth: u32,
    /// The same in a sentence.
    pub comment: String,
}

pub struct Reviewer {
    search: Search,
    depth: Option<u32>,
    /// The least loss that is a blunder, in hundredths of a seed.
    threshold: i32,
    game: Game,
}

impl Reviewer {
    /// `threshold` is in seeds.
    pub fn new(start: &Game, depth: Option<u32>, threshold: f64) -> Self {
        let mut search = Search::new(start.rules());
        if depth.is_none() {
            search.set_table_bytes(1 << 20);
        }
        let threshold = ((threshold * f64::from(SEED)).round() as i32).max(1);
        Self { search, depth, threshold, game: start.clone() }
    }

    /// Judges the game's next move, and plays it.
    pub fn review(&mut self, choice: Move) -> Option<Blunder> {
        let blunder = if self.game.state().legal.len() > 1 { self.judge(choice) } else { None };
        self.game.make(choice);
        blunder
    }

    /// The moves with their scores, and the depth. What was found for earlier moves is forgotten,
    /// so that a verdict depends on the position alone.
    fn rank(&mut self) -> (Vec<(Move, i32)>, u32) {
        self.search.clear();
        let (before, mut depth) = (self.search.nodes(), self.depth.unwrap_or(2));
        loop {
            let ranked = self.search.rank(self.game.state(), self.game.history(), depth);
            let is_decided = ranked.iter().all(|(_, score)| score.abs() > WIN);
            if self.depth.is_some()
                || is_decided
                || depth == MOST_DEPTH
                || self.search.nodes() - before > EFFORT
            {
                return (ranked, depth);
            }
            depth += 1;
        }
    }

    fn judge(&mut self, choice: Move) -> Option<Blunder> {
        let (ranked, depth) = self.rank();
        let (&(better, best), &(_, score)) = (ranked.first()?, ranked.iter().find(|it| it.0 == choice)?);
        let (played, better) = (self.game.name(choice), self.game.name(better));
        let forced = |score| Analysis { score, ..Analysis::default() }.moves_to_win();
        // With a lead of a quarter of the seeds, ending the game sooner or later changes little.
        let decisive = i32::from(self.game.state().total) * SEED / 4;
        let seeds = |score: i32| f64::from(score) / f64::from(SEED);
        let (loss, comment) = match (forced(best), forced(score)) {
            (Some(1), None | Some(..0)) => (None, format!("{better} is better: it wins at once.")),
            (Some(moves @ 2..), None | Some(..0)) if score < decisive => {
                (None, format!("{better} is better: it wins by force in {moves} moves."))
            }
            (None, Some(-1)) => (None, format!("{better} is better: {played} loses at once.")),
            (None, Some(moves @ ..0)) if best > -decisive => {
                (None, format!("{better} is better: {played} loses by force in {} moves.", -moves))
            }
            (None, None) if best - score >= self.threshold => {
                let (loss, best, score) = (seeds(best - score), seeds(best), seeds(score));
                (
                    Some(loss),
                    format!("{better} is better by {loss:.1} seeds: {best:+.1} against {score:+.1}."),
                )
            }
            _ => return None,
        };
        let (ply, player) = (self.game.played() + 1, self.game.state().legal.by);
        Some(Blunder { ply, player, played, better, loss, depth, comment })
    }
}

impl Record {
    /// Marks these blunders in place of any that we marked before. The user's own marks and comments stay.
    pub fn mark_blunders(&mut self, blunders: &[Blunder]) {
        self.forget_review();
        let is_mark = |note: &Note| matches!(note, Note::Mark(_));
        let marked: Vec<_> =
            self.notes.iter().filter(|(_, note)| is_mark(note)).map(|(ply, _)| *ply).collect();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for Blunder { ply, comment, .. } in blunders {
            if marked.binary_search(ply).is_ok() {
                after.push((*ply, Note::Comment(format!("{SIGNATURE} {comment}"))));
            } else {
                before.push((*ply, Note::Mark(MARK.to_owned())));
                before.push((*ply, Note::Comment(format!("{VERDICT} {comment}"))));
            }
        }
        let mut notes = [before, std::mem::take(&mut self.notes), after].concat();
        notes.sort_by_key(|(ply, _)| *ply);
        notes.into_iter().for_each(|(ply, note)| self.add_note(ply, note));
        if self.tag("Annotator").is_none() {
            self.tags.insert(0, ("Annotator".to_owned(), "sow".to_owned()));
        }
    }

    fn forget_review(&mut self) {
        for (ply, note) in std::mem::take(&mut self.notes) {
            let text = if let Note::Comment(text) = &note { text } else { "" };
            let Some(ours) = our_sentence(text) else {
                self.notes.push((ply, note));
                continue;
            };
            if text[ours.clone()].starts_with(VERDICT)
                && let Some((_, Note::Mark(marks))) = self.notes.last_mut().filter(|last| last.0 == ply)
                && marks.split(' ').next() == Some(MARK)
            {
                *marks = marks[MARK.len()..].trim_start().to_owned();
                self.notes.pop_if(|(_, last)| *last == Note::Mark(String::new()));
            }
            let theirs = on_one_line(&[&text[..ours.start], &text[ours.end..]].concat());
            self.notes.extend((!theirs.is_empty()).then_some((ply, Note::Comment(theirs))));
        }
    }
}

/// Our part of a comment, which may have the user's words before and after it.
fn our_sentence(comment: &str) -> Option<Range<usize>> {
    let start = comment.find(VERDICT).or_else(|| comment.rfind(SIGNATURE))?;
    let ours = &comment[start..];
    let sentence = ours.strip_prefix(VERDICT).unwrap_or(&ours[SIGNATURE.len()..]);
    let (_, rest) =
        sentence.trim_start().split_once(' ').filter(|(_, rest)| rest.starts_with("is better"))?;
    let after = rest.split_once(". ").map_or("", |(_, after)| after);
    Some(start..comment.len() - after.len())
}
