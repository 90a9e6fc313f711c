//! What the convex program finds: a path with its thrust, and what that costs.

use downrange_math::{Real, Vec3};

/// The state at one node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Knot {
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    pub thrust_m_s2: Vec3,
    /// What the fuel is charged for. The relaxation is tight where this is the thrust's length.
    pub charged_m_s2: f64,
    pub spent_m_s: f64,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub duration_s: f64,
    /// Evenly spaced in time, with one at each end.
    pub knots: Vec<Knot>,
    pub miss_m: f64,
    /// By how much it fails to stop, or breaks a limit. Lengths count over the typical time.
    pub shortfall_m_s: f64,
    /// The delta-v, with the prices of those two.
    pub cost_m_s: f64,
}

impl Solution {
    pub fn end(&self) -> &Knot {
        &self.knots[self.knots.len() - 1]
    }

    /// The state after this share of the duration.
    pub fn at_share(&self, share: f64) -> Knot {
        let intervals = self.knots.len() - 1;
        let place = share.at_least(0.0).at_most(1.0) * intervals as f64;
        let first = (place as usize).min(intervals - 1);
        let (from, to, x) = (self.knots[first], self.knots[first + 1], place - first as f64);
        // The cubic through both positions and velocities.
        let h = self.duration_s / intervals as f64;
        let mean = (to.position_m - from.position_m) * h.inverse();
        let square = mean * 3.0 - from.velocity_m_s * 2.0 - to.velocity_m_s;
        let cube = from.velocity_m_s + to.velocity_m_s - mean * 2.0;
        Knot {
            position_m: from.position_m + (from.velocity_m_s + (square + cube * x) * x) * (x * h),
            velocity_m_s: from.velocity_m_s + (square * 2.0 + cube * (3.0 * x)) * x,
            thrust_m_s2: from.thrust_m_s2 + (to.thrust_m_s2 - from.thrust_m_s2) * x,
            charged_m_s2: from.charged_m_s2 + (to.charged_m_s2 - from.charged_m_s2) * x,
            spent_m_s: from.spent_m_s + (to.spent_m_s - from.spent_m_s) * x,
        }
    }
}
