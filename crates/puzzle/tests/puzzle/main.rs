//! The puzzle's rules, levels and searches. One test binary, because each costs a link.

mod best;
mod levels;
mod reference;
mod rules;
