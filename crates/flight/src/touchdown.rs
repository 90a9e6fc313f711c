//! How a flight ended: the moment of touchdown inside the last step, and the verdict on it.

use downrange_math::{Digest, Real, Vec3, ln};

use crate::aim::miss_m;
use crate::contact::Sweep;
use crate::frames::{angle_between_deg, to_planet_fixed};
use crate::lander::{Lander, MAX_DRAG_SHARE, Stride};
use crate::place::Place;
use crate::{Outcome, ParachuteState, Rules, Tear, Verdict};

/// Enough to find the moment to a billionth of a step.
const BISECTIONS: usize = 30;

impl Lander {
    /// Judges a flight that [`Lander::ended`] in `stride`, and moves it back to its touchdown.
    pub fn finish(&mut self, stride: &Stride, rules: &Rules) -> Outcome {
        if let Some((verdict, share)) = self.collision(stride, rules) {
            self.rewind(stride, share, rules);
            return self.outcome(verdict, share, rules);
        }
        let finite = (self.position_m.length() + self.velocity_m_s.length()).is_finite();
        // A long step can begin in thin air and end, deep underground, in air that throws it back.
        let share_per_density = self.final_drag_share_per_density(stride, rules);
        let final_share = share_per_density * self.place.density_kg_m3;
        if !finite || stride.drag_share >= MAX_DRAG_SHARE || final_share >= MAX_DRAG_SHARE {
            let altitude_m = self.place.altitude_m - self.place.height_m.at_most(0.0);
            let share_aloft = share_per_density * self.world.density_kg_m3(altitude_m);
            let share = match stride.drag_share >= MAX_DRAG_SHARE {
                true => stride.drag_share,
                false => share_aloft.at_least(MAX_DRAG_SHARE),
            };
            let longest_step_s = rules.step_s * MAX_DRAG_SHARE / share;
            self.rewind(stride, 0.0, rules);
            self.sensed_m_s2 = stride.acceleration_m_s2 + self.place.up * self.place.gravity_m_s2;
            return self.outcome(Verdict::Unstable { longest_step_s }, 0.0, rules);
        }
        if self.place.height_m > rules.nominal.touchdown.height_m || self.is_standing() {
            return self.outcome(Verdict::TimeLimit, 1.0, rules);
        }
        let share = self.share_until_touchdown(stride, rules);
        self.rewind(stride, share, rules);
        let mut outcome = self.outcome(Verdict::Landed, share, rules);
        outcome.height_m = rules.nominal.touchdown.height_m;
        if outcome.severity() > 1.0 {
            outcome.verdict = Verdict::Crashed;
        }
        outcome
    }

    /// As [`Stride::drag_share`], but at the far end of the step and for a density of 1.
    fn final_drag_share_per_density(&self, stride: &Stride, rules: &Rules) -> f64 {
        let predicted_m_s = stride.velocity_m_s + stride.acceleration_m_s2 * rules.step_s;
        let airspeed_m_s = (predicted_m_s - self.place.air_velocity_m_s).length();
        let mass_kg = self.world.dry_mass_kg + self.fuel_kg;
        self.world.half_area_m2(self.parachute.open) / mass_kg * airspeed_m_s * rules.step_s
    }

    fn share_until_touchdown(&self, stride: &Stride, rules: &Rules) -> f64 {
        if let Some(outline) = &rules.outline {
            let (spin_rad_s, steps) = (self.world.spin_rad_s, self.steps);
            return Sweep { outline, stride, spin_rad_s, steps, rules }.share_until_touchdown();
        }
        let contact_m = self.world.radius_m + rules.nominal.touchdown.height_m;
        first_share_down([0.0, 1.0], |middle| {
            let position = stride.position_after(middle * rules.step_s);
            let elevation_m = match rules.terrain {
                Some(_) => {
                    self.world.elevation_m(position.unit(), self.steps - 1.0 + middle, rules)
                }
                None => self.world.ground_elevation_m,
            };
            position.length_squared() > (contact_m + elevation_m).squared()
        })
    }

