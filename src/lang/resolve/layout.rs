//! The seeds at the start, and the paths round the board.

use super::{Resolver, Scope};
use crate::{
    diagnostic::{Code, Diagnostic, source::Span},
    lang::{
        merge::lines,
        reports::contradiction,
        tree,
        tree::{Phrase, Route},
    },
    limits,
    rules::*,
};

impl Resolver<'_> {
    /// Seeds in each house, and in each store and reserve. A line for some houses overrides one for them all.
    pub(super) fn start(&mut self) -> (Vec<u16>, Vec<u16>) {
        self.scope = Scope::setting("in a `start` line", false);
        let (mistakes, uses) = (self.diagnostics.len(), self.uses.len());
        let (mut seeds, mut patches) = (vec![0; self.board.count()], Vec::new());
        let mut piles = vec![None; self.board.slots() - self.board.count()];
        let (mut for_all, mut for_piles) = (None, [None; 2]);
        for (line, start) in lines!(self.merged, Start) {
            let earlier = match start {
                tree::Start::Pile { seeds, of, is_reserve } => {
                    let (count, seats) = (self.seeds(seeds), self.board.seats.len());
                    let piles = &mut piles[usize::from(*is_reserve) * seats..][..seats];
                    if let Some(of) = of {
                        piles[self.seat(of).index()] = Some(count);
                        continue;
                    }
                    piles.iter_mut().for_each(|pile| *pile = pile.or(Some(count)));
                    for_piles[usize::from(*is_reserve)].replace(&line.span)
                }
                tree::Start::List(list) => {
                    seeds = self.seed_list(list).unwrap_or(seeds);
                    for_all.replace(&line.span)
                }
                tree::Start::Houses(count, houses) => {
                    let (count, houses) = (self.seeds(count), self.houses(houses));
                    if houses != Houses::All(Vec::new()) {
                        patches.push((self.fixed_houses(&houses, &line.span), count));
                        continue;
                    }
                    seeds.fill(count);
                    for_all.replace(&line.span)
                }
            };
            if let Some(earlier) = earlier {
                self.report(contradiction("the start position is given twice", &line.span, earlier));
            }
        }
        for (houses, count) in patches {
            houses.into_iter().for_each(|house| seeds[house.index()] = count);
        }
        let piles: Vec<_> = piles.into_iter().map(Option::unwrap_or_default).collect();
        let total = seeds.iter().chain(&piles).map(|&count| u32::from(count)).sum();
        let is_sound = self.diagnostics.len() == mistakes && self.board_line.is_some() && !self.has_gaps();
        if let Some((line, _)) = lines!(self.merged, Start)
            .next_back()
            .filter(|_| is_sound && !(1..=limits::SEEDS).contains(&total))
        {
            let code = if total == 0 { Code::BadNumber } else { Code::Limit };
            let error = Diagnostic::error(code, format!("the game would start with {total} seeds"));
            let error = self.with_options(error.label(&line.span, "the seeds are set out here"), uses);
            self.report(error.help(format!("a game has from 1 to {} seeds", limits::SEEDS)));
        }
        (seeds, piles)
    }

    pub(super) fn seed_counts(&mut self, list: &tree::SeedList) -> Vec<u16> {
        list.iter().flat_map(|group| group.iter()).map(|count| self.seeds(count)).collect()
    }

    /// Counts for every house, in rows or in sides; or for one side, standing for both.
    fn seed_list(&mut self, list: &tree::SeedList) -> Option<Vec<u16>> {
        let (counts, groups) = (self.seed_counts(list), list.len());
        let (board, board_line) = (&self.board, self.board_line.clone()?);
        let is_halved = board.cells.iter().all(|cell| cell.matching.is_some());
        let (wanted, unit) = match groups {
            1 if counts.len() == board.count() => return Some(counts),
            _ if counts.len() == board.count() && !is_halved => return Some(counts),
            _ if !is_halved => {
                let message = format!(
                    "the start list fills {} houses, but the board has {}",
                    counts.len(),
                    board.count()
                );
                let error = Diagnostic::error(Code::StartLength, message).label(&list.span, "these counts");
                self.report(
                    error.label(&board_line, "the board is set here").help("list a count for each house"),
                );
                return None;
            }
            1 | 2 => (board.half(), if board.rows == 2 { "a row" } else { "a side" }),
            _ => (board.width, "a row"),
        };
        let (culprit, message) = match list.iter().find(|row| row.len() != wanted) {
            Some(row) => {
                (&row.span, format!("the start list fills {} houses, but {unit} has {wanted}", row.len()))
            }
            None if groups > 2 && groups != board.rows => {
                (&list.span, format!("the start list has {groups} rows, but the board has {}", board.rows))
            }
            None => return Some(counts.repeat(board.count() / counts.len())),
        };
        let error = Diagnostic::error(Code::StartLength, message).label(culprit, "these counts");
        let help = format!("list {} counts for South's side, then `/` and as many for North's", board.half());
        self.report(error.label(&board_line, "the board is set here").help(help));
        None
    }

    pub(super) fn fixed_houses(&mut self, houses: &Houses, line: &Span) -> Vec<House> {
        let board = &self.board;
        let known: Option<Vec<_>> =
            board.houses().map(|house| Some(is_among(houses, house, board)?.then_some(house))).collect();
        if known.is_none() {
            let error = Diagnostic::error(Code::WrongMoment, "these houses are not known before play");
            let help =
                "pick them by name, row, position or side, as in `south's inner houses in position 1 to 4`";
            self.report(error.label(line, "in this line").help(help));
        }
        known.into_iter().flatten().flatten().collect()
    }

    /// Each seat's path. Where two play, one given for a single player is mirrored for the other.
    pub(super) fn paths(&mut self) -> Vec<Vec<Stop>> {
        let seats = self.board.seats;
        let mut given: Vec<Option<(Vec<Stop>, &Span)>> = vec![None; seats.len()];
        for (line, (only, route)) in lines!(self.merged, Path) {
            let only = only.as_ref().map(|only| self.seat(only));
            for &seat in seats.iter().filter(|&&seat| only.is_none_or(|only| only == seat)) {
                let path = match *route {
                    Route::Listed(ref stops) => self.listed_path(stops),
                    Route::Circuit { is_shared, stores, on_the_left } => {
                        circuit(&self.board, seat, is_shared, stores, on_the_left)
                    }
                };
                if let Some((_, earlier)) = given[seat.index()].replace((path, &line.span)) {
                    self.report(contradiction("the path is given twice", &line.span, earlier));
                }
            }
        }
        let is_needed = self.board.rows > 3 && given.iter().all(Option::is_none) && !self.has_gaps();
        if let Some(line) = self.board_line.clone().filter(|_| is_needed) {
            let error = Diagnostic::error(Code::Missing, "the rules do not say which way the seeds go round");
            let help = "add `path private` if each player sows only their own rows, or `path shared`";
            self.report(error.label(&line, "a board of this many rows has several ways").help(help));
        }
        let board = &self.board;
        let path = |&seat: &Seat| match (&given[seat.index()], &given[board.after(seat, 1).index()]) {
            (Some((own, _)), _) => own.clone(),
            (None, Some((other, _))) if seats.len() == 2 => {
                other.iter().map(|&stop| board.mirrored(stop)).collect()
            }
            (None, _) => circuit(board, seat, true, [false; 2], false),
        };
        seats.iter().map(path).collect()
    }

    fn listed_path(&mut self, listed: &[Phrase<tree::Stop>]) -> Vec<Stop> {
        let mut path: Vec<(Stop, &Span)> = Vec::new();
        for words in listed {
            let stops = match &**words {
                tree::Stop::Store(player) => vec![Stop::Store(self.seat(player))],
                tree::Stop::Houses(range) => self.range(range).into_iter().map(Stop::House).collect(),
            };
            if let Some((_, first)) = path.iter().find(|(stop, _)| stops.contains(stop)) {
                let error = Diagnostic::error(Code::BadPath, "this path passes the same place twice");
                let error = error.label(&words.span, "the second time").label(first, "the first");
                self.report(
                    error.help("list each house and store once; the path returns to its start by itself"),
                );
            }
            path.extend(stops.into_iter().map(|stop| (stop, &words.span)));
        }
        path.into_iter().map(|(stop, _)| stop).collect()
    }
}

