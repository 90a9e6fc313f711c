//! The pilot `pinpoint`: plans the least-fuel way to the target, tracks it, and plans again.
//!
//! A plan is made within one step, so it takes effect at that step however long it took to solve.

mod cruise;
mod engine;
mod entry;
mod estimator;
mod leg;
mod mission;
mod parameters;
mod planning;
mod posing;
mod route;
mod site;
mod situation;
mod sketch;
mod touchdown;

use downrange_flight::{Command, Observation, Reflex, Scenario, Status};
use downrange_math::Vec3;

use self::engine::Engine;
use self::estimator::Estimator;
use self::mission::{Mission, Order};
pub(crate) use self::parameters::PARAMETERS;
use self::parameters::Settings;
use self::situation::Situation;
use super::navigator::Navigator;
use super::predictive::{self, Predictive};
use crate::parameters::Values;
use crate::{PilotDesign, PilotKind};

#[derive(Clone, Debug)]
pub struct Pinpoint {
    settings: Settings,
    navigator: Navigator,
    estimator: Estimator,
    engine: Engine,
    mission: Mission,
    /// Flies when there is no plan. It is copied afresh each time that it takes over.
    reserve: Predictive,
    stand_in: Option<Predictive>,
}

impl Pinpoint {
    pub(crate) fn new(values: &Values, scenario: &Scenario) -> Self {
        let defaults = PilotDesign::new(PilotKind::Predictive).values(scenario);
        Self {
            settings: Settings::new(values),
            navigator: Navigator::default(),
            estimator: Estimator::new(),
            engine: Engine::default(),
            mission: Mission::new(scenario.target(), scenario.is_random()),
            reserve: Predictive::new(&Values {
                parameters: predictive::PARAMETERS,
                values: &defaults,
            }),
            stand_in: None,
        }
    }

    /// Aims at this planet-fixed unit vector from the next step on.
    pub fn set_target(&mut self, target: Vec3) {
        self.mission.set_target(target);
    }

    pub fn fly(&mut self, seen: &Observation) -> (Command, Status) {
        // The altitude is filtered in place of the height, which jumps with the terrain.
        let mut over_datum = *seen;
        over_datum.height_m = seen.altitude_m;
        let smooth = self.navigator.refine(&over_datum);
        let mut now = Situation::new(seen, &smooth, &self.settings, self.estimator.estimates());
        self.estimator.update(seen, &now);
        now.estimates = self.estimator.estimates();
        let now = now.past_the_delay(self.estimator.pending_s(seen));

        let may_open = seen.parachute_stowed && seen.parachute_safe && seen.descent_rate_m_s > 0.0;
        let (command, phase) = match self.mission.order(&now, may_open) {
            Some(Order { push, phase, opens_parachute }) => {
                self.stand_in = None;
                (self.engine.command(push, &now, opens_parachute && may_open), phase)
            }
            None => {
                (self.stand_in.get_or_insert(self.reserve).react(seen), "descending with no plan")
            }
        };
        let mut status = Status::new(phase);
        status.hindrance = self.mission.hindrance();
        (command, status)
    }
}
