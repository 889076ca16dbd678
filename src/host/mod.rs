//! The machine that sow runs on. Every file that is read or written, and every signal, passes through here.

mod disk;
mod input;
mod kind;
mod output;
mod paths;
mod rewrite;
pub mod signals;
mod staging;

pub use disk::{Disk, load, locate};
pub use input::{name_of, on_warning, open, read, read_bytes};
pub use kind::Kind;
pub use output::{OutputFile, create, unwritable};
pub use paths::identity;
pub use rewrite::{check_rewritable, rewrite};
