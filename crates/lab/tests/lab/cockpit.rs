use downrange_lab::{
    Cockpit, Controls, Flight, Hold, Input, PilotDesign, PilotKind, Recording, Trace, Vec3, fly,
};
use downrange_math::Stream;

use crate::rig::*;

/// The thrust direction, as east, north and up, after these inputs and `steps`.
fn pointing(changes: &str, inputs: &[Input], steps: usize) -> [f64; 3] {
    // Over latitude 0 and longitude 0, east is y, north is z and up is x.
    let scenario = scenario("moon-10km", &format!("start.longitude_deg=0; {changes}"));
    let (mut flight, mut cockpit) =
        (Flight::new(&scenario, ID), Cockpit::new(&scenario, PilotDesign::default()));
    inputs.iter().for_each(|&input| cockpit.input(input));
    (0..steps).for_each(|_| _ = flight.step_with(&mut cockpit));
    let [up, east, north] = flight.sample().thrust_direction;
    [east, north, up]
}

#[track_caller]
fn assert_points(found: [f64; 3], expected: [f64; 3]) {
    assert!((Vec3::from(found) - Vec3::from(expected).unit()).length() < 0.01, "{found:?}");
}

#[test]
fn the_stick_leans_from_a_hold_and_turns_without_one() {
    let (east, root_3) = ("start.local_velocity_m_s=[300, 0, 0]", 3f64.sqrt());
    assert_points(pointing("", &[Input::Steer(100, 0)], 5), [1.0, 0.0, root_3]);
    assert_points(pointing("", &[Input::Steer(0, -100)], 5), [0.0, -1.0, root_3]);
    assert_points(pointing(east, &[Input::Hold(Hold::Retrograde)], 1), [-1.0, 0.0, 0.0]);
    assert_points(
        pointing(east, &[Input::Hold(Hold::Prograde), Input::Steer(0, 100)], 1),
        [root_3, 1.0, 0.0],
    );
    assert_points(pointing("", &[Input::Hold(Hold::Retrograde)], 1), [0.0, 0.0, 1.0]);
    // At 30 degrees a second, over the top and under the bottom.
    let free = [Input::Hold(Hold::Free), Input::Steer(100, 0)];
    assert_points(pointing("", &free, 30), [1.0, 0.0, 0.0]);
    assert_points(pointing("", &free, 70), [-1.0, 0.0, -root_3]);
}

#[test]
fn an_autopilot_engaged_at_the_start_flies_as_it_does_alone() {
    for &kind in PilotKind::ALL {
        let mut cockpit = Cockpit::new(&busy(), PilotDesign::default());
        cockpit.input(Input::Throttle(70));
        cockpit.input(Input::Autopilot(Some(kind)));
        assert_eq!(
            Flight::new(&busy(), ID).finish(&mut cockpit),
            fly(&busy(), &PilotDesign::new(kind), ID)
        );
    }
}

#[test]
fn any_flight_by_hand_replays_from_its_file_and_from_its_link() {
    let scenario = busy().with(["name=\"Drop #1, the 'hard' one\""]).unwrap();
    let own = PilotDesign::new(PilotKind::Pid).with("kp", 0.2).unwrap();
    for seed in 0..12 {
        let mut stream = Stream::new(seed, 0, "hands");
        let (mut flight, mut cockpit) =
            (Flight::new(&scenario, ID), Cockpit::new(&scenario, own.clone()));
        while flight.step_with(&mut cockpit).is_none() {
            while stream.chance(0.2) {
                cockpit.input(match stream.index(12) {
                    0..4 => Input::Throttle(stream.word() as u8),
                    4..8 => Input::Steer(stream.word() as i8, stream.word() as i8),
                    8 | 9 => Input::Hold(
                        [Hold::Up, Hold::Retrograde, Hold::Prograde, Hold::Free][stream.index(4)],
                    ),
                    10 => Input::Autopilot(PilotKind::ALL.get(stream.index(8)).copied()),
                    _ => Input::Parachute,
                });
            }
        }
        let outcome = flight.outcome().unwrap();
        assert_ne!(outcome.verdict.name(), "pilot_failed");
        let recording = Recording::new(
            &scenario,
            Controls::Inputs(cockpit.log().clone()),
            ID,
            outcome,
            Trace::default(),
        );
        for text in [recording.to_json(), recording.to_short_json()] {
            let read = Recording::from_json(&text).unwrap();
            assert_eq!(read.scenario, scenario);
            assert_eq!(
                &Flight::new(&read.scenario, read.flight).finish(&mut *read.pilot()),
                outcome
            );
        }
    }
}
