//! The ladder of intro missions.

use downrange_math::Vec3;
use serde::{Deserialize, Serialize};

use super::Craft;
use crate::messages::{Mission, MissionKind, Status};
use crate::{Map, TICKS_PER_S};

/// The point to fly to is this far over the highest thing on the way to it.
const POINT_CLEARANCE_M: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ladder {
    rung: MissionKind,
    /// How long the rung's condition has held.
    held_ticks: u64,
    heading_deg: f64,
    /// To fly over and then land on: the nearest to the start.
    pub pad: usize,
    point_z_m: f64,
}

impl Ladder {
    pub fn new(map: &Map, start: usize, start_heading_deg: f64) -> Self {
        let place_m = |pad: usize| [map.pads()[pad].x_m, map.pads()[pad].y_m];
        let pad = map.nearest_pad(place_m(start), Some(start));
        Self {
            rung: MissionKind::LiftOff,
            held_ticks: 0,
            heading_deg: (start_heading_deg + 120.0) % 360.0,
            pad,
            point_z_m: map.tops().along_m(place_m(start), place_m(pad)) + POINT_CLEARANCE_M,
        }
    }

    fn point_m(&self, map: &Map) -> [f64; 3] {
        [map.pads()[self.pad].x_m, map.pads()[self.pad].y_m, self.point_z_m]
    }

    pub fn mission(&self, map: &Map) -> Mission {
        let name = self.rung;
        Mission {
            name,
            pay: match name {
                MissionKind::LiftOff => 10,
                MissionKind::Hover | MissionKind::Turn => 20,
                MissionKind::FlyTo => 50,
                MissionKind::Land | MissionKind::Deliver => 100,
            },
            heading_deg: (name == MissionKind::Turn).then_some(self.heading_deg),
            point_m: (name == MissionKind::FlyTo).then(|| self.point_m(map)),
            pad: (name == MissionKind::Land).then_some(self.pad),
        }
    }

    /// Counts a tick, and says whether the rung is passed.
    pub fn passes(&mut self, craft: &Craft, map: &Map, delivered: bool) -> bool {
        let (body, flying) = (&craft.helicopter.body, craft.status == Status::Flying);
        let above = |height_m: f64| flying && craft.height_m(map) >= height_m;
        let (holds, needed_s) = match self.rung {
            MissionKind::LiftOff => (above(10.0), 0),
            MissionKind::Hover => (above(5.0) && body.velocity_m_s.length() < 2.0, 3),
            MissionKind::Turn => {
                let off_deg = (body.axes().heading_deg() - self.heading_deg).abs();
                (above(1.0) && !(10.0..=350.0).contains(&off_deg), 2)
            }
            MissionKind::FlyTo => {
                (flying && (body.position_m - Vec3::from(self.point_m(map))).length() < 25.0, 0)
            }
            MissionKind::Land => (craft.pad == Some(self.pad), 0),
            MissionKind::Deliver => (delivered, 0),
        };
        // What the failsafe does earns nothing.
        let holds = holds && (craft.steering.is_some() || delivered);
        self.held_ticks = if holds { self.held_ticks + 1 } else { 0 };
        holds && self.held_ticks >= needed_s * TICKS_PER_S
    }

    pub fn next(self) -> Option<Self> {
        let rung = match self.rung {
            MissionKind::LiftOff => MissionKind::Hover,
            MissionKind::Hover => MissionKind::Turn,
            MissionKind::Turn => MissionKind::FlyTo,
            MissionKind::FlyTo => MissionKind::Land,
            MissionKind::Land => MissionKind::Deliver,
            MissionKind::Deliver => return None,
        };
        Some(Self { rung, held_ticks: 0, ..self })
    }
}
