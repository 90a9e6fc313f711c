//! The planet, its ground and its air, at one position.

use downrange_math::{Real, Vec3, per_lane};

use crate::frames::spin_velocity;
use crate::wind::Wind;
use crate::{Rules, World};

/// What follows from a position. The end of one step is the start of the next, so it is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<R: Real = f64> {
    pub up: Vec3<R>,
    pub altitude_m: R,
    pub height_m: R,
    pub gravity_m_s2: R,
    pub density_kg_m3: R,
    /// Wind and spin together.
    pub air_velocity_m_s: Vec3<R>,
}

per_lane!(Place { up, altitude_m, height_m, gravity_m_s2, density_kg_m3, air_velocity_m_s });

impl<R: Real> Place<R> {
    #[inline(always)]
    pub fn new(
        position_m: Vec3<R>,
        steps: R,
        world: &World<R>,
        wind: &Wind<R>,
        rules: &Rules,
    ) -> Self {
        let radius_m = position_m.length();
        let per_radius = radius_m.inverse();
        let up = position_m * per_radius;
        let altitude_m = radius_m - world.radius_m;
        let mut air_velocity_m_s = spin_velocity(world.spin_rad_s, position_m);
        if rules.has_wind {
            air_velocity_m_s = air_velocity_m_s + wind.velocity_m_s(up);
        }
        Self {
            up,
            altitude_m,
            height_m: world.height_m(position_m, up, altitude_m, steps, rules),
            gravity_m_s2: world.mu_m3_s2 * per_radius.squared(),
            density_kg_m3: match rules.has_air {
                true => world.density_kg_m3(altitude_m),
                false => radius_m.lift(0.0),
            },
            air_velocity_m_s,
        }
    }
}
