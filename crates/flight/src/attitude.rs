//! A rigid body that turns its thrust axis with limited acceleration. Roll plays no part.

use downrange_math::{Real, Vec3, per_lane};

use crate::World;
use crate::frames::LocalFrame;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attitude<R: Real = f64> {
    /// The unit vector along which the engine pushes.
    pub axis: Vec3<R>,
    /// The rate of change of `axis`.
    pub turn_rad_s: Vec3<R>,
}

per_lane!(Attitude { axis, turn_rad_s });

/// The share of the turning acceleration that a slew plans to stop with. The rest is margin.
const STOPPING_SHARE: f64 = 0.7;

impl<R: Real> Attitude<R> {
    /// Turns towards `wanted` for one step, as fast as it can still stop there. Returns the axis in
    /// the middle of the step.
    #[inline(always)]
    pub fn slew(&mut self, wanted: Vec3<R>, world: &World<R>, step_s: f64) -> Vec3<R> {
        let Self { axis, turn_rad_s } = *self;
        // The chord stands in for the angle: it is never longer, and equal where precision counts.
        let chord = (wanted - axis).length();
        let towards = wanted.across(axis);
        let reversal = chord.above(1.0) & towards.length_squared().below(1e-12);
        let towards = Vec3::select(reversal, LocalFrame::at(axis).east, towards).unit();
        let rate = (world.max_turn_rad_s2 * chord * (2.0 * STOPPING_SHARE))
            .sqrt()
            .at_most(chord * (0.5 / step_s))
            .at_most(world.max_turn_rad_s);

        let change = towards * rate - turn_rad_s;
        let allowed = world.max_turn_rad_s2 * step_s / change.length().at_least(1e-150);
        let new_turn = turn_rad_s + change * allowed.at_most(1.0);
        self.axis = (axis + (turn_rad_s + new_turn) * (0.5 * step_s)).unit();
        let midway = (axis + self.axis).unit();
        // A reflection carries the rate to the new axis whole. A projection would act as a brake.
        self.turn_rad_s = new_turn - midway * (new_turn.dot(midway) * 2.0);
        midway
    }
}
