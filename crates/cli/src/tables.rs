//! Flights, trials and grades as CSV.

use std::path::PathBuf;

use anyhow::{Context, Result};
use downrange_flight::input::as_spreadsheet_text;
use downrange_lab::{FlightId, Outcome, Pilot, Sample, Scenario};
use downrange_report::Graded;

use crate::files::Output;

pub struct Table(csv::Writer<Output>);

pub const STEP_COLUMNS: &str = "time_s height_m altitude_m descent_rate_m_s ground_speed_m_s \
    airspeed_m_s fuel_kg throttle thrust_n acceleration_m_s2 x_m y_m z_m vx_m_s vy_m_s vz_m_s \
    parachute phase";
const FLIGHT_COLUMNS: &str = "flight outcome time_s height_m descent_rate_m_s ground_speed_m_s \
    fuel_used_kg peak_acceleration_m_s2 latitude_deg longitude_deg parachute steps digest miss_m";
const GRADE_COLUMNS: &str =
    "rank name runs landed passed mean_fuel_used_kg mean_time_s mean_cost error";

/// The first of [`STEP_COLUMNS`].
pub fn step_numbers(s: &Sample) -> [f64; 16] {
    // To the nanosecond, so that step 3 is at 0.3 and not at 0.30000000000000004.
    let time_s = (s.time_s * 1e9).round() / 1e9;
    let ([x, y, z], [vx, vy, vz]) = (s.position_m, s.velocity_m_s);
    [
        time_s,
        s.height_m,
        s.altitude_m,
        s.descent_rate_m_s,
        s.ground_speed_m_s,
        s.airspeed_m_s,
        s.fuel_kg,
        s.throttle,
        s.thrust_n,
        s.acceleration_m_s2,
        x,
        y,
        z,
        vx,
        vy,
        vz,
    ]
}

pub fn plotted(pilot: &dyn Pilot) -> impl Iterator<Item = &(String, Option<f64>)> {
    pilot.remarks().into_iter().flat_map(|remarks| &remarks.plotted)
}

impl Table {
    /// A row for each step of one flight, with the pilot's own values last.
    pub fn of_steps(output: Output, pilot: &dyn Pilot) -> Result<Self> {
        let own: Vec<String> = plotted(pilot).map(|(name, _)| format!("pilot.{name}")).collect();
        Self::new(output, STEP_COLUMNS.split_whitespace().chain(own.iter().map(String::as_str)))
    }

    pub fn of_grades(output: Output, ranked: &[Graded]) -> Result<Self> {
        let mut table = Self::new(output, GRADE_COLUMNS.split_whitespace())?;
        for Graded { rank, name, grade } in ranked {
            table.add((
                (rank, as_spreadsheet_text(name)),
                [grade.runs, grade.landed, grade.passed],
                [grade.mean_fuel_used_kg, grade.mean_time_s, grade.mean_cost],
                grade.error.as_deref().map(as_spreadsheet_text),
            ))?;
        }
        Ok(table)
    }

    /// A row for each flight of a trial, with its draws.
    pub fn of_flights(output: Output, scenario: &Scenario) -> Result<Self> {
        let dispersed = scenario.draws(FlightId::new(0, 0)).into_iter().map(|(name, _)| name);
        Self::new(output, FLIGHT_COLUMNS.split_whitespace().chain(dispersed))
    }

    fn new<'a>(output: Output, columns: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(output);
        writer.write_record(columns)?;
        Ok(Self(writer))
    }

    pub fn add_step(&mut self, sample: &Sample, pilot: &dyn Pilot) -> Result<()> {
        self.add((
            step_numbers(sample),
            sample.parachute.name(),
            as_spreadsheet_text(&pilot.status().phase),
            plotted(pilot).map(|(_, value)| *value).collect::<Vec<_>>(),
        ))
    }

    pub fn add_flight(&mut self, scenario: &Scenario, id: FlightId, o: &Outcome) -> Result<()> {
        let draws: Vec<f64> = scenario.draws(id).into_iter().map(|(_, value)| value).collect();
        self.add((
            (id.number(), o.verdict.name()),
            [o.time_s, o.height_m, o.descent_rate_m_s, o.ground_speed_m_s],
            [o.fuel_used_kg, o.peak_acceleration_m_s2],
            o.latitude_longitude_deg(),
            (o.parachute.name(), o.steps, o.digest.to_string(), o.miss_m),
            draws,
        ))
    }

    fn add(&mut self, row: impl serde::Serialize) -> Result<()> {
        self.0.serialize(row).context("cannot write the CSV file")
    }

    pub fn finish(self) -> Result<PathBuf> {
        let output = self.0.into_inner().map_err(|failed| failed.into_error());
        output.context("cannot write the CSV file")?.finish()
    }
}
