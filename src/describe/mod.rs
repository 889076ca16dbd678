//! Rules in plain English.
