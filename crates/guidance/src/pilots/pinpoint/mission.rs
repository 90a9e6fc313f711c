//! Which stage the landing is in, when to plan, and where to.

use std::sync::Arc;

use downrange_math::{Real, Vec3};

use super::cruise::{Cruise, is_in_orbit};
use super::engine::Push;
use super::entry::Entry;
use super::planning::Request;
use super::route::Route;
use super::site;
use super::situation::Situation;

/// It plans again when this share of a route is left, so that the nodes get closer as the ground
/// does,
const REPLAN_SHARE: f64 = 0.6;
/// or when its errors would take this share of the thrust, but not before this share is flown.
const REPLAN_STRAIN: f64 = 0.02;
const REPLAN_PAUSE: f64 = 0.12;
/// A route under less strain than this is kept if no new one is found.
const BEARABLE_STRAIN: f64 = 0.05;
/// It also plans again once the thrust is known within this share, to free the margin for that.
const MEASURED_THRUST: f64 = 0.005;
/// The last route is this many sideways response times long, or more.
const LAST_ROUTE: f64 = 4.0;
/// With no target in reach, the site is fixed this long before the gate, so that it can be level.
const COMMIT_S: f64 = 40.0;
/// A target within this share of the planet's radius needs no transfer.
const NEAR_SHARE: f64 = 0.1;
/// How far to look for level ground beside a steep target.
const BESIDE_TARGET_M: f64 = 1000.0;

pub struct Order {
    pub push: Push,
    pub phase: &'static str,
    pub opens_parachute: bool,
}

#[derive(Clone, Debug)]
enum Stage {
    /// Before the first step with this target.
    Undecided,
    Cruising(Cruise),
    Entering(Entry),
    Descending {
        route: Arc<Route>,
        planned_at_s: f64,
    },
    Planless {
        retry_at_s: f64,
    },
}

#[derive(Clone, Debug)]
pub struct Mission {
    target: Option<Vec3>,
    /// Where it has settled for instead.
    site: Option<Vec3>,
    is_target_steep: bool,
    is_out_of_reach: bool,
    /// Whether the engine may differ from the nominal one, and has yet to be measured.
    doubts_engine: bool,
    stage: Stage,
}

impl Mission {
    pub fn new(target: Option<Vec3>, doubts_engine: bool) -> Self {
        let (is_target_steep, is_out_of_reach, stage) = (false, false, Stage::Undecided);
        Self { target, site: None, is_target_steep, is_out_of_reach, doubts_engine, stage }
    }

    pub fn set_target(&mut self, target: Vec3) {
        if self.target != Some(target) {
            *self = Self::new(Some(target), self.doubts_engine);
        }
    }

