//! Landing a scenario's lander, anywhere or on its target.

mod controls;
mod drawing;
mod lanes;
mod readings;

use std::sync::Arc;

use downrange_flight::Rules;
use downrange_flight::frames::to_planet_fixed;
use downrange_lab::{
    AnyPilot, Autopilot, Command, Controls, Flight, FlightId, InstructionSet, Observation, Outcome,
    Pilot, PilotDesign, PilotFault, Recording, Scenario, Status, Taping, Tracer, Vec3, Verdict,
    optimum_fuel_kg,
};
use downrange_math::Real;
use serde_json::{Value, json};

use self::controls::Levers;
use self::readings::{MOST_FEATURES, Sight};
use crate::fleet::Crew;
use crate::score::{LANDING, WHOLE_TANK, WORST_SEVERITY, arrival_cost, overspeed_squared};
use crate::task::{Ending, Play};
use crate::{Manner, Picture, Record, Refusal, Task, Terms};

/// A miss of this much costs 15 points.
const NEAR_M: f64 = 10.0;

pub struct Descent {
    scenario: Scenario,
    rules: Arc<Rules>,
    terms: Terms,
    /// Planet-fixed, if a miss is charged for.
    target: Option<Vec3>,
    pilot: PilotDesign,
    points_per_kg: f64,
    /// What shaping expects the engine to manage.
    braking_m_s2: f64,
    instructions: InstructionSet,
}

impl Descent {
    /// `pilot` gives the advice. With `pinpoint`, the scenario must have a target.
    pub fn new(
        scenario: Scenario,
        pinpoint: bool,
        pilot: &AnyPilot,
        manner: Manner,
    ) -> Result<Self, Refusal> {
        let AnyPilot::BuiltIn(pilot) = pilot.clone() else {
            return Err(Refusal::Input("pilot must be of a built-in kind, not a script".into()));
        };
        let target = scenario.target().filter(|_| pinpoint);
        if pinpoint && target.is_none() {
            return Err(Refusal::Input(format!(
                "\"{}\" has no target: set target.latitude_deg and target.longitude_deg",
                scenario.name()
            )));
        }
        let (setup, vehicle) = (scenario.nominal(), scenario.nominal().vehicle);
        // A tank of nothing still needs a scale.
        let tank_kg = vehicle.fuel_kg.at_least(1e-9);
        let features = readings::features(tank_kg, pinpoint, vehicle.has_parachute);
        let actions = controls::actions(vehicle.has_parachute);
        let gravity_m_s2 = setup.surface_gravity_m_s2();
        let thrust_m_s2 =
            vehicle.max_thrust_n * vehicle.max_throttle / (vehicle.dry_mass_kg + vehicle.fuel_kg);
        Ok(Self {
            rules: Arc::new(Rules::new(&scenario)),
            terms: Terms::new(features, actions, manner, setup.step_s),
            target,
            pilot,
            points_per_kg: WHOLE_TANK / tank_kg,
            braking_m_s2: (0.5 * (thrust_m_s2 - gravity_m_s2)).at_least(0.1 * gravity_m_s2),
            instructions: InstructionSet::fastest(),
            scenario,
        })
    }

    /// For a fleet's lanes. All give the same bits.
    #[must_use]
    pub fn on(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// The score of a flight that is still in the air.
    #[inline(always)]
    fn running_score<R: Real>(&self, sight: &Sight<R>, fuel_used_kg: R) -> R {
        let score = fuel_used_kg.lift(0.0) - fuel_used_kg * self.points_per_kg;
        if self.terms.manner.shaping { score - self.foreseen_cost(sight) } else { score }
    }

    /// The height counts as a miss. If it did not, a learner that discounts would put off its
    /// crash by hovering until the tank was dry, where every policy scores the same.
    #[inline(always)]
    fn foreseen_cost<R: Real>(&self, sight: &Sight<R>) -> R {
        let (seen, limits) = (&sight.seen, &self.rules.nominal.touchdown);
        let (braking, room_m) = (self.braking_m_s2, seen.height_m - limits.height_m);
        let falling = seen.descent_rate_m_s.at_least(0.0).squared();
        let falling = overspeed_squared(falling, limits.max_descent_rate_m_s, braking, room_m);
        let drifting = seen.drift_m_s.length_squared();
        let drifting = overspeed_squared(drifting, limits.max_ground_speed_m_s, braking, room_m);
        let way_m = match sight.to_target_m {
            Some(aside_m) => (aside_m.length_squared() + room_m.squared()).sqrt(),
            None => room_m,
        };
        arrival_cost(falling.larger(drifting), way_m, NEAR_M)
    }

    fn final_score(&self, outcome: &Outcome) -> f64 {
        let severity = if outcome.touched_down() { outcome.severity() } else { WORST_SEVERITY };
        let miss_m = self.target.and(outcome.miss_m).unwrap_or(0.0);
        let (prize, severity) = if outcome.landed() { (LANDING, 1.0) } else { (0.0, severity) };
        let fuel = outcome.fuel_used_kg * self.points_per_kg;
        prize - arrival_cost(severity.squared(), miss_m, NEAR_M) - fuel
    }
}

impl Task for Descent {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn start(self: Arc<Self>, id: FlightId) -> Box<dyn Play> {
        let flight = Flight::new(&self.scenario, id);
        Box::new(Sortie::new(self, id, flight))
    }

