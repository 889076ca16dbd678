//! Searches for a shorter way to the same finding.

use super::playout::{Finding, Line, Tester};
use crate::study::shrink::Variation;

/// Tries random variations on the best line so far, each cut off where it could no longer be better.
pub fn shorten(tester: &Tester, mut best: Line, finding: Finding, seed: u64, mut work: u64) -> Line {
    let mut runner = tester.runner(!seed, best.first);
    for attempt in 0.. {
        let length = best.moves.len();
        if length <= 1 || work == 0 || attempt > 100 * 4_u64.saturating_pow(length as u32 - 1).min(1 << 40) {
            break;
        }
        let variation = Variation::any(&best.moves, runner.draw(attempt).0);
        let (log, _) = tester.play(&mut runner, attempt, finding == Finding::Cycle, |log, state, _| {
            // A line as long as the model is taken too, so that the search can wander.
            let ply = log.line.moves.len();
            (ply < length && log.work < work && !log.shows(finding)).then(|| variation.choose(state, ply))
        });
        work = work.saturating_sub(log.work);
        if log.shows(finding) {
            best = log.line;
        }
    }
    best
}

/// The line as far as the first position that it comes back to, if there is one.
pub fn up_to_cycle(tester: &Tester, line: &Line) -> Option<Line> {
    let (log, _) = tester.play(&mut tester.runner(0, line.first), 0, true, |log, _, _| {
        line.moves.get(log.line.moves.len()).copied().filter(|_| !log.shows(Finding::Cycle))
    });
    log.shows(Finding::Cycle).then_some(log.line)
}
