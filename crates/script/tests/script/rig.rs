//! Scripts flown, or evaluated, in one line.

use downrange_flight::{Flight, FlightId, Outcome, Pilot, Scenario};
use downrange_script::{Script, ScriptFault, ScriptPilot};

pub const ID: FlightId = FlightId::new(7, 3);

#[track_caller]
pub fn scenario(name: &str, changes: &str) -> Scenario {
    let changes = changes.split(';').filter(|change| !change.trim().is_empty());
    Scenario::built_in(name).unwrap().with(changes).unwrap()
}

#[track_caller]
pub fn fly(source: &str, scenario: &Scenario) -> (Outcome, ScriptPilot) {
    let mut pilot = Script::new(source).unwrap().pilot(scenario);
    (Flight::new(scenario, ID).finish(&mut pilot), pilot)
}

pub fn printed(pilot: &ScriptPilot) -> &[String] {
    &pilot.remarks().unwrap().printed
}

/// The numbers that one step of this body prints.
#[track_caller]
pub fn numbers(body: &str, scenario: &Scenario) -> Vec<f64> {
    let mut pilot = Script::new(&format!("fn step(lander) {{ {body} }}")).unwrap().pilot(scenario);
    pilot.command(&Flight::new(scenario, ID).observe()).unwrap();
    printed(&pilot).iter().map(|line| line.parse().expect(line)).collect()
}

/// From reading the script, or else from flying it.
#[track_caller]
pub fn fault(source: &str) -> ScriptFault {
    if let Err(fault) = Script::new(source) {
        return fault;
    }
    let (outcome, pilot) = fly(source, &scenario("mars-10km", ""));
    let fault = pilot.fault().unwrap_or_else(|| panic!("{source} gave no fault"));
    assert_eq!((outcome.verdict.name(), outcome.reason()), ("pilot_failed", fault.to_string()));
    fault.clone()
}
