use std::io;

use crate::{Rules, Simulation, study::simulate::Progress};

const NEVER_ENDS: &str = "board 2 rows of 6\nstart with 4 seeds in each house\nplay from any house\n\
                          sow counterclockwise\nrule stuck when there is no move { end the game }";

#[test]
fn a_trace_is_written_a_ply_at_a_time() {
    let rules = Rules::parse("long.rules", NEVER_ENDS).unwrap();
    let run = Simulation::new(&rules).games(3).threads(3).max_moves(2_000);
    let memory = allocation_counter::measure(|| {
        assert_eq!(run.run_traced(&Progress::default(), &mut io::sink()).unwrap().moves(), 6_000);
    });
    // The plies of one game would take two megabytes.
    assert!(memory.bytes_max < 100_000, "{memory:?}");
}
