//! Cubic B-spline subdivision with semi-sharp corners, after DeRose, Kass and Truong,
//! "Subdivision surfaces in character animation" (1998).

use downrange_math::{Real, Vec3};

/// The ground is the polygon after this many steps. Where it is smooth, that is within 1/6144 of
/// the control points' second difference from the limit curve.
pub(super) const STEPS: usize = 5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at_m: Vec3,
    /// For how many more steps it stays where it is.
    pub hardness: f64,
}

/// Corner `i` becomes vertex `i << STEPS`.
pub(super) fn subdivide(mut corners: Vec<Corner>) -> Vec<Vec3> {
    for _ in 0..STEPS {
        corners = step(&corners);
    }
    corners.iter().map(|corner| corner.at_m).collect()
}

/// Each side gains its midpoint, and each corner moves towards its neighbours as far as it is soft.
fn step(corners: &[Corner]) -> Vec<Corner> {
    let count = corners.len();
    let split = |(index, &Corner { at_m, hardness }): (usize, &Corner)| {
        let before_m = corners[(index + count - 1) % count].at_m;
        let after_m = corners[(index + 1) % count].at_m;
        let smoothing_m = (before_m + after_m - at_m * 2.0) * 0.125;
        let softness = 1.0 - hardness.at_most(1.0);
        [
            Corner {
                at_m: at_m + smoothing_m * softness,
                hardness: (hardness - 1.0).at_least(0.0),
            },
            Corner { at_m: (at_m + after_m) * 0.5, hardness: 0.0 },
        ]
    };
    corners.iter().enumerate().flat_map(split).collect()
}
