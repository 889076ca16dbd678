//! The solver against plain search, over generated rules.

use crate::tests::generate;

#[test]
fn generated_rules_agree() {
    // On a large board the solver may search far more than minimax needs to.
    let mut files: Vec<_> = generate::seeds().step_by(5).map(generate::file).collect();
    files.retain(|file| {
        file.rules.definition().board.count() <= 10 && file.rules.definition().total_seeds() <= 40
    });
    files.retain(|file| file.rules.seats().len() <= 2 && !file.rules.definition().has_chance());
    let mut covered = 0;
    generate::test_each(&files, |rules, seed| {
        covered += usize::from(super::exhaustive::compare(&rules.with_rounds(1 + seed as u32 % 2)) > 0);
    });
    assert!(covered > files.len() / 2, "only {covered} of {} games were compared", files.len());
}
