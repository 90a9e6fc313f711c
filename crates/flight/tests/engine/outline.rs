//! Flights on drawn worlds.

use downrange_flight::{
    Command, Flight, FlightId, Forecast, Job, Jobs, Observation, Outcome, Reflex, Scenario,
    Vectorised, Verdict, fly_batch,
};
use downrange_math::{InstructionSet, Real, Vec3, per_lane};

use crate::rig::*;

/// Flat on top, at y = 100, with a ledge from y = 120 to 130 that reaches over it from x = -30 to
/// 20, and a needle 0.1 m thick at x = 60.
const LEDGE: &str = "outline.points=[[100,-100,5], [100,100,5], [60.1,100,5], [60.05,150,5], \
    [60,100,5], [-30,100,5], [-30,120,5], [20,120,5], [20,130,5], [-40,130,5], [-40,100,5], \
    [-100,100,5], [-100,-100,5]]";

fn ledge(position_m: [f64; 2], velocity_m_s: [f64; 2], more: &str) -> Scenario {
    let ([x, y], [u, v]) = (position_m, velocity_m_s);
    let start = format!("start.position_m=[{x},{y},0]; start.velocity_m_s=[{u},{v},0]");
    scenario("moonlet", &format!("{LEDGE}; {FREE_SPACE}; {start}; run.time_limit_s=60; {more}"))
}

#[test]
fn one_can_fly_in_under_an_overhang_and_land_there() {
    let outcome = fly(&ledge([40.0, 115.0], [-2.0, -0.7], ""), 0.0);
    assert_eq!(outcome.verdict, Verdict::Landed, "{}", outcome.reason());
    assert_near(outcome.time_s, 20.0, 1e-4);
    assert_near(distance(outcome.site_m, [0.0, 101.0, 0.0]), 0.0, 1e-4);
}

#[test]
fn the_gentlest_touch_of_a_ceiling_a_wall_or_a_point_is_a_crash() {
    for (from, towards, site, slope_deg) in [
        ([0.0, 110.0], [0.0, 0.5], [0.0, 119.0], 180.0),
        ([-20.0, 110.0], [-0.5, 0.0], [-29.0, 110.0], 104.77),
        ([60.05, 155.0], [0.0, -0.5], [60.05, 151.0], 111.63),
    ] {
        let outcome = fly(&ledge(from, towards, ""), 0.0);
        assert_eq!(outcome.verdict, Verdict::Crashed);
        assert_near(distance(outcome.site_m, [site[0], site[1], 0.0]), 0.0, 1e-4);
        assert_near(outcome.slope_deg, slope_deg, 0.1);
        assert!(outcome.reason().starts_with("slope "), "{}", outcome.reason());
    }
}

#[test]
fn no_step_is_long_enough_to_pass_through_a_needle_or_the_whole_world() {
    for legs_m in [0.0, 1.0] {
        for speed_m_s in [30.0, 1e3, 1e6] {
            let legs = format!("touchdown.height_m={legs_m}; run.step_s=1");
            let at = |y_m| fly(&ledge([200.0, y_m], [-speed_m_s, 0.0], &legs), 0.0);
            assert_near(at(140.0).site_m[0], 60.06 + legs_m, 2e-3);
            assert_near(at(0.0).site_m[0], 100.0 + legs_m, 2e-3);
            assert_eq!(at(150.0 + legs_m + 0.01).verdict, Verdict::TimeLimit);
            assert_eq!(at(150.0 + legs_m - 1.0).verdict, Verdict::Crashed);
        }
    }
}

#[test]
fn a_turning_needle_sweeps_away_a_lander_that_is_at_rest() {
    let spin = "planet.spin=true; planet.day_s=36; run.step_s=2; touchdown.height_m=0";
    let outcome = fly(&ledge([0.0, 155.0], [0.0, 0.0], spin), 0.0);
    // At that radius the needle is 22.79 degrees behind, and it turns 10 degrees a second.
    assert_near(outcome.time_s, 2.279, 1e-3);
    assert_near(outcome.site_m[0], 60.04, 0.01);
}

#[test]
fn a_start_by_height_stands_on_any_slope_until_it_lifts_off() {
    for longitude_deg in (0..360).step_by(15) {
        let start =
            format!("start.longitude_deg={longitude_deg}; start.local_velocity_m_s=[0,0,0]");
        let standing =
            scenario("moonlet", &format!("{start}; start.height_m=1; run.time_limit_s=3"));
        assert!(fly(&standing, 0.0).reason().contains("still standing"), "{longitude_deg}");
        assert!(fly(&standing, 1.0).height_m > 10.0, "{longitude_deg}");
    }
}

