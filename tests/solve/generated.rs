//! The solver against plain search, over generated rules.

#[path = "../properties/generate.rs"]
mod generate;

#[test]
fn generated_rules_agree() {
    let files: Vec<_> = generate::seeds().step_by(11).map(generate::file).collect();
    let mut covered = 0;
    generate::test_each(&files, |rules, seed| {
        covered += usize::from(crate::exhaustive::compare(&rules.with_rounds(1 + seed as u32 % 2)) > 0);
    });
    assert!(covered > files.len() / 2, "only {covered} of {} games were compared", files.len());
}
