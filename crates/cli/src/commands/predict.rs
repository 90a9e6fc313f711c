use anyhow::Result;
use clap::Args;
use downrange_lab::aids::{Ending, Orbit, Prediction, Waypoint, predict};
use downrange_lab::{Flight, FlightId};
use serde_json::json;

use crate::arguments::{Conditions, count};
use crate::wording::length;
use crate::{console, inputs};

#[derive(Args)]
#[command(after_help = "Examples:
  downrange predict moon-10km
  downrange predict mars-10km --set start.parachute=open --throttle 0.8 --json")]
pub struct Arguments {
    /// A built-in name (see `downrange scenarios`) or a file
    scenario: String,
    /// What the last burn is flown at
    #[arg(long, value_name = "SHARE", default_value = "1", allow_negative_numbers = true, value_parser = throttle)]
    throttle: f64,
    /// Which of the seed's flights, as numbered by `trial`
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true, value_parser = count::<0, { u64::MAX }>)]
    flight: u64,
    #[command(flatten)]
    conditions: Conditions,
}

fn throttle(typed: &str) -> Result<f64, String> {
    let share = typed.trim().parse().ok().filter(|share| *share > 0.0 && *share <= 1.0);
    share.ok_or_else(|| "must be above 0 and at most 1, such as 0.8".to_owned())
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let scenario = inputs::scenario(&self.scenario, &self.conditions)?;
        let seed = self.conditions.seed();
        let flight = Flight::new(&scenario, FlightId::new(seed, self.flight));
        let prediction = predict(&scenario, &flight, self.throttle);
        match self.conditions.json {
            true => {
                let mut result = json!(prediction);
                (result["seed"], result["flight"]) = (json!(seed), json!(self.flight));
                console::show_json(&result)
            }
            false => console::show(&describe(&prediction)),
        }
    }
}

fn describe(prediction: &Prediction) -> String {
    let impact = prediction.impact.map_or("none".to_owned(), |at| {
        format!("after {:.2} s at {:.2} m/s, {}", at.time_s, at.speed_m_s, place(&at))
    });
    let last_burn = match &prediction.last_burn {
        Ok(burn) => format!(
            "after {:.2} s, {} up, at a throttle of {}; it stops {} up on {:.2} kg",
            burn.start.time_s,
            length(burn.start.height_m),
            burn.throttle,
            length(burn.stop.height_m),
            burn.fuel_used_kg
        ),
        Err(why) => format!("none: {why}"),
    };
    let end = &prediction.hardest_braking.end;
    let (height, speed_m_s) = (length(end.height_m), end.speed_m_s);
    let braking = match prediction.hardest_braking.ending {
        Ending::Stops => format!("stops {height} up"),
        Ending::HitsGround => format!("hits the ground at {speed_m_s:.2} m/s"),
        Ending::RunsDry => format!("runs dry {height} up, at {speed_m_s:.2} m/s"),
        _ => format!("is still going {height} up, at {speed_m_s:.2} m/s"),
    };
    let landing = match &prediction.nearest_landing {
        Ok(landing) => {
            let (end, fuel_kg) = (&landing.end, landing.fuel_used_kg);
            format!("after {:.2} s on {fuel_kg:.2} kg, {}", end.time_s, place(end))
        }
        Err(why) => format!("none: {why}"),
    };
    let delta_v = prediction.delta_v_left_m_s.map(|left| format!("{left:.1} m/s"));
    let rows = [
        ("conic", orbit(&prediction.conic)),
        ("energy", format!("{:.0} J/kg", prediction.conic.energy_j_kg)),
        ("delta-v left", delta_v.unwrap_or("unlimited".to_owned())),
        ("impact", impact),
        ("last burn", last_burn),
        ("hardest braking", format!("{braking} after {:.2} s, {}", end.time_s, place(end))),
        ("nearest landing", landing),
    ];
    rows.map(|(name, words)| format!("{name:<17}{words}\n")).concat()
}

fn orbit(conic: &Orbit) -> String {
    let mut parts = vec![conic.kind.to_owned()];
    let altitude = |name, metres| format!("{name} altitude {}", length(metres));
    if conic.kind != "radial" {
        parts.push(format!("eccentricity {:.4}", conic.eccentricity));
        parts.push(altitude("periapsis", conic.periapsis_altitude_m));
    }
    parts.extend(conic.apoapsis_altitude_m.map(|metres| altitude("apoapsis", metres)));
    let period_s = conic.period_s.filter(|_| conic.periapsis_altitude_m > 0.0);
    parts.extend(period_s.map(|seconds| format!("period {seconds:.1} s")));
    parts.join(", ")
}

fn place(at: &Waypoint) -> String {
    let angle = |degrees: f64, sides: [char; 2]| {
        format!("{:.4}°{}", degrees.abs(), sides[usize::from(degrees < -5e-5)])
    };
    format!("at {} {}", angle(at.latitude_deg, ['N', 'S']), angle(at.longitude_deg, ['E', 'W']))
}
