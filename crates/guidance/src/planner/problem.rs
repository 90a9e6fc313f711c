//! A landing problem over flat ground in a vacuum, and its file.

use downrange_flight::InputError;
use downrange_flight::input::{
    Entry, Limits, check_format, read_document, show_number, unknown_name,
};
use downrange_math::{Vec3, ln};

/// The newest problem file format.
const FORMAT: u32 = 1;
/// The most intervals in a plan.
pub(super) const MAX_INTERVALS: usize = 2000;
pub(super) const FLIGHT_TIME_S: Limits = Limits(0.01, 1e5);

const MASS_KG: Limits = Limits(1e-3, 1e9);
const POSITION_M: Limits = Limits(-1e7, 1e7);
const VELOCITY_M_S: Limits = Limits(-1e5, 1e5);

/// Where a lander starts, and what it can do. Axes are east, north and up, and the target is the
/// origin, at rest. Any value of this type can be planned.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub(super) gravity_m_s2: f64,
    pub(super) wet_mass_kg: f64,
    pub(super) dry_mass_kg: f64,
    pub(super) min_thrust_n: f64,
    pub(super) max_thrust_n: f64,
    pub(super) exhaust_speed_m_s: f64,
    pub(super) position_m: Vec3,
    pub(super) velocity_m_s: Vec3,
    pub(super) step_s: Option<f64>,
    pub(super) flight_time_s: Option<f64>,
    pub(super) glide_slope_deg: Option<f64>,
    pub(super) max_tilt_deg: Option<f64>,
    pub(super) max_speed_m_s: Option<f64>,
    pub(super) land_anywhere: bool,
}

impl Problem {
    /// The keys of a problem file.
    #[doc(hidden)]
    pub const KEYS: &[&str] = &[
        "format",
        "gravity_m_s2",
        "wet_mass_kg",
        "dry_mass_kg",
        "min_thrust_n",
        "max_thrust_n",
        "exhaust_speed_m_s",
        "position_m",
        "velocity_m_s",
        "step_s",
        "flight_time_s",
        "glide_slope_deg",
        "max_tilt_deg",
        "max_speed_m_s",
        "land_anywhere",
    ];

