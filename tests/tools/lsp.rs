use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

use super::Folder;
use crate::common::SOW;

/// An editor, talking to `sow lsp` over its standard input and output.
struct Editor {
    folder: Folder,
    server: Child,
    replies: BufReader<ChildStdout>,
}

fn at(line: usize, character: usize) -> Value {
    json!({ "line": line, "character": character })
}

fn stretch(line: usize, from: usize, to: usize) -> Value {
    json!({ "start": at(line, from), "end": at(line, to) })
}

impl Editor {
    fn start(folder: Folder) -> Self {
        let mut command = Command::new(SOW);
        command
            .args(["lsp", "--stdio", "--clientProcessId=1234"])
            .env("XDG_CACHE_HOME", folder.path("cache"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Self { folder, replies: BufReader::new(server.stdout.take().unwrap()), server };
        assert_eq!(editor.request("initialize", json!({}))["result"]["capabilities"]["hoverProvider"], true);
        editor
    }

    fn write(&mut self, bytes: &str) {
        self.server.stdin.as_ref().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    fn send(&mut self, body: &str) {
        self.write(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.replies.read_line(&mut header).unwrap(), 0, "the server has gone");
        }
        let mut body = vec![0; header["Content-Length:".len()..].trim().parse().unwrap()];
        self.replies.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": params }).to_string());
        std::iter::repeat_with(|| self.receive()).find(|reply| reply["id"] == 7).unwrap()
    }

    /// A name with a colon is a URI already.
    fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.to_owned();
        }
        format!("file://{}", self.folder.path(name).display()).replace('ɔ', "%C9%94").replace(' ', "%20")
    }

    fn diagnostics(&mut self, name: &str) -> Value {
        let uri = self.uri(name);
        let notice = std::iter::repeat_with(|| self.receive()).find(|notice| notice["params"]["uri"] == uri);
        notice.unwrap()["params"]["diagnostics"].take()
    }

    fn open(&mut self, name: &str, text: &str) -> Value {
        let file = json!({ "uri": self.uri(name), "languageId": "sow", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": file }));
        self.diagnostics(name)
    }

    fn change(&mut self, name: &str, change: Value) -> Value {
        let file = json!({ "uri": self.uri(name), "version": 2 });
        self.notify("textDocument/didChange", json!({ "textDocument": file, "contentChanges": [change] }));
        self.diagnostics(name)
    }

    fn ask(&mut self, what: &str, name: &str, position: Value) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [] },
            "options": { "tabSize": 2, "insertSpaces": true },
        });
        let mut reply = self.request(&format!("textDocument/{what}"), params);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    fn hover(&mut self, name: &str, position: Value) -> String {
        self.ask("hover", name, position)["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.wait();
    }
}

#[test]
fn mistakes_and_their_fixes_are_placed_in_utf_16() {
    let mut editor = Editor::start(Folder::new());
    let text = "\u{feff}gam \"ɔ\"\r\nextends abapa\r\nrule ɛ𝒜\u{200b} when the move ends { mve again }\r\n";
    let found = editor.open("ɔ ware.rules", text);
    assert_eq!((&found[0]["range"], &found[1]["range"]), (&stretch(0, 1, 4), &stretch(2, 31, 34)));
    assert_eq!(found[1]["code"], "sow::unknown_word");
    for (position, left) in [(at(2, 32), 1), (at(0, 1), 0)] {
        let uri = editor.uri("ɔ ware.rules");
        let edit = editor.ask("codeAction", "ɔ ware.rules", position)[0]["edit"]["changes"][uri][0].take();
        let found = editor.change("ɔ ware.rules", json!({ "range": edit["range"], "text": edit["newText"] }));
        assert_eq!(
            found.as_array().unwrap().iter().filter(|it| it["severity"] == 1).count(),
            left,
            "{found}"
        );
    }
}

#[test]
fn a_child_follows_its_parents_unsaved_text() {
    let parent = "game \"P\"\nextends abapa\noption ɔ𝒜 = 1\nreplace leave $ɔ𝒜 seeds\n";
    let mut editor = Editor::start(Folder::new().with("parent.rules", parent));
    let errors = |found: Value| {
        found.as_array().unwrap().iter().filter(|it| it["severity"] == 1).cloned().collect::<Vec<_>>()
    };
    assert!(errors(editor.open("child.rules", "game \"C\"\nextends parent\nset ɔ𝒜 = 0\n")).is_empty());
    let declared = json!({ "uri": editor.uri("parent.rules"), "range": stretch(2, 7, 10) });
    assert_eq!(editor.ask("definition", "child.rules", at(2, 5)), declared);
    assert_eq!(editor.ask("definition", "child.rules", at(1, 10))["uri"], declared["uri"]);

    editor.open("parent.rules", &format!("{parent}drop rule nothing\n"));
    let found = errors(editor.diagnostics("child.rules"));
    assert_eq!(found[0]["range"], stretch(1, 0, 14));
    assert_eq!(found[0]["relatedInformation"][0]["location"]["range"], stretch(4, 10, 17));

    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": declared["uri"] } }));
    assert_eq!(editor.diagnostics("parent.rules"), json!([]));
    assert!(errors(editor.diagnostics("child.rules")).is_empty());
}

