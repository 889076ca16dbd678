//! What holds of all the reports that tests/check pins.

use std::fs;

use crate::{
    diagnostic::Code,
    lang::syntax::{Kind, words},
};

fn reports() -> String {
    let snapshots = fs::read_dir("tests/check/snapshots").unwrap();
    let texts = snapshots.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    texts.filter_map(|text| Some(text.split_once("--- report ---")?.1.to_owned())).collect()
}

#[test]
fn every_code_of_the_checker_is_shown() {
    let reports = reports();
    let own = Code::ALL.iter().take_while(|code| **code != Code::IllegalMove);
    for code in own.filter(|code| **code != Code::Unwritable) {
        assert!(reports.contains(&format!("\n{code}\n")), "{code}");
    }
}

#[test]
fn no_name_from_inside_the_grammar_is_shown() {
    let reports = reports();
    let kinds = Kind::all_rules().iter().filter(|kind| words::spelling(**kind).is_none());
    for name in kinds.map(|kind| format!("{kind:?}")).filter(|name| name.contains('_') || name == "EOI") {
        assert!(!reports.contains(&name), "{name}");
    }
}
