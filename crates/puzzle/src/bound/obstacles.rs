//! Convex places where no lander can be: a wedge of solid ground under each peak, and off the map.

use downrange_math::Real;

use super::relaxation::{Keep, Side};
use crate::standalone::surface::{HEIGHT, Point, Surface, WIDTH};

/// The rules judge a position that is less than this from the exact one.
const SLACK: f64 = 1.0;
/// A path that is less deep than this inside an obstacle is left alone.
const SHALLOW: f64 = 1.0;
/// How many places on each move are looked at.
const LOOKS: u32 = 4;

/// A lander is always on at least one of the sides of each.
pub struct Obstacles(Vec<Vec<Side>>);

impl Obstacles {
    pub fn of(surface: &Surface) -> Self {
        let edges = [([1.0, 0.0], 0.0), ([-1.0, 0.0], -WIDTH), ([0.0, -1.0], -HEIGHT)];
        let edges = edges.map(|(normal, least)| vec![Side { normal, least: least - SLACK }]);
        Self(
            surface.points().iter().filter_map(|&peak| wedge(surface, peak)).chain(edges).collect(),
        )
    }

    /// The choices that take a path out of where it is deepest in an obstacle, before its last move.
    pub fn ways_round(&self, path: &[Point]) -> Vec<Keep> {
        let (mut deepest, mut ways) = (SHALLOW, Vec::new());
        for look in 1..=LOOKS * (path.len() as u32).saturating_sub(2) {
            let (turn, share) =
                ((look / LOOKS) as usize, f64::from(look % LOOKS) / f64::from(LOOKS));
            let place = [0, 1]
                .map(|axis| path[turn][axis] + share * (path[turn + 1][axis] - path[turn][axis]));
            for sides in &self.0 {
                let depth =
                    sides.iter().map(|side| side.depth(place)).fold(f64::INFINITY, Real::at_most);
                if depth > deepest {
                    let time = turn as f64 + share;
                    (deepest, ways) =
                        (depth, sides.iter().map(|&side| Keep { time, side }).collect());
                }
            }
        }
        ways
    }
}

/// The widest wedge under `peak` that holds no air. There is none on the roof of a cave.
fn wedge(surface: &Surface, [x, y]: Point) -> Option<Vec<Side>> {
    if surface.first_contact(u64::MAX, [x, y - 1e-3], [x, -1.0]).is_some()
        || surface.points().iter().any(|point| point[0] == x && point[1] < y)
    {
        return None;
    }
    let flank = |sign: f64| {
        let beyond = surface.points().iter().filter(|point| sign * (point[0] - x) > 0.0);
        let fall =
            beyond.map(|point| (y - point[1]) / (point[0] - x).abs()).fold(0.0, Real::at_least);
        let normal = [sign * fall, 1.0].map(|part| part / (1.0 + fall * fall).sqrt());
        Side { normal, least: normal[0] * x + normal[1] * y - SLACK }
    };
    Some(vec![flank(-1.0), flank(1.0)])
}
