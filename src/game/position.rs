//! Positions as text: `4-4-4-4-4-4-4-4-4-4-4-4-0-0-S`, then `/name=value` for each thing that differs from the start.

use std::str::FromStr;

use super::{Rules, foreign, notation::slot_name};
use crate::{
    diagnostic::{Code, Diagnostic, counted, did_you_mean, or_list, source::printable},
    engine::{
        Asking, Ending, Facts, History, MissingRule, Outcome, State, Status,
        plan::{HouseSet, NOWHERE, Op, Slot, counter_index, plane},
    },
    limits,
    rules::{Definition, Direction, Moment, Phase, Seat},
};

/// The planes that name a seat for each house.
type SeatPlanes<'a> = [&'a mut HouseSet; 3];

fn seat_in(planes: &SeatPlanes, house: Slot) -> Option<Seat> {
    Seat::from_code(planes.iter().rev().fold(0, |code, plane| code << 1 | usize::from(plane.has(house))))
}

fn set_seats(planes: SeatPlanes, seats: &[(Slot, Option<Seat>)]) {
    for (bit, houses) in planes.into_iter().enumerate() {
        *houses = seats
            .iter()
            .filter(|(_, seat)| plane::of_seat(plane::OWNER, *seat)[bit].1)
            .map(|(house, _)| *house)
            .collect();
    }
}

