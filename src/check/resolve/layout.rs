//! The board, the seeds on it at the start, and the paths round it.

use super::{Resolver, Scope};
use crate::{
    check::{
        merge::lines,
        reports::contradiction,
        tree::{self, Phrase, Route},
    },
    diagnostic::{Code, Diagnostic},
    limits,
    rules::*,
    source::Span,
};

impl Resolver<'_> {
    pub(super) fn board(&mut self) -> Board {
        self.scope = Scope::setting("in the `board` line", false);
        if let Some((line, size)) = self.only(lines!(self.merged, Board), "the board is given twice") {
            self.rows(&line.span, size);
        }
        self.board.as_ref().map_or(Board { rows: 2, width: 6 }, |(board, _)| *board)
    }

    fn rows(&mut self, line: &Span, [rows, width]: &[Phrase<tree::Number>; 2]) {
        let rows = self.constant(rows, 1..=limits::ROWS as i32, "rows");
        let width = self.constant(width, 1..=limits::HOUSES as i32 / rows.unwrap_or(1), "houses in a row");
        let Some((rows, width)) = rows.zip(width) else { return };
        let board = Board { rows: rows as usize, width: width as usize };
        if !board.count().is_multiple_of(2) {
            let error = Diagnostic::error(
                Code::BadBoard,
                format!("{} houses cannot be shared equally", board.count()),
            );
            let help =
                "each player has half the houses; add one to a row, and leave it off the `path` if need be";
            return self.report(error.label(line, "an odd number of houses").help(help));
        }
        self.board = Some((board, line.clone()));
    }

    /// Seeds in each house, and in each store. A line for some houses overrides one for them all.
    pub(super) fn start(&mut self, board: Board) -> (Vec<u16>, u16) {
        self.scope = Scope::setting("in a `start` line", false);
        let (mistakes, uses) = (self.diagnostics.len(), self.uses.len());
        let (mut seeds, mut store, mut patches) = (vec![0; board.count()], 0, Vec::new());
        let (mut for_all, mut for_stores): (Option<&Span>, Option<&Span>) = (None, None);
        for (line, start) in lines!(self.merged, Start) {
            let earlier = match start {
                tree::Start::Stores(count) => {
                    store = self.seeds(count);
                    for_stores.replace(&line.span)
                }
                tree::Start::List(list) => {
                    seeds = self.seed_list(list, board).unwrap_or(seeds);
                    for_all.replace(&line.span)
                }
                tree::Start::Houses(count, houses) => {
                    let (count, houses) = (self.seeds(count), self.houses(houses));
                    if houses != Houses::All(Vec::new()) {
                        patches.push((self.fixed_houses(&houses, &line.span, board), count));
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
        let total = seeds.iter().map(|&count| u32::from(count)).sum::<u32>() + 2 * u32::from(store);
        let is_sound = self.diagnostics.len() == mistakes && self.board.is_some() && !self.has_gaps();
        if let Some((line, _)) = lines!(self.merged, Start)
            .next_back()
            .filter(|_| is_sound && !(1..=limits::SEEDS).contains(&total))
        {
            let code = if total == 0 { Code::BadNumber } else { Code::Limit };
            let error = Diagnostic::error(code, format!("the game would start with {total} seeds"));
            let error = self.with_options(error.label(&line.span, "the seeds are set out here"), uses);
            self.report(error.help(format!("a game has from 1 to {} seeds", limits::SEEDS)));
        }
        (seeds, store)
    }

    pub(super) fn seed_counts(&mut self, list: &tree::SeedList) -> Vec<u16> {
        list.iter().flat_map(|group| group.iter()).map(|count| self.seeds(count)).collect()
    }

    /// Counts for every house, in rows or in sides; or for one side, standing for both.
    fn seed_list(&mut self, list: &tree::SeedList, board: Board) -> Option<Vec<u16>> {
        let (counts, groups) = (self.seed_counts(list), list.len());
        let (_, board_line) = self.board.clone()?;
        let (wanted, unit) = match groups {
            1 if counts.len() == board.count() => return Some(counts),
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

    fn fixed_houses(&mut self, houses: &Houses, line: &Span, board: Board) -> Vec<House> {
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

    /// South's and North's paths. One given for a single player is mirrored for the other.
    pub(super) fn paths(&mut self, board: Board) -> [Vec<Stop>; 2] {
        let mirror = |path: &[Stop]| path.iter().map(|&stop| board.mirrored(stop)).collect::<Vec<_>>();
        let mut given: [Option<(Vec<Stop>, &Span)>; 2] = [None, None];
        for (line, (only, route)) in lines!(self.merged, Path) {
            let paths = match *route {
                Route::Listed(ref stops) => {
                    let path = self.listed_path(stops);
                    [path.clone(), path]
                }
                Route::Circuit { is_shared, stores, on_the_left } => {
                    let path = usual_path(board, is_shared, stores, on_the_left);
                    [path.clone(), mirror(&path)]
                }
            };
            for (player, path) in Player::BOTH
                .into_iter()
                .zip(paths)
                .filter(|(player, _)| only.is_none_or(|only| only == *player))
            {
                if let Some((_, earlier)) = given[player.index()].replace((path, &line.span)) {
                    self.report(contradiction("the path is given twice", &line.span, earlier));
                }
            }
        }
        match given {
            [Some((south, _)), Some((north, _))] => [south, north],
            [Some((south, _)), None] => [south.clone(), mirror(&south)],
            [None, Some((north, _))] => [mirror(&north), north],
            [None, None] => {
                if let Some((_, line)) = self.board.clone().filter(|_| board.rows > 3 && !self.has_gaps()) {
                    let error =
                        Diagnostic::error(Code::Missing, "the rules do not say which way the seeds go round");
                    let help = "add `path private` if each player sows only their own rows, or `path shared`";
                    self.report(error.label(&line, "a board of this many rows has several ways").help(help));
                }
                let path = usual_path(board, true, [false; 2], false);
                [path.clone(), mirror(&path)]
            }
        }
    }

    fn listed_path(&mut self, listed: &[Phrase<tree::Stop>]) -> Vec<Stop> {
        let mut path: Vec<(Stop, &Span)> = Vec::new();
        for words in listed {
            let stops = match &**words {
                tree::Stop::Store(player) => vec![Stop::Store(*player)],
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

/// South's path for `shared` or `private`, with the stores that it passes through.
fn usual_path(board: Board, is_shared: bool, stores: [bool; 2], on_the_left: bool) -> Vec<Stop> {
    let mut path = Vec::new();
    for (side, has_store) in Player::BOTH.into_iter().zip(stores) {
        let has_houses = side == Player::South || is_shared;
        let mut stops: Vec<_> =
            board.circuit(side).into_iter().filter(|_| has_houses).map(Stop::House).collect();
        if has_store {
            stops.insert(if on_the_left { 0 } else { stops.len() }, Stop::Store(side));
        }
        path.extend(stops);
    }
    path
}

/// `None` if that depends on the play.
fn is_among(houses: &Houses, house: House, board: Board) -> Option<bool> {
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

fn has(property: &Property, house: House, board: Board) -> Option<bool> {
    match property {
        Property::OwnedBy(Who::South) | Property::OnSide(Who::South) => {
            Some(board.side(house) == Player::South)
        }
        Property::OwnedBy(Who::North) | Property::OnSide(Who::North) => {
            Some(board.side(house) == Player::North)
        }
        Property::InRow(row) => Some(board.is_in_row(house, *row)),
        Property::InPosition(counts) => {
            let is_varying = |part| matches!(part, Part::Number(number) if number.constant().is_none());
            let position = board.position(house) as i32;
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
