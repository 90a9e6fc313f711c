//! The parameters of a pilot that a search may change.

use downrange_math::Stream;
use downrange_search::{CmaEs, Genetic, Optimiser, Range};

use crate::{AnyPilot, EvolutionSettings, InputError, Scenario, Search};

const START_SPREAD: f64 = 0.2;

pub(crate) struct Genome {
    pub start: AnyPilot,
    start_values: Vec<f64>,
    /// Of each gene, among the pilot's parameters.
    places: Vec<usize>,
    ranges: Vec<Range>,
}

impl Genome {
    /// The values are those of `whole`, and the ranges those of the part of it that is searched on.
    pub fn new(start: AnyPilot, whole: &Scenario, part: &Scenario) -> Result<Self, InputError> {
        let parameters = start.parameters(part).into_iter().enumerate();
        let (places, ranges): (Vec<_>, Vec<_>) =
            parameters.filter_map(|(place, parameter)| Some((place, parameter.range?))).unzip();
        if places.is_empty() {
            let advice = match start {
                AnyPilot::BuiltIn(_) => "Allowed: classic, pid, predictive, orbit",
                _ => "Declare a number to tune, as in `let gain = tune(0.5, 0.1, 2);`",
            };
            let problem = format!("the pilot `{}` has nothing to evolve", start.kind_name());
            return Err(InputError::new(format!("{problem}. {advice}")));
        }
        Ok(Self { start_values: start.values(whole), start, places, ranges })
    }

    pub fn start_genes(&self) -> Vec<f64> {
        self.places.iter().map(|&place| self.start_values[place]).collect()
    }

    pub fn pilot_with(&self, genes: &[f64]) -> AnyPilot {
        self.start.with_changes(self.changes(genes))
    }

    /// Of all the pilot's parameters.
    pub fn values(&self, genes: &[f64]) -> Vec<f64> {
        let mut values = self.start_values.clone();
        self.changes(genes).for_each(|(place, value)| values[place] = value);
        values
    }

    /// From these genes, or from a random place.
    pub fn optimiser(
        &self,
        from: Option<&[f64]>,
        settings: &EvolutionSettings,
        generation: usize,
    ) -> Box<dyn Optimiser> {
        let (ranges, population) = (&self.ranges, settings.population);
        let mut stream = Stream::new(settings.seed, generation as u64, "search");
        match settings.search {
            Search::Genetic => Box::new(Genetic::new(ranges, population, stream)),
            Search::Cma => {
                let random: Vec<f64> =
                    ranges.iter().map(|range| range.from_unit(stream.uniform())).collect();
                let from = from.unwrap_or(&random);
                Box::new(CmaEs::new(ranges, from, START_SPREAD, population, stream))
            }
        }
    }

    fn changes(&self, genes: &[f64]) -> impl Iterator<Item = (usize, f64)> {
        self.places.iter().copied().zip(genes.iter().copied())
    }
}
