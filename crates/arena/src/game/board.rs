//! The jobs on offer.

use downrange_math::{Stream, pow};
use serde::{Deserialize, Serialize};

use crate::messages::Job;
use crate::{Map, Settings, TICKS_PER_S};

/// So that a small game still has work near every pad.
const FEWEST_OFFERS: usize = 120;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Board {
    /// Each with the tick at which it is withdrawn. In order of id.
    offers: Vec<(Job, u64)>,
    last_id: u32,
}

impl Board {
    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.offers.iter().map(|(job, _)| job)
    }

    pub fn take(&mut self, id: u32) -> Option<Job> {
        let index = self.offers.binary_search_by_key(&id, |(job, _)| job.id).ok()?;
        Some(self.offers.remove(index).0)
    }

    /// Once a second, withdraws old offers and makes up the number.
    pub fn refresh(&mut self, map: &Map, settings: &Settings, tick: u64) {
        if !tick.is_multiple_of(TICKS_PER_S) {
            return;
        }
        self.offers.retain(|&(_, withdrawn_tick)| tick < withdrawn_tick);
        while self.offers.len() < (settings.craft() * settings.jobs_per_craft).max(FEWEST_OFFERS) {
            self.last_id += 1;
            self.offers.push(draw(map, settings.seed, self.last_id, tick));
        }
    }
}

fn draw(map: &Map, seed: u64, id: u32, tick: u64) -> (Job, u64) {
    let (pads, mut stream) = (map.pads(), Stream::new(seed, id.into(), "arena job"));
    let from = stream.index(pads.len());
    let distance_m = |to: usize| pads[to].distance_m(pads[from].x_m, pads[from].y_m);
    let wanted_m = stream.between(1500.0, 8500.0);
    let miss_m = |to: &usize| (distance_m(*to) - wanted_m).abs();
    let others = (0..32).map(|_| (from + 1 + stream.index(pads.len() - 1)) % pads.len());
    let to = others.min_by(|a, b| miss_m(a).total_cmp(&miss_m(b))).unwrap_or(from);

    let cargo_kg = 50 + 10 * stream.index(36) as u32;
    let blind = [from, to].iter().any(|&pad| map.is_blind(pads[pad].x_m, pads[pad].y_m));
    let (blind_pay, blind_s) = if blind { (3.0, 180.0) } else { (1.0, 0.0) };
    let rate = 0.5 * pow(4.0, stream.uniform()) * (1.0 + f64::from(cargo_kg) / 800.0) * blind_pay;
    let pay = ((40.0 + 0.03 * distance_m(to)) * rate).round() as i64;

    // An offer is withdrawn while there is still time for a steady flight from nearby.
    let ticks = |time_s: f64| time_s as u64 * TICKS_PER_S;
    let withdrawn_tick = tick + ticks(stream.between(60.0, 480.0));
    let deadline_tick = withdrawn_tick + ticks(180.0 + distance_m(to) / 30.0 + blind_s);
    (Job { id, from, to, cargo_kg, pay, deadline_tick }, withdrawn_tick)
}
