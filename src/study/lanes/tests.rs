//! Every fast path gives the very games that the plain one does.

use fearless_simd::Level;

use crate::{
    Rules, Simulation,
    engine::{Dice, History},
    fixtures::{shipped, typical},
    study::simulate::{Path, Preference},
    tests::lanes::plays_alike_in_lanes,
};

fn agrees(run: &Simulation, context: &str) -> bool {
    plays_alike_in_lanes(run, Level::new(), context)
}

#[test]
fn every_variant_plays_alike_in_lanes() {
    let plays = |rules: Rules| agrees(&Simulation::new(&rules).games(40).max_moves(300), rules.name());
    let in_lanes: Vec<_> = shipped().map(plays).collect();
    let count = in_lanes.iter().filter(|&&is_in_lanes| is_in_lanes).count();
    assert!(10 * count >= 9 * in_lanes.len(), "only {count} went in lanes");
}

/// Whole matches, wherever they are cut short: in a round, between two, or at a question.
#[test]
fn rounds_and_choices_play_alike_in_lanes() {
    let base = "extends basic\nset width = 3\nset seeds = 2\nskip closed houses\n\
        use no_move_passes, deadlock_ends_the_round, barren_play_ends_the_round, owners_keep_each_rounds_leftovers\n\
        use endless_relay_ends_the_move, too_few_seeds_end_the_game\nset patience = 12\n\
        rule three when the last seed makes 3 { mover captures the house }\n";
    let next_rounds = [
        "use refill_and_close_the_rest, loser_starts_or_else_last_mover",
        "use winner_gains_houses_from_the_right, take_turns_to_start, last_round_ends_the_game",
        "use winner_fills_no_more_than_the_loser, winner_starts_or_else_last_mover",
        "use split_house_goes_by_lot, winner_gains_houses_from_the_left, take_turns_to_start",
        "use match_to_the_target, reset_each_round, take_turns_to_start\nset target = 140\n\
         rule award when the round ends { leader scores leader's store points }",
        "rule shop when setting up the next round {\neach player buys any house until they own their store / 2\n\
         reset the board\nloser may choose 2 of loser's open houses, then close the chosen house\nloser starts\n}",
        "use reset_each_round, take_turns_to_start\n\
         rule idle when the round number is 3 to 150 and the move number is 1 { end the round }",
    ];
    let choices = [
        "",
        "use relay_from_occupied_houses\nuse repetition_ends_the_round",
        "rule ask when the last seed makes 2 or more {\nrelay from the house\nmover chooses a direction\n}",
        "rule ask when the last seed makes 1 {\nopponent may choose 2 of occupied houses, then mover chooses \
         between keep and give, then move 1 seed from the chosen house to mover's store if the answer is keep\n}",
        "rule ask when the last seed makes 2 {\nmover chooses a number from 0 to the seeds in the next house, \
         then take the chosen number seeds from the next house in hand, then sow on starting in the origin\n}",
    ];
    for (nth, next_round) in next_rounds.into_iter().enumerate() {
        for (choice, max_moves) in choices.into_iter().zip([600, 23, 300, 57, 90].repeat(3).split_off(nth)) {
            let text = format!("{base}{choice}\n{next_round}");
            let rules = Rules::parse("match.rules", &text).unwrap_or_else(|error| panic!("{error}"));
            let rules = if max_moves == 300 { rules.with_rounds(3) } else { rules };
            assert!(agrees(&Simulation::new(&rules).games(200).max_moves(max_moves), &text), "{text}");
        }
    }
}

#[test]
fn a_match_with_buying_needs_no_other_engine() {
    let method = Simulation::new(&Rules::builtin("adi").unwrap()).threads(1).method();
    assert!(method.contains("side by side") && !method.contains("engine"), "{method}");
}

#[test]
fn repetitions_are_found_wherever_a_game_is_cut_short() {
    for (name, width) in [("abapa", 6), ("abapa", 3), ("oware", 3), ("adi", 3), ("adi", 4)] {
        let rules = Rules::builtin(name).unwrap().with_option("width", width).unwrap();
        for max_moves in [1, 2, 17, 50, 1000] {
            let run = Simulation::new(&rules).games(600).max_moves(max_moves);
            assert!(agrees(&run, name) && plays_alike_in_lanes(&run, Level::baseline(), name));
            assert_eq!(run.run(), run.clone().threads(3).run(), "{name}");
            assert_eq!(run.run(), run.clone().prefer(Preference::Single).run(), "{name}");
        }
    }
}

