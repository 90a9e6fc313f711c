//! A band of bodies, side by side in vector lanes, meets the bodies with mass one at a time.

use downrange_math::{Kernel, Real, Vec3, select};

use super::corrections::{Binary, Bulge};
use super::{Field, Pace, Source};
use crate::point::Point;

/// Small enough for the fastest cache.
pub const BAND: usize = 128;
/// A sum across a band is made of this many partial sums: the lanes of the widest vectors.
const STRANDS: usize = 16;
/// Up to this many bodies, it is quicker to work out each pair twice than to sum across lanes.
const MOST_WITHOUT_REACTIONS: usize = 32;
/// The places after the last body hold particles that are too far away to matter. Much further, and
/// a bulge's pull on them would be subnormal, which takes Intel's processors forty times as long.
const NOWHERE_M: f64 = 1e50;

type Column = [f64; BAND];

#[derive(Clone)]
pub struct Band {
    /// Each place's number in the whole system.
    number: Column,
    mu: Column,
    radius: Column,
    relativity_share: Column,
    base: [Column; 3],
    offset: [Column; 3],
    velocity: [Column; 3],
    acceleration: [Column; 3],
    pub first: usize,
    count: usize,
    /// What this band adds to the acceleration of each body with mass. Empty for particles.
    reactions: Vec<Vec3>,
    pub pace: Pace,
}

#[derive(Clone, Copy)]
pub enum Task {
    Accelerate,
    Pace,
}

pub struct Meeting<'a> {
    pub task: Task,
    pub band: &'a mut Band,
    /// The band's own, from its first.
    pub own: &'a [Point],
    /// The bodies with mass.
    pub masses: &'a [Point],
    pub(super) field: &'a Field,
}

impl Kernel for Meeting<'_> {
    type Output = ();

    fn run<R: Real>(self, like: R) {
        let Self { task, band, own, masses, field } = self;
        for (place, point) in (0..BAND).zip(own) {
            store(point.base, &mut band.base, place);
            store(point.offset, &mut band.offset, place);
            store(point.velocity, &mut band.velocity, place);
        }
        match task {
            Task::Accelerate => like.accelerated(
                #[inline(always)]
                || band.accelerate(like, masses, field),
            ),
            Task::Pace => like.accelerated(
                #[inline(always)]
                || band.find_pace(like, masses, field),
            ),
        }
    }
}

impl Band {
    pub(super) fn new(field: &Field, first: usize) -> Self {
        let sources = &field.sources[first..];
        let column = |value: fn(&Source) -> f64| {
            std::array::from_fn(|place| sources.get(place).map_or(0.0, value))
        };
        Self {
            number: std::array::from_fn(|place| (first + place) as f64),
            mu: column(|source| source.mu),
            radius: column(|source| source.radius),
            relativity_share: column(|source| source.relativity_share),
            base: [[NOWHERE_M; BAND]; 3],
            offset: [[0.0; BAND]; 3],
            velocity: [[0.0; BAND]; 3],
            acceleration: [[0.0; BAND]; 3],
            first,
            count: sources.len().min(BAND),
            reactions: vec![Vec3::ZERO; if first < field.with_mass { field.with_mass } else { 0 }],
            pace: Pace::default(),
        }
    }

    pub fn write_accelerations(&self, accelerations: &mut [Vec3]) {
        for (place, acceleration) in (0..BAND).zip(accelerations) {
            *acceleration = load(0.0, &self.acceleration, place);
        }
    }

    pub fn add_reactions(&self, accelerations: &mut [Vec3]) {
        for (acceleration, &reaction) in accelerations.iter_mut().zip(&self.reactions) {
            *acceleration = *acceleration + reaction;
        }
    }

