use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use downrange_http::Port;
use downrange_lab::{InputError, Lesson, OneThread, PilotKind};
use downrange_puzzle::{Level, Recording};
use downrange_sky::{BuiltIn, Sources};
use serde_json::json;

use crate::arguments::{Conditions, count};
use crate::files::read_text;
use crate::inputs::{self, MAX_RECORDING_BYTES, MAX_TEXT_BYTES};
use crate::mixups::Kind;
use crate::site::launch::{Launch, SkySource, Source, Start};
use crate::site::{self, Site, export::export};
use crate::threads::interrupted;
use crate::{console, puzzle};

/// What is flown when options describe a flight but no scenario is named.
const DEFAULT_SCENARIO: &str = "mars-10km";
/// As for a file that is dropped on the page.
const MAX_SKY_BYTES: u64 = 64 << 20;
const PORT: Port = Port { usual: 8642, option: "--port" };

#[derive(Args)]
#[command(after_help = "The server listens on this computer only. Ctrl-C stops it.

Examples:
  downrange play
  downrange play mars-orbit --rough --pilot predictive
  downrange play landing.json
  downrange play --workshop
  downrange play mars-10km --rough --pilot mine.rhai
  downrange play cave-1
  downrange play --sky rogue-planet
  downrange play mine.toml --export site")]
pub struct Arguments {
    /// A scenario, a recording, a script, lesson-NAME, or a level of the Mars Lander puzzle [default: the page's first screen]
    #[arg(value_name = "SCENARIO|RECORDING|SCRIPT|LEVEL")]
    subject: Option<String>,
    /// Start with this autopilot engaged: none, classic, pid, predictive, or a pilot file. A .rhai script opens in the workshop
    #[arg(long, value_name = "KIND|FILE")]
    pilot: Option<String>,
    /// Open the workshop, to write and evolve a pilot
    #[arg(long)]
    workshop: bool,
    /// Open the universe view, on built-in systems and files that are joined [default: galaxy]
    #[arg(
        long,
        value_name = "SYSTEM",
        num_args = 0..,
        default_missing_value = "galaxy",
        conflicts_with_all = ["subject", "pilot", "workshop", "rough", "set", "seed"]
    )]
    sky: Vec<String>,
    /// 0 takes any free port [default: 8642, or the next that is free]
    #[arg(long, alias = "http-port", value_name = "N", allow_negative_numbers = true, value_parser = count::<0, 65_535>)]
    port: Option<u64>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Serve nothing, but write the page as static files for any web host
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Take the page from this folder, such as web/dist, and not from the binary
    #[arg(long, value_name = "DIR", hide = true)]
    page: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let launch = self.launch()?;
        let mut site = self.page.as_deref().map_or_else(site::embedded, site::from_folder)?;
        // Someone else's scenario may name files that its user would not want to publish.
        for name in launch.file_names() {
            console::tell(&format!("The page includes {name:?}, which the scenario names."));
        }
        launch.add_to(&mut site)?;
        match &self.export {
            Some(folder) => self.export(&site, folder),
            None => self.serve(site),
        }
    }

    fn launch(&self) -> Result<Launch, InputError> {
        if !self.sky.is_empty() {
            return sky_launch(&self.sky);
        }
        let is_script = |name: &&str| {
            name.parse::<PilotKind>().is_err() && Kind::guess(name) == Some(Kind::Script)
        };
        let (subject, pilot) = match (self.subject.as_deref(), self.pilot.as_deref()) {
            (Some(script), None) if is_script(&script) => (None, Some(script)),
            as_given => as_given,
        };
        let script = pilot.filter(is_script);
        let is_lesson = subject.is_some_and(|it| Lesson::is_scenario_name(it) && !it.contains('.'));
        if script.is_none() && !is_lesson && !self.workshop {
            return self.launch_of(subject, pilot);
        } else if pilot != script {
            let problem = "the workshop opens a script (.rhai); choose other pilots inside it";
            return Err(InputError::new(problem).from_source("--pilot"));
        }
        // It is not checked, since the workshop is the place to mend it.
        let read = |name| read_text(Path::new(name), MAX_TEXT_BYTES).map(|it| (title_of(name), it));
        self.launch_of(subject, None)?.in_workshop(script.map(read).transpose()?)
    }

    fn launch_of(&self, subject: Option<&str>, pilot: Option<&str>) -> Result<Launch, InputError> {
        let Conditions { rough, set, seed, .. } = &self.conditions;
        let describes_a_flight = *rough || !set.is_empty() || seed.is_some() || pilot.is_some();
        let name = match subject {
            Some(name) => name,
            None if describes_a_flight => DEFAULT_SCENARIO,
            None => return Ok(Launch::default()),
        };
        if Lesson::scenario_or_built_in(name).is_ok() {
            return self.flight(name, Source::Name(name.trim().to_lowercase()), pilot);
        }
        if let Some(launch) = puzzle_launch(name)? {
            let problem = "the puzzle takes no --pilot, --rough, --set or --seed";
            return match describes_a_flight {
                true => Err(InputError::new(problem).from_source(name)),
                false => Ok(launch),
            };
        }
        if !Path::new(name).exists() {
            // For its message, which suggests the nearest name.
            inputs::scenario(name, &self.conditions)?;
        }
        let text = read_text(Path::new(name), MAX_RECORDING_BYTES)
            .map_err(|error| Kind::Recording.explain(name, error))?;
        if !text.trim_start().starts_with('{') {
            return self.flight(name, Source::Toml(text), pilot);
        }
        if describes_a_flight {
            let problem = "a recording is shown as it was flown, so it takes no --pilot, --rough, \
                           --set or --seed";
            return Err(InputError::new(problem).from_source(name));
        }
        Launch::of_recording(text, &inputs::recording(name)?.scenario)
    }

    fn flight(
        &self,
        name: &str,
        source: Source,
        pilot: Option<&str>,
    ) -> Result<Launch, InputError> {
        let scenario = inputs::scenario(name, &self.conditions)?;
        let from_file = pilot.is_some_and(|name| name.parse::<PilotKind>().is_err());
        let pilot = pilot.map(|name| inputs::pilot(Some(name))).transpose()?;
        let start = Start {
            scenario: source,
            rough: self.conditions.rough,
            set: self.conditions.set.clone(),
            seed: self.conditions.seed().to_string(),
            pilot_toml: pilot.as_ref().filter(|_| from_file).map(|design| design.to_text()),
        };
        Launch::of_flight(start, pilot.map(|design| design.kind_name()), &scenario)
    }

    fn export(&self, site: &Site, folder: &Path) -> Result<()> {
        export(site, folder)?;
        let bytes: usize = site.values().map(|bytes| bytes.len()).sum();
        let folder = folder.display().to_string();
        if self.conditions.json {
            let files: Vec<&String> = site.keys().collect();
            return console::show_json(
                &json!({ "folder": folder, "files": files, "bytes": bytes }),
            );
        }
        console::show(&format!(
            "Wrote the page to {folder} ({} files, {:.1} MB).\n\
             Put that folder on any web host; browsers do not run it straight from the disk.",
            site.len(),
            bytes as f64 / 1e6,
        ))
    }

    fn serve(&self, site: Site) -> Result<()> {
        let listener =
            PORT.listen(Ipv4Addr::LOCALHOST.into(), self.port.map(|port| port as u16))?;
        let address = listener.local_addr()?;
        let url = format!("http://{address}/");
        if self.conditions.json {
            // On one line, since the reader cannot wait for the end of the output.
            console::show(&json!({ "url": url, "port": address.port() }).to_string())?;
        } else {
            console::show(&format!("Downrange is at {url}"))?;
            console::tell("Press Ctrl-C to stop.");
        }
        if !self.no_open {
            // Some openers return only when the browser closes.
            std::thread::spawn(move || {
                if open::that(&url).is_err() {
                    console::tell(&format!("Could not open a browser; go to {url} yourself."));
                }
            });
        }
        downrange_http::serve(listener, site, interrupted)
    }
}

