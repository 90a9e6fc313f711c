//! What is known of the solar system's bodies by their names.

use downrange_math::{Vec3, sin_cos_degrees};

use crate::{Body, Oblateness, System};

/// The astronomical unit, as the IAU defined it in 2012.
pub const AU_M: f64 = 149_597_870_700.0;
/// These three are JPL's, from DE421. Jupiter's includes its moons.
pub const SUN_MU_M3_S2: f64 = 1.327_124_400_409_446e20;
pub const EARTH_MU_M3_S2: f64 = 3.986_004_362_333_397e14;
pub const JUPITER_MU_M3_S2: f64 = 1.267_127_648e17;

/// A bulge is left out, but for the Earth's, if no body is within this many radii. There it
/// changes the pull by less than one part in ten million.
const REACH_IN_RADII: f64 = 500.0;

/// Name, rough GM in m³/s², J2, its radius in km, and the pole's right ascension and declination
/// in 2000. The fields are from JPL's gravity solutions, and the poles from the IAU's.
const BULGES: [(&str, f64, f64, f64, f64, f64); 6] = [
    ("Earth", 3.99e14, 1.082_63e-3, 6378.137, 0.0, 90.0),
    ("Mars", 4.28e13, 1.956_6e-3, 3396.0, 317.681, 52.887),
    ("Jupiter", 1.27e17, 14.696_5e-3, 71_492.0, 268.057, 64.495),
    ("Saturn", 3.79e16, 16.290_6e-3, 60_330.0, 40.589, 83.537),
    ("Uranus", 5.79e15, 3.510_7e-3, 25_559.0, 257.311, -15.175),
    ("Neptune", 6.84e15, 3.408_4e-3, 25_225.0, 299.334, 42.950),
];

impl System {
    /// Gives the Sun its relativistic term, and the planets their bulges, where they have none.
    pub fn add_known_physics(&mut self) {
        if let Some(sun) = self.find("Sun") {
            self.bodies[sun].relativistic = true;
        }
        for (name, mu_m3_s2, j2, radius_km, ascension_deg, declination_deg) in BULGES {
            let Some(place) = self.find(name) else { continue };
            let (planet, radius_m) = (&self.bodies[place], radius_km * 1e3);
            // A namesake in a toy system would be wrecked by a bulge larger than its orbit.
            let is_real = (0.5..2.0).contains(&(planet.mu_m3_s2 / mu_m3_s2));
            let is_near = |body: &&Body| {
                (body.position_m - planet.position_m).length() < REACH_IN_RADII * radius_m
            };
            if is_real && (name == "Earth" || self.bodies.iter().filter(is_near).count() > 1) {
                let pole = direction(ascension_deg, declination_deg);
                self.bodies[place].oblateness.get_or_insert(Oblateness { j2, radius_m, pole });
            }
        }
    }
}

fn direction(ascension_deg: f64, declination_deg: f64) -> Vec3 {
    let (sin_around, cos_around) = sin_cos_degrees(ascension_deg);
    let (sin_up, cos_up) = sin_cos_degrees(declination_deg);
    Vec3::new(cos_up * cos_around, cos_up * sin_around, sin_up) + Vec3::ZERO
}

/// Turns a vector from the ecliptic of J2000 into the ICRF, by the IAU's obliquity of 1976.
pub fn from_ecliptic(vector: Vec3) -> Vec3 {
    let (sine, cosine) = sin_cos_degrees(84_381.448 / 3600.0);
    Vec3::new(vector.x, cosine * vector.y - sine * vector.z, sine * vector.y + cosine * vector.z)
}

/// A nameless point with the bodies' mass and momentum, or at rest at the origin if they have none.
pub fn barycentre<'a>(bodies: impl IntoIterator<Item = &'a Body>) -> Body {
    bodies.into_iter().filter(|body| body.has_mass()).fold(Body::default(), |sum, body| {
        let mu_m3_s2 = sum.mu_m3_s2 + body.mu_m3_s2;
        let toward = |from: Vec3, to: Vec3| from + (to - from) * (body.mu_m3_s2 / mu_m3_s2);
        let position_m = toward(sum.position_m, body.position_m);
        Body::new("", mu_m3_s2, 0.0, position_m, toward(sum.velocity_m_s, body.velocity_m_s))
    })
}
