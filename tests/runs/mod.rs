//! `sow simulate` and `sow merge`, and the small commands beside them.

mod commands;
mod seats;
mod shards;
mod simulate;

use std::path::Path;

use serde_json::Value;

use crate::common::Ran;

/// Runs a command line none of whose arguments holds a space.
fn sow(line: &str) -> Ran {
    sow_in(Path::new("."), line, "")
}

fn sow_in(folder: &Path, line: &str, input: &str) -> Ran {
    crate::common::sow_in(folder, &line.split_whitespace().collect::<Vec<_>>(), input)
}

/// A result, without the one key that differs from run to run.
#[track_caller]
fn timeless(json: &str) -> Value {
    let mut result: Value = serde_json::from_str(json).unwrap();
    assert!(result.as_object_mut().unwrap().remove("seconds").unwrap().is_f64());
    result
}

#[track_caller]
fn simulate(flags: &str) -> Value {
    timeless(&sow(&format!("simulate {flags} --json")).ok())
}

#[track_caller]
fn count(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// Wins, draws and unfinished games together.
fn accounted(tally: &Value) -> u64 {
    [&tally["wins"]["S"], &tally["wins"]["N"], &tally["draws"], &tally["unfinished"]].map(count).iter().sum()
}
