//! A lander that starts at rest on the ground stands there until its engine lifts it.

use downrange_math::Real;

use crate::frames::{spin_velocity, to_planet_fixed};
use crate::lander::{Lander, Stride};
use crate::{Rules, Setup};

/// A start within this of the touchdown height, and slower than this each second, is standing.
const STANDING_M: f64 = 1e-3;
/// A contact this soon after standing belongs to the lift-off: a gust may brush a slope.
const LIFTOFF_S: f64 = 0.5;

impl Lander {
    /// [`Lander::stood_at_step`] for a flight that starts in this state.
    pub fn stands_at_start(&self, setup: &Setup) -> f64 {
        let still_m_s = spin_velocity(self.world.spin_rad_s, self.position_m);
        let stands = self.place.height_m < setup.touchdown.height_m + STANDING_M
            && (self.velocity_m_s - still_m_s).length() < STANDING_M;
        if stands { 0.0 } else { f64::NEG_INFINITY }
    }

    /// After a step that [`Lander::ended`], puts a lander that has yet to lift off back on its
    /// feet. Returns whether the flight goes on.
    pub fn keeps_standing(&mut self, stride: &Stride, rules: &Rules) -> bool {
        let lifting = self.steps - self.stood_at_step <= (LIFTOFF_S / rules.step_s).at_least(1.0);
        if !lifting || self.place.height_m > rules.nominal.touchdown.height_m {
            return false;
        }
        self.stood_at_step = self.steps;
        self.position_m = to_planet_fixed(stride.position_m, -self.world.spin_rad_s * rules.step_s);
        self.velocity_m_s = spin_velocity(self.world.spin_rad_s, self.position_m);
        self.place = self.true_place(rules);
        self.sensed_m_s2 = self.place.up * self.place.gravity_m_s2;
        self.feel_air();
        self.steps < rules.max_steps
    }

    pub fn is_standing(&self) -> bool {
        self.stood_at_step == self.steps
    }
}
