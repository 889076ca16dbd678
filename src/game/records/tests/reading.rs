//! Untidy records give the right game, and broken ones say where they are broken.

use proptest::{prelude::*, test_runner::RngSeed};

use super::{names, read_abapa, read_as};
use crate::{
    Diagnostic, Player,
    fixtures::rules,
    game::records::{self, Request},
};

fn games(text: &str) -> Vec<String> {
    read_abapa(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).iter().map(names).collect()
}

fn in_brief(diagnostic: &Diagnostic) -> String {
    let place =
        diagnostic.line_and_column().map_or(String::new(), |(line, column)| format!(" {line}:{column}"));
    format!("  {:?} {}{place}: {diagnostic}\n", diagnostic.severity(), diagnostic.code())
}

/// Each text with all that is said of it.
fn verdicts(texts: &[&str], request: &Request) -> String {
    let verdict = |text: &&str| {
        let said = match read_as(text, request) {
            Ok(records) => records.into_iter().flat_map(|record| record.warnings).collect(),
            Err(error) => error.diagnostics().to_vec(),
        };
        assert!(!said.is_empty(), "{text}");
        format!("{text:?}\n{}", said.iter().map(in_brief).collect::<String>())
    };
    texts.iter().map(verdict).collect()
}

#[test]
fn one_game_however_it_is_spelt() {
    for text in [
        "FeCb",
        "1.Fe2.Cb",
        "F, e, C, b.",
        "1) F e 2) C b",
        "1. F 1... e 2.\nC 2. ... b *",
        "1.\u{a0}F\te 2. C+0 b +0",
        "{ a bad deed } 1. F{A}e ; 2. A a\n2. {f} C b {end}",
        "% exported\n# by hand\nF e C b",
        "1. F (1. A (1. B { ) } b ; )\n) a) e 2. C (2. D) b",
        "F! e?? C!?+0 $12 b$1",
        "{before} [Event \"a } b ; c\"] {between} [Site \"(\"] F e C b",
        "[ event  \"He said \"go\" [sic]\" ][Site Accra][South “Kofi”][North 'Ama']\nFeCb",
        "[FEN \"\"]\n[Variant \"?\"]\n\n[Result \"*\"]\n\nF e C b 1/2-1/2 {agreed}",
    ] {
        assert_eq!(games(text), ["F e C b"], "{text:?}");
    }
}

#[test]
fn several_games_are_told_apart() {
    for text in [
        "[Round \"1\"]\n1. F e\n[Round \"2\"]\n1. A a",
        "F e * A a",
        "F e 25-7 {over} A a 0-1",
        "1. F e\n\n1. A a",
        "1. Fe\n1. Aa",
    ] {
        assert_eq!(games(text), ["F e", "A a"], "{text:?}");
    }
    assert_eq!(games("[Round \"1\"]\n\n\n[Round \"2\"]\n\nA"), ["", "A"]);
    let mixed = read_as("[Variant \"kalah\"] C F [Variant \"hus\"] B1 a11", &Request::default()).unwrap();
    assert_eq!(mixed.iter().map(|record| record.start.rules().name()).collect::<Vec<_>>(), ["kalah", "hus"]);
}

#[test]
fn the_start_comes_from_the_tag_or_else_from_the_first_move() {
    let record = read_abapa("[FEN \"1-0-0-0-0-2-0-0-0-0-3-1-20-21-N\"]\n1. f+2 F").unwrap().remove(0);
    assert_eq!(record.end().stores(), [20, 23]);
    let by_lot = read_as("[Variant \"oware\"] 1. f A", &Request::default()).unwrap();
    assert_eq!(by_lot[0].start.to_move(), Some(Player::North));
}

#[test]
fn a_variant_is_found_by_any_of_its_names() {
    for (tag, name) in [
        ("Oware Abapa", "abapa"),
        ("OWARE", "oware"),
        ("Toguz Kumalak", "toguz-kumalak"),
        ("Adi with three seeds", "adi-three-seeds"),
        ("congklak", "dakon"),
    ] {
        let read = read_as(&format!("[Variant \"{tag}\"]"), &Request::default()).unwrap();
        assert_eq!(read[0].start.rules().name(), name);
    }
}

#[test]
fn broken_records_are_refused_at_the_place() {
    let texts = [
        "",
        "{ only a comment }",
        "1. F e\n2. F b",
        "1. F e 2. G",
        "FeCbBB",
        "1. F e { never closed\n2. C b",
        "1. F e (2. A (2. B)\n2. C b",
        "1. F (1. A\n\n[Round \"2\"]\n1. A)",
        "1. F e } 2. C",
        "1. F e) 2. C",
        "1. F e 2. C resigns",
        "School cup\n[Event \"?\"]\n1. F",
        "7 8 9",
        "+2 F",
        "F $",
        "[Event \"open\n1. F e",
        "[Event]",
        "[FEN \"4-4-S\"] F",
        "[Round \"1\"]\n[Round \"2\"]",
        "[Options \"sedes=3\"]",
        "[Options \"seeds\"]",
        "[Options \"seeds=many\"]",
        "[RoundLimit \"0\"]",
        "[SowFormat \"2\"]",
        "[Variant \"kalah\"] C F",
    ];
    assert!(texts.iter().all(|text| read_abapa(text).is_err()));
    insta::assert_snapshot!(verdicts(&texts, &super::request_for(&rules("abapa"))));
}

