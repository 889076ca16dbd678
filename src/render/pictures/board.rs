//! A position as SVG. It is styled by attributes alone, so that it looks the same in any program.

use super::{
    captions::{heading, in_words, key, status, status_and_standing},
    heap::Heap,
    layout::{HOUSE_RADIUS, Layout, STORE, Shape},
};
use crate::{
    engine::State,
    game::Rules,
    limits,
    render::{
        html::escape,
        view::{HouseView, Look, View},
    },
    rules::Seat,
};

/// Each seat's colour and the radius of its labels' corners, so that hue alone need not tell two apart.
const STYLES: [(&str, i32); limits::SEATS] =
    [("#0b5394", 15), ("#b8400a", 2), ("#1e6b34", 8), ("#7b2d8e", 2), ("#1a1a1a", 15)];
const NOBODY: (&str, i32) = ("#6e6e6e", 8);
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
    let view = View::new(rules.definition(), state);
    let drawing = Drawing::new(&view, Shape::Wide);
    let (width, height) = drawing.layout.size();
    let (title, status) = (heading(rules), status(rules, state));
    let lines = [format!("{title}. {}", status_and_standing(rules, state)), key(view.game, view.signs())];
    let letters = (width / 12) as usize;
    let lines: Vec<_> =
        lines.iter().filter(|line| !line.is_empty()).flat_map(|line| textwrap::wrap(line, letters)).collect();
    let line = |(nth, line): (i32, &std::borrow::Cow<str>)| {
        format!(r#"<text x="{}" y="{}">{}</text>"#, width / 2, height + nth * CAPTION_LINE, escape(line))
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
        escape(&title),
        escape(&format!("{} {status}", in_words(&view).join(" "))),
        drawing.markup(),
    )
}

fn style(seat: Option<Seat>) -> (&'static str, i32) {
    seat.map_or(NOBODY, |seat| STYLES[seat.index()])
}

/// What lies over a house's seeds: its rim, its signs, and the tag behind its name.
pub fn signs(look: Look, outwards: i32) -> String {
    let (colour, corner) = style(look.owner);
    let mut markup =
        format!(r#"<circle r="{HOUSE_RADIUS}" fill="none" stroke="{colour}" stroke-width="4"/>"#);
    markup += &tag(corner, (0, outwards * LABEL), 102, PAPER);
    markup += &tag(corner, (-27, outwards * LABEL), 48, colour);
    if look.is_closed {
        markup += r##"<path d="M-32-32 32 32M32-32-32 32" stroke="#c9a46a" stroke-width="9" stroke-linecap="round"/>"##;
    }
    if look.is_marked {
        markup += &format!(
            r##"<path d="M-39-45l13 13-13 13-13-13z" fill="#ffd84a" stroke="{INK}" stroke-width="2"/>"##
        );
    }
    if look.claimant.is_some() {
        markup += &format!(
            r##"<path d="M22-8V-47h33l-7 13 7 13H22" fill="{}" stroke="#fff" stroke-width="2.5" stroke-linejoin="round"/><text x="36" y="-27" font-size="19" fill="#fff">{}</text>"##,
            style(look.claimant).0,
            Seat::initial(look.claimant)
        );
    }
    markup
}

fn tag(corner: i32, (x, y): (i32, i32), width: i32, colour: &str) -> String {
    format!(
        r#"<rect x="{}" y="{}" width="{width}" height="30" rx="{corner}" fill="{colour}"/>"#,
        x - width / 2,
        y - 15
    )
}

/// A position as SVG. Each house, store and reserve is a group of class `place`, in slot order.
pub struct Drawing<'a> {
    view: &'a View<'a>,
    pub layout: Layout<'a>,
    /// Without them only the counts are shown, so that real seeds can be put in.
    pub has_seeds: bool,
}

