//! Finds the first touch inside a step, from dense output.

use downrange_math::Real;

use crate::gravity::Source;
use crate::point::Point;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub pair: (usize, usize),
    /// Of the step.
    pub fraction: f64,
}

/// A pair has at most one closest approach in a step, since steps are short against its motion.
pub fn first(
    pairs: &[(usize, usize)],
    sources: &[Source],
    step_s: f64,
    point_at: impl Fn(usize, f64) -> Point,
) -> Option<Contact> {
    let contact = |&(i, j): &(usize, usize)| {
        let relative = |fraction| {
            let (from, to) = (point_at(i, fraction), point_at(j, fraction));
            (from.to(&to), to.velocity - from.velocity)
        };
        let radii = sources[i].radius + sources[j].radius;
        let touches = |fraction| relative(fraction).0.length_squared() < radii.squared();
        let parts = |fraction| {
            let (apart, velocity) = relative(fraction);
            apart.dot(velocity) * step_s > 0.0
        };
        if touches(0.0) {
            return Some(Contact { pair: (i, j), fraction: 0.0 });
        }
        let nearest = if parts(1.0) && !parts(0.0) { onset(1.0, parts) } else { 1.0 };
        touches(nearest).then(|| Contact { pair: (i, j), fraction: onset(nearest, touches) })
    };
    pairs.iter().filter_map(contact).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}

/// Where something that is false at 0 and true at `end` becomes true, by bisection.
fn onset(mut end: f64, holds: impl Fn(f64) -> bool) -> f64 {
    let mut start = 0.0;
    for _ in 0..52 {
        let middle = 0.5 * (start + end);
        *(if holds(middle) { &mut end } else { &mut start }) = middle;
    }
    end
}
