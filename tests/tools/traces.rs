use serde_json::{Value, json};

use crate::{Folder, common::sow, utf16};

fn trace(args: &[&str]) -> Value {
    sow(&[&["replay", "--json"], args].concat()).json()
}

/// The first diagnostic for a file of games, as "code line: message".
fn fault(lines: impl AsRef<[u8]>) -> String {
    let ran = Folder::new().with("t.jsonl", lines).sow(&["test", "abapa", "--traces", "t.jsonl", "--json"]);
    let found = &ran.json()["diagnostics"][0];
    assert_eq!(ran.status, 1);
    format!("{} {}: {}", found["code"].as_str().unwrap(), found["line"], found["message"].as_str().unwrap())
}

#[test]
fn our_own_traces_pass_in_any_encoding() {
    let mut games = [
        trace(&["adi", "--set", "seeds=3", "--moves", "A"]),
        trace(&["adi", "--rounds", "1", "--moves", "D c C f C b D e F"]),
        trace(&["oware", "--moves", "c"]),
        trace(&["weg", "--from", "4-4-4-4-4-4-4-4-4-4-4-4-0-0-N/round=2/marked=c:S", "--moves", "a"]),
    ];
    // In UTF-16 these letters hold the bytes of a line feed.
    games[0]["note"] = "\u{10a}\u{a05}\u{100}\u{a05}".into();
    let text = games.map(|game| format!("{game}\r\n\r\n")).concat();
    let marked = format!("\u{feff}{}", text.trim_end());
    for bytes in [marked.into_bytes(), utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)] {
        let report = Folder::new().with("t.jsonl", bytes).sow(&["test", "--traces", "t.jsonl"]).ok();
        assert_eq!(
            report,
            "ok    t.jsonl: 4 of 4 games agree (1 not from the opening position)\n4 passed, 0 failed\n"
        );
    }
}

#[test]
fn only_the_keys_that_a_line_has_are_compared() {
    let bare = json!({ "plies": [{ "move": "A" }, { "move": "a", "closed": [], "marked": {}, "round": 1 }] });
    let start = json!({ "houses": [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 3], "stores": [23, 20], "to_move": "S" });
    let result = json!({ "winner": "S", "reason": "in other words" });
    let set_up = json!({ "start": start, "plies": [{ "move": "F" }], "result": result });
    let folder = Folder::new()
        .with("t.jsonl", format!("{bare}\n{set_up}\n"))
        .with("mine.rules", "game \"M\"\nextends abapa");
    assert_eq!(folder.sow(&["test", "mine.rules", "--traces", "t.jsonl", "--json"]).json()["passed"], 2);
    assert_eq!(folder.sow(&["test", "--traces", "t.jsonl"]).status, 1);
}

#[test]
fn a_difference_is_told_with_its_line_ply_and_boards() {
    let games = [trace(&["kalah", "--moves", "C"]), trace(&["kalah", "--moves", "F a B"])];
    let folder = Folder::new().with("t.jsonl", format!("{}\n{}\n", games[0], games[1]));
    let ran = folder.sow(&["test", "kalah", "--set", "empty_capture=true", "--traces", "t.jsonl"]);
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.stderr + &ran.stdout);
}

#[test]
fn each_kind_of_fault_is_named() {
    let cases = [
        (
            r#"{"plies":[{"move":"a"}]}"#,
            "sow::trace_mismatch 2: t.jsonl, line 2, ply 1 (a): the rules refuse it",
        ),
        (r#"{"plies":[{"move":"A","round":2}]}"#, "has `round` 2, but the rules give 1"),
        (r#"{"plies":[],"result":{}}"#, "after ply 0: the record has a result, but the rules play on"),
        (
            r#"{"plies":[],"set_up":false,"start":{"stores":[1,0]}}"#,
            "the start: the record has `stores` [1,0]",
        ),
        (r#"{"plies":[],"start":{"houses":[1]}}"#, "the start: it does not fit"),
        (
            r#"{"plies":[{"move":"A","huoses":[]}]}"#,
            "sow::bad_record 2: t.jsonl, line 2, ply 1 (A): there is no key",
        ),
        (r#"{"plies":[{}]}"#, "ply 1: it has no `move`"),
        (r#"{"plies":[],"options":{"sedes":3}}"#, "its rules do not load"),
        (r#"{"start":{}}"#, "missing field `plies`"),
        (r#"{"plies":["#, "sow::bad_record 2: t.jsonl, line 2: it is not a trace"),
        ("[]", "it is not a trace"),
        ("", "it holds no games"),
        ("\u{1}\u{2}", "line 2: it is binary"),
    ];
    for (line, words) in cases {
        let found = fault(format!("\n{line}\n"));
        assert!(found.contains(words), "{found}");
    }
    assert!(fault(vec![b' '; (64 << 20) + 1]).contains("line 1: it is longer than the limit of 64 MiB"));
    assert_eq!(sow(&["test", "adi", "--traces", "no-such.jsonl"]).status, 1);
}

#[test]
#[ignore = "needs ../shared"]
fn the_answer_keys_pass() {
    let keys = std::fs::read_dir("../shared/traces").unwrap().map(|entry| entry.unwrap().path());
    let keys: Vec<_> = keys.map(|path| path.to_str().unwrap().to_owned()).collect();
    let args: Vec<_> = ["test", "--traces"].into_iter().chain(keys.iter().map(String::as_str)).collect();
    assert_eq!(sow(&args).ok().lines().filter(|line| line.starts_with("ok ")).count(), keys.len());
}
