//! Finding the word that was meant.

/// The closest candidate, if it is within a third of its length in edits.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let word: String = word.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored = candidates.into_iter().filter_map(|candidate| {
        let spelt = candidate.as_ref().to_lowercase();
        let edits = strsim::osa_distance(&word, &spelt);
        // Of two as near, the longer wins: a dropped letter is the likeliest slip.
        let rank = (edits, spelt.len() <= word.len());
        (edits <= (spelt.chars().count() / 3).max(1)).then_some((rank, candidate))
    });
    scored.min_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate)
}

/// The nearest name, or else one that begins with the word.
pub fn likeliest<'a, S: AsRef<str>>(word: &str, known: &'a [S]) -> Option<&'a S> {
    nearest(word, known)
        .or_else(|| known.iter().find(|name| word.len() > 2 && name.as_ref().starts_with(word)))
}

/// Help for an unknown name: the one meant, or else all that there are. `kinds` is a plural noun.
pub fn did_you_mean<S: AsRef<str>>(word: &str, kinds: &str, known: &[S]) -> String {
    match likeliest(word, known) {
        Some(meant) => format!("did you mean `{}`?", meant.as_ref()),
        None if known.is_empty() => format!("there are no {kinds}"),
        None => {
            let names: Vec<_> = known.iter().map(|name| name.as_ref()).collect();
            format!("the {kinds} are: {}", names.join(", "))
        }
    }
}
