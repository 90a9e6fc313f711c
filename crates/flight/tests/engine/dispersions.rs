//! The values that are drawn for each flight.

use downrange_flight::{FlightId, Scenario, Setup};

use crate::rig::*;

fn column(scenario: &Scenario, value: fn(&Setup) -> f64) -> Vec<f64> {
    (0..10_000).map(|number| value(&scenario.draw(FlightId::new(3, number)))).collect()
}

#[track_caller]
fn assert_uniform(values: &[f64], low: f64, high: f64) {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    for (rank, value) in sorted.into_iter().enumerate() {
        assert!((low..=high).contains(&value), "{value}");
        // Kolmogorov and Smirnov's bound at a level of 0.1%.
        assert_near((value - low) / (high - low), rank as f64 / 10_000.0, 0.0195);
    }
}

#[test]
fn rough_draws_the_documented_distributions_independently() {
    let rough = mars("").rough().unwrap();
    let columns = [
        column(&rough, |s| s.wind.speed_m_s),
        column(&rough, |s| s.wind.towards_deg),
        column(&rough, |s| s.planet.atmosphere.surface_density_kg_m3 / 0.017),
        column(&rough, |s| s.vehicle.max_thrust_n / 1120.9945),
        column(&rough, |s| s.vehicle.dry_mass_kg / 100.0),
        column(&rough, |s| s.ground_elevation_m),
    ];
    let ranges = [(0.0, 6.0), (0.0, 360.0), (0.9, 1.1), (0.97, 1.03), (0.98, 1.02)];
    for (values, (low, high)) in columns.iter().zip(ranges) {
        assert_uniform(values, low, high);
    }
    let (mean_m, sigma_m) = mean_and_sigma(&columns[5]);
    assert_near(mean_m, 0.0, 35.0);
    // A normal that is cut at 3 sigma keeps 0.9866 of its spread.
    assert_near(sigma_m, 986.6, 25.0);
    assert!(columns[5].iter().all(|elevation_m| elevation_m.abs() < 3000.0));
    for (place, values) in columns.iter().enumerate() {
        for other in &columns[..place] {
            assert_near(correlation(values, other), 0.0, 0.04);
        }
    }
    let Setup { vehicle, wind, .. } = rough.draw(ID);
    assert_eq!((vehicle.engine_delay_s, vehicle.engine_lag_s), (0.1, 0.1));
    assert_eq!((wind.gust_m_s, wind.gust_time_s), (4.0, 5.0));
}

#[test]
fn offsets_and_normals_without_a_mean_centre_on_the_nominal_value() {
    let spread = mars(
        "dispersions.vehicle.fuel_kg={offset=[-5, 10]}; \
         dispersions.vehicle.dry_mass_kg={normal={sigma=2, cut_sigmas=10}}",
    );
    assert_uniform(&column(&spread, |s| s.vehicle.fuel_kg), 95.0, 110.0);
    let (mean_kg, sigma_kg) = mean_and_sigma(&column(&spread, |s| s.vehicle.dry_mass_kg));
    assert_near(mean_kg, 100.0, 0.07);
    assert_near(sigma_kg, 2.0, 0.05);
}

#[test]
fn switching_one_dispersion_off_leaves_the_other_draws_alone() {
    let rough = mars("").rough().unwrap();
    let all = rough.draws(ID);
    assert_eq!(all.len(), 6);
    for (name, _) in &all {
        let fewer = rough.clone().with([format!("dispersions.{name}=false")]).unwrap();
        let others: Vec<_> = all.iter().copied().filter(|(other, _)| other != name).collect();
        assert_eq!(fewer.draws(ID), others);
    }
}

#[test]
fn a_change_after_rough_overrules_a_replacing_draw_and_is_scaled_by_a_factor() {
    let changes = ["wind.speed_m_s=9", "vehicle.max_thrust_n=2000", "vehicle.engine_lag_s=0"];
    let changed = mars("").rough().unwrap().with(changes).unwrap();
    assert!(column(&changed, |s| s.wind.speed_m_s).iter().all(|&speed| speed == 9.0));
    assert_uniform(&column(&changed, |s| s.vehicle.max_thrust_n), 1940.0, 2060.0);
    assert_eq!(changed.draw(ID).vehicle.engine_lag_s, 0.0);
}

#[test]
fn rough_keeps_what_is_rougher_already_and_adds_nothing_twice() {
    let own = "vehicle.engine_delay_s=0.5; dispersions.vehicle.dry_mass_kg={uniform=[50, 60]}";
    let rough = mars(own).rough().unwrap();
    assert_eq!(rough.draw(ID).vehicle.engine_delay_s, 0.5);
    assert_uniform(&column(&rough, |s| s.vehicle.dry_mass_kg), 50.0, 60.0);
    assert_eq!(rough.clone().rough().unwrap(), rough);
}

#[test]
fn an_orbit_whose_longitude_is_drawn_stays_level() {
    let orbit = scenario("moon-orbit", "dispersions.start.longitude_deg={uniform=[0, 360]}");
    for number in 0..20 {
        let start = downrange_flight::Flight::new(&orbit, FlightId::new(1, number)).sample();
        assert_near(start.descent_rate_m_s, 0.0, 1e-9);
        assert_near(start.ground_speed_m_s, 1633.5, 0.1);
    }
}

#[test]
fn rough_conditions_never_weaken_a_scenarios_own_wind() {
    for own_m_s in [3.0, 20.0] {
        let rough = mars(&format!("wind.speed_m_s={own_m_s}")).rough().unwrap();
        assert!(
            (0..100).all(|number| rough.draw(FlightId::new(1, number)).wind.speed_m_s >= own_m_s)
        );
    }
}