/// One thing that a long position can say, with where the state keeps it.
enum Field<'a> {
    Owners(SeatPlanes<'a>),
    Houses(&'a mut HouseSet),
    /// The houses claimed, and by whom.
    Claims(&'a mut HouseSet, SeatPlanes<'a>),
    Slot(&'a mut Slot),
    Seat(&'a mut Seat),
    MaybePlayer(&'a mut Option<Seat>),
    Direction(&'a mut Direction),
    Flag(&'a mut bool),
    /// One for each seat.
    Counts(&'a mut [u16]),
    Seats(&'a mut u8),
    Word(&'a mut Option<u8>),
    Bits(&'a mut u8),
    /// With its largest value.
    Count(&'a mut u16, u16),
    Long(&'a mut u32, u32),
    Counter(&'a mut i32),
}

/// The fields that this game has, by name. Both reading and writing go by this list.
fn fields<'a>(rules: &Rules, state: &'a mut State) -> Vec<(String, Field<'a>)> {
    let (game, tracks) = (rules.definition(), rules.engine().plan.tracks);
    let (is_asking, has_rounds) = (matches!(state.status, Status::Asking(_)), game.has_rounds());
    // Every field is named, so a new one does not compile until a position can say it. The short form has the
    // seeds and the mover, `asking` and `over` the status, and the legal moves and the total follow from the rest.
    let State {
        seeds,
        mover: _,
        status: _,
        legal: _,
        total: _,
        planes,
        counters,
        facts,
        round,
        moves,
        quiet_moves,
        capturer,
        last_mover,
        starter,
        next_starter,
        winner,
        rounds_won,
        out,
    } = state;
    let Facts {
        at,
        origin,
        base,
        next_base,
        starting_in,
        chosen,
        number,
        word,
        player,
        direction,
        again,
        memories,
        hand,
        lifted,
        sown,
        captured,
        in_play_before,
        picks_left,
        repetitions,
        lap,
    } = facts;
    let [_, owner, claimed, claimant, closed, sown_in, marks @ .., owner_2, owner_4, claimant_2, claimant_4] =
        planes;
    let (most, many) = (limits::SEEDS as u16, i32::MAX as u32);
    let board = &game.board;
    let reserves = &mut seeds[board.count() + board.seats.len()..board.slots()];
    let fixed = [
        (board.has_reserves, "reserve", Field::Counts(reserves)),
        (board.seats.len() > 2, "out", Field::Seats(out)),
        (game.has_owners(), "owners", Field::Owners([owner, owner_2, owner_4])),
        (game.has_claims(), "marked", Field::Claims(claimed, [claimant, claimant_2, claimant_4])),
        (game.has_closings(), "closed", Field::Houses(closed)),
        (has_rounds, "round", Field::Long(round, many)),
        (true, "starter", Field::Seat(starter)),
        (has_rounds, "winner", Field::MaybePlayer(winner)),
        (tracks.capturer, "capturer", Field::Seat(capturer)),
        (tracks.last_mover, "last_mover", Field::Seat(last_mover)),
        (true, "moves", Field::Long(moves, many)),
        (true, "quiet", Field::Long(quiet_moves, many)),
        (has_rounds, "next_starter", Field::MaybePlayer(next_starter)),
        (tracks.planes >> plane::SOWN & 1 == 1, "sown_in", Field::Houses(sown_in)),
        (is_asking, "at", Field::Slot(at)),
        (is_asking, "origin", Field::Slot(origin)),
        (is_asking, "base", Field::Slot(base)),
        (is_asking, "next_base", Field::Slot(next_base)),
        (is_asking, "starting_in", Field::Flag(starting_in)),
        (is_asking, "chosen", Field::Slot(chosen)),
        (is_asking, "number", Field::Count(number, most)),
        (is_asking, "answer", Field::Word(word)),
        (is_asking, "player", Field::MaybePlayer(player)),
        (is_asking, "direction", Field::Direction(direction)),
        (is_asking, "again", Field::Flag(again)),
        (is_asking, "before", Field::Bits(memories)),
        (is_asking, "hand", Field::Count(hand, most)),
        (is_asking, "lifted", Field::Count(lifted, most)),
        (is_asking, "sown", Field::Count(sown, most)),
        (is_asking, "captured", Field::Long(captured, u32::MAX)),
        (is_asking, "in_play", Field::Count(in_play_before, most)),
        (is_asking, "picks", Field::Long(picks_left, many)),
        (is_asking, "repetitions", Field::Count(repetitions, u16::MAX)),
        (is_asking, "lap", Field::Long(lap, game.lap_limit + 1)),
    ];
    let mut fields: Vec<_> =
        fixed.into_iter().filter(|field| field.0).map(|(_, name, field)| (name.to_owned(), field)).collect();
    let wins = game.board.seats.iter().zip(rounds_won).filter(|_| has_rounds);
    let after_winner = fields.iter().position(|(name, _)| name == "winner").map_or(0, |at| at + 1);
    fields.splice(
        after_winner..after_winner,
        wins.map(|(seat, won)| (format!("{}_won", seat.word()), Field::Long(won, many))),
    );
    fields.extend(
        game.marks
            .iter()
            .zip(marks)
            .map(|(mark, houses)| (format!("mark.{}", mark.name), Field::Houses(houses))),
    );
    let names = (0..tracks.counters).map(|index| format!("counter.{}", counter_name(game, index)));
    fields.extend(names.zip(counters.iter_mut().map(Field::Counter)));
    fields
}

/// `raids`, or `raids.S` where each player has one.
pub fn counter_name(game: &Definition, index: usize) -> String {
    let Some(counter) = game.counters.iter().rfind(|counter| counter_index(game, &counter.name) <= index)
    else {
        return String::new();
    };
    let player = game.board.after(game.board.seats[0], index - counter_index(game, &counter.name));
    if counter.for_each_player {
        format!("{}.{}", counter.name, player.letter())
    } else {
        counter.name.clone()
    }
}

impl Field<'_> {
    fn show(&self, game: &Definition) -> String {
        let list = |houses: &HouseSet, suffix: &dyn Fn(Slot) -> String| {
            houses
                .iter()
                .map(|house| slot_name(&game.board, house) + &suffix(house))
                .collect::<Vec<_>>()
                .join(",")
        };
        match self {
            Field::Owners(planes) => {
                game.board.houses().map(|house| Seat::initial(seat_in(planes, house.0))).collect()
            }
            Field::Houses(houses) => list(houses, &|_| String::new()),
            Field::Claims(claimed, planes) => {
                list(claimed, &|house| format!(":{}", seat_in(planes, house).map_or("", Seat::letter)))
            }
            Field::Slot(slot) => slot_word(game, **slot),
            Field::Seat(player) => player.letter().to_string(),
            Field::MaybePlayer(player) => player.map(Seat::letter).into_iter().collect(),
            Field::Direction(direction) => direction.to_string(),
            Field::Flag(flag) => flag.to_string(),
            Field::Counts(counts) => counts.iter().map(u16::to_string).collect::<Vec<_>>().join(","),
            Field::Seats(bits) => {
                let seats = game.board.seats.iter().filter(|seat| **bits >> seat.index() & 1 == 1);
                seats.map(|seat| seat.letter()).collect::<Vec<_>>().join(",")
            }
            Field::Word(word) => {
                word.map(|word| game.board.words[usize::from(word)].clone()).unwrap_or_default()
            }
            Field::Bits(number) => number.to_string(),
            Field::Count(number, _) => number.to_string(),
            Field::Long(number, _) => number.to_string(),
            Field::Counter(number) => number.to_string(),
        }
    }

    fn set(self, game: &Definition, text: &str) -> Option<()> {
        let house = |name: &str| game.board.named(name).map(|house| house.0);
        let items = || text.split(',').filter(|item| !item.is_empty());
        match self {
            Field::Owners(planes) => {
                let owners = || {
                    game.board
                        .seats
                        .iter()
                        .copied()
                        .map(Some)
                        .chain((!game.board.is_two_sided()).then_some(None))
                };
                let owner = |initial: char| {
                    owners().find(|&owner| Seat::initial(owner).eq_ignore_ascii_case(&initial))
                };
                let owners: Vec<_> = (0..=Slot::MAX)
                    .zip(text.chars())
                    .map(|(house, initial)| Some((house, owner(initial)?)))
                    .collect::<Option<_>>()?;
                set_seats(planes, Some(&owners).filter(|owners| owners.len() == game.board.count())?);
            }
            Field::Houses(houses) => *houses = items().map(house).collect::<Option<_>>()?,
            Field::Claims(claimed, planes) => {
                let claim = |item: &str| {
                    item.split_once(':').and_then(|(name, by)| Some((house(name)?, Some(seat(game, by)?))))
                };
                let claims: Vec<_> = items().map(claim).collect::<Option<_>>()?;
                *claimed = claims.iter().map(|claim| claim.0).collect();
                set_seats(planes, &claims);
            }
            Field::Slot(slot) => {
                let mut slots = [NOWHERE].into_iter().chain(0..game.board.slots() as Slot);
                *slot = slots.find(|&slot| slot_word(game, slot) == text)?;
            }
            Field::Seat(player) => *player = seat(game, text)?,
            Field::MaybePlayer(player) => *player = maybe_player(game, text)?,
            Field::Direction(direction) => {
                *direction = Direction::BOTH.into_iter().find(|way| way.to_string() == text)?
            }
            Field::Flag(flag) => *flag = text.parse().ok()?,
            Field::Counts(counts) => {
                let given: Vec<_> =
                    items().map(|count| at_most(count, limits::SEEDS as u16)).collect::<Option<_>>()?;
                counts.copy_from_slice(Some(&given).filter(|given| given.len() == counts.len())?);
            }
            Field::Seats(bits) => {
                *bits = items().try_fold(0u8, |bits, name| Some(bits | 1 << seat(game, name)?.index()))?;
            }
            Field::Word(word) => *word = if text.is_empty() { None } else { Some(game.board.word(text)?) },
            Field::Bits(number) => *number = text.parse().ok()?,
            Field::Count(number, most) => *number = at_most(text, most)?,
            Field::Long(number, most) => *number = at_most(text, most)?,
            Field::Counter(number) => *number = text.parse().ok()?,
        }
        Some(())
    }
}

fn slot_word(game: &Definition, slot: Slot) -> String {
    match usize::from(slot).checked_sub(game.board.count()) {
        None => slot_name(&game.board, slot),
        Some(store) => game.board.seats.get(store).map(|seat| seat.word()).unwrap_or_default(),
    }
}

fn at_most<T: FromStr + PartialOrd>(text: &str, most: T) -> Option<T> {
    text.parse().ok().filter(|number| *number <= most)
}

fn seat(game: &Definition, text: &str) -> Option<Seat> {
    text.parse().ok().filter(|seat| game.board.seats.contains(seat))
}

fn maybe_player(game: &Definition, text: &str) -> Option<Option<Seat>> {
    if text.is_empty() { Some(None) } else { seat(game, text).map(Some) }
}

/// The opening position with `mover` to move: what a short position leaves unsaid.
fn background(rules: &Rules, mover: Seat) -> State {
    let mut state = rules.engine().set_out(rules.definition().first.unwrap_or(mover));
    state.give_move_to(&rules.engine().plan, mover);
    state
}

pub fn write(rules: &Rules, state: &State) -> String {
    let game = rules.definition();
    let mut text: String = state.seeds[..game.board.count() + game.board.seats.len()]
        .iter()
        .map(|seeds| format!("{seeds}-"))
        .collect();
    text.push_str(state.mover.letter());
    let (mut ours, mut usual) =
        (state.clone(), State { status: state.status, ..background(rules, state.mover) });
    for ((name, ours), (_, usual)) in fields(rules, &mut ours).into_iter().zip(fields(rules, &mut usual)) {
        if ours.show(game) != usual.show(game) {
            text += &format!("/{name}={}", ours.show(game));
        }
    }
    if let Some(question) = rules.engine().question(state) {
        text += &format!("/asking={}:{}", game.rules[question.name.0].name, question.name.1);
    } else if let Some(outcome) = state.outcome() {
        let winner: String = outcome.winner.map(Seat::letter).into_iter().collect();
        text += &format!("/over={}:{winner}", ending_word(game, outcome.ending));
    } else if read(rules, &text, &mut History::default()).ok().as_ref() != Some(state) {
        text += "/settled=true";
    }
    text
}

fn ending_word(game: &Definition, ending: Ending) -> String {
    match ending {
        Ending::Rule(rule) => game.rules[usize::from(rule)].name.clone(),
        Ending::LastRound => "last-round".to_owned(),
        Ending::Unfinished(hole) => hole.words().replace(' ', "-"),
    }
}

fn refuse(cause: String, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadPosition, format!("cannot read the position: {cause}")).help(help)
}

/// The position, brought to the point where someone must choose. The history is begun afresh with it.
pub fn read(rules: &Rules, text: &str, history: &mut History) -> Result<State, Diagnostic> {
    let (game, engine) = (rules.definition(), rules.engine());
    let translated = foreign::translate(game, text.trim()).map_err(|(cause, help)| refuse(cause, help))?;
    let mut parts = translated.as_deref().unwrap_or(text.trim()).split('/');
    let mut state = read_short(rules, parts.next().unwrap_or_default())?;
    let mut extras: Vec<_> = parts.map(|part| part.split_once('=').unwrap_or((part, ""))).collect();
    // Which other fields there are depends on this one.
    extras.sort_by_key(|(name, _)| *name != "asking");
    let mut is_settled = false;
    for (name, value) in extras {
        let understood = match name {
            "asking" => {
                find_question(rules, state.mover, value).map(|asking| state.status = Status::Asking(asking))
            }
            "over" => read_ending(game, value).map(|outcome| state.status = Status::Over(outcome)),
            "settled" => value.parse().ok().map(|flag| is_settled = flag),
            _ => {
                let (names, mut fields): (Vec<_>, Vec<_>) = fields(rules, &mut state).into_iter().unzip();
                let unknown = || {
                    refuse(
                        format!("this game has no `{}`", printable(name)),
                        did_you_mean(name, "fields", &names),
                    )
                };
                fields
                    .swap_remove(names.iter().position(|known| known == name).ok_or_else(unknown)?)
                    .set(game, value)
            }
        };
        let help = "fields are like `/round=2`, `/closed=E,F`, `/marked=c:S` and `/owners=SSSSSSNNSNNN`";
        understood.ok_or_else(|| refuse(format!("`{name}` cannot be `{}`", printable(value)), help))?;
    }
    let total = state.seeds.iter().chain([&state.facts.hand]).map(|&seeds| u32::from(seeds)).sum::<u32>();
    if total > limits::SEEDS {
        return Err(refuse(format!("it has {total} seeds"), format!("the limit is {}", limits::SEEDS)));
    }
    let left = game.board.seats.len() - state.out.count_ones() as usize;
    if state.out != 0 && left < 2 && state.status == Status::Playing {
        return Err(refuse("the game goes on, but too few players are left".into(), "name fewer in `/out=`"));
    }
    check_move_under_way(rules, &mut state)?;
    state.round = state.round.max(1);
    state.moves = state.moves.min(engine.plan.tracks.moves);
    state.quiet_moves = state.quiet_moves.min(engine.plan.tracks.quiet_moves);
    engine.set_up(&mut state, is_settled, history);
    let scores = engine.scores(&state);
    if let Status::Over(outcome) = &mut state.status {
        outcome.scores = scores;
    }
    Ok(state)
}

fn read_short(rules: &Rules, text: &str) -> Result<State, Diagnostic> {
    let game = rules.definition();
    let opening: String = game
        .start
        .iter()
        .chain(&game.start_piles[..game.board.seats.len()])
        .map(|seeds| format!("{seeds}-"))
        .collect();
    let order = match game.board.seats.len() {
        1 => "the houses, then the store",
        2 => "South's houses, North's houses, then South's store, North's store",
        _ => "the houses, then each player's store",
    };
    let help = format!("give {order} and the mover, as in {opening}{}", game.board.seats[0].letter());
    let items: Vec<_> = text.split(['-', '–']).map(str::trim).collect();
    let (mover, counts) = items.split_last().unwrap_or((&"", &[]));
    let mover = seat(game, mover).ok_or_else(|| {
        let letters: Vec<_> = game.board.seats.iter().map(|seat| seat.letter().to_owned()).collect();
        refuse(format!("it ends in `{}`, not {}", printable(mover), or_list(&letters)), &help)
    })?;
    let (houses, stores) = (game.board.count(), game.board.seats.len());
    if counts.len() != houses + stores {
        let cause = format!(
            "it has {} numbers, and {houses} houses and {} need {}",
            counts.len(),
            counted(stores, "store"),
            houses + stores
        );
        return Err(refuse(cause, help));
    }
    let mut state = background(rules, mover);
    for (seeds, count) in state.seeds.iter_mut().zip(counts) {
        let cause = || format!("`{}` is not a number of seeds from 0 to {}", printable(count), limits::SEEDS);
        *seeds = at_most(count, limits::SEEDS as u16).ok_or_else(|| refuse(cause(), &help))?;
    }
    Ok(state)
}

/// A move can only be taken up again from a place on the mover's path.
fn check_move_under_way(rules: &Rules, state: &mut State) -> Result<(), Diagnostic> {
    let track = &rules.engine().plan.side(state.mover).tracks[0];
    // A named move has no origin, and until its first lap no house at all.
    let has_named_moves = rules.definition().rules_at(Moment::NamedMove).next().is_some();
    let is_in_lap = matches!(state.status, Status::Asking(asking) if [Moment::LapBegins, Moment::Seed].contains(&asking.moment));
    let is_sound = |slot: Slot, may_lack: bool| {
        !track.after(slot).is_empty() || slot == NOWHERE && has_named_moves && may_lack
    };
    match state.status {
        Status::Asking(asking)
            if asking.moment.is_in_move()
                && !(is_sound(state.facts.at, !is_in_lap) && is_sound(state.facts.origin, true)) =>
        {
            Err(refuse(
                "a move is under way, but not on the mover's path".into(),
                "give `/at=` and `/origin=`",
            ))
        }
        Status::Asking(asking) if asking.moment.phase() != Phase::Sowing && state.facts.hand > 0 => {
            Err(refuse("there are seeds in hand, but no sowing is under way".into(), "leave `/hand=` out"))
        }
        Status::Asking(_) => Ok(()),
        _ => {
            state.facts = Facts::NONE;
            Ok(())
        }
    }
}

fn find_question(rules: &Rules, mover: Seat, text: &str) -> Option<Asking> {
    let (rule, nth) = text.split_once(':')?;
    let (index, rule) = rules.definition().rules.iter().enumerate().find(|(_, known)| known.name == rule)?;
    let name = (index, nth.parse().ok()?);
    let program = &rules.engine().plan.side(mover).programs[rule.moment as usize];
    let at = program.iter().position(|op| matches!(op, Op::Ask(question) if question.name == name))?;
    Some(Asking { moment: rule.moment, at: at as u16 })
}

fn read_ending(game: &Definition, text: &str) -> Option<Outcome> {
    let (word, winner) = text.split_once(':')?;
    let rules = (0..game.rules.len()).map(|rule| Ending::Rule(rule as u8));
    let mut endings = rules.chain([Ending::LastRound]).chain(MissingRule::ALL.map(Ending::Unfinished));
    let ending = endings.find(|&ending| ending_word(game, ending) == word)?;
    Some(Outcome { winner: maybe_player(game, winner)?, scores: Default::default(), ending })
}
