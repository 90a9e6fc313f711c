//! Where the lander goes if its engine is cut now.

use downrange_flight::{Command, Forecast, Outcome, Verdict};
use downrange_math::Real;
use downrange_sky::Conic;

use super::braking::backwards;
use super::budget::Budget;
use super::orbit::conic_of;
use super::path::{Path, Waypoint};

const MAX_SNAPSHOTS: usize = 128;
/// An open path is drawn out to this many times the lander's distance from the centre.
const OPEN_REACH: f64 = 12.0;
/// What drawing a conic costs, in steps.
const CONIC_STEPS: i64 = 200;

#[derive(Clone, Debug)]
pub struct Coast {
    /// At most one revolution.
    pub path: Path,
    pub impact: Option<Waypoint>,
    /// How the flight's own step ends it, if it comes down within the forecast's horizon.
    pub touchdown: Option<Outcome>,
    /// Whether the forecast ended before the coast did.
    pub is_cut_short: bool,
    /// The time up to which it was flown.
    pub until_s: f64,
    /// In order, from the start.
    snapshots: Vec<Forecast>,
}

impl Coast {
    pub async fn from(start: Forecast, budget: &Budget) -> Self {
        let mut now = start.clone();
        let (mut path, mut is_drawn, mut impact) = (Path::starting_at(&now), false, None);
        let period_s = conic_of(&now).period_s().filter(|_| !is_among_others(&now));
        let drawn_until_s = now.time_s() + period_s.unwrap_or(f64::INFINITY);
        let (mut snapshots, mut spacing) = (vec![start], 16);
        let mut has_asked = false;
        while now.outcome().is_none() && !now.is_standing() {
            let flown = now.steps() - snapshots[0].steps();
            if flown > 0 && flown.is_multiple_of(spacing) {
                snapshots.push(now.clone());
                if snapshots.len() > MAX_SNAPSHOTS {
                    (snapshots, spacing) =
                        (snapshots.into_iter().step_by(2).collect(), 2 * spacing);
                }
                has_asked = false;
            }
            // Where other bodies pull, all that is drawn is flown.
            let may_ask = now.rules().sky.is_none() || is_drawn;
            if !has_asked && may_ask && now.is_coasting() {
                has_asked = true;
                let conic = conic_of(&now);
                let is_clear = conic.descent_to(lowest_clear_radius_m(&now)).is_none();
                if !is_drawn && (is_clear || is_conic_exact(&now)) {
                    impact = follow_conic(&mut path, &conic, &now);
                    is_drawn = true;
                    budget.charge(CONIC_STEPS);
                }
                if is_clear {
                    break;
                }
            }
            let command = coasting(&now);
            budget.step(&mut now, command).await;
            if !is_drawn {
                is_drawn = now.time_s() > drawn_until_s || now.outcome().is_some();
                if is_drawn { path.end_at(&now) } else { path.follow(&now) }
            }
        }
        let touchdown = now.outcome().filter(|outcome| outcome.touched_down()).cloned();
        let impact = impact.or_else(|| touchdown.is_some().then(|| Waypoint::of(&now)));
        let is_cut_short = now.outcome().is_some_and(|outcome| {
            !outcome.touched_down() && !matches!(outcome.verdict, Verdict::Collided { .. })
        });
        Self { path, impact, touchdown, is_cut_short, until_s: now.time_s(), snapshots }
    }

    pub fn start(&self) -> &Forecast {
        &self.snapshots[0]
    }

    /// The state on this coast when so many steps of the flight have been flown.
    pub async fn at_step(&self, step: u64, budget: &Budget) -> Forecast {
        let before = self.snapshots.partition_point(|snapshot| snapshot.steps() <= step);
        let mut now = self.snapshots[before.saturating_sub(1)].clone();
        while now.steps() < step && now.outcome().is_none() {
            let command = coasting(&now);
            budget.step(&mut now, command).await;
        }
        now
    }
}

/// Engine off, and turned so as to be ready to brake.
fn coasting(now: &Forecast) -> Command {
    let matters = now.rules().rigid || !now.is_coasting();
    Command::new(0.0, if matters { backwards(now) } else { now.up() }, false)
}

/// The radius above which nothing but gravity acts.
fn lowest_clear_radius_m(now: &Forecast) -> f64 {
    now.world().radius_m + now.highest_ground_m().at_least(now.world().atmosphere_top_m)
}

/// Whether a conic about the planet is no picture of the path from here.
pub fn is_among_others(now: &Forecast) -> bool {
    now.rules().is_among_others(now.position_m(), now.time_s())
}

fn is_conic_exact(now: &Forecast) -> bool {
    !now.rules().has_air && !now.rules().has_relief() && now.world().spin_rad_s == 0.0
}

/// Draws the conic to the ground, once round, or far out. Returns where it meets the ground, which
/// it takes for a sphere through the ground below.
pub fn follow_conic(path: &mut Path, conic: &Conic, now: &Forecast) -> Option<Waypoint> {
    let (contact_m, radius_m) = (now.rules().nominal.touchdown.height_m, now.position_m().length());
    let down = conic.descent_to(radius_m - now.height_m() + contact_m);
    let end = down.or(conic.revolution().filter(|_| is_near(conic, radius_m)));
    path.extend(
        conic,
        now.time_s(),
        end.unwrap_or_else(|| conic.departure_through(OPEN_REACH * radius_m)),
    );
    down.map(|anomaly| conic.at(anomaly)).map(|end| {
        let state = (end.position_m, end.velocity_m_s);
        Waypoint::new(now.world(), now.time_s() + end.after_s, state, contact_m)
    })
}

/// Whether the whole orbit is small enough to draw.
fn is_near(conic: &Conic, radius_m: f64) -> bool {
    conic.apoapsis_m().is_some_and(|far_m| far_m < 10.0 * OPEN_REACH * radius_m)
}
