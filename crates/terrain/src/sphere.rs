//! Directions on a sphere. z is the north pole, x is longitude 0 and y is 90 E.

use downrange_math::{Stream, Vec3, atan2, sin_cos_degrees};

/// The planet-fixed unit vector to a place. Longitude counts east.
pub fn direction(latitude_deg: f64, longitude_deg: f64) -> Vec3 {
    let (sin_latitude, cos_latitude) = sin_cos_degrees(latitude_deg);
    let (sin_longitude, cos_longitude) = sin_cos_degrees(longitude_deg);
    Vec3::new(cos_latitude * cos_longitude, cos_latitude * sin_longitude, sin_latitude)
}

/// Latitude, and longitude from -180 to 180, of a planet-fixed vector of any length.
pub fn latitude_longitude_deg(Vec3 { x, y, z }: Vec3) -> (f64, f64) {
    (atan2(z, (x * x + y * y).sqrt()).to_degrees(), atan2(y, x).to_degrees())
}

/// Two unit vectors that make a right-handed frame with the unit vector `up`.
pub(crate) fn tangents(up: Vec3) -> [Vec3; 2] {
    let pole = if up.z.abs() < 0.999 { [0.0, 0.0, 1.0] } else { [1.0, 0.0, 0.0] };
    let east = Vec3::from(pole).cross(up).unit();
    [east, up.cross(east)]
}

/// A randomly turned and scaled frame. One for each layer keeps their lattices from lining up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice([Vec3; 3]);

impl Lattice {
    pub fn new(stream: &mut Stream, cells_per_radius: f64) -> Self {
        let mut random = || Vec3::from([(); 3].map(|()| stream.normal())).unit();
        let first = random();
        let second = random().across(first).unit();
        Self([first, second, first.cross(second)].map(|axis| axis * cells_per_radius))
    }

    #[inline(always)]
    pub fn locate(&self, up: Vec3) -> Vec3 {
        let [x, y, z] = self.0;
        x * up.x + y * up.y + z * up.z
    }
}
