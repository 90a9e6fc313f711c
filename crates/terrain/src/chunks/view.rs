//! Which chunks a viewer can see, and which are near enough to deserve splitting.

use downrange_math::{Real, Vec3, ln};

use super::{ChunkBounds, ChunkId};

/// Positions are planet-fixed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub camera_m: Vec3,
    /// The lander. The ground under it is at its finest when it is within about 20 m.
    pub focus_m: Option<Vec3>,
    /// Scales the number of chunks: 1 by default, and held to 0.25 to 4.
    pub detail: f64,
    /// What lies in it is built first. It changes nothing else, so turning round costs nothing.
    pub gaze: Option<Gaze>,
}

/// A cone from the camera that holds the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// A unit vector.
    pub direction: Vec3,
    /// Of the angle from the axis to the picture's corner, which is under 90 degrees.
    pub cosine: f64,
}

/// Sets how many chunks surround the camera, so that a 60 degree view holds under 200.
const BUDGET: f64 = 340.0;

/// How near the focus the ground is at its finest.
const FOCUS_M: f64 = 18.0;

/// A view, worked out for one planet.
pub(super) struct Sight {
    view: View,
    radius_m: f64,
    /// The radius of a ball that is underground everywhere.
    core_m: f64,
    /// How many of its own sides from the camera a chunk is split.
    reach: f64,
}

impl Sight {
    /// `height_m` is the camera's, above the ground.
    pub fn new(view: View, radius_m: f64, lowest_m: f64, height_m: f64) -> Self {
        // Each level between the camera's height and the horizon is a ring of about
        // 3 pi (reach + 0.7)^2 chunks. From high up there are few rings, so each may be wider.
        let height_m = height_m.at_least(10.0).at_most(radius_m);
        let horizon_m = (2.0 * radius_m * (height_m - lowest_m.at_most(0.0))).sqrt();
        let rings = (ln(horizon_m / height_m) * std::f64::consts::LOG2_E).at_least(4.0);
        let chunks = BUDGET * view.detail.at_least(0.25).at_most(4.0);
        let reach = ((chunks / (9.4 * rings)).sqrt() - 0.7).at_least(0.1);
        Self { view, radius_m, core_m: radius_m + lowest_m, reach }
    }

    /// The least distance from a point to the chunk, in the chunk's sides.
    fn sides_away(&self, point_m: Vec3, id: ChunkId, bounds: &ChunkBounds) -> f64 {
        let distance_m = (point_m - bounds.origin_m).length() - bounds.radius_m;
        distance_m.at_least(0.0) / (id.size_rad() * self.radius_m)
    }

    /// Lower is more urgent: coarse and near first.
    pub fn rank(&self, id: ChunkId, bounds: &ChunkBounds) -> f64 {
        let points = [self.view.camera_m].into_iter().chain(self.view.focus_m);
        let nearest = points.map(|point_m| self.sides_away(point_m, id, bounds));
        0.5 * f64::from(id.level()) + nearest.fold(f64::INFINITY, f64::at_most)
    }

    /// Whether the chunk should give way to its children. `slack` widens every limit.
    pub fn splits(&self, id: ChunkId, bounds: &ChunkBounds, slack: f64) -> bool {
        let from_camera = self.sides_away(self.view.camera_m, id, bounds);
        let focus_reach = (FOCUS_M / (id.size_rad() * self.radius_m)).clamp(0.4, 1.5);
        let under_focus = |focus_m| {
            // A chunk only a few pixels wide has nothing more to show.
            from_camera < 300.0 * (1.0 + slack)
                && self.sides_away(focus_m, id, bounds) < focus_reach + slack
        };
        from_camera < self.reach + slack * (self.reach + 0.7)
            || self.view.focus_m.is_some_and(under_focus)
    }

    /// False only if all of the chunk is outside the gaze.
    pub fn faces(&self, bounds: &ChunkBounds) -> bool {
        self.view.gaze.is_none_or(|Gaze { direction, cosine }| {
            let offset_m = bounds.origin_m - self.view.camera_m;
            let sine = (1.0 - cosine.squared()).sqrt();
            offset_m.across(direction).length() * cosine - offset_m.dot(direction) * sine
                < bounds.radius_m
        })
    }

    /// False only if the planet's core hides all of the chunk.
    pub fn sees(&self, id: ChunkId, bounds: &ChunkBounds) -> bool {
        let tangent_m =
            |radius_m: f64| (radius_m.squared() - self.core_m.squared()).at_least(0.0).sqrt();
        // Peaks can stand between the vertices.
        let top_m = self.radius_m + bounds.top_m + id.size_rad() * self.radius_m / 100.0;
        let distance_m = (self.view.camera_m - bounds.origin_m).length() - bounds.radius_m;
        distance_m < tangent_m(self.view.camera_m.length()) + tangent_m(top_m)
    }
}
