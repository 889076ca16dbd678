//! The players at a table of one to five.

use crate::{
    Game, Rules, Seat, Strategy,
    ai::{Agent, SEED, Search},
    engine::Dice,
};

fn seated(seats: usize) -> Rules {
    let text = "game \"Plain\"\nboard ring of 10\nstart with 2 seeds in each house\nplay from any house\n\
        sow counterclockwise\nrule take when the last seed makes 3 { mover captures the house }\n\
        rule over when there is no move { end the game }";
    Rules::parse("plain.rules", &format!("players {seats}\n{text}")).unwrap()
}

/// The lead over the best of the others, if they all play against `player`.
fn paranoid(game: &Game, player: Seat, depth: u32) -> i32 {
    let values = game.state().legal.moves().filter(|_| depth > 0).map(|choice| {
        let mut next = game.clone();
        next.make(choice);
        paranoid(&next, player, depth - 1)
    });
    let best = if game.seat_to_move() == Some(player) { values.max() } else { values.min() };
    best.unwrap_or_else(|| {
        let mut others = game.all_stores().to_vec();
        let own = others.remove(player.index());
        SEED * (i32::from(own) - others.into_iter().max().map_or(0, i32::from))
    })
}

#[test]
fn each_searches_against_all_the_rest() {
    for seats in 1..=3 {
        let rules = seated(seats);
        let (mut game, mut search) = (rules.start(), Search::new(&rules));
        search.set_table_bytes(1 << 14);
        search.goal.ignore_position();
        for _ in 0..2 {
            search.clear();
            let (choice, score) = search.rank(game.state(), game.history(), 3)[0];
            assert_eq!(score, paranoid(&game, game.state().legal.by, 3), "{seats} seats");
            game.make(choice);
        }
    }
}

#[test]
fn every_player_makes_legal_moves() {
    for seats in 1..=5 {
        for strategy in [Strategy::Greedy, Strategy::AlphaBeta(4), Strategy::Mcts(20)] {
            let rules = seated(seats);
            let (mut game, mut agent) = (rules.start(), Agent::new(&rules, strategy));
            while game.outcome().is_none() && game.played() < 30 {
                let choice =
                    agent.choose(game.state(), game.history(), Dice::new(1, 0), game.played() as u32);
                assert!(game.state().legal.has(choice), "{strategy}, {seats} seats");
                game.make(choice);
            }
        }
    }
}
