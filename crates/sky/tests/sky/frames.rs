//! Frames, against exact rational arithmetic.

use downrange_math::{Stream, Vec3};
use downrange_sky::{Cells, FrameId, LIGHT_YEAR_M, Offset, Place, Placement, Space, Turn};
use num_bigint::BigInt;

const FAR_M: f64 = 100_000.0 * LIGHT_YEAR_M;
const MILLIMETRE: f64 = 1e-3;

/// A point as fractions of an offset's unit, with one denominator. Nothing is ever rounded.
#[derive(Clone)]
struct Exact {
    above: [BigInt; 3],
    below: BigInt,
}

fn product(a: &[BigInt; 4], b: &[BigInt; 4]) -> [BigInt; 4] {
    [
        &a[0] * &b[0] - &a[1] * &b[1] - &a[2] * &b[2] - &a[3] * &b[3],
        &a[0] * &b[1] + &a[1] * &b[0] + &a[2] * &b[3] - &a[3] * &b[2],
        &a[0] * &b[2] - &a[1] * &b[3] + &a[2] * &b[0] + &a[3] * &b[1],
        &a[0] * &b[3] + &a[1] * &b[2] - &a[2] * &b[1] + &a[3] * &b[0],
    ]
}

fn conjugate([w, x, y, z]: [i64; 4]) -> [i64; 4] {
    [w, -x, -y, -z]
}

impl Exact {
    fn of(offset: Offset) -> Self {
        Self { above: offset.0.map(BigInt::from), below: 1.into() }
    }

    /// As q v q* / (q q*), which shares nothing with the matrix under test.
    fn turned(self, quaternion: [i64; 4]) -> Self {
        let (q, back) = (quaternion.map(BigInt::from), conjugate(quaternion).map(BigInt::from));
        let [x, y, z] = self.above;
        let [_, above @ ..] = product(&product(&q, &[0.into(), x, y, z]), &back);
        Self { above, below: self.below * &product(&q, &back)[0] }
    }

    fn plus(&self, other: &Self, sign: i32) -> Self {
        let part = |i: usize| &self.above[i] * &other.below + &other.above[i] * &self.below * sign;
        Self { above: [0, 1, 2].map(part), below: &self.below * &other.below }
    }

    fn whole(&self, shift: u32) -> Offset {
        let part = |i: usize| i128::try_from((&self.above[i] << shift) / &self.below).unwrap();
        Offset([0, 1, 2].map(part))
    }

    fn metres(&self) -> Vec3 {
        self.whole(16).metres() * (1.0 / 65_536.0)
    }
}

/// Frames within frames, outermost first, with what they were made from.
#[derive(Clone)]
struct Chain {
    frame: FrameId,
    links: Vec<(Offset, [i64; 4])>,
}

impl Chain {
    const ROOT: Self = Self { frame: Space::ROOT, links: vec![] };

    fn extended(mut self, space: &mut Space, origin: Offset, stream: &mut Stream) -> Self {
        let quaternion = [0; 4].map(|_| stream.word() as i64 >> 2);
        let turn = Turn::of_quaternion(quaternion).unwrap();
        self.frame = space.add(self.frame, Placement { origin, turn });
        self.links.push((origin, quaternion));
        self
    }

    /// Adds one to four frames, each from a metre to `most_m` away from the last.
    fn deepened(self, space: &mut Space, most_m: f64, stream: &mut Stream) -> Self {
        (0..=stream.index(4)).fold(self, |chain, _| {
            let size_m = downrange_math::pow(most_m, stream.uniform());
            chain.extended(space, anywhere(size_m, stream), stream)
        })
    }

    fn lift(&self, point: Exact) -> Exact {
        self.links.iter().rfold(point, |point, (at, q)| point.turned(*q).plus(&Exact::of(*at), 1))
    }

    fn lower(&self, point: Exact) -> Exact {
        let step =
            |point: Exact, (at, q): &(_, _)| point.plus(&Exact::of(*at), -1).turned(conjugate(*q));
        self.links.iter().fold(point, step)
    }
}

fn direction(stream: &mut Stream) -> Vec3 {
    Vec3::new(stream.normal(), stream.normal(), stream.normal()).unit()
}

/// With random digits all the way down, which no double has.
fn anywhere(size_m: f64, stream: &mut Stream) -> Offset {
    let sizes_m = [size_m, size_m * 1e-12, size_m * 1e-24];
    sizes_m.into_iter().fold(Offset::ZERO, |sum, m| sum + Offset::of_metres(direction(stream) * m))
}

