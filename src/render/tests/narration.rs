//! Moves too long to tell whole.

use crate::{
    Game, Rules,
    engine::Move,
    render::{narration, timeline},
};

/// A relay that goes on until `more` rules stop it.
fn relay(seeds: u32, more: &str) -> (Game, Move) {
    let text = format!(
        "board 2 rows of 6\nstart with {seeds} seeds in each house\nplay from own houses\n\
         sow counterclockwise\n{more}\nrule on when the last seed lands {{ relay from the house }}\n\
         rule endless when a relay is endless {{ end the move }}\n\
         rule stuck when there is no move {{ end the game }}"
    );
    let game = Rules::parse("relay.rules", &text).unwrap().start();
    let choice = game.read_move("A").unwrap();
    (game, choice)
}

/// What is told, once it is known that the timeline says the same.
fn told((mut game, choice): (Game, Move)) -> Vec<String> {
    let lines = narration::tell(&mut game.clone(), choice);
    let recorded: Vec<_> =
        timeline::record(&mut game, choice).into_iter().flat_map(|step| step.lines).collect();
    assert_eq!(recorded, lines);
    lines
}

#[test]
fn the_laps_of_a_long_relay_are_counted_however_it_ends() {
    for ending in
        ["end the move", "end the game", "mover chooses an own house, then relay from the chosen house"]
    {
        let rule = format!("rule stop when the last seed lands and the lap number is 123 {{ {ending} }}");
        let lines = told(relay(7, &rule));
        assert_eq!(lines.iter().filter(|line| line.starts_with("Lap ")).count(), 40);
        assert_eq!(lines.iter().filter(|line| *line == "The relay has run for 123 laps.").count(), 1);
    }
}

#[test]
fn a_move_with_a_rule_for_every_seed_takes_little_room() {
    let rules = "counter c lasts a round\nrule tick when a seed lands { set counter c to the seeds in hand }\n\
                 rule stop when the last seed lands and the lap number is 200 and counter c is 0 { end the game }";
    let (start, mut lines) = (relay(500, rules), Vec::new());
    let memory = allocation_counter::measure(|| lines = told(start));
    assert!(memory.bytes_max < 4_000_000 && lines.len() < 610, "{} lines, {memory:?}", lines.len());
    let [cut, laps, end] = lines.last_chunk().unwrap();
    assert_eq!(cut, "The rest of the move is too long to tell step by step.");
    assert_eq!(laps, "The relay has run for 200 laps.");
    assert!(end.starts_with("The game is drawn (stop)."), "{end}");
}
