//! The grammar's houses, numbers, players and conditions, each with what it needs of its surroundings.

use super::Writer;

const ANY: u16 = 0;
/// There is room for more phrases inside this one.
const DEEP: u16 = 1;
pub const MOVE: u16 = 1 << 1;
pub const HOUSE: u16 = 1 << 2;
pub const CHOSEN: u16 = 1 << 3;
pub const EACH: u16 = 1 << 4;
pub const SCORE: u16 = 1 << 5;
pub const AHEAD: u16 = 1 << 6;
pub const BACK: u16 = 1 << 7;
pub const HAS_MOVE: u16 = 1 << 8;
const IT: u16 = 1 << 9;
/// Not inside a `where` already.
pub const WHERE: u16 = 1 << 10;

const DEEPEST: usize = 4;

type Phrases = &'static [(u16, &'static str)];

const HOUSE_PHRASES: Phrases = &[
    (HOUSE, "the house"),
    (HOUSE, "the [house|next house|previous house|facing house]"),
    (MOVE, "the [origin|base]"),
    (CHOSEN, "the chosen house"),
    (IT, "it"),
    (IT, "it"),
    (ANY, "(house <name>)"),
    (DEEP, "the [first|last] of <houses>"),
    (DEEP, "(the house <relation> <house>)"),
];

const HOUSES: Phrases = &[
    (ANY, "[own|opposing] houses"),
    (ANY, "([a|an|any|the] <adjective>[| <adjective>] house)"),
    (ANY, "<house>"),
    (HOUSE, "the house"),
    (ANY, "(houses <name>..<name>[|, <name>])"),
    (DEEP, "([|<adjective> ]houses <qualifier>[|| <qualifier>])"),
    (DEEP, "[|<adjective> ]houses <qualifier>"),
    (DEEP | HOUSE, "the chain [on|back] through <houses>"),
    (DEEP, "the chain [on|back] from <house> through <houses>"),
    (DEEP, "the [first|last] [2|3|(<number>)] of <houses>"),
    (DEEP, "a run of [3|(<number>)] houses from <whose> [left|right]"),
    (DEEP, "(<houses> and <houses>)"),
];

const ADJECTIVES: Phrases = &[
    (ANY, "[own|opposing]"),
    (ANY, "[empty|occupied|occupied]"),
    (ANY, "[open|closed|claimed|unclaimed]"),
    (ANY, "[inner|outer|middle|<whose>]"),
    (MOVE, "[sown|occupied]"),
];

const QUALIFIERS: Phrases = &[
    (ANY, "[||not ]holding <counts>"),
    (ANY, "[|not ][[claimed|owned] by <player>|on <whose> side]"),
    (ANY, "[|not ]marked [red|blue]"),
    (ANY, "[|not ]in position <counts>"),
    (DEEP, "[||not ][<relation>|<relation>|in line with|except] <houses>"),
    (DEEP | WHERE, "where (<of it>)"),
];

const COUNTS: Phrases = &[
    (ANY, "[0|1|2|3|4|$seeds|2 or 3|1, 3 or 5|2 or 70|2 to 4|3 to 100][|| seeds]"),
    (ANY, "[[1|2|3|64|65] or [more|more|fewer]|[more|fewer] than [1|2|5|63|255]]"),
    (ANY, "[even|odd|an even number|an odd number|a multiple of [3|4|128]]"),
    (DEEP, "[(<number>)[| or 2| to 9| or more| or fewer]|[more than|fewer than|a multiple of] (<number>)]"),
];

const NUMBERS: Phrases = &[
    (ANY, "[0|1|1|2|2|3|5|$seeds|$width|1000000|(0 - 2)]"),
    (ANY, "[half the seeds|all the seeds|the seeds in play]"),
    (ANY, "the [move number|round number|moves since a capture]"),
    (ANY, "[<whose> store|<whose> store|<whose> rounds won|<counter>]"),
    (SCORE, "<whose> score"),
    (MOVE, "the [seeds [lifted|sown|captured|in hand]|lap number]"),
    (DEEP, "(the [seeds in <houses>|number of <houses>|position of <house>])"),
    (DEEP, "<number> [[+|-|*] <number>|[/|mod] [2|3|mover's store]]"),
    (DEEP, "(the [smaller|larger] of <number> and <number>)"),
];

