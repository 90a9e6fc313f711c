//! From among other bodies to a low orbit of the planet: corrections on the way, then a burn at the
//! periapsis. Every pilot that acts flies this first, where a flight needs it.

mod course;

use downrange_flight::frames::to_planet_fixed;
use downrange_flight::scenario::Start;
use downrange_flight::{
    Command, Flight, FlightId, Observation, Pilot, Rules, Scenario, Setup, Status,
};
use downrange_math::{Real, Vec3, exp, ln};
use downrange_sky::Conic;

use self::course::{Chart, Goal};
use super::navigator::Navigator;
use super::orbit::lowest_orbit_m;
use super::push::Authority;
use crate::{Autopilot, PilotDesign};

/// The first correction waits for this share of the way: long enough to have tracked the orbit.
const FIRST_WAIT: f64 = 0.04;
/// Each later one comes when this share of the time that was left has gone.
const LATER_WAIT: f64 = 0.75;
/// A correction smaller than this is left for the next.
const LEAST_CHANGE_M_S: f64 = 0.05;
const LEFT_OVER_M_S: f64 = 0.002;
/// The orbit is round enough within this share of its speed.
const ROUND_SHARE: f64 = 1e-3;
/// Within so many radii of the orbit, the burn into it may fall due.
const NEAR: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Starting,
    Coasting { until_s: f64 },
    Correcting { along: Vec3, left_m_s: Vec3, next_s: f64 },
    Inserting,
}

#[derive(Clone, Debug)]
pub struct Transfer {
    goal: Goal,
    /// The speed that is expected at the periapsis.
    passing_m_s: f64,
    stage: Stage,
    hindrance: Option<&'static str>,
    navigator: Navigator,
}

impl Transfer {
    pub fn new(scenario: &Scenario) -> Option<Self> {
        scenario.sky().pulling()?;
        let rules = &Rules::new(scenario);
        let (start, planet) = (rules.nominal.start, &rules.nominal.planet);
        let state = (start.position_m(planet), start.velocity_m_s(planet));
        if !rules.is_among_others(state.0, 0.0) {
            return None;
        }
        let periapsis_m = planet.radius_m + 2.0 * lowest_orbit_m(scenario, rules);
        // The nominal path chooses the side, so that an error of injection cannot.
        let chart = Chart { sky: rules.sky.as_ref()?, rules };
        let (_, [(position, velocity)]) = chart.arrivals([state], 0.0, periapsis_m);
        let sense = position.cross(velocity).z.signum();
        let energy_j_kg = Conic::new(planet.mu_m3_s2, position, velocity).energy_j_kg();
        Some(Self {
            passing_m_s: (2.0 * (energy_j_kg + planet.mu_m3_s2 / periapsis_m)).sqrt(),
            goal: Goal { periapsis_m, sense, target: rules.target },
            stage: Stage::Starting,
            hindrance: None,
            navigator: Navigator::default(),
        })
    }

    /// Makes `setup` start about where the transfer ends, with the fuel that is then left.
    pub fn skip(&self, setup: &mut Setup) {
        let (radius_m, vehicle) = (self.goal.periapsis_m, &mut setup.vehicle);
        let speed_m_s = (setup.planet.mu_m3_s2 / radius_m).sqrt();
        setup.start = Start::inertial([radius_m, 0.0, 0.0], [0.0, speed_m_s, 0.0]);
        if !vehicle.unlimited_fuel {
            let kept = exp(-(self.passing_m_s - speed_m_s).abs() / vehicle.exhaust_speed_m_s);
            let mass_kg = kept * (vehicle.dry_mass_kg + vehicle.fuel_kg);
            vehicle.fuel_kg = (mass_kg - vehicle.dry_mass_kg).at_least(0.0);
        }
    }

    pub fn set_target(&mut self, target: Vec3) {
        self.goal.target = Some(target);
    }

