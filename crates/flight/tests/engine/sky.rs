//! Flights among other bodies, against the N-body integrator and published places of the Sun.

use std::sync::Arc;

use downrange_flight::frames::latitude_longitude_deg;
use downrange_flight::{Files, Flight, Scenario, Verdict};
use downrange_math::{OneThread, Vec3};
use downrange_sky::{Body, Ephemeris, Motion, Settings, System};

use crate::rig::*;

const EARTH: &str = "planet.mu_m3_s2=3.986004e14; planet.radius_m=6371000; start.altitude_m=1000";
/// A planet, and a moonlet of 1 km that circles it at 10,000 km.
const PAIR: &str = "
[[body]]
name = 'Home'
gm_km3_s2 = 42840.66
radius_km = 3386
position_km = [0, 0, 0]
velocity_km_s = [0, 0, 0]

[[body]]
name = 'Pebble'
gm_km3_s2 = 1e-9
radius_km = 1
position_km = [10000, 0, 0]
velocity_km_s = [0, 2.07, 0]
";

struct Folder;

impl Files for Folder {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        (name == "pair.toml").then(|| PAIR.into()).ok_or("there is no such file".to_owned())
    }
}

fn with_pair(changes: &str) -> Scenario {
    let changes = ["sky.system=pair.toml"].into_iter().chain(changes.split(';'));
    mars("").with_files(Arc::new(Folder)).with(changes).unwrap()
}

/// How far a coast ends from the same craft as a particle of the solar system.
fn miss_of_particle_m(scenario: &Scenario, planet: &str) -> f64 {
    let sky = scenario.sky().ephemeris().unwrap();
    let solar = System::built_in("solar-system").unwrap();
    let mut system = Ephemeris::massive_at(&solar, sky.epoch_s()).unwrap();
    let (planet, turn) = (system.find(planet).unwrap(), sky.to_system());
    let mut flight = Flight::new(scenario, ID);
    let (start, centre) = (flight.sample(), &system.bodies[planet]);
    let position_m = centre.position_m + turn.direct(start.position_m.into());
    let velocity_m_s = centre.velocity_m_s + turn.direct(start.velocity_m_s.into());
    system.bodies.push(Body::new("craft", 0.0, 0.0, position_m, velocity_m_s));

    while step(&mut flight, 0.0).is_none() {}
    assert_eq!(flight.outcome().unwrap().verdict, Verdict::TimeLimit);
    let mut motion = Motion::new(&system, Settings::default()).unwrap();
    motion.advance(flight.time_s(), u64::MAX, &OneThread).unwrap();
    let end = motion.system();
    let particle_m = end.bodies[end.find("craft").unwrap()].position_m;
    let flown_m = turn.direct(flight.sample().position_m.into());
    (particle_m - end.bodies[planet].position_m - flown_m).length()
}

#[test]
fn a_coast_to_the_moon_converges_on_that_of_a_particle_at_second_order() {
    let misses_m = [1.0, 0.5].map(|step_s| {
        let changes = format!("run.step_s={step_s}; run.time_limit_s=240000");
        miss_of_particle_m(&scenario("earth-moon", &changes), "Moon")
    });
    assert!(misses_m[1] < 500.0, "{misses_m:?}");
    assert_near(misses_m[0] / misses_m[1], 4.0, 0.3);
}

#[test]
fn the_tide_moves_a_high_orbit_of_mars_as_it_moves_a_particle() {
    let high = "planet.mu_m3_s2=4.2828375214e13; sky.date=2003-08-27; run.step_s=2";
    let with_tide = miss_of_particle_m(&scenario("mars-stationary", high), "Mars");
    let without = scenario("mars-stationary", &format!("{high}; sky.gravity=false"));
    let without = miss_of_particle_m(&without, "Mars");
    assert!(with_tide < 5.0 && without > 500.0, "{with_tide} m, and {without} m without");
}

#[test]
fn the_sun_stands_where_almanacs_put_it() {
    let under_the_sun =
        |scenario: Scenario| latitude_longitude_deg(scenario.sky().sun_m(0.0).unwrap());
    // The solstice, when the equation of time is -1.8 minutes.
    let (north, east) = under_the_sun(mars(&format!("{EARTH}; sky.date=2024-06-20T20:51:00Z")));
    assert_near(north, 23.44, 0.02);
    assert_near(east, -132.3, 0.2);
    // The worked example of NASA's Mars24, with its latitude made planetocentric.
    let (north, east) = under_the_sun(mars("sky.date=2000-01-06T00:00:00Z"));
    assert_near(north, -24.98, 0.05);
    assert_near(east, -174.73, 0.1);
}

