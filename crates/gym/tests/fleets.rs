//! A fleet's lanes against single episodes, which go through `Flight` instead.

use std::sync::Arc;

use downrange_gym::{Descent, Episode, Fleet, Manner, Step, Steps, Task};
use downrange_lab::{AnyPilot, FlightId, InstructionSet, PilotDesign, Scenario};
use downrange_math::Stream;

/// Not a whole number of any formation's lanes.
const COUNT: usize = 19;

/// Each is cut to a few seconds, and takes another path through the step.
const CASES: [(&str, &[&str]); 7] = [
    ("mars-10km", &["start.height_m=15"]),
    ("mars-10km", &["start.height_m=0.5", "vehicle.unlimited_fuel=true"]),
    (
        "mars-10km",
        &["start.height_m=15", "sensors.height_noise_m=1", "vehicle.engine_delay_s=0.35"],
    ),
    ("mars-pinpoint", &["start.height_m=200", "planet.spin=true", "attitude.model=\"rigid\""]),
    ("mars-canyon", &["start.height_m=15"]),
    ("moonlet", &[]),
    ("mars-aerobrake", &["run.time_limit_s=3"]),
];

fn task(name: &str, changes: &[&str], hold_steps: u32, on: InstructionSet) -> Arc<dyn Task> {
    let scenario = Scenario::built_in(name).and_then(Scenario::rough).unwrap();
    let scenario = scenario.with(["run.time_limit_s=6"].iter().chain(changes)).unwrap();
    let (pinpoint, pilot) =
        (scenario.target().is_some(), AnyPilot::BuiltIn(PilotDesign::default()));
    let manner = Manner { hold_steps, ..Manner::default() };
    Arc::new(Descent::new(scenario, pinpoint, &pilot, manner).unwrap().on(on))
}

/// Returns how many episodes ended.
fn compare(task: &Arc<dyn Task>) -> usize {
    let (size, levers) = (task.terms().features.len(), task.terms().actions.size());
    let mut stream = Stream::new(1, 0, "actions");
    let mut fleet = Fleet::new(task.clone(), COUNT);
    let mut singles = vec![Episode::new(task.clone(), FlightId::new(0, 0)); COUNT];
    let mut ended = 0;
    for call in 0..150 {
        for (index, single) in singles.iter_mut().enumerate() {
            // Some wait a while, so that ended lanes lie beside flying ones.
            if call == 0 || (single.is_over() && stream.chance(0.3)) {
                let id = FlightId::new(index as u64, call);
                fleet.start(index, id);
                *single = Episode::new(task.clone(), id);
            }
        }
        if call % 47 == 23 {
            let saved = fleet.save();
            fleet = Fleet::new(task.clone(), COUNT);
            fleet.resume(&saved).unwrap();
        }
        let actions: Vec<_> =
            (0..COUNT * levers).map(|_| stream.between(-1.2, 1.2) as f32).collect();
        let (mut observations, mut rewards) = (vec![0.0; COUNT * size], [0.0; COUNT]);
        let (mut terminated, mut truncated) = ([false; COUNT], [false; COUNT]);
        let mut steps = Steps {
            observations: &mut observations,
            rewards: &mut rewards,
            terminated: &mut terminated,
            truncated: &mut truncated,
        };
        fleet.step(&actions, &mut steps).unwrap();

        for (index, single) in singles.iter_mut().enumerate() {
            let (mut seen, mut expected) = (vec![0.0; size], Step::default());
            if let Ok(step) = single.step(&actions[index * levers..][..levers]) {
                single.observe(&mut seen);
                expected = step;
                ended += usize::from(single.is_over());
            }
            let (terminated, truncated) = (terminated[index], truncated[index]);
            assert_eq!(Step { reward: rewards[index], terminated, truncated }, expected);
            assert_eq!(observations[index * size..][..size], seen);
            assert_eq!(fleet.report(index), single.report());
        }
    }
    ended
}

#[test]
fn lanes_give_the_bits_of_single_episodes_on_every_instruction_set_and_after_a_resume() {
    for instructions in InstructionSet::available() {
        for ((name, changes), hold_steps) in CASES.into_iter().zip([1, 3].into_iter().cycle()) {
            let ended = compare(&task(name, changes, hold_steps, instructions));
            assert!(ended >= COUNT, "{name} {changes:?}: only {ended} episodes ended");
        }
    }
}

#[test]
fn a_saved_state_that_is_cut_short_or_of_another_size_is_refused() {
    let task = task("mars-10km", &[], 1, InstructionSet::fastest());
    let saved = Fleet::new(task.clone(), 2).save();
    assert!(Fleet::new(task.clone(), 3).resume(&saved).is_err());
    let mut fleet = Fleet::new(task.clone(), 2);
    assert!((0..saved.len()).all(|length| fleet.resume(&saved[..length]).is_err()));
    assert!(Episode::resume(task, &saved[..9]).is_err());
}
