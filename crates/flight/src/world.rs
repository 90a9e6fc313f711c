//! What stays fixed during one flight, in the form that the step wants.

use downrange_math::{Real, Vec3, exp, exp_m1_over, per_lane, select};

use crate::frames::spin_velocity;
use crate::{Rules, Setup};

/// One flight's planet and vehicle, or one for each lane.
#[derive(Clone, Copy, Debug)]
pub struct World<R: Real = f64> {
    pub mu_m3_s2: R,
    pub radius_m: R,
    pub ground_elevation_m: R,
    pub spin_rad_s: R,
    pub surface_density_kg_m3: R,
    pub per_scale_height: R,
    /// Minus infinity in a vacuum.
    pub atmosphere_top_m: R,

    pub dry_mass_kg: R,
    pub start_fuel_kg: R,
    pub max_thrust_n: R,
    /// What a step at a throttle of 1 burns.
    pub fuel_per_step_kg: R,
    /// The thrust of burning one kilogram in a step.
    pub thrust_per_kg_n: R,
    pub min_throttle: R,
    pub max_throttle: R,
    pub delay_steps: R,
    /// The share of a change of throttle that the lag still holds back after one step,
    pub lag_at_end: R,
    /// and on average during that step.
    pub lag_on_average: R,

    /// Half of Cd A, so that drag is this times density times airspeed squared.
    pub body_half_area_m2: R,
    pub has_parachute: R::Mask,
    pub parachute_half_area_m2: R,
    pub parachute_max_load_n: R,
    pub parachute_max_speed_m_s: R,

    pub max_turn_rad_s2: R,
    pub max_turn_rad_s: R,
}

per_lane!(World {
    mu_m3_s2,
    radius_m,
    ground_elevation_m,
    spin_rad_s,
    surface_density_kg_m3,
    per_scale_height,
    atmosphere_top_m,
    dry_mass_kg,
    start_fuel_kg,
    max_thrust_n,
    fuel_per_step_kg,
    thrust_per_kg_n,
    min_throttle,
    max_throttle,
    delay_steps,
    lag_at_end,
    lag_on_average,
    body_half_area_m2,
    has_parachute,
    parachute_half_area_m2,
    parachute_max_load_n,
    parachute_max_speed_m_s,
    max_turn_rad_s2,
    max_turn_rad_s,
});

impl World {
    pub fn new(setup: &Setup) -> Self {
        let Setup { planet, vehicle, attitude, step_s, .. } = *setup;
        let air = planet.atmosphere;
        let (lag_at_end, lag_on_average) = match vehicle.engine_lag_s {
            lag_s if lag_s * 40.0 > step_s => (exp(-step_s / lag_s), exp_m1_over(-step_s / lag_s)),
            lag_s => (0.0, lag_s / step_s),
        };
        Self {
            mu_m3_s2: planet.mu_m3_s2,
            radius_m: planet.radius_m,
            ground_elevation_m: setup.ground_elevation_m,
            spin_rad_s: planet.spin_rad_s(),
            surface_density_kg_m3: air.surface_density_kg_m3,
            per_scale_height: 1.0 / air.scale_height_m,
            atmosphere_top_m: if planet.has_atmosphere { air.top_m } else { f64::NEG_INFINITY },
            dry_mass_kg: vehicle.dry_mass_kg,
            start_fuel_kg: vehicle.fuel_kg,
            max_thrust_n: vehicle.max_thrust_n,
            fuel_per_step_kg: vehicle.max_thrust_n / vehicle.exhaust_speed_m_s * step_s,
            thrust_per_kg_n: vehicle.exhaust_speed_m_s / step_s,
            min_throttle: vehicle.min_throttle,
            max_throttle: vehicle.max_throttle,
            delay_steps: in_steps(vehicle.engine_delay_s, step_s),
            lag_at_end,
            lag_on_average,
            body_half_area_m2: 0.5 * vehicle.drag_area_m2,
            has_parachute: vehicle.has_parachute,
            parachute_half_area_m2: 0.5 * vehicle.parachute.drag_area_m2,
            parachute_max_load_n: vehicle.parachute.max_load_n,
            parachute_max_speed_m_s: vehicle.parachute.max_speed_m_s,
            max_turn_rad_s2: attitude.max_acceleration_deg_s2.to_radians(),
            max_turn_rad_s: attitude.max_rate_deg_s.to_radians(),
        }
    }

    pub fn exhaust_speed_m_s(&self, rules: &Rules) -> f64 {
        self.thrust_per_kg_n * rules.step_s
    }
}

impl<R: Real> World<R> {
    #[inline(always)]
    pub fn in_atmosphere(&self, altitude_m: R) -> R::Mask {
        !altitude_m.above(self.atmosphere_top_m)
    }

    #[inline(always)]
    pub fn density_kg_m3(&self, altitude_m: R) -> R {
        let density = self.surface_density_kg_m3 * exp(-altitude_m * self.per_scale_height);
        select(self.in_atmosphere(altitude_m), density, 0.0)
    }

    /// The highest airspeed at which the parachute holds in air of this density.
    #[inline(always)]
    pub fn parachute_safe_speed_m_s(&self, density_kg_m3: R) -> R {
        let at_max_load = self.parachute_max_load_n / (self.parachute_half_area_m2 * density_kg_m3);
        at_max_load.sqrt().at_most(self.parachute_max_speed_m_s)
    }

    /// The descent rate, and the horizontal velocity over the turning ground.
    #[inline(always)]
    pub fn over_ground(&self, position: Vec3<R>, velocity: Vec3<R>, up: Vec3<R>) -> (R, Vec3<R>) {
        let descent_rate = -velocity.dot(up);
        (descent_rate, velocity + up * descent_rate - spin_velocity(self.spin_rad_s, position))
    }

    /// Half of Cd A, with the parachute where it is `open`.
    #[inline(always)]
    pub fn half_area_m2(&self, open: R::Mask) -> R {
        self.body_half_area_m2 + select(open, self.parachute_half_area_m2, 0.0)
    }
}

/// A duration in steps, made whole if only rounding keeps it from that: 0.3 / 0.1 is not 3.
pub(crate) fn in_steps(duration_s: f64, step_s: f64) -> f64 {
    let steps = duration_s / step_s;
    if (steps - steps.round()).abs() < 1e-12 * steps { steps.round() } else { steps }
}
