//! One recorded game, and holding rules to it.

use std::{fmt, num::NonZeroU32};

use serde::{
    Deserialize, Deserializer,
    de::{Error as _, SeqAccess, Visitor},
};
use serde_json::{Map, Number, Value, json};

use crate::{
    diagnostic::{Code, Error, nearest, source::printable},
    engine::Move,
    game::{
        Game, Rules,
        trace::{Ply, TraceText},
    },
    render::{evidence, narration},
    rules::Seat,
};

type Keys = Map<String, Value>;

#[derive(Deserialize)]
#[serde(expecting = "a game, as an object with `start`, `plies` and `result`")]
pub struct Recorded {
    pub variant: Option<String>,
    #[serde(default, deserialize_with = "count")]
    pub rounds: Option<NonZeroU32>,
    #[serde(default)]
    options: Keys,
    set_up: Option<bool>,
    #[serde(default)]
    start: Keys,
    plies: Packed,
    /// Null says that the game goes on; a game without the key says nothing.
    #[serde(default, deserialize_with = "present")]
    result: Option<Option<Keys>>,
}

fn present<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<Option<Keys>>, D::Error> {
    Option::deserialize(reader).map(Some)
}

fn count<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<NonZeroU32>, D::Error> {
    let mut value = json!(Option::<Number>::deserialize(reader)?);
    drop_points(&mut value);
    Option::deserialize(value).map_err(D::Error::custom)
}

/// Tools for tables write 4 as `4.0`, which JSON takes for the same number.
fn drop_points(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_points),
        Value::Number(number) => {
            if let Some(float) = number.as_f64().filter(|&float| f64::from(float as i32) == float) {
                *number = (float as i32).into();
            }
        }
        _ => {}
    }
}

/// Plies kept as one text until their turn comes, as parsed JSON takes thirty times the room.
#[derive(Default)]
struct Packed(Vec<u8>);

impl Packed {
    fn unpack(&self) -> impl Iterator<Item = Keys> {
        serde_json::Deserializer::from_slice(&self.0).into_iter().map_while(Result::ok)
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Packed {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of plies")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut plies: A) -> Result<Self, A::Error> {
        while let Some(mut ply) = plies.next_element::<Keys>()? {
            ply.values_mut().for_each(drop_points);
            serde_json::to_writer(&mut self.0, &ply).map_err(A::Error::custom)?;
        }
        Ok(self)
    }
}

/// Why a recorded game cannot be read, or where it parts from the rules.
#[derive(Debug)]
pub struct Fault {
    pub code: Code,
    pub ply: Option<String>,
    pub what: String,
    pub help: String,
}

impl Fault {
    pub fn bad(what: impl Into<String>) -> Self {
        let help = "each game is one JSON object, as `sow replay --json` writes it".into();
        Self { code: Code::BadRecord, ply: None, what: what.into(), help }
    }

    fn mismatch(what: String) -> Self {
        Self { code: Code::TraceMismatch, ..Self::bad(what) }.help("mend the rules or the record")
    }

    pub fn from_error(code: Code, what: &str, error: &Error) -> Self {
        let help = error.diagnostics().iter().find_map(|it| it.advice()).unwrap_or_default();
        Self { code, ply: None, what: format!("{what}: {error}"), help }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    fn at(self, ply: impl Into<String>) -> Self {
        Self { ply: Some(ply.into()), ..self }
    }
}

const STATE_KEYS: [&str; 12] = [
    "houses", "stores", "reserve", "out", "to_move", "legal", "owners", "closed", "marked", "round", "hand",
    "position",
];
const RESULT_KEYS: [&str; 4] = ["winner", "scores", "reason", "unfinished"];

impl Recorded {
    pub fn read(TraceText { line, text }: &TraceText) -> Result<Self, Fault> {
        if !text.starts_with('{') {
            return Err(Fault::bad("it is not a trace: it does not begin with `{`"));
        }
        let mut game: Self = serde_json::from_str(text).map_err(|error| {
            let (words, column) = (error.to_string(), error.column());
            let cause = printable(words.rsplit_once(" at line ").map_or(&words, |(cause, _)| cause));
            Fault::bad(match error.line() {
                _ if error.is_eof() || column == 0 => "it is not a trace: it is cut short".to_owned(),
                ..=1 => format!("it is not a trace: {cause} at column {column}"),
                nth => format!("it is not a trace: {cause} at line {} column {column}", line + nth - 1),
            })
        })?;
        let parts = [&mut game.options, &mut game.start].into_iter().chain(game.result.iter_mut().flatten());
        parts.flat_map(Keys::values_mut).for_each(drop_points);
        Ok(game)
    }

