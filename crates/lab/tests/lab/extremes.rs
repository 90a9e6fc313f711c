//! Scenarios at the far ends of what is allowed.

use downrange_flight::input::Limits;
use downrange_flight::scenario::{KEYS, Key, Kind};
use downrange_lab::{Autopilot, Flight, PilotDesign, PilotKind, Scenario, Verdict};
use downrange_math::Stream;

use crate::rig::*;

fn at_end(key: &Key, high: bool) -> String {
    let end = |Limits(lowest, highest)| if high { highest } else { lowest };
    let value = match key.kind {
        Kind::Number(limits, _) => end(limits).to_string(),
        Kind::Vector(limits, _) => format!("{:?}", [end(limits); 3]),
        Kind::Switch(_) => high.to_string(),
        Kind::Choice(names, _) => names[usize::from(high)].to_owned(),
    };
    format!("{}={value}", key.name)
}

/// Each key alone at each end, then seeded mixtures, with the changes that made them.
fn extreme_scenarios() -> Vec<(Scenario, String)> {
    let mut found = Vec::new();
    for name in ["mars-10km", "moon-orbit"] {
        for change in KEYS.iter().flat_map(|key| [at_end(key, false), at_end(key, true)]) {
            let changed = scenario(name, "").with([&change]).ok();
            found.extend(changed.map(|changed| (changed, format!("{name} {change}"))));
        }
    }
    for number in 0..1500 {
        let stream = &mut Stream::new(1, number, "test");
        let (mut mixed, mut story) = (scenario("mars-10km", ""), "mars-10km".to_owned());
        for _ in 0..2 + stream.index(40) {
            let change = at_end(&KEYS[stream.index(KEYS.len())], stream.chance(0.5));
            if let Ok(changed) = mixed.clone().with([&change]) {
                (mixed, story) = (changed, format!("{story} {change}"));
            }
        }
        let rough = mixed.clone().rough().ok().filter(|_| stream.chance(0.3));
        found.push(rough.map_or((mixed, story.clone()), |rough| (rough, story + " rough")));
    }
    assert!(found.len() > 1650);
    found
}

#[test]
fn every_accepted_extreme_flies_with_each_pilot_to_finite_numbers() {
    let mut faults = Vec::new();
    for (scenario, story) in extreme_scenarios() {
        for &kind in PilotKind::ALL {
            let mut pilot = Autopilot::new(&PilotDesign::new(kind), &scenario);
            let mut flight = Flight::new(&scenario, ID);
            while flight.steps() < 20 && flight.step_with(&mut pilot).is_none() {}
            let outcome = flight.stop().clone();
            // JSON has no word for a number that is not finite.
            let json = serde_json::json!([outcome, flight.sample()]).to_string();
            let json =
                if outcome.miss_m.is_none() { json.replace("\"miss_m\":null", "") } else { json };
            if json.contains("null") || matches!(outcome.verdict, Verdict::PilotFailed(_)) {
                faults.push(format!("{story}, {kind:?}: {json}"));
            }
        }
    }
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} faults, such as {}", faults.len(), faults[0]);
}
