//! A closed, anticlockwise polygon with a tree of boxes over its sides, for quick searches.

use std::ops::Range;

use downrange_math::{Real, Vec3};

/// The sides in a leaf of the tree.
const LEAF: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Polygon {
    /// The first comes again at the end. Side `i` runs from vertex `i` to the next.
    ring: Vec<Vec3>,
    /// A binary heap: box 1 holds everything, and box `i` holds boxes `2i` and `2i + 1`.
    /// Neighbours along a curve are neighbours in space, so the sides need no sorting.
    boxes: Vec<Bounds>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub side: usize,
    pub at_m: Vec3,
    /// Negative inside.
    pub distance_m: f64,
    /// Outwards. At a vertex, that of the steeper side: nothing can stand on a point.
    pub normal: Vec3,
}

impl Polygon {
    pub fn new(mut ring: Vec<Vec3>) -> Self {
        let leaves = ring.len().div_ceil(LEAF).next_power_of_two();
        ring.push(ring[0]);
        let mut polygon = Self { ring, boxes: vec![Bounds::EMPTY; 2 * leaves] };
        for node in (1..2 * leaves).rev() {
            polygon.boxes[node] = match polygon.sides_in_leaf(node) {
                Some(sides) => sides
                    .map(|side| Bounds::of(polygon.ends(side)))
                    .fold(Bounds::EMPTY, Bounds::join),
                None => polygon.boxes[2 * node].join(polygon.boxes[2 * node + 1]),
            };
        }
        polygon
    }

    pub fn vertices(&self) -> &[Vec3] {
        &self.ring[..self.sides()]
    }

    pub fn nearest(&self, point: Vec3) -> Nearest {
        let mut best = (f64::INFINITY, 0);
        self.search_nearest(1, point, &mut best);
        let (side, count) = (best.1, self.sides());
        let (at_m, share) = self.foot(side, point);
        let other = match share {
            0.0 => (side + count - 1) % count,
            1.0 => (side + 1) % count,
            _ => side,
        };
        let (own, others) = (self.normal(side), self.normal(other));
        let distance_m = (point - at_m).length();
        // The sum of the normals tells the sides apart even at the tip of a spike.
        let is_inside = (point - at_m).dot(own + others) < 0.0;
        Nearest {
            side,
            at_m,
            distance_m: if is_inside { -distance_m } else { distance_m },
            normal: if others.dot(at_m) < own.dot(at_m) { others } else { own },
        }
    }

    /// The farthest distance, up to `limit_m`, at which the ray from the origin along the unit
    /// vector `up` leaves the polygon. 0 if it never does.
    pub fn last_exit_m(&self, up: Vec3, limit_m: f64) -> f64 {
        let mut farthest_m = 0.0;
        self.visit(1, &|bounds| bounds.meets_line(up), &mut |side| {
            let [from, to] = self.ends(side);
            let (before, after) = (up.cross(from).z, up.cross(to).z);
            if before <= 0.0 && after > 0.0 {
                let distance_m = (from + (to - from) * (before / (before - after))).dot(up);
                if distance_m <= limit_m {
                    farthest_m = distance_m.at_least(farthest_m);
                }
            }
        });
        farthest_m
    }

    /// Two sides that touch and are not neighbours.
    pub fn first_crossing(&self) -> Option<[usize; 2]> {
        (0..self.sides()).find_map(|side| {
            let (own, mut found) = (Bounds::of(self.ends(side)), None);
            self.visit(1, &|bounds| bounds.overlaps(own), &mut |other| {
                let is_apart = other > side + 1 && other - side + 1 < self.sides();
                if is_apart && touch(self.ends(side), self.ends(other)) {
                    found.get_or_insert([side, other]);
                }
            });
            found
        })
    }

    /// Where two sides that touch do so, to within the length of one.
    pub fn meeting_point(&self, [side, other]: [usize; 2]) -> Vec3 {
        self.foot(side, self.ring[other]).0
    }

    fn sides(&self) -> usize {
        self.ring.len() - 1
    }

    fn ends(&self, side: usize) -> [Vec3; 2] {
        [self.ring[side], self.ring[side + 1]]
    }

