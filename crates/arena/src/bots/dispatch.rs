//! Which job to take, and when to go for fuel instead.

use downrange_math::Vec3;

use super::chart::{Chart, level};
use super::route::trip_s;
use crate::TICK_S;
use crate::flight::{ENGINE_W, FUEL_KG_PER_J};
use crate::messages::Job;

/// Loading and unloading.
const HANDLING_S: f64 = 8.0;
/// Deadlines and fuel must allow for flights that take this much longer than reckoned.
const CAUTION: f64 = 1.3;
/// The simple bot's rule for fuel: enough for the longest job, and then the way to a pump.
const SIMPLE_RESERVE_KG: f64 = 24.0;

/// The job that a craft means to take next, and the tick at which it could be at the cargo.
#[derive(Clone, Copy)]
pub(super) struct Earmark {
    pub job: u32,
    pub ready_tick: u64,
}

/// A craft as it will be when it is free.
pub(super) struct Prospect {
    pub place_m: Vec3,
    pub tick: u64,
    pub fuel_kg: f64,
}

impl Prospect {
    /// The ends of a job that can be flown without entering the blind zone.
    fn ends_m(&self, job: &Job, chart: &Chart) -> Option<[Vec3; 2]> {
        let (from_m, to_m) = (chart.deck_m(job.from)?, chart.deck_m(job.to)?);
        let open = !chart.crosses_zone(self.place_m, from_m) && !chart.crosses_zone(from_m, to_m);
        open.then_some([from_m, to_m])
    }

    pub fn nearest_job(&self, offers: &[Job], chart: &Chart) -> Option<Earmark> {
        let open = offers.iter().filter_map(|job| Some((job.id, self.ends_m(job, chart)?[0])));
        let distances = open.map(|(job, from_m)| (level(from_m - self.place_m).length(), job));
        let (_, job) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (self.fuel_kg >= SIMPLE_RESERVE_KG).then_some(Earmark { job, ready_tick: self.tick })
    }

    /// The most pay for each second, of the jobs that it can finish in time and with fuel to reach
    /// a pump. A job that a mate has earmarked is left to whichever can start it first.
    pub fn best_job(
        &self,
        offers: &[Job],
        chart: &Chart,
        mates: impl Iterator<Item = Earmark> + Clone,
    ) -> Option<Earmark> {
        let tick_after = |time_s: f64| self.tick + (time_s / TICK_S) as u64;
        let mut best = (0.0, None);
        for job in offers {
            let Some([from_m, to_m]) = self.ends_m(job, chart) else { continue };
            let ferry_s = trip_s(chart, self.place_m, from_m);
            let laden = 1.0 + f64::from(job.cargo_kg) / 4000.0;
            let time_s = ferry_s + laden * trip_s(chart, from_m, to_m) + HANDLING_S;
            let (rate, ready_tick) = (job.pay as f64 / time_s, tick_after(ferry_s));
            if rate <= best.0
                || tick_after(CAUTION * time_s) > job.deadline_tick
                || mates.clone().any(|mate| mate.job == job.id && mate.ready_tick <= ready_tick)
            {
                continue;
            }
            let pump_m = chart.nearest_pad(to_m, |pad| pad.fuel).and_then(|pad| chart.deck_m(pad));
            let flying_s = time_s + pump_m.map_or(600.0, |pump_m| trip_s(chart, to_m, pump_m));
            if CAUTION * flying_s * ENGINE_W * FUEL_KG_PER_J < self.fuel_kg {
                best = (rate, Some(Earmark { job: job.id, ready_tick }));
            }
        }
        best.1
    }
}
