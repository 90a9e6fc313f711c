//! The lander as an icon, of the same size at any zoom.

use downrange_math::{Real, sin_cos_degrees};

use super::{BAD, FLAME, INK, Picture, Point};

pub struct Lander {
    /// Between its feet.
    pub feet: Point,
    /// Where the engine pushes: to the right, and up.
    pub axis: [f64; 2],
    /// From 0 to 1.
    pub flame: f64,
    pub parachute: bool,
}

impl Picture {
    pub(crate) fn lander(&mut self, &Lander { feet: [x, y], axis, flame, parachute }: &Lander) {
        let length = (axis[0].squared() + axis[1].squared()).sqrt();
        let [sin, cos] = if length > 1e-6 { axis.map(|part| part / length) } else { [0.0, 1.0] };
        // It turns about the middle of its body.
        let middle = [x, y - 13.0];
        let place = |&[right, up]: &Point| {
            [middle[0] + right * cos + up * sin, middle[1] + right * sin - up * cos]
        };
        let shape = |points: &[Point]| points.iter().map(place).collect::<Vec<_>>();
        if parachute {
            self.canopy(middle);
        }
        if flame > 0.0 {
            for (size, colour) in [(1.0, FLAME), (0.55, [255, 246, 200])] {
                let (half, tip) = (4.5 * size, -9.0 - size * (6.0 + 26.0 * flame));
                let outline = [[-0.7 * half, -8.0], [-half, -13.0], [0.0, tip], [half, -13.0]];
                self.polygon(&shape(&[&outline[..], &[[0.7 * half, -8.0]]].concat()), colour, 0.95);
            }
        }
        for side in [-1.0, 1.0] {
            self.path(&shape(&[[7.0 * side, -2.0], [13.0 * side, -12.0]]), 1.6, INK, 1.0);
            self.path(&shape(&[[11.0 * side, -12.5], [15.0 * side, -12.5]]), 1.6, INK, 1.0);
        }
        let nozzle = [[-2.0, -4.0], [2.0, -4.0], [4.0, -9.0], [-4.0, -9.0]];
        self.polygon(&shape(&nozzle), [120, 124, 136], 1.0);
        let stage = [[-9.0, -5.0], [9.0, -5.0], [9.0, 1.0], [-9.0, 1.0]];
        self.polygon(&shape(&stage), [226, 184, 84], 1.0);
        let cabin = [[-8.0, 0.5], [8.0, 0.5], [7.0, 7.0], [3.0, 11.0], [-3.0, 11.0], [-7.0, 7.0]];
        self.polygon(&shape(&cabin), INK, 1.0);
        self.line(place(&[0.0, 5.5]), place(&[0.0, 5.5]), 4.5, [48, 84, 128], 1.0);
    }

    fn canopy(&mut self, [x, y]: Point) {
        let rim = |degrees: i32| {
            let (sin, cos) = sin_cos_degrees(f64::from(degrees));
            [x + 22.0 * cos, y - 38.0 - 16.0 * sin]
        };
        for across in [-21.0, -7.0, 7.0, 21.0] {
            self.line([x, y - 10.0], [x + across, y - 38.0], 0.8, INK, 0.7);
        }
        self.polygon(&(0..=12).map(|n| rim(15 * n)).collect::<Vec<_>>(), BAD, 1.0);
        let gore = [[x + 8.0, y - 38.0], rim(78), rim(90), rim(102), [x - 8.0, y - 38.0]];
        self.polygon(&gore, INK, 1.0);
    }
}
