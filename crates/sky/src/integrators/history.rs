//! A vector for each body at each of the last few steps, laid out for vector instructions.

use downrange_math::{InstructionSet, Kernel, Real, Vec3};

use super::formulas::{ECHOES, FORESIGHT, Formula, KNOWN, TWELFTH_DIFFERENCE};

/// The lanes of the widest vectors.
const CHUNK: usize = 16;

/// A ring of rows, one for each step.
#[derive(Clone)]
pub struct History<const KEPT: usize> {
    numbers: Vec<f64>,
    /// Of a row.
    length: usize,
    coordinates: usize,
    newest: usize,
    instructions: InstructionSet,
}

/// One vector for each body.
#[derive(Clone)]
pub struct Row(Vec<f64>);

impl Row {
    pub fn new(bodies: usize) -> Self {
        Self(vec![0.0; row_length(bodies)])
    }

    pub fn vectors(&self) -> impl Iterator<Item = Vec3> {
        vectors(&self.0)
    }
}

/// An odd number of chunks, or the rows would all compete for the same few places in the cache.
fn row_length(bodies: usize) -> usize {
    ((3 * bodies).div_ceil(CHUNK) | 1) * CHUNK
}

fn vectors(row: &[f64]) -> impl Iterator<Item = Vec3> {
    row.as_chunks().0.iter().map(|&vector| Vec3::from(vector))
}

impl<const KEPT: usize> History<KEPT> {
    pub fn new(bodies: usize, instructions: InstructionSet) -> Self {
        let length = row_length(bodies);
        let numbers = vec![0.0; KEPT * length];
        Self { numbers, length, coordinates: 3 * bodies, newest: 0, instructions }
    }

    pub fn push(&mut self, vectors: impl Iterator<Item = Vec3>) {
        self.turn();
        let row = &mut self.numbers[self.newest * self.length..][..self.length];
        for (slot, vector) in row.as_chunks_mut::<3>().0.iter_mut().zip(vectors) {
            *slot = vector.into();
        }
    }

    pub fn newest(&self) -> impl Iterator<Item = Vec3> {
        vectors(&self.numbers[self.start(0)..][..self.length])
    }

    /// A body's vector, this many steps before the newest.
    pub fn get(&self, body: usize, back: usize) -> Vec3 {
        let at = self.start(back) + 3 * body;
        Vec3::new(self.numbers[at], self.numbers[at + 1], self.numbers[at + 2])
    }

    /// Writes the sum of `weights[back]` times the vectors of that many steps ago.
    pub fn sum<const N: usize>(&self, weights: &[f64; N], sums: &mut Row) {
        self.instructions.run(Sum { history: self, weights, sums });
    }

    /// Makes the oldest row the newest.
    fn turn(&mut self) {
        self.newest = (self.newest + 1) % KEPT;
    }

    #[inline(always)]
    fn start(&self, back: usize) -> usize {
        (if back > self.newest { self.newest + KEPT } else { self.newest } - back) * self.length
    }

    #[inline(always)]
    fn starts(&self) -> [usize; KEPT] {
        std::array::from_fn(|back| self.start(back))
    }

    /// That sum, for the coordinates in one vector register.
    #[inline(always)]
    fn sum_at<R: Real, const N: usize>(
        &self,
        weights: &[f64; N],
        starts: &[usize; KEPT],
        first: usize,
        like: R,
    ) -> R {
        let mut sum = like.lift(0.0);
        for back in (0..N).rev() {
            sum = sum + like.load(&self.numbers[starts[back] + first..]) * weights[back];
        }
        sum
    }
}

struct Sum<'a, const KEPT: usize, const N: usize> {
    history: &'a History<KEPT>,
    weights: &'a [f64; N],
    sums: &'a mut Row,
}

impl<const KEPT: usize, const N: usize> Kernel for Sum<'_, KEPT, N> {
    type Output = ();

    fn run<R: Real>(self, like: R) {
        let Self { history, weights, sums } = self;
        let starts = history.starts();
        like.accelerated(
            #[inline(always)]
            || {
                for first in (0..history.coordinates).step_by(R::LANES) {
                    history.sum_at(weights, &starts, first, like).store(&mut sums.0[first..]);
                }
            },
        );
    }
}

/// All the sums of a multistep step, in one pass.
pub struct Extrapolation<'a> {
    pub formula: &'a Formula,
    /// The square of the step, over the formula's divisor.
    pub scale: f64,
    pub accelerations: &'a History<KNOWN>,
    /// It gains the next one.
    pub bends: &'a mut History<ECHOES>,
    /// For the sums of `FORESIGHT` and `TWELFTH_DIFFERENCE`.
    pub gains: &'a mut Row,
    pub differences: &'a mut Row,
}

impl Extrapolation<'_> {
    pub fn work_out(self) {
        self.bends.instructions.run(self);
    }
}

impl Kernel for Extrapolation<'_> {
    type Output = ();

    fn run<R: Real>(self, like: R) {
        let Self { formula, scale, accelerations, bends, gains, differences } = self;
        let Formula { kicks, echoes, .. } = formula;
        let (bent, felt) = (bends.starts(), accelerations.starts());
        let [.., oldest] = bent;
        like.accelerated(
            #[inline(always)]
            || {
                for first in (0..bends.coordinates).step_by(R::LANES) {
                    let bend = accelerations.sum_at(kicks, &felt, first, like) * scale
                        - bends.sum_at(echoes, &bent, first, like);
                    let foreseen = accelerations.sum_at(&FORESIGHT, &felt, first, like);
                    let differing = accelerations.sum_at(&TWELFTH_DIFFERENCE, &felt, first, like);
                    bend.store(&mut bends.numbers[oldest + first..]);
                    foreseen.store(&mut gains.0[first..]);
                    differing.store(&mut differences.0[first..]);
                }
            },
        );
        bends.turn();
    }
}
