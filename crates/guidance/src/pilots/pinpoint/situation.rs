//! All that the pilot believes at one step, in the frame that turns with the planet.

use downrange_flight::frames::{angle_between_deg, spin_velocity, to_planet_fixed};
use downrange_flight::{Observation, Rules, World};
use downrange_math::{Real, Vec3, ln};

use super::estimator::Estimates;
use super::parameters::Settings;

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    pub estimates: Estimates,
    pub time_s: f64,
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    pub up: Vec3,
    /// Along which the engine pushes.
    pub axis: Vec3,
    pub mass_kg: f64,
    pub parachute_open: bool,
    /// From the planet's centre to a lander that stands where there is no relief.
    pub datum_m: f64,
}

impl<'a> Situation<'a> {
    /// `smooth` is `seen` with its noise filtered.
    pub fn new(
        seen: &Observation<'a>,
        smooth: &Observation,
        settings: &'a Settings,
        estimates: Estimates,
    ) -> Self {
        let (rules, known) = (seen.rules, &seen.rules.nominal_world);
        let fixed = |inertial| to_planet_fixed(inertial, known.spin_rad_s * seen.time_s);
        let up = fixed(seen.up);
        let position_m = up * (known.radius_m + smooth.altitude_m);
        // Both readings have the same error, so their difference has none.
        let elevation_m = match rules.outline {
            None => seen.altitude_m - seen.height_m - rules.relief_m(up),
            Some(_) => 0.0,
        };
        Self {
            rules,
            settings,
            estimates,
            time_s: seen.time_s,
            position_m,
            velocity_m_s: fixed(smooth.velocity_m_s) - spin_velocity(known.spin_rad_s, position_m),
            up,
            axis: fixed(seen.thrust_direction),
            mass_kg: known.dry_mass_kg + seen.fuel_kg,
            parachute_open: seen.parachute_open,
            datum_m: known.radius_m + elevation_m + rules.nominal.touchdown.height_m,
        }
    }

    /// The same, at the moment when a throttle commanded now takes effect. A lag delivers the same
    /// impulse as a dead time of its length would.
    pub fn past_the_delay(self, pending_s: f64) -> Self {
        let late_s = self.late_s();
        let gained_m_s =
            self.field_here_m_s2() * late_s + self.axis * (self.full_m_s2() * pending_s);
        let is_held_up = self.height_m(self.position_m) < 0.01 && gained_m_s.dot(self.up) < 0.0;
        let gained_m_s = if is_held_up { Vec3::ZERO } else { gained_m_s };
        let position_m = self.position_m + (self.velocity_m_s + gained_m_s * 0.5) * late_s;
        Self {
            time_s: self.time_s + late_s,
            position_m,
            velocity_m_s: self.velocity_m_s + gained_m_s,
            up: position_m.unit(),
            ..self
        }
    }

    /// The engine's dead time and lag together.
    pub fn late_s(&self) -> f64 {
        self.rules.nominal.vehicle.late_s()
    }

    pub fn known(&self) -> &'a World {
        &self.rules.nominal_world
    }

    pub fn to_inertial(self, fixed: Vec3) -> Vec3 {
        to_planet_fixed(fixed, -self.known().spin_rad_s * self.time_s)
    }

    /// From the planet's centre to a lander that stands in this direction.
    pub fn ground_m(&self, direction: Vec3) -> f64 {
        let legs_m = self.rules.nominal.touchdown.height_m;
        match &self.rules.outline {
            None => self.datum_m + self.rules.relief_m(direction),
            Some(outline) => outline.radius_at_clearance_m(direction, legs_m),
        }
    }

    /// Above where a lander would stand.
    pub fn height_m(&self, position_m: Vec3) -> f64 {
        position_m.length() - self.ground_m(position_m.unit())
    }

    /// Over the ground between two directions.
    pub fn distance_m(&self, from: Vec3, to: Vec3) -> f64 {
        angle_between_deg(from, to).to_radians() * self.datum_m
    }

    pub fn gravity_m_s2(&self) -> f64 {
        self.known().mu_m3_s2 / self.position_m.length_squared()
    }

    /// From a throttle of 1.
    pub fn full_m_s2(&self) -> f64 {
        (self.known().max_thrust_n * self.estimates.thrust_ratio / self.mass_kg).at_least(1e-9)
    }

    /// From the highest throttle.
    pub fn most_m_s2(&self) -> f64 {
        (self.full_m_s2() * self.known().max_throttle).at_least(1e-9)
    }

    /// With an unlimited tank the mass never falls, as if the exhaust were very fast.
    pub fn exhaust_speed_m_s(&self) -> f64 {
        if self.rules.unlimited_fuel { 1e9 } else { self.known().exhaust_speed_m_s(self.rules) }
    }

    /// The delta-v in the tank.
    pub fn available_m_s(&self) -> f64 {
        match self.rules.unlimited_fuel {
            true => 20.0 * (self.orbital_m_s() + self.velocity_m_s.length()),
            false => self.exhaust_speed_m_s() * ln(self.mass_kg / self.known().dry_mass_kg),
        }
    }

    /// The speed of a circular orbit at the ground.
    pub fn orbital_m_s(&self) -> f64 {
        (self.known().mu_m3_s2 / self.datum_m).sqrt()
    }

    /// The shortest time in which feedback can take out a sideways error: the body has to turn.
    pub fn sideways_response_s(&self) -> f64 {
        1.5 * self.settings.response_s + self.turning_s()
    }

    /// About how long the body takes to turn through a radian.
    pub fn turning_s(&self) -> f64 {
        let known = self.known();
        let turning_s = 2.0 / known.max_turn_rad_s2.sqrt() + 0.3 / known.max_turn_rad_s;
        if self.rules.rigid { turning_s } else { 0.0 }
    }

    /// Drag, for each unit of airspeed squared.
    pub fn drag_per_m(&self, position_m: Vec3, mass_kg: f64) -> f64 {
        let known = self.known();
        let density = known.density_kg_m3(position_m.length() - known.radius_m);
        known.half_area_m2(self.parachute_open) * density / mass_kg
    }

    /// The acceleration from gravity, the planet's spin and drag.
    pub fn field_m_s2(&self, position_m: Vec3, velocity_m_s: Vec3, mass_kg: f64) -> Vec3 {
        let (known, up) = (self.known(), position_m.unit());
        let turned = |vector| spin_velocity(known.spin_rad_s, vector);
        let gravity = up * (-known.mu_m3_s2 / position_m.length_squared());
        let through_air = velocity_m_s - self.estimates.wind_m_s.across(up);
        let drag_per_m = self.drag_per_m(position_m, mass_kg) * self.estimates.drag_ratio;
        gravity
            - turned(velocity_m_s * 2.0 + turned(position_m))
            - through_air * (drag_per_m * through_air.length())
    }

    pub fn field_here_m_s2(&self) -> Vec3 {
        self.field_m_s2(self.position_m, self.velocity_m_s, self.mass_kg)
    }
}
