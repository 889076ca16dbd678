use std::{collections::BTreeSet, path::Path, process::Command, sync::Arc};

use serde_json::{Value, json};
use sowlang::{
    Diagnostic,
    diagnostic::source::Source,
    editor,
    lang::{Files, syntax::words},
};

use crate::{Folder, common::SOW};

const NEOVIM: &str = include_str!("../../editors/neovim/sow.lua");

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
fn the_docs_give_the_set_up_that_ships() {
    let page = include_str!("../../docs/editors.md");
    assert!(page.contains(NEOVIM) && page.contains(include_str!("../../editors/helix/languages.toml")));
}

#[test]
#[ignore = "needs nvim"]
fn neovim_mends_and_formats_a_file() {
    let text = "game \"ɔ\"\r\nEXTENDS  kalah\r\nrule ɔ𝒜 when the last seed makes $seeds { mve again }\r\n";
    let folder = Folder::new()
        .with("mine.rules", text)
        .with("init.lua", NEOVIM)
        .with("drive.lua", include_str!("neovim.lua"));
    let others = std::env::var_os("PATH").unwrap_or_default();
    let path =
        std::iter::once(Path::new(SOW).parent().unwrap().to_owned()).chain(std::env::split_paths(&others));
    let mut command = Command::new("nvim");
    command.args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "mine.rules",
        "-c",
        "luafile drive.lua",
        "-c",
        "qa!",
    ]);
    command.current_dir(folder.path("")).env("PATH", std::env::join_paths(path).unwrap());
    command
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"].map(|name| (name, folder.path("home"))));
    let output = command.output().unwrap();
    assert!(folder.path("seen.json").exists(), "{output:?}");
    let expected = json!({
        "filetype": "sow",
        "underlined": "mve",
        "hover": "option seeds = 4   (in kalah.rules)",
        "definition": "option seeds = 4",
        "completions": ["$empty_capture", "$seeds", "$width"],
    });
    assert_eq!(serde_json::from_str::<Value>(&folder.read("seen.json")).unwrap(), expected);
    let mended = text.replace("mve", "move").replace("EXTENDS ", "extends");
    assert_eq!(folder.read("mine.rules"), mended);
}
