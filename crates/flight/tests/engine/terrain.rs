use std::f64::consts::TAU;
use std::sync::Arc;

use downrange_flight::frames::direction_of;
use downrange_flight::{Files, Flight, FlightId, Scenario, Verdict};
use downrange_math::{Stream, Vec3, atan2};
use downrange_terrain::Terrain;

use crate::rig::*;

fn drop_at(latitude_deg: f64, longitude_deg: f64, more: &str) -> Scenario {
    let place = format!("start.latitude_deg={latitude_deg}; start.longitude_deg={longitude_deg}");
    scenario("moon-10km", &format!("terrain.style=moon; {place}; {more}"))
}

#[test]
fn the_lander_hits_the_terrain_where_the_turning_planet_has_carried_it() {
    let mut stream = Stream::new(1, 0, "places");
    for _ in 0..20 {
        let fast = "planet.spin=true; planet.day_s=100000; start.height_m=400; \
            start.local_velocity_m_s=[70, -40, 0]; ground.elevation_m=25";
        let scenario = drop_at(stream.between(-90.0, 90.0), stream.between(-180.0, 180.0), fast);
        let terrain = Terrain::new(scenario.terrain_recipe()).unwrap();
        let last = *samples(&scenario, 0.0).last().unwrap();
        let Vec3 { x, y, z } = last.position_m.into();
        let longitude_rad = atan2(y, x) - TAU * last.time_s / 100_000.0;
        let below =
            direction_of(atan2(z, (x * x + y * y).sqrt()).to_degrees(), longitude_rad.to_degrees());
        assert_near(last.altitude_m, terrain.elevation_m(below) + 25.0 + 0.5, 1e-4);
    }
}

#[test]
fn a_slope_just_over_the_limit_is_a_crash_that_says_so() {
    let gentle = |limit_deg: f64| {
        fly(
            &drop_at(
                12.3,
                45.6,
                &format!("start.height_m=0.6; touchdown.max_slope_deg={limit_deg}"),
            ),
            0.0,
        )
    };
    let slope_deg = gentle(90.0).slope_deg;
    assert!(slope_deg > 1.0, "{slope_deg}");
    assert_eq!(gentle(slope_deg + 1e-6).verdict, Verdict::Landed);
    let crash = gentle(slope_deg - 1e-6);
    assert_eq!(crash.verdict, Verdict::Crashed);
    assert!(crash.reason().starts_with("slope ") && crash.reason().contains("over the limit"));
}

#[test]
fn a_start_inside_a_mountain_is_refused_and_a_dispersed_one_keeps_its_height() {
    let olympus = ["terrain.style=mars", "start.latitude_deg=18", "start.longitude_deg=-134"];
    let error = mars("").with(olympus).unwrap_err();
    assert!(error.message.contains("underground"), "{error}");

    let scattered = drop_at(
        0.0,
        0.0,
        "start.height_m=30; dispersions.start.longitude_deg={uniform=[-170, 170]}",
    );
    for number in 0..50 {
        assert_near(
            Flight::new(&scattered, FlightId::new(1, number)).sample().height_m,
            30.0,
            1e-6,
        );
    }
}

/// One SRTM tile, 2000 m high all over.
struct Plateau;

impl Files for Plateau {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        match name {
            "maps/N10E020.hgt" => Ok(2000_i16.to_be_bytes().repeat(1201 * 1201)),
            "N11E020.hgt" => Ok(vec![0; 1000]),
            _ => Err("there is no such file".to_owned()),
        }
    }
}

#[test]
fn an_elevation_file_becomes_the_ground_and_a_bad_one_is_refused_by_name() {
    let text = |file: &str| {
        format!(
            "base = 'mars-10km'\n[start]\nlatitude_deg = 10.5\nlongitude_deg = 20.5\n\
             [terrain]\nroughness = 0\nelevation_file = '{file}'\n"
        )
    };
    let read = |text: &str| Scenario::from_toml_with_files(text, Arc::new(Plateau));
    let scenario = read(&text("maps/N10E020.hgt")).unwrap();
    assert_near(samples(&scenario, 0.0).last().unwrap().altitude_m, 2000.5, 30.0);
    assert_eq!(read(&scenario.to_toml()).unwrap(), scenario);
    assert_eq!(scenario.ground_files().len(), 1);
    assert_eq!(scenario.with(["terrain.style=none"]).unwrap().ground_files().len(), 0);

    for file in ["N11E020.hgt", "gone.img"] {
        let error = read(&text(file)).unwrap_err();
        assert!(error.message.contains(file) && error.line == Some(7), "{error}");
    }
    assert!(mars("").with(["terrain.colour_file=notes.txt"]).unwrap_err().message.contains(".png"));
}
