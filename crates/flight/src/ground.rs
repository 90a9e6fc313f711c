//! The ground under a lander: a sphere, with terrain on it where the scenario has some.

use downrange_math::{PerLane, Real, Vec3};
use downrange_terrain::Terrain;

use crate::frames::to_planet_fixed;
use crate::{Rules, World};

/// The span of the legs, over which the slope is measured.
const FOOTPRINT_M: f64 = 3.0;

impl<R: Real> World<R> {
    /// The ground's elevation below the inertial direction `up`, after this many steps.
    #[inline(always)]
    pub(crate) fn elevation_m(&self, up: Vec3<R>, steps: R, rules: &Rules) -> R {
        match &rules.terrain {
            None => self.ground_elevation_m,
            Some(terrain) => {
                let angle_rad = self.spin_rad_s * (steps * rules.step_s);
                self.ground_elevation_m + relief_m(terrain, up, angle_rad)
            }
        }
    }
}

/// One lane at a time: terrain is far too branchy to vectorise.
#[inline(never)]
fn relief_m<R: Real>(terrain: &Terrain, up: Vec3<R>, angle_rad: R) -> R {
    let mut relief_m = angle_rad;
    for lane in 0..R::LANES {
        let direction = to_planet_fixed(up.lane(lane), angle_rad.lane(lane));
        // An idle lane may have fallen through the planet's centre.
        let is_direction = direction.length_squared() > 0.5;
        relief_m.set_lane(lane, &if is_direction { terrain.elevation_m(direction) } else { 0.0 });
    }
    relief_m
}

impl Rules {
    /// The unit normal of the ground below a planet-fixed position, planet-fixed too.
    pub fn ground_normal(&self, site_m: Vec3) -> Vec3 {
        self.terrain.as_ref().map_or(site_m.unit(), |terrain| terrain.normal(site_m, FOOTPRINT_M))
    }
}
