//! A level made ready for millions of rollouts, and what a flight over it costs.

use super::field::Field;
use super::lanes::Lanes;
use super::rules::{Command, End, Lander, MAX_H_SPEED, MAX_V_SPEED, Reading};
use super::surface::{HEIGHT, Point, Surface, WIDTH, distance, nearest_on};

/// The map is cut into square cells, in rows of a length that is a power of two.
pub const CELL: f64 = 28.0;
pub const COLUMNS: usize = 256;
pub const ROWS: usize = 128;
/// From a cell's middle to its corner, and a metre for the rounding of positions.
const CELL_REACH: f64 = 0.7072 * CELL + 1.0;
/// A cell lists the segments that a move of this length, with its middle in the cell, can touch.
const LISTED_MOVE: f64 = 160.0;
/// The room that a wary plan leaves.
const WARY_ROOM: f64 = 25.0;

/// How sure a plan must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    /// It lands on the site.
    Rounded,
    /// It lands under both readings of the rules, in the same turn.
    Both,
    /// And it has speed and room in hand, for a referee whose arithmetic is not quite ours.
    Wary,
}

impl Caution {
    /// How far a plan keeps from ground that it does not land on, and how early it is upright.
    #[inline(always)]
    pub fn room(self) -> f64 {
        if self == Self::Wary { WARY_ROOM } else { 0.0 }
    }
}

/// How a flight ended, in the terms that a search steers by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arrival {
    pub lander: Lander,
    pub turns: u32,
    pub landed: bool,
    /// To the pad, round the ground.
    pub distance: f64,
}

#[derive(Clone, Debug)]
pub struct Course {
    pub surface: Surface,
    /// What the exact positions are judged against.
    guarded: Surface,
    pub field: Field,
    /// The flat ground that searches aim at: the widest that can be reached.
    pub pad: [Point; 2],
    pub caution: Caution,
    /// For each cell, the square of the longest move with its middle there that can touch nothing.
    pub free_moves: Box<[f32; COLUMNS * ROWS]>,
    near: Vec<u64>,
}

impl Course {
    /// `None` if the surface has no flat ground.
    pub fn new(surface: &Surface, start: &Lander, caution: Caution) -> Option<Self> {
        let mut flats = surface.flats();
        flats.sort_by(|a, b| (b[1][0] - b[0][0]).total_cmp(&(a[1][0] - a[0][0])));
        let with_field = |pad: &[Point; 2]| (*pad, Field::new(surface, *pad));
        let reached = flats
            .iter()
            .map(with_field)
            .find(|(_, field)| field.way_from([start.x, start.y]).is_some());
        let (pad, field) = reached.or_else(|| flats.first().map(with_field))?;
        Some(Self::aiming_at(surface, pad, field, caution))
    }

    /// From now on, plans must be [`Caution::Wary`].
    pub fn grow_wary(&mut self) {
        if self.caution != Caution::Wary {
            *self = Self::aiming_at(&self.surface, self.pad, self.field.clone(), Caution::Wary);
        }
    }

    fn aiming_at(surface: &Surface, pad: [Point; 2], field: Field, caution: Caution) -> Self {
        let room = caution.room();
        let (mut free_moves, mut near) = (vec![0.0; COLUMNS * ROWS], vec![0; COLUMNS * ROWS]);
        for cell in 0..COLUMNS * ROWS {
            let [x, y] = [cell % COLUMNS, cell / COLUMNS].map(|place| place as f64 * CELL);
            let mut clear = x.at_most(WIDTH - x).at_most(y).at_most(HEIGHT - y);
            for segment in 0..surface.segment_count() {
                let gap = distance([x, y], nearest_on(surface.segment(segment), [x, y])) - room;
                clear = clear.at_most(gap);
                near[cell] |= u64::from(gap < 0.5 * LISTED_MOVE + CELL_REACH) << (segment % 64);
            }
            let free = 2.0 * (clear - CELL_REACH).at_least(0.0);
            free_moves[cell] = (free * free) as f32;
        }
        let free_moves =
            free_moves.into_boxed_slice().try_into().expect("it was made to this length");
        Self {
            surface: surface.clone(),
            guarded: surface.thickened(room),
            field,
            pad,
            caution,
            free_moves,
            near,
        }
    }

    /// The greatest horizontal and vertical speeds of a landing.
    pub fn speed_limits(&self) -> [f64; 2] {
        let allowance = match self.caution {
            Caution::Rounded => 0.5,
            Caution::Both => 0.0,
            Caution::Wary => -2.0,
        };
        [MAX_H_SPEED + allowance, MAX_V_SPEED + allowance]
    }

    /// The segments that a move can touch, given the cell of its middle and its length squared.
    #[inline(always)]
    pub fn near(&self, cell: usize, move_squared: f64) -> u64 {
        if move_squared < LISTED_MOVE * LISTED_MOVE { self.near[cell] } else { u64::MAX }
    }

    /// Judges turn number `turns` of a flight. `None` is still flying.
    #[inline(always)]
    pub fn arrival(
        &self,
        near: u64,
        before: &Lander,
        after: &Lander,
        turns: u32,
    ) -> Option<Arrival> {
        let shown = Reading::Rounded.judge_among(&self.surface, near, before, after);
        let exact = match self.caution {
            Caution::Rounded => shown,
            _ => Reading::Strict.judge_among(&self.guarded, near, before, after),
        };
        let distance = |end: End| match end {
            End::Landed(_) => 0.0,
            End::Crashed(contact) if self.surface.is_flat(contact.segment) => 0.0,
            End::Crashed(contact) => {
                self.field.on_ground(contact.segment, contact.along) + self.caution.room()
            }
            End::Lost => self.field.off_map([after.x, after.y]),
        };
        let distance = distance(shown.or(exact)?).at_least(exact.map_or(0.0, distance));
        let [h_limit, v_limit] = self.speed_limits();
        let landed = matches!((shown, exact), (Some(End::Landed(_)), Some(End::Landed(_))))
            && after.h_speed.abs() <= h_limit
            && after.v_speed.abs() <= v_limit;
        Some(Arrival { lander: *after, turns, landed, distance })
    }

    /// For a flight that is cut off in mid-air.
    pub fn still_flying(&self, lander: &Lander, turns: u32) -> Arrival {
        Arrival {
            lander: *lander,
            turns,
            landed: false,
            distance: self.field.at([lander.x, lander.y]),
        }
    }

    /// Flies one flight of at most `max_turns`, a turn at a time, and tests every segment.
    #[inline(always)]
    pub fn fly(
        &self,
        start: &Lander,
        max_turns: u32,
        mut wish: impl FnMut(u32, &Lander) -> Command,
    ) -> Arrival {
        let mut lander = *start;
        for turn in 0..max_turns {
            let next = lander.after(wish(turn, &lander));
            if let Some(arrival) = self.arrival(u64::MAX, &lander, &next, turn + 1) {
                return arrival;
            }
            lander = next;
        }
        self.still_flying(&lander, max_turns)
    }
}
