//! Addresses on the cube sphere.

use downrange_math::Vec3;

/// A square of one cube face. Faces 0 to 5 look along +x, -x, +y, -y, +z and -z.
/// Seen from outside, `x` counts to the right and `y` upwards, each from 0 to `2^level - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId {
    // First, so that coarse chunks sort first.
    level: u8,
    face: u8,
    x: u32,
    y: u32,
}

/// A side of a chunk. In an edge mask, its bit is `1 << edge as u8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Left,
    Right,
    Bottom,
    Top,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Bottom, Self::Top];

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A face's outward, rightward and upward axes, and the sign of the first two.
fn axes(face: u8) -> ([usize; 3], f64) {
    let out = usize::from(face / 2);
    ([out, (out + 1) % 3, (out + 2) % 3], if face.is_multiple_of(2) { 1.0 } else { -1.0 })
}

/// Evens out the cells' sizes. It keeps -1, 0 and 1 exactly, so faces agree on their edges.
fn bulge(t: f64) -> f64 {
    t * (0.75 + 0.25 * t * t)
}

impl ChunkId {
    pub const MAX_LEVEL: u8 = 29;

    pub fn new(face: u8, level: u8, x: u32, y: u32) -> Option<Self> {
        (face < 6 && level <= Self::MAX_LEVEL && (x | y) >> level == 0).then_some(Self {
            level,
            face,
            x,
            y,
        })
    }

    pub fn roots() -> [Self; 6] {
        [0, 1, 2, 3, 4, 5].map(|face| Self { level: 0, face, x: 0, y: 0 })
    }

    /// The chunk of this level that lies in a direction.
    pub fn containing(direction: Vec3, level: u8) -> Self {
        let point = <[f64; 3]>::from(direction);
        let longest = point.iter().fold(0.0, |most, p| if p.abs() > most { p.abs() } else { most });
        let unbulge = |p: f64| {
            (0..6).fold(p / longest, |t, _| t - (bulge(t) - p / longest) / (0.75 + 0.75 * t * t))
        };
        Self::at_cube_point(point.map(unbulge), level.min(Self::MAX_LEVEL))
    }

    fn at_cube_point(point: [f64; 3], level: u8) -> Self {
        let out =
            (1..3).fold(0, |best, i| if point[i].abs() > point[best].abs() { i } else { best });
        let face = 2 * out as u8 + u8::from(point[out] < 0.0);
        let ([_, right, up], sign) = axes(face);
        let count = 1_u32 << level;
        let cell = |t: f64| ((0.5 * (t + 1.0) * f64::from(count)) as u32).min(count - 1);
        Self { level, face, x: cell(sign * point[right]), y: cell(point[up]) }
    }

    pub fn face(self) -> u8 {
        self.face
    }

    pub fn level(self) -> u8 {
        self.level
    }

    pub fn x(self) -> u32 {
        self.x
    }

    pub fn y(self) -> u32 {
        self.y
    }

    pub fn parent(self) -> Option<Self> {
        Some(Self {
            level: self.level.checked_sub(1)?,
            face: self.face,
            x: self.x / 2,
            y: self.y / 2,
        })
    }

    pub(crate) fn children(self) -> [Self; 4] {
        let Self { level, face, x, y } = self;
        [0, 1, 2, 3].map(|i| Self { level: level + 1, face, x: 2 * x + i % 2, y: 2 * y + i / 2 })
    }

    /// The chunk of the same level across an edge, which may be on another face.
    pub fn neighbour(self, edge: Edge) -> Self {
        let (across, along) = [(-1, 0), (1, 0), (0, -1), (0, 1)][edge as usize];
        let (x, y) = (self.x.wrapping_add_signed(across), self.y.wrapping_add_signed(along));
        if let Some(on_this_face) = Self::new(self.face, self.level, x, y) {
            return on_this_face;
        }
        let (right, up) = [(-0.5, 0.5), (1.5, 0.5), (0.5, -0.5), (0.5, 1.5)][edge as usize];
        Self::at_cube_point(self.cube_point(right, up), self.level)
    }

    /// The two edges that are its parent's too. Across the others lie its siblings.
    pub(crate) fn outer_edges(self) -> [Edge; 2] {
        [Edge::ALL[self.x as usize % 2], Edge::ALL[2 + self.y as usize % 2]]
    }

    /// The unit vector to a point of the chunk; `right` and `up` run from 0 to 1 across it.
    /// At the meshes' vertices the arithmetic is exact, so all chunks get the same bits.
    pub fn direction(self, right: f64, up: f64) -> Vec3 {
        Vec3::from(self.cube_point(right, up).map(bulge)).unit()
    }

    /// The mean length of a side at this level, on a sphere of radius 1.
    pub fn size_rad(self) -> f64 {
        std::f64::consts::FRAC_PI_2 / f64::from(1_u32 << self.level)
    }

    /// Past the face's edge, the point folds over onto the next face.
    fn cube_point(self, right: f64, up: f64) -> [f64; 3] {
        let side = 2.0 / f64::from(1_u32 << self.level);
        let u = (f64::from(self.x) + right) * side - 1.0;
        let v = (f64::from(self.y) + up) * side - 1.0;
        let (on_u, on_v) = (u.clamp(-1.0, 1.0), v.clamp(-1.0, 1.0));
        let ([out, right, up], sign) = axes(self.face);
        let mut point = [0.0; 3];
        // Adding zero turns -0 into 0, which is on the same side of longitude 180 for every face.
        point[out] = sign * (1.0 - (u - on_u).abs() - (v - on_v).abs()) + 0.0;
        point[right] = sign * on_u + 0.0;
        point[up] = on_v;
        point
    }
}