/// The page joins the systems again. It is done here too, so that faults are told here.
fn sky_launch(names: &[String]) -> Result<Launch, InputError> {
    let mut sources = Sources::default();
    let mut read = |name: &String| {
        inputs::add_system(&mut sources, name)?;
        if let Ok(built_in) = BuiltIn::named(name) {
            return Ok(SkySource { name: built_in.name.to_owned(), text: None });
        }
        let text = read_text(Path::new(name), MAX_SKY_BYTES)?;
        Ok(SkySource { name: title_of(name), text: Some(text) })
    };
    let parts = names.iter().map(&mut read).collect::<Result<_, InputError>>()?;
    sources.join(&OneThread)?;
    Ok(Launch::of_sky(parts))
}

/// An export may be published, and its maker's folders are nobody's business.
fn title_of(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().display().to_string()
}

/// The debugger, if `name` is a level or a recording of the puzzle.
fn puzzle_launch(name: &str) -> Result<Option<Launch>, InputError> {
    let (path, title) = (Path::new(name), title_of(name));
    let kind =
        Level::built_in(name).map_or_else(|_| Kind::guess(name), |_| Some(Kind::PuzzleLevel));
    match kind {
        Some(Kind::PuzzleLevel) => {
            Ok(Some(Launch::of_puzzle_level(title, puzzle::inputs::level(name)?.to_string())))
        }
        Some(Kind::PuzzleRecording | Kind::Recording) => {
            let text = read_text(path, MAX_RECORDING_BYTES)?;
            if !Recording::is_one(&text) {
                return Ok(None);
            }
            Recording::from_json(&text).map_err(|error| error.from_source(name))?;
            Ok(Some(Launch::of_puzzle_recording(title, text)))
        }
        _ => Ok(None),
    }
}
