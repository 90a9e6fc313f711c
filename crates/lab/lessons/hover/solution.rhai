let spring = tune(0.06, 0.001, 0.5);    // throttle for each metre too low
let damper = tune(0.3, 0.01, 3);        // throttle for each m/s of descent

fn step(lander) {
    let too_low = 100 - lander.height_m;
    lander.throttle = lander.hover_throttle + spring * too_low + damper * lander.descent_rate_m_s;
    plot("too_low", too_low);
}
