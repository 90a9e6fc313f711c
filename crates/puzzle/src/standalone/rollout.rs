//! From a few numbers to a whole flight, for many flights at once.
//!
//! A genome is a phase, and then an angle and a power at each of evenly spaced knots. Between knots
//! they change evenly. Fractions of a power are dithered, and the lander is straightened for contact.

use super::course::{Arrival, CELL, COLUMNS, Course, ROWS};
use super::lanes::{Lanes, MAX_WIDTH, index};
use super::rules::{Command, GRAVITY, Lander, MAX_ANGLE, MAX_POWER, MAX_TURN};
use super::sines::PUSHES;

/// What the genomes of one search have in common.
#[derive(Clone, Debug)]
pub struct Shape {
    pub knots: usize,
    /// In turns.
    pub spacing: f64,
    /// The turns flown since the first knot.
    pub elapsed: u32,
    /// Commands from the first knot on, to which the genome's values are added. The last is held.
    pub base: Vec<Command>,
    pub max_turns: u32,
}

impl Shape {
    pub fn genes(&self) -> usize {
        1 + 2 * self.knots
    }

    /// The knot before a turn, the share of the way to the next, and the base command.
    #[inline(always)]
    fn at(&self, turn: u32) -> (usize, f64, Command) {
        let turn = turn + self.elapsed;
        let place = f64::from(turn) / self.spacing;
        let knot = (place as i32 as usize).min(self.knots - 2);
        let base = self.base.get(turn as usize).or(self.base.last());
        (knot, (place - knot as f64).at_most(1.0), base.copied().unwrap_or_default())
    }
}

/// The genes around the present turn, and the power that dithering still owes.
struct Decoder<L> {
    knot: usize,
    /// Angle and power at the knot, then their changes by the next.
    line: [L; 4],
    owed: L,
}

impl<L: Lanes> Decoder<L> {
    #[inline(always)]
    fn new(gene: &impl Fn(usize) -> L) -> Self {
        Self { knot: usize::MAX, line: [gene(0); 4], owed: gene(0) }
    }

    /// The angle and the power to wish for, as whole numbers.
    #[inline(always)]
    fn wish(
        &mut self,
        (knot, share, base): (usize, f64, Command),
        gene: &impl Fn(usize) -> L,
        max_angle: L,
    ) -> [L; 2] {
        if knot != self.knot {
            let (angle, power) = (gene(1 + 2 * knot), gene(2 + 2 * knot));
            self.line = [angle, power, gene(3 + 2 * knot) - angle, gene(4 + 2 * knot) - power];
            self.knot = knot;
        }
        let (like, [angle, power, turning, opening]) = (self.owed, self.line);
        let (zero, full) = (like.all(0.0), like.all(f64::from(MAX_POWER)));
        let angle = angle + turning * like.all(share) + like.all(f64::from(base.angle));
        let power = power + opening * like.all(share) + like.all(f64::from(base.power));
        let due = power.within(zero, full) + self.owed;
        let whole = due.rounded().within(zero, full);
        self.owed = due - whole;
        [angle.rounded().within(zero - max_angle, max_angle), whole]
    }
}

/// The greatest angle from which the lander can be upright when it comes down on the pad.
#[inline(always)]
fn max_angle<L: Lanes>(course: &Course, [x, y, h_speed, v_speed]: [L; 4]) -> L {
    let ([left, pad_y], [right, _]) = (course.pad[0], course.pad[1]);
    let (free, height) = (x.all(f64::from(MAX_ANGLE)), y - x.all(pad_y + 0.5));
    // At full power the descent slows by 0.289 a turn.
    let sinking = (x.all(-0.145) - v_speed).at_least(x.all(1e-3));
    // No lane is limited here, and the processor need not wait for the division to know it.
    if height.lanes_below(sinking * x.all(6.1) + x.all(course.caution.room()))
        & !height.lanes_below(x.all(0.0))
        == 0
    {
        return free;
    }
    let turns = ((height - x.all(course.caution.room())).at_least(x.all(0.0)) / sinking)
        .at_most(x.all(10.0));
    let limit = ((turns - x.all(0.499_999)).rounded() * x.all(f64::from(MAX_TURN))).at_most(free);
    let aside = x + h_speed * turns - x.all(0.5 * (left + right));
    let reach = 0.5 * (right - left) + 100.0;
    let limit = (aside * aside).if_below(x.all(reach * reach), limit, free);
    height.if_below(x.all(0.0), free, limit)
}

/// Flies one genome by the rules themselves, and tells `flown` of each turn's result.
pub fn fly_one(
    course: &Course,
    start: &Lander,
    shape: &Shape,
    genome: &[f64],
    mut flown: impl FnMut(Command),
) -> Arrival {
    let gene = |place: usize| genome[place];
    let mut decoder = Decoder::new(&gene);
    course.fly(start, shape.max_turns, |turn, lander| {
        let most = max_angle(course, [lander.x, lander.y, lander.h_speed, lander.v_speed]);
        let [angle, power] = decoder.wish(shape.at(turn), &gene, most);
        let command = Command { angle: angle as i32, power: power as i32 };
        flown(command);
        command
    })
}

