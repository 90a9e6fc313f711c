//! The most fuel that any landing can leave, from a problem that is easier than the real one.
//!
//! For each number of turns, the easier problem is convex. Power and angle may be fractions, a push
//! may be weaker than its power, and there is no ground but the pad. The limits on how fast power and
//! angle change still hold. Every real landing with fuel left is a solution of it.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};
use downrange_math::{Real, sin_cos_degrees};
use serde::Serialize;

use crate::standalone::rules::{GRAVITY, MAX_ANGLE, MAX_H_SPEED, MAX_POWER, MAX_TURN, MAX_V_SPEED};
use crate::standalone::surface::Point;
use crate::{Lander, Level};

/// What rounding lets a value be beyond its limit.
const ROUNDING: f64 = 0.5;
/// Given away to the solver's own error, in litres, and to leave every cone an inside.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bound {
    /// No landing leaves more, under either reading of the rules.
    pub fuel: i32,
    /// The same before it is rounded down. It is `None` if no landing leaves any.
    pub relaxed_fuel: Option<f64>,
    /// Of the easier problem's best flight.
    pub turns: Option<u32>,
}

pub fn bound(level: &Level) -> Bound {
    let (start, mut best) = (level.start(), None);
    let mut least = f64::from(start.fuel);
    for turns in 1.. {
        // Gravity has to be paid for, but for the speed that may be left.
        let holding_up = GRAVITY * f64::from(turns) - start.v_speed - MAX_V_SPEED - ROUNDING;
        if holding_up >= least {
            break;
        }
        for pad in level.surface().flats() {
            let used = least_use(&start, pad, turns).at_least(holding_up).at_least(0.0);
            if used < least {
                (least, best) = (used, Some(turns));
            }
        }
    }
    let left = f64::from(start.fuel) - least;
    Bound { fuel: left.floor() as i32, relaxed_fuel: best.map(|_| left), turns: best }
}

/// Rows of `sum of weight times unknown <= limit`.
#[derive(Default)]
struct Rows {
    rows: Vec<usize>,
    columns: Vec<usize>,
    weights: Vec<f64>,
    limits: Vec<f64>,
}

impl Rows {
    fn at_most(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, limit: f64) {
        for (column, weight) in terms {
            self.rows.push(self.limits.len());
            self.columns.push(column);
            self.weights.push(weight);
        }
        self.limits.push(limit);
    }

    fn at_least(&mut self, terms: impl IntoIterator<Item = (usize, f64)>, limit: f64) {
        self.at_most(terms.into_iter().map(|(column, weight)| (column, -weight)), -limit);
    }

    fn between(&mut self, terms: impl IntoIterator<Item = (usize, f64)> + Clone, [low, high]: [f64; 2]) {
        self.at_least(terms.clone(), low);
        self.at_most(terms, high);
    }
}

/// The places of a turn's unknowns: its power, and its push to the right and upwards.
fn unknowns(turn: u32) -> [usize; 3] {
    [0, 1, 2].map(|place| 3 * turn as usize + place)
}

/// No landing in exactly this many turns uses less. It is endless where there is none.
fn least_use(start: &Lander, pad: [Point; 2], turns: u32) -> f64 {
    let mut rows = Rows::default();
    if !limit_controls(&mut rows, start, turns) {
        return f64::INFINITY;
    }
    require_landing(&mut rows, start, pad, turns);
    let mut cones = vec![SupportedConeT::NonnegativeConeT(rows.limits.len())];
    for turn in 0..turns {
        unknowns(turn).into_iter().for_each(|unknown| rows.at_least([(unknown, 1.0)], 0.0));
        cones.push(SupportedConeT::SecondOrderConeT(3));
    }

    let count = 3 * turns as usize;
    let costs: Vec<f64> = (0..count).map(|unknown| f64::from(unknown % 3 == 0)).collect();
    let matrix = CscMatrix::new_from_triplets(rows.limits.len(), count, rows.rows, rows.columns, rows.weights);
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let no_squares = CscMatrix::zeros((count, count));
    // Where the solver fails nothing is proved, and nothing is claimed.
    let Ok(mut solver) = DefaultSolver::new(&no_squares, &costs, &matrix, &rows.limits, &cones, settings) else {
        return 0.0;
    };
    solver.solve();
    match solver.solution.status {
        SolverStatus::Solved => solver.solution.obj_val_dual - TOLERANCE,
        SolverStatus::AlmostSolved => solver.solution.obj_val_dual * (1.0 - 1e-3),
        SolverStatus::PrimalInfeasible | SolverStatus::AlmostPrimalInfeasible => f64::INFINITY,
        _ => 0.0,
    }
}

/// Returns false if there is no time to come upright.
fn limit_controls(rows: &mut Rows, start: &Lander, turns: u32) -> bool {
    for turn in 0..turns {
        let [power, right, up] = unknowns(turn);
        rows.at_most([(power, 1.0)], f64::from(MAX_POWER));
        match turn {
            0 => rows.between([(power, 1.0)], [-1, 1].map(|change| f64::from(start.power + change))),
            _ => rows.between([(power, 1.0), (unknowns(turn - 1)[0], -1.0)], [-1.0, 1.0]),
        }
        let from_start = MAX_TURN * (turn as i32 + 1);
        let to_end = (MAX_TURN * (turns - 1 - turn) as i32).min(MAX_ANGLE);
        let (low, high) = ((start.angle - from_start).max(-to_end), (start.angle + from_start).min(to_end));
        if low > high {
            return false;
        }
        // The push lies beyond the chord of the arc of angles that can be had.
        let (sin, cos) = sin_cos_degrees(0.5 * f64::from(low + high));
        let chord = sin_cos_degrees(0.5 * f64::from(high - low)).1 - TOLERANCE * TOLERANCE;
        rows.at_least([(right, -sin), (up, cos), (power, -chord)], -TOLERANCE * TOLERANCE);
    }
    true
}

fn require_landing(rows: &mut Rows, start: &Lander, [[left, pad_y], [right, _]]: [Point; 2], turns: u32) {
    let (h_limit, v_limit) = (MAX_H_SPEED + ROUNDING, MAX_V_SPEED + ROUNDING);
    let speed = |axis: usize| (0..turns).map(move |turn| (unknowns(turn)[1 + axis], 1.0));
    rows.between(speed(0), [-h_limit, h_limit].map(|limit| limit - start.h_speed));
    let fallen = start.v_speed - GRAVITY * f64::from(turns);
    rows.between(speed(1), [-v_limit, v_limit].map(|limit| limit - fallen));

    // In hundreds of metres, which keeps the rows alike in size.
    let place = |axis: usize, after: u32| {
        (0..after).map(move |turn| (unknowns(turn)[1 + axis], 0.01 * (f64::from(after - turn) - 0.5)))
    };
    let above_pad = |after: u32| {
        let time = f64::from(after);
        start.y + start.v_speed * time - 0.5 * GRAVITY * time * time - pad_y
    };
    rows.at_most(place(1, turns), 0.01 * (ROUNDING - above_pad(turns)));
    rows.at_least(place(1, turns - 1), 0.01 * (-ROUNDING - above_pad(turns - 1)));
    // The contact is somewhere on the last move.
    let (drifted, reach) = (start.x + start.h_speed * f64::from(turns), h_limit + ROUNDING);
    rows.between(place(0, turns), [left - reach, right + reach].map(|x| 0.01 * (x - drifted)));
}
