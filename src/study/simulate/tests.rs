use std::io;

use serde_json::json;

use super::{Progress, Results, Shard, Summary};
use crate::{Rules, Seat, Simulation, engine::Dice};

const NEVER_ENDS: &str = "board 2 rows of 6\nstart with 4 seeds in each house\nplay from any house\n\
                          sow counterclockwise\nrule stuck when there is no move { end the game }";

#[test]
fn a_trace_is_written_a_ply_at_a_time() {
    let rules = Rules::parse("long.rules", NEVER_ENDS).unwrap();
    let run = Simulation::new(&rules).games(3).threads(3).max_moves(2_000);
    let memory = allocation_counter::measure(|| {
        assert_eq!(run.run_traced(&Progress::default(), &mut io::sink()).unwrap().moves(), 6_000);
    });
    // The plies of one game would take two megabytes; the engine takes a fifteenth of that.
    assert!(memory.bytes_max < 250_000, "{memory:?}");
}

#[test]
fn the_lot_of_a_run_is_the_die_that_players_throw() {
    let run = Simulation::new(&Rules::builtin("oware").unwrap()).seed(5);
    let runner = run.runner();
    assert!((0..1000).all(|index| runner.draw(index).1 == Dice::new(5, index).lot(&Seat::BOTH).1));
}

#[test]
fn the_results_of_three_seats_are_written_and_read_back() {
    let setup = json!({
        "variant": "three", "set": [], "fingerprint": "1:0", "seed": 1, "players": ["random", "greedy", "random"],
        "first": null, "max_rounds": null, "max_moves": 50, "games_asked": 3,
    });
    let mut summary = Summary::default();
    for (starter, winner) in [(Seat::P1, Some(Seat::P3)), (Seat::P3, Some(Seat::P3)), (Seat::P3, None)] {
        summary.count_finished(starter, winner, 10, 1);
    }
    let results =
        Results { setup: serde_json::from_value(setup).unwrap(), shard: Shard::WHOLE, summary, seconds: 0.0 };
    let object = results.to_json();
    assert_eq!(object["wins"], json!({ "P1": 0, "P2": 0, "P3": 2 }));
    assert_eq!(object["by_starter"]["P3"]["draws"], 1);
    assert_eq!(Results::from_json(object).unwrap().summary, results.summary);
}

#[test]
fn the_mean_length_of_two_games_has_students_interval() {
    let mut summary = Summary::default();
    [1, 3].into_iter().for_each(|moves| summary.count_finished(Seat::South, None, moves, 1));
    assert_eq!(summary.mean_length(), (2.0, 12.706));
}