#[test]
fn a_start_that_is_drawn_into_the_rock_is_lifted_out() {
    let scattered = "start.altitude_m=8; dispersions.start.longitude_deg={uniform=[-180,180]}";
    let scattered = scenario("moonlet", &format!("start.longitude_deg=170; {scattered}"));
    let start = |number| Flight::new(&scattered, FlightId::new(1, number)).sample();
    assert!((0..200).all(|number| start(number).height_m >= 1.0));
    assert!((10..100).contains(&(0..200).filter(|&number| start(number).altitude_m > 8.1).count()));
}

#[test]
fn moonlet_circles_in_a_minute_clear_of_every_seed_calm_or_rough() {
    for seed in 0..12 {
        let calm = scenario("moonlet", &format!("outline.seed={seed}; run.time_limit_s=59.6"));
        for world in [calm.clone().rough().unwrap(), calm] {
            let path = samples(&world, 0.0);
            assert!(
                path.iter().all(|at| at.height_m > 19.0 && (at.altitude_m - 50.0).abs() < 0.01)
            );
            assert_near(distance(path[0].position_m, path.last().unwrap().position_m), 0.0, 0.2);
        }
    }
}

fn thrown(more: &str) -> Scenario {
    let throws = "dispersions.start.longitude_deg={uniform=[-180,180]}; \
        dispersions.start.local_velocity_m_s[0]={uniform=[-8,8]}; run.time_limit_s=90";
    scenario("moonlet", &format!("{throws}; {more}"))
}

#[test]
fn a_forecast_comes_true_to_the_bit() {
    let thrown = thrown("planet.spin=true; planet.day_s=200");
    for number in 0..60 {
        let mut flight = Flight::new(&thrown, FlightId::new(3, number));
        let mut forecast = Forecast::new(&flight);
        let coast = Command::new(0.0, Vec3::new(0.0, 1.0, 0.0), false);
        while flight.step(coast).is_none() {}
        while forecast.outcome().is_none() {
            forecast.step(&coast);
        }
        let end = |end: &Outcome| (end.verdict.clone(), end.time_s, end.site_m, end.digest);
        assert_eq!(forecast.outcome().map(end), flight.outcome().map(end));
    }
}

/// Pushes harder the nearer the ground is, so that every height reaches the digest.
#[derive(Clone, Copy)]
struct Shy<R: Real = f64> {
    reach_m: R,
}

per_lane!(Shy { reach_m });

impl Vectorised for Shy {
    type Wide<R: Real> = Shy<R>;
}

impl<R: Real> Reflex<R> for Shy<R> {
    #[inline(always)]
    fn react(&mut self, seen: &Observation<R>) -> Command<R> {
        Command::new(self.reach_m / (seen.height_m + 5.0), seen.up, seen.parachute_open)
    }
}

struct Trial(std::ops::Range<usize>, Vec<(usize, Outcome)>);

impl Jobs for Trial {
    fn next(&mut self) -> Option<Job> {
        self.0.next().map(|tag| Job { tag, flight: FlightId::new(4, tag as u64), pilot: 0 })
    }

    fn finish(&mut self, tag: usize, outcome: Outcome) {
        self.1.push((tag, outcome));
    }

    fn cancelled(&self) -> bool {
        false
    }
}

#[test]
fn lanes_and_single_flights_agree_to_the_bit() {
    let mut pilot = Shy { reach_m: 1.0 };
    for more in ["", "planet.spin=true; planet.day_s=150; run.step_s=1; attitude.model=ideal"] {
        let (thrown, mut trial) = (thrown(more), Trial(0..100, Vec::new()));
        fly_batch(&thrown, &[pilot], InstructionSet::fastest(), &mut trial);
        assert!(trial.1.iter().filter(|(_, outcome)| outcome.touched_down()).count() > 20);
        for (tag, in_lane) in trial.1 {
            let mut flight = Flight::new(&thrown, FlightId::new(4, tag as u64));
            while flight.step(pilot.react(&flight.observe())).is_none() {}
            assert_eq!(flight.outcome(), Some(&in_lane));
        }
    }
}
