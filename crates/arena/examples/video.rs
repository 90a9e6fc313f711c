//! Times the cameras on the flights of stock bots. Given a folder, it also writes some frames.
//!
//! `cargo run --release -p downrange-arena --example video [FOLDER]`

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use downrange_arena::bots::{Contest, Gains, Style};
use downrange_arena::camera::{Camera, Scenery};
use downrange_arena::map::BlindZone;
use downrange_arena::{Map, MapFile, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let file = MapFile { blind_zone: Some(BlindZone::USUAL), ..MapFile::seeded(1) };
    let map = Arc::new(Map::new(&file, None)?);
    let start = Instant::now();
    let scenery = Scenery::new(&map);
    println!("Scenery: {:.0} ms", start.elapsed().as_secs_f64() * 1e3);

    let settings = Settings { teams: 10, ..Settings::default() };
    let mut contest = Contest::new(map, settings, |_| (Style::Stock, Gains::tuned(Style::Stock)))?;
    let (mut camera, mut times_ms, mut bytes) = (Camera::new(320, 240), Vec::new(), 0);
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    for round in 0..30 {
        for _ in 0..200 {
            contest.step();
        }
        let snapshot = contest.game().snapshot();
        for craft in 0..snapshot.craft.len() {
            let start = Instant::now();
            let jpeg = camera.jpeg(&scenery, &snapshot, craft).ok_or("a craft is missing")?;
            times_ms.push(start.elapsed().as_secs_f64() * 1e3);
            bytes += jpeg.len();
            if let Some(folder) = folder.as_ref().filter(|_| craft == round) {
                std::fs::write(folder.join(format!("frame-{round:02}.jpg")), jpeg)?;
            }
        }
    }
    times_ms.sort_by(f64::total_cmp);
    let count = times_ms.len();
    println!(
        "{count} frames with JPEG: mean {:.2} ms, median {:.2} ms, 99% under {:.2} ms; {} bytes",
        times_ms.iter().sum::<f64>() / count as f64,
        times_ms[count / 2],
        times_ms[count * 99 / 100],
        bytes / count
    );
    Ok(())
}