    fn normal(&self, side: usize) -> Vec3 {
        let [from, to] = self.ends(side);
        Vec3::new(to.y - from.y, from.x - to.x, 0.0).unit()
    }

    /// The nearest point of a side, and the share of the side that comes before it.
    fn foot(&self, side: usize, point: Vec3) -> (Vec3, f64) {
        let [from, to] = self.ends(side);
        let along = to - from;
        match (point - from).dot(along) / along.length_squared() {
            1.0.. => (to, 1.0),
            share if share > 0.0 => (from + along * share, share),
            _ => (from, 0.0),
        }
    }

    fn sides_in_leaf(&self, node: usize) -> Option<Range<usize>> {
        let first = node.checked_sub(self.boxes.len() / 2)? * LEAF;
        Some(first..(first + LEAF).min(self.sides()))
    }

    /// `best` is the least squared distance so far, and its side.
    fn search_nearest(&self, node: usize, point: Vec3, best: &mut (f64, usize)) {
        if let Some(sides) = self.sides_in_leaf(node) {
            for side in sides {
                let squared = (point - self.foot(side, point).0).length_squared();
                if squared < best.0 {
                    *best = (squared, side);
                }
            }
            return;
        }
        let [a, b] =
            [2 * node, 2 * node + 1].map(|at| (self.boxes[at].distance_squared(point), at));
        for (squared, child) in if b.0 < a.0 { [b, a] } else { [a, b] } {
            if squared < best.0 {
                self.search_nearest(child, point, best);
            }
        }
    }

    fn visit(&self, node: usize, wanted: &impl Fn(Bounds) -> bool, each: &mut impl FnMut(usize)) {
        if !wanted(self.boxes[node]) {
            return;
        }
        match self.sides_in_leaf(node) {
            Some(sides) => sides.for_each(each),
            None => (2 * node..2 * node + 2).for_each(|child| self.visit(child, wanted, each)),
        }
    }
}

fn touch(a: [Vec3; 2], b: [Vec3; 2]) -> bool {
    let straddles = |[from, to]: [Vec3; 2], ends: [Vec3; 2]| {
        let [first, second] = ends.map(|end| (to - from).cross(end - from).z);
        first * second <= 0.0
    };
    Bounds::of(a).overlaps(Bounds::of(b)) && straddles(a, b) && straddles(b, a)
}

/// The least and the greatest x and y.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    x: [f64; 2],
    y: [f64; 2],
}

impl Bounds {
    const NOTHING: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];
    const EMPTY: Self = Self { x: Self::NOTHING, y: Self::NOTHING };

    fn of([a, b]: [Vec3; 2]) -> Self {
        Self { x: [a.x.at_most(b.x), a.x.at_least(b.x)], y: [a.y.at_most(b.y), a.y.at_least(b.y)] }
    }

    fn join(self, other: Self) -> Self {
        let join = |a: [f64; 2], b: [f64; 2]| [a[0].at_most(b[0]), a[1].at_least(b[1])];
        Self { x: join(self.x, other.x), y: join(self.y, other.y) }
    }

    fn overlaps(self, other: Self) -> bool {
        let overlap = |a: [f64; 2], b: [f64; 2]| a[0] <= b[1] && b[0] <= a[1];
        overlap(self.x, other.x) && overlap(self.y, other.y)
    }

    fn distance_squared(self, point: Vec3) -> f64 {
        let gap = |[low, high]: [f64; 2], at: f64| (low - at).at_least(at - high).at_least(0.0);
        gap(self.x, point.x).squared() + gap(self.y, point.y).squared()
    }

    /// Whether the line through the origin along `direction` passes through it.
    fn meets_line(self, direction: Vec3) -> bool {
        let ([x0, x1], [y0, y1]) = (self.x, self.y);
        let sides = [(x0, y0), (x0, y1), (x1, y0), (x1, y1)]
            .map(|(x, y)| direction.x * y - direction.y * x);
        sides.iter().any(|side| *side <= 0.0) && sides.iter().any(|side| *side >= 0.0)
    }
}
