//! What must be true of every game: the shipped ones, and seeded random rules files.
//!
//! `SOW_SEEDS=5000..9000` tries other files than the usual ones.

mod generate;
mod play;
mod rubbish;

use std::{collections::HashSet, ops::Range, panic};

use sowlang::{Rules, syntax::words};

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("SOW_SEEDS") else { return 0..1000 };
    let (from, to) = range.split_once("..").expect("SOW_SEEDS is FROM..TO");
    from.parse().unwrap()..to.parse().unwrap()
}

fn generated(seed: u64) -> Result<Rules, sowlang::Error> {
    Rules::parse("generated.rules", &generate::rules_text(seed))
}

fn shipped() -> impl Iterator<Item = Rules> {
    Rules::builtin_names().into_iter().map(|name| Rules::builtin(&name).unwrap())
}

/// Tests each generated file that the checker accepts. Prints the first that fails, and names them all.
fn for_each_generated(seeds: impl Iterator<Item = u64>, test: impl Fn(&Rules, u64)) {
    let fails = |&seed: &u64| {
        panic::catch_unwind(panic::AssertUnwindSafe(|| generated(seed).map(|rules| test(&rules, seed))))
            .is_err()
    };
    let failed: Vec<_> = seeds.filter(fails).collect();
    assert!(failed.is_empty(), "the seeds {failed:?} fail. The first:\n{}", generate::rules_text(failed[0]));
}

#[test]
fn the_generator_writes_valid_files_that_use_the_whole_language() {
    let (mut used, mut refused, mut lengths) = (HashSet::new(), Vec::new(), Vec::new());
    for seed in 0..400 {
        let text = generate::rules_text(seed).to_lowercase();
        match generated(seed) {
            Err(error) => refused.push(format!("{seed}: {}", error.diagnostics()[0].render(false))),
            Ok(rules) => {
                used.extend(words::words(&text).into_iter().map(|word| text[word].to_owned()));
                lengths.extend(generate::is_ordinary(seed).then(|| play::length(&rules, seed, 30)));
            }
        }
    }
    assert!(refused.len() <= 20, "{} are refused:\n{}", refused.len(), refused.join("\n"));
    let missing: Vec<_> = words::keywords().filter(|&keyword| !used.contains(keyword)).collect();
    assert_eq!(missing, ["allow", "because"], "only these change nothing in play");
    lengths.sort();
    assert!(lengths[lengths.len() / 2] >= 20, "ordinary games are too short: {lengths:?}");
}
