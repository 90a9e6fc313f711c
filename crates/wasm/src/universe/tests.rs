use downrange_sky::{AU_M, DAY_S, JULIAN_YEAR_S};
use serde_json::json;

use super::chart::Chart;
use super::*;

fn open(name: &str) -> Universe {
    Universe::of(&[Source { name: name.to_owned(), text: None }]).unwrap()
}

fn go(universe: &mut Universe, system: usize, time_s: f64) -> Value {
    universe.wish = Wish { system, time_s, ..Wish::default() };
    while !universe.work_on_motion() {}
    serde_json::from_str(&universe.status()).unwrap()
}

fn notices(universe: &mut Universe, days: impl Iterator<Item = u32>) -> Vec<String> {
    let told = |day| go(universe, 0, f64::from(day) * DAY_S)["notices"].as_array().unwrap().clone();
    days.flat_map(told).map(|notice| notice["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn collisions_and_escapes_are_told_once_and_a_calm_system_has_no_news() {
    let told = notices(&mut open("collision"), 0..400);
    assert_eq!(told.iter().filter(|text| text.starts_with("Theia hit Young Earth")).count(), 1);
    let told = notices(&mut open("rogue-planet"), (0..1000).step_by(5));
    assert!(told.iter().any(|text| text.starts_with("Moon has left Earth")), "{told:?}");
    assert_eq!(notices(&mut open("solar-system"), (0..1000).step_by(5)), [""; 0]);
}

#[test]
fn the_figure_eight_has_no_news_and_its_stars_share_one_line() {
    let mut universe = open("figure-eight");
    assert_eq!(notices(&mut universe, 0..200), [""; 0]);
    universe.wish.lines = true;
    universe.status();
    while !universe.work_on_lines() {}
    let places = universe.bodies_m();
    let place = |body: usize| Vec3::from(places.as_chunks::<3>().0[body]);
    let extent_m = universe.visit().entry["extent_m"].as_f64().unwrap();
    for (body, other) in [(0, 1), (1, 2), (2, 0)] {
        let line = universe.visit().lines.points_m(body).into_iter();
        let line: Vec<Vec3> = line.map(|point| point + place(body)).collect();
        assert!(line.iter().any(|&point| (point - place(other)).length() < 0.05 * extent_m));
        assert!(line.iter().any(|&point| (point - place(3)).length() > 0.8 * extent_m));
    }
}

#[test]
fn a_pair_that_loses_its_mass_parts_with_one_notice() {
    let mut universe = open("binary");
    go(&mut universe, 0, 0.0);
    for name in ["Alpha Centauri A", "Alpha Centauri B"] {
        universe.edit(edits::with_mass(universe.visit().present.clone(), name, 1e28)).unwrap();
    }
    assert_eq!(
        notices(&mut universe, 0..3),
        ["Alpha Centauri B has escaped from Alpha Centauri A"]
    );
}

#[test]
fn every_made_up_system_holds_together_for_thirty_years() {
    let mut universe = open("galaxy");
    for system in 1..universe.visits.len() {
        go(&mut universe, system, 0.0);
        let status = go(&mut universe, system, 30.0 * JULIAN_YEAR_S);
        assert_eq!((&status["notices"], &status["halt"]), (&json!([]), &Value::Null), "{system}");
    }
}

#[test]
fn a_newcomer_at_one_au_takes_a_year_and_a_faulty_one_is_refused_by_its_fault() {
    let mut universe = open("solar-system");
    let mut add = |name: &str, mass_kg: f64, distance_m: f64| {
        let asked = json!({
            "name": name, "mass_kg": mass_kg, "about": "sun",
            "distance_m": distance_m, "speed_share": 1, "tilt_deg": 20,
        });
        let system = universe.visit().present.clone();
        universe.edit(edits::with_newcomer(system, &serde_json::from_value(asked).unwrap()))
    };
    add("Twin", 0.0, AU_M).unwrap();
    assert!(add("twin", 1.0, AU_M).unwrap_err().message.contains("already"));
    assert!(add(" ", 1.0, AU_M).unwrap_err().message.contains("name"));
    assert!(add("Ghost", -1.0, AU_M).unwrap_err().message.contains("mass"));
    assert!(add("Inside", 1.0, 1e6).unwrap_err().message.contains("distance"));
    let status = go(&mut universe, 0, 0.0);
    let twin = status["roster"].as_array().unwrap().last().unwrap();
    assert_eq!((&twin["name"], &twin["orbits"]), (&json!("Twin"), &json!("Sun")));
    assert!((twin["period_s"].as_f64().unwrap() / JULIAN_YEAR_S - 1.0).abs() < 1e-3);
}

#[test]
fn the_chart_keeps_the_lander_on_mars_to_a_micrometre_and_its_cells_about_the_eye() {
    let (mut universe, mut chart) = (open("galaxy"), Chart::new());
    go(&mut universe, 0, 1e8);
    let system = &universe.visit().present;
    let names = system.bodies.iter().map(|body| body.name.clone()).collect();
    chart.enter(0, names, &[3e6, 0.0, 4e6]);
    chart.place(1e8, &universe.systems_m(), &universe.bodies_m());
    let first_body = 1 + universe.visits.len();
    let survey = chart.survey_m(first_body + system.bodies.len() + 1);
    let mars = Vec3::from(survey.as_chunks::<3>().0[first_body + system.find("Mars").unwrap()]);
    assert!((mars.length() - 5e6).abs() < 1e-6);

    let side_m = Chart::cell_sides_m()[0];
    assert!(chart.gather(0, 0.0, 0.0, 0.0).is_some_and(|stars| stars.len() > 5000));
    assert!(chart.gather(0, 1.0, 0.0, 0.0).is_none());
    assert!(chart.gather(0, side_m, 0.0, 0.0).is_some());
    assert!(chart.eye_in_cell(0).iter().all(|share| (0.0..1.0).contains(share)));
}
