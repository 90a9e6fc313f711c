//! What is flown: planet, vehicle, start and disturbances, checked once when they are read.

mod built_in;
mod check;
mod dispersion;
mod drawn;
mod keys;
mod on_outline;
mod read;
mod relief;
mod rough;
mod setup;
mod sky;
mod start;
mod write;

use downrange_math::{Stream, Vec3};
use downrange_terrain::Recipe;

use crate::Outcome;
use crate::frames::{angle_between_deg, direction_of, to_planet_fixed};

pub use dispersion::{Dispersion, Distribution, Target};
use drawn::Drawn;
pub use keys::{KEYS, Key, Kind, key_names};
pub use relief::{Files, Relief};
pub use setup::{
    Atmosphere, Attitude, Parachute, Planet, Sensors, Setup, Touchdown, Vehicle, Wind,
};
pub use sky::Sky;
pub use start::Start;

/// The newest scenario file format.
const FORMAT: u32 = 1;

/// A start lower than this above the nominal ground moves with the drawn ground.
const LOW_START_M: f64 = 5000.0;

/// A planet, a vehicle, a start and their disturbances. Any value of this type can be flown.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    name: String,
    nominal: Setup,
    /// In the order of the key table.
    dispersions: Vec<Dispersion>,
    relief: Relief,
    drawn: Drawn,
    sky: Sky,
}

/// Which of a scenario's flights: this fixes every random draw in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlightId {
    seed: u64,
    number: u64,
    extreme: bool,
}

impl FlightId {
    /// Flight `number` of a trial with this `seed`.
    pub const fn new(seed: u64, number: u64) -> Self {
        Self { seed, number, extreme: false }
    }

    /// The seed.
    pub const fn seed(self) -> u64 {
        self.seed
    }

    /// The flight's number, from 0.
    pub const fn number(self) -> u64 {
        self.number
    }

    /// A flight with most dispersed values at an end of their range, for a search to train on.
    #[doc(hidden)]
    #[must_use]
    pub const fn extreme(self) -> Self {
        Self { extreme: true, ..self }
    }

    pub(crate) fn stream(self, purpose: &str) -> Stream {
        Stream::new(self.seed, self.number, purpose)
    }
}

impl Scenario {
    /// The title, such as "Ten kilometre drop".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether one flight differs from the next, through dispersions, gusts or sensor noise.
    pub fn is_random(&self) -> bool {
        let Setup { wind, sensors, planet, .. } = self.nominal;
        !self.dispersions.is_empty()
            || (planet.has_atmosphere && wind.gust_m_s > 0.0)
            || sensors.height_noise_m > 0.0
            || sensors.velocity_noise_m_s > 0.0
    }

    /// The name and value of each dispersed number, as drawn for this flight.
    pub fn draws(&self, flight: FlightId) -> Vec<(&str, f64)> {
        let drawn = self.disperse(flight);
        self.dispersions.iter().map(|each| (each.name.as_str(), each.target.get(&drawn))).collect()
    }

    /// The planet-fixed unit vector towards where to land: its `[target]`, or else its first pad.
    pub fn target(&self) -> Option<Vec3> {
        let target = self.nominal.target;
        match (target.is_set, self.outline()) {
            (true, _) => Some(direction_of(target.latitude_deg, target.longitude_deg)),
            (_, Some(outline)) => outline.pads().first().map(|pad| pad.middle_m.unit()),
            _ => self.terrain_recipe().site.map(|pad| pad.direction),
        }
    }

    #[doc(hidden)]
    pub fn nominal(&self) -> &Setup {
        &self.nominal
    }

    #[doc(hidden)]
    pub fn relief(&self) -> &Relief {
        &self.relief
    }

    #[doc(hidden)]
    pub fn sky(&self) -> &Sky {
        &self.sky
    }

    /// How high the Sun stands where and when a flight ended, if its light comes from a `[sky]`.
    pub fn sun_elevation_deg(&self, outcome: &Outcome) -> Option<f64> {
        let turned_rad = self.nominal.planet.spin_rad_s() * outcome.time_s;
        let sun_m = to_planet_fixed(self.sky.sun_m(outcome.time_s)?, turned_rad);
        let site_m = Vec3::from(outcome.site_m);
        Some(90.0 - angle_between_deg(sun_m - site_m, site_m))
    }

    /// That of its terrain or, for a smooth planet, of the terrain whose colours suit it.
    #[doc(hidden)]
    pub fn terrain_recipe(&self) -> Recipe {
        self.relief.recipe(&self.nominal.planet)
    }

    /// The name and contents of each file that the scenario needs.
    #[doc(hidden)]
    pub fn ground_files(&self) -> Vec<(String, Vec<u8>)> {
        let names = [self.relief.keys.colour_file.as_str()].into_iter().chain(self.sky.file());
        let others = names.filter_map(|name| Some((name.to_owned(), self.relief.read(name).ok()?)));
        self.relief.elevation_files().unwrap_or_default().into_iter().chain(others).collect()
    }

    /// The values for one flight.
    #[doc(hidden)]
    pub fn draw(&self, flight: FlightId) -> Setup {
        let mut setup = self.disperse(flight);
        if let Some(outline) = self.outline() {
            self.lift_out_of(outline, &mut setup);
            return Setup { start_relief_m: self.relief_below_start_m(&setup), ..setup };
        }
        setup.start_relief_m = self.relief_below_start_m(&setup);
        // A high start that is drawn into a mountain is moved too.
        if self.start_follows_ground() || setup.start_height_m() < setup.touchdown.height_m {
            let rise_m = setup.start_ground_m() - self.nominal.start_ground_m();
            setup.start.raise(&setup.planet, rise_m);
        }
        setup
    }

    /// Setups with every dispersed value at its lowest, and at its highest.
    #[doc(hidden)]
    pub fn extremes(&self) -> [Setup; 2] {
        [0, 1].map(|end| {
            let mut setup = self.nominal;
            for dispersion in &self.dispersions {
                *dispersion.target.slot(&mut setup) = dispersion.bounds(&self.nominal)[end];
            }
            setup
        })
    }

    fn disperse(&self, flight: FlightId) -> Setup {
        let mut setup = self.nominal;
        for dispersion in &self.dispersions {
            dispersion.apply(&mut setup, flight);
        }
        setup
    }

    fn relief_below_start_m(&self, setup: &Setup) -> f64 {
        let position_m = || setup.start.position_m(&setup.planet);
        match (&self.relief.terrain, self.outline()) {
            (Some(terrain), _) => terrain.elevation_m(position_m().unit()),
            (_, Some(outline)) => {
                // A lander with no legs may start a rounding error underground.
                let above_m = position_m() + position_m().unit() * (2.0 * check::ROUNDING_M);
                outline.radius_below_m(above_m) - setup.planet.radius_m
            }
            _ => 0.0,
        }
    }

    fn start_follows_ground(&self) -> bool {
        self.nominal.start_height_m() < LOW_START_M
    }

    /// Gives `target` this distribution in place of any that it has.
    fn set_dispersion(&mut self, target: Target, distribution: Option<Distribution>) {
        self.dispersions.retain(|each| each.target != target);
        self.dispersions.extend(distribution.map(|distribution| Dispersion {
            target,
            distribution,
            name: target.to_string(),
        }));
        self.dispersions.sort_by_key(|each| each.target);
    }
}
