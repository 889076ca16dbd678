use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};

use super::{simulate, sow, sow_in, timeless};
use crate::common::SOW;

const RUN: &str = "kalah --games 10 --seed 1";

fn shard(flags: &str, part: &str) -> String {
    sow(&format!("simulate {flags} --shard {part} --json")).ok()
}

pub fn merged(input: &str) -> Value {
    timeless(&sow_in(Path::new("."), "merge - --json", input).ok())
}

#[track_caller]
fn assert_refused(input: &str, cause: &str) {
    let ran = sow_in(Path::new("."), "merge - --json", input);
    let diagnostic = &ran.json()["diagnostics"][0];
    assert_eq!((ran.status, &diagnostic["code"]), (1, &json!("sow::bad_shard")), "{ran:?}");
    assert!(diagnostic["message"].as_str().unwrap().contains(cause), "{diagnostic}");
}

#[test]
fn shards_add_up_to_the_single_run() {
    let folder = tempfile::tempdir().unwrap();
    for run in [
        "oware --games 101 --seed 18446744073709551615 --max-moves 90",
        "adi --rounds 2 --set seeds=3 --first N --south greedy --games 10 --seed 1",
        "tests/check/deep/no-move.rules --games 50 --seed 1",
        // More shards than games.
        "kalah --games 2 --seed 1",
    ] {
        for index in 1..=3 {
            let file = folder.path().join(format!("{index}.json"));
            let line = format!("simulate {run} --shard {index}/3 -o");
            crate::common::sow(&line.split(' ').chain(file.to_str()).collect::<Vec<_>>()).ok();
        }
        let text = sow_in(folder.path(), "merge 3.json 1.json 2.json -o all.json", "").ok();
        let all = fs::read_to_string(folder.path().join("all.json")).unwrap();
        assert_eq!(timeless(&all), simulate(run));
        assert_eq!(merged(&all), simulate(run));
        let single = sow(&format!("simulate {run}")).ok();
        assert_eq!(text.rsplit_once(" in ").unwrap().0, single.rsplit_once(" in ").unwrap().0);
    }
}

#[test]
fn a_result_may_be_laid_out_afresh() {
    let mut second: Value = serde_json::from_str(&shard(RUN, "2/2")).unwrap();
    second.sort_all_objects();
    assert_eq!(merged(&format!("{second:#}\r\n{}", shard(RUN, "1/2"))), simulate(RUN));
}

#[test]
fn a_result_may_pass_through_other_programs() {
    fn with_floats(value: &Value) -> Value {
        match value {
            Value::Object(keys) => keys.iter().map(|(key, value)| (key, with_floats(value))).collect(),
            _ => value.as_f64().map_or(value.clone(), Value::from),
        }
    }
    let [one, two]: [Value; 2] = ["1/2", "2/2"].map(|part| serde_json::from_str(&shard(RUN, part)).unwrap());
    for text in [
        format!("{}{two}", with_floats(&one)),
        format!("\u{feff}{one:#}\n\u{feff}{two:#}\n").replace('\n', "\r\n"),
        format!("{:#}", json!([one, two])),
    ] {
        assert_eq!(merged(&text), simulate(RUN));
    }
    assert_refused(&format!("{one:#}\r{}", json!([two, 3])), "item 2, is not a result");
    let large = serde_json::from_str(&shard("kalah --games 1 --seed 9007199254740993", "1/1")).unwrap();
    assert_refused(&with_floats(&large).to_string(), "round a seed");
}

#[test]
fn missing_and_repeated_shards_are_refused() {
    let [one, three] = ["1/3", "3/3"].map(|part| shard(RUN, part));
    assert_refused(&format!("{one}{three}"), "shard 2/3 is missing");
    assert_refused(&one, "2 of the 3 shards are missing: 2, 3");
    assert_refused(&shard(RUN, "1/4000000000"), "3999999999 of the 4000000000 shards are missing");
    assert_refused(&format!("{one}{three}{one}"), "shard 1/3 is repeated");
}

#[test]
fn shards_of_another_run_are_refused() {
    let one = shard(RUN, "1/2");
    for (other, cause) in [
        ("abapa --games 10 --seed 1", "other rules"),
        ("kalah --games 10 --seed 1 --set seeds=3", "other rules"),
        ("kalah --games 10 --seed 2", "--seed (2, not 1)"),
        ("kalah --games 11 --seed 1", "--games"),
        ("kalah --games 10 --seed 1 --north greedy", "other players"),
        ("kalah --games 10 --seed 1 --max-moves 9", "--max-moves"),
        ("kalah --games 10 --seed 1 --first N", "--first"),
    ] {
        assert_refused(&(one.clone() + &shard(other, "2/2")), cause);
    }
    assert_refused(&(one + &shard(RUN, "2/3")), "number of shards");
    let adi = |rounds| shard(&format!("adi --games 2 --seed 1 --rounds {rounds}"), &format!("{rounds}/2"));
    assert_refused(&(adi(1) + &adi(2)), "--rounds");
}

#[test]
fn damaged_results_are_refused() {
    let whole = shard(RUN, "1/1");
    assert_refused("", "is empty");
    assert_refused(&whole[..100], "is damaged");
    assert_refused("[1]", "is not a result");
    assert_refused(&sow("simulate kalah --games 1").ok(), "is not JSON");
    for (key, value, cause) in [
        ("/format", json!(2), "newer sow"),
        ("/format", json!("1"), "its `format` is \"1\""),
        ("/moves", json!(7), "checksum"),
        ("/seed", json!(7), "checksum"),
        ("/draws", json!(u64::MAX), "do not add up"),
        ("/shard/index", json!(0), "do not add up"),
        ("/wins/S", json!(-1), "is damaged"),
        ("/first", json!(null), "counts are missing"),
        ("/interrupted", json!(true), "interrupted"),
    ] {
        let mut result: Value = serde_json::from_str(&whole).unwrap();
        *result.pointer_mut(key).unwrap() = value;
        assert_refused(&result.to_string(), cause);
    }
}

/// The sample stands for the files that users have kept: never write it afresh.
#[test]
fn results_in_format_1_still_open() {
    let result = merged(include_str!("format-1.jsonl"));
    assert_eq!([&result["games"], &result["moves"], &result["unfinished"]], [30, 2293, 14]);
    assert_eq!(result["by_starter"]["N"]["wins"], json!({ "S": 4, "N": 6 }));
}

#[test]
#[ignore = "needs parallel"]
fn gnu_parallel_runs_the_shards() {
    let (home, run) = (tempfile::tempdir().unwrap(), "oware --games 400 --seed 1");
    let mut parallel = Command::new("parallel");
    parallel.env("PARALLEL_HOME", home.path()).args(["--quote", SOW, "simulate"]).args(run.split(' '));
    let ran = parallel.args("--threads 1 --shard {}/4 --json ::: 1 2 3 4".split(' ')).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    assert_eq!(merged(&String::from_utf8(ran.stdout).unwrap()), simulate(run));
}
