//! How quickly things change, from which steps are chosen before they are taken.

use downrange_math::{Real, Vec3};

use super::Gravity;
use crate::point::Point;

/// Of one pair, or the greatest over many. Both are squares of rates, per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace<R = f64> {
    /// One over the time to fly past or to fall together. A step that is short against this cannot
    /// jump over an encounter, however fast or light the bodies.
    pub(super) change: R,
    /// One over a time in which they cannot touch.
    pub(super) touch: R,
}

impl<R: Real> Pace<R> {
    #[inline(always)]
    pub(super) fn of_pair(apart: Vec3<R>, velocity: Vec3<R>, mu: R, radii: R) -> Self {
        let per_distance = apart.length().inverse();
        let change = (velocity.length_squared() + mu * per_distance) * per_distance.squared();
        // Radii and speeds count double, which leaves room for falling and for other bodies' tides.
        let clear_share = (radii * per_distance * 2.0).complement();
        let touch = (change * 4.0).at_least(1e-100) / clear_share.at_least(1e-100).squared();
        Self { change, touch: R::blend(radii.above(0.0), touch, radii) }
    }

    #[inline(always)]
    pub fn faster(self, other: Self) -> Self {
        Self { change: self.change.larger(other.change), touch: self.touch.larger(other.touch) }
    }
}

impl Pace {
    pub fn rate_per_s(self) -> f64 {
        self.change.sqrt()
    }

    /// No two bodies touch within this time.
    pub fn clear_s(self) -> f64 {
        self.touch.sqrt().inverse()
    }
}

impl Gravity {
    #[inline(always)]
    pub fn pace_of(&self, points: &[Point], (i, j): (usize, usize)) -> Pace {
        let (first, second) = (self.sources()[i], self.sources()[j]);
        let (apart, velocity) = (points[i].to(&points[j]), points[j].velocity - points[i].velocity);
        Pace::of_pair(apart, velocity, first.mu + second.mu, first.radius + second.radius)
    }

    pub fn fastest_pair(&self, points: &[Point]) -> Option<(usize, usize)> {
        let change = |pair: &(usize, usize)| self.pace_of(points, *pair).change;
        self.pairs().max_by(|a, b| change(a).total_cmp(&change(b)))
    }
}
