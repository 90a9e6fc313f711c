//! A convex problem that is easier than landing in a given number of turns.
//!
//! Power and angle may be fractions, a push may be weaker than its power, and there is no ground but
//! the pad. The limits on how fast power and angle change still hold.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};
use downrange_math::sin_cos_degrees;

use crate::Lander;
use crate::standalone::rules::{GRAVITY, MAX_ANGLE, MAX_H_SPEED, MAX_POWER, MAX_TURN, MAX_V_SPEED};
use crate::standalone::surface::Point;

/// What rounding lets a value be beyond its limit.
pub const ROUNDING: f64 = 0.5;
/// Given away to the solver's own error, in litres, and to leave every cone an inside.
const TOLERANCE: f64 = 1e-4;

/// Half of the plane: the places whose product with the unit vector `normal` is at least `least`.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub normal: Point,
    pub least: f64,
}

impl Side {
    /// How far a place is from being on this side.
    pub fn depth(&self, place: Point) -> f64 {
        self.least - self.normal[0] * place[0] - self.normal[1] * place[1]
    }
}

/// The lander is on a side at a time, which is in turns and may be part of the way along a move.
#[derive(Clone, Copy, Debug)]
pub struct Keep {
    pub time: f64,
    pub side: Side,
}

/// The landings on one pad in exactly so many turns that keep to some sides.
#[derive(Clone, Debug)]
pub struct Branch {
    pub turns: u32,
    pub pad: [Point; 2],
    pub keeps: Vec<Keep>,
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

    fn between(
        &mut self,
        terms: impl IntoIterator<Item = (usize, f64)> + Clone,
        [low, high]: [f64; 2],
    ) {
        self.at_least(terms.clone(), low);
        self.at_most(terms, high);
    }
}

/// The places of a turn's unknowns: its power, and its push to the right and upwards.
fn unknowns(turn: u32) -> [usize; 3] {
    [0, 1, 2].map(|place| 3 * turn as usize + place)
}

impl Branch {
    pub fn keeping(&self, keep: Keep) -> Self {
        Self { keeps: [&self.keeps[..], &[keep]].concat(), ..*self }
    }

    /// What none of its landings uses less than, which is endless where there is none, and the
    /// easier problem's best path.
    pub fn solve(&self, start: &Lander) -> (f64, Vec<Point>) {
        let mut rows = Rows::default();
        if !limit_controls(&mut rows, start, self.turns) {
            return (f64::INFINITY, Vec::new());
        }
        limit_final_speeds(&mut rows, start, self.turns);
        for keep in self.keeps.iter().chain(&self.contact()) {
            keep.require(&mut rows, start);
        }
        let (used, pushes) = minimise(rows, self.turns);
        let place = |time: u32| {
            let pushed = |axis| {
                shift(f64::from(time), axis, 1.0)
                    .map(|(unknown, weight)| weight * pushes[unknown])
                    .sum::<f64>()
            };
            [0, 1].map(|axis| coasted(start, f64::from(time))[axis] + pushed(axis))
        };
        (used, (0..=self.turns).filter(|_| !pushes.is_empty()).map(place).collect())
    }

    /// The last move begins above the pad and ends below it, and the contact is somewhere on it.
    fn contact(&self) -> [Keep; 4] {
        let ([[left, y], [right, _]], end) = (self.pad, f64::from(self.turns));
        let reach = MAX_H_SPEED + 2.0 * ROUNDING;
        [
            (end - 1.0, [0.0, 1.0], y - ROUNDING),
            (end, [0.0, -1.0], -y - ROUNDING),
            (end, [1.0, 0.0], left - reach),
            (end, [-1.0, 0.0], -right - reach),
        ]
        .map(|(time, normal, least)| Keep { time, side: Side { normal, least } })
    }
}

impl Keep {
    fn require(&self, rows: &mut Rows, start: &Lander) {
        // In hundreds of metres, which keeps the rows alike in size.
        let axes = (0..2).filter(|&axis| self.side.normal[axis] != 0.0);
        let terms = axes.flat_map(|axis| shift(self.time, axis, 0.01 * self.side.normal[axis]));
        rows.at_least(terms, 0.01 * self.side.depth(coasted(start, self.time)));
    }
}

