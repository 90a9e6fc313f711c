//! The nearest place to land: brake sideways with all the thrust that staying above the ground can
//! spare, then come straight down.

use std::fmt;

use downrange_flight::{
    Command, Forecast, Observation, Outcome, Pilot, PilotFault, Scenario, Status,
};
use downrange_math::{Real, exp};
use serde::Serialize;

use super::budget::Budget;
use super::path::{Path, Waypoint};
use crate::pilots::push::Authority;
use crate::{Autopilot, PilotDesign, PilotKind};

/// The descent takes over at this share of the drift that a touchdown may have,
const BRAKED_SHARE: f64 = 0.2;
/// or below this drift if the wind keeps it from falling further.
const BRAKED_M_S: f64 = 3.0;
/// The share of its spare thrust that the descent is counted on for: first with ease, then with
/// little in hand.
const BOLDNESS: [f64; 2] = [0.6, 0.9];
/// The first height kept above the ground while braking. It doubles each time that hills are hit.
const CLEARANCE_M: f64 = 3.0;
/// Where the ground is too steep, the next try brakes this share as hard, and so lands farther on.
const EASING: f64 = 0.85;
const ATTEMPTS: usize = 10;

/// The pilot that flies the path to the nearest landing.
#[derive(Clone, Debug)]
pub struct NearestLanding {
    /// The altitude to stay above while braking.
    floor_m: f64,
    boldness: f64,
    /// Of the thrust that could go sideways.
    braking_share: f64,
    /// What the last step's braking was of the whole thrust.
    sideways_share: f64,
    last_drift_m_s: f64,
    braked: bool,
    descent: Autopilot,
}

/// A landing that has been flown ahead, and was safe.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Landing {
    #[serde(skip)]
    pub path: Path,
    /// The touchdown.
    #[serde(flatten)]
    pub end: Waypoint,
    pub fuel_used_kg: f64,
    /// Flies it, from the state that it was predicted for.
    #[serde(skip)]
    pub pilot: NearestLanding,
}

/// Why no safe landing was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoLanding {
    OnGround,
    TooLate,
    NoFuel,
    TooSteep,
    /// The descent goes on beyond what is predicted.
    TooFar,
}

impl fmt::Display for NoLanding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OnGround => "the lander is on the ground",
            Self::TooLate => "braking from here does not end in a gentle touchdown",
            Self::NoFuel => "braking from here takes more fuel than is left",
            Self::TooFar => "the descent is too long to fly ahead",
            Self::TooSteep => "the ground that braking reaches is too steep",
        })
    }
}

/// The pilot for the way straight down: `predictive`, with the parachute left as it is.
pub(crate) fn descent_pilot(scenario: &Scenario) -> Autopilot {
    let is_for_parachute =
        |name: &&str| name.starts_with("first_burn") || name.starts_with("parachute");
    let names = PilotKind::Predictive.parameters().iter().map(|parameter| parameter.name);
    let design = names
        .filter(is_for_parachute)
        .try_fold(PilotDesign::new(PilotKind::Predictive), |design, name| design.with(name, 0.0));
    Autopilot::new(&design.expect("each of them may be 0"), scenario).without_transfer()
}

impl Landing {
    pub(crate) async fn from(
        start: Forecast,
        descent: Autopilot,
        budget: &Budget,
    ) -> Result<Self, NoLanding> {
        if start.is_standing() || start.outcome().is_some() {
            return Err(NoLanding::OnGround);
        }
        let contact_m = start.rules().nominal.touchdown.height_m;
        let (mut ground_m, mut clearance_m) = (likely_ground_m(&start), CLEARANCE_M);
        let mut pilot = NearestLanding {
            floor_m: 0.0,
            boldness: BOLDNESS[0],
            braking_share: 1.0,
            sideways_share: 1.0,
            last_drift_m_s: f64::INFINITY,
            braked: false,
            descent,
        };
        let mut trouble = NoLanding::TooLate;
        for _ in 0..ATTEMPTS {
            pilot.floor_m = ground_m + contact_m + clearance_m;
            let (path, end) = pilot.clone().fly_ahead(start.clone(), budget).await;
            if end.fuel_kg() == 0.0 && !end.outcome().is_some_and(Outcome::landed) {
                return Err(NoLanding::NoFuel);
            }
            let Some(outcome) = end.outcome().filter(|outcome| outcome.touched_down()) else {
                return Err(NoLanding::TooFar);
            };
            let hit_m = end.position_m().length() - end.world().radius_m - contact_m;
            if outcome.landed() {
                let fuel_used_kg = end.fuel_used_kg() - start.fuel_used_kg();
                return Ok(Self { path, end: Waypoint::of(&end), fuel_used_kg, pilot });
            } else if is_gentle(outcome, &end) && start.observe().drift_m_s.length() <= BRAKED_M_S {
                return Err(NoLanding::TooSteep);
            } else if is_gentle(outcome, &end) {
                (pilot.braking_share, trouble) =
                    (pilot.braking_share * EASING, NoLanding::TooSteep);
            } else if hit_m > ground_m + 0.5 * clearance_m {
                (ground_m, clearance_m) = (hit_m, 2.0 * clearance_m);
            } else if pilot.boldness < BOLDNESS[1] {
                pilot.boldness = BOLDNESS[1];
            } else {
                (clearance_m, pilot.boldness) = (4.0 * clearance_m, BOLDNESS[0]);
            }
        }
        Err(trouble)
    }
}

