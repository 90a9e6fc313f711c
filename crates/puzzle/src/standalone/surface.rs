//! The ground: a line from the left edge to the right, which may fold back into caves.

use super::lanes::Lanes;

pub const WIDTH: f64 = 7000.0;
pub const HEIGHT: f64 = 3000.0;

pub type Point = [f64; 2];

/// Where a move first touches the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub segment: usize,
    /// From 0 at the segment's first point to 1 at its second.
    pub along: f64,
    pub point: Point,
}

/// The air is on the left of someone who walks along it.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    points: Vec<Point>,
}

#[inline(always)]
pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline(always)]
pub fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

pub fn distance(a: Point, b: Point) -> f64 {
    let [dx, dy] = minus(a, b);
    (dx * dx + dy * dy).sqrt()
}

/// The unit vector from a segment into the air.
pub fn airwards([from, to]: [Point; 2]) -> Point {
    let ([dx, dy], length) = (minus(to, from), distance(from, to));
    [-dy / length, dx / length]
}

/// The point of a segment that is nearest to `point`.
pub fn nearest_on([from, to]: [Point; 2], point: Point) -> Point {
    let (way, offset) = (minus(to, from), minus(point, from));
    let share = (way[0] * offset[0] + way[1] * offset[1]) / (way[0] * way[0] + way[1] * way[1]);
    let share = if share > 0.0 { share.clamp(0.0, 1.0) } else { 0.0 };
    [from[0] + share * way[0], from[1] + share * way[1]]
}

impl Surface {
    /// Repeated points are dropped, and a line that runs from right to left is turned round.
    pub fn new(points: &[[i32; 2]]) -> Self {
        let mut points: Vec<Point> = points.iter().map(|point| point.map(f64::from)).collect();
        points.dedup();
        if points.first().map(|first| first[0]) > points.last().map(|last| last[0]) {
            points.reverse();
        }
        Self { points }
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn segment_count(&self) -> usize {
        self.points.len().saturating_sub(1)
    }

    #[inline(always)]
    pub fn segment(&self, segment: usize) -> [Point; 2] {
        [self.points[segment], self.points[segment + 1]]
    }

    /// Whether a segment is level, with the air above it.
    #[inline(always)]
    pub fn is_flat(&self, segment: usize) -> bool {
        let [from, to] = self.segment(segment);
        from[1] == to[1] && from[0] < to[0]
    }

    /// The ends of each stretch of flat ground.
    pub fn flats(&self) -> Vec<[Point; 2]> {
        let mut flats: Vec<[Point; 2]> = Vec::new();
        for segment in (0..self.segment_count()).filter(|&segment| self.is_flat(segment)) {
            let ends = self.segment(segment);
            match flats.last_mut() {
                Some(last) if last[1] == ends[0] => last[1] = ends[1],
                _ => flats.push(ends),
            }
        }
        flats
    }

    /// With the ground this much thicker. Flat ground stays at its height, and gets narrower.
    #[must_use]
    pub fn thickened(&self, by: f64) -> Self {
        let last = self.segment_count();
        let moved = |(place, point): (usize, &Point)| {
            let (before, after) = (place.saturating_sub(1), place.min(last - 1));
            let out = match (self.is_flat(before), self.is_flat(after)) {
                (true, true) => [0.0; 2],
                (true, false) => [-1.0, 0.0],
                (false, true) => [1.0, 0.0],
                (false, false) => self.airwards_between(before, after),
            };
            [point[0] + by * out[0], point[1] + by * out[1]]
        };
        Self { points: self.points.iter().enumerate().map(moved).collect() }
    }

    /// The unit vector into the air from where two segments meet.
    pub fn airwards_between(&self, before: usize, after: usize) -> Point {
        let [a, b] = [before, after].map(|segment| airwards(self.segment(segment)));
        [a[0] + b[0], a[1] + b[1]].map(|part| part / distance(a, [-b[0], -b[1]]).at_least(1e-9))
    }

    /// The first ground on a straight move, among the segments whose number, modulo 64, is in the
    /// mask `near`. It is exact for whole numbers. A corner of flat ground counts as flat.
    #[inline(always)]
    pub fn first_contact(&self, near: u64, from: Point, to: Point) -> Option<Contact> {
        let count = self.segment_count();
        let mut first: Option<(f64, Contact)> = None;
        let mut near = if count < 64 { near & ((1 << count) - 1) } else { near };
        while near != 0 {
            let mut segment = near.trailing_zeros() as usize;
            near &= near - 1;
            while segment < count {
                if let Some((when, contact)) = self.crossing(segment, from, to) {
                    let is_first = first.map_or(true, |(earliest, _)| {
                        when < earliest || (when == earliest && self.is_flat(segment))
                    });
                    if is_first {
                        first = Some((when, contact));
                    }
                }
                segment += 64;
            }
        }
        first.map(|(_, contact)| contact)
    }

    #[inline(always)]
    fn crossing(&self, segment: usize, from: Point, to: Point) -> Option<(f64, Contact)> {
        let [start, end] = self.segment(segment);
        let is_beside = |axis: usize| {
            let [a, b, c, d] = [from[axis], to[axis], start[axis], end[axis]];
            (a.at_least(b) < c.at_most(d)) | (a.at_most(b) > c.at_least(d))
        };
        if is_beside(0) | is_beside(1) {
            return None;
        }
        let (way, ground, offset) = (minus(to, from), minus(end, start), minus(start, from));
        // A move that comes out of the ground has a negative whole, and meets nothing.
        let (whole, when, along) = (cross(way, ground), cross(offset, ground), cross(offset, way));
        if (when < 0.0) | (when > whole) | (along < 0.0) | (along > whole) | (whole <= 0.0) {
            return None;
        }
        // One division, so that a point with whole coordinates comes out whole.
        let point = [0, 1].map(|axis| (start[axis] * whole + ground[axis] * along) / whole);
        Some((when / whole, Contact { segment, along: along / whole, point }))
    }
}
