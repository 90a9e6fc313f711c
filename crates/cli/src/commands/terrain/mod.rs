mod mesh;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Subcommand};
use downrange_terrain::{Bounds, ElevationGrid, Extreme, ReadOptions};
use serde_json::{Value, json};

use crate::grids::GridFiles;
use crate::{console, wording};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the size, bounds and extremes of an elevation file
    #[command(after_help = "A label or image that goes with the file is looked for beside it.

Examples:
  downrange terrain info megt90n000cb.img
  downrange terrain info N44W072.hgt --json")]
    Info {
        /// MOLA or LOLA .img or its PDS3 label, SRTM .hgt, 16-bit PNG or GeoTIFF
        file: PathBuf,
        /// Print one JSON object and nothing else
        #[arg(long)]
        json: bool,
    },
    /// Make a mesh of an elevation file, with triangles where the ground bends
    #[command(after_help = "Examples:
  downrange terrain mesh N44W072.hgt --max-error 10 --out mountains.obj
  downrange terrain mesh megt90n000cb.img --max-error 200 --radius 3389500 --json")]
    Mesh(mesh::Arguments),
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (file, json) = match self.command {
            Command::Info { file, json } => (file, json),
            Command::Mesh(arguments) => return arguments.run(),
        };
        let files = GridFiles::read(&file)?;
        let grid = files.decode(&ReadOptions::default())?;
        let companion = files.companion.as_ref().map(|companion| companion.path.as_path());
        if json {
            console::show_json(&to_json(&grid, companion))
        } else {
            console::show(&to_text(&grid, &file, companion))
        }
    }
}

fn to_json(grid: &ElevationGrid, companion: Option<&Path>) -> Value {
    let place = |Extreme { elevation_m, row, column, latitude_deg, longitude_deg }| {
        json!({
            "elevation_m": elevation_m,
            "row": row,
            "column": column,
            "latitude_deg": latitude_deg,
            "longitude_deg": longitude_deg,
        })
    };
    let Bounds { north_deg, south_deg, west_deg, east_deg } = grid.bounds();
    json!({
        "width": grid.width(),
        "height": grid.height(),
        "min_m": grid.min_m(),
        "max_m": grid.max_m(),
        "lowest": place(grid.lowest()),
        "highest": place(grid.highest()),
        "bounds": {
            "north_deg": north_deg,
            "south_deg": south_deg,
            "west_deg": west_deg,
            "east_deg": east_deg,
        },
        "voids": grid.voids(),
        "companion": companion.map(|path| path.display().to_string()),
        "digest": grid.digest().to_string(),
    })
}

fn to_text(grid: &ElevationGrid, file: &Path, companion: Option<&Path>) -> String {
    let rounded = |value: f64, per_unit: f64| (value * per_unit).round() / per_unit + 0.0;
    let north =
        |deg: f64| format!("{}° {}", rounded(deg.abs(), 1e4), if deg < 0.0 { 'S' } else { 'N' });
    let east =
        |deg: f64| format!("{}° {}", rounded(deg.abs(), 1e4), if deg < 0.0 { 'W' } else { 'E' });
    let bounds = grid.bounds();
    let place = |at: Extreme| {
        let within_bounds =
            bounds.west_deg + (at.longitude_deg - bounds.west_deg).rem_euclid(360.0);
        let (latitude, longitude) = (north(at.latitude_deg), east(within_bounds));
        let metres = rounded(at.elevation_m, 100.0);
        format!("{metres} m at {latitude}, {longitude} (row {}, column {})", at.row, at.column)
    };
    let rows = [
        ("samples", format!("{} wide, {} high", grid.width(), grid.height())),
        ("latitudes", format!("{} to {}", north(bounds.south_deg), north(bounds.north_deg))),
        ("longitudes", format!("{} to {}", east(bounds.west_deg), east(bounds.east_deg))),
        ("lowest", place(grid.lowest())),
        ("highest", place(grid.highest())),
        ("voids", wording::grouped(grid.voids() as u64)),
    ];
    let with = companion.map(|path| format!(", with {}", path.display())).unwrap_or_default();
    let rows = rows.map(|(name, value)| format!("  {name:<12}{value}\n"));
    format!("{}{with}\n\n{}", file.display(), rows.concat())
}
