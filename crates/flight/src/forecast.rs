//! A copy of a flight that is flown ahead, to see what will happen.

use std::sync::Arc;

use downrange_math::{Real, Vec3};

use crate::frames::{spin_velocity, to_planet_fixed};
use crate::{Command, Flight, Observation, Outcome, Rules, World};

/// The steepest that ground is taken to rise, as height over distance. A forecast may pass through
/// a spike that is sharper.
const STEEPEST: f64 = 2.0;
/// It goes on to the flight's time limit, but for no fewer and no more steps than these.
const HORIZON_STEPS: [f64; 2] = [2e6, 5e7];

/// It takes the flight's own steps, so without gusts it comes true to the bit. It differs in what
/// nobody can know, and in what costs time: it meets no new gusts, its sensors are exact, and it
/// looks for the ground only when it could have reached it.
#[derive(Clone, Debug)]
pub struct Forecast {
    flight: Flight,
    /// The flight's rules on a sphere.
    smooth: Arc<Rules>,
    steps_clear_of_ground: u64,
    /// By how much the ground was above that sphere when last looked for.
    relief_m: f64,
    has_gusts: bool,
}

impl Forecast {
    pub fn new(flight: &Flight) -> Self {
        let mut flight = flight.clone();
        flight.outcome.take_if(|end| end.is_in_orbit());
        let has_gusts = flight.rules.has_wind && flight.rules.nominal.wind.gust_m_s > 0.0;
        flight.lander.wind.forget_gusts();
        let (rules, flown) = (Arc::make_mut(&mut flight.rules), flight.lander.steps);
        (rules.has_sensor_errors, rules.has_sensor_noise) = (false, false);
        // A sky is known only up to the time limit.
        let least = if rules.sky.is_some() { 0.0 } else { flown + HORIZON_STEPS[0] };
        rules.max_steps = rules.max_steps.clamp(least, flown + HORIZON_STEPS[1]);
        let smooth = Arc::new(flight.rules.without_relief());
        Self { flight, smooth, steps_clear_of_ground: 0, relief_m: 0.0, has_gusts }
    }

    /// Flies one step, and returns whether it had to look for the ground, which is slow.
    pub fn step(&mut self, command: &Command) -> bool {
        let Flight { lander, queue, rules, outcome, .. } = &mut self.flight;
        if outcome.is_some() {
            return false;
        }
        if self.steps_clear_of_ground > 0 {
            self.steps_clear_of_ground -= 1;
            let stride = lander.step(command, queue, &self.smooth);
            lander.place.height_m -= self.relief_m;
            if lander.ended(&stride, rules) {
                *outcome = Some(lander.finish(&stride, rules));
            }
            return false;
        }
        let has_relief = rules.has_relief();
        self.flight.advance(command);
        if has_relief {
            let lander = &self.flight.lander;
            self.relief_m =
                lander.place.altitude_m - lander.world.ground_elevation_m - lander.place.height_m;
            self.steps_clear_of_ground = self.steps_until_near_ground();
        }
        has_relief
    }

    fn steps_until_near_ground(&self) -> u64 {
        let Flight { lander, rules, .. } = &self.flight;
        let (world, place) = (&lander.world, &lander.place);
        let under_slopes_m = (place.height_m - rules.nominal.touchdown.height_m) / (1.0 + STEEPEST);
        let reach_m = under_slopes_m.at_least(place.altitude_m - lander.highest_ground_m(rules));
        // Drag can add no more than the wind's speed. Gravity is greatest at the lowest ground.
        let wind_m_s = place.air_velocity_m_s - spin_velocity(world.spin_rad_s, lander.position_m);
        let speed_m_s = self.motion_m_s().length() + wind_m_s.length();
        let lowest_m = world.radius_m + world.ground_elevation_m + rules.relief_bounds_m()[0];
        let most_m_s2 = world.mu_m3_s2 / lowest_m.squared()
            + world.max_thrust_n / world.dry_mass_kg
            + 2.0 * lander.neighbours.tide_m_s2.length()
            + 2.0 * world.spin_rad_s * speed_m_s
            + world.spin_rad_s.squared() * lander.position_m.length();
        let final_m_s = (speed_m_s.squared() + 2.0 * most_m_s2 * reach_m.at_least(0.0)).sqrt();
        ((final_m_s - speed_m_s) / most_m_s2 / rules.step_s) as u64
    }

    /// The state, with the height above the ground as it last was seen.
    pub fn observe(&self) -> Observation<'_> {
        self.flight.observe()
    }

    /// The height above the ground that really is below.
    pub fn height_m(&self) -> f64 {
        let Flight { lander, rules, outcome, .. } = &self.flight;
        outcome.as_ref().map_or_else(|| lander.true_place(rules).height_m, |end| end.height_m)
    }

    pub fn time_s(&self) -> f64 {
        self.flight.time_s()
    }

    pub fn steps(&self) -> u64 {
        self.flight.steps()
    }

    pub fn position_m(&self) -> Vec3 {
        self.flight.lander.position_m
    }

    pub fn velocity_m_s(&self) -> Vec3 {
        self.flight.lander.velocity_m_s
    }

    /// An inertial vector in the frame of the planet, as that is turned now.
    pub fn to_site(&self, inertial: Vec3) -> Vec3 {
        to_planet_fixed(inertial, self.world().spin_rad_s * self.time_s())
    }

    /// The velocity over the ground, in inertial axes.
    pub fn motion_m_s(&self) -> Vec3 {
        self.velocity_m_s() - spin_velocity(self.world().spin_rad_s, self.position_m())
    }

    pub fn up(&self) -> Vec3 {
        self.flight.lander.place.up
    }

    pub fn fuel_kg(&self) -> f64 {
        self.flight.lander.fuel_kg
    }

    /// Since the start of the flight.
    pub fn fuel_used_kg(&self) -> f64 {
        self.world().start_fuel_kg - self.fuel_kg() + self.flight.lander.refilled_kg
    }

    /// Whether the flight itself meets gusts, which the forecast does not.
    pub fn has_gusts(&self) -> bool {
        self.has_gusts
    }

    pub fn world(&self) -> &World {
        self.flight.world()
    }

    pub fn rules(&self) -> &Rules {
        &self.flight.rules
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.flight.outcome()
    }

    /// Whether the engine will give no more thrust unless it is told to.
    pub fn is_coasting(&self) -> bool {
        self.flight.lander.is_coasting(&self.flight.queue, &self.flight.rules)
    }

    /// Whether it is on the ground, and has yet to lift off.
    pub fn is_standing(&self) -> bool {
        self.flight.lander.is_standing()
    }

    /// The altitude above which it can touch nothing.
    pub fn highest_ground_m(&self) -> f64 {
        self.flight.lander.highest_ground_m(&self.flight.rules)
    }
}
