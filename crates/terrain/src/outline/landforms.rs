//! The shapes that seeded worlds are put together from.

use downrange_math::Stream;

/// A control point before it is bent round the world. Lengths are in hundredths of the radius.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    /// From the start of its landform.
    pub along: f64,
    /// Above the level of the land around it.
    pub rise: f64,
    pub hardness: f64,
    pub pad: f64,
}

const fn knot(along: f64, rise: f64, hardness: f64) -> Knot {
    Knot { along, rise, hardness, pad: 0.0 }
}

/// Knots in order along the ground, from `along` = 0. The last has the greatest `along`.
pub(super) type Landform = fn(&mut Stream) -> Vec<Knot>;

/// A world has a few of these, besides its pads and overhangs.
pub(super) const SCENERY: [Landform; 6] = [crater, crater, peaks, hill, gorge, spire];

pub(super) fn open_pad(draws: &mut Stream) -> Vec<Knot> {
    let (pad, rise) = (draws.between(20.0, 25.0).round(), draws.between(-1.5, 1.5));
    vec![knot(0.0, 0.0, 0.0), Knot { pad, ..knot(26.0, rise, 0.0) }, knot(52.0, 0.0, 0.0)]
}

/// A table mountain with cliffs on both sides and a small pad on top.
pub(super) fn mesa(draws: &mut Stream) -> Vec<Knot> {
    let (height, pad) = (draws.between(11.0, 17.0), draws.between(13.0, 16.0).round());
    let half = 0.7 * pad;
    vec![
        knot(0.0, 0.0, 0.0),
        knot(draws.between(8.0, 11.0), 1.0, 1.0),
        Knot { pad, ..knot(12.0 + half, height, draws.between(1.5, 3.0)) },
        knot(2.0 * half + 13.0, 0.5 * height, 2.0),
        knot(2.0 * half + draws.between(18.0, 21.0), 0.4 * height, 1.5),
        knot(2.0 * half + 23.0, 0.0, 1.0),
        knot(2.0 * half + 32.0, 0.0, 0.0),
    ]
}

/// A long ramp that ends in a ledge, with room to fly in and land on the floor below.
pub(super) fn overhang(draws: &mut Stream) -> Vec<Knot> {
    let (top, floor) = (draws.between(15.0, 19.0), draws.between(-10.0, -7.0));
    let (wall, reach) = (draws.between(34.0, 42.0), draws.between(17.0, 25.0));
    vec![
        knot(0.0, 0.0, 0.0),
        knot(0.3 * wall, top * draws.between(0.1, 0.4), 0.5),
        knot(wall * draws.between(0.5, 0.75), 0.9 * top, draws.between(0.5, 2.5)),
        knot(wall + 0.3 * reach, top + draws.between(-1.0, 2.0), 0.0),
        knot(wall + reach, top - 1.0, draws.between(1.0, 2.5)),
        knot(wall + reach - draws.between(0.0, 3.0), top - draws.between(6.0, 8.0), 1.5),
        knot(wall + 0.5 * reach, top - draws.between(8.0, 10.0), 1.0),
        knot(wall + 1.0, top - 11.0, draws.between(0.0, 1.5)),
        knot(wall - draws.between(0.0, 5.0), floor, 0.5),
        knot(wall + 0.6 * reach, floor, 0.0),
        knot(wall + reach + 4.0, floor, 0.0),
        knot(wall + reach + 22.0, 0.0, 0.0),
    ]
}

fn crater(draws: &mut Stream) -> Vec<Knot> {
    let width = draws.between(28.0, 46.0);
    let depth = width * draws.between(0.14, 0.2);
    let mut rim = |along| knot(along, draws.between(3.0, 5.5), draws.between(1.0, 3.0));
    vec![
        knot(0.0, 0.0, 0.0),
        rim(10.0),
        knot(10.0 + 0.2 * width, -depth, 0.0),
        knot(10.0 + 0.8 * width, -depth, 0.0),
        rim(10.0 + width),
        knot(20.0 + width, 0.0, 0.0),
    ]
}

fn peaks(draws: &mut Stream) -> Vec<Knot> {
    let height = draws.between(16.0, 23.0);
    vec![
        knot(0.0, 0.0, 0.0),
        knot(9.0, 3.0, 0.0),
        knot(draws.between(17.0, 21.0), height, draws.between(2.0, 4.0)),
        knot(27.0, height * draws.between(0.25, 0.45), 1.0),
        knot(draws.between(32.0, 35.0), height * draws.between(0.55, 0.8), 2.5),
        knot(41.0, 2.0, 0.0),
        knot(50.0, 0.0, 0.0),
    ]
}

fn hill(draws: &mut Stream) -> Vec<Knot> {
    let (width, height) = (draws.between(40.0, 56.0), draws.between(6.0, 10.0));
    let top = width * draws.between(0.35, 0.5);
    vec![knot(0.0, 0.0, 0.0), knot(top, height, 0.0), knot(width, 0.0, 0.0)]
}

fn gorge(draws: &mut Stream) -> Vec<Knot> {
    let (width, depth) = (draws.between(15.0, 21.0), draws.between(13.0, 19.0));
    vec![
        knot(0.0, 0.0, 0.0),
        knot(9.0, 1.5, 2.5),
        knot(draws.between(9.5, 12.5), -depth, 0.7),
        knot(width + draws.between(5.5, 8.5), -depth, 0.7),
        knot(width + 9.0, draws.between(0.0, 4.0), 2.0),
        knot(width + 18.0, 0.0, 0.0),
    ]
}

fn spire(draws: &mut Stream) -> Vec<Knot> {
    vec![
        knot(0.0, 0.0, 0.0),
        knot(7.0, 1.0, 0.0),
        knot(draws.between(9.0, 15.0), draws.between(15.0, 22.0), 1.0),
        knot(18.0, 1.0, 0.0),
        knot(26.0, 0.0, 0.0),
    ]
}
