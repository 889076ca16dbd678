//! Games in words and in pictures.

pub mod drawing;
pub mod english;
pub mod evidence;
pub mod narration;
pub mod pictures;
#[cfg(test)]
mod tests;
pub mod timeline;
