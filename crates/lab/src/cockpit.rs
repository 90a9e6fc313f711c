//! A person as the pilot. Their flight is the list of changes that they made to the controls.

use std::sync::Arc;

use downrange_flight::frames::{LocalFrame, direction_of};
use downrange_guidance::aids::against;
use downrange_math::{Real, sin_cos_degrees};
use serde::{Deserialize, Serialize};

use crate::{
    Aim, Autopilot, Command, Observation, Pilot, PilotDesign, PilotFault, PilotKind, Scenario,
    Status, Vec3,
};

/// A full push of the stick leans this far from a hold, and turns this fast without one.
const FULL_LEAN_DEG: f64 = 30.0;
const FULL_TURN_DEG_S: f64 = 40.0;

/// Where the engine points when the stick is let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hold {
    /// Away from the planet's centre.
    #[default]
    Up,
    /// Against the motion over the ground.
    Retrograde,
    /// Along it.
    Prograde,
    /// Wherever it was last turned to, fixed in space.
    Free,
}

/// One change of the controls. Whole numbers keep a shared flight short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// In percent.
    Throttle(u8),
    /// The stick's push to the east and to the north, in percent.
    Steer(i8, i8),
    /// What the stick works from.
    Hold(Hold),
    /// Points the engine along this inertial vector, and holds it there as [`Hold::Free`].
    Point([i16; 3]),
    /// Moves the target to this latitude and longitude, in ten-millionths of a degree.
    Target(i32, i32),
    /// Opens it.
    Parachute,
    /// Hands over throttle and steering, or takes them back.
    Autopilot(Option<PilotKind>),
}

/// All that a person did in one flight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InputLog {
    /// Each with the number of steps flown before it.
    pub(crate) inputs: Vec<(u64, Input)>,
    /// Complete designs for the kinds that were engaged.
    pub(crate) autopilots: Vec<PilotDesign>,
}

/// Controls for a person. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Cockpit {
    scenario: Arc<Scenario>,
    own_pilot: PilotDesign,
    log: Arc<InputLog>,
    /// How many of the log's inputs have taken effect.
    applied: usize,
    steps: u64,
    throttle: f64,
    stick: [f64; 2],
    hold: Hold,
    free_direction: Option<Vec3>,
    /// The way that a push to the east last turned the lander.
    stick_east: Option<Vec3>,
    parachute: bool,
    /// In place of the scenario's.
    target: Option<Vec3>,
    autopilot: Option<(PilotKind, Autopilot)>,
    /// At the last command. A replay has by then applied the next inputs, and a live flight has not.
    status: Status,
    /// At the last command too.
    aim: Option<Aim>,
}

impl Cockpit {
    /// Engine off, upright. Engaging the kind of `own_pilot` flies that; other kinds use defaults.
    pub fn new(scenario: &Scenario, own_pilot: PilotDesign) -> Self {
        Self {
            scenario: Arc::new(scenario.clone()),
            own_pilot,
            log: Arc::default(),
            applied: 0,
            steps: 0,
            throttle: 0.0,
            stick: [0.0; 2],
            hold: Hold::Up,
            free_direction: None,
            stick_east: None,
            parachute: false,
            target: None,
            autopilot: None,
            status: Status::new("ready"),
            aim: None,
        }
    }

    /// A cockpit that repeats `log`.
    pub fn replaying(scenario: &Scenario, log: InputLog) -> Self {
        let mut cockpit =
            Self { log: Arc::new(log), ..Self::new(scenario, PilotDesign::default()) };
        cockpit.catch_up();
        cockpit
    }

    /// Changes a control from the next step on. It drops what a replayed log had yet to do.
    pub fn input(&mut self, input: Input) {
        self.take_over();
        let log = Arc::make_mut(&mut self.log);
        if let Input::Autopilot(Some(kind)) = input
            && log.autopilots.iter().all(|design| design.kind() != kind)
        {
            let design = if self.own_pilot.kind() == kind {
                &self.own_pilot
            } else {
                &PilotDesign::new(kind)
            };
            log.autopilots.push(design.completed(&self.scenario));
        }
        // A lever that moves twice within one step needs only its last place.
        let is_lever = matches!(input, Input::Throttle(_) | Input::Steer(..) | Input::Point(_));
        let same = |last: &mut (u64, Input)| {
            last.0 == self.steps
                && std::mem::discriminant(&last.1) == std::mem::discriminant(&input)
        };
        log.inputs.pop_if(|last| is_lever && same(last));
        self.applied = log.inputs.len();
        log.inputs.push((self.steps, input));
        self.catch_up();
    }

    /// Drops what a replayed log had yet to do.
    pub fn take_over(&mut self) {
        Arc::make_mut(&mut self.log).inputs.truncate(self.applied);
    }

