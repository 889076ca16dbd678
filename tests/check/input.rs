//! Untidy files are read like clean ones, and hopeless ones are refused with the cause.

use std::{fs, path::Path};

use sowlang::Rules;

use crate::{
    common::sow_in,
    fixtures::{BARE, builtin},
};

fn load(folder: &Path, bytes: &[u8]) -> Result<Rules, sowlang::Error> {
    fs::write(folder.join("mine.rules"), bytes).unwrap();
    Rules::load(folder.join("mine.rules"))
}

/// Capitals for every word but names of houses, whose case says whose they are.
fn shouted(text: &str) -> String {
    let (rules, examples) = text.split_once("\nexample").unwrap();
    format!(
        "{}\nEXAMPLE{}",
        rules.to_uppercase(),
        examples.replace("play", "Play").replace("expect", "Expect")
    )
}

#[test]
fn untidy_files_mean_the_same() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["adi", "kalah", "qelat"] {
        let text = format!("# café\n{}", builtin(name).text());
        let wide = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
        };
        let curly = text.replace(" \"", " “").replace("\"", "”").replace('\'', "’");
        let forms: [(&str, Vec<u8>); 10] = [
            ("byte order mark", format!("\u{feff}{text}").into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("UTF-16 LE", wide(u16::to_le_bytes)),
            ("UTF-16 BE", wide(u16::to_be_bytes)),
            ("tabs", text.replace(' ', "\t").into()),
            ("no-break spaces", text.replace(' ', "\u{a0}").into()),
            ("capitals", shouted(&text).into()),
            ("curly quotes", curly.into()),
            ("no final newline", text.trim_end().into()),
        ];
        let clean = Rules::builtin(name).unwrap().fingerprint();
        for (form, bytes) in forms {
            let rules = load(folder.path(), &bytes).unwrap_or_else(|error| panic!("{name}, {form}: {error}"));
            assert_eq!((rules.fingerprint(), rules.warnings().len()), (clean.clone(), 0), "{name}, {form}");
            let ran = sow_in(folder.path(), &["test", "mine.rules"], "");
            assert_eq!(ran.status, 0, "{name}, {form}: {ran:?}");
        }
    }
}

#[test]
fn hopeless_files_are_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let nested = |open: &str, close: &str, depth| {
        format!(
            "{BARE}rule a when {}mover is south{} {{ end the game }}",
            open.repeat(depth),
            close.repeat(depth)
        )
    };
    let cases: [(Vec<u8>, &str); 13] = [
        (b"g\0a\0m\0e\0".into(), "UTF-16 without a byte order mark"),
        (Vec::new(), "is empty"),
        (b" \n\t\n".into(), "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), "binary"),
        (b"\xff\xfe\x00\xd8".into(), "damaged"),
        (vec![b'#'; 3 << 20], "larger than the limit"),
        (nested("(", ")", 500).into(), "nested too deeply"),
        (nested("(", "", 1_500).into(), "nested too deeply"),
        (nested("not ", "", 400).into(), "nested too deeply"),
        (nested("(", ")", 50_000).into(), "longer than the limit"),
        ("bord 2 rws of 6\n".repeat(10_000).into(), "stopped reading"),
        (format!("extends adi\n{}", "set sedes = 1\n".repeat(1_000)).into(), "only the first 100"),
        ("skip the origin\n".repeat(10_000).into(), "statements"),
    ];
    for (bytes, cause) in cases {
        let error = load(folder.path(), &bytes).expect_err(cause).to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
    assert!(Rules::load(folder.path().join("gone.rules")).unwrap_err().to_string().contains("no such file"));
    assert!(Rules::load(folder.path()).unwrap_err().to_string().contains("folder"));
}
