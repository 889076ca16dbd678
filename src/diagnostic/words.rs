//! Lists and counts in English, for every stage that writes a sentence.

/// "a", "a and b", "a, b and c", with `word` for "and".
pub fn listed<S: AsRef<str>>(items: &[S], word: &str) -> String {
    match &items.iter().map(S::as_ref).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [most @ .., last] => format!("{} {word} {last}", most.join(", ")),
    }
}

pub fn or_list<S: AsRef<str>>(items: &[S]) -> String {
    listed(items, "or")
}

/// "1 seed", "2 seeds".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
