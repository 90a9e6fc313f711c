let gain = tune(0.5, 0.01, 3);      // throttle for each m/s too fast
let kh = tune(0.1, 0.01, 0.3);     // wanted descent rate for each metre of height

fn step(lander) {
    if lander.parachute_safe { lander.open_parachute(); }
    let wanted = 0.5 + kh * lander.height_m;
    lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
    plot("safe", lander.parachute_safe);
}
