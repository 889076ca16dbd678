//! The board in colour, as large as the terminal has room for.

use std::ops::Range;

use crossterm::style::{Color, ContentStyle, Stylize};

use crate::{
    Rules, Seat,
    engine::Location,
    limits,
    render::{
        timeline::{Cue, Frame},
        view::{HouseView, View},
    },
};

/// Each seat's. Colour-blind eyes can tell the first two apart, and the signs rely on none.
const COLOURS: [Color; limits::SEATS] =
    [Color::DarkCyan, Color::DarkYellow, Color::DarkMagenta, Color::Blue, Color::DarkRed];

#[derive(Clone, Copy, PartialEq)]
enum Size {
    /// A box with the seeds in it, and the count on its edge.
    Seeds,
    /// A box with the count in it.
    Boxes,
    /// A name, and the count in brackets.
    Brackets,
}

struct Painter<'a> {
    view: View<'a>,
    cue: Cue,
    /// Letters in the longest name or count.
    widest: usize,
}

/// `room` is in columns and lines. A board too wide for it is drawn in bands, one under another.
pub fn lines(rules: &Rules, Frame { cue, state }: &Frame, (columns, lines): (usize, usize)) -> Vec<String> {
    let (board, view) = (&rules.definition().board, View::new(rules.definition(), state));
    let widths = view.houses.iter().map(|house| house.label().len().max(house.look.count(house.seeds).len()));
    let painter = Painter { widest: widths.max().unwrap_or(0), view, cue: *cue };
    let tallies = painter.view.tallies();
    let fits = |&(size, height): &(Size, usize)| {
        board.width * painter.cell_width(size) < columns
            && board.rows * height + board.seats.len() + tallies.len() < lines
    };
    let size =
        [(Size::Seeds, 4), (Size::Boxes, 3)].into_iter().find(fits).map_or(Size::Brackets, |(size, _)| size);
    let band = (columns.saturating_sub(1) / painter.cell_width(size)).clamp(1, board.width);
    let store = |&(seat, seeds): &(Seat, u16)| painter.store(seat, seeds, band * painter.cell_width(size));
    let mut drawn: Vec<_> = painter.view.stores[1..].iter().map(store).collect();
    for first in (0..board.width).step_by(band) {
        drawn.extend((first > 0).then(|| "continued:".dim().to_string()));
        drawn.extend((0..board.rows).rev().flat_map(|row| painter.row(row, first..first + band, size)));
    }
    drawn.push(store(&painter.view.stores[0]));
    drawn.extend(tallies.iter().map(|line| format!(" {line}")).chain([painter.key()]));
    drawn
}

impl Painter<'_> {
    fn cell_width(&self, size: Size) -> usize {
        2 + if size == Size::Brackets { self.widest.max(2) } else { self.widest.max(5) }
    }

    /// Lit up where something is happening.
    fn style(&self, slot: u8, style: ContentStyle) -> ContentStyle {
        match self.cue {
            Cue::Lift(at) | Cue::Drop(at) if at == slot => style.reverse(),
            Cue::Carry { from, to } if [from, to].contains(&Location::Slot(slot)) => {
                style.dark_green().reverse()
            }
            _ => style,
        }
    }

    fn row(&self, row: usize, columns: Range<usize>, size: Size) -> Vec<String> {
        let houses = self.view.row(row).take(columns.end).skip(columns.start);
        let cells: Vec<_> = houses.map(|house| house.map(|house| self.cell(house, size))).collect();
        let (height, hole) =
            (cells.iter().flatten().next().map_or(0, Vec::len), " ".repeat(self.cell_width(size)));
        (0..height)
            .map(|line| cells.iter().map(|cell| cell.as_ref().map_or(&*hole, |cell| &cell[line])).collect())
            .collect()
    }

    fn cell(&self, house: &HouseView, size: Size) -> Vec<String> {
        let (look, width) = (house.look, self.cell_width(size) - 2);
        let is_name_above = self.view.has_names_above(house.row);
        let plain = if look.is_closed { ContentStyle::new().dim() } else { ContentStyle::new() };
        let (rim, lit) = (
            look.owner.map_or(plain, |seat| plain.with(COLOURS[seat.index()])),
            self.style(house.house.0, plain),
        );
        let count_style = look.claimant.map_or(lit, |player| lit.with(COLOURS[player.index()])).bold();
        let (name, count) = (house.label(), look.count(house.seeds));
        let between = |[left, right]: [char; 2], inside: String| {
            format!("{}{inside}{}", rim.apply(left), rim.apply(right))
        };
        let wall = |text: &str, style: ContentStyle| {
            between(['│'; 2], style.apply(format!("{text:^width$}")).to_string())
        };
        let edge = |is_top: bool, text: &str, style: ContentStyle| {
            let text =
                if text.is_empty() || text.len() + 2 > width { text.to_owned() } else { format!(" {text} ") };
            let (spare, rule) = (width - text.len(), |length| rim.apply("─".repeat(length)));
            let inside = format!("{}{}{}", rule(spare / 2), style.apply(text), rule(spare - spare / 2));
            between(if is_top { ['╭', '╮'] } else { ['╰', '╯'] }, inside)
        };
        let named = edge(is_name_above, &name, rim.bold());
        let mut lines = match size {
            Size::Seeds => {
                let [upper, lower] = seeds(house.seeds, look.is_closed).map(|line| wall(&line, lit));
                vec![named, upper, lower, edge(!is_name_above, &count, count_style)]
            }
            Size::Boxes => vec![named, wall(&count, count_style), edge(!is_name_above, "", rim)],
            Size::Brackets => vec![
                rim.apply(format!(" {name:>width$} ")).to_string(),
                between(['(', ')'], count_style.apply(format!("{count:>width$}")).to_string()),
            ],
        };
        if !is_name_above {
            lines.reverse();
        }
        lines
    }

    fn store(&self, player: Seat, seeds: u16, width: usize) -> String {
        let (slot, colour) = (self.view.game.board.store(player), COLOURS[player.index()]);
        let (name, count) = (format!("{player}'s store"), format!(" {seeds} "));
        let room = width.saturating_sub(name.len() + count.len() + 2).max(5);
        let heap =
            if usize::from(seeds) > room { "•".repeat(room) + "+" } else { "•".repeat(seeds.into()) };
        let count = self.style(slot, ContentStyle::new().bold()).apply(count);
        format!(" {}{count}{}", name.with(colour).bold(), heap.with(colour))
    }

    /// The hand, and what the signs on the board mean.
    fn key(&self) -> String {
        let hand = (self.view.hand > 0).then(|| format!("in hand: {}", self.view.hand));
        let signs = self.view.signs().map(|sign| self.view.legend(sign));
        format!(" {}", hand.into_iter().chain(signs).collect::<Vec<_>>().join("; "))
    }
}

/// Two lines of up to five seeds.
fn seeds(count: u16, is_closed: bool) -> [String; 2] {
    match usize::from(count) {
        0 if is_closed => ["╲ ╱".to_owned(), "╱ ╲".to_owned()],
        count @ ..=6 => [count.div_ceil(2), count / 2].map(|seeds| vec!["•"; seeds].join(" ")),
        count @ ..=10 => [count.div_ceil(2), count / 2].map(|seeds| "•".repeat(seeds)),
        _ => ["•••••".to_owned(), "••••+".to_owned()],
    }
}
