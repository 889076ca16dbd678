//! What in a game's rules keeps it out of lanes altogether.

use crate::{
    engine::plan::Plan,
    rules::{Definition, Houses, Moment, Part, Who},
};

pub fn takes_sides(part: Part) -> bool {
    part.any(&|part| matches!(part, Part::Who(Who::Seat(_)) | Part::Houses(Houses::Named(_))))
}

pub fn obstacle(game: &Definition, plan: &Plan) -> Option<String> {
    let in_play =
        || game.rules.iter().filter(|rule| rule.moment.is_in_move() || rule.moment == Moment::BetweenMoves);
    let mirrored = game.paths[0].iter().map(|&stop| game.board.mirrored(stop)).collect::<Vec<_>>().repeat(2);
    let is_mirrored = game.paths[0].len() == game.paths[1].len()
        && mirrored.windows(game.paths[1].len()).any(|path| path == game.paths[1]);
    let in_rules = game
        .rules
        .iter()
        .flat_map(|rule| rule.parts())
        .flat_map(Part::all)
        .filter(|part| takes_sides(*part))
        .count();
    let in_all = game.parts().into_iter().filter(|part| takes_sides(*part)).count();
    let tracks = plan.tracks;
    let of_the_game = [
        (game.total_seeds() > 250, "it has more than 250 seeds, and a lane is one byte"),
        (tracks.repetitions > 0 && tracks.counters > 0, "it has both counters and a rule for repetition"),
        (!is_mirrored, "the players' paths are not mirror images"),
        (
            in_all > in_rules,
            "a setting names South, North or a house, and a lane shows the board from the mover's side",
        ),
        (
            tracks.moves > 250 || tracks.quiet_moves > 250,
            "it counts moves beyond 250, and a lane is one byte",
        ),
        (
            plan.expiring[..3].iter().any(|(_, counters)| *counters != 0),
            "it has a counter that lasts less than a round",
        ),
    ];
    let of_a_rule = [
        (
            in_play().find(|rule| rule.parts().any(takes_sides)),
            "names South, North or a house, and a lane shows the board from the mover's side",
        ),
        (in_play().find(|rule| rule.moment == Moment::LapBegins), "runs as each lap begins"),
    ];
    let of_the_game = of_the_game.into_iter().find(|(is_so, _)| *is_so).map(|(_, why)| why.to_owned());
    of_the_game.or_else(|| {
        of_a_rule.into_iter().find_map(|(rule, why)| Some(format!("the rule `{}` {why}", rule?.name)))
    })
}