/// Whether a touchdown would have been a landing on level ground.
fn is_gentle(outcome: &Outcome, end: &Forecast) -> bool {
    let limits = end.rules().nominal.touchdown;
    outcome.descent_rate_m_s <= limits.max_descent_rate_m_s
        && outcome.ground_speed_m_s <= limits.max_ground_speed_m_s
        && outcome.tilt_deg <= limits.max_tilt_deg
}

/// The lower of the ground here, and the ground about where braking will end.
fn likely_ground_m(start: &Forecast) -> f64 {
    let (seen, world) = (start.observe(), start.world());
    let ahead_s = 0.5 * seen.drift_m_s.length() / Authority::new(&seen).available_m_s2;
    let there = start.to_site(seen.position_m + seen.drift_m_s * ahead_s).unit();
    let there_m = world.ground_elevation_m + start.rules().relief_m(there);
    there_m.at_most(seen.altitude_m - start.height_m())
}

impl NearestLanding {
    async fn fly_ahead(mut self, mut now: Forecast, budget: &Budget) -> (Path, Forecast) {
        let mut path = Path::starting_at(&now);
        // A lander that has run dry in orbit would otherwise be followed for days.
        let is_doomed = |now: &Forecast| now.fuel_kg() == 0.0 && !now.observe().parachute_open;
        while now.outcome().is_none() && !is_doomed(&now) {
            let Ok(command) = self.command(&now.observe()) else { break };
            budget.step(&mut now, command).await;
            budget.charge(2);
            path.follow(&now);
        }
        path.end_at(&now);
        (path, now)
    }

    /// The least steady upward thrust that leaves a descent which can be stopped at the floor, when
    /// the braking is over.
    fn upwards_m_s2(&self, seen: &Observation, authority: &Authority) -> f64 {
        let known = &seen.rules.nominal_world;
        let radius_m = seen.position_m.length();
        let gravity = known.mu_m3_s2 / radius_m.squared();
        let lift = seen.velocity_m_s.across(seen.up).length_squared() / radius_m;
        let descent = seen.descent_rate_m_s;
        let room_m = seen.altitude_m - self.floor_m - descent.at_least(0.0) * authority.response_s;
        if room_m <= 0.0 {
            return gravity - lift + (descent + (-room_m * gravity).sqrt()) / authority.response_s;
        }

        let exhaust_m_s = known.exhaust_speed_m_s(seen.rules);
        let mass_share = exp(-(seen.drift_m_s.length() / exhaust_m_s).at_most(3.0));
        let braking_m_s = exhaust_m_s * (1.0 - mass_share);
        let time_s = (braking_m_s / (authority.available_m_s2 * self.sideways_share))
            .at_least(authority.response_s);
        let left_m = room_m - 0.5 * descent * time_s;
        if left_m <= 0.0 {
            // The descent has to end before the braking does.
            return gravity - lift + descent.squared() / (2.0 * room_m);
        }
        let spare = (authority.available_m_s2 - gravity).at_least(0.05 * gravity);
        let half_gain = 0.5 * self.boldness * spare * time_s;
        let final_descent =
            (half_gain.squared() + 2.0 * self.boldness * spare * left_m).sqrt() - half_gain;
        // Lift dies away with the speed. Weighted by what it does for the height, half is left.
        gravity - 0.5 * lift - (final_descent - descent) / time_s
    }
}

impl Pilot for NearestLanding {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let drift_m_s = seen.drift_m_s.length();
        let shed_m_s = std::mem::replace(&mut self.last_drift_m_s, drift_m_s) - drift_m_s;
        let is_stuck = shed_m_s < 0.01 * seen.rules.step_s;
        self.braked |= drift_m_s
            <= BRAKED_SHARE * seen.rules.nominal.touchdown.max_ground_speed_m_s
            || (drift_m_s <= BRAKED_M_S && is_stuck);
        if self.braked {
            return self.descent.command(seen);
        }
        let authority = Authority::new(seen);
        let most = authority.available_m_s2;
        let upwards = self.upwards_m_s2(seen, &authority).at_least(0.0).at_most(0.99 * most);
        let sideways = authority.rest_m_s2(upwards) * self.braking_share;
        // Averaged, since the time that braking takes and the thrust that it gets depend on each other.
        self.sideways_share += 0.2 * (sideways / most - self.sideways_share);
        let sideways = sideways.at_most(drift_m_s / authority.response_s);
        Ok(authority.command(
            seen,
            seen.up * upwards - seen.drift_m_s * (sideways / drift_m_s),
            seen.up,
        ))
    }

    fn status(&self) -> Status {
        if self.braked { self.descent.status() } else { Status::new("braking") }
    }
}
