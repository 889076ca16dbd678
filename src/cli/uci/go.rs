//! The arguments of `go`, and how much of the clock a move may take.

use std::time::Duration;

use crate::{Seat, ai::MOST_DEPTH, diagnostic::source::printable};

/// Milliseconds for a `go` that sets no limit.
const USUAL_TIME: u64 = 1000;
/// Milliseconds kept back for the answer to reach the clock.
const OVERHEAD: u64 = 30;
/// The moves that a clock is shared among, where `movestogo` does not say.
const MOVES_AHEAD: u64 = 30;

#[derive(Clone, Copy, Debug, Default)]
pub struct Go {
    depth: Option<u64>,
    pub nodes: Option<u64>,
    move_time: Option<u64>,
    clocks: [Option<u64>; 2],
    increments: [Option<u64>; 2],
    moves_to_go: Option<u64>,
    pub is_infinite: bool,
    pub is_pondering: bool,
}

impl Go {
    /// What can be read, and complaints about the rest: a client that has sent `go` needs an answer whatever happens.
    pub fn read(words: &[&str]) -> (Self, Vec<String>) {
        let (mut go, mut complaints, mut words) = (Self::default(), Vec::new(), words.iter().peekable());
        while let Some(&word) = words.next() {
            let value = words.next_if(|next| !next.starts_with(char::is_alphabetic));
            // A clock that has run out is sent as a negative number.
            let number = value
                .and_then(|value| value.parse::<i128>().ok())
                .map(|it| it.clamp(0, u32::MAX.into()) as u64);
            match (word, go.field(word)) {
                ("infinite", _) => go.is_infinite = true,
                ("ponder", _) => go.is_pondering = true,
                (_, Some(field)) if number.is_some() => *field = number,
                (_, Some(_)) => complaints.push(format!("`go {word}` needs a whole number, and is ignored")),
                (_, None) => complaints.push(format!("`go` has no `{}`, so it is ignored", printable(word))),
            }
        }
        (go, complaints)
    }

    fn field(&mut self, name: &str) -> Option<&mut Option<u64>> {
        Some(match name {
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "movetime" => &mut self.move_time,
            "wtime" => &mut self.clocks[0],
            "btime" => &mut self.clocks[1],
            "winc" => &mut self.increments[0],
            "binc" => &mut self.increments[1],
            "movestogo" => &mut self.moves_to_go,
            _ => return None,
        })
    }

    pub fn depth(&self) -> Option<u32> {
        self.depth.map(|depth| depth.clamp(1, MOST_DEPTH.into()) as u32)
    }

    /// How long `player` may think, from now or from `ponderhit`. `None` if time is not what ends the search.
    pub fn time(&self, player: Seat, has_choice: bool) -> Option<Duration> {
        let share = self.clocks[player.index()].map(|left| {
            let (left, increment) =
                (left.saturating_sub(OVERHEAD), self.increments[player.index()].unwrap_or(0));
            let moves = self.moves_to_go.filter(|&moves| moves > 0).unwrap_or(MOVES_AHEAD);
            if has_choice { (left / moves + increment * 3 / 4).min(left * 3 / 4) } else { 0 }
        });
        let usual = self.depth.or(self.nodes).is_none().then_some(USUAL_TIME);
        let time = self.move_time.into_iter().chain(share).min().or(usual);
        time.filter(|_| !self.is_infinite).map(Duration::from_millis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(line: &str, player: Seat) -> Option<u128> {
        let (go, complaints) = Go::read(&line.split_whitespace().collect::<Vec<_>>());
        assert!(complaints.is_empty(), "{complaints:?}");
        go.time(player, true).map(|time| time.as_millis())
    }

    #[test]
    fn each_player_has_a_share_of_their_own_clock() {
        assert_eq!(millis("wtime 30030 btime 3030 binc 100", Seat::South), Some(1000));
        assert_eq!(millis("wtime 30030 btime 3030 binc 100", Seat::North), Some(175));
        assert_eq!(millis("wtime 1030 movestogo 4", Seat::South), Some(250));
    }

    #[test]
    fn the_clock_is_never_used_up() {
        assert_eq!(millis("wtime 1030 movestogo 1", Seat::South), Some(750));
        assert_eq!(millis("wtime 130 winc 5000 movetime 900", Seat::South), Some(75));
        assert_eq!(millis("wtime -20", Seat::South), Some(0));
    }

    #[test]
    fn only_a_search_with_no_limit_gets_the_usual_time() {
        assert_eq!(millis("", Seat::South), Some(1000));
        assert_eq!(millis("depth 3", Seat::South), None);
        assert_eq!(millis("infinite movetime 5", Seat::South), None);
    }
}
