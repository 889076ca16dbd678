//! Game records and move lists on the command line, `sow annotate` and `sow uci`.

mod annotate;
mod changed_rules;
mod lists;
mod replay;
mod uci;
