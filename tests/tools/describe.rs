use sowlang::{Rules, render::english};

use crate::{Folder, UNUSUAL, common::sow};

#[test]
fn sheets_read_as_they_should() {
    for name in ["adi", "abapa", "omweso", "weg"] {
        insta::assert_snapshot!(name, sow(&["describe", name]).ok());
    }
    insta::assert_snapshot!("unusual", english::text(&Rules::parse("unusual.rules", UNUSUAL).unwrap()));
    insta::assert_snapshot!("kalah_markdown", sow(&["describe", "kalah", "--markdown"]).ok());
}

#[test]
fn every_rule_of_every_variant_is_told_once_in_whole_sentences() {
    for name in Rules::builtin_names() {
        let rules = Rules::builtin(&name).unwrap();
        let items: Vec<_> =
            english::sheet(&rules).sections.into_iter().flat_map(|section| section.items).collect();
        for rule in &rules.definition().rules {
            assert_eq!(
                items.iter().filter(|item| item.name.as_ref() == Some(&rule.name)).count(),
                1,
                "{name}"
            );
        }
        for english::Item { text, .. } in &items {
            assert!(text.starts_with(char::is_uppercase) && text.ends_with('.'), "{name}: {text}");
            assert!(
                !["$", "_", "  ", "mover", "opposing"].iter().any(|it| text.contains(it)),
                "{name}: {text}"
            );
        }
    }
}

#[test]
fn options_are_applied_and_numbers_worked_out() {
    let sheet = sow(&["describe", "oware", "--set", "seeds=3", "--format", "markdown"]).ok();
    assert!(sheet.contains("Put 3 seeds in every house") && sheet.contains("more than 18 seeds"), "{sheet}");
    let rules = Rules::parse("unusual.rules", UNUSUAL).unwrap();
    let has_gift = |rules| serde_json::to_string(&english::sheet(rules)).unwrap().contains("\"gift\"");
    assert!(!has_gift(&rules) && has_gift(&rules.with_option("generous", true).unwrap()));
}

#[test]
fn the_authors_text_stays_text() {
    let text = "game \"<script>*a*[b](c) `d` #\"\norigin \"&lt; | _e_\"\nextends kalah\n";
    let folder = Folder::new().with("odd.rules", text);
    let markdown = folder.sow(&["describe", "odd.rules", "--markdown"]).ok();
    assert!(markdown.starts_with("# &lt;script&gt;\\*a\\*\\[b\\](c) \\`d\\` \\#\n"), "{markdown}");
    assert!(markdown.contains("Origin: &amp;lt; \\| \\_e\\_."), "{markdown}");
    assert!(!folder.sow(&["describe", "odd.rules", "--html"]).ok().contains("<script>*a*"));
}

#[test]
fn it_writes_files_and_json() {
    let folder = Folder::new();
    assert_eq!(folder.sow(&["describe", "adi", "-o", "adi.md"]).ok(), "");
    assert_eq!(folder.read("adi.md"), sow(&["describe", "adi", "--markdown"]).ok());
    assert_eq!(folder.sow(&["describe", "adi", "-o", "no/such/folder"]).status, 1);
    assert_eq!(sow(&["describe", "adi", "--markdown", "--html"]).status, 2);
    let sheet = sow(&["describe", "adi", "--json"]).json();
    assert_eq!((&sheet["title"], &sheet["sections"][0]["heading"]), (&"Adi".into(), &"Setting up".into()));
}

#[test]
fn each_player_is_told_as_the_engine_means_it() {
    let cases = [
        ("mover's store is 0", "If your store is empty, each player captures"),
        ("their store is 0", "If a player's store is empty, that player captures"),
        ("their store is 0 and their houses are occupied", "For each player in turn, if that player's store"),
    ];
    for (guard, words) in cases {
        let text = format!(
            "game \"x\"\nextends kalah\nrule x when there is no move {{ each player captures their houses if {guard} }}"
        );
        let rules = Rules::parse("x.rules", &text).unwrap();
        let english = english::english(rules.definition(), rules.definition().rules.last().unwrap()).unwrap();
        assert!(english.contains(words), "{english}");
    }
}
