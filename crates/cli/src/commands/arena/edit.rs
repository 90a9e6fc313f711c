use std::net::Ipv4Addr;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use downrange_arena::MapFile;
use downrange_arena_server::Editor;
use downrange_lab::DEFAULT_SEED;

use super::hosting::{self, Hosting};
use super::inputs;
use crate::files::{Output, numbered};

#[derive(Args)]
#[command(after_help = "It listens on this computer only. Ctrl-C stops it.

Examples:
  downrange arena edit alps.json
  downrange arena serve --map alps.json")]
pub struct Arguments {
    /// The map file; one that does not exist starts as the usual map [default: a new map.json]
    map: Option<PathBuf>,
    #[command(flatten)]
    hosting: Hosting,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let unused = || (1..).map(|n| numbered("map.json".as_ref(), n)).find(|path| !path.exists());
        let path = self.map.or_else(unused).unwrap_or_default();
        let file =
            if path.exists() { inputs::map_file(&path)? } else { MapFile::seeded(DEFAULT_SEED) };
        // A place that cannot be written is better found now than after the editing.
        drop(Output::named(&path)?);
        let (grid, name) = (inputs::grid(&file, &path)?, path.display().to_string());
        let save = Box::new(move |text: &str| Output::named(&path)?.finish_with(text).map(drop));
        let venue = self.hosting.venue(Ipv4Addr::LOCALHOST.into())?;
        let editor = Editor::start(&file, grid, &name, save, venue)?;
        self.hosting.announce(
            &format!("The editor for {name}"),
            editor.http_address(),
            "arena-editor",
        )?;
        hosting::keep_going(|| Ok(true))
    }
}
