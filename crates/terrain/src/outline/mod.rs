//! The ground of a drawn world: a closed subdivision curve in the plane z = 0.

mod drawing;
mod landforms;
mod polygon;
mod seeded;
mod subdivision;

use downrange_math::{Real, Vec3};

pub use drawing::{ControlPoint, Curve, OutlineFault, Pad};
use polygon::Polygon;

/// A curve that goes once round the centre and never meets itself.
///
/// Off its plane, the ground depends on longitude alone, as the segments of an orange do.
#[derive(Clone, Debug)]
pub struct Outline {
    points: Vec<ControlPoint>,
    ground: Polygon,
    pads: Vec<Pad>,
    radius_bounds_m: [f64; 2],
}

impl Outline {
    pub const MIN_POINTS: usize = 3;
    pub const MAX_POINTS: usize = 500;

    /// The points may go either way round.
    pub fn new(points: &[ControlPoint]) -> Result<Self, OutlineFault> {
        let curve = Curve::new(points)?;
        let ground = Polygon::new(curve.vertices_m.clone());
        if let Some(sides) = ground.first_crossing() {
            let at_m = ground.meeting_point(sides);
            return Err(OutlineFault::Crossing { at_m, near: sides.map(|side| curve.owner(side)) });
        }
        let lowest_m = -ground.nearest(Vec3::ZERO).distance_m;
        if lowest_m <= 0.0 {
            return Err(OutlineFault::CentreOutside);
        }
        let radii_m = curve.vertices_m.iter().map(|vertex| vertex.length());
        let radius_bounds_m = [lowest_m, radii_m.fold(0.0, Real::at_least)];
        Ok(Self { points: points.to_vec(), ground, pads: curve.pads, radius_bounds_m })
    }

    pub fn points(&self) -> &[ControlPoint] {
        &self.points
    }

    /// The ground as a closed polygon, anticlockwise.
    pub fn vertices_m(&self) -> &[Vec3] {
        self.ground.vertices()
    }

    /// In the order of their points.
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    /// The least and the greatest distance of the ground from the centre.
    pub fn radius_bounds_m(&self) -> [f64; 2] {
        self.radius_bounds_m
    }

    /// The distance to the nearest ground in any direction. Negative underground.
    pub fn clearance_m(&self, site_m: Vec3) -> f64 {
        self.ground.nearest(in_plane(site_m)).distance_m
    }

    /// The outward unit normal of the nearest ground.
    pub fn normal(&self, site_m: Vec3) -> Vec3 {
        let flat_m = in_plane(site_m);
        let normal = self.ground.nearest(flat_m).normal;
        if site_m.z == 0.0 {
            return normal;
        }
        let flat_up = flat_m.unit();
        normal.across(flat_up) + site_m.unit() * normal.dot(flat_up)
    }

    /// The radius of the outermost ground in this direction: the roof of any overhang.
    pub fn radius_m(&self, direction: Vec3) -> f64 {
        self.ground.last_exit_m(in_plane(direction).unit(), f64::INFINITY)
    }

    /// The radius of the first ground straight below a place in the open.
    pub fn radius_below_m(&self, site_m: Vec3) -> f64 {
        self.ground.last_exit_m(in_plane(site_m).unit(), site_m.length())
    }

    /// The radius at which something that comes straight down from this direction is first
    /// `clearance_m` from the ground.
    pub fn radius_at_clearance_m(&self, direction: Vec3, clearance_m: f64) -> f64 {
        const MAX_MOVES: usize = 10_000;
        let up = in_plane(direction).unit();
        let mut radius_m = self.radius_bounds_m[1] + clearance_m;
        for _ in 0..MAX_MOVES {
            // No move as long as what is to spare can reach the ground.
            let spare_m = self.clearance_m(up * radius_m) - clearance_m;
            if spare_m < 1e-14 * radius_m {
                break;
            }
            radius_m -= spare_m;
        }
        radius_m
    }
}

/// The place in the plane that has the same radius and longitude. A pole has longitude 0.
fn in_plane(site: Vec3) -> Vec3 {
    let flat = Vec3::new(site.x, site.y, 0.0);
    if site.z == 0.0 {
        flat
    } else if flat.length() > 0.0 {
        flat.unit() * site.length()
    } else {
        Vec3::new(site.z.abs(), 0.0, 0.0)
    }
}
