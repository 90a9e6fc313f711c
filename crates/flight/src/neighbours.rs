//! The other bodies of a sky, as a flight meets them: their tide, and their surfaces.

use downrange_math::{PerLane, Real, Vec3, per_lane};
use downrange_sky::Ephemeris;

use crate::lander::{Lander, Stride};
use crate::{Rules, Verdict};

/// Only a flight whose rules have a sky ever touches this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbours<R: Real = f64> {
    pub tide_m_s2: Vec3<R>,
    /// Whether the last step met a body.
    pub struck: R::Mask,
}

per_lane!(Neighbours { tide_m_s2, struck });

impl Neighbours {
    pub fn at_start(position_m: Vec3, rules: &Rules) -> Self {
        Self { tide_m_s2: rules.tide_m_s2(position_m, 0.0), struck: false }
    }
}

impl<R: Real> Neighbours<R> {
    /// At the end of a step along `path_m`. One lane at a time, since each is at its own date.
    #[inline(never)]
    pub fn after(sky: &Ephemeris, path_m: [Vec3<R>; 2], steps: R, step_s: f64) -> Self {
        let mut all = Self { tide_m_s2: path_m[0], struck: steps.mask(false) };
        for lane in 0..R::LANES {
            let (path_m, time_s) = (path_m.map(|end| end.lane(lane)), steps.lane(lane) * step_s);
            let felt = sky.influence(path_m[1], time_s);
            let reach_m = (path_m[1] - path_m[0]).length() + 2.0 * sky.fastest_m_s() * step_s;
            let struck = felt.clearance_m < reach_m
                && first_strike(sky, path_m, [time_s - step_s, time_s]).is_some();
            all.set_lane(lane, &Neighbours { tide_m_s2: felt.tide_m_s2, struck });
        }
        all
    }
}

/// The share of a straight path at which it first touches a body, and which. A small body may lie
/// wholly between the two ends.
fn first_strike(sky: &Ephemeris, path_m: [Vec3; 2], times_s: [f64; 2]) -> Option<(f64, usize)> {
    let strikes = sky.neighbours().iter().enumerate().filter_map(|(place, body)| {
        let [from, to] = [0, 1].map(|end| path_m[end] - sky.state(place, times_s[end]).0);
        let (way, outside) = (to - from, from.length_squared() - body.radius_m.squared());
        let closing = -from.dot(way);
        let depth = closing.squared() - way.length_squared() * outside;
        let share = if outside > 0.0 { outside / (closing + depth.sqrt()) } else { 0.0 };
        (0.0..=1.0).contains(&share).then_some((share, place))
    });
    strikes.min_by(|a, b| a.0.total_cmp(&b.0))
}

impl Lander {
    /// The verdict on a step that met another body, and the share of it that was flown by then.
    pub fn collision(&self, stride: &Stride, rules: &Rules) -> Option<(Verdict, f64)> {
        let (sky, end_s) = (rules.sky.as_ref()?, self.steps * rules.step_s);
        let path_m = [stride.position_m, self.position_m];
        let (share, place) = first_strike(sky, path_m, [end_s - rules.step_s, end_s])?;
        let velocity_m_s = stride.velocity_m_s + stride.acceleration_m_s2 * (share * rules.step_s);
        let speed_m_s = (velocity_m_s - sky.state(place, end_s).1).length();
        Some((Verdict::Collided { body: sky.neighbours()[place].name.clone(), speed_m_s }, share))
    }
}

/// Where the tide is below this share of the planet's own pull, a conic is a fair picture.
const SLIGHT_TIDE: f64 = 0.01;

impl Rules {
    /// What other bodies add to the planet's gravity at an inertial position.
    pub fn tide_m_s2(&self, position_m: Vec3, time_s: f64) -> Vec3 {
        self.sky.as_ref().map_or(Vec3::ZERO, |sky| sky.influence(position_m, time_s).tide_m_s2)
    }

    /// Whether other bodies bend a path through here well away from a conic about the planet.
    pub fn is_among_others(&self, position_m: Vec3, time_s: f64) -> bool {
        self.tide_m_s2(position_m, time_s).length() * position_m.length_squared()
            > SLIGHT_TIDE * self.nominal_world.mu_m3_s2
    }
}
