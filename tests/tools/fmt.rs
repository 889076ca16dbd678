use std::fs;

use sowlang::{
    Rules,
    diagnostic::source::Source,
    engine::Dice,
    lang::{catalogue, format::format},
};

use crate::{Folder, UNUSUAL, utf16};

const UNTIDY: &str = "\n\n  #about  the game  \nGAME\t“Two  #1 {” #title\nALSO called \"a\",\"b\"\n\n\n\
    Option Seeds=4\nboard 2 Rows of ( 2+4 )\n   start with $Seeds × 1 seeds in houses A…F, a..f\nplay from own houses\nSow counterclockwise\n\
    rule Four WHEN the last seed makes 2,3 or 4\n# why\nAND Mover’S store is 0\n{\n\n\
    mover captures the house ,then move again#again\n        # last\n\tend the move}  # done\n\
    rule stuck when there is no move{end the game}\n\
    example \"x\" {   # first\nplay A  b\n\nexpect 0 5 5 5 5 4/4 0 5 5 5 5\n\n   }   # end\n\n\n# the end";

fn formatted(text: &str) -> String {
    format(&Source::new("x.rules", None, text)).unwrap_or_else(|errors| panic!("{errors:?}\n{text}"))
}

#[test]
fn it_tidies_and_keeps_comments_and_meaning() {
    let tidy = formatted(UNTIDY);
    insta::assert_snapshot!(tidy);
    assert_eq!(formatted(&tidy), tidy);
    assert_same_meaning(UNTIDY, &tidy);
}

fn assert_same_meaning(one: &str, other: &str) {
    let [one, other] = [one, other].map(|text| Rules::parse("x.rules", text).unwrap());
    assert_eq!(one.definition(), other.definition());
}

/// The same file with random blanks, curly apostrophes, and some keywords in capitals.
fn scrambled(text: &str, dice: Dice) -> String {
    let mut throws = (0..).map(|nth| dice.below(nth, 6));
    let mut scramble = |line: &str| {
        let kept = ["  play ", "  from ", "  expect legal "].iter().find(|words| line.starts_with(**words));
        let end = kept.map(|words| words.len()).or(line.find(['#', '"'])).unwrap_or(line.len());
        let mut code = line[..end].replace('\'', "’");
        for word in ["when", "captures", "holding", "expect", "rows", "unless"] {
            code = code.replace(&format!("{word} "), &format!("{} ", word.to_uppercase()));
        }
        let mut blank = || ["\t", "  ", " \u{a0}", " ", " ", " "][throws.next().unwrap()];
        let spaced: String = code.split_whitespace().flat_map(|word| [blank(), word]).collect();
        let is_statement = !line.starts_with(' ');
        format!("{}{}{} \n", if is_statement { spaced.trim_start() } else { &spaced }, blank(), &line[end..])
    };
    text.lines().map(&mut scramble).collect()
}

#[test]
fn the_shipped_layout_is_the_standard_and_comes_back_from_disorder() {
    let shipped = catalogue::names().into_iter().map(|name| catalogue::source(&name).unwrap().text.clone());
    for (nth, text) in shipped.chain([UNUSUAL.to_owned()]).enumerate() {
        assert_eq!(formatted(&text), text);
        let untidy = scrambled(&text, Dice::new(1, nth as u64));
        assert_eq!(formatted(&untidy), text);
        assert_same_meaning(&untidy, &text);
    }
}

#[test]
fn only_files_that_need_it_are_written() {
    let broken = "GAME  \"x\"\nbord 2 rows of 6\n";
    let folder =
        Folder::new().with("bad.rules", broken).with("tidy.rules", UNUSUAL).with("untidy.rules", UNTIDY);
    let modified = || folder.path("tidy.rules").metadata().unwrap().modified().unwrap();
    let before = modified();
    let checked = folder.sow(&["fmt", "--check", "tidy.rules", "untidy.rules"]);
    assert!(checked.status == 1 && checked.stdout.starts_with("untidy.rules:1: "), "{checked:?}");
    assert_eq!(folder.read("untidy.rules"), UNTIDY);
    let ran = folder.sow(&["fmt", "bad.rules", "missing.rules", "tidy.rules", "untidy.rules"]);
    assert!(
        ran.status == 1 && ran.stderr.contains("board") && ran.stderr.contains("no such file"),
        "{ran:?}"
    );
    assert_eq!((folder.read("bad.rules"), modified()), (broken.to_owned(), before));
    assert_eq!(folder.read("untidy.rules"), formatted(UNTIDY));
}

#[test]
fn windows_files_keep_their_line_ends() {
    let tidy = utf16("game \"ɔ\"\r\nextends adi\r\n", u16::to_le_bytes);
    let untidy = utf16("Game \"ɔ\"\r\nextends adi", u16::to_le_bytes);
    let folder = Folder::new().with("tidy.rules", &tidy).with("untidy.rules", untidy);
    folder.sow(&["fmt", "tidy.rules", "untidy.rules"]).ok();
    assert_eq!(fs::read(folder.path("tidy.rules")).unwrap(), tidy);
    assert_eq!(folder.read("untidy.rules"), "game \"ɔ\"\r\nextends adi\r\n");
}

#[test]
fn a_statement_that_spaces_would_make_too_long_is_left_alone() {
    let text = format!("score 1{}\n", "+1".repeat(600));
    let folder = Folder::new().with("long.rules", &text);
    assert_eq!(folder.sow(&["fmt", "long.rules"]).status, 1);
    assert_eq!(folder.read("long.rules"), text);
}
