//! An evolution, whose flights other workers fly.

use downrange_lab::{AnyPilot, Evolution, EvolutionSettings, FlightId, Sample, Trace};
use js_sys::Uint8Array;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::requests::{self, GoalSource};
use crate::workers::{gather, share_out};

const PROFILE_POINTS: usize = 250;

#[derive(Deserialize)]
struct SearchRequest {
    goal: GoalSource,
    search: String,
    generations: Option<usize>,
    population: Option<usize>,
    flights: Option<usize>,
}

#[wasm_bindgen]
pub struct Search(Evolution);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(conditions: &str, pilot: &str, request: &str) -> Result<Search, JsError> {
        let ((scenario, seed), pilot) =
            (requests::conditions(conditions)?, requests::pilot(pilot)?);
        let request: SearchRequest = serde_json::from_str(request)?;
        let mut settings = EvolutionSettings::for_pilot(&scenario, &pilot, request.search.parse()?);
        (settings.goal, settings.seed) = (request.goal.read()?, seed);
        settings.generations = request.generations.unwrap_or(settings.generations);
        settings.population = request.population.unwrap_or(settings.population);
        settings.flights = request.flights.unwrap_or(settings.flights);
        Ok(Self(Evolution::new(&scenario, pilot, settings)?))
    }

    pub fn orders(&self, parts: usize) -> Vec<Uint8Array> {
        self.0.order().map(|order| share_out(&order, parts)).unwrap_or_default()
    }

    pub fn accept(&mut self, answers: Vec<Uint8Array>) -> Result<(), JsError> {
        self.0.accept(&gather(&answers)?);
        self.0.fault().map_or(Ok(()), |fault| Err(fault.clone().into()))
    }

    pub fn progress(&self) -> String {
        let best = self.0.best();
        let form = if matches!(best, AnyPilot::Script(_)) { "script" } else { "toml" };
        let progress = json!({
            "generations": self.0.settings().generations,
            "history": self.0.history(),
            "finished": self.0.is_finished(),
            "steps": self.0.steps(),
            "best": { form: best.to_text() },
        });
        progress.to_string()
    }

    /// Of the first few candidates, all on the same flight.
    pub fn profiles(&self, count: usize) -> Result<String, JsError> {
        let settings = self.0.settings();
        let profile = |pilot: AnyPilot| {
            let id = FlightId::new(settings.seed, 0);
            let (trace, outcome) = Trace::of(self.0.training_scenario(), pilot, id);
            // Counted from the end, so that the touchdown is one of the points.
            let every = trace.samples.len().div_ceil(PROFILE_POINTS);
            let column = |read: fn(&Sample) -> f64| -> Vec<f64> {
                trace.samples.iter().rev().step_by(every).rev().map(read).collect()
            };
            Ok(json!({
                "passed": settings.goal.judge([&outcome])?[0].passed,
                "height_m": column(|at| at.height_m),
                "descent_rate_m_s": column(|at| at.descent_rate_m_s),
            }))
        };
        let profiles: Result<Value, JsError> =
            self.0.population().take(count).map(profile).collect();
        Ok(profiles?.to_string())
    }
}
