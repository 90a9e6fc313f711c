//! One flight, a step at a time.

use std::sync::Arc;

use crate::frames::spin_velocity;
use crate::lander::Lander;
use crate::{
    Command, FlightId, Observation, Outcome, Pilot, PilotFault, Rules, Sample, Scenario,
    ThrottleQueue, Verdict, World,
};

/// A flight in progress. A clone is a snapshot: it goes on to the bit as the original would.
#[derive(Clone, Debug)]
pub struct Flight {
    rules: Arc<Rules>,
    lander: Lander,
    queue: ThrottleQueue,
    thrust_n: f64,
    outcome: Option<Outcome>,
}

impl Flight {
    /// The flight at its start, with the draws that `id` fixes.
    pub fn new(scenario: &Scenario, id: FlightId) -> Self {
        let rules = Rules::new(scenario);
        Self {
            lander: Lander::new(&scenario.draw(id), id, &rules),
            queue: ThrottleQueue::new(&rules, 0.0),
            rules: Arc::new(rules),
            thrust_n: 0.0,
            outcome: None,
        }
    }

    /// What a pilot sees now.
    pub fn observe(&self) -> Observation<'_> {
        self.lander.observe(&self.queue, &self.rules)
    }

    /// Flies one step under `command`, and returns the outcome once there is one. A flight that has
    /// ended stays as it is.
    pub fn step(&mut self, command: Command) -> Option<&Outcome> {
        match command.checked() {
            _ if self.outcome.is_some() => {}
            Err(PilotFault(fault)) => _ = self.end(Verdict::PilotFailed(fault)),
            Ok(command) => {
                let stride = self.lander.step(&command, &mut self.queue, &self.rules);
                self.thrust_n = stride.burnt_kg * self.lander.world.thrust_per_kg_n;
                if self.lander.ended(&stride, &self.rules) {
                    self.outcome = Some(self.lander.finish(&stride, &self.rules));
                }
            }
        }
        self.outcome.as_ref()
    }

    /// Flies one step under `pilot`, and returns the outcome once there is one.
    pub fn step_with(&mut self, pilot: &mut (impl Pilot + ?Sized)) -> Option<&Outcome> {
        if self.outcome.is_some() {
            return self.outcome.as_ref();
        }
        match pilot.command(&self.observe()) {
            Ok(command) => self.step(command),
            Err(PilotFault(fault)) => Some(self.end(Verdict::PilotFailed(fault))),
        }
    }

    /// Flies to the end under `pilot`.
    pub fn finish(&mut self, pilot: &mut (impl Pilot + ?Sized)) -> Outcome {
        loop {
            if let Some(outcome) = self.step_with(pilot) {
                return outcome.clone();
            }
        }
    }

    /// Ends the flight where it is, unless it has ended already.
    pub fn stop(&mut self) -> &Outcome {
        self.end(Verdict::Stopped)
    }

    /// How the flight ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// This flight's drawn planet and vehicle, which no pilot may see.
    #[doc(hidden)]
    pub fn world(&self) -> &World {
        &self.lander.world
    }

    /// The steps flown so far.
    pub fn steps(&self) -> u64 {
        self.lander.steps as u64
    }

    /// The true state now.
    pub fn sample(&self) -> Sample {
        let Lander { world, position_m, velocity_m_s, place, attitude, .. } = &self.lander;
        let (descent_rate_m_s, drift) = world.over_ground(*position_m, *velocity_m_s, place.up);
        let flown_s = self.lander.steps * self.rules.step_s;
        Sample {
            time_s: self.outcome.as_ref().map_or(flown_s, |outcome| outcome.time_s),
            height_m: self.outcome.as_ref().map_or(place.height_m, |outcome| outcome.height_m),
            altitude_m: place.altitude_m,
            descent_rate_m_s: descent_rate_m_s + 0.0,
            ground_speed_m_s: drift.length(),
            airspeed_m_s: self.lander.airspeed_m_s,
            fuel_kg: self.lander.fuel_kg,
            throttle: self.queue.ago(0),
            thrust_n: self.thrust_n,
            acceleration_m_s2: self.lander.sensed_m_s2.length(),
            parachute: self.lander.parachute_state(),
            parachute_safe: self.lander.parachute.safe,
            position_m: (*position_m).into(),
            velocity_m_s: (*velocity_m_s).into(),
            thrust_direction: attitude.axis.into(),
            angular_velocity_rad_s: attitude.axis.cross(attitude.turn_rad_s).into(),
            wind_m_s: (place.air_velocity_m_s - spin_velocity(world.spin_rad_s, *position_m))
                .into(),
        }
    }

    fn end(&mut self, verdict: Verdict) -> &Outcome {
        self.outcome.get_or_insert_with(|| self.lander.outcome(verdict, 1.0, &self.rules))
    }
}
