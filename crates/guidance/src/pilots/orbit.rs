//! The pilot `orbit`: from the ground or any trajectory to a closed orbit above a set altitude.
//!
//! Below that altitude it holds a modest climb and spends all other thrust on going sideways, until
//! a coast would get there. Above it, it burns towards the nearest level velocity that will do.

use std::f64::consts::TAU;

use downrange_flight::frames::LocalFrame;
use downrange_flight::input::Limits;
use downrange_flight::{Aim, Command, Observation, Rules, Scenario, Status};
use downrange_math::{Real, Vec3, ln};
use downrange_sky::Conic;

use super::navigator::Navigator;
use super::push::Authority;
use crate::parameters::{Parameter, Tuning, Values};

const CLIMB_TIME: Parameter = Parameter {
    name: "climb_time_s",
    about: "the ascent climbs at a rate that would reach the orbit in about this time",
    limits: Limits(1e-3, 1e9),
    tuning: |scales| {
        let period_s = TAU * (scales.setup.planet.radius_m / scales.gravity_m_s2).sqrt();
        Tuning::logarithmic(0.08 * period_s, 0.02 * period_s, 0.3 * period_s)
    },
};

const DRAG_SHARE: Parameter = Parameter {
    name: "drag_share",
    about: "in air, sideways speed is held to what makes this share of the weight in drag",
    limits: Limits(1e-6, 1e3),
    tuning: |scales| Tuning::logarithmic(0.15, 0.01, 2.0).only_if(scales.has_air),
};

pub(crate) const PARAMETERS: &[&Parameter] = &[&CLIMB_TIME, &DRAG_SHARE];

/// The ascent aims this share higher than it must, so that there is room to round the orbit off.
const HEADROOM: f64 = 0.04;
/// The lowest default orbit, as a share of the radius: 50 km on the Moon.
const LOW_ORBIT: f64 = 50.0 / 1737.4;
/// Among the peaks it climbs at least this steeply, as height over distance.
const CLEARING_SLOPE: f64 = 0.4;
/// The share of the nominal thrust that a pull-up counts on.
const SURE_SHARE: f64 = 0.95;
/// The finished orbit's apoapsis is at most this many times as far out as the lander is.
const FARTHEST_APOAPSIS: f64 = 4.0;

#[derive(Clone, Debug)]
pub struct Orbiter {
    periapsis_altitude_m: f64,
    climb_time_s: f64,
    drag_share: f64,
    coasting: bool,
    navigator: Navigator,
}

/// The lander's motion in the terms that an ascent cares about.
struct Motion {
    radius_m: f64,
    climb_m_s: f64,
    level_m_s: f64,
    forwards: Vec3,
    /// Gravity, less what the level speed carries.
    weight_m_s2: f64,
    authority: Authority,
}

impl Motion {
    fn new(seen: &Observation) -> Self {
        let known = &seen.rules.nominal_world;
        let (radius_m, level) = (seen.position_m.length(), seen.velocity_m_s.across(seen.up));
        // A slow drift is no reason to give up the east, where the spin helps.
        let is_under_way = level.length_squared() > 1e-3 * known.mu_m3_s2 / radius_m;
        Self {
            radius_m,
            climb_m_s: -seen.descent_rate_m_s,
            level_m_s: level.length(),
            forwards: if is_under_way { level.unit() } else { LocalFrame::at(seen.up).east },
            weight_m_s2: (known.mu_m3_s2 / radius_m - level.length_squared()) / radius_m,
            authority: Authority::new(seen),
        }
    }

    /// The upward need is met first, and the forward need gets the rest.
    fn share_out(&self, upwards_m_s2: f64, forwards_m_s2: f64) -> [f64; 2] {
        let most = self.authority.available_m_s2;
        let upwards = upwards_m_s2.at_least(-most).at_most(most);
        let rest = self.authority.rest_m_s2(upwards);
        [upwards, forwards_m_s2.at_least(-rest).at_most(rest)]
    }
}

/// The altitude that the scenario asks for, or else one clear of the air. It is above the peaks.
pub(super) fn lowest_orbit_m(scenario: &Scenario, rules: &Rules) -> f64 {
    let [_, highest] = scenario.extremes();
    let planet = highest.planet;
    let peaks_m = highest.ground_elevation_m + rules.relief_bounds_m()[1];
    let clear_m = peaks_m + rules.nominal.touchdown.height_m + 0.005 * planet.radius_m;
    let air_m = if planet.has_atmosphere { planet.atmosphere.top_m } else { 0.0 };
    let wanted_m = match rules.nominal.orbit_periapsis_altitude_m {
        0.0 => air_m.at_least(LOW_ORBIT * planet.radius_m),
        set_m => set_m,
    };
    wanted_m.at_least(clear_m)
}

