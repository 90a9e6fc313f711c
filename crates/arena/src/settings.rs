//! What an organiser may choose.

use downrange_input::{Entry, InputError, Limits, unknown_name};
use serde::{Deserialize, Serialize};

use crate::CRAFT_PER_TEAM;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Decides the starting pads, the jobs and the wind. The map has its own.
    pub seed: u64,
    pub teams: usize,
    /// The wind's mean speed.
    pub wind_m_s: f64,
    pub crash_fine: i64,
    /// How many jobs are on offer for each helicopter.
    pub jobs_per_craft: usize,
    /// Whether each helicopter is set the intro missions.
    pub missions: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            teams: 4,
            wind_m_s: 4.0,
            crash_fine: 500,
            jobs_per_craft: 4,
            missions: true,
        }
    }
}

const SEED: Limits = Limits(0.0, 9e15);
const TEAMS: Limits = Limits(1.0, Settings::MAX_TEAMS as f64);
const WIND_M_S: Limits = Limits(0.0, 12.0);
const CRASH_FINE: Limits = Limits(0.0, 1e6);
const JOBS_PER_CRAFT: Limits = Limits(1.0, 10.0);

impl Settings {
    pub const MAX_TEAMS: usize = 400;
    pub const KEYS: [&str; 6] =
        ["seed", "teams", "wind_m_s", "crash_fine", "jobs_per_craft", "missions"];

    pub fn craft(&self) -> usize {
        self.teams * CRAFT_PER_TEAM
    }

    /// Takes one entry of a TOML file, whose key ends in one of [`Settings::KEYS`].
    pub fn set(&mut self, entry: &Entry) -> Result<(), InputError> {
        let whole = |limits| match entry.number(limits)? {
            number if number.fract() == 0.0 => Ok(number),
            _ => Err(entry.refuse("must be a whole number")),
        };
        match entry.key.rsplit('.').next().unwrap_or_default() {
            "seed" => self.seed = whole(SEED)? as u64,
            "teams" => self.teams = whole(TEAMS)? as usize,
            "wind_m_s" => self.wind_m_s = entry.number(WIND_M_S)?,
            "crash_fine" => self.crash_fine = whole(CRASH_FINE)? as i64,
            "jobs_per_craft" => self.jobs_per_craft = whole(JOBS_PER_CRAFT)? as usize,
            "missions" => self.missions = entry.switch()?,
            key => return Err(unknown_name("setting", key, &Self::KEYS).at_line(entry.line)),
        }
        Ok(())
    }

    pub fn check(&self) -> Result<(), InputError> {
        within("teams", self.teams as f64, TEAMS)?;
        within("wind_m_s", self.wind_m_s, WIND_M_S)?;
        within("crash_fine", self.crash_fine as f64, CRASH_FINE)?;
        within("jobs_per_craft", self.jobs_per_craft as f64, JOBS_PER_CRAFT)
    }
}

pub(crate) fn within(key: &str, value: f64, limits: Limits) -> Result<(), InputError> {
    if limits.hold(value) {
        return Ok(());
    }
    let shown = downrange_input::show_number(value);
    Err(InputError::of_key(key, shown, format_args!("must be {limits}")))
}
