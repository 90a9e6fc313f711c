//! The Mars Lander puzzle, under the site's rules.

mod drawing;

use std::sync::Arc;

use downrange_lab::{FlightId, InstructionSet};
use downrange_math::{Real, Stream, sin_cos_turns};
use downrange_puzzle::standalone::field::Field;
use downrange_puzzle::standalone::rules::{
    GRAVITY, MAX_ANGLE, MAX_H_SPEED, MAX_POWER, MAX_V_SPEED,
};
use downrange_puzzle::standalone::surface::{Point, distance, minus, nearest_on};
use downrange_puzzle::{
    Caution, Command, Game, Level, Reading, Recording, Solver, Verdict, bound, generate,
};
use serde_json::{Value, json};

use crate::fleet::{Crew, OneByOne};
use crate::score::{LANDING, WHOLE_TANK, arrival_cost, overspeed_squared};
use crate::task::{Ending, Play};
use crate::{Actions, Feature, Manner, Picture, Record, Refusal, Task, Terms};

const RAYS: u32 = 16;
const RAY_M: f64 = 3000.0;
const NEAR_M: f64 = 100.0;
/// A tilt of this much counts as twice a speed limit does.
const TILT_DEG: f64 = 30.0;
/// What shaping expects of braking sideways.
const SIDEWAYS_M_S2: f64 = 1.0;
const PILOT_ROLLOUTS: u64 = 200_000;

pub enum Levels {
    /// A new one for each episode.
    Generated {
        cave: bool,
    },
    One {
        name: String,
        level: Level,
    },
}

pub struct Puzzle {
    /// The level of every episode, if there is one.
    fixed: Option<Arc<Ground>>,
    cave: bool,
    terms: Terms,
}

struct Ground {
    name: String,
    level: Level,
    pad: [Point; 2],
    field: Field,
}

impl Ground {
    fn new(name: String, level: Level) -> Arc<Self> {
        let pad = match level.surface().flats()[..] {
            [only] => only,
            _ => level.course(Caution::Rounded).pad,
        };
        Arc::new(Self { name, field: Field::new(level.surface(), pad), pad, level })
    }
}

impl Puzzle {
    pub fn new(levels: Levels, manner: Manner) -> Self {
        let place = |name: &str| Feature::even(name, [-8000.0, 8000.0], 1000.0);
        let speed = |name: &str| Feature::even(name, [-1000.0, 1000.0], 50.0);
        let mut features = vec![
            place("x_m"),
            place("y_m"),
            speed("h_speed_m_s"),
            speed("v_speed_m_s"),
            Feature::even("fuel_l", [0.0, 1e4], 1000.0),
            Feature::even("rotate_deg", [-90.0, 90.0], 90.0),
            Feature::even("power", [0.0, 4.0], 4.0),
        ];
        let marks = ["pad_left_m", "pad_right_m", "pad_up_m", "waypoint_right_m", "waypoint_up_m"];
        features.extend(marks.map(place));
        features.push(Feature::even("way_m", [0.0, 3e4], 1000.0));
        features
            .extend((0..RAYS).map(|n| Feature::even(format!("ray_{n}_m"), [0.0, RAY_M], 1000.0)));
        let counts = [2 * MAX_ANGLE + 1, MAX_POWER + 1].map(i32::unsigned_abs);
        let actions = Actions::Choices(vec![("rotate", counts[0]), ("power", counts[1])]);
        let terms = Terms::new(features, actions, manner, 1.0);
        match levels {
            Levels::Generated { cave } => Self { fixed: None, cave, terms },
            Levels::One { name, level } => {
                Self { fixed: Some(Ground::new(name, level)), cave: false, terms }
            }
        }
    }
}

impl Task for Puzzle {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn start(self: Arc<Self>, id: FlightId) -> Box<dyn Play> {
        let ground = self.fixed.clone().unwrap_or_else(|| {
            let seed = Stream::new(id.seed(), id.number(), "gym level").word() >> 16;
            let name = format!("{}-{seed}", if self.cave { "cave" } else { "open" });
            Ground::new(name, generate(seed, self.cave).level)
        });
        let game = Game::new(&ground.level, Reading::Rounded);
        let mut round = Round { task: self, ground, game, way: ([0.0; 2], 0.0), plan: Vec::new() };
        round.find_way();
        Box::new(round)
    }

    fn crew(self: Arc<Self>, count: usize) -> Box<dyn Crew> {
        Box::new(OneByOne::new(self, count))
    }
}

#[derive(Clone)]
struct Round {
    task: Arc<Puzzle>,
    ground: Arc<Ground>,
    game: Game,
    /// The next corner on the shortest way to the pad, and that way's length, when last in the air.
    way: (Point, f64),
    /// The pilot's commands, last first, for as long as they are followed.
    plan: Vec<Command>,
}

