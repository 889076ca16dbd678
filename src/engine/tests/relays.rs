//! Relays whose course is known, the endless ones among them.

use crate::{Game, Rules, engine::Event, fixtures::builtin};

/// What the last move of a list did.
#[derive(Default)]
struct LastMove {
    laps: u32,
    seeds: u32,
    /// If it was endless, whether it was seen to come round.
    is_cycle: Option<bool>,
}

fn play(rules: &Rules, moves: &str) -> (Game, LastMove) {
    let (mut game, mut last) = (rules.start(), LastMove::default());
    for name in moves.split(' ') {
        assert_eq!(last.is_cycle, None, "the move before {name} is endless");
        last = LastMove::default();
        game.make_watched(game.read_move(name).unwrap(), &mut |event, _| match event {
            Event::LapBegins { .. } => last.laps += 1,
            Event::Dropped(_) => last.seeds += 1,
            Event::Endless { is_cycle } => last.is_cycle = Some(is_cycle),
            _ => {}
        });
    }
    let mut unwatched = rules.start();
    moves.split(' ').for_each(|name| unwatched.play(name).unwrap());
    assert_eq!(unwatched.position(), game.position());
    (game, last)
}

#[test]
fn the_opening_of_adi_is_26_seeds_in_five_laps() {
    let (game, last) = play(&builtin("adi"), "A");
    assert_eq!((last.seeds, last.laps), (26, 5));
    assert_eq!(game.houses(), [2, 7, 1, 6, 1, 6, 6, 6, 0, 1, 6, 6]);
}

#[test]
fn an_endless_relay_stalls_a_round_of_adi() {
    let (game, last) = play(&builtin("adi").with_rounds(1), "D c C f C b D e F");
    assert_eq!(last.is_cycle, Some(true));
    let outcome = game.outcome().unwrap();
    assert!(!outcome.unfinished && outcome.scores.iter().all(|seeds| seeds % 4 == 0));
    assert_eq!(outcome.scores.iter().sum::<i32>(), 48);
}

#[test]
fn an_endless_relay_elsewhere_ends_the_move() {
    for (name, moves) in [("ayoayo", "D d C c F d F"), ("deka", "E b A f D a"), ("weg", "D b A f B c")] {
        let (game, last) = play(&builtin(name), moves);
        assert!(last.is_cycle.is_some(), "{name}");
        assert_eq!((game.outcome(), game.state().facts.hand), (None, 0), "{name}");
    }
}

#[test]
fn a_long_cycle_is_cut_off_at_the_limit_and_found_beyond_it() {
    let (_, last) = play(&builtin("weg"), "D b A f B c");
    assert_eq!((last.laps, last.is_cycle), (10_000, Some(false)));

    let patient = Rules::parse("patient.rules", "extends weg\nrelay limit 1000000 laps").unwrap();
    let (_, last) = play(&patient, "D b A f B c");
    // Noted at lap 262,144, it comes round after 159,748 more, and that lap is not begun.
    assert_eq!((last.laps + 1, last.is_cycle), (262_144 + 159_748, Some(true)));
}

#[test]
fn sowing_on_from_no_house_changes_nothing_and_a_relay_has_the_last_word() {
    let houses = |rules: &str| {
        let text = format!(
            "extends basic\nset width = 3\nset seeds = 2\nuse relay_from_occupied_houses, no_move_loses\n{rules}"
        );
        let mut game = crate::Rules::parse("fork.rules", &text).unwrap().start();
        game.play("A").unwrap();
        game.houses().to_vec()
    };
    for rule in [
        "a passing seed lands { sow on starting in the first of houses holding 20 }",
        "a seed lands and the seeds in hand are 0 { sow on after house A }",
    ] {
        assert_eq!(houses(&format!("rule fork when {rule}")), houses(""), "{rule}");
    }
}
