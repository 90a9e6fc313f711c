//! A sample of each stored format. The samples never change: a new format adds new ones.

use downrange_lab::{Flight, FlightId, PilotDesign, PilotKind, Recording, Scenario};

#[test]
fn a_format_1_scenario_opens_whole() {
    let scenario = Scenario::from_toml(include_str!("../fixtures/scenario-1.toml")).unwrap();
    assert_eq!(scenario.name(), "Every kind of key");
    assert_eq!(scenario.draws(FlightId::new(1, 0)).len(), 4);
    let written = scenario.to_toml();
    for line in
        include_str!("../fixtures/scenario-1.toml").lines().filter(|line| !line.starts_with("base"))
    {
        assert!(written.contains(line), "{line}");
    }
}

#[test]
fn a_format_1_pilot_opens_whole() {
    let pilot = PilotDesign::from_toml(include_str!("../fixtures/pilot-1.toml")).unwrap();
    assert_eq!(pilot.kind(), PilotKind::Classic);
    assert_eq!(
        pilot.chosen(),
        [("gain", 0.37), ("kh", 0.11), ("delta", 0.58), ("parachute_height_m", 9000.0)]
    );
}

#[test]
fn format_1_recordings_replay_to_their_digests() {
    for text in [
        include_str!("../fixtures/recording-1-pilot.json"),
        include_str!("../fixtures/recording-1-tape.json"),
        include_str!("../fixtures/recording-1-inputs.json"),
    ] {
        let recording = Recording::from_json(text).unwrap();
        let outcome =
            Flight::new(&recording.scenario, recording.flight).finish(&mut *recording.pilot());
        assert_eq!(outcome.digest.to_string(), recording.digest);
        assert!(recording.trace.samples.len() > 2);
    }
}
