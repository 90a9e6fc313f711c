//! The lander's state, and the one step that every flight goes through.

use downrange_math::{Real, Vec3, per_lane};

use crate::attitude::Attitude;
use crate::neighbours::Neighbours;
use crate::parachute::Parachute;
use crate::place::Place;
use crate::sensors::Sensors;
use crate::wind::Wind;
use crate::{Command, FlightId, Observation, Rules, Setup, ThrottleQueue, World};

/// One flight, or one in each lane. With its [`ThrottleQueue`], this is all of a flight's state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lander<R: Real = f64> {
    pub world: World<R>,
    pub steps: R,
    pub position_m: Vec3<R>,
    pub velocity_m_s: Vec3<R>,
    pub fuel_kg: R,
    /// What has been burnt from a tank that never empties.
    pub refilled_kg: R,
    pub engine_level: R,
    pub attitude: Attitude<R>,
    pub parachute: Parachute<R>,
    pub wind: Wind<R>,
    pub sensors: Sensors<R>,
    pub place: Place<R>,
    pub airspeed_m_s: R,
    /// Thrust and drag over the last step.
    pub sensed_m_s2: Vec3<R>,
    pub peak_sensed_squared: R,
    /// The last step at which it stood on the ground. Minus infinity if it never has.
    pub stood_at_step: R,
    pub neighbours: Neighbours<R>,
}

per_lane!(Lander {
    world,
    steps,
    position_m,
    velocity_m_s,
    fuel_kg,
    refilled_kg,
    engine_level,
    attitude,
    parachute,
    wind,
    sensors,
    place,
    airspeed_m_s,
    sensed_m_s2,
    peak_sensed_squared,
    stood_at_step,
    neighbours,
});

/// How a step began, which is enough to find a touchdown inside it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stride<R: Real = f64> {
    pub position_m: Vec3<R>,
    pub velocity_m_s: Vec3<R>,
    pub acceleration_m_s2: Vec3<R>,
    pub burnt_kg: R,
    /// The share of the airspeed that drag would take away in one step.
    pub drag_share: R,
}

per_lane!(Stride { position_m, velocity_m_s, acceleration_m_s2, burnt_kg, drag_share });

/// Past this, the step overshoots: drag would reverse the airspeed, and more with each step.
pub(crate) const MAX_DRAG_SHARE: f64 = 1.0;

impl Lander {
    pub fn new(setup: &Setup, flight: FlightId, rules: &Rules) -> Self {
        let position_m = setup.start.position_m(&setup.planet);
        let (world, wind) = (World::new(setup), Wind::new(setup, flight, position_m.unit()));
        let velocity_m_s = setup.start.velocity_m_s(&setup.planet);
        let place = Place::new(position_m, 0.0, &world, &wind, rules);
        let mut sensors = Sensors::new(setup, flight);
        if rules.has_sensor_errors {
            sensors.measure(place.up);
        }
        let open = setup.start.parachute_open;
        let stowed = world.has_parachute && !open;
        let mut lander = Self {
            world,
            steps: 0.0,
            position_m,
            velocity_m_s,
            fuel_kg: world.start_fuel_kg,
            refilled_kg: 0.0,
            engine_level: 0.0,
            attitude: Attitude { axis: place.up, turn_rad_s: Vec3::ZERO },
            parachute: Parachute { stowed, open, safe: false, torn_at_m_s: 0.0, torn_at_n: 0.0 },
            wind,
            sensors,
            place,
            airspeed_m_s: 0.0,
            sensed_m_s2: Vec3::ZERO,
            peak_sensed_squared: 0.0,
            stood_at_step: 0.0,
            neighbours: Neighbours::at_start(position_m, rules),
        };
        lander.stood_at_step = lander.stands_at_start(setup);
        lander.feel_air();
        lander
    }

    /// The place worked out afresh, under these rules.
    pub fn true_place(&self, rules: &Rules) -> Place {
        Place::new(self.position_m, self.steps, &self.world, &self.wind, rules)
    }
}