    pub fn options(&self) -> Vec<(String, String)> {
        self.options.iter().map(|(name, value)| (name.clone(), plain(value))).collect()
    }

    /// Plays the game by these rules, and says whether it began from a set-up position.
    pub fn hold(&self, rules: &Rules) -> Result<bool, Fault> {
        let (start, is_set_up) = self.opening(rules).map_err(|fault| fault.at("the start"))?;
        let (mut game, mut moves) = (start.clone(), Vec::new());
        self.compare(&self.start, &game)
            .map_err(|fault| explained(fault, &self.start, &start, &[]).at("the start"))?;
        for (nth, keys) in self.plies.unpack().enumerate() {
            let name = keys.get("move").and_then(Value::as_str);
            let name = name.ok_or_else(|| Fault::bad("it has no `move`").at(format!("ply {}", nth + 1)))?;
            let here = |fault: Fault| fault.at(format!("ply {} ({})", nth + 1, printable(name)));
            let choice = game.read_move(name).map_err(|error| {
                let fault = Fault::from_error(Code::TraceMismatch, "the rules refuse it", &error.into());
                here(explained(fault, &Keys::new(), &start, &moves))
            })?;
            game.make(choice);
            moves.push(choice);
            self.compare(&keys, &game).map_err(|fault| here(explained(fault, &keys, &start, &moves)))?;
        }
        let at_the_end =
            |fault| explained(fault, &Keys::new(), &start, &moves).at(format!("after ply {}", moves.len()));
        self.compare_result(&game).map_err(at_the_end)?;
        Ok(is_set_up)
    }

    fn opening(&self, rules: &Rules) -> Result<(Game, bool), Fault> {
        let first_ply = self.plies.unpack().next().unwrap_or_default();
        let first = self.start.get("to_move").and_then(|player| Seat::deserialize(player).ok());
        let first = first.filter(|seat| rules.seats().contains(seat));
        let opening = match first.filter(|_| self.set_up != Some(false) || rules.definition().first.is_none())
        {
            Some(first) => rules.start_with(first),
            None => Game::for_moves(rules, None, first_ply.get("move").and_then(Value::as_str))
                .unwrap_or_else(|_| rules.start()),
        };
        let ours = state_keys(&opening);
        let is_other =
            |(key, value): (&String, &Value)| key != "legal" && ours.get(key).is_some_and(|it| it != value);
        if !self.set_up.unwrap_or_else(|| self.start.iter().any(is_other)) {
            let is_other_starter =
                first.zip(rules.definition().first).is_some_and(|(one, other)| one != other);
            return Ok((opening, is_other_starter));
        }
        let position = self.start.get("position").map_or_else(|| self.position(&ours), plain);
        let game = rules.start_from(&position);
        Ok((game.map_err(|error| Fault::from_error(Code::TraceMismatch, "it does not fit", &error))?, true))
    }

    /// The recorded start as a position; what it leaves out is as in the opening.
    fn position(&self, opening: &Keys) -> String {
        let value = |key| self.start.get(key).or(opening.get(key)).unwrap_or(&Value::Null);
        let mut position =
            ["houses", "stores", "to_move"].map(|key| plain(value(key)).replace(',', "-")).join("-");
        for key in ["reserve", "out", "owners", "closed", "marked", "round"]
            .into_iter()
            .filter(|&key| Some(value(key)) != opening.get(key))
        {
            position += &format!("/{key}={}", plain(value(key)));
        }
        position
    }

    fn compare(&self, recorded: &Keys, game: &Game) -> Result<(), Fault> {
        let ours = state_keys(game);
        // Past its first part, a position holds what one variant happens to keep track of.
        let short = |position: &Value| plain(position).split('/').next().map(String::from);
        let is_same_variant = self.variant.as_deref() == Some(game.rules().name());
        let agrees = |key: &str, recorded: &Value, ours: &Value| match key {
            "position" if !is_same_variant => short(recorded) == short(ours),
            "legal" | "closed" | "out" => recorded == ours || sorted(recorded) == sorted(ours),
            _ => recorded == ours,
        };
        first_difference(recorded, &ours, &STATE_KEYS, agrees)
    }

