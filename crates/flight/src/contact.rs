//! Where a step first meets an outline. A wall or a spike can lie wholly between a step's two ends,
//! so the whole path is searched.

use downrange_math::{PerLane, Real};
use downrange_terrain::Outline;

use crate::Rules;
use crate::frames::to_planet_fixed;
use crate::lander::{Lander, Stride};
use crate::touchdown::first_share_down;

/// Inside a step, a graze shallower than this may go unnoticed. One of half this depth is let pass,
/// so that a lander can leave the ground that it stands on.
const GRAZE_M: f64 = 2e-4;
/// Bounds the search on a world so large that rounding hides a graze.
const LEAST_SHARE: f64 = 1e-6;

/// The last step of one flight, as seen from the turning ground.
pub(crate) struct Sweep<'a> {
    pub outline: &'a Outline,
    pub stride: &'a Stride,
    pub spin_rad_s: f64,
    /// Including this one.
    pub steps: f64,
    pub rules: &'a Rules,
}

impl<R: Real> Lander<R> {
    /// Gives each lane that went into the ground and out again in `stride` the height that it had
    /// in there, which ends its flight.
    #[inline(always)]
    pub fn sweep(&mut self, outline: &Outline, stride: &Stride<R>, rules: &Rules) {
        let Self { world, steps, place, .. } = self;
        place.height_m =
            swept_m(outline, *stride, [world.spin_rad_s, *steps, place.height_m], rules);
    }
}

#[inline(never)]
fn swept_m<R: Real>(outline: &Outline, strides: Stride<R>, state: [R; 3], rules: &Rules) -> R {
    let mut heights_m = state[2];
    for lane in 0..R::LANES {
        let [spin_rad_s, steps, height_m] = state.map(|value| value.lane(lane));
        let sweep = Sweep { outline, stride: &strides.lane(lane), spin_rad_s, steps, rules };
        let spare_m = height_m - rules.nominal.touchdown.height_m;
        if spare_m > 0.0
            && spare_m < sweep.longest_path_m()
            && let Some([_, down]) = sweep.bracket()
        {
            heights_m.set_lane(lane, &sweep.height_m(down));
        }
    }
    heights_m
}

impl Sweep<'_> {
    /// The share of the step at which the lander first touches, given that it does.
    pub fn share_until_touchdown(&self) -> f64 {
        let is_aloft = |share| self.height_m(share) > self.rules.nominal.touchdown.height_m;
        first_share_down(self.bracket().unwrap_or([0.0, 1.0]), is_aloft)
    }

    /// Two shares of the step, one on each side of the first contact. It moves along the path only
    /// as far as the ground is away, so it cannot step over anything.
    fn bracket(&self) -> Option<[f64; 2]> {
        let per_path = self.longest_path_m().inverse();
        let (mut aloft, mut share) = (0.0, 0.0);
        while share < 1.0 {
            let spare_m = self.height_m(share) - self.rules.nominal.touchdown.height_m;
            if spare_m < -0.5 * GRAZE_M {
                return Some([aloft, share]);
            } else if spare_m > 0.0 {
                aloft = share;
            }
            share += ((spare_m + GRAZE_M) * per_path).at_least(LEAST_SHARE);
        }
        None
    }

    fn height_m(&self, share: f64) -> f64 {
        let step_s = self.rules.step_s;
        let angle_rad = self.spin_rad_s * ((self.steps - 1.0 + share) * step_s);
        let position_m = self.stride.position_after(share * step_s);
        self.outline.clearance_m(to_planet_fixed(position_m, angle_rad))
    }

    /// How far the lander would go over the ground in a step, at its greatest speed in this one.
    fn longest_path_m(&self) -> f64 {
        let (Stride { position_m, velocity_m_s, acceleration_m_s2, .. }, step_s) =
            (self.stride, self.rules.step_s);
        let flown_m = (velocity_m_s.length() + acceleration_m_s2.length() * step_s) * step_s;
        flown_m + self.spin_rad_s * step_s * (position_m.length() + flown_m)
    }
}
