//! What is shown when a game does not go as expected: the boards, and the move that led there.

use super::drawing;
use crate::{engine::State, game::notation, rules::Definition};

/// The boards, what differs between them, and the story of the move that led there.
pub fn boards(game: &Definition, wanted: Option<&State>, actual: &State, story: &[String]) -> String {
    let titled = |title, state: &State| format!("{title}\n{}", drawing::board(game, state));
    let Some(wanted) = wanted else { return [&[titled("actual", actual)], story].concat().join("\n") };
    let slots = (0..game.board.slots()).filter(|&slot| wanted.seeds[slot] != actual.seeds[slot]);
    let differences = slots.map(|slot| {
        let name = notation::slot_name(&game.board, slot as u8);
        format!("{name} holds {}, not {}", actual.seeds[slot], wanted.seeds[slot])
    });
    let mut lines = vec![side_by_side(&titled("expected", wanted), &titled("actual", actual))];
    lines.extend(
        textwrap::wrap(&differences.collect::<Vec<_>>().join("; "), 90).into_iter().map(String::from),
    );
    lines.retain(|line| !line.is_empty());
    [&lines, story].concat().join("\n")
}

/// A move's narration under a heading, without the middle of a very long relay.
pub fn story(choice: &str, mut lines: Vec<String>) -> Vec<String> {
    const KEPT: usize = 30;
    if lines.len() > 3 * KEPT {
        let gap = format!("... {} more lines ...", lines.len() - 2 * KEPT);
        lines.splice(KEPT..lines.len() - KEPT, [gap]);
    }
    std::iter::once(format!("The last move, {choice}:"))
        .chain(lines.iter().map(|line| format!("  {line}")))
        .collect()
}

/// One above the other if they would not fit a wide terminal.
pub fn side_by_side(left: &str, right: &str) -> String {
    const ROOM: usize = 130;
    let width = |text: &str| text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let column = width(left) + 4;
    if column + width(right) > ROOM {
        return format!("{left}\n{right}");
    }
    let (left, right): (Vec<_>, Vec<_>) = (left.lines().collect(), right.lines().collect());
    let row = |at| {
        let [left, right] = [&left, &right].map(|lines| lines.get(at).copied().unwrap_or(""));
        format!("{left:column$}{right}").trim_end().to_owned()
    };
    (0..left.len().max(right.len())).map(row).collect::<Vec<_>>().join("\n")
}
