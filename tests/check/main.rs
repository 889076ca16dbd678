//! The checker: what it says of bad files, what it finds by reasoning and by playing, and what it reads.

#[path = "../common/mod.rs"]
mod common;

mod backtracking;
mod command;
mod deep;
mod dropped_letters;
mod fingerprint;
mod input;
mod manual;
mod reasoning;
mod reports;

use sowlang::{Diagnostic, diagnostic::source::Source, lang};

/// A whole game, but for any way to end.
const BARE: &str =
    "board 2 rows of 6\nstart with 4 seeds in each house\nplay from own houses\nsow counterclockwise\n";

/// All that `sow check` says of a file with this text.
fn diagnostics(text: &str) -> Vec<Diagnostic> {
    lang::check(&Source::new("test.rules", None, text), &[], &lang::Disk).diagnostics
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(|diagnostic| diagnostic.details().code.name()).collect()
}