const PLAYERS: Phrases = &[
    (ANY, "[|the ]mover"),
    (ANY, "[mover|opponent]"),
    (ANY, "[south|north|south|north|nobody]"),
    (ANY, "[last mover|capturer|starter|winner|loser][|||'s opponent]"),
    (HOUSE, "[owner|owner|claimant]"),
    (IT, "[owner|claimant]"),
    (SCORE, "[leader|trailer|mover]"),
    (EACH, "[each player|either player|them|opponent]"),
];

const WHOSE: Phrases =
    &[(ANY, "[mover|opponent]'s"), (ANY, "<player>'s"), (ANY, "<player>'s"), (EACH, "their")];

const TESTS: Phrases = &[
    (ANY, "<number> [is|are|is not] <counts>"),
    (ANY, "<house> [holds <counts>|does not hold <counts>|is[| not] <property>]"),
    (ANY, "[|no |every |each ](<houses>) [holds <counts>|is <property>]"),
    (ANY, "(<houses>) are [<adjective>|holding <counts>|(<houses>)]"),
    (ANY, "[<player> is[| not] <player>|[|not ]$flag]"),
    (HOUSE, "the house [holds <counts>|is <property>]"),
    (MOVE, "[sowing is [clockwise|counterclockwise]|the seed is in <whose> store]"),
    (HAS_MOVE, "[mover|opponent|<player>] has [a|no] move"),
    (AHEAD, "after the [move|first lap][|,] (<ahead>)"),
    (AHEAD, "after the [move|first lap] (<ahead>)"),
    (BACK | DEEP, "before the move (<back>)"),
    (DEEP, "[not (<test>)|(<test> [and|or] <test>)]"),
];

impl Writer {
    pub(super) fn phrase(&mut self, name: &str) -> String {
        match name {
            "name" => self.house_name(),
            "stops" => self.stops(),
            "counter" => self.expand("[counter pot|<whose> counter tally]"),
            "relation" => self.expand("[after|before|facing|facing|behind|in front of|matching]"),
            "property" => self.expand("[<adjective>|<adjective>|<qualifier>|(<houses>)]"),
            "place" => self.expand("[<houses>|<house>|<whose> store]"),
            "portion" => self.expand("[||[1 seed|2 seeds|(<number>) seeds] from ]"),
            "condition" => self.expand("<test>[||| and <test>| or <test>]"),
            "of it" => self.within(self.scope & !(AHEAD | HAS_MOVE | WHERE) | IT, "<test>"),
            "ahead" => self.within(MOVE | HOUSE | EACH | SCORE | BACK | HAS_MOVE | WHERE, "<test>"),
            "back" => self.within(MOVE | EACH | SCORE | WHERE, "<test>"),
            "house" => self.one_of(HOUSE_PHRASES),
            "houses" => self.one_of(HOUSES),
            "adjective" => self.one_of(ADJECTIVES),
            "qualifier" => self.one_of(QUALIFIERS),
            "counts" => self.one_of(COUNTS),
            "number" => self.one_of(NUMBERS),
            "player" => self.one_of(PLAYERS),
            "whose" => self.one_of(WHOSE),
            "test" => self.one_of(TESTS),
            _ => panic!("no phrase is called {name}"),
        }
    }

    pub(super) fn within(&mut self, scope: u16, template: &str) -> String {
        let outer = std::mem::replace(&mut self.scope, scope);
        let text = self.expand(template);
        self.scope = outer;
        text
    }

    fn one_of(&mut self, phrases: Phrases) -> String {
        let scope = self.scope | if self.random.below(DEEPEST) >= self.depth { DEEP } else { ANY };
        let fitting: Vec<_> = phrases.iter().filter(|(needs, _)| needs & !scope == 0).collect();
        let (_, template) = self.random.pick(&fitting);
        self.depth += 1;
        let text = self.expand(template);
        self.depth -= 1;
        text
    }
}