#[test]
fn the_sun_rises_to_its_known_height_over_apollo_11_in_the_day_before_the_landing() {
    let waiting = "planet.spin=true; sky.date=1969-07-19T20:18:20; run.step_s=10; \
        run.time_limit_s=86400; start.latitude_deg=0.674; start.longitude_deg=23.473; \
        start.height_m=0.5";
    let scenario = scenario("moon-10km", waiting);
    assert_near(scenario.sun_elevation_deg(&fly(&scenario, 0.0)).unwrap(), 10.8, 0.3);
}

#[test]
fn a_sky_that_only_gives_light_changes_no_flight() {
    let lit = mars("sky.gravity=false");
    assert_eq!(fly(&lit, 0.3).digest, fly(&mars(""), 0.3).digest);
    assert_ne!(fly(&mars("sky=true"), 0.3).digest, fly(&lit, 0.3).digest);
    assert_eq!(mars("sky.sun=false").sun_elevation_deg(&fly(&lit, 0.3)), None);
}

#[test]
fn a_fall_to_the_earth_ends_at_its_surface_at_the_speed_that_energy_gives() {
    let changes = "start.position_m=[0, 0, 7371000]; start.velocity_m_s=[0, 0, 0]";
    let outcome = fly(&scenario("earth-moon", changes), 0.0);
    let Verdict::Collided { body, speed_m_s } = &outcome.verdict else { panic!("{outcome:?}") };
    let expected_m_s = (2.0 * 3.986e14 * (1.0 / 6_371_000.0 - 1.0 / 7_371_000.0_f64)).sqrt();
    assert_eq!(body, "Earth");
    // The bulge makes the rest.
    assert_near(*speed_m_s, expected_m_s, 8.0);
    assert!(outcome.reason().starts_with("hit Earth at 41"), "{}", outcome.reason());
}

#[test]
fn a_small_body_is_hit_between_two_steps_and_missed_just_beside() {
    let pass = |aside_m: f64| {
        let start =
            format!("start.position_m=[{aside_m}, 0, -25000]; start.velocity_m_s=[0, 0, 5000]");
        let run = "sky.start_from=pebble; run.step_s=10; run.time_limit_s=30";
        fly(&with_pair(&format!("{start}; {run}")), 0.0)
    };
    assert_eq!(pass(900.0).verdict.name(), "collided");
    assert_near(pass(0.0).time_s, 4.8, 0.01);
    assert_eq!(pass(1100.0).verdict, Verdict::TimeLimit);
}

#[test]
fn a_system_in_a_file_is_written_back_and_goes_with_the_scenario() {
    let scenario = with_pair("sky.date=2001; sky.sun=false");
    let read = Scenario::from_toml_with_files(&scenario.to_toml(), Arc::new(Folder));
    assert_eq!(read.as_ref(), Ok(&scenario));
    assert_eq!(scenario.ground_files(), [("pair.toml".to_owned(), PAIR.into())]);
    assert_eq!(scenario.with(["sky=false"]).unwrap(), mars(""));
}

#[test]
fn switching_the_sky_off_leaves_the_start_where_it_was() {
    let [on, off] =
        ["", "sky=false"].map(|change| Flight::new(&scenario("earth-moon", change), ID));
    assert_eq!(on.sample(), off.sample());
    assert!(Vec3::from(on.sample().position_m).length() > 3e8);
}

#[test]
fn a_bad_sky_is_refused_with_its_line_and_cause() {
    for (keys, line, cause) in [
        ("system = 'solar-sistem'", 3, "solar-system"),
        ("system = 'lost.csv'", 3, "no such file"),
        ("system = 7", 3, "sky.system"),
        ("date = '31/12/2030'", 3, "is not a date"),
        ("planet = 'Mras'", 3, "Mars"),
        ("planet = 'Earth'", 3, "must agree within a tenth"),
        ("start_from = 'Vulcan'", 3, "Venus"),
        ("gravty = true", 3, "sky.gravity"),
        ("start_from = 'Earth'\ngravity = true", 4, "inside `Earth`"),
        ("start_from = 'Earth'\n[start]\naltitude_m = 2e5", 3, "needs start.position_m"),
        ("[dispersions]\n'sky.date' = { offset = [0, 1] }", 4, "same for all flights"),
        ("[run]\nstep_s = 100\ntime_limit_s = 1e10", 5, "can be followed for only"),
    ] {
        let text = format!("base = 'mars-10km'\n[sky]\n{keys}");
        let error = Scenario::from_toml_with_files(&text, Arc::new(Folder)).unwrap_err();
        assert!(error.message.contains(cause) && error.line == Some(line), "{keys}: {error}");
    }
}
