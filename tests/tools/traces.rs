use serde_json::{Value, json};

use super::{Folder, utf16};
use crate::common::sow;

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
fn any_layout_of_the_json_is_read() {
    let mut games = [trace(&["kalah", "--moves", "C F"]), trace(&["adi", "--moves", "A"])];
    games[0]["note"] = "a \" {{ and a \\".into();
    let [one, other] = &games;
    let pretty = format!("{one:#}\n{other:#}\n");
    let layouts = [
        format!("{one}\r{other}\r"),
        format!("{one}{other}"),
        format!("\u{feff}{one}\n\u{feff}{other}\r\n\u{1a}"),
        format!("{:#}", json!(games)),
        pretty.lines().map(str::trim).collect::<Vec<_>>().join("\r"),
        pretty,
    ];
    for text in layouts {
        let ran = Folder::new().with("t.jsonl", &text).sow(&["test", "--traces", "t.jsonl"]);
        assert!(ran.ok().ends_with("2 passed, 0 failed\n"), "{text}");
    }
}

#[test]
fn whole_numbers_may_have_a_point() {
    let game = r#"{"options":{"width":2.0,"seeds":1.0},"rounds":1.0,"start":{"houses":[1.0,1.0,1.0,1.0]},
        "plies":[{"move":"B","stores":[1.0,0.0]},{"move":"A"}],"result":{"scores":[3.0,1.0]}}"#;
    Folder::new().with("t.jsonl", game).sow(&["test", "kalah", "--traces", "t.jsonl"]).ok();
    assert!(
        fault(r#"{"plies":[{"move":"A","round":1.5}]}"#).contains("has `round` 1.5, but the rules give 1")
    );
}

#[test]
fn a_game_that_is_cut_short_leaves_the_next_whole() {
    let whole = r#"{"plies":[{"move":"A"}]}"#;
    let text = [r#"{"plies":[{"mo"#, whole, r#"{"plies":[{"move":"A"}"#, whole].join("\r");
    let ran =
        Folder::new().with("t.jsonl", text).sow(&["test", "abapa", "--traces", "t.jsonl", "--json"]).json();
    assert_eq!((&ran["passed"], &ran["failed"]), (&json!(2), &json!(2)));
    for (nth, line) in [1, 3].into_iter().enumerate() {
        assert_eq!(
            ran["diagnostics"][nth]["message"],
            format!("t.jsonl, line {line}: it is not a trace: it is cut short")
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
        ("Games of May", "it is not a trace"),
        ("[]", "it holds no games"),
        ("{\0\"\0", "line 2: it is binary, or UTF-16 without a byte order mark"),
        ("{\n \"plies\": [\n  oops]\n}", "line 2: it is not a trace: expected value at line 4 column 3"),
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

#[test]
fn a_game_of_too_many_values_is_refused() {
    let wide = format!("{{\"start\":{{\"houses\":[{}0]}}}}", "0,".repeat(100_001));
    assert!(fault(wide).contains("more than the limit of 100000 values"));
}
