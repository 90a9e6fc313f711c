let gain = tune(1, 0.01, 3);        // throttle for each m/s too fast
let kh = tune(0.08, 0.01, 0.5);     // wanted descent rate for each metre of height

fn step(lander) {
    let wanted = 0.5 + kh * lander.height_m;
    lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
    plot("wanted", wanted);
}
