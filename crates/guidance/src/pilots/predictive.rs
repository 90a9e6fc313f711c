//! Looks ahead past the engine's delays, and follows the speed profile of a last-moment burn.

use downrange_flight::input::Limits;
use downrange_flight::{Command, Observation, Reflex, Vectorised, World};
use downrange_math::{Mask, Real, exp, per_lane, select};

use super::approach::{Approach, BRAKING_SHARE, PERIAPSIS};
use super::burn::{mean_growth, mean_slowing, sink_while_too_heavy_m};
use super::first_burn::{
    FIRST_BURN_FLOOR, FIRST_BURN_HEIGHT, FIRST_BURN_PER_DRAG, FIRST_BURN_PER_ELEVATION, FirstBurn,
};
use super::navigator::Navigator;
use super::steering::{LEAN_GAIN, MAX_LEAN, PARACHUTE_HEIGHT, Steering};
use crate::parameters::{Parameter, Tuning, Values};

const THRUST_SHARE: Parameter = Parameter {
    name: "thrust_share",
    about: "the throttle that the landing burn is planned at; the rest is margin",
    limits: Limits(0.0, 10.0),
    tuning: |scales| {
        let (hover, spare) = (scales.hover_throttle(), scales.spare_m_s2 / scales.thrust_m_s2);
        let most = scales.setup.vehicle.max_throttle;
        // Beyond full thrust can be right, because the plan is cautious about gravity and drag.
        Tuning::linear(
            (hover + 0.65 * spare).at_most(0.94 * most),
            0.7 * hover.at_most(most),
            1.1 * most,
        )
    },
};

const GAIN: Parameter = Parameter {
    name: "gain",
    about: "throttle for each m/s of descent above the profile",
    limits: Limits(1e-9, 1e9),
    tuning: |scales| {
        let rates = [3.0.at_most(0.4 * scales.fastest_per_s), 0.1, 1.5 * scales.fastest_per_s];
        let [default, low, high] = rates.map(|per_s| per_s / scales.thrust_m_s2);
        Tuning::logarithmic(default, low, high)
    },
};

pub const TOUCHDOWN_RATE: Parameter = Parameter {
    name: "touchdown_rate_m_s",
    about: "the descent rate to touch down at",
    limits: Limits(0.0, 1e4),
    tuning: |scales| {
        let limit = scales.setup.touchdown.max_descent_rate_m_s;
        Tuning::linear(0.5 * limit, 0.05 * limit, limit)
    },
};

pub(super) const FINAL_HEIGHT: Parameter = Parameter {
    name: "final_height_m",
    about: "this last stretch is flown at the touchdown rate",
    limits: Limits(0.0, 1e6),
    tuning: |scales| {
        let settling_s = 0.6 + 4.0 * scales.setup.step_s + scales.sluggishness_s;
        let default =
            0.5 * settling_s * scales.setup.touchdown.max_descent_rate_m_s + scales.height_doubt_m;
        Tuning::linear(default, 0.0, 4.0 * default)
    },
};

const FLARE: Parameter = Parameter {
    name: "flare_m_s",
    about: "below about this speed, the profile eases from braking into the touchdown rate",
    limits: Limits(1e-9, 1e4),
    tuning: |scales| {
        let default = scales.spare_m_s2
            * (0.3 + 2.0 * scales.setup.step_s + 2.0 * scales.setup.vehicle.engine_lag_s);
        Tuning::logarithmic(default, 0.02 * default, 10.0 * default)
    },
};

const LEAN_SHARE: Parameter = Parameter {
    name: "lean_share",
    about: "lean while descending fast, as a multiple of pointing straight against the motion",
    limits: Limits(1e-3, 1e3),
    tuning: |scales| Tuning::logarithmic(1.0, 0.2, 3.0).only_if(scales.drifts),
};

