//! The sky as one body sees it: the others' motion, integrated once and kept as polynomials.
//!
//! Places are counted from that body's centre. Its axes are those that the body has at the start,
//! and do not turn. Times are from the start.

use downrange_input::{InputError, show_number};
use downrange_math::{OneThread, Real, Vec3};

use crate::gravity::Bulge;
use crate::{Body, Motion, Oblateness, Settings, Spin, System, Turn, show_date};

/// Chebyshev's extrema over one step. They include its ends, so the pieces join.
const NODES: [f64; TERMS] =
    [0.0, 0.095_491_502_812_5, 0.345_491_502_812_5, 0.654_508_497_187_5, 0.904_508_497_187_5, 1.0];
const TERMS: usize = 6;
/// With the solar system, these are about a thousand years to the start and twenty from it.
const MOST_STEPS_TO_START: u64 = 1_000_000;
const MOST_PIECES: usize = 20_000;

/// A polynomial in the share of a step, lowest power first.
#[derive(Clone, Copy, Debug)]
struct Fit([Vec3; TERMS]);

impl Fit {
    /// By Newton's divided differences, multiplied out.
    fn through(mut terms: [Vec3; TERMS]) -> Self {
        for order in 1..TERMS {
            for i in (order..TERMS).rev() {
                terms[i] = (terms[i] - terms[i - 1]) * (NODES[i] - NODES[i - order]).inverse();
            }
        }
        for node in (0..TERMS - 1).rev() {
            for i in node..TERMS - 1 {
                terms[i] = terms[i] - terms[i + 1] * NODES[node];
            }
        }
        Self(terms)
    }

    #[inline]
    fn at(&self, share: f64) -> Vec3 {
        self.0[..TERMS - 1].iter().rfold(self.0[TERMS - 1], |sum, &term| sum * share + term)
    }

    fn slope(&self, share: f64) -> Vec3 {
        (1..TERMS).rfold(Vec3::ZERO, |sum, power| sum * share + self.0[power] * power as f64)
    }
}

/// One of the other bodies.
#[derive(Clone, Debug)]
pub struct Neighbour {
    pub name: String,
    pub mu_m3_s2: f64,
    pub radius_m: f64,
    oblateness: Option<Oblateness>,
}

impl Neighbour {
    /// The acceleration that it gives to a point at `apart_m` from it, and the distance.
    #[inline]
    fn pull(&self, apart_m: Vec3) -> (Vec3, f64) {
        let distance_m = apart_m.length().at_least(1e-30);
        let mut attraction = apart_m * (distance_m * distance_m * distance_m).inverse();
        if let Some(shape) = &self.oblateness {
            attraction = attraction + Bulge::new(apart_m, shape).attraction();
        }
        (attraction * -self.mu_m3_s2, distance_m)
    }
}

/// What the other bodies mean for a point.
#[derive(Clone, Copy, Debug)]
pub struct Influence {
    /// Their pull on it, less their pull on the centre, which falls freely.
    pub tide_m_s2: Vec3,
    /// The distance to the nearest surface. It is negative inside.
    pub clearance_m: f64,
}

#[derive(Clone, Debug)]
pub struct Ephemeris {
    epoch_s: f64,
    to_system: Turn,
    neighbours: Vec<Neighbour>,
    /// Where the pieces meet, from 0 to the end.
    knots_s: Vec<f64>,
    /// For each piece, every neighbour's position and then the centre's acceleration.
    fits: Vec<Fit>,
    fastest_m_s: f64,
}

impl Ephemeris {
    /// Each is sampled in every step of a flight.
    pub const MOST_BODIES: usize = 100;

    /// The bodies of `system` that have mass, as they are at another date.
    pub fn massive_at(system: &System, epoch_s: f64) -> Result<System, InputError> {
        let bodies: Vec<Body> = system.bodies.iter().filter(|b| b.has_mass()).cloned().collect();
        if !(2..=Self::MOST_BODIES).contains(&bodies.len()) {
            return Err(InputError::new(format!(
                "a sky must have from 2 to {} bodies with mass, and this has {}",
                Self::MOST_BODIES,
                bodies.len()
            )));
        }
        let mut motion = Motion::new(&System { bodies, ..system.clone() }, Settings::default())?;
        match motion.advance(epoch_s - system.epoch_s, MOST_STEPS_TO_START, &OneThread) {
            Ok(true) => Ok(motion.system()),
            Ok(false) => Err(InputError::new(format!(
                "the system is given for {}, and can be followed only as far as {}",
                show_date(system.epoch_s),
                show_date(system.epoch_s + motion.elapsed_s())
            ))),
            Err(singularity) => Err(InputError::new(singularity.to_string())),
        }
    }

