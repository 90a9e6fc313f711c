//! A trial, whose flights other workers fly.

use downrange_flight::frames::{LocalFrame, direction_of};
use downrange_lab::{Goal, Grade, Mark, Outcome, Vec3};
use js_sys::Uint8Array;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::requests;
use crate::workers::{gather, share_out};

const FLIGHTS_KEPT: usize = 2000;
const MORE_MISSES_KEPT: usize = 200;

#[wasm_bindgen]
pub struct Trial {
    trial: downrange_lab::Trial,
    goal: Goal,
    grade: Grade,
    target: Option<Vec3>,
    /// Each with its number, and whether it passed.
    kept: Vec<(u64, Outcome, bool)>,
}

#[wasm_bindgen]
impl Trial {
    #[wasm_bindgen(constructor)]
    pub fn new(conditions: &str, pilot: &str, goal: &str, runs: f64) -> Result<Trial, JsError> {
        let ((scenario, seed), pilot) =
            (requests::conditions(conditions)?, requests::pilot(pilot)?);
        Ok(Self {
            trial: downrange_lab::Trial::new(&scenario, pilot, runs as u64).seed(seed),
            goal: requests::goal(goal)?,
            grade: Grade::default(),
            target: scenario.target(),
            kept: Vec::new(),
        })
    }

    pub fn orders(&self, parts: usize, most_flights: usize) -> Vec<Uint8Array> {
        share_out(&self.trial.order(most_flights as u64), parts)
    }

    pub fn accept(&mut self, answers: Vec<Uint8Array>) -> Result<(), JsError> {
        let flights = self.trial.accept(gather(&answers)?);
        let marks = self.grade.add(&flights, &self.goal)?;
        for ((id, outcome), Mark { passed, .. }) in flights.into_iter().zip(marks) {
            if self.kept.len() < FLIGHTS_KEPT + if passed { 0 } else { MORE_MISSES_KEPT } {
                self.kept.push((id.number(), outcome, passed));
            }
        }
        Ok(())
    }

    pub fn progress(&mut self) -> String {
        let summary = self.trial.summary();
        let centre = summary.ellipse.map(|it| direction_of(it.latitude_deg, it.longitude_deg));
        let frame = centre.map(LocalFrame::at);
        let place = |site_m: Vec3| frame.map(|frame| frame.to_local(site_m));
        let describe = |(flight, end, passed): &(u64, Outcome, bool)| {
            let place = place(end.site_m.into()).filter(|_| end.touched_down());
            json!({
                "flight": flight,
                "outcome": end.verdict.name(),
                "passed": passed,
                "reason": (!passed).then(|| Mark::why_not_passed(end)),
                "east_m": place.map(|local| local[0]),
                "north_m": place.map(|local| local[1]),
                "fuel_used_kg": end.fuel_used_kg,
                "time_s": end.time_s,
                "peak_acceleration_m_s2": end.peak_acceleration_m_s2,
                "descent_rate_m_s": end.descent_rate_m_s,
            })
        };
        let ground_m = self.kept.first().map_or(0.0, |kept| Vec3::from(kept.1.site_m).length());
        let target = self.target.and_then(|target| place(target * ground_m));
        let progress = json!({
            "summary": summary,
            "passed": self.grade.passed,
            "mean_fuel_used_kg": self.grade.mean_fuel_used_kg,
            "flights": self.kept.iter().map(describe).collect::<Value>(),
            "target": target.map(|local| json!({ "east_m": local[0], "north_m": local[1] })),
        });
        progress.to_string()
    }
}
