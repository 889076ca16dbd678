//! What must be true of every game: the shipped ones, and seeded random rules files.
//!
//! `SOW_SEEDS=5000..9000` tries other files than the usual ones.

mod coverage;
mod generate;
mod lanes;
mod play;
mod rubbish;

use std::sync::LazyLock;

use generate::Generated;
use sowlang::Rules;

static GENERATED: LazyLock<Vec<Generated>> =
    LazyLock::new(|| generate::seeds().map(generate::file).collect());

fn shipped() -> impl Iterator<Item = Rules> {
    Rules::builtin_names().into_iter().map(|name| Rules::builtin(&name).unwrap())
}
