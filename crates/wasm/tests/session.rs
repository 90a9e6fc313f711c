use downrange_lab::{Hold, Input, PilotKind};
use downrange_wasm::Session;
use serde_json::{Value, json};

fn start(name: &str) -> Session {
    let request = json!({ "scenario": { "name": name }, "rough": true, "set": [], "seed": "5" });
    Session::start(&serde_json::from_value(request).unwrap()).unwrap()
}

/// Some steering by hand, then the autopilot, with the frame after each 50 steps.
fn fly_a_while() -> (Session, Vec<Value>) {
    let mut session = start("mars-canyon");
    let mut frames = Vec::new();
    for round in 0..200 {
        match round {
            2 => session.input(Input::Throttle(40)),
            3 => session.input(Input::Steer(30, -60)),
            5 => session.input(Input::Hold(Hold::Retrograde)),
            9 => session.input(Input::Autopilot(Some(PilotKind::Predictive))),
            _ => {}
        }
        frames.push(session.frame());
        if session.advance(50) == 0 {
            break;
        }
    }
    (session, frames)
}

fn step_of(frame: &Value) -> u64 {
    frame["step"].as_u64().unwrap()
}

#[test]
fn scrubbing_in_any_order_shows_the_frames_of_the_live_flight() {
    let (live, frames) = fly_a_while();
    assert_eq!(frames.last().unwrap()["outcome"]["outcome"], "landed");
    let link = live.recording().to_short_json();
    assert!(link.len() < live.recording().to_json().len() / 100, "{}", link.len());
    let mut replay = Session::open(&link).unwrap();
    assert_eq!(replay.replay_info()["faithful"], true);
    for place in (0..frames.len()).map(|i| i * 17 % frames.len()).chain([frames.len() - 1, 0]) {
        replay.seek(step_of(&frames[place]));
        assert_eq!(replay.frame(), frames[place]);
    }
    assert_eq!(replay.plots(), live.plots());
}

#[test]
fn taking_over_keeps_the_past_and_drops_the_future() {
    let (mut session, frames) = fly_a_while();
    session.rewind().unwrap();
    session.seek(step_of(&frames[6]));
    session.take_over().unwrap();
    assert_eq!(session.frame(), frames[6]);
    session.advance(u64::MAX);
    assert_eq!(session.frame()["autopilot"], Value::Null);
    let again = Session::open(&session.recording().to_json()).unwrap();
    assert_eq!(again.replay_info()["outcome"], session.frame()["outcome"]);
}

#[test]
fn a_flight_saved_in_mid_air_replays_to_that_step() {
    for steps in [0, 1, 64, 333] {
        let mut session = start("moon-10km");
        session.advance(steps);
        session.rewind().unwrap();
        assert_eq!(session.replay_info()["faithful"], true);
        assert_eq!(session.advance(10_000), steps);
        assert_eq!(session.frame()["outcome"]["outcome"], "stopped");
    }
}

#[test]
fn a_recording_that_this_engine_flies_differently_is_shown_from_its_samples() {
    let (live, frames) = fly_a_while();
    let other_engine =
        live.recording().to_json().replace("max_thrust_n = 1600", "max_thrust_n = 600");
    let mut replay = Session::open(&other_engine).unwrap();
    assert_eq!(replay.replay_info()["faithful"], false);
    for frame in &frames {
        replay.seek(step_of(frame));
        let heights = [&replay.frame(), frame].map(|frame| frame["height_m"].as_f64().unwrap());
        assert!((heights[0] - heights[1]).abs() < 0.05, "{heights:?}");
    }
    assert_eq!(replay.frame()["outcome"], frames.last().unwrap()["outcome"]);
    assert!(replay.take_over().is_err());
}

#[test]
fn warp_is_free_in_orbit_and_gone_before_the_ground() {
    let mut session = start("mars-orbit");
    assert!(session.frame()["max_warp"].as_f64().unwrap() >= 10_000.0);
    let mut warps = Vec::new();
    session.input(Input::Autopilot(Some(PilotKind::Predictive)));
    // A tenth of a second at a time, as fast as is allowed.
    while session.frame()["outcome"].is_null() {
        warps.push(session.frame()["max_warp"].as_f64().unwrap().clamp(1.0, 10_000.0));
        session.advance(warps[warps.len() - 1] as u64);
    }
    assert!(warps.len() < 900, "{}", warps.len());
    assert!(warps[warps.len() - 30..].iter().all(|&warp| warp < 2.0));
}

#[test]
fn the_optimum_follows_a_target_that_is_moved() {
    let mut session = start("mars-pinpoint");
    let far_kg = session.optimum_fuel_kg().unwrap();
    // Ahead of the lander, where it need not turn back.
    session.input(Input::Target(0, 520_000));
    assert!(session.optimum_fuel_kg().unwrap() < 0.7 * far_kg);
}
