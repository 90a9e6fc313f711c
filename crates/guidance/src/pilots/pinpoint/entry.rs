//! From an orbit into the air: aims the unpowered descent at the target, by shooting.

use downrange_flight::frames::{spin_velocity, to_planet_fixed};
use downrange_math::{Real, Vec3, ln};
use downrange_sky::{Conic, Passage};

use super::cruise::inertial_state;
use super::engine::Push;
use super::situation::Situation;

/// The places round an orbit at which a departure is tried.
const DEPARTURES: usize = 120;
/// The periapsis is where a grazing pass would divide the speed by e this many times over.
const GRAZING_LOSS: f64 = 5.0;
/// The share of the delta-v that may go on moving the track sideways. The rest is for landing.
const SIDEWAYS_SHARE: f64 = 0.5;
/// The burn ends when what is left of it is this share of the orbital speed.
const SLIGHT_CHANGE: f64 = 2e-5;
/// The descent is planned once the air has slowed it to this share of the delta-v in the tank.
const HANDOVER_SHARE: f64 = 0.8;
const MAX_STEPS: usize = 4000;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    goal: Vec3,
    /// What is left of the de-orbit burn, against the motion and to its left.
    change_m_s: [f64; 2],
    /// What may still be spent sideways.
    sideways_m_s: f64,
    /// When the burn starts, and then when it is next aimed.
    aim_at_s: f64,
    is_burning: bool,
    has_burnt: bool,
}

impl Entry {
    /// `None` if no burn from this orbit leads to the ground.
    pub fn new(goal: Vec3, now: &Situation) -> Option<Self> {
        let (known, here) = (now.known(), inertial_state(now));
        let conic = Conic::new(known.mu_m3_s2, here.position_m, here.velocity_m_s);
        let scale_height_m = known.per_scale_height.inverse();
        let pass_m = (std::f64::consts::TAU * now.datum_m * scale_height_m).sqrt();
        let loss = now.drag_per_m(now.up * now.datum_m, now.mass_kg) * pass_m;
        let periapsis_m = now.datum_m + scale_height_m * ln(loss / GRAZING_LOSS);
        let (revolution, per_s) = (conic.revolution()?, now.orbital_m_s() / now.datum_m);

        let priced = (0..DEPARTURES).filter_map(|n| {
            let from = conic.at(revolution * n as f64 / DEPARTURES as f64);
            let (radius_m, up) = (from.position_m.length(), from.position_m.unit());
            // The level speed at which energy and momentum put the periapsis there.
            let fall = 2.0 * known.mu_m3_s2 * (1.0 / periapsis_m - 1.0 / radius_m);
            let level_squared = (from.velocity_m_s.dot(up).squared() + fall)
                / ((radius_m / periapsis_m).squared() - 1.0);
            let back_m_s =
                (from.velocity_m_s.across(up).length() - level_squared.sqrt()).at_least(0.0);
            let miss_m = now.distance_m(landing(&from, [back_m_s, 0.0], now)?, goal);
            Some((back_m_s + miss_m * per_s, from.after_s, back_m_s))
        });
        let (_, after_s, back_m_s) = priced.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (back_m_s < now.available_m_s()).then_some(Self {
            goal,
            change_m_s: [back_m_s, 0.0],
            sideways_m_s: SIDEWAYS_SHARE * (now.available_m_s() - back_m_s),
            aim_at_s: now.time_s + after_s,
            is_burning: false,
            has_burnt: false,
        })
    }