impl<R: Real> Lander<R> {
    /// One step of velocity Verlet. Drag at the far end uses a predicted velocity, and thrust and
    /// mass are their means over the step, which keeps the whole second order.
    #[inline(always)]
    pub fn step(
        &mut self,
        command: &Command<R>,
        queue: &mut ThrottleQueue<R>,
        rules: &Rules,
    ) -> Stride<R> {
        let dt = rules.step_s;
        self.work_parachute(command.parachute);
        let world = &self.world;

        let arriving = queue.pass(command.throttle, world, rules);
        let level = world.follow_lag(&mut self.engine_level, arriving);
        let mut burnt_kg = level * world.fuel_per_step_kg;
        let mut mass_kg = world.dry_mass_kg + self.fuel_kg;
        if rules.unlimited_fuel {
            self.refilled_kg = self.refilled_kg + burnt_kg;
        } else {
            burnt_kg = burnt_kg.at_most(self.fuel_kg);
            mass_kg = mass_kg - burnt_kg * 0.5;
            self.fuel_kg = self.fuel_kg - burnt_kg;
        }
        let per_mass = mass_kg.inverse();
        let direction = if rules.rigid {
            self.attitude.slew(command.direction, world, dt)
        } else {
            self.attitude.axis = command.direction;
            command.direction
        };
        let thrust = direction * (burnt_kg * world.thrust_per_kg_n * per_mass);
        let area_per_mass = world.half_area_m2(self.parachute.open) * per_mass;

        let (position, velocity, here) = (self.position_m, self.velocity_m_s, self.place);
        let drag_rate = area_per_mass * here.density_kg_m3 * self.airspeed_m_s;
        let sensed_here = thrust - (velocity - here.air_velocity_m_s) * drag_rate;
        let mut acceleration_here = sensed_here - here.up * here.gravity_m_s2;
        if rules.sky.is_some() {
            acceleration_here = acceleration_here + self.neighbours.tide_m_s2;
        }
        let half_kick = acceleration_here * (0.5 * dt);
        let midway = velocity + half_kick;
        self.position_m = position + midway * dt;

        if rules.has_wind {
            self.wind.advance(here.up);
        }
        self.steps = self.steps + 1.0;
        let there = Place::new(self.position_m, self.steps, world, &self.wind, rules);
        let through_air = midway + half_kick - there.air_velocity_m_s;
        let sensed_there =
            thrust - through_air * (area_per_mass * there.density_kg_m3 * through_air.length());
        let mut acceleration_there = sensed_there - there.up * there.gravity_m_s2;
        if let Some(sky) = &rules.sky {
            self.neighbours = Neighbours::after(sky, [position, self.position_m], self.steps, dt);
            acceleration_there = acceleration_there + self.neighbours.tide_m_s2;
        }
        self.velocity_m_s = midway + acceleration_there * (0.5 * dt);

        self.place = there;
        self.feel_air();
        self.sensed_m_s2 = (sensed_here + sensed_there) * 0.5;
        self.peak_sensed_squared = sensed_here.length_squared().at_least(self.peak_sensed_squared);
        if rules.has_sensor_errors {
            self.sensors.measure(there.up);
        }
        let stride = Stride {
            position_m: position,
            velocity_m_s: velocity,
            acceleration_m_s2: acceleration_here,
            burnt_kg,
            drag_share: drag_rate * dt,
        };
        if let Some(outline) = &rules.outline {
            self.sweep(outline, &stride, rules);
        }
        stride
    }

    #[inline(always)]
    pub fn fuel_used_kg(&self) -> R {
        (self.world.start_fuel_kg - self.fuel_kg).at_least(0.0) + self.refilled_kg
    }

    /// The lanes whose flight ended in `stride`. NaN ends a flight too.
    #[inline(always)]
    pub fn ended(&self, stride: &Stride<R>, rules: &Rules) -> R::Mask {
        let ended = !(self.place.height_m.above(rules.nominal.touchdown.height_m)
            & self.steps.below(rules.max_steps)
            & stride.drag_share.below(MAX_DRAG_SHARE));
        if rules.sky.is_some() { ended | self.neighbours.struck } else { ended }
    }

    #[inline(always)]
    pub fn observe<'a>(
        &self,
        queued: &'a ThrottleQueue<R>,
        rules: &'a Rules,
    ) -> Observation<'a, R> {
        let Place { up, mut altitude_m, mut height_m, .. } = self.place;
        let (mut position_m, mut velocity_m_s) = (self.position_m, self.velocity_m_s);
        if rules.has_sensor_errors {
            // Position shares the height's error, or a pilot could work out the truth from it.
            let error_m = self.sensors.height_error_m;
            (altitude_m, height_m) = (altitude_m + error_m, height_m + error_m);
            position_m = position_m + up * error_m;
            velocity_m_s = velocity_m_s + self.sensors.velocity_error_m_s;
        }
        let (descent_rate_m_s, drift_m_s) = self.world.over_ground(position_m, velocity_m_s, up);
        Observation {
            time_s: self.steps * rules.step_s,
            position_m,
            velocity_m_s,
            up,
            altitude_m,
            height_m,
            descent_rate_m_s,
            drift_m_s,
            acceleration_m_s2: self.sensed_m_s2,
            thrust_direction: self.attitude.axis,
            fuel_kg: self.fuel_kg,
            parachute_stowed: self.parachute.stowed,
            parachute_open: self.parachute.open,
            parachute_safe: self.parachute.safe,
            queued,
            rules,
        }
    }
}
