//! Reads the board, the seeds on it at the start, and the paths round it.

use super::{
    merge::Merged,
    reader::{Context, Reader, contradiction},
};
use crate::{
    diagnostic::{Code, Diagnostic},
    limits,
    rules::*,
    source::Span,
    syntax::{Kind, Node},
};

const MOST_SEEDS: i32 = limits::SEEDS as i32;

impl Reader<'_> {
    pub fn read_board(&mut self, line: &Node) {
        let sizes: Vec<_> = line.all(Kind::number).collect();
        let rows = self.constant(sizes[0], 1..=limits::ROWS as i32, "rows");
        let width = self.constant(sizes[1], 1..=limits::HOUSES as i32 / rows.unwrap_or(1), "houses in a row");
        let Some((rows, width)) = rows.zip(width) else { return };
        let board = Board { rows: rows as usize, width: width as usize };
        if !board.count().is_multiple_of(2) {
            let error = Diagnostic::error(
                Code::BadBoard,
                format!("{} houses cannot be shared equally", board.count()),
            );
            let help =
                "each player has half the houses; add one to a row, and leave it off the `path` if need be";
            return self.report(error.label(&line.span, "an odd number of houses").help(help));
        }
        self.board = Some((board, line.span.clone()));
    }

    /// Seeds in each house, and in each store. A line for some houses overrides one for them all.
    pub fn start(&mut self, merged: &Merged, board: Board) -> (Vec<u16>, u16) {
        self.context = Context::setting("in a `start` line", false);
        let mistakes = self.diagnostics.len();
        let (mut seeds, mut store, mut patches) = (vec![0; board.count()], 0, Vec::new());
        let (mut for_all, mut for_stores): (Option<&Span>, Option<&Span>) = (None, None);
        for line in merged.heads(Kind::start) {
            let count =
                line.find(Kind::number).and_then(|count| self.constant(count, 0..=MOST_SEEDS, "seeds"));
            let count = count.unwrap_or(0) as u16;
            let earlier = if line.has(Kind::Store) {
                store = count;
                for_stores.replace(&line.span)
            } else if let Some(list) = line.find(Kind::seed_list) {
                seeds = self.seed_list(list, board).unwrap_or(seeds);
                for_all.replace(&line.span)
            } else {
                let houses = self.targets(line);
                if houses != Houses::All(Vec::new()) {
                    patches.push((self.fixed_houses(&houses, &line.span, board), count));
                    continue;
                }
                seeds.fill(count);
                for_all.replace(&line.span)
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
        if let Some(line) =
            merged.heads(Kind::start).last().filter(|_| is_sound && !(1..=limits::SEEDS).contains(&total))
        {
            let code = if total == 0 { Code::BadNumber } else { Code::Limit };
            let error = Diagnostic::error(code, format!("the game would start with {total} seeds"));
            let error = self.with_options(error.label(&line.span, "the seeds are set out here"), line);
            self.report(error.help(format!("a game has from 1 to {} seeds", limits::SEEDS)));
        }
        (seeds, store)
    }

    /// Counts for every house, in rows or in sides; or for one side, standing for both.
    pub fn seed_list(&mut self, list: &Node, board: Board) -> Option<Vec<u16>> {
        let counts = list.children.iter().flat_map(|row| &row.children);
        let counts: Vec<_> =
            counts.map(|count| self.constant(count, 0..=MOST_SEEDS, "seeds").unwrap_or(0) as u16).collect();
        let (_, board_line) = self.board.clone()?;
        let groups = list.children.len();
        let (wanted, unit) = match groups {
            1 if counts.len() == board.count() => return Some(counts),
            1 | 2 => (board.half(), if board.rows == 2 { "a row" } else { "a side" }),
            _ => (board.width, "a row"),
        };
        let (culprit, message) = match list.children.iter().find(|row| row.children.len() != wanted) {
            Some(row) => {
                (row, format!("the start list fills {} houses, but {unit} has {wanted}", row.children.len()))
            }
            None if groups > 2 && groups != board.rows => {
                (list, format!("the start list has {groups} rows, but the board has {}", board.rows))
            }
            None => return Some(counts.repeat(board.count() / counts.len())),
        };
        let error = Diagnostic::error(Code::StartLength, message).label(&culprit.span, "these counts");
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
    pub fn paths(&mut self, merged: &Merged, board: Board) -> [Vec<Stop>; 2] {
        let mirror = |path: &[Stop]| path.iter().map(|&stop| board.mirrored(stop)).collect::<Vec<_>>();
        let mut given: [Option<(Vec<Stop>, &Span)>; 2] = [None, None];
        for line in merged.heads(Kind::path) {
            let is_listed = line.has(Kind::path_stop);
            let path = if is_listed { self.listed_path(line) } else { usual_path(line, board) };
            let players = Player::BOTH.into_iter().zip([Kind::North, Kind::South]);
            for (player, _) in players.filter(|(_, other)| !line.has(*other)) {
                let path = if is_listed || player == Player::South { path.clone() } else { mirror(&path) };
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
                Player::BOTH.map(|player| {
                    [player, player.opponent()]
                        .into_iter()
                        .flat_map(|side| board.circuit(side))
                        .map(Stop::House)
                        .collect()
                })
            }
        }
    }

    fn listed_path(&mut self, line: &Node) -> Vec<Stop> {
        let mut path: Vec<(Stop, &Span)> = Vec::new();
        for words in line.all(Kind::path_stop) {
            let stops = match words.form() {
                Kind::South => vec![Stop::Store(Player::South)],
                Kind::North => vec![Stop::Store(Player::North)],
                _ => self.house_range(&words.children[0]).into_iter().map(Stop::House).collect(),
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
fn usual_path(line: &Node, board: Board) -> Vec<Stop> {
    let says = |word| line.find(Kind::path_stores).is_some_and(|stores| stores.has(word));
    let mut path = Vec::new();
    for (side, word) in [(Player::South, Kind::Own), (Player::North, Kind::Opposing)] {
        let has_houses = side == Player::South || line.has(Kind::Shared);
        let mut stops: Vec<_> =
            board.circuit(side).into_iter().filter(|_| has_houses).map(Stop::House).collect();
        if says(word) || says(Kind::Both) {
            stops.insert(if says(Kind::Left) { 0 } else { stops.len() }, Stop::Store(side));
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
        _ => None,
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
        _ => None,
    }
}
