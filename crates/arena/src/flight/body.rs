//! A rigid body's pose and motion.

use downrange_math::{Real, Vec3, asin, atan2, sin_cos_degrees};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    #[serde(with = "as_array")]
    pub position_m: Vec3,
    #[serde(with = "as_array")]
    pub velocity_m_s: Vec3,
    /// The unit quaternion x, y, z, w that turns body axes into the world's.
    pub attitude: [f64; 4],
    /// About the body's axes.
    #[serde(with = "as_array")]
    pub spin_rad_s: Vec3,
}

mod as_array {
    use super::{Deserialize, Serialize, Vec3};

    pub fn serialize<S: serde::Serializer>(vector: &Vec3, to: S) -> Result<S::Ok, S::Error> {
        <[f64; 3]>::from(*vector).serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
        <[f64; 3]>::deserialize(from).map(Vec3::from)
    }
}

/// The body's axes, as seen in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes {
    pub forward: Vec3,
    pub left: Vec3,
    pub up: Vec3,
}

impl Axes {
    pub fn to_body(self, world: Vec3) -> Vec3 {
        Vec3::new(self.forward.dot(world), self.left.dot(world), self.up.dot(world))
    }

    pub fn to_world(self, body: Vec3) -> Vec3 {
        self.forward * body.x + self.left * body.y + self.up * body.z
    }

    /// The world's vertical, in body axes.
    pub fn vertical(self) -> Vec3 {
        Vec3::new(self.forward.z, self.left.z, self.up.z)
    }

    /// The level part of a vector: along the heading, and to the right of it.
    pub fn ahead_and_right(self, world: Vec3) -> [f64; 2] {
        let ahead = Vec3::new(self.forward.x, self.forward.y, 0.0).unit();
        [ahead.dot(world), world.cross(ahead).z]
    }

    pub fn pitch_deg(self) -> f64 {
        asin(self.forward.z.clamp(-1.0, 1.0)).to_degrees()
    }

    pub fn roll_deg(self) -> f64 {
        atan2(self.left.z, self.up.z).to_degrees()
    }

    pub fn heading_deg(self) -> f64 {
        let degrees = atan2(self.forward.x, self.forward.y).to_degrees();
        if degrees < 0.0 { degrees + 360.0 } else { degrees }
    }

    /// The rates of pitch, roll and heading that a spin gives. They have no limit with the nose
    /// straight up or down, so they are held down within 2 degrees of that.
    pub fn angle_rates_deg_s(self, spin_rad_s: Vec3) -> [f64; 3] {
        let (vertical, spin) = (self.vertical(), spin_rad_s);
        let level = (1.0 - vertical.x.squared()).at_least(1e-3);
        let pitch = (vertical.y * spin.z - vertical.z * spin.y) / level.sqrt();
        let turn = -(vertical.y * spin.y + vertical.z * spin.z) / level;
        [pitch, spin.x + turn * vertical.x, turn].map(f64::to_degrees)
    }
}

impl Body {
    pub fn at_rest(position_m: Vec3, pitch_deg: f64, roll_deg: f64, heading_deg: f64) -> Self {
        let (sz, cz) = sin_cos_degrees((90.0 - heading_deg) / 2.0);
        let (sy, cy) = sin_cos_degrees(-pitch_deg / 2.0);
        let (sx, cx) = sin_cos_degrees(roll_deg / 2.0);
        let attitude = [
            sx * cy * cz - cx * sy * sz,
            cx * sy * cz + sx * cy * sz,
            cx * cy * sz - sx * sy * cz,
            cx * cy * cz + sx * sy * sz,
        ];
        Self { position_m, velocity_m_s: Vec3::ZERO, attitude, spin_rad_s: Vec3::ZERO }
    }

    pub fn place_m(&self) -> [f64; 2] {
        [self.position_m.x, self.position_m.y]
    }

    pub fn axes(&self) -> Axes {
        let [x, y, z, w] = self.attitude;
        Axes {
            forward: Vec3::new(0.5 - y * y - z * z, x * y + w * z, x * z - w * y) * 2.0,
            left: Vec3::new(x * y - w * z, 0.5 - x * x - z * z, y * z + w * x) * 2.0,
            up: Vec3::new(x * z + w * y, y * z - w * x, 0.5 - x * x - y * y) * 2.0,
        }
    }

    /// False for NaN, and for numbers so large that the next step might overflow.
    pub fn is_sound(&self) -> bool {
        self.position_m.length_squared() < 1e14
            && self.velocity_m_s.length_squared() < 400.0 * 400.0
            && self.spin_rad_s.length_squared() < 50.0 * 50.0
            && self.attitude.iter().all(|part| part.abs() < 1.1)
    }

    /// Newton's and Euler's equations, with the force in world axes and the moment in the body's.
    pub fn advance(&mut self, mass: Mass, force_n: Vec3, moment_n_m: Vec3, step_s: f64) {
        let before_m_s = self.velocity_m_s;
        self.velocity_m_s = before_m_s + force_n * (step_s / mass.kg);
        self.position_m = self.position_m + (before_m_s + self.velocity_m_s) * (step_s / 2.0);

        let (spin, inertia) = (self.spin_rad_s, mass.inertia_kg_m2);
        let net = (moment_n_m - spin.cross(each(inertia, spin))) * step_s;
        self.spin_rad_s = spin + Vec3::new(net.x / inertia.x, net.y / inertia.y, net.z / inertia.z);

        let [x, y, z, w] = self.attitude;
        let (axis, half) = (Vec3::new(x, y, z), (spin + self.spin_rad_s) * (step_s / 4.0));
        let (axis, w) = (axis + half * w + axis.cross(half), w - axis.dot(half));
        let scale = 1.0 / (axis.length_squared() + w * w).sqrt();
        self.attitude = [axis.x, axis.y, axis.z, w].map(|part| part * scale);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mass {
    pub kg: f64,
    /// About the body's axes, which are its principal ones.
    pub inertia_kg_m2: Vec3,
}

/// The product, axis by axis.
pub(super) fn each(a: Vec3, b: Vec3) -> Vec3 {
    Vec3::new(a.x * b.x, a.y * b.y, a.z * b.z)
}
