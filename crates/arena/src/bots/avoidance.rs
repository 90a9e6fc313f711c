//! Keeps clear of other craft.

use downrange_math::{Real, Vec3};

use super::autopilot::{Motion, Wish};
use super::chart::level;
use crate::flight::HALF_HEIGHT_M;
use crate::messages::Blip;

const WARNING_S: f64 = 7.0;
const APART_M: f64 = 35.0;
const ABOVE_M: f64 = 18.0;

/// Where two craft would pass too close, each steers away from the other, and the higher climbs.
pub(super) fn keep_clear(wish: &mut Wish, motion: &Motion, radar: &[Blip]) {
    let centre_m = motion.position_m + Vec3::new(0.0, 0.0, HALF_HEIGHT_M);
    for blip in radar.iter().filter(|blip| blip.velocity_m_s != [0.0; 3]) {
        let offset_m = centre_m - blip.position_m.into();
        let parting_m_s = motion.velocity_m_s - blip.velocity_m_s.into();
        let nearest_s = -offset_m.dot(parting_m_s) / parting_m_s.length_squared().at_least(1.0);
        let miss_m = offset_m + parting_m_s * nearest_s.clamp(0.0, WARNING_S);
        let (aside_m, urgency) = (level(miss_m).length(), 1.0 - miss_m.z.abs() / ABOVE_M);
        if aside_m > APART_M || urgency < 0.0 {
            continue;
        }
        wish.velocity_m_s = wish.velocity_m_s + level(miss_m).unit() * (0.25 * (APART_M - aside_m));
        if miss_m.z > 0.0 {
            let climb_m_s = motion.velocity_m_s.z + 1.0 + 3.0 * urgency;
            wish.velocity_m_s.z = wish.velocity_m_s.z.at_least(climb_m_s);
        }
    }
}
