use anyhow::{Result, bail};
use clap::Args;
use downrange_lab::{AnyPilot, Controls, FlightId, VERSION};
use downrange_report::Subject;

use super::fly::{FlightFiles, Sortie};
use crate::arguments::Conditions;
use crate::files::refuse_clashes;
use crate::{console, inputs};

#[derive(Args)]
#[command(
    after_help = "With --rough, --set or another --seed, the recorded pilot flies the changed \
flight, and there is no digest to check.

Examples:
  downrange fly mars-10km --rough --record landing.json
  downrange replay landing.json --report landing.html"
)]
pub struct Arguments {
    /// A recording, from `fly --record` or saved from the page
    file: String,
    #[command(flatten)]
    files: FlightFiles,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(mut self) -> Result<()> {
        let recording = inputs::recording(&self.file)?;
        refuse_clashes(&[&self.file], &[&self.files.csv, &self.files.report])?;
        let scenario = self.conditions.apply(recording.scenario.clone())?;
        let seed = *self.conditions.seed.get_or_insert(recording.flight.seed());
        let id = FlightId::new(seed, recording.flight.number());
        let unchanged = scenario == recording.scenario && id == recording.flight;

        let mut sortie = Sortie::new(&scenario, id, &self.files)?;
        sortie.fly(&mut *recording.pilot(), recording.stopped_after)?;
        let digest = sortie.outcome().digest.to_string();
        let faithful = digest == recording.digest;
        if faithful {
            // A tape holds commands alone; what its pilot said and plotted is in the recording.
            sortie.trace.phases.clone_from(&recording.trace.phases);
            sortie.trace.printed.clone_from(&recording.trace.printed);
            if !recording.trace.plots.is_empty() {
                sortie.trace.clone_from(&recording.trace);
            }
        }
        let pilot = match &recording.controls {
            Controls::Pilot(design) => Some(AnyPilot::from(design)),
            _ => None,
        };
        let subject = Subject {
            scenario: &scenario,
            pilot_name: pilot.as_ref().map_or("recorded commands", AnyPilot::kind_name),
            pilot: pilot.as_ref(),
            command: &self.conditions.command_line("replay", &self.file).0,
        };
        sortie.conclude(subject, self.conditions.json)?;

        match (unchanged, faithful) {
            (false, _) => console::tell(
                "The conditions differ from the recording's, so its digest was not checked.",
            ),
            (_, true) if self.conditions.json => {}
            (_, true) => console::tell("\nThe digest matches the recording."),
            (_, false) => bail!(
                "{}: the replay's digest {digest} does not match the recorded {}. Either the file \
                 was changed, or engine {} flew differently from this one, {VERSION}",
                self.file,
                recording.digest,
                recording.engine,
            ),
        }
        Ok(())
    }
}
