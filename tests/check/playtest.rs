//! `sow check --deep`

use std::{fs, path::Path};

use crate::common::sow_in;

#[test]
fn adi_without_its_ruling_has_an_endless_relay() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bare.rules"), "extends adi\ndrop rule endless_relay\n").unwrap();
    let report =
        sow_in(folder.path(), &["check", "--deep", "--games", "100", "--json", "bare.rules"], "").json();
    let all = report["diagnostics"].as_array().unwrap();
    let found = all.iter().find(|found| found["code"] == "sow::endless_relay").unwrap();
    let witness = found["witness"].as_str().unwrap();
    assert!(witness.split(' ').count() <= 12, "{witness}");
    let adi = sowlang::Rules::builtin("adi").unwrap();
    assert!(
        adi.text()
            .lines()
            .nth(found["line"].as_u64().unwrap() as usize - 1)
            .unwrap()
            .starts_with("rule relay")
    );
    let replay = sow_in(folder.path(), &["replay", "bare.rules", "--moves", witness], "").ok();
    assert!(replay.contains("no rule for an endless relay"), "{replay}");
}

#[test]
fn a_seed_gives_the_same_findings_each_time() {
    let run = |seed| {
        let args = ["check", "--deep", "--games", "30", "--seed", seed, "tests/check/deep/no-move.rules"];
        let ran = sow_in(Path::new("."), &args, "");
        ran.stdout + &ran.stderr
    };
    assert_eq!(run("7"), run("7"));
    assert_ne!(run("7"), run("8").replace("seed 8", "seed 7"));
}
