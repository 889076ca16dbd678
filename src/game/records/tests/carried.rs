//! The fingerprint and the rules that a record carries.

use super::{read_abapa, read_as};
use crate::{fixtures::rules, game::records::Request};

#[test]
fn a_fingerprint_of_an_unknown_version_is_not_compared() {
    for (fingerprint, warnings) in [("1:00", 1), ("2:00", 0), ("00", 0)] {
        let text = format!("[SowFingerprint \"{fingerprint}\"] F");
        assert_eq!(read_abapa(&text).unwrap()[0].warnings.len(), warnings);
    }
}

#[test]
fn carried_rules_that_are_damaged_are_refused() {
    for value in ["a", "a.rules|%00", "a.rules|nonsense", "a.rules|extends ../secret"] {
        let text = format!("[SowRules \"{value}\"]\n{}", super::write(&rules("kalah").start(), &[], &[]));
        assert!(read_as(&text, &Request::default()).is_err(), "{value}");
    }
}
