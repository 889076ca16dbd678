//! What `fuzz/run` does with any bytes: no reader may panic, and what it takes must survive being written again.
//!
//! Except in a rules file, the first line of the input chooses the built-in game.

use std::sync::{Arc, LazyLock, OnceLock};

use crate::{
    Diagnostic, Error, Folder, Game, Rules,
    cli::uci,
    diagnostic::{
        Code,
        source::{Source, Span},
    },
    engine::{Dice, Event, Move},
    game::{
        records::{self, NOTATIONS, Record, Request},
        trace::{self, Trace},
    },
    lang::{
        catalogue,
        format::format,
        syntax::{self, Kind},
    },
    study::recorded::Recorded,
};

/// Takes any bytes, and panics if they show a fault.
pub type Reader = fn(&[u8]);

/// By the names that `fuzz/run` takes.
pub const READERS: [(&str, Reader); 6] = [
    ("rules", rules),
    ("position", position),
    ("moves", moves),
    ("record", record),
    ("trace", trace),
    ("uci", uci),
];

fn rules(bytes: &[u8]) {
    let Some(source) = source(bytes) else { return };
    if let Ok(once) = format(&source) {
        assert_eq!(format(&Source::new("fuzz", None, &once)).ok(), Some(once));
    }
    if let Some(rules) = accepted(Rules::from_source(&source, &[], None, Arc::new(Folder::default()))) {
        rules.warnings().iter().for_each(show);
        // A long relay with many seeds is slow by right.
        if rules.definition().total_seeds() <= 500 && rules.definition().lap_limit <= 10_000 {
            position_reads_back(&play(rules.start(), 40).end());
        }
    }
}

fn position(bytes: &[u8]) {
    let (rules, bytes) = choose_game(bytes);
    if let Some(game) = accepted(rules.start_from(&String::from_utf8_lossy(bytes))) {
        position_reads_back(&game);
        position_reads_back(&play(game, 4).end());
    }
}

fn moves(bytes: &[u8]) {
    let (rules, bytes) = choose_game(bytes);
    let (Some(list), Ok(starts)) = (source(bytes), rules.starts(None)) else { return };
    let notations = NOTATIONS.iter().map(Some).chain([None]);
    let read = notations.filter_map(|notation| accepted(records::read_list(&list, &starts, notation)));
    read.for_each(|record| record_reads_back(&record));
}

fn record(bytes: &[u8]) {
    let (rules, bytes) = choose_game(bytes);
    let Some(file) = source(bytes) else { return };
    for variant in [None, Some(Arc::clone(rules.source()))] {
        accepted(read_records(&file, variant)).iter().flatten().for_each(record_reads_back);
    }
}

fn trace(bytes: &[u8]) {
    let (rules, bytes) = choose_game(bytes);
    let mut reader = trace::Reader::new(bytes);
    while let Ok(Some(entry)) = reader.read() {
        _ = Recorded::read(&entry).and_then(|game| game.hold(rules));
    }
}

fn uci(bytes: &[u8]) {
    let (rules, bytes) = choose_game(bytes);
    for line in String::from_utf8_lossy(bytes).lines() {
        uci::try_command(rules, line).iter().for_each(position_reads_back);
    }
}

fn source(bytes: &[u8]) -> Option<Arc<Source>> {
    Source::decode("fuzz", None, bytes).ok()
}

fn read_records(file: &Arc<Source>, variant: Option<Arc<Source>>) -> Result<Vec<Record>, Error> {
    records::read_each(&records::entries(file)?, &Request { variant, ..Request::default() }).collect()
}

/// The game that the first line names, or else the first of all, and the other lines.
fn choose_game(bytes: &[u8]) -> (&'static Rules, &[u8]) {
    static GAMES: LazyLock<Vec<(String, OnceLock<Rules>)>> =
        LazyLock::new(|| catalogue::names().into_iter().map(|name| (name, OnceLock::new())).collect());
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let named = |wanted: &[u8]| GAMES.iter().find(|(name, _)| name.as_bytes() == wanted);
    let (name, rules) = parts.next().and_then(named).unwrap_or(&GAMES[0]);
    (rules.get_or_init(|| Rules::builtin(name).unwrap()), parts.next().unwrap_or_default())
}

/// A refusal must have an error that can be shown.
fn accepted<T>(result: Result<T, Error>) -> Option<T> {
    if let Err(error) = &result {
        assert!(error.diagnostics().iter().any(Diagnostic::is_error));
        error.diagnostics().iter().for_each(show);
    }
    result.ok()
}

fn show(diagnostic: &Diagnostic) {
    assert!(diagnostic.render(false).contains(&diagnostic.code()));
    assert!(serde_json::to_string(diagnostic).is_ok());
    diagnostic.details().fixes.iter().for_each(|fix| _ = fix.span.text());
}

