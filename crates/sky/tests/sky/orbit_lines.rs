use downrange_math::{OneThread, Real, Vec3};
use downrange_sky::{
    Course, Hierarchy, JULIAN_YEAR_S, Motion, OrbitLine, Settings, System, Timeline,
};

use crate::rig::*;

fn natural(motion: &Motion, body: usize) -> Course {
    let system = motion.system();
    Course::natural(&system, &Hierarchy::of(&system), body)
}

fn draw(line: &mut OrbitLine, motion: &Motion, course: &Course) -> Vec<Vec3> {
    while !line.follow(motion, course, &mut 50) {}
    line.points().collect()
}

fn distance_to(line: &[Vec3], point: Vec3) -> f64 {
    let from_segment = |ends: &[Vec3]| {
        let (along, from) = (ends[1] - ends[0], point - ends[0]);
        let share = (from.dot(along) / along.length_squared()).at_least(0.0).at_most(1.0);
        (from - along * share).length()
    };
    line.windows(2).map(from_segment).fold(f64::INFINITY, Real::smaller)
}

#[test]
fn an_eccentric_binarys_line_holds_still_through_periapsis_in_both_directions() {
    // The ellipse is 1 long, and fills 4000 pixels.
    let pixel = 1.0 / 4000.0;
    let mut timeline = Timeline::new(&binary(0.95), Settings::default()).unwrap();
    let (mut line, mut before) = (OrbitLine::default(), Vec::new());
    let frames = (-20..20).chain((-20..20).rev());
    for periapsis_s in [0.5 * PERIOD_S, -0.5 * PERIOD_S] {
        for time_s in frames.clone().map(|frame| periapsis_s + f64::from(frame) * 0.004) {
            timeline.seek(time_s, u64::MAX, &OneThread).unwrap();
            let points = draw(&mut line, timeline.present(), &natural(timeline.present(), 0));
            let middles = points.windows(2).map(|ends| (ends[0] + ends[1]) * 0.5);
            for point in middles.chain(points.iter().copied()) {
                // The distances from an ellipse's foci add up to its length.
                let excess = point.length() + (point - Vec3::new(0.95, 0.0, 0.0)).length() - 1.0;
                assert!(excess.abs() < 0.5 * pixel, "{excess} at {time_s}");
                assert!(before.is_empty() || distance_to(&before, point) < pixel);
            }
            assert!((points[0] - points[points.len() - 1]).length() < pixel);
            assert!((300..1500).contains(&points.len()), "{}", points.len());
            before = points;
        }
    }
}

#[test]
fn a_line_in_another_bodys_frame_comes_true() {
    let start = System::built_in("solar-system").unwrap();
    let (mars, earth) = (start.find("Mars").unwrap(), start.find("Earth").unwrap());
    let now = run(&start, 1e6);
    let course = Course { frame: vec![earth], ..natural(&now, mars) };
    assert!((course.span_s / JULIAN_YEAR_S - 1.88).abs() < 0.01);
    let points = draw(&mut OrbitLine::default(), &now, &course);
    let seen = |share: f64| {
        let bodies = run(&start, 1e6 + share * course.span_s).system().bodies;
        bodies[mars].position_m - bodies[earth].position_m
    };
    for share in [0.0, 0.21, 0.5, 0.77, 1.0] {
        assert!(distance_to(&points, seen(share)) < 1e-4 * seen(share).length());
    }
    assert!((points[points.len() - 1] - seen(1.0)).length() < 1e-3 * seen(1.0).length());
}

#[test]
fn a_line_ends_where_its_body_is_absorbed() {
    let star = body("star", 1.0, 0.5, [0.0; 3], [0.0; 3]);
    let start = system([star, body("comet", 0.0, 0.0, [2.0, 0.0, 0.0], [0.0, 0.2, 0.0])]);
    let (motion, mut line) = (run(&start, 0.0), OrbitLine::default());
    let points = draw(&mut line, &motion, &natural(&motion, 1));
    assert!((points[points.len() - 1].length() - 0.5).abs() < 1e-9);
    let mut budget = 10;
    assert!(line.follow(&run(&start, 0.5), &natural(&motion, 1), &mut budget) && budget == 10);
}
