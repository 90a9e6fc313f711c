//! The aids for a flight in progress, kept up to date by a little work in each frame.

use std::rc::Rc;

use downrange_flight::{Flight, Forecast, Scenario};
use serde::Deserialize;

use super::budget::{Budget, Task};
use super::coast::{Coast, follow_conic, is_among_others};
use super::nearest_landing::descent_pilot;
use super::orbit::conic_of;
use super::prediction::delta_v_left_m_s;
use super::{Braking, Landing, LastBurn, NoBurn, NoLanding, Orbit, Path, Waypoint};
use crate::Autopilot;

/// A result for a state that the flight has since left is shown until it is this many looks old.
const STALE_AFTER_LOOKS: u64 = 40;
/// Work on a coast that the flight has left is given up sooner: the next one may well be shorter.
const COAST_GIVEN_UP_AFTER_LOOKS: u64 = 8;
/// In a vacuum the conic is a better picture than a coast that was left this many looks ago.
const CONIC_AFTER_LOOKS: u64 = 4;
/// A coast that is still true is flown again once this share of it is behind, to draw it finer.
const RENEWED_AFTER: f64 = 0.1;

/// Which aids to work out.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Wanted {
    pub coast: bool,
    pub hardest_braking: bool,
    pub nearest_landing: bool,
    pub last_burn: bool,
    /// For the last burn.
    pub throttle: f64,
}

/// The latest that is known. Each aid is `None` if it is not wanted or not ready.
pub struct Outlook<'a> {
    pub conic: Orbit,
    pub delta_v_left_m_s: Option<f64>,
    /// While a long coast is being flown, the conic stands in for it, with no impact in air.
    pub coast: Option<(Path, Option<Waypoint>)>,
    pub last_burn: Option<Result<LastBurn, NoBurn>>,
    pub hardest_braking: Option<&'a Braking>,
    pub nearest_landing: Option<&'a Result<Landing, NoLanding>>,
    /// Whether an aid that is wanted is not ready, or is for another throttle or an earlier coast.
    pub pending: bool,
}

/// What a piece of work started from.
#[derive(Clone, Copy, PartialEq)]
struct Origin {
    look: u64,
    step: u64,
    /// Fuel used and the parachute's state. While they stay the same, the flight is on one coast.
    course: (f64, bool),
}

/// One aid: its last result, and the work on its next.
struct Watch<T> {
    known: Option<(Origin, T)>,
    running: Option<(Origin, Task<T>)>,
}

impl<T> Default for Watch<T> {
    fn default() -> Self {
        Self { known: None, running: None }
    }
}

impl<T> Watch<T> {
    fn start<F: Future<Output = T> + 'static>(
        &mut self,
        from: Origin,
        work: impl FnOnce(Budget) -> F,
    ) {
        self.running.get_or_insert_with(|| (from, Task::new(work)));
    }

    /// Spends at most one of `shares` equal parts of `steps`.
    fn work(&mut self, steps: &mut i64, shares: i64) {
        let Some((origin, task)) = &mut self.running else { return };
        let mut own = *steps / shares;
        *steps -= own;
        if let Some(result) = task.resume(&mut own) {
            self.known = Some((*origin, result));
            self.running = None;
        }
        *steps += own;
    }

    /// Forgets the result and the work whose origin is no longer of use.
    fn keep(&mut self, is_useful: impl Fn(&Origin) -> bool) {
        self.known.take_if(|(origin, _)| !is_useful(origin));
        self.running.take_if(|(origin, _)| !is_useful(origin));
    }

    fn is_for(&self, now: &Origin) -> bool {
        self.known
            .as_ref()
            .is_some_and(|(from, _)| (from.step, from.course) == (now.step, now.course))
    }

    fn result(&self) -> Option<&T> {
        self.known.as_ref().map(|(_, result)| result)
    }
}

/// Watches ahead of one flight.
pub struct Lookout {
    descent: Autopilot,
    looks: u64,
    last_step: u64,
    coast: Watch<Rc<Coast>>,
    /// With the throttle that it is for.
    last_burn: Watch<(f64, Result<LastBurn, NoBurn>)>,
    hardest_braking: Watch<Braking>,
    nearest_landing: Watch<Result<Landing, NoLanding>>,
}

