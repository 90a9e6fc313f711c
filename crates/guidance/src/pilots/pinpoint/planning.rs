//! Makes a route: searches for the duration, and chooses the margins, the engine's use and the
//! parachute's.

use downrange_math::{Real, Vec3};

use super::posing::{Brief, Draft, INTERVALS};
use super::route::Route;
use super::situation::Situation;
use super::touchdown::Gate;
use crate::planner::descent::price_m_s;
use crate::planner::solution::{Knot, Solution};

/// The model's error, as a share of the thrust, at which a draft is final, and too large to fly.
const DEFECT_TO_FLY: f64 = 0.002;
const DEFECT_TO_REFUSE: f64 = 0.05;
/// The share by which the first pass may change the duration, and any other.
const FIRST_STRETCH: f64 = 0.15;
const MOST_STRETCH: f64 = 0.3;
/// After so many passes the duration is made to settle, and after so many the search gives up.
const FREE_PASSES: usize = 7;
const MAX_PASSES: usize = 12;
/// The share of the margins that is kept when all of them cannot be.
const BOLD: f64 = 0.2;
/// The extra reserves of fuel that are held back short of a goal: for each square radian of an
/// orbit that the plan lasts for, and at most.
const THRIFT: f64 = 60.0;
const MOST_THRIFT: f64 = 2.0;
/// The engine stays lit if that costs at most this much more than shutting it down on the way.
const LIT_PREMIUM: f64 = 1.04;
/// The most that the least thrust may be of the weight, for the engine to stay lit.
const LIT_WEIGHT_SHARE: f64 = 0.95;

/// What to plan for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub now: Situation<'a>,
    pub goal: Option<Vec3>,
    pub thrust_doubt: f64,
    pub may_open_parachute: bool,
    /// The route that is being flown to the same goal.
    pub current: Option<&'a Route>,
    /// Whether that can still be flown, if nothing better is found.
    pub current_holds: bool,
}

impl Request<'_> {
    /// `None` if no landing was found, or none better than the current one.
    pub fn route(&self) -> Option<Route> {
        let now = self.now;
        let mut brief = Brief {
            now,
            goal: self.goal,
            gate: self.current.map_or_else(|| Gate::new(&now), |route| route.gate),
            caution: 1.0,
            fuel_caution: 1.0,
            stays_lit: self.current.is_some_and(|route| route.stays_lit),
            thrust_doubt: self.thrust_doubt,
            typical_s: 1.0,
        };
        let start =
            self.current.map_or_else(|| brief.sketch(), |route| remainder(route, now.time_s));
        brief.typical_s = start.duration_s;
        let mut best = match self.current.filter(|route| !route.reaches_goal) {
            None => self.seek_goal(brief, &start),
            Some(route) => {
                brief.nearest(&start).or_else(|| self.seek_site(brief, &start, route.site))
            }
        };
        if best.is_none() && self.current_holds {
            return None;
        }
        if best.is_none() {
            let anywhere = Brief { goal: None, ..brief.bold() };
            // A path that lands at all is a better start towards the goal than one that does not.
            let landing = self.goal.and_then(|_| anywhere.search(&anywhere.sketch()));
            best = landing.map(|landing| brief.nearest(&landing.path).unwrap_or(landing));
        }
        if self.current.is_none() {
            best = best.map(|free| free.with_engine_lit().unwrap_or(free));
        }
        if self.may_open_parachute {
            let now = Situation { parachute_open: true, ..now };
            let open = Brief { now, stays_lit: false, ..brief };
            let slowed = open.search(&open.sketch());
            if self.cost_m_s(&slowed) < self.cost_m_s(&best) {
                return slowed.map(|found| found.into_route(self.goal, true));
            }
        }
        best.map(|found| found.into_route(self.goal, false))
    }

    /// Gives up margins before it gives up the goal, unless the current route will do.
    fn seek_goal<'a>(&self, brief: Brief<'a>, start: &Solution) -> Option<Found<'a>> {
        let cautious = brief.search(start);
        let reaches =
            |found: &Option<Found>| found.as_ref().is_some_and(|it| it.reaches(self.goal));
        if reaches(&cautious) || self.current_holds {
            return cautious.filter(|found| found.reaches(self.goal));
        }
        let bold = brief.bold().search(start);
        if reaches(&bold) { bold } else { brief.nearest(start).or(cautious).or(bold) }
    }

    fn seek_site<'a>(&self, brief: Brief<'a>, start: &Solution, site: Vec3) -> Option<Found<'a>> {
        let brief = Brief { goal: Some(site), ..brief };
        Request { goal: Some(site), ..*self }.seek_goal(brief, start)
    }

    /// With the miss from the goal that was requested, whatever the path aimed at.
    fn cost_m_s(&self, found: &Option<Found>) -> f64 {
        let Some(Found { brief, path }) = found else { return f64::INFINITY };
        let end = path.end();
        let miss_m = self.goal.map_or(0.0, |goal| self.now.distance_m(end.position_m, goal));
        price_m_s(end.spent_m_s, miss_m, 0.0, brief.typical_s)
    }
}

