//! Makes sure that the relaxation is tight: that fuel is charged only for thrust that is given.
//!
//! The theory promises that for the best flight time, in continuous time. It can fail at a node
//! where the thrust swings round, and for long stretches where the least thrust is more than is
//! wanted. A real engine gets rid of that surplus by pointing it sideways, and so does this.

use downrange_math::{Real, Vec3, sin_cos_turns};

use super::descent::{Descent, Pointing};
use super::program::Precision;
use super::solution::{Knot, Solution};

/// The share of the greatest thrust by which a node may be loose.
const LOOSENESS: f64 = 2e-5;
/// The rounds in which loose nodes may still turn as they like, and all the rounds.
const FREE_ROUNDS: usize = 20;
const ROUNDS: usize = 26;
/// Rounds go on while they save this share of the cost.
const PROGRESS: f64 = 1e-4;
/// Swinging the surplus round this often in a stretch cancels its effect on speed and place.
const TURNS: f64 = 2.0;

/// `solution` if it is tight, or else the best with its loose nodes given a direction.
pub fn tightened(mut descent: Descent, solution: &Solution) -> Option<Solution> {
    let mut solution = solution.clone();
    let strongest_m_s2 = solution
        .knots
        .iter()
        .fold(descent.nodes[0].thrust_m_s2[1], |a, k| a.at_least(k.charged_m_s2));
    let is_loose =
        |knot: &Knot| knot.charged_m_s2 - knot.thrust_m_s2.length() > LOOSENESS * strongest_m_s2;
    let mut last_cost_m_s = solution.cost_m_s;
    for round in 0..ROUNDS {
        let loose: Vec<usize> =
            (0..solution.knots.len()).filter(|&node| is_loose(&solution.knots[node])).collect();
        let has_settled = (last_cost_m_s - solution.cost_m_s).abs() <= PROGRESS * solution.cost_m_s;
        if loose.is_empty() && (has_settled || round >= FREE_ROUNDS) {
            return Some(solution);
        }
        // The least thrust is not convex, so it is held along the last direction, again and again.
        for (at, knot) in descent.nodes.iter_mut().zip(&solution.knots) {
            at.expected = *knot;
            at.least_along = at.least_along.map(|_| knot.thrust_m_s2.unit());
        }
        for stretch in loose.chunk_by(|a, b| a + 1 == *b) {
            for (place, &node) in stretch.iter().enumerate() {
                let turns = TURNS * (place as f64 + 0.5) / stretch.len().max(5) as f64;
                let (at, axis) =
                    (&mut descent.nodes[node], full_length_direction(&solution.knots[node], turns));
                // Loose again: it gains by shedding mass or by dodging a tilt limit, so pin it down.
                if at.least_along.replace(axis).is_some() {
                    at.pointing.push(Pointing { axis, cosine: 1.0 - 0.5 * LOOSENESS });
                }
            }
        }
        last_cost_m_s = solution.cost_m_s;
        solution = descent.solve(Precision::Fine)?;
    }
    None
}

/// The direction of the knot's thrust once a level push on this bearing has made up its length.
fn full_length_direction(knot: &Knot, turns: f64) -> Vec3 {
    let (sin, cos) = sin_cos_turns(turns);
    let (thrust, side) = (knot.thrust_m_s2, Vec3::new(cos, sin, 0.0));
    let along = thrust.dot(side);
    let missing = knot.charged_m_s2.squared() - thrust.length_squared();
    (thrust + side * ((along.squared() + missing).sqrt() - along)).unit()
}