    /// The inputs of the whole flight.
    pub fn log(&self) -> &InputLog {
        &self.log
    }

    /// The present hold.
    pub fn hold(&self) -> Hold {
        self.hold
    }

    /// The planet-fixed unit vector towards where to land.
    pub fn target(&self) -> Option<Vec3> {
        self.target.or_else(|| self.scenario.target())
    }

    /// The autopilot that is engaged.
    pub fn autopilot(&self) -> Option<PilotKind> {
        self.autopilot.as_ref().map(|(kind, _)| *kind)
    }

    fn catch_up(&mut self) {
        while let Some(&(_, input)) =
            self.log.inputs.get(self.applied).filter(|due| due.0 <= self.steps)
        {
            self.applied += 1;
            match input {
                Input::Throttle(percent) => self.throttle = f64::from(percent) / 100.0,
                Input::Steer(east, north) => {
                    self.stick = [east, north].map(|percent| f64::from(percent) / 100.0);
                }
                Input::Hold(hold) => (self.hold, self.free_direction) = (hold, None),
                Input::Point(along) => {
                    let along = Vec3::from(along.map(f64::from));
                    self.hold = Hold::Free;
                    self.free_direction = (along != Vec3::ZERO).then(|| along.unit());
                }
                Input::Target(latitude, longitude) => {
                    let target =
                        direction_of(f64::from(latitude) / 1e7, f64::from(longitude) / 1e7);
                    self.target = Some(target);
                    if let Some((_, autopilot)) = &mut self.autopilot {
                        autopilot.set_target(target);
                    }
                }
                Input::Parachute => self.parachute = true,
                Input::Autopilot(kind) => {
                    self.autopilot = kind.map(|kind| (kind, self.engage(kind)));
                    self.free_direction = None;
                }
            }
        }
    }

    fn engage(&self, kind: PilotKind) -> Autopilot {
        let logged = self.log.autopilots.iter().find(|design| design.kind() == kind);
        let mut autopilot =
            Autopilot::new(logged.unwrap_or(&PilotDesign::new(kind)), &self.scenario);
        if let Some(target) = self.target {
            autopilot.set_target(target);
        }
        autopilot
    }

    fn direction(&mut self, seen: &Observation) -> Vec3 {
        let motion = seen.drift_m_s - seen.up * seen.descent_rate_m_s;
        let (held, full_push_deg) = match self.hold {
            Hold::Up => (seen.up, FULL_LEAN_DEG),
            Hold::Retrograde => (against(motion, seen.up), FULL_LEAN_DEG),
            Hold::Prograde => (against(-motion, seen.up), FULL_LEAN_DEG),
            Hold::Free => {
                let rate_deg_s =
                    FULL_TURN_DEG_S.at_most(seen.rules.nominal.attitude.max_rate_deg_s);
                (
                    self.free_direction.unwrap_or(seen.thrust_direction),
                    rate_deg_s * seen.rules.step_s,
                )
            }
        };
        let held = if held.length() > 1e-6 { held.unit() } else { seen.up };
        // East is carried along the arc from up to `held`, so that the stick works from any
        // attitude. Straight down there is no one such arc, and it stays as it was.
        let (east, upness) = (LocalFrame::at(seen.up).east, seen.up.dot(held));
        let carried = match upness > -0.9 {
            true => east - (seen.up + held) * (east.dot(held) / (1.0 + upness)),
            false => self.stick_east.unwrap_or(east),
        };
        let east = *self.stick_east.insert(carried.across(held).unit());
        let push = east * self.stick[0] + held.cross(east) * self.stick[1];
        let (sin, cos) = sin_cos_degrees(full_push_deg * push.length().at_most(1.0));
        let direction = (held * cos + push.unit() * sin).unit();
        self.free_direction = Some(direction);
        direction
    }
}

impl Pilot for Cockpit {
    fn command(&mut self, seen: &Observation) -> Result<Command, PilotFault> {
        let mut command = match &mut self.autopilot {
            Some((_, autopilot)) => autopilot.command(seen)?,
            None => Command::new(self.throttle, self.direction(seen), false),
        };
        command.parachute |= self.parachute;
        let mut by_hand = Status::new("flown by hand");
        by_hand.hindrance = (seen.fuel_kg <= 0.0).then_some("there is no fuel left");
        self.status = self.autopilot.as_ref().map_or(by_hand, |(_, autopilot)| autopilot.status());
        let engaged_aim = self.autopilot.as_ref().and_then(|(_, autopilot)| autopilot.aim());
        self.aim = engaged_aim.or(self.target.map(Aim::Site));
        self.steps += 1;
        self.catch_up();
        Ok(command)
    }

    fn status(&self) -> Status {
        self.status.clone()
    }

    fn aim(&self) -> Option<Aim> {
        self.aim
    }
}