    /// What to do and what to call that, or `None` once it is time to plan the descent.
    pub fn steer(&mut self, now: &Situation) -> Option<(Push, &'static str)> {
        let backwards = Push::facing(-now.velocity_m_s);
        if self.has_burnt {
            let (speed_m_s, descent_m_s) =
                (now.velocity_m_s.length(), -now.velocity_m_s.dot(now.up));
            let is_slow =
                speed_m_s < HANDOVER_SHARE * now.available_m_s().at_most(now.orbital_m_s());
            let stop_s = speed_m_s.at_most(now.available_m_s()) / now.most_m_s2();
            let is_low = now.height_m(now.position_m) < 0.3 * descent_m_s * stop_s;
            return (!(is_slow && descent_m_s > 0.0 || is_low)).then_some((backwards, "entry"));
        }
        let (here, settling_s) = (inertial_state(now), 2.0 * now.sideways_response_s());
        if now.time_s >= self.aim_at_s {
            self.aim(&here, now);
            (self.is_burning, self.aim_at_s) = (true, now.time_s + settling_s);
        }
        if !self.is_burning {
            return Some((backwards, "waiting for the de-orbit burn"));
        }
        let change_m_s = change(&here, self.change_m_s);
        let direction = to_planet_fixed(change_m_s.unit(), now.known().spin_rad_s * now.time_s);
        let strength_m_s2 = (change_m_s.length() / settling_s).at_most(now.most_m_s2());
        let least_m_s = now.full_m_s2() * now.known().min_throttle * now.rules.step_s;
        let slight_m_s = (SLIGHT_CHANGE * now.orbital_m_s())
            .at_least(least_m_s + now.rules.nominal.sensors.velocity_noise_m_s);
        self.has_burnt = change_m_s.length() < slight_m_s || now.available_m_s() <= 0.0;
        let given = strength_m_s2 * now.rules.step_s / change_m_s.length().at_least(1e-9);
        self.sideways_m_s -= given * self.change_m_s[1].abs();
        self.change_m_s = self.change_m_s.map(|part| part * (1.0 - given));
        Some((Push { direction, strength_m_s2, stay_lit: false }, "de-orbit burn"))
    }

    /// Newton's method on where the lander would come down, along its track and across it.
    fn aim(&mut self, here: &Passage, now: &Situation) -> Option<()> {
        let (nudge_m_s, stride_m_s) = (1e-4 * now.orbital_m_s(), 0.02 * now.orbital_m_s());
        for _ in 0..3 {
            let [back, side] = self.change_m_s;
            let site = landing(here, [back, side], now)?;
            let per_back =
                (landing(here, [back + nudge_m_s, side], now)? - site) * nudge_m_s.inverse();
            let per_side =
                (landing(here, [back, side + nudge_m_s], now)? - site) * nudge_m_s.inverse();
            let (miss, sideways) = (self.goal - site, per_side.across(per_back.unit()));
            let wanted = side + miss.dot(sideways) / sideways.length_squared().at_least(1e-30);
            let new_side = wanted.at_most(self.sideways_m_s).at_least(-self.sideways_m_s);
            let rest = miss - per_side * (new_side - side);
            let more = rest.dot(per_back) / per_back.length_squared().at_least(1e-30);
            let next = [back + more.at_most(stride_m_s).at_least(-0.2 * stride_m_s), new_side];
            landing(here, next, now)?;
            self.change_m_s = next;
        }
        Some(())
    }
}

/// The inertial change of velocity. The part to the left turns the track and keeps its speed.
fn change(from: &Passage, [back_m_s, side_m_s]: [f64; 2]) -> Vec3 {
    let up = from.position_m.unit();
    let level = from.velocity_m_s.across(up);
    (level + up.cross(level.unit()) * side_m_s).unit() * (level.length() - back_m_s) - level
}

/// The planet-fixed direction of where the lander comes down after this change, with no thrust.
fn landing(from: &Passage, change_m_s: [f64; 2], now: &Situation) -> Option<Vec3> {
    let known = now.known();
    let fixed = |vector| to_planet_fixed(vector, known.spin_rad_s * (now.time_s + from.after_s));
    let mut position_m = fixed(from.position_m);
    let mut velocity_m_s = fixed(from.velocity_m_s + change(from, change_m_s))
        - spin_velocity(known.spin_rad_s, position_m);
    for _ in 0..MAX_STEPS {
        let (radius_m, speed_m_s) = (position_m.length(), velocity_m_s.length());
        if radius_m < now.datum_m {
            return Some(position_m.unit());
        }
        let drag_per_m = now.drag_per_m(position_m, now.mass_kg);
        let in_air_m = known.per_scale_height.inverse() + 0.05 * (radius_m - now.datum_m);
        let step_s =
            (0.3 * in_air_m).at_most(0.003 * radius_m).at_most(0.1 / drag_per_m) / speed_m_s;
        let step_s = step_s.at_most(0.02 * radius_m / now.orbital_m_s());
        let field =
            |position_m, velocity_m_s| now.field_m_s2(position_m, velocity_m_s, now.mass_kg);
        let midway_m_s = velocity_m_s + field(position_m, velocity_m_s) * (0.5 * step_s);
        let midway_m = position_m + velocity_m_s * (0.5 * step_s);
        velocity_m_s = velocity_m_s + field(midway_m, midway_m_s) * step_s;
        position_m = position_m + midway_m_s * step_s;
    }
    None
}
