//! Marks blunders in a record.

use std::ops::Range;

use serde::Serialize;

use super::{Record, record::Note, scan::on_one_line};
use crate::rules::Seat;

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
