use std::fs;

use serde_json::{Value, json};

use crate::{
    common::{Ran, sow, sow_in},
    fixtures::TINY,
};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

pub fn run(line: &str) -> Ran {
    sow(&words(line))
}

/// Runs in a new folder that has `mine.rules`.
pub fn run_on(rules: &str, line: &str) -> (Ran, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.rules"), rules).unwrap();
    (sow_in(folder.path(), &words(line), ""), folder)
}

pub fn rows(csv: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

pub fn named<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item[key] == name).unwrap()
}

#[test]
fn a_report_counts_the_games_that_simulate_plays() {
    let report = run("report kalah --games 60 --seed 3 --player greedy --json").json();
    let (play, summary) = (
        &report["random"],
        sowlang::Simulation::new(&crate::fixtures::one_round("kalah")).games(60).seed(3).run(),
    );
    assert_eq!(play["first_player"]["wins"], summary.wins(sowlang::Player::South));
    assert_eq!(play["first_player"]["draws"], summary.draws());
    assert_eq!((play["moves"]["mean"]["value"].as_f64().unwrap() * 60.0).round() as u64, summary.moves());
    let total =
        |bins: &Value| bins.as_array().unwrap().iter().map(|bin| bin["count"].as_u64().unwrap()).sum::<u64>();
    assert_eq!(total(&play["moves"]["histogram"]), 60);
    assert_eq!(total(&play["branching"]["histogram"]), summary.moves());
    assert_eq!(named(&play["rules"], "name", "empty_row")["times"], 60);
    assert_eq!(play["endings"], json!([{ "ending": "rule empty_row", "games": 60 }]));
}

#[test]
fn a_seed_repeats_on_any_number_of_threads() {
    let report = |flags: &str| run(&format!("report oware --effort 0.004 --json {flags}")).ok();
    assert_eq!(report("--threads 1"), report("--threads 4"));
    assert_ne!(report("--threads 1"), report("--seed 1"));
}

#[test]
fn the_first_player_is_whoever_the_lot_picks() {
    let rules =
        format!("game \"Quick\"\nfirst move by lot\n{TINY}rule quick when the move ends {{ mover wins }}");
    let report = run_on(&rules, "report mine.rules --games 50 --json").0.json();
    assert_eq!(report["random"]["first_player"]["wins"], 50);
    assert_eq!(report["random"]["moves"]["most"], 1.0);
    assert_eq!(report["skill"][0]["wins"], 25);
    assert!(report["findings"].to_string().contains("never fired in 100 games: stuck"));
}

#[test]
fn each_opening_is_valued_for_whoever_makes_it() {
    let rules = format!(
        "game \"Quick\"\n{TINY}rule quick when the move ends {{ mover wins if mover's store is 1, then mover loses }}"
    );
    let report = run_on(&rules, "report mine.rules --games 20 --json").0.json();
    for (name, forced, score) in [("A", "loss", 0.0), ("B", "win", 1.0)] {
        let opening = named(&report["openings"]["moves"], "move", name);
        assert_eq!(
            (&opening["forced"], &opening["random"]["score"]["value"]),
            (&json!(forced), &json!(score))
        );
    }
}

#[test]
fn unfinished_games_are_told_by_their_cause() {
    let cut = run("report kalah --games 5 --max-moves 3").ok();
    assert!(cut.contains("no game finished") && cut.contains("Unfinished: cut off"), "{cut}");
    let rules = TINY.replace("there is no move", "either player's store is 9");
    let hole = run_on(&format!("game \"MissingRule\"\n{rules}"), "report mine.rules --games 5").0.ok();
    assert!(hole.contains("Unfinished: no rule for a player with no move"), "{hole}");
}

#[test]
fn a_game_that_is_over_before_it_starts_has_a_report() {
    let rules = format!("game \"Over\"\n{TINY}rule over when the seeds in play are 4 {{ end the game }}");
    assert!(
        run_on(&rules, "report mine.rules --games 3 --html a.html --csv a.csv").0.ok().contains("FAIRNESS")
    );
}

#[test]
fn a_match_with_buying_has_a_report() {
    let report = run("report adi --set width=3 --games 10 --json").json();
    assert!(report["random"]["rounds"].as_f64().unwrap() > 1.0);
    assert!(named(&report["random"]["rules"], "name", "buying")["times"].as_u64().unwrap() > 0);
}

#[test]
fn a_name_stays_text_in_every_format() {
    let rules = "game \"=cmd <script>&\"\nextends kalah";
    let (ran, folder) = run_on(rules, "report mine.rules --games 4 --html a.html --csv a.csv -o a.json");
    assert_eq!(ran.ok(), "");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let page = read("a.html");
    assert!(page.contains("<h1>=cmd &lt;script&gt;&amp;</h1>") && page.contains("<svg"));
    assert!(!page.contains("<script") && !page.contains("://"));
    let rows = rows(&read("a.csv"));
    assert!(rows.iter().any(|row| row[0] == "title" && row[2] == "'=cmd <script>&"));
    assert!(rows.iter().any(|row| row[..3] == ["random.rules.times", "empty_row", "4"]));
    assert_eq!(serde_json::from_str::<Value>(&read("a.json")).unwrap()["title"], "=cmd <script>&");
}

#[test]
fn a_variant_after_a_format_is_not_written_over() {
    let rules = "game \"Mine\"\nextends kalah";
    let (ran, folder) = run_on(rules, "report --games 2 --html mine.rules");
    assert!(ran.ok().starts_with("<!doctype html>"));
    assert_eq!(fs::read_to_string(folder.path().join("mine.rules")).unwrap(), rules);
    assert!(run("report --games 2 --csv kalah").ok().starts_with("measure,item,value,low,high\n"));
}

#[test]
fn bad_requests_are_refused() {
    for flags in [
        "--games 0",
        "--effort NaN",
        "--player clever",
        "--csv --json",
        "-o x.rules",
        "--threads 0",
        "--csv x --html x",
    ] {
        assert_eq!(run(&format!("report kalah {flags}")).status, 2, "{flags}");
    }
    assert_eq!(run("report").status, 2);
    let ran = run("report kalah --html no/such/folder.html");
    assert!(ran.status == 1 && ran.stderr.contains("cannot write"), "{ran:?}");
}
