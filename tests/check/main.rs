//! The checker: what it says of bad files, what it finds by reasoning and by playing, and what it reads.

#[path = "../common/mod.rs"]
mod common;

mod dropped_letters;

use sowlang::{Diagnostic, check, source::Source};

/// All that `sow check` says of a file with this text.
fn diagnostics(text: &str) -> Vec<Diagnostic> {
    check::check(&Source::new("test.rules", None, text), &[], &check::Disk).diagnostics
}
