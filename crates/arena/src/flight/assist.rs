//! The autopilot that holds an attitude, a climb and a turn.
//!
//! It asks for the accelerations that would close each error, and inverts the flight model to find
//! the controls that give them. So it needs no integrator, and has no state to wind up.

use downrange_math::{Real, Vec3, sin_cos_degrees};

use super::GRAVITY_M_S2;
use super::body::{Axes, each};
use super::helicopter::{DAMPING_PER_S, Drag, FULL_PEDAL_N_M, Helicopter};
use super::rotor::{Flow, Rotor};
use crate::messages::{Assist, Controls};

const ATTITUDE_PER_S: f64 = 2.5;
const SPIN_PER_S: f64 = 5.0;
const CLIMB_PER_S: f64 = 1.5;

pub(super) fn controls(
    craft: &Helicopter,
    wanted: &Assist,
    axes: Axes,
    flow: &Flow,
    drag: &Drag,
) -> Controls {
    let resting = craft.touching && !craft.is_light();
    if (craft.touching && wanted.climb_m_s < 0.0) || (resting && wanted.climb_m_s == 0.0) {
        return Controls {
            pedal: -craft.rotor.torque_n_m() / FULL_PEDAL_N_M,
            ..Controls::default()
        };
    }
    let (mass, vertical, air_m_s) = (craft.mass(), axes.vertical(), flow.body_m_s);
    let rise_m_s2 = CLIMB_PER_S * (wanted.climb_m_s - craft.body.velocity_m_s.z);
    let lift_n = mass.kg * (GRAVITY_M_S2 + rise_m_s2.at_least(-5.0)) - drag.force_n.dot(vertical);
    let thrust_n = lift_n / craft.rotor.axis().dot(vertical).at_least(0.5);

    // From 10 to 20 m/s the nose starts to follow the bank, and the fin is left to do its work.
    let cruising = (air_m_s.x / 10.0 - 1.0).clamp(0.0, 1.0);
    let bank_rad_s =
        GRAVITY_M_S2 * vertical.y / (vertical.z.at_least(0.5) * air_m_s.x.at_least(10.0));
    let turn_rad_s = wanted.turn_deg_s.to_radians() + cruising * bank_rad_s;

    let (sin_pitch, cos_pitch) = sin_cos_degrees(wanted.pitch_deg);
    let (sin_roll, cos_roll) = sin_cos_degrees(wanted.roll_deg);
    let wanted_vertical = Vec3::new(sin_pitch, sin_roll * cos_pitch, cos_roll * cos_pitch);
    let spin = wanted_vertical.cross(vertical) * ATTITUDE_PER_S - vertical * turn_rad_s;
    let spin_up = (spin - craft.body.spin_rad_s) * SPIN_PER_S + each(DAMPING_PER_S, spin);
    let moment_n_m = each(mass.inertia_kg_m2, spin_up);
    let tilt_rad = moment_n_m * (1.0 / craft.tilt_stiffness_n_m());
    let yaw_n_m = (1.0 - cruising) * drag.yaw_n_m - craft.rotor.torque_n_m() - moment_n_m.z;
    Controls {
        collective: craft.rotor.collective_for(thrust_n, flow).clamp(0.0, 1.0),
        pitch: Rotor::stick_for(tilt_rad.y, air_m_s.x).clamp(-1.0, 1.0),
        roll: Rotor::stick_for(-tilt_rad.x, air_m_s.y).clamp(-1.0, 1.0),
        pedal: (yaw_n_m / FULL_PEDAL_N_M).clamp(-1.0, 1.0),
    }
}
