//! From an orbit, or from far away, to where a powered descent can be planned: wait for the best
//! place, burn onto a conic that passes over the target, and coast along it.

use downrange_flight::frames::{spin_velocity, to_planet_fixed};
use downrange_math::{Real, Vec3};
use downrange_sky::{Conic, Passage};

use super::engine::Push;
use super::leg::Leg;
use super::situation::Situation;

/// The places round an orbit at which a departure is priced.
const DEPARTURES: usize = 72;
/// What waiting a whole revolution costs, as a share of the speed.
const WAITING_PRICE: f64 = 0.02;
/// The share of the speed below which a change is left to the powered descent.
const SLIGHT_CHANGE: f64 = 0.002;
/// The steps in which a target that is out of reach is given up for places that are easier.
const RETREATS: usize = 25;

#[derive(Clone, Copy, Debug)]
enum Stage {
    Waiting { until_s: f64, change_m_s: Vec3 },
    Burning,
    Coasting { until_s: f64 },
}

#[derive(Clone, Copy, Debug)]
pub struct Cruise {
    /// The target, or the nearest place to it that the fuel allows.
    goal: Vec3,
    pub reaches_target: bool,
    stage: Stage,
}

impl Cruise {
    /// `None` if no conic that the lander can afford leads towards the target.
    pub fn new(target: Vec3, now: &Situation) -> Option<Self> {
        let here = inertial_state(now);
        let conic = Conic::new(now.known().mu_m3_s2, here.position_m, here.velocity_m_s);
        let revolution = conic.revolution().filter(|_| is_in_orbit(now));
        let departures: Vec<Passage> = match revolution {
            Some(whole) => {
                (0..DEPARTURES).map(|n| conic.at(whole * n as f64 / DEPARTURES as f64)).collect()
            }
            None => vec![here],
        };
        let per_second = WAITING_PRICE * now.orbital_m_s() / conic.period_s().unwrap_or(1.0);
        let pole = now.up.cross(now.velocity_m_s).unit();
        let easiest = if revolution.is_some() { target.across(pole).unit() } else { now.up };
        // Any point of the track is as near as any other to a target on its pole.
        let easiest = if easiest.length() > 0.5 { easiest } else { now.up };

        (0..=RETREATS).find_map(|retreat| {
            let goal = (target + (easiest - target) * (retreat as f64 / RETREATS as f64)).unit();
            let priced = departures.iter().filter_map(|from| {
                let leg = Leg::cheapest(from, goal, now)?;
                let burn_s = leg.change_m_s.length() / now.most_m_s2();
                let is_possible = leg.coast_s > 0.5 * burn_s && leg.needs_m_s < now.available_m_s();
                let until_s = now.time_s + from.after_s - 0.5 * burn_s;
                let stage = Stage::Waiting { until_s, change_m_s: leg.change_m_s };
                is_possible.then_some((leg.cost_m_s + per_second * from.after_s, stage))
            });
            let (_, stage) = priced.min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(Self { goal, reaches_target: retreat == 0, stage })
        })
    }

    /// What to do and what to call that, or `None` once it is time to plan the descent.
    pub fn steer(&mut self, now: &Situation) -> Option<(Push, &'static str)> {
        let fixed = |inertial| to_planet_fixed(inertial, now.known().spin_rad_s * now.time_s);
        match self.stage {
            Stage::Waiting { until_s, change_m_s } if now.time_s < until_s => {
                Some((Push::facing(fixed(change_m_s)), "waiting for the transfer burn"))
            }
            Stage::Coasting { until_s } => (now.time_s < until_s)
                .then(|| (Push::facing(-now.velocity_m_s), "coasting to the braking point")),
            Stage::Waiting { .. } | Stage::Burning => {
                let leg = Leg::cheapest(&inertial_state(now), self.goal, now);
                let Some(leg) = leg.filter(|leg| leg.coast_s > 0.0) else {
                    // An early start may be more than half a turn from the target.
                    let is_early = matches!(self.stage, Stage::Waiting { .. }) && leg.is_none();
                    return is_early
                        .then(|| (Push::facing(now.axis), "waiting for the transfer burn"));
                };
                let (change_m_s, settling_s) = (fixed(leg.change_m_s), now.sideways_response_s());
                let least_m_s = now.full_m_s2() * now.known().min_throttle * now.rules.step_s;
                let is_burning = matches!(self.stage, Stage::Burning);
                let slight = SLIGHT_CHANGE * if is_burning { 0.1 } else { 1.0 };
                if change_m_s.length() < (slight * now.orbital_m_s()).at_least(least_m_s) {
                    self.stage = Stage::Coasting { until_s: now.time_s + leg.coast_s };
                    return self.steer(now);
                }
                self.stage = Stage::Burning;
                let strength_m_s2 = (change_m_s.length() / settling_s).at_most(now.most_m_s2());
                let mut thrust = change_m_s.unit() * strength_m_s2;
                if !is_in_orbit(now) && change_m_s.dot(now.up) > 0.0 {
                    // The weight is carried first, or a hop would scrape along the ground.
                    let lift =
                        now.field_here_m_s2().dot(now.up).abs() * change_m_s.unit().dot(now.up);
                    thrust = thrust + now.up * lift.at_most(strength_m_s2);
                }
                Some((Push::of(thrust, now), "transfer burn"))
            }
        }
    }
}

/// Whether the coasting path goes round the planet above all its ground.
pub fn is_in_orbit(now: &Situation) -> bool {
    let here = inertial_state(now);
    let conic = Conic::new(now.known().mu_m3_s2, here.position_m, here.velocity_m_s);
    conic.is_closed() && conic.periapsis_m() > now.datum_m + now.rules.relief_bounds_m()[1]
}

pub fn inertial_state(now: &Situation) -> Passage {
    let turning_m_s = spin_velocity(now.known().spin_rad_s, now.position_m);
    Passage {
        after_s: 0.0,
        position_m: now.to_inertial(now.position_m),
        velocity_m_s: now.to_inertial(now.velocity_m_s + turning_m_s),
    }
}
