//! Bodies at one instant, in one inertial frame.

use downrange_input::{InputError, Limits, show_number};
use downrange_math::{Digest, Vec3};

/// In m³/(kg s²), from CODATA 2022.
pub const GRAVITATIONAL_CONSTANT: f64 = 6.6743e-11;
pub const JULIAN_YEAR_S: f64 = 365.25 * 86_400.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct System {
    pub name: String,
    /// The instant, in seconds of barycentric dynamical time (TDB) from noon on 1 January 2000.
    pub epoch_s: f64,
    pub bodies: Vec<Body>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Body {
    pub name: String,
    /// G times the mass. With 0 it is a particle: it is pulled, and pulls on nothing.
    pub mu_m3_s2: f64,
    /// Two bodies merge when they touch.
    pub radius_m: f64,
    pub position_m: Vec3,
    pub velocity_m_s: Vec3,
    /// Whether its pull has the first post-Newtonian term.
    pub relativistic: bool,
    pub oblateness: Option<Oblateness>,
}

/// An equatorial bulge, about an axis that stays fixed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oblateness {
    pub j2: f64,
    /// The radius that `j2` refers to.
    pub radius_m: f64,
    /// A unit vector.
    pub pole: Vec3,
}

impl Body {
    // These keep every power of a distance that the forces use within the range of a double.
    pub const MU_M3_S2: Limits = Limits(0.0, 1e40);
    pub const RADIUS_M: Limits = Limits(0.0, 1e25);
    pub const POSITION_M: Limits = Limits(-1e27, 1e27);
    pub const VELOCITY_M_S: Limits = Limits(-1e9, 1e9);

    /// A Newtonian sphere.
    pub fn new(name: &str, mu_m3_s2: f64, radius_m: f64, position: Vec3, velocity: Vec3) -> Self {
        let (name, position_m, velocity_m_s) = (name.to_owned(), position, velocity);
        Self { name, mu_m3_s2, radius_m, position_m, velocity_m_s, ..Self::default() }
    }

    pub fn has_mass(&self) -> bool {
        self.mu_m3_s2 > 0.0
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        let bulge = self.oblateness.iter().flat_map(|bulge| {
            [
                ("J2", bulge.j2, Limits(-0.5, 0.5)),
                ("radius for J2 in m", bulge.radius_m, Self::RADIUS_M),
                ("pole's length", bulge.pole.length(), Limits(1.0 - 1e-9, 1.0 + 1e-9)),
            ]
        });
        let parts =
            |what, vector: Vec3, limits| <[f64; 3]>::from(vector).map(|x| (what, x, limits));
        [
            ("GM in m³/s²", self.mu_m3_s2, Self::MU_M3_S2),
            ("radius in m", self.radius_m, Self::RADIUS_M),
        ]
        .into_iter()
        .chain(parts("position in m", self.position_m, Self::POSITION_M))
        .chain(parts("velocity in m/s", self.velocity_m_s, Self::VELOCITY_M_S))
        .chain(bulge)
        .find(|(_, value, limits)| !limits.hold(*value))
        .map_or(Ok(()), |(what, value, limits)| {
            let (name, value) = (&self.name, show_number(value));
            Err(InputError::new(format!("`{name}`: its {what} is {value}, but must be {limits}")))
        })
    }
}

impl System {
    pub const MOST_BODIES: usize = 1_000_000;
    /// Each pulls on every other, so the work grows with the square of this.
    pub const MOST_WITH_MASS: usize = 20_000;

    /// The place of a body in `bodies`, by its name in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        self.bodies.iter().position(|body| body.name.to_lowercase() == name)
    }

    /// Refuses what cannot be propagated.
    pub fn check(&self) -> Result<(), InputError> {
        let massive = self.bodies.iter().filter(|body| body.has_mass()).count();
        if self.bodies.is_empty() {
            return Err(InputError::new("the system has no bodies"));
        }
        if self.bodies.len() > Self::MOST_BODIES || massive > Self::MOST_WITH_MASS {
            return Err(InputError::new(format!(
                "the system has {} bodies, {massive} of them with mass; the limits are {} and {}",
                self.bodies.len(),
                Self::MOST_BODIES,
                Self::MOST_WITH_MASS
            )));
        }
        self.bodies.iter().try_for_each(Body::check)?;
        self.check_apart()
    }

    /// The pull between two bodies at one point has neither size nor direction.
    fn check_apart(&self) -> Result<(), InputError> {
        let place = |body: &Body| <[f64; 3]>::from(body.position_m).map(|x| (x + 0.0).to_bits());
        let mut sorted: Vec<&Body> = self.bodies.iter().collect();
        sorted.sort_by_key(|body| (place(body), !body.has_mass()));
        let clash = |pair: &&[&Body]| pair[0].has_mass() && place(pair[0]) == place(pair[1]);
        sorted.windows(2).find(clash).map_or(Ok(()), |pair| {
            Err(InputError::new(format!(
                "`{}` and `{}` are at the same position; move one, or make them one body",
                pair[0].name, pair[1].name
            )))
        })
    }

    /// Of every body's mass, radius and state, to the bit.
    pub fn digest(&self) -> Digest {
        self.bodies.iter().fold(Digest::new(), |digest, body| {
            let state = [body.position_m, body.velocity_m_s].into_iter().flat_map(<[f64; 3]>::from);
            state.fold(digest.real(body.mu_m3_s2).real(body.radius_m), Digest::real)
        })
    }
}
