//! Between the inertial frame, the turning planet, and local east, north and up.
//!
//! The planet turns about z. Its longitude 0 lies along x at time 0.

use downrange_math::{Real, Vec3, atan2, sin_cos_degrees, sin_cos_turns};

/// East, north and up at one place, as unit vectors of the frame that the place was given in.
#[derive(Clone, Copy, Debug)]
pub struct LocalFrame<R = f64> {
    pub east: Vec3<R>,
    pub north: Vec3<R>,
    pub up: Vec3<R>,
}

impl<R: Real> LocalFrame<R> {
    /// At a pole, this is the frame of longitude 0.
    #[inline(always)]
    pub fn at(up: Vec3<R>) -> Self {
        let x = up.x + 1e-100;
        let per_length = (x * x + up.y * up.y + 1e-300).sqrt().inverse();
        let (cos, sin) = (x * per_length, up.y * per_length);
        Self {
            east: Vec3::new(-sin, cos, x.lift(0.0)),
            north: Vec3::new(-up.z * cos, -up.z * sin, up.x * cos + up.y * sin),
            up,
        }
    }
}

impl LocalFrame {
    pub fn to_local(&self, vector: Vec3) -> [f64; 3] {
        [self.east, self.north, self.up].map(|axis| axis.dot(vector))
    }

    pub fn from_local(&self, [east, north, up]: [f64; 3]) -> Vec3 {
        self.east * east + self.north * north + self.up * up
    }
}

/// The velocity that the planet's spin gives to the ground and air at `position_m`.
#[inline(always)]
pub fn spin_velocity<R: Real>(spin_rad_s: R, position_m: Vec3<R>) -> Vec3<R> {
    Vec3::new(-spin_rad_s * position_m.y, spin_rad_s * position_m.x, spin_rad_s.lift(0.0))
}

/// An inertial vector in the frame of a planet that has turned through `angle_rad`.
pub fn to_planet_fixed(inertial: Vec3, angle_rad: f64) -> Vec3 {
    let (sin, cos) = sin_cos_turns(angle_rad / std::f64::consts::TAU);
    Vec3::new(cos * inertial.x + sin * inertial.y, cos * inertial.y - sin * inertial.x, inertial.z)
}

pub fn direction_of(latitude_deg: f64, longitude_deg: f64) -> Vec3 {
    let (sin_latitude, cos_latitude) = sin_cos_degrees(latitude_deg);
    let (sin_longitude, cos_longitude) = sin_cos_degrees(longitude_deg);
    Vec3::new(cos_latitude * cos_longitude, cos_latitude * sin_longitude, sin_latitude)
}

/// Latitude, and longitude from -180 to 180, in degrees.
pub fn latitude_longitude_deg(Vec3 { x, y, z }: Vec3) -> (f64, f64) {
    (atan2(z, (x * x + y * y).sqrt()).to_degrees(), atan2(y, x).to_degrees())
}

pub fn angle_between_deg(a: Vec3, b: Vec3) -> f64 {
    atan2(a.cross(b).length(), a.dot(b)).to_degrees()
}
