//! Orbital elements, to and from a position and a velocity.

use downrange_math::{Real, Vec3, atan2, sin_cos_degrees};

use crate::{Conic, ConicKind};

/// An eccentricity, or a sine of the inclination, below this is taken for rounding.
const NEGLIGIBLE: f64 = 1e-13;

/// An ellipse, parabola or hyperbola, and a place on it. Angles refer to the x-y plane and the
/// x axis. An orbit in that plane has its node on the x axis; a circle has its periapsis at the node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Elements {
    pub periapsis_m: f64,
    pub eccentricity: f64,
    pub inclination_deg: f64,
    /// The longitude of the ascending node.
    pub node_deg: f64,
    pub periapsis_argument_deg: f64,
    pub true_anomaly_deg: f64,
}

impl Elements {
    /// None for a path straight up or down, which has no plane.
    pub fn of(mu_m3_s2: f64, position_m: Vec3, velocity_m_s: Vec3) -> Option<Self> {
        let conic = Conic::new(mu_m3_s2, position_m, velocity_m_s);
        if conic.kind() == ConicKind::Radial || !conic.eccentricity().is_finite() {
            return None;
        }
        let normal = position_m.cross(velocity_m_s).unit();
        let or =
            |vector: Vec3, instead| if vector.length() > NEGLIGIBLE { vector } else { instead };
        let rising = Vec3::new(-normal.y, normal.x, 0.0);
        let node = or(rising, Vec3::new(1.0, 0.0, 0.0));
        let periapsis = or(conic.eccentricity_vector(), node);
        let degrees = |sine, cosine| (atan2(sine, cosine).to_degrees() + 360.0) % 360.0;
        let between = |from: Vec3, to| degrees(from.cross(to).dot(normal), from.dot(to));
        Some(Self {
            periapsis_m: conic.periapsis_m(),
            eccentricity: conic.eccentricity(),
            inclination_deg: atan2(rising.length(), normal.z).to_degrees(),
            node_deg: degrees(node.y, node.x),
            periapsis_argument_deg: between(node, periapsis),
            true_anomaly_deg: between(periapsis, position_m),
        })
    }

    /// The position and the velocity, from the primary. The place must be [reached](Self::is_reached).
    pub fn state(&self, mu_m3_s2: f64) -> (Vec3, Vec3) {
        let (sin_node, cos_node) = sin_cos_degrees(self.node_deg);
        let (sin_tilt, cos_tilt) = sin_cos_degrees(self.inclination_deg);
        let node = Vec3::new(cos_node, sin_node, 0.0);
        let summit = Vec3::new(-sin_node * cos_tilt, cos_node * cos_tilt, sin_tilt);
        let (sin_turn, cos_turn) =
            sin_cos_degrees(self.periapsis_argument_deg + self.true_anomaly_deg);
        let outward = node * cos_turn + summit * sin_turn;
        let forward = summit * cos_turn - node * sin_turn;

        let e = self.eccentricity;
        let (sine, cosine) = sin_cos_degrees(self.true_anomaly_deg);
        let semi_latus_m = self.periapsis_m * (1.0 + e);
        let velocity = outward * (e * sine) + forward * (1.0 + e * cosine);
        (outward * (semi_latus_m / (1.0 + e * cosine)), velocity * (mu_m3_s2 / semi_latus_m).sqrt())
    }

    /// False where the true anomaly lies beyond the asymptotes of an open orbit.
    pub fn is_reached(&self) -> bool {
        1.0 + self.eccentricity * sin_cos_degrees(self.true_anomaly_deg).1 > 0.0
    }

    /// The same orbit at a mean anomaly, which a parabola does not have.
    #[must_use]
    pub fn at_mean_anomaly(self, mean_deg: f64) -> Self {
        let e = self.eccentricity;
        let mean_deg =
            if e < 1.0 { mean_deg - 360.0 * (mean_deg / 360.0).round() } else { mean_deg };
        // Kepler's equation by bisection, in units where mu and the periapsis are 1.
        let time = mean_deg.abs().to_radians() / ((1.0 - e).abs() * (1.0 - e).squared()).sqrt();
        let conic =
            Conic::new(1.0, Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, (1.0 + e).sqrt(), 0.0));
        let (mut early, mut late) = (0.0, 1.0);
        while conic.at(late).after_s < time {
            late *= 2.0;
        }
        for _ in 0..64 {
            let middle = 0.5 * (early + late);
            *(if conic.at(middle).after_s < time { &mut early } else { &mut late }) = middle;
        }
        let place = conic.at(early).position_m;
        Self { true_anomaly_deg: atan2(place.y, place.x).to_degrees() * mean_deg.signum(), ..self }
    }
}
