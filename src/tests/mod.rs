//! What must be true of every game: the shipped ones, and seeded random rules files.
//!
//! `SOW_SEEDS=5000..9000` tries other files than the usual ones.

mod coverage;
pub(crate) mod generate;
pub(crate) mod lanes;
mod play;
mod rubbish;
mod tools;

use std::sync::LazyLock;

use self::generate::Generated;

pub(crate) static GENERATED: LazyLock<Vec<Generated>> =
    LazyLock::new(|| generate::seeds().map(generate::file).collect());
