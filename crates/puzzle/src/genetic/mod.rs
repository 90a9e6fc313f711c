//! The search `genetic`: the genetic algorithm that most players write, with one gene for each turn.

mod breeding;
mod chromosome;
mod founders;
mod gene;

pub use breeding::{Change, Mutation, blend};
pub use chromosome::{Chromosome, score};
pub use founders::{BUCKETS, OPENING_LENGTH, opening};
pub use gene::{Gene, commands, controls, step};

pub(crate) use founders::wander;

use crate::standalone::course::Course;
use crate::standalone::dice::Dice;
use crate::standalone::player::Search;
use crate::standalone::rules::{Command, Lander};

/// A rise in the score of less than this many litres is no progress.
const PROGRESS: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// At least 2.
    pub population: usize,
    /// So many of the best go on unchanged.
    pub elite: usize,
    /// A parent is the best of so many, drawn at random.
    pub tournament: usize,
    /// The chance that a child mutates, and then that it does so again.
    pub mutation: f64,
    /// After so many generations without progress the population is founded afresh. 0 is never.
    pub patience: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { population: 63, elite: 6, tournament: 3, mutation: 0.6, patience: 60 }
    }
}

/// A child, with the steps that made it.
#[derive(Clone, Debug)]
pub struct Birth {
    /// The first parent's share.
    pub share: f64,
    /// After crossover alone.
    pub blended: Chromosome,
    pub mutations: Vec<Mutation>,
    pub child: Chromosome,
}

pub struct Genetic {
    course: Course,
    lander: Lander,
    dice: Dice,
    settings: Settings,
    /// Best first.
    population: Vec<Chromosome>,
    /// The best plan of any generation.
    champion: Option<Chromosome>,
    plan: Vec<Command>,
    /// The score at the last progress, and the generations since.
    record: f64,
    idle: u32,
    foundings: u32,
}

impl Genetic {
    pub fn new(course: Course, lander: Lander, dice: Dice) -> Self {
        let (settings, population, plan) = (Settings::default(), Vec::new(), Vec::new());
        Self {
            course,
            lander,
            dice,
            settings,
            population,
            champion: None,
            plan,
            record: 0.0,
            idle: 0,
            foundings: 0,
        }
    }

    /// It takes effect with the next generation.
    pub fn tune(&mut self, settings: Settings) {
        let population = settings.population.max(2);
        let (elite, tournament) = (settings.elite.min(population - 1), settings.tournament.max(1));
        self.settings = Settings { population, elite, tournament, ..settings };
    }

    /// The present generation, best first.
    pub fn population(&self) -> &[Chromosome] {
        &self.population
    }

    /// The flight that [`Search::plan`] follows.
    pub fn champion(&self) -> Option<&Chromosome> {
        self.champion.as_ref()
    }

    /// How many first populations there have been.
    pub fn foundings(&self) -> u32 {
        self.foundings
    }

    /// Two children made as a generation's are, for show. The search is not disturbed.
    pub fn births(&self, parents: [&Chromosome; 2], dice: &mut Dice) -> [Birth; 2] {
        let (from, share) = (controls(&self.lander), breeding::random_share(dice));
        [share, 1.0 - share].map(|share| {
            let mut genes = blend(from, parents.map(|parent| &parent.genes[..]), share);
            let (blended, mut mutations) = (self.flown(genes.clone()), Vec::new());
            breeding::mutate(from, &mut genes, self.settings.mutation, dice, |mutation| {
                mutations.push(mutation);
            });
            Birth { share, blended, mutations, child: self.flown(genes) }
        })
    }

    fn flown(&self, genes: Vec<Gene>) -> Chromosome {
        Chromosome::flown(&self.course, &self.lander, genes)
    }

    /// A first population. Strangers get their chance alone, and if they fail the champion comes back.
    fn found(&mut self) -> usize {
        let lost_to = |champion: &&Chromosome| {
            self.population.first().is_some_and(|best| best.score < champion.score)
        };
        self.population = self.champion.as_ref().filter(lost_to).cloned().into_iter().collect();
        let kept = self.population.len();
        for bucket in kept..self.settings.population {
            let genes = founders::founder(bucket, controls(&self.lander), &mut self.dice);
            self.population.push(self.flown(genes));
        }
        (self.record, self.foundings) = (f64::NEG_INFINITY, self.foundings + 1);
        self.population.len() - kept
    }

    fn breed(&mut self) -> usize {
        let Settings { population, elite, tournament, mutation, .. } = self.settings;
        let (from, elite) = (controls(&self.lander), elite.min(self.population.len()));
        let mut children = Vec::with_capacity(population);
        while elite + children.len() < population {
            let mut winner = || {
                (0..tournament).map(|_| self.dice.below(self.population.len())).min().unwrap_or(0)
            };
            let parents = [winner(), winner()].map(|place| &self.population[place].genes[..]);
            let share = breeding::random_share(&mut self.dice);
            for share in [share, 1.0 - share].into_iter().take(population - elite - children.len())
            {
                let mut genes = blend(from, parents, share);
                breeding::mutate(from, &mut genes, mutation, &mut self.dice, drop);
                children.push(self.flown(genes));
            }
        }
        // Children go first, so that they win ties and the population drifts across level ground.
        children.extend(self.population.drain(..).take(elite));
        self.population = children;
        population - elite
    }

    fn rank(&mut self) {
        self.population.sort_by(|a, b| b.score.total_cmp(&a.score));
        let best =
            self.population.iter().find(|member| member.arrival.landed).or(self.population.first());
        let is_new = |best: &&Chromosome| {
            self.champion.as_ref().is_none_or(|champion| best.is_better_plan_than(champion))
        };
        if let Some(best) = best.filter(is_new) {
            self.plan = best.commands(&self.lander);
            self.champion = Some(best.clone());
        }
    }
}

impl Search for Genetic {
    /// One generation.
    fn improve(&mut self) -> u64 {
        let is_stuck = self.settings.patience > 0 && self.idle >= self.settings.patience;
        let flown =
            if self.population.is_empty() || is_stuck { self.found() } else { self.breed() };
        self.rank();
        self.idle += 1;
        if self.population[0].score >= self.record + PROGRESS {
            (self.record, self.idle) = (self.population[0].score, 0);
        }
        flown as u64
    }

    fn plan(&self) -> &[Command] {
        &self.plan
    }

    fn advance(&mut self, lander: Lander, is_surprise: bool) {
        if is_surprise {
            self.course.grow_wary();
        }
        for member in self.population.iter_mut().chain(&mut self.champion) {
            *member = member.advanced(&self.course, &self.lander, &lander);
        }
        self.lander = lander;
        self.plan =
            self.champion.as_ref().map_or_else(Vec::new, |champion| champion.commands(&lander));
        self.rank();
    }
}
