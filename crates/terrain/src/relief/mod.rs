//! The procedural ground: named landforms first, then seeded detail from large to small.

mod crater;
mod craters;
mod dunes;
mod hills;
mod landforms;
mod octaves;

pub(crate) use craters::Craters;
pub(crate) use dunes::Dunes;
pub(crate) use hills::Hills;
pub(crate) use landforms::{Form, Landforms};
pub(crate) use octaves::{Fields, Octaves};

use crate::curves::{lerp, ramp};

/// What is known about one point of the ground. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ground {
    pub elevation_m: f64,
    /// The part of the elevation that is only metres to tens of metres wide.
    pub fine_m: f64,
    /// How far an elevation grid stands in for the large landforms.
    pub surveyed: f64,
    /// 0 on young plains and 1 in old, cratered highlands.
    pub rugged: f64,
    /// Extra broken ground: basin rims, mountain ranges, canyon walls.
    pub broken: f64,
    /// Dark lava.
    pub mare: f64,
    pub ice: f64,
    /// Freshly thrown ejecta.
    pub fresh: f64,
    /// Floors of craters and canyons, where sand gathers.
    pub hollow: f64,
    pub dunes: f64,
    /// The colour of the dunes: darker on their crests.
    pub sand: f64,
    /// Caprock of mesas and ledges.
    pub bedrock: f64,
}

/// How strongly one size of detail shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    alone: f64,
    on_grid: f64,
    /// Whether a landing site keeps a little of it.
    fine: bool,
}

/// The settings that every size of detail shares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizing {
    pub radius_m: f64,
    pub roughness: f64,
    /// The spacing of the elevation grid; infinite without one.
    pub grid_step_m: f64,
}

impl Sizing {
    pub fn strength(&self, width_m: f64) -> Strength {
        let alone = lerp(self.roughness, 1.0, ramp(3e3, 40e3, width_m));
        // A grid already holds everything that is more than a few of its steps wide.
        let unresolved = ramp(3.5, 1.5, width_m / self.grid_step_m);
        Strength {
            alone,
            on_grid: self.roughness.clamp(0.0, alone) * unresolved,
            fine: width_m < 120.0,
        }
    }
}

impl Strength {
    #[inline(always)]
    pub fn on(self, ground: &Ground) -> f64 {
        lerp(self.alone, self.on_grid, ground.surveyed)
    }
}

impl Ground {
    #[inline(always)]
    fn raise(&mut self, height_m: f64, strength: Strength) {
        let height_m = height_m * strength.on(self);
        self.elevation_m += height_m;
        if strength.fine {
            self.fine_m += height_m;
        }
    }
}
