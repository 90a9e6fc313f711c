//! From a wanted acceleration to a throttle and a direction.

use downrange_flight::Command;
use downrange_math::{Real, Vec3};

use super::situation::Situation;

/// A body that points further than about 45 degrees from the wanted direction turns before it burns,
/// unless the thrust is needed against a fall.
const ALIGNED_COSINE: f64 = 0.7;

/// What the engine should do. The direction is planet-fixed.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub direction: Vec3,
    pub strength_m_s2: f64,
    /// Whether to give the least thrust, rather than pulses, when less is wanted.
    pub stay_lit: bool,
}

impl Push {
    /// This thrust, with its sideways part cut first if it is more than the engine has.
    pub fn of(thrust_m_s2: Vec3, now: &Situation) -> Self {
        let most = now.most_m_s2();
        let upwards = thrust_m_s2.dot(now.up).at_most(most).at_least(-most);
        let sideways = thrust_m_s2.across(now.up);
        // Some is kept for sideways in any case: a drift is a crash too.
        let room = (most.squared() - upwards.squared()).sqrt().at_least(0.15 * most);
        let thrust = now.up * upwards + sideways.unit() * sideways.length().at_most(room);
        Self { direction: thrust.unit(), strength_m_s2: thrust.length(), stay_lit: false }
    }

    /// No thrust, but ready for some in this direction.
    pub fn facing(direction: Vec3) -> Self {
        Self { direction: direction.unit(), strength_m_s2: 0.0, stay_lit: false }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Engine {
    /// The throttle that has been wanted and not given, summed over steps.
    owed: f64,
}

impl Engine {
    pub fn command(&mut self, push: Push, now: &Situation, parachute: bool) -> Command {
        let direction = if push.direction.length() > 0.5 { push.direction } else { now.up };
        let alignment = if now.rules.rigid { direction.dot(now.axis) } else { 1.0 };
        let holds_it_up = direction.dot(now.up) > ALIGNED_COSINE && now.axis.dot(now.up) > 0.5;
        let useful = if alignment > ALIGNED_COSINE || holds_it_up { alignment } else { 0.0 };
        let wanted = useful * push.strength_m_s2 / now.full_m_s2();

        let least = now.known().min_throttle;
        let throttle = if wanted >= least || push.stay_lit {
            self.owed = 0.0;
            wanted.at_least(least).at_most(now.known().max_throttle)
        } else {
            // Pulses of the least throttle, whose mean is what is wanted.
            let given = if self.owed + wanted > 0.5 * least { least } else { 0.0 };
            self.owed += wanted - given;
            given
        };
        Command::new(throttle, now.to_inertial(direction), parachute)
    }
}