/// Flies `genomes`, which lie end to end, one in each lane. The arrivals are those of [`fly_one`].
pub fn fly_all<L: Lanes>(
    like: L,
    course: &Course,
    start: &Lander,
    shape: &Shape,
    genomes: &[f64],
    arrivals: &mut [Arrival],
) {
    for (genomes, arrivals) in
        genomes.chunks(L::WIDTH * shape.genes()).zip(arrivals.chunks_mut(L::WIDTH))
    {
        like.accelerated(
            #[inline(always)]
            || fly_lanes(like, course, start, shape, genomes, arrivals),
        );
    }
}

/// The seven numbers of a [`Lander`], for each lane.
type Landers = [[f64; MAX_WIDTH]; 7];

#[inline(always)]
fn spill<L: Lanes>(into: &mut [f64; MAX_WIDTH], lanes: L) {
    for (lane, value) in into.iter_mut().enumerate().take(L::WIDTH) {
        *value = lanes.lane(lane);
    }
}

#[inline(always)]
fn lander_in(landers: &Landers, lane: usize) -> Lander {
    let [x, y, h_speed, v_speed, fuel, angle, power] = landers;
    let (x, y, h_speed, v_speed) = (x[lane], y[lane], h_speed[lane], v_speed[lane]);
    Lander {
        x,
        y,
        h_speed,
        v_speed,
        fuel: fuel[lane] as i32,
        angle: angle[lane] as i32,
        power: power[lane] as i32,
    }
}

#[inline(always)]
fn fly_lanes<L: Lanes>(
    like: L,
    course: &Course,
    start: &Lander,
    shape: &Shape,
    genomes: &[f64],
    arrivals: &mut [Arrival],
) {
    let (genes, last) = (shape.genes(), arrivals.len() - 1);
    let gene = {
        #[inline(always)]
        |place: usize| like.each(|lane| genomes[lane.min(last) * genes + place])
    };
    let mut decoder = Decoder::new(&gene);
    let (zero, half, one) = (like.all(0.0), like.all(0.5), like.all(1.0));
    let (mut x, mut y) = (like.all(start.x), like.all(start.y));
    let (mut h_speed, mut v_speed) = (like.all(start.h_speed), like.all(start.v_speed));
    let (mut angle, mut power) =
        (like.all(f64::from(start.angle)), like.all(f64::from(start.power)));
    let mut fuel = like.all(f64::from(start.fuel));
    let mut flying = u64::MAX >> (63 - last);
    let (mut landers, mut before) = ([[0.0; MAX_WIDTH]; 7], [[0.0; MAX_WIDTH]; 4]);

    for turn in 1..shape.max_turns + 1 {
        // As `Lander::after`.
        let most = max_angle(course, [x, y, h_speed, v_speed]);
        let [wished_angle, wished_power] = decoder.wish(shape.at(turn - 1), &gene, most);
        let swing = like.all(f64::from(MAX_TURN));
        angle = wished_angle.within(angle - swing, angle + swing);
        power = zero.if_below(fuel, wished_power.within(power - one, power + one), zero);
        fuel = (fuel - power).at_least(zero);
        let angles = (angle + like.all(f64::from(MAX_ANGLE))).as_indices();
        let ax = power * like.each(|lane| PUSHES[index(angles.lane(lane), 256)][0]);
        let ay =
            power * like.each(|lane| PUSHES[index(angles.lane(lane), 256)][1]) - like.all(GRAVITY);
        let (from_x, from_y, dx, dy) = (x, y, h_speed + half * ax, v_speed + half * ay);
        (x, y, h_speed, v_speed) = (x + dx, y + dy, h_speed + ax, v_speed + ay);

        // Only a move that comes near the ground or the map's edge needs the exact test.
        let per_cell = like.all(0.5 / CELL);
        let column = ((from_x + x) * per_cell).within(zero, like.all((COLUMNS - 1) as f64));
        let row = ((from_y + y) * per_cell).within(zero, like.all((ROWS - 1) as f64));
        let cells = (row.rounded() * like.all(COLUMNS as f64) + column.rounded()).as_indices();
        let free =
            like.each(|lane| f64::from(course.free_moves[index(cells.lane(lane), COLUMNS * ROWS)]));
        let moved = dx * dx + dy * dy;
        let mut near = flying & !moved.lanes_below(free);
        if near == 0 && turn < shape.max_turns {
            continue;
        }
        for (into, lanes) in landers.iter_mut().zip([x, y, h_speed, v_speed, fuel, angle, power]) {
            spill(into, lanes);
        }
        for (into, lanes) in before.iter_mut().zip([from_x, from_y, cells, moved]) {
            spill(into, lanes);
        }
        while near != 0 {
            let lane = near.trailing_zeros() as usize % MAX_WIDTH;
            near &= near - 1;
            let (after, [from_x, from_y, cells, moved]) = (lander_in(&landers, lane), &before);
            let segments = course.near(index(cells[lane], COLUMNS * ROWS), moved[lane]);
            let from = Lander { x: from_x[lane], y: from_y[lane], ..after };
            if let Some(arrival) = course.arrival(segments, &from, &after, turn) {
                arrivals[lane] = arrival;
                flying &= !(1 << lane);
            }
        }
        if flying == 0 {
            return;
        }
    }
    for lane in (0..=last).filter(|lane| flying >> lane & 1 == 1) {
        arrivals[lane] = course.still_flying(&lander_in(&landers, lane), shape.max_turns);
    }
}
