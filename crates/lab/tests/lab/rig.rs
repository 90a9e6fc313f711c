//! The test rig: scenarios in one line, and hosts with threads and a cancel button.

use std::sync::atomic::{AtomicUsize, Ordering};

use downrange_lab::{FlightId, Host, Outcome, Scenario, Trial};

pub const ID: FlightId = FlightId::new(7, 3);
/// A short flight that uses every kind of state there is.
pub const BUSY: &str = "start.altitude_m=600; planet.spin=true; start.local_velocity_m_s=[8, 3, -20]; \
    attitude.model=rigid; vehicle.engine_delay_s=0.25; vehicle.engine_lag_s=0.2; wind.gust_m_s=4; \
    wind.speed_m_s=3; sensors.height_noise_m=0.3; sensors.velocity_noise_m_s=0.05; \
    run.time_limit_s=200";

/// A built-in scenario, with changes that are separated by semicolons.
#[track_caller]
pub fn scenario(name: &str, changes: &str) -> Scenario {
    let changes = changes.split(';').filter(|change| !change.trim().is_empty());
    Scenario::built_in(name).unwrap().with(changes).unwrap()
}

pub fn busy() -> Scenario {
    scenario("mars-10km", BUSY).rough().unwrap()
}

pub struct Threads {
    count: usize,
    cancel_after: usize,
    ended: AtomicUsize,
}

impl Threads {
    pub fn new(count: usize) -> Self {
        Self::cancelling(count, usize::MAX)
    }

    /// Cancels once this many flights have ended.
    pub fn cancelling(count: usize, cancel_after: usize) -> Self {
        Self { count, cancel_after, ended: AtomicUsize::new(0) }
    }

    pub fn ended(&self) -> usize {
        self.ended.load(Ordering::Relaxed)
    }
}

impl Host for Threads {
    fn on_every_thread(&self, work: &(dyn Fn() + Sync)) {
        std::thread::scope(|scope| {
            for _ in 0..self.count {
                scope.spawn(work);
            }
        });
    }

    fn cancelled(&self) -> bool {
        self.ended() >= self.cancel_after
    }

    fn flight_ended(&self) {
        self.ended.fetch_add(1, Ordering::Relaxed);
    }
}

pub fn flights(trial: &mut Trial, host: &dyn Host) -> Vec<(FlightId, Outcome)> {
    let batches = std::iter::repeat_with(|| trial.advance(host));
    batches.take_while(|batch| !batch.is_empty()).flatten().collect()
}