/// Lanes find these winners themselves, from the mover's side of the board.
#[test]
fn endings_are_judged_alike_in_lanes() {
    let changes = [
        ("kalah", "replace rule empty_row when own houses are empty { mover wins }"),
        ("kalah", "replace rule empty_row when there is no move { nobody wins }"),
        ("kalah", "rule spite when the game ends and mover's store is more than 9 { mover loses }"),
        ("kalah", "rule favour when the game ends and north's store is more than 9 { mover loses }"),
        ("kalah", "rule charity when the seeds in play are 6 { mover captures own houses holding 1 }"),
        ("kalah", "first move by lot\nstart with 1 seed in house A\nscore opponent's store"),
        ("abapa", "replace rule sweep when the game ends { last mover captures the seeds in play }"),
        (
            "abapa",
            "replace rule sweep when the game ends { share the seeds in play in groups of 2, the rest to mover }",
        ),
        ("abapa", "replace rule stuck when there is no move { capturer wins }"),
        ("adi", "set seeds = 2"),
        ("adi", "set seeds = 3"),
        ("adi", "path shared through own store\nrule bare when nobody can move { end the round }"),
        (
            "adi",
            "replace rule last_eight when a capture is made and the seeds in play are 12 or fewer \
             { capturer's opponent captures the seeds in play, then end the game }",
        ),
    ];
    for (parent, change) in changes {
        let text = format!("game \"Changed\"\nextends {parent}\nset width = 3\n{change}");
        let rules = Rules::parse("changed.rules", &text).unwrap();
        let rules = if parent == "adi" { rules.with_rounds(1) } else { rules };
        assert!(agrees(&Simulation::new(&rules).games(2000).max_moves(300), change), "{change}");
    }
}

#[test]
fn no_fact_of_the_last_move_bears_on_the_legal_moves() {
    let tests = [
        "the lap number is 0",
        "the seeds sown are 0",
        "the seeds captured are 0",
        "the seed is in mover's store",
    ];
    let lines = [
        "sow clockwise if ?",
        "rule it when choosing a move and ? { prefer the house holds an odd number }",
        "rule it when choosing a move { prefer ? and the house holds an odd number }",
    ];
    for line in lines.iter().flat_map(|line| tests.map(|test| line.replace('?', test))) {
        let rules = Rules::parse("it.rules", &format!("extends kalah\n{line}")).unwrap();
        assert!(agrees(&Simulation::new(&rules).games(100), &line), "{line}");
    }
}

#[test]
fn rules_that_lanes_only_seem_to_know_play_alike() {
    let game =
        "board 2 rows of 3\nstart with 2 seeds in each house\nplay from own houses\nsow counterclockwise\n";
    let rules = [
        "a position comes up 2 times { mover captures 1 seed from own houses }",
        "a position comes up 2 times { discard 1 seed from own houses }",
        "a position comes up 2 times { mover chooses own houses, then mover captures the chosen house }",
        "the last seed makes 3 { mover captures own houses \
         unless afterwards before the move (an own house is occupied and leader is nobody) }",
        "there is no move and mover is south { pass }",
        "a capture is made and the seeds in play are 8 or fewer { nobody captures the seeds in play, then end the game }\n\
         rule catch when a seed makes 3 { owner captures the house }",
        "a seed makes 3 { mover captures the house }\nrule other when a seed makes 2 { opponent captures the house }\n\
         rule last when the game ends { capturer wins }",
        "the move number is 9 { end the round }\n\
         rule shut when the round ends { close own houses, then mover captures closed houses }",
    ];
    for rule in rules {
        let text = format!("{game}rule it when {rule}\nrule stuck when there is no move {{ end the game }}");
        let rules = Rules::parse("it.rules", &text).unwrap().with_rounds(1);
        assert!(agrees(&Simulation::new(&rules).games(600).max_moves(300), rule), "{rule}");
    }
}

#[test]
fn a_game_that_could_outgrow_a_byte_is_played_one_at_a_time() {
    let kalah = |seeds| {
        Simulation::new(&Rules::builtin("kalah").unwrap().with_option("seeds", seeds).unwrap()).games(200)
    };
    assert!(agrees(&kalah(20), "240 seeds"));
    let path = Path::choose(&kalah(22).prefer(Preference::Lanes)).to_string();
    assert!(path.contains("more than 250 seeds"), "{path}");
}

#[test]
fn the_path_follows_the_rules_and_not_the_name() {
    let text = include_str!("../../../variants/west-africa/abapa.rules")
        .replace("Abapa", "Mine")
        .replace("= 6", "= 7");
    let run = Simulation::new(&Rules::parse("mine.rules", &text).unwrap()).threads(1);
    assert!(matches!(Path::choose(&run), Path::Lanes(..)));
    let wary = "extends kalah\nrule wary when choosing a move { prefer after the move opponent has a move }";
    let path = Simulation::new(&Rules::parse("wary.rules", wary).unwrap()).threads(1).method();
    assert!(path.contains("`wary` needs the one-game engine"), "{path}");
}

/// Seeded results are promised to stay the same, on every processor.
#[test]
fn the_dice_are_pinned_and_fair() {
    let dice = Dice::new(1, 0);
    insta::assert_debug_snapshot!((0..12).map(|ply| dice.below(ply, 256)).collect::<Vec<_>>());
    let mut pairs = [0u32; 36];
    for (game, ply) in (0..6000).flat_map(|game| (0..60).map(move |ply| (game, ply))) {
        let dice = Dice::new(7, game);
        pairs[6 * dice.below(2 * ply, 6) + dice.below(2 * ply + 1, 6)] += 1;
    }
    let chi_squared: f64 = pairs.iter().map(|&count| (f64::from(count) - 10_000.0).powi(2) / 10_000.0).sum();
    assert!(chi_squared < 67.0, "{chi_squared} is beyond the 99.9th percentile for 35 degrees of freedom");
}

