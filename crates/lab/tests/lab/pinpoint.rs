//! The pilot `pinpoint`.
