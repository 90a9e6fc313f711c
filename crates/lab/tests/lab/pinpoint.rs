//! The pilot `pinpoint`, and the optimum that it is measured against.

use downrange_flight::frames::{angle_between_deg, direction_of};
use downrange_lab::{
    Autopilot, Flight, FlightId, Outcome, Pilot, PilotDesign, PilotKind, Problem, Scenario, Trace,
    Trial, Vec3, fly, optimum_fuel_kg,
};

use crate::rig::{ID, Threads, scenario};

const MANUAL: &str = include_str!("../../../../docs/guidance.md");

fn pinpoint() -> PilotDesign {
    PilotDesign::new(PilotKind::Pinpoint)
}

fn target(latitude_deg: f64, longitude_deg: f64) -> String {
    format!("target.latitude_deg={latitude_deg}; target.longitude_deg={longitude_deg}")
}

#[track_caller]
fn assert_lands_within(miss_m: f64, scenario: &Scenario) -> Outcome {
    let outcome = fly(scenario, &pinpoint(), ID);
    assert!(outcome.landed() && outcome.miss_m.unwrap() < miss_m, "{outcome:#?}");
    outcome
}

/// The outcome, and whether the pilot named this hindrance on its way.
fn flown_saying(words: &str, scenario: &Scenario) -> (Outcome, bool) {
    let (trace, outcome) = Trace::of(scenario, &pinpoint(), ID);
    let mut hindrances = trace.phases.iter().filter_map(|change| change.hindrance.as_ref());
    (outcome, hindrances.any(|hindrance| hindrance.contains(words)))
}

#[test]
fn it_lands_on_mars_within_a_metre_and_three_percent_of_the_optimum() {
    let calm = scenario("mars-pinpoint", "");
    let ratio = assert_lands_within(1.0, &calm).fuel_used_kg / optimum_fuel_kg(&calm, ID).unwrap();
    assert!((1.0..1.03).contains(&ratio), "{ratio}");
}

#[test]
fn the_solver_gives_the_same_bits_everywhere() {
    let digests = ["mars-pinpoint", "moon-pinpoint"]
        .map(|name| fly(&scenario(name, "").rough().unwrap(), &pinpoint(), ID).digest.to_string());
    assert_eq!(digests, ["f530695f1ac43312", "18495bced286a945"]);
}

#[test]
fn rough_flights_land_on_the_target() {
    let rough = scenario("mars-pinpoint", "").rough().unwrap();
    let summary = Trial::new(&rough, &pinpoint(), 20).run(&Threads::new(2));
    assert!(summary.landed == 20 && summary.p99_miss_m.unwrap() < 1.0, "{summary:#?}");
}

#[test]
fn it_copes_with_awkward_landers_and_weather() {
    for changes in [
        "attitude.model=rigid",
        "vehicle.engine_delay_s=0.45; vehicle.engine_lag_s=0.5",
        "sensors.height_noise_m=0.5; sensors.velocity_noise_m_s=0.1; sensors.height_bias_m=0.5",
        "planet.spin=true; wind.speed_m_s=30; wind.gust_m_s=12; vehicle.drag_area_m2=60",
        "vehicle.min_throttle=0.8",
        "vehicle.unlimited_fuel=true",
        "start.altitude_m=0.5; start.local_velocity_m_s=[0, 0, 0]",
    ] {
        assert_lands_within(2.0, &scenario("mars-pinpoint", changes).rough().unwrap());
    }
}

#[test]
fn it_lands_on_pads_in_terrain_and_on_a_small_round_world() {
    for name in ["moon-crater", "mars-canyon", "moonlet"] {
        assert_lands_within(2.0, &scenario(name, "").rough().unwrap());
    }
}

