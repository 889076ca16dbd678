//! Games in which any setting, moment and action meets any other.

use sowlang::{Rules, rules::Moment};

use super::{Writer, phrases::*};

const DECLARATIONS: &str = "option flag = [true|false]
mark red lasts [a move|until the next move|a turn|a round|the game]
mark blue lasts [a move|a round|the game]
counter pot lasts [a move|until the next move|a turn|a round|the game]
counter tally for each player lasts [a turn|a round|the game]";

const MOMENTS: &[(Moment, &str)] = &[
    (Moment::Choosing, "choosing a move"),
    (Moment::MoveBegins, "[a|the] move begins"),
    (Moment::LapBegins, "a lap begins"),
    (Moment::Seed, "a [|passing ]seed [lands|makes <counts>][| in <houses>]"),
    (Moment::Seed, "a [|passing ]seed [lands in <whose> store|makes [2|3|4]]"),
    (Moment::LastSeed, "the last seed [lands|makes <counts>][| in <houses>]"),
    (Moment::LastSeed, "the last seed [lands in <whose> store|makes [1|2|2 or more]]"),
    (Moment::Capture, "a capture is made"),
    (Moment::Endless, "a relay is endless"),
    (Moment::MoveEnds, "the move ends"),
    (Moment::BetweenMoves, "<test>"),
    (Moment::NobodyCanMove, "nobody can move"),
    (Moment::NoMove, "there is no move"),
    (Moment::Repetition, "a position comes up [2|3] times"),
    (Moment::RoundBegins, "a round begins"),
    (Moment::GameEnds, "the game ends"),
    // Those that need rounds come last.
    (Moment::RoundEnds, "the round ends"),
    (Moment::NextRound, "setting up the next round"),
];

const CHOICE: &str = "<player> [chooses|may choose] [<houses>|[2|3|(<number>)] of <houses>, then mover captures the chosen house|\
                      <houses> and a direction|a direction for <houses>]";

type Fits = fn(Moment) -> bool;

/// Each action, with the moments at which it may be used.
const ACTIONS: &[(Fits, &str)] = {
    use Moment::*;
    &[
        (|_| true, "<player> captures <portion><houses>[||| unless afterwards (<condition>)]"),
        (|_| true, "[mover|owner|claimant] captures [|the seeds in ]<houses>[|| and <houses>]"),
        (|_| true, "[<player> [claims|claims|owns]|unclaim|close|open] <houses>"),
        (|_| true, "[mark|mark|unmark] <houses> as [red|blue]"),
        (|_| true, "[set <counter> to <number>|add <number> to <counter>]"),
        (
            |_| true,
            "[move [the seeds|1 seed|(<number>) seeds] from <place> to <place>|discard <portion><house>]",
        ),
        (|_| true, "<player> refills <houses> from the [left|right] with [2|(<number>)] seeds each"),
        (
            |at| at >= MoveEnds,
            "[<player> captures the seeds in play|share the seeds in play[| in groups of <number>][|, the rest to <player>]]",
        ),
        (|at| at > Seed && at != BetweenMoves, "[<player> [wins|loses]|mover captures <houses>]"),
        (|at| !matches!(at, Capture | GameEnds), CHOICE),
        (
            |at| !matches!(at, Capture | GameEnds),
            "[<player> buys <houses> until they own <number>|close <house>]",
        ),
        (|at| at.is_in_move() && at != Capture, "mover [chooses|may choose] a direction"),
        (|at| at.is_in_move(), "[move again|move [the seeds|1 seed] from the hand to <place>]"),
        (|at| at < MoveEnds, "[turn [round|round|clockwise|counterclockwise]|end the move]"),
        (
            |at| matches!(at, MoveBegins | LapBegins | LastSeed),
            "[take <portion><houses> in hand|move 1 seed from <place> to the hand]",
        ),
        (|at| at == LastSeed, "relay from [the house|<house>]"),
        (|at| at == LastSeed, "[|relay from the house, then ]sow on [after|starting in] <house>"),
        (|at| matches!(at, NoMove | BetweenMoves), "pass"),
        (|at| at == NextRound, "[<player> starts|reset the board]"),
        (|at| at > BetweenMoves && at != GameEnds, "end the game"),
    ]
};

