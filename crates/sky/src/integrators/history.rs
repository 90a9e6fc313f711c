//! A vector for each body at each of the last few steps, laid out for vector instructions.

use downrange_math::{InstructionSet, Kernel, Real, Vec3};

/// The steps that are kept.
const KEPT: usize = 16;
/// The lanes of the widest vectors.
const CHUNK: usize = 16;

#[derive(Clone)]
pub struct History {
    /// For each chunk of coordinates, a ring of steps.
    rings: Vec<[[f64; CHUNK]; KEPT]>,
    coordinates: usize,
    newest: usize,
    instructions: InstructionSet,
}

/// One vector for each body.
#[derive(Clone)]
pub struct Row(Vec<[f64; CHUNK]>);

impl Row {
    pub fn new(bodies: usize) -> Self {
        Self(vec![[0.0; CHUNK]; (3 * bodies).div_ceil(CHUNK)])
    }

    pub fn vectors(&self) -> impl Iterator<Item = Vec3> {
        self.0.as_flattened().as_chunks().0.iter().map(|&vector| Vec3::from(vector))
    }

    pub fn slots(&mut self) -> impl Iterator<Item = &mut [f64; 3]> {
        self.0.as_flattened_mut().as_chunks_mut().0.iter_mut()
    }
}

impl History {
    pub fn new(bodies: usize, instructions: InstructionSet) -> Self {
        let rings = vec![[[0.0; CHUNK]; KEPT]; (3 * bodies).div_ceil(CHUNK)];
        Self { rings, coordinates: 3 * bodies, newest: 0, instructions }
    }

    pub fn push(&mut self, row: &Row) {
        self.newest = (self.newest + 1) % KEPT;
        for (ring, &chunk) in self.rings.iter_mut().zip(&row.0) {
            ring[self.newest] = chunk;
        }
    }

    /// A body's vector, this many steps before the newest.
    pub fn get(&self, body: usize, back: usize) -> Vec3 {
        let slot = slot(self.newest, back);
        let coordinate =
            |axis: usize| self.rings[(3 * body + axis) / CHUNK][slot][(3 * body + axis) % CHUNK];
        Vec3::new(coordinate(0), coordinate(1), coordinate(2))
    }

    /// Writes the sum of `weights[back]` times the vectors of that many steps ago.
    pub fn sum<const N: usize>(&self, weights: &[f64; N], sums: &mut Row) {
        self.instructions.run(Sum { history: self, weights, sums });
    }

    /// That sum, for the coordinates in one vector register.
    #[inline(always)]
    fn sum_at<R: Real, const N: usize>(
        &self,
        weights: &[f64; N],
        chunk: usize,
        lane: usize,
        like: R,
    ) -> R {
        let (ring, mut sum) = (&self.rings[chunk], like.lift(0.0));
        for back in (0..N).rev() {
            sum = sum + like.load(&ring[slot(self.newest, back)][lane..]) * weights[back];
        }
        sum
    }
}

#[inline(always)]
fn slot(newest: usize, back: usize) -> usize {
    newest.wrapping_sub(back) % KEPT
}

struct Sum<'a, const N: usize> {
    history: &'a History,
    weights: &'a [f64; N],
    sums: &'a mut Row,
}

impl<const N: usize> Kernel for Sum<'_, N> {
    type Output = ();

    fn run<R: Real>(self, like: R) {
        let Self { history, weights, sums } = self;
        like.accelerated(
            #[inline(always)]
            || {
                for first in (0..history.coordinates).step_by(R::LANES) {
                    let (chunk, lane) = (first / CHUNK, first % CHUNK / R::LANES * R::LANES);
                    history.sum_at(weights, chunk, lane, like).store(&mut sums.0[chunk][lane..]);
                }
            },
        );
    }
}

/// All the sums of a multistep step in one pass, since many bodies do not fit in the cache.
pub struct Extrapolation<'a> {
    /// It gains `scale` times the `kicks` of the accelerations, less its own `echoes`.
    pub bends: &'a mut History,
    pub accelerations: &'a History,
    pub echoes: &'a [f64; 10],
    pub kicks: &'a [f64; 11],
    pub scale: f64,
    pub foresight: &'a [f64; 8],
    /// Get the new bends, and the `foresight` of the accelerations.
    pub rows: &'a mut [Row; 2],
}

impl Extrapolation<'_> {
    pub fn work_out(self) {
        self.bends.instructions.run(self);
    }
}

impl Kernel for Extrapolation<'_> {
    type Output = ();

    fn run<R: Real>(self, like: R) {
        let Self { bends, accelerations, echoes, kicks, scale, foresight, rows: [new, gains] } =
            self;
        let next = (bends.newest + 1) % KEPT;
        like.accelerated(
            #[inline(always)]
            || {
                for first in (0..bends.coordinates).step_by(R::LANES) {
                    let (chunk, lane) = (first / CHUNK, first % CHUNK / R::LANES * R::LANES);
                    let bend = accelerations.sum_at(kicks, chunk, lane, like) * scale
                        - bends.sum_at(echoes, chunk, lane, like);
                    bend.store(&mut bends.rings[chunk][next][lane..]);
                    bend.store(&mut new.0[chunk][lane..]);
                    let gain = accelerations.sum_at(foresight, chunk, lane, like);
                    gain.store(&mut gains.0[chunk][lane..]);
                }
            },
        );
        bends.newest = next;
    }
}
