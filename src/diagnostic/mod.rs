//! What we tell a user about a mistake: a stable code, the places concerned and a way out.

mod code;
mod render;
mod report;
pub mod source;
mod suggest;
mod words;

pub use code::{Code, Severity};
pub use report::{Diagnostic, Error, Fix, Label};
pub use suggest::{did_you_mean, likeliest, nearest};
pub use words::{counted, listed, or_list};
