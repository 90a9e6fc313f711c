//! From orbit to a near-vertical descent: the de-orbit burn, and braking where the air cannot.

use downrange_flight::input::Limits;
use downrange_flight::{Command, Observation};
use downrange_math::{Mask, Real, Vec3, exp, per_lane, select};
use downrange_sky::Apsides;

use crate::parameters::{Parameter, Tuning, Values};

/// A drift that the landing burn can cancel by leaning.
pub const HANDOVER_DRIFT_M_S: f64 = 15.0;
/// Once braking has started, it goes on down to this drift.
const BRAKED_DRIFT_M_S: f64 = 3.0;
/// Braking aims to end as high as the lander falls from rest in this time.
const GATE_FALL_S: f64 = 10.0;
/// A periapsis lower than this share of the radius may meet the ground before the next apoapsis.
const CLEARANCE: f64 = 0.008;
/// Where orbits are slower than this, the de-orbit burn stops dead: a shallow path would meet hills.
const TOY_ORBIT_M_S: f64 = 60.0;
/// A rigid body lights its engine within about 25 degrees of the wanted direction.
const ALIGNED_COSINE: f64 = 0.9;

pub const PERIAPSIS: Parameter = Parameter {
    name: "periapsis_m",
    about: "the de-orbit burn lowers the orbit's lowest altitude to this",
    limits: Limits(-1e10, 1e10),
    tuning: |scales| {
        let (radius_m, ground_m) = (scales.setup.planet.radius_m, scales.lowest_ground_m);
        if scales.setup.surface_gravity_m_s2() * radius_m < TOY_ORBIT_M_S.squared() {
            let stopped_m = -0.999 * radius_m;
            return Tuning::linear(stopped_m, stopped_m, -0.5 * radius_m)
                .only_if(scales.starts_in_orbit);
        }
        let default = scales.grazing_altitude_m(1.0).unwrap_or(ground_m - 0.02 * radius_m);
        let highest = scales.grazing_altitude_m(0.02).unwrap_or(ground_m - 0.003 * radius_m);
        Tuning::linear(default, ground_m - 0.06 * radius_m, highest).only_if(scales.starts_in_orbit)
    },
};

pub const BRAKING_SHARE: Parameter = Parameter {
    name: "braking_share",
    about: "sideways braking starts when stopping would take this share of full thrust",
    limits: Limits(0.0, 10.0),
    tuning: |scales| Tuning::linear(0.9, 0.5, 1.4).only_if(scales.starts_sideways),
};

#[derive(Clone, Copy, Debug)]
pub struct Approach<R: Real = f64> {
    periapsis_m: R,
    braking_share: R,
    /// The path does not yet lead to the ground.
    pub in_orbit: R::Mask,
    pub deorbiting: R::Mask,
    /// The lander is in orbit, or still too fast sideways for the landing burn.
    arriving: R::Mask,
    pub braking: R::Mask,
}

per_lane!(Approach { periapsis_m, braking_share, in_orbit, deorbiting, arriving, braking });

impl Approach {
    /// The first step finds out which stages the flight needs.
    pub(crate) fn new(values: &Values) -> Self {
        Self {
            periapsis_m: values.of(&PERIAPSIS),
            braking_share: values.of(&BRAKING_SHARE),
            in_orbit: true,
            deorbiting: false,
            arriving: true,
            braking: false,
        }
    }
}

impl<R: Real> Approach<R> {
    /// The command to fly: `descent`, unless an earlier stage is still under way.
    #[inline(always)]
    pub fn oversee(&mut self, seen: &Observation<R>, descent: Command<R>) -> Command<R> {
        if !self.arriving.any() {
            return descent;
        }
        let mut command = descent;
        if self.in_orbit.any() {
            self.leave_orbit(seen, &mut command);
        }
        if (self.arriving & !self.in_orbit).any() {
            self.brake(seen, &mut command);
        }
        if seen.rules.rigid {
            let askew = command.direction.dot(seen.thrust_direction).below(ALIGNED_COSINE);
            command.throttle =
                select(!(askew & (self.deorbiting | self.braking)), command.throttle, 0.0);
        }
        command
    }

