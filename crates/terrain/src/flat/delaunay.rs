//! A Delaunay triangulation of grid points that grows a point at a time (Lawson, 1977).
//!
//! All tests are in whole numbers, so none can be wrong by rounding.

/// Column and row.
pub(super) type Point = [i64; 2];

/// In place of the twin of an edge on the border.
const NONE: u32 = u32::MAX;

/// Twice the area of a triangle, positive if it runs anticlockwise.
#[inline]
pub(super) fn double_area(a: Point, b: Point, c: Point) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Edge `3 t + k` of triangle `t` runs anticlockwise from its corner `k`.
pub(super) struct Triangulation {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
    /// For each edge, the same edge as the neighbouring triangle has it.
    twins: Vec<u32>,
    /// The triangles made or altered since this was last emptied, perhaps more than once each.
    pub changed: Vec<u32>,
}

/// An edge around the hole that a new point fills.
#[derive(Clone, Copy)]
struct Rim {
    from: u32,
    to: u32,
    twin: u32,
}

impl Triangulation {
    pub fn rectangle([west, south]: Point, [east, north]: Point) -> Self {
        Self {
            points: vec![[west, south], [east, south], [east, north], [west, north]],
            triangles: vec![[0, 1, 2], [0, 2, 3]],
            twins: vec![NONE, NONE, 3, 2, NONE, NONE],
            changed: vec![0, 1],
        }
    }

    pub fn corners(&self, triangle: u32) -> [Point; 3] {
        self.triangles[triangle as usize].map(|corner| self.points[corner as usize])
    }

    pub fn on_border(&self, triangle: u32) -> [bool; 3] {
        [0, 1, 2].map(|k| self.twins[3 * triangle as usize + k] == NONE)
    }

    /// Adds a point that lies inside `triangle` or on one of its edges.
    pub fn insert(&mut self, triangle: u32, point: Point) {
        let corners = self.corners(triangle);
        let touched = (0..3).find(|&k| double_area(corners[k], corners[(k + 1) % 3], point) == 0);
        let edge = 3 * triangle + touched.unwrap_or(0) as u32;
        let (new, spare) = (self.points.len() as u32, self.triangles.len() as u32);
        self.points.push(point);

        let [first, second, third] = self.rims_from(edge);
        let slots: &[u32] = if touched.is_none() {
            self.fan(new, &[first, second, third], &[triangle, spare, spare + 1]);
            &[triangle, spare, spare + 1]
        } else if first.twin == NONE {
            self.fan(new, &[second, third], &[triangle, spare]);
            &[triangle, spare]
        } else {
            let [_, fourth, fifth] = self.rims_from(first.twin);
            let slots = [triangle, first.twin / 3, spare, spare + 1];
            self.fan(new, &[second, third, fourth, fifth], &slots);
            &[triangle, first.twin / 3, spare, spare + 1]
        };
        self.flip_until_delaunay(new, slots.to_vec());
    }

    fn rims_from(&self, edge: u32) -> [Rim; 3] {
        let (triangle, k) = (edge as usize / 3, edge as usize % 3);
        let corners = self.triangles[triangle];
        [k, k + 1, k + 2].map(|k| Rim {
            from: corners[k % 3],
            to: corners[(k + 1) % 3],
            twin: self.twins[3 * triangle + k % 3],
        })
    }

    /// Joins `apex` to a chain of edges. Each becomes edge 0 of its triangle.
    fn fan(&mut self, apex: u32, rims: &[Rim], slots: &[u32]) {
        for (rim, &slot) in rims.iter().zip(slots) {
            if slot as usize == self.triangles.len() {
                self.triangles.push([0; 3]);
                self.twins.extend([NONE; 3]);
            }
            self.triangles[slot as usize] = [rim.from, rim.to, apex];
            self.twins[3 * slot as usize..][..3].fill(NONE);
            self.link(3 * slot, rim.twin);
            self.changed.push(slot);
        }
        for (this, next) in (0..rims.len()).map(|k| (k, (k + 1) % rims.len())) {
            if rims[this].to == rims[next].from {
                self.link(3 * slots[this] + 1, 3 * slots[next] + 2);
            }
        }
    }

    fn link(&mut self, edge: u32, twin: u32) {
        self.twins[edge as usize] = twin;
        if twin != NONE {
            self.twins[twin as usize] = edge;
        }
    }

    /// Each of the `suspects` has `apex` opposite its edge 0.
    fn flip_until_delaunay(&mut self, apex: u32, mut suspects: Vec<u32>) {
        while let Some(near) = suspects.pop() {
            let [shared, to_apex, from_apex] = self.rims_from(3 * near);
            if shared.twin == NONE {
                continue;
            }
            let ([_, first, second], far) = (self.rims_from(shared.twin), shared.twin / 3);
            if in_circle(self.corners(near), self.points[first.to as usize]) {
                self.fan(apex, &[first, second], &[near, far]);
                self.link(3 * near + 2, from_apex.twin);
                self.link(3 * far + 1, to_apex.twin);
                suspects.extend([near, far]);
            }
        }
    }
}

/// The circle is stretched a little towards the north-east, so that a single cell folds on the
/// same diagonal as the height field's.
fn in_circle(corners: [Point; 3], point: Point) -> bool {
    let [a, b, c] = corners.map(|corner| [corner[0] - point[0], corner[1] - point[1]]);
    let term = |[x, y]: Point, p: Point, q: Point| {
        i128::from(16 * (x * x + y * y) - x * y) * i128::from(double_area([0, 0], p, q))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}
