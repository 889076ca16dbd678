//! Checks by playing.