    /// `None` once the lander is in its orbit, or too low to make one.
    pub fn fly(&mut self, seen: &Observation) -> Option<(Command, Status)> {
        let mut felt = *seen;
        if seen.rules.has_sensor_noise {
            let tide_m_s2 = seen.rules.tide_m_s2(seen.position_m, seen.time_s);
            felt.acceleration_m_s2 = felt.acceleration_m_s2 + tide_m_s2;
        }
        let (sensed_m_s2, seen) = (seen.acceleration_m_s2, &self.navigator.refine(&felt));
        let (authority, radius_m) = (Authority::new(seen), seen.position_m.length());
        let mut insertion = None;
        if radius_m < NEAR * self.goal.periapsis_m {
            let burn = insertion.insert(Insertion::new(seen, &authority));
            let floor_m = 0.25 * (self.goal.periapsis_m - seen.rules.nominal_world.radius_m);
            // A pilot may be engaged when a person has flown the transfer.
            let was_there = matches!(self.stage, Stage::Starting)
                && Conic::new(
                    seen.rules.nominal_world.mu_m3_s2,
                    seen.position_m,
                    seen.velocity_m_s,
                )
                .is_closed();
            if burn.is_done || was_there || seen.altitude_m < floor_m {
                return None;
            } else if burn.is_due {
                self.stage = Stage::Inserting;
            }
        }
        self.review(seen, sensed_m_s2, &authority);
        let backwards = -seen.velocity_m_s.unit();
        let (change_m_s, phase) = match (self.stage, insertion) {
            (Stage::Inserting, Some(burn)) => (burn.change_m_s, "orbit insertion"),
            (Stage::Correcting { left_m_s, .. }, _) => (left_m_s, "mid-course correction"),
            (_, Some(_)) => (Vec3::ZERO, "arrival"),
            _ => (Vec3::ZERO, "cruise"),
        };
        let idle = if backwards == Vec3::ZERO { seen.up } else { backwards };
        let command = authority.command(seen, change_m_s * authority.response_s.inverse(), idle);
        let mut status = Status::new(phase);
        status.hindrance = self.hindrance;
        Some((command, status))
    }

    /// Plans a correction that is due, and counts off what the engine has given of it.
    fn review(&mut self, seen: &Observation, sensed_m_s2: Vec3, authority: &Authority) {
        let (rules, now) = (seen.rules, (seen.position_m, seen.velocity_m_s));
        let Some(sky) = &rules.sky else { return };
        let chart = Chart { sky, rules };
        let after = |share: f64, end_s: f64| seen.time_s + share * (end_s - seen.time_s);
        self.stage = match self.stage {
            Stage::Starting => {
                let (arrival_s, _) = chart.arrivals([now], seen.time_s, self.goal.periapsis_m);
                Stage::Coasting { until_s: after(FIRST_WAIT, arrival_s) }
            }
            Stage::Coasting { until_s } if seen.time_s >= until_s => {
                let found = chart.correction(&self.goal, now, seen.time_s);
                self.hindrance = match &found {
                    None => Some("no correction is found that leads to the planet in time"),
                    Some(found) if found.change_m_s.length() > delta_v_left_m_s(seen) => {
                        Some("the correction takes more fuel than is left")
                    }
                    Some(_) => None,
                };
                // Within a radian of the orbit, it is too late for another.
                let radius_m = self.goal.periapsis_m;
                let radian_s = radius_m * (radius_m / rules.nominal_world.mu_m3_s2).sqrt();
                let next = |share, end_s: f64| match end_s - seen.time_s > 4.0 * radian_s {
                    true => after(share, end_s),
                    false => f64::INFINITY,
                };
                match found.filter(|_| self.hindrance.is_none()) {
                    Some(found) if found.change_m_s.length() > LEAST_CHANGE_M_S => {
                        let (along, next_s) =
                            (found.change_m_s.unit(), next(LATER_WAIT, found.arrival_s));
                        Stage::Correcting { along, left_m_s: found.change_m_s, next_s }
                    }
                    Some(found) => Stage::Coasting { until_s: next(LATER_WAIT, found.arrival_s) },
                    None => Stage::Coasting { until_s: next(0.2, rules.nominal.time_limit_s) },
                }
            }
            Stage::Correcting { along, left_m_s, next_s } => {
                let left_m_s = left_m_s - sensed_m_s2 * rules.step_s;
                // An engine that cannot throttle down gives this much after it is cut.
                let vehicle = &rules.nominal.vehicle;
                let tail_m_s = vehicle.min_throttle * authority.available_m_s2 * vehicle.late_s();
                match left_m_s.dot(along) > LEFT_OVER_M_S + tail_m_s && seen.fuel_kg > 0.0 {
                    true => Stage::Correcting { along, left_m_s, next_s },
                    false => Stage::Coasting { until_s: next_s },
                }
            }
            stage => stage,
        };
    }
}

