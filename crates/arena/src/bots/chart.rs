//! What a team knows of the map.

use downrange_math::{Real, Vec3};

use crate::flight::Air;
use crate::map::{BlindZone, Pad, Tops};
use crate::messages::{Sector, Welcome};

/// Routes keep this far from the blind zone.
const ZONE_MARGIN_M: f64 = 100.0;

#[derive(Clone)]
pub(super) struct Chart {
    pub pads: Vec<Pad>,
    pub zone: Option<BlindZone>,
    pub tank_kg: f64,
    pub tops: Tops,
    pub sectors_seen: u32,
    lowest_pad_m: f64,
}

impl Chart {
    pub fn new(welcome: &Welcome) -> Self {
        Self {
            pads: welcome.pads.clone(),
            zone: welcome.blind_zone,
            tank_kg: welcome.tank_kg,
            tops: Tops::unseen(),
            sectors_seen: 0,
            lowest_pad_m: welcome.pads.iter().fold(f64::MAX, |low_m, pad| low_m.at_most(pad.z_m)),
        }
    }

    pub fn is_of(&self, welcome: &Welcome) -> bool {
        self.pads == welcome.pads && self.zone == welcome.blind_zone
    }

    pub fn learn(&mut self, sector: &Sector) {
        self.sectors_seen += u32::from(self.tops.learn(sector));
    }

    pub fn density_kg_m3(&self, altitude_m: f64) -> f64 {
        Air::density_kg_m3(altitude_m - self.lowest_pad_m)
    }

    /// The middle of a pad's deck.
    pub fn deck_m(&self, pad: usize) -> Option<Vec3> {
        self.pads.get(pad).map(|pad| Vec3::new(pad.x_m, pad.y_m, pad.z_m))
    }

    /// Whether a straight flight comes too near the blind zone. From beside it, only coming
    /// nearer still is too near.
    pub fn crosses_zone(&self, from_m: Vec3, to_m: Vec3) -> bool {
        self.zone.is_some_and(|zone| {
            let (line_m, centre_m) =
                (level(to_m - from_m), level(Vec3::new(zone.x_m, zone.y_m, 0.0) - from_m));
            let share = centre_m.dot(line_m) / line_m.length_squared().at_least(1.0);
            let nearest_m = (centre_m - line_m * share.clamp(0.0, 1.0)).length();
            nearest_m < (zone.radius_m + ZONE_MARGIN_M).at_most(centre_m.length() - 1.0)
        })
    }

    /// The nearest pad that is `wanted` and can be flown to in a straight line.
    pub fn nearest_pad(&self, from_m: Vec3, wanted: impl Fn(&Pad) -> bool) -> Option<usize> {
        let pads = self.pads.iter().zip(0..).filter(|(pad, _)| wanted(pad));
        let pads =
            pads.filter(|(pad, _)| !self.crosses_zone(from_m, Vec3::new(pad.x_m, pad.y_m, 0.0)));
        let distances = pads.map(|(pad, number)| (pad.distance_m(from_m.x, from_m.y), number));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number)
    }

    pub fn top_m(&self, place_m: Vec3, reach_m: f64) -> f64 {
        self.tops.around_m([place_m.x, place_m.y], reach_m)
    }
}

/// Without its vertical part.
pub(super) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, vector.y, 0.0)
}
