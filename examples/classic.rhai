// The classic pilot: descend at a rate in step with the height.
let gain = tune(0.4, 0.01, 3);    // throttle for each m/s too fast
let kh = tune(0.03, 0.003, 0.3);  // wanted m/s for each metre up
let delta = tune(0.55, 0, 1);     // the throttle when on profile
let parachute_m = tune(5000, 0, 10000);  // it opens below this

fn step(lander) {
    let excess = lander.descent_rate_m_s - 0.5 - kh * lander.height_m;
    lander.throttle = delta + gain * excess;
    lander.lean_against_drift(0.3, 0.3);
    if lander.height_m <= parachute_m && lander.parachute_safe {
        lander.open_parachute();
    }
}