pub(crate) const PARAMETERS: &[&Parameter] = &[
    &THRUST_SHARE,
    &GAIN,
    &TOUCHDOWN_RATE,
    &FINAL_HEIGHT,
    &FLARE,
    &PARACHUTE_HEIGHT,
    &FIRST_BURN_HEIGHT,
    &FIRST_BURN_PER_ELEVATION,
    &FIRST_BURN_PER_DRAG,
    &FIRST_BURN_FLOOR,
    &LEAN_GAIN,
    &LEAN_SHARE,
    &MAX_LEAN,
    &PERIAPSIS,
    &BRAKING_SHARE,
];

/// How long the ratio of measured to nominal drag is averaged over.
const DRAG_MEMORY_S: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Predictive<R: Real = f64> {
    thrust_share: R,
    gain: R,
    touchdown_rate_m_s: R,
    final_height_m: R,
    flare_m_s: R,
    per_lean_share: R,
    per_lean_gain: R,
    /// The pilot's own model of where the engine's lag has got to.
    engine_level: R,
    /// Measured drag over nominal drag.
    drag_ratio: R,
    pub first_burn: FirstBurn<R>,
    navigator: Navigator<R>,
    steering: Steering<R>,
    pub approach: Approach<R>,
}

per_lane!(Predictive {
    thrust_share,
    gain,
    touchdown_rate_m_s,
    final_height_m,
    flare_m_s,
    per_lean_share,
    per_lean_gain,
    engine_level,
    drag_ratio,
    first_burn,
    navigator,
    steering,
    approach,
});

impl Predictive {
    pub(crate) fn new(values: &Values) -> Self {
        Self {
            thrust_share: values.of(&THRUST_SHARE),
            gain: values.of(&GAIN),
            touchdown_rate_m_s: values.of(&TOUCHDOWN_RATE),
            final_height_m: values.of(&FINAL_HEIGHT),
            flare_m_s: values.of(&FLARE),
            per_lean_share: 1.0 / values.of(&LEAN_SHARE),
            per_lean_gain: 1.0 / values.of(&LEAN_GAIN),
            engine_level: 0.0,
            drag_ratio: 1.0,
            first_burn: FirstBurn::new(values),
            navigator: Navigator::default(),
            steering: Steering::new(values),
            approach: Approach::new(values),
        }
    }
}

impl Vectorised for Predictive {
    type Wide<R: Real> = Predictive<R>;
}

/// What the air does to the descent.
struct Drag<R: Real> {
    now_m_s2: R,
    /// The mean from here to the ground of c = density Cd A / 2 mass.
    ahead_per_m: R,
    /// The mean density from here to the ground, over that at the ground.
    thickness: R,
}

impl<R: Real> Reflex<R> for Predictive<R> {
    #[inline(always)]
    fn react(&mut self, seen: &Observation<R>) -> Command<R> {
        let seen = &self.navigator.refine(seen);
        let setup = &seen.rules.nominal;
        let known = seen.rules.nominal_world_in(seen.fuel_kg);
        let per_mass = (seen.fuel_kg + known.dry_mass_kg).inverse();
        let full_m_s2 = (known.max_thrust_n * per_mass).at_least(1e-9);
        let gravity = setup.surface_gravity_m_s2();
        let drag = match seen.rules.has_air {
            true => self.weigh_air(seen, &known, per_mass),
            false => {
                let none = per_mass.lift(0.0);
                Drag { now_m_s2: none, ahead_per_m: none, thickness: none }
            }
        };
        let (height, descent) = self.look_ahead(seen, &known, -drag.now_m_s2 + gravity, full_m_s2);

        // With no flare: w^2 = w0^2 e^(2ch) + (A / c)(e^(2ch) - 1).
        let planned_m_s2 = self.thrust_share * full_m_s2;
        let mut to_go_m = height - self.final_height_m - setup.touchdown.height_m;
        if seen.rules.has_air && planned_m_s2.below(gravity).any() {
            to_go_m = to_go_m - sink_while_too_heavy_m(planned_m_s2, drag.ahead_per_m, setup);
        }
        let to_go_m = to_go_m.at_least(0.0);
        let slowing = mean_slowing(planned_m_s2, descent, setup);
        let last = self.touchdown_rate_m_s + self.flare_m_s;
        // From far up, the air is all at the end of the way, and helps only that part of the burn.
        let stretch = (mean_growth(drag.ahead_per_m * to_go_m * 2.0) - 1.0) * drag.thickness + 1.0;
        let gained = (drag.ahead_per_m * last.squared() + slowing) * to_go_m * 2.0 * stretch;
        let unflared = (last.squared() + gained).sqrt();
        let wanted = unflared - self.flare_m_s;

        let on_profile = select(to_go_m.above(0.0), slowing * wanted / unflared, 0.0) + gravity;
        let throttle = on_profile / full_m_s2 + self.gain * (descent - wanted);
        let throttle = select(!self.first_burn.burning, throttle, 1.0);
        let lean_gain =
            (descent.at_least(0.0) * self.per_lean_share + self.per_lean_gain).inverse();
        let command = self.steering.command(seen, throttle, lean_gain);
        self.approach.oversee(seen, command)
    }
}

