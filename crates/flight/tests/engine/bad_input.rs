//! Scenario files that are not in order.

use downrange_flight::input::decode_text;
use downrange_flight::scenario::KEYS;
use downrange_flight::{Flight, Scenario};
use downrange_math::Stream;

use crate::rig::*;

#[test]
fn a_bad_value_is_refused_with_its_key_its_line_and_what_is_allowed() {
    for (key, value, allowed) in [
        ("vehicle.dry_mass_kg", "-100", "from 0.001 to 1e9"),
        ("vehicle.fuel_kg", "nan", "from 0 to 1e9"),
        ("vehicle.fuel_kg", "inf", "from 0 to 1e9"),
        ("vehicle.fuel_kg", "'lots'", "must be a number"),
        ("run.step_s", "0", "from 1e-6 to 100"),
        ("vehicle.feul_kg", "80", "Allowed in [vehicle]: dry_mass_kg, fuel_kg"),
        ("start.altitude_m", "-50", "50.00 m underground. It must be at least"),
        ("start.altitude_m", "-7e6", "underground"),
        ("start.position_m", "[0, 0, 0]", "underground"),
        ("start.velocity_m_s", "[0, nan, 0]", "list of 3 numbers"),
        ("start.parachute", "'ajar'", "\"stowed\", \"open\""),
        ("run.time_limit_s", "1e9", "at most 100000000"),
        ("run.time_limit_s", "1e300", "from 1e-6 to 1e10"),
        ("dispersions.vehicle.feul_kg", "{factor=[1, 2]}", "Did you mean vehicle.fuel_kg?"),
        ("dispersions.vehicle.fuel_kg", "{offset=[-200, 0]}", "can draw -100"),
        ("dispersions.vehicle.fuel_kg", "{factor=[2, 1]}", "the lower number first"),
        ("dispersions.start.velocity_m_s", "{offset=[0, 1e9]}", "can draw 1e9"),
        ("dispersions.run.step_s", "{factor=[1, 2]}", "the same for all flights"),
    ] {
        let (table, short) = key.rsplit_once('.').unwrap();
        let text = format!("base = 'mars-10km'\r\n\r\n[{table}]\r\n{short} = {value}\r\n");
        let in_file = Scenario::from_toml(&text).unwrap_err();
        assert_eq!(in_file.line, Some(4), "{in_file}");
        for error in [in_file, mars("").with([format!("{key}={value}")]).unwrap_err()] {
            assert!(error.key.as_ref().is_some_and(|named| named.starts_with(key)), "{error}");
            assert!(error.message.contains(key) && error.message.contains(allowed), "{error}");
        }
    }
}

#[test]
fn keys_that_contradict_each_other_are_refused() {
    for (keys, words) in [
        ("start.altitude_m = 5\nstart.position_m = [4e6, 0, 0]", "keep one of them"),
        ("vehicle.min_throttle = 0.6\nvehicle.max_throttle = 0.5", "at most vehicle.max_throttle"),
        ("vehicle.parachute = false\nstart.parachute = 'open'", "must be \"stowed\""),
        ("dispersions.ground.elevation_m = {uniform = [0, 12000]}", "2000.00 m underground"),
        ("dispersions.planet.radius_m = {factor = [1, 1.01]}", "underground"),
        ("planet.atmosphere.scale_height_m = 1\nground.elevation_m = -1000", "stay above -30"),
        ("format = 2", "formats up to 1"),
    ] {
        let error = Scenario::from_toml(&format!("base = 'mars-10km'\n{keys}")).unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
}

#[test]
fn look_alike_characters_and_a_quoted_format_are_named() {
    for (line, words) in [
        ("run.step_s =\u{a0}0.2", "no-break"),
        ("name = “Mine”", "curly quotes"),
        ("ground.elevation_m = −5", "typographic minus"),
        ("format = \"1\"", "without quotes"),
    ] {
        let error = Scenario::from_toml(&format!("{line}\nbase = 'mars-10km'\n")).unwrap_err();
        assert!(error.message.contains(words) && error.line == Some(1), "{error}");
    }
}

#[test]
fn a_slip_in_any_key_is_answered_with_that_key() {
    for key in KEYS {
        let (head, tail) = key.name.split_at(key.table().len() + 2);
        for typed in [format!("{head}{}", &tail[1..]), format!("{head}q{tail}")] {
            let error = mars("").with([format!("{typed}=1")]).unwrap_err();
            assert!(error.message.contains(&format!("Did you mean {}?", key.name)), "{error}");
        }
    }
    for (typed, meant) in [("vehicle.fuel", "vehicle.fuel_kg"), ("step_s", "run.step_s")] {
        let error = mars("").with([format!("{typed}=1")]).unwrap_err();
        assert!(error.message.contains(&format!("Did you mean {meant}?")), "{error}");
    }
    assert!(Scenario::built_in("mars-10k").unwrap_err().message.contains("mean `mars-10km`?"));
}

/// Whether the bytes are accepted. If so, they must fly.
fn reads_and_flies(bytes: &[u8]) -> bool {
    let read = decode_text(bytes).and_then(|text| Scenario::from_toml(&text));
    read.inspect(|scenario| {
        let mut flight = Flight::new(scenario, ID);
        assert!(flight.sample().height_m >= -1e-6, "{}", scenario.to_toml());
        step(&mut flight, 1.0);
        assert!(flight.sample().height_m.is_finite(), "{}", scenario.to_toml());
    })
    .is_ok()
}

fn without_comments(scenario: &Scenario) -> String {
    let code = |line: &str| line.split('#').next().unwrap().trim().to_owned() + "\n";
    scenario.to_toml().lines().map(code).collect()
}

#[test]
fn a_file_cut_anywhere_before_its_start_is_refused_and_no_cut_panics() {
    let text = without_comments(&mars("").rough().unwrap());
    let start_at = text.find("position_m").unwrap();
    for length in 0..text.len() {
        let accepted = reads_and_flies(&text.as_bytes()[..length]);
        assert!(!accepted || length > start_at, "{}", &text[..length]);
    }
    let error = Scenario::from_toml(&text[..start_at + 16]).unwrap_err();
    assert!(error.message.contains("position_m") && error.message.contains("cut short"), "{error}");
    assert_eq!(error.line, Some(text[..start_at].lines().count() + 1));
}

#[test]
fn a_corrupted_file_is_a_scenario_or_an_error() {
    let text = without_comments(&mars("start.altitude_m=900").rough().unwrap());
    let litter = b"0123456789-+e._=[]{},\"'\\#\n\r\t \0\xff\xc3nx";
    let accepted = (0..3000).filter(|&number| {
        let (mut bytes, stream) = (text.clone().into_bytes(), &mut Stream::new(2, number, "test"));
        for _ in 0..=stream.index(3) {
            let at = stream.index(bytes.len() - 3);
            let stray = litter[stream.index(litter.len())];
            bytes.splice(at..at + stream.index(3), stream.chance(0.7).then_some(stray));
        }
        reads_and_flies(&bytes)
    });
    assert!((100..2000).contains(&accepted.count()));
}

#[test]
fn nesting_without_end_is_an_error() {
    for opening in ["[", "{a="] {
        let value = opening.repeat(100_000);
        assert!(Scenario::from_toml(&format!("wind = {value}")).is_err());
        assert!(mars("").with([format!("wind.speed_m_s={value}")]).is_err());
    }
}
