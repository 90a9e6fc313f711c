let gain = tune(2, 0.1, 6);         // m/s² for each m/s too fast
let slowing = tune(1.2, 0.3, 3);    // m/s² of the descent's profile
let damper = tune(0.5, 0.05, 3);    // m/s² for each m/s of drift

fn step(lander) {
    let wanted = sqrt(0.25 + 2 * slowing * max(lander.height_m - 2, 0));
    let lift = max(lander.gravity_m_s2 + gain * (lander.descent_rate_m_s - wanted), 0.01);
    let sideways = (-lander.drift_m_s * damper).limit(2);

    let push = lander.up * lift + sideways;
    lander.direction = push;
    lander.throttle = push.length() / lander.thrust_m_s2;
    plot("to_target_m", lander.to_target_m.length());
}
