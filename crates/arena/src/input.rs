//! One craft's commands for one tick, checked and rounded so that a log can hold them exactly.

use downrange_input::InputError;
use serde::{Deserialize, Serialize};

use crate::TICKS_PER_S;
use crate::messages::{Assist, Command, Controls, rounded};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub craft: usize,
    pub(crate) steering: Option<Steering>,
    pub(crate) take: Option<u32>,
    /// Comes before `take`.
    pub(crate) abandon: bool,
    /// Comes before `steering`.
    pub(crate) release: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Steering {
    pub assisted: bool,
    /// In the steps of [`CONTROLS`] or [`ASSIST`].
    pub steps: [i16; 4],
    /// The tick answered, if the command named one.
    pub tick: Option<u64>,
    pub hold_ticks: u16,
}

/// Each value's key, limits, and steps in a unit.
type Scales = [(&'static str, f64, f64, f64); 4];
const CONTROLS: Scales = [
    ("collective", 0.0, 1.0, 1e3),
    ("pitch", -1.0, 1.0, 1e3),
    ("roll", -1.0, 1.0, 1e3),
    ("pedal", -1.0, 1.0, 1e3),
];
const ASSIST: Scales = [
    ("pitch_deg", -30.0, 30.0, 20.0),
    ("roll_deg", -30.0, 30.0, 20.0),
    ("climb_m_s", -10.0, 10.0, 50.0),
    ("turn_deg_s", -60.0, 60.0, 10.0),
];
const USUAL_HOLD_S: f64 = 2.0;

impl Input {
    /// No commands yet.
    pub fn new(craft: usize) -> Self {
        Self { craft, ..Self::default() }
    }

    pub fn of(craft: usize, commands: &[Command]) -> Result<Self, InputError> {
        let mut input = Self::new(craft);
        commands.iter().try_for_each(|command| input.add(command))?;
        Ok(input)
    }

    /// Of several steering commands, the last of those that answer the newest tick counts.
    /// A command with a number that is not finite is refused, and changes nothing.
    pub fn add(&mut self, command: &Command) -> Result<(), InputError> {
        let steering = match *command {
            Command::Controls { tick, collective, pitch, roll, pedal, hold_s } => {
                Steering::new(false, [collective, pitch, roll, pedal], tick, hold_s)?
            }
            Command::Assist { tick, pitch_deg, roll_deg, climb_m_s, turn_deg_s, hold_s } => {
                Steering::new(true, [pitch_deg, roll_deg, climb_m_s, turn_deg_s], tick, hold_s)?
            }
            Command::Take { job } => {
                self.take = Some(job);
                return Ok(());
            }
            Command::Abandon {} => {
                (self.abandon, self.take) = (true, None);
                return Ok(());
            }
        };
        let ticks = self.steering.and_then(|held| held.tick).zip(steering.tick);
        if ticks.is_none_or(|(held, new)| new >= held) {
            self.steering = Some(steering);
        }
        Ok(())
    }

    /// The client has gone: the failsafe takes over at once, unless steering is added after this.
    pub fn release(&mut self) {
        (self.release, self.steering) = (true, None);
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::new(self.craft)
    }
}

impl Steering {
    fn new(
        assisted: bool,
        values: [f64; 4],
        tick: Option<u64>,
        hold_s: Option<f64>,
    ) -> Result<Self, InputError> {
        let to_steps = |value: f64, (key, low, high, per_unit): (&str, f64, f64, f64)| {
            if !value.is_finite() {
                return Err(InputError::of_key(key, value, "must be a finite number"));
            }
            Ok(rounded(value.clamp(low, high) * per_unit, 1.0) as i16)
        };
        let mut steps = [0; 4];
        for (axis, scale) in if assisted { ASSIST } else { CONTROLS }.into_iter().enumerate() {
            steps[axis] = to_steps(values[axis], scale)?;
        }
        let hold = ("hold_s", 0.1, 60.0, TICKS_PER_S as f64);
        let hold_ticks = to_steps(hold_s.unwrap_or(USUAL_HOLD_S), hold)? as u16;
        Ok(Self { assisted, steps, tick, hold_ticks })
    }

    fn values(&self, scales: &Scales) -> [f64; 4] {
        std::array::from_fn(|axis| f64::from(self.steps[axis]) / scales[axis].3)
    }

    pub fn controls(&self) -> Controls {
        let [collective, pitch, roll, pedal] = self.values(&CONTROLS);
        Controls { collective, pitch, roll, pedal }
    }

    pub fn assist(&self) -> Assist {
        let [pitch_deg, roll_deg, climb_m_s, turn_deg_s] = self.values(&ASSIST);
        Assist { pitch_deg, roll_deg, climb_m_s, turn_deg_s }
    }
}
