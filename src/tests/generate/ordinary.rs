//! Games made of the mechanics that real ones have, in new combinations.

use std::sync::LazyLock;

use super::Writer;
use crate::{
    Rules,
    rules::{Board, Shape},
};

static SHIPPED: LazyLock<[Rules; 9]> = LazyLock::new(|| {
    ["adi", "abapa", "kalah", "oware", "bechi", "hus", "selus", "dakon", "tsoro"]
        .map(|name| Rules::builtin(name).unwrap())
});

impl Writer {
    pub(super) fn shipped_game(&mut self) {
        let parent = self.random.pick(&*SHIPPED);
        let game = parent.definition();
        (self.board, self.rules) =
            (game.board.clone(), game.rules.iter().map(|rule| rule.name.clone()).collect());
        self.line(&format!("extends {}", game.name));
        self.line("replace relay limit [5|20|70] laps");
    }

    pub(super) fn library_game(&mut self) {
        self.rules.push("last".to_owned());
        if !self.maybe(50, "extends seated") {
            self.line("extends basic");
            self.line("relay limit 40 laps");
        }
        self.maybe(40, "path shared through own store");
        self.line(
            "use [capture_across|capture_beyond_a_gap|capture_beyond_gap_after_gap|capture from abapa]",
        );
        self.maybe(
            50,
            "use [scattered_start|swap|players_must_feed|lone_seeds_go_last|store_gives_another_move]",
        );
        self.maybe(50, "use relay_from_[occupied_houses|the_next_house], endless_relay_ends_the_move");
        self.line("use [no_move_loses|no_move_ends_the_game], barren_play_ends_the_game as last");
    }

    pub(super) fn ordinary_game(&mut self) {
        self.board();
        self.setup();
        let has_claims = self.random.chance(15);
        let has_rounds = self.random.chance(25);
        self.sowing(has_claims);
        self.legal_moves();
        self.captures(has_claims);
        self.choices();
        self.relays();
        self.endings(has_rounds);
    }

    fn board(&mut self) {
        let seats = if self.random.chance(16) { self.random.pick(&[1, 3, 3, 4, 5]) } else { 2 };
        let (rows, width) = match self.random.below(20) {
            0 => (1, 2 * (1 + self.random.below(6))),
            1 | 2 => (3, 2 * (1 + self.random.below(3))),
            3..=5 => (4, 2 + self.random.below(7)),
            6 => self.random.pick(&[
                (2, 1),
                (2, 16),
                (2, 33),
                (2, 60),
                (4, 12),
                (4, 24),
                (5, 4),
                (6, 5),
                (7, 2),
                (8, 15),
            ]),
            _ => (2, self.random.pick(&[2, 3, 4, 5, 6, 6, 6, 7, 8, 9])),
        };
        let (count, other) =
            (seats * width.min(4) + usize::from(self.random.chance(30)), 1 + self.random.below(7));
        let (board, words) = match self.random.below(if seats == 2 { 30 } else { 8 }) {
            0 => (Board::of_one_path(Shape::Ring, count, seats), format!("ring of {count}")),
            1 => (Board::of_one_path(Shape::Line, count, seats), format!("line of {count}")),
            2 => (Board::with_end_houses(other), format!("2 rows of {other} with end houses")),
            3 => (Board::of_uneven_rows([width, other]), format!("rows of $width and {other}")),
            _ => (
                Board::of_rows(rows, width),
                format!("{rows} row{} of $width", if rows == 1 { "" } else { "s" }),
            ),
        };
        self.board = board.seated(seats);
        self.maybe(if seats == 2 { 0 } else { 100 }, &format!("players {seats}"));
        self.line(&format!("option width = {width}"));
        self.line(&format!("board {words}"));
        if self.board.cells[0].side.is_none() {
            for house in self.board.houses().take(12) {
                self.line(&format!(
                    "player {} owns house {}",
                    1 + house.index() % seats,
                    self.board.name(house)
                ));
            }
        }
        self.maybe(3, "[<seat>|nobody] owns house <house>");
        self.maybe(3, "house <house> faces house <house>");
    }