#[test]
fn a_parent_need_never_have_been_saved() {
    let mut editor = Editor::start(Folder::new());
    assert_eq!(editor.open("child.rules", "game \"C\"\nextends draft")[0]["code"], "sow::unknown_variant");
    editor.open("draft.rules", "game \"D\"\nextends kalah");
    assert_eq!(editor.diagnostics("child.rules"), json!([]));
}

#[test]
fn definitions_lead_into_a_read_only_copy_of_a_built_in_parent() {
    let mut editor = Editor::start(Folder::new());
    editor.open(
        "mine.rules",
        "game \"M\"\nextends adi-three-seeds\nreplace rule relay when the last seed makes 3 { move again }",
    );
    let place = editor.ask("definition", "mine.rules", at(2, 14));
    let path = std::path::Path::new(place["uri"].as_str().unwrap().strip_prefix("file://").unwrap());
    assert!(
        path.starts_with(editor.folder.path("cache")) && path.metadata().unwrap().permissions().readonly()
    );
    let line = place["range"]["start"]["line"].as_u64().unwrap() as usize;
    assert!(std::fs::read_to_string(path).unwrap().lines().nth(line).unwrap().starts_with("rule relay "));
}

#[test]
fn completion_offers_what_fits() {
    let mut editor = Editor::start(Folder::new().with("beside.rules", ""));
    let head = "game \"M\"\nextends bechi\n";
    let cases: [(&str, &[&str], &[&str]); 13] = [
        ("", &["rule", "board", "example"], &["captures", "$seeds"]),
        ("sow c", &["clockwise", "counterclockwise", "either"], &["close", "rule"]),
        ("rule x when the last seed ", &["lands", "makes"], &["rule"]),
        ("rule x when the last seed makes $", &["$seeds", "$width"], &["more"]),
        ("rule x when the move ends {\n  mover ", &["captures", "wins"], &["board"]),
        ("rule x when the move ends {\n  ", &["mover", "end"], &["board"]),
        ("rule x when the move ends\n    and the house is marked ", &["played"], &["capture"]),
        ("example \"x\" {\n  ", &["play", "expect"], &["mover"]),
        ("drop rule ca", &["capture", "sweep"], &["played"]),
        ("set ", &["seeds"], &["$seeds"]),
        ("extends adi-", &["adi-three-seeds", "beside"], &["rule"]),
        ("# a comment ", &[], &["rule", "the"]),
        ("origin \"the ", &[], &["rule", "the"]),
    ];
    for (typed, offered, left_out) in cases {
        let text = format!("{head}{typed}");
        editor.open("mine.rules", &text);
        let items = editor.ask("completion", "mine.rules", at(text.matches('\n').count(), 999));
        let labels: Vec<_> =
            items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect();
        let is_right =
            offered.iter().all(|it| labels.contains(it)) && !left_out.iter().any(|it| labels.contains(it));
        assert!(is_right, "{typed}: {labels:?}");
    }
}

#[test]
fn hover_explains_options_rules_and_keywords() {
    let mut editor = Editor::start(Folder::new());
    editor.open(
        "mine.rules",
        "game \"M\"\nextends kalah\nset seeds = 3\nrule ɔ when the last seed makes $seeds { move again }",
    );
    assert_eq!(editor.hover("mine.rules", at(3, 34)), "set seeds = 3\noption seeds = 4   (in kalah.rules)");
    let english = "rule ɔ: If your last seed makes 3 in a house, you get another move.";
    assert_eq!(editor.hover("mine.rules", at(3, 5)), english);
    let makes = editor.hover("mine.rules", at(3, 27));
    assert!(makes.starts_with("A seed has just fallen") && makes.ends_with(english), "{makes}");
    editor.open("mine.rules", "skip what now");
    assert!(editor.hover("mine.rules", at(0, 1)).starts_with("Places that get no seed"));
}

#[test]
fn formatting_keeps_line_ends_and_leaves_broken_text_alone() {
    let mut editor = Editor::start(Folder::new());
    editor.open("mine.rules", "GAME  \"𝒜\"\r\nextends adi # 𝒜");
    let edit = json!({ "range": { "start": at(0, 0), "end": at(1, 16) }, "newText": "game \"𝒜\"\r\nextends adi   # 𝒜\r\n" });
    assert_eq!(editor.ask("formatting", "mine.rules", at(0, 0)), json!([edit]));
    editor.open("mine.rules", "GAME  what");
    assert_eq!(editor.ask("formatting", "mine.rules", at(0, 0)), Value::Null);
}

#[test]
fn any_place_in_any_text_can_be_asked_about() {
    let mut editor = Editor::start(Folder::new());
    let odd = "\u{feff}rule 𝒜 when (ɔ\u{c}$ {\r}} \"#\u{200b}\r\nextends \"\" é\n  and §\u{1a}";
    for text in ["", "\u{1}", odd, &"#".repeat(300_000)] {
        assert_ne!(editor.open("mine.rules", text), json!([]));
        for (line, character) in
            (0..5).flat_map(|line| (0..20).map(move |at| (line, at))).take(if text == odd { 100 } else { 2 })
        {
            for what in ["hover", "definition", "completion", "codeAction"] {
                editor.ask(what, "mine.rules", at(line, character));
            }
        }
    }
}

