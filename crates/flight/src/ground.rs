//! The ground under a lander: a sphere, a sphere with terrain on it, or an outline.

use downrange_math::{PerLane, Real, Vec3};
use downrange_terrain::{Outline, Terrain};

use crate::frames::to_planet_fixed;
use crate::{Rules, World};

/// The span of the legs, over which the slope is measured.
const FOOTPRINT_M: f64 = 3.0;

impl<R: Real> World<R> {
    /// The height above the ground below or, on an outline, the distance to the nearest ground.
    #[inline(always)]
    pub(crate) fn height_m(
        &self,
        at_m: Vec3<R>,
        up: Vec3<R>,
        altitude_m: R,
        steps: R,
        rules: &Rules,
    ) -> R {
        match &rules.outline {
            None => altitude_m - self.elevation_m(up, steps, rules),
            Some(outline) => clearance_m(outline, at_m, self.spin_rad_s * (steps * rules.step_s)),
        }
    }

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

#[inline(never)]
fn clearance_m<R: Real>(outline: &Outline, position_m: Vec3<R>, angle_rad: R) -> R {
    let mut clearance_m = angle_rad;
    for lane in 0..R::LANES {
        let site_m = to_planet_fixed(position_m.lane(lane), angle_rad.lane(lane));
        clearance_m.set_lane(lane, &outline.clearance_m(site_m));
    }
    clearance_m
}

impl Rules {
    /// The unit normal of the ground below a planet-fixed position, planet-fixed too. On an
    /// outline, that of the nearest ground.
    pub fn ground_normal(&self, site_m: Vec3) -> Vec3 {
        match (&self.terrain, &self.outline) {
            (Some(terrain), _) => terrain.normal(site_m, FOOTPRINT_M),
            (_, Some(outline)) => outline.normal(site_m),
            _ => site_m.unit(),
        }
    }
}
