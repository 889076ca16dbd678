//! What the reference says of the edge cases, each played on its game `plain`: `A B C D` and `a b c d`, two seeds each.

use crate::{
    Rules,
    fixtures::page::{Page, assert_none},
    study::examples,
};

/// What is claimed, the lines added to the game, and an example. A `;` stands for a new line.
type Claim = (&'static str, &'static str, &'static str);

fn assert_claims(claims: &[Claim]) {
    let page = Page::read("docs/reference.md");
    let plain =
        &page.blocks.iter().find(|block| block.attribute("name") == Some("plain.rules")).unwrap().text;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("plain.rules"), plain).unwrap();
    let fault = |(claim, lines, example): &Claim| {
        let file = folder.path().join("claim.rules");
        let text = format!("extends plain;{lines};example \"{claim}\" {{;{example};}}");
        std::fs::write(&file, text.replace("; ", ";").replace(';', "\n")).unwrap();
        let outcome =
            Rules::load(&file).and_then(|rules| Ok(examples::run(&rules, &rules.definition().examples[0])?));
        outcome.err().map(|error| format!("{claim}: {}", error.diagnostics()[0].render(false)))
    };
    assert_none(&claims.iter().filter_map(fault).collect::<Vec<_>>());
}

#[test]
fn sowing() {
    assert_claims(&[
        (
            "the origin is sown unless skipped",
            "",
            "from 9-0-0-0-0-0-0-0-0-0-S; play A; expect 1 2 1 1 1 1 1 1",
        ),
        (
            "a closed house is sown",
            "rule r when a move begins { close house B }",
            "play A; expect 0 3 3 2 2 2 2 2",
        ),
        (
            "a store on the left",
            "path shared through own store on the left; replace sow clockwise",
            "play A; expect 0 2 2 2 2 2 2 3; expect stores 1 0",
        ),
        ("one listed path serves both", "path A..D d..a", "play D b; expect 3 2 2 0 3 0 3 3"),
        ("a house off the path is not played", "path A..C a..c", "expect legal A B C"),
        (
            "leave applies to a relay",
            "leave 1 seed; rule r when the last seed makes 3 { relay from the house }",
            "from 2-2-0-0-1-0-0-0-0-0-S; play A; expect 1 1 1 1 1 0 0 0",
        ),
        (
            "a turn in mid-lap",
            "rule r when a seed lands in house B { turn round }",
            "play A; expect 1 3 2 2 2 2 2 2",
        ),
        (
            "seeds in hand are put down",
            "rule r when a seed lands { end the move }",
            "play A; expect 0 4 2 2 2 2 2 2",
        ),
        (
            "a move can end before the lifting",
            "rule r when a move begins { end the move }",
            "play A; expect 2 2 2 2 2 2 2 2; expect north to move",
        ),
        (
            "skipping every stop is endless",
            "skip any house; rule r when a relay is endless { end the move }",
            "play A; expect rule r; expect 2 2 2 2 2 2 2 2",
        ),
        (
            "the limit stops the lap after it",
            "relay limit 1 laps; rule r when the last seed lands { relay from the house }; rule e when a relay is endless { end the move }",
            "play A; expect rule e; expect 0 3 3 2 2 2 2 2",
        ),
        (
            "a missing house starts no lap",
            "rule r when the last seed lands in house C { take house a in hand, then sow on starting in the house behind the house }",
            "play A; expect 0 3 3 3 1 2 2 2",
        ),
        (
            "seeds are dealt in house order",
            "rule r when the move ends { move the seeds from house C to houses d, A }",
            "play A; expect 2 3 0 2 2 2 2 3",
        ),
    ]);
}

#[test]
fn moments() {
    assert_claims(&[
        (
            "one last-seed rule runs, even if it does nothing",
            "rule idle when the last seed lands { move again if mover is north }; rule take when the last seed lands { mover captures the house }",
            "play A; expect stores 0 0",
        ),
        (
            "a seed's rules come before the last seed's",
            "rule take when the last seed makes 3 { mover captures the house }; rule toll when a seed makes 3 { opponent captures the house }",
            "play A; expect stores 0 6",
        ),
        (
            "between moves the mover is the next to move",
            "rule r when the move number is 2 { mover captures house A }",
            "play B; expect stores 0 2",
        ),
        (
            "a pass does not run them again",
            "rule r when own houses are empty or mover is south { mover captures 1 seed from house C }; rule p before stuck when there is no move { pass }",
            "from 1-0-5-0-0-0-0-0-0-0-N; expect south to move; expect stores 0 1",
        ),
        (
            "a rule can give a stuck player seeds",
            "replace rule stuck when there is no move { move 1 seed from mover's store to the first of own houses }; rule e when the move number is 9 { end the game }",
            "from 0-0-0-0-1-0-0-0-3-0-S; expect legal A",
        ),
        (
            "ending the game skips the end of the move",
            "rule a when the last seed lands { end the game }; rule b when the move ends { mover captures the house }",
            "play A; expect nobody wins",
        ),
        (
            "the rules for the end have the last word",
            "rule a when the move ends { mover wins }; rule b when the game ends { north wins }",
            "play A; expect north wins",
        ),
        (
            "the opening counts as a position",
            "replace board 2 rows of 1; rule r when a position comes up 2 times { end the game }; rule back when the move ends { move 1 seed from opposing houses to the origin }",
            "play A; expect north to move; play a; expect nobody to move",
        ),
        (
            "a seed in a store is a capture for the count",
            "path shared through own store; rule r when the moves since a capture are 2 { end the game }",
            "play A d A; expect north to move; play a; expect nobody to move",
        ),
    ]);
}