impl<'a> Drawing<'a> {
    pub fn new(view: &'a View, shape: Shape) -> Self {
        Self { view, layout: Layout { board: &view.game.board, shape }, has_seeds: true }
    }

    fn heap(&self, seeds: u16, is_store: bool) -> String {
        Heap::new(if self.has_seeds { seeds } else { 0 }, is_store).markup()
    }

    /// As an element of a page, with more markup over it.
    pub fn element(&self, class: &str, label: &str, overlay: &str) -> String {
        let ((width, height), label, board) = (self.layout.size(), escape(label), self.markup());
        format!(
            r#"<svg class="{class}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}">{board}{overlay}</svg>"#
        )
    }

    pub fn markup(&self) -> String {
        let (width, height) = self.layout.size();
        let houses = self.view.houses.iter().map(|house| self.house(house));
        let stores = self.view.stores.iter().map(|&(seat, seeds)| self.pile(seat, seeds, false));
        let reserves = self.view.reserves.iter().map(|&(seat, seeds)| self.pile(seat, seeds, true));
        format!(
            r##"<g font-family="{FONT}" font-weight="bold" text-anchor="middle" fill="{INK}">
<rect class="wood" x="2" y="2" width="{}" height="{}" rx="38" fill="{BOARD}" stroke="#8a5a2b" stroke-width="4"/>
{}</g>
"##,
            width - 4,
            height - 4,
            houses.chain(stores).chain(reserves).collect::<String>()
        )
    }

    fn house(&self, house: &HouseView) -> String {
        let ((x, y), outwards) = (self.layout.house(house), self.layout.outwards(house));
        let (name, seeds) = (house.name, house.seeds);
        let count_size = match self.view.total {
            0..100 => 27,
            100..1000 => 24,
            _ => 15,
        };
        format!(
            r##"<g class="place" transform="translate({x} {y})"><circle class="hollow" r="{HOUSE_RADIUS}" fill="{HOLLOW}"/><g class="heap">{}</g><g class="look">{}</g><text x="-27" y="{}" font-size="{}" fill="#fff">{name}</text><text class="count" x="23" y="{}" font-size="{count_size}">{seeds}</text></g>
"##,
            self.heap(seeds, false),
            signs(house.look, outwards),
            outwards * LABEL + 7,
            if name.len() > 2 { 18 } else { 22 },
            outwards * LABEL + count_size / 3 + 1,
        )
    }

    /// A store, or a reserve.
    fn pile(&self, seat: Seat, seeds: u16, is_reserve: bool) -> String {
        let ((x, y), (breadth, length)) = (self.layout.pile(seat, is_reserve), STORE);
        let (label, dashes) = if is_reserve {
            ("Reserve".into(), r#" stroke-dasharray="12 8""#)
        } else {
            (seat.to_string(), "")
        };
        let ((colour, corner), near) = (style(Some(seat)), self.layout.end(seat));
        let (turn, name, count) = match self.layout.shape {
            Shape::Wide => (0, (0, near * (length + 21)), (0, -near * (length + 21))),
            Shape::Tall => (90, (-length - 58, 0), (length + 58, 0)),
        };
        format!(
            r##"<g class="place" transform="translate({x} {y})"><g transform="rotate({turn})"><rect class="hollow" x="-{breadth}" y="-{length}" width="{}" height="{}" rx="34" fill="{HOLLOW}" stroke="{colour}" stroke-width="4"{dashes}/><g class="heap">{}</g></g>{}<text x="{}" y="{}" font-size="{}" fill="#fff">{label}</text><text class="count" x="{}" y="{}" font-size="{}">{seeds}</text></g>
"##,
            2 * breadth,
            2 * length,
            self.heap(seeds, true),
            tag(corner, name, 92, colour),
            name.0,
            name.1 + 7,
            if label.len() > 5 { 17 } else { 21 },
            count.0,
            count.1 + 12,
            if self.view.total < 1000 { 34 } else { 27 },
        )
    }
}
