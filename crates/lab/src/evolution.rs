//! The search for a good pilot.

use downrange_math::Real;
use downrange_search::Optimiser;
use serde::Serialize;

use crate::genome::Genome;
use crate::scoring::Scoring;
use crate::syllabus::Syllabus;
use crate::{
    AnyPilot, EvolutionSettings, FlightId, Host, InputError, InstructionSet, Mark, Order, Outcome,
    Scenario,
};

/// How one generation did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Generation {
    /// The best candidate's mean score: above 1 if it always landed.
    pub best_fitness: f64,
    /// The median candidate's.
    pub median_fitness: f64,
    /// The best candidate's mean cost over its landings, in the goal's unit.
    pub best_cost: Option<f64>,
    /// The share of all the generation's flights that landed, or passed a goal script.
    pub landed_share: f64,
}

/// Without disturbances a search settles quickly, but not always in the best basin.
const CALM_GENERATIONS_PER_START: usize = 80;
const FINALISTS: usize = 12;
/// Finalists fly this many times as many flights as a candidate. So does the best pilot so far,
/// every few generations, to find the flights that it fails.
const FINAL_FLIGHTS_FACTOR: usize = 25;
const GENERATIONS_PER_CHECK: usize = 5;

/// Every candidate flies every flight. Then the best pilot so far flies the check, if there is one.
struct Stage {
    candidates: Vec<Vec<f64>>,
    flights: Vec<FlightId>,
    check: Vec<FlightId>,
}

impl Stage {
    fn contest(&self) -> usize {
        self.candidates.len() * self.flights.len()
    }
}

/// A search in progress.
pub struct Evolution {
    scenario: Scenario,
    /// No parameter bears on a transfer, and it would take nearly all the time.
    descent: Option<Scenario>,
    genome: Genome,
    settings: EvolutionSettings,
    scoring: Scoring,
    syllabus: Syllabus,
    optimiser: Box<dyn Optimiser>,
    /// The start, and the finalists of earlier restarts.
    finalists: Vec<Vec<f64>>,
    /// The genes of the best pilot so far, and its fitness.
    best: (Vec<f64>, f64),
    history: Vec<Generation>,
    finished: bool,
    fault: Option<InputError>,
    steps: u64,
}

impl Evolution {
    /// A search among pilots of the kind of `start`. The result is never ranked below `start`.
    pub fn new(
        scenario: &Scenario,
        start: impl Into<AnyPilot>,
        settings: EvolutionSettings,
    ) -> Result<Self, InputError> {
        if !(2..=1000).contains(&settings.population) || !(1..=1000).contains(&settings.flights) {
            return Err(InputError::new(
                "a search needs a population of 2 to 1000, and 1 to 1000 flights for each",
            ));
        }
        let (whole, start) = (scenario, start.into());
        let is_built_in = matches!(start, AnyPilot::BuiltIn(_));
        let descent = is_built_in.then(|| downrange_guidance::after_transfer(whole)).flatten();
        let scenario = descent.as_ref().unwrap_or(whole);
        let genome = Genome::new(start, whole, scenario)?;
        let first = genome.start_genes();
        Ok(Self {
            scenario: whole.clone(),
            optimiser: genome.optimiser(Some(&first), &settings, 0),
            genome,
            scoring: Scoring::new(scenario),
            descent,
            syllabus: Syllabus::new(settings.seed, settings.flights),
            settings,
            finalists: vec![first.clone()],
            best: (first, f64::NEG_INFINITY),
            history: Vec::new(),
            finished: false,
            fault: None,
            steps: 0,
        })
    }

    /// Flies one generation or, after the last, the finalists. Returns whether there is more to
    /// do; if the host has cancelled, it changes nothing and returns false.
    pub fn advance(&mut self, host: &dyn Host) -> bool {
        let Some(order) = self.order() else { return false };
        self.accept(&order.fly(&self.scenario, &self.genome.start, InstructionSet::fastest(), host))
    }

    /// The flights of the next stage, for others to fly with the first pilot and the scenario.
    #[doc(hidden)]
    pub fn order(&self) -> Option<Order> {
        let mut order = Order::default();
        order.after_transfer = self.descent.is_some();
        let Stage { candidates, flights, check } = self.stage()?;
        for candidate in &candidates {
            order.add(self.genome.values(candidate), flights.iter().copied());
        }
        order.add(self.genome.values(&self.best.0), check.into_iter());
        Some(order)
    }

    /// Takes the outcomes of [`Evolution::order`], and returns what `advance` would.
    #[doc(hidden)]
    pub fn accept(&mut self, outcomes: &[Outcome]) -> bool {
        let is_whole = |stage: &Stage| outcomes.len() == stage.contest() + stage.check.len();
        let Some(stage) = self.stage().filter(is_whole) else { return false };
        match self.settings.goal.judge(outcomes) {
            _ if self.history.is_empty() && outcomes.iter().all(Outcome::pilot_failed) => {
                let problem = format!("the pilot fails in every flight: {}", outcomes[0].reason());
                self.fault = Some(InputError::new(problem));
            }
            Err(error) => self.fault = Some(error),
            Ok(marks) if self.is_breeding() => self.breed(&stage, outcomes, &marks),
            Ok(marks) => self.rank_finalists(stage, outcomes, &marks),
        }
        self.steps += outcomes.iter().map(|outcome| outcome.steps).sum::<u64>();
        !self.finished && self.fault.is_none()
    }

    /// Searches to the end, and returns the best pilot.
    pub fn run(&mut self, host: &dyn Host) -> AnyPilot {
        while self.advance(host) {}
        self.best()
    }

