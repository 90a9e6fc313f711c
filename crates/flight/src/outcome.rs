//! The end of a flight, and the words for it.

use downrange_math::{Digest, Real};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::ParachuteState;
use crate::frames::latitude_longitude_deg;
use crate::input::show_number;
use crate::scenario::Touchdown;

/// Why a flight ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It touched down within every limit.
    Landed,
    Crashed,
    /// It hit another body of its sky, at this speed against it.
    Collided {
        body: String,
        speed_m_s: f64,
    },
    /// It reached the orbit that its pilot aimed at, and its engine is off.
    InOrbit {
        periapsis_altitude_m: f64,
        apoapsis_altitude_m: f64,
    },
    /// It was still flying at `run.time_limit_s`.
    TimeLimit,
    /// Drag changes the speed faster than the step can follow.
    Unstable {
        longest_step_s: f64,
    },
    /// The pilot gave no usable command, for this reason.
    PilotFailed(String),
    /// It was stopped from outside, such as by Ctrl-C.
    Stopped,
}

impl Verdict {
    /// All that [`Self::name`] can give.
    pub const NAMES: &[&str] = &[
        "landed",
        "crashed",
        "collided",
        "in_orbit",
        "time_limit",
        "unstable",
        "pilot_failed",
        "stopped",
    ];

    /// As in JSON and CSV.
    pub fn name(&self) -> &'static str {
        let name = match self {
            Self::Landed => "landed",
            Self::Crashed => "crashed",
            Self::Collided { .. } => "collided",
            Self::InOrbit { .. } => "in_orbit",
            Self::TimeLimit => "time_limit",
            Self::Unstable { .. } => "unstable",
            Self::PilotFailed(_) => "pilot_failed",
            Self::Stopped => "stopped",
        };
        debug_assert!(Self::NAMES.contains(&name));
        name
    }
}

/// What tore a parachute.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Tear {
    Load { load_n: f64, limit_n: f64 },
    Speed { speed_m_s: f64, limit_m_s: f64 },
}

/// The true state at the end of a flight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    pub verdict: Verdict,
    pub time_s: f64,
    pub height_m: f64,
    pub descent_rate_m_s: f64,
    /// Horizontal, over the ground.
    pub ground_speed_m_s: f64,
    /// From upright. Always 0 with ideal attitude.
    pub tilt_deg: f64,
    /// Of the ground that it touched or is over. Always 0 on a smooth planet.
    pub slope_deg: f64,
    pub fuel_used_kg: f64,
    pub fuel_left_kg: f64,
    /// The change of speed that the fuel used would give in empty space.
    pub delta_v_used_m_s: f64,
    /// Over the ground from the target, if there is one.
    pub miss_m: Option<f64>,
    /// The most that an accelerometer showed: thrust and drag, without gravity.
    pub peak_acceleration_m_s2: f64,
    pub parachute: ParachuteState,
    pub tear: Option<Tear>,
    /// The position in the frame that turns with the planet.
    pub site_m: [f64; 3],
    pub steps: u64,
    /// A fingerprint of every bit of the final state.
    pub digest: Digest,
    pub(crate) standing: bool,
    pub(crate) limits: Touchdown,
}

/// One touchdown limit: its name, the value, the most allowed, and their unit.
type Check = (&'static str, f64, f64, &'static str);

impl Outcome {
    pub fn landed(&self) -> bool {
        self.verdict == Verdict::Landed
    }

    /// Whether it landed, or reached the orbit that its pilot aimed at.
    pub fn succeeded(&self) -> bool {
        self.landed() || self.is_in_orbit()
    }

    /// Whether it reached that orbit, which ends a flight but not its motion.
    pub fn is_in_orbit(&self) -> bool {
        matches!(self.verdict, Verdict::InOrbit { .. })
    }

    /// Whether it ended at the ground, gently or not.
    pub fn touched_down(&self) -> bool {
        matches!(self.verdict, Verdict::Landed | Verdict::Crashed)
    }

    /// Whether it ended because the pilot gave no usable command.
    pub fn pilot_failed(&self) -> bool {
        matches!(self.verdict, Verdict::PilotFailed(_))
    }

    /// The largest share of any touchdown limit that was used. Above 1 is a crash.
    pub fn severity(&self) -> f64 {
        let share = |(_, value, limit, _): Check| match value / limit {
            // Division can round a value just over its limit down to 1.
            share if value > limit => share.at_least(1f64.next_up()),
            share => share.at_least(0.0),
        };
        self.checks().map(share).into_iter().fold(0.0, Real::at_least)
    }

    /// Latitude and longitude in degrees.
    pub fn latitude_longitude_deg(&self) -> (f64, f64) {
        latitude_longitude_deg(self.site_m.into())
    }

