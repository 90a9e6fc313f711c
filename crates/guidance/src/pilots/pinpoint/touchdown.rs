//! The last few metres: straight down from the gate, where every plan ends.

use downrange_math::{Real, Vec3};

use super::engine::Push;
use super::situation::Situation;

/// The share of the spare thrust with which the descent from the gate slows.
const SLOWING_SHARE: f64 = 0.5;
/// The share of the touchdown limits that it leans and drifts within.
const LIMIT_SHARE: f64 = 0.6;
/// It hovers to get closer than this, for up to so many sideways response times.
const CLOSE_M: f64 = 1.0;
const PATIENCE: f64 = 8.0;

/// The point above the site at which a plan hands over.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub height_m: f64,
    pub descent_m_s: f64,
    /// The delta-v from there to the ground.
    pub needs_m_s: f64,
    slowing_m_s2: f64,
}

impl Gate {
    pub fn new(now: &Situation) -> Self {
        let (settings, gravity) = (now.settings, now.known().mu_m3_s2 / now.datum_m.squared());
        let spare_m_s2 =
            (now.most_m_s2() - gravity).at_least(0.05 * gravity).at_most(2.0 * gravity);
        let (slowing_m_s2, last_m_s) = (SLOWING_SHARE * spare_m_s2, settings.touchdown_rate_m_s);
        let slowing_s = now.sideways_response_s();
        let gained_m_s = slowing_m_s2 * slowing_s;
        Self {
            height_m: settings.final_height_m + (last_m_s + 0.5 * gained_m_s) * slowing_s,
            descent_m_s: last_m_s + gained_m_s,
            needs_m_s: gained_m_s + gravity * (slowing_s + settings.final_height_m / last_m_s),
            slowing_m_s2,
        }
    }

    /// The thrust that takes the lander down to `site`, `elapsed_s` after the gate.
    pub fn descend(&self, site: Vec3, elapsed_s: f64, now: &Situation) -> Push {
        let (settings, limits) = (now.settings, now.rules.nominal.touchdown);
        let (descent_m_s, drift_m_s) =
            (-now.velocity_m_s.dot(now.up), now.velocity_m_s.across(now.up));
        let offset_m = (site * now.position_m.length() - now.position_m).across(now.up);
        let sideways_s = now.sideways_response_s();
        let (field, gravity) = (now.field_here_m_s2(), now.gravity_m_s2());

        let can_wait = elapsed_s < PATIENCE * sideways_s
            && now.available_m_s() > self.needs_m_s + 2.0 * gravity * sideways_s;
        let safe_drift_m_s = LIMIT_SHARE * limits.max_ground_speed_m_s;
        let is_unsettled = drift_m_s.length() > safe_drift_m_s || offset_m.length() > CLOSE_M;

        let to_go_m = now.height_m(now.position_m) - settings.final_height_m;
        let last_m_s = if can_wait && is_unsettled { 0.0 } else { settings.touchdown_rate_m_s };
        let wanted_m_s =
            (last_m_s.squared() + 2.0 * self.slowing_m_s2 * to_go_m.at_least(0.0)).sqrt();
        let slowing =
            if to_go_m > descent_m_s * 0.5 * now.rules.step_s { self.slowing_m_s2 } else { 0.0 };
        let slowing =
            slowing * (descent_m_s / wanted_m_s.at_least(1e-9)).at_most(1.0).at_least(0.0);
        let mut slowing = slowing + (descent_m_s - wanted_m_s) / settings.response_s;
        if descent_m_s > wanted_m_s {
            // Feedback alone would still be catching up at the ground.
            let to_stop =
                (descent_m_s.squared() - last_m_s.squared()) / (2.0 * to_go_m.at_least(1e-9));
            slowing = slowing
                .at_least(to_stop.at_most((descent_m_s - last_m_s) / (0.4 * settings.response_s)));
        }
        let upwards = (slowing - field.dot(now.up)).at_least(0.0);

        let fastest_m_s = if can_wait { 0.1 * gravity * sideways_s } else { 0.0 };
        let closing_m_s = (offset_m.length() / (2.0 * sideways_s))
            .at_most(fastest_m_s.at_least(0.5 * safe_drift_m_s));
        let sideways =
            (offset_m.unit() * closing_m_s - drift_m_s) * (1.5 / sideways_s) - field.across(now.up);
        let lean =
            if now.rules.rigid { LIMIT_SHARE * limits.max_tilt_deg.to_radians() } else { 0.6 };
        let sideways = sideways.unit() * sideways.length().at_most(lean * upwards);
        Push::of(now.up * upwards + sideways, now)
    }
}
