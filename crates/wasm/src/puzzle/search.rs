//! The searches `genetic` and `random` at a level's start, a generation at a time.

use downrange_puzzle::genetic::{Birth, Change, Chromosome, Genetic, Mutation, Settings};
use downrange_puzzle::random::Random;
use downrange_puzzle::standalone::dice::Dice;
use downrange_puzzle::standalone::player::Search;
use downrange_puzzle::{Game, Level, Reading};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{caution, game, pairs};

#[derive(Deserialize)]
#[serde(remote = "Settings")]
struct SettingsShape {
    population: usize,
    elite: usize,
    tournament: usize,
    mutation: f64,
    patience: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Genetic,
    Random,
}

#[derive(Deserialize)]
struct Setup {
    level: String,
    strict: bool,
    kind: Kind,
    seed: u64,
    #[serde(with = "SettingsShape")]
    settings: Settings,
}

enum Method {
    Genetic(Genetic),
    Random(Random),
}

#[derive(Serialize)]
struct Flight {
    path: Vec<[i32; 2]>,
    score: f64,
    landed: bool,
}

#[derive(Serialize)]
struct Generation {
    /// Best first.
    flights: Vec<Flight>,
    champion: Option<Value>,
    rollouts: u64,
}

#[wasm_bindgen]
pub struct PuzzleSearch {
    level: Level,
    reading: Reading,
    method: Method,
    rollouts: u64,
}

#[wasm_bindgen]
impl PuzzleSearch {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<PuzzleSearch, JsError> {
        let Setup { level, strict, kind, seed, settings } = serde_json::from_str(setup)?;
        let level = Level::from_text(&level)?;
        let (course, dice) = (level.course(caution(strict)), Dice::new(seed, 0));
        let method = match kind {
            Kind::Random => Method::Random(Random::new(course, level.start(), dice)),
            Kind::Genetic => {
                let mut genetic = Genetic::new(course, level.start(), dice);
                genetic.tune(settings);
                Method::Genetic(genetic)
            }
        };
        Ok(Self { level, reading: game::reading(strict), method, rollouts: 0 })
    }

    /// Makes a generation. Gives its best and median scores, and the most fuel of any landing so far or NaN.
    pub fn step(&mut self) -> Vec<f32> {
        self.rollouts += match &mut self.method {
            Method::Genetic(genetic) => genetic.improve(),
            Method::Random(random) => random.improve(),
        };
        let ranked = self.ranked();
        let landing = self.champion().filter(|champion| champion.arrival.landed);
        let fuel = landing.map_or(f32::NAN, |landing| landing.arrival.lander.fuel as f32);
        vec![ranked[0].score as f32, ranked[ranked.len() / 2].score as f32, fuel]
    }

    pub fn generation(&self) -> Result<String, JsError> {
        let flights = self.ranked().into_iter().map(|member| self.flight(member)).collect();
        let champion = self.champion().map(|champion| self.portrait(champion));
        Ok(serde_json::to_string(&Generation { flights, champion, rollouts: self.rollouts })?)
    }

    /// The members at two places in the ranking, from 0, and two children. Each `litter` is another draw.
    pub fn family(&self, first: usize, second: usize, litter: u32) -> Result<String, JsError> {
        let Method::Genetic(genetic) = &self.method else {
            return Err(JsError::new("only `genetic` breeds"));
        };
        let [Some(first), Some(second)] =
            [first, second].map(|place| genetic.population().get(place))
        else {
            return Err(JsError::new("the generation has no such member"));
        };
        let birth = |Birth { share, blended, mutations, child }: Birth| {
            json!({
                "share": share,
                "blended": self.portrait(&blended),
                "mutations": mutations.iter().map(mutation_view).collect::<Value>(),
                "child": self.portrait(&child),
            })
        };
        let births =
            genetic.births([first, second], &mut Dice::new(u64::from(litter), 1)).map(birth);
        Ok(json!({ "parents": [self.portrait(first), self.portrait(second)], "births": births })
            .to_string())
    }
}

impl PuzzleSearch {
    fn ranked(&self) -> Vec<&Chromosome> {
        let mut members: Vec<&Chromosome> = match &self.method {
            Method::Genetic(genetic) => genetic.population().iter().collect(),
            Method::Random(random) => random.batch().iter().collect(),
        };
        members.sort_by(|a, b| b.score.total_cmp(&a.score));
        members
    }

    fn champion(&self) -> Option<&Chromosome> {
        match &self.method {
            Method::Genetic(genetic) => genetic.champion(),
            Method::Random(random) => random.champion(),
        }
    }

    fn game(&self, member: &Chromosome) -> Game {
        Game::played(&self.level, self.reading, &member.commands(&self.level.start()))
    }

    fn flight(&self, member: &Chromosome) -> Flight {
        let path = self.game(member).states().into_iter().map(|[x, y, ..]| [x, y]).collect();
        Flight { path, score: member.score, landed: member.arrival.landed }
    }

    /// A flight with its genes, and how it ends.
    fn portrait(&self, member: &Chromosome) -> Value {
        let (Flight { path, score, landed }, game) = (self.flight(member), self.game(member));
        json!({
            "path": path,
            "score": score,
            "landed": landed,
            "genes": member.genes.iter().map(|gene| [gene.turn, gene.throttle]).collect::<Vec<_>>(),
            "commands": pairs(&member.commands(&self.level.start())),
            "repaired": member.is_repaired,
            "verdict": game.verdict(),
            "fuel": member.arrival.lander.fuel,
            "distance_m": member.arrival.distance,
        })
    }
}

fn mutation_view(Mutation { turns, change }: &Mutation) -> Value {
    let change = match *change {
        Change::Tilt(degrees) => json!({ "kind": "tilt", "by": degrees }),
        Change::Throttle(power) => json!({ "kind": "throttle", "by": power }),
        Change::Replace(wish) => json!({ "kind": "replace", "command": [wish.angle, wish.power] }),
        Change::Delay => json!({ "kind": "delay" }),
        Change::Skip => json!({ "kind": "skip" }),
    };
    json!({ "from": turns.start, "to": turns.end, "change": change })
}