/// A path that lands, and what it was asked for.
struct Found<'a> {
    brief: Brief<'a>,
    path: Solution,
}

impl<'a> Brief<'a> {
    fn bold(self) -> Self {
        Self { caution: BOLD, fuel_caution: BOLD, stays_lit: false, ..self }
    }

    /// For a goal that is out of reach: finds how far it gets with extra fuel held back, then plans
    /// for just that place. A plan that ends wherever the fuel does would have none for its errors.
    fn nearest(self, start: &Solution) -> Option<Found<'a>> {
        // Errors grow with the share of an orbit that a plan lasts for.
        let arc_rad = start.duration_s * self.now.orbital_m_s() / self.now.datum_m;
        let fuel_caution = 1.0 + (THRIFT * arc_rad.squared()).at_most(MOST_THRIFT);
        let farthest = Self { fuel_caution, ..self }.search(start)?;
        if farthest.reaches(self.goal) {
            return Some(farthest);
        }
        let goal = Some(farthest.path.end().position_m.unit());
        Self { goal, ..self }.search(&farthest.path).filter(|found| found.reaches(goal))
    }

    /// Solves about each answer in turn, until the model and the duration have settled.
    fn search(self, start: &Solution) -> Option<Found<'a>> {
        let mut draft = self.solve(start, FIRST_STRETCH)?;
        let (mut max_stretch, mut truest) = (FIRST_STRETCH, None::<Draft>);
        for pass in 1..=MAX_PASSES {
            if self.is_sound(&draft) && truest.as_ref().is_none_or(|old| draft.defect < old.defect)
            {
                truest = Some(draft.clone());
            }
            if draft.defect < DEFECT_TO_FLY || pass == MAX_PASSES {
                break;
            }
            let Some(next) = self.solve(&draft.path, max_stretch) else { break };
            let has_overshot = next.stretch * draft.stretch < 0.0 || pass >= FREE_PASSES;
            max_stretch =
                (max_stretch * if has_overshot { 0.4 } else { 1.3 }).at_most(MOST_STRETCH);
            draft = next;
        }
        truest.map(|draft| Found { brief: self, path: draft.path })
    }

    fn is_sound(&self, draft: &Draft) -> bool {
        let slight_m_s = 1e-3 * draft.path.end().spent_m_s + 0.01;
        draft.defect < DEFECT_TO_REFUSE && draft.path.shortfall_m_s < slight_m_s
    }
}

impl Found<'_> {
    fn reaches(&self, goal: Option<Vec3>) -> bool {
        goal.is_none_or(|goal| self.brief.is_close(self.path.end().position_m.unit(), goal))
    }

    /// The same descent with no shutdown on the way, if the engine has a least thrust that allows it.
    fn with_engine_lit(&self) -> Option<Self> {
        let now = self.brief.now;
        let least_m_s2 = now.full_m_s2() * now.known().min_throttle;
        let lightest = now.known().dry_mass_kg / now.mass_kg;
        let is_possible = least_m_s2 > 0.0
            && least_m_s2 < LIT_WEIGHT_SHARE * lightest * now.gravity_m_s2()
            && self.path.knots[0].thrust_m_s2.length() > least_m_s2;
        let lit =
            is_possible.then(|| Brief { stays_lit: true, ..self.brief }.search(&self.path))??;
        let is_cheap = lit.path.end().spent_m_s < LIT_PREMIUM * self.path.end().spent_m_s;
        (is_cheap && lit.reaches(self.brief.goal)).then_some(lit)
    }

    fn into_route(self, goal: Option<Vec3>, opens_parachute: bool) -> Route {
        let reaches_goal = self.reaches(goal);
        let end = self.path.end().position_m.unit();
        let is_tight = |knot: &Knot| knot.thrust_m_s2.length() > 0.9 * knot.charged_m_s2;
        Route {
            start_s: self.brief.now.time_s,
            gate: self.brief.gate,
            site: goal.filter(|_| reaches_goal).unwrap_or(end),
            reaches_goal,
            stays_lit: self.brief.stays_lit && self.path.knots.iter().all(is_tight),
            opens_parachute,
            path: self.path,
        }
    }
}

/// What is left of a route, as a path of its own.
fn remainder(route: &Route, time_s: f64) -> Solution {
    let (duration_s, spent_m_s) = (route.left_s(time_s), route.at(time_s).spent_m_s);
    let knots = (0..=INTERVALS).map(|node| {
        let knot = route.at(time_s + duration_s * node as f64 / INTERVALS as f64);
        Knot { spent_m_s: knot.spent_m_s - spent_m_s, ..knot }
    });
    Solution { duration_s, knots: knots.collect(), ..route.path }
}