    fn compare_result(&self, game: &Game) -> Result<(), Fault> {
        let (recorded, outcome) = match (&self.result, game.outcome()) {
            (None, _) | (Some(None), None) => return Ok(()),
            (Some(Some(recorded)), Some(outcome)) => (recorded, outcome),
            (Some(None), Some(outcome)) => {
                return Err(Fault::mismatch(format!(
                    "the record goes on, but the rules end the game ({})",
                    outcome.reason
                )));
            }
            (Some(Some(_)), None) => {
                return Err(Fault::mismatch("the record has a result, but the rules play on".into()));
            }
        };
        let mut ours = json!({ "unfinished": false }).as_object().cloned().unwrap_or_default();
        ours.extend(json!(outcome).as_object().cloned().unwrap_or_default());
        // Another program gives its reason in its own words.
        let is_our_rule =
            |reason: &Value| game.rules().definition().rules.iter().any(|rule| *reason == rule.name);
        let agrees = |key: &str, recorded: &Value, ours: &Value| {
            recorded == ours || key == "reason" && !is_our_rule(recorded)
        };
        first_difference(recorded, &ours, &RESULT_KEYS, agrees)
    }
}

/// The keys of a state, with those that this variant has no use for at their plain values.
fn state_keys(game: &Game) -> Keys {
    let board = &game.rules().definition().board;
    let owners: String =
        board.houses().map(|house| crate::rules::Seat::initial(board.cell(house).owner)).collect();
    let unused = json!({ "reserve": [], "out": [], "owners": owners, "closed": [], "marked": {}, "round": 1, "hand": 0 });
    let objects = [unused, json!(Ply::new(game, None))].into_iter();
    objects.flat_map(|object| if let Value::Object(keys) = object { keys } else { Keys::new() }).collect()
}

fn first_difference(
    recorded: &Keys,
    ours: &Keys,
    known: &[&str],
    agrees: impl Fn(&str, &Value, &Value) -> bool,
) -> Result<(), Fault> {
    for (key, value) in recorded.iter().filter(|(key, _)| !["move", "note", "source"].contains(&key.as_str()))
    {
        match ours.get(key) {
            Some(found) if agrees(key, value, found) => {}
            Some(found) => {
                let [value, found] = [value, found].map(|it| printable(&it.to_string()));
                return Err(Fault::mismatch(format!(
                    "the record has `{key}` {value}, but the rules give {found}"
                )));
            }
            None if let Some(meant) = nearest(key, known) => {
                return Err(Fault::bad(format!("there is no key `{}`", printable(key)))
                    .help(format!("did you mean `{meant}`?")));
            }
            None => {}
        }
    }
    Ok(())
}

/// A value without JSON's quotes and brackets, as options and positions write it.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string().replace(['"', '[', ']', '{', '}'], ""), String::from)
}

fn sorted(list: &Value) -> Option<Vec<String>> {
    let mut items: Vec<_> = list.as_array()?.iter().map(Value::to_string).collect();
    items.sort();
    Some(items)
}

/// Adds the boards and the story of the last move, which is played again to be watched.
fn explained(fault: Fault, recorded: &Keys, start: &Game, moves: &[Move]) -> Fault {
    if fault.code != Code::TraceMismatch {
        return fault;
    }
    let (mut game, mut story) = (start.clone(), Vec::new());
    if let Some((&last, earlier)) = moves.split_last() {
        earlier.iter().for_each(|&choice| game.make(choice));
        story.push(format!("Before the last move the position was {}", game.position()));
        story.extend(evidence::story(&game.name(last), narration::tell(&mut game, last)));
    }
    let (definition, mut wanted) = (game.rules().definition(), game.state().clone());
    let (stores, slots) = (definition.board.count(), definition.board.slots());
    let reserves = stores + definition.board.seats.len();
    for (key, slots) in [("houses", 0..stores), ("stores", stores..reserves), ("reserve", reserves..slots)] {
        let seeds = recorded.get(key).and_then(|seeds| Vec::<u16>::deserialize(seeds).ok());
        if let Some(seeds) = seeds.filter(|seeds| seeds.len() == slots.len()) {
            wanted.seeds[slots].copy_from_slice(&seeds);
        }
    }
    let evidence =
        evidence::boards(definition, Some(&wanted).filter(|it| *it != game.state()), game.state(), &story);
    let help = format!("{}\n{evidence}", fault.help);
    fault.help(help)
}
