//! The result of a run, as `--json` prints it and `sow merge` reads it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    queue::Shard,
    simulation::Simulation,
    summary::{Summary, Tally},
};
use crate::{
    engine::MissingRule,
    game::Game,
    limits::SEATS,
    rules::Seat,
    study::statistics::{rounded, wilson},
};

/// Every later release must still read this version, with the same checksum.
const FORMAT: u64 = 1;
/// Below this, a floating-point number holds every whole number exactly.
const EXACT: f64 = (1u64 << 53) as f64;

/// What was asked for. The shards of one run agree in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The name and `set` are for people; `fingerprint` says what the rules are.
    pub variant: String,
    pub set: Vec<String>,
    pub fingerprint: String,
    pub seed: u64,
    /// One or two players are named by their seats, and more are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    south: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    north: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
    /// `None` where a lot decides.
    pub first: Option<Seat>,
    /// The position at which every game begins, unless that is the opening.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    pub max_rounds: Option<u32>,
    pub max_moves: u32,
    /// In all the shards together.
    pub games_asked: u64,
}

impl Setup {
    /// The strategy of each seat.
    pub fn players(&self) -> Vec<&str> {
        self.south.iter().chain(&self.north).chain(&self.players).map(String::as_str).collect()
    }

    pub fn seats(&self) -> &'static [Seat] {
        Seat::all(self.players().len().min(SEATS))
    }

    /// An object with a key for each seat.
    fn by_seat(&self, value: impl Fn(usize) -> Value) -> Value {
        self.seats().iter().map(|seat| (seat.letter(), value(seat.index()))).collect()
    }

    fn tally_json(&self, Tally { games, wins, draws, unfinished }: Tally) -> Value {
        let wins = self.by_seat(|seat| wins[seat].into());
        json!({ "games": games, "wins": wins, "draws": draws, "unfinished": unfinished })
    }
}

#[derive(Clone, Debug)]
pub struct Results {
    pub setup: Setup,
    pub shard: Shard,
    pub summary: Summary,
    pub seconds: f64,
}

type ByName<T> = BTreeMap<String, T>;

/// The keys that are read back. The others follow from them.
#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    setup: Setup,
    #[serde(flatten)]
    tally: Tally<ByName<u64>>,
    shard: Shard,
    /// Of a solitaire, which has these in place of draws.
    #[serde(default)]
    losses: u64,
    moves: u64,
    rounds: u64,
    by_starter: Option<ByName<Tally<ByName<u64>>>>,
    unfinished_by: ByName<u64>,
    lengths: Lengths,
    seconds: f64,
    checksum: String,
}

#[derive(Deserialize)]
struct Lengths {
    shortest: Option<u32>,
    longest: Option<u32>,
    /// Digits in a string, unless another program has made a number of them.
    sum_of_squares: Value,
}

fn key(rule: MissingRule) -> &'static str {
    match rule {
        MissingRule::NoMove => "no_move",
        MissingRule::NobodyCanMove => "nobody_can_move",
        MissingRule::EndlessRelay => "endless_relay",
        MissingRule::NoStarter => "no_starter",
        MissingRule::EmptyRounds => "empty_rounds",
        MissingRule::LongRelay => "long_relay",
        MissingRule::LargeNumber => "large_number",
    }
}

/// To JSON, `1.0` and `1e0` are the number 1, and some programs write them so.
fn restore_integers(value: &mut Value) {
    match value {
        Value::Object(keys) => keys.values_mut().for_each(restore_integers),
        _ if let Some(number) = value.as_f64()
            && number.fract() == 0.0
            && (0.0..EXACT).contains(&number) =>
        {
            *value = (number as u64).into()
        }
        _ => {}
    }
}

impl Results {
    pub fn new(run: &Simulation, settings: &[(String, String)], summary: Summary, seconds: f64) -> Self {
        let mut players: Vec<_> = run.players.iter().map(ToString::to_string).collect();
        let mut named =
            if players.len() <= 2 { std::mem::take(&mut players) } else { Vec::new() }.into_iter();
        let setup = Setup {
            variant: run.rules.name().to_owned(),
            set: settings.iter().map(|(name, value)| format!("{name}={value}")).collect(),
            fingerprint: run.rules.fingerprint(),
            seed: run.seed,
            south: named.next(),
            north: named.next(),
            players,
            first: run.from.as_ref().map(|from| from.state().mover).or(run.first),
            from: run.from.as_ref().map(Game::position),
            max_rounds: run.rules.rounds(),
            max_moves: run.max_moves,
            games_asked: run.games,
        };
        Self { setup, shard: run.shard, summary, seconds }
    }

    /// The games that this shard was to play.
    pub fn share(&self) -> u64 {
        self.shard.share(self.setup.games_asked)
    }

    pub fn is_interrupted(&self) -> bool {
        self.summary.games() < self.share()
    }

    /// The unfinished games that met no missing rule.
    pub fn out_of_moves(&self) -> u64 {
        self.summary
            .missing_rules
            .iter()
            .fold(self.summary.unfinished(), |left, &count| left.saturating_sub(count))
    }