    #[inline(always)]
    fn accelerate<R: Real>(&mut self, like: R, masses: &[Point], field: &Field) {
        self.reactions.fill(Vec3::ZERO);
        if self.reactions.is_empty() || field.sources.len() <= MOST_WITHOUT_REACTIONS {
            self.feel_all(like, masses, field);
        } else {
            self.meet_earlier(like, masses, field);
        }
        for &i in &field.relativistic {
            let (from, mu) = (&masses[i], field.sources[i].mu);
            self.exchange(
                (i, mu),
                (like, 0),
                #[inline(always)]
                |band, place| {
                    let binary = Binary::new(
                        band.apart(like, from, place),
                        band.velocity_from(like, from, place),
                        [like.lift(mu), like.load(&band.mu[place..])],
                    );
                    let share = like.load(&band.relativity_share[place..]);
                    band.without(i, place, binary.attraction() * share)
                },
            );
        }
        for &(i, shape) in &field.oblate {
            self.exchange(
                (i, field.sources[i].mu),
                (like, 0),
                #[inline(always)]
                |band, place| {
                    let bulge = Bulge::new(band.apart(like, &masses[i], place), &shape);
                    band.without(i, place, bulge.attraction())
                },
            );
        }
    }

    /// Newton's law, on this band alone.
    #[inline(always)]
    fn feel_all<R: Real>(&mut self, like: R, masses: &[Point], field: &Field) {
        let mut place = 0;
        while place < self.count && place <= BAND - R::LANES {
            let mut sum = spread(like, Vec3::ZERO);
            for (from, source) in masses.iter().zip(&field.sources) {
                let apart = self.apart(like, from, place);
                let squared = apart.length_squared();
                // A body's distance from itself is exactly 0, and so is its pull.
                sum = sum
                    - apart * (like.lift(source.mu) / (squared * squared.sqrt()).at_least(1e-250));
            }
            store(sum, &mut self.acceleration, place);
            place += R::LANES;
        }
    }

    /// Newton's law, on both bodies of each pair.
    #[inline(always)]
    fn meet_earlier<R: Real>(&mut self, like: R, masses: &[Point], field: &Field) {
        self.acceleration = [[0.0; BAND]; 3];
        for (i, from) in self.earlier(masses) {
            self.exchange(
                (i, field.sources[i].mu),
                (like, self.start_after::<R>(i)),
                #[inline(always)]
                |band, place| {
                    let apart = band.apart(like, from, place);
                    let squared = apart.length_squared();
                    let is_later = like.load(&band.number[place..]).above(i as f64);
                    apart * select(is_later, (squared * squared.sqrt()).inverse(), 0.0)
                },
            );
        }
    }

    /// Lets body `i` and the places from `start` on pull on each other. `attraction` gives body
    /// `i`'s acceleration, for each unit of the other's GM.
    #[inline(always)]
    fn exchange<R: Real>(
        &mut self,
        (i, mu): (usize, f64),
        (like, start): (R, usize),
        attraction: impl Fn(&Self, usize) -> Vec3<R>,
    ) {
        let mut strands = [[0.0; STRANDS]; 3];
        for part in 0..STRANDS / R::LANES {
            let (mut place, mut reaction) = (start + part * R::LANES, spread(like, Vec3::ZERO));
            // The second test lets the compiler drop the bounds checks.
            while place < self.count && place <= BAND - R::LANES {
                let pull = attraction(self, place);
                reaction = reaction + pull * like.load(&self.mu[place..]);
                let sum = load(like, &self.acceleration, place) - pull * mu;
                store(sum, &mut self.acceleration, place);
                place += STRANDS;
            }
            store(reaction, &mut strands, place % STRANDS / R::LANES * R::LANES);
        }
        if let Some(reaction) = self.reactions.get_mut(i) {
            let [x, y, z] = strands;
            *reaction = *reaction + Vec3::new(total(x), total(y), total(z));
        }
    }

