//! The helicopter from behind, with a green light over its goal.

use downrange_arena::camera::{Camera, Scenery};
use downrange_math::{Real, Vec3, atan2, sin_cos_degrees};
use downrange_raster::{Light, Pose};

use super::{CRAFT, Trip};
use crate::Picture;
use crate::picture::{GOOD, INK, SPACE, length};

const BEHIND_M: f64 = 24.0;
const ABOVE_M: f64 = 9.0;

pub fn draw(trip: &Trip, score: f64) -> Picture {
    let (map, pad) = (trip.game.map(), &trip.pad);
    let (view, seen) = (trip.game.view(CRAFT), trip.game.observe(CRAFT));
    let (hull_m, (east, north)) = (Vec3::from(view.position_m), sin_cos_degrees(view.heading_deg));
    let mut eye_m = hull_m - Vec3::new(east, north, 0.0) * BEHIND_M;
    eye_m.z = (hull_m.z + ABOVE_M).at_least(map.surface_m(eye_m.x, eye_m.y) + 3.0);
    let pitch_deg = atan2(hull_m.z - eye_m.z, BEHIND_M).to_degrees() + 8.0;
    let eye = Pose::from_angles(eye_m, view.heading_deg, pitch_deg, 0.0);
    let beacon = Light {
        position_m: Vec3::new(pad.x_m, pad.y_m, pad.z_m + 25.0),
        radius_m: 1.5,
        colour: GOOD,
    };

    let scenery = trip.task.heliport.scenery.get_or_init(|| Scenery::new(map));
    let mut camera = Camera::new(Picture::WIDTH, Picture::HEIGHT);
    let frame = camera.draw_from(scenery, &trip.game.snapshot(), eye, &[beacon]);
    let mut picture = Picture::of_rgb(frame.rgb());
    let speed_m_s = Vec3 { z: 0.0, ..view.velocity_m_s.into() }.length();
    let rows = [
        ("TIME", format!("{:.1} s", trip.time_s())),
        ("HEIGHT", length(seen.height_m)),
        ("SPEED", format!("{speed_m_s:.1} m/s")),
        ("CLIMB", format!("{:.1} m/s", seen.climb_m_s)),
        ("TO PAD", length(trip.way_left_m())),
        ("SCORE", format!("{score:.1}")),
    ];
    picture.panel(&rows, &[("COLLECTIVE", seen.helm.output.collective)]);
    let bearing_deg = atan2(pad.x_m - hull_m.x, pad.y_m - hull_m.y).to_degrees();
    draw_needle(&mut picture, bearing_deg - view.heading_deg);
    picture.verdict(trip);
    picture
}

/// Points to the goal, with straight ahead at the top.
fn draw_needle(picture: &mut Picture, bearing_deg: f64) {
    let ([x, y], (sin, cos)) = ([560.0, 40.0], sin_cos_degrees(bearing_deg));
    let turned = |[right, up]: [f64; 2]| [x + right * cos + up * sin, y + right * sin - up * cos];
    picture.line([x, y], [x, y], 60.0, SPACE, 0.62);
    picture.line([x, y - 29.0], [x, y - 25.0], 1.5, INK, 1.0);
    picture.polygon(
        &[[0.0, 21.0], [10.0, -16.0], [0.0, -9.0], [-10.0, -16.0]].map(turned),
        GOOD,
        1.0,
    );
}