impl Orbiter {
    pub(crate) fn new(values: &Values, scenario: &Scenario) -> Self {
        Self {
            periapsis_altitude_m: lowest_orbit_m(scenario, &Rules::new(scenario)),
            climb_time_s: values.of(&CLIMB_TIME),
            drag_share: values.of(&DRAG_SHARE),
            coasting: false,
            navigator: Navigator::default(),
        }
    }

    pub fn aim(&self) -> Aim {
        Aim::Orbit { periapsis_altitude_m: self.periapsis_altitude_m }
    }

    pub fn fly(&mut self, seen: &Observation) -> (Command, Status) {
        let seen = &self.navigator.refine(seen);
        let (motion, known) = (Motion::new(seen), &seen.rules.nominal_world);
        let conic = Conic::new(known.mu_m3_s2, seen.position_m, seen.velocity_m_s);
        let least_m = known.radius_m + self.periapsis_altitude_m;
        let headroom_m = HEADROOM * self.periapsis_altitude_m.at_least(LOW_ORBIT * known.radius_m);
        let apoapsis_m = conic.apoapsis_m().unwrap_or(f64::INFINITY);
        let is_there = conic.periapsis_m() > least_m + 0.1 * headroom_m
            && apoapsis_m < FARTHEST_APOAPSIS * motion.radius_m;
        // Drag lowers the apoapsis during the coast, and the engine should not flicker over that.
        let enough_m = least_m + headroom_m * if self.coasting { 0.75 } else { 1.0 };
        self.coasting = motion.climb_m_s > 0.0 && apoapsis_m > enough_m;

        let ([upwards, forwards], phase) = if is_there {
            ([0.0; 2], "in orbit")
        } else if motion.radius_m > least_m + 0.5 * headroom_m {
            (
                round_off(&motion, known.mu_m3_s2, least_m + 0.3 * headroom_m),
                "rounding off the orbit",
            )
        } else if self.coasting && !self.is_among_peaks(seen) && !is_in_thick_air(seen, &motion) {
            ([0.0; 2], "coasting up to the orbit")
        } else {
            (self.climb(seen, &motion, least_m + headroom_m), "climbing")
        };
        let push = seen.up * upwards + motion.forwards * forwards;
        let mut command = motion.authority.command(seen, push, motion.forwards);
        command.parachute = seen.parachute_safe && !is_there && cannot_pull_up(seen, &motion);
        (command, Status::new(phase))
    }

    fn is_among_peaks(&self, seen: &Observation) -> bool {
        let [low_m, high_m] = seen.rules.relief_bounds_m();
        // The ground's own elevation is unknown, but the bounds move with it.
        let peaks_m = (seen.rules.nominal.ground_elevation_m + high_m)
            .at_most(seen.altitude_m - seen.height_m + high_m - low_m);
        seen.altitude_m < peaks_m
    }

    fn climb(&self, seen: &Observation, motion: &Motion, top_m: f64) -> [f64; 2] {
        let known = &seen.rules.nominal_world;
        let to_go_m = (top_m - motion.radius_m).at_least(0.5 * (top_m - known.radius_m));
        let mut climb_m_s = to_go_m / self.climb_time_s;
        let mut fastest_m_s = f64::INFINITY;
        if seen.rules.has_air {
            // The air is left fastest, for the fuel, at the speed at which drag equals weight.
            let terminal_m_s = terminal_speed_m_s(seen, motion);
            fastest_m_s = terminal_m_s * self.drag_share.sqrt();
            climb_m_s = climb_m_s.at_most(terminal_m_s);
        }
        if self.is_among_peaks(seen) {
            let room_m_s = (seen.height_m / self.climb_time_s).at_most(climb_m_s);
            let steep_m_s = (motion.climb_m_s + room_m_s).at_least(0.0) / CLEARING_SLOPE;
            fastest_m_s = fastest_m_s.at_most(steep_m_s);
        }
        let drift_m_s = seen.drift_m_s.dot(motion.forwards);
        let drag_m_s2 = drag_m_s2(seen, motion) * motion.climb_m_s.signum();
        // An error of climb is made good slowly, since thrust is best spent both ways at once.
        let patience_s = match motion.climb_m_s > 0.0 {
            true => (0.1 * self.climb_time_s).at_least(motion.authority.response_s),
            false => motion.authority.response_s,
        };
        let mut upwards =
            motion.weight_m_s2 + drag_m_s2 + (climb_m_s - motion.climb_m_s) / patience_s;
        if drift_m_s >= fastest_m_s {
            upwards = motion.authority.available_m_s2;
        }
        let forwards = ((fastest_m_s - drift_m_s) / motion.authority.response_s).at_least(0.0);
        let [upwards, forwards] = motion.share_out(upwards.at_least(0.0), forwards);
        // Thrust that cannot go forwards is better spent upwards than not at all.
        let rest = motion.authority.rest_m_s2(forwards);
        [upwards.at_least(rest), forwards]
    }
}

