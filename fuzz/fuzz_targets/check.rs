//! Any bytes, as a rules file.
#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = sowlang::diagnostic::source::decode(bytes) {
        exercise::exercise(&text);
    }
});
