//! Flies a craft that nobody steers: it stops and hovers, then goes slowly to the nearest pad.

use downrange_math::{Real, Vec3};

use super::{Air, GRAVITY_M_S2, HALF_HEIGHT_M, Helicopter};
use crate::Map;
use crate::messages::Assist;

/// Long enough for a client to start again.
const HOVER_S: f64 = 15.0;
const SPEED_M_S: f64 = 15.0;
const CLEARANCE_M: f64 = 15.0;
const MOST_TILT_DEG: f64 = 25.0;

/// `alone_s` is how long nobody has steered.
pub(crate) fn failsafe(craft: &Helicopter, air: &Air, map: &Map, alone_s: f64) -> Assist {
    if craft.touching && !craft.is_light() {
        return Assist { climb_m_s: -1.0, ..Assist::default() };
    }
    let (here_m, velocity_m_s) = (craft.body.position_m, craft.body.velocity_m_s);
    let top_towards_m = |offset_m: Vec3| {
        map.tops().along_m([here_m.x, here_m.y], [here_m.x + offset_m.x, here_m.y + offset_m.y])
    };
    let drift_m_s = Vec3::new(velocity_m_s.x, velocity_m_s.y, 0.0);
    let mut shortfall_m = top_towards_m(drift_m_s * 8.0) + CLEARANCE_M - here_m.z;
    let mut wanted_m_s = Vec3::new(0.0, 0.0, (0.5 * shortfall_m).clamp(0.0, 10.0));
    if alone_s > HOVER_S {
        let pad = map.pads()[map.nearest_pad(craft.body.place_m(), None)];
        let offset_m = Vec3::new(pad.x_m - here_m.x, pad.y_m - here_m.y, 0.0);
        let (distance_m, towards) = (offset_m.length(), offset_m.unit());
        let ahead_m = top_towards_m(towards * distance_m.at_most(200.0));
        shortfall_m = shortfall_m.at_least(ahead_m + CLEARANCE_M - here_m.z);
        let over_deck_m = here_m.z - HALF_HEIGHT_M - pad.z_m;
        let (clear, climb_m_s) = if distance_m < 6.0 && drift_m_s.length() < 3.0 {
            (1.0, -(0.6 + 0.2 * over_deck_m).clamp(0.6, 4.0))
        } else {
            ((1.0 - shortfall_m / 10.0).clamp(0.0, 1.0), (0.5 * shortfall_m).clamp(-3.0, 10.0))
        };
        wanted_m_s = towards * (0.2 * distance_m).at_most(SPEED_M_S * clear);
        wanted_m_s.z = climb_m_s;
    }
    let axes = craft.body.axes();
    let drag_n = craft.drag(axes.to_body(velocity_m_s - air.wind_m_s), air.density_kg_m3).force_n;
    let push_m_s2 =
        (wanted_m_s - velocity_m_s) * 0.7 - axes.to_world(drag_n) * craft.mass_kg().recip();
    let [ahead_deg, right_deg] =
        axes.ahead_and_right(push_m_s2 * GRAVITY_M_S2.recip().to_degrees());
    let share =
        MOST_TILT_DEG / (ahead_deg.squared() + right_deg.squared()).sqrt().at_least(MOST_TILT_DEG);
    Assist {
        pitch_deg: -ahead_deg * share,
        roll_deg: right_deg * share,
        climb_m_s: wanted_m_s.z,
        turn_deg_s: 0.0,
    }
}
