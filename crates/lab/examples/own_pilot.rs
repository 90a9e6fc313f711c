//! Writes a pilot in Rust, and compares it with an evolved one on the same disturbed flights.
//!
//!     cargo run --release -p downrange-lab --example own_pilot

use downrange_lab::{
    Command, Evolution, EvolutionSettings, InputError, Observation, OneThread, Pilot, PilotDesign,
    PilotFault, Scenario, Search, Status, Trial,
};

struct Gentle;

impl Pilot for Gentle {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let throttle = 0.55 + 0.5 * (seen.descent_rate_m_s - 0.5 - 0.05 * seen.height_m);
        let lean = seen.drift_m_s * (0.3 / (1.0 + seen.drift_m_s.length()));
        Ok(Command::new(throttle, seen.up - lean, seen.parachute_safe))
    }

    fn status(&self) -> Status {
        Status::new("descending")
    }
}

fn main() -> Result<(), InputError> {
    let scenario = Scenario::built_in("mars-10km")?.rough()?;
    let settings = EvolutionSettings::new(&scenario, Search::Cma);
    let evolved = Evolution::new(&scenario, &PilotDesign::default(), settings)?.run(&OneThread);

    let trials = [
        ("own", Trial::of_custom(&scenario, || Gentle, 1000)),
        ("evolved", Trial::new(&scenario, &evolved, 1000)),
    ];
    for (name, trial) in trials {
        let summary = trial.run(&OneThread);
        let fuel_kg = summary.mean_fuel_used_kg.unwrap_or(f64::NAN);
        println!("{name}: {} of {} landed, on {fuel_kg:.1} kg", summary.landed, summary.runs);
    }
    Ok(())
}
