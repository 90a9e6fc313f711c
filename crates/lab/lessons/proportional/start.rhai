let gain = tune(0.3, 0.01, 3);      // throttle for each m/s too fast

fn step(lander) {
    let wanted = 10;
    lander.throttle = lander.hover_throttle + gain * (lander.descent_rate_m_s - wanted);
    plot("wanted", wanted);
}