#[test]
fn it_opens_a_parachute_that_saves_fuel() {
    let aimed = target(0.005, -90.01);
    let with = assert_lands_within(1.0, &scenario("mars-10km", &aimed));
    let without = assert_lands_within(
        1.0,
        &scenario("mars-10km", &format!("{aimed}; vehicle.parachute=false")),
    );
    assert!(with.fuel_used_kg < 0.7 * without.fuel_used_kg);
}

#[test]
fn from_orbit_it_waits_for_a_target_ahead_behind_or_off_the_track() {
    let ahead = assert_lands_within(1.0, &scenario("moon-pinpoint", ""));
    let far_side = assert_lands_within(1.0, &scenario("moon-pinpoint", &target(0.0, 175.0)));
    assert!(ahead.time_s < 1000.0 && far_side.fuel_used_kg < 1.01 * ahead.fuel_used_kg);
    let off_track = format!("planet.spin=true; {}", target(12.0, 70.0));
    assert_lands_within(1.0, &scenario("moon-orbit", &off_track));
    assert_lands_within(1.0, &scenario("mars-orbit", &target(2.0, -150.0)));
}

#[test]
fn with_too_little_fuel_it_lands_short_and_says_so() {
    let short = scenario("mars-pinpoint", "vehicle.fuel_kg=330; vehicle.dry_mass_kg=1575");
    let (outcome, says) = flown_saying("out of reach", &short);
    let least_miss_m = Problem::of_flight(&short, ID).unwrap().solve().unwrap().miss_m;
    assert!(outcome.landed() && says && optimum_fuel_kg(&short, ID).is_none());
    assert!(outcome.miss_m.unwrap() < least_miss_m + 800.0, "{least_miss_m} {outcome:#?}");
}

#[test]
fn it_says_why_it_does_not_go_to_a_target() {
    let steep = format!("{}; touchdown.max_slope_deg=5", target(-43.2, -11.5));
    for (name, changes, words, lands) in [
        ("moon-10km", "", "no target", true),
        ("moon-orbit", "", "no target", true),
        ("moon-crater", &steep, "too steep", true),
        ("moon-pinpoint", &target(80.0, 30.0), "out of reach", true),
        ("mars-pinpoint", "vehicle.fuel_kg=60", "no plan", false),
    ] {
        let (outcome, says) = flown_saying(words, &scenario(name, changes));
        assert!(says && outcome.landed() == lands, "{name}, {words}: {outcome:#?}");
    }
}

#[test]
fn it_takes_over_in_mid_flight_turns_to_a_new_target_and_can_be_branched() {
    let scenario = scenario("moon-crater", "").rough().unwrap();
    let mut flight = Flight::new(&scenario, FlightId::new(2, 0));
    let mut pilot = Autopilot::new(&PilotDesign::default(), &scenario);
    for takes_over in [true, false] {
        for _ in 0..400 {
            assert!(flight.step_with(&mut pilot).is_none());
        }
        if takes_over {
            pilot = Autopilot::new(&pinpoint(), &scenario);
        }
    }
    let elsewhere = direction_of(-43.205, -11.552);
    pilot.set_target(elsewhere);
    flight.step_with(&mut pilot);
    let branch = flight.clone().finish(&mut pilot.clone());
    let outcome = flight.finish(&mut pilot);
    let site_m = Vec3::from(outcome.site_m);
    assert!(angle_between_deg(site_m, elsewhere).to_radians() * site_m.length() < 1.0);
    assert!(outcome.landed() && branch == outcome && pilot.status().hindrance.is_none());
}

#[test]
fn the_manual_has_every_key_and_parameter_and_the_example_lands() {
    let parameters = PilotKind::Pinpoint.parameters().iter().map(|parameter| &parameter.name);
    for name in Problem::KEYS.iter().chain(parameters) {
        assert!(MANUAL.contains(&format!("`{name}`")), "{name}");
    }
    let example = Problem::from_toml(include_str!("../../../../examples/divert.toml")).unwrap();
    assert!(example.solve().unwrap().on_target);
}
