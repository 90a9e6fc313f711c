//! Battin's universal functions, which are one set of formulas for every kind of conic.

use downrange_math::{cos, exp, sin};

/// U0 to U3 of the universal anomaly `chi`, where `alpha` is one over the semi-major axis.
pub fn universal_functions(chi: f64, alpha: f64) -> [f64; 4] {
    let z = alpha * chi * chi;
    let [c2, c3] = stumpff(z);
    [1.0 - z * c2, chi * (1.0 - z * c3), chi * chi * c2, chi * chi * chi * c3]
}

fn stumpff(z: f64) -> [f64; 2] {
    let x = z.abs().sqrt();
    if x < 1.0 {
        // The closed forms cancel near a parabola. Ten terms are exact to rounding.
        let series = |n: f64| {
            let next = |sum: f64, k: f64| 1.0 - z * sum / ((n + 2.0 * k - 1.0) * (n + 2.0 * k));
            (1..=10).rev().map(f64::from).fold(1.0, next)
        };
        [series(2.0) / 2.0, series(3.0) / 6.0]
    } else if z > 0.0 {
        [(1.0 - cos(x)) / z, (x - sin(x)) / (z * x)]
    } else {
        let (growing, shrinking) = (0.5 * exp(x), 0.5 * exp(-x));
        [(1.0 - growing - shrinking) / z, (x - growing + shrinking) / (z * x)]
    }
}
