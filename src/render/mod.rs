//! Games in words and in pictures.

pub mod english;
pub mod pictures;