    fn setup(&mut self) {
        let rows = self.board.rows;
        self.line("option seeds = [1|2|2|3|3|4|4|4|5|6|9]");
        if self.random.chance(12) {
            self.line(if self.board.is_two_sided() {
                "start with <row>[| / <row>]"
            } else {
                "start with <row>"
            });
        } else {
            self.line("start with $seeds seeds in each house");
        }
        self.maybe(
            8,
            "start with [0|1|7] seeds in [houses in position 2|<seat>'s houses in position 3|house <house>]",
        );
        self.maybe(
            6,
            "start with [62|100|127|200|254|255|300] seeds in [house <house>|houses in position 1]",
        );
        self.maybe(4, "start with [1|5] seeds in [each|<seat>'s] store");
        self.maybe(15, "first move by [lot|<seat>]");
        let has_path = self.maybe(
            30,
            "path [shared|shared|shared|private] through [own store|own store|both stores|opposing store]\
             [|| on the left| on the right]",
        );
        if !has_path && rows > 3 {
            self.line("path [private|private|shared]");
        } else if !has_path {
            self.maybe(6, "path [private|<stops>|for <seat> <stops>]");
        }
    }

    fn sowing(&mut self, has_claims: bool) {
        let unclaimed = if has_claims { " unclaimed" } else { "" };
        let has_mark =
            self.maybe(12, "mark fresh lasts [until the next move|until the next move|a turn|a round]");
        let unmarked = if has_mark { " not marked fresh" } else { "" };
        self.line(&format!(
            "play from [own|own|own|own|own|own|any]{unclaimed} houses[|||| holding 2 or more]{unmarked}"
        ));
        if has_mark {
            self.rule(100, "a seed makes [1|3] in an opposing house and the seeds lifted are 1 { mark the house as fresh }");
        }
        self.maybe(
            12,
            "sow [clockwise|clockwise|either way] if \
             [the house is in position 1 to $width / 2|the house holds an odd number|mover is <seat>]",
        );
        self.line(
            "sow [counterclockwise|counterclockwise|counterclockwise|counterclockwise|clockwise|either way]",
        );
        self.maybe(
            35,
            "skip [the origin|the origin|the origin|the base|opposing houses holding 2|<opponent>'s store]",
        );
        self.maybe(10, "leave 1 seed[| if the house holds 2 or more]");
        if has_claims {
            self.maybe(60, "score mover's store + the seeds in houses claimed by mover");
        }
    }

    fn legal_moves(&mut self) {
        self.rule(
            25,
            "choosing a move and opposing houses are empty \
             { [require|require|prefer] after the [move|first lap] an opposing house is occupied }",
        );
        self.rule(10, "choosing a move { prefer the house [holds 2 or more|does not hold 2|is not facing a house holding 1] }");
        self.rule(
            4,
            "choosing a move and the move number is 1 { prefer the house is the last 2 of own houses }",
        );
    }

    fn captures(&mut self, has_claims: bool) {
        self.rule(4, "a move begins { mover captures houses facing own houses holding 1 }");
        self.rule(22, "a [passing |passing |]seed makes [4|$seeds|3][|| in an opposing house] { [owner|owner|mover] captures the house }");
        self.rule(40, "the last seed lands in [mover's store|mover's store|mover's store|an own empty house] { move again }");
        if has_claims {
            self.rule(50, "a seed lands in a claimed house { claimant captures the house }");
            self.rule(50, "the last seed lands in a claimed house { [end the move|mover captures 2 seeds from the house] }");
            self.rule(
                100,
                "the last seed makes [3|4] in an unclaimed[| opposing] house { mover claims the house }",
            );
        }
        for _ in 0..1 + self.random.below(2) {
            let capture = self.random.pick(CAPTURES);
            self.rule(100, capture);
        }
        self.rule(5, "a capture is made { move again }");
        self.rule(
            5,
            "the move ends and the seeds captured are 1 or more \
             { mover [chooses|may choose] an occupied opposing house, then mover captures the chosen house }",
        );
    }

    /// Moves that are not made from a house, and answers that are not houses.
    fn choices(&mut self) {
        if self.maybe(6, "start with [2|5] seeds in [each|each|<seat>'s] reserve") {
            self.line(
                "move enter if mover's reserve is 1 or more { move [1 seed|the seeds] from mover's reserve to \
                 [the hand|the hand, then sow on after the last of own houses|own houses|\
                 the hand, then <chooses> own houses and a direction, then sow on starting in the chosen house] }",
            );
        }
        if self.board.is_two_sided() {
            self.maybe(4, "move swap if the move number is [2|a multiple of 5] { turn the board round }");
        }
        let many = self.board.seats.len() > 2;
        self.rule(
            if many { 70 } else { 2 },
            "[the move ends and the seeds captured are 1 or more|the last seed makes 1|a seed makes 6|\
             the move number is a multiple of 7] { [mover|<opponent>|trailer] loses }",
        );
        let choice = self.random.pick(CHOICES);
        self.rule(18, choice);
    }

