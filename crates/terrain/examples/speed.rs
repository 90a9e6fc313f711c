//! Times the terrain: `cargo run --release -p downrange-terrain --example speed`.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use downrange_terrain::{ChunkId, ChunkSet, Recipe, Style, Terrain, View, direction};

/// The best of a few rounds, since other programs only ever add time.
fn seconds_each<T>(count: u32, mut work: impl FnMut(f64) -> T) -> f64 {
    let round = |_| {
        let start = Instant::now();
        (0..count).for_each(|i| drop(black_box(work(f64::from(i)))));
        start.elapsed() / count
    };
    (0..9).map(round).min().unwrap_or_default().as_secs_f64()
}

fn main() {
    for style in [Style::Mars, Style::Moon] {
        let make = |_| Terrain::new(Recipe::new(style, 1)).expect("the natural recipe is valid");
        let terrain = Arc::new(make(0.0));
        println!("{style:?}\n  new: {:.2} ms", 1e3 * seconds_each(1, make));
        let (place, east) = (direction(18.0, 77.0), direction(0.0, 167.0));
        let on_path = |metres: f64| place + east * (metres / terrain.radius_m());
        let along = seconds_each(2000, |i| terrain.elevation_m(on_path(i)));
        let apart =
            seconds_each(2000, |i| terrain.elevation_m(direction(0.07 * i - 70.0, 137.5 * i)));
        let coarse = seconds_each(2000, |i| terrain.elevation_to_scale_m(on_path(i), 1e3));
        println!("  sample: {:.2} us on a path, {:.2} us scattered", 1e6 * along, 1e6 * apart);
        println!("  sample to 1 km: {:.2} us", 1e6 * coarse);

        for level in [2, 10, terrain.finest_level()] {
            let id = ChunkId::containing(place, level);
            let [small, large] = [65, 129].map(|n| 1e3 * seconds_each(1, |_| terrain.chunk(id, n)));
            println!("  level {level} chunk: {small:.1} ms at 65 texels, {large:.1} ms at 129");
        }

        let camera_m = place * (terrain.radius_m() + terrain.elevation_m(place) + 2.0);
        let view = View { camera_m, focus_m: Some(camera_m), detail: 1.0, gaze: None };
        let mut set = ChunkSet::new(terrain.clone());
        while let build @ [_, ..] = &set.update(view, usize::MAX).build[..] {
            build.iter().for_each(|&id| set.insert(id, terrain.chunk(id, 2).bounds));
        }
        let update_ms = 1e3 * seconds_each(5, |_| set.update(view, 4));
        println!("  plan at 2 m: {update_ms:.2} ms for {} chunks", set.held());
    }
}