impl<R: Real> Predictive<R> {
    /// The height and descent rate at the moment when a command given now takes effect.
    #[inline(always)]
    fn look_ahead(
        &mut self,
        seen: &Observation<R>,
        known: &World<R>,
        falling: R,
        full: R,
    ) -> (R, R) {
        let (dt, lag_s) = (seen.rules.step_s, seen.rules.nominal.vehicle.engine_lag_s);
        let delay_steps = (seen.rules.nominal_world.delay_steps + 0.5) as usize;
        known.follow_lag(&mut self.engine_level, seen.queued.ago(delay_steps));
        let (mut height, mut descent, mut level) =
            (seen.height_m, seen.descent_rate_m_s, self.engine_level);
        for age in (0..delay_steps).rev() {
            let gained = (falling - full * known.follow_lag(&mut level, seen.queued.ago(age))) * dt;
            height = height - (descent + gained * 0.5) * dt;
            descent = descent + gained;
        }
        // A lag delivers the same impulse as a dead time of its length would.
        let gained = (falling - full * level) * lag_s;
        (height - (descent + gained) * lag_s, descent + gained)
    }

    /// Measures the drag, decides on the first burn, and says how much drag to plan with.
    #[inline(always)]
    fn weigh_air(&mut self, seen: &Observation<R>, known: &World<R>, per_mass: R) -> Drag<R> {
        let (height, descent) = (seen.height_m.at_least(0.0), seen.descent_rate_m_s);
        let elevation_m = seen.altitude_m - seen.height_m;
        let ground_density = known.density_kg_m3(elevation_m);
        let scale_heights = (height * known.per_scale_height).at_least(1e-6);
        let thinning = exp(-scale_heights);
        let thickness = thinning.complement() / scale_heights;
        let (density, mean_density) = (ground_density * thinning, ground_density * thickness);

        let half_area = known.half_area_m2(seen.parachute_open);
        let speed = (descent.squared() + seen.drift_m_s.length_squared()).sqrt();
        let nominal_m_s2 = half_area * per_mass * density * speed * descent;
        let measurable = self.engine_level.below(1e-3)
            & seen.queued.ago(0).below(1e-3)
            & nominal_m_s2.above(0.1 * seen.rules.nominal.surface_gravity_m_s2());
        let measured = (seen.acceleration_m_s2.dot(seen.up) / nominal_m_s2).at_most(2.0);
        let news = (measured - self.drag_ratio) * (seen.rules.step_s / DRAG_MEMORY_S).at_most(1.0);
        self.drag_ratio = self.drag_ratio + select(measurable, news, 0.0);

        let overdue = self.first_burn.update(seen, known, density, self.drag_ratio);

        // A stowed parachute counts for the stretch in which it will be open.
        let hoped_for_m =
            select(seen.parachute_stowed & !overdue, self.steering.parachute_height_m, 0.0);
        let hoped_for = (hoped_for_m / height.at_least(1e-3)).at_most(1.0);
        let half_area_ahead = half_area + known.parachute_half_area_m2 * hoped_for;
        Drag {
            now_m_s2: nominal_m_s2 * self.drag_ratio,
            ahead_per_m: half_area_ahead * per_mass * mean_density * self.drag_ratio,
            thickness,
        }
    }
}