#[test]
fn points_a_millimetre_apart_stay_so_at_100_000_light_years() {
    let (mut through_root, mut across_borders, mut worst_m) = (0, 0, 0.0);
    for case in 0..400 {
        let (stream, space) = (&mut Stream::new(5, case, "frames"), &mut Space::default());
        // Half of the pairs share a frame out there. The others meet only at the root, and some of
        // their frames are as far from the points as the root is.
        let shared = match case % 2 {
            0 => Chain::ROOT,
            _ => Chain::ROOT.extended(space, anywhere(FAR_M, stream), stream),
        };
        let chains = [0; 2].map(|_| shared.clone().deepened(space, FAR_M, stream));

        // The first point is within a millimetre of a corner of the first chain's cells.
        let side_log2_m = stream.index(60) as u32;
        let mut cells = [0, 1].map(|i| Cells::new(chains[i].frame, side_log2_m));
        let rough = chains[0].lower(Exact::of(anywhere(FAR_M, stream))).whole(0);
        let bits = side_log2_m + Offset::METRE_BITS;
        let first = Offset(rough.0.map(|units| units >> bits << bits)) + anywhere(4e-4, stream);
        let beside = first + Offset::of_metres(direction(stream) * MILLIMETRE);
        let second = chains[1].lower(chains[0].lift(Exact::of(beside))).whole(0);
        assert!((chains[0].lift(Exact::of(first)).metres().length() / FAR_M - 1.0).abs() < 2e-3);

        let mut locate = |i: usize, offset| {
            cells[i].locate(space, Place { frame: chains[i].frame, offset }, |_| ())
        };
        let (a, a_beside, b) = (locate(0, first), locate(0, beside), locate(1, second));
        assert_eq!(space.common_frame(a.frame, b.frame), shared.frame);
        through_root += usize::from(shared.frame == Space::ROOT);
        across_borders += usize::from(a.frame != a_beside.frame);

        assert_eq!(space.between_m(a, a_beside), (beside - first).metres());
        for (from, to, (near, here), (far, there)) in [
            (a, b, (&chains[0], first), (&chains[1], second)),
            (b, a, (&chains[1], second), (&chains[0], first)),
        ] {
            let exact_m =
                near.lower(far.lift(Exact::of(there))).plus(&Exact::of(here), -1).metres();
            let found_m = space.between_m(from, to);
            assert!((found_m.length() - MILLIMETRE).abs() < 1e-6, "case {case}: {found_m:?}");
            worst_m = downrange_math::Real::larger((found_m - exact_m).length(), worst_m);
        }
    }
    println!("worst error {worst_m:e} m; {across_borders} pairs across a border");
    assert!(worst_m < 1e-8, "{worst_m:e} m from exact arithmetic");
    assert!(through_root == 200 && across_borders > 200, "{through_root} and {across_borders}");
}

#[test]
fn a_border_belongs_to_the_cell_above_it_to_the_last_unit() {
    let (mut space, side) = (Space::default(), 1i128 << (10 + Offset::METRE_BITS));
    let mut cells = Cells::new(Space::ROOT, 10);
    for border in [-(1 << 60), -1, 0, 1, 1 << 60] {
        for (nudge, index, within) in [(-1, border - 1, side - 1), (0, border, 0), (1, border, 1)] {
            let place = Place { frame: Space::ROOT, offset: Offset([border * side + nudge; 3]) };
            let found = cells.locate(&mut space, place, |_| ());
            let cell = cells.iter().find(|cell| cell.frame == found.frame).unwrap();
            assert_eq!((cell.index, found.offset), ([index; 3], Offset([within; 3])));
            assert_eq!(space.resolve(found, Space::ROOT), place.offset);
        }
    }
    let just_short = cells.locate(&mut space, Space::ROOT.at(Vec3::new(-1e-300, 0.0, 0.0)), |_| ());
    assert_eq!(just_short.offset, Offset([side - 1, 0, 0]));
}

#[test]
fn cells_follow_the_camera_and_are_dropped_behind_it_unless_they_hold_a_frame() {
    let (mut space, mut cells) = (Space::default(), Cells::new(Space::ROOT, 4));
    let start = cells.gather(&mut space, Space::ROOT.origin(), |index| index);
    let buoy = space.add(start.frame, Placement::new(Vec3::ZERO, Turn::NONE));
    let mut camera = start;
    for _ in 0..100 {
        camera.offset = camera.offset + Offset::of_metres(Vec3::new(7.0, -3.0, 0.0));
        camera = cells.gather(&mut space, camera, |index| index);
        assert!(cells.iter().count() <= 28 && cells.iter().all(|cell| cell.contents == cell.index));
    }
    assert_eq!(space.between_m(buoy.origin(), camera), Vec3::new(700.0, -300.0, 0.0));
    assert!(space.remove(buoy));
    cells.gather(&mut space, camera, |index| index);
    assert_eq!(space.frame_count(), 1 + 27);
}

#[test]
fn moving_and_turning_a_frame_carries_what_is_in_it() {
    let mut space = Space::default();
    let planet = space.add(Space::ROOT, Placement::new(Vec3::ZERO, Turn::NONE));
    let lander = space.add(planet, Placement::new(Vec3::new(2.0, 0.0, 0.0), Turn::NONE));
    space.put(planet, Placement::new(Vec3::new(0.0, 0.0, 5.0), Turn::of_angles(90.0, 0.0, 0.0)));
    let found_m = space.between_m(Space::ROOT.origin(), lander.origin());
    assert!((found_m - Vec3::new(0.0, 2.0, 5.0)).length() < 1e-9);
    let east = space.direct(Vec3::new(0.0, 1.0, 0.0), lander, Space::ROOT);
    assert!((east - Vec3::new(-1.0, 0.0, 0.0)).length() < 1e-15);
}
