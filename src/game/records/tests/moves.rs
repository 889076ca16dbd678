//! Lists of moves, and what is said of each kind of illegal one.

use super::words;
use crate::{Game, Rules, fixtures::rules};

#[test]
fn lists_are_split_into_moves() {
    for (variant, list, moves) in [
        ("abapa", "", ""),
        ("abapa", " F,f ,\tB\ne ", "F f B e"),
        ("abapa", "1. F f 2.B 2...e 3) A 3. ... a 4… b", "F f B e A a b"),
        ("abapa", "1.Ff2.Be", "F f B e"),
        ("abapa", "A+2b+13 C +2", "A b C"),
        ("adi", "A+4+c+dB", "A +c +d B"),
        ("giuthi", "A>b<+2C<-a>", "A> b< C< - a>"),
        ("hus", "B1a11A12<+3b1 2. A1", "B1 a11 A12< b1 A1"),
        ("abapa", "F 12 ɔA A7 +", "F 12 ɔA A7 +"),
    ] {
        assert_eq!(words(&rules(variant), list).join(" "), moves, "{list}");
    }
}

/// What is said of the last move of a list.
fn refusal(rules: &Rules, from: Option<&str>, list: &str) -> String {
    let mut game = Game::for_moves(rules, from, None).unwrap();
    let mut moves = words(rules, list);
    let last = moves.pop().unwrap();
    moves.iter().for_each(|choice| game.play(choice).unwrap());
    let (before, error) = (game.position(), game.play(last).unwrap_err());
    assert_eq!(game.position(), before);
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(diagnostic.code(), "sow::illegal_move");
    format!("{}: {list}\n  {diagnostic}\n  {}\n", rules.name(), diagnostic.advice().unwrap())
}

#[test]
fn each_kind_of_illegal_move_is_explained() {
    let from_the_opening = [
        ("abapa", "G"),
        ("hus", "A"),
        ("abapa", "a"),
        ("kalah", "C a"),
        ("abapa", "F a F"),
        ("abapa", "B<"),
        ("abapa", "+A"),
        ("abapa", "-"),
        ("giuthi", "C"),
        ("giuthi", "C> a>"),
        ("omweso", "B4> b3> B2<"),
        ("ouri", "C c B d B"),
        ("deka", "B b D a E a"),
        ("enkeshui", "D e A c F f D"),
        ("sadeqa", "D j G<"),
        ("adi-four-houses", "D c B b D +B"),
        ("adi-four-houses", "D c B b D a"),
        ("adi-four-houses", "D c B b D -"),
        ("choices", "C d B A"),
    ];
    let set_up = [("1-0-0-0-0-1-0-0-0-0-0-0-23-23-S", "A"), ("0-0-0-0-0-1-1-0-0-0-0-1-24-21-S", "F f")];
    let mut said: String =
        from_the_opening.iter().map(|(name, list)| refusal(&rules(name), None, list)).collect();
    said.extend(set_up.map(|(from, list)| refusal(&rules("abapa"), Some(from), list)));
    insta::assert_snapshot!(said);
}
