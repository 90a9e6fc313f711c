//! A flight as its pilot takes it to be.

use std::sync::Arc;

use downrange_math::{Real, Vec3};

use crate::neighbours::Neighbours;
use crate::{Flight, FlightId, Forecast, Observation, Rules, Scenario};

/// The nominal lander in still air, kept where the readings put it. It holds nothing that a pilot
/// may not know, so a pilot may forecast from it.
#[derive(Clone, Debug)]
pub struct Belief(Flight);

impl Belief {
    pub fn new(scenario: &Scenario) -> Self {
        let mut rules = Rules::new(scenario);
        (rules.has_wind, rules.has_sensor_errors, rules.has_sensor_noise) = (false, false, false);
        let delay_steps = rules.nominal_world.delay_steps;
        rules.delay_taps = [delay_steps.floor() as usize, delay_steps.ceil() as usize];
        Self(Flight::with_setup(scenario.nominal(), FlightId::new(0, 0), rules))
    }

    /// Takes the readings of a step. It must be given those of every step.
    pub fn follow(&mut self, seen: &Observation) {
        let Flight { lander, queue, rules, .. } = &mut self.0;
        let arriving = queue.pass(seen.queued.ago(0), &lander.world, rules);
        lander.world.follow_lag(&mut lander.engine_level, arriving);
        let turn = (seen.thrust_direction - lander.attitude.axis).across(seen.thrust_direction);
        lander.attitude.turn_rad_s =
            if rules.rigid { turn * rules.step_s.inverse() } else { Vec3::ZERO };
        lander.attitude.axis = seen.thrust_direction;
        lander.steps = (seen.time_s / rules.step_s).round();
        (lander.position_m, lander.velocity_m_s) = (seen.position_m, seen.velocity_m_s);
        (lander.fuel_kg, lander.sensed_m_s2) = (seen.fuel_kg, seen.acceleration_m_s2);
        let (place, parachute) = (&mut lander.place, &mut lander.parachute);
        (place.up, place.altitude_m, place.height_m) = (seen.up, seen.altitude_m, seen.height_m);
        (parachute.stowed, parachute.open) = (seen.parachute_stowed, seen.parachute_open);
        parachute.safe = seen.parachute_safe;
    }

    /// The last readings.
    pub fn seen(&self) -> Observation<'_> {
        self.0.observe()
    }

    /// With the ground at the height that was read.
    pub fn forecast(&self) -> Forecast {
        let mut flight = self.0.clone();
        let (lander, rules) = (&mut flight.lander, Arc::as_ref(&flight.rules));
        // The height over an outline is not measured straight down.
        if rules.outline.is_none() {
            lander.world.ground_elevation_m +=
                lander.true_place(rules).height_m - lander.place.height_m;
        }
        lander.place = lander.true_place(rules);
        lander.feel_air();
        if let Some(sky) = &rules.sky {
            lander.neighbours.tide_m_s2 =
                Neighbours::after(sky, [lander.position_m; 2], lander.steps, rules.step_s)
                    .tide_m_s2;
        }
        Forecast::new(&flight)
    }
}
