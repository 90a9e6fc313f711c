//! A seeded spread of star systems, with ours among them.

mod disc;
mod invented;

use downrange_math::{Stream, Vec3, acos, pow};

pub use disc::{Disc, FieldStar, Patch};
use invented::log_uniform;

use crate::{Body, JULIAN_YEAR_S, System, Turn};

pub const LIGHT_YEAR_M: f64 = 299_792_458.0 * JULIAN_YEAR_S;

const SEED: u64 = 1;
/// 8178 parsecs from the centre (GRAVITY Collaboration, 2019), and 20.8 above the plane (Bennett
/// and Bovy, 2019).
const SUN_M: Vec3 = Vec3::new(-26_673.0 * LIGHT_YEAR_M, 0.0, 67.8 * LIGHT_YEAR_M);
const SUN_SPEED_M_S: f64 = 233e3;
/// The north galactic pole in the ICRF, and the galactic longitude of the celestial pole.
const POLE_ASCENSION_DEG: f64 = 192.859_48;
const POLE_DECLINATION_DEG: f64 = 27.128_25;
const CELESTIAL_POLE_DEG: f64 = 122.931_92;
/// So many of the systems are within a few hundred light years of ours.
const NEIGHBOURS: usize = 20;

/// A system in a frame of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct StarSystem {
    pub system: System,
    /// Of the frame's origin, from the galaxy's centre.
    pub position_m: Vec3,
    /// From the system's axes to the galaxy's.
    pub turn: Turn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Galaxy {
    /// The first is home.
    pub systems: Vec<StarSystem>,
}

impl Galaxy {
    /// With `home` where the Sun is, and its axes as those of the ICRF.
    pub fn around(home: System) -> Self {
        let turn = Turn::of_angles(
            CELESTIAL_POLE_DEG + 90.0,
            90.0 - POLE_DECLINATION_DEG,
            90.0 - POLE_ASCENSION_DEG,
        );
        let home = StarSystem { system: home, position_m: SUN_M, turn };
        Self { systems: [home].into_iter().chain((0..invented::COUNT).map(other)).collect() }
    }

    /// The centre, and then each system as one body, at the date of the first.
    ///
    /// The centre stands for all the mass inside the Sun's orbit, so the orbits are Kepler's, and
    /// slower further out than in a real galaxy.
    pub fn as_system(&self) -> System {
        let mu_m3_s2 = SUN_SPEED_M_S * SUN_SPEED_M_S * SUN_M.length();
        let centre = Body::new("Galactic centre", mu_m3_s2, 0.0, Vec3::ZERO, Vec3::ZERO);
        let stars = self.systems.iter().map(|StarSystem { system, position_m, .. }| {
            // Clockwise, as seen from the north.
            let ahead = position_m.cross(Vec3::new(0.0, 0.0, 1.0)).unit();
            let velocity_m_s = ahead * (mu_m3_s2 / position_m.length()).sqrt();
            let own_mu_m3_s2 = system.bodies.iter().map(|body| body.mu_m3_s2).sum();
            Body::new(&system.name, own_mu_m3_s2, 0.0, *position_m, velocity_m_s)
        });
        let epoch_s = self.systems.first().map_or(0.0, |home| home.system.epoch_s);
        System {
            name: "galaxy".to_owned(),
            epoch_s,
            bodies: [centre].into_iter().chain(stars).collect(),
        }
    }
}

fn other(number: usize) -> StarSystem {
    let mut stream = Stream::new(SEED, number as u64, "star system");
    let position_m = if number < NEIGHBOURS {
        // Each has a shell of its own, so that no two are close.
        let shell = pow(1.25, number as f64) * LIGHT_YEAR_M;
        let way = Vec3::new(stream.normal(), stream.normal(), stream.normal()).unit();
        SUN_M + way * (shell * log_uniform(&mut stream, 4.3, 4.8))
    } else {
        let draws = std::iter::repeat_with(|| Disc::default().draw_m(&mut stream));
        let mut clear = draws.filter(|point_m| point_m.length() > 0.35 * SUN_M.length());
        clear.next().unwrap_or_default()
    };
    let tilt_deg = acos(stream.between(-1.0, 1.0)).to_degrees();
    let turn = Turn::of_angles(stream.between(0.0, 360.0), tilt_deg, 0.0);
    StarSystem { system: invented::system(number, &mut stream), position_m, turn }
}
