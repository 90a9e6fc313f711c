//! Prints a sheet of seeded worlds as SVG, with ground of up to 30 degrees in green.
//!
//! `cargo run -p downrange-terrain --example worlds -- FIRST_SEED > worlds.svg`

use downrange_math::{Vec3, sin_cos_degrees};
use downrange_terrain::{Curve, Outline, OutlineFault};

fn main() -> Result<(), OutlineFault> {
    let first: u64 = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1120 840" fill="none">"#);
    for place in 0..12 {
        let (seed, x, y) = (first + place, 140 + 280 * (place % 4), 140 + 280 * (place / 4));
        let curve = Curve::new(Outline::from_seed(seed, 100.0).points())?;
        println!(r#"<g transform="translate({x} {y})">"#);
        draw(&curve.vertices_m, r#"fill="slategray""#);
        for stretch in curve.gentle_stretches(sin_cos_degrees(30.0).1) {
            draw(&stretch, r#"stroke="limegreen""#);
        }
        for pad in &curve.pads {
            draw(&pad.ends_m, r#"stroke="orange" stroke-width="3""#);
        }
        println!(r#"<text fill="white" text-anchor="middle">{seed}</text></g>"#);
    }
    println!("</svg>");
    Ok(())
}

fn draw(line_m: &[Vec3], style: &str) {
    let points: String = line_m.iter().map(|at| format!("{:.2},{:.2} ", at.x, -at.y)).collect();
    println!(r#"<polyline points="{points}" {style}/>"#);
}
