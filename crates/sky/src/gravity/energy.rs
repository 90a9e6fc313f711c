//! The energy that the forces conserve.

use downrange_math::Vec3;

use super::corrections::{Binary, Bulge};
use super::{Field, Gravity};
use crate::point::Point;

/// About the barycentre, and times G.
#[derive(Clone, Copy, Debug)]
pub struct Energy {
    pub kinetic: f64,
    pub potential: f64,
}

impl Energy {
    pub fn total(self) -> f64 {
        self.kinetic + self.potential
    }

    /// What a change is measured against: the total, unless its two parts cancel.
    pub fn scale(self) -> f64 {
        let parts = self.kinetic + self.potential.abs();
        if self.total().abs() > 1e-6 * parts { self.total().abs() } else { parts }
    }
}

impl Gravity {
    /// Particles have no energy, but around a single mass each keeps its own per kilogram.
    pub fn particle_weight(&self) -> f64 {
        if self.field.with_mass == 1 { 1.0 } else { 0.0 }
    }

    pub fn energy(&self, points: &[Point], particle_weight: f64) -> Energy {
        let Field { sources, with_mass, relativistic, oblate } = &*self.field;
        let weight = |i: usize| if i < *with_mass { sources[i].mu } else { particle_weight };
        let massive = || points.iter().zip(&sources[..*with_mass]);
        let mu: f64 = massive().map(|(_, source)| source.mu).sum();
        let drift = massive()
            .fold(Vec3::ZERO, |sum, (point, source)| sum + point.velocity * (source.mu / mu));
        let kinetic = |(i, point): (usize, &Point)| {
            0.5 * weight(i) * (point.velocity - drift).length_squared()
        };

        let apart = |i: usize, j: usize| points[i].to(&points[j]);
        let others = |i: usize| (0..points.len()).filter(move |&j| j != i);
        let mut potential = 0.0;
        let mut add = |i, j, energy: f64| potential += weight(i) * weight(j) * energy;
        for (i, j) in self.pairs() {
            add(i, j, -1.0 / apart(i, j).length());
        }
        for (i, j) in relativistic.iter().flat_map(|&i| others(i).map(move |j| (i, j))) {
            let velocity = points[j].velocity - points[i].velocity;
            let binary = Binary::new(apart(i, j), velocity, [sources[i].mu, sources[j].mu]);
            add(i, j, sources[j].relativity_share * binary.energy());
        }
        for (i, shape) in oblate {
            others(*i).for_each(|j| add(*i, j, Bulge::new(apart(*i, j), shape).energy()));
        }
        Energy { kinetic: points.iter().enumerate().map(kinetic).sum(), potential }
    }
}