fn position_reads_back(game: &Game) {
    let written = game.position();
    let read = game.rules().start_from(&written).unwrap_or_else(|error| panic!("{written}: {error}"));
    assert_eq!(read.position(), written);
}

fn record_reads_back(record: &Record) {
    record.warnings.iter().for_each(show);
    let written = record.to_string();
    let read = read_records(&Source::new("fuzz", None, &written), None);
    let read = read.unwrap_or_else(|error| panic!("{written}\n{error}"));
    let game = |record: &Record| (record.start.position(), record.moves.clone());
    assert_eq!(read.iter().map(game).collect::<Vec<_>>(), [game(record)], "{written}");
}

/// Random moves, in which no seed may go astray and no rule may fire that is said to be dead.
fn play(start: Game, most: u32) -> Record {
    let (rules, mut game, mut moves) = (start.rules(), start.clone(), Vec::<Move>::new());
    let is_dead = |index: usize| {
        let message = format!("the rule `{}` ", rules.definition().rules[index].name);
        let mut warnings = rules.warnings().iter().filter(|warning| warning.details().code != Code::NoRule);
        warnings.any(|warning| warning.message().starts_with(&message))
    };
    let dice = Dice::new(1, rules.source().text.len() as u64);
    for ply in 0..most {
        let offer = game.state().legal;
        if game.outcome().is_some() {
            break;
        }
        let choice = offer.nth(dice.below(ply, offer.len()));
        game.make_watched(choice, &mut |event, _| {
            assert!(!matches!(event, Event::Fired(rule) if is_dead(rule)), "{event:?}");
        });
        let placed: u16 = game.houses().iter().chain(game.all_stores()).sum();
        assert_eq!(placed + game.state().facts.hand, game.state().total);
        moves.push(choice);
    }
    Record::new(start, moves)
}

/// A sound input for each of the [`READERS`], from so many random moves of a built-in game.
pub fn seeds(name: &str, length: u32) -> [String; 6] {
    let rules = choose_game(name.as_bytes()).0;
    let record = play(rules.start(), length);
    let names: Vec<_> = record.moves.iter().map(|&choice| record.start.name(choice)).collect();
    let (list, position) = (names.join(" "), record.end().position());
    let trace = serde_json::to_string(&Trace::new(rules.start(), &record.moves)).unwrap();
    [
        rules.source().text.clone(),
        format!("{name}\n{position}"),
        format!("{name}\n{list}"),
        format!("{name}\n{record}"),
        format!("{name}\n{trace}"),
        format!("{name}\nposition startpos moves {list}\nposition fen {position}"),
    ]
}

/// A rules file with one phrase swapped for another of its kind from a built-in game.
/// Unlike a change of bytes, this mostly gets past the parser.
pub fn swap_phrase(bytes: &[u8], seed: u32) -> Option<String> {
    static KNOWN: LazyLock<Vec<(Kind, Span)>> = LazyLock::new(|| {
        catalogue::names().iter().filter_map(|name| catalogue::source(name)).flat_map(phrases).collect()
    });
    fn phrases(source: Arc<Source>) -> Vec<(Kind, Span)> {
        let statements = syntax::parse(&source, &mut Vec::new()).statements;
        let lines = statements.iter().filter(|line| !matches!(line.head.kind, Kind::example | Kind::about));
        let nodes =
            lines.flat_map(|line| line.body.iter().chain([&line.head])).flat_map(|it| it.descendants());
        let nodes = nodes.filter(|node| !node.children.is_empty() || node.kind == Kind::integer);
        nodes.map(|node| (node.kind, node.span.clone())).collect()
    }
    let own = phrases(source(bytes)?);
    let (kind, old) = own.get((seed as usize >> 16).checked_rem(own.len())?)?;
    let others: Vec<_> = KNOWN.iter().filter(|(other, _)| other == kind).collect();
    let (_, new) = others.get((seed as usize >> 1).checked_rem(others.len())?)?;
    let mut text = old.source.text.clone();
    text.replace_range(old.range.clone(), new.text());
    Some(text)
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn the_kept_inputs_show_no_fault() {
        for (name, reader) in READERS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz").join(name);
            for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                println!("{}", file.display());
                reader(&fs::read(file).unwrap());
            }
        }
    }

    #[test]
    fn the_seeds_show_no_fault() {
        for game in ["adi", "hus", "toguz-kumalak"] {
            for ((_, reader), seed) in READERS.iter().zip(seeds(game, 30)) {
                reader(seed.as_bytes());
            }
        }
    }

    #[test]
    fn swapped_phrases_make_other_sound_games() {
        let kalah = &catalogue::source("kalah").unwrap().text;
        let swapped =
            (1..20).map(|nth: u32| swap_phrase(kalah.as_bytes(), nth.wrapping_mul(0x9e37_79b9)).unwrap());
        assert!(swapped.filter(|text| text != kalah && Rules::parse("swapped", text).is_ok()).count() > 0);
    }
}
