//! A position as SVG. It is styled by attributes alone, so that it looks the same in any program.

use super::{
    heading,
    heap::Heap,
    layout::{HOUSE_RADIUS, Layout, STORE, Shape},
    text,
};
use crate::{
    engine::{State, plan::plane},
    game::{Outcome, Rules},
    render::{drawing::Grid, english},
    rules::{Definition, House, Seat},
};

/// South's and North's, which differ in lightness as well as hue. Their labels differ in shape too.
const COLOURS: [&str; 2] = ["#0b5394", "#b8400a"];
const PAPER: &str = "#fffaf0";
const BOARD: &str = "#e6c48f";
const HOLLOW: &str = "#6b4220";
const INK: &str = "#2a1708";
const FONT: &str = "Verdana, DejaVu Sans, sans-serif";
/// From the middle of a house to the middle of its label.
const LABEL: i32 = HOUSE_RADIUS + 13;
const CAPTION_LINE: i32 = 32;

/// Any position, with a caption that says who is to move and what the signs mean.
pub fn svg(rules: &Rules, state: &State) -> String {
    let drawing = Drawing::new(rules, Shape::Wide);
    let (width, height) = drawing.layout.size();
    let title = heading(rules);
    let lines = [format!("{title}. {}", status(rules, state)), key(rules.definition(), state).join(" ")];
    let letters = (width / 12) as usize;
    let lines: Vec<_> =
        lines.iter().filter(|line| !line.is_empty()).flat_map(|line| textwrap::wrap(line, letters)).collect();
    let line = |(nth, line): (i32, &std::borrow::Cow<str>)| {
        format!(r#"<text x="{}" y="{}">{}</text>"#, width / 2, height + nth * CAPTION_LINE, text(line))
    };
    let caption: String = (1..).zip(&lines).map(line).collect();
    let height = height + lines.len() as i32 * CAPTION_LINE + 16;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{}</title>
<desc>{}</desc>
<rect width="{width}" height="{height}" rx="40" fill="{PAPER}"/>
{}<g font-family="{FONT}" font-size="19" text-anchor="middle" fill="{INK}">{caption}</g>
</svg>
"##,
        text(&title),
        text(&[in_words(rules.definition(), state).join(" "), status(rules, state)].join(" ")),
        drawing.position(state),
    )
}

/// Who is to move, or how the game ended.
pub fn status(rules: &Rules, state: &State) -> String {
    let verb = if rules.engine().question(state).is_some() { "choose" } else { "move" };
    match state.outcome() {
        Some(outcome) => {
            let scores = english::scores(rules.definition(), state);
            [Outcome::new(rules, outcome).to_string()].into_iter().chain(scores).collect::<Vec<_>>().join(" ")
        }
        None if rules.definition().has_rounds() => {
            format!("Round {}: {} to {verb}.", state.round, state.legal.by)
        }
        None => format!("{} to {verb}.", state.legal.by),
    }
}

/// The position for someone who cannot see it: a sentence for each side, and one for the stores.
pub fn in_words(game: &Definition, state: &State) -> Vec<String> {
    let board = &game.board;
    let marks = |house: House| {
        let marks = game.marks.iter().zip(&state.planes[plane::FIRST_MARK..]);
        marks
            .filter(|(_, marked)| marked.has(house.0))
            .map(|(mark, _)| mark.name.as_str())
            .collect::<Vec<_>>()
    };
    let house = |house: House| {
        let look = Look::of(state, house);
        let notes = [
            (Some(look.owner) != board.cell(house).side).then(|| format!(" owned by {}", look.owner)),
            look.claimant.map(|player| format!(" claimed by {player}")),
            look.is_closed.then(|| " closed".to_owned()),
            look.is_marked.then(|| format!(" marked as {}", marks(house).join(" and "))),
        ];
        format!(
            "{} {}{}",
            board.name(house),
            state.count(house.0),
            notes.into_iter().flatten().collect::<String>()
        )
    };
    let side = |player: Seat| {
        let houses: Vec<_> =
            board.houses().filter(|&house| board.cell(house).side == Some(player)).map(house).collect();
        format!("{player}'s side: {}.", houses.join(", "))
    };
    let [south, north] = [0, 1].map(|store| state.seeds[board.count() + store]);
    vec![side(Seat::South), side(Seat::North), format!("Stores: South {south}, North {north}.")]
}

