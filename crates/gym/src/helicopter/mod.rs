//! A hop in the arena's helicopter: lift off, cross the hills, and land on another pad.

mod drawing;
mod readings;

use std::sync::{Arc, OnceLock};

use downrange_arena::bots::{Gains, Style, Team};
use downrange_arena::camera::Scenery;
use downrange_arena::flight::HALF_HEIGHT_M;
use downrange_arena::map::Pad;
use downrange_arena::messages::{Assist, Command, Contract, Controls, Happening, Job, Status};
use downrange_arena::{CRAFT_PER_TEAM, Game, Input, Map, Settings, TICK_S};
use downrange_lab::{FlightId, InputError};
use downrange_math::{Stream, Vec3};
use serde_json::{Value, json};

use crate::fleet::{Crew, OneByOne};
use crate::score::{LANDING, decades};
use crate::spaces::lever;
use crate::task::{Ending, Play};
use crate::{Actions, Manner, Picture, Record, Refusal, Task, Terms};

/// The team's other craft stay on their pads.
const CRAFT: usize = 0;
const WHOLE_WAY: f64 = 100.0;
const CRASH: f64 = 50.0;
/// No more than a crash, so that ending it all never beats waiting.
const WHOLE_TIME: f64 = CRASH;
/// Progress is even within about this of the goal, and by ratios beyond.
const NEAR_M: f64 = 10.0;

/// A map, which takes a while to make, for any number of tasks to share.
pub struct Heliport {
    map: Arc<Map>,
    /// Made for the first picture.
    scenery: OnceLock<Scenery>,
}

impl Heliport {
    pub fn seeded(seed: u64) -> Self {
        Self { map: Arc::new(Map::seeded(seed)), scenery: OnceLock::new() }
    }
}

pub struct Hop {
    heliport: Arc<Heliport>,
    settings: Settings,
    distance_m: f64,
    assist: bool,
    terms: Terms,
}

impl Hop {
    /// The goal is the pad whose distance is nearest to `distance_m`. With `assist`, actions go to
    /// the game's autopilot and not to the controls.
    pub fn new(
        heliport: Arc<Heliport>,
        distance_m: f64,
        wind_m_s: f64,
        assist: bool,
        manner: Manner,
    ) -> Result<Self, Refusal> {
        if !(0.0..=10_000.0).contains(&distance_m) {
            let problem = "must be from 0 to 10000";
            return Err(InputError::of_key("distance_m", distance_m, problem).into());
        }
        let settings = Settings { teams: 1, wind_m_s, missions: false, ..Settings::default() };
        settings.check()?;
        let levers = match assist {
            true => vec!["climb", "pitch", "roll", "turn"],
            false => vec!["collective", "pitch", "roll", "pedal"],
        };
        let terms = Terms::new(readings::features(), Actions::Levers(levers), manner, TICK_S);
        Ok(Self { heliport, settings, distance_m, assist, terms })
    }

    fn game(&self, id: FlightId) -> Game {
        let seed = Stream::new(id.seed(), id.number(), "gym hop").word() >> 16;
        let settings = Settings { seed, ..self.settings.clone() };
        Game::new(self.heliport.map.clone(), settings).expect("the settings were checked")
    }

    fn input(&self, tick: u64, action: &[f32]) -> Input {
        let [lift, pitch, roll, yaw] = [0, 1, 2, 3].map(|place| lever(action[place]));
        let command = if self.assist {
            let (pitch_deg, roll_deg) = (30.0 * pitch, 30.0 * roll);
            let wish =
                Assist { pitch_deg, roll_deg, climb_m_s: 10.0 * lift, turn_deg_s: 60.0 * yaw };
            Command::assist(tick, wish)
        } else {
            Command::controls(
                tick,
                Controls { collective: 0.5 * (lift + 1.0), pitch, roll, pedal: yaw },
            )
        };
        Input::of(CRAFT, &[command]).expect("the action was checked")
    }
}

impl Task for Hop {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn start(self: Arc<Self>, id: FlightId) -> Box<dyn Play> {
        let (game, map) = (self.game(id), &self.heliport.map);
        let [x_m, y_m, _] = game.view(CRAFT).position_m;
        let taken: Vec<_> = (0..CRAFT_PER_TEAM).map(|craft| game.observe(craft).pad).collect();
        let is_free = |(number, pad): &(usize, &Pad)| {
            !taken.contains(&Some(*number)) && !map.is_blind(pad.x_m, pad.y_m)
        };
        let misfit_m = |pad: &Pad| (pad.distance_m(x_m, y_m) - self.distance_m).abs();
        let (goal, pad) = (map.pads().iter().enumerate().filter(is_free))
            .min_by(|a, b| misfit_m(a.1).total_cmp(&misfit_m(b.1)))
            .expect("a seeded map has hundreds of pads");
        let (pad, whole_way_m) = (*pad, pad.distance_m(x_m, y_m));
        let first_remoteness = remoteness(&game, &pad);
        Box::new(Trip {
            task: self,
            id,
            game,
            goal,
            pad,
            whole_way_m,
            first_remoteness,
            ending: None,
            bot: None,
        })
    }

    fn crew(self: Arc<Self>, count: usize) -> Box<dyn Crew> {
        Box::new(OneByOne::new(self, count))
    }
}

