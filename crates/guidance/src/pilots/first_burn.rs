//! A burn that slows a fast fall until the parachute can be opened.

use downrange_flight::input::Limits;
use downrange_flight::{Observation, World};
use downrange_math::{Real, per_lane};

use crate::parameters::{Parameter, Tuning, Values};

pub const FIRST_BURN_HEIGHT: Parameter = Parameter {
    name: "first_burn_height_m",
    about: "below this, a lander that falls too fast for its parachute burns until that is safe",
    limits: Limits(0.0, 1e10),
    tuning: |scales| {
        let ceiling_m = scales.parachute_ceiling_m.unwrap_or(0.0);
        Tuning::linear(0.9 * ceiling_m, 0.0, 1.8 * ceiling_m).only_if(scales.too_fast_for_parachute)
    },
};

pub const FIRST_BURN_PER_ELEVATION: Parameter = Parameter {
    name: "first_burn_per_elevation",
    about: "metres added to that height for each metre that the ground is above the nominal",
    limits: Limits(-100.0, 100.0),
    tuning: |scales| {
        Tuning::linear(6.0, 0.0, 12.0)
            .only_if(scales.too_fast_for_parachute && scales.ground_varies)
    },
};

pub const FIRST_BURN_PER_DRAG: Parameter = Parameter {
    name: "first_burn_per_drag_m",
    about: "metres added to it for each whole share by which measured drag exceeds the nominal",
    limits: Limits(-1e10, 1e10),
    tuning: |scales| {
        let scale_height_m = scales.setup.planet.atmosphere.scale_height_m;
        Tuning::linear(-8.0 * scale_height_m, -16.0 * scale_height_m, 0.0)
            .only_if(scales.too_fast_for_parachute && scales.is_random)
    },
};

pub const FIRST_BURN_FLOOR: Parameter = Parameter {
    name: "first_burn_floor_m",
    about: "the least that this height may come to",
    limits: Limits(0.0, 1e10),
    tuning: |scales| {
        let ceiling_m = scales.parachute_ceiling_m.unwrap_or(0.0);
        Tuning::linear(0.3 * ceiling_m, 0.0, 0.6 * ceiling_m)
            .only_if(scales.too_fast_for_parachute && scales.is_random)
    },
};

#[derive(Clone, Copy, Debug)]
pub struct FirstBurn<R: Real = f64> {
    height_m: R,
    per_elevation: R,
    per_drag_m: R,
    floor_m: R,
    pub burning: R::Mask,
}

per_lane!(FirstBurn { height_m, per_elevation, per_drag_m, floor_m, burning });

impl FirstBurn {
    pub(crate) fn new(values: &Values) -> Self {
        Self {
            height_m: values.of(&FIRST_BURN_HEIGHT),
            per_elevation: values.of(&FIRST_BURN_PER_ELEVATION),
            per_drag_m: values.of(&FIRST_BURN_PER_DRAG),
            floor_m: values.of(&FIRST_BURN_FLOOR),
            burning: false,
        }
    }
}

impl<R: Real> FirstBurn<R> {
    /// Starts or ends the burn. Returns where the parachute is overdue, and not to be counted on.
    #[inline(always)]
    pub fn update(
        &mut self,
        seen: &Observation<R>,
        known: &World<R>,
        density_kg_m3: R,
        drag_ratio: R,
    ) -> R::Mask {
        let raised_m = seen.altitude_m - seen.height_m - seen.rules.nominal.start_ground_m();
        let start_m =
            self.height_m + self.per_elevation * raised_m + self.per_drag_m * (drag_ratio - 1.0);
        let overdue = seen.parachute_stowed
            & !seen.parachute_safe
            & seen.height_m.below(start_m.at_least(self.floor_m));
        // Pushing upwards is no help where it is the sideways speed that is too high.
        let too_fast =
            seen.descent_rate_m_s.above(known.parachute_safe_speed_m_s(density_kg_m3) * 0.95);
        self.burning = overdue & (self.burning | too_fast);
        overdue
    }
}
