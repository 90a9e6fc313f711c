//! One system in motion, with all that the view says and draws of it.

use downrange_flight::input::InputError;
use downrange_math::OneThread;
use downrange_sky::{Hierarchy, Settings, System, Timeline, show_date};
use serde_json::{Value, json};

use super::lines::Lines;
use super::roster::{self, Ties};
use super::tangle::Tangle;

/// Pulls of one body on another that take about a millisecond.
const PAIRS_A_SLICE: usize = 100_000;
/// The roster is made less often where it takes more work than this.
const ROSTER_PAIRS: usize = 5000;

pub struct Visit {
    timeline: Timeline,
    epoch_s: f64,
    steps_a_slice: u64,
    arrived: bool,
    halt: Option<String>,
    hierarchy: Hierarchy,
    /// As last reported. They are `None` when there is nothing to compare with.
    ties: Option<Ties>,
    collisions: usize,
    /// Calls of `status` until the roster is made again.
    roster_due_in: usize,
    pub entry: Value,
    pub time_s: f64,
    pub present: System,
    pub lines: Lines,
}

fn pairs(system: &System) -> usize {
    system.bodies.len() * system.bodies.iter().filter(|body| body.has_mass()).count().max(10)
}

impl Visit {
    pub fn new(system: &System) -> Result<Self, InputError> {
        let timeline = Timeline::new(system, Settings::default())?;
        let hierarchy = Hierarchy::of(system);
        Ok(Self {
            timeline,
            epoch_s: system.epoch_s,
            steps_a_slice: (PAIRS_A_SLICE / pairs(system)).max(1) as u64,
            arrived: true,
            halt: None,
            entry: roster::entry(system, &hierarchy),
            hierarchy,
            ties: None,
            collisions: 0,
            roster_due_in: 0,
            time_s: system.epoch_s,
            present: system.clone(),
            lines: Lines::default(),
        })
    }

    /// Begins a new history. Bodies that this sets free or captures are still told of.
    pub fn restart(&mut self, system: &System) -> Result<(), InputError> {
        let fresh = Self::new(system)?;
        *self = Self { ties: self.ties.take(), ..fresh };
        Ok(())
    }

    pub fn leave(&mut self) {
        (self.lines, self.ties, self.roster_due_in) = (Lines::default(), None, 0);
    }

    /// Says whether there is no more to do.
    pub fn seek(&mut self, time_s: f64) -> bool {
        let sought = self.timeline.seek(time_s - self.epoch_s, self.steps_a_slice, &OneThread);
        self.arrived = sought == Ok(true);
        self.halt = sought.err().map(|singularity| singularity.to_string());
        let reached_s = self.epoch_s + self.timeline.present().elapsed_s();
        self.time_s = if self.arrived { time_s } else { reached_s };
        self.arrived || self.halt.is_some()
    }

    pub fn status(&mut self) -> Value {
        let motion = self.timeline.present();
        let before = std::mem::replace(&mut self.present, motion.system());
        let fresh = motion.collisions().iter().skip(self.collisions);
        let mut notices: Vec<Value> = fresh.map(|hit| roster::impact(hit, self.epoch_s)).collect();
        self.collisions = motion.collisions().len();

        let names =
            |system: &System| system.bodies.iter().map(|b| b.name.clone()).collect::<Vec<_>>();
        let is_due = self.roster_due_in == 0 || names(&before) != names(&self.present);
        let roster = is_due.then(|| {
            self.hierarchy = Hierarchy::of(&self.present);
            self.roster_due_in = 1 + pairs(&self.present) / ROSTER_PAIRS;
            // In a tangle partners change all the time, so only its outcome is told.
            if Tangle::of(&self.present).is_none() {
                let ties = Ties::of(&self.present, &self.hierarchy);
                notices.extend(self.ties.iter().flat_map(|earlier| ties.changes_since(earlier)));
                self.ties = Some(ties);
            }
            roster::members(&self.present, &self.hierarchy)
        });
        self.roster_due_in -= 1;
        json!({
            "time_s": self.time_s,
            "date": show_date(self.time_s.floor()),
            "arrived": self.arrived,
            "halt": self.halt,
            "roster": roster,
            "notices": notices,
        })
    }

    pub fn plan_lines(&mut self, wanted: bool, frame: Option<&str>, favourite: Option<&str>) {
        let [frame, favourite] = [frame, favourite].map(|name| self.present.find(name?));
        if wanted {
            self.lines.plan(&self.present, &self.hierarchy, frame, favourite);
        } else {
            self.lines = Lines::default();
        }
    }

    /// Says whether all are whole.
    pub fn extend_lines(&mut self) -> bool {
        self.lines.extend(self.timeline.present(), self.steps_a_slice)
    }
}
