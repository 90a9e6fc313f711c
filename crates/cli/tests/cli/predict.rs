//! `downrange predict`, against what `fly` then does.

use serde_json::Value;

use crate::desk::Desk;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[test]
fn the_impact_is_where_a_flight_without_a_pilot_ends() {
    let desk = Desk::new();
    for conditions in ["moon-10km", "mars-10km --set start.parachute=open --set wind.speed_m_s=5"] {
        let prediction = desk.json(&format!("predict {conditions}"));
        let (impact, flown) =
            (&prediction["impact"], desk.json(&format!("fly {conditions} --pilot none")));
        for key in ["time_s", "descent_rate_m_s", "latitude_deg", "longitude_deg"] {
            assert!((number(&impact[key]) - number(&flown[key])).abs() < 1e-4, "{key}");
        }
        assert!(impact["position_m"].is_array() && impact["speed_m_s"].is_number());
        let burn = &prediction["last_burn"];
        assert!(
            number(&burn["time_s"]) < number(&impact["time_s"]) && number(&burn["height_m"]) > 0.0
        );
        assert_eq!(prediction["conic"]["kind"], "radial");
        assert_eq!(prediction["hardest_braking"]["ending"], "stops");
        assert!(prediction["nearest_landing"]["position_m"].is_array());
    }
}

#[test]
fn what_does_not_exist_is_null_with_a_reason() {
    let desk = Desk::new();
    let circling = desk.json("predict mars-orbit");
    assert_eq!(circling["conic"]["kind"], "ellipse");
    assert!((number(&circling["conic"]["apoapsis_m"]) - 1.2 * 3_386_000.0).abs() < 1.0);
    for key in ["impact", "last_burn", "nearest_landing"] {
        assert_eq!(circling.get(key), Some(&Value::Null));
    }
    assert!(circling["no_last_burn"].is_string() && circling["no_nearest_landing"].is_string());

    let leaving = desk.json("predict moon-orbit --set start.velocity_m_s=[0,3000,0]");
    assert_eq!(leaving["conic"]["kind"], "hyperbola");
    assert_eq!(leaving["conic"].get("apoapsis_m"), Some(&Value::Null));
}

#[test]
fn a_lower_throttle_must_burn_sooner_and_an_impossible_one_is_refused() {
    let desk = Desk::new();
    let cue_s = |throttle| {
        number(
            &desk.json(&format!("predict moon-10km --throttle {throttle}"))["last_burn"]["time_s"],
        )
    };
    assert!(cue_s(0.6) < cue_s(1.0));
    for throttle in ["0", "-1", "80", "nan"] {
        desk.refuses(
            &format!("predict moon-10km --throttle {throttle}"),
            &["--throttle", "at most 1"],
        );
    }
}

#[test]
fn an_ascent_ends_in_orbit_and_replays() {
    let desk = Desk::new();
    let flown = desk.json("fly moon-10km --set start.height_m=0.5 --pilot orbit --record up.json");
    assert_eq!(flown["outcome"], "in_orbit");
    assert!(number(&flown["periapsis_altitude_m"]) > 50e3);
    assert_eq!(desk.json("replay up.json")["digest"], flown["digest"]);
}