    #[inline(always)]
    fn find_pace<R: Real>(&mut self, like: R, masses: &[Point], field: &Field) {
        let mut fastest = Pace { change: like.lift(0.0), touch: like.lift(0.0) };
        for (i, from) in self.earlier(masses) {
            let (mut place, source) = (self.start_after::<R>(i), field.sources[i]);
            while place < self.count && place <= BAND - R::LANES {
                let pace = Pace::of_pair(
                    self.apart(like, from, place),
                    self.velocity_from(like, from, place),
                    like.load(&self.mu[place..]) + source.mu,
                    like.load(&self.radius[place..]) + source.radius,
                );
                let number = like.load(&self.number[place..]);
                let counts = number.above(i as f64) & number.below(field.sources.len() as f64);
                fastest = fastest.faster(Pace {
                    change: select(counts, pace.change, 0.0),
                    touch: select(counts, pace.touch, 0.0),
                });
                place += R::LANES;
            }
        }
        let (mut change, mut touch) = ([0.0; STRANDS], [0.0; STRANDS]);
        fastest.change.store(&mut change);
        fastest.touch.store(&mut touch);
        let lanes = (0..R::LANES).map(|lane| Pace { change: change[lane], touch: touch[lane] });
        self.pace = lanes.fold(Pace::default(), Pace::faster);
    }

    /// The bodies with mass that come before at least one of this band.
    #[inline(always)]
    fn earlier<'a>(
        &self,
        masses: &'a [Point],
    ) -> impl Iterator<Item = (usize, &'a Point)> + use<'a> {
        masses.iter().take(self.first + self.count - 1).enumerate()
    }

    /// The first place of the first set of lanes that holds a body after body `i`.
    #[inline(always)]
    fn start_after<R: Real>(&self, i: usize) -> usize {
        (i + 1).saturating_sub(self.first).min(BAND) / R::LANES * R::LANES
    }

    #[inline(always)]
    fn apart<R: Real>(&self, like: R, from: &Point, place: usize) -> Vec3<R> {
        (load(like, &self.base, place) - spread(like, from.base))
            + (load(like, &self.offset, place) - spread(like, from.offset))
    }

    #[inline(always)]
    fn velocity_from<R: Real>(&self, like: R, from: &Point, place: usize) -> Vec3<R> {
        load(like, &self.velocity, place) - spread(like, from.velocity)
    }

    /// Zero in the lane of body `i` itself.
    #[inline(always)]
    fn without<R: Real>(&self, i: usize, place: usize, vector: Vec3<R>) -> Vec3<R> {
        let is_other = (vector.x.load(&self.number[place..]) - i as f64).abs().above(0.5);
        Vec3::select(is_other, vector, spread(vector.x, Vec3::ZERO))
    }
}

#[inline(always)]
pub fn spread<R: Real>(like: R, vector: Vec3) -> Vec3<R> {
    Vec3::new(like.lift(vector.x), like.lift(vector.y), like.lift(vector.z))
}

#[inline(always)]
fn load<R: Real>(like: R, [x, y, z]: &[Column; 3], place: usize) -> Vec3<R> {
    Vec3::new(like.load(&x[place..]), like.load(&y[place..]), like.load(&z[place..]))
}

#[inline(always)]
fn store<R: Real, const N: usize>(vector: Vec3<R>, [x, y, z]: &mut [[f64; N]; 3], place: usize) {
    vector.x.store(&mut x[place..]);
    vector.y.store(&mut y[place..]);
    vector.z.store(&mut z[place..]);
}

/// By halves, which the compiler can do in vectors too.
#[inline(always)]
fn total(mut strands: [f64; STRANDS]) -> f64 {
    for half in [8, 4, 2, 1] {
        for i in 0..half {
            strands[i] += strands[i + half];
        }
    }
    strands[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Oblateness};

    #[test]
    fn an_empty_place_is_beyond_every_body_and_meets_no_subnormal_number() {
        const { assert!(NOWHERE_M > 1e20 * Body::POSITION_M.1) };
        let apart = Vec3::new(NOWHERE_M, NOWHERE_M, NOWHERE_M);
        let pebble = Oblateness { j2: 1e-12, radius_m: 1e-3, pole: Vec3::new(0.0, 0.0, 1.0) };
        let binary = Binary::new(apart, Vec3::new(1e-6, 0.0, 0.0), [1e-12, 0.0]);
        for pull in [Bulge::new(apart, &pebble).attraction(), binary.attraction()] {
            assert!(<[f64; 3]>::from(pull).iter().all(|part| part.is_normal()), "{pull:?}");
        }
    }
}