    /// Burns against the motion at apoapsis, where that is cheapest, if there is time to wait.
    #[inline(always)]
    fn leave_orbit(&mut self, seen: &Observation<R>, command: &mut Command<R>) {
        let known = &seen.rules.nominal_world;
        let orbit = Apsides::new(known.mu_m3_s2, seen.position_m, seen.velocity_m_s);
        self.in_orbit = self.in_orbit & orbit.periapsis_m.above(self.periapsis_m + known.radius_m);

        let semi_major_m = (orbit.periapsis_m + orbit.apoapsis_m) * 0.5;
        let period_s =
            semi_major_m * (semi_major_m / known.mu_m3_s2).sqrt() * std::f64::consts::TAU;
        let no_time = (seen.time_s + period_s * 1.5).above(seen.rules.nominal.time_limit_s);
        let at_top = (seen.altitude_m + known.radius_m).above(orbit.apoapsis_m * 0.995);
        let clear_m = seen.altitude_m - seen.height_m + known.radius_m * (1.0 + CLEARANCE);
        let ground_first = seen.descent_rate_m_s.above(0.0) & orbit.periapsis_m.below(clear_m);
        self.deorbiting = self.in_orbit & (self.deorbiting | at_top | no_time | ground_first);

        let backwards = -seen.velocity_m_s.across(seen.up).unit();
        let throttle = select(self.deorbiting, seen.time_s.lift(1.0), 0.0);
        command.throttle = select(self.in_orbit, throttle, command.throttle);
        command.direction = Vec3::select(self.in_orbit, backwards, command.direction);
        command.parachute = command.parachute & !self.in_orbit;
    }

    /// Starts when a straight, even stop at the gate needs `braking_share` of the thrust. Then the
    /// descent gets the thrust that it needs, and all the rest goes against the drift.
    #[inline(always)]
    fn brake(&mut self, seen: &Observation<R>, command: &mut Command<R>) {
        let (setup, known) = (&seen.rules.nominal, &seen.rules.nominal_world);
        let per_mass = (seen.fuel_kg + known.dry_mass_kg).inverse();
        let available = per_mass * (known.max_thrust_n * known.max_throttle);
        let gravity = setup.surface_gravity_m_s2();
        let gate_m = 0.5 * gravity * GATE_FALL_S * GATE_FALL_S;
        let (descent, drift) = (seen.descent_rate_m_s, seen.drift_m_s.length());
        let level_speed_squared = seen.velocity_m_s.across(seen.up).length_squared();
        let weight = -level_speed_squared / (seen.altitude_m + known.radius_m) + gravity;
        let per_stopping_time = descent / ((seen.height_m - gate_m).at_least(0.25 * gate_m) * 2.0);

        let left = share_left_by_drag(seen, per_mass, drift);
        let needed_squared = (drift * left * per_stopping_time).squared()
            + (descent * left * per_stopping_time + weight).at_least(0.0).squared();
        let due = descent.above(0.0)
            & (drift * left).above(descent * 0.25 + HANDOVER_DRIFT_M_S)
            & needed_squared.above((available * self.braking_share).squared());
        let descending = self.arriving & !self.in_orbit;
        self.braking = descending & (self.braking | due) & drift.above(BRAKED_DRIFT_M_S);
        self.arriving =
            self.in_orbit | self.braking | (descending & drift.above(HANDOVER_DRIFT_M_S));

        let upwards = (descent.abs() * per_stopping_time + weight).at_least(0.0);
        let spare =
            (available.squared() - upwards.squared()).at_least(available.squared() * 0.05).sqrt();
        // Easing off at the end gives a rigid body the time to come upright.
        let sideways = spare.at_most(drift * 0.4);
        let push = seen.up * (upwards + 1e-9) - seen.drift_m_s.unit() * sideways;
        let throttle = push.length() / (per_mass * known.max_thrust_n);
        command.throttle = select(self.braking, throttle.at_most(1.0), command.throttle);
        command.direction = Vec3::select(self.braking, push.unit(), command.direction);
    }
}

/// The share of the speed that would survive a straight path through the air below (Allen and
/// Eggers, 1958).
#[inline(always)]
fn share_left_by_drag<R: Real>(seen: &Observation<R>, per_mass: R, drift_m_s: R) -> R {
    if !seen.rules.has_air {
        return per_mass.lift(1.0);
    }
    let known = seen.rules.nominal_world_in(per_mass);
    let ground_density = known.density_kg_m3(seen.altitude_m - seen.height_m);
    let column = (ground_density - known.density_kg_m3(seen.altitude_m)) / known.per_scale_height;
    let slant = ((drift_m_s / seen.descent_rate_m_s.at_least(1e-3)).squared() + 1.0).sqrt();
    let parachute = seen.parachute_open | (seen.parachute_stowed & seen.parachute_safe);
    exp(-known.half_area_m2(parachute) * per_mass * column * slant)
}
