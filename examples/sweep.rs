//! Shows how the first round of Adi favours one side or the other as the board grows.
//!
//! Run it with `cargo run --release --example sweep`.

use sowlang::{Error, Player, Rules, Simulation};

fn main() -> Result<(), Error> {
    let adi = Rules::builtin("adi")?.with_rounds(1);
    println!("width  South  North  draws");
    for width in 3..=8 {
        let summary = Simulation::new(&adi.with_option("width", width)?).games(10_000).seed(1).run();
        let counts = [summary.wins(Player::South), summary.wins(Player::North), summary.draws()];
        let [south, north, draws] = counts.map(|count| 100.0 * count as f64 / summary.games() as f64);
        println!("{width:5} {south:5.1}% {north:5.1}% {draws:5.1}%");
    }
    Ok(())
}
