//! The answer to a problem.

use std::fmt;

use downrange_math::{Real, Vec3, exp};

use super::Problem;
use super::solution::{Knot, Solution};

/// The landing that takes the least fuel: at the target if that is within reach, and otherwise as
/// near to it as can be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// False if the target is out of reach.
    pub on_target: bool,
    /// From the target to where it lands.
    pub miss_m: f64,
    /// The wet mass, less the mass at the end.
    pub fuel_used_kg: f64,
    /// The change of speed that this fuel would give in empty space.
    pub delta_v_used_m_s: f64,
    /// As given, or as found.
    pub flight_time_s: f64,
    /// Evenly spaced in time. Thrust over mass is linear from each to the next.
    pub nodes: Vec<PlanNode>,
}

/// One moment of a plan. Vectors are east, north and up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct PlanNode {
    pub time_s: f64,
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    pub thrust_n: Vec3,
    pub mass_kg: f64,
}

/// Why there is no plan. It displays as a sentence without its full stop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum NoPlan {
    /// The start is over the speed limit.
    TooFast,
    /// There is none in the given flight time, but there is in another.
    WrongFlightTime {
        /// The best one.
        flight_time_s: f64,
    },
    /// It could land if more of its wet mass were fuel.
    TooLittleFuel {
        /// The least that lands it anywhere.
        needed_kg: f64,
    },
    /// No amount of fuel would help.
    CannotStop,
    /// The convex problem has an answer, but not one that keeps to the engine's limits.
    NotFlyable,
}

impl fmt::Display for NoPlan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooFast => write!(f, "the start is already faster than max_speed_m_s"),
            Self::WrongFlightTime { flight_time_s } => write!(
                f,
                "it cannot land in the given flight_time_s. Without that key, it lands in \
                 {flight_time_s:.1} s"
            ),
            Self::TooLittleFuel { needed_kg } => write!(
                f,
                "there is too little fuel. To land anywhere and at any time, {needed_kg:.1} kg of \
                 the wet mass must be fuel"
            ),
            Self::CannotStop => write!(
                f,
                "the engine cannot bring it to rest on the ground within the limits, whatever \
                 the fuel"
            ),
            Self::NotFlyable => write!(
                f,
                "no plan was found that keeps to the least thrust and the tilt limit. Try another \
                 flight_time_s or a shorter step_s"
            ),
        }
    }
}

impl std::error::Error for NoPlan {}

impl Plan {
    pub(super) fn new(problem: &Problem, solution: &Solution, on_target: bool) -> Self {
        let intervals = (solution.knots.len() - 1) as f64;
        let node = |(place, knot): (usize, &Knot)| {
            let mass_kg = problem.wet_mass_kg * exp(-knot.spent_m_s / problem.exhaust_speed_m_s);
            let mass_kg = mass_kg.at_least(problem.dry_mass_kg).at_most(problem.wet_mass_kg);
            PlanNode {
                time_s: solution.duration_s * place as f64 / intervals,
                position_m: knot.position_m,
                velocity_m_s: knot.velocity_m_s,
                thrust_n: knot.thrust_m_s2 * mass_kg,
                mass_kg,
            }
        };
        let nodes: Vec<PlanNode> = solution.knots.iter().enumerate().map(node).collect();
        Self {
            on_target,
            miss_m: if on_target { 0.0 } else { solution.miss_m },
            fuel_used_kg: problem.wet_mass_kg - nodes[nodes.len() - 1].mass_kg,
            delta_v_used_m_s: solution.knots[nodes.len() - 1].spent_m_s.at_least(0.0),
            flight_time_s: solution.duration_s,
            nodes,
        }
    }
}
