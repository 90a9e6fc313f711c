//! The puzzle's solver against its bound, the bot on levels that it has never seen, and its export.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use downrange_page_build::programs;
use serde_json::Value;
use tempfile::tempdir;

use crate::binary::{Binary, number};
use crate::puzzle::{PATIENT, bench, levels_of, real_levels};
use crate::scorecard::Scorecard;
use crate::scorecard::Target::{AtLeast, AtMost};
use crate::workspace::{self, REFERENCE_DIR};

/// A small part of what fits in a real turn, and the same on any computer.
const BUDGET: &str = "--rollouts 4000";
/// The map's right edge.
const RIGHT: i64 = 6999;
/// To the right and up, in metres.
const SHIFTS: [[i64; 2]; 2] = [[173, -61], [-250, 97]];
const OLDEST_RUST: &str = "1.70";

pub fn all(card: &mut Scorecard) -> Result<()> {
    let binary = Binary::build()?;
    match real_levels("ep2")?.zip(real_levels("ep")?) {
        Some((fuel_game, every)) => {
            solve(card, &binary, &fuel_game)?;
            moved_levels(card, &binary, &every)?;
        }
        None => card.skip("the real levels", &format!("{REFERENCE_DIR} is unset")),
    }
    landings(card, &binary, "200 generated levels", &[], "--generated 200", 99.5)?;
    landings(card, &binary, "100 generated caves", &[], "--caves 100", 97.0)
}

fn solve(card: &mut Scorecard, binary: &Binary, levels: &[PathBuf]) -> Result<()> {
    let (folder, mut total, mut total_bound) = (tempdir()?, 0.0, 0.0);
    for level in levels {
        fs::copy(level, folder.path().join("level.txt"))?;
        let json = |words| binary.json(folder.path(), words);
        json("puzzle solve level.txt --seconds 20 --out plan.txt")?;
        let score = number(&json("puzzle referee level.txt --commands plan.txt")?["score"]);
        let bound = number(&json("puzzle bound level.txt")?["fuel"]);
        let name = level.file_stem().unwrap_or_default().display();
        card.measure(&format!("solve, {name}"), score, AtMost(bound), "l");
        (total, total_bound) = (total + score, total_bound + bound);
    }
    card.measure("solve, ep2 in all", total, AtLeast(2507.0), "l");
    card.measure("the bounds, ep2 in all", total_bound, AtMost(2525.0), "l");
    Ok(())
}

fn moved_levels(card: &mut Scorecard, binary: &Binary, levels: &[PathBuf]) -> Result<()> {
    let folder = tempdir()?;
    for path in levels {
        let level = Rows::read(path)?;
        let name = path.file_stem().unwrap_or_default().display();
        let write = |how: &str, rows: Rows| {
            fs::write(folder.path().join(format!("{name}, {how}.txt")), rows.text())
        };
        write("mirrored", level.mirrored())?;
        for shift in SHIFTS {
            write(&format!("shifted by {shift:?}"), level.shifted(shift))?;
        }
    }
    let name = "the real levels, mirrored or shifted";
    landings(card, binary, name, &[folder.path().to_owned()], "", 100.0)
}

fn landings(
    card: &mut Scorecard,
    binary: &Binary,
    name: &str,
    levels: &[PathBuf],
    options: &str,
    percent: f64,
) -> Result<()> {
    let threads = std::thread::available_parallelism()?;
    let played =
        bench(binary, levels, &format!("{options} {PATIENT} --threads {threads}"), BUDGET)?;
    let landed = 100.0 * number(&played["landed"]) / number(&played["games"]);
    card.measure(&format!("best lands {name}"), landed, AtLeast(percent), "%");
    for (name, level) in
        levels_of(&played).filter(|(_, level)| level["games"][0]["outcome"] != "landed")
    {
        println!("    {name}: {}", level["games"][0]["reason"]);
    }
    Ok(())
}

/// The numbers of a level file, below its first line.
#[derive(Clone)]
struct Rows(Vec<Vec<i64>>);

impl Rows {
    fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path)?;
        let row = |line: &str| line.split_whitespace().map(str::parse).collect();
        let rows: Result<_, _> = text.trim().lines().skip(1).map(row).collect();
        rows.map(Self).with_context(|| format!("cannot read {}", path.display()))
    }

    fn mirrored(&self) -> Self {
        let mut rows = self.0.clone();
        rows.iter_mut().for_each(|row| row[0] = RIGHT - row[0]);
        if let Some((start, points)) = rows.split_last_mut() {
            // The horizontal speed and the angle.
            (start[2], start[5]) = (-start[2], -start[5]);
            points.reverse();
        }
        Self(rows)
    }

    /// The surface still reaches both edges.
    fn shifted(&self, [right, up]: [i64; 2]) -> Self {
        let mut rows = self.0.clone();
        for row in &mut rows {
            row[0] += if row[0] == 0 || row[0] == RIGHT { 0 } else { right };
            row[1] += up;
        }
        Self(rows)
    }

    fn text(&self) -> String {
        let line =
            |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n";
        format!("{}\n{}", self.0.len() - 1, self.0.iter().map(line).collect::<String>())
    }
}

/// The exported bot, built by the oldest compiler that it is meant for.
pub fn export(card: &mut Scorecard) -> Result<()> {
    let name = format!("the export lands a cave, built by Rust {OLDEST_RUST}");
    let Some(micromamba) = programs::find("micromamba") else {
        card.skip(&name, "micromamba is not installed");
        return Ok(());
    };
    let (rustc, binary, folder) = (oldest_rustc(&micromamba)?, Binary::build()?, tempdir()?);
    fs::write(
        folder.path().join("bot.rs"),
        programs::read(binary.command().args(["puzzle", "export"]))?,
    )?;
    programs::run(
        Command::new(rustc).args(["-O", "--edition", "2021", "bot.rs"]).current_dir(&folder),
    )?;

    let mut referee = binary.command();
    referee.args(["puzzle", "referee", "cave-1", "--json"]).args(PATIENT.split(' '));
    referee.arg("--").arg(folder.path().join(format!("bot{EXE_SUFFIX}")));
    let game: Value = serde_json::from_str(&programs::read(&mut referee)?)?;
    card.check(&name, (game["outcome"] == "landed").then_some(()).context(game["reason"].clone()));
    Ok(())
}

/// From conda-forge, installed once.
fn oldest_rustc(micromamba: &Path) -> Result<PathBuf> {
    let folder = workspace::tool(&format!("rust-{OLDEST_RUST}"));
    let programs_folder = folder.join(if cfg!(windows) { "Library/bin" } else { "bin" });
    let rustc = programs_folder.join(format!("rustc{EXE_SUFFIX}"));
    if !rustc.exists() {
        let host = programs::read(workspace::rustc().args(["--print", "host-tuple"]))?;
        programs::run(
            Command::new(micromamba)
                // The dependencies are a C toolchain, which whoever has Rust already has.
                .args(["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge"])
                .arg("--prefix")
                .arg(&folder)
                .args([format!("rust={OLDEST_RUST}"), format!("rust-std-{host}={OLDEST_RUST}")]),
        )?;
    }
    let version = programs::read(Command::new(&rustc).arg("--version"))?;
    ensure!(version.starts_with(&format!("rustc {OLDEST_RUST}.")), "it installed {version}");
    Ok(rustc)
}
