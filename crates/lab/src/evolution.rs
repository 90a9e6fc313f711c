//! The search for a good pilot.

use downrange_guidance::Squadron;
use downrange_math::{Real, Stream};
use downrange_search::{CmaEs, Genetic, Optimiser, Range};
use serde::Serialize;

use crate::fleet::fly_all;
use crate::goal::Scoring;
use crate::syllabus::Syllabus;
use crate::{
    EvolutionSettings, FlightId, Host, InputError, InstructionSet, Outcome, PilotDesign, Scenario,
    Search,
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
    /// The share of all the generation's flights that landed.
    pub landed_share: f64,
}

/// Without disturbances a search settles quickly, but not always in the best basin.
const CALM_GENERATIONS_PER_START: usize = 80;
const START_SPREAD: f64 = 0.2;
const FINALISTS: usize = 12;
/// Finalists fly this many times as many flights as a candidate. So does the best pilot so far,
/// every few generations, to find the flights that it fails.
const FINAL_FLIGHTS_FACTOR: usize = 25;
const GENERATIONS_PER_CHECK: usize = 5;

/// One of the pilot's parameters that the search may change.
struct Gene {
    place: usize,
    range: Range,
}

/// A search in progress.
pub struct Evolution {
    scenario: Scenario,
    start: PilotDesign,
    start_values: Vec<f64>,
    genes: Vec<Gene>,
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
    steps: u64,
}

impl Evolution {
    /// A search among pilots of the kind of `start`. The result is never ranked below `start`.
    pub fn new(
        scenario: &Scenario,
        start: &PilotDesign,
        settings: EvolutionSettings,
    ) -> Result<Self, InputError> {
        if settings.population < 2 || settings.flights == 0 {
            return Err(InputError::new(
                "a search needs a population of 2 or more, and 1 flight or more",
            ));
        }
        let start_values = start.values(scenario);
        // No parameter bears on a transfer, and it would take nearly all the time.
        let descent = downrange_guidance::after_transfer(scenario);
        let scenario = descent.as_ref().unwrap_or(scenario);
        let tunings = start.kind().tunings(scenario).into_iter().enumerate();
        let genes: Vec<Gene> = tunings
            .filter_map(|(place, tuning)| Some(Gene { place, range: tuning.range? }))
            .collect();
        if genes.is_empty() {
            let kind = start.kind().name();
            let problem = format!(
                "the pilot `{kind}` has nothing to evolve. Allowed: classic, pid, predictive, orbit"
            );
            return Err(InputError::new(problem));
        }
        let first: Vec<f64> = genes.iter().map(|gene| start_values[gene.place]).collect();
        let vehicle = scenario.nominal().vehicle;
        Ok(Self {
            scenario: scenario.clone(),
            start: start.clone(),
            start_values,
            optimiser: new_optimiser(&genes, Some(&first), &settings, 0),
            genes,
            settings,
            scoring: Scoring {
                goal: settings.goal,
                typical_cost: vehicle.fuel_kg.at_least(1.0),
                keeps_margin: scenario.is_random(),
            },
            syllabus: Syllabus::new(settings.seed, settings.flights),
            finalists: vec![first.clone()],
            best: (first, f64::NEG_INFINITY),
            history: Vec::new(),
            finished: false,
            steps: 0,
        })
    }

    /// Flies one generation or, after the last, the finalists. Returns whether there is more to
    /// do; if the host has cancelled, it changes nothing and returns false.
    pub fn advance(&mut self, host: &dyn Host) -> bool {
        if self.finished {
            return false;
        }
        let flown = match self.history.len() < self.settings.generations {
            true => self.breed(host),
            false => self.rank_finalists(host),
        };
        flown.is_some() && !self.finished
    }

    /// Searches to the end, and returns the best pilot.
    pub fn run(&mut self, host: &dyn Host) -> PilotDesign {
        while self.advance(host) {}
        self.best()
    }

    /// The best pilot so far.
    pub fn best(&self) -> PilotDesign {
        let parameters = self.start.kind().parameters();
        self.genes.iter().zip(&self.best.0).fold(self.start.clone(), |design, (gene, &value)| {
            design.with(parameters[gene.place].name, value).expect("ranges lie within limits")
        })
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
        let finals = if self.scenario.is_random() {
            (FINALISTS + generations / GENERATIONS_PER_CHECK) * FINAL_FLIGHTS_FACTOR
        } else {
            0
        };
        (generations as u64 * population as u64 + finals as u64) * flights as u64
    }

    /// The settings in use.
    pub fn settings(&self) -> EvolutionSettings {
        self.settings
    }

