//! The rules that tie several keys together, checked for every value that can be drawn.

use downrange_math::{Real, Vec3};

use super::{KEYS, Key, Scenario};
use crate::input::{Entry, InputError, show_number};

const MAX_STEPS: f64 = 1e9;
const MAX_DELAY_STEPS: f64 = 10_000.0;
/// Far deeper, density overflows.
const MAX_DEPTH_SCALE_HEIGHTS: f64 = 30.0;
/// A start written as radius plus touchdown height may come out a rounding error lower.
pub(super) const ROUNDING_M: f64 = 1e-6;

impl Scenario {
    pub(super) fn checked(mut self) -> Result<Self, InputError> {
        self.forget_switched_off_tables();
        self.turn_velocity_with_place();
        self.survey()?;
        self.check_dispersions()?;
        self.check_run()?;
        self.check_vehicle()?;
        self.sky.check_start(&self.nominal)?;
        match self.outline() {
            Some(outline) => self.check_outline(outline)?,
            None => self.check_start()?,
        }
        self.check_converted_start()?;
        self.check_air()?;
        Ok(self)
    }

    /// A start that is scattered over the globe keeps its motion over the ground.
    fn turn_velocity_with_place(&mut self) {
        let scatters = |name: &str| matches!(name, "start.latitude_deg" | "start.longitude_deg");
        if self.dispersions.iter().any(|each| scatters(&each.name)) {
            self.nominal.start.as_local_velocity(&self.nominal.planet);
        }
    }

    /// Brings the terrain or outline, the sky, and the ground below the start up to date.
    pub(super) fn survey(&mut self) -> Result<(), InputError> {
        self.relief.build(&self.nominal.planet)?;
        self.drawn.build(self.nominal.planet.radius_m);
        self.sky.build(&mut self.nominal, |name| self.relief.read(name))?;
        self.nominal.start_relief_m = self.relief_below_start_m(&self.nominal);
        Ok(())
    }

    /// A file leaves these out, so they must not tell two scenarios apart.
    fn forget_switched_off_tables(&mut self) {
        let (setup, defaults) = (&mut self.nominal, Self::untitled().nominal);
        if !setup.planet.has_atmosphere {
            setup.planet.atmosphere = defaults.planet.atmosphere;
        }
        if !setup.vehicle.has_parachute {
            setup.vehicle.parachute = defaults.vehicle.parachute;
        }
        if !setup.target.is_set {
            setup.target = defaults.target;
        }
    }

    pub(super) fn refuse(&self, name: &str, problem: String) -> Result<(), InputError> {
        let value = Key::find(name).map(|key| key.get(&self.nominal).to_string());
        Err(InputError::of_key(name, value.unwrap_or_default(), problem))
    }

    fn check_dispersions(&self) -> Result<(), InputError> {
        for dispersion in &self.dispersions {
            let limits = dispersion.target.limits();
            let bounds = dispersion.bounds(&self.nominal);
            if let Some(outside) = bounds.into_iter().find(|&bound| !limits.hold(bound)) {
                return Err(InputError::of_key(
                    &format!("dispersions.{}", dispersion.name),
                    dispersion.distribution,
                    format_args!(
                        "can draw {}, but the value must be {limits}",
                        show_number(outside)
                    ),
                ));
            }
        }
        Ok(())
    }

    fn check_run(&self) -> Result<(), InputError> {
        let step_s = self.nominal.step_s;
        if self.nominal.time_limit_s / step_s > MAX_STEPS {
            let (step, most) = (show_number(step_s), show_number(MAX_STEPS * step_s));
            let problem = format!(
                "a flight may have at most 1e9 steps, so with run.step_s = {step} this must be at \
                 most {most}"
            );
            return self.refuse("run.time_limit_s", problem);
        }
        Ok(())
    }

    fn check_vehicle(&self) -> Result<(), InputError> {
        let [low, high] = self.extremes().map(|setup| setup.vehicle);
        let longest_s = MAX_DELAY_STEPS * self.nominal.step_s;
        if high.engine_delay_s.at_least(self.nominal.vehicle.engine_delay_s) > longest_s {
            let problem = format!("must be at most 10000 steps, {} s", show_number(longest_s));
            return self.refuse("vehicle.engine_delay_s", problem);
        }
        if high.min_throttle > low.max_throttle {
            let problem = format!("must be at most vehicle.max_throttle, {}", low.max_throttle);
            return self.refuse("vehicle.min_throttle", problem);
        }
        if low.unlimited_fuel && low.fuel_kg.at_most(self.nominal.vehicle.fuel_kg) == 0.0 {
            let problem = "must be above 0 while vehicle.unlimited_fuel = true".to_owned();
            return self.refuse("vehicle.fuel_kg", problem);
        }
        if self.nominal.start.parachute_open && !low.has_parachute {
            let problem = "must be \"stowed\" while vehicle.parachute = false".to_owned();
            return self.refuse("start.parachute", problem);
        }
        Ok(())
    }

