//! All the aids for one state, worked out to the end.

use downrange_flight::{Flight, Forecast, Scenario};
use downrange_math::{Real, ln};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::budget::at_once;
use super::coast::Coast;
use super::nearest_landing::descent_pilot;
use super::{Braking, Landing, LastBurn, NoBurn, NoLanding, Orbit, Path, Waypoint};

/// What will happen to a flight. It serialises as the JSON of `downrange predict`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Prediction {
    /// The orbit that gravity alone would give.
    pub conic: Orbit,
    /// `None` with unlimited fuel.
    pub delta_v_left_m_s: Option<f64>,
    /// With the engine off, for one revolution at most.
    pub coast: Path,
    /// Where the coast meets the ground.
    pub impact: Option<Waypoint>,
    pub last_burn: Result<LastBurn, NoBurn>,
    /// Full thrust against the motion, from now.
    pub hardest_braking: Braking,
    pub nearest_landing: Result<Landing, NoLanding>,
}

/// Flies copies of `flight` ahead. The last burn is for this `throttle`.
///
/// They meet the flight's own draws and its steady wind, but no gusts that are yet to come.
pub fn predict(scenario: &Scenario, flight: &Flight, throttle: f64) -> Prediction {
    let now = Forecast::new(flight);
    let throttle = throttle.at_least(1e-9).at_most(1.0);
    at_once(async |budget| {
        let coast = Coast::from(now.clone(), budget).await;
        Prediction {
            conic: Orbit::of(&now),
            delta_v_left_m_s: delta_v_left_m_s(&now),
            last_burn: LastBurn::on(&coast, throttle, budget).await,
            hardest_braking: Braking::from(now.clone(), [1.0; 2], budget).await,
            nearest_landing: Landing::from(now.clone(), descent_pilot(scenario), budget).await,
            coast: coast.path,
            impact: coast.impact,
        }
    })
}

/// By the rocket equation.
pub(crate) fn delta_v_left_m_s(now: &Forecast) -> Option<f64> {
    let mass_ratio = 1.0 + now.fuel_kg() / now.world().dry_mass_kg;
    (!now.rules().unlimited_fuel)
        .then(|| now.world().exhaust_speed_m_s(now.rules()) * ln(mass_ratio))
}

impl Serialize for Prediction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (burn, landing) = (self.last_burn.as_ref(), self.nearest_landing.as_ref());
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("conic", &self.conic)?;
        map.serialize_entry("delta_v_left_m_s", &self.delta_v_left_m_s)?;
        map.serialize_entry("impact", &self.impact)?;
        map.serialize_entry("last_burn", &burn.ok())?;
        map.serialize_entry("no_last_burn", &burn.err().map(NoBurn::to_string))?;
        map.serialize_entry("hardest_braking", &self.hardest_braking)?;
        map.serialize_entry("nearest_landing", &landing.ok())?;
        map.serialize_entry("no_nearest_landing", &landing.err().map(NoLanding::to_string))?;
        map.end()
    }
}