/// A seat's path for `shared` or `private`, from its own side on, with the stores that it passes through.
fn circuit(
    board: &Board,
    seat: Seat,
    is_shared: bool,
    [own, opposing]: [bool; 2],
    on_the_left: bool,
) -> Vec<Stop> {
    let mut path = Vec::new();
    for side in (0..board.seats.len()).map(|turns| board.after(seat, turns)) {
        let houses = board.circuit.iter().filter(|&&house| board.cell(house).side.unwrap_or(seat) == side);
        let mut stops: Vec<_> =
            houses.filter(|_| side == seat || is_shared).map(|&house| Stop::House(house)).collect();
        if if side == seat { own } else { opposing } {
            stops.insert(if on_the_left { 0 } else { stops.len() }, Stop::Store(side));
        }
        path.extend(stops);
    }
    path
}

/// `None` if that depends on the play.
fn is_among(houses: &Houses, house: House, board: &Board) -> Option<bool> {
    match houses {
        Houses::Named(named) => Some(named.contains(&house)),
        Houses::Union(parts) => {
            parts.iter().try_fold(false, |found, part| Some(found | is_among(part, house, board)?))
        }
        Houses::All(properties) => {
            properties.iter().try_fold(true, |all, each| Some(all & has(each, house, board)?))
        }
        Houses::This | Houses::Origin | Houses::Base | Houses::Chosen | Houses::It => None,
        Houses::Related(..) | Houses::Chain { .. } | Houses::End { .. } | Houses::Run { .. } => None,
    }
}

fn has(property: &Property, house: House, board: &Board) -> Option<bool> {
    match property {
        Property::OwnedBy(Who::Seat(seat)) => Some(board.cell(house).owner == Some(*seat)),
        Property::OnSide(Who::Seat(seat)) => Some(board.cell(house).side == Some(*seat)),
        Property::InRow(row) => Some(board.cell(house).rows.contains(row)),
        Property::InPosition(counts) => {
            let is_varying = |part| matches!(part, Part::Number(number) if number.constant().is_none());
            let position = board.cell(house).position as i32;
            (!Part::Counts(counts).any(&is_varying))
                .then(|| counts.admits(position, |n| n.constant().unwrap_or(0)))
        }
        Property::Among(houses) => is_among(houses, house, board),
        Property::Not(property) => has(property, house, board).map(|has| !has),
        Property::Empty | Property::Occupied | Property::Holding(_) | Property::Sown | Property::Where(_) => {
            None
        }
        Property::OwnedBy(_) | Property::OnSide(_) | Property::Claimed | Property::ClaimedBy(_) => None,
        Property::Closed | Property::Marked(_) => None,
    }
}
