//! The picture from a helicopter's camera.

use downrange_math::{Real, Vec3};
use downrange_raster::{
    self as raster, Frame, Helicopter, Landscape, Light, Pose, Rgb, Scene, Shape, Solid,
};

use crate::map::{Object, ObjectKind, PAD_SIDE_M, Pad};
use crate::messages::{CraftView, Snapshot, Status};
use crate::{CRAFT_PER_TEAM, Map};

/// The camera is fixed in the nose: this far forward, left and up from the centre of the hull.
pub const MOUNT_M: [f64; 3] = [4.5, 0.0, -0.4];
/// It looks this far below the nose, and rolls and pitches with the hull.
pub const TILT_DEG: f64 = 10.0;
/// From the left edge to the right, whatever the size. It is a pinhole, with square pixels.
pub const FIELD_OF_VIEW_DEG: f64 = 80.0;

/// Near pads, craft pass through each other. One this close would fill the picture from inside.
const OVERLAP_M: f64 = 6.0;

const PLAIN_RING: Rgb = [250, 200, 48];
const FUEL_RING: Rgb = [72, 196, 232];
const WRECK: Rgb = [48, 44, 42];

/// All that never moves. It is made once for a map, and shared by every stream.
pub struct Scenery {
    landscape: Landscape,
    pads: Vec<raster::Pad>,
    solids: Vec<Solid>,
    lights: Vec<Light>,
}

impl Scenery {
    pub fn new(map: &Map) -> Self {
        let lights = map.objects().iter().filter(|object| object.kind == ObjectKind::Light);
        Self {
            landscape: Landscape::new(map.ground().clone(), map.water_m()),
            pads: (0..).zip(map.pads()).map(|(number, pad)| deck(map, pad, number)).collect(),
            solids: map.objects().iter().map(|object| solid(map, object)).collect(),
            lights: lights.map(lamp).collect(),
        }
    }

    /// The colours of the ground, with north up and a pixel for each point of the height field.
    /// Empty if the field is too large for a JPEG.
    pub fn map_jpeg(&self) -> Vec<u8> {
        self.landscape.map_jpeg().unwrap_or_default()
    }
}

/// A level that is below the ground all round something, so that it does not float on a slope.
fn footing_m(map: &Map, [x_m, y_m]: [f64; 2], [east_m, north_m]: [f64; 2]) -> f64 {
    let around = (0..25).map(|i| [i % 5, i / 5].map(|step| 0.5 * f64::from(step) - 1.0));
    let heights_m = around.map(|[x, y]| map.ground().height_m(x_m + x * east_m, y_m + y * north_m));
    heights_m.fold(f64::MAX, f64::at_most) - 2.0
}

fn deck(map: &Map, pad: &Pad, number: u32) -> raster::Pad {
    raster::Pad {
        centre_m: Vec3::new(pad.x_m, pad.y_m, pad.z_m),
        side_m: PAD_SIDE_M,
        plinth_m: pad.z_m - footing_m(map, [pad.x_m, pad.y_m], [0.5 * PAD_SIDE_M; 2]),
        colour: if pad.fuel { FUEL_RING } else { PLAIN_RING },
        number,
    }
}

fn solid(map: &Map, object: &Object) -> Solid {
    let base_m = footing_m(map, [object.x_m, object.y_m], object.reach_m());
    let (centre_m, [across_m, along_m]) =
        (Vec3::new(object.x_m, object.y_m, base_m), object.sides_m());
    Solid {
        shape: if object.kind == ObjectKind::Building { Shape::Box } else { Shape::Cylinder },
        pose: Pose::from_angles(centre_m, object.heading_deg, 0.0, 0.0),
        size_m: [along_m, across_m, object.top_m() - base_m],
        colour: object.colour,
    }
}

/// A ball as wide as its tower, with its centre at the top.
fn lamp(tower: &Object) -> Light {
    let position_m = Vec3::new(tower.x_m, tower.y_m, tower.top_m());
    Light { position_m, radius_m: 0.5 * tower.width_m, colour: tower.colour }
}

/// Hues a golden angle apart, so that any number of teams are spread round the circle.
pub fn team_colour(team: usize) -> Rgb {
    let twelfths = team as f64 * 137.508 / 30.0;
    // From HSL, at a saturation of 75% and a lightness of 55%.
    [0.0, 8.0, 4.0].map(|start| {
        let at = (start + twelfths) % 12.0;
        (255.0 * (0.55 - 0.3375 * (at - 3.0).at_most(9.0 - at).clamp(-1.0, 1.0))).round() as u8
    })
}

fn hull(craft: &CraftView) -> Pose {
    Pose::from_angles(craft.position_m.into(), craft.heading_deg, craft.pitch_deg, craft.roll_deg)
}

/// The buffers for one picture at a time, from any helicopter.
pub struct Camera {
    frame: Frame,
}

impl Camera {
    /// Each side is held to between 1 and 4096 pixels.
    pub fn new(width: usize, height: usize) -> Self {
        Self { frame: Frame::new(width, height) }
    }

    /// `None` if the snapshot has no such craft.
    pub fn jpeg(
        &mut self,
        scenery: &Scenery,
        snapshot: &Snapshot,
        craft: usize,
    ) -> Option<Vec<u8>> {
        self.draw(scenery, snapshot, craft).map(Frame::jpeg)
    }

    /// `None` if the snapshot has no such craft.
    pub fn draw(&mut self, scenery: &Scenery, snapshot: &Snapshot, craft: usize) -> Option<&Frame> {
        let carrier = hull(snapshot.craft.get(craft)?);
        let pose =
            Pose { position_m: carrier.place_m(MOUNT_M.into()), ..carrier.pitched(-TILT_DEG) };
        Some(self.shoot(scenery, snapshot, pose, Some(carrier), &scenery.lights))
    }

    /// From a camera that no craft carries, with some more lights.
    pub fn draw_from(
        &mut self,
        scenery: &Scenery,
        snapshot: &Snapshot,
        pose: Pose,
        beacons: &[Light],
    ) -> &Frame {
        self.shoot(scenery, snapshot, pose, None, &[&scenery.lights, beacons].concat())
    }

    fn shoot(
        &mut self,
        scenery: &Scenery,
        snapshot: &Snapshot,
        pose: Pose,
        carrier: Option<Pose>,
        lights: &[Light],
    ) -> &Frame {
        let from_m = carrier.unwrap_or(pose).position_m;
        let is_apart =
            |view: &CraftView| (Vec3::from(view.position_m) - from_m).length() > OVERLAP_M;
        let others = snapshot.craft.iter().enumerate().filter(|(_, view)| is_apart(view));
        let helicopters = others.map(|(number, view)| {
            let (colour, turns_a_tick) = match view.status {
                Status::Crashed => (WRECK, 0.0),
                _ => (team_colour(number / CRAFT_PER_TEAM), 0.09),
            };
            let rotor_turns = turns_a_tick * (snapshot.tick as f64 + number as f64);
            Helicopter { pose: hull(view), colour, rotor_turns }
        });
        let scene = Scene {
            pads: &scenery.pads,
            solids: &scenery.solids,
            lights,
            helicopters: &helicopters.collect::<Vec<_>>(),
            carrier,
        };
        let camera = raster::Camera { pose, field_of_view_deg: FIELD_OF_VIEW_DEG };
        self.frame.draw(&scenery.landscape, &camera, &scene);
        &self.frame
    }
}
