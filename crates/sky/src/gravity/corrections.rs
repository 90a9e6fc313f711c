//! What relativity and oblateness add to Newton's law. Each acts between two bodies, equally and
//! oppositely, so momentum is kept.
//!
//! An attraction is the first body's acceleration over the second's GM. An energy is over both GMs.

use downrange_math::{Real, Vec3};

use super::band::spread;
use crate::Oblateness;

const LIGHT_M_S: f64 = 299_792_458.0;
const PER_LIGHT_SQUARED: f64 = 1.0 / (LIGHT_M_S * LIGHT_M_S);

/// Two bodies at first post-Newtonian order, in harmonic coordinates (Blanchet, Living Reviews in
/// Relativity, 2014). It holds while speeds are well below that of light.
pub struct Binary<R> {
    apart: Vec3<R>,
    velocity: Vec3<R>,
    per_distance: R,
    /// Both GMs over the distance.
    depth: R,
    /// The product of the masses over the square of their sum.
    nu: R,
    /// The rate at which the distance grows.
    opening: R,
}

impl<R: Real> Binary<R> {
    #[inline(always)]
    pub fn new(apart: Vec3<R>, velocity: Vec3<R>, [first, second]: [R; 2]) -> Self {
        let (per_distance, mu) = (apart.length().inverse(), first + second);
        Self {
            apart,
            velocity,
            per_distance,
            depth: mu * per_distance,
            nu: first * second / (mu * mu),
            opening: apart.dot(velocity) * per_distance,
        }
    }

    #[inline(always)]
    pub fn attraction(&self) -> Vec3<R> {
        let Self { apart, velocity, per_distance, depth, nu, opening } = *self;
        let along = (nu * 3.0 + 1.0) * velocity.length_squared()
            - (nu * 2.0 + 4.0) * depth
            - nu * 1.5 * opening.squared();
        (apart * (along * per_distance) + velocity * ((nu * 2.0 - 4.0) * opening))
            * (per_distance.squared() * PER_LIGHT_SQUARED)
    }
}

impl Binary<f64> {
    pub fn energy(&self) -> f64 {
        let Self { velocity, per_distance, depth, nu, opening, .. } = *self;
        let speed_squared = velocity.length_squared();
        let per_reduced_mass = 0.375 * (1.0 - 3.0 * nu) * speed_squared.squared()
            + 0.5 * depth * ((3.0 + nu) * speed_squared + nu * opening.squared() + depth);
        per_reduced_mass * PER_LIGHT_SQUARED * per_distance / depth
    }
}

/// The first body's second zonal harmonic.
pub struct Bulge<R> {
    apart: Vec3<R>,
    pole: Vec3<R>,
    per_distance: R,
    /// J2 R² / r³.
    strength: R,
    /// Of the second body's latitude.
    sine: R,
}

impl<R: Real> Bulge<R> {
    #[inline(always)]
    pub fn new(apart: Vec3<R>, shape: &Oblateness) -> Self {
        let (per_distance, pole) = (apart.length().inverse(), spread(apart.x, shape.pole));
        let strength = (per_distance * shape.radius_m).squared() * per_distance * shape.j2;
        Self { apart, pole, per_distance, strength, sine: apart.dot(pole) * per_distance }
    }

    #[inline(always)]
    pub fn attraction(&self) -> Vec3<R> {
        let Self { apart, pole, per_distance, strength, sine } = *self;
        let along = (sine.squared() * 5.0).complement() * per_distance;
        (apart * along + pole * (sine * 2.0)) * (strength * per_distance * 1.5)
    }

    pub fn energy(&self) -> R {
        self.strength * (self.sine.squared() * 1.5 - 0.5)
    }
}
