//! The planner, against published figures, a closed form and an integration of its own thrust.

use downrange_flight::{FlightId, Scenario};
use downrange_guidance::planner::{NoPlan, Plan, Problem};
use downrange_math::{Real, Stream, Vec3, atan2, exp, ln};

/// The example of Acikmese and Ploen (2007), "Convex Programming Approach to Powered Descent
/// Guidance for Mars Landing", JGCD 30(5).
const MARS: Lander = Lander {
    gravity: 3.7114,
    masses: [1505.0, 1905.0],
    thrusts: [4971.8164, 13258.1771],
    exhaust: 1966.0727,
    position: [2000.0, 0.0, 1500.0],
    velocity: [100.0, 0.0, -75.0],
};

#[derive(Clone, Copy, Debug)]
struct Lander {
    gravity: f64,
    masses: [f64; 2],
    thrusts: [f64; 2],
    exhaust: f64,
    position: [f64; 3],
    velocity: [f64; 3],
}

impl Lander {
    /// `more` are further lines, separated by semicolons.
    fn problem(&self, more: &str) -> Problem {
        let Self {
            gravity,
            masses: [dry, wet],
            thrusts: [least, most],
            exhaust,
            position,
            velocity,
        } = self;
        let text = format!(
            "gravity_m_s2 = {gravity}; dry_mass_kg = {dry}; wet_mass_kg = {wet}; \
             min_thrust_n = {least}; max_thrust_n = {most}; exhaust_speed_m_s = {exhaust}; \
             position_m = {position:?}; velocity_m_s = {velocity:?}; {more}"
        );
        Problem::from_toml(&text.replace(';', "\n")).unwrap()
    }

    /// Plans, then flies the planned thrust in small steps, and checks that it does as planned.
    #[track_caller]
    fn flown(&self, more: &str) -> Plan {
        const STEPS: usize = 50;
        let problem = self.problem(more);
        let plan = problem.solve().unwrap_or_else(|why| panic!("{why}\n{}", problem.to_toml()));
        let (mut position, mut velocity) = (Vec3::from(self.position), Vec3::from(self.velocity));
        let size_m = position.length() + velocity.length() * plan.flight_time_s;
        let (slack_m, site) = (2e-4 * size_m, plan.nodes.last().unwrap().position_m);
        let mut mass = self.masses[1];
        for pair in plan.nodes.windows(2) {
            let dt = (pair[1].time_s - pair[0].time_s) / STEPS as f64;
            for step in 0..STEPS {
                let share = (step as f64 + 0.5) / STEPS as f64;
                let thrust = pair[0].thrust_n + (pair[1].thrust_n - pair[0].thrust_n) * share;
                let burnt = thrust.length() / self.exhaust * dt;
                let gained = (thrust * (mass - 0.5 * burnt).inverse() - UP * self.gravity) * dt;
                position = position + (velocity + gained * 0.5) * dt;
                (velocity, mass) = (velocity + gained, mass - burnt);
                if let Some(slope_deg) = problem.glide_slope_deg() {
                    let run_m = (position - site).across(UP).length();
                    assert!(atan2(position.z + slack_m, run_m).to_degrees() >= slope_deg);
                }
            }
        }
        assert!((position - site).length() < slack_m, "{position:?}\n{}", problem.to_toml());
        assert!(velocity.length() < 5.0 * slack_m / plan.flight_time_s && site.z.abs() < 1e-3);
        assert!(!problem.has_target() || (site.length() - plan.miss_m).abs() < 1e-5 * size_m);
        assert!(((self.masses[1] - mass) / plan.fuel_used_kg - 1.0).abs() < 0.01);
        assert!(mass > 0.9999 * self.masses[0]);
        for node in &plan.nodes {
            let (thrust, [least, most]) = (node.thrust_n, self.thrusts);
            assert!((least - 1e-4 * most..1.0001 * most).contains(&thrust.length()), "{node:?}");
            let tilt_deg = atan2(thrust.across(UP).length(), thrust.z + 1e-5 * most).to_degrees();
            assert!(tilt_deg < problem.max_tilt_deg().unwrap_or(180.0) + 0.05);
            assert!(node.velocity_m_s.length() < 1.0001 * problem.max_speed_m_s().unwrap_or(1e9));
        }
        plan
    }
}

const UP: Vec3 = Vec3::new(0.0, 0.0, 1.0);

#[test]
fn the_published_problems_take_the_published_fuel() {
    for (more, published_kg) in [
        ("flight_time_s = 72", 387.9),
        ("flight_time_s = 75; glide_slope_deg = 0", 390.4),
        ("flight_time_s = 81; glide_slope_deg = 4", 399.5),
    ] {
        let plan = MARS.flown(&format!("step_s = 1; {more}"));
        assert!(plan.on_target && (plan.fuel_used_kg / published_kg - 1.0).abs() < 5e-4);
    }
}

#[test]
fn no_given_flight_time_beats_the_one_that_is_found() {
    let found = MARS.flown("step_s = 1; glide_slope_deg = 4");
    for time_s in 76..81 {
        let given =
            MARS.flown(&format!("step_s = 1; glide_slope_deg = 4; flight_time_s = {time_s}"));
        assert!(!given.on_target || found.fuel_used_kg < given.fuel_used_kg + 0.02);
    }
}

