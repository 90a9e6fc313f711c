//! The aids as the page gets them: a little work at a time, while the flight goes on.

use downrange_guidance::aids::{Lookout, NoBurn, Wanted, predict};
use downrange_lab::{Cockpit, Command, Flight, Hold, Input, PilotDesign, Scenario, Vec3};
use downrange_math::Stream;

use crate::rig::*;

const ALL: Wanted = Wanted {
    coast: true,
    hardest_braking: true,
    nearest_landing: true,
    last_burn: true,
    throttle: 0.9,
};
const STEPS: i64 = 8000;

struct Player {
    flight: Flight,
    cockpit: Cockpit,
    lookout: Lookout,
}

impl Player {
    fn new(scenario: &Scenario) -> Self {
        let mut cockpit = Cockpit::new(scenario, PilotDesign::default());
        cockpit.input(Input::Hold(Hold::Retrograde));
        Self { flight: Flight::new(scenario, ID), cockpit, lookout: Lookout::new(scenario) }
    }

    fn fly(&mut self, percent: u8, steps: usize) {
        self.cockpit.input(Input::Throttle(percent));
        (0..steps).for_each(|_| _ = self.flight.step_with(&mut self.cockpit));
    }

    /// How many looks it takes until nothing is pending.
    fn settle(&mut self, wanted: Wanted, steps: i64) -> usize {
        (1..10_000).find(|_| !self.lookout.look(&self.flight, wanted, steps).pending).unwrap()
    }
}

#[test]
fn work_in_small_pieces_gives_the_same_answers_as_all_at_once() {
    for name in ["mars-canyon", "moon-10km", "mars-200km"] {
        let scenario = scenario(name, "");
        let mut player = Player::new(&scenario);
        let whole = predict(&scenario, &player.flight, ALL.throttle);
        assert!(player.settle(ALL, 100) > 30, "{name}");
        let seen = player.lookout.look(&player.flight, ALL, 0);
        assert_eq!(seen.coast, Some((whole.coast, whole.impact)));
        assert_eq!(seen.last_burn, Some(whole.last_burn));
        assert_eq!(seen.hardest_braking, Some(&whole.hardest_braking));
        assert_eq!(
            seen.nearest_landing.unwrap().as_ref().unwrap().end,
            whole.nearest_landing.unwrap().end
        );
    }
}

#[test]
fn a_long_coast_shows_its_conic_until_it_is_known_and_outlasts_the_flight_along_it() {
    let mut player = Player::new(&scenario("mars-aerobrake", ""));
    let impact = |player: &mut Player| {
        player.fly(0, 5);
        let (path, impact) = player.lookout.look(&player.flight, ALL, STEPS).coast.unwrap();
        assert!(path.points().len() > 50);
        impact
    };
    let looks = (1..1000).find(|_| impact(&mut player).is_some()).unwrap();
    assert!(looks > 40 && (impact(&mut player).unwrap().time_s - 42_630.0).abs() < 1.0);

    // A burn makes it untrue, and it must not linger.
    player.fly(100, 50);
    player.fly(0, 1);
    let looks = (1..1000).find(|_| impact(&mut player).is_none_or(|at| at.time_s < 40_000.0));
    assert!(looks.unwrap() <= 41);
}

#[test]
fn the_cue_moves_with_the_throttle_passes_and_comes_back_after_a_rewind() {
    let mut player = Player::new(&scenario("moon-10km", ""));
    let cue_s = |player: &mut Player, throttle| {
        player.settle(Wanted { throttle, ..ALL }, STEPS);
        let seen = player.lookout.look(&player.flight, Wanted { throttle, ..ALL }, 0);
        seen.last_burn.unwrap().map(|burn| burn.start.time_s)
    };
    let [full_s, half_s] = [1.0, 0.5].map(|throttle| cue_s(&mut player, throttle).unwrap());
    assert!(half_s < full_s - 10.0);
    let start = player.flight.clone();
    player.fly(0, (half_s * 10.0) as usize + 3);
    assert_eq!(
        [0.5, 1.0].map(|throttle| cue_s(&mut player, throttle)),
        [Err(NoBurn::TooLate), Ok(full_s)]
    );
    player.flight = start;
    assert_eq!(cue_s(&mut player, 0.5), Ok(half_s));
}

#[test]
fn during_a_de_orbit_burn_the_impact_shows_within_a_few_frames() {
    let scenario = scenario("moonlet", "");
    let mut player = Player::new(&scenario);
    player.fly(0, 50);
    player.settle(ALL, STEPS);
    let mut frames_behind = 0;
    for _ in 0..40 {
        player.fly(75, 1);
        let shown = player.lookout.look(&player.flight, ALL, STEPS).coast.unwrap().1;
        let mut coast = player.flight.clone();
        let comes_down =
            (0..3000).any(|_| coast.step(Command::new(0.0, coast.observe().up, false)).is_some());
        frames_behind += usize::from(comes_down && shown.is_none());
    }
    assert!(frames_behind <= 10, "{frames_behind}");
    assert!(player.lookout.look(&player.flight, ALL, STEPS).coast.unwrap().1.is_some());
}

#[test]
fn an_aid_that_is_switched_off_is_not_given() {
    let mut player = Player::new(&scenario("moon-10km", ""));
    player.settle(ALL, STEPS);
    let only_cue = Wanted { coast: false, hardest_braking: false, nearest_landing: false, ..ALL };
    let seen = player.lookout.look(&player.flight, only_cue, STEPS);
    assert!(
        seen.coast.is_none() && seen.hardest_braking.is_none() && seen.nearest_landing.is_none()
    );
    assert!(seen.last_burn.is_some_and(|burn| burn.is_ok()) && !seen.pending);
}

#[test]
fn over_drawn_worlds_the_impact_comes_true_and_the_nearest_landing_lands() {
    let (mut landings, mut faults) = (0, Vec::new());
    for number in 0..200 {
        let mut stream = Stream::new(2, number, "moonlets");
        let changes = format!(
            "outline.seed={}; start.longitude_deg={}; start.local_velocity_m_s=[{}, 0, {}]; planet.day_s=300; planet.spin={}",
            number % 20,
            stream.between(-180.0, 180.0),
            stream.between(-11.0, 9.0),
            stream.between(-6.0, 4.0),
            number % 3 == 0,
        );
        let scenario = scenario("moonlet", &changes);
        let mut player = Player::new(&scenario);
        let prediction = predict(&scenario, &player.flight, 1.0);
        let apart_m = |a: [f64; 3], b: [f64; 3]| (Vec3::from(a) - Vec3::from(b)).length();
        if let Ok(mut landing) = prediction.nearest_landing {
            landings += 1;
            let outcome = player.flight.clone().finish(&mut landing.pilot);
            let holds = outcome.landed() && apart_m(outcome.site_m, landing.end.site_m) < 1.0;
            faults.extend((!holds).then(|| format!("{changes}: {}", outcome.reason())));
        }
        let coasted = player.flight.finish(&mut player.cockpit);
        let holds = prediction.impact.is_some_and(|at| apart_m(at.site_m, coasted.site_m) < 1e-6);
        faults.extend((!holds).then(|| format!("{changes}: {:?}", prediction.impact)));
    }
    assert!(faults.is_empty() && landings > 150, "{landings} landings: {faults:#?}");
}
