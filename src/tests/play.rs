//! Random games, checked at every move and every event.

use super::{
    GENERATED,
    generate::{Random, test_each},
};
use crate::{
    Game, Player, Rules,
    engine::{
        Event, Location, State,
        plan::{Plan, plane},
    },
    fixtures::shipped,
    study::examples,
};

#[test]
fn shipped_games_keep_every_invariant() {
    for rules in shipped() {
        (0..3).for_each(|seed| play_checked(rules.start_with(Player::BOTH[seed % 2]), seed as u64, 300));
    }
}

#[test]
fn generated_games_keep_every_invariant() {
    test_each(&*GENERATED, |rules, seed| {
        play_checked(rules.start_with(Player::South), seed, 120);
        play_checked(rules.with_rounds(2).start_with(Player::North), !seed, 40);
        rules.definition().examples.iter().for_each(|example| _ = examples::run(rules, example));
    });
}

#[test]
fn a_capture_between_moves_leaves_no_trace_in_the_state() {
    let text = "extends kalah\nrule gift when the move number is 2 { mover captures house a }";
    play_checked(Rules::parse("gift.rules", text).unwrap().start(), 0, 3);
}

#[test]
fn seeds_cannot_be_put_in_hand_once_the_sowing_is_over() {
    let text = "extends kalah\nrule ask when the move ends { mover chooses own houses }";
    let mut game = Rules::parse("ask.rules", text).unwrap().start();
    game.play("A").unwrap();
    assert!(game.rules().start_from(&format!("{}/hand=7", game.position())).is_err());
}

/// The moves in a random game, counting no further than `most`.
pub fn length(rules: &Rules, seed: u64, most: usize) -> usize {
    let (mut game, mut random) = (rules.start(), Random::new(seed));
    while game.to_move().is_some() && game.played() < most {
        game.play(&random.pick(&game.legal_moves())).unwrap();
    }
    game.played()
}

/// Plays at random, by the shortcuts and seed by seed side by side.
pub fn play_checked(mut game: Game, seed: u64, most: usize) {
    let (rules, mut watched, mut random) = (game.rules().clone(), game.clone(), Random::new(seed));
    loop {
        let position = game.position();
        assert_accounted_for(&rules.engine().plan, game.state(), game.state().total);
        assert_offer_agrees(&game);
        assert_reads_back(&game, &position);
        if game.to_move().is_none() || game.played() == most {
            return;
        }
        if game.played().is_multiple_of(16) {
            game.legal_moves().iter().for_each(|name| game.clone().play(name).unwrap());
        }
        let (choice, mut total) =
            (game.state().legal.nth(random.below(game.state().legal.len())), game.state().total);
        game.make(choice);
        watched.make_watched(choice, &mut |event, state| {
            match event {
                Event::Moved { to: Location::Away, seeds, .. } => total -= seeds,
                Event::BoardReset => total = rules.definition().total_seeds() as u16,
                _ => {}
            }
            assert_accounted_for(&rules.engine().plan, state, total);
        });
        assert_eq!(game.state().total, total);
        assert!(
            game.state() == watched.state(),
            "{} from {position} gives\n{}, but watched\n{}",
            game.name(choice),
            game.position(),
            watched.position()
        );
    }
}

fn assert_accounted_for(plan: &Plan, state: &State, total: u16) {
    let seeds = state.houses(plan).iter().chain(state.stores(plan)).sum::<u16>() + state.facts.hand;
    assert_eq!((seeds, state.total), (total, total), "seeds are lost or made");
    let occupied = plan.houses.iter().filter(|&house| state.count(house) > 0).collect();
    assert_eq!(state.planes[plane::OCCUPIED], occupied, "the occupied houses are out of date");
}

fn assert_offer_agrees(game: &Game) {
    let offer = game.state().legal;
    let moves: Vec<_> = offer.moves().collect();
    assert_eq!((0..offer.len()).map(|index| offer.nth(index)).collect::<Vec<_>>(), moves);
    assert_eq!(moves.is_empty(), game.outcome().is_some());
    for choice in moves {
        assert_eq!(game.read_move(&game.name(choice)).ok(), Some(choice));
    }
}

fn assert_reads_back(game: &Game, position: &str) {
    let read = game.rules().start_from(position).unwrap_or_else(|error| panic!("{position}: {error}"));
    assert!(read.state() == game.state(), "{position} reads back as\n{}", read.position());
}
