//! What is noted during a propagation for its report, in a bounded amount of memory.

use std::collections::VecDeque;

use downrange_math::{Real, Vec3};
use downrange_sky::{Body, Hierarchy, Motion, System, barycentre};

pub(super) const MOST_TRACKS: usize = 12;
/// The relative change of velocity between two points of a path: a turn of three degrees.
const TURN: f64 = 0.05;
/// A path keeps this many, its last, which is some twelve revolutions.
const MOST_POINTS: usize = 1500;
/// Detail below this share of a path's size cannot be seen.
const FINEST: f64 = 2e-3;
const MOST_SURVEYS: f64 = 400.0;
/// A survey looks at every pair of bodies, so a crowd gets fewer.
const PAIRS_SURVEYED: f64 = 1e8;

/// Call [`Self::note`] each time that the motion has reached [`Self::next_s`].
pub struct Chronicle {
    span_s: f64,
    interval_s: f64,
    next_s: f64,
    survey_interval_s: f64,
    /// The body that paths are drawn from, by its first place and its name, if one dominates.
    pub(super) centre: Option<(usize, String)>,
    /// Across and up on a map.
    axes: [Vec3; 2],
    pub(super) tracks: Vec<Track>,
    /// Times, and the energy's errors then.
    pub(super) energy_errors: Vec<(f64, f64)>,
    pub(super) changes: Vec<Change>,
    pub(super) bodies_at_start: usize,
}

#[derive(Default)]
pub(super) struct Track {
    id: usize,
    pub name: String,
    /// On the map, in metres.
    pub path: VecDeque<(f64, f64)>,
    pub end: (f64, f64),
    pub is_absorbed: bool,
    /// Times, and the eccentricities then, or NaN while it orbits nothing.
    pub eccentricities: Vec<(f64, f64)>,
    reach_m: f64,
    /// Its velocity when last seen, and at the last point of its path.
    seen_m_s: Vec3,
    kept_m_s: Vec3,
    primary: Option<String>,
}

/// A body was captured, or escaped.
pub(super) struct Change {
    pub by_s: f64,
    pub body: String,
    pub from: Option<String>,
    pub to: Option<String>,
}

impl Chronicle {
    /// For a motion that has not begun, and is to last this long.
    pub fn new(motion: &Motion, span_s: f64) -> Self {
        let system = motion.system();
        let bodies = &system.bodies;
        let mut ids: Vec<usize> = (0..bodies.len()).collect();
        ids.sort_by(|&a, &b| bodies[b].mu_m3_s2.total_cmp(&bodies[a].mu_m3_s2));
        let heaviest = ids[0];
        let dominates = bodies[heaviest].mu_m3_s2 > 0.95 * barycentre(bodies).mu_m3_s2;
        ids.truncate(MOST_TRACKS);
        ids.sort_unstable();
        let track = |id: usize| Track { id, name: bodies[id].name.clone(), ..Track::default() };
        let pairs = bodies.len() as f64 * bodies.iter().filter(|b| b.has_mass()).count() as f64;
        let mut chronicle = Self {
            span_s,
            interval_s: 1e-9 * span_s.abs(),
            next_s: 0.0,
            survey_interval_s: span_s.abs() / (PAIRS_SURVEYED / pairs).clamp(8.0, MOST_SURVEYS),
            centre: (dominates && bodies.len() > 1)
                .then(|| (heaviest, bodies[heaviest].name.clone())),
            axes: map_axes(&system),
            tracks: ids.into_iter().map(track).collect(),
            energy_errors: Vec::new(),
            changes: Vec::new(),
            bodies_at_start: bodies.len(),
        };
        chronicle.note(motion);
        chronicle
    }

    /// From the start. It is never beyond the span.
    pub fn next_s(&self) -> f64 {
        self.next_s
    }

