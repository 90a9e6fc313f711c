//! Made-up star systems.

use downrange_math::{Real, Stream, Vec3, cbrt, exp, ln, pow};

use crate::known::EARTH_MU_M3_S2;
use crate::{AU_M, Body, SUN_MU_M3_S2, System, Turn, barycentre};

const SUN_RADIUS_M: f64 = 6.957e8;
const EARTH_RADIUS_M: f64 = 6.371e6;

const HEADS: [&str; 8] = ["Al", "Cor", "Eth", "Kes", "Mer", "Ost", "Tal", "Vey"];
const TAILS: [&str; 7] = ["amir", "enna", "ix", "ora", "uven", "ath", "yris"];
/// As many as have names of their own.
pub const COUNT: usize = HEADS.len() * TAILS.len();

/// Spread evenly in the logarithm.
pub fn log_uniform(stream: &mut Stream, low: f64, high: f64) -> f64 {
    exp(stream.between(ln(low), ln(high)))
}

/// One or two stars with planets, and moons for some of those, about their barycentre.
pub fn system(number: usize, stream: &mut Stream) -> System {
    // The lists' lengths have no common factor, so no pair comes twice.
    let name = format!("{}{}", HEADS[number % HEADS.len()], TAILS[number % TAILS.len()]);
    let suns = log_uniform(stream, 0.3, 2.4);
    let mut bodies = vec![star(&name, suns)];
    let mut distance_m = AU_M * suns * stream.between(0.25, 0.5);
    if stream.chance(0.3) {
        let companion = star(&format!("{name} B"), suns * stream.between(0.3, 0.9));
        bodies.push(in_orbit(companion, &bodies[0], distance_m, 0.25, stream));
        // Planets that go round both stars are safe from about four times as far.
        distance_m *= 6.0;
    }
    for letter in ('b'..).skip(bodies.len() - 1).take(2 + stream.index(5)) {
        let is_giant = distance_m > 1.5 * AU_M * suns && stream.chance(0.75);
        let (least, most) = if is_giant { (12.0, 300.0 * suns) } else { (0.1, 5.0) };
        let earths = log_uniform(stream, least, most);
        let inner = barycentre(&bodies);
        let planet = world(&format!("{name} {letter}"), earths);
        let planet = in_orbit(planet, &inner, distance_m, 0.06, stream);
        let moon = (is_giant && stream.chance(0.5)).then(|| {
            let hill_m = distance_m * cbrt(planet.mu_m3_s2 / (3.0 * inner.mu_m3_s2));
            let moon = world(&format!("{} I", planet.name), log_uniform(stream, 0.005, 0.05));
            in_orbit(moon, &planet, hill_m * stream.between(0.06, 0.12), 0.02, stream)
        });
        bodies.extend([Some(planet), moon].into_iter().flatten());
        distance_m *= stream.between(1.8, 2.4);
    }
    let centre = barycentre(&bodies);
    for body in &mut bodies {
        body.position_m = body.position_m - centre.position_m;
        body.velocity_m_s = body.velocity_m_s - centre.velocity_m_s;
    }
    System { name, epoch_s: 0.0, bodies }
}

fn star(name: &str, suns: f64) -> Body {
    Body::new(name, suns * SUN_MU_M3_S2, SUN_RADIUS_M * pow(suns, 0.8), Vec3::ZERO, Vec3::ZERO)
}

fn world(name: &str, earths: f64) -> Body {
    Body::new(name, earths * EARTH_MU_M3_S2, 0.0, Vec3::ZERO, Vec3::ZERO).with_likely_radius()
}

/// Puts `body` at the periapsis of a nearly level orbit, whose eccentricity is at most `oval`.
fn in_orbit(body: Body, about: &Body, distance_m: f64, oval: f64, stream: &mut Stream) -> Body {
    let [node_deg, tilt_deg, along_deg] = [360.0, 4.0, 360.0].map(|most| most * stream.uniform());
    let plane = Turn::of_angles(node_deg, tilt_deg, along_deg);
    let circular_m2_s2 = (about.mu_m3_s2 + body.mu_m3_s2) / distance_m;
    let speed_m_s = (circular_m2_s2 * (1.0 + oval * stream.uniform())).sqrt();
    Body {
        position_m: about.position_m + plane.direct(Vec3::new(distance_m, 0.0, 0.0)),
        velocity_m_s: about.velocity_m_s + plane.direct(Vec3::new(0.0, speed_m_s, 0.0)),
        ..body
    }
}

impl Body {
    /// With the radius that a planet or star of its mass might have. The power laws are close to
    /// those of Chen and Kipping (2017).
    #[must_use]
    pub fn with_likely_radius(self) -> Self {
        let earths = self.mu_m3_s2 / EARTH_MU_M3_S2;
        let planet = pow(earths, 0.28).larger(0.8 * pow(earths, 0.59)).at_most(11.5);
        let star_m = SUN_RADIUS_M * pow(self.mu_m3_s2 / SUN_MU_M3_S2, 0.8);
        Self { radius_m: (EARTH_RADIUS_M * planet).larger(star_m), ..self }
    }
}
