//! The terrain radar's spiral.

use serde::{Deserialize, Serialize};

use crate::map::{SECTORS, sector_of};

/// The spiral goes this many sectors out, and then starts again from under the craft.
const RINGS: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sweep {
    centre: [u8; 2],
    /// From the centre, in sectors east and north.
    offset: [i8; 2],
}

impl Sweep {
    pub fn around(place_m: [f64; 2]) -> Self {
        Self { centre: place_m.map(|at_m| sector_of(at_m) as u8), offset: [0; 2] }
    }

    /// `None` off the map.
    pub fn sector(&self) -> Option<[usize; 2]> {
        let [east, north] = [0, 1].map(|axis| {
            usize::from(self.centre[axis])
                .checked_add_signed(self.offset[axis].into())
                .filter(|&index| index < SECTORS)
        });
        Some([east?, north?])
    }

    /// On to the next sector that lies on the map, anticlockwise.
    pub fn advance(&mut self, place_m: [f64; 2]) {
        loop {
            let [x, y] = self.offset.map(i32::from);
            let [x, y] = match () {
                () if y <= 0 && x.abs() <= -y => [x + 1, y],
                () if x > 0 && x > y => [x, y + 1],
                () if y > -x => [x - 1, y],
                () => [x, y - 1],
            };
            self.offset = [x as i8, y as i8];
            if x.abs().max(y.abs()) > RINGS {
                *self = Self::around(place_m);
            }
            if self.sector().is_some() {
                return;
            }
        }
    }
}
