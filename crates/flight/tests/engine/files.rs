//! Scenario files that are in order.

use downrange_flight::input::{Limits, decode_text};
use downrange_flight::scenario::{KEYS, Kind};
use downrange_flight::{Flight, Scenario};
use downrange_math::Stream;

use crate::rig::*;

#[track_caller]
fn assert_round_trip(scenario: &Scenario) {
    let text = scenario.to_toml();
    assert_eq!(Scenario::from_toml(&text).as_ref(), Ok(scenario), "{text}");
}

#[test]
fn every_built_in_scenario_reads_back_calm_and_rough() {
    assert_eq!(Scenario::built_in_names().len(), 15);
    for name in Scenario::built_in_names() {
        assert_round_trip(&scenario(name, ""));
        assert_round_trip(&scenario(name, "").rough().unwrap());
    }
}

fn random_change(stream: &mut Stream) -> String {
    let key = &KEYS[stream.index(KEYS.len())];
    let (disperse, on) = (stream.chance(0.25), stream.chance(0.5));
    let mut number = |Limits(low, high)| {
        let near_zero = stream.normal() * [1e-7, 1.0, 1e3, 1e7][stream.index(4)];
        [low, high, near_zero.clamp(low, high), stream.between(low, high)][stream.index(4)]
    };
    let value = match key.kind {
        _ if disperse => {
            let form = if on { "{factor=[0.999, 1]}" } else { "{normal={sigma=1e-5}}" };
            return format!("dispersions.{}={form}", key.name);
        }
        Kind::Number(limits, _) => number(limits).to_string(),
        Kind::Vector(limits, _) => format!("{:?}", [limits; 3].map(number)),
        Kind::Switch(_) => on.to_string(),
        Kind::Choice(names, _) => names[usize::from(on)].to_owned(),
    };
    format!("{}={value}", key.name)
}

#[test]
fn randomly_changed_scenarios_read_back() {
    // A sky is fitted anew for each time limit, which is slow for a limit of years.
    let built_in = Scenario::built_in_names().into_iter().map(|name| scenario(name, "sky=false"));
    let (built_in, mut accepted) = (built_in.collect::<Vec<_>>(), 0);
    for number in 0..600 {
        let stream = &mut Stream::new(1, number, "test");
        let mut changed = built_in[stream.index(built_in.len())].clone();
        for _ in 0..30 {
            if let Ok(next) = changed.clone().with([random_change(stream)]) {
                (changed, accepted) = (next, accepted + 1);
            }
        }
        assert_round_trip(&changed);
    }
    assert!(accepted > 9000, "{accepted}");
}

#[test]
fn names_with_quotes_and_accents_read_back() {
    for name in ["", "it's \"low\"", "back\\slash # no comment", "'''", "Ærø ☄"] {
        let named = mars("").with([format!("name={name:?}")]).unwrap();
        assert_eq!(named.name(), name);
        assert_round_trip(&named);
    }
}

#[test]
fn the_two_forms_of_a_start_describe_the_same_state() {
    let start = |keys: &str| {
        let text = format!("base = 'mars-10km'\n[start]\n{keys}");
        Flight::new(&Scenario::from_toml(&text).unwrap(), ID).sample()
    };
    // On the y axis, east is minus x and north is z.
    for form in [
        "position_m = [0, 3388000, 0]\nvelocity_m_s = [-10, -30, 20]",
        "position_m = [0, 3388000, 0]\nlocal_velocity_m_s = [10, 20, -30]",
        "local_velocity_m_s = [10, 20, -30]\nlongitude_deg = 90\naltitude_m = 2000",
        "velocity_m_s = [-10, -30, 20]\naltitude_m = 2000\nlatitude_deg = 0\nlongitude_deg = -270",
    ] {
        assert_near(distance(start(form).position_m, [0.0, 3_388_000.0, 0.0]), 0.0, 1e-6);
        assert_near(distance(start(form).velocity_m_s, [-10.0, -30.0, 20.0]), 0.0, 1e-9);
    }
}

#[test]
fn an_orbit_moved_over_the_globe_stays_level() {
    let moved = scenario("mars-orbit", "start.latitude_deg=30; start.longitude_deg=100");
    let sample = Flight::new(&moved, ID).sample();
    assert_near(sample.descent_rate_m_s, 0.0, 1e-9);
    assert_near(sample.ground_speed_m_s, 3_247.087_386, 1e-6);
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let original = mars("name=Ærø 🚀").rough().unwrap();
    for line_end in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let text = mark.to_owned() + &original.to_toml().replace('\n', line_end);
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(Scenario::from_toml(&decode_text(bytes).unwrap()).unwrap(), original);
            }
            assert!(decode_text(&little[..101]).unwrap_err().message.contains("cut short"));
        }
    }
    assert_eq!(decode_text(b"a = 1\nname = '\xc6r\xf8'").unwrap_err().line, Some(2));
}

#[test]
fn a_written_file_is_refused_wherever_it_is_cut() {
    let text = Scenario::built_in("mars-canyon").unwrap().rough().unwrap().to_toml();
    for end in 0..text.trim_end().len() {
        assert!(Scenario::from_toml(&text[..end]).is_err(), "{}", &text[..end]);
    }
}