    pub fn note(&mut self, motion: &Motion) {
        let (system, ids, done_s) = (motion.system(), motion.ids(), motion.elapsed_s().abs());
        let find = |id: usize| ids.binary_search(&id).ok().map(|place| &system.bodies[place]);
        let origin = match self.centre.as_ref().and_then(|centre| find(centre.0)) {
            Some(centre) => centre.clone(),
            None if system.bodies.len() == 1 && self.bodies_at_start == 1 => Body::default(),
            None => barycentre(&system.bodies),
        };
        let mut sharpest = 0.0;
        for track in &mut self.tracks {
            track.is_absorbed = find(track.id).is_none();
            let Some(body) = find(track.id) else { continue };
            let [x, y] = self.axes.map(|axis| axis.dot(body.position_m - origin.position_m));
            sharpest =
                track.extend((x, y), body.velocity_m_s - origin.velocity_m_s).at_least(sharpest);
        }
        let is_due = done_s >= self.energy_errors.len() as f64 * self.survey_interval_s;
        if is_due || done_s == self.span_s.abs() {
            self.survey(motion, &system, &ids);
        }
        let interval_s = self.interval_s * (0.5 * TURN / sharpest).clamp(0.3, 1.5);
        self.interval_s =
            interval_s.at_least(1e-12 * self.span_s.abs()).at_most(self.survey_interval_s);
        // A share of a tiny span can round to nothing.
        self.interval_s = self.interval_s.at_least(f64::MIN_POSITIVE);
        self.next_s = (done_s + self.interval_s).at_most(self.span_s.abs()).copysign(self.span_s);
    }

    fn survey(&mut self, motion: &Motion, system: &System, ids: &[usize]) {
        let (hierarchy, by_s) = (Hierarchy::of(system), motion.elapsed_s());
        for track in &mut self.tracks {
            let Ok(place) = ids.binary_search(&track.id) else { continue };
            let orbit = hierarchy.orbit(place);
            track.eccentricities.push((by_s, orbit.map_or(f64::NAN, |o| o.conic().eccentricity())));
            let to = orbit.map(|orbit| hierarchy.centre_name(orbit, system));
            let from = std::mem::replace(&mut track.primary, to.clone());
            if from != to && !self.energy_errors.is_empty() {
                self.changes.push(Change { by_s, body: track.name.clone(), from, to });
            }
        }
        self.energy_errors.push((by_s, motion.energy_error()));
    }
}

impl Track {
    /// Returns the relative change of its velocity since it was last seen.
    fn extend(&mut self, point: (f64, f64), velocity_m_s: Vec3) -> f64 {
        let change =
            |from: Vec3| (velocity_m_s - from).length() / velocity_m_s.length().at_least(1e-100);
        let apart_m =
            |from: (f64, f64)| Vec3::new(point.0 - from.0, point.1 - from.1, 0.0).length();
        self.reach_m = self.reach_m.at_least(apart_m((0.0, 0.0)));
        let is_new =
            |&last: &_| change(self.kept_m_s) > TURN && apart_m(last) > FINEST * self.reach_m;
        if self.path.back().is_none_or(is_new) {
            self.path.push_back(point);
            self.kept_m_s = velocity_m_s;
        }
        if self.path.len() > MOST_POINTS {
            self.path.pop_front();
        }
        self.end = point;
        change(std::mem::replace(&mut self.seen_m_s, velocity_m_s))
    }
}

/// The mean plane of the orbits, seen from the side of positive z.
fn map_axes(system: &System) -> [Vec3; 2] {
    let hierarchy = Hierarchy::of(system);
    let normals = (0..system.bodies.len()).filter_map(|body| hierarchy.orbit(body));
    let normals = normals.map(|orbit| orbit.position_m.cross(orbit.velocity_m_s).unit());
    let sum = normals.fold(Vec3::new(0.0, 0.0, 1e-3), |sum, n| sum + n * 1.0_f64.copysign(n.z));
    let (normal, x, y) = (sum.unit(), Vec3::new(1.0, 0.0, 0.0), Vec3::new(0.0, 1.0, 0.0));
    let across = if normal.x.abs() < 0.9 { x } else { y }.across(normal).unit();
    [across, normal.cross(across)]
}
