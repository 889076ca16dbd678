//! The variants that ship inside the program, and the names that they go by.

use std::sync::{Arc, LazyLock};

use icu_normalizer::DecomposingNormalizerBorrowed;

use crate::diagnostic::source::{Source, decode};

#[derive(rust_embed::Embed)]
#[folder = "variants/"]
struct Variants;

/// Files to build games from, which are not listed as games.
#[derive(rust_embed::Embed)]
#[folder = "library/"]
struct Library;

/// The names of the built-in variants, in alphabetical order.
pub fn names() -> Vec<String> {
    let mut names: Vec<_> =
        Variants::iter().filter_map(|file| Some(file.strip_suffix(".rules")?.to_owned())).collect();
    names.sort();
    names
}

pub fn source(name: &str) -> Option<Arc<Source>> {
    let file = format!("{}.rules", name.to_lowercase());
    let text = decode(&Variants::get(&file).or_else(|| Library::get(&file))?.data).ok()?;
    Some(Source::new(file, None, text))
}

/// The rules that a plain `use` takes.
pub fn standard() -> Arc<Source> {
    source("standard").expect("the standard library is built in")
}

/// A name without its case, accents, spaces and hyphens.
pub fn plain(name: &str) -> String {
    let letters = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(name.chars());
    letters.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Each variant with all that it is called, made [`plain`] and its own name first.
/// The titles are picked from the text, as checking every file would be slow.
static ALL_NAMES: LazyLock<Vec<(String, Vec<String>)>> = LazyLock::new(|| {
    let entry = |name: String| {
        let source = source(&name)?;
        let lines = source.text.lines().filter(|line| line.starts_with("game ") || line.starts_with("also "));
        let quoted = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
        let called = [name.as_str()].into_iter().chain(quoted).map(plain).collect();
        Some((name, called))
    };
    names().into_iter().filter_map(entry).collect()
});

/// Every variant that has this for its name, its title or another of its names.
pub fn called(name: &str) -> Vec<&'static str> {
    let wanted = plain(name);
    ALL_NAMES.iter().filter(|(_, called)| called.contains(&wanted)).map(|(own, _)| own.as_str()).collect()
}

/// The variants that a name could mean. A variant's own name wins over the other names of any.
pub fn meant_by(name: &str) -> Vec<&'static str> {
    let all = called(name);
    all.iter().find(|own| plain(own) == plain(name)).map(|&own| vec![own]).unwrap_or(all)
}
