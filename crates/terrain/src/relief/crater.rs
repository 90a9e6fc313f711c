//! The shape of one crater: bowl, rim and ejecta.

use downrange_math::{Real, sin_cos_turns};

use super::Ground;
use super::octaves::Field;
use crate::curves::{bell, lerp, ramp, saturate, soft_min};

/// Where the ejecta end, in crater radii.
pub(super) const REACH: f64 = 1.75;

/// One crater's form.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crater {
    pub depth_m: f64,
    /// 0 for a bowl; 1 for a flat floor, terraces and a central peak.
    pub complex: f64,
    /// 1 when new; 0 when worn to a dimple.
    pub fresh: f64,
}

impl Crater {
    /// The height at `x` radii from the centre, and how far that is inside the rim.
    #[inline(always)]
    pub fn profile(&self, x: f64, field: &Field) -> (f64, f64) {
        let bend = (0.035 + 0.025 * self.complex) * field.edge;
        let x = x * (1.0 + bend * (1.0 - (x * (1.0 / REACH)).squared()));
        let floor = self.complex * (0.72 - 0.17 * self.fresh);
        let mut wall = (x - floor).at_least(0.0) / (1.0 - floor);
        let mut peak = 0.0;
        if self.complex > 0.0 && x < 1.0 {
            let terrace = sin_cos_turns(3.0 * wall + 0.7 * field.gully).0;
            wall += 0.035 * self.complex * self.fresh * terrace * bell(2.0 * wall - 1.0);
            peak = 0.5 * self.complex * self.fresh * bell(x * 4.2).squared() * (1.0 + field.gully);
        }
        let rim = 0.17 + 0.1 * self.fresh;
        let apron = (REACH - x).at_least(0.0) * (1.0 / (REACH - 1.0));
        let bowl = wall * wall + rim - 1.0;
        let ejecta = rim * apron * apron * apron.at_most(1.3);
        let height = soft_min(bowl, ejecta, lerp(0.75, 0.2, self.fresh)) + peak;
        (height * self.depth_m, ramp(1.15, 0.7, x))
    }

    /// Notes the crater's mark on the colours.
    #[inline(always)]
    pub fn stain(&self, ground: &mut Ground, x: f64, inside: f64, shown: f64, field: &Field) {
        let splash = saturate((REACH - x) * (1.0 + 0.9 * field.mottle));
        ground.fresh += shown * self.fresh.squared().squared() * splash * splash;
        ground.hollow =
            lerp(ground.hollow, 1.0, shown * inside * inside * saturate(0.2 + self.fresh));
    }
}
