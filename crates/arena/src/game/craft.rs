//! One helicopter's part of the game's state.

use downrange_math::{Stream, Vec3};
use serde::{Deserialize, Serialize};

use super::missions::Ladder;
use super::sweep::Sweep;
use crate::flight::{Air, Body, Demand, HALF_HEIGHT_M, Helicopter, TANK_KG, failsafe};
use crate::input::Steering;
use crate::messages::{Assist, Contract, Mode, Status};
use crate::{Input, Map, Settings, TICK_S};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Craft {
    pub helicopter: Helicopter,
    pub status: Status,
    /// The pad that it is landed on.
    pub pad: Option<usize>,
    /// For a wreck.
    pub reset_tick: u64,
    /// Whether it passes through other craft, as it does at a pad.
    pub sheltered: bool,
    /// With its tick filled in. `None` in the failsafe.
    pub steering: Option<Steering>,
    /// The last tick that the steering holds for, or held for.
    pub held_tick: u64,
    pub wanted: Option<Assist>,
    pub contract: Option<Contract>,
    /// How long it has been loading or unloading.
    pub handling_ticks: u64,
    pub ladder: Option<Ladder>,
    pub sweep: Sweep,
}

/// Where [`crate::Game::place`] puts a craft. It keeps its job and its cargo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position_m: [f64; 3],
    pub velocity_m_s: [f64; 3],
    pub pitch_deg: f64,
    pub roll_deg: f64,
    pub heading_deg: f64,
    pub fuel_kg: f64,
}

impl Placement {
    /// Still and level, facing north, with a full tank.
    pub fn at(position_m: [f64; 3]) -> Self {
        let (pitch_deg, roll_deg, heading_deg) = (0.0, 0.0, 0.0);
        Self {
            position_m,
            velocity_m_s: [0.0; 3],
            pitch_deg,
            roll_deg,
            heading_deg,
            fuel_kg: TANK_KG,
        }
    }
}

impl Craft {
    pub fn new(map: &Map, pad: usize, settings: &Settings, stream: &mut Stream) -> Self {
        let heading_deg = stream.index(360) as f64;
        let helicopter = parked(map, pad, heading_deg);
        Self {
            helicopter,
            status: Status::Landed,
            pad: Some(pad),
            reset_tick: 0,
            sheltered: true,
            steering: None,
            held_tick: 0,
            wanted: None,
            contract: None,
            handling_ticks: 0,
            ladder: settings.missions.then(|| Ladder::new(map, pad, heading_deg)),
            sweep: Sweep::around(helicopter.body.place_m()),
        }
    }

    pub fn reset(&mut self, map: &Map, pad: usize) {
        self.helicopter = parked(map, pad, self.helicopter.body.axes().heading_deg());
        (self.status, self.pad, self.sheltered) = (Status::Landed, Some(pad), true);
        self.sweep = Sweep::around(self.helicopter.body.place_m());
    }

    /// False if the placement is not one that could be flown from.
    pub fn place(&mut self, at: &Placement) -> bool {
        let body = Body::at_rest(at.position_m.into(), at.pitch_deg, at.roll_deg, at.heading_deg);
        let body = Body { velocity_m_s: at.velocity_m_s.into(), ..body };
        let cargo_kg = self.helicopter.cargo_kg;
        self.helicopter =
            Helicopter { cargo_kg, ..Helicopter::new(body, at.fuel_kg.clamp(0.0, TANK_KG)) };
        (self.status, self.pad, self.sheltered) = (Status::Flying, None, false);
        self.sweep = Sweep::around(body.place_m());
        body.is_sound() && !at.fuel_kg.is_nan()
    }

    /// Takes an input that arrived while `tick` was the newest observation's.
    pub fn steer(&mut self, input: &Input, tick: u64) {
        if input.release && self.steering.take().is_some() {
            self.held_tick = tick;
        }
        let Some(steering) = input.steering else { return };
        let answered = Some(steering.tick.map_or(tick, |answered| answered.min(tick)));
        if self.steering.is_none_or(|held| answered >= held.tick) {
            self.steering = Some(Steering { tick: answered, ..steering });
            self.held_tick = tick + u64::from(steering.hold_ticks);
        }
    }

    /// How it is to be flown up to `tick`.
    pub fn demand(&mut self, air: &Air, map: &Map, tick: u64) -> Demand {
        self.steering = self.steering.filter(|_| tick <= self.held_tick);
        let wanted = match self.steering {
            Some(steering) if steering.assisted => steering.assist(),
            Some(steering) => {
                self.wanted = None;
                return Demand::Controls(steering.controls());
            }
            None => {
                let alone_s = tick.saturating_sub(self.held_tick) as f64 * TICK_S;
                failsafe(&self.helicopter, air, map, alone_s)
            }
        };
        self.wanted = Some(wanted);
        Demand::Assist(wanted)
    }

    pub fn mode(&self) -> Mode {
        match self.steering {
            Some(Steering { assisted: true, .. }) => Mode::Assist,
            Some(_) => Mode::Controls,
            None => Mode::Failsafe,
        }
    }

    /// Of the skids, over what lies below.
    pub fn height_m(&self, map: &Map) -> f64 {
        let Vec3 { x, y, z } = self.helicopter.body.position_m;
        z - HALF_HEIGHT_M - map.surface_m(x, y)
    }

    pub fn end_contract(&mut self) {
        (self.contract, self.handling_ticks, self.helicopter.cargo_kg) = (None, 0, 0.0);
    }

    /// Every pad that its state names.
    pub fn pads(&self) -> impl Iterator<Item = usize> {
        let job = self.contract.into_iter().flat_map(|held| [held.job.from, held.job.to]);
        job.chain(self.pad).chain(self.ladder.map(|ladder| ladder.pad))
    }
}

fn parked(map: &Map, pad: usize, heading_deg: f64) -> Helicopter {
    let pad = map.pads()[pad];
    let position_m = Vec3::new(pad.x_m, pad.y_m, pad.z_m + HALF_HEIGHT_M);
    let body = Body::at_rest(position_m, 0.0, 0.0, heading_deg);
    Helicopter { touching: true, ..Helicopter::new(body, TANK_KG) }
}