#[test]
fn a_record_that_must_name_its_variant_and_does_not() {
    let texts =
        ["F e", "[Variant \"Awale\"]", "[Variant \"Chess\"]", "[Variant \"gone.rules\"]", "[Variant \"/\"]"];
    insta::assert_snapshot!(verdicts(&texts, &Request::default()));
}

#[test]
fn a_title_above_the_tags_is_named_as_the_trouble() {
    let error = read_as("Club night\n[Variant \"abapa\"]\n\n1. F f", &Request::default()).unwrap_err();
    assert_eq!(error.to_string(), "`Club` is not a move");
    assert!(error.diagnostics()[0].advice().unwrap().contains("a title"));
}

#[test]
fn doubtful_records_are_read_with_a_warning() {
    let texts = [
        "1. F+9 e+9",
        "1. F e 3. C b",
        "1. F e 25-7",
        "1. F { open e 2. C { closed } e",
        "[FEN \"0-0-0-0-0-1-1-0-0-0-0-1-24-21-S\"] F 0-1",
        "[FEN \"0-0-0-0-0-1-1-0-0-0-0-1-24-21-S\"] [Result \"21-26\"] F 26-21",
        "[Variant \"oware\"] [SowFormat \"1\"] F",
        "[Options \"seeds=5\"] F",
    ];
    let request =
        Request { settings: vec![("seeds".into(), "4".into())], ..super::request_for(&rules("abapa")) };
    assert!(texts.iter().all(|text| read_as(text, &request).is_ok()));
    insta::assert_snapshot!(verdicts(&texts, &request));
}

#[test]
fn what_is_asked_for_wins_and_the_tags_give_the_rest() {
    let request = super::request_for(&rules("adi").with_option("seeds", 3).unwrap().with_rounds(1));
    let text = "[Options \"Seeds = 5, width=4\"] [RoundLimit \"3\"]";
    let record = read_as(text, &request).unwrap().remove(0);
    assert_eq!((record.start.houses(), record.start.rules().rounds()), (&[3; 8][..], Some(1)));
    assert_eq!(record.warnings.len(), 2);
}

#[test]
fn limits_are_enforced() {
    let nested = |depth| format!("F {}{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(games(&nested(records::scan::NESTING)), ["F"]);
    let tags = (0..=records::outline::TAGS).map(|nth| format!("[T{nth} \"\"]\n")).collect();
    for text in [nested(records::scan::NESTING + 1), tags, "F *\n".repeat(records::entry::GAMES + 1)] {
        assert_eq!(read_abapa(&text).unwrap_err().diagnostics()[0].code(), "sow::limit");
    }
}

#[test]
fn the_notes_of_a_move_do_not_pile_up() {
    let record = read_abapa(&format!("F {}", "{a} ! (A) ".repeat(1000))).unwrap().remove(0);
    assert_eq!(record.notes.len(), 3);
    assert_eq!(record.to_string().matches(" a").count() + record.to_string().matches("\na").count(), 1000);
}

#[test]
fn a_mistake_on_a_huge_line_is_shown_in_brief() {
    let text = format!("\n{{{}}} F F {}", "ɔ".repeat(100_000), "A".repeat(100_000));
    let error = read_abapa(&text).unwrap_err();
    let shown = error.diagnostics()[0].render(false);
    assert!(shown.len() < 1500 && shown.contains("game.ogn:2:") && shown.contains("move 2, `F`"), "{shown}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn any_text_is_refused_or_survives_being_written(
        text in r#"(F |e |C |b |[12]\.|\[[A-Z] "[ɔ\\" “\]]{0,3}"\]|\{[ɛ;({ ]{0,2}\}|\(A\)|1-0|d1e2|[-+$!?*;#%(){}\[\]\n…ɔ16 ]){0,9}"#
    ) {
        match read_abapa(&text) {
            Err(error) => prop_assert!(error.diagnostics().iter().all(|it| it.render(false).contains("sow::"))),
            Ok(records) => for record in records {
                let again = read_abapa(&record.to_string()).unwrap();
                prop_assert_eq!(again.len(), 1);
                prop_assert_eq!(&again[0].moves, &record.moves);
                prop_assert_eq!(again[0].to_string(), record.to_string());
            },
        }
    }
}
