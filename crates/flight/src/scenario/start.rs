//! Where a flight starts, in whichever of the two forms the user chose.

use downrange_math::Vec3;

use super::setup::Planet;
use crate::frames::{LocalFrame, direction_of, latitude_longitude_deg, spin_velocity};

/// The form is kept, so that a start given by altitude follows a change of planet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// Whether `place` is altitude, latitude and longitude rather than inertial.
    pub geographic: bool,
    place: [f64; 3],
    /// Whether `motion` is east, north and up over the ground rather than inertial.
    pub local: bool,
    motion: [f64; 3],
    pub parachute_open: bool,
    /// The position and velocity of the body that the inertial forms are counted from, if that is
    /// not the planet. The sky sets it.
    pub origin: Option<(Vec3, Vec3)>,
}

impl Start {
    pub const fn inertial(place: [f64; 3], motion: [f64; 3]) -> Self {
        Self { geographic: false, place, local: false, motion, parachute_open: false, origin: None }
    }

    pub fn position_m(&self, planet: &Planet) -> Vec3 {
        if !self.geographic {
            return self.origin.map_or(self.place.into(), |(at, _)| at + self.place.into());
        }
        let [altitude_m, latitude_deg, longitude_deg] = self.place;
        direction_of(latitude_deg, longitude_deg) * (planet.radius_m + altitude_m)
    }

    pub fn velocity_m_s(&self, planet: &Planet) -> Vec3 {
        if !self.local {
            return self.origin.map_or(self.motion.into(), |(_, with)| with + self.motion.into());
        }
        let position = self.position_m(planet);
        LocalFrame::at(position.unit()).from_local(self.motion)
            + spin_velocity(planet.spin_rad_s(), position)
    }

    /// The same place, as an inertial position that can be edited.
    pub(super) fn as_position(&mut self, planet: &Planet) -> &mut [f64; 3] {
        if self.geographic {
            let origin_m = self.origin.unwrap_or_default().0;
            (self.place, self.geographic) = ((self.position_m(planet) - origin_m).into(), false);
        }
        &mut self.place
    }

    /// The same place, as an altitude, latitude and longitude that can be edited.
    pub(super) fn as_geographic(&mut self, planet: &Planet) -> &mut [f64; 3] {
        if !self.geographic {
            let position = self.position_m(planet);
            let (latitude_deg, longitude_deg) = latitude_longitude_deg(position);
            self.place = [position.length() - planet.radius_m, latitude_deg, longitude_deg];
            self.geographic = true;
        }
        &mut self.place
    }

    pub(super) fn as_velocity(&mut self, planet: &Planet) -> &mut [f64; 3] {
        if self.local {
            let origin_m_s = self.origin.unwrap_or_default().1;
            (self.motion, self.local) = ((self.velocity_m_s(planet) - origin_m_s).into(), false);
        }
        &mut self.motion
    }

    pub(super) fn as_local_velocity(&mut self, planet: &Planet) -> &mut [f64; 3] {
        if !self.local {
            let position = self.position_m(planet);
            let over_ground =
                self.velocity_m_s(planet) - spin_velocity(planet.spin_rad_s(), position);
            (self.motion, self.local) =
                (LocalFrame::at(position.unit()).to_local(over_ground), true);
        }
        &mut self.motion
    }

    /// Readies the start to be moved over the globe: level flight stays level, and rest stays rest.
    pub(super) fn anchor_to_ground(&mut self, planet: &Planet) {
        self.local |= self.motion == [0.0; 3];
        self.as_local_velocity(planet);
    }

    /// The same state, with no origin of its own.
    pub(super) fn count_from_planet(&mut self, planet: &Planet) {
        if !self.local {
            self.motion = self.velocity_m_s(planet).into();
        }
        if !self.geographic {
            self.place = self.position_m(planet).into();
        }
        self.origin = None;
    }

    /// Moves the start straight up.
    pub(super) fn raise(&mut self, planet: &Planet, by_m: f64) {
        if self.geographic {
            self.place[0] += by_m;
        } else {
            self.place = (Vec3::from(self.place) + self.position_m(planet).unit() * by_m).into();
        }
    }
}
