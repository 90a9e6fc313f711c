//! Evolves a bot's gains.
//!
//! A match's score is mostly the luck of its jobs. So all the candidates of a generation fly the
//! same course instead, of one given job for each craft, and the quickest wins.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use downrange_math::{Host, Real, Stream, Vec3};
use downrange_search::{CmaEs, Optimiser, Range};

use super::{Contest, Gains, Style};
use crate::flight::HALF_HEIGHT_M;
use crate::messages::{Command, CraftView, Happening};
use crate::{Game, Input, Map, Settings, TICK_S, TICKS_PER_S};

const TEAMS: usize = 3;
const TIME_LIMIT_S: u64 = 600;
/// What a crash counts as, or a job that is not finished.
const FAILURE_S: f64 = 1200.0;
/// For each whole travel of a control. It keeps the loops well clear of oscillating.
const FIDGET_S: f64 = 0.05;
/// For each m/s that a touchdown is over the gentle speed, which warns of a crash before one comes.
const BUMP_S: f64 = 15.0;
const GENTLE_M_S: f64 = 1.7;
const MAPS: u64 = 4;
const FIRST_PROOF: u64 = 1 << 40;

/// The mean time that a job of course `number` takes, with penalties. Courses differ in jobs and
/// wind, and on every other one the commands arrive a tick late.
pub fn course_s(map: &Arc<Map>, number: u64, style: Style, gains: &Gains) -> f64 {
    let wind_m_s = Stream::new(number, 0, "arena course").between(2.0, 9.0);
    let settings =
        Settings { seed: number, teams: TEAMS, wind_m_s, missions: false, ..Settings::default() };
    let count = settings.craft();
    let mut game = Game::new(map.clone(), settings).expect("the course's settings are valid");
    for craft in 0..count {
        let offers = (0..TICKS_PER_S).find_map(|_| {
            game.step(&[]);
            game.observe(craft).offers.first().copied()
        });
        let take = offers.and_then(|job| Input::of(craft, &[Command::Take { job: job.id }]).ok());
        game.step(take.as_slice());
    }
    let start_tick = game.tick();
    let mut contest = Contest::resume(game, |_| (style, *gains)).late_by((number % 2) as usize);
    let (mut times_s, mut steps) = (vec![None; count], vec![[0; 4]; count]);
    let (mut travel, mut bumps_m_s) = (0.0, 0.0);
    while times_s.contains(&None) && contest.game().tick() < TIME_LIMIT_S * TICKS_PER_S {
        for event in contest.step_with(|craft| times_s[craft].is_none()) {
            let time_s = match event.what {
                Happening::Delivered { .. } => (event.tick - start_tick) as f64 * TICK_S,
                Happening::Crashed { .. } | Happening::Failed { .. } => FAILURE_S,
                _ => continue,
            };
            times_s[event.craft].get_or_insert(time_s);
        }
        for input in contest.inputs() {
            bumps_m_s += (touchdown_m_s(contest.game(), input.craft) - GENTLE_M_S).at_least(0.0);
            let now = input.steering.unwrap_or_default().steps;
            let before = std::mem::replace(&mut steps[input.craft], now);
            travel +=
                (0..4).map(|axis| f64::from(now[axis].abs_diff(before[axis])) / 1e3).sum::<f64>();
        }
    }
    let flying_s: f64 = times_s.iter().map(|time_s| time_s.unwrap_or(FAILURE_S)).sum();
    (flying_s + FIDGET_S * travel + BUMP_S * bumps_m_s) / count as f64
}

/// A craft's speed if it will touch down in the next tick, and otherwise 0.
fn touchdown_m_s(game: &Game, craft: usize) -> f64 {
    let CraftView { position_m: [x_m, y_m, z_m], velocity_m_s, .. } = game.view(craft);
    let height_m = z_m - HALF_HEIGHT_M - game.map().surface_m(x_m, y_m);
    // A tilted hull touches while its centre is still this high.
    let touches = (0.0..-velocity_m_s[2] * TICK_S).contains(&(height_m - 0.3));
    if touches { Vec3::from(velocity_m_s).length() } else { 0.0 }
}

/// A search by CMA-ES, a generation at a time.
pub struct Tuning {
    style: Style,
    seed: u64,
    maps: Vec<Arc<Map>>,
    search: CmaEs,
    generations: u64,
}

impl Tuning {
    pub fn new(style: Style, start: &Gains, population: usize, seed: u64) -> Self {
        let ranges: Vec<_> =
            Gains::LIMITS.iter().map(|limits| Range::logarithmic(limits.0, limits.1)).collect();
        let mut stream = Stream::new(seed, 0, "arena tuning");
        let maps = (0..MAPS).map(|_| Arc::new(Map::seeded(stream.word()))).collect();
        let search = CmaEs::new(&ranges, &start.values(), 0.12, population, stream);
        Self { style, seed, maps, search, generations: 0 }
    }

    /// Gives the generation's median time, or `None` if the host called it off.
    pub fn advance(&mut self, host: &dyn Host) -> Option<f64> {
        let candidates: Vec<_> =
            self.search.candidates().iter().map(|x| Gains::from_values(x)).collect();
        let courses = self.generations * 2..self.generations * 2 + 2;
        let mut times_s = self.times_s(&candidates, courses, host)?;
        self.search.advance(&times_s.iter().map(|time_s| -time_s).collect::<Vec<_>>());
        self.generations += 1;
        times_s.sort_by(f64::total_cmp);
        Some(times_s[times_s.len() / 2])
    }

    /// The search's best guess so far, to three figures.
    pub fn best(&self) -> Gains {
        let values = self.search.finalists(1).swap_remove(0);
        let short = values.iter().map(|value| format!("{value:.2e}").parse().unwrap_or(*value));
        Gains::from_values(&short.collect::<Vec<_>>())
    }

    /// The mean time of each of `gains`, on courses that the search never flies.
    pub fn prove(&self, gains: &[Gains], courses: u64, host: &dyn Host) -> Option<Vec<f64>> {
        self.times_s(gains, FIRST_PROOF..FIRST_PROOF + courses, host)
    }

    fn times_s(
        &self,
        gains: &[Gains],
        courses: std::ops::Range<u64>,
        host: &dyn Host,
    ) -> Option<Vec<f64>> {
        let each = (courses.end - courses.start) as usize;
        let results: Vec<_> = (0..gains.len() * each).map(|_| AtomicU64::new(0)).collect();
        let next = AtomicUsize::new(0);
        host.on_every_thread(&|| {
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && index < results.len()
                && !host.cancelled()
            {
                let course = courses.start + (index % each) as u64;
                let number =
                    Stream::new(self.seed, course, "arena courses").word() << 1 | course & 1;
                let map = &self.maps[(course / 2 % MAPS) as usize];
                let time_s = course_s(map, number, self.style, &gains[index / each]);
                results[index].store(time_s.to_bits(), Ordering::Relaxed);
            }
        });
        let time_s = |result: &AtomicU64| f64::from_bits(result.load(Ordering::Relaxed));
        let means_s =
            results.chunks(each).map(|times| times.iter().map(time_s).sum::<f64>() / each as f64);
        (!host.cancelled()).then(|| means_s.collect())
    }
}
