//! One craft's bot: it settles what to do next, and flies there.

use downrange_math::{Real, Vec3};

use super::autopilot::{Autopilot, Motion, Wish};
use super::avoidance::keep_clear;
use super::chart::{Chart, level};
use super::dispatch::{Earmark, Prospect};
use super::guidance::{Guidance, OVER_PAD_M};
use super::route::{Route, trip_s};
use super::{Gains, Style};
use crate::messages::{Command, Controls, Job, MissionKind, Observation, Status};
use crate::{TICK_S, TICKS_PER_S};

/// How long to wait for the answer to a `take`.
const PATIENCE_TICKS: u64 = TICKS_PER_S / 2;
/// A route over ground that was unseen is planned again this often.
const REPLAN_TICKS: u64 = 3 * TICKS_PER_S;
/// Below this share of a tank, the stock bot fetches fuel before it looks for work.
const LOW_FUEL: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Land(usize),
    Reach(Vec3),
    /// On a heading, or on whichever it has.
    Hover(Option<f64>),
}

#[derive(Clone)]
struct Leg {
    goal: Goal,
    start_m: Vec3,
    /// With the tick at which it was planned, and how many sectors were known.
    route: Option<(Route, u64, u32)>,
    departing: bool,
    /// Set once it is over its goal.
    final_heading_deg: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Bot {
    pub craft: usize,
    pub earmark: Option<Earmark>,
    autopilot: Autopilot,
    leg: Option<Leg>,
    offers: Vec<Job>,
    /// It asks for no job before this tick.
    waiting_tick: u64,
    /// Where to land while it has no job.
    refuge: Option<usize>,
    last_m: Vec3,
}

impl Bot {
    pub fn new(craft: usize) -> Self {
        Self {
            craft,
            earmark: None,
            autopilot: Autopilot::default(),
            leg: None,
            offers: Vec::new(),
            waiting_tick: 0,
            refuge: None,
            last_m: Vec3::ZERO,
        }
    }

    pub fn answer(
        &mut self,
        seen: &Observation,
        style: Style,
        gains: &Gains,
        chart: &Chart,
        mates: impl Iterator<Item = Earmark> + Clone,
    ) -> Vec<Command> {
        let idle = Command::controls(seen.tick, Controls::default());
        if seen.status == Status::Crashed {
            *self = Self::new(self.craft);
            return vec![idle];
        }
        let motion = Motion::of(seen, chart, self.last_m);
        self.last_m = motion.position_m;
        if !seen.offers.is_empty() {
            self.offers.clone_from(&seen.offers);
        }
        let take = self.find_work(seen, style, chart, mates);
        let goal = self.goal(seen, chart);
        let at_pump = seen.pad.and_then(|pad| chart.pads.get(pad)).is_some_and(|pad| pad.fuel);
        let arrived = seen.pad.is_some_and(|pad| goal == Goal::Land(pad));
        let steer = if arrived || (at_pump && seen.fuel_kg < 0.9 * chart.tank_kg) {
            (self.autopilot, self.leg) = (Autopilot::default(), None);
            idle
        } else {
            let guidance = Guidance { motion: &motion, chart, gains };
            match self.wish(goal, seen, style, &guidance) {
                Some(wish) => {
                    Command::controls(seen.tick, self.autopilot.fly(&wish, seen, &motion, gains))
                }
                None => idle,
            }
        };
        take.into_iter().chain([steer]).collect()
    }

    fn find_work(
        &mut self,
        seen: &Observation,
        style: Style,
        chart: &Chart,
        mates: impl Iterator<Item = Earmark> + Clone,
    ) -> Option<Command> {
        let mut free = Prospect { place_m: self.last_m, tick: seen.tick, fuel_kg: seen.fuel_kg };
        if let Some(held) = seen.job {
            self.refuge = None;
            if style == Style::Stock && !seen.offers.is_empty() {
                // On its last few hundred metres, it tells its mates what it has its eye on.
                let deck_m = chart.deck_m(held.job.to).filter(|_| held.loaded);
                let deck_m = deck_m
                    .filter(|&deck_m| (60.0..300.0).contains(&(deck_m - self.last_m).length()));
                self.earmark = deck_m.map_or(self.earmark.filter(|_| held.loaded), |deck_m| {
                    free.tick += (trip_s(chart, self.last_m, deck_m) / TICK_S) as u64;
                    Prospect { place_m: deck_m, ..free }.best_job(&self.offers, chart, mates)
                });
            }
            return None;
        }
        let schooling = seen.mission.is_some_and(|mission| mission.name != MissionKind::Deliver);
        if schooling || seen.tick < self.waiting_tick || seen.status != Status::Landed {
            return None;
        }
        let at_pump = seen.pad.and_then(|pad| chart.pads.get(pad)).is_some_and(|pad| pad.fuel);
        if at_pump && seen.fuel_kg < 0.8 * chart.tank_kg {
            return None;
        }
        self.waiting_tick = seen.tick + PATIENCE_TICKS;
        self.earmark = match style {
            Style::Stock if seen.fuel_kg < LOW_FUEL * chart.tank_kg => None,
            Style::Stock => free.best_job(&self.offers, chart, mates),
            Style::Simple => free.nearest_job(&self.offers, chart),
        };
        let Some(Earmark { job, .. }) = self.earmark else {
            if seen.fuel_kg < 0.8 * chart.tank_kg && !self.offers.is_empty() {
                self.refuge = chart.nearest_pad(self.last_m, |pad| pad.fuel);
            }
            return None;
        };
        // If it is refused, the next best is tried.
        self.offers.retain(|offer| offer.id != job);
        Some(Command::Take { job })
    }

