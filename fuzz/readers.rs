//! One program for all the readers. `SOW_READER` names the one to fuzz; see `run`.
#![no_main]

use std::{env, fs, path::Path, sync::LazyLock};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use sowlang::{Rules, fuzz};

/// Its place in `READERS`.
static READER: LazyLock<usize> = LazyLock::new(|| {
    let wanted = env::var("SOW_READER").expect("SOW_READER names a reader");
    fuzz::READERS.iter().position(|(name, _)| *name == wanted).expect("there is such a reader")
});

fn write_seeds(corpus: &Path) {
    for (name, length) in Rules::builtin_names().iter().flat_map(|name| [(name, 3), (name, 200)]) {
        let seed = &fuzz::seeds(name, length)[*READER];
        fs::write(corpus.join(format!("{name}-{length}")), seed).expect("the corpus can be written");
    }
}

fuzz_target!(
    init: env::var_os("SOW_SEEDS").iter().for_each(|corpus| write_seeds(corpus.as_ref())),
    |bytes: &[u8]| fuzz::READERS[*READER].1(bytes)
);

fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    let swaps = fuzz::READERS[*READER].0 == "rules" && seed.is_multiple_of(2);
    match swaps.then(|| fuzz::swap_phrase(&bytes[..length], seed)).flatten() {
        Some(text) if text.len() <= most => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => fuzzer_mutate(bytes, length, most),
    }
});
