//! Where a made-up spiral galaxy has its stars and dust. Its size, bar and pitch are like ours.
//!
//! The axes are galactic: from the Sun, x points to the centre and z to the north pole.

use std::f64::consts::TAU;

use downrange_math::{Noise, Real, Stream, Vec3, atan2, cos, exp, ln, sin_cos_turns};

use super::{LIGHT_YEAR_M, SEED};

/// The stars thin out by a factor e in these distances, outwards and upwards.
const SCALE_LENGTH_M: f64 = 12_000.0 * LIGHT_YEAR_M;
const SCALE_HEIGHT_M: f64 = 700.0 * LIGHT_YEAR_M;
/// The arms start here, at the ends of the bar, and wind outwards anticlockwise.
const BAR_M: f64 = 9_000.0 * LIGHT_YEAR_M;
const BAR_RAD: f64 = -0.47;
const PITCH_TANGENT: f64 = 0.25;
/// Tried for each cell, and kept as often as the density says.
const CANDIDATES: usize = 420;

/// What the disc holds at one point of its plane. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub stars: f64,
    /// How near the crest of an arm it is, where the young blue stars are.
    pub arm: f64,
    pub dust: f64,
}

/// A star that is only a point of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldStar {
    pub position_m: Vec3,
    /// From 0 for the reddest to 1 for the bluest.
    pub heat: f64,
    /// Its rank in brightness among those made with it, from 0 to 1.
    pub rank: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    raggedness: Noise,
}

impl Default for Disc {
    fn default() -> Self {
        Self { raggedness: Noise::new(SEED, "arms") }
    }
}

impl Disc {
    /// There is nothing beyond this.
    pub const RADIUS_M: f64 = 62_000.0 * LIGHT_YEAR_M;

    /// Ignores z.
    pub fn patch(&self, Vec3 { x, y, .. }: Vec3) -> Patch {
        let flat = Vec3::new(x, y, 0.0);
        let radius_m = flat.length().at_least(1.0);
        let [bend, strength, ..] = self.raggedness.channels(flat * (1.0 / SCALE_LENGTH_M));
        let [kink, clump, ..] = self.raggedness.channels(flat * (3.1 / SCALE_LENGTH_M));
        let wound_rad = ln(radius_m / BAR_M) / PITCH_TANGENT;
        let off_rad = atan2(y, x) - BAR_RAD - wound_rad + 0.2 * bend + 0.09 * kink;
        // Two great arms, and two lesser ones between them.
        let crest = |off_rad: f64, sharpness: f64| {
            let across = cos(2.0 * off_rad);
            exp(sharpness * (across - 1.0)) + 0.55 * exp(-1.6 * sharpness * (across + 1.0))
        };
        let outside_bar = rise(radius_m, 0.6 * BAR_M, 1.5 * BAR_M);
        let patchy = outside_bar * (0.78 + 0.35 * strength + 0.3 * clump);
        let arm = (crest(off_rad, 3.5) * patchy).clamp(0.0, 1.0);
        let edge = 1.0 - rise(radius_m, 0.6 * Self::RADIUS_M, Self::RADIUS_M);
        // Dust gathers along an arm's inner edge.
        let lane = crest(off_rad - 0.2, 11.0) * (0.8 - 0.4 * clump);
        let dusty =
            rise(radius_m, 0.2 * BAR_M, BAR_M) * edge * exp(-0.4 * radius_m / SCALE_LENGTH_M);
        Patch {
            stars: edge * exp(-radius_m / SCALE_LENGTH_M),
            arm,
            dust: ((0.16 + lane) * dusty).clamp(0.0, 1.0),
        }
    }

    /// A point drawn at random from the arms.
    pub fn draw_m(&self, stream: &mut Stream) -> Vec3 {
        loop {
            // The sum of two exponential draws is the radius in an exponential disc.
            let mut tail = || -ln(1.0 - stream.uniform());
            let (radius_m, height_m) =
                (SCALE_LENGTH_M * (tail() + tail()), SCALE_HEIGHT_M * tail());
            let (sin, cos) = sin_cos_turns(stream.uniform());
            let z = height_m * stream.between(-1.0, 1.0);
            let point_m = Vec3::new(radius_m * cos, radius_m * sin, z);
            let patch = self.patch(point_m);
            let edge = patch.stars * exp(radius_m / SCALE_LENGTH_M);
            if stream.chance(edge * (0.06 + 0.94 * patch.arm)) {
                return point_m;
            }
        }
    }

    /// The brightest stars of the whole galaxy.
    pub fn beacons(&self, count: usize) -> Vec<FieldStar> {
        let mut stream = Stream::new(SEED, 0, "beacons");
        let star = |_| {
            let position_m = self.draw_m(&mut stream);
            self.star(position_m, position_m, &mut stream)
        };
        (0..count).map(star).collect()
    }

    /// The brightest stars of one cube of a grid, from its lowest corner. Always the same ones.
    pub fn stars_of_cell(&self, index: [i128; 3], side_m: f64) -> Vec<FieldStar> {
        let mut stream = Stream::new(SEED, side_m.to_bits(), &format!("cell {index:?}"));
        let corner_m = Vec3::from(index.map(|cells| cells as f64 * side_m));
        let candidate = |_| {
            let position_m = Vec3::from([0; 3].map(|_| side_m * stream.uniform()));
            let point_m = corner_m + position_m;
            let luck = stream.uniform() * exp(point_m.z.abs() / (1.5 * SCALE_HEIGHT_M));
            let crowding = || {
                let Patch { stars, arm, .. } = self.patch(point_m);
                2.0 * stars.sqrt() * (0.75 + 0.5 * arm)
            };
            (luck < 1.0 && luck < crowding()).then(|| self.star(position_m, point_m, &mut stream))
        };
        (0..CANDIDATES).filter_map(candidate).collect()
    }

    fn star(&self, position_m: Vec3, in_galaxy_m: Vec3, stream: &mut Stream) -> FieldStar {
        let youth = rise(in_galaxy_m.length(), 0.5 * BAR_M, 2.5 * BAR_M);
        let heat = 0.35 + 0.25 * youth + 0.4 * cos(TAU * stream.uniform()) * stream.uniform();
        FieldStar { position_m, heat: heat.clamp(0.0, 1.0), rank: stream.uniform() }
    }
}

/// 0 up to `from` and 1 from `to` on, without corners.
fn rise(value: f64, from: f64, to: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
