//! The forces: every body with mass pulls on every other body.
//!
//! The bodies are cut into bands, and a thread takes a band. Every sum has a fixed order, so neither
//! the vector width nor the threads change a bit.

mod band;
mod corrections;
mod energy;
mod pace;

use std::sync::{Arc, Mutex};

use downrange_math::{Host, InstructionSet, Real, Vec3};

pub use self::band::BAND;
use self::band::{Band, Meeting, Task};
pub(crate) use self::corrections::Bulge;
pub use self::pace::Pace;
use crate::point::Point;
use crate::{Body, Oblateness};

/// With fewer pairs, waking the threads takes longer than the work.
const FEWEST_PAIRS_FOR_THREADS: usize = 100_000;

/// Bodies with mass come first, then particles.
#[derive(Clone)]
pub struct Gravity {
    field: Arc<Field>,
    bands: Vec<Band>,
    instructions: InstructionSet,
}

/// What gravity needs to know of the bodies, besides their states.
struct Field {
    sources: Vec<Source>,
    with_mass: usize,
    relativistic: Vec<usize>,
    oblate: Vec<(usize, Oblateness)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub mu: f64,
    pub radius: f64,
    /// Its mass over the heaviest body's.
    pub heaviness: f64,
    /// Two relativistic bodies have one term between them, so each takes half of the other's.
    relativity_share: f64,
}

impl Gravity {
    pub fn new(bodies: &[&Body], instructions: InstructionSet) -> Self {
        let with_mass = bodies.partition_point(|body| body.has_mass());
        let heaviest =
            bodies.iter().map(|body| body.mu_m3_s2).fold(f64::MIN_POSITIVE, Real::larger);
        let source = |body: &&Body| Source {
            mu: body.mu_m3_s2,
            radius: body.radius_m,
            heaviness: body.mu_m3_s2 / heaviest,
            relativity_share: if body.relativistic && body.has_mass() { 0.5 } else { 1.0 },
        };
        let field = Field {
            sources: bodies.iter().map(source).collect(),
            with_mass,
            relativistic: (0..with_mass).filter(|&i| bodies[i].relativistic).collect(),
            oblate: (0..with_mass).filter_map(|i| Some((i, bodies[i].oblateness?))).collect(),
        };
        let bands = (0..bodies.len()).step_by(BAND).map(|first| Band::new(&field, first)).collect();
        Self { field: Arc::new(field), bands, instructions }
    }

    pub fn sources(&self) -> &[Source] {
        &self.field.sources
    }

    /// Each pair in which at least the first has mass.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let bodies = self.sources().len();
        (0..self.field.with_mass).flat_map(move |i| (i + 1..bodies).map(move |j| (i, j)))
    }

    pub fn pair_count(&self) -> usize {
        let with_mass = self.field.with_mass;
        with_mass.saturating_mul(2 * self.sources().len() - with_mass - 1) / 2
    }

    pub fn accelerate(&mut self, points: &[Point], accelerations: &mut [Vec3], host: &dyn Host) {
        self.run(Task::Accelerate, points, host);
        for (band, own) in self.bands.iter().zip(accelerations.chunks_mut(BAND)) {
            band.write_accelerations(own);
        }
        self.bands.iter().for_each(|band| band.add_reactions(accelerations));
    }

    pub fn pace(&mut self, points: &[Point], host: &dyn Host) -> Pace {
        self.run(Task::Pace, points, host);
        self.bands.iter().map(|band| band.pace).fold(Pace::default(), Pace::faster)
    }

    pub fn with_mass(&self) -> usize {
        self.field.with_mass
    }

    /// One for each `BAND` bodies.
    pub fn parts(&mut self) -> impl DoubleEndedIterator<Item = Part<'_>> {
        let (field, instructions) = (&*self.field, self.instructions);
        self.bands.iter_mut().map(move |band| Part { band, field, instructions })
    }

    fn run(&mut self, task: Task, points: &[Point], host: &dyn Host) {
        let masses = &points[..self.with_mass()];
        let meet = |mut part: Part| part.meet(task, &points[part.band.first..], masses);
        if self.pair_count() < FEWEST_PAIRS_FOR_THREADS {
            return self.parts().for_each(meet);
        }
        // The last bands have the most to do, so they go first.
        share_out(self.parts().rev(), host, meet);
    }
}

/// One band, which can work by itself if no later band has mass.
pub struct Part<'a> {
    band: &'a mut Band,
    field: &'a Field,
    instructions: InstructionSet,
}

impl Part<'_> {
    pub fn sources(&self) -> &[Source] {
        &self.field.sources[self.band.first..]
    }

    pub fn accelerate(&mut self, own: &[Point], masses: &[Point], accelerations: &mut [Vec3]) {
        self.meet(Task::Accelerate, own, masses);
        self.band.write_accelerations(accelerations);
        self.band.add_reactions(accelerations);
    }

    pub fn pace(&mut self, own: &[Point], masses: &[Point]) -> Pace {
        self.meet(Task::Pace, own, masses);
        self.band.pace
    }

    fn meet(&mut self, task: Task, own: &[Point], masses: &[Point]) {
        self.instructions.run(Meeting { task, band: self.band, own, masses, field: self.field });
    }
}

/// Each thread takes the next job, until none is left.
pub fn share_out<T>(
    jobs: impl Iterator<Item = T> + Send,
    host: &dyn Host,
    work: impl Fn(T) + Sync,
) {
    let jobs = Mutex::new(jobs);
    host.on_every_thread(&|| {
        while let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) {
            work(job);
        }
    });
}