#[test]
fn a_move_allocates_nothing() {
    for rules in typical() {
        let (engine, dice, mut history) = (rules.engine(), Dice::new(3, 0), History::default());
        let mut play = || {
            let mut state = engine.start(crate::Seat::South, &mut history);
            for ply in 0..300 {
                if state.outcome().is_none() {
                    let choice = state.legal.pick(|count| dice.below(ply, count));
                    engine.play(&mut state, choice, &mut history);
                }
            }
        };
        // The first time, the history grows to the size that this game needs.
        play();
        assert_eq!(allocation_counter::measure(play).count_total, 0, "{}", rules.name());
    }
}

#[test]
fn a_move_can_begin_by_sowing_a_capture_in_place_of_its_house() {
    let text = "extends kalah\nrule opening when a move begins and the move number is 1 {\n\
                take the facing house in hand, then sow on starting in the first of own houses\n}";
    let rules = Rules::parse("opening.rules", text).unwrap();
    let mut game = rules.start();
    game.play("F").unwrap();
    assert_eq!(game.houses(), [5, 5, 5, 5, 4, 4, 0, 4, 4, 4, 4, 4]);
    assert!(agrees(&Simulation::new(&rules).games(100), text));
}

#[test]
fn a_lap_that_ends_in_its_own_base_captures_there_last() {
    let text = "board 2 rows of 2\nstart with 4 0 / 0 0\nplay from own houses\nsow counterclockwise\n\
                rule catch when a seed makes 1 { owner captures the house }\n\
                rule stuck when there is no move { capturer wins }";
    let run = Simulation::new(&Rules::parse("ring.rules", text).unwrap()).games(10);
    assert_eq!(run.clone().prefer(Preference::Single).run().wins(crate::Player::South), 10);
    assert!(agrees(&run, text));
}

/// A relay that is stopped a lap early or late leaves another board, and so gives another game.
#[test]
fn endless_relays_end_alike_in_lanes() {
    let endings =
        ["end the move", "end the game", "mover captures the house, then move again", "mover loses"];
    for (ending, limit) in
        endings.into_iter().flat_map(|ending| [32, 33, 64, 300, 700].map(|limit| (ending, limit)))
    {
        let text = format!(
            "extends basic\nset width = 3\nset seeds = 7\nrelay limit {limit} laps\n\
             rule take when the last seed makes 1 and the facing house holds 2 {{ mover captures the facing house }}\n\
             use relay_from_the_next_house, no_move_ends_the_game\nrule endless when a relay is endless {{ {ending} }}"
        );
        let rules = Rules::parse("long.rules", &text.replace("the_next_house", "occupied_houses")).unwrap();
        let next = Rules::parse("long.rules", &text).unwrap();
        for rules in [rules, next] {
            assert!(agrees(&Simulation::new(&rules).games(100).max_moves(60), &text), "{text}");
        }
    }
}

#[test]
fn look_aheads_seeds_seats_and_reserves_play_alike_in_lanes() {
    let changes = [
        "rule wary when choosing a move { prefer after the move mover's store is odd }",
        "use relay_from_occupied_houses, endless_relay_ends_the_move\nreplace sow either way\n\
         rule far when choosing a move and sowing is clockwise { require after the first lap the house holds 2 or more }",
        "rule run when the last seed makes 5 { mover captures the first 2 of the chain back through occupied houses }",
        "skip houses holding 3 if the seeds in hand are 2 or more",
        "rule bounce when a passing seed makes 5 { sow on starting in the facing house }",
        "rule toll when a move begins { each player captures 1 seed from the next house if their store is even }",
        "rule favour when the move ends and north's store is odd { south captures 1 seed from house b }",
        "start with 9 seeds in each reserve\nrule enter when a move begins { move 1 seed from mover's reserve to the house }",
        "move rest if the move number is 3 to 5 { move again }",
    ];
    for change in changes {
        let rules = Rules::parse("it.rules", &format!("extends kalah\n{change}")).unwrap();
        let run = Simulation::new(&rules).games(300).threads(1);
        assert!(agrees(&run, change) && run.method().contains("side by side"), "{change}: {}", run.method());
    }
}

#[test]
fn counts_of_moves_go_past_a_byte_in_lanes() {
    for test in
        ["the move number is 256", "the move number is more than 600", "the moves since a capture are 300"]
    {
        let text = format!(
            "extends basic\nuse no_move_passes\nrule rare when the last seed makes 19 {{ mover captures 1 seed from the house }}\n\
             rule long when {test} {{ end the game }}"
        );
        assert!(agrees(
            &Simulation::new(&Rules::parse("long.rules", &text).unwrap()).games(50).max_moves(900),
            test
        ));
    }
}