    pub fn hindrance(&self) -> Option<&'static str> {
        match self.stage {
            _ if self.target.is_none() => {
                Some("there is no target, so it lands wherever is cheapest")
            }
            Stage::Planless { .. } => Some("no plan leads to a safe landing from here"),
            _ if self.is_out_of_reach => {
                Some("the target is out of reach, so it lands as near as it can")
            }
            _ if self.is_target_steep => Some("the target is too steep, so it lands beside it"),
            _ => None,
        }
    }

    /// `None` while there is no plan.
    pub fn order(&mut self, now: &Situation, may_open_parachute: bool) -> Option<Order> {
        match &mut self.stage {
            Stage::Undecided => {
                let reach_m = BESIDE_TARGET_M.at_most(0.5 * now.datum_m);
                self.site = self.target.and_then(|target| site::instead_of(target, reach_m, now));
                self.is_target_steep = self.site.is_some();
                self.decide(now, may_open_parachute);
            }
            // The stand-in has begun to come down, so there is no going back to a cruise.
            Stage::Planless { retry_at_s } if now.time_s >= *retry_at_s => {
                match is_in_orbit(now) || self.is_arriving_anywhere(now) {
                    true => self.go_without_plan(now),
                    false => self.descend(now, may_open_parachute),
                }
            }
            Stage::Descending { route, .. } if has_missed_the_gate(route, now) => {
                self.descend(now, may_open_parachute);
            }
            Stage::Descending { route, planned_at_s }
                if is_stale(route, *planned_at_s, now)
                    || (self.doubts_engine && now.estimates.thrust_doubt < MEASURED_THRUST) =>
            {
                *planned_at_s = now.time_s;
                self.doubts_engine &= now.estimates.thrust_doubt >= MEASURED_THRUST;
                let current = route.clone();
                if let Some(route) = self.plan(now, may_open_parachute, Some(&current)) {
                    self.adopt(route, now);
                }
            }
            _ => {}
        }
        let approach = match &mut self.stage {
            Stage::Cruising(cruise) => Some(cruise.steer(now)),
            Stage::Entering(entry) => Some(entry.steer(now)),
            _ => None,
        };
        match approach {
            Some(Some((push, phase))) => {
                return Some(Order { push, phase, opens_parachute: false });
            }
            Some(None) => self.descend(now, may_open_parachute),
            None => {}
        }
        let Stage::Descending { route, .. } = &self.stage else { return None };
        let (push, phase) = match route.left_s(now.time_s) {
            left_s @ ..=0.0 => (route.gate.descend(route.site, -left_s, now), "final descent"),
            _ if !route.is_coasting(now) => (route.follow(now), "powered descent"),
            _ if now.parachute_open => (route.follow(now), "under the parachute"),
            _ => (route.follow(now), "coasting"),
        };
        Some(Order { push, phase, opens_parachute: route.opens_parachute })
    }

    fn goal(&self) -> Option<Vec3> {
        self.site.or(self.target)
    }

    /// Whether it has no target, and is still too fast over the ground for one plan to span.
    fn is_arriving_anywhere(&self, now: &Situation) -> bool {
        self.target.is_none() && now.velocity_m_s.across(now.up).length() > 0.5 * now.orbital_m_s()
    }

    /// Chooses between a descent from here and a cruise to a better place for one.
    fn decide(&mut self, now: &Situation, may_open_parachute: bool) {
        let in_orbit = is_in_orbit(now);
        let Some(goal) = self.goal() else {
            return match in_orbit || self.is_arriving_anywhere(now) {
                true => self.go_without_plan(now),
                false => self.descend(now, may_open_parachute),
            };
        };
        let braking_m = now.velocity_m_s.length_squared() / (2.0 * now.most_m_s2());
        let is_near =
            now.distance_m(now.up, goal) < (2.0 * braking_m).at_least(NEAR_SHARE * now.datum_m);
        if is_near && in_orbit {
            // If that fails, there is always the next time round.
            if let Some(route) = self.plan(now, false, None).filter(|route| route.reaches_goal) {
                return self.adopt(route, now);
            }
        }
        let ground_m = goal * now.ground_m(goal);
        // Whether a coast as long as the planet's radius, at the ground, would keep most of its speed.
        let is_airless = now.drag_per_m(ground_m, now.mass_kg) * now.datum_m < 0.5;
        match ((in_orbit || !is_near) && is_airless).then(|| Cruise::new(goal, now)).flatten() {
            Some(cruise) => {
                self.is_out_of_reach = !cruise.reaches_target;
                self.stage = Stage::Cruising(cruise);
            }
            None if in_orbit => match (!is_airless).then(|| Entry::new(goal, now)).flatten() {
                Some(entry) => self.stage = Stage::Entering(entry),
                None => self.go_without_plan(now),
            },
            None => self.descend(now, may_open_parachute),
        }
    }

    fn descend(&mut self, now: &Situation, may_open_parachute: bool) {
        // Where only the air can stop it, there is nothing to plan until the air has.
        let is_hopeless = now.velocity_m_s.length() > now.available_m_s() && !now.parachute_open;
        match (!is_hopeless).then(|| self.plan(now, may_open_parachute, None)).flatten() {
            Some(route) => self.adopt(route, now),
            None => self.go_without_plan(now),
        }
    }

    fn go_without_plan(&mut self, now: &Situation) {
        let height_m = now.height_m(now.position_m).at_least(0.0);
        let descent_m_s = -now.velocity_m_s.dot(now.up);
        let fall_s = height_m / descent_m_s.at_least((now.gravity_m_s2() * height_m).sqrt() * 0.2);
        let pause_s = (0.2 * fall_s).at_least(LAST_ROUTE * now.sideways_response_s());
        self.stage = Stage::Planless { retry_at_s: now.time_s + pause_s };
    }

    fn plan(
        &self,
        now: &Situation,
        may_open_parachute: bool,
        current: Option<&Route>,
    ) -> Option<Route> {
        let request = Request {
            now: *now,
            goal: self.goal(),
            thrust_doubt: if self.doubts_engine { now.estimates.thrust_doubt } else { 0.0 },
            may_open_parachute: may_open_parachute && is_parachute_of_use(now),
            current,
            current_holds: current.is_some_and(|route| route.strain(now) < BEARABLE_STRAIN),
        };
        request.route()
    }

    fn adopt(&mut self, mut route: Route, now: &Situation) {
        let is_settled = self.site.is_some() && self.is_out_of_reach;
        self.is_out_of_reach = is_settled || !route.reaches_goal;
        let is_adrift = self.goal().is_none() || !route.reaches_goal;

        if is_adrift && route.path.duration_s < COMMIT_S {
            let reach_m = 0.02 * now.most_m_s2() * route.path.duration_s.squared();
            let level = site::instead_of(route.site, reach_m, now);
            self.site = level.or(Some(route.site));
            route.reaches_goal = true;
            route = level.and_then(|_| self.plan(now, false, None)).unwrap_or(route);
        }
        self.stage = Stage::Descending { route: Arc::new(route), planned_at_s: now.time_s };
    }
}

/// Whether the route has run out so high up that a new plan beats the slow final descent.
fn has_missed_the_gate(route: &Route, now: &Situation) -> bool {
    route.left_s(now.time_s) <= 0.0
        && now.height_m(now.position_m) > 4.0 * route.gate.height_m + 10.0
}

fn is_stale(route: &Route, planned_at_s: f64, now: &Situation) -> bool {
    let left_s = route.left_s(now.time_s);
    let left_share = left_s / route.left_s(planned_at_s);
    left_s > LAST_ROUTE * now.sideways_response_s()
        && (left_share < REPLAN_SHARE
            || (left_share < 1.0 - REPLAN_PAUSE && route.strain(now) > REPLAN_STRAIN))
}

/// Whether its drag could come to a tenth of the weight on the way down.
fn is_parachute_of_use(now: &Situation) -> bool {
    let open = Situation { parachute_open: true, ..*now };
    let speed_squared =
        now.velocity_m_s.length_squared() + now.gravity_m_s2() * now.height_m(now.position_m);
    open.drag_per_m(now.up * now.datum_m, now.mass_kg) * speed_squared > 0.1 * now.gravity_m_s2()
}
