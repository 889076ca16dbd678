//! Adds the shards of a run up, once they are known to be all of one run, each once.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::Value;

use super::{
    queue::Shard,
    results::{Results, Setup},
    summary::Summary,
};
use crate::diagnostic::{
    Code, Diagnostic,
    source::{Source, printable},
};

const MOST_MISSING_NAMED: usize = 20;

struct Part<'a> {
    file: &'a str,
    /// The file, with the line if it holds several results.
    name: String,
    results: Results,
}

fn refusal(message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::BadShard, printable(message)).help(help)
}

/// A file holds one result, or several in a row or in a list.
pub fn merge(files: &[Arc<Source>]) -> Result<Results, Diagnostic> {
    let mut shards: BTreeMap<u32, Part> = BTreeMap::new();
    for file in files {
        for part in read(&file.name, &file.text)? {
            part.fits_with(&shards).map_err(|refusal| refusal.in_file(&file.name))?;
            shards.insert(part.results.shard.index, part);
        }
    }
    let all = || shards.values().map(|part| &part.results);
    let first = all().next().ok_or_else(|| refusal("there are no results", "name the shards' files"))?;
    none_missing(&shards, first.shard.of)?;
    Ok(Results {
        setup: first.setup.clone(),
        shard: Shard::WHOLE,
        summary: all().map(|results| &results.summary).fold(Summary::default(), Summary::plus),
        seconds: all().map(|results| results.seconds).sum(),
    })
}

fn read<'a>(file: &'a str, text: &str) -> Result<Vec<Part<'a>>, Diagnostic> {
    let refuse = |message: String| {
        refusal(&message, "a result is what `sow simulate` prints with --json, or writes with -o")
            .in_file(file)
    };
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let (mut parts, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(object) = objects.next() {
        let object = object.map_err(|error| refuse(format!("{file} is damaged, or is not JSON: {error}")))?;
        let end = objects.byte_offset();
        let (whole, own) = (&text[start..end], text[start..end].trim_start());
        line += whole[..whole.len() - own.len()].matches('\n').count();
        let is_alone = start == 0 && text[end..].trim_start().is_empty();
        let named = match object {
            Value::Array(list) => (1..).map(|nth| format!("{file}, item {nth},")).zip(list).collect(),
            _ if is_alone => vec![(file.to_owned(), object)],
            _ => vec![(format!("{file}, line {line},"), object)],
        };
        for (name, object) in named {
            let results = Results::from_json(object).map_err(|cause| refuse(format!("{name} {cause}")))?;
            parts.push(Part { file, name, results });
        }
        line += own.matches('\n').count();
        start = end;
    }
    if parts.is_empty() { Err(refuse(format!("{file} is empty"))) } else { Ok(parts) }
}

impl Part<'_> {
    fn fits_with(&self, others: &BTreeMap<u32, Part>) -> Result<(), Diagnostic> {
        let (name, Shard { index, of }) = (&self.name, self.results.shard);
        if let Some(other) = others.values().next()
            && let Some(difference) = difference(&self.results, &other.results)
        {
            let message = format!("{name} is not from the same run as {}: {difference}", other.file);
            return Err(refusal(&message, "give every shard the same rules and flags, but for I in --shard"));
        }
        if let Some(other) = others.get(&index) {
            let message = format!("shard {index}/{of} is repeated: it is in {} and in {}", other.name, name);
            return Err(refusal(message.trim_end_matches(','), "give each shard once"));
        }
        if self.results.is_interrupted() {
            let (played, share) = (self.results.summary.games(), self.results.share());
            let message = format!("{name} was interrupted after {played} of its {share} games");
            return Err(refusal(&message, &format!("run --shard {index}/{of} again")));
        }
        Ok(())
    }
}

fn difference(one: &Results, other: &Results) -> Option<String> {
    let facts = |results: &Results| {
        let Setup { fingerprint, seed, first, from, max_rounds, max_moves, games_asked, .. } = &results.setup;
        [
            // Before the rules, whose fingerprint covers it.
            ("a different --rounds", max_rounds.map_or("none".to_owned(), |rounds| rounds.to_string())),
            ("other rules", format!("{} with fingerprint {fingerprint}", results.setup.variant)),
            ("a different --seed", seed.to_string()),
            ("other players", results.setup.players().join(" against ")),
            ("a different --games", games_asked.to_string()),
            ("a different --max-moves", max_moves.to_string()),
            ("a different --from", from.clone().unwrap_or_else(|| "the opening".to_owned())),
            ("a different --first", first.map_or("by lot".to_owned(), |first| first.to_string())),
            ("a different number of shards", results.shard.of.to_string()),
        ]
    };
    // A copy of the rules under another name is the same rules.
    let mut other = other.clone();
    if one.setup.fingerprint == other.setup.fingerprint {
        other.setup.variant.clone_from(&one.setup.variant);
    }
    let ((what, its), (_, theirs)) = facts(one).into_iter().zip(facts(&other)).find(|(a, b)| a != b)?;
    Some(format!("it has {what} ({its}, not {theirs})"))
}

fn none_missing(shards: &BTreeMap<u32, Part>, of: u32) -> Result<(), Diagnostic> {
    let missing = (1..=of).filter(|index| !shards.contains_key(index)).take(MOST_MISSING_NAMED);
    let list = missing.map(|index| index.to_string()).collect::<Vec<_>>().join(", ");
    let message = match of as usize - shards.len() {
        0 => return Ok(()),
        1 => format!("shard {list}/{of} is missing"),
        count @ ..=MOST_MISSING_NAMED => format!("{count} of the {of} shards are missing: {list}"),
        count => format!("{count} of the {of} shards are missing, beginning with {list}"),
    };
    Err(refusal(&message, &format!("run what is missing with --shard I/{of}, and merge all the files")))
}
