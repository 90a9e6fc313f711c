//! Real places, as rough outlines, and an index that finds those near a point.

pub(crate) mod mars;
pub(crate) mod moon;

use downrange_math::{Real, Vec3};

use crate::curves::{lerp, saturate};
use crate::relief::Octaves;
use crate::sphere::direction;

/// Something, and its outline: a chain of discs of latitude, east longitude and radius in degrees.
pub(crate) type Place<T> = (T, &'static [[f32; 3]]);

/// Bins along each axis of the cube around the unit sphere.
const BINS: usize = 14;

#[derive(Clone, Debug)]
pub(crate) struct Atlas<T> {
    entries: Vec<Entry<T>>,
    segments: Vec<Segment>,
    /// For each bin, where its run of `near` starts.
    starts: Vec<u32>,
    /// Numbers of segments, in the table's order.
    near: Vec<u16>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<T> {
    pub what: T,
    /// The first disc.
    pub centre: Vec3,
    pub radius_rad: f64,
    /// The octave about as long as the mean radius.
    pub octave: usize,
    reach: f64,
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    entry: usize,
    start: Vec3,
    span: Vec3,
    per_span_squared: f64,
    radii: [f64; 2],
}

impl Segment {
    /// The chord from `up` to the segment's axis, and the radius there.
    #[inline(always)]
    fn chord_and_radius(&self, up: Vec3) -> (f64, f64) {
        if self.per_span_squared == 0.0 {
            return ((up - self.start).length(), self.radii[0]);
        }
        let along = saturate((up - self.start).dot(self.span) * self.per_span_squared);
        let nearest = (self.start + self.span * along).unit();
        ((up - nearest).length(), lerp(self.radii[0], self.radii[1], along))
    }
}

impl<T: Copy> Atlas<T> {
    /// `reach` says how many radii from its axis a thing can be felt.
    pub fn new(places: &[Place<T>], reach: fn(T) -> f64, octaves: &Octaves, radius_m: f64) -> Self {
        let (mut entries, mut segments) = (Vec::new(), Vec::new());
        for (entry, &(what, outline)) in places.iter().enumerate() {
            let disc = |index: usize| {
                let [latitude, longitude, radius] = outline[index.min(outline.len() - 1)];
                (direction(latitude.into(), longitude.into()), f64::from(radius).to_radians())
            };
            for index in 0..(outline.len() - 1).max(1) {
                let ((start, first), (end, second)) = (disc(index), disc(index + 1));
                let span = end - start;
                let per_span_squared = if end == start { 0.0 } else { 1.0 / span.length_squared() };
                segments.push(Segment {
                    entry,
                    start,
                    span,
                    per_span_squared,
                    radii: [first, second],
                });
            }
            let radii = outline.iter().map(|disc| f64::from(disc[2]).to_radians());
            let radius_rad = radii.sum::<f64>() / outline.len() as f64;
            let octave = octaves.nearest(radius_rad * radius_m);
            entries.push(Entry { what, centre: disc(0).0, radius_rad, octave, reach: reach(what) });
        }

        let (mut starts, mut near) = (vec![0], Vec::new());
        let half_diagonal = 1.75 / BINS as f64;
        for bin in 0..BINS * BINS * BINS {
            let cell = [bin % BINS, bin / BINS % BINS, bin / (BINS * BINS)];
            let middle = Vec3::from(cell.map(|i| (2 * i + 1) as f64 / BINS as f64 - 1.0));
            if (middle.length() - 1.0).abs() < half_diagonal {
                let up = middle.unit();
                near.extend((0..).zip(&segments).filter_map(|(number, segment): (u16, _)| {
                    let widest = segment.radii[0].at_least(segment.radii[1]);
                    let reach = widest * entries[segment.entry].reach + 1.15 * half_diagonal;
                    (segment.chord_and_radius(up).0 < reach).then_some(number)
                }));
            }
            starts.push(near.len() as u32);
        }
        Self { entries, segments, starts, near }
    }

    /// Calls `visit`, in the table's order, with each thing in reach and its distance in radii.
    #[inline(always)]
    pub fn visit(&self, up: Vec3, mut visit: impl FnMut(&Entry<T>, f64)) {
        let [i, j, k] = [up.x, up.y, up.z]
            .map(|p| (((p + 1.0) * (BINS / 2) as f64) as u32 as usize).min(BINS - 1));
        let bin = i + BINS * (j + BINS * k);
        let near = &self.near[self.starts[bin] as usize..self.starts[bin + 1] as usize];
        let segment = |number: &u16| &self.segments[usize::from(*number)];
        for chain in near.chunk_by(|a, b| segment(a).entry == segment(b).entry) {
            let distance = chain.iter().fold(f64::INFINITY, |least, number| {
                let (chord, radius) = segment(number).chord_and_radius(up);
                least.at_most(chord / radius)
            });
            let entry = &self.entries[segment(&chain[0]).entry];
            if distance < entry.reach {
                visit(entry, distance);
            }
        }
    }
}