    /// About the body `centre`, for at least `span_s`. The axes are the IAU's for a body that
    /// [`Spin`] knows, and otherwise the system's.
    pub fn new(system: &System, centre: usize, span_s: f64) -> Result<Self, InputError> {
        let spin = Spin::of(&system.bodies[centre].name);
        let to_system = spin.map_or(Turn::NONE, |spin| spin.at(system.epoch_s));
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
            .map(|axis| to_system.direct(axis.into()));
        let to_own = |vector: Vec3| Vec3::from(axes.map(|axis| axis.dot(vector)));
        let others = (0..system.bodies.len()).filter(|&id| id != centre);
        let neighbours = others.clone().map(|id| &system.bodies[id]).map(|body| Neighbour {
            name: body.name.clone(),
            mu_m3_s2: body.mu_m3_s2,
            radius_m: body.radius_m,
            oblateness: body.oblateness.map(|j2| Oblateness { pole: to_own(j2.pole), ..j2 }),
        });
        let mut sky = Self {
            epoch_s: system.epoch_s,
            to_system,
            neighbours: neighbours.collect(),
            knots_s: vec![0.0],
            fits: Vec::new(),
            fastest_m_s: 0.0,
        };
        // No step is longer than the whole, or a slow system would be fitted far beyond its use.
        let settings = Settings { step_s: Some(span_s.at_least(1.0)), ..Settings::default() };
        let mut motion = Motion::new(system, settings)?;
        while sky.span_s() < span_s {
            let beyond = |why: &str| {
                let reach = show_number(sky.span_s().floor());
                InputError::new(format!("the sky can be followed for only {reach} s: {why}"))
            };
            if sky.knots_s.len() > MOST_PIECES {
                return Err(beyond("it would take too much memory"));
            }
            motion.step(&OneThread).map_err(|singularity| beyond(&singularity.to_string()))?;
            if let Some(hit) = motion.collisions().first() {
                return Err(beyond(&format!("`{}` then hits `{}`", hit.absorbed, hit.survivor)));
            }
            let [from_s, to_s] = motion.covered_s();
            let places = |id| {
                NODES.map(|node| {
                    let seen = motion.glimpse(id, Some(from_s + node * (to_s - from_s)));
                    seen.expect("no body has merged").1
                })
            };
            let origin = places(centre);
            let from_centre =
                |at: [Vec3; TERMS]| std::array::from_fn(|node| to_own(at[node] - origin[node]));
            if to_s > sky.span_s() {
                sky.add_piece(to_s, others.clone().map(places).map(from_centre));
            }
        }
        Ok(sky)
    }

    fn add_piece(&mut self, until_s: f64, tracks: impl Iterator<Item = [Vec3; TERMS]>) {
        let per_s = (until_s - self.span_s()).inverse();
        let mut falling = [Vec3::ZERO; TERMS];
        for (neighbour, track) in self.neighbours.iter().zip(tracks) {
            let fit = Fit::through(track);
            for node in 0..TERMS {
                falling[node] = falling[node] + neighbour.pull(-track[node]).0;
                let speed_m_s = fit.slope(NODES[node]).length() * per_s;
                self.fastest_m_s = self.fastest_m_s.at_least(speed_m_s);
            }
            self.fits.push(fit);
        }
        self.fits.push(Fit::through(falling));
        self.knots_s.push(until_s);
    }

    /// The fits for a time, the share of their piece, and its rate. Time stops at either end.
    #[inline]
    fn piece_at(&self, time_s: f64) -> (&[Fit], f64, f64) {
        let time_s = time_s.at_least(0.0).at_most(self.span_s());
        let piece = self.knots_s[1..].partition_point(|&knot_s| knot_s < time_s);
        let (from_s, count) = (self.knots_s[piece], self.neighbours.len() + 1);
        let per_s = (self.knots_s[piece + 1] - from_s).inverse();
        (&self.fits[piece * count..][..count], (time_s - from_s) * per_s, per_s)
    }

    /// The date of the start, as [`System::epoch_s`].
    pub fn epoch_s(&self) -> f64 {
        self.epoch_s
    }

    pub fn span_s(&self) -> f64 {
        self.knots_s[self.knots_s.len() - 1]
    }

    /// From its axes to the system's.
    pub fn to_system(&self) -> Turn {
        self.to_system
    }

    pub fn neighbours(&self) -> &[Neighbour] {
        &self.neighbours
    }

    /// The neighbour that lights the sky: the one called Sun, or else the heaviest.
    pub fn sun(&self) -> usize {
        let rank = |&place: &usize| {
            let Neighbour { name, mu_m3_s2, .. } = &self.neighbours[place];
            (name.eq_ignore_ascii_case("sun"), mu_m3_s2.to_bits())
        };
        (0..self.neighbours.len()).max_by_key(rank).unwrap_or(0)
    }

    /// A neighbour's position and velocity.
    pub fn state(&self, neighbour: usize, time_s: f64) -> (Vec3, Vec3) {
        let (fits, share, per_s) = self.piece_at(time_s);
        (fits[neighbour].at(share), fits[neighbour].slope(share) * per_s)
    }

    /// About the greatest speed of any neighbour.
    pub fn fastest_m_s(&self) -> f64 {
        self.fastest_m_s
    }

    /// By Newton's law and the neighbours' oblateness.
    pub fn influence(&self, position_m: Vec3, time_s: f64) -> Influence {
        let (fits, share, _) = self.piece_at(time_s);
        let mut tide_m_s2 = -fits[self.neighbours.len()].at(share);
        let mut clearance_m = f64::INFINITY;
        for (neighbour, fit) in self.neighbours.iter().zip(fits) {
            let (pull_m_s2, distance_m) = neighbour.pull(position_m - fit.at(share));
            tide_m_s2 = tide_m_s2 + pull_m_s2;
            clearance_m = clearance_m.at_most(distance_m - neighbour.radius_m);
        }
        Influence { tide_m_s2, clearance_m }
    }

    /// The time in which a coasting point's place among the bodies changes by about a radian.
    /// `mu_m3_s2` is that of the centre.
    pub fn pace_s(&self, mu_m3_s2: f64, (position, velocity): (Vec3, Vec3), time_s: f64) -> f64 {
        let pace_s = |mu_m3_s2: f64, (at, moving): (Vec3, Vec3)| {
            let distance_m = (position - at).length();
            distance_m / ((velocity - moving).length_squared() + mu_m3_s2 / distance_m).sqrt()
        };
        let others = self.neighbours.iter().enumerate();
        others
            .map(|(place, neighbour)| pace_s(neighbour.mu_m3_s2, self.state(place, time_s)))
            .fold(pace_s(mu_m3_s2, (Vec3::ZERO, Vec3::ZERO)), Real::at_most)
    }
}