impl Round {
    /// As a bot is shown it. A contact shows its place.
    fn shown(&self) -> [f64; 7] {
        let last = self.game.is_over().then(|| self.game.states().pop()).flatten();
        last.unwrap_or(self.game.lander().shown()).map(f64::from)
    }

    fn find_way(&mut self) {
        let [x, y, ..] = self.shown();
        let straight = nearest_on(self.ground.pad, [x, y]);
        self.way = match self.game.verdict() {
            Verdict::Flying => (self.ground.field.way_from([x, y]))
                .unwrap_or((straight, distance(straight, [x, y]))),
            Verdict::Landed | Verdict::CrashedOnPad => ([x, y], 0.0),
            _ => self.way,
        };
    }

    /// To the ground. The ray `n` is that many sixteenths of a turn anticlockwise from the right.
    fn ray_m(&self, from: Point, n: u32) -> f64 {
        let (sin, cos) = sin_cos_turns(f64::from(n) / f64::from(RAYS));
        let to = [from[0] + RAY_M * cos, from[1] + RAY_M * sin];
        let contact = self.ground.level.surface().first_contact(u64::MAX, from, to);
        contact.map_or(RAY_M, |contact| distance(from, contact.point))
    }

    fn fuel_cost(&self, fuel_left: i32) -> f64 {
        let tank = self.ground.level.start().fuel;
        WHOLE_TANK * f64::from(tank - fuel_left) / f64::from(tank.max(1))
    }
}

impl Play for Round {
    fn observe(&self, observation: &mut [f32]) {
        let shown @ [x, y, ..] = self.shown();
        let ([left, right], (corner, way_m)) = (self.ground.pad, self.way);
        let mut readings = shown.to_vec();
        readings.extend([left[0] - x, right[0] - x, left[1] - y]);
        readings.extend(minus(corner, [x, y]));
        readings.push(way_m);
        readings.extend((0..RAYS).map(|n| self.ray_m([x, y], n)));
        self.task.terms.show(&readings, observation);
    }

    fn act(&mut self, action: &[f32]) {
        let command = Command { angle: action[0] as i32 - MAX_ANGLE, power: action[1] as i32 };
        if self.plan.pop() != Some(command) {
            self.plan.clear();
        }
        self.game.play(command);
        self.find_way();
    }

    fn ending(&self) -> Option<Ending> {
        match self.game.verdict() {
            Verdict::Flying => None,
            Verdict::Landed => Some(Ending::Success),
            _ => Some(Ending::Failure),
        }
    }

    fn score(&self) -> f64 {
        let [_, _, h_speed, v_speed, _, angle, _] = self.shown();
        let (score, way_m) = (-self.fuel_cost(self.game.lander().fuel), self.way.1);
        let (room_m, tilt) = match self.ending() {
            Some(Ending::Success) => return score + LANDING,
            Some(_) => (0.0, 1.0 + angle.abs() / TILT_DEG),
            None if self.task.terms.manner.shaping => (way_m, 0.0),
            None => return score,
        };
        let upwards_m_s2 = f64::from(MAX_POWER) - GRAVITY;
        let severity_squared =
            overspeed_squared(h_speed.squared(), MAX_H_SPEED, SIDEWAYS_M_S2, room_m)
                .larger(overspeed_squared(v_speed.squared(), MAX_V_SPEED, upwards_m_s2, room_m))
                .larger(tilt.squared());
        score - arrival_cost(severity_squared, way_m, NEAR_M)
    }

    fn report(&self) -> Value {
        let (game, level) = (&self.game, &self.ground.name);
        if !game.is_over() {
            return json!({ "level": level });
        }
        json!({
            "level": level,
            "outcome": game.verdict(),
            "reason": game.reason(),
            "fuel_left_l": game.lander().fuel,
            "turns": game.commands().len(),
        })
    }

    fn advise(&mut self) -> Result<Vec<f32>, Refusal> {
        if self.plan.is_empty() {
            let solver = Solver::new(&self.ground.level, Caution::Rounded, 1, PILOT_ROLLOUTS)
                .starting_from(self.game.lander());
            solver.work(InstructionSet::fastest(), &|| false);
            self.plan = solver.solution().commands.into_iter().rev().collect();
        }
        let Command { angle, power } = self.plan.last().copied().unwrap_or_default();
        Ok(vec![(angle + MAX_ANGLE) as f32, power as f32])
    }

    fn optimum(&self) -> Option<f64> {
        Some(LANDING - self.fuel_cost(bound(&self.ground.level).fuel))
    }

    fn draw(&self, score: f64) -> Picture {
        drawing::draw(self, score)
    }

    fn record(&self, _: &mut dyn Iterator<Item = &[f32]>) -> Record {
        Record::Json(Recording::new(&self.game, &self.ground.name, "learner", Vec::new()).to_json())
    }

    fn duplicate(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}