impl Lookout {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            descent: descent_pilot(scenario),
            looks: 0,
            last_step: 0,
            coast: Watch::default(),
            last_burn: Watch::default(),
            hardest_braking: Watch::default(),
            nearest_landing: Watch::default(),
        }
    }

    /// Does work that costs about as much as `steps` steps of a flight.
    pub fn look(&mut self, flight: &Flight, wanted: Wanted, mut steps: i64) -> Outlook<'_> {
        let now = Forecast::new(flight);
        self.looks += 1;
        let course = (now.fuel_used_kg(), now.observe().parachute_open);
        let origin = Origin { look: self.looks, step: now.steps(), course };
        self.forget(origin, wanted);

        self.start_coast(&now, origin, wanted);
        self.coast.work(&mut steps, 2);
        self.start_others(&now, origin, wanted);
        self.hardest_braking.work(&mut steps, 3);
        self.last_burn.work(&mut steps, 2);
        self.nearest_landing.work(&mut steps, 1);
        self.last_burn.work(&mut steps, 1);
        self.coast.work(&mut steps, 1);
        self.outlook(&now, origin, wanted)
    }

    fn forget(&mut self, now: Origin, wanted: Wanted) {
        let went_back = now.step < std::mem::replace(&mut self.last_step, now.step);
        let is_recent = |from: &Origin| now.look - from.look < STALE_AFTER_LOOKS;
        let is_on_course =
            |from: &Origin| !went_back && (from.course == now.course || is_recent(from));
        self.coast.keep(|from| (wanted.coast || wanted.last_burn) && is_on_course(from));
        self.coast.running.take_if(|(from, _)| {
            from.course != now.course && now.look - from.look >= COAST_GIVEN_UP_AFTER_LOOKS
        });
        self.last_burn.keep(|from| wanted.last_burn && is_on_course(from));
        self.hardest_braking.keep(|from| wanted.hardest_braking && is_on_course(from));
        self.nearest_landing.keep(|from| wanted.nearest_landing && is_on_course(from));
    }

    fn start_coast(&mut self, now: &Forecast, origin: Origin, wanted: Wanted) {
        let is_still_true = self.coast.known.as_ref().is_some_and(|(from, coast)| {
            let start_s = coast.start().time_s();
            from.course == origin.course
                && coast.start().is_coasting()
                && now.is_coasting()
                && !now.has_gusts()
                && now.time_s() - start_s <= RENEWED_AFTER * (coast.until_s - start_s)
        });
        if (wanted.coast || wanted.last_burn) && !is_still_true && !self.coast.is_for(&origin) {
            let now = now.clone();
            self.coast.start(origin, async move |budget| Rc::new(Coast::from(now, &budget).await));
        }
    }

    fn start_others(&mut self, now: &Forecast, origin: Origin, wanted: Wanted) {
        if let Some((from, coast)) = self.coast.known.clone().filter(|_| wanted.last_burn)
            && !self.has_last_burn(&from, wanted)
        {
            let Wanted { throttle, .. } = wanted;
            let work =
                async move |budget| (throttle, LastBurn::on(&coast, throttle, &budget).await);
            self.last_burn.start(from, work);
        }
        if wanted.hardest_braking && !self.hardest_braking.is_for(&origin) {
            let now = now.clone();
            let work = async move |budget| Braking::from(now, [1.0; 2], &budget).await;
            self.hardest_braking.start(origin, work);
        }
        if wanted.nearest_landing && !self.nearest_landing.is_for(&origin) {
            let (now, descent) = (now.clone(), self.descent.clone());
            let work = async move |budget| Landing::from(now, descent, &budget).await;
            self.nearest_landing.start(origin, work);
        }
    }

    fn has_last_burn(&self, from: &Origin, wanted: Wanted) -> bool {
        let is_at_throttle = |(throttle, _): &(f64, _)| *throttle == wanted.throttle;
        self.last_burn.is_for(from) && self.last_burn.result().is_some_and(is_at_throttle)
    }

    fn outlook(&self, now: &Forecast, origin: Origin, wanted: Wanted) -> Outlook<'_> {
        let has_air = now.rules().has_air;
        let flown = self.coast.known.as_ref().filter(|(from, _)| {
            has_air || from.course == origin.course || origin.look - from.look < CONIC_AFTER_LOOKS
        });
        let can_be_drawn = flown.is_some() || !is_among_others(now);
        let coast = (wanted.coast && can_be_drawn).then(|| match flown {
            Some((_, coast)) => (coast.path.clone(), coast.impact),
            None => {
                let mut path = Path::starting_at(now);
                let impact = follow_conic(&mut path, &conic_of(now), now);
                (path, impact.filter(|_| !has_air))
            }
        });
        let last_burn = self.last_burn.known.as_ref().map(|(from, (_, burn))| match burn {
            Ok(burn)
                if burn.start.time_s < now.time_s()
                    && from.course == origin.course
                    && now.is_coasting() =>
            {
                Err(NoBurn::TooLate)
            }
            _ => *burn,
        });
        let is_settled = |from: &Origin| from.course == origin.course || !now.is_coasting();
        let has_coast = flown.is_some_and(|(from, _)| is_settled(from));
        let has_burn =
            self.last_burn.known.as_ref().is_some_and(|(from, (throttle, _))| {
                is_settled(from) && *throttle == wanted.throttle
            });
        Outlook {
            conic: Orbit::of(now),
            delta_v_left_m_s: delta_v_left_m_s(now),
            coast,
            last_burn,
            hardest_braking: self.hardest_braking.result(),
            nearest_landing: self.nearest_landing.result(),
            pending: (wanted.coast && !has_coast)
                || (wanted.last_burn && !has_burn)
                || (wanted.hardest_braking && self.hardest_braking.known.is_none())
                || (wanted.nearest_landing && self.nearest_landing.known.is_none()),
        }
    }
}
