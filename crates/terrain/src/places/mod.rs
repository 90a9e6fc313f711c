//! Real places, as rough outlines, and an index that finds those near a point.

pub(crate) mod mars;
pub(crate) mod moon;

use downrange_math::{Real, Vec3};

use crate::curves::{lerp, saturate};
use crate::relief::{Fields, Octaves};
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
    /// How far a chain wanders from its straight course.
    meander_rad: f64,
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    entry: usize,
    start: Vec3,
    span: Vec3,
    per_span_squared: f64,
    radii: [f64; 2],
    /// The chord from the middle beyond which nothing of it is felt.
    bound: f64,
}

impl Segment {
    /// A quick test that is false only when `up` is out of reach by more than `margin`.
    #[inline(always)]
    fn may_reach(&self, up: Vec3, margin: f64) -> bool {
        (up - self.start - self.span * 0.5).length_squared() < (self.bound + margin).squared()
    }

    /// The squared chord from `up` to the segment's axis, and the radius there.
    #[inline(always)]
    fn chord_and_radius(&self, up: Vec3) -> (f64, f64) {
        if self.per_span_squared == 0.0 {
            return ((up - self.start).length_squared(), self.radii[0]);
        }
        let along = saturate((up - self.start).dot(self.span) * self.per_span_squared);
        // Two Newton steps lift the point onto the sphere, with no root or division.
        let lift = |point: Vec3| point * (1.5 - 0.5 * point.length_squared());
        let nearest = lift(lift(self.start + self.span * along));
        ((up - nearest).length_squared(), lerp(self.radii[0], self.radii[1], along))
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
            let radii = outline.iter().map(|disc| f64::from(disc[2]).to_radians());
            let radius_rad = radii.sum::<f64>() / outline.len() as f64;
            let octave = octaves.nearest(radius_rad * radius_m);
            let meander_rad =
                if outline.len() > 1 { (0.42 * radius_rad).at_most(0.03) } else { 0.0 };
            entries.push(Entry {
                what,
                centre: disc(0).0,
                radius_rad,
                octave,
                reach: reach(what),
                meander_rad,
            });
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
                    bound: 0.5 * span.length()
                        + 0.14 * span.length_squared()
                        + first.at_least(second) * reach(what)
                        + 1.75 * meander_rad,
                });
            }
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
                    let entry = &entries[segment.entry];
                    let reach =
                        widest * entry.reach + 1.75 * entry.meander_rad + 1.15 * half_diagonal;
                    (segment.may_reach(up, 1.15 * half_diagonal)
                        && segment.chord_and_radius(up).0 < reach * reach)
                        .then_some(number)
                }));
            }
            starts.push(near.len() as u32);
        }
        Self { entries, segments, starts, near }
    }

    /// Calls `visit`, in the table's order, with each thing in reach and its distance in radii.
    #[inline(always)]
    pub fn visit(&self, up: Vec3, fields: &Fields, mut visit: impl FnMut(&Entry<T>, f64)) {
        let [i, j, k] = [up.x, up.y, up.z]
            .map(|p| (((p + 1.0) * (BINS / 2) as f64) as u32 as usize).min(BINS - 1));
        let bin = i + BINS * (j + BINS * k);
        let near = &self.near[self.starts[bin] as usize..self.starts[bin + 1] as usize];
        let segment = |number: &u16| &self.segments[usize::from(*number)];
        for chain in near.chunk_by(|a, b| segment(a).entry == segment(b).entry) {
            if !chain.iter().any(|number| segment(number).may_reach(up, 0.0)) {
                continue;
            }
            let entry = &self.entries[segment(&chain[0]).entry];
            let bends = &fields.at[entry.octave.saturating_sub(2).max(1)];
            let up = up
                + Vec3::new(bends.rolling, bends.tint, bends.patch).across(up) * entry.meander_rad;
            let distance_squared = chain.iter().fold(f64::INFINITY, |least, number| {
                let (chord_squared, radius) = segment(number).chord_and_radius(up);
                least.at_most(chord_squared / (radius * radius))
            });
            if distance_squared < entry.reach.squared() {
                visit(entry, distance_squared.sqrt());
            }
        }
    }
}
