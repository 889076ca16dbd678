//! The reports as a user sees them. A new case is a new file in bad/ or in deep/.

use std::{fs, path::Path};

use sowlang::{
    diagnostic::Code,
    lang::syntax::{Kind, words},
};

use crate::common::sow_in;

fn report(path: &Path, flags: &[&str]) -> String {
    let name = path.file_name().unwrap().to_str().unwrap();
    let ran = sow_in(path.parent().unwrap(), &[&["check", "--deny", "warnings", name], flags].concat(), "");
    assert_eq!(ran.status, 1, "{ran:?}");
    let of_the_grammar = Kind::all_rules().iter().filter(|kind| words::spelling(**kind).is_none());
    for name in
        of_the_grammar.map(|kind| format!("{kind:?}")).filter(|name| name.contains('_') || name == "EOI")
    {
        assert!(!ran.stderr.contains(&name), "{name} in {}", ran.stderr);
    }
    format!("{}\n--- report ---\n{}{}", fs::read_to_string(path).unwrap(), ran.stderr, ran.stdout)
}

#[test]
fn every_bad_file_is_explained() {
    insta::glob!("bad/*.rules", |path| insta::assert_snapshot!("bad", report(path, &[])));
}

#[test]
fn every_finding_by_play_is_explained() {
    insta::glob!("deep/*.rules", |path| insta::assert_snapshot!(
        "deep",
        report(path, &["--deep", "--games", "100"])
    ));
}

#[test]
fn every_code_of_the_checker_has_a_snapshot() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check/snapshots")).unwrap();
    let snapshots: String = folder.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let own = Code::ALL.iter().take_while(|code| **code != Code::IllegalMove);
    for code in own.filter(|code| **code != Code::Unwritable) {
        assert!(snapshots.contains(&format!("\n{code}\n")), "{code}");
    }
}

#[test]
fn a_missing_file_is_explained() {
    insta::assert_snapshot!(format!(
        "--- report ---\n{}",
        sow_in(Path::new("."), &["check", "gone.rules"], "").stderr
    ));
}
