//! The choices that shape a search.

use std::str::FromStr;

use downrange_flight::input::choose;

use crate::{AnyPilot, DEFAULT_SEED, Goal, InputError, PilotKind, Scenario};

/// How candidates are bred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// The covariance matrix adaptation evolution strategy, from the given pilot.
    #[default]
    Cma,
    /// A genetic algorithm, from random pilots.
    Genetic,
}

impl Search {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Cma, Self::Genetic];

    /// As on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cma => "cma",
            Self::Genetic => "genetic",
        }
    }
}

impl FromStr for Search {
    type Err = InputError;

    fn from_str(typed: &str) -> Result<Self, InputError> {
        choose("search", typed, Self::ALL, Self::name)
    }
}

/// How to search. Start from [`EvolutionSettings::new`], and change what you like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EvolutionSettings {
    /// What to make small.
    pub goal: Goal,
    /// The method.
    pub search: Search,
    /// Fixes the search and its flights, none of which is a flight of a trial with this seed.
    pub seed: u64,
    /// How many times candidates are bred.
    pub generations: usize,
    /// Candidates in each generation.
    pub population: usize,
    /// For each candidate. All of a generation's candidates fly the same ones.
    pub flights: usize,
}

impl EvolutionSettings {
    /// Settings that suit `scenario`: where all flights are alike, the effort goes into candidates.
    pub fn new(scenario: &Scenario, search: Search) -> Self {
        let tunings = PilotKind::default().tunings(scenario);
        let genes = tunings.iter().filter(|tuning| tuning.range.is_some()).count();
        // Descents in several stages have more parameters, and these depend on each other.
        let generations = if genes > 10 { 160 } else { 80 };
        let (generations, population, flights) = match (scenario.is_random(), search) {
            (false, _) => (320, 64, 1),
            (true, Search::Cma) => (generations, 24, 40),
            (true, Search::Genetic) => (generations, 48, 20),
        };
        Self { goal: Goal::default(), search, seed: DEFAULT_SEED, generations, population, flights }
    }

    /// Those that suit `pilot` too: a script is much slower to fly, and has few numbers to tune.
    pub fn for_pilot(scenario: &Scenario, pilot: &AnyPilot, search: Search) -> Self {
        let settings = Self::new(scenario, search);
        let (generations, population, flights) = match (pilot, scenario.is_random(), search) {
            (AnyPilot::BuiltIn(_), ..) => return settings,
            (_, false, _) => (120, 24, 1),
            (_, true, Search::Cma) => (40, 16, 12),
            (_, true, Search::Genetic) => (40, 24, 8),
        };
        Self { generations, population, flights, ..settings }
    }
}
