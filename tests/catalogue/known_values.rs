//! Figures that other programs arrived at.

use sowlang::{Game, Player, Rules, Simulation};

use crate::fixtures::builtin;

/// Abapa's are from OpenSpiel 2.0.2 and Aalina 2.1, Kalah's from OpenSpiel, and the rest from plain models of the rules.
const PERFT: [(&str, [u64; 8]); 6] = [
    ("abapa", [6, 36, 190, 1014, 5219, 27332, 139157, 711414]),
    ("kalah", [6, 35, 185, 942, 4690, 23233, 114430, 563055]),
    ("adi", [6, 32, 140, 638, 3029, 13835, 59028, 247118]),
    ("adi-three-seeds", [6, 30, 136, 603, 2564, 10796, 42837, 168586]),
    ("adi-four-houses", [4, 14, 29, 76, 196, 606, 1790, 5669]),
    ("oware", [6, 34, 182, 947, 4889, 25192, 127701, 631481]),
];

#[test]
fn sequences_of_moves_are_counted_right() {
    for (name, counts) in PERFT {
        let game = builtin(name).start();
        assert_eq!([1, 2, 3, 4, 5, 6, 7, 8].map(|depth| game.perft(depth)), counts, "{name}");
    }
}

#[test]
fn the_opening_of_bao_is_counted_right() {
    // From talvola/abstract_games. An answer to a choice counts as a move.
    let game = builtin("bao-la-kiswahili").start();
    let counts = [1, 2, 3, 4, 5, 6, 7, 8].map(|depth| game.perft(depth));
    assert_eq!(counts, [4, 14, 38, 122, 354, 1083, 4003, 16009]);
}

#[test]
fn tchuka_ruma_can_be_won_only_with_some_numbers_of_seeds() {
    for (width, known) in [(2, &[4, 5, 7, 8, 10][..]), (4, &[2, 6, 7, 8, 9, 10]), (6, &[4, 5, 8, 9, 10])] {
        let rules = builtin("tchuka-ruma").with_option("width", width).unwrap();
        let won = |seeds: &i32| can_be_won(&rules.with_option("seeds", *seeds).unwrap().start());
        assert_eq!((1..=10).filter(won).collect::<Vec<_>>(), known, "{width} houses");
    }
}

fn can_be_won(game: &Game) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.winner.is_some();
    }
    game.legal_moves().iter().any(|choice| {
        let mut next = game.clone();
        next.play(choice).unwrap();
        can_be_won(&next)
    })
}

#[test]
fn random_play_comes_out_as_known() {
    assert_random_play(&builtin("adi").with_rounds(1), [33.6, 42.0], 56.4);
    assert_random_play(&builtin("abapa"), [45.7, 48.6], 103.9);
    assert_random_play(&builtin("kalah"), [48.3, 45.3], 44.0);
}

/// Each figure is within three standard errors, and the 0.05 to which it was rounded.
fn assert_random_play(rules: &Rules, percent_won: [f64; 2], mean_moves: f64) {
    const GAMES: u64 = 40_000;
    let (name, summary) = (rules.name(), Simulation::new(rules).games(GAMES).seed(1).run());
    for (player, known) in Player::BOTH.into_iter().zip(percent_won) {
        let found = 100.0 * summary.wins(player) as f64 / GAMES as f64;
        let error = (known * (100.0 - known) / GAMES as f64).sqrt();
        assert!((found - known).abs() < 3.0 * error + 0.05, "{name}: {player} wins {found}%, not {known}%");
    }
    let (found, interval) = summary.mean_length();
    assert!(
        (found - mean_moves).abs() < 3.0 * interval / 1.96 + 0.05,
        "{name}: {found} moves, not {mean_moves}"
    );
}

#[test]
fn the_perfect_game_of_kalah_ends_as_published() {
    // Irving, Donkers and Uiterwijk, "Solving Kalah", ICGA Journal 23(3), 2000.
    let mut game = builtin("kalah").with_option("empty_capture", true).unwrap().start();
    "CFbaDdFBFDbEfAEFeFDFEFCfdEbDcAfeBd".chars().for_each(|house| game.play(&house.to_string()).unwrap());
    assert_eq!(game.outcome().unwrap().scores, [29, 19]);
}
