//! The least fuel that could land a flight.

use crate::{FlightId, Scenario};

/// The least fuel that lands this flight, where the planner's model applies to it.
pub fn optimum_fuel_kg(_: &Scenario, _: FlightId) -> Option<f64> {
    None
}
