//! What a search wants, as a score for each flight.

use std::str::FromStr;

use downrange_flight::input::choose;
use downrange_math::{Real, ln};

use crate::{InputError, Outcome, Verdict};

/// What to make as small as possible, once the lander lands safely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Fuel used.
    #[default]
    Fuel,
    /// Time to touchdown.
    Time,
    /// Peak sensed acceleration.
    Acceleration,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Fuel, Self::Time, Self::Acceleration];

    /// As on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fuel => "fuel",
            Self::Time => "time",
            Self::Acceleration => "acceleration",
        }
    }

    /// The unit of [`Goal::cost`].
    pub fn unit(self) -> &'static str {
        match self {
            Self::Fuel => "kg",
            Self::Time => "s",
            Self::Acceleration => "m/s²",
        }
    }

    /// The quantity to make small.
    pub fn cost(self, outcome: &Outcome) -> f64 {
        match self {
            Self::Fuel => outcome.fuel_used_kg,
            Self::Time => outcome.time_s,
            Self::Acceleration => outcome.peak_acceleration_m_s2,
        }
    }
}

impl FromStr for Goal {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        choose("goal", typed, Self::ALL, Self::name)
    }
}

/// The most that the goal adds to a landing's 1. It is small, so that a mean score trades about 1%
/// of the cost for one crash in two thousand flights.
const PAYOFF: f64 = 0.15;
/// In disturbed flights, a landing that uses more than this share of a limit earns less. A search
/// sees too few flights to meet rare crashes, but it does see the close calls beside them.
const COMFORTABLE_SEVERITY: f64 = 0.8;

pub(crate) struct Scoring {
    pub goal: Goal,
    /// A typical cost, which makes scores alike for all vehicles.
    pub typical_cost: f64,
    pub keeps_margin: bool,
}

impl Scoring {
    /// At least 1 for a landing or an orbit, and at most 0.5 for anything else.
    pub fn score(&self, outcome: &Outcome) -> f64 {
        match outcome.verdict {
            Verdict::Landed | Verdict::InOrbit { .. } => {
                let close_call =
                    (outcome.severity() - COMFORTABLE_SEVERITY) / (1.0 - COMFORTABLE_SEVERITY);
                let kept = if self.keeps_margin && outcome.landed() {
                    close_call.at_least(0.0).squared().complement()
                } else {
                    1.0
                };
                1.0 + PAYOFF * kept / (1.0 + self.goal.cost(outcome) / self.typical_cost)
            }
            Verdict::Crashed => 0.5 / (1.0 + ln(outcome.severity())),
            Verdict::TimeLimit => 0.02 / (1.0 + ln(1.0 + outcome.height_m.at_least(0.0))),
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FlightId, PilotDesign, PilotKind, Scenario, fly};

    #[test]
    fn any_landing_outranks_any_crash_and_a_soft_crash_a_hard_one() {
        let drop = |from_m: f64| {
            let scenario = Scenario::built_in("moon-10km").unwrap();
            let scenario = scenario.with([format!("start.altitude_m={from_m}")]).unwrap();
            fly(&scenario, &PilotDesign::new(PilotKind::None), FlightId::new(1, 0))
        };
        let (mut landing, soft, hard) = (drop(0.8), drop(0.82), drop(50.0));
        assert!(landing.landed() && !soft.landed());
        (landing.fuel_used_kg, landing.time_s, landing.peak_acceleration_m_s2) = (1e9, 1e9, 1e9);
        for &goal in Goal::ALL {
            let scoring = Scoring { goal, typical_cost: 1.0, keeps_margin: true };
            assert!(scoring.score(&landing) > scoring.score(&soft));
            assert!(scoring.score(&soft) > scoring.score(&hard));
        }
    }
}
