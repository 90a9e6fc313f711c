//! What a learner sees of a hop, along and across the helicopter's heading.

use downrange_arena::flight::HALF_HEIGHT_M;
use downrange_arena::messages::{Controls, CraftView, Status};
use downrange_math::{Real, sin_cos_degrees};

use super::{CRAFT, Trip};
use crate::Feature;

/// The edges of the stretches of ground that are sounded on the way to the goal.
const STRETCHES_M: [f64; 5] = [0.0, 100.0, 200.0, 400.0, 800.0];
const AROUND_M: f64 = 150.0;
const BEARINGS_DEG: [f64; 8] = [0.0, 45.0, 90.0, 135.0, 180.0, 225.0, 270.0, 315.0];

/// In the order of [`read`].
pub fn features() -> Vec<Feature> {
    let length = |name: &str| Feature::wide(name, 1e5);
    let speed = |name| Feature::even(name, [-200.0, 200.0], 20.0);
    let mut features =
        Vec::from(["goal_ahead_m", "goal_right_m", "goal_up_m", "height_m"].map(length));
    features.extend(["speed_ahead_m_s", "speed_right_m_s", "climb_m_s"].map(speed));
    features.extend(["airspeed_ahead_m_s", "airspeed_right_m_s"].map(speed));
    features
        .extend(["pitch_deg", "roll_deg"].map(|name| Feature::even(name, [-180.0, 180.0], 30.0)));
    let rate = |name| Feature::even(name, [-600.0, 600.0], 60.0);
    features.extend(["pitch_deg_s", "roll_deg_s", "turn_deg_s"].map(rate));
    features.push(Feature::share("last_collective"));
    features.extend(["last_pitch", "last_roll", "last_pedal"].map(Feature::signed_share));
    features.push(Feature::share("landed"));
    features.extend(STRETCHES_M[1..].iter().map(|end| length(&format!("clearance_to_{end}_m"))));
    features.extend(BEARINGS_DEG.map(|bearing| length(&format!("clearance_{bearing}_deg_m"))));
    features
}

pub fn read(trip: &Trip) -> Vec<f64> {
    let (seen, pad) = (trip.game.observe(CRAFT), &trip.pad);
    let CraftView { position_m: [x_m, y_m, z_m], velocity_m_s, .. } = trip.game.view(CRAFT);
    let (sin, cos) = sin_cos_degrees(seen.heading_deg);
    let ahead_and_right =
        |east: f64, north: f64| [east * sin + north * cos, east * cos - north * sin];
    let skids_m = z_m - HALF_HEIGHT_M;
    let Controls { collective, pitch, roll, pedal } = seen.helm.output;

    let mut readings = Vec::from(ahead_and_right(pad.x_m - x_m, pad.y_m - y_m));
    readings.extend([pad.z_m - skids_m, seen.height_m]);
    readings.extend(ahead_and_right(velocity_m_s[0], velocity_m_s[1]));
    readings.push(seen.climb_m_s);
    readings.extend(seen.airspeed_m_s);
    readings.extend([seen.pitch_deg, seen.roll_deg]);
    readings.extend([seen.pitch_deg_s, seen.roll_deg_s, seen.turn_deg_s]);
    readings.extend([collective, pitch, roll, pedal, f64::from(seen.status == Status::Landed)]);

    let clearance_m = |(east, north): (f64, f64), stretch_m: [f64; 2]| {
        let [from_m, to_m] = stretch_m.map(|out_m| [x_m + east * out_m, y_m + north * out_m]);
        skids_m - trip.game.map().top_along_m(from_m, to_m)
    };
    let way_m = trip.way_left_m().at_least(1e-9);
    let goalwards = ((pad.x_m - x_m) / way_m, (pad.y_m - y_m) / way_m);
    readings.extend(STRETCHES_M.windows(2).map(|ends_m| {
        clearance_m(goalwards, [ends_m[0].at_most(way_m), ends_m[1].at_most(way_m)])
    }));
    readings.extend(BEARINGS_DEG.map(|bearing_deg| {
        clearance_m(sin_cos_degrees(seen.heading_deg + bearing_deg), [0.0, AROUND_M])
    }));
    readings
}
