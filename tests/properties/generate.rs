//! Writes rules files from a seed: ordinary games that play for a while, and wild ones that use every construct.
//!
//! The phrases are templates, in which `[a|b]` is a choice and `<name>` is another phrase.

// Each test program uses its own part of this.
#![allow(dead_code)]

#[path = "generate/ordinary.rs"]
mod ordinary;
#[path = "generate/phrases.rs"]
mod phrases;
#[path = "generate/wild.rs"]
mod wild;

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};
use sowlang::rules::{Board, House};

/// A rules file, nearly always valid. Even seeds give ordinary games, and odd seeds wild ones.
pub fn rules_text(seed: u64) -> String {
    let board = Board { rows: 2, width: 6 };
    let mut writer = Writer { random: Random::new(seed), board, scope: 0, depth: 0, lines: Vec::new() };
    match seed % 8 {
        _ if is_ordinary(seed) => writer.ordinary_game(),
        7 => writer.wild_child(),
        _ => writer.wild_game(),
    }
    writer.lines.join("\n") + "\n"
}

pub fn is_ordinary(seed: u64) -> bool {
    seed.is_multiple_of(2)
}

pub struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }
}

struct Writer {
    random: Random,
    board: Board,
    /// What may be spoken of just here, as the bits in `phrases`.
    scope: u16,
    depth: usize,
    lines: Vec<String>,
}

impl Writer {
    fn line(&mut self, template: &str) {
        let line = self.expand(template);
        self.lines.push(line);
    }

    /// Writes the line so many times in a hundred, and says whether it did.
    fn maybe(&mut self, percent: usize, template: &str) -> bool {
        let is_written = self.random.chance(percent);
        if is_written {
            self.line(template);
        }
        is_written
    }

    /// Writes a rule, and gives it a name.
    fn rule(&mut self, percent: usize, template: &str) -> bool {
        self.maybe(percent, &format!("rule r{} when {template}", self.lines.len()))
    }

    fn expand(&mut self, template: &str) -> String {
        let Some(at) = template.find(['[', '<']) else { return template.to_owned() };
        let (before, rest) = template.split_at(at);
        let (middle, after) = match rest.strip_prefix('<').and_then(|rest| rest.split_once('>')) {
            Some((name, after)) => (self.phrase(name), after),
            None => {
                let (choices, after) = choices(rest);
                let choice = self.random.pick(&choices);
                (self.expand(choice), after)
            }
        };
        format!("{before}{middle}{}", self.expand(after))
    }

    fn house_name(&mut self) -> String {
        self.board.name(House(self.random.below(self.board.count()) as u8))
    }

    /// Some houses and stores in any order, as the stops of a path.
    fn stops(&mut self) -> String {
        let mut stops: Vec<_> = self.board.houses().map(|house| self.board.name(house)).collect();
        stops.extend(["south's store".to_owned(), "north's store".to_owned()]);
        let count = stops.len() - self.random.below(stops.len() / 2);
        let mut next = || stops.swap_remove(self.random.below(stops.len()));
        (0..count).map(|_| next()).collect::<Vec<_>>().join(", ")
    }
}

/// The alternatives of the `[a|b]` that `text` begins with, and what follows it.
fn choices(text: &str) -> (Vec<&str>, &str) {
    let (mut choices, mut start, mut depth) = (Vec::new(), 1, 0);
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '[') - i32::from(c == ']');
        if (c, depth) == ('|', 1) || depth == 0 {
            choices.push(&text[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            break;
        }
    }
    (choices, &text[start..])
}
