//! The numbers that describe one flight. The key table says what each means and may be.

use std::f64::consts::TAU;

use super::start::Start;

/// A scenario's values: the nominal ones, or those drawn for one flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub planet: Planet,
    pub vehicle: Vehicle,
    pub attitude: Attitude,
    pub start: Start,
    pub ground_elevation_m: f64,
    /// What terrain or an outline adds to that below the start. No key sets it.
    pub start_relief_m: f64,
    pub target: Site,
    /// What the pilot `orbit` is to get above, or 0 to leave that to it.
    pub orbit_periapsis_altitude_m: f64,
    pub wind: Wind,
    pub sensors: Sensors,
    pub touchdown: Touchdown,
    pub step_s: f64,
    pub time_limit_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planet {
    pub mu_m3_s2: f64,
    pub radius_m: f64,
    pub day_s: f64,
    pub spin: bool,
    pub has_atmosphere: bool,
    pub atmosphere: Atmosphere,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Atmosphere {
    pub surface_density_kg_m3: f64,
    pub scale_height_m: f64,
    pub top_m: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vehicle {
    pub dry_mass_kg: f64,
    pub fuel_kg: f64,
    pub unlimited_fuel: bool,
    pub max_thrust_n: f64,
    pub exhaust_speed_m_s: f64,
    pub min_throttle: f64,
    pub max_throttle: f64,
    pub drag_area_m2: f64,
    pub engine_delay_s: f64,
    pub engine_lag_s: f64,
    pub has_parachute: bool,
    pub parachute: Parachute,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parachute {
    pub drag_area_m2: f64,
    pub max_load_n: f64,
    pub max_speed_m_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attitude {
    pub rigid: bool,
    pub max_acceleration_deg_s2: f64,
    pub max_rate_deg_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub is_set: bool,
    pub latitude_deg: f64,
    pub longitude_deg: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    pub speed_m_s: f64,
    pub towards_deg: f64,
    pub gust_m_s: f64,
    pub gust_time_s: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sensors {
    pub height_noise_m: f64,
    pub height_bias_m: f64,
    pub velocity_noise_m_s: f64,
    pub velocity_bias_m_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touchdown {
    pub height_m: f64,
    pub max_descent_rate_m_s: f64,
    pub max_ground_speed_m_s: f64,
    pub max_tilt_deg: f64,
    pub max_slope_deg: f64,
}

impl Planet {
    pub fn spin_rad_s(&self) -> f64 {
        if self.spin { TAU / self.day_s } else { 0.0 }
    }
}

impl Vehicle {
    /// The engine's dead time and lag together.
    pub fn late_s(&self) -> f64 {
        self.engine_delay_s + self.engine_lag_s
    }
}

impl Setup {
    pub fn ground_radius_m(&self) -> f64 {
        self.planet.radius_m + self.start_ground_m()
    }

    /// The elevation of the ground below the start.
    pub fn start_ground_m(&self) -> f64 {
        self.ground_elevation_m + self.start_relief_m
    }

    pub fn start_height_m(&self) -> f64 {
        self.start.position_m(&self.planet).length() - self.ground_radius_m()
    }

    pub fn surface_gravity_m_s2(&self) -> f64 {
        self.planet.mu_m3_s2 / (self.ground_radius_m() * self.ground_radius_m())
    }
}
