//! One flight, a step at a time.

use std::sync::Arc;

use crate::aim::miss_m;
use crate::frames::spin_velocity;
use crate::lander::Lander;
use crate::{
    Aim, Command, FlightId, Observation, Outcome, Pilot, PilotFault, Rules, Sample, Scenario,
    Setup, ThrottleQueue, Verdict, World,
};

/// A flight in progress. A clone is a snapshot: it goes on to the bit as the original would.
#[derive(Clone, Debug)]
pub struct Flight {
    pub(crate) rules: Arc<Rules>,
    pub(crate) lander: Lander,
    pub(crate) queue: ThrottleQueue,
    thrust_n: f64,
    /// That of the last pilot.
    aim: Option<Aim>,
    pub(crate) outcome: Option<Outcome>,
}

impl Flight {
    /// The flight at its start, with the draws that `id` fixes.
    pub fn new(scenario: &Scenario, id: FlightId) -> Self {
        Self::with_setup(&scenario.draw(id), id, Rules::new(scenario))
    }

    pub(crate) fn with_setup(setup: &Setup, id: FlightId, rules: Rules) -> Self {
        let (lander, queue) = (Lander::new(setup, id, &rules), ThrottleQueue::new(&rules, 0.0));
        Self::of_parts(Arc::new(rules), lander, queue)
    }

    pub(crate) fn of_parts(rules: Arc<Rules>, lander: Lander, queue: ThrottleQueue) -> Self {
        Self { rules, lander, queue, thrust_n: 0.0, aim: None, outcome: None }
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
            Ok(command) => self.advance(&command),
        }
        self.outcome.as_ref()
    }

    pub(crate) fn advance(&mut self, command: &Command) {
        let Self { lander, queue, rules, .. } = self;
        let stride = lander.step(command, queue, rules);
        self.thrust_n = stride.burnt_kg * lander.world.thrust_per_kg_n;
        if lander.ended(&stride, rules) && !lander.keeps_standing(&stride, rules) {
            let outcome = lander.finish(&stride, rules);
            self.conclude(outcome);
        } else if let Some(Aim::Orbit { periapsis_altitude_m }) = self.aim
            && let Some(verdict) = lander.orbit_reached(periapsis_altitude_m, queue, rules)
        {
            self.end(verdict);
        }
    }

    /// Flies one step under `pilot`, and returns the outcome once there is one.
    pub fn step_with(&mut self, pilot: &mut (impl Pilot + ?Sized)) -> Option<&Outcome> {
        if self.outcome.is_some() {
            return self.outcome.as_ref();
        }
        let command = pilot.command(&self.observe());
        self.aim = pilot.aim();
        match command {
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

    /// The fuel burnt so far.
    pub fn fuel_used_kg(&self) -> f64 {
        self.lander.fuel_used_kg()
    }

    /// The time flown so far.
    pub fn time_s(&self) -> f64 {
        self.outcome.as_ref().map_or(self.lander.steps * self.rules.step_s, |end| end.time_s)
    }

    /// The true state now.
    pub fn sample(&self) -> Sample {
        let Lander { world, position_m, velocity_m_s, place, attitude, .. } = &self.lander;
        let (descent_rate_m_s, drift) = world.over_ground(*position_m, *velocity_m_s, place.up);
        Sample {
            time_s: self.time_s(),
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
        let outcome = self.outcome.take();
        self.conclude(outcome.unwrap_or_else(|| self.lander.outcome(verdict, 1.0, &self.rules)))
    }

    fn conclude(&mut self, mut outcome: Outcome) -> &Outcome {
        match self.aim {
            Some(Aim::Site(target)) => outcome.miss_m = Some(miss_m(outcome.site_m.into(), target)),
            Some(Aim::Orbit { .. }) => outcome.miss_m = None,
            None => {}
        }
        self.outcome.insert(outcome)
    }
}