/// The best vertical landing is a fall and then one full burn (Meditch, 1964).
#[test]
fn a_vertical_landing_takes_the_fuel_of_the_closed_form() {
    let (g, wet, thrust, exhaust, height) = (1.62, 2400.0, 12_000.0, 3050.0, 5000.0);
    let flow = thrust / exhaust;
    let height_for = |burn_s: f64| {
        let gained = exhaust * ln(wet / (wet - flow * burn_s));
        let speed = gained - g * burn_s;
        let pushed_m = exhaust * burn_s - (wet / flow - burn_s) * gained;
        speed.squared() / (2.0 * g) + speed * burn_s + 0.5 * g * burn_s.squared() - pushed_m
    };
    let (mut short_s, mut long_s) = (0.0, 200.0);
    for _ in 0..50 {
        let middle_s = 0.5 * (short_s + long_s);
        *(if height_for(middle_s) < height { &mut short_s } else { &mut long_s }) = middle_s;
    }
    let lander = Lander {
        gravity: g,
        masses: [1000.0, wet],
        thrusts: [0.0, thrust],
        exhaust,
        position: [0.0, 0.0, height],
        velocity: [0.0; 3],
    };
    let plan = lander.flown("glide_slope_deg = 0");
    assert!((plan.fuel_used_kg / (flow * long_s) - 1.0).abs() < 1e-3, "{}", plan.fuel_used_kg);
}

#[test]
fn the_nearest_landing_is_on_the_edge_of_what_can_be_reached() {
    let short = Lander { masses: [1605.0, 1905.0], ..MARS };
    let nearest = short.flown("glide_slope_deg = 0");
    assert!(!nearest.on_target && nearest.fuel_used_kg > 299.9);
    for (share, is_in_reach) in [(1.01, true), (0.99, false)] {
        let position = [2000.0 - share * nearest.miss_m, 0.0, 1500.0];
        assert_eq!(
            Lander { position, ..short }.flown("glide_slope_deg = 0").on_target,
            is_in_reach
        );
    }
}

#[test]
fn where_there_is_no_landing_it_names_the_cause() {
    let cause = |lander: Lander, more| lander.problem(more).solve().unwrap_err();
    assert_eq!(cause(MARS, "max_speed_m_s = 100"), NoPlan::TooFast);
    assert!(matches!(cause(MARS, "flight_time_s = 20"), NoPlan::WrongFlightTime { .. }));
    let diving = Lander { velocity: [0.0, 0.0, -300.0], ..MARS };
    assert_eq!(cause(diving, "glide_slope_deg = 0"), NoPlan::CannotStop);

    let with_fuel = |fuel_kg: f64| Lander { masses: [1905.0 - fuel_kg, 1905.0], ..MARS };
    let NoPlan::TooLittleFuel { needed_kg } = cause(with_fuel(50.0), "") else { panic!() };
    with_fuel(1.005 * needed_kg).flown("");
    assert!(with_fuel(0.995 * needed_kg).problem("").solve().is_err());
}

#[test]
fn a_least_thrust_above_the_weight_is_spent_sideways_and_not_wished_away() {
    let lander = Lander {
        thrusts: [8500.0, 13_258.0],
        position: [0.0, 0.0, 300.0],
        velocity: [0.0, 0.0, -5.0],
        ..MARS
    };
    assert!(lander.flown("glide_slope_deg = 0; flight_time_s = 60; step_s = 0.5").on_target);
}

#[test]
fn plans_for_seeded_landers_can_be_flown_and_a_limit_never_saves_fuel() {
    for number in 0..8 {
        let mut draws = Stream::new(1, number, "problems");
        let [gravity, wet, size] = [(0.1, 10.0), (10.0, 1e5), (30.0, 3000.0)]
            .map(|(low, high)| exp(draws.between(ln(low), ln(high))));
        let (speed, thrust) = ((gravity * size).sqrt(), wet * gravity * draws.between(1.8, 4.0));
        let mut vector = |scale: f64, up: f64| {
            [draws.between(-1.0, 1.0), draws.between(-1.0, 1.0), up].map(|x| x * scale)
        };
        let (position, velocity) = (vector(size, 1.0), vector(0.6 * speed, -0.3));
        let thrusts = [thrust * draws.between(0.0, 0.2), thrust];
        let lander = Lander {
            gravity,
            masses: [0.5 * wet, wet],
            thrusts,
            exhaust: 3000.0,
            position,
            velocity,
        };
        let free = lander.flown("glide_slope_deg = 0");
        let limits = format!("glide_slope_deg = 20; max_tilt_deg = 45; max_speed_m_s = {speed}");
        let limited = lander.flown(&limits);
        assert!(free.on_target && limited.on_target);
        assert!(limited.fuel_used_kg > 0.999 * free.fuel_used_kg, "{lander:?}");
    }
}

#[test]
fn a_problem_reads_back_from_its_file() {
    let problem = MARS.problem("step_s = 0.1; max_tilt_deg = 70; land_anywhere = true");
    assert_eq!(Problem::from_toml(&problem.to_toml()), Ok(problem));
}

#[test]
fn a_scenario_is_a_problem_only_where_the_model_applies() {
    let problem =
        |name| Problem::of_flight(&Scenario::built_in(name).unwrap(), FlightId::new(1, 0));
    let own_kg = problem("mars-pinpoint").unwrap().solve().unwrap().fuel_used_kg;
    let coasting = Lander { thrusts: [0.0, MARS.thrusts[1]], ..MARS };
    assert!((own_kg / coasting.flown("glide_slope_deg = 0").fuel_used_kg - 1.0).abs() < 0.005);
    for (name, cause) in [("mars-10km", "parachute"), ("moon-pinpoint", "radius")] {
        assert!(problem(name).unwrap_err().message.contains(cause));
    }
}
