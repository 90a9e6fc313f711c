//! From where a craft is and where it is bound, the velocity that it should have.

use downrange_math::{Real, Vec3, atan2};

use super::Gains;
use super::autopilot::{Motion, Wish};
use super::chart::{Chart, level};
use super::route::{CLEARANCE_M, Route};
use crate::map::Tops;

/// This near to a pad's centre, the whole craft is over its deck.
pub(super) const OVER_PAD_M: f64 = 7.0;
const TOUCHDOWN_M_S: f64 = 1.3;
/// The least that anything is cleared by.
const MARGIN_M: f64 = 2.0;
const SIMPLE_CLEARANCE_M: f64 = 150.0;

/// The ways of flying. They share a craft's motion and what its team knows.
pub(super) struct Guidance<'a> {
    pub motion: &'a Motion,
    pub chart: &'a Chart,
    pub gains: &'a Gains,
}

impl Guidance<'_> {
    /// Along `towards`, to stop in `distance_m`: steady braking, and then a speed in proportion to
    /// the distance.
    fn approach(&self, towards: Vec3, distance_m: f64, most_m_s: f64) -> Wish {
        let Gains { brake_m_s2, position_p, cruise_m_s, .. } = *self.gains;
        let knee_m_s = brake_m_s2 / position_p;
        let root_m_s = (2.0 * brake_m_s2 * distance_m + knee_m_s.squared()).sqrt();
        let (stopping_m_s, most_m_s) = (root_m_s - knee_m_s, most_m_s.at_most(cruise_m_s));
        let closing_m_s = self.motion.velocity_m_s.dot(towards).at_least(0.0);
        let slowing_m_s2 =
            if stopping_m_s < most_m_s { closing_m_s * brake_m_s2 / root_m_s } else { 0.0 };
        Wish {
            velocity_m_s: towards * stopping_m_s.at_most(most_m_s),
            acceleration_m_s2: towards * -slowing_m_s2,
            heading_deg: None,
        }
    }

    /// The climb that closes a difference in height without overshooting it.
    fn climb_m_s(&self, rise_m: f64) -> f64 {
        let flare_m_s = (2.0 * self.gains.flare_m_s2 * rise_m.abs()).sqrt();
        (0.6 * rise_m).at_least(-flare_m_s.at_most(self.gains.descent_m_s)).at_most(20.0)
    }

    pub fn hover(&self, place_m: Vec3, heading_deg: f64) -> Wish {
        let offset_m = place_m - self.motion.position_m;
        let mut wish = self.approach(level(offset_m).unit(), level(offset_m).length(), 10.0);
        wish.velocity_m_s.z = self.climb_m_s(offset_m.z).at_most(6.0);
        Wish { heading_deg: Some(heading_deg), ..wish }
    }

    /// Straight down to a deck, but no lower than it can be sure of staying over it.
    pub fn land(&self, deck_m: Vec3, heading_deg: f64) -> Wish {
        let mut wish = self.hover(deck_m, heading_deg);
        let (offset_m, drift_m_s) =
            (self.motion.position_m - deck_m, level(self.motion.velocity_m_s));
        let astray_m = level(offset_m + drift_m_s).length() - OVER_PAD_M;
        let floor_m = 2.0 * astray_m.at_least(drift_m_s.length() - 2.0).at_least(0.0);
        if offset_m.z < floor_m - 1.0 && floor_m > 0.0 {
            wish.velocity_m_s.z = (0.5 * (floor_m - offset_m.z)).at_most(3.0);
        } else {
            wish.velocity_m_s.z = -self.gains.descent_m_s;
            self.flare(&mut wish, offset_m.z - floor_m);
        }
        wish
    }

    /// Holds a descent to one that can be slowed for a touchdown `room_m` below.
    pub fn flare(&self, wish: &mut Wish, room_m: f64) {
        let flare_m_s2 = self.gains.flare_m_s2.at_most(self.motion.most_flare_m_s2());
        let sink_m_s = -self.motion.velocity_m_s.z;
        // Allows for the time that the rotor takes to answer.
        let room_m = (room_m - 0.5 - 0.3 * sink_m_s.at_least(0.0)).at_least(0.0);
        let most_m_s = (TOUCHDOWN_M_S.squared() + 2.0 * flare_m_s2 * room_m).sqrt();
        if wish.velocity_m_s.z < -most_m_s {
            wish.velocity_m_s.z = -most_m_s;
            if room_m > 0.0 {
                wish.acceleration_m_s2.z = flare_m_s2 * (sink_m_s / most_m_s).clamp(0.0, 1.0);
            }
        }
    }

    /// The stock bot's way: along the route, on the flattest path that clears all of it.
    pub fn follow(&self, route: &Route, along_m: f64) -> Wish {
        let (here_m, end) = (self.motion.position_m, route.end());
        let speed_m_s = level(self.motion.velocity_m_s).length();
        let aim_m = route.ahead(speed_m_s * self.gains.look_ahead_s).place_m;
        let left_m = (end.along_m - along_m).at_least(level(end.place_m - here_m).length());
        let sure_climb_m_s = self.gains.climb_share * self.motion.best_climb_m_s();

        // Braking makes the last stretch take longer than its length says.
        let braking_s = |left_m: f64| (2.0 * left_m.at_least(0.0) / self.gains.brake_m_s2).sqrt();
        let pace_s_m = 1.0 / (speed_m_s + 5.0).at_least(20.0);
        let stopping_s = braking_s(left_m);
        let (mut climb_m_s, mut most_m_s) = (-self.gains.descent_m_s, f64::INFINITY);
        for point in route.obstacles() {
            let distance_m = (point.along_m - along_m).at_least(0.0);
            let time_s =
                (distance_m * pace_s_m).at_least(stopping_s - braking_s(left_m - distance_m));
            climb_m_s = climb_m_s.at_least((point.place_m.z - here_m.z) / time_s.at_least(2.0));
            let shortfall_m = point.top_m + MARGIN_M - here_m.z;
            if shortfall_m > 0.0 {
                most_m_s = most_m_s
                    .at_most(sure_climb_m_s * (distance_m - 25.0).at_least(0.0) / shortfall_m);
            }
        }
        if most_m_s < self.gains.cruise_m_s {
            climb_m_s = climb_m_s
                .at_least(self.motion.best_climb_m_s() * (1.0 - most_m_s / self.gains.cruise_m_s));
        }
        let mut wish = self.approach(level(aim_m - here_m).unit(), left_m, most_m_s);
        wish.velocity_m_s.z = climb_m_s.at_most(20.0);
        wish
    }

    /// The simple bot's way. `departing` stays set until it has climbed, and turned, on the spot.
    pub fn straight(&self, to_m: Vec3, departing: &mut bool) -> Wish {
        let here_m = self.motion.position_m;
        let (towards, left_m) = (level(to_m - here_m).unit(), level(to_m - here_m).length());
        let speed_m_s = level(self.motion.velocity_m_s).length();
        let ahead_m =
            here_m + towards * left_m.at_most(self.gains.look_ahead_s * speed_m_s.at_least(15.0));
        let top_m = self.chart.tops.along_m([here_m.x, here_m.y], [ahead_m.x, ahead_m.y]);
        let rise_m = top_m + SIMPLE_CLEARANCE_M - here_m.z;
        *departing &= rise_m > 20.0 || top_m == Tops::UNSEEN_M;
        // It slows as what lies ahead eats into its clearance.
        let share = 2.0 * self.gains.climb_share * (1.0 - rise_m / SIMPLE_CLEARANCE_M);
        let most_m_s = if *departing { 0.0 } else { self.gains.cruise_m_s * share.at_least(0.0) };
        let mut wish = self.approach(towards, left_m, most_m_s);
        let best_m_s = self.motion.best_climb_m_s();
        wish.velocity_m_s.z =
            if *departing { 20.0 } else { self.climb_m_s(rise_m).at_most(best_m_s) };
        wish.heading_deg = departing.then(|| atan2(towards.x, towards.y).to_degrees());
        wish
    }

    /// Amends a wish for what lies where the craft is really going, which is never quite the plan.
    pub fn keep_off_ground(&self, wish: &mut Wish, left_m: f64) {
        let (here_m, drift_m_s) = (self.motion.position_m, level(self.motion.velocity_m_s));
        let speed_m_s = drift_m_s.length();
        let margin_m = (MARGIN_M + 0.2 * speed_m_s).at_most(CLEARANCE_M / 2.0);
        let middle_m = here_m + drift_m_s * 2.0;
        let ceiling_m = self.chart.tops.ceiling_m([middle_m.x, middle_m.y], 2.0 * speed_m_s + 10.0);
        if here_m.z + 4.0 * wish.velocity_m_s.z.at_most(0.0) > ceiling_m + margin_m {
            return;
        }
        for time_s in [0.0, 0.8, 1.6, 2.4, 3.2, 4.0] {
            let place_m = here_m + drift_m_s * time_s;
            if time_s > 0.0 && speed_m_s * time_s > left_m {
                break;
            }
            let top_m = self.chart.top_m(place_m, 10.0);
            let needed_m_s = (top_m + margin_m - here_m.z) / time_s.at_least(1.5);
            wish.velocity_m_s.z = wish.velocity_m_s.z.at_least(needed_m_s.at_most(20.0));
            let too_low =
                top_m - here_m.z > time_s * (self.motion.velocity_m_s.z.at_least(0.0) + 5.0);
            if too_low || top_m == Tops::UNSEEN_M {
                wish.velocity_m_s = Vec3::new(0.0, 0.0, wish.velocity_m_s.z.at_least(3.0));
            }
        }
    }

    /// Straight out of the blind zone, well up.
    pub fn leave_zone(&self, height_m: f64) -> Wish {
        let centre_m =
            self.chart.zone.map_or(Vec3::ZERO, |zone| Vec3::new(zone.x_m, zone.y_m, 0.0));
        let speed_m_s = if height_m > 80.0 { 20.0 } else { 0.0 };
        let mut velocity_m_s = level(self.motion.position_m - centre_m).unit() * speed_m_s;
        velocity_m_s.z = self.climb_m_s(200.0 - height_m).clamp(0.0, 8.0);
        Wish { velocity_m_s, ..Wish::default() }
    }
}
