//! What the view is told of a system: its size, who orbits whom, and what has changed.

use std::collections::BTreeMap;

use downrange_math::{Real, Vec3};
use downrange_sky::{
    Body, Collision, GRAVITATIONAL_CONSTANT, Hierarchy, Orbit, SUN_MU_M3_S2, System, barycentre,
    show_date,
};
use serde_json::{Value, json};

use super::tangle::Tangle;

/// Hydrogen burns from about this mass on.
const STAR_MU_M3_S2: f64 = 0.075 * SUN_MU_M3_S2;
/// At the suggested rate, the quicker orbits take about this long to watch.
const WATCHED_S: f64 = 15.0;

fn orbits<'a>(system: &System, hierarchy: &'a Hierarchy) -> impl Iterator<Item = &'a Orbit> {
    (0..system.bodies.len()).filter_map(|body| hierarchy.orbit(body))
}

/// The side from which most orbits go anticlockwise.
pub fn north(system: &System, hierarchy: &Hierarchy) -> Vec3 {
    let normal = |orbit: &Orbit| orbit.position_m.cross(orbit.velocity_m_s).unit();
    let sum = orbits(system, hierarchy).fold(Vec3::ZERO, |sum, orbit| sum + normal(orbit));
    if sum.length() > 0.1 { sum.unit() } else { Vec3::new(0.0, 0.0, 1.0) }
}

pub fn entry(system: &System, hierarchy: &Hierarchy) -> Value {
    let centre_m = barycentre(&system.bodies).position_m;
    let tangle = Tangle::of(system);
    let reach_m = system.bodies.iter().enumerate().map(|(body, state)| {
        let widening =
            |orbit: &Orbit| Some(orbit.conic().apoapsis_m()? / orbit.position_m.length());
        // A moon's own orbit does not take it much further from the barycentre.
        let from_m = (state.position_m - centre_m).length();
        let grown_m = |orbit: &Orbit| {
            let own_m = from_m.smaller(orbit.position_m.length());
            Some(own_m * (widening(orbit)?.at_most(200.0) - 1.0))
        };
        let is_tangled = tangle.as_ref().is_some_and(|tangle| tangle.holds(body));
        let orbit = hierarchy.orbit(body).filter(|_| !is_tangled);
        from_m + orbit.and_then(grown_m).unwrap_or(0.0) + 5.0 * state.radius_m
    });
    let mut periods_s: Vec<f64> = orbits(system, hierarchy).map(Orbit::period_s).collect();
    periods_s.retain(|period_s| period_s.is_finite());
    periods_s.sort_by(f64::total_cmp);
    json!({
        "name": system.name,
        "mu_m3_s2": system.bodies.iter().map(|body| body.mu_m3_s2).fold(0.0, f64::larger),
        "extent_m": reach_m.fold(1.0, f64::larger),
        "north": <[f64; 3]>::from(north(system, hierarchy)),
        "pace": periods_s.get(periods_s.len() / 4).map_or(1.0, |period_s| period_s / WATCHED_S),
        "epoch_s": system.epoch_s,
    })
}

pub fn members(system: &System, hierarchy: &Hierarchy) -> Value {
    let member = |(body, state): (usize, &Body)| {
        let orbit = hierarchy.orbit(body);
        json!({
            "name": state.name,
            "mu_m3_s2": state.mu_m3_s2,
            "mass_kg": state.mu_m3_s2 / GRAVITATIONAL_CONSTANT,
            "radius_m": state.radius_m,
            "is_star": state.mu_m3_s2 >= STAR_MU_M3_S2,
            "primary": orbit.and_then(|orbit| orbit.primary),
            "orbits": orbit.map(|orbit| hierarchy.centre_name(orbit, system)),
            "period_s": orbit.map(Orbit::period_s),
            "eccentricity": orbit.map(|orbit| orbit.conic().eccentricity()),
        })
    };
    system.bodies.iter().enumerate().map(member).collect()
}

pub fn impact(hit: &Collision, epoch_s: f64) -> Value {
    let Collision { survivor, absorbed, .. } = hit;
    let (date, speed_km_s) = (show_date(epoch_s + hit.elapsed_s), hit.speed_m_s / 1e3);
    let day = date.split('T').next().unwrap_or_default();
    let text =
        format!("{absorbed} hit {survivor} at {speed_km_s:.1} km/s on {day}, and they merged");
    json!({ "text": text, "merged": [absorbed, survivor] })
}

/// For each body, the heaviest of what it goes round.
pub struct Ties(BTreeMap<String, Option<String>>);

impl Ties {
    pub fn of(system: &System, hierarchy: &Hierarchy) -> Self {
        let name = |body: usize| system.bodies[body].name.clone();
        let tie = |body| {
            let centre = hierarchy.orbit(body).map(|orbit| hierarchy.centre(orbit));
            centre.into_iter().flatten().find(|&other| other != body).map(name)
        };
        Self((0..system.bodies.len()).map(|body| (name(body), tie(body))).collect())
    }

    pub fn changes_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = Value> + 'a {
        // One that has been swallowed, or brought back, is told of as a collision.
        let in_both = |name: &&String| self.0.contains_key(*name) && earlier.0.contains_key(*name);
        self.0.iter().filter_map(move |(name, now)| {
            let was = earlier.0.get(name)?;
            if was == now || ![was, now].into_iter().flatten().all(|name| in_both(&name)) {
                return None;
            }
            // When two make a pair or part, one of them tells of it.
            let is_mutual = |other: &String| {
                let mirror = |tie: &Option<String>| tie.as_ref().map(|_| name);
                let theirs = (earlier.0[other].as_ref(), self.0[other].as_ref());
                theirs == (mirror(was), mirror(now))
            };
            if was.iter().chain(now).any(|other| name < other && is_mutual(other)) {
                return None;
            }
            let text = match (was, now) {
                (Some(was), Some(now)) => format!("{name} has left {was}, and now orbits {now}"),
                (Some(was), None) => format!("{name} has escaped from {was}"),
                (None, now) => format!("{name} has been captured by {}", now.as_ref()?),
            };
            Some(json!({ "text": text, "merged": null }))
        })
    }
}
