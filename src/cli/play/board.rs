//! The board in colour, as large as the terminal has room for.

use std::ops::Range;

use crate::{
    Rules, Seat,
    engine::{Location, State},
    render::{
        drawing::Grid,
        pictures::Look,
        timeline::{Cue, Frame},
    },
    rules::{Board, House},
};
use crossterm::style::{Color, ContentStyle, Stylize};

/// South's and North's, which colour-blind eyes can tell apart. The signs do not rely on them.
const COLOURS: [Color; 2] = [Color::DarkCyan, Color::DarkYellow];

#[derive(Clone, Copy, PartialEq)]
enum Size {
    /// A box with the seeds in it, and the count on its edge.
    Seeds,
    /// A box with the count in it.
    Boxes,
    /// A name, and the count in brackets.
    Brackets,
}

struct View<'a> {
    board: &'a Board,
    grid: Grid,
    state: &'a State,
    cue: Cue,
    /// Letters in the longest name or count.
    widest: usize,
}

/// `room` is in columns and lines. A board too wide for it is drawn in bands, one under another.
pub fn lines(rules: &Rules, Frame { cue, state }: &Frame, (columns, lines): (usize, usize)) -> Vec<String> {
    let board = &rules.definition().board;
    let mut view = View { board, grid: Grid::new(rules.definition()), state, cue: *cue, widest: 0 };
    view.widest =
        board.houses().map(|house| view.name(house).len().max(view.count(house).len())).max().unwrap_or(0);
    let fits = |&(size, height): &(Size, usize)| {
        board.width * view.cell_width(size) < columns && board.rows * height + 3 <= lines
    };
    let size =
        [(Size::Seeds, 4), (Size::Boxes, 3)].into_iter().find(fits).map_or(Size::Brackets, |(size, _)| size);
    let band = (columns.saturating_sub(1) / view.cell_width(size)).clamp(1, board.width);
    let width = band * view.cell_width(size);
    let mut drawn = vec![view.store(Seat::North, width)];
    for first in (0..board.width).step_by(band) {
        drawn.extend((first > 0).then(|| "continued:".dim().to_string()));
        drawn.extend((0..board.rows).rev().flat_map(|row| view.row(row, first..first + band, size)));
    }
    drawn.extend([view.store(Seat::South, width), view.key(rules)]);
    drawn
}

impl View<'_> {
    fn cell_width(&self, size: Size) -> usize {
        2 + if size == Size::Brackets { self.widest.max(2) } else { self.widest.max(5) }
    }

    fn name(&self, house: House) -> String {
        let (name, owner) = (self.board.name(house), self.state.owner(house.0));
        if owner == self.board.cell(house).side {
            name
        } else {
            format!("{name}:{}", owner.map_or("", Seat::letter))
        }
    }

    fn count(&self, house: House) -> String {
        let (look, seeds) = (Look::of(self.state, house), self.state.count(house.0));
        let mut count = if look.is_closed && seeds == 0 { String::new() } else { seeds.to_string() };
        count.extend(look.is_closed.then_some('x'));
        count.extend(look.claimant.iter().flat_map(|player| ['*', Seat::initial(Some(*player))]));
        count.extend(look.is_marked.then_some('+'));
        count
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
        let houses = columns.filter_map(|column| self.grid.at(row, column));
        let cells: Vec<_> =
            houses.map(|house| self.cell(house, size, 2 * row + 1 >= self.board.rows)).collect();
        let height = cells.first().map_or(0, Vec::len);
        (0..height).map(|line| cells.iter().map(|cell| cell[line].as_str()).collect()).collect()
    }

    fn cell(&self, house: House, size: Size, is_name_above: bool) -> Vec<String> {
        let (look, width) = (Look::of(self.state, house), self.cell_width(size) - 2);
        let plain = if look.is_closed { ContentStyle::new().dim() } else { ContentStyle::new() };
        let (rim, lit) = (plain.with(COLOURS[look.owner.index()]), self.style(house.0, plain));
        let count_style = look.claimant.map_or(lit, |player| lit.with(COLOURS[player.index()])).bold();
        let (name, count) = (self.name(house), self.count(house));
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
                let [upper, lower] =
                    seeds(self.state.count(house.0), look.is_closed).map(|line| wall(&line, lit));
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

    fn store(&self, player: Seat, width: usize) -> String {
        let slot = (self.board.count() + player.index()) as u8;
        let (seeds, colour) = (self.state.count(slot), COLOURS[player.index()]);
        let (name, count) = (format!("{player}'s store"), format!(" {seeds} "));
        let room = width.saturating_sub(name.len() + count.len() + 2);
        let heap =
            if usize::from(seeds) > room { "•".repeat(room) + "+" } else { "•".repeat(seeds.into()) };
        let count = self.style(slot, ContentStyle::new().bold()).apply(count);
        format!(" {}{count}{}", name.with(colour).bold(), heap.with(colour))
    }

    /// The hand, and what the signs on the board mean.
    fn key(&self, rules: &Rules) -> String {
        let has = |test: &dyn Fn(House, Look) -> bool| {
            self.board.houses().any(|house| test(house, Look::of(self.state, house)))
        };
        let marks: Vec<_> = rules.definition().marks.iter().map(|mark| mark.name.as_str()).collect();
        let signs = [
            (self.state.facts.hand > 0, format!("in hand: {}", self.state.facts.hand)),
            (
                has(&|house, look| Some(look.owner) != self.board.cell(house).side),
                ":S or :N owns it".to_owned(),
            ),
            (has(&|_, look| look.claimant.is_some()), "*S or *N has claimed it".to_owned()),
            (has(&|_, look| look.is_closed), "x closed".to_owned()),
            (has(&|_, look| look.is_marked), format!("+ {}", marks.join(" or "))),
        ];
        let signs: Vec<_> =
            signs.into_iter().filter_map(|(is_used, words)| is_used.then_some(words)).collect();
        format!(" {}", signs.join("; "))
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
