//! What sow refuses to write over.

use super::{Folder, RECORD, RULES};
use crate::fixtures::typical_names;

#[test]
fn no_file_that_is_read_is_written_over_by_any_name() {
    let folder = Folder::new().with("m.rules", RULES).with("child.rules", "game \"Child\"\nextends m\n");
    folder
        .run("ln m.rules hard && ln -s m.rules soft && sow simulate kalah --games 2 -o 1.json && ln 1.json 2")
        .ok();
    for script in [
        "sow describe m.rules -o m.rules",
        "sow describe m.rules -o hard",
        "sow describe child.rules -o soft",
        "sow describe /dev/stdin -o m.rules <m.rules",
        "sow describe m.rules -o /dev/stdout >>m.rules",
        "sow simulate child.rules --traces ./hard",
        "sow replay child.rules --ogn hard",
        "sow merge 1.json -o 2",
        "sow merge - -o 1.json <1.json",
        "sow play child.rules --save hard",
    ] {
        folder.assert_refuses(script, "would be lost");
    }
}

#[test]
fn rules_and_records_are_known_by_name_or_by_content() {
    let wide: Vec<_> = format!("\u{feff}{RULES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new()
        .with("draft.RULES", "# to do")
        .with("mine.bak", format!("# Mine\r{RULES}"))
        .with("wide", wide)
        .with("game.ogn", "F f")
        .with("game.txt", format!("Club night\n{RECORD}"))
        .with("moves", "1. F f\n");
    for (cause, names) in [
        ("a rules file", ["draft.RULES", "mine.bak", "wide"]),
        ("a game record", ["game.ogn", "game.txt", "moves"]),
    ] {
        for name in names {
            folder.assert_refuses(&format!("sow describe adi -o {name}"), cause);
            folder.assert_refuses(&format!("sow simulate adi -o {name}"), cause);
        }
    }
    folder.assert_refuses("sow replay abapa --moves F --ogn game.txt", "played or typed");
    folder.assert_refuses("sow replay abapa --html game.txt", "a game record");
    folder.assert_refuses("sow annotate abapa moves -o mine.bak", "a rules file");
    folder.assert_refuses("sow report adi --csv moves", "a game record");
    folder.assert_refuses("sow compare adi kalah --html game.ogn", "a game record");
    let played = folder.run("printf 'save mine.bak\\nyes\\n' | sow play adi").ok();
    assert!(played.contains("Not saved: cannot write mine.bak: it is a rules file"), "{played}");
}

#[test]
fn output_may_replace_earlier_output() {
    let folder = Folder::new();
    for name in typical_names() {
        for flag in ["", "--markdown", "--html", "--json"] {
            folder.run(&format!("sow describe {name} {flag} -o sheet")).ok();
        }
    }
    assert_eq!(folder.names(), ["sheet"]);
}

#[test]
fn two_outputs_need_two_files() {
    let folder = Folder::new().with("old", "old");
    folder.run("ln old hard && ln -s new dangling").ok();
    for script in [
        "sow simulate kalah --traces new -o ./new",
        "sow simulate kalah --traces new -o dangling",
        "sow simulate kalah --traces old -o hard",
        "sow replay kalah --svg new --html dangling",
        "sow report kalah --html old --csv hard",
    ] {
        folder.assert_refuses(script, "the same file");
    }
    folder.assert_refuses("sow simulate kalah -o old >>old", "standard output goes there too");
    folder.run("sow simulate kalah --games 2 --traces /dev/null -o /dev/null").ok();
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new();
    folder.assert_refuses("sow describe adi -o x.pdf", "Markdown (.md), a web page (.html) or JSON (.json)");
    for script in [
        "sow describe adi --markdown -o x.HTML",
        "sow replay adi --svg -o x.png",
        "sow simulate adi -o x.csv",
        "sow simulate adi --traces x.jsonl.gz",
        "sow report adi -o x.xlsx",
        "sow play adi --save x.png",
    ] {
        folder.assert_refuses(script, "another format");
    }
    folder.run("sow describe adi --html -o x.txt && sow simulate kalah --games 1 -o run.7").ok();
}
