//! Searches for a shorter way to the same trouble.

use super::table::{Line, Sitting, Table, Trouble};
use crate::engine::Dice;

/// Tries random variations on the best line so far, each cut off where it could no longer be better.
pub fn shorten(table: &Table, mut best: Line, trouble: Trouble, seed: u64, mut work: u64) -> Line {
    for attempt in 0.. {
        let length = best.moves.len();
        if length <= 1 || work == 0 || attempt > 100 * 4_u64.saturating_pow(length as u32 - 1).min(1 << 40) {
            break;
        }
        let dice = Dice::new(!seed, attempt);
        let mut sitting = table.sit(best.first, trouble == Trouble::Circle);
        if vary(&mut sitting, &best, trouble, dice, work) {
            best = sitting.line;
        }
        work = work.saturating_sub(sitting.work);
    }
    best
}

/// The line as far as the trouble, if it shows it at all.
pub fn up_to(table: &Table, line: &Line, trouble: Trouble) -> Option<Line> {
    let mut sitting = table.sit(line.first, trouble == Trouble::Circle);
    line.moves.iter().find(|&&choice| sitting.play(choice) && sitting.troubles.contains(&trouble))?;
    Some(sitting.line)
}

/// Starts afresh, or branches off the model, or leaves a stretch of it out. Says whether it came to the trouble.
fn vary(sitting: &mut Sitting, model: &Line, trouble: Trouble, dice: Dice, work: u64) -> bool {
    let length = model.moves.len();
    let throw =
        |nth: u32, below: usize| (dice.below(!nth, 256) * 256 + dice.below(!nth - 8, 256)) * below / 65_536;
    let (kept, left_out) = match throw(0, 3) {
        0 => (0, length),
        1 => (throw(1, length), length),
        _ => (throw(1, length), 1 + throw(2, 1 << throw(3, length.ilog2() as usize + 1))),
    };
    // A line as long as the model is taken too, so that the search can wander.
    for ply in 0..length {
        let offer = sitting.state.legal;
        if sitting.state.outcome().is_some() || sitting.work >= work {
            break;
        }
        let copied = model
            .moves
            .get(if ply < kept { ply } else { ply + left_out })
            .filter(|&&choice| offer.has(choice));
        if !sitting.play(copied.copied().unwrap_or_else(|| offer.nth(dice.below(ply as u32, offer.len())))) {
            break;
        }
        if sitting.troubles.contains(&trouble) {
            return true;
        }
    }
    false
}
