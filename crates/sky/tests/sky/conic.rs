//! Conics against closed forms, and against a Runge-Kutta integration that shares no code with them.

use std::collections::BTreeMap;

use downrange_math::{Real, Stream, Vec3, acos, pow};
use downrange_sky::{Apsides, Conic, ConicKind};

const MU: f64 = 4.9028e12;
const GROUND_M: f64 = 1_737_400.0;

#[derive(Clone, Copy, Debug)]
struct State {
    time_s: f64,
    position: Vec3,
    velocity: Vec3,
}

fn runge_kutta(from: State, dt: f64) -> State {
    let pull = |at: Vec3| at * (-MU / (at.length_squared() * at.length()));
    let State { time_s, position: p, velocity: v1 } = from;
    let a1 = pull(p);
    let (v2, a2) = (v1 + a1 * (dt / 2.0), pull(p + v1 * (dt / 2.0)));
    let (v3, a3) = (v1 + a2 * (dt / 2.0), pull(p + v2 * (dt / 2.0)));
    let (v4, a4) = (v1 + a3 * dt, pull(p + v3 * dt));
    State {
        time_s: time_s + dt,
        position: p + (v1 + (v2 + v3) * 2.0 + v4) * (dt / 6.0),
        velocity: v1 + (a1 + (a2 + a3) * 2.0 + a4) * (dt / 6.0),
    }
}

/// The least share of a step after which `happened` holds, given that it does after the whole.
fn first_moment(from: State, dt: f64, happened: impl Fn(State) -> bool) -> State {
    let (mut before, mut after) = (0.0, dt);
    for _ in 0..60 {
        let middle = 0.5 * (before + after);
        *(if happened(runge_kutta(from, middle)) { &mut after } else { &mut before }) = middle;
    }
    runge_kutta(from, after)
}

/// Follows the path to the ground, past its periapsis, or out to 300 radii.
fn integrated_impact(position: Vec3, velocity: Vec3) -> Option<State> {
    let is_rising = |state: State| state.position.dot(state.velocity) > 0.0;
    let mut now = State { time_s: 0.0, position, velocity };
    while now.position.length() < 300.0 * GROUND_M {
        let radius_m = now.position.length();
        let dt = 0.002 * radius_m / (now.velocity.length_squared() + MU / radius_m).sqrt();
        let mut next = runge_kutta(now, dt);
        let turned = is_rising(next) && now.position.dot(now.velocity) < 0.0;
        if turned {
            next = first_moment(now, dt, is_rising);
        }
        let is_down = |state: State| state.position.length() < GROUND_M && !is_rising(state);
        if next.position.length() < GROUND_M {
            return Some(first_moment(now, next.time_s - now.time_s, is_down));
        } else if turned {
            return None;
        }
        now = next;
    }
    None
}

/// Bound paths stay within 100 radii, unless they are all but parabolas.
fn seeded_state(number: u64) -> (Vec3, Vec3) {
    let mut stream = Stream::new(4, number, "conics");
    let mut direction = || Vec3::new(stream.normal(), stream.normal(), stream.normal()).unit();
    let (up, any) = (direction(), direction());
    let side = any.across(up).unit();
    let mut decades = |low: f64, high: f64| pow(10.0, stream.between(low, high));
    let (height_m, tiny) = (decades(-2.0, 6.8), decades(-16.0, -6.0));
    let sign = if stream.uniform() < 0.5 { -1.0 } else { 1.0 };
    let vertical = if stream.uniform() < 0.5 { -up } else { up };
    let (slow, fast) = (stream.between(0.0, 0.97), stream.between(1.01, 4.0));
    let (height_m, heading, share_of_escape) = match number % 10 {
        0 | 1 => (height_m, any, slow),
        2 => (height_m, any, fast),
        3 => (height_m, any, 1.0),
        4 => (height_m, any, 1.0 + sign * tiny),
        5 => (height_m, vertical, [0.0, slow, 1.0, fast][number as usize / 10 % 4]),
        6 => (height_m, vertical + side * tiny, slow),
        7 => (height_m, -up + side * tiny, 1.0 + sign * tiny),
        // A hop from the ground, and the last moments of a landing.
        8 => (1e-6, (up + side * (3.0 * slow)).unit(), 1e-3 * fast),
        _ => (height_m.at_most(5.0), any, 1e-3 * slow),
    };
    let radius_m = GROUND_M + height_m;
    (up * radius_m, heading * (share_of_escape * (2.0 * MU / radius_m).sqrt()))
}