/// What the signs in this position mean.
fn key(game: &Definition, state: &State) -> Vec<String> {
    let has = |test: &dyn Fn(House, Look) -> bool| {
        game.board.houses().any(|house| test(house, Look::of(state, house)))
    };
    let signs = [
        has(&|house, look| Some(look.owner) != game.board.cell(house).side),
        has(&|_, look| look.claimant.is_some()),
        has(&|_, look| look.is_closed),
        has(&|_, look| look.is_marked),
    ];
    explain_signs(game, signs)
}

/// A sentence for each sign that is in use: of owners, claims, closed houses and marks.
pub(super) fn explain_signs(game: &Definition, in_use: [bool; 4]) -> Vec<String> {
    let marks: Vec<_> = game.marks.iter().map(|mark| mark.name.as_str()).collect();
    let signs = [
        "South owns the houses with round blue labels, North those with square red ones.".to_owned(),
        "A flag shows who has claimed a house.".to_owned(),
        "A crossed house is closed.".to_owned(),
        format!("A diamond marks a house as {}.", marks.join(" or ")),
    ];
    in_use.into_iter().zip(signs).filter_map(|(is_used, words)| is_used.then_some(words)).collect()
}

/// All that shows of a house, but for its seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    pub owner: Seat,
    pub claimant: Option<Seat>,
    pub is_closed: bool,
    pub is_marked: bool,
}

impl Look {
    pub fn of(state: &State, House(house): House) -> Self {
        Self {
            owner: state.owner(house).unwrap_or_default(),
            claimant: state.claimant(house),
            is_closed: state.is_closed(house),
            is_marked: state.planes[plane::FIRST_MARK..].iter().any(|marked| marked.has(house)),
        }
    }

    /// What lies over a house's seeds: its rim, its signs, and the tag behind its name.
    pub(super) fn markup(self, outwards: i32) -> String {
        let colour = COLOURS[self.owner.index()];
        let mut markup =
            format!(r#"<circle r="{HOUSE_RADIUS}" fill="none" stroke="{colour}" stroke-width="4"/>"#);
        markup += &tag(self.owner, (0, outwards * LABEL), 102, PAPER);
        markup += &tag(self.owner, (-27, outwards * LABEL), 48, colour);
        if self.is_closed {
            markup += r##"<path d="M-32-32 32 32M32-32-32 32" stroke="#c9a46a" stroke-width="9" stroke-linecap="round"/>"##;
        }
        if self.is_marked {
            markup += &format!(
                r##"<path d="M-39-45l13 13-13 13-13-13z" fill="#ffd84a" stroke="{INK}" stroke-width="2"/>"##
            );
        }
        if let Some(player) = self.claimant {
            markup += &format!(
                r##"<path d="M22-8V-47h33l-7 13 7 13H22" fill="{}" stroke="#fff" stroke-width="2.5" stroke-linejoin="round"/><text x="36" y="-27" font-size="19" fill="#fff">{}</text>"##,
                COLOURS[player.index()],
                player.letter()
            );
        }
        markup
    }
}

fn tag(player: Seat, (x, y): (i32, i32), width: i32, colour: &str) -> String {
    let corner = [15, 2][player.index()];
    format!(
        r#"<rect x="{}" y="{}" width="{width}" height="30" rx="{corner}" fill="{colour}"/>"#,
        x - width / 2,
        y - 15
    )
}

/// A board to draw positions on. Each house and store is a group of class `place`, in slot order.
pub(super) struct Drawing<'a> {
    game: &'a Definition,
    pub layout: Layout,
    has_seeds: bool,
}