    fn breed(&mut self, host: &dyn Host) -> Option<()> {
        let (candidates, flights) = (self.optimiser.candidates().to_vec(), self.settings.flights);
        let generation = self.history.len();
        let outcomes =
            self.fly(host, &candidates, &self.syllabus.flights("training", generation, flights))?;
        if self.scenario.is_random() && (generation + 1).is_multiple_of(GENERATIONS_PER_CHECK) {
            let check = self.syllabus.flights("check", generation, flights * FINAL_FLIGHTS_FACTOR);
            let checked = self.fly(host, std::slice::from_ref(&self.best.0), &check)?;
            self.count_steps(&checked);
            self.syllabus.review(&outcomes, flights);
            self.syllabus.learn(&check, &checked);
        }
        self.count_steps(&outcomes);
        let costs = |outcomes: &[Outcome]| -> Vec<f64> {
            let landings = outcomes.iter().filter(|outcome| outcome.succeeded());
            landings.map(|outcome| self.settings.goal.cost(outcome)).collect()
        };
        let all_costs = costs(&outcomes);
        let landed_share = all_costs.len() as f64 / outcomes.len() as f64;
        // Until something lands, no score depends on the scale of costs.
        if !all_costs.is_empty() && self.history.iter().all(|earlier| earlier.landed_share == 0.0) {
            self.scoring.typical_cost = median(all_costs).at_least(1e-9);
        }

        let fitness = self.fitness(&outcomes, flights);
        let winner = place_of_best(&fitness);
        let winning_costs = costs(&outcomes[winner * flights..][..flights]);
        self.history.push(Generation {
            best_fitness: fitness[winner],
            median_fitness: median(fitness.clone()),
            best_cost: (!winning_costs.is_empty()).then(|| mean(winning_costs.into_iter())),
            landed_share,
        });
        self.optimiser.advance(&fitness);

        if self.scenario.is_random() {
            // One generation's winner is partly just lucky.
            self.best.0 = self.optimiser.finalists(1).swap_remove(0);
            return Some(());
        }
        if fitness[winner] > self.best.1 {
            self.best = (candidates[winner].clone(), fitness[winner]);
        }
        if self.history.len().is_multiple_of(CALM_GENERATIONS_PER_START) {
            self.finalists.extend(self.optimiser.finalists(1));
            self.optimiser = new_optimiser(&self.genes, None, &self.settings, self.history.len());
        }
        Some(())
    }

    fn rank_finalists(&mut self, host: &dyn Host) -> Option<()> {
        let mut finalists = [self.finalists.clone(), self.optimiser.finalists(FINALISTS)].concat();
        let flights = if self.scenario.is_random() {
            self.settings.flights * FINAL_FLIGHTS_FACTOR
        } else {
            finalists.push(self.best.0.clone());
            1
        };
        let outcomes = self.fly(host, &finalists, &self.syllabus.flights("final", 0, flights))?;
        self.count_steps(&outcomes);
        let fitness = self.fitness(&outcomes, flights);
        let winner = place_of_best(&fitness);
        (self.best, self.finished) = ((finalists.swap_remove(winner), fitness[winner]), true);
        Some(())
    }

    /// Flies every candidate on every flight, and returns a row of outcomes for each candidate.
    fn fly(
        &self,
        host: &dyn Host,
        candidates: &[Vec<f64>],
        flights: &[FlightId],
    ) -> Option<Vec<Outcome>> {
        let values = |candidate: &Vec<f64>| {
            let mut values = self.start_values.clone();
            for (gene, &value) in self.genes.iter().zip(candidate) {
                values[gene.place] = value;
            }
            values
        };
        let squadron =
            Squadron { kind: self.start.kind(), members: candidates.iter().map(values).collect() };
        let plan = |place: usize| (flights[place % flights.len()], place / flights.len());
        let count = candidates.len() * flights.len();
        let (scenario, instructions) = (&self.scenario, InstructionSet::fastest());
        let outcomes =
            fly_all(host, count, &plan, &|jobs| squadron.fly(scenario, instructions, jobs));
        (outcomes.len() == count).then_some(outcomes)
    }

    fn count_steps(&mut self, outcomes: &[Outcome]) {
        self.steps += outcomes.iter().map(|outcome| outcome.steps).sum::<u64>();
    }

    fn fitness(&self, outcomes: &[Outcome], flights: usize) -> Vec<f64> {
        let score = |outcome| self.scoring.score(outcome);
        outcomes.chunks(flights).map(|outcomes| mean(outcomes.iter().map(score))).collect()
    }
}

/// From `start`, or from a random place.
fn new_optimiser(
    genes: &[Gene],
    start: Option<&[f64]>,
    settings: &EvolutionSettings,
    generation: usize,
) -> Box<dyn Optimiser> {
    let ranges: Vec<Range> = genes.iter().map(|gene| gene.range).collect();
    let mut stream = Stream::new(settings.seed, generation as u64, "search");
    match settings.search {
        Search::Genetic => Box::new(Genetic::new(&ranges, settings.population, stream)),
        Search::Cma => {
            let random: Vec<f64> =
                ranges.iter().map(|range| range.from_unit(stream.uniform())).collect();
            let start = start.unwrap_or(&random);
            Box::new(CmaEs::new(&ranges, start, START_SPREAD, settings.population, stream))
        }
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
