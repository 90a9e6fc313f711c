//! The puzzle's rules: how a turn moves the lander, and what counts as a landing.

use super::sines::PUSHES;
use super::surface::{Contact, HEIGHT, Point, Surface, WIDTH};

pub const GRAVITY: f64 = 3.711;
pub const MAX_ANGLE: i32 = 90;
pub const MAX_TURN: i32 = 15;
pub const MAX_POWER: i32 = 4;
pub const MAX_H_SPEED: f64 = 20.0;
pub const MAX_V_SPEED: f64 = 40.0;

/// What a bot wishes for. The lander gets there at a limited rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    /// In degrees from upright, anticlockwise: a positive angle pushes to the left.
    pub angle: i32,
    pub power: i32,
}

/// The whole state, of which a bot is shown the nearest whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lander {
    pub x: f64,
    pub y: f64,
    pub h_speed: f64,
    pub v_speed: f64,
    pub fuel: i32,
    pub angle: i32,
    pub power: i32,
}

/// Which values contact, speed limits and the map's edges are judged on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Those that are shown, as on the site.
    Rounded,
    /// The exact ones, as in most public simulators.
    Strict,
}

/// How a turn ended the flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Landed(Contact),
    Crashed(Contact),
    /// It left the map.
    Lost,
}

/// As Java's `Math.round`: halves go up, and nothing below a half does.
#[inline(always)]
pub fn round(value: f64) -> i32 {
    let whole = value as i32;
    let rest = value - f64::from(whole);
    whole.saturating_add(i32::from(rest >= 0.5) - i32::from(rest < -0.5))
}

impl Reading {
    #[inline(always)]
    pub fn of(self, value: f64) -> f64 {
        match self {
            Self::Rounded => f64::from(round(value)),
            Self::Strict => value,
        }
    }

    #[inline(always)]
    pub fn place(self, lander: &Lander) -> Point {
        // The ground ends a metre short of the map's edge, and nothing may sink through the gap.
        let x = self.of(lander.x);
        [if x > WIDTH - 1.0 && x < WIDTH { WIDTH - 1.0 } else { x }, self.of(lander.y)]
    }

    /// Whether the lander is upright and slow enough to land.
    #[inline(always)]
    pub fn is_gentle(self, lander: &Lander) -> bool {
        lander.angle == 0
            && self.of(lander.h_speed).abs() <= MAX_H_SPEED
            && self.of(lander.v_speed).abs() <= MAX_V_SPEED
    }

    /// Judges the turn from `before` to `after`. `None` is still flying.
    pub fn judge(self, surface: &Surface, before: &Lander, after: &Lander) -> Option<End> {
        self.judge_among(surface, u64::MAX, before, after)
    }

    /// The same, knowing that only the segments in the mask `near` can be touched.
    #[inline(always)]
    pub fn judge_among(
        self,
        surface: &Surface,
        near: u64,
        before: &Lander,
        after: &Lander,
    ) -> Option<End> {
        let to = self.place(after);
        match surface.first_contact(near, self.place(before), to) {
            Some(contact) if surface.is_flat(contact.segment) && self.is_gentle(after) => {
                Some(End::Landed(contact))
            }
            Some(contact) => Some(End::Crashed(contact)),
            None if (0.0..WIDTH).contains(&to[0]) && (0.0..HEIGHT).contains(&to[1]) => None,
            None => Some(End::Lost),
        }
    }
}

impl Lander {
    /// From the seven numbers of an input line.
    pub fn from_shown([x, y, h_speed, v_speed, fuel, angle, power]: [i32; 7]) -> Self {
        let [x, y, h_speed, v_speed] = [x, y, h_speed, v_speed].map(f64::from);
        Self { x, y, h_speed, v_speed, fuel, angle, power }
    }

    pub fn shown(&self) -> [i32; 7] {
        let [x, y, h_speed, v_speed] = [self.x, self.y, self.h_speed, self.v_speed].map(round);
        [x, y, h_speed, v_speed, self.fuel, self.angle, self.power]
    }

    /// The state one turn later. `wish` must be within the limits of angle and power.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, wish: Command) -> Self {
        let angle = wish.angle.clamp(self.angle - MAX_TURN, self.angle + MAX_TURN);
        let power =
            if self.fuel > 0 { wish.power.clamp(self.power - 1, self.power + 1) } else { 0 };
        let push = PUSHES[(angle + MAX_ANGLE) as usize & 255];
        let (ax, ay) = (f64::from(power) * push[0], f64::from(power) * push[1] - GRAVITY);
        self.accelerated([ax, ay], Command { angle, power })
    }

    /// One turn later, with the acceleration that this command gives.
    #[inline(always)]
    #[must_use]
    pub fn accelerated(&self, [ax, ay]: [f64; 2], Command { angle, power }: Command) -> Self {
        Self {
            x: self.x + (self.h_speed + 0.5 * ax),
            y: self.y + (self.v_speed + 0.5 * ay),
            h_speed: self.h_speed + ax,
            v_speed: self.v_speed + ay,
            fuel: (self.fuel - power).max(0),
            angle,
            power,
        }
    }
}
