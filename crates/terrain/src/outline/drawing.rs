//! From control points to the curve that they describe, whether or not it can be a world's ground.

use downrange_math::{Real, Vec3};

use super::Outline;
use super::polygon::Polygon;
use super::subdivision::{Corner, STEPS, subdivide};

/// How far the level ground runs on beyond each end of a pad before it bends, in pad widths.
const SHOULDER: f64 = 0.2;

/// Neighbours closer than this share of the drawing's size give the curve no direction.
const CLOSEST: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ControlPoint {
    pub x_m: f64,
    pub y_m: f64,
    /// The point stays sharp for this many subdivision steps, and is then smoothed.
    pub hardness: f64,
    /// The width of a flat, level pad with this point in its middle. 0 for none.
    pub pad_m: f64,
}

impl ControlPoint {
    /// Sharp through every step: a true corner.
    pub const MAX_HARDNESS: f64 = STEPS as f64;

    pub fn at_m(self) -> Vec3 {
        Vec3::new(self.x_m, self.y_m, 0.0)
    }
}

/// A straight stretch of ground, at right angles to the vertical in its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    /// The index of its control point.
    pub point: usize,
    pub middle_m: Vec3,
    /// Anticlockwise.
    pub ends_m: [Vec3; 2],
}

/// Why a drawing is no world. Points are held by index, and counted from 1 in the message.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OutlineFault {
    #[error("an outline must have from {min} to {max} points, not {0}", min = Outline::MIN_POINTS, max = Outline::MAX_POINTS)]
    Count(usize),
    #[error("point {} must have a finite place, a hardness from 0 to {STEPS} and a pad width of 0 or more", .0 + 1)]
    OutOfRange(usize),
    #[error("points {} and {} are in the same place; move or remove one", .0[0] + 1, .0[1] + 1)]
    Coincident([usize; 2]),
    #[error("the ground crosses itself near {}; move the points there apart", name_points(*.near))]
    Crossing { at_m: Vec3, near: [usize; 2] },
    #[error("the ground must go round the world's centre, at x = 0 and y = 0")]
    CentreOutside,
}

fn name_points([a, b]: [usize; 2]) -> String {
    match a == b {
        true => format!("point {}", a + 1),
        false => format!("points {} and {}", a.min(b) + 1, a.max(b) + 1),
    }
}

impl OutlineFault {
    /// The indices of the points at fault.
    pub fn points(&self) -> &[usize] {
        match self {
            Self::Count(_) | Self::CentreOutside => &[],
            Self::OutOfRange(point) => std::slice::from_ref(point),
            Self::Coincident(points) | Self::Crossing { near: points, .. } => points,
        }
    }
}

/// A closed curve, which may cross itself.
#[derive(Clone, Debug)]
pub struct Curve {
    /// Anticlockwise.
    pub vertices_m: Vec<Vec3>,
    pub pads: Vec<Pad>,
    /// The control point that each corner came from. A pad makes four corners.
    owners: Vec<usize>,
    clockwise: bool,
}

impl Curve {
    pub fn new(points: &[ControlPoint]) -> Result<Self, OutlineFault> {
        check(points)?;
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        let clockwise = sides.map(|(a, b)| a.at_m().cross(b.at_m()).z).sum::<f64>() < 0.0;
        let mut order: Vec<usize> = (0..points.len()).collect();
        if clockwise {
            order.reverse();
        }
        let (mut corners, mut owners, mut pads) = (Vec::new(), Vec::new(), Vec::new());
        for index in order {
            let ControlPoint { hardness, pad_m, .. } = points[index];
            let at_m = points[index].at_m();
            if pad_m > 0.0 {
                // Between two true corners the curve is straight.
                let across_m = Vec3::new(-at_m.y, at_m.x, 0.0).unit() * pad_m;
                let corner = |widths, hardness| Corner { at_m: at_m + across_m * widths, hardness };
                let [left, right] = [-0.5, 0.5].map(|end| corner(end, ControlPoint::MAX_HARDNESS));
                let shoulder = |side: f64| corner(side * (0.5 + SHOULDER), hardness);
                corners.extend([shoulder(-1.0), left, right, shoulder(1.0)]);
                pads.push(Pad { point: index, middle_m: at_m, ends_m: [left.at_m, right.at_m] });
            } else {
                corners.push(Corner { at_m, hardness });
            }
            owners.resize(corners.len(), index);
        }
        pads.sort_by_key(|pad| pad.point);
        Ok(Self { vertices_m: subdivide(corners), pads, owners, clockwise })
    }

    /// The control point that has most say over the side from this vertex to the next.
    pub(super) fn owner(&self, side: usize) -> usize {
        self.owners[((side + (1 << (STEPS - 1))) >> STEPS) % self.owners.len()]
    }

    /// The place on the curve that is nearest to `at_m`, and the index that a new control point
    /// for that stretch should have.
    pub fn insertion(&self, at_m: Vec3) -> (Vec3, usize) {
        let nearest = Polygon::new(self.vertices_m.clone()).nearest(at_m);
        let owner = self.owners[nearest.side >> STEPS];
        let pad = self.pads.iter().find(|pad| pad.point == owner);
        let is_behind = pad.is_some_and(|pad| pad.middle_m.cross(nearest.at_m).z < 0.0)
            && self.owners.get((nearest.side >> STEPS) + 1) == Some(&owner);
        (nearest.at_m, owner + usize::from(is_behind == self.clockwise))
    }

    /// The unbroken stretches whose slope has at least this cosine.
    pub fn gentle_stretches(&self, least_cosine: f64) -> Vec<Vec<Vec3>> {
        let mut stretches: Vec<Vec<Vec3>> = Vec::new();
        for (&from, &to) in self.vertices_m.iter().zip(self.vertices_m.iter().cycle().skip(1)) {
            if (from + to).unit().cross((to - from).unit()).z >= least_cosine {
                match stretches.last_mut() {
                    Some(stretch) if stretch.last() == Some(&from) => stretch.push(to),
                    _ => stretches.push(vec![from, to]),
                }
            }
        }
        stretches
    }
}

fn check(points: &[ControlPoint]) -> Result<(), OutlineFault> {
    if !(Outline::MIN_POINTS..=Outline::MAX_POINTS).contains(&points.len()) {
        return Err(OutlineFault::Count(points.len()));
    }
    let is_in_range = |point: &ControlPoint| {
        point.at_m().length().is_finite()
            && (0.0..=ControlPoint::MAX_HARDNESS).contains(&point.hardness)
            && (0.0..f64::INFINITY).contains(&point.pad_m)
    };
    if let Some(index) = points.iter().position(|point| !is_in_range(point)) {
        return Err(OutlineFault::OutOfRange(index));
    }
    let size_m = points.iter().map(|point| point.at_m().length()).fold(0.0, Real::at_least);
    let mut neighbours = (0..points.len()).map(|index| [index, (index + 1) % points.len()]);
    neighbours
        .find(|&[a, b]| (points[a].at_m() - points[b].at_m()).length() <= CLOSEST * size_m)
        .map_or(Ok(()), |pair| Err(OutlineFault::Coincident(pair)))
}
