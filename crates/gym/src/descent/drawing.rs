//! A descent from the south, zoomed so that lander, ground and target are always in view.

use std::f64::consts::PI;

use downrange_flight::frames::{LocalFrame, latitude_longitude_deg};
use downrange_lab::{ParachuteState, Sample, Vec3};
use downrange_math::{Real, cos, log10, pow, sin};

use super::Sortie;
use crate::Picture;
use crate::picture::{Colour, DUST, GOOD, INK, Lander, MARS, MOON, Point, SPACE, length, mix};
use crate::task::Play;

const GROUND_ROW: f64 = 345.0;
const MIDDLE_COLUMN: f64 = 370.0;

/// The plane through the lander that holds east and up, planet-fixed.
struct View {
    frame: LocalFrame,
    ground_radius_m: f64,
    m_per_pixel: f64,
    /// The lander's.
    column: f64,
}

impl View {
    fn pixel(&self, place_m: Vec3) -> Point {
        let [east_m, _, up_m] = self.frame.to_local(place_m);
        let height_m = up_m - self.ground_radius_m;
        [self.column + east_m / self.m_per_pixel, GROUND_ROW - height_m / self.m_per_pixel]
    }

    fn direction(&self, east_rad: f64) -> Vec3 {
        self.frame.up * cos(east_rad) + self.frame.east * sin(east_rad)
    }

    /// A round length that spans at least 45 pixels.
    fn tick_m(&self) -> f64 {
        let least_m = 45.0 * self.m_per_pixel;
        let decade_m = pow(10.0, log10(least_m).floor());
        [1.0, 2.0, 5.0].into_iter().find(|n| n * decade_m >= least_m).unwrap_or(10.0) * decade_m
    }
}

pub fn draw(sortie: &Sortie, score: f64) -> Picture {
    let (now, rules) = (sortie.flight.sample(), &sortie.task.rules);
    let here_m = sortie.planet_fixed(now.position_m);
    let (frame, height_m) = (LocalFrame::at(here_m.unit()), now.height_m.at_least(0.0));
    let target_m = sortie.task.target.map(|target| ground_m(sortie, target));
    let aside_m = target_m.map_or(0.0, |target_m| frame.east.dot(target_m));
    let m_per_pixel = ((height_m + 20.0) / 265.0).at_least(aside_m.abs() / 330.0);
    let view = View {
        frame,
        ground_radius_m: here_m.length() - height_m,
        m_per_pixel,
        column: MIDDLE_COLUMN - 0.5 * aside_m / m_per_pixel,
    };

    let thinness =
        if rules.has_air { now.altitude_m * sortie.flight.world().per_scale_height } else { 9.0 };
    let mut picture = Picture::sky(DUST.map(|colour| mix(colour, SPACE, thinness / 6.0)));
    draw_ground(&mut picture, &view, sortie, if rules.has_air { MARS } else { MOON });
    draw_heights(&mut picture, &view);
    if let Some(target_m) = target_m {
        picture.flag(view.pixel(target_m), GOOD);
    }
    picture.trail(sortie.trail_m.iter().chain([&here_m]).map(|&place_m| view.pixel(place_m)));
    let [east, _, up] = frame.to_local(sortie.planet_fixed(now.thrust_direction));
    let is_burning = now.fuel_kg > 0.0 && sortie.ending().is_none();
    picture.lander(&Lander {
        feet: view.pixel(here_m - frame.up * rules.nominal.touchdown.height_m),
        axis: [east, up],
        flame: if is_burning { now.throttle } else { 0.0 },
        parachute: now.parachute == ParachuteState::Open && sortie.ending().is_none(),
    });
    draw_panel(&mut picture, sortie, &now, score);
    picture.verdict(sortie);
    picture
}

fn ground_m(sortie: &Sortie, direction: Vec3) -> Vec3 {
    let world = sortie.flight.world();
    direction * (world.radius_m + world.ground_elevation_m + sortie.task.rules.relief_m(direction))
}

fn draw_ground(picture: &mut Picture, view: &View, sortie: &Sortie, [soil, crust]: [Colour; 2]) {
    let reach_rad = (1000.0 * view.m_per_pixel / view.ground_radius_m).at_most(PI);
    let ground = |east_rad| view.pixel(ground_m(sortie, view.direction(east_rad)));
    let skyline: Vec<Point> =
        (-300..=300).map(|n| ground(reach_rad * f64::from(n) / 300.0)).collect();
    picture.polygon(&[&skyline[..], &[view.pixel(Vec3::ZERO)]].concat(), soil, 1.0);
    picture.path(&skyline, 2.0, crust, 1.0);

    // Marks that are fixed to the ground show the drift.
    let tick_rad = view.tick_m() / view.ground_radius_m;
    let past_rad = latitude_longitude_deg(view.frame.up).1.to_radians().rem_euclid(tick_rad);
    for east_rad in (-14..=14).map(|n| f64::from(n) * tick_rad - past_rad) {
        if east_rad.abs() < 0.3 {
            let [x, y] = ground(east_rad);
            picture.line([x, y + 6.0], [x, y + 12.0], 1.5, crust, 0.8);
        }
    }
}

fn draw_heights(picture: &mut Picture, view: &View) {
    for height_m in (1..=7).map(|n| f64::from(n) * view.tick_m()) {
        let row = (GROUND_ROW - height_m / view.m_per_pixel).round() + 0.5;
        if row > 20.0 {
            picture.line([0.0, row], [600.0, row], 1.0, INK, 0.12);
            let label = if height_m < 1e3 {
                format!("{height_m:.0} m")
            } else {
                format!("{} km", (height_m / 1e2).round() / 10.0)
            };
            picture.text_before([592.0, row - 13.0], &label, 8.0, INK);
        }
    }
}

fn draw_panel(picture: &mut Picture, sortie: &Sortie, now: &Sample, score: f64) {
    let mut rows = vec![
        ("TIME", format!("{:.1} s", now.time_s)),
        ("HEIGHT", length(now.height_m)),
        ("DESCENT", format!("{:.1} m/s", now.descent_rate_m_s)),
        ("DRIFT", format!("{:.1} m/s", now.ground_speed_m_s)),
    ];
    rows.extend(sortie.sight().to_target_m.map(|way_m| ("TARGET", length(way_m.length()))));
    rows.push(("SCORE", format!("{score:.1}")));
    let fuel = now.fuel_kg / sortie.flight.world().start_fuel_kg;
    picture.panel(&rows, &[("FUEL", fuel), ("THROTTLE", now.throttle)]);
}
