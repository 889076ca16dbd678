//! Seeded results that a change to the machinery must leave as they are.

use super::report::run;

/// A line for each value that is no more than `depth` keys down, so that a change shows where it is.
fn lines(path: &str, value: &serde_json::Value, depth: u32) -> String {
    match value {
        serde_json::Value::Object(fields) if depth > 0 => {
            fields.iter().map(|(key, value)| lines(&format!("{path}.{key}"), value, depth - 1)).collect()
        }
        serde_json::Value::Array(items) if depth > 0 => items
            .iter()
            .enumerate()
            .map(|(nth, value)| lines(&format!("{path}[{nth}]"), value, depth - 1))
            .collect(),
        _ => format!("{path} {value}\n"),
    }
}

#[test]
fn small_reports() {
    let documents = [
        ("kalah", "report kalah --set width=4 --set seeds=3 --games 40", 2),
        ("adi_match", "report adi --set width=3 --games 20 --player greedy", 2),
        ("comparison", "compare abapa oware --set width=3 --set seeds=2 --games 40 --minutes 3", 4),
    ];
    for (name, line, depth) in documents {
        insta::assert_snapshot!(name, lines("", &run(&format!("{line} --seed 1 --json")).json(), depth));
    }
}