    /// The cause of the verdict, with its value and limit.
    pub fn reason(&self) -> String {
        let checks = self.checks().into_iter();
        let mut causes: Vec<String> = match &self.verdict {
            Verdict::Landed => {
                let measured =
                    checks.enumerate().filter(|(place, check)| *place < 2 || check.1 > 0.0);
                return measured.map(|(_, check)| describe(check)).collect::<Vec<_>>().join("; ");
            }
            Verdict::Crashed => checks.filter(|check| check.1 > check.2).map(describe).collect(),
            Verdict::Collided { body, speed_m_s } => {
                vec![format!("hit {body} at {speed_m_s:.0} m/s")]
            }
            Verdict::InOrbit { periapsis_altitude_m, apoapsis_altitude_m } => {
                let (unit, per_m) =
                    if *apoapsis_altitude_m < 1e4 { ("m", 1.0) } else { ("km", 1e-3) };
                let [low, high] = [periapsis_altitude_m, apoapsis_altitude_m].map(|m| m * per_m);
                return format!("coasting at altitudes from {low:.1} {unit} to {high:.1} {unit}");
            }
            Verdict::TimeLimit => vec![format!(
                "still {} when the time limit of {} s was reached",
                match self.standing {
                    true => "standing where it started".to_owned(),
                    false => format!("flying at a height of {:.1} m", self.height_m),
                },
                (self.time_s * 1e6).round() / 1e6,
            )],
            Verdict::Unstable { longest_step_s } => vec![format!(
                "drag changes the speed faster than the step can follow: run.step_s must be well \
                 below {}",
                format!("{longest_step_s:.2e}").parse().map_or(String::new(), show_number)
            )],
            Verdict::PilotFailed(fault) => return fault.clone(),
            Verdict::Stopped => return format!("stopped after {:.1} s", self.time_s),
        };
        if self.fuel_left_kg == 0.0 && self.fuel_used_kg > 0.0 {
            causes.push("the fuel ran out".to_owned());
        }
        causes.extend(self.tear.map(|tear| {
            let check = match tear {
                Tear::Load { load_n, limit_n } => ("load", load_n, limit_n, "N"),
                Tear::Speed { speed_m_s, limit_m_s } => ("airspeed", speed_m_s, limit_m_s, "m/s"),
            };
            format!("the parachute tore: {}", describe(check))
        }));
        causes.join("; ")
    }

    fn checks(&self) -> [Check; 4] {
        [
            ("descent rate", self.descent_rate_m_s, self.limits.max_descent_rate_m_s, "m/s"),
            ("ground speed", self.ground_speed_m_s, self.limits.max_ground_speed_m_s, "m/s"),
            ("tilt", self.tilt_deg, self.limits.max_tilt_deg, "deg"),
            ("slope", self.slope_deg, self.limits.max_slope_deg, "deg"),
        ]
    }
}

fn describe((name, value, limit, unit): Check) -> String {
    let over = value > limit;
    // As many decimals as it takes for the printed value to be on the right side of the limit.
    let shown = (2..17)
        .map(|decimals| format!("{value:.decimals$}"))
        .find(|shown| shown.parse().is_ok_and(|shown: f64| (shown > limit) == over))
        .unwrap_or_else(|| value.to_string());
    let side = if over { "over" } else { "within" };
    format!("{name} {shown} {unit} is {side} the limit of {limit} {unit}")
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (latitude_deg, longitude_deg) = self.latitude_longitude_deg();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("outcome", self.verdict.name())?;
        map.serialize_entry("reason", &self.reason())?;
        for (key, value) in [
            ("time_s", self.time_s),
            ("height_m", self.height_m),
            ("descent_rate_m_s", self.descent_rate_m_s),
            ("ground_speed_m_s", self.ground_speed_m_s),
            ("tilt_deg", self.tilt_deg),
            ("slope_deg", self.slope_deg),
            ("fuel_used_kg", self.fuel_used_kg),
            ("fuel_left_kg", self.fuel_left_kg),
            ("delta_v_used_m_s", self.delta_v_used_m_s),
            ("peak_acceleration_m_s2", self.peak_acceleration_m_s2),
            ("latitude_deg", latitude_deg),
            ("longitude_deg", longitude_deg),
        ] {
            map.serialize_entry(key, &value)?;
        }
        map.serialize_entry("miss_m", &self.miss_m)?;
        if let Verdict::InOrbit { periapsis_altitude_m, apoapsis_altitude_m } = self.verdict {
            map.serialize_entry("periapsis_altitude_m", &periapsis_altitude_m)?;
            map.serialize_entry("apoapsis_altitude_m", &apoapsis_altitude_m)?;
        }
        map.serialize_entry("parachute", &self.parachute)?;
        map.serialize_entry("steps", &self.steps)?;
        map.serialize_entry("digest", &self.digest.to_string())?;
        map.end()
    }
}
