//! How fast time may run without the ground coming as a surprise.

use downrange_flight::{Rules, Sample};
use downrange_math::{Real, Vec3};
use downrange_sky::Apsides;

/// The ground is always at least this many seconds of real time away.
const NOTICE_S: f64 = 4.0;
/// The steepest that terrain is expected to rise ahead, over a long way.
const RISE: f64 = 0.1;
/// A radian of a pass by a body of the sky takes at least this long in real time.
const PASSING_S: f64 = 1.5;
const UNLIMITED: f64 = 1e9;

/// The greatest time warp for this state. It is never below 1.
pub fn max_warp(now: &Sample, rules: &Rules) -> f64 {
    let Some(sky) = &rules.sky else { return for_the_ground(now, rules) };
    let state = (now.position_m.into(), now.velocity_m_s.into());
    let pace_s = sky.pace_s(rules.nominal_world.mu_m3_s2, state, now.time_s);
    for_the_ground(now, rules).at_most(pace_s / PASSING_S).at_least(1.0)
}

fn for_the_ground(now: &Sample, rules: &Rules) -> f64 {
    let known = &rules.nominal_world;
    let (position, velocity) = (Vec3::from(now.position_m), Vec3::from(now.velocity_m_s));
    let peaks_m = rules.has_relief().then(|| rules.relief_bounds_m()[1]);
    let clear_m = known.atmosphere_top_m.at_least(peaks_m.unwrap_or(now.altitude_m - now.height_m));
    let periapsis_m = Apsides::new(known.mu_m3_s2, position, velocity).periapsis_m;
    if periapsis_m - known.radius_m > clear_m && now.thrust_n == 0.0 {
        return UNLIMITED;
    }
    let radius_m = position.length();
    let lift = velocity.across(position.unit()).length_squared() / radius_m;
    let falling = (known.mu_m3_s2 / radius_m.squared() - lift).at_least(1e-6);
    let among_peaks = peaks_m.is_some_and(|peaks_m| now.altitude_m < peaks_m);
    let closing =
        now.descent_rate_m_s + if among_peaks { RISE * now.ground_speed_m_s } else { 0.0 };
    let at_ground = (closing.squared() + 2.0 * falling * now.height_m.at_least(0.0)).sqrt();
    ((at_ground - closing) / falling / NOTICE_S).at_least(1.0).at_most(UNLIMITED)
}
