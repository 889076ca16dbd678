//! Small games with one unusual construct each, to hold every fast path against the plain one.

use super::{
    diff,
    simulate::{Path, Preference},
};
use crate::{Rules, Simulation};

const BASE: &str = "game \"Small\"\nboard 2 rows of 3\nstart with 2 seeds in each house\nplay from own houses\n\
    path shared through own store\nsow counterclockwise\nrule stuck when there is no move { end the game }\n\
    rule take when the last seed makes 2 or 3 in an opposing house { mover captures the house }\n\
    rule few when the seeds in play are 3 or fewer { end the game }\n\
    rule again when a position comes up 2 times { end the game }\n";

const ACROSS: &str = "rule across when the last seed makes 1 { mover captures the facing house }";
const SWAP: &str = "move swap if the move number is 2 { turn the board round }";

const CHANGES: &[&[&str]] = &[
    &["rule fork when a passing seed lands in an own house in position 3 { sow on starting in the origin }"],
    &[
        "rule fork when a passing seed makes 3 { mover chooses an own house, then sow on starting in the chosen house }",
    ],
    &["rule reach when choosing a move { prefer the house reached from the house is an opposing house }"],
    &["rule threat when the move ends { mover captures houses reached from own houses holding 3 }"],
    &[
        "rule two when the last seed makes 1 { mover captures the first 2 of the chain back through occupied houses }",
    ],
    &["rule head when the last seed makes 1 { mover captures the first of occupied houses }"],
    &[SWAP],
    &["rule spin when the move ends and the seeds captured are 2 { turn the board round }"],
    &[
        "replace path A..C south's store a..c north's store",
        "move spread if the seeds in own houses are 2 { take own houses in hand }",
    ],
    &[
        "start with 1 seed in each reserve",
        "move enter if mover's reserve is 1 { move the seeds from mover's reserve to the hand }",
    ],
    &[
        "start with 0 seeds in each reserve",
        "rule bank when the last seed makes 1 { move the seeds from the house to mover's reserve }",
    ],
    &["rule some when the last seed makes 1 {\nmover chooses a number from 0 to 2\n\
       opponent chooses an occupied house, then mover captures the chosen number seeds from the chosen house\n}"],
    &["rule deal when the last seed makes 1 {\nmover chooses between keep and give\n\
       opponent chooses a player, then the chosen player captures the house if the answer is keep\n}"],
    &["rule rich when either player's store is 4 or more { that player wins }"],
    &["score mover's points", "rule point when the last seed makes 1 { mover scores 1 points }"],
    &["replace start with 1 3 0 / 2 2 3", "start with 2 seeds in north's store"],
    &["replace board 2 rows of 2 with end houses", ACROSS],
    &["replace board rows of 3 and 1", ACROSS],
    &["replace board ring of 6", ACROSS],
    &["replace board line of 6"],
    &["north owns house A", "south owns house c"],
    &["house A faces house a", "house B faces house c", ACROSS],
    &["players 1", "replace rule take when the last seed makes 2 or 3 { mover captures the house }"],
    &[
        "players 1",
        "start with 2 seeds in each reserve",
        "replace rule take when the last seed makes 3 { mover captures the house }",
        "rule bank when the last seed makes 2 { move the seeds from the house to mover's reserve }",
    ],
];

/// The small game with some lines added.
pub fn changed(lines: &[&str]) -> Rules {
    let folder = crate::Folder::default().with("small.rules", BASE);
    let folder = folder.with("changed.rules", &format!("extends small\n{}", lines.join("\n")));
    Rules::from_folder(&folder, "changed.rules").unwrap_or_else(|error| panic!("{lines:?}: {error}"))
}

pub fn unusual_games() -> impl Iterator<Item = Rules> {
    CHANGES.iter().map(|lines| changed(lines))
}

#[test]
fn lanes_agree_or_decline() {
    let mut in_lanes = 0;
    for rules in unusual_games() {
        let run = Simulation::new(&rules).games(200).threads(1).max_moves(60).prefer(Preference::Lanes);
        in_lanes += usize::from(matches!(Path::choose(&run), Path::Lanes(..)));
        assert_eq!(run.run(), run.prefer(Preference::Single).run(), "{}", rules.text());
    }
    assert!(in_lanes >= 8, "only {in_lanes} went in lanes");
}

/// The moves after which two changes part, and what differs then.
fn parting(a: &[&str], b: &[&str]) -> Option<(String, Vec<&'static str>)> {
    let (a, b) = (changed(a), changed(b));
    let divergence = diff::search(&a, &b, 0, &Default::default).divergence?;
    let names: Vec<_> = divergence.moves.iter().map(|&choice| a.start().name(choice)).collect();
    Some((names.join(" "), divergence.aspects))
}

#[test]
fn diff_knows_moves_by_their_names() {
    let rest = "move rest if the move number is 2 { mover captures 1 seed from own houses }";
    let short = "rule short when the move number is 4 { end the game }";
    assert_eq!(parting(&[SWAP, rest, short], &[rest, SWAP, short]), None);
    assert_eq!(parting(&[], &[SWAP]), Some(("A".to_owned(), vec!["the legal moves"])));
    assert_eq!(parting(&[rest], &[SWAP]), Some(("A".to_owned(), vec!["the legal moves"])));
}

#[test]
fn diff_sees_boards_seats_and_reserves() {
    let aspects = |a, b| parting(a, b).unwrap().1;
    assert_eq!(aspects(&[], &["replace board line of 6"]), ["the board"]);
    assert_eq!(aspects(&[], &["players 3"]), ["the number of players"]);
    assert_eq!(aspects(&["start with 1 seed in each reserve"], &[]), ["the reserves"]);
    assert!(aspects(&[ACROSS], &[ACROSS, "house A faces house a"]).contains(&"the houses"));
}

#[test]
fn a_seat_that_the_game_lacks_is_taken_for_its_first() {
    let run = Simulation::new(&changed(&[])).games(20);
    assert_eq!(run.clone().first(crate::Seat::P3).run(), run.run());
}