impl Writer {
    pub(super) fn wild_game(&mut self) {
        self.maybe(
            20,
            "game \"Wild\"\nalso called \"A\", \"B\"\norigin \"Here\"\nregion \"There\"\nsource \"Chance\"",
        );
        self.setup();
        self.line(DECLARATIONS);
        self.maybe(20, "mark [claimed|closed] lasts [a move|until the next move|a turn|the game]");
        self.wild_settings("");
        let has_rounds = self.random.chance(40);
        for _ in 0..2 + self.random.below(7) {
            self.wild_rule(has_rounds, "");
        }
        let end = if has_rounds { "end the round" } else { "end the game" };
        self.rule(60, "the last seed makes [2|3|4] { mover captures the house }");
        self.rule(40, "the last seed makes 2 or more { relay from the house }");
        self.rule(85, &format!("a relay is endless {{ [end the move|{end}] }}"));
        self.rule(85, &format!("there is no move {{ [pass|{end}|{end}] }}"));
        self.rule(100, &format!("the move number is more than [8|30|100] {{ {end} }}"));
        if has_rounds {
            self.rule(
                95,
                "setting up the next round { [|reset the board, then ][south|starter's opponent] starts }",
            );
            self.rule(100, "the round ends and the round number is [2|4] or more { end the game }");
        }
        self.maybe(10, EXAMPLE);
    }

    /// A shipped game with wild changes.
    pub(super) fn wild_child(&mut self) {
        let parent =
            Rules::builtin(self.random.pick(&["adi", "abapa", "kalah", "hus", "selus", "dakon", "tsoro"]));
        let parent = parent.unwrap();
        let game = parent.definition();
        self.board = game.board;
        self.line(&format!("extends {}\n{DECLARATIONS}", game.name));
        self.maybe(30, "set seeds = [2|3|5]");
        self.wild_settings("replace ");
        let names: Vec<_> = game.rules.iter().map(|rule| rule.name.as_str()).collect();
        for _ in 0..1 + self.random.below(3) {
            let placing = format!(" before {}", self.random.pick(&names));
            self.wild_rule(game.has_rounds(), &placing);
        }
        let name = self.random.pick(&names);
        self.maybe(40, &format!("[drop rule {name}|replace rule {name} when a lap begins {{ turn round }}]"));
        self.rule(100, "the move number is more than 200 { end the game }");
    }

    fn wild_settings(&mut self, replace: &str) {
        self.line(&format!("{replace}relay limit [1|2|5|20|40|70|150] laps"));
        self.scope = WHERE;
        self.maybe(25, &format!("{replace}score [|mover's store + ]<number>"));
        self.scope |= SCORE;
        self.line(&format!(
            "{replace}play from [own houses|own houses|any house|own houses and <houses>|<houses>]"
        ));
        self.scope |= MOVE | HOUSE;
        self.maybe(30, &format!("{replace}sow [clockwise|counterclockwise|either way] if <condition>"));
        self.line(&format!("{replace}sow [clockwise|counterclockwise|either way]"));
        for _ in 0..2 {
            self.maybe(25, "skip [<houses>|<house>|<whose> store][| if <condition>]");
        }
        self.maybe(20, "leave [1|2|(<number>)] seeds if <condition>");
    }

    fn wild_rule(&mut self, has_rounds: bool, placing: &str) {
        let (moment, words) = self.random.pick(&MOMENTS[..MOMENTS.len() - if has_rounds { 0 } else { 2 }]);
        self.scope = EACH
            | SCORE
            | WHERE
            | match moment {
                Moment::Choosing => MOVE | HOUSE | AHEAD,
                _ if moment.is_in_move() => MOVE | HOUSE | BACK | HAS_MOVE,
                _ => HAS_MOVE,
            };
        self.line(&format!(
            "rule r{}{placing} when {words}[|| and <condition>|\n    and <test>] {{",
            self.lines.len()
        ));
        for _ in 0..1 + self.random.below(2) {
            let steps: Vec<_> =
                (0..1 + self.random.below(2)).map(|_| self.step(moment, has_rounds)).collect();
            self.lines.push(format!("  {}", steps.join(", then ")));
        }
        self.lines.push("}".to_owned());
    }

    fn step(&mut self, moment: Moment, has_rounds: bool) -> String {
        let may_end_round =
            has_rounds && !matches!(moment, Moment::RoundEnds | Moment::NextRound | Moment::GameEnds);
        let fitting: Vec<_> =
            ACTIONS.iter().filter(|(fits, _)| fits(moment)).map(|(_, action)| *action).collect();
        let action = match moment {
            Moment::Choosing => "[require|prefer|prefer] <condition>",
            _ if may_end_round && self.random.chance(5) => "end the round",
            _ => self.random.pick(&fitting),
        };
        let step = self.expand(&format!("{action}[|| if <condition>]"));
        if action == CHOICE {
            self.scope |= CHOSEN;
        }
        step
    }
}

/// It need not pass.
const EXAMPLE: &str = "example \"anything\" {
  [play <name> <name>|from 1-2-3-4-0-0-S]
  expect [4 4 / 4 4|stores 0 0|legal <name>|position 1-1-0-0-N|round 1|south wins|north to move]
}";
