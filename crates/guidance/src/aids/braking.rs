//! A burn against the motion, until the lander stops.

use downrange_flight::{Command, Forecast};
use downrange_math::{Real, Vec3};
use serde::Serialize;

use super::budget::Budget;
use super::path::{Path, Waypoint};

/// Below about this speed the direction comes upright, so that it never spins.
const UPRIGHT_BELOW_M_S: f64 = 2.0;
/// A lander that has stopped descending has stopped, if it is slower than this.
const STOPPED_M_S: f64 = 1.5 * UPRIGHT_BELOW_M_S;

/// The unit vector against a motion over the ground, which comes upright as that dies away.
pub fn against(motion_m_s: Vec3, up: Vec3) -> Vec3 {
    // It fades out fast, or a burn would end well away from one that is straight against the motion.
    let fading = 1.0 + (motion_m_s.length_squared() / UPRIGHT_BELOW_M_S.squared()).squared();
    let direction = up * (2.0 * UPRIGHT_BELOW_M_S / fading) - motion_m_s;
    if direction.length() > 1e-6 { direction.unit() } else { up }
}

pub(crate) fn backwards(now: &Forecast) -> Vec3 {
    against(now.motion_m_s(), now.up())
}

/// How a braking burn ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The lander comes to rest, above the ground.
    Stops,
    HitsGround,
    /// The fuel is gone first.
    RunsDry,
    /// It is still going at the end of what can be predicted.
    TimeLimit,
}

/// A burn against the motion over the ground.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Braking {
    #[serde(skip)]
    pub path: Path,
    pub ending: Ending,
    /// Where it ends.
    #[serde(flatten)]
    pub end: Waypoint,
    pub fuel_used_kg: f64,
    /// What the thrust at the end is of the weight.
    #[serde(skip)]
    pub(crate) thrust_to_weight: f64,
}

impl Braking {
    /// Burns at `throttle` from the next step on, and at `first_throttle` in this one.
    pub(crate) async fn from(
        mut now: Forecast,
        [first_throttle, throttle]: [f64; 2],
        budget: &Budget,
    ) -> Self {
        let (mut path, used_before_kg) = (Path::starting_at(&now), now.fuel_used_kg());
        let mut command = Command::new(first_throttle, now.up(), false);
        let ending = loop {
            let before_m_s = now.motion_m_s();
            command.direction = backwards(&now);
            budget.step(&mut now, command).await;
            budget.charge(1);
            command.throttle = throttle;
            let motion_m_s = now.motion_m_s();
            let is_slow = motion_m_s.length_squared() < STOPPED_M_S.squared()
                || motion_m_s.dot(before_m_s) < 0.0;
            match now.outcome() {
                Some(outcome) if outcome.touched_down() => break Ending::HitsGround,
                Some(_) => break Ending::TimeLimit,
                None if is_slow && motion_m_s.dot(now.up()) > -1e-9 => break Ending::Stops,
                None if now.fuel_kg() == 0.0 => break Ending::RunsDry,
                None => path.follow(&now),
            }
        };
        path.end_at(&now);
        let gravity_m_s2 = now.world().mu_m3_s2 / now.position_m().length_squared();
        Self {
            path,
            ending,
            end: Waypoint::of(&now),
            fuel_used_kg: now.fuel_used_kg() - used_before_kg,
            thrust_to_weight: thrust_m_s2(&now, throttle) / gravity_m_s2,
        }
    }
}

/// What a throttle gives now, within the engine's limits.
pub(crate) fn thrust_m_s2(now: &Forecast, throttle: f64) -> f64 {
    let world = now.world();
    let throttle = throttle.at_least(world.min_throttle).at_most(world.max_throttle);
    throttle * world.max_thrust_n / (world.dry_mass_kg + now.fuel_kg())
}
