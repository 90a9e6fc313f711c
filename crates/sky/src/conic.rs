//! The exact path of a body that only one point mass pulls on.
//!
//! Places on it are given by the universal anomaly, counted from the present state. Nothing here
//! divides by the angular momentum or by 1 - e, so a straight drop, a take-off and a near parabola
//! are ordinary cases.

use std::f64::consts::{PI, TAU};

use downrange_math::{Real, Vec3, asinh, atan2};

use crate::universal::universal_functions;

/// A sideways speed, or a difference from escape speed, below this share is taken for rounding.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConicKind {
    Ellipse,
    Parabola,
    Hyperbola,
    /// Straight up and down, at any energy.
    Radial,
}

impl ConicKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ellipse => "ellipse",
            Self::Parabola => "parabola",
            Self::Hyperbola => "hyperbola",
            Self::Radial => "radial",
        }
    }
}

/// The state at one place on a conic.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    /// From the present state.
    pub after_s: f64,
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
}

/// Distances are from the attracting centre.
#[derive(Clone, Copy, Debug)]
pub struct Conic {
    mu_m3_s2: f64,
    position_m: Vec3,
    velocity_m_s: Vec3,
    radius_m: f64,
    /// One over the semi-major axis.
    alpha: f64,
    /// Position times velocity, over the root of mu.
    sigma: f64,
}

impl Conic {
    pub fn new(mu_m3_s2: f64, position_m: Vec3, velocity_m_s: Vec3) -> Self {
        let radius_m = position_m.length();
        Self {
            mu_m3_s2,
            position_m,
            velocity_m_s,
            radius_m,
            alpha: 2.0 / radius_m - velocity_m_s.length_squared() / mu_m3_s2,
            sigma: position_m.dot(velocity_m_s) / mu_m3_s2.sqrt(),
        }
    }

    pub fn kind(&self) -> ConicKind {
        if self.semi_latus_m() <= self.radius_m * NEGLIGIBLE.squared() {
            ConicKind::Radial
        } else if self.is_closed() {
            ConicKind::Ellipse
        } else if self.alpha * self.radius_m >= -NEGLIGIBLE {
            ConicKind::Parabola
        } else {
            ConicKind::Hyperbola
        }
    }

    pub fn is_closed(&self) -> bool {
        self.alpha * self.radius_m > NEGLIGIBLE
    }

    pub fn eccentricity(&self) -> f64 {
        self.eccentricity_vector().length()
    }

    /// Points at the periapsis.
    pub fn eccentricity_vector(&self) -> Vec3 {
        let momentum = self.position_m.cross(self.velocity_m_s);
        self.velocity_m_s.cross(momentum) * self.mu_m3_s2.inverse() - self.position_m.unit()
    }

    /// Negative for a hyperbola.
    pub fn semi_major_axis_m(&self) -> f64 {
        self.alpha.inverse()
    }

    pub fn periapsis_m(&self) -> f64 {
        self.semi_latus_m() / (1.0 + self.eccentricity())
    }

    pub fn apoapsis_m(&self) -> Option<f64> {
        self.is_closed().then(|| (1.0 + self.eccentricity()) / self.alpha)
    }

    pub fn period_s(&self) -> Option<f64> {
        self.is_closed().then(|| TAU / (self.alpha * (self.alpha * self.mu_m3_s2).sqrt()))
    }

    /// Kinetic and potential, for each kilogram. It is 0 at escape speed.
    pub fn energy_j_kg(&self) -> f64 {
        -0.5 * self.mu_m3_s2 * self.alpha
    }

    /// The anomaly of one whole revolution.
    pub fn revolution(&self) -> Option<f64> {
        self.is_closed().then(|| TAU / self.alpha.sqrt())
    }

    /// The anomaly of the next apoapsis.
    pub fn next_apoapsis(&self) -> Option<f64> {
        self.is_closed().then(|| PI / self.alpha.sqrt() - self.since_periapsis_now())
    }

    /// The anomaly at which the path next comes down to this radius. It is 0 if the path is at or
    /// below that already, and not on its way up.
    pub fn descent_to(&self, radius_m: f64) -> Option<f64> {
        let sinking = self.sigma < 0.0 || (self.sigma == 0.0 && self.alpha * self.radius_m > 1.0);
        let sigma = self.sigma_at(radius_m);
        if self.radius_m <= radius_m && (sinking || sigma.is_none()) {
            return Some(0.0);
        }
        let ahead = self.since_periapsis(radius_m, -sigma?) - self.since_periapsis_now();
        // The sign decides, since rounding can put a descent that is very near just behind.
        match self.sigma < 0.0 {
            true => Some(ahead.at_least(0.0)),
            false => self.revolution().map(|revolution| ahead + revolution),
        }
    }

    /// The anomaly at which an open path leaves this radius for good, or 0 if it has.
    pub fn departure_through(&self, radius_m: f64) -> f64 {
        let sigma = self.sigma_at(radius_m).unwrap_or(0.0);
        (self.since_periapsis(radius_m, sigma) - self.since_periapsis_now()).at_least(0.0)
    }

    /// By Lagrange's coefficients f and g.
    pub fn at(&self, anomaly: f64) -> Passage {
        let [u0, u1, u2, u3] = universal_functions(anomaly, self.alpha);
        let (start_m, root_mu) = (self.radius_m, self.mu_m3_s2.sqrt());
        let radius_m = start_m * u0 + self.sigma * u1 + u2;
        let (f, g) = (1.0 - u2 / start_m, (start_m * u1 + self.sigma * u2) / root_mu);
        let (f_rate, g_rate) = (-root_mu * u1 / (radius_m * start_m), 1.0 - u2 / radius_m);
        Passage {
            after_s: g + u3 / root_mu,
            position_m: self.position_m * f + self.velocity_m_s * g,
            velocity_m_s: self.position_m * f_rate + self.velocity_m_s * g_rate,
        }
    }

    fn semi_latus_m(&self) -> f64 {
        self.position_m.cross(self.velocity_m_s).length_squared() / self.mu_m3_s2
    }

    /// On the way up through this radius, if the path gets there.
    fn sigma_at(&self, radius_m: f64) -> Option<f64> {
        let gained = (radius_m - self.radius_m) * (2.0 - self.alpha * (radius_m + self.radius_m));
        let squared = self.sigma.squared() + gained;
        (squared >= 0.0).then(|| squared.sqrt())
    }

    fn since_periapsis_now(&self) -> f64 {
        // Adding zero turns -0 into 0, which puts an apoapsis at the end of the way up.
        self.since_periapsis(self.radius_m, self.sigma + 0.0)
    }

    fn since_periapsis(&self, radius_m: f64, sigma: f64) -> f64 {
        let root = self.alpha.abs().sqrt();
        if self.alpha > 0.0 {
            atan2(sigma * root, 1.0 - self.alpha * radius_m) / root
        } else if self.alpha < 0.0 {
            asinh(sigma * root / self.eccentricity()) / root
        } else {
            sigma
        }
    }
}
