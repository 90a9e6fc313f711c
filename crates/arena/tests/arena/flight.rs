//! The flight model, against momentum theory, closed forms and its published figures.

use std::f64::consts::PI;

use downrange_arena::flight::{GRAVITY_M_S2, ROTOR_RADIUS_M};
use downrange_arena::messages::{Assist, Command, Controls, Observation};
use downrange_arena::{Game, Input, Placement, Settings, TICK_S};
use downrange_math::{exp, sin_cos_degrees};

use crate::rig::{PLAIN, PLAIN_M, aloft, assert_near, calm, climb, hold, send};

/// Settled at a forward speed and a climb, near sea level.
fn steady(speed_m_s: f64, climb_m_s: f64) -> Observation {
    let mut game = calm(&PLAIN);
    let start = Placement::at([8000.0, 8000.0, 40.0]);
    game.place(0, &Placement { velocity_m_s: [0.0, speed_m_s, climb_m_s], ..start });
    let mut trim_deg = 0.0;
    for _ in 0..200 {
        let excess_m_s = game.observe(0).airspeed_m_s[0] - speed_m_s;
        trim_deg += 0.15 * excess_m_s;
        hold(&mut game, Assist { pitch_deg: trim_deg + 6.0 * excess_m_s, ..climb(climb_m_s) }, 1);
    }
    game.observe(0)
}

#[test]
fn it_takes_190_kw_to_hover_and_110_at_27_m_s() {
    let (hover, cruise) = (steady(0.0, 0.0), steady(27.0, 0.0));
    assert_near(hover.mass_kg, 1500.0, 1.0);
    assert_near(hover.power_kw, 190.0, 2.0);
    assert_near(cruise.airspeed_m_s[0], 27.0, 0.1);
    assert_near(cruise.power_kw, 110.0, 2.0);
    assert!(steady(50.0, 0.0).power_kw > 1.5 * cruise.power_kw);
    assert_near(hover.helm.output.collective, 0.5, 0.02);
    assert_near(hover.helm.output.pedal, -0.46, 0.01);
}

#[test]
fn a_vertical_climb_takes_the_power_of_momentum_theory() {
    for climb_m_s in [2.0, 5.0, 8.0] {
        let seen = steady(0.0, climb_m_s);
        let density = 1.225 * exp(-(seen.altitude_m - PLAIN_M) / 10e3);
        let thrust_n = seen.mass_kg * GRAVITY_M_S2 + 0.5 * density * 6.0 * climb_m_s * climb_m_s;
        let hover_m2_s2 = thrust_n / (2.0 * density * PI * ROTOR_RADIUS_M * ROTOR_RADIUS_M);
        let induced_m_s = (climb_m_s * climb_m_s / 4.0 + hover_m2_s2).sqrt() - climb_m_s / 2.0;
        let profile_kw = 46.0 * density / 1.225;
        assert_near(
            seen.power_kw,
            thrust_n * (1.15 * induced_m_s + climb_m_s) / 1e3 + profile_kw,
            0.5,
        );
    }
}

#[test]
fn a_climb_at_speed_costs_the_potential_energy_that_it_gains() {
    let extra_kw = steady(40.0, 4.0).power_kw - steady(40.0, 0.0).power_kw;
    assert_near(extra_kw, 1500.0 * GRAVITY_M_S2 * 4.0 / 1e3, 3.0);
}

#[test]
fn the_ground_carries_the_share_that_cheeseman_and_bennett_give() {
    let induced_kw = |height_m| {
        let mut game = aloft(height_m);
        hold(&mut game, climb(0.0), 60);
        (game.observe(0).power_kw - 46.0, game.observe(0).height_m + 3.43)
    };
    let ((near_kw, hub_m), (far_kw, _)) = (induced_kw(0.6), induced_kw(40.0));
    let share = 1.0 - (ROTOR_RADIUS_M / (4.0 * hub_m)) * (ROTOR_RADIUS_M / (4.0 * hub_m));
    assert!(share < 0.91);
    assert_near(near_kw / far_kw, share * share.sqrt(), 0.005);
}

#[test]
fn with_no_fuel_it_falls_as_a_body_with_quadratic_drag() {
    let mut game = calm(&PLAIN);
    game.place(0, &Placement { fuel_kg: 0.0, ..Placement::at([8000.0, 8000.0, 200.0]) });
    hold(&mut game, climb(5.0), 50);
    let terminal_m_s = (1440.0 * GRAVITY_M_S2 / (0.5 * 1.213 * 6.0)).sqrt();
    let growth = exp(2.0 * GRAVITY_M_S2 * 5.0 / terminal_m_s);
    assert_near(game.observe(0).climb_m_s, -terminal_m_s * (growth - 1.0) / (growth + 1.0), 0.1);
}

#[test]
fn the_engine_gives_no_more_than_300_kw_and_burns_half_a_kilogram_a_kwh() {
    let mut game = aloft(50.0);
    let full = Controls { collective: 1.0, pedal: -0.73, ..Controls::default() };
    for tick in 0..600 {
        send(&mut game, &[Command::controls(tick, full)]);
        assert!(game.observe(0).power_kw <= 300.0);
    }
    assert_near(60.0 - game.observe(0).fuel_kg, 300.0 / 60.0 * 0.5, 0.02);
}

