//! `downrange plan`.

use crate::desk::{Desk, assert_says};

const PROBLEM: &str = "gravity_m_s2 = 1.62
wet_mass_kg = 1300
dry_mass_kg = 1150
min_thrust_n = 1500
max_thrust_n = 5500
exhaust_speed_m_s = 3050
position_m = [-900, 300, 800]
velocity_m_s = [40, 0, -25]
step_s = 2
flight_time_s = 50
";

/// A desk with `p.toml`, in which `old` has become `new`.
fn desk_with(old: &str, new: &str) -> Desk {
    let desk = Desk::new();
    assert!(PROBLEM.contains(old));
    desk.write("p.toml", PROBLEM.replace(old, new));
    desk
}

#[test]
fn the_json_the_table_and_the_report_tell_of_one_plan() {
    let desk = desk_with("\n", "\r\n");
    let plan = desk.json("plan p.toml --csv p.csv --report p.html");
    assert!(plan["feasible"] == true && plan["flight_time_s"] == 50.0 && plan["step_s"] == 2.0);
    let table = desk.read("p.csv");
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows.len() == 27 && rows[1].starts_with("0.0,-900.0,300.0,800.0,40.0,0.0,-25.0,"));
    let end: Vec<f64> = rows[26].split(',').map(|cell| cell.parse().unwrap()).collect();
    assert_eq!(end.len(), rows[0].split(',').count());
    assert!(end[1..7].iter().all(|value| value.abs() < 1e-3));
    assert_eq!(plan["fuel_used_kg"], 1300.0 - end[11]);
    assert_says(&desk.read("p.html"), &["Lands on the target", "downrange plan p.toml"]);
}

#[test]
fn a_target_out_of_reach_and_no_landing_at_all_are_answers_and_not_errors() {
    let far = desk_with("-900,", "-9000,");
    let plan = far.json("plan p.toml");
    assert!(plan["feasible"] == false && plan["outcome"] == "out_of_reach");
    let (miss_m, east_m) =
        (plan["miss_m"].as_f64().unwrap(), plan["landing_m"][0].as_f64().unwrap());
    assert!(east_m < -1000.0 && (miss_m / -east_m - 1.0).abs() < 0.01);
    assert_says(&far.run("plan p.toml").ended_with(0).out, &["out of reach", "lands at"]);

    let none = desk_with("1150", "1299").json("plan p.toml --csv p.csv --report p.html");
    assert!(none["feasible"] == false && none["fuel_used_kg"].is_null());
    assert_says(none["reason"].as_str().unwrap(), &["too little fuel"]);
}

#[test]
fn a_scenario_is_planned_to_the_optimum_that_its_flights_are_set_beside() {
    let desk = Desk::new();
    desk.write("s.toml", "base = \"mars-pinpoint\"\n[vehicle]\nfuel_kg = 480\n");
    let flight = desk.json("fly s.toml --rough --flight 3 --pilot pinpoint");
    assert!(flight["optimum_fuel_kg"].is_number());
    assert_eq!(
        desk.json("plan s.toml --rough --flight 3")["fuel_used_kg"],
        flight["optimum_fuel_kg"]
    );
    desk.refuses("plan moon-orbit", &["moon-orbit", "flat ground", "pinpoint"]);
    desk.refuses("plan mars-pinpont", &["Did you mean `mars-pinpoint`"]);
}

#[test]
fn bad_problems_are_refused_with_the_line_the_value_and_what_is_allowed() {
    for (old, new, parts) in [
        ("wet_mass_kg", "wet_mas_kg", &["line 2", "Did you mean `wet_mass_kg`"][..]),
        ("1.62", "nan", &["line 1", "gravity_m_s2 = nan", "from 0 to 1000"]),
        ("1150", "1400", &["line 3", "dry_mass_kg = 1400", "at most wet_mass_kg", "1300"]),
        ("1500", "6000", &["line 4", "at most max_thrust_n"]),
        ("[40, 0, -25]", "[40, -25]", &["line 8", "list of 3 numbers"]),
        ("step_s = 2", "step_s = 0.001", &["line 9", "2000 steps", "0.025"]),
        ("800]", "-1]\nglide_slope_deg = 0", &["line 7", "below the ground"]),
        ("max_thrust_n = 5500", "", &["max_thrust_n is missing"]),
        ("step_s = 2", "format = 2", &["line 9", "formats up to 1"]),
    ] {
        desk_with(old, new).refuses("plan p.toml", &[&["p.toml"], parts].concat());
    }
    let desk = desk_with("", "");
    desk.refuses("plan p.toml --rough", &["change scenarios"]);
    desk.refuses("plan p.toml --csv p.toml", &["already reads"]);
    desk.refuses("plan gone.toml", &["no such file"]);
}
