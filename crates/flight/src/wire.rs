//! Every bit of an outcome or a flight, for workers that share no memory. Both ends must be the
//! same build.

use downrange_math::{Digest, Words};
use serde::{Deserialize, Serialize};

use crate::scenario::Touchdown;
use crate::{Flight, FlightId, Outcome, ParachuteState, Scenario, Tear, Verdict};

#[derive(Serialize, Deserialize)]
pub struct WholeOutcome(#[serde(with = "OutcomeFields")] pub Outcome);

/// A flight at any moment, without its scenario or its pilot's aim.
#[derive(Serialize, Deserialize)]
pub struct WholeFlight {
    lander: Vec<u64>,
    throttles: Vec<f64>,
    outcome: Option<WholeOutcome>,
}

impl WholeFlight {
    pub fn of(flight: &Flight) -> Self {
        let mut lander = Vec::new();
        { flight.lander }.swap_words(&mut |word| {
            lander.push(word);
            word
        });
        let throttles = flight.queue.history(0).collect();
        Self { lander, throttles, outcome: flight.outcome.clone().map(WholeOutcome) }
    }

    /// `None` if it cannot be a flight of `scenario` in this build.
    pub fn resume(self, scenario: &Scenario) -> Option<Flight> {
        let mut flight = Flight::new(scenario, FlightId::new(0, 0));
        let like = Self::of(&flight);
        if (like.lander.len(), like.throttles.len()) != (self.lander.len(), self.throttles.len()) {
            return None;
        }
        let mut words = self.lander.into_iter();
        flight.lander.swap_words(&mut |word| words.next().unwrap_or(word));
        flight.queue.set_history(0, self.throttles.into_iter());
        flight.outcome = self.outcome.map(|whole| whole.0);
        Some(flight)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WholeFlightId(u64, u64, bool);

impl From<FlightId> for WholeFlightId {
    fn from(id: FlightId) -> Self {
        Self(id.seed(), id.number(), id == id.extreme())
    }
}

impl From<WholeFlightId> for FlightId {
    fn from(WholeFlightId(seed, number, is_extreme): WholeFlightId) -> Self {
        let id = Self::new(seed, number);
        if is_extreme { id.extreme() } else { id }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome")]
struct OutcomeFields {
    #[serde(with = "VerdictFields")]
    verdict: Verdict,
    time_s: f64,
    height_m: f64,
    descent_rate_m_s: f64,
    ground_speed_m_s: f64,
    tilt_deg: f64,
    slope_deg: f64,
    fuel_used_kg: f64,
    fuel_left_kg: f64,
    delta_v_used_m_s: f64,
    miss_m: Option<f64>,
    peak_acceleration_m_s2: f64,
    parachute: ParachuteState,
    tear: Option<Tear>,
    site_m: [f64; 3],
    steps: u64,
    #[serde(with = "DigestFields")]
    digest: Digest,
    standing: bool,
    #[serde(with = "TouchdownFields")]
    limits: Touchdown,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict")]
enum VerdictFields {
    Landed,
    Crashed,
    Collided { body: String, speed_m_s: f64 },
    InOrbit { periapsis_altitude_m: f64, apoapsis_altitude_m: f64 },
    TimeLimit,
    Unstable { longest_step_s: f64 },
    PilotFailed(String),
    Stopped,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Digest")]
struct DigestFields(#[serde(getter = "value_of")] u64);

fn value_of(digest: &Digest) -> u64 {
    digest.value()
}

impl From<DigestFields> for Digest {
    fn from(DigestFields(value): DigestFields) -> Self {
        Self::of_value(value)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Touchdown")]
struct TouchdownFields {
    height_m: f64,
    max_descent_rate_m_s: f64,
    max_ground_speed_m_s: f64,
    max_tilt_deg: f64,
    max_slope_deg: f64,
}