#[test]
fn malformed_messages_are_refused_and_it_carries_on() {
    let mut editor = Editor::start(Folder::new());
    for body in ["{oops", "[1]"] {
        editor.send(body);
        assert_eq!(editor.receive()["error"]["code"], -32700);
    }
    editor.notify("textDocument/didOpen", json!(3));
    assert_eq!(editor.request("textDocument/hover", json!({ "position": -1 }))["error"]["code"], -32602);
    assert_eq!(editor.request("what/ever", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("hover", "never opened", at(0, 0)), Value::Null);
    assert!(editor.request("shutdown", Value::Null)["error"].is_null());
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn input_that_cannot_be_followed_ends_it_with_the_cause() {
    for (input, cause) in [
        ("Content-Length: 99999999999999\r\n\r\nnoise", "at most 16 MiB"),
        ("hello\n", "malformed header"),
        ("Content-Length: x\r\n\r\n", "invalid digit"),
    ] {
        let ran = super::sow_in(".".as_ref(), &["lsp"], input);
        assert!(ran.status == 1 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn no_edit_is_made_from_stale_text() {
    let mut editor = Editor::start(Folder::new());
    let edits = |editor: &mut Editor| {
        ["formatting", "codeAction", "completion"].map(|what| editor.ask(what, "mine.rules", at(1, 0)))
    };
    let (none, text) = ([Value::Null, Value::Null, Value::Null], "GAME \"𝒜\"\nextends kalha");
    let lost = [
        json!({ "text": "# HALF" }),
        json!({ "text": 5 }),
        json!({ "range": { "start": at(0, 0) }, "text": "GAME \"no end\"" }),
        json!({ "range": stretch(0, 3, 1), "text": "backwards" }),
        json!({ "range": stretch(0, 7, 7), "text": "inside a pair" }),
    ];
    editor.open("mine.rules", text);
    for change in lost {
        assert!(edits(&mut editor).iter().all(|edits| edits[0].is_object()));
        let file = json!({ "uri": editor.uri("mine.rules"), "version": 2 });
        let notice = |change: Value| {
            let params = json!({ "textDocument": file, "contentChanges": [change] });
            json!({ "method": "textDocument/didChange", "params": params })
                .to_string()
                .replace("HALF", r"\ud83d")
        };
        editor.send(&notice(change));
        assert!((0..2).any(|_| editor.receive()["method"] == "window/showMessage"));
        assert_eq!(edits(&mut editor), none);
        editor.send(&notice(json!({ "range": stretch(0, 0, 0), "text": " " })));
        assert_eq!(edits(&mut editor), none);
        editor.change("mine.rules", json!({ "text": text }));
    }
}

#[test]
fn a_parent_is_no_error_for_being_out_of_sight() {
    let mut editor = Editor::start(Folder::new().with("parent.rules", "game \"P\"\nextends kalah"));
    let (child, folder) = ("game \"C\"\nextends parent", editor.folder.path("").display().to_string());
    for uri in
        [format!("file://laptop{folder}child.rules"), format!("git:{folder}child.rules?%7B%22ref%22%7D")]
    {
        assert_eq!(editor.open(&uri, child), json!([]), "{uri}");
    }
    for uri in ["untitled:Untitled-1", "file://far/no/such/child.rules", "git:/no/such/child.rules"] {
        let found = editor.open(uri, child);
        assert_eq!((&found[0]["severity"], &found[1]), (&json!(3), &Value::Null), "{uri}");
        assert_eq!(editor.open(uri, "game \"C\"\nextends kalah"), json!([]));
    }
    editor.open("file://far/no/such/parent.rules", "game \"P\"\nextends kalah");
    assert_eq!(editor.open("file://far/no/such/other.rules", child), json!([]));
    editor.open(&format!("git:{folder}parent.rules?old"), "an old mistake");
    assert_eq!(editor.open("child.rules", child), json!([]));
}

#[test]
fn only_the_protocols_line_ends_count_in_positions() {
    let parent = "\u{feff}game \"P\" # é\u{2028}extends kalah\roption x = 1\u{85}leave $x seeds\r\n";
    let mut editor = Editor::start(Folder::new().with("parent.rules", parent));
    let text = "game \"C\"\u{2029}extends parent\rset x = 0\u{c}rule r when the move ends { mve again }\r";
    assert_eq!(editor.open("child.rules", text)[0]["range"], stretch(1, 38, 41));
    assert_eq!(editor.ask("definition", "child.rules", at(1, 4))["range"], stretch(1, 7, 8));
    editor.open("child.rules", "GAME \"C\"\rextends parent");
    let edit = json!({ "range": { "start": at(0, 0), "end": at(1, 14) }, "newText": "game \"C\"\rextends parent\r" });
    assert_eq!(editor.ask("formatting", "child.rules", at(0, 0)), json!([edit]));
}
