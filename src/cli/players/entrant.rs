//! Who may play: a built-in player, a UCI engine, or a program that is sent each state as JSON.

use std::{fmt, path::Path, str::FromStr, time::Duration};

use super::program::Program;
use crate::{
    Game, Rules, Seat, Strategy,
    ai::{Agent, Knowledge},
    diagnostic::source::printable,
    engine::{Dice, Interrupt, Move},
    game::{records::Record, trace::Ply},
    study::tournament::Contestant,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    BuiltIn(Strategy),
    Uci(String),
    Cmd(String),
}

#[derive(clap::Args, Clone, Copy)]
pub struct Clock {
    /// How long a `uci:` engine is told to think about each move
    #[arg(long, value_name = "TIME", default_value = "100ms", value_parser = time)]
    move_time: Duration,

    /// A program forfeits if it takes longer than this to start or to answer, beyond any --move-time
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = time)]
    timeout: Duration,
}

fn time(text: &str) -> Result<Duration, &'static str> {
    crate::ai::duration(text).ok_or("write a time from 1ms to 3600s, such as 200ms or 1.5s")
}

impl Entrant {
    /// Whether its games depend on how much of the processor it gets.
    pub fn reads_clock(&self) -> bool {
        matches!(self, Entrant::BuiltIn(Strategy::Timed(_)) | Entrant::Uci(_) | Entrant::Cmd(_))
    }

    /// Counts the files that its command names as read, so that no output replaces one.
    pub fn claim_files(&self) {
        if let Entrant::Uci(command) | Entrant::Cmd(command) = self {
            let paths = command.split_whitespace().map(|word| Path::new(word.trim_matches(['"', '\''])));
            paths.filter(|path| path.is_file()).for_each(|path| _ = crate::host::open(path));
        }
    }

    pub fn contestant(&self, rules: &Rules, knowledge: &Knowledge, clock: Clock) -> Box<dyn Contestant> {
        match self.clone() {
            Entrant::BuiltIn(strategy) => Box::new(Agent::knowing(rules, strategy, knowledge)),
            Entrant::Uci(command) => Box::new(Engine { command, clock, program: None, takes_side: false }),
            Entrant::Cmd(command) => Box::new(Bot { command, clock, program: None }),
        }
    }
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, command) = text.split_once(':').unwrap_or((text, ""));
        match kind.to_lowercase().as_str() {
            "uci" | "cmd" if command.trim().is_empty() => {
                Err(format!("`{kind}` needs a command, as in \"{kind}:python3 mine.py\""))
            }
            "uci" => Ok(Entrant::Uci(command.to_owned())),
            "cmd" => Ok(Entrant::Cmd(command.to_owned())),
            _ => text
                .parse()
                .map(Entrant::BuiltIn)
                .map_err(|why| format!("{why}. Here there are also uci:COMMAND and cmd:COMMAND")),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Entrant::BuiltIn(strategy) => strategy.fmt(f),
            Entrant::Uci(command) => write!(f, "uci:{command}"),
            Entrant::Cmd(command) => write!(f, "cmd:{command}"),
        }
    }
}

fn legal(game: &Game, answer: &str) -> Result<Move, String> {
    game.read_move(answer).map_err(|error| printable(&format!("it made an illegal move: {error}")))
}

/// It is started afresh for each game, so that no game depends on which were played before it.
struct Bot {
    command: String,
    clock: Clock,
    program: Option<Program>,
}

impl Contestant for Bot {
    fn begin(&mut self, _: Seat, stop: &Interrupt) -> Result<(), String> {
        self.program = None;
        self.program = Some(Program::start(&self.command, stop)?);
        Ok(())
    }

    fn choose(&mut self, record: &Record, game: &Game, _: Dice) -> Result<Move, String> {
        let program = self.program.as_mut().expect("it has begun");
        let state = Ply::new(game, record.moves.last().copied());
        program.say(&serde_json::to_string(&state).map_err(|error| error.to_string())?);
        program.hear(self.clock.timeout, |line| (!line.is_empty()).then(|| legal(game, line)))?
    }
}

/// It runs from game to game, and is started again after a forfeit.
struct Engine {
    command: String,
    clock: Clock,
    program: Option<Program>,
    /// Whether it has the option `EngineTurn`, by which Aalina knows whom a draw suits.
    takes_side: bool,
}

impl Engine {
    fn start(&mut self, stop: &Interrupt) -> Result<Program, String> {
        let mut program = Program::start(&self.command, stop)?;
        program.say("uci");
        program.hear(self.clock.timeout, |line| {
            self.takes_side |= line.starts_with("option name EngineTurn ");
            (line == "uciok").then_some(())
        })?;
        Ok(program)
    }
}

impl Contestant for Engine {
    fn begin(&mut self, seat: Seat, stop: &Interrupt) -> Result<(), String> {
        let mut program = self.program.take().map_or_else(|| self.start(stop), Ok)?;
        if self.takes_side {
            program.say(&format!("setoption name EngineTurn value {}", seat.word()));
        }
        program.say("ucinewgame\nisready");
        program.hear(self.clock.timeout, |line| (line == "readyok").then_some(()))?;
        self.program = Some(program);
        Ok(())
    }

    fn choose(&mut self, record: &Record, game: &Game, _: Dice) -> Result<Move, String> {
        let mut program = self.program.take().expect("it has begun");
        program.say(&position(record));
        program.say(&format!("go movetime {}", self.clock.move_time.as_millis()));
        let choice = program.hear(self.clock.move_time + self.clock.timeout, |line| {
            let mut words = line.split_whitespace();
            (words.next() == Some("bestmove")).then(|| legal(game, words.next().unwrap_or_default()))
        })??;
        self.program = Some(program);
        Ok(choice)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.program.iter().for_each(|program| program.say("quit"));
    }
}

fn position(record: &Record) -> String {
    let start = &record.start;
    let is_usual =
        start.rules().definition().first.is_some() && start.state() == start.rules().start().state();
    let from = if is_usual { "startpos".to_owned() } else { format!("fen {}", start.position()) };
    let names: Vec<_> = record.moves.iter().map(|&choice| start.name(choice)).collect();
    // Oware programs read moves only if they are run together.
    let moves = names.join(if names.iter().all(|name| name.len() == 1) { "" } else { " " });
    if moves.is_empty() { format!("position {from}") } else { format!("position {from} moves {moves}") }
}
