//! What is the same for all flights of a scenario.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use downrange_math::{PerLane, Real, Vec3};
use downrange_sky::Ephemeris;
use downrange_terrain::{Outline, Terrain};

use crate::scenario::Sensors;
use crate::world::{World, in_steps};
use crate::{Scenario, Setup};

/// The step, the limits and the nominal values, which are all that a pilot knows beforehand.
///
/// The switches come from the scenario and never from a flight's draws, so that a flight takes the
/// same path through the step alone and in a batch.
#[derive(Clone, Debug)]
pub struct Rules {
    pub nominal: Setup,
    pub nominal_world: World,
    pub step_s: f64,
    pub max_steps: f64,
    pub has_air: bool,
    pub has_wind: bool,
    pub has_sensor_errors: bool,
    pub has_sensor_noise: bool,
    pub rigid: bool,
    pub unlimited_fuel: bool,
    pub terrain: Option<Arc<Terrain>>,
    /// Never together with terrain.
    pub outline: Option<Arc<Outline>>,
    /// The other bodies, if they pull.
    pub sky: Option<Arc<Ephemeris>>,
    /// The planet-fixed unit vector towards where to land.
    pub target: Option<Vec3>,
    /// The least and greatest age, in steps, of a throttle command that is reaching the engine.
    pub(crate) delay_taps: [usize; 2],
}

impl Rules {
    pub fn new(scenario: &Scenario) -> Self {
        let nominal = *scenario.nominal();
        let extremes = scenario.extremes();
        let [shortest, longest] = extremes.map(|setup| World::new(&setup).delay_steps);
        let (strongest, noisiest) = (extremes[1].wind, extremes[1].sensors);
        let has_air = nominal.planet.has_atmosphere;
        Self {
            nominal,
            nominal_world: World::new(&nominal),
            step_s: nominal.step_s,
            max_steps: in_steps(nominal.time_limit_s, nominal.step_s).ceil().at_least(1.0),
            has_air,
            has_wind: has_air && strongest.speed_m_s + strongest.gust_m_s > 0.0,
            has_sensor_errors: extremes.iter().any(|setup| setup.sensors != Sensors::default()),
            has_sensor_noise: noisiest.height_noise_m + noisiest.velocity_noise_m_s > 0.0,
            rigid: nominal.attitude.rigid,
            unlimited_fuel: nominal.vehicle.unlimited_fuel,
            terrain: scenario.relief().terrain.clone(),
            outline: scenario.shared_outline(),
            sky: scenario.sky().pulling().cloned(),
            target: scenario.target(),
            delay_taps: [shortest.floor() as usize, longest.ceil() as usize],
        }
    }

    /// Whether this is a descent through wind with none of the costly options: the usual batch.
    pub(crate) fn is_plain(&self) -> bool {
        let is_costly =
            self.has_sensor_errors || self.rigid || self.has_relief() || self.sky.is_some();
        self.has_wind && !is_costly && !self.unlimited_fuel
    }

    /// Whether the ground is anything but a sphere.
    pub fn has_relief(&self) -> bool {
        self.terrain.is_some() || self.outline.is_some()
    }

    /// The least and the most that relief adds to the ground's elevation.
    pub fn relief_bounds_m(&self) -> [f64; 2] {
        match (&self.terrain, &self.outline) {
            (Some(terrain), _) => terrain.elevation_bounds_m(),
            (_, Some(outline)) => {
                outline.radius_bounds_m().map(|m| m - self.nominal.planet.radius_m)
            }
            _ => [0.0; 2],
        }
    }

    /// What relief adds to the ground's elevation in a planet-fixed direction. Of an overhang,
    /// that of its top.
    pub fn relief_m(&self, direction: Vec3) -> f64 {
        match (&self.terrain, &self.outline) {
            (Some(terrain), _) => terrain.elevation_m(direction),
            (_, Some(outline)) => outline.radius_m(direction) - self.nominal.planet.radius_m,
            _ => 0.0,
        }
    }

    pub(crate) fn without_relief(&self) -> Self {
        Self { terrain: None, outline: None, sky: self.sky.clone(), ..*self }
    }

    /// Plain rules with their switches spelt out, so that the compiler can drop the other paths.
    #[inline(always)]
    pub(crate) fn known_to_be_plain(&self) -> ManuallyDrop<Self> {
        ManuallyDrop::new(Self {
            has_air: true,
            has_wind: true,
            has_sensor_errors: false,
            has_sensor_noise: false,
            rigid: false,
            unlimited_fuel: false,
            terrain: None,
            outline: None,
            sky: None,
            ..*self
        })
    }

    /// The nominal world in every lane of `like`.
    #[inline(always)]
    pub fn nominal_world_in<R: Real>(&self, like: R) -> World<R> {
        World::spread(&self.nominal_world, like)
    }

    /// How many past throttle commands the engine or a pilot can ask for.
    pub(crate) fn queue_length(&self) -> usize {
        self.delay_taps[1].max(self.nominal_world.delay_steps.ceil() as usize) + 2
    }
}
