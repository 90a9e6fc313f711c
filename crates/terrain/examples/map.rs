//! Draws a shaded map of a whole planet, centred on longitude 0: `map mars|moon OUT.png`.

use std::error::Error;

use downrange_terrain::{Recipe, Style, Terrain, direction};

const WIDTH: u32 = 1440;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [body, path] = &arguments[..] else { return Err("usage: map mars|moon OUT.png".into()) };
    let (style, relief) = if body == "moon" { (Style::Moon, 1.5) } else { (Style::Mars, 5.0) };
    let terrain = Terrain::new(Recipe::new(style, 1))?;
    let step_deg = 360.0 / f64::from(WIDTH);
    let step_m = step_deg.to_radians() * terrain.radius_m();

    let mut pixels = Vec::new();
    for row in 0..WIDTH / 2 {
        let latitude_deg = 90.0 - (f64::from(row) + 0.5) * step_deg;
        let mut west_m = terrain.elevation_to_scale_m(direction(latitude_deg, 180.0), 0.6 * step_m);
        for column in 1..=WIDTH {
            let up = direction(latitude_deg, f64::from(column) * step_deg - 180.0);
            let here_m = terrain.elevation_to_scale_m(up, 0.6 * step_m);
            let light = (1.0 + relief * (here_m - west_m) / step_m).clamp(0.4, 1.5);
            pixels.extend(terrain.colour(up, step_m).map(|value| (f64::from(value) * light) as u8));
            west_m = here_m;
        }
    }
    let file = std::io::BufWriter::new(std::fs::File::create(path)?);
    let mut encoder = png::Encoder::new(file, WIDTH, WIDTH / 2);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
}
