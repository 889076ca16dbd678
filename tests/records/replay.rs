//! `sow replay` with records and files.

use std::fs;

use crate::{
    common::{sow, sow_in},
    fixtures::folder_with,
};

const TWO_GAMES: &[u8] =
    b"[Variant \"abapa\"]\n1. F e\n\n[Variant \"kalah\"]\n[South \"Kofi\"]\n1. C {again} F\n";

#[test]
fn a_record_gives_the_same_trace_as_its_moves_in_any_encoding() {
    let expected = sow(&["replay", "abapa", "--moves", "FeCb", "--json"]).json();
    let text = "\u{feff}[South \"Ɛfua\"]\r\n\r\n1. F e ; one\r\n2. C b\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let folder = folder_with(&[("game.ogn", &bytes)]);
        let mut trace =
            sow_in(folder.path(), &["replay", "abapa", "--record", "game.ogn", "--json"], "").json();
        assert_eq!(trace.as_object_mut().unwrap().remove("record").unwrap()["tags"]["South"], "Ɛfua");
        assert_eq!(trace, expected);
    }
}

#[test]
fn of_several_games_a_trace_is_of_one_and_text_shows_all() {
    let folder = folder_with(&[("two.ogn", TWO_GAMES)]);
    let replay = |more: &[&str]| sow_in(folder.path(), &[&["replay", "two.ogn"], more].concat(), "");
    let first = replay(&["--json"]);
    assert_eq!(first.json()["variant"], "abapa");
    assert!(first.stderr.contains("two.ogn holds 2 games"), "{first:?}");
    let second = replay(&["--json", "--game", "2"]);
    assert_eq!((second.json()["variant"].as_str(), second.stderr.as_str()), (Some("kalah"), ""));
    assert_eq!(replay(&["--game", "3"]).status, 1);
    assert_eq!(replay(&["--ogn"]).ok().matches("[Variant ").count(), 2);
    insta::assert_snapshot!(replay(&[]).ok());
}

#[test]
fn an_illegal_move_is_pointed_at_in_the_file() {
    let folder = folder_with(&[("game.ogn", "[Variant \"abapa\"]\n\n1. F e {ɔ} 2. F b\n".as_bytes())]);
    let ran = sow_in(folder.path(), &["replay", "--record", "game.ogn", "--json"], "");
    let error = &ran.json()["diagnostics"][0];
    assert_eq!((ran.status, error["line"].as_u64(), error["column"].as_u64()), (1, Some(3), Some(15)));
    insta::assert_snapshot!(ran.stderr);
}

#[test]
fn a_record_finds_its_rules_file_after_both_are_moved() {
    let folder = folder_with(&[("mine.rules", b"game \"Mine\"\nextends abapa\nset width = 3\n")]);
    let here = folder.path();
    fs::create_dir(here.join("sent")).unwrap();
    sow_in(here, &["replay", "./mine.rules", "--set", "seeds=2", "--moves", "A", "-o", "sent/game.ogn"], "")
        .ok();
    for _ in 0..2 {
        let ran = sow_in(here, &["replay", "sent/game.ogn", "--json"], "");
        assert_eq!(ran.json()["plies"][0]["houses"], serde_json::json!([0, 3, 3, 2, 2, 2]), "{ran:?}");
        _ = fs::rename(here.join("mine.rules"), here.join("sent/mine.rules"));
    }
    assert_eq!(sow_in(here, &["replay", "sent/mine.rules", "--record", "sent/game.ogn"], "").stderr, "");
}

#[test]
fn a_record_can_be_given_a_start_and_more_moves() {
    let from = "1-0-0-0-0-2-0-0-0-0-3-1-20-21-N";
    let args = ["replay", "abapa", "--record", "-", "--from", from, "--moves", "F", "--ogn"];
    let text = sow_in(".".as_ref(), &args, "1. f").ok();
    assert!(text.contains(from) && text.ends_with("\n1. f+2 F\n"), "{text}");
}

#[test]
fn each_form_goes_where_it_is_sent() {
    let folder = folder_with(&[]);
    let replay =
        |more: &[&str]| sow_in(folder.path(), &[&["replay", "adi", "--moves", "A"], more].concat(), "");
    for (flag, file, start) in
        [("--ogn", "a.ogn", "[Variant"), ("--svg", "a.svg", "<svg"), ("--html", "a.html", "<!doctype")]
    {
        let printed = replay(&[flag]).ok();
        assert!(printed.starts_with(start), "{printed}");
        for args in [&[flag, file][..], &[flag, "-o", file], &["-o", file]] {
            assert_eq!(replay(args).ok(), "");
            assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), printed);
            fs::remove_file(folder.path().join(file)).unwrap();
        }
    }
    assert_eq!(replay(&["--ogn", "a.ogn", "--json"]).json()["plies"][0]["move"], "A");
    assert_eq!(replay(&["--ogn", "--svg"]).status, 2);
    assert_eq!(replay(&["--game", "1"]).status, 2);
    assert_eq!(replay(&["--ogn", "missing/a.ogn"]).status, 1);
}

#[test]
fn a_record_is_never_replaced_by_less_than_itself() {
    let folder = folder_with(&[("two.ogn", TWO_GAMES)]);
    for args in [
        &["replay", "two.ogn", "--svg", "./two.ogn"][..],
        &["replay", "two.ogn", "--game", "1", "--ogn", "two.ogn"],
        &["annotate", "two.ogn", "--game", "2", "-o", "two.ogn"],
    ] {
        let ran = sow_in(folder.path(), args, "");
        assert!(ran.status == 1 && ran.stderr.contains("sow::file_exists"), "{ran:?}");
        assert_eq!(fs::read(folder.path().join("two.ogn")).unwrap(), TWO_GAMES);
    }
}

#[test]
fn output_of_another_kind_never_replaces_rules_or_a_record() {
    let (rules, record) = (&b"extends abapa\n"[..], &b"[Variant \"mine.rules\"]\n1. F e\n"[..]);
    let folder = folder_with(&[("mine.rules", rules), ("game.ogn", record)]);
    for args in [
        &["replay", "game.ogn", "--html", "mine.rules"][..],
        &["replay", "abapa", "--html", "game.ogn"],
        &["replay", "abapa", "--svg", "-o", "board.png"],
        &["annotate", "game.ogn", "-o", "mine.rules"],
    ] {
        assert_eq!(sow_in(folder.path(), args, "").status, 1, "{args:?}");
    }
    assert_eq!(
        ["mine.rules", "game.ogn"].map(|name| fs::read(folder.path().join(name)).unwrap()),
        [rules, record]
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_record_that_is_not_utf8_plays_with_a_warning_and_is_never_rewritten() {
    let record = b"[Variant \"abapa\"]\n1. F {caf\xe9} e\n";
    let folder = folder_with(&[("game.pgn", record)]);
    let ran = sow_in(folder.path(), &["replay", "game.pgn"], "");
    assert!(ran.stderr.contains("line 2 of game.pgn is not UTF-8") && ran.ok().contains("North plays e"));
    for command in ["replay", "annotate"] {
        assert_eq!(sow_in(folder.path(), &[command, "game.pgn", "-o", "game.pgn"], "").status, 1);
        assert_eq!(fs::read(folder.path().join("game.pgn")).unwrap(), record);
    }
}
