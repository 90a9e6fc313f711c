//! Between an action and a command.
//!
//! The lean is the stereographic image of the thrust's direction: its length is the tangent of half
//! the tilt. So it is smooth everywhere, 0 is upright, and 1 is level, as a burn in orbit needs.

use downrange_flight::frames::LocalFrame;
use downrange_lab::{Command, Vec3};
use downrange_math::Real;

use crate::Actions;
use crate::spaces::lever;

pub const NAMES: [&str; 4] = ["throttle", "lean_east", "lean_north", "parachute"];

pub fn actions(has_parachute: bool) -> Actions {
    Actions::Levers(NAMES[..3 + usize::from(has_parachute)].to_vec())
}

/// In the order of [`NAMES`], each from -1 to 1.
#[derive(Clone, Copy)]
pub struct Levers<R>(pub [R; 4]);

impl Levers<f64> {
    #[inline(always)]
    pub fn of(action: &[f32]) -> Self {
        Self(std::array::from_fn(|place| action.get(place).map_or(-1.0, |&value| lever(value))))
    }
}

impl<R: Real> Levers<R> {
    #[inline(always)]
    pub fn command(&self, up: Vec3<R>) -> Command<R> {
        let [throttle, east, north, parachute] = self.0;
        let (frame, lean_squared) = (LocalFrame::at(up), east.squared() + north.squared());
        let direction =
            (frame.east * east + frame.north * north) * 2.0 + up * lean_squared.complement();
        let direction = direction * (lean_squared + 1.0).inverse();
        Command::new((throttle + 1.0) * 0.5, direction, parachute.above(0.0))
    }
}

/// The action that comes nearest to a command with a unit direction.
pub fn action_for(command: &Command, up: Vec3) -> [f32; 4] {
    let [east, north, rise] = LocalFrame::at(up).to_local(command.direction);
    let reach = (1.0 + rise).at_least(east.abs()).at_least(north.abs()).at_least(1e-12);
    let throttle = 2.0 * command.throttle.clamp(0.0, 1.0) - 1.0;
    let parachute = if command.parachute { 1.0 } else { -1.0 };
    [throttle, east / reach, north / reach, parachute].map(|value| value as f32)
}
