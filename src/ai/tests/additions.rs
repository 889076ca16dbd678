//! The players with chance, with many answers, alone, and with the rarer constructs.

use crate::{
    Game, Seat, Strategy,
    ai::{Goal, SEED, Search, WIN},
    study::tests::{changed, unusual_games},
};

const THINKERS: [Strategy; 4] =
    [Strategy::Greedy, Strategy::AlphaBeta(1), Strategy::AlphaBeta(3), Strategy::Mcts(600)];

/// What South makes of it, with no table and no pruning. A win is worth the same however late.
fn minimax(goal: &Goal, game: &Game, depth: u32) -> i32 {
    let values = game.state().legal.moves().filter(|_| depth > 0).map(|choice| {
        let mut next = game.clone();
        next.make(choice);
        minimax(goal, &next, depth - 1)
    });
    let best = if game.seat_to_move() == Some(Seat::South) { values.max() } else { values.min() };
    best.unwrap_or_else(|| goal.judge(game.state()))
}

#[test]
fn the_search_of_unusual_games_agrees_with_minimax() {
    for rules in unusual_games() {
        let (game, mut search) = (rules.start(), Search::new(&rules));
        search.set_table_bytes(1 << 14);
        let score = search.rank(game.state(), game.history(), 4)[0].1;
        assert_eq!(score.clamp(-WIN, WIN), minimax(search.goal(), &game, 4), "{}", rules.text());
    }
}

/// South may take `sure` seeds, or throw a die for up to 18: three on average for each face that `pays`.
fn gamble(sure: u32, pays: &str) -> Game {
    let rule = format!(
        "rule offer when the game begins {{\nsouth chooses between keep and risk\n\
         south captures {sure} seeds from house A if the answer is keep\n\
         chance chooses a number from 1 to 6 if the answer is risk\n\
         south captures house A if the chosen number is {pays}\ndiscard house A\n}}"
    );
    changed(&["replace start with 18 9 0 / 0 0 9", "replace play from own houses holding 9", &rule, LONG])
        .start()
}

/// Nothing is won or lost after the gamble, and the end is out of sight.
const LONG: &str = "replace rule take when a move begins { end the move }\n\
    replace rule again when the move number is 50 { end the game }";

#[test]
fn chance_is_neither_friend_nor_foe() {
    for strategy in THINKERS {
        assert_eq!(gamble(9, "6").choose(strategy, 1).unwrap(), "keep", "{strategy}");
        assert_eq!(gamble(3, "2 to 6").choose(strategy, 1).unwrap(), "risk", "{strategy}");
    }
    let game = gamble(1, "5 or 6");
    let mut search = Search::new(game.rules());
    search.goal.ignore_position();
    assert_eq!(search.rank(game.state(), game.history(), 2)[0].1, 6 * SEED);
}

#[test]
fn chance_answers_alike_whoever_plays() {
    let mut game = gamble(1, "6");
    game.play("risk").unwrap();
    let throws = |strategy| (0..30).map(|seed| game.choose(strategy, seed).unwrap()).collect::<Vec<_>>();
    let random = throws(Strategy::Random);
    assert!(game.legal_moves().iter().all(|face| random.contains(face)));
    THINKERS.into_iter().for_each(|strategy| assert_eq!(throws(strategy), random, "{strategy}"));
}

#[test]
fn a_win_by_luck_is_not_forced() {
    for (faces, is_forced) in [("2 to 6", false), ("1 to 6", true)] {
        let rule = format!(
            "rule die when the move ends {{ chance chooses a number from 1 to 6, then mover wins if the chosen number is {faces} }}"
        );
        let game = changed(&[&rule]).start();
        let score = Search::new(game.rules()).rank(game.state(), game.history(), 1)[0].1;
        assert_eq!(score > WIN, is_forced, "{faces}");
    }
}

/// Only the last of 300 answers wins, and a lone player for score does not just hurry to the end.
#[test]
fn the_best_of_many_answers_is_found() {
    let ask = "rule ask when the game begins { south chooses a number from 1 to 300, then";
    let to_win = changed(&[&format!("{ask} south wins if the chosen number is 300 }}")]);
    let for_score = changed(&[
        "players 1\nscore mover's points",
        &format!("{ask} south scores the chosen number points, then end the game }}"),
    ]);
    for strategy in THINKERS {
        assert_eq!(to_win.start().choose(strategy, 1).unwrap(), "=300", "{strategy}");
        assert_eq!(for_score.start().choose(strategy, 1).unwrap(), "=300", "{strategy}");
    }
}

#[test]
fn no_player_drops_out_for_seeds() {
    let bait =
        "rule bait when a move begins and the house is house A { mover captures house B, then mover loses }";
    let game = changed(&["players 3\nreplace board 2 rows of 6\nscore mover's store", bait]).start();
    THINKERS
        .into_iter()
        .for_each(|strategy| assert_ne!(game.choose(strategy, 1).unwrap(), "A", "{strategy}"));
}
