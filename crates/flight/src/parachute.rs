//! The parachute: when it holds, opens and tears.

use downrange_math::{Mask, Real, per_lane, select};

use crate::lander::Lander;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parachute<R: Real = f64> {
    pub stowed: R::Mask,
    pub open: R::Mask,
    /// Whether it would hold at the present airspeed and density.
    pub safe: R::Mask,
    /// At the moment when it tore, if it has.
    pub torn_at_m_s: R,
    pub torn_at_n: R,
}

per_lane!(Parachute { stowed, open, safe, torn_at_m_s, torn_at_n });

impl<R: Real> Lander<R> {
    #[inline(always)]
    fn parachute_load_n(&self) -> R {
        self.world.parachute_half_area_m2 * self.place.density_kg_m3 * self.airspeed_m_s.squared()
    }

    /// Brings the airspeed and the parachute's safety up to date with the place and the velocity.
    #[inline(always)]
    pub fn feel_air(&mut self) {
        let world = &self.world;
        self.airspeed_m_s = (self.velocity_m_s - self.place.air_velocity_m_s).length();
        let too_fast = self.airspeed_m_s.above(world.parachute_max_speed_m_s)
            & world.in_atmosphere(self.place.altitude_m);
        let overloaded = self.parachute_load_n().above(world.parachute_max_load_n);
        self.parachute.safe = world.has_parachute & !(too_fast | overloaded);
    }

    #[inline(always)]
    pub fn work_parachute(&mut self, release: R::Mask) {
        let out = self.parachute.open | (self.parachute.stowed & release);
        let tears = out & !self.parachute.safe;
        self.parachute.stowed = self.parachute.stowed & !release;
        self.parachute.open = out & !tears;
        if tears.any() {
            let Parachute { torn_at_m_s, torn_at_n, .. } = self.parachute;
            self.parachute.torn_at_m_s = select(tears, self.airspeed_m_s, torn_at_m_s);
            self.parachute.torn_at_n = select(tears, self.parachute_load_n(), torn_at_n);
        }
    }
}
