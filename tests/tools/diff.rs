use serde_json::{Value, json};

use super::Folder;
use crate::common::sow;

fn against(parent: &str, lines: &str, more: &[&str]) -> Value {
    let folder = Folder::new().with("b.rules", format!("game \"B\"\nextends {parent}\n{lines}\n"));
    let ran = folder.sow(&[&["diff", parent, "b.rules", "--json"], more].concat());
    assert_eq!(ran.status, 0, "{ran:?}");
    let found = ran.json();
    // The moves replay in both, to the states that were reported.
    for (side, variant) in
        [("a", parent), ("b", "b.rules")].into_iter().filter(|_| !found["parting"].is_null())
    {
        let moves = found["parting"]["moves"].as_str().unwrap();
        let trace = folder.sow(&[&["replay", variant, "--json", "--moves", moves], more].concat()).json();
        let last = trace["plies"].as_array().unwrap().last().unwrap_or(&trace["start"]);
        assert_eq!(last["position"], found["parting"][side]["position"]);
    }
    found
}

#[test]
fn it_tells_the_rules_and_the_shortest_game() {
    insta::assert_snapshot!(sow(&["diff", "kalah", "kalah", "--set-b", "empty_capture=true"]).ok());
}

#[test]
fn the_same_rules_never_part() {
    let found = against("adi", "", &[]);
    assert_eq!((&found["differences"], &found["parting"]), (&json!([]), &Value::Null));
    assert_eq!(found["search"]["complete"], true);
}

#[test]
fn another_start_parts_at_once() {
    let found = against("adi", "set seeds = 3", &[]);
    assert_eq!((&found["differences"][0]["name"], &found["parting"]["moves"]), (&json!("start"), &json!("")));
    assert_eq!(against("kalah", "first move by north", &[])["parting"]["moves"], "");
    assert_eq!(against("kalah", "set width = 4", &[])["parting"]["moves"], "");
}

#[test]
fn a_late_difference_is_found_by_random_play() {
    let found = against("abapa", "drop rule sweep", &[]);
    assert_eq!(found["differences"].as_array().unwrap().len(), 1);
    assert_eq!((&found["differences"][0]["b"], &found["parting"]["shortest"]), (&Value::Null, &json!(false)));
    assert_ne!(found["parting"]["a"]["result"]["scores"], found["parting"]["b"]["result"]["scores"]);
}

#[test]
fn a_game_that_only_north_can_begin_is_found() {
    let rule =
        "rule north_again when the move ends and the move number is 1 and starter is north { move again }";
    let found = against("oware", rule, &[]);
    assert_eq!((&found["parting"]["moves"], &found["parting"]["shortest"]), (&json!("c"), &json!(true)));
}

#[test]
fn new_names_and_new_orders_are_told_apart_from_new_rules() {
    let small = ["--set", "width=2", "--set", "seeds=2"];
    let renamed = "drop rule extra_move\nrule again when the last seed lands in mover's store { move again }";
    let found = against("kalah", renamed, &small);
    let kinds: Vec<_> = found["differences"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["renamed", "order"]);
    assert_eq!((&found["parting"], &found["search"]["complete"]), (&Value::Null, &json!(true)));
}

/// What `sow diff` prints for two sets of changes to one variant.
fn between(parent: &str, a: &str, b: &str) -> String {
    let file = |lines| format!("extends {parent}\nset width = 2\nset seeds = 2\n{lines}\n");
    Folder::new().with("a.rules", file(a)).with("b.rules", file(b)).sow(&["diff", "a.rules", "b.rules"]).ok()
}

#[test]
fn a_start_that_only_one_allows_parts_them() {
    for (a, b, north) in [("south", "lot", "b"), ("lot", "south", "a")] {
        let told = between("kalah", &format!("first move by {a}"), &format!("first move by {b}"));
        assert!(told.contains("What differs: who may start"), "{told}");
        let shown = format!("sow replay {north}.rules --from \"2-2-2-2-0-0-N\"\n  North can play: a b");
        assert!(told.contains(&shown), "{told}");
    }
    assert!(between("kalah", "first move by lot", "first move by north").contains("South can play: A B"));
}

#[test]
fn rounds_that_leave_no_sign_on_the_board_part_them() {
    let rounds = "replace rule empty_row when either player's houses are empty { end the round }\n\
                  rule next when setting up the next round { reset the board, then south starts }\n\
                  rule over when the round number is 2 { nobody wins }\n";
    let told = between("kalah", rounds, &format!("{rounds}score 2 * mover's store"));
    assert!(told.contains("What differs: the round's scores."), "{told}");
}