    pub fn to_json(&self) -> Value {
        let (setup, summary, tally) = (&self.setup, &self.summary, self.summary.tally());
        let interval = |count: u64| wilson(count, 0, tally.games).map(rounded);
        let (mean, margin) = summary.mean_length();
        let mut causes = json!({ "max_moves": self.out_of_moves() });
        for rule in MissingRule::ALL {
            causes[key(rule)] = summary.missing_rules[rule as usize].into();
        }
        let mut object = json!({
            "format": FORMAT,
            "variant": setup.variant,
            "games": tally.games,
            "moves": summary.moves,
            "wins": setup.by_seat(|seat| tally.wins[seat].into()),
            "draws": tally.draws,
            "unfinished": tally.unfinished,
            "seed": setup.seed,
            "seconds": rounded(self.seconds),
            "interrupted": self.is_interrupted(),
            "rounds": summary.rounds,
            "unfinished_by": causes,
            "lengths": {
                "mean": rounded(mean),
                "shortest": summary.extremes.map(|extremes| extremes.0),
                "longest": summary.extremes.map(|extremes| extremes.1),
                // As text, because many JSON readers would round it.
                "sum_of_squares": summary.moves_squared.to_string(),
            },
            "intervals": {
                "wins": setup.by_seat(|seat| json!(interval(tally.wins[seat]))),
                "draws": interval(tally.draws),
                "unfinished": interval(tally.unfinished),
                "mean_length": (tally.games > 1).then(|| [(mean - margin).max(0.0), mean + margin].map(rounded)),
            },
        });
        if setup.seats().len() == 1 {
            (object["draws"], object["losses"]) = (0.into(), tally.draws.into());
            let intervals = &mut object["intervals"];
            (intervals["draws"], intervals["losses"]) = (json!([0.0, 0.0]), json!(interval(tally.draws)));
        }
        if setup.first.is_none() {
            object["by_starter"] = setup.by_seat(|seat| setup.tally_json(summary.by_starter[seat]));
        }
        if let (Some(keys), Value::Object(setup)) = (object.as_object_mut(), json!(setup)) {
            keys.extend(setup);
        }
        object["shard"] = json!(self.shard);
        object["checksum"] = self.checksum().into();
        object
    }

    /// The error finishes a sentence that begins with the result's name.
    pub fn from_json(mut object: Value) -> Result<Self, String> {
        restore_integers(&mut object);
        let may_be_rounded = object["seed"].as_f64().is_some_and(|seed| seed >= EXACT);
        Self::read(&object).map_err(|cause| match may_be_rounded {
            true => format!("{cause}; jq and JavaScript round a seed as large as this one"),
            false => cause,
        })
    }

    fn read(object: &Value) -> Result<Self, String> {
        match object["format"].as_u64() {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => {
                return Err(format!("is in format {format}, which needs a newer sow"));
            }
            _ if object.get("format").is_some() && object.get("checksum").is_some() => {
                return Err(format!(
                    "is damaged: its `format` is {}, not the number {FORMAT}",
                    object["format"]
                ));
            }
            _ => return Err("is not a result of `sow simulate`".to_owned()),
        }
        let stored = Stored::deserialize(object).map_err(|error| format!("is damaged: {error}"))?;
        let counts = stored.summary().zip(stored.indexed(&stored.tally));
        let (summary, tally) = counts.ok_or("is damaged: some of its counts are missing")?;
        let results = Self { setup: stored.setup, shard: stored.shard, summary, seconds: stored.seconds };
        if !results.adds_up() || results.summary.tally() != tally {
            return Err("is damaged: its counts do not add up".to_owned());
        }
        if results.checksum() != stored.checksum {
            return Err("is damaged: it does not match its checksum".to_owned());
        }
        if object["interrupted"] != results.is_interrupted() {
            return Err("is damaged: `interrupted` does not agree with its count of games".to_owned());
        }
        Ok(results)
    }

    fn adds_up(&self) -> bool {
        let sum = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
        let is_whole =
            |tally: &Tally| sum(&tally.wins) + sum(&[tally.draws, tally.unfinished]) == tally.games.into();
        (1..=self.shard.of).contains(&self.shard.index)
            && self.summary.games() <= self.share()
            && self.summary.by_starter.iter().all(is_whole)
            && sum(&self.summary.missing_rules) <= self.summary.unfinished().into()
            && self.seconds >= 0.0
    }

    /// Shows a changed digit. It is of the values, so a file may be laid out afresh.
    fn checksum(&self) -> String {
        let Self { setup, shard, summary, .. } = self;
        let missing_rules =
            MissingRule::ALL.into_iter().map(|rule| (key(rule), summary.missing_rules[rule as usize]));
        let missing_rules: BTreeMap<_, _> = missing_rules.filter(|&(_, count)| count > 0).collect();
        let lengths = (summary.moves, summary.moves_squared.to_string(), summary.extremes, summary.rounds);
        let tallies: Value =
            setup.seats().iter().map(|seat| setup.tally_json(summary.by_starter[seat.index()])).collect();
        let values = json!([setup, shard, tallies, missing_rules, lengths]);
        Sha256::digest(values.to_string())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Stored {
    fn indexed(&self, tally: &Tally<ByName<u64>>) -> Option<Tally> {
        let mut wins = [0; SEATS];
        for seat in self.setup.seats() {
            wins[seat.index()] = *tally.wins.get(seat.letter())?;
        }
        let draws = tally.draws.saturating_add(self.losses);
        Some(Tally { games: tally.games, wins, draws, unfinished: tally.unfinished })
    }

    fn summary(&self) -> Option<Summary> {
        let mut by_starter = [Tally::default(); SEATS];
        for &seat in self.setup.seats() {
            by_starter[seat.index()] = match self.setup.first {
                Some(first) if first != seat => continue,
                Some(_) => self.indexed(&self.tally)?,
                None => self.indexed(self.by_starter.as_ref()?.get(seat.letter())?)?,
            };
        }
        Some(Summary {
            by_starter,
            missing_rules: MissingRule::ALL
                .map(|rule| self.unfinished_by.get(key(rule)).copied().unwrap_or(0)),
            moves: self.moves,
            moves_squared: self.lengths.sum_of_squares.to_string().trim_matches('"').parse().ok()?,
            extremes: self.lengths.shortest.zip(self.lengths.longest),
            rounds: self.rounds,
        })
    }
}
