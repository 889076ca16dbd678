//! What can be typed next. The grammar itself is asked, one candidate at a time.

use std::{collections::BTreeSet, ops::Range};

use serde::Serialize;

use super::{
    Analysis,
    hover::{about_symbol, keyword_help},
    symbols::{Symbol, declared, declared_in, name_of},
};
use crate::{
    diagnostic::Code,
    lang::{
        catalogue,
        syntax::{self, Kind, Node, Statement, words},
    },
    limits,
};

/// Stands for the word being typed, and is no keyword.
const ANY_NAME: &str = "zzz";

/// What could be typed at a place.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Completions {
    /// The part of a word that a candidate replaces.
    pub range: Range<usize>,
    /// Every word that fits there, whatever has been typed of one so far.
    pub candidates: Vec<Candidate>,
}

/// A word that could be typed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// As it is to be written.
    pub word: String,
    /// What kind of word it is.
    pub category: Category,
    /// What it means.
    pub help: Option<String>,
}

/// A kind of word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Category {
    /// A word of the language.
    Keyword,
    /// The name of a rule.
    Rule,
    /// An option, a mark or a counter.
    Name,
    /// A game to extend.
    Variant,
    /// The code of a diagnostic.
    Code,
}

/// The statement so far, up to the word being typed.
struct Context<'a> {
    line: Kind,
    before: &'a str,
}

impl Analysis {
    /// What could be typed at `offset`, where a word may have been begun.
    pub fn complete(&self, offset: usize) -> Completions {
        let Some(text) = self.source.text.get(..offset) else { return Completions::default() };
        let is_parent = text
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.trim_start().to_lowercase().starts_with("extends"));
        let start = text
            .trim_end_matches(|c: char| c.is_alphanumeric() || "_$".contains(c) || is_parent && c == '-')
            .len();
        let marked = format!("{}{ANY_NAME}", &text[..start]);
        let mut candidates = context(&marked).map(|context| candidates(self, &context)).unwrap_or_default();
        if text[start..].starts_with('$') {
            candidates.retain(|candidate| candidate.word.starts_with('$'));
        }
        Completions { range: start..offset, candidates }
    }
}

/// `marked` ends in `ANY_NAME`. There is no context in a comment or in quotes.
fn context(marked: &str) -> Option<Context<'_>> {
    let pieces = syntax::pieces(marked);
    let (last, earlier) = pieces.split_last()?;
    let is_code = words::words(marked).last().is_some_and(|word| word.end == marked.len());
    let block = earlier.iter().rfind(|piece| piece.opens || piece.closes).filter(|piece| piece.opens);
    let line = match block.map(|piece| marked[piece.range.clone()].to_lowercase()) {
        None => Kind::top_line,
        Some(head) if head.starts_with("example") => Kind::example_line,
        Some(_) => Kind::rule_line,
    };
    let before = marked.get(last.range.start..marked.len() - ANY_NAME.len())?;
    (is_code && before.len() < limits::STATEMENT_BYTES).then_some(Context { line, before })
}

impl Context<'_> {
    /// Whether the parser gets past a word put here.
    fn allows(&self, word: &str) -> bool {
        let text = format!("{}{word} §", self.before);
        syntax::reach(self.line, &text) >= self.before.len() + word.len()
    }
}

fn item(word: impl Into<String>, category: Category, help: Option<String>) -> Candidate {
    Candidate { word: word.into(), category, help }
}

fn candidates(file: &Analysis, context: &Context) -> Vec<Candidate> {
    if !context.allows(ANY_NAME) {
        let keywords = words::keywords().filter(|word| context.allows(word));
        let keywords =
            keywords.map(|word| item(word, Category::Keyword, keyword_help(word).map(String::from)));
        let options = context.allows("$option").then(|| names(file, Kind::option, "$"));
        return keywords.chain(options.into_iter().flatten()).collect();
    }
    let before = context.before.to_lowercase();
    match before.split_whitespace().collect::<Vec<_>>()[..] {
        ["extends"] => variants(&file.neighbours),
        ["allow"] => Code::ALL.iter().map(|code| item(code.name(), Category::Code, None)).collect(),
        ["rule" | "counter"] | ["use", .., "as"] => Vec::new(),
        ["use", .., "from"] => variants(&file.neighbours),
        ["use", .., "before"] => names(file, Kind::named_rule, ""),
        ["use", ..] => standard_rules(),
        [.., "during"] => names(file, Kind::phase, ""),
        ["set"] => names(file, Kind::option, ""),
        [.., "rule" | "before" | "in"] => names(file, Kind::named_rule, ""),
        [.., "marked" | "as"] => names(file, Kind::mark, ""),
        [.., "counter"] => names(file, Kind::counter, ""),
        _ => Vec::new(),
    }
}

fn names(file: &Analysis, declared_by: Kind, sign: &str) -> Vec<Candidate> {
    let names: BTreeSet<_> = declared(file, declared_by).map(|(_, name)| name_of(name)).collect();
    let category = if declared_by == Kind::named_rule { Category::Rule } else { Category::Name };
    let named =
        |name| item(format!("{sign}{name}"), category, about_symbol(file, &Symbol { declared_by, name }));
    names.into_iter().map(named).collect()
}

fn standard_rules() -> Vec<Candidate> {
    let library = [syntax::parse(&catalogue::standard(), &mut Vec::new())];
    let offer = |(rule, name): (&Statement, &Node)| {
        let lines: Vec<_> = std::iter::once(&rule.head).chain(&rule.body).map(Node::text).collect();
        item(name_of(name), Category::Rule, Some(lines.join("\n")))
    };
    declared_in(&library, Kind::named_rule).map(offer).collect()
}

/// The built-in variants, and the other rules files in the same folder.
fn variants(neighbours: &[String]) -> Vec<Candidate> {
    let beside = neighbours.iter().filter_map(|file| {
        let name = file.strip_suffix(".rules")?;
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        Some(if is_plain { name.to_owned() } else { format!("\"{name}.rules\"") })
    });
    let names: BTreeSet<_> = beside.chain(catalogue::names()).collect();
    names.into_iter().map(|name| item(name, Category::Variant, None)).collect()
}
