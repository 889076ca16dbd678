//! What we tell a user about a mistake: a stable code, the places concerned and a way out.

mod code;
mod render;
mod report;
pub mod source;
mod suggest;
mod words;

pub use code::Code;
pub use report::{Diagnostic, Error, Fix, Label, Severity};
pub use suggest::{did_you_mean, nearest};
pub use words::{counted, listed, or_list};
