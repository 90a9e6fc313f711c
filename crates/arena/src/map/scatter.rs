//! Places pads and landmarks by a seed.

use downrange_math::{Real, Stream, sin_cos_turns};
use downrange_terrain::flat::Heightfield;

use super::{BlindZone, Object, ObjectKind, PAD_SIDE_M, Pad, SIZE_M};

const PADS: usize = 300;
const MARGIN_M: f64 = 400.0;
const LIGHT_COLOURS: [[u8; 3]; 6] =
    [[255, 0, 0], [255, 255, 0], [0, 255, 0], [0, 255, 255], [0, 0, 255], [255, 0, 255]];
const WALL_COLOURS: [[u8; 3]; 4] =
    [[222, 214, 196], [176, 98, 76], [150, 156, 164], [204, 176, 128]];

pub(super) struct Land<'a> {
    pub ground: &'a Heightfield,
    pub water_m: f64,
    pub seed: u64,
}

impl Land<'_> {
    /// Every third has fuel. Where good sites run out, worse ones are taken.
    pub fn pads(&self, objects: &[Object]) -> Vec<Pad> {
        let mut stream = Stream::new(self.seed, 0, "arena pads");
        let mut pads: Vec<Pad> = Vec::new();
        for attempt in 0..60_000 {
            let [x_m, y_m] = anywhere(&mut stream);
            let pad = Pad { x_m, y_m, z_m: 0.0, fuel: pads.len().is_multiple_of(3) };
            let level_m = self.ground.height_m(x_m, y_m);
            let around = |side_m: f64| [x_m + side_m, y_m + side_m];
            let rise_m = self.ground.highest_m(around(-PAD_SIDE_M), around(PAD_SIDE_M)) - level_m;
            if (level_m > self.water_m + 2.0 || attempt > 40_000)
                && rise_m < 8.0 + f64::from(attempt) / 500.0
                && pads.iter().all(|other| other.distance_m(x_m, y_m) > 500.0)
                && !objects.iter().any(|object| object.crowds(&pad))
            {
                pads.push(pad);
                if pads.len() == PADS {
                    break;
                }
            }
        }
        pads
    }

    /// Villages beside some pads, masts on high ground, and lights in the blind zone.
    pub fn objects(&self, pads: &[Pad], zone: Option<BlindZone>) -> Vec<Object> {
        let mut stream = Stream::new(self.seed, 0, "arena objects");
        let mut objects = Vec::new();
        for pad in pads.iter().step_by(6).take(60) {
            objects.extend((0..8).map(|_| building(pad, &mut stream)));
        }
        for _ in 0..40 {
            let height_m = |[x_m, y_m]: &[f64; 2]| self.ground.height_m(*x_m, *y_m);
            let sites = (0..4).map(|_| anywhere(&mut stream));
            let site = sites.max_by(|a, b| height_m(a).total_cmp(&height_m(b))).unwrap_or_default();
            let height_m = stream.between(50.0, 120.0).round();
            objects.push(cylinder(ObjectKind::Tower, site, 6.0, height_m, [214, 72, 56]));
        }
        objects.retain(|object| {
            let [east, north] = self.ground.slope(object.x_m, object.y_m);
            let level = object.kind == ObjectKind::Tower || east.squared() + north.squared() < 0.06;
            level
                && self.ground.height_m(object.x_m, object.y_m) > self.water_m + 1.0
                && pads.iter().all(|pad| pad.distance_m(object.x_m, object.y_m) > 90.0)
        });
        for (number, colour) in LIGHT_COLOURS.into_iter().enumerate() {
            let Some(zone) = zone else { break };
            let mut lights = (0..20).map(|shift| {
                let turns = (number as f64 + f64::from(shift) / 20.0) / LIGHT_COLOURS.len() as f64;
                let site = beside([zone.x_m, zone.y_m], 0.6 * zone.radius_m, turns);
                cylinder(ObjectKind::Light, site, 14.0, 150.0, colour)
            });
            objects.extend(lights.find(|light| !pads.iter().any(|pad| light.crowds(pad))));
        }
        objects
    }
}

fn anywhere(stream: &mut Stream) -> [f64; 2] {
    [(); 2].map(|()| stream.between(MARGIN_M, SIZE_M - MARGIN_M).round())
}

fn beside([x_m, y_m]: [f64; 2], distance_m: f64, turns: f64) -> [f64; 2] {
    let (sin, cos) = sin_cos_turns(turns);
    [x_m + distance_m * sin, y_m + distance_m * cos].map(|at_m| at_m.round().clamp(0.0, SIZE_M))
}

fn building(pad: &Pad, stream: &mut Stream) -> Object {
    let [x_m, y_m] = beside([pad.x_m, pad.y_m], stream.between(95.0, 260.0), stream.uniform());
    Object {
        kind: ObjectKind::Building,
        x_m,
        y_m,
        z_m: 0.0,
        width_m: stream.between(12.0, 24.0).round(),
        length_m: Some(stream.between(18.0, 45.0).round()),
        height_m: (8.0 + 32.0 * stream.uniform().squared().squared()).round(),
        heading_deg: stream.between(0.0, 180.0).round(),
        colour: WALL_COLOURS[stream.index(WALL_COLOURS.len())],
    }
}

fn cylinder(kind: ObjectKind, site: [f64; 2], width_m: f64, height_m: f64, rgb: [u8; 3]) -> Object {
    let [x_m, y_m] = site;
    let (z_m, length_m, heading_deg) = (0.0, None, 0.0);
    Object { kind, x_m, y_m, z_m, width_m, length_m, height_m, heading_deg, colour: rgb }
}
