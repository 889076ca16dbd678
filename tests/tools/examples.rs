use super::Folder;

fn failure(parent: &str, steps: &str) -> String {
    let text = format!("game \"Mine\"\nextends {parent}\n\nexample \"a guess\" {{\n{steps}\n}}\n");
    let ran = Folder::new().with("mine.rules", text).sow(&["test", "mine.rules"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, "FAIL  mine: a guess\n0 passed, 1 failed\n"));
    ran.stderr
}

#[test]
fn a_failing_example_shows_both_boards_and_the_story() {
    insta::assert_snapshot!(failure("abapa", "  play F a C b B\n  expect 5 0 1 6 6 0 / 2 0 7 7 6 6"));
}

#[test]
fn wide_boards_stay_whole_and_side_by_side() {
    let report = failure("lamlameta", "  expect stores 1 0");
    let row = "( 2)".repeat(12);
    assert!(report.contains(&format!("{row}   South 1    {row}   South 0\n")), "{report}");
}

#[test]
fn an_illegal_move_shows_the_board() {
    let report = failure("abapa", "  play A B");
    assert!(report.contains("sow::illegal_move") && report.contains("( 0)( 5)( 5)( 5)( 5)( 4)"), "{report}");
}

#[test]
fn the_story_of_an_endless_relay_is_cut_short() {
    let report = failure("adi", "  play D c C f C b D e F\n  expect round 9");
    assert!(report.lines().count() < 120 && report.contains("counts as endless"), "{report}");
}