fn delta_v_left_m_s(seen: &Observation) -> f64 {
    let known = &seen.rules.nominal_world;
    match seen.rules.unlimited_fuel {
        true => f64::INFINITY,
        false => known.exhaust_speed_m_s(seen.rules) * ln(1.0 + seen.fuel_kg / known.dry_mass_kg),
    }
}

/// The burn that ends in a circular orbit.
struct Insertion {
    change_m_s: Vec3,
    is_due: bool,
    is_done: bool,
}

impl Insertion {
    fn new(seen: &Observation, authority: &Authority) -> Self {
        let (known, radius_m) = (&seen.rules.nominal_world, seen.position_m.length());
        let level = seen.velocity_m_s.across(seen.up);
        let circular_m_s = (known.mu_m3_s2 / radius_m).sqrt();
        let excess_m_s = level.length() - circular_m_s;
        let exhaust_m_s = known.exhaust_speed_m_s(seen.rules);
        let burn_s =
            exhaust_m_s * (1.0 - exp(-excess_m_s.abs() / exhaust_m_s)) / authority.available_m_s2;
        // The excess speed ends the descent by itself, with a lift that dies away during the burn.
        let lift_m_s2 = (level.length_squared() - circular_m_s.squared()) / radius_m;
        let upwards_m_s = seen.descent_rate_m_s - 0.5 * lift_m_s2 * burn_s;
        let change_m_s = seen.up * upwards_m_s - level.unit() * excess_m_s;
        let least_m_s = seen.rules.nominal.vehicle.min_throttle
            * authority.available_m_s2
            * authority.response_s;
        Self {
            change_m_s,
            is_due: upwards_m_s <= 0.0,
            is_done: change_m_s.length() < (ROUND_SHARE * circular_m_s).at_least(least_m_s),
        }
    }
}

/// What is left of a scenario once its transfer has been flown, without the sky. It is `None` if
/// there is no transfer, or if that fails.
pub fn after_transfer(scenario: &Scenario) -> Option<Scenario> {
    let mut pilot = Some(Autopilot::new(&PilotDesign::default(), scenario))
        .filter(Autopilot::is_in_transfer)?;
    let mut flight = Flight::new(scenario, FlightId::new(0, 0));
    while pilot.is_in_transfer() {
        let command = pilot.command(&flight.observe()).ok()?;
        if flight.step(command).is_some() {
            return None;
        }
    }
    let now = flight.sample();
    let turned_rad = flight.world().spin_rad_s * now.time_s;
    let fixed = |vector: [f64; 3]| <[f64; 3]>::from(to_planet_fixed(vector.into(), turned_rad));
    let changes = [
        "sky=false".to_owned(),
        "dispersions.start.position_m=false".to_owned(),
        "dispersions.start.velocity_m_s=false".to_owned(),
        format!("start.position_m={:?}", fixed(now.position_m)),
        format!("start.velocity_m_s={:?}", fixed(now.velocity_m_s)),
        format!("vehicle.fuel_kg={}", now.fuel_kg),
        format!("run.time_limit_s={}", scenario.nominal().time_limit_s - now.time_s),
    ];
    scenario.clone().with(changes).ok()
}
