//! The least fuel that could land a flight.

pub use downrange_guidance::planner::{NoPlan, Plan, PlanNode, Problem};

use crate::{FlightId, Scenario};

/// The least fuel that brings this flight to rest on its target, or anywhere if it has none.
///
/// It is `None` if no such landing exists, and at once where the planner's model does not apply:
/// see [`Problem::of_flight`]. That model has no drag and ends at rest, so a flight can beat it by
/// a little.
///
/// ```
/// use downrange_lab::{FlightId, Scenario, optimum_fuel_kg};
///
/// let flight = FlightId::new(1, 0);
/// assert!(optimum_fuel_kg(&Scenario::built_in("moon-10km")?, flight).is_some());
/// assert!(optimum_fuel_kg(&Scenario::built_in("moon-orbit")?, flight).is_none());
/// # Ok::<(), downrange_lab::InputError>(())
/// ```
pub fn optimum_fuel_kg(scenario: &Scenario, flight: FlightId) -> Option<f64> {
    let plan = Problem::of_flight(scenario, flight).ok()?.solve().ok()?;
    plan.on_target.then_some(plan.fuel_used_kg)
}
