use std::fs;

use serde_json::{Value, json};

use super::{accounted, count, simulate, sow, sow_in, timeless};

#[test]
fn threads_and_paths_change_nothing() {
    for run in
        ["kalah --games 1500", "adi --rounds 2 --games 200", "oware --south mcts:4 --north greedy --games 4"]
    {
        let alone = simulate(&format!("{run} --seed 7 --threads 1 --path single"));
        for how in ["--threads 3", "--threads 2 --path lanes", "--threads 1 --path portable"] {
            assert_eq!(simulate(&format!("{run} --seed 7 {how}")), alone, "{run} {how}");
        }
    }
}

#[test]
fn the_json_has_the_promised_keys() {
    let result = simulate("kalah --games 200 --seed 3");
    assert_eq!([count(&result["games"]), accounted(&result), count(&result["seed"])], [200, 200, 3]);
    assert_eq!(result["lengths"]["mean"], count(&result["moves"]) as f64 / 200.0);
    let [low, high] = [0, 1].map(|end| result["intervals"]["wins"]["S"][end].as_f64().unwrap());
    assert!((low..high).contains(&(count(&result["wins"]["S"]) as f64 / 200.0)));
    assert_eq!(result["interrupted"], false);
    assert!(result.get("by_starter").is_none() && result.get("path").is_none());
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    let results = [(); 3].map(|()| simulate("kalah --games 20"));
    assert!(results.iter().any(|result| result["seed"] != results[0]["seed"]));
    assert_eq!(simulate(&format!("kalah --games 20 --seed {}", results[0]["seed"])), results[0]);
}

#[test]
fn fewer_games_are_played_when_a_player_searches() {
    assert_eq!(simulate("kalah --max-moves 1")["games"], 10_000);
    assert_eq!(simulate("kalah --max-moves 1 --north alphabeta:1")["games"], 100);
}

#[test]
fn games_that_reach_the_limit_of_moves_are_unfinished() {
    let result = simulate("abapa --games 50 --max-moves 5");
    assert_eq!(
        [&result["unfinished"], &result["unfinished_by"]["max_moves"], &result["moves"]],
        [50, 50, 250]
    );
}

#[test]
fn a_hole_in_the_rules_is_named() {
    let run = "tests/check/deep/no-move.rules --games 100 --seed 1";
    let result = simulate(run);
    assert!(count(&result["unfinished"]) > 0);
    assert_eq!(result["unfinished_by"]["no_move"], result["unfinished"]);
    assert!(sow(&format!("simulate {run}")).ok().contains("unfinished: no rule for a player with no move"));
}

#[test]
fn wins_are_told_by_starter_where_a_lot_decides() {
    let result = simulate("oware --games 200 --seed 1");
    let [south, north] = ["S", "N"].map(|starter| &result["by_starter"][starter]);
    assert_eq!(accounted(south) + accounted(north), 200);
    assert!((70..130).contains(&count(&south["games"])));
    assert_eq!(count(&south["wins"]["N"]) + count(&north["wins"]["N"]), result["wins"]["N"]);
}

#[test]
fn first_overrules_the_rules_and_the_lot() {
    for variant in ["kalah", "oware"] {
        let ran = sow(&format!("simulate {variant} --games 10 --max-moves 2 --first N --traces - --json"));
        assert_eq!(timeless(&ran.stderr)["first"], "N");
        let start = |line| serde_json::from_str::<Value>(line).unwrap()["start"]["to_move"].clone();
        assert_eq!(ran.ok().lines().map(start).collect::<Vec<_>>(), vec![json!("N"); 10]);
    }
}

#[test]
fn traces_replay_and_agree_with_the_result() {
    let folder = tempfile::tempdir().unwrap();
    for run in ["oware", "adi --rounds 2", "kalah --set seeds=3"] {
        let run = format!("{run} --games 20 --seed 2");
        let line = format!("simulate {run} --threads 2 --traces games.jsonl --json");
        let result = timeless(&sow_in(folder.path(), &line, "").ok());
        assert_eq!(result, simulate(&run));
        let text = fs::read_to_string(folder.path().join("games.jsonl")).unwrap();
        assert_eq!(text, sow(&format!("simulate {run} --threads 1 --traces -")).ok());
        let games: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let moves: usize = games.iter().map(|game| game["plies"].as_array().unwrap().len()).sum();
        let south = games.iter().filter(|game| game["result"]["winner"] == "S").count();
        assert_eq!([&result["games"], &result["moves"], &result["wins"]["S"]], [games.len(), moves, south]);
        let set = if run.contains("--set") { "--set seeds=3" } else { "" };
        sow_in(folder.path(), &format!("test --traces games.jsonl {set}"), "").ok();
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn verbose_names_the_path() {
    let ran = sow("simulate kalah --games 10 --path lanes --verbose --json");
    let path = ran.json()["path"].as_str().unwrap().to_owned();
    assert!(path.contains("side by side"), "{path}");
    assert_eq!(ran.stderr, format!("path: {path}\n"));
    assert_eq!(sow("simulate kalah --games 10").stderr, "");
}

#[test]
fn absurd_values_are_bad_usage() {
    for flags in [
        "--games 0",
        "--games 18446744073709551615",
        "--threads 0",
        "--threads 1000000000",
        "--max-moves 0",
        "--rounds 0",
        "--first X",
        "--south human",
        "--shard 1/2",
        "--seed 1 --shard 0/2",
        "--seed 1 --shard 3/2",
        "--traces no/such/file -o ./no/such/file",
    ] {
        let ran = sow(&format!("simulate kalah {flags}"));
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{flags}");
    }
}

#[test]
fn an_unwritable_file_is_found_before_the_run() {
    for flags in ["-o no/such/file", "-o tests", "--traces no/such/file", "--traces tests"] {
        let ran = sow(&format!("simulate kalah --games 1000000000000 {flags}"));
        assert!(ran.status == 1 && ran.stderr.contains("sow::unwritable"), "{ran:?}");
    }
}

#[test]
fn the_text_has_shares_causes_and_lengths() {
    let text = sow("simulate oware --games 30 --seed 1 --max-moves 90").ok();
    insta::assert_snapshot!(text.rsplit_once(" in ").unwrap().0);
}
