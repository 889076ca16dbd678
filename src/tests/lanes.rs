//! Lanes give the very games that the one-game engine does.

use super::{GENERATED, generate::test_each};
use crate::{
    Simulation,
    study::simulate::{Path, Preference},
};

#[test]
fn generated_rules_play_alike_in_lanes() {
    let mut in_lanes = 0;
    test_each(&*GENERATED, |rules, seed| {
        let rules = if seed % 3 == 0 { &rules.with_rounds(1 + seed as u32 % 2) } else { rules };
        let run =
            Simulation::new(rules).games(12).seed(seed).threads(1).max_moves([30, 90][seed as usize / 2 % 2]);
        let lanes = run.clone().prefer(if seed % 5 == 0 { Preference::Portable } else { Preference::Lanes });
        if matches!(Path::choose(&lanes), Path::Lanes(..)) {
            in_lanes += 1;
            assert_eq!(lanes.run(), run.prefer(Preference::Single).run(), "seed {seed}");
        }
    });
    assert!(in_lanes > GENERATED.len() / 8, "only {in_lanes} generated games went in lanes");
}