    fn check_start(&self) -> Result<(), InputError> {
        let nominal = &self.nominal;
        let [low, high] = self.extremes();
        if low.ground_radius_m().at_most(nominal.ground_radius_m()) < 0.5 * low.planet.radius_m {
            let problem = "must stay above minus half of planet.radius_m".to_owned();
            return self.refuse("ground.elevation_m", problem);
        }
        let key = if nominal.start.geographic { "start.altitude_m" } else { "start.position_m" };
        let least_m = nominal.touchdown.height_m;
        let refuse = |start: &str, height_m: f64| {
            let side = if height_m < 0.0 { "underground" } else { "above the ground" };
            let problem = format!(
                "{start} {:.2} m {side}. It must be at least touchdown.height_m ({least_m} m) \
                 above the ground, which is {:.2} m above planet.radius_m = {} there",
                height_m.abs(),
                nominal.start_ground_m(),
                show_number(nominal.planet.radius_m),
            );
            self.refuse(key, problem)
        };
        let nominal_m = match nominal.start.geographic {
            true => self.start_altitude_m() - nominal.start_ground_m(),
            false => nominal.start_height_m(),
        };
        if nominal_m < least_m - ROUNDING_M {
            return refuse("the start is", nominal_m);
        }
        let ground = if self.start_follows_ground() { nominal } else { &high };
        let lowest_m = self.lowest_start_altitude_m() - ground.start_ground_m();
        if lowest_m < least_m - ROUNDING_M {
            return refuse("with these dispersions the start can be", lowest_m);
        }
        Ok(())
    }

    /// A start that was turned into its other form must still fit in a file.
    fn check_converted_start(&self) -> Result<(), InputError> {
        let mut scratch = self.nominal;
        KEYS.iter()
            .filter(|key| key.table() == "start" && key.is_written(&self.nominal))
            .try_for_each(|key| {
                let value = key.get(&self.nominal);
                key.set(&mut scratch, &Entry { key: key.name.to_owned(), value, line: None })
            })
    }

    fn check_air(&self) -> Result<(), InputError> {
        let [low, _] = self.extremes();
        let deepest_m = -MAX_DEPTH_SCALE_HEIGHTS * low.planet.atmosphere.scale_height_m;
        if low.planet.has_atmosphere && low.ground_elevation_m < deepest_m {
            let problem = format!(
                "must stay above {}: the air grows denser without limit below the datum, so the \
                 ground may be at most {MAX_DEPTH_SCALE_HEIGHTS} times \
                 planet.atmosphere.scale_height_m below it",
                show_number(deepest_m)
            );
            return self.refuse("ground.elevation_m", problem);
        }
        let depth_m =
            self.outline().map(|outline| low.planet.radius_m - outline.radius_bounds_m()[0]);
        if let Some(depth_m) = depth_m.filter(|&m| low.planet.has_atmosphere && m > -deepest_m) {
            let problem = format!(
                "must be at least {:.2}: the outline goes {depth_m:.1} m below the datum, and the \
                 air grows denser there without limit",
                depth_m / MAX_DEPTH_SCALE_HEIGHTS
            );
            return self.refuse("planet.atmosphere.scale_height_m", problem);
        }
        Ok(())
    }

    /// As written: a position would turn one below the planet's centre into one above it.
    pub(super) fn start_altitude_m(&self) -> f64 {
        self.nominal.start.clone().as_geographic(&self.nominal.planet)[0]
    }

    fn lowest_start_altitude_m(&self) -> f64 {
        let (start, planet) = (self.nominal.start, &self.nominal.planet);
        let (mut fixed_in_space, mut lowest_m) = (!start.geographic, self.start_altitude_m());
        let origin_m = <[f64; 3]>::from(start.origin.unwrap_or_default().0);
        let mut nearest = <[f64; 3]>::from(start.position_m(planet));
        let largest_radius_m = self.extremes()[1].planet.radius_m;
        for dispersion in &self.dispersions {
            if let Some(axis) = dispersion.name.strip_prefix("start.position_m[") {
                let axis = usize::from(axis.as_bytes()[0] - b'0');
                let [low, high] = dispersion.bounds(&self.nominal).map(|m| m + origin_m[axis]);
                nearest[axis] = 0.0_f64.clamp(low, high);
                fixed_in_space = true;
            }
        }
        if fixed_in_space {
            lowest_m = Vec3::from(nearest).length() - largest_radius_m;
        }
        match self.dispersions.iter().find(|each| each.name == "start.altitude_m") {
            Some(altitude) => altitude.distribution.bounds(lowest_m)[0],
            None => lowest_m,
        }
    }
}
