//! Records and results store fingerprints, so these must stay as they are.

use crate::Rules;

const GAME: &str = "option seeds = 3
board 2 rows of 4
start with $seeds seeds in each house
play from own houses and houses A..B
sow counterclockwise
rule take when the last seed makes 2 and (mover is south or mover's store is 1 - 1) {
  mover captures the house, then move again if the house is empty
}
rule stuck when there is no move { end the game }";

fn fingerprint(text: &str) -> String {
    Rules::parse("test.rules", text).unwrap().fingerprint()
}

#[test]
fn version_1_never_changes() {
    assert_eq!(fingerprint(GAME), "1:4e185483aa4498ccd306c275a3812e32");
}

#[test]
fn only_what_the_rules_say_counts() {
    for (old, new, is_same) in [
        ("option seeds = 3", "game \"Mine\" # new\noption  seeds=3\noption spare = 1", true),
        ("$seeds seeds", "3 SEEDS", true),
        ("mover's", "mover’s", true),
        ("{ end the game }", "{\n  end the game\n}", true),
        (
            "board 2 rows of 4\nstart with $seeds seeds in each house",
            "start with 3 seeds in each house\nboard 2 rows of 4",
            true,
        ),
        ("= 3", "= 4", false),
        ("A..B", "a..b", false),
        ("A..B", "A, B", false),
        ("(mover is south or", "mover is south or (", false),
        (", then", "\n", false),
    ] {
        assert_eq!(fingerprint(&GAME.replace(old, new)) == fingerprint(GAME), is_same, "{new}");
    }
}
