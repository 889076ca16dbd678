//! Confidence intervals, all at 95%.

const Z95: f64 = 1.959_964;

/// Six decimals are more than any run can support, and print alike everywhere.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// Wilson's interval for a share, with the variance of games that can be drawn. It is wide even if all end alike.
pub fn wilson(wins: u64, draws: u64, games: u64) -> [f64; 2] {
    if games == 0 {
        return [0.0, 1.0];
    }
    let (wins, draws, games) = (wins as f64, draws as f64, games as f64);
    let (value, prior) = ((wins + draws / 2.0) / games, Z95 * Z95 / games);
    let variance = (wins + draws / 4.0) / games - value * value;
    let (centre, margin) = (value + prior / 2.0, (prior * (variance + prior / 4.0)).sqrt());
    [centre - margin, centre + margin].map(|end| (end / (1.0 + prior)).clamp(0.0, 1.0))
}

/// Half the width of Student's interval for a mean, from the sum of the squared distances from it.
pub fn margin_of_mean(squares: f64, count: f64) -> f64 {
    let freedom = (count - 1.0).max(1.0);
    student(freedom) * (squares / freedom / count).sqrt()
}

/// The 97.5th percentile of Student's t, by Fisher's series where that is close.
pub(super) fn student(freedom: f64) -> f64 {
    match freedom {
        1.0 => 12.706,
        2.0 => 4.303,
        _ => [1.590, 2.556, 2.823, 2.372, Z95].iter().fold(0.0, |sum, term| sum / freedom + term),
    }
}
