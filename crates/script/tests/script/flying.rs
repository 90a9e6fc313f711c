use downrange_flight::{Flight, FlightId, Pilot};
use downrange_guidance::aids::predict;
use downrange_guidance::{Autopilot, PilotDesign, PilotKind};
use downrange_script::{Script, vocabulary};

use crate::rig::{ID, fly, numbers, printed, scenario};

#[test]
fn the_classic_script_flies_as_the_built_in_pilot_to_the_bit() {
    let script = Script::new(include_str!("../../../../examples/classic.rhai")).unwrap();
    let script = script.with("kh", 0.08).unwrap();
    let same = [
        ("gain", 0.4),
        ("kh", 0.08),
        ("delta", 0.55),
        ("parachute_height_m", 5000.0),
        ("lean_gain", 0.3),
        ("max_lean", 0.3),
    ];
    let design = same.iter().fold(PilotDesign::new(PilotKind::Classic), |design, (name, value)| {
        design.with(name, *value).unwrap()
    });
    let calm = scenario("mars-10km", "");
    let noisy =
        scenario("mars-10km", "planet.spin=true; sensors.height_noise_m=0.2; attitude.model=rigid");
    let mut landed = 0;
    for scenario in [calm.clone(), calm.rough().unwrap(), noisy.rough().unwrap()] {
        let runner = script.runner();
        for number in 0..8 {
            let flight = || Flight::new(&scenario, FlightId::new(5, number));
            let outcome = flight().finish(&mut runner.pilot(&scenario, &script.values()));
            assert_eq!(outcome, flight().finish(&mut Autopilot::new(&design, &scenario)));
            landed += u32::from(outcome.landed());
        }
    }
    assert!(landed >= 12, "{landed}");
}

#[test]
fn variables_last_from_step_to_step_and_no_longer_and_controls_do_not() {
    let source = "let steps = 0; fn light(l) { l.throttle = 2; } \
        fn step(lander) { steps += 1; print(`${steps} ${lander.throttle}`); light(lander); print(lander.throttle); }";
    let (script, brief) =
        (Script::new(source).unwrap(), scenario("mars-10km", "run.time_limit_s=0.2"));
    let runner = script.runner();
    // In turn, on one compiled program.
    let mut both = [(); 2].map(|()| (Flight::new(&brief, ID), runner.pilot(&brief, &[])));
    for _ in 0..2 {
        both.iter_mut().for_each(|(flight, pilot)| _ = flight.step_with(pilot));
    }
    for (_, pilot) in &both {
        assert_eq!(printed(pilot), ["1 0.0", "1.0", "2 0.0", "1.0"]);
    }
}

#[test]
fn every_kind_of_statement_in_step_runs_once_and_no_others_do() {
    let source = "print(0); fn before() { print(-1); } fn step(lander){print(1);let a = [2]; \
        const B = 3; a[0] += 0; print(a[0]); { print(B); } if true { print(4) } \
        switch 1 { 1 => print(5) } for i in 6..7 { print(i) } while true { print(7); break; } \
        do { print(8) } until true; try { throw 9; } catch (nine) { print(nine) } print_it(10); \
        (print_it(11)); `${print(12)}`; -ten(13); return; print(-2)} \
        fn step(a, b) { print(-3) } fn ten(n) { print(n); 10 } fn print_it(n) { print(n) } print(0);";
    let (_, pilot) = fly(source, &scenario("mars-10km", "run.time_limit_s=0.1"));
    let wanted: Vec<String> = [0].into_iter().chain(0..=13).map(|n| n.to_string()).collect();
    assert_eq!((printed(&pilot), pilot.fault()), (&wanted[..], None));
}

