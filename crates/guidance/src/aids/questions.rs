//! One aid at a time, for a pilot that has only so many steps to spend on looking ahead.

use downrange_flight::Forecast;

use super::budget::Task;
use super::coast::Coast;
use super::{Braking, LastBurn, NoBurn, Orbit, Waypoint};

/// The answer would take more steps than were left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfSteps;

pub fn orbit(now: &Forecast) -> Orbit {
    Orbit::of(now)
}

/// Where a coast meets the ground.
pub fn impact(now: Forecast, steps: &mut i64) -> Result<Option<Waypoint>, OutOfSteps> {
    let mut task = Task::new(async move |budget| Coast::from(now, &budget).await.impact);
    task.resume(steps).ok_or(OutOfSteps)
}

pub fn last_burn(
    now: Forecast,
    throttle: f64,
    steps: &mut i64,
) -> Result<Result<LastBurn, NoBurn>, OutOfSteps> {
    let mut task = Task::new(async move |budget| {
        LastBurn::on(&Coast::from(now, &budget).await, throttle, &budget).await
    });
    task.resume(steps).ok_or(OutOfSteps)
}

/// A burn against the motion, from now.
pub fn braking(now: Forecast, throttle: f64, steps: &mut i64) -> Result<Braking, OutOfSteps> {
    let mut task = Task::new(async move |budget| Braking::from(now, [throttle; 2], &budget).await);
    task.resume(steps).ok_or(OutOfSteps)
}
