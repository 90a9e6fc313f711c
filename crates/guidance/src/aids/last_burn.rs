//! The point of no return: the last step of a coast from which braking still stops in time.

use std::fmt;

use downrange_math::Real;
use serde::Serialize;

use super::braking::{Braking, Ending, thrust_m_s2};
use super::budget::Budget;
use super::coast::Coast;
use super::path::Waypoint;

/// The burn stops at least this far above touchdown, which allows for steering that is not exact.
const MARGIN_M: f64 = 0.25;
/// On a path that climbs first, a burn can be too early too. So many more are tried in between.
const SECOND_LOOKS: u32 = 10;
const EASING_ROUNDS: usize = 6;

/// The last moment to start a burn against the motion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LastBurn {
    /// When and where the throttle must be opened. This is always the start of a step.
    #[serde(flatten)]
    pub start: Waypoint,
    /// As asked for, but within the engine's limits.
    pub throttle: f64,
    /// A whole step later is too late, and a whole step of burn may be more than it takes. With
    /// this throttle for the first step, the burn ends right at the ground.
    pub first_throttle: f64,
    /// Where the burn ends, with `throttle` from its first step on.
    pub stop: Waypoint,
    pub fuel_used_kg: f64,
}

/// Why there is no last moment to burn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoBurn {
    NoImpact,
    /// The coast goes on beyond what is predicted.
    TooFar,
    NotNeeded,
    TooLate,
    NoFuel,
}

impl fmt::Display for NoBurn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoImpact => "the coast does not reach the ground",
            Self::TooFar => "the coast is too long to fly ahead",
            Self::NotNeeded => "the coast touches down gently with no burn",
            Self::TooLate => "no burn at this throttle stops in time",
            Self::NoFuel => "the fuel runs out before a burn at this throttle stops",
        })
    }
}

/// A burn that was tried.
struct Attempt {
    step: u64,
    start: Waypoint,
    burn: Braking,
    /// By how much it stops higher than it must. It is negative for a burn that is too late, and
    /// endless for one so early that it runs dry.
    spare_m: f64,
}

struct Search<'a> {
    coast: &'a Coast,
    throttle: f64,
    budget: &'a Budget,
}

impl LastBurn {
    pub(crate) async fn on(coast: &Coast, throttle: f64, budget: &Budget) -> Result<Self, NoBurn> {
        let touchdown = coast.touchdown.as_ref().ok_or(if coast.is_cut_short {
            NoBurn::TooFar
        } else {
            NoBurn::NoImpact
        })?;
        let limits = coast.start().rules().nominal.touchdown;
        if touchdown.descent_rate_m_s <= limits.max_descent_rate_m_s
            && touchdown.ground_speed_m_s <= limits.max_ground_speed_m_s
        {
            return Err(NoBurn::NotNeeded);
        } else if coast.start().fuel_kg() == 0.0 {
            return Err(NoBurn::NoFuel);
        }
        let world = coast.start().world();
        let throttle = throttle.at_least(world.min_throttle).at_most(world.max_throttle);
        let search = Search { coast, throttle, budget };
        let speed_m_s =
            (touchdown.descent_rate_m_s.squared() + touchdown.ground_speed_m_s.squared()).sqrt();
        let (early, late) = search.bracket(touchdown.steps, speed_m_s).await?;
        let (last, late_m) = search.narrow(early, late).await;
        match last.burn.ending {
            Ending::Stops => Ok(Self {
                start: last.start,
                throttle,
                first_throttle: search.ease(&last, late_m).await,
                stop: last.burn.end,
                fuel_used_kg: last.burn.fuel_used_kg,
            }),
            Ending::RunsDry => Err(NoBurn::NoFuel),
            _ => Err(NoBurn::TooLate),
        }
    }
}