#[test]
fn choices() {
    assert_claims(&[
        (
            "a house that was chosen in another rule is not the chosen house",
            "rule q when a move begins { mover chooses house d }; rule r when the move ends {; \
             mover chooses house a if mover is north; mover captures the chosen house; }",
            "play A d; expect stores 0 0; play b d a; expect stores 0 2",
        ),
        (
            "nor is a number the chosen number",
            "rule q when a move begins { mover chooses a number from 2 to 3 }; rule r when the move ends {; \
             mover may choose house a, then mover chooses a number from 1 to 2; \
             mover captures the chosen number seeds from house d; }",
            "play A =2 -; expect stores 0 0",
        ),
        (
            "a choice is repeated afresh",
            "rule r when the move ends { mover chooses 2 of occupied opposing houses, then mover captures the chosen house }",
            "play A b; expect legal a c d; play d; expect stores 4 0; expect north to move",
        ),
        (
            "declining skips the line and no more",
            "rule r when the move ends {; mover may choose 2 of opposing houses, then mover captures house a; mover captures house b; }",
            "play A -; expect 0 3 3 2 2 0 2 2; expect north to move",
        ),
        (
            "so does having nothing to choose",
            "rule r when the move ends { mover chooses closed houses, then mover captures house a }",
            "play A; expect stores 0 0; expect north to move",
        ),
        (
            "a declined choice leaves no chosen house",
            "rule r when a seed lands {; mover may choose opposing houses; mover captures 1 seed from the chosen house; }",
            "play A a -; expect stores 1 0",
        ),
        (
            "the opponent can choose for the mover",
            "rule r when the move ends { opponent chooses own houses, then mover captures the chosen house }",
            "play A; expect north to move; play B; expect stores 3 0",
        ),
        (
            "a look ahead stops at a choice",
            "rule r when the move ends { mover chooses own houses, then mover captures house a }; rule l when choosing a move { require after the move mover's store is 0 }",
            "expect legal A B C D",
        ),
    ]);
}

#[test]
fn tests_and_players() {
    assert_claims(&[
        (
            "a solitaire goes on if nobody loses",
            "players 1; rule c when a seed lands in house D { mover claims the house }; \
             rule r when the move ends { claimant loses }",
            "play A; expect south to move; from 0-0-1-0-1-0-0-0-0-S; play C; expect nobody wins",
        ),
        (
            "a winner who loses as the game ends has lost",
            "players 4; start with 1 seed in player 3's store; rule r when the move ends { player 1 wins }; \
             rule last when the game ends { player 1 loses }",
            "play A; expect player 3 wins",
        ),
        (
            "a store fails every test of a house",
            "path shared through own store; rule r when the last seed lands and (the house is empty or the house is not empty) { move again }",
            "play C; expect north to move",
        ),
        (
            "a store has a previous house",
            "path shared through own store; rule r when the last seed lands { mover captures the previous house }",
            "play C; expect stores 4 0",
        ),
        (
            "the next house passes a closed one",
            "rule r when the last seed lands { close house D, then mover captures the next house }",
            "play A; expect 0 3 3 2 0 2 2 2",
        ),
        (
            "`is` means some, and `are` all",
            "rule r when the move ends and own houses is empty and not own houses are empty and closed houses are empty { move again }",
            "play A; expect south to move",
        ),
        (
            "a qualifier belongs to the nearest house",
            "replace play from own houses facing a house holding 1",
            "from 1-2-0-0-0-0-1-3-0-0-S; expect legal B",
        ),
        (
            "a run goes on into the other side",
            "rule r when the move ends { mover captures a run of 5 houses from mover's right }",
            "play A; expect 0 0 0 0 2 2 2 0",
        ),
        (
            "each house goes to its owner",
            "rule r when the move ends { owner captures 1 seed from any house }",
            "play A; expect stores 3 4",
        ),
        (
            "nobody captures nothing",
            "rule r when the move ends { leader captures any house }",
            "play A; expect stores 0 0",
        ),
        (
            "`either player` is at least one",
            "rule r when either player's store is 1 { end the game }",
            "from 1-0-0-0-1-0-0-0-0-1-S; expect north wins",
        ),
        (
            "`each player` is both",
            "rule r when each player's store is 1 { end the game }",
            "from 1-0-0-0-1-0-0-0-0-1-S; expect south to move; from 1-0-0-0-1-0-0-0-1-1-S; expect nobody wins",
        ),
        (
            "either player's empty side forfeits",
            "rule r when the last seed makes 2 { mover captures the house unless afterwards either player's houses are empty }",
            "from 1-0-0-1-1-0-0-0-0-0-S; play D; expect stores 0 0",
        ),
        (
            "a preference gives way, and a requirement does not",
            "rule r when choosing a move { prefer the house holds 2, then require the house holds 1 }",
            "from 1-1-0-0-1-0-0-0-0-0-S; expect legal A B; from 1-2-0-0-1-0-0-0-0-0-S; expect nobody to move",
        ),
        (
            "the rest of a share stays",
            "rule r when the game ends { share the seeds in play in groups of 2 }",
            "from 0-0-0-0-3-4-0-0-0-0-S; expect stores 2 2; expect 0 0 0 0 0 3 0 0",
        ),
    ]);
}
