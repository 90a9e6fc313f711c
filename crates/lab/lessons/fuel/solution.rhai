let gain = tune(0.5, 0.01, 3);      // throttle for each m/s too fast
let share = tune(0.85, 0.5, 1.1);   // of full thrust, to plan the burn for
let last = tune(0.5, 0, 1);         // the wanted rate at the ground
let flare_m = tune(1, 0.4, 4);      // the height at which to be down to that rate

fn step(lander) {
    let slowing = share * lander.thrust_m_s2 - lander.gravity_m_s2;
    let room = max(lander.height_m - flare_m, 0);
    let wanted = sqrt(last ** 2 + 2 * slowing * room);
    let base = if room > 0 { share } else { lander.hover_throttle };
    lander.throttle = base + gain * (lander.descent_rate_m_s - wanted);
    plot("wanted", wanted);
}