impl<'a> Drawing<'a> {
    pub fn new(rules: &'a Rules, shape: Shape) -> Self {
        let game = rules.definition();
        Self { game, layout: Layout { grid: Grid::new(game), shape }, has_seeds: true }
    }

    /// Only the counts are shown, so that real seeds can be put in.
    pub fn without_seeds(self) -> Self {
        Self { has_seeds: false, ..self }
    }

    fn heap(&self, seeds: u16, is_store: bool) -> String {
        Heap::new(if self.has_seeds { seeds } else { 0 }, is_store).markup()
    }

    /// As an element of a page.
    pub fn element(&self, class: &str, label: &str, content: &str) -> String {
        let (width, height) = self.layout.size();
        format!(
            r#"<svg class="{class}" viewBox="0 0 {width} {height}" role="img" aria-label="{}">{content}</svg>"#,
            text(label)
        )
    }

    pub fn position(&self, state: &State) -> String {
        let (width, height) = self.layout.size();
        let houses = self.game.board.houses().map(|house| self.house(state, house));
        let stores = Seat::BOTH.map(|player| self.store(state, player));
        format!(
            r##"<g font-family="{FONT}" font-weight="bold" text-anchor="middle" fill="{INK}">
<rect class="wood" x="2" y="2" width="{}" height="{}" rx="38" fill="{}" stroke="#8a5a2b" stroke-width="4"/>
{}</g>
"##,
            width - 4,
            height - 4,
            BOARD,
            houses.chain(stores).collect::<String>()
        )
    }

    fn house(&self, state: &State, house: House) -> String {
        let ((x, y), outwards) = (self.layout.house(house), self.layout.outwards(house));
        let (name, seeds) = (self.game.board.name(house), state.count(house.0));
        let count_size = match state.total {
            0..100 => 27,
            100..1000 => 24,
            _ => 15,
        };
        format!(
            r##"<g class="place" transform="translate({x} {y})"><circle class="hollow" r="{HOUSE_RADIUS}" fill="{}"/><g class="heap">{}</g><g class="look">{}</g><text x="-27" y="{}" font-size="{}" fill="#fff">{name}</text><text class="count" x="23" y="{}" font-size="{count_size}">{seeds}</text></g>
"##,
            HOLLOW,
            self.heap(seeds, false),
            Look::of(state, house).markup(outwards),
            outwards * LABEL + 7,
            if name.len() > 2 { 18 } else { 22 },
            outwards * LABEL + count_size / 3 + 1,
        )
    }

    fn store(&self, state: &State, player: Seat) -> String {
        let ((x, y), (breadth, length)) = (self.layout.store(player), STORE);
        let seeds = state.seeds[self.game.board.count() + player.index()];
        let near = [1, -1][player.index()];
        let (turn, name, count) = match self.layout.shape {
            Shape::Wide => (0, (0, near * (length + 21)), (0, -near * (length + 21))),
            Shape::Tall => (90, (-length - 58, 0), (length + 58, 0)),
        };
        format!(
            r##"<g class="place" transform="translate({x} {y})"><g transform="rotate({turn})"><rect class="hollow" x="-{breadth}" y="-{length}" width="{}" height="{}" rx="34" fill="{}" stroke="{}" stroke-width="4"/><g class="heap">{}</g></g>{}<text x="{}" y="{}" font-size="21" fill="#fff">{player}</text><text class="count" x="{}" y="{}" font-size="{}">{seeds}</text></g>
"##,
            2 * breadth,
            2 * length,
            HOLLOW,
            COLOURS[player.index()],
            self.heap(seeds, true),
            tag(player, name, 92, COLOURS[player.index()]),
            name.0,
            name.1 + 7,
            count.0,
            count.1 + 12,
            if state.total < 1000 { 34 } else { 27 },
        )
    }
}