    fn goal(&mut self, seen: &Observation, chart: &Chart) -> Goal {
        if let Some(held) = seen.job {
            return Goal::Land(held.next_pad());
        }
        if let Some(mission) = seen.mission.filter(|mission| mission.name != MissionKind::Deliver) {
            let reach = mission.point_m.map(|point_m| Goal::Reach(point_m.into()));
            return reach
                .or(mission.pad.map(Goal::Land))
                .unwrap_or(Goal::Hover(mission.heading_deg));
        }
        self.refuge = self.refuge.or(seen.pad).or_else(|| chart.nearest_pad(self.last_m, |_| true));
        self.refuge.map_or(Goal::Hover(None), Goal::Land)
    }

    /// `None` to drop the collective: on touching down, or for a pad that it does not know.
    fn wish(
        &mut self,
        goal: Goal,
        seen: &Observation,
        style: Style,
        guidance: &Guidance,
    ) -> Option<Wish> {
        let (here_m, chart) = (self.last_m, guidance.chart);
        if seen.position_m.is_none() {
            self.leg = None;
            return Some(guidance.leave_zone(seen.height_m));
        }
        self.leg.take_if(|leg| leg.goal != goal);
        let departing = seen.status == Status::Landed;
        let new = Leg { goal, start_m: here_m, route: None, departing, final_heading_deg: None };
        let leg = self.leg.get_or_insert(new);
        let to_m = match goal {
            Goal::Land(pad) => chart.deck_m(pad)?,
            Goal::Reach(point_m) => point_m,
            Goal::Hover(heading_deg) => {
                let z = leg.start_m.z.at_least(here_m.z - seen.height_m + 14.0);
                let heading_deg = heading_deg.unwrap_or(seen.heading_deg);
                return Some(guidance.hover(Vec3 { z, ..leg.start_m }, heading_deg));
            }
        };
        let left_m = level(to_m - here_m).length();
        let slow = level(guidance.motion.velocity_m_s).length() < 6.0;
        leg.final_heading_deg = match leg.final_heading_deg {
            None if left_m < OVER_PAD_M && slow => Some(seen.heading_deg),
            held => held.filter(|_| left_m < 2.0 * OVER_PAD_M),
        };
        if let Some(heading_deg) = leg.final_heading_deg {
            if matches!(goal, Goal::Reach(_)) {
                return Some(guidance.hover(to_m, heading_deg));
            }
            return (seen.height_m > 0.1).then(|| guidance.land(to_m, heading_deg));
        }
        let mut wish = match style {
            Style::Simple => guidance.straight(to_m, &mut leg.departing),
            Style::Stock => leg.follow_route(to_m, seen.tick, guidance),
        };
        // Close to a pad, craft pass through each other.
        if left_m > 30.0 && level(here_m - leg.start_m).length() > 20.0 {
            keep_clear(&mut wish, guidance.motion, &seen.radar);
        }
        guidance.keep_off_ground(&mut wish, left_m);
        if left_m < 150.0 {
            // While it still brakes, part of the thrust is not there for the flare.
            let braking_m = 2.0 + 0.5 * level(guidance.motion.velocity_m_s).length();
            guidance.flare(&mut wish, here_m.z - to_m.z - braking_m);
        }
        if left_m < 40.0 {
            wish.heading_deg = Some(seen.heading_deg);
        }
        Some(wish)
    }
}

impl Leg {
    fn follow_route(&mut self, to_m: Vec3, tick: u64, guidance: &Guidance) -> Wish {
        let (here_m, chart) = (guidance.motion.position_m, guidance.chart);
        self.route.take_if(|(route, planned_tick, sectors_seen)| {
            let due = tick.abs_diff(*planned_tick) >= if self.departing { 3 } else { REPLAN_TICKS };
            let informed = due && *sectors_seen != chart.sectors_seen && route.crosses_unseen;
            informed || (due && route.follow(here_m)[1] > 80.0)
        });
        self.departing &= level(here_m - self.start_m).length() < 50.0;
        let drift_m_s = level(guidance.motion.velocity_m_s);
        let plan = || (Route::plan(chart, here_m, drift_m_s, to_m), tick, chart.sectors_seen);
        let (route, ..) = self.route.get_or_insert_with(plan);
        let [along_m, _] = route.follow(here_m);
        guidance.follow(route, along_m)
    }
}