/// How far a push of 1 in `turn` has moved the lander by `time`. Moves are straight.
fn reach(turn: u32, time: f64) -> f64 {
    let since = time - f64::from(turn);
    if since < 1.0 { 0.5 * since } else { since - 0.5 }
}

/// What the pushes have added to a coordinate by `time`, times `scale`.
fn shift(time: f64, axis: usize, scale: f64) -> impl Iterator<Item = (usize, f64)> {
    (0..time.ceil() as u32).map(move |turn| (unknowns(turn)[1 + axis], scale * reach(turn, time)))
}

/// Where the lander would be with no power.
fn coasted(start: &Lander, time: f64) -> Point {
    let fallen: f64 = (0..time.ceil() as u32).map(|turn| GRAVITY * reach(turn, time)).sum();
    [start.x + start.h_speed * time, start.y + start.v_speed * time - fallen]
}

/// A lower bound on the sum of the powers, and the unknowns that reach it, if they were found.
fn minimise(mut rows: Rows, turns: u32) -> (f64, Vec<f64>) {
    let mut cones = vec![SupportedConeT::NonnegativeConeT(rows.limits.len())];
    for turn in 0..turns {
        unknowns(turn).into_iter().for_each(|unknown| rows.at_least([(unknown, 1.0)], 0.0));
        cones.push(SupportedConeT::SecondOrderConeT(3));
    }

    let count = 3 * turns as usize;
    let costs: Vec<f64> = (0..count).map(|unknown| f64::from(unknown % 3 == 0)).collect();
    let matrix = CscMatrix::new_from_triplets(
        rows.limits.len(),
        count,
        rows.rows,
        rows.columns,
        rows.weights,
    );
    let settings = DefaultSettings { verbose: false, ..DefaultSettings::default() };
    let no_squares = CscMatrix::zeros((count, count));
    // Where the solver fails nothing is proved, and nothing is claimed.
    let Ok(mut solver) =
        DefaultSolver::new(&no_squares, &costs, &matrix, &rows.limits, &cones, settings)
    else {
        return (0.0, Vec::new());
    };
    solver.solve();
    let solution = solver.solution;
    match solution.status {
        SolverStatus::Solved => (solution.obj_val_dual - TOLERANCE, solution.x),
        SolverStatus::AlmostSolved => (solution.obj_val_dual * (1.0 - 1e-3), solution.x),
        SolverStatus::PrimalInfeasible => (f64::INFINITY, Vec::new()),
        _ => (0.0, Vec::new()),
    }
}

/// Returns false if there is no time to come upright.
fn limit_controls(rows: &mut Rows, start: &Lander, turns: u32) -> bool {
    for turn in 0..turns {
        let [power, right, up] = unknowns(turn);
        rows.at_most([(power, 1.0)], f64::from(MAX_POWER));
        match turn {
            0 => {
                rows.between([(power, 1.0)], [-1, 1].map(|change| f64::from(start.power + change)));
            }
            _ => rows.between([(power, 1.0), (unknowns(turn - 1)[0], -1.0)], [-1.0, 1.0]),
        }
        let from_start = MAX_TURN * (turn as i32 + 1);
        let to_end = (MAX_TURN * (turns - 1 - turn) as i32).min(MAX_ANGLE);
        let (low, high) =
            ((start.angle - from_start).max(-to_end), (start.angle + from_start).min(to_end));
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

fn limit_final_speeds(rows: &mut Rows, start: &Lander, turns: u32) {
    let (h_limit, v_limit) = (MAX_H_SPEED + ROUNDING, MAX_V_SPEED + ROUNDING);
    let speed = |axis: usize| (0..turns).map(move |turn| (unknowns(turn)[1 + axis], 1.0));
    rows.between(speed(0), [-h_limit, h_limit].map(|limit| limit - start.h_speed));
    let fallen = start.v_speed - GRAVITY * f64::from(turns);
    rows.between(speed(1), [-v_limit, v_limit].map(|limit| limit - fallen));
}