    /// Goes back to this share of the last step.
    fn rewind(&mut self, stride: &Stride, share: f64, rules: &Rules) {
        (self.position_m, self.velocity_m_s) = if share > 0.0 {
            let gained = (self.velocity_m_s - stride.velocity_m_s) * share;
            (stride.position_after(share * rules.step_s), stride.velocity_m_s + gained)
        } else {
            (stride.position_m, stride.velocity_m_s)
        };
        match rules.unlimited_fuel {
            true => self.refilled_kg -= stride.burnt_kg * (1.0 - share),
            false => self.fuel_kg += stride.burnt_kg * (1.0 - share),
        }
        self.place =
            Place::new(self.position_m, self.steps - 1.0 + share, &self.world, &self.wind, rules);
        self.feel_air();
    }

    pub fn parachute_state(&self) -> ParachuteState {
        ParachuteState::new(self.world.has_parachute, self.parachute.stowed, self.parachute.open)
    }

    /// The state as an outcome, when `share` of the last step has been flown.
    pub fn outcome(&self, verdict: Verdict, share: f64, rules: &Rules) -> Outcome {
        let (world, up) = (&self.world, self.place.up);
        let time_s = (self.steps - 1.0 + share) * rules.step_s;
        let (descent_rate_m_s, drift) = world.over_ground(self.position_m, self.velocity_m_s, up);
        let site_m = to_planet_fixed(self.position_m, world.spin_rad_s * time_s);
        let parachute = self.parachute_state();
        let peak_acceleration_m_s2 = self.peak_sensed_squared.sqrt();
        let vectors =
            [self.position_m, self.velocity_m_s, self.attitude.axis].map(<[f64; 3]>::from);
        let scalars = [time_s, self.fuel_kg, self.engine_level, peak_acceleration_m_s2];
        // Adding zero turns -0 into 0: files may write either.
        let reals = vectors.as_flattened().iter().chain(&scalars).map(|value| value + 0.0);
        let mass_kg = world.dry_mass_kg + self.fuel_kg;
        let drained_kg = (world.start_fuel_kg - self.fuel_kg).at_least(0.0);
        Outcome {
            verdict,
            time_s,
            height_m: self.place.height_m,
            descent_rate_m_s: descent_rate_m_s + 0.0,
            ground_speed_m_s: drift.length(),
            tilt_deg: if rules.rigid { angle_between_deg(self.attitude.axis, up) } else { 0.0 },
            slope_deg: match rules.has_relief() {
                true => angle_between_deg(rules.ground_normal(site_m), site_m),
                false => 0.0,
            },
            fuel_used_kg: drained_kg + self.refilled_kg,
            fuel_left_kg: self.fuel_kg,
            delta_v_used_m_s: world.exhaust_speed_m_s(rules)
                * (ln(1.0 + drained_kg / mass_kg) + self.refilled_kg / mass_kg),
            miss_m: rules.target.map(|target| miss_m(site_m, target)),
            peak_acceleration_m_s2,
            parachute,
            tear: (parachute == ParachuteState::Lost).then(|| self.tear()),
            site_m: site_m.into(),
            steps: self.steps as u64,
            digest: reals.fold(Digest::new().text(parachute.name()), Digest::real),
            standing: self.is_standing(),
            limits: rules.nominal.touchdown,
        }
    }

    fn tear(&self) -> Tear {
        let (load_n, limit_n) = (self.parachute.torn_at_n, self.world.parachute_max_load_n);
        if load_n > limit_n {
            Tear::Load { load_n, limit_n }
        } else {
            let limit_m_s = self.world.parachute_max_speed_m_s;
            Tear::Speed { speed_m_s: self.parachute.torn_at_m_s, limit_m_s }
        }
    }
}

/// Bisects between a share of a step at which the lander is aloft and one at which it is down.
pub(crate) fn first_share_down(
    [mut aloft, mut down]: [f64; 2],
    is_aloft: impl Fn(f64) -> bool,
) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = 0.5 * (aloft + down);
        *(if is_aloft(middle) { &mut aloft } else { &mut down }) = middle;
    }
    down
}

impl Stride {
    /// On the same parabola that the step follows.
    pub fn position_after(&self, time_s: f64) -> Vec3 {
        self.position_m + (self.velocity_m_s + self.acceleration_m_s2 * (0.5 * time_s)) * time_s
    }
}
