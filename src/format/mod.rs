//! The standard layout of a rules file.
