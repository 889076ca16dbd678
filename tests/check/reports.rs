//! The reports as a user sees them. A new case is a new file in bad/ or in deep/.

use std::{fs, path::Path};

use crate::common::sow_in;

fn report(path: &Path, flags: &[&str]) -> String {
    let name = path.file_name().unwrap().to_str().unwrap();
    let ran = sow_in(path.parent().unwrap(), &[&["check", "--deny", "warnings", name], flags].concat(), "");
    assert_eq!(ran.status, 1, "{ran:?}");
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
fn a_missing_file_is_explained() {
    insta::assert_snapshot!(format!(
        "--- report ---\n{}",
        sow_in(Path::new("."), &["check", "gone.rules"], "").stderr
    ));
}
