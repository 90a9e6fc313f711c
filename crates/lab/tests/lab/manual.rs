//! The reference pages must list what the code has.

use downrange_flight::scenario::key_names;
use downrange_lab::{PilotDesign, PilotKind, Scenario};

const SCENARIOS: &str = include_str!("../../../../docs/scenarios.md");
const WORLDS: &str = include_str!("../../../../docs/worlds.md");
const PILOTS: &str = include_str!("../../../../docs/pilots.md");
const GUIDANCE: &str = include_str!("../../../../docs/guidance.md");

fn toml_examples(page: &str) -> Vec<&str> {
    let examples: Vec<&str> =
        page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn the_scenario_page_has_every_key_and_built_in_and_its_examples_read() {
    for name in key_names().chain(Scenario::built_in_names()) {
        assert!(SCENARIOS.contains(&format!("`{name}`")), "{name}");
    }
    for example in [SCENARIOS, WORLDS].into_iter().flat_map(toml_examples) {
        Scenario::from_toml(example).unwrap();
    }
}

#[test]
fn the_pilot_page_has_every_parameter_and_its_examples_read() {
    for &kind in PilotKind::ALL {
        let page = if kind == PilotKind::Pinpoint { GUIDANCE } else { PILOTS };
        for parameter in kind.parameters() {
            assert!(page.contains(&format!("`{}`", parameter.name)), "{}", parameter.name);
        }
    }
    for example in toml_examples(PILOTS) {
        PilotDesign::from_toml(example).unwrap();
    }
}