#[test]
fn impacts_of_ten_thousand_conics_of_every_kind_agree_with_an_integration() {
    let mut impacts = BTreeMap::new();
    for number in 0..10_000 {
        let (position, velocity) = seeded_state(number);
        let conic = Conic::new(MU, position, velocity);
        let figures = [conic.eccentricity(), conic.periapsis_m(), conic.energy_j_kg()];
        let mut figures = figures.into_iter().chain(conic.apoapsis_m()).chain(conic.period_s());
        assert!(figures.all(f64::is_finite), "{number}: {conic:?}");

        let exact = conic.descent_to(GROUND_M).map(|anomaly| conic.at(anomaly));
        let Some(fine) = integrated_impact(position, velocity) else {
            let far_out = conic.apoapsis_m().is_some_and(|far_m| far_m > 300.0 * GROUND_M);
            assert!(exact.is_none_or(|late| far_out && late.after_s > 1e6), "{number}: {exact:?}");
            continue;
        };
        let exact = exact.unwrap_or_else(|| panic!("{number}: missed {fine:?}"));
        let errors = [
            (exact.after_s - fine.time_s).abs() / (1e-6 + 1e-9 * fine.time_s),
            (exact.position_m - fine.position).length() / 1e-2,
            (exact.velocity_m_s - fine.velocity).length() / 1e-5,
        ];
        assert!(errors.iter().all(|&error| error < 1.0), "{number}: {errors:?} {fine:?}");
        *impacts.entry(conic.kind().name()).or_insert(0) += 1;
    }
    assert!(impacts.len() == 4 && impacts.values().all(|&count| count > 400), "{impacts:?}");
}

#[test]
fn a_drop_from_rest_takes_the_time_of_the_closed_form() {
    for from_m in [GROUND_M + 100.0, 1.5 * GROUND_M, 60.0 * GROUND_M] {
        let conic = Conic::new(MU, Vec3::new(0.0, -from_m, 0.0), Vec3::ZERO);
        let x = GROUND_M / from_m;
        let expected_s =
            (pow(from_m, 3.0) / (2.0 * MU)).sqrt() * ((x * (1.0 - x)).sqrt() + acos(x.sqrt()));
        let impact = conic.at(conic.descent_to(GROUND_M).unwrap());
        assert!((impact.after_s / expected_s - 1.0).abs() < 1e-10);
        assert_eq!((conic.kind(), conic.eccentricity()), (ConicKind::Radial, 1.0));
        assert!((conic.apoapsis_m().unwrap() - from_m).abs() < 1e-6);
    }
}

#[test]
fn a_transfer_orbit_has_the_textbook_apsides_and_period() {
    let (low_m, high_m) = (1.1 * GROUND_M, 3.0 * GROUND_M);
    let speed_m_s = (MU * (2.0 / low_m - 2.0 / (low_m + high_m))).sqrt();
    let (position, velocity) = (Vec3::new(low_m, 0.0, 0.0), Vec3::new(0.0, 0.0, speed_m_s));
    let (conic, apsides) =
        (Conic::new(MU, position, velocity), Apsides::new(MU, position, velocity));
    let period_s = std::f64::consts::TAU * (pow(0.5 * (low_m + high_m), 3.0) / MU).sqrt();
    let top = conic.at(conic.next_apoapsis().unwrap());
    for (found, expected) in [
        (conic.periapsis_m(), low_m),
        (apsides.periapsis_m, low_m),
        (conic.apoapsis_m().unwrap(), high_m),
        (apsides.apoapsis_m, high_m),
        (conic.period_s().unwrap(), period_s),
        (conic.at(conic.revolution().unwrap()).after_s, period_s),
        (top.after_s, period_s / 2.0),
        (-top.position_m.x, high_m),
    ] {
        assert!((found / expected - 1.0).abs() < 1e-12, "{found} is not {expected}");
    }
    assert_eq!(conic.descent_to(GROUND_M), None);
}

#[test]
fn on_the_ground_only_what_rises_has_a_flight_ahead() {
    let from_ground = |velocity: [f64; 3]| {
        let conic = Conic::new(MU, Vec3::new(GROUND_M, 0.0, 0.0), velocity.into());
        conic.descent_to(GROUND_M).map(|anomaly| conic.at(anomaly).after_s)
    };
    for sinking in [[0.0; 3], [-0.0, 5.0, 0.0], [-1.0, 0.0, 0.0], [-1e-9, 2000.0, 0.0]] {
        assert_eq!(from_ground(sinking), Some(0.0), "{sinking:?}");
    }
    let hop_s = 2.0 * 0.1 / (MU / GROUND_M.squared());
    assert!((from_ground([0.1, 0.0, 0.0]).unwrap() / hop_s - 1.0).abs() < 1e-6);
    assert_eq!(from_ground([3000.0, 0.0, 0.0]), None);
}

#[test]
fn an_open_path_is_followed_out_to_any_radius() {
    for velocity in [[-2000.0, 3000.0, 0.0], [5000.0, 0.0, 0.0]] {
        let conic = Conic::new(MU, Vec3::new(2.0 * GROUND_M, 0.0, 0.0), velocity.into());
        let far = conic.at(conic.departure_through(50.0 * GROUND_M));
        assert!((far.position_m.length() / GROUND_M - 50.0).abs() < 1e-9 && far.after_s > 0.0);
    }
}
