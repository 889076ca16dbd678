//! The variants that ship inside the program.

use std::sync::Arc;

use super::Source;

#[derive(rust_embed::Embed)]
#[folder = "variants/"]
struct Variants;

/// The names of the built-in variants, in alphabetical order.
pub fn names() -> Vec<String> {
    let mut names: Vec<_> =
        Variants::iter().filter_map(|file| Some(file.strip_suffix(".rules")?.to_owned())).collect();
    names.sort();
    names
}

pub fn source(name: &str) -> Option<Arc<Source>> {
    let file = format!("{}.rules", name.to_lowercase());
    let text = super::decode(&Variants::get(&file)?.data).ok()?;
    Some(Source::new(file, None, text))
}