    /// The best pilot so far.
    pub fn best(&self) -> AnyPilot {
        self.genome.pilot_with(&self.best.0)
    }

    /// The candidates of the next generation.
    pub fn population(&self) -> impl ExactSizeIterator<Item = AnyPilot> {
        self.optimiser.candidates().iter().map(|genes| self.genome.pilot_with(genes))
    }

    /// What the candidates fly: the scenario, from the end of its transfer if it has one.
    pub fn training_scenario(&self) -> &Scenario {
        self.descent.as_ref().unwrap_or(&self.scenario)
    }

    /// What ended the search, if a goal script failed or the pilot could not fly at all.
    pub fn fault(&self) -> Option<&InputError> {
        self.fault.as_ref()
    }

    /// The generations so far.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// Whether the search ran to its end.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The steps flown so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// About how many flights the whole search flies, for a progress bar.
    pub fn planned_flights(&self) -> u64 {
        let EvolutionSettings { generations, population, flights, .. } = self.settings;
        let finals = if self.is_random() {
            (FINALISTS + generations / GENERATIONS_PER_CHECK) * FINAL_FLIGHTS_FACTOR
        } else {
            0
        };
        (generations as u64 * population as u64 + finals as u64) * flights as u64
    }

    /// The settings in use.
    pub fn settings(&self) -> &EvolutionSettings {
        &self.settings
    }

    fn is_random(&self) -> bool {
        self.training_scenario().is_random()
    }

    fn is_breeding(&self) -> bool {
        self.history.len() < self.settings.generations
    }

    fn stage(&self) -> Option<Stage> {
        let (generation, count) = (self.history.len(), self.settings.flights);
        if self.finished || self.fault.is_some() {
            None
        } else if self.is_breeding() {
            let is_due = self.is_random() && (generation + 1).is_multiple_of(GENERATIONS_PER_CHECK);
            let checks = if is_due { count * FINAL_FLIGHTS_FACTOR } else { 0 };
            Some(Stage {
                candidates: self.optimiser.candidates().to_vec(),
                flights: self.syllabus.flights("training", generation, count),
                check: self.syllabus.flights("check", generation, checks),
            })
        } else {
            let mut candidates =
                [self.finalists.clone(), self.optimiser.finalists(FINALISTS)].concat();
            candidates.extend((!self.is_random()).then(|| self.best.0.clone()));
            let count = if self.is_random() { count * FINAL_FLIGHTS_FACTOR } else { 1 };
            let flights = self.syllabus.flights("final", 0, count);
            Some(Stage { candidates, flights, check: Vec::new() })
        }
    }

    fn breed(&mut self, stage: &Stage, outcomes: &[Outcome], marks: &[Mark]) {
        let ((marks, checked), flights) = (marks.split_at(stage.contest()), stage.flights.len());
        if !checked.is_empty() {
            self.syllabus.review(marks, flights);
            self.syllabus.learn(&stage.check, checked);
        }
        let costs = |marks: &[Mark]| -> Vec<f64> {
            marks.iter().filter(|mark| mark.passed).filter_map(|mark| mark.cost).collect()
        };
        let all_costs = costs(marks);
        let landed_share = all_costs.len() as f64 / marks.len() as f64;
        // Until something lands, no score depends on the scale of costs.
        if !all_costs.is_empty() && self.history.iter().all(|earlier| earlier.landed_share == 0.0) {
            let sizes = all_costs.into_iter().map(f64::abs).collect();
            self.scoring.typical_cost = median(sizes).at_least(1e-9);
        }

        let fitness = self.fitness(outcomes, marks, flights);
        let winner = place_of_best(&fitness);
        let winning_costs = costs(&marks[winner * flights..][..flights]);
        self.history.push(Generation {
            best_fitness: fitness[winner],
            median_fitness: median(fitness.clone()),
            best_cost: (!winning_costs.is_empty()).then(|| mean(winning_costs.into_iter())),
            landed_share,
        });
        self.optimiser.advance(&fitness);

        if self.is_random() {
            // One generation's winner is partly just lucky.
            self.best.0 = self.optimiser.finalists(1).swap_remove(0);
            return;
        }
        if fitness[winner] > self.best.1 {
            self.best = (stage.candidates[winner].clone(), fitness[winner]);
        }
        if self.history.len().is_multiple_of(CALM_GENERATIONS_PER_START) {
            self.finalists.extend(self.optimiser.finalists(1));
            self.optimiser = self.genome.optimiser(None, &self.settings, self.history.len());
        }
    }

    fn rank_finalists(&mut self, mut stage: Stage, outcomes: &[Outcome], marks: &[Mark]) {
        let fitness = self.fitness(outcomes, marks, stage.flights.len());
        let winner = place_of_best(&fitness);
        self.best = (stage.candidates.swap_remove(winner), fitness[winner]);
        self.finished = true;
    }

    /// For each row of `flights` marks.
    fn fitness(&self, outcomes: &[Outcome], marks: &[Mark], flights: usize) -> Vec<f64> {
        let score = |(outcome, mark)| self.scoring.score(outcome, mark);
        let rows = outcomes.chunks(flights).zip(marks.chunks(flights));
        rows.map(|(outcomes, marks)| mean(outcomes.iter().zip(marks).map(score))).collect()
    }
}

fn place_of_best(fitness: &[f64]) -> usize {
    (0..fitness.len())
        .fold(0, |best, place| if fitness[place] > fitness[best] { place } else { best })
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
