//! Optimisers over a batch objective. They know no physics, and the caller owns the loop.
//!
//! Internal to Downrange: programs should depend on `downrange-lab`.
//!
//! ```
//! use downrange_math::Stream;
//! use downrange_search::{CmaEs, Optimiser, Range};
//!
//! let ranges = [Range::linear(0.0, 10.0)];
//! let mut search = CmaEs::new(&ranges, &[8.0], 0.2, 24, Stream::new(1, 0, "search"));
//! while !search.converged() {
//!     let scores: Vec<f64> = search.candidates().iter().map(|x| -(x[0] - 3.0).abs()).collect();
//!     search.advance(&scores);
//! }
//! assert!((search.finalists(1)[0][0] - 3.0).abs() < 1e-4);
//! ```

mod cma_es;
mod eigen;
mod fold;
mod gaussian;
mod genetic;
mod range;
mod ranking;

pub use cma_es::CmaEs;
pub use genetic::Genetic;
pub use range::{Range, Scale};

/// A search that goes a generation at a time. Scores are compared only within a generation, so
/// each may be scored on different random samples.
pub trait Optimiser: Send {
    /// This generation's candidates, in real units, each inside the ranges. The same until `advance`.
    fn candidates(&self) -> &[Vec<f64>];

    /// One score a candidate, higher is better; NaN ranks last. Makes the next generation.
    ///
    /// # Panics
    /// If there are not as many scores as candidates.
    fn advance(&mut self, scores: &[f64]);

    /// Up to `count` distinct candidates worth ranking again on more samples, most promising first.
    fn finalists(&self, count: usize) -> Vec<Vec<f64>>;

    /// True once more generations are unlikely to help, so that the caller may restart or stop.
    fn converged(&self) -> bool;
}