    fn relays(&mut self) {
        if !self.rule(
            45,
            "the last seed makes 2 or more { [|||||||||mover chooses a direction, then ]relay from the house[||||||, then turn round] }",
        ) { self.rule(12, "the last seed lands and the next house is occupied { relay from the next house }"); }
        self.line("relay limit [3|10|40|40|100|300] laps");
        self.rule(97, "a relay is endless { end the move }");
    }

    fn endings(&mut self, has_rounds: bool) {
        let end = if has_rounds { "end the round" } else { "end the game" };
        self.rule(35, &format!("either player's score is more than half the seeds {{ {end} }}"));
        self.rule(12, &format!("[either player's|own] houses are empty {{ [{end}|{end}|mover loses] }}"));
        self.rule(
            15,
            &format!(
                "[a capture is made|the move ends] and the seeds in play are $seeds or fewer \
                 {{ [capturer|mover|starter] captures the seeds in play, then {end} }}"
            ),
        );
        if self.rule(40, "there is no move { pass }") {
            self.rule(97, &format!("nobody can move {{ {end} }}"));
        } else {
            self.rule(100, &format!("there is no move {{ [{end}|{end}|<opponent> captures the seeds in play, then {end}|mover loses] }}"));
        }
        self.rule(30, &format!("a position comes up [2|3] times {{ {end} }}"));
        self.rule(100, &format!("[the moves since a capture are [20|60|200] or more|the move number is more than [80|300]] {{ {end} }}"));
        self.rule(
            65,
            &format!(
                "the {} ends {{ [each player captures their houses|each player captures their houses|\
                 last mover captures the seeds in play|share the seeds in play in groups of $seeds, the rest to capturer] }}",
                if has_rounds { "round" } else { "game" }
            ),
        );
        if has_rounds {
            self.rule(100, "the round ends and (either player's store is fewer than $seeds or the round number is [2|3|5]) { end the game }");
            self.maybe(80, "skip closed houses");
            let layout = self.random.pick(NEXT_ROUNDS);
            self.rule(100, &format!("setting up the next round {{\n  {layout}\n  [the player after starter|last mover] starts[|, then winner starts]\n}}"));
        }
    }
}

const CAPTURES: &[&str] = &[
    "the last seed makes [4|$seeds|2 or 4|an even number][| in an opposing house] { mover captures the house }",
    "the last seed makes 2 or 3 in an opposing house \
     { mover captures the chain back through opposing houses holding 2 or 3[| unless afterwards opposing houses are empty] }",
    "the last seed makes 2, 4 or 6 { mover captures the chain [back|on] through houses holding 2, 4 or 6 }",
    "the last seed makes 1 in an own house[| and the facing house is occupied] { mover captures [the house and |]the facing house }",
    "the last seed makes 1 in an inner house and the facing house is occupied \
     { mover captures opposing houses in line with the house }",
    "the last seed makes 2 or more in an inner house and every opposing house in line with the house is occupied \
     { [mover captures opposing houses in line with the house|take opposing houses in line with the house in hand[|, then sow on after the base]] }",
    "the last seed lands and the next house is empty { mover captures the house after the next house }",
    "the last seed makes [3|4] and the move number is more than 2 { mover captures the house, then relay from the next house }",
];

const CHOICES: &[&str] = &[
    "a move begins { <chooses> a number from 1 to the seeds in the house, \
     then take the chosen number seeds from the house in hand, then sow on after the house }",
    "a passing seed lands in house <house> { <chooses> own houses, then sow on [after|starting in] the chosen house }",
    "a passing seed makes [2|3] { sow on [after|starting in] the facing house }",
    "the last seed makes 3 {\n  <chooses> between keep and risk\n  mover scores 2 points if the answer is keep\n  \
     <chooses> a player if the answer is risk, then the chosen player captures the house\n}",
    "[the game|a round] begins { <chooses> 2 of occupied houses, then move 1 seed from the chosen house to own houses }",
    "the move ends { each player may choose their houses holding 1, then that player captures the chosen house }",
    "the move ends { mover captures opposing houses holding 1 reached [|clockwise ]from own occupied houses }",
    "choosing a move { prefer the house reached from the house is occupied }",
];

const NEXT_ROUNDS: &[&str] = &[
    "reset the board",
    "each player refills their houses from the [left|right] with $seeds seeds each\n  close empty houses",
    "each player buys any house until they own their store / $seeds\n  reset the board",
    "each player owns houses on their side\n  \
     winner owns a run of winner's store / $seeds houses from winner's left\n  reset the board",
];