#[test]
fn the_pid_block_gives_the_textbook_sum() {
    let source = "let block = pid(2, 10, 0.5); let held = pid(2, 10, 0.5, 0, 1); let n = 0; \
        fn drive(it, n) { it.update(n, 100) } fn step(lander) { n += 1; print(drive(block, n)); print(held.update(n)); }";
    let (_, pilot) = fly(source, &scenario("mars-10km", "run.time_limit_s=0.2"));
    assert_eq!(printed(&pilot), ["103.0", "1.0", "112.0", "1.0"]);
}

#[test]
fn an_impact_foreseen_with_thrust_still_on_its_way_comes_true() {
    let source = "fn step(lander) { \
        if lander.time_s < 5 { lander.throttle = 0.5; lander.direction = lander.up; } \
        else if lander.time_s < 5.05 { let hit = lander.impact(); print(5 + hit.in_s); print(hit.speed_m_s); } }";
    let changes = "vehicle.engine_delay_s=0.75; vehicle.engine_lag_s=0.5; start.altitude_m=2000; \
        dispersions.ground.elevation_m={uniform=[300,400]}";
    let (outcome, pilot) = fly(source, &scenario("mars-10km", changes));
    let [time_s, speed_m_s] = [0, 1].map(|line| printed(&pilot)[line].parse::<f64>().unwrap());
    assert!((time_s - outcome.time_s).abs() < 1e-3, "{time_s} {}", outcome.time_s);
    assert!((speed_m_s - outcome.descent_rate_m_s).abs() < 0.5, "{speed_m_s}");
}

#[test]
fn the_aids_are_those_of_predict_and_give_away_no_draws_or_wind() {
    let body = "print(lander.last_burn(0.8).in_s); print(lander.braking(1).height_m); \
        print(lander.orbit().apoapsis_altitude_m); print(lander.impact().in_s);";
    let falling = "start.local_velocity_m_s=[10, 0, -50]";
    let calm = scenario("mars-10km", falling);
    let truth = predict(&calm, &Flight::new(&calm, ID), 0.8);
    let wanted = [
        truth.last_burn.unwrap().start.time_s,
        truth.hardest_braking.end.height_m,
        truth.conic.apoapsis_altitude_m.unwrap(),
        truth.impact.unwrap().time_s,
    ];
    assert_eq!(numbers(body, &calm), wanted);
    let hidden = "wind.speed_m_s=40; dispersions.vehicle.max_thrust_n={factor=[0.5,0.6]}; \
        dispersions.planet.atmosphere.surface_density_kg_m3={factor=[2,3]}";
    assert_eq!(numbers(body, &scenario("mars-10km", &format!("{falling}; {hidden}"))), wanted);
}

#[test]
fn the_way_to_the_target_follows_the_ground_as_the_planet_turns() {
    let source = "fn step(lander) { if lander.time_s > 29.85 { \
        print(lander.to_target_m.dot(lander.east)); print(lander.to_target_m.dot(lander.north)); } }";
    let changes = "planet.spin=true; start.latitude_deg=0; start.longitude_deg=0; \
        start.local_velocity_m_s=[0,0,0]; target.latitude_deg=0.1; run.time_limit_s=30";
    let (_, pilot) = fly(source, &scenario("mars-10km", changes));
    let [east_m, north_m] = [0, 1].map(|line| printed(&pilot)[line].parse::<f64>().unwrap());
    assert!(east_m.abs() < 5.0, "{east_m}");
    assert!((north_m - 3_386_000.0 * 0.1f64.to_radians()).abs() < 0.1, "{north_m}");
}

#[test]
fn every_reading_in_the_vocabulary_can_be_read() {
    let mut words = vocabulary();
    words.retain(|word| word.owner == Some("lander") && word.kind != "function");
    let body: String = words.iter().map(|word| format!("print(lander.{});", word.name)).collect();
    let brief = scenario("mars-pinpoint", "run.time_limit_s=0.1");
    let (_, pilot) = fly(&format!("fn step(lander) {{ {body} }}"), &brief);
    assert_eq!((pilot.fault(), pilot.remarks().unwrap().printed.len()), (None, words.len()));
}