/// How far the skids are from a pad's middle. The height counts, and the last metres count most,
/// or a learner would be paid in full for a hover somewhere over the goal.
fn remoteness(game: &Game, pad: &Pad) -> f64 {
    let parked_m = Vec3::new(pad.x_m, pad.y_m, pad.z_m + HALF_HEIGHT_M);
    decades(1.0 + (parked_m - Vec3::from(game.view(CRAFT).position_m)).length() / NEAR_M)
}

#[derive(Clone)]
struct Trip {
    task: Arc<Hop>,
    id: FlightId,
    game: Game,
    /// The number of `pad`.
    goal: usize,
    pad: Pad,
    whole_way_m: f64,
    first_remoteness: f64,
    ending: Option<Ending>,
    /// Made when it is first asked.
    bot: Option<Team>,
}

impl Trip {
    fn time_s(&self) -> f64 {
        self.game.tick() as f64 * TICK_S
    }

    fn time_limit_s(&self) -> f64 {
        (120.0 + 0.1 * self.whole_way_m).round()
    }

    fn way_left_m(&self) -> f64 {
        let [x_m, y_m, _] = self.game.view(CRAFT).position_m;
        self.pad.distance_m(x_m, y_m)
    }

    fn crash_cause(&self) -> Option<Value> {
        self.game.events().iter().find_map(|event| match event.what {
            Happening::Crashed { cause, .. } if event.craft == CRAFT => Some(json!(cause)),
            _ => None,
        })
    }
}

impl Play for Trip {
    fn observe(&self, observation: &mut [f32]) {
        self.task.terms.show(&readings::read(self), observation);
    }

    fn act(&mut self, action: &[f32]) {
        self.game.step(&[self.task.input(self.game.tick(), action)]);
        self.ending = match self.game.view(CRAFT).status {
            Status::Crashed => Some(Ending::Failure),
            Status::Landed if self.game.observe(CRAFT).pad == Some(self.goal) => {
                Some(Ending::Success)
            }
            _ => (self.time_s() >= self.time_limit_s()).then_some(Ending::OutOfTime),
        };
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn score(&self) -> f64 {
        let progress =
            WHOLE_WAY * (1.0 - remoteness(&self.game, &self.pad) / self.first_remoteness);
        let earned = match self.ending {
            Some(Ending::Success) => WHOLE_WAY + LANDING,
            Some(Ending::Failure) => progress - CRASH,
            None if !self.task.terms.manner.shaping => 0.0,
            Some(Ending::OutOfTime) | None => progress,
        };
        earned - WHOLE_TIME * self.time_s() / self.time_limit_s()
    }

    fn report(&self) -> Value {
        let mut report = json!({ "pad": self.goal, "distance_m": self.whole_way_m });
        let (outcome, reason) = match self.ending {
            None => return report,
            Some(Ending::Success) => ("landed", format!("at rest on pad {}", self.goal).into()),
            Some(Ending::Failure) => ("crashed", self.crash_cause().unwrap_or_default()),
            Some(Ending::OutOfTime) => {
                ("time_limit", format!("not on its pad after {} s", self.time_limit_s()).into())
            }
        };
        report["outcome"] = outcome.into();
        report["reason"] = reason;
        report["time_s"] = self.time_s().into();
        report["miss_m"] = self.way_left_m().into();
        report["digest"] = self.game.digest().to_string().into();
        report
    }

    fn advise(&mut self) -> Result<Vec<f32>, Refusal> {
        if self.task.assist {
            let problem = "the stock bot moves the controls themselves, so it needs assist=False";
            return Err(Refusal::Input(problem.to_owned()));
        }
        let bot = self.bot.get_or_insert_with(|| {
            let mut bot = Team::new(Style::Stock, Gains::tuned(Style::Stock));
            bot.join(&self.game.welcome(CRAFT));
            bot
        });
        // The bot is told that it carries something to the goal.
        let (from, to) = (self.goal, self.goal);
        let job = Job { id: 0, from, to, cargo_kg: 0, pay: 0, deadline_tick: u64::MAX };
        let mut seen = self.game.observe(CRAFT);
        (seen.job, seen.offers) = (Some(Contract { job, loaded: true }), Vec::new());
        let levers = match bot.answer(CRAFT, &seen).last() {
            Some(&Command::Controls { collective, pitch, roll, pedal, .. }) => {
                [2.0 * collective - 1.0, pitch, roll, pedal]
            }
            _ => [-1.0, 0.0, 0.0, 0.0],
        };
        Ok(levers.map(|value| value.clamp(-1.0, 1.0) as f32).to_vec())
    }

    fn optimum(&self) -> Option<f64> {
        None
    }

    fn draw(&self, score: f64) -> Picture {
        drawing::draw(self, score)
    }

    fn record(&self, actions: &mut dyn Iterator<Item = &[f32]>) -> Record {
        let ticks = (0..self.game.tick()).zip(actions);
        let inputs = ticks.map(|(tick, action)| vec![self.task.input(tick, action)]).collect();
        let title = format!("Learner, to pad {}", self.goal);
        Record::Arena { title, start: Box::new(self.task.game(self.id)), inputs }
    }

    fn duplicate(&self) -> Box<dyn Play> {
        Box::new(self.clone())
    }
}
