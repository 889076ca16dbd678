//! Lanes give the very games that the one-game engine does.

use fearless_simd::Level;

use super::{GENERATED, generate::test_each};
use crate::{
    Simulation,
    study::{
        lanes::{Extras, Programs},
        simulate::{Path, Preference, Progress},
    },
};

/// Whether the run can go in lanes; if so, they give what one game at a time gives, with no extras and with them all.
pub fn plays_alike_in_lanes(run: &Simulation, level: Level, context: &str) -> bool {
    let (game, plan) = (run.rules().definition(), &run.rules().engine().plan);
    let mut choices = vec![Extras::empty(), Extras::of(game, plan)];
    choices.dedup();
    let (run, mut expected) = (run.clone().threads(1).prefer(Preference::Lanes), None);
    for extras in choices {
        let Ok(programs) = Programs::new(game, plan, extras) else { continue };
        let found = run.run_by(&Path::Lanes(Box::new(programs), level), &Progress::default());
        let expected = expected.get_or_insert_with(|| run.clone().prefer(Preference::Single).run());
        assert_eq!(&found, expected, "{context}, {extras:?}");
    }
    expected.is_some()
}

#[test]
fn generated_rules_play_alike_in_lanes() {
    let mut in_lanes = 0;
    test_each(&*GENERATED, |rules, seed| {
        let rules = if seed % 3 == 0 { &rules.with_rounds(1 + seed as u32 % 2) } else { rules };
        let run = Simulation::new(rules).games(12).seed(seed).max_moves([30, 90][seed as usize / 2 % 2]);
        let level = if seed % 5 == 0 { Level::baseline() } else { Level::new() };
        in_lanes += usize::from(plays_alike_in_lanes(&run, level, &format!("seed {seed}")));
    });
    assert!(in_lanes > GENERATED.len() / 8, "only {in_lanes} generated games went in lanes");
}
