//! Which bodies get orbit lines, and the sharing of work among those.

use downrange_math::Vec3;
use downrange_sky::{Course, Hierarchy, Motion, OrbitLine, System};

use super::tangle::Tangle;

/// Each runs its own copy of the whole system.
const MOST_LINES: usize = 16;
/// Seen from the Earth, Pluto makes 248 loops. Lines like that are thinned to this.
const MOST_POINTS: usize = 6000;

struct Line {
    name: String,
    course: Course,
    path: OrbitLine,
    is_whole: bool,
}

/// The shortest in time come first, and are served first.
#[derive(Default)]
pub struct Lines(Vec<Line>);

impl Lines {
    /// For the present state: the favourite and the heaviest, as seen from `frame` if there is one.
    pub fn plan(
        &mut self,
        system: &System,
        hierarchy: &Hierarchy,
        frame: Option<usize>,
        favourite: Option<usize>,
    ) {
        let mu = |body: usize| system.bodies[body].mu_m3_s2;
        let mut bodies: Vec<usize> = (0..system.bodies.len()).collect();
        let total_mu: f64 = bodies.iter().copied().map(mu).sum();
        bodies.sort_by(|&a, &b| {
            (Some(b) == favourite).cmp(&(Some(a) == favourite)).then(mu(b).total_cmp(&mu(a)))
        });
        // What is nearly all of the mass hardly moves, but for those who go round it.
        let is_hub = |body| hierarchy.orbit(body).is_none() && mu(body) > 0.9 * total_mu;
        let tangle = Tangle::of(system);
        let natural = |body| {
            let tangled = tangle.as_ref().and_then(|tangle| tangle.course(body));
            tangled.unwrap_or_else(|| Course::natural(system, hierarchy, body))
        };
        let course = |body| match frame {
            Some(frame) if frame == body => None,
            Some(frame) => {
                let span_s = natural(if is_hub(body) { frame } else { body }).span_s;
                Some(Course { body, frame: vec![frame], span_s })
            }
            None => (!is_hub(body)).then(|| natural(body)),
        };
        let has_length = |course: &Course| course.span_s > 0.0 && course.span_s.is_finite();
        let mut old = std::mem::take(&mut self.0);
        for course in bodies.into_iter().filter_map(course).filter(has_length).take(MOST_LINES) {
            let name = system.bodies[course.body].name.clone();
            let kept = old.iter().position(|line| line.name == name);
            let path = kept.map(|at| old.swap_remove(at).path).unwrap_or_default();
            self.0.push(Line { name, course, path, is_whole: false });
        }
        self.0.sort_by(|a, b| a.course.span_s.total_cmp(&b.course.span_s));
    }

    /// Says whether all are whole.
    pub fn extend(&mut self, present: &Motion, mut steps: u64) -> bool {
        for line in self.0.iter_mut().filter(|line| !line.is_whole) {
            line.is_whole = line.path.follow(present, &line.course, &mut steps);
        }
        self.0.iter().all(|line| line.is_whole)
    }

    pub fn bodies(&self) -> Vec<usize> {
        self.0.iter().map(|line| line.course.body).collect()
    }

    /// From where the body is now.
    pub fn points_m(&self, body: usize) -> Vec<Vec3> {
        let line = self.0.iter().filter(|line| line.course.body == body);
        let points: Vec<Vec3> = line.flat_map(|line| line.path.points()).collect();
        let stride = points.len().div_ceil(MOST_POINTS).max(1);
        points.iter().step_by(stride).map(|&point| point - points[0]).collect()
    }
}
