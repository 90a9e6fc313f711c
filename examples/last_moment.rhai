// Falls until the aids say that a burn must start, then brakes evenly all the way to the ground.
let share = tune(0.85, 0.5, 1);     // the throttle that the burn is planned for
let burning = false;

fn step(lander) {
    if lander.parachute_safe && lander.descent_rate_m_s > 0 { lander.open_parachute(); }
    if !burning {
        let stop = lander.braking(share);
        plot("stop_height_m", stop.height_m);
        burning = stop.height_m < 0.2 * lander.descent_rate_m_s + 1;
        return;
    }
    let rate = max(lander.descent_rate_m_s, 0);
    let slowing = (rate ** 2 - 0.5 ** 2) / (2 * max(lander.height_m - 1, 0.2));
    lander.throttle = (lander.gravity_m_s2 + slowing) / lander.thrust_m_s2;
    lander.lean_against_drift(0.3, 0.3);
}
