//! How far each place is from the pad, by the shortest way round the ground.

use super::surface::{HEIGHT, Point, Surface, WIDTH, airwards, cross, distance, minus, nearest_on};

/// Corners and samples stand this far out in the air, so that they see along the ground.
const STANDOFF: f64 = 0.5;
const SAMPLES: usize = 16;
/// Added to the straight distance of a place from which there is no way.
pub const NO_WAY: f64 = 30_000.0;

#[derive(Clone, Debug)]
pub struct Field {
    surface: Surface,
    pad: [Point; 2],
    /// The ground's corners from which there is a way, each with its distance.
    corners: Vec<(Point, f64)>,
    /// Evenly along each segment, and then along the map's left, top and right edges.
    samples: Vec<[f64; SAMPLES + 1]>,
}

const EDGES: [[Point; 2]; 3] = [
    [[0.0, HEIGHT], [0.0, 0.0]],
    [[WIDTH, HEIGHT], [0.0, HEIGHT]],
    [[WIDTH - 2.0, 0.0], [WIDTH - 2.0, HEIGHT]],
];

impl Field {
    pub fn new(surface: &Surface, pad: [Point; 2]) -> Self {
        let pad = [
            [pad[0][0] + STANDOFF, pad[0][1] + STANDOFF],
            [pad[1][0] - STANDOFF, pad[1][1] + STANDOFF],
        ];
        let mut field =
            Self { surface: surface.clone(), pad, corners: Vec::new(), samples: Vec::new() };
        field.settle_corners();
        let segments = (0..surface.segment_count()).map(|segment| surface.segment(segment));
        field.samples = segments.chain(EDGES).map(|segment| field.sample(segment)).collect();
        field
    }

    /// Dijkstra's method. A shortest way bends only at corners that stick out into the air.
    fn settle_corners(&mut self) {
        let stand_off = |after: usize| {
            let ([from, corner], to) =
                (self.surface.segment(after - 1), self.surface.segment(after)[1]);
            let (out, sticks_out) = (
                self.surface.airwards_between(after - 1, after),
                cross(minus(corner, from), minus(to, corner)) < 0.0,
            );
            sticks_out.then(|| [0, 1].map(|axis| corner[axis] + STANDOFF * out[axis]))
        };
        let corners = (1..self.surface.segment_count()).filter_map(stand_off);
        let mut open: Vec<(Point, f64)> =
            corners.map(|corner| (corner, self.straight_to_pad(corner))).collect();
        while let Some(nearest) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
            let (corner, way) = open.swap_remove(nearest);
            if way.is_infinite() {
                break;
            }
            self.corners.push((corner, way));
            for (other, known) in &mut open {
                let through = way + distance(corner, *other);
                if through < *known && self.sees(corner, *other) {
                    *known = through;
                }
            }
        }
    }

    fn sample(&self, [from, to]: [Point; 2]) -> [f64; SAMPLES + 1] {
        let (out, length) = (airwards([from, to]), distance(from, to));
        // The ends stand back from the next segment too.
        let end_share = (4.0 * STANDOFF / length).clamp(0.0, 0.5);
        std::array::from_fn(|place| {
            let share = (place as f64 / SAMPLES as f64).clamp(end_share, 1.0 - end_share);
            self.at([0, 1].map(|axis| {
                from[axis] + share * (to[axis] - from[axis]) + 0.2 * STANDOFF * out[axis]
            }))
        })
    }

    fn sees(&self, from: Point, to: Point) -> bool {
        [(from, to), (to, from)]
            .iter()
            .all(|way| self.surface.first_contact(u64::MAX, way.0, way.1).is_none())
    }

    fn straight_to_pad(&self, from: Point) -> f64 {
        let nearest = nearest_on(self.pad, from);
        if self.sees(from, nearest) { distance(from, nearest) } else { f64::INFINITY }
    }

    /// The next place on the shortest way from a point in the air, and that way's whole length.
    pub fn way_from(&self, point: Point) -> Option<(Point, f64)> {
        let mut best = (nearest_on(self.pad, point), self.straight_to_pad(point));
        for &(corner, way) in &self.corners {
            let (step, through) = (distance(point, corner), way + distance(point, corner));
            if step > 0.0 && through < best.1 && self.sees(point, corner) {
                best = (corner, through);
            }
        }
        best.1.is_finite().then_some(best)
    }

    /// From a point in the air. It is exact, and slow.
    pub fn at(&self, point: Point) -> f64 {
        self.way_from(point)
            .map_or_else(|| NO_WAY + distance(point, nearest_on(self.pad, point)), |way| way.1)
    }

    /// From a share of the way along a segment of the ground. It is quick.
    #[inline(always)]
    pub fn on_ground(&self, segment: usize, along: f64) -> f64 {
        let (samples, place) = (&self.samples[segment], along.clamp(0.0, 1.0) * SAMPLES as f64);
        let before = (place as usize).min(SAMPLES - 1);
        samples[before] + (place - before as f64) * (samples[before + 1] - samples[before])
    }

    /// From a point that has just left the map.
    pub fn off_map(&self, [x, y]: Point) -> f64 {
        let (edge, along) = if x < 0.0 {
            (0, 1.0 - y / HEIGHT)
        } else if x < WIDTH - 1.0 {
            (1, 1.0 - x / WIDTH)
        } else {
            (2, y / HEIGHT)
        };
        self.on_ground(self.surface.segment_count() + edge, along)
    }
}
