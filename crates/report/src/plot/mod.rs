//! Plots in SVG. Nothing here knows about landers.
//!
//! A plot stretches to its column while its text, dots and strokes keep their size: those are
//! placed by percentages, and only paths live in a stretched `viewBox`.

mod figure;
mod marks;
mod scale;

pub use figure::{Plot, empty_figure, legend};
pub use marks::{Band, Ink, Symbol, symbol_definitions};
pub use scale::{Scale, extent};

/// In the units of a plot's scales, or as shares of its frame from the bottom left.
pub type Point = (f64, f64);
