//! The errors in what a pilot sees.

use downrange_math::{Real, Vec3, normal_pair, per_lane};

use crate::{FlightId, Setup};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sensors<R: Real = f64> {
    height_noise_m: R,
    height_bias_m: R,
    velocity_noise_m_s: R,
    velocity_bias_m_s: R,
    noise: R::Streams,
    pub height_error_m: R,
    pub velocity_error_m_s: Vec3<R>,
}

per_lane!(Sensors {
    height_noise_m,
    height_bias_m,
    velocity_noise_m_s,
    velocity_bias_m_s,
    noise,
    height_error_m,
    velocity_error_m_s,
});

impl Sensors {
    pub fn new(setup: &Setup, flight: FlightId) -> Self {
        Self {
            height_noise_m: setup.sensors.height_noise_m,
            height_bias_m: setup.sensors.height_bias_m,
            velocity_noise_m_s: setup.sensors.velocity_noise_m_s,
            velocity_bias_m_s: setup.sensors.velocity_bias_m_s,
            noise: flight.stream("sensors"),
            height_error_m: 0.0,
            velocity_error_m_s: Vec3::ZERO,
        }
    }
}

impl<R: Real> Sensors<R> {
    /// Draws the errors of the next reading. All four are always drawn, so that silencing one
    /// sensor leaves the other's noise as it was.
    #[inline(always)]
    pub fn measure(&mut self, up: Vec3<R>) {
        let (height, x) = normal_pair(up.x, &mut self.noise);
        let (y, z) = normal_pair(up.x, &mut self.noise);
        self.height_error_m = self.height_bias_m + self.height_noise_m * height;
        self.velocity_error_m_s =
            up * self.velocity_bias_m_s + Vec3::new(x, y, z) * self.velocity_noise_m_s;
    }
}