#[test]
fn each_control_moves_its_angle_the_way_that_its_sign_says() {
    let after = |change: fn(&mut Controls)| {
        let mut game = aloft(100.0);
        hold(&mut game, climb(0.0), 30);
        let mut controls = game.observe(0).helm.output;
        change(&mut controls);
        (30..50).for_each(|tick| drop(send(&mut game, &[Command::controls(tick, controls)])));
        game.observe(0)
    };
    let (up, right) = (after(|to| to.pitch += 0.2), after(|to| to.roll += 0.2));
    assert!(up.pitch_deg > 5.0 && up.velocity_m_s.unwrap()[1] < -0.5 && up.airspeed_m_s[0] < -0.5);
    assert!(
        right.roll_deg > 5.0 && right.velocity_m_s.unwrap()[0] > 0.5 && right.airspeed_m_s[1] > 0.5
    );
    assert!((10.0..90.0).contains(&after(|to| to.pedal += 0.2).heading_deg));
    let pulled = after(|to| to.collective += 0.1);
    assert!(pulled.climb_m_s > 2.0 && pulled.turn_deg_s > 1.0, "more torque turns the nose right");
}

#[test]
fn every_rate_integrates_to_its_quantity() {
    let mut game = aloft(300.0);
    let quantities = |seen: &Observation| {
        let [x_m, y_m, z_m] = seen.position_m.unwrap();
        [x_m, y_m, z_m, seen.pitch_deg, seen.roll_deg, seen.heading_deg]
    };
    let rates = |seen: &Observation| {
        let [east, north, _] = seen.velocity_m_s.unwrap();
        [east, north, seen.climb_m_s, seen.pitch_deg_s, seen.roll_deg_s, seen.turn_deg_s]
    };
    hold(&mut game, Assist { turn_deg_s: 10.0, ..climb(0.0) }, 10);
    let mut sums = quantities(&game.observe(0));
    for tick in 0..100 {
        let (sin, cos) = sin_cos_degrees(if tick < 50 { 50.0 } else { 160.0 });
        let before = rates(&game.observe(0));
        hold(
            &mut game,
            Assist {
                pitch_deg: 25.0 * sin,
                roll_deg: 25.0 * cos,
                climb_m_s: 2.0,
                turn_deg_s: 20.0,
            },
            1,
        );
        let after = rates(&game.observe(0));
        (0..6).for_each(|i| sums[i] += (before[i] + after[i]) / 2.0 * TICK_S);
    }
    sums.into_iter()
        .zip(quantities(&game.observe(0)))
        .for_each(|(sum, end)| assert_near(sum, end, 0.3));
}

#[test]
fn the_fin_turns_the_nose_into_the_airflow() {
    let mut game = calm(&PLAIN);
    let start = Placement::at([8000.0, 8000.0, 500.0]);
    game.place(0, &Placement { velocity_m_s: [0.0, 50.0, 0.0], heading_deg: 40.0, ..start });
    hold(&mut game, Assist { pitch_deg: -8.0, ..climb(0.0) }, 200);
    let [ahead_m_s, right_m_s] = game.observe(0).airspeed_m_s;
    assert!(ahead_m_s > 40.0 && right_m_s.abs() < 3.0, "{ahead_m_s} {right_m_s}");
}

#[test]
fn a_level_craft_drifts_the_way_that_the_wind_blows() {
    let settings = Settings { teams: 1, wind_m_s: 10.0, ..Settings::default() };
    let mut game = Game::new(PLAIN.clone(), settings).unwrap();
    game.place(0, &Placement::at([8000.0, 8000.0, 100.0]));
    hold(&mut game, climb(0.0), 600);
    let ([east, north], [x, y, _]) = (game.snapshot().wind_m_s, game.view(0).velocity_m_s);
    assert!(east * x + north * y > 0.2 * (east * east + north * north));
}

#[test]
fn rapier_flies_a_craft_as_the_free_integrator_does() {
    let fly = |neighbour_m: f64| {
        let mut game = aloft(500.0);
        game.place(1, &Placement::at([8000.0 + neighbour_m, 8000.0, game.view(0).position_m[2]]));
        let controls = Controls { collective: 0.6, pitch: -0.3, roll: 0.2, pedal: -0.4 };
        for tick in 0..20 {
            game.step(
                &[0, 1]
                    .map(|craft| Input::of(craft, &[Command::controls(tick, controls)]).unwrap()),
            );
        }
        game.view(0)
    };
    // So near that they might touch, and so are given to Rapier.
    let (solved, free) = (fly(13.2), fly(500.0));
    assert!(free.pitch_deg < -10.0 && free.roll_deg > 10.0);
    (0..3).for_each(|axis| assert_near(solved.position_m[axis], free.position_m[axis], 0.05));
    assert_near(solved.pitch_deg, free.pitch_deg, 0.1);
    assert_near(solved.roll_deg, free.roll_deg, 0.1);
    assert_near(solved.heading_deg, free.heading_deg, 0.1);
}
