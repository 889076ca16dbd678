//! Help for an editor, from text and byte offsets.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use serde_json::Value;

use crate::{
    Diagnostic,
    diagnostic::source::Source,
    editor,
    lang::{Files, syntax::words},
};

#[test]
fn the_textmate_grammar_has_just_the_keywords_of_the_language() {
    let grammar: Value =
        serde_json::from_str(include_str!("../../editors/vscode/syntaxes/sow.tmLanguage.json")).unwrap();
    let patterns =
        grammar["patterns"].as_array().unwrap().iter().filter_map(|pattern| pattern["match"].as_str());
    let lists = patterns.filter_map(|pattern| pattern.strip_prefix("(?i)\\b(")?.strip_suffix(")\\b"));
    assert_eq!(lists.flat_map(|list| list.split('|')).collect::<BTreeSet<_>>(), words::keywords().collect());
}

/// One parent, held in memory as a browser would hold it.
struct Parent;

impl Files for Parent {
    fn has(&self, path: &Path) -> bool {
        path == "games/parent.rules"
    }

    fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        Ok(Source::new("parent.rules", Some(path.into()), "extends kalah\noption ɔ = 1\nleave $ɔ seeds"))
    }
}

#[test]
fn help_needs_only_text_and_byte_offsets() {
    let text = "extends parent\nset ɔ = 0\nrule r when the move ends { mve again }";
    let file = editor::Analysis::new(&Source::new("c.rules", Some("games/c.rules".into()), text), &Parent);
    let at = |word| text.find(word).unwrap();
    let declared = editor::definition(&file, at("ɔ")).unwrap();
    assert_eq!((declared.source.name.as_str(), declared.range), ("parent.rules", 21..23));
    assert_eq!(editor::hover(&file, at("ɔ")).unwrap().text, "set ɔ = 0\noption ɔ = 1   (in parent.rules)");
    let offered = editor::complete(&file, at("rent"), &["other.rules".into(), "notes.txt".into()]);
    let has = |word| offered.candidates.iter().any(|candidate| candidate.word == word);
    assert!(offered.range == (8..10) && has("other") && has("kalah") && !has("notes"));
    let fixes = editor::quick_fixes(&file, at("rule")..at("rule"));
    assert_eq!((&text[fixes[0].range.clone()], fixes[0].replacement), ("mve", "move"));
    assert!(editor::quick_fixes(&file, 0..at("set")).is_empty());
}

#[test]
fn every_keyword_of_a_file_has_help() {
    let source = crate::lang::catalogue::source("weg").unwrap();
    let file = editor::Analysis::new(&source, &Parent);
    for word in words::words(&source.text) {
        let help = editor::hover(&file, word.start);
        assert!(help.is_some_and(|help| !help.text.is_empty()), "{}", &source.text[..word.end]);
    }
}