    /// Reads a problem file.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        let entries = read_document(text)?;
        check_format(&entries, FORMAT)?;
        if let Some(stray) = entries.iter().find(|entry| !Self::KEYS.contains(&&*entry.key)) {
            return Err(stray.refuse(unknown_name("key of a problem", &stray.key, Self::KEYS)));
        }
        let file = File(&entries);
        let problem = Self {
            gravity_m_s2: file.number("gravity_m_s2", Limits(0.0, 1e3))?,
            wet_mass_kg: file.number("wet_mass_kg", MASS_KG)?,
            dry_mass_kg: file.number("dry_mass_kg", MASS_KG)?,
            min_thrust_n: file.number("min_thrust_n", Limits(0.0, 1e10))?,
            max_thrust_n: file.number("max_thrust_n", Limits(1e-6, 1e10))?,
            exhaust_speed_m_s: file.number("exhaust_speed_m_s", Limits(1.0, 1e6))?,
            position_m: file.vector("position_m", POSITION_M)?,
            velocity_m_s: file.vector("velocity_m_s", VELOCITY_M_S)?,
            step_s: file.optional("step_s", Limits(1e-4, 1e5))?,
            flight_time_s: file.optional("flight_time_s", FLIGHT_TIME_S)?,
            glide_slope_deg: file.optional("glide_slope_deg", Limits(0.0, 89.0))?,
            max_tilt_deg: file.optional("max_tilt_deg", Limits(0.0, 180.0))?,
            max_speed_m_s: file.optional("max_speed_m_s", Limits(1e-3, 1e6))?,
            land_anywhere: file.find("land_anywhere").map_or(Ok(false), Entry::switch)?,
        };
        match problem.contradiction() {
            Some((key, cause)) => Err(file.required(key, "")?.refuse(cause)),
            None => Ok(problem),
        }
    }

    /// A problem file that reads back as exactly this problem.
    pub fn to_toml(&self) -> String {
        let number = |value: f64| Some(show_number(value));
        let vector = |v: Vec3| Some(format!("[{}]", [v.x, v.y, v.z].map(show_number).join(", ")));
        let values = [
            Some(FORMAT.to_string()),
            number(self.gravity_m_s2),
            number(self.wet_mass_kg),
            number(self.dry_mass_kg),
            number(self.min_thrust_n),
            number(self.max_thrust_n),
            number(self.exhaust_speed_m_s),
            vector(self.position_m),
            vector(self.velocity_m_s),
            self.step_s.and_then(number),
            self.flight_time_s.and_then(number),
            self.glide_slope_deg.and_then(number),
            self.max_tilt_deg.and_then(number),
            self.max_speed_m_s.and_then(number),
            self.land_anywhere.then(|| "true".to_owned()),
        ];
        let lines = Self::KEYS.iter().zip(values);
        lines.filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
    }

    /// The mass with no fuel.
    pub fn dry_mass_kg(&self) -> f64 {
        self.dry_mass_kg
    }

    /// The fuel at the start.
    pub fn fuel_kg(&self) -> f64 {
        self.wet_mass_kg - self.dry_mass_kg
    }

    /// The least and the most that the engine gives.
    pub fn thrust_limits_n(&self) -> [f64; 2] {
        [self.min_thrust_n, self.max_thrust_n]
    }

    /// The least elevation of the path, seen from where it lands.
    pub fn glide_slope_deg(&self) -> Option<f64> {
        self.glide_slope_deg
    }

    /// The greatest angle between the thrust and straight up.
    pub fn max_tilt_deg(&self) -> Option<f64> {
        self.max_tilt_deg
    }

    /// The speed limit.
    pub fn max_speed_m_s(&self) -> Option<f64> {
        self.max_speed_m_s
    }

    /// Whether it must land at the origin, rather than wherever is cheapest.
    pub fn has_target(&self) -> bool {
        !self.land_anywhere
    }

    pub(super) fn available_m_s(&self) -> f64 {
        self.exhaust_speed_m_s * ln(self.wet_mass_kg / self.dry_mass_kg)
    }

    /// A key whose value does not go with the others, and why.
    fn contradiction(&self) -> Option<(&'static str, String)> {
        let shortest_step_s = self.flight_time_s.unwrap_or(0.0) / MAX_INTERVALS as f64;
        let (key, rule, bound) = if self.dry_mass_kg > self.wet_mass_kg {
            ("dry_mass_kg", "must be at most wet_mass_kg, which is", self.wet_mass_kg)
        } else if self.min_thrust_n > self.max_thrust_n {
            ("min_thrust_n", "must be at most max_thrust_n, which is", self.max_thrust_n)
        } else if self.step_s.is_some_and(|step_s| step_s < shortest_step_s) {
            ("step_s", "a plan has at most 2000 steps, so it must be at least", shortest_step_s)
        } else if self.glide_slope_deg.is_some() && self.position_m.z < 0.0 {
            ("position_m", "is below the ground: its third number, up, must be at least", 0.0)
        } else {
            return None;
        };
        Some((key, format!("{rule} {}", show_number(bound))))
    }
}

struct File<'a>(&'a [Entry]);

impl File<'_> {
    fn find(&self, key: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == key)
    }

    fn required(&self, key: &str, form: &str) -> Result<&Entry, InputError> {
        self.find(key)
            .ok_or_else(|| InputError::new(format!("{key} is missing. It must be {form}")))
    }

    fn number(&self, key: &str, limits: Limits) -> Result<f64, InputError> {
        self.required(key, &format!("a number {limits}"))?.number(limits)
    }

    fn vector(&self, key: &str, limits: Limits) -> Result<Vec3, InputError> {
        let entry = self.required(key, &format!("[east, north, up], each {limits}"))?;
        entry.numbers(limits).map(Vec3::from)
    }

    fn optional(&self, key: &str, limits: Limits) -> Result<Option<f64>, InputError> {
        self.find(key).map(|entry| entry.number(limits)).transpose()
    }
}
