//! From a flight's mark to the score that a search climbs.

use downrange_math::{Real, ln};

use crate::{Mark, Outcome, Scenario, Verdict};

/// The most that a positive cost adds to a pass's 1. It is small, so that a mean score trades about
/// 1% of the cost for one crash in two thousand flights.
const PAYOFF: f64 = 0.15;
/// In disturbed flights, a landing that uses more than this share of a limit earns less. A search
/// sees too few flights to meet rare crashes, but it does see the close calls beside them.
const COMFORTABLE_SEVERITY: f64 = 0.8;

pub(crate) struct Scoring {
    /// A typical cost, which makes scores alike for all vehicles.
    pub typical_cost: f64,
    pub keeps_margin: bool,
}

/// The mean score of one pilot's flights, for a search other than ours.
#[doc(hidden)]
pub fn fitness(scenario: &Scenario, outcomes: &[Outcome], marks: &[Mark]) -> f64 {
    let scoring = Scoring::new(scenario);
    let scores = outcomes.iter().zip(marks).map(|(outcome, mark)| scoring.score(outcome, mark));
    scores.sum::<f64>() / outcomes.len() as f64
}

impl Scoring {
    pub fn new(scenario: &Scenario) -> Self {
        let typical_cost = scenario.nominal().vehicle.fuel_kg.at_least(1.0);
        Self { typical_cost, keeps_margin: scenario.is_random() }
    }

    /// At least 1 for a pass, at most 0.5 for a crash, and in between for a flight that is safe
    /// but falls short of a goal script.
    pub fn score(&self, outcome: &Outcome, mark: &Mark) -> f64 {
        match (mark.cost, &outcome.verdict) {
            (Some(cost), _) if mark.passed => {
                let close_call =
                    (outcome.severity() - COMFORTABLE_SEVERITY) / (1.0 - COMFORTABLE_SEVERITY);
                let kept = if self.keeps_margin && outcome.landed() {
                    close_call.at_least(0.0).squared().complement()
                } else {
                    1.0
                };
                1.0 + self.reward(PAYOFF * kept, cost)
            }
            (Some(cost), _) => 0.5 + self.reward(PAYOFF, cost),
            (None, Verdict::Crashed) => 0.5 / (1.0 + ln(outcome.severity())),
            (None, Verdict::TimeLimit) => 0.02 / (1.0 + ln(1.0 + outcome.height_m.at_least(0.0))),
            _ => 0.0,
        }
    }

    /// Falls smoothly from twice `at_no_cost` to 0, as the cost rises through all numbers.
    fn reward(&self, at_no_cost: f64, cost: f64) -> f64 {
        let falling = at_no_cost / (1.0 + cost.abs() / self.typical_cost);
        if cost < 0.0 { 2.0 * at_no_cost - falling } else { falling }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{FlightId, Goal, PilotDesign, PilotKind, Scenario, fly};

    #[test]
    fn a_pass_outranks_a_safe_miss_and_that_a_soft_crash_and_that_a_hard_one() {
        let drop = |from_m: f64| {
            let scenario = Scenario::built_in("moon-10km").unwrap();
            let scenario = scenario.with([format!("start.altitude_m={from_m}")]).unwrap();
            fly(&scenario, &PilotDesign::new(PilotKind::None), FlightId::new(1, 0))
        };
        let (landing, soft, hard) = (drop(0.8), drop(0.82), drop(50.0));
        assert!(landing.landed() && !soft.landed());
        let scoring = Scoring { typical_cost: 1.0, keeps_margin: false };
        let marks = Goal::Fuel.judge([&landing, &soft, &hard]).unwrap();
        let mut scores = Vec::new();
        for passed in [true, false] {
            for cost in [-1e9, -1.0, 0.0, 1.0, 1e9] {
                scores
                    .push(scoring.score(&landing, &Mark { passed, cost: Some(cost), ..marks[0] }));
            }
        }
        scores.extend([scoring.score(&soft, &marks[1]), scoring.score(&hard, &marks[2])]);
        assert!(scores.is_sorted_by(|a, b| a > b), "{scores:?}");
    }
}
