//! The end of a propagation, as JSON and as text.

use downrange_report::sky::{ORBIT_HEADINGS, duration, orbit_rows};
use downrange_sky::{COLUMNS, Elements, Hierarchy, Motion, Orbit, System, julian_date, show_date};
use serde_json::{Value, json};

use crate::threads::interrupted;
use crate::wording::{counted, grouped};

const MOST_ROWS: usize = 40;

pub struct Results<'a> {
    pub motion: &'a Motion,
    pub end: System,
    /// None if the system has no date.
    pub start_s: Option<f64>,
    /// Why it ended early, if it did.
    pub stopped: Option<&'a str>,
    pub notes: &'a [String],
}

impl Results<'_> {
    pub fn to_json(&self) -> Value {
        let (motion, end) = (self.motion, &self.end);
        let collisions = motion.collisions().iter().map(|hit| {
            json!({
                "elapsed_s": hit.elapsed_s,
                "survivor": hit.survivor,
                "absorbed": hit.absorbed,
                "speed_km_s": hit.speed_m_s / 1e3,
            })
        });
        let mut result = json!({
            "name": end.name,
            "start_date": self.start_s.map(show_date),
            "date": self.start_s.map(|_| show_date(end.epoch_s)),
            "julian_date": self.start_s.map(|_| julian_date(end.epoch_s)),
            "elapsed_s": motion.elapsed_s(),
            "steps": motion.steps(),
            "integrator": motion.integrator().name(),
            "energy_error": motion.energy_error(),
            "bodies": end.bodies.len(),
            "collisions": motion.collisions().len(),
            "mergers": Vec::from_iter(collisions),
            "digest": end.digest().to_string(),
            "warnings": Vec::from_iter(motion.warnings().iter().map(ToString::to_string)),
            "notes": self.notes,
            "stopped": self.stopped,
            "interrupted": interrupted(),
        });
        result["states"] = bodies(end);
        result
    }

    pub fn to_text(&self) -> String {
        let (motion, end) = (self.motion, &self.end);
        let dates = self.start_s.map(|start_s| {
            format!(", from {} to {} TDB", show_date(start_s), show_date(end.epoch_s))
        });
        let early = if self.stopped.is_some() { "stopped after " } else { "" };
        let time = duration(motion.elapsed_s());
        let mut text = format!("{}: {early}{time}{}\n\n", end.name, dates.unwrap_or_default());
        text += &(orbit_table(end) + &left_out(end.bodies.len()) + "\n");
        for hit in motion.collisions().iter().take(MOST_ROWS) {
            let (after, speed_km_s) = (duration(hit.elapsed_s), hit.speed_m_s / 1e3);
            let (absorbed, survivor) = (printable(&hit.absorbed), printable(&hit.survivor));
            text += &format!("{absorbed} hit {survivor} after {after}, at {speed_km_s:.2} km/s.\n");
        }
        text += &left_out(motion.collisions().len());
        let (steps, error) = (counted(motion.steps(), "step"), motion.energy_error());
        text + &format!("{steps}, energy error {error:.1e}, digest {}\n", end.digest())
    }
}

/// With the very numbers that the CSV would have.
fn bodies(system: &System) -> Value {
    let hierarchy = Hierarchy::of(system);
    let entries = system.bodies.iter().enumerate().map(|(place, body)| {
        let mut entry = json!({ "name": body.name });
        for (key, cell) in COLUMNS[1..].iter().zip(body.cells()) {
            entry[key] = json!(cell.parse::<f64>().ok());
        }
        let orbit = hierarchy.orbit(place);
        entry["primary"] = json!(orbit.map(|orbit| hierarchy.centre_name(orbit, system)));
        entry["orbit"] = json!(orbit.map(orbit_to_json));
        entry
    });
    entries.collect()
}

fn orbit_to_json(orbit: &Orbit) -> Value {
    let conic = orbit.conic();
    let elements = Elements::of(orbit.mu_m3_s2, orbit.position_m, orbit.velocity_m_s);
    json!({
        "period_s": conic.period_s(),
        "semi_major_axis_km": conic.semi_major_axis_m() / 1e3,
        "periapsis_km": conic.periapsis_m() / 1e3,
        "eccentricity": conic.eccentricity(),
        "inclination_deg": elements.map(|e| e.inclination_deg),
        "node_deg": elements.map(|e| e.node_deg),
        "periapsis_argument_deg": elements.map(|e| e.periapsis_argument_deg),
        "true_anomaly_deg": elements.map(|e| e.true_anomaly_deg),
    })
}

fn orbit_table(system: &System) -> String {
    let rows = orbit_rows(system).take(MOST_ROWS).map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<[String; 5]> =
        [ORBIT_HEADINGS.map(str::to_owned)].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [a, b, c, d, e] = std::array::from_fn(width);
    let line = |[body, primary, period, axis, shape]: &[String; 5]| {
        format!("  {body:<a$}  {primary:<b$}  {period:>c$}  {axis:>d$}  {shape:>e$}\n")
    };
    rows.iter().map(line).collect()
}

/// A name on one short line.
fn printable(name: &str) -> String {
    name.replace(char::is_control, " ").chars().take(80).collect()
}

fn left_out(rows: usize) -> String {
    match rows.saturating_sub(MOST_ROWS) {
        0 => String::new(),
        more => format!("  and {} more, which --json lists\n", grouped(more as u64)),
    }
}
