//! What reports and comparisons say is no more than their figures show.

use serde_json::{Value, json};

use super::report::{named, rows, run, run_on};
use crate::fixtures::TINY;

fn findings(document: &Value) -> String {
    document["findings"].to_string()
}

#[test]
fn a_row_is_the_same_alone_and_in_a_sweep() {
    let compare = |line: &str| run(&format!("compare {line} --effort 0.002 --sort given --json")).json();
    let (alone, swept) = (
        compare("kalah --set width=4 --set seeds=2"),
        compare("kalah oware --set width=4,7 --set seeds=2,3"),
    );
    assert_eq!(alone["rows"][0], swept["rows"][0]);
    assert_eq!(alone["rows"][0]["perfect"], json!({ "value": 6, "measure": "margin" }));
    assert_eq!(swept["rows"][7]["perfect"], Value::Null);
}

#[test]
fn a_few_games_name_no_fairest_and_no_best_opening() {
    let said =
        findings(&run("compare kalah abapa --set seeds=2 --games 6 --seed 3 --player greedy --json").json());
    assert!(
        said.contains("too few to tell") && !said.contains("within") && !said.contains("The fairest"),
        "{said}"
    );
    let said = findings(&run("report kalah --games 4 --player greedy --json").json());
    assert!(said.contains("no opening is clearly better"), "{said}");
}

#[test]
fn a_lopsided_game_is_not_called_the_fairest() {
    let rules = format!("game \"Quick\"\n{TINY}rule quick when the move ends {{ mover wins }}");
    let said = findings(&run_on(&rules, "compare mine.rules --games 100 --json").0.json());
    assert!(said.contains("mine is not fair") && said.contains("at least 46.3 points"), "{said}");
}

#[test]
fn openings_that_cannot_be_told_apart_are_named_together() {
    let rules = TINY.replace("rows of 2", "rows of 3");
    let rules = format!(
        "game \"Quick\"\n{rules}rule quick when the move ends {{ mover loses if mover's store is 1, then nobody wins }}"
    );
    let said = findings(&run_on(&rules, "report mine.rules --games 60 --json").0.json());
    assert!(
        said.contains("best opening is too close to call: it could be A or B")
            && said.contains("worst opening is C"),
        "{said}"
    );
}

#[test]
fn games_that_seldom_finish_are_not_called_fair() {
    let report = run("report kalah --games 60 --player random --max-moves 30 --json").json();
    let said = findings(&report);
    assert!(report["random"]["unfinished"]["value"].as_f64() > Some(0.5));
    assert!(said.contains("do not show whether either") && said.contains("took at least 30 moves"), "{said}");
    assert!(!said.contains("No game stalled"), "{said}");
}

#[test]
fn a_few_games_do_not_show_that_a_game_fits() {
    let fits = |games| {
        let line =
            format!("compare kalah --set width=2 --games {games} --minutes 999 --player greedy --json");
        run(&line).json()["rows"][0]["fits"].clone()
    };
    assert_eq!([fits(5), fits(40)], [Value::Null, json!(true)]);
}

#[test]
fn a_named_player_plays_varied_games() {
    let comparison = run("compare adi --rounds 1 --games 20 --player alphabeta:2 --json").json();
    let skilled = &comparison["rows"][0]["skilled"];
    assert_eq!(skilled["slips"], 0.125);
    assert!(skilled["different_games"].as_u64() > Some(16));
}

#[test]
fn a_rule_counts_when_it_does_something() {
    let report = run("report adi --rounds 1 --games 10 --player greedy --json").json();
    let games = |name| named(&report["random"]["rules"], "name", name)["games"].as_u64().unwrap();
    assert_eq!(games("stall"), games("endless_relay") + games("repetition"));
    assert_eq!(games("stall") + games("last_eight"), 10);

    let rules = format!(
        "game \"Idle\"\ncounter tally lasts the game\n{TINY}\
         rule same when the move ends {{ set counter tally to 0 }}\n\
         rule bare when the move begins {{ mover captures own empty houses }}\n\
         rule guarded when the move ends {{ end the game if mover's store is 1 }}"
    );
    let report = run_on(&rules, "report mine.rules --games 10 --json").0.json();
    let times = |name| named(&report["random"]["rules"], "name", name)["times"].as_u64().unwrap();
    assert_eq!([times("same"), times("bare"), times("guarded") + times("stuck")], [0, 0, 10]);
}

#[test]
fn the_perfect_value_is_the_first_players() {
    for first in ["south", "north", "lot"] {
        let rules = format!("game \"Mine\"\nextends kalah\nfirst move by {first}");
        let report =
            run_on(&rules, "report mine.rules --set width=4 --set seeds=2 --games 4 --json").0.json();
        assert!(findings(&report).contains("With perfect play the first player wins by 6."), "{first}");
    }
}

#[test]
fn the_sheet_names_the_player_the_seed_and_the_margins() {
    let line = "compare kalah --set width=4 --set seeds=2 --games 8 --seed 7 --player greedy";
    let (rows, row) =
        (rows(&run(&format!("{line} --csv")).ok()), &run(&format!("{line} --json")).json()["rows"][0]);
    let cell = |name: &str| rows[1][rows[0].iter().position(|head| head == name).unwrap()].as_str();
    assert_eq!([cell("player"), cell("seed"), cell("perfect_value")], ["greedy", "7", "6"]);
    assert_eq!(cell("skilled_margin"), row["skilled"]["margin"]["value"].to_string());
}

#[test]
fn a_title_stays_text_in_a_spreadsheet() {
    for (title, cell) in
        [("x;=1+1", "\"x;=1+1\""), ("x;=1+1;", "\"x;'=1+1;\""), ("＝1+1", "'＝1+1"), ("Ayò", "Ayò")]
    {
        for command in ["compare", "report"] {
            let line = format!("{command} mine.rules --games 2 --csv");
            let sheet = run_on(&format!("game \"{title}\"\n{TINY}"), &line).0.ok();
            assert!(sheet.contains(&format!(",{cell},")), "{sheet}");
            assert_eq!(sheet.starts_with('\u{feff}'), !title.is_ascii());
        }
    }
}
