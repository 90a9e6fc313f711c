//! What the command line asks of the page: `Launch` in `web/src/engine/types.ts`.

use downrange_flight::input::quoted;
use downrange_lab::{InputError, Scenario};
use serde::Serialize;

use super::Site;

#[derive(Default, Serialize)]
pub struct Launch {
    start: Option<Start>,
    autopilot: Option<&'static str>,
    recording: Option<&'static str>,
    files: Vec<GroundFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<Puzzle>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sky: Vec<SkySource>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    arena: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    workshop: Option<Workshop>,
    /// What the addresses above lead to.
    #[serde(skip)]
    attachments: Site,
}

#[derive(Serialize)]
pub struct Start {
    pub scenario: Source,
    pub rough: bool,
    pub set: Vec<String>,
    /// As text, since JavaScript's numbers cannot hold 64 bits.
    pub seed: String,
    pub pilot_toml: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Name(String),
    Toml(String),
}

#[derive(Serialize)]
struct GroundFile {
    name: String,
    url: String,
}

/// What the puzzle's debugger opens on.
#[derive(Serialize)]
struct Puzzle {
    name: String,
    level: Option<String>,
    recording: Option<&'static str>,
}

/// What the workshop opens on, beside `start`.
#[derive(Serialize)]
struct Workshop {
    name: Option<String>,
    script: Option<String>,
}

/// A built-in system, or a file with its text.
#[derive(Serialize)]
pub struct SkySource {
    pub name: String,
    pub text: Option<String>,
}

impl Launch {
    pub fn of_sky(sky: Vec<SkySource>) -> Self {
        Self { sky, ..Self::default() }
    }

    /// The same flight in the workshop, with a script's name and text.
    pub fn in_workshop(self, script: Option<(String, String)>) -> Result<Self, InputError> {
        if self.recording.is_some() || self.puzzle.is_some() {
            return Err(InputError::new(
                "the workshop takes a scenario, and no recording or level",
            ));
        }
        let (name, script) = script.unzip();
        Ok(Self { workshop: Some(Workshop { name, script }), ..self })
    }

    pub fn of_arena() -> Self {
        Self { arena: true, ..Self::default() }
    }

    pub fn of_puzzle_level(name: String, text: String) -> Self {
        Self {
            puzzle: Some(Puzzle { name, level: Some(text), recording: None }),
            ..Self::default()
        }
    }

    pub fn of_puzzle_recording(name: String, text: String) -> Self {
        const ADDRESS: &str = "puzzle.json";
        Self {
            puzzle: Some(Puzzle { name, level: None, recording: Some(ADDRESS) }),
            attachments: Site::from([(ADDRESS.to_owned(), text.into())]),
            ..Self::default()
        }
    }

    pub fn of_flight(
        start: Start,
        autopilot: Option<&'static str>,
        scenario: &Scenario,
    ) -> Result<Self, InputError> {
        Ok(Self { start: Some(start), autopilot, ..Self::on_ground_of(scenario)? })
    }

    pub fn of_recording(text: String, scenario: &Scenario) -> Result<Self, InputError> {
        const ADDRESS: &str = "recording.json";
        let mut launch = Self { recording: Some(ADDRESS), ..Self::on_ground_of(scenario)? };
        launch.attachments.insert(ADDRESS.to_owned(), text.into());
        Ok(launch)
    }

    fn on_ground_of(scenario: &Scenario) -> Result<Self, InputError> {
        let (mut launch, files) = (Self::default(), scenario.ground_files());
        check_colour_map(&scenario.relief().keys.colour_file, &files)?;
        for (number, (name, bytes)) in files.into_iter().enumerate() {
            // Numbered, since a name may hold folders, or letters that a web host mistreats.
            let url = format!("ground/{number}.bin");
            launch.attachments.insert(url.clone(), bytes.into());
            launch.files.push(GroundFile { name, url });
        }
        Ok(launch)
    }

    /// The files from the disk that the page is given.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.name.as_str())
    }

    pub fn add_to(self, site: &mut Site) -> serde_json::Result<()> {
        site.insert("launch.json".to_owned(), serde_json::to_vec(&self)?.into());
        site.extend(self.attachments);
        Ok(())
    }
}

/// Only the page decodes it. Unchecked, a stranger's scenario could have any file published.
fn check_colour_map(wanted: &str, files: &[(String, Vec<u8>)]) -> Result<(), InputError> {
    let problem = match files.iter().find(|(name, _)| name == wanted).map(|(_, bytes)| &bytes[..]) {
        _ if wanted.is_empty() => return Ok(()),
        Some([0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..]) => return Ok(()),
        Some(bytes) if bytes.get(8..12) == Some(b"WEBP") => return Ok(()),
        Some(_) => "must be a PNG, JPEG or WebP picture",
        None => "no such file can be read beside the scenario or in the current folder",
    };
    Err(InputError::of_key("terrain.colour_file", quoted(wanted), problem))
}