/// The speed at which the drag here would equal the weight at rest.
fn terminal_speed_m_s(seen: &Observation, motion: &Motion) -> f64 {
    let known = &seen.rules.nominal_world;
    let weight_n = (known.dry_mass_kg + seen.fuel_kg) * known.mu_m3_s2 / motion.radius_m.squared();
    let per_speed_squared =
        known.half_area_m2(seen.parachute_open) * known.density_kg_m3(seen.altitude_m);
    (weight_n / per_speed_squared.at_least(1e-300)).sqrt()
}

/// The size of the drag's vertical part.
fn drag_m_s2(seen: &Observation, motion: &Motion) -> f64 {
    let gravity = seen.rules.nominal_world.mu_m3_s2 / motion.radius_m.squared();
    let speed_m_s = (motion.climb_m_s.squared() + seen.drift_m_s.length_squared()).sqrt();
    gravity * speed_m_s * motion.climb_m_s.abs() / terminal_speed_m_s(seen, motion).squared()
}

/// Whether the engine alone is too weak to end a fall. The parachute is the last resort then, though
/// it has to be dragged up until it tears.
fn cannot_pull_up(seen: &Observation, motion: &Motion) -> bool {
    let (descent, authority) = (seen.descent_rate_m_s, &motion.authority);
    if !seen.rules.has_air
        || descent <= 0.0
        || !seen.rules.nominal_world.in_atmosphere(seen.altitude_m)
    {
        return false;
    }
    let spare = (SURE_SHARE * authority.available_m_s2 - motion.weight_m_s2).at_least(1e-9);
    let drag_share = (drag_m_s2(seen, motion) / spare).at_least(1e-9);
    let stopping_m = descent.squared() / (2.0 * spare) * ln(1.0 + drag_share) / drag_share;
    stopping_m + descent * authority.response_s > seen.height_m
}

fn is_in_thick_air(seen: &Observation, motion: &Motion) -> bool {
    let speed_m_s = (motion.climb_m_s.squared() + seen.drift_m_s.length_squared()).sqrt();
    speed_m_s > terminal_speed_m_s(seen, motion)
}

/// The thrust that ends climb and descent just as the level speed becomes one that will do.
fn round_off(motion: &Motion, mu_m3_s2: f64, periapsis_m: f64) -> [f64; 2] {
    let radius_m = motion.radius_m;
    let at_apsis =
        |other_m: f64| (2.0 * mu_m3_s2 * other_m / (radius_m * (radius_m + other_m))).sqrt();
    let (slowest, fastest) = (at_apsis(periapsis_m), at_apsis(0.5 * FARTHEST_APOAPSIS * radius_m));
    let gain_m_s = motion.level_m_s.at_least(slowest).at_most(fastest) - motion.level_m_s;
    let change_m_s = (gain_m_s.squared() + motion.climb_m_s.squared()).sqrt();
    let time_s =
        (change_m_s / motion.authority.available_m_s2).at_least(motion.authority.response_s);

    let mut upwards = motion.weight_m_s2 - motion.climb_m_s / time_s;
    let mut forwards = gain_m_s / time_s;
    let excess = ((upwards.squared() + forwards.squared()).sqrt()
        / motion.authority.available_m_s2)
        .at_least(1.0);
    (upwards, forwards) = (upwards / excess, forwards / excess);
    if motion.climb_m_s < 0.0 {
        let room_m = 0.7 * (radius_m - periapsis_m);
        upwards =
            upwards.at_least(motion.weight_m_s2 + motion.climb_m_s.squared() / (2.0 * room_m));
    }
    motion.share_out(upwards, forwards)
}