    fn crew(self: Arc<Self>, count: usize) -> Box<dyn Crew> {
        lanes::crew(self, count)
    }
}

/// One flight of a [`Descent`].
#[derive(Clone)]
struct Sortie {
    task: Arc<Descent>,
    id: FlightId,
    flight: Flight,
    /// Made when it is first asked.
    pilot: Option<Box<Autopilot>>,
    /// Planet-fixed, for the picture.
    trail_m: Vec<Vec3>,
}

/// Steps between two points of the trail.
const TRAIL_STEPS: u64 = 5;

impl Sortie {
    fn new(task: Arc<Descent>, id: FlightId, flight: Flight) -> Self {
        Self { task, id, flight, pilot: None, trail_m: Vec::new() }
    }

    fn sight(&self) -> Sight<'_, f64> {
        Sight::new(self.flight.observe(), self.task.target)
    }

    fn planet_fixed(&self, inertial: [f64; 3]) -> Vec3 {
        to_planet_fixed(inertial.into(), self.flight.world().spin_rad_s * self.flight.time_s())
    }
}

impl Play for Sortie {
    fn observe(&self, observation: &mut [f32]) {
        let mut readings = [0.0; MOST_FEATURES];
        self.sight().read(&mut readings);
        self.task.terms.show(&readings, observation);
    }

    fn act(&mut self, action: &[f32]) {
        if self.flight.steps().is_multiple_of(TRAIL_STEPS) {
            self.trail_m.push(self.planet_fixed(self.flight.sample().position_m));
        }
        self.flight.step(Levers::of(action).command(self.flight.observe().up));
    }

    fn ending(&self) -> Option<Ending> {
        self.flight.outcome().map(|outcome| match outcome.verdict {
            Verdict::Landed => Ending::Success,
            Verdict::TimeLimit => Ending::OutOfTime,
            _ => Ending::Failure,
        })
    }

    fn score(&self) -> f64 {
        let (task, fuel_used_kg) = (&self.task, self.flight.fuel_used_kg());
        match self.flight.outcome() {
            None => task.running_score(&self.sight(), fuel_used_kg),
            Some(outcome) if outcome.verdict == Verdict::TimeLimit => {
                0.0 - fuel_used_kg * task.points_per_kg - task.foreseen_cost(&self.sight())
            }
            Some(outcome) => task.final_score(outcome),
        }
    }

    fn report(&self) -> Value {
        self.flight.outcome().map_or_else(|| json!({}), |outcome| json!(outcome))
    }

    fn advise(&mut self) -> Result<Vec<f32>, Refusal> {
        let Descent { pilot: design, scenario, terms, .. } = &*self.task;
        let pilot = self.pilot.get_or_insert_with(|| Box::new(Autopilot::new(design, scenario)));
        let seen = self.flight.observe();
        let command = pilot.command(&seen).and_then(Command::checked);
        let command = command.map_err(|PilotFault(fault)| Refusal::Input(fault))?;
        Ok(controls::action_for(&command, seen.up)[..terms.actions.size()].to_vec())
    }

    fn optimum(&self) -> Option<f64> {
        // The planner aims at any target, which this task may be free to ignore.
        if self.task.scenario.target() != self.task.target {
            return None;
        }
        let fuel_kg = optimum_fuel_kg(&self.task.scenario, self.id)?;
        Some(LANDING - fuel_kg * self.task.points_per_kg)
    }

    fn draw(&self, score: f64) -> Picture {
        drawing::draw(self, score)
    }

    fn record(&self, actions: &mut dyn Iterator<Item = &[f32]>) -> Record {
        let scenario = &self.task.scenario;
        let mut flight = Flight::new(scenario, self.id);
        let (mut tracer, mut pilot) = (Tracer::new(&flight), Taping::new(Learner(actions)));
        for _ in 0..self.flight.steps() {
            tracer.step(&mut flight, &mut pilot);
        }
        let tape = Controls::Tape(pilot.into_tape());
        Record::Json(
            Recording::new(scenario, tape, self.id, flight.stop(), tracer.trace()).to_json(),
        )
    }

    fn duplicate(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}

/// An episode's actions, as a pilot.
struct Learner<I>(I);

impl<'a, I: Iterator<Item = &'a [f32]>> Pilot for Learner<I> {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let action = self.0.next().ok_or_else(|| PilotFault("the actions ran out".to_owned()))?;
        Ok(Levers::of(action).command(seen.up))
    }

    fn status(&self) -> Status {
        Status::new("learner")
    }
}