impl Search<'_> {
    async fn attempt(&self, step: u64, first_throttle: f64) -> Attempt {
        let now = self.coast.at_step(step, self.budget).await;
        let (start, lowest_m) =
            (Waypoint::of(&now), now.rules().nominal.touchdown.height_m + MARGIN_M);
        let burn = Braking::from(now, [first_throttle, self.throttle], self.budget).await;
        let spare_m = match burn.ending {
            Ending::Stops if burn.thrust_to_weight > 1.0 => burn.end.height_m - lowest_m,
            // The top of a climb is no stop for a lander that cannot carry its weight.
            Ending::Stops => -burn.end.height_m - MARGIN_M,
            Ending::HitsGround => -self.stopping_m(burn.end.speed_m_s) - MARGIN_M,
            Ending::RunsDry | Ending::TimeLimit => f64::INFINITY,
        };
        Attempt { step, start, burn, spare_m }
    }

    /// Roughly, for the search to steer by.
    fn slowing_m_s2(&self) -> f64 {
        let start = self.coast.start();
        let thrust = thrust_m_s2(start, self.throttle).at_least(1e-9);
        (thrust - start.rules().nominal.surface_gravity_m_s2()).at_least(0.2 * thrust)
    }

    fn stopping_m(&self, speed_m_s: f64) -> f64 {
        speed_m_s.squared() / (2.0 * self.slowing_m_s2())
    }

    /// A burn that is early enough, and the step and spare of a later one that is not. It works
    /// back from the impact, since a path that dips twice may have two such pairs.
    async fn bracket(&self, impact: u64, speed_m_s: f64) -> Result<(Attempt, (u64, f64)), NoBurn> {
        let start = self.coast.start();
        // The steps that were too late, in order, each with its spare.
        let mut tried = vec![(impact, -self.stopping_m(speed_m_s) - MARGIN_M)];
        let mut lead =
            1 + (0.5 * speed_m_s / self.slowing_m_s2() / start.rules().step_s).at_most(1e15) as u64;
        let mut second_looks =
            if start.motion_m_s().dot(start.up()) > 0.0 { SECOND_LOOKS } else { 0 };
        loop {
            let step = if tried[0].0 > start.steps() {
                impact.saturating_sub(lead).max(start.steps())
            } else if let Some(step) = beside_the_best(&tried).filter(|_| second_looks > 0) {
                second_looks -= 1;
                step
            } else {
                return Err(NoBurn::TooLate);
            };
            let attempt = self.attempt(step, self.throttle).await;
            let later = tried.partition_point(|late| late.0 < step);
            if attempt.spare_m >= 0.0 {
                return Ok((attempt, tried[later]));
            }
            // A lander that is already on the burn's path may use up the margin.
            let stops = attempt.burn.ending == Ending::Stops && attempt.burn.thrust_to_weight > 1.0;
            if stops && step == start.steps() {
                return Ok((attempt, (step + 1, -1.0)));
            }
            tried.insert(later, (step, attempt.spare_m));
            lead = lead.saturating_mul(2);
        }
    }

    /// The last burn that is early enough, and the spare of the next. By regula falsi, in the
    /// Illinois form: an end that stays put counts for less and less.
    async fn narrow(&self, mut early: Attempt, mut late: (u64, f64)) -> (Attempt, f64) {
        let mut weights = [1.0, 1.0];
        while late.0 - early.step > 1 {
            let (above, below) = (early.spare_m * weights[0], -late.1 * weights[1]);
            let share = if above.is_finite() { above / (above + below) } else { 0.5 };
            let gap = late.0 - early.step;
            let step = early.step + ((gap as f64 * share) as u64).clamp(1, gap - 1);
            let attempt = self.attempt(step, self.throttle).await;
            if attempt.spare_m >= 0.0 {
                (early, weights) = (attempt, [1.0, 0.5 * weights[1]]);
            } else {
                (late, weights) = ((step, attempt.spare_m), [0.5 * weights[0], 1.0]);
            }
        }
        (early, late.1)
    }

    /// The least throttle for the first step of `last` that still stops in time.
    async fn ease(&self, last: &Attempt, late_m: f64) -> f64 {
        let (mut enough, mut short) = ((self.throttle, last.spare_m), (0.0, late_m));
        for _ in 0..EASING_ROUNDS {
            if enough.1 < 2.0 * MARGIN_M {
                break;
            }
            let share = (MARGIN_M - short.1) / (enough.1 - short.1);
            let first = short.0 + (enough.0 - short.0) * share;
            let spare_m = self.attempt(last.step, first).await.spare_m;
            match spare_m {
                f64::INFINITY => break,
                0.0.. => enough = (first, spare_m),
                _ => short = (first, spare_m),
            }
        }
        enough.0
    }
}

/// The middle of the wider gap next to the step that came nearest to stopping.
fn beside_the_best(tried: &[(u64, f64)]) -> Option<u64> {
    let best = (0..tried.len()).max_by(|&a, &b| tried[a].1.total_cmp(&tried[b].1))?;
    let around = &tried[best.saturating_sub(1)..(best + 2).min(tried.len())];
    let (width, from) = around.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[0].0)).max()?;
    (width > 1).then_some(from + width / 2)
}
